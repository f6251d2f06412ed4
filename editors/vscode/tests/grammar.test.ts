// Runs the grammar in the tokenizer that VS Code uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { type IGrammar, INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const GRAMMAR = "ludii.tmLanguage.json";

async function load(): Promise<IGrammar> {
  await loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new Registry({
    onigLib: Promise.resolve({
      createOnigScanner: (patterns: string[]) => new OnigScanner(patterns),
      createOnigString: (text: string) => new OnigString(text),
    }),
    loadGrammar: async () => parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR),
  });
  return (await registry.loadGrammar("source.ludii")) ?? assert.fail("the grammar does not load");
}

const grammar = load();

test("each kind of token has its scope", async () => {
  const line = '(define "Go" (if (<= #1 -2) ("Run" "P<Tag:n>") (move Add at:0..3))) // "note"';
  const tokens = (await grammar).tokenizeLine(line, INITIAL).tokens.filter((token) => token.scopes.length > 1);
  const scoped = tokens.map((token) => `${line.slice(token.startIndex, token.endIndex)} ${token.scopes.at(-1)}`);
  const expected = [
    "define storage.type",
    '"Go" entity.name.function',
    "if keyword.control",
    "<= keyword.operator",
    "#1 variable.parameter",
    "-2 constant.numeric",
    '"Run" entity.name.function',
    '" string.quoted.double',
    "P string.quoted.double",
    "<Tag:n> variable.parameter",
    '" string.quoted.double',
    "move support.function",
    "Add constant.language",
    "at: entity.other.attribute-name",
    "0 constant.numeric",
    "3 constant.numeric",
    '// "note" comment.line.double-slash',
  ];
  assert.deepEqual(
    scoped,
    expected.map((token) => `${token}.ludii`),
  );
});

test("no shipped game ends inside a string", async () => {
  const tokenizer = await grammar;
  for (const name of readdirSync("../../games").filter((file) => file.endsWith(".lud"))) {
    const lines = readFileSync(`../../games/${name}`, "utf8").split("\n");
    assert.equal(lines.reduce((state, line) => tokenizer.tokenizeLine(line, state).ruleStack, INITIAL).depth, 1, name);
  }
});
