/** Highlighting and indentation for `.lud` text. */

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface Scan {
  inString: boolean;
  /** Whether a word here names a ludeme. */
  afterParenthesis: boolean;
  /** The indentation of the line on which each open bracket stands. */
  open: number[];
}

function token(stream: StringStream, scan: Scan): string | null {
  if (scan.inString || stream.eat('"')) {
    stream.match(/^(?:[^"\\]|\\.?)*/);
    scan.inString = !stream.eat('"');
    return "string";
  }
  if (stream.eatSpace()) return null;
  const isHead = scan.afterParenthesis;
  scan.afterParenthesis = stream.peek() === "(";
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^[({]/)) {
    scan.open.push(stream.indentation());
    return "bracket";
  }
  if (stream.match(/^[)}]/)) {
    scan.open.pop();
    return "bracket";
  }
  if (stream.match(/^(?:#\d+|<\w+(?::\w+)?>)/)) return "meta";
  if (stream.match(/^-?\d+(?:\.\d+)?/)) return "number";
  if (stream.match(/^[a-z]\w*:/i)) return "labelName";
  if (stream.match(/^[A-Z]\w*/)) return "atom";
  if (!stream.match(/^[^\s(){}"#]+/)) stream.next();
  return isHead ? "keyword" : null;
}

const language = StreamLanguage.define<Scan>({
  name: "lud",
  startState: () => ({ inString: false, afterParenthesis: false, open: [] }),
  token,
  indent: ({ open }, textAfter, { unit }) => (open.at(-1) ?? -unit) + (/^[)}]/.test(textAfter) ? 0 : unit),
  languageData: { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "{", '"'] } },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "#1d4fa8", fontWeight: "600" },
  { tag: tags.string, color: "#1f6f3f" },
  { tag: tags.number, color: "#a3480b" },
  { tag: tags.atom, color: "#7b2d9e" },
  { tag: tags.labelName, color: "#0d6a75" },
  { tag: tags.meta, color: "#b01a5b" },
  { tag: tags.comment, color: "#6b6558", fontStyle: "italic" },
  { tag: tags.bracket, color: "#7a7466" },
]);

export const lud = [language, syntaxHighlighting(colours)];
