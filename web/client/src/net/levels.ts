/** A net on the page: a view for each player at this device, side by side. */

import type { Timing } from "../board/animate";
import type { Offer } from "../board/picker";
import type { Noise, Shown, Surface } from "../board/surface";
import type { Firing, Move, Seat, Sprite, World } from "../protocol";
import { badge, nameOf, type Session } from "../table/session";
import { element, fill, isTyping } from "../ui/dom";
import { Pane } from "./pane";
import { urlOf } from "./scenery";
import { keysFor } from "./ways";

const MOST_PANES = 4;
/** A journey takes this much longer than the flight of a piece. */
const JOURNEY = 1.5;

export class Levels implements Surface {
  readonly root = element("div", { class: "panes", role: "group", "aria-label": "Levels", tabindex: -1 });
  private panes: Pane[] = [];
  private sprites: Sprite[] = [];
  private time = "";
  private readonly keys = (event: KeyboardEvent) => {
    if (!isTyping(event) && !event.repeat && this.panes.some((pane) => pane.press(event))) event.preventDefault();
  };

  constructor(private readonly world: World) {
    document.addEventListener("keydown", this.keys);
  }

  close(): void {
    document.removeEventListener("keydown", this.keys);
  }

  /** A player sees their own levels, and a spectator everybody's. */
  attend(session: Session): void {
    const all = session.table.seats;
    const groups = [all.filter(({ mine }) => mine), all.filter(({ kind }) => kind !== "open"), all.slice(0, 1)];
    const seats: Seat[] = (groups.find(({ length }) => length > 0) ?? []).slice(0, MOST_PANES).map(({ seat }) => seat);
    if (seats.join() !== this.panes.map(({ seat }) => seat).join()) {
      this.panes = seats.map((seat, index) => new Pane(this.world, seat, keysFor(index, seats.length)));
      this.root.closest(".table")?.classList.toggle("split", seats.length > 1);
      fill(this.root, ...this.panes.map(({ root }) => root));
      for (const pane of this.panes) {
        pane.colours = session.view.colours;
        pane.clock.textContent = this.time;
        pane.show(this.sprites, undefined, false, 0);
      }
    }
    for (const { who, seat } of this.panes) {
      const role = this.world.players[seat - 1];
      const name = element("b", {}, nameOf(session, seat));
      fill(who, badge(session, seat), name, role !== `Player ${seat}` && role);
    }
  }

  /** It does not wait for the animation, since other players move meanwhile. */
  async show({ sprites = [], clock, lastMove }: Shown, isNext: boolean, timing?: Timing): Promise<Noise | undefined> {
    const firing = isNext ? lastMove?.firing : undefined;
    const url = firing && this.soundOf(firing);
    this.sprites = sprites;
    this.time = clock === undefined ? "" : `Time ${clock}`;
    for (const pane of this.panes) pane.clock.textContent = this.time;
    const duration = JOURNEY * (timing?.flight ?? 0);
    for (const pane of this.panes) pane.show(sprites, firing, isNext && lastMove?.seat === pane.seat, duration);
    return { event: "move", url };
  }

  offer(offer: Offer | undefined): void {
    if (this.root.contains(document.activeElement?.closest(".knob") ?? null)) this.root.focus({ preventScroll: true });
    for (const pane of this.panes) pane.present(offer);
  }

  shows(move: Move): boolean {
    return this.panes.some(({ seat }) => seat === move.seat);
  }

  hint(move: Move): void {
    this.panes.find(({ seat }) => seat === move.seat)?.hint(move);
  }

  focus(): boolean {
    return this.panes.some((pane) => pane.focus());
  }

  /** The sound of the portal that a firing takes a sprite through, or else that of its path. */
  private soundOf({ level, transition, travels: [first] }: Firing): string | undefined {
    const { levels } = this.world;
    const left = this.sprites.find(({ place }) => place === first?.from)?.level ?? level;
    const portal = levels[left]?.portals.find((portal) => portal.level === level);
    const path = levels[level]?.paths.find((path) => path.transition === transition);
    return urlOf(this.world, portal?.sound) ?? urlOf(this.world, path?.sound);
  }
}
