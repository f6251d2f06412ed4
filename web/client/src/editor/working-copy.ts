/** The editor's text, and the source from which it was made. Every change is stored at once. */

import { type Draft, DraftWriter, type Source } from "./drafts";

export class WorkingCopy {
  text: string;
  /** Whether the text may lack what is in the source. */
  isForeign: boolean;
  /** The replaced texts of which that is true, since Undo can bring one back. */
  private readonly foreignTexts = new Set<string>();
  private readonly writer = new DraftWriter();

  constructor(
    public source: Source,
    resumed: Draft | undefined,
  ) {
    this.text = resumed?.text ?? source.text;
    this.isForeign = resumed !== undefined && this.lacksSource(resumed);
  }

  get isChanged(): boolean {
    return this.text !== this.source.text;
  }

  /** Whether closing the tab loses nothing. */
  get isSafe(): boolean {
    return this.writer.isSafe;
  }

  get draft(): Draft {
    return { ...this.source, text: this.text, isForeign: this.isForeign };
  }

  edit(text: string): void {
    this.text = text;
    this.isForeign = this.isChanged && (this.isForeign || this.foreignTexts.has(text));
    if (this.isChanged) this.writer.write(this.draft);
    else this.writer.clear(this.source.game);
  }

  /** Takes another text, and perhaps a newer source. If that replaces any work, it is set aside and returned. */
  replace(next: Draft, source = this.source): Draft | undefined {
    const replaced = this.isChanged && this.text !== next.text ? this.draft : undefined;
    if (replaced) this.setAside(replaced);
    const last = this.draft;
    this.source = source;
    if (this.lacksSource(last)) this.foreignTexts.add(last.text);
    this.isForeign = this.lacksSource(next);
    this.edit(next.text);
    return replaced;
  }

  setAside(draft: Draft): void {
    this.writer.setAside(draft);
  }

  /** Goes on from the file that a text has been saved as. */
  savedAs(source: Source): void {
    this.writer.clear(this.source.game);
    this.source = source;
    this.isForeign = false;
    this.foreignTexts.clear();
    this.edit(this.text);
  }

  private lacksSource({ isForeign, revision }: Draft): boolean {
    return isForeign || revision !== this.source.revision;
  }
}
