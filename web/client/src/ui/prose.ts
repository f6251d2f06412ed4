/** Sentences of the compiler and the debugger. */

import { type Child, element } from "./dom";

/** A text in which what stands between backticks is set as code. */
export const withCode = (text: string): Child[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
