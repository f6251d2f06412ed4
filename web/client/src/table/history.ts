/** The move list and the replay slider. */

import type { View } from "../protocol";
import { iconButton } from "../ui/controls";
import { element } from "../ui/dom";
import { badge, type Session } from "./session";
import { duration } from "./timing";

const SHORTEST_REPLAY_STEP = 150;

export class History {
  private readonly list = element("ol", { class: "log", "aria-label": "Moves so far" });
  private readonly slider = element("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Replay" });
  private readonly play = iconButton("play", "Play the replay", () => this.startPlaying());
  private readonly stop = iconButton("pause", "Pause the replay", () => this.stopPlaying());
  private timer: number | undefined;
  private length = 0;
  /** How many moves of the game the board shows, or `null` while it follows the game. */
  shown: number | null = null;

  readonly root = element(
    "section",
    { class: "history" },
    element(
      "div",
      { class: "replay" },
      iconButton("previous", "Previous move", () => this.seek(this.ply - 1)),
      this.slider,
      iconButton("next", "Next move", () => this.seek(this.ply + 1)),
      this.play,
      this.stop,
    ),
    this.list,
  );

  /** `changed` is called whenever `shown` is set by the user. */
  constructor(private readonly changed: () => void) {
    this.stop.hidden = true;
    new ResizeObserver(() => this.mark()).observe(this.list);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.list.addEventListener("click", ({ target }) => {
      const item = (target as Element).closest("li");
      if (item) this.seek([...this.list.children].indexOf(item) + 1);
    });
  }

  private get ply(): number {
    return this.shown ?? this.length;
  }

  update(session: Session, { log, ply }: View): void {
    while (this.list.children.length > log.keep) this.list.lastElementChild?.remove();
    for (const { seat, label, dice } of log.entries) {
      const rolled = dice.length > 0 && element("span", { class: "rolled", title: "Rolled" }, dice.join(" "));
      this.list.append(element("li", {}, badge(session, seat), rolled, element("span", {}, label)));
    }
    if (ply < this.length) this.shown = null;
    this.length = ply;
    this.slider.max = String(ply);
    this.mark();
  }

  /** Shows the position after `ply` moves. The last is the game itself. */
  seek(ply: number): void {
    const shown = ply >= this.length ? null : Math.max(ply, 0);
    if (shown === null) this.stopPlaying();
    if (shown === this.shown) return;
    this.shown = shown;
    this.mark();
    this.changed();
  }

  /** Follows the game again, for a view that is about to be shown. */
  leave(): void {
    this.stopPlaying();
    this.shown = null;
  }

  private mark(): void {
    this.slider.value = String(this.ply);
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.list.children[this.ply - 1];
    if (!(item instanceof HTMLElement)) return;
    item.setAttribute("aria-current", "true");
    this.list.scrollTop = item.offsetTop - this.list.clientHeight / 2;
  }

  private startPlaying(): void {
    if (this.length === 0) return;
    if (this.shown === null) this.seek(0);
    const interval = Math.max(duration("replayStep"), SHORTEST_REPLAY_STEP);
    this.timer = window.setInterval(() => this.seek(this.ply + 1), interval);
    this.play.hidden = true;
    this.stop.hidden = false;
    this.stop.focus();
  }

  stopPlaying(): void {
    clearInterval(this.timer);
    const focused = document.activeElement === this.stop;
    this.play.hidden = false;
    this.stop.hidden = true;
    if (focused) this.play.focus();
  }
}
