/** Saves a draft into the served folder. */

import { post, Refusal } from "../api";
import { field, form, submitButton } from "../ui/controls";
import { confirm, openDialog } from "../ui/dialog";
import { element } from "../ui/dom";
import { notify } from "../ui/notice";

/** A file name, without its extension, for the game that a text describes. */
export function fileNameOf(text: string): string {
  const name = /\(game\s+"([^"]*)"/.exec(text)?.[1] ?? "";
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return words?.join("-") ?? "game";
}

export class Saver {
  /** The name that the draft was last saved under. That file is replaced without asking. */
  private saved: string | undefined;

  constructor(private readonly text: () => string) {}

  ask(suggestion: string): void {
    const name = element("input", { type: "text", value: this.saved ?? suggestion, required: true });
    const submit = async () => {
      if (await this.save(name.value.trim().replace(/\.lud$/, ""))) dialog.close();
    };
    const note = "The file goes into the served folder, and the game into the gallery.";
    const dialog = openDialog("Save", form(submit, field("File name", name, note), submitButton("Save")));
  }

  private async save(name: string, overwrite = name === this.saved): Promise<boolean> {
    try {
      await post("/api/save", { name: `${name}.lud`, text: this.text(), overwrite });
    } catch (error) {
      if (!(error instanceof Refusal && error.failure.code === "conflict") || overwrite) throw error;
      return (await confirm("Replace the file?", `${name}.lud exists already.`, "Replace")) && this.save(name, true);
    }
    this.saved = name;
    setTimeout(() => notify(`Saved as ${name}.lud.`));
    return true;
  }
}
