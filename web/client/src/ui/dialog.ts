/** Modal dialogs. The browser keeps the focus inside them, and closes them on Escape. */

import { button, iconButton } from "./controls";
import { type Child, element } from "./dom";

export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = iconButton("close", "Close", () => dialog.close());
  const body = element("div", { class: "dialog-body stack" }, element("h2", {}, title), ...content, close);
  const dialog: HTMLDialogElement = element("dialog", { "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  // Not on `click`: a tap that opens a dialog can end with a click on its backdrop.
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks whether to go on with something that cannot be taken back. */
export function confirm(title: string, question: string, yes: string): Promise<boolean> {
  return new Promise((answer) => {
    const buttons = [button("Cancel", () => dialog.close()), button(yes, () => dialog.close("yes"), "primary")];
    const dialog = openDialog(title, element("p", {}, question), element("div", { class: "row" }, ...buttons));
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
  });
}
