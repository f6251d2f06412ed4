/** The editor's page: a description, and beside it the game that it describes. */

import { get, openTable, post } from "../api";
import type { GameDetails, Selection, ServerInfo } from "../protocol";
import { preferences, recall, remember } from "../storage";
import { paceAt } from "../table/timing";
import { button } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { debounced, element } from "../ui/dom";
import { optionFields } from "../ui/game-details";
import { messageOf, notify } from "../ui/notice";
import { showPage } from "../ui/page";
import { download } from "../ui/transfer";
import { Code } from "./code";
import { Preview } from "./preview";
import { openRaceDesigner } from "./race/designer";
import { fileNameOf, Saver } from "./saving";

const TYPING_PAUSE = 450;

const FIRST_DRAFT = `// Change anything, and the game follows. Try (hex 3).
(game "My Game"
    (players 2)
    (equipment {
        (board (square 3))
        (piece "Disc" P1)
        (piece "Cross" P2)
    })
    (rules
        (play (move Add (to (sites Empty))))
        (end {
            (if (is Line 3) (result Mover Win))
            (if (is Full) (result All Draw))
        })))
`;

export async function editorPage(): Promise<void> {
  const game = new URLSearchParams(location.search).get("game");
  const [server, source] = await Promise.all([get("/api/server"), game ? get("/api/source", { game }) : undefined]);
  const editor = new Editor(server, game, source?.text ?? FIRST_DRAFT);
  showPage("Editor", editor.root);
  document.body.classList.add("in-editor");
  await editor.compile();
}

class Editor {
  readonly root = element("div", { class: "editor" });
  private readonly code: Code;
  private readonly preview: Preview;
  private readonly saver = new Saver(() => this.code.text);
  private selection: Selection = {};
  private details: GameDetails | null = null;
  private compiling = false;

  constructor(
    server: ServerInfo,
    private readonly game: string | null,
    private readonly original: string,
  ) {
    const draftKey = `draft.${game ?? ""}`;
    const compileSoon = debounced(TYPING_PAUSE, () => this.compile());
    this.code = new Code(recall(draftKey) || original, () => {
      remember(draftKey, this.code.text === original ? "" : this.code.text);
      compileSoon();
    });
    if (recall(draftKey)) setTimeout(() => notify("Your draft is back. Revert brings the original."));
    this.preview = new Preview(server, (passage) => this.code.select(passage));
    const bar = element(
      "div",
      { class: "row editor-bar" },
      server.canSave && button("Save…", () => this.save(), "primary"),
      button("Open a table", () => this.openTable()),
      button("Options…", () => this.chooseOptions()),
      button("Draw a race board…", () => openRaceDesigner((text) => this.replace(text))),
      button("Tidy", () => this.tidy()),
      button("Download", () => download(`${fileNameOf(this.code.text)}.lud`, this.code.text)),
      button("Revert", () => this.replace(this.original)),
    );
    this.root.append(bar, this.code.root, this.preview.root);
    document.addEventListener("keydown", (event) => {
      if (!server.canSave || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!document.querySelector("dialog")) this.save();
    });
  }

  /** Checks the text and plays it, again and again until what it checked is what the editor holds. */
  async compile(): Promise<void> {
    if (this.compiling) return;
    this.compiling = true;
    const { selection } = this;
    const draft = { text: this.code.text, ...selection };
    const isCurrent = () => draft.text === this.code.text && selection === this.selection;
    try {
      const { game, diagnostics } = await post("/api/check", draft);
      if (isCurrent()) {
        this.details = game ?? this.details;
        this.code.report(diagnostics);
        this.preview.root.classList.toggle("outdated", !game);
        if (game) await this.preview.play(draft, game);
      }
    } catch (error) {
      this.code.fail(messageOf(error));
    }
    this.compiling = false;
    if (!isCurrent()) await this.compile();
  }

  private replace(text: string): void {
    this.selection = {};
    this.code.text = text;
  }

  private async tidy(): Promise<void> {
    const before = this.code.text;
    const { text } = await post("/api/format", { text: before });
    if (this.code.text === before && text !== before) this.code.text = text;
  }

  private save(): void {
    this.saver.ask(this.game?.replace(/\.lud$/, "") ?? fileNameOf(this.code.text));
  }

  private openTable(): Promise<void> {
    return openTable({
      from: { draft: this.code.text },
      ...this.selection,
      seats: [{ kind: "human", name: preferences.name || "Player 1" }],
      pace: paceAt(preferences.speed),
    });
  }

  private chooseOptions(): void {
    const choose = (selection: Selection) => {
      this.selection = selection;
      dialog.close();
      return this.compile();
    };
    const fields = this.details ? optionFields(this.details, this.selection, choose) : [];
    const none = fields.length === 0 && element("p", {}, "This description has no options.");
    const dialog: HTMLDialogElement = openDialog(
      "Options",
      none,
      ...fields,
      button("Use the defaults", () => choose({})),
    );
  }
}
