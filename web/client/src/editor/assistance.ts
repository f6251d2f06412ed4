/** Completion and hover, which the server works out from the declarations of the ludemes. */

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
} from "@codemirror/autocomplete";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { post } from "../api";
import type { Article, Proposed } from "../protocol";
import { element } from "../ui/dom";
import { withCode } from "../ui/prose";

/** The text before the cursor after which proposals come unasked: a word, a bracket, a label or an opening quote. */
const INVITING = /(?:[\w(:]|[\s({:]")$/;
const WORD = /^"?\w*$/;
const ICONS = {
  ludeme: "function",
  word: "enum",
  label: "property",
  define: "class",
  option: "constant",
  name: "text",
} satisfies Record<Proposed["kind"], string>;

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(INVITING)) return null;
  const reply = await post("/api/complete", { text: context.state.doc.toString(), at: context.pos }).catch(() => null);
  if (!reply || reply.items.length === 0) return null;
  const options = reply.items.map((item) => completion(item, reply.to - context.pos));
  return { from: reply.from, options, validFor: WORD };
}

/** `rest` is how much of the text after the cursor it replaces. */
function completion({ label, insert, caret, kind, detail, doc }: Proposed, rest: number): Completion {
  const apply = (view: EditorView, picked: Completion, from: number, to: number) =>
    view.dispatch({
      ...insertCompletionText(view.state, insert, from, Math.min(to + Math.max(rest, 0), view.state.doc.length)),
      selection: { anchor: from + caret },
      annotations: pickedCompletion.of(picked),
    });
  return { label, type: ICONS[kind], apply, info: () => articleOf({ signature: detail, meaning: doc, example: "" }) };
}

async function hover(view: EditorView, at: number): Promise<Tooltip | null> {
  const reply = await post("/api/hover", { text: view.state.doc.toString(), at }).catch(() => null);
  if (!reply) return null;
  const create = () => ({ dom: element("div", { class: "articles" }, ...reply.articles.map(articleOf)) });
  return { pos: reply.from, end: reply.to, create };
}

const articleOf = ({ signature, meaning, example }: Article): HTMLElement =>
  element(
    "article",
    { class: "article" },
    signature && element("pre", {}, signature),
    meaning && element("p", {}, ...withCode(meaning)),
    example && element("pre", { class: "example" }, example),
  );

export const assistance = [
  autocompletion({ override: [complete] }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
  hoverTooltip(hover),
];
