/** The frame round every page. */

import { type Child, element, fill } from "./dom";

export function setTitle(title: string): void {
  document.title = `${title} · ludii-rs`;
}

export function showPage(title: string, ...content: Child[]): void {
  setTitle(title);
  const header = element(
    "header",
    { class: "masthead" },
    element("a", { href: "/", class: "brand" }, element("img", { src: "/icon.svg", alt: "" }), "ludii-rs"),
    element("nav", {}, element("a", { href: "/" }, "Games"), element("a", { href: "/editor" }, "Editor")),
  );
  fill(document.body, header, ...content);
}
