/** The dialog that lists the stored drafts. */

import { button } from "../ui/controls";
import { confirm, openDialog } from "../ui/dialog";
import { element, fill } from "../ui/dom";
import { allDrafts, type Draft, deleteDraft } from "./drafts";
import { titleOf } from "./saving";

export function openDraftList(open: (draft: Draft) => void): void {
  const list = element("div", { class: "stack" });
  const row = (draft: Draft) => {
    const title = titleOf(draft.text) || "Without a name";
    const about = [draft.game, draft.time && new Date(draft.time).toLocaleString()].filter(Boolean).join(" · ");
    const use = () => {
      dialog.close();
      open(draft);
    };
    const remove = async () => {
      if (await confirm("Delete the draft?", `This text of “${title}” cannot be brought back.`, "Delete for good")) {
        deleteDraft(draft);
        show();
      }
    };
    const summary = element("summary", {}, element("b", {}, title), " ", element("small", {}, about));
    const text = element("details", {}, summary, element("pre", {}, draft.text));
    return element("div", { class: "draft" }, text, button("Open", use), button("Delete", remove));
  };
  const show = () => {
    const rows = allDrafts().map(row);
    fill(list, ...rows, rows.length === 0 && element("p", {}, "There are none."));
  };
  const note = "This browser keeps every text that you have not saved, and any that a button has replaced.";
  const dialog = openDialog("Drafts", element("small", {}, note), list);
  dialog.classList.add("roomy");
  show();
}
