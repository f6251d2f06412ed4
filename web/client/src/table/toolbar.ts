/** The row of tools under the board, and the keys that work them. */

import { tool } from "../ui/controls";
import { element } from "../ui/dom";
import { openInvitation, openRules, openSettings } from "./dialogs";
import { at, type Session } from "./session";
import type { Turn } from "./turn";

export class Toolbar {
  private session: Session | undefined;
  private readonly undo = this.tool("undo", "Undo", (session) =>
    session.request({ type: "undo", ...at(session.view) }),
  );
  private readonly hint = this.tool("hint", "Hint", (session) =>
    session.request({ type: "hint", ...at(session.view) }),
  );
  private readonly moves = this.tool("moves", "Moves", () => this.turn.listMoves());
  readonly root = element("div", { class: "toolbar", role: "group", "aria-label": "Tools" });

  /** `changed` is called when the user may have changed a preference. */
  constructor(
    private readonly turn: Turn,
    canInvite: boolean,
    changed: () => void,
  ) {
    this.root.append(this.undo, this.hint, this.moves, this.tool("rules", "Rules", openRules));
    if (canInvite) this.root.append(this.tool("invite", "Invite", openInvitation));
    this.root.append(this.tool("settings", "Settings", (session) => openSettings(session, changed)));
  }

  update(session: Session): void {
    this.session = session;
    this.undo.disabled = !session.view.canUndo || session.table.proposal !== null;
    this.hint.disabled = this.moves.disabled = !this.turn.isOpen || session.view.moves.length === 0;
  }

  press(event: KeyboardEvent): void {
    const isTyping = (event.target as Element).closest("input[type=text], select, dialog, .cm-editor");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = event.key.toLowerCase();
    if (key === "r") this.turn.roll();
    else ({ u: this.undo, h: this.hint, m: this.moves })[key]?.click();
  }

  private tool(icon: Parameters<typeof tool>[0], label: string, action: (session: Session) => unknown) {
    return tool(icon, label, () => this.session && action(this.session));
  }
}
