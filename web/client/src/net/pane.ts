/** One player's window on a net: the level that their sprite is on, and the ways that they may send it. */

import { listenForGestures } from "../board/gestures";
import type { Offer } from "../board/picker";
import { centreInWindow, distance, least } from "../board/picture";
import type { Firing, Move, NetNode, Point, Seat, Sprite, World } from "../protocol";
import { iconButton } from "../ui/controls";
import { element, fill, shape } from "../ui/dom";
import { Camera } from "./camera";
import { Chart, reversed, sameNode } from "./chart";
import { drawScenery, urlOf } from "./scenery";
import { type Identity, isSame, SpriteLayer } from "./sprites";
import { drawKnob, type Key, type Keys, nodeOf, steeredBy, travelOf, type Way, waysOf } from "./ways";

/** A finger may miss a knob by this many pixels. */
const REACH = 32;

/** A level as it is drawn. */
interface Stage {
  level: number;
  chart: Chart;
  spriteLayer: SpriteLayer;
}

export class Pane {
  readonly who = element("span", { class: "pane-player" });
  readonly clock = element("span", { class: "pane-clock" });
  private readonly levels = element("select", { "aria-label": "Level" });
  private readonly frame = shape("svg", { class: "level" });
  private readonly camera = new Camera(this.frame);
  private readonly knobs = shape("g", { class: "knobs" });
  readonly root = element("section", { class: "pane" });
  colours: string[] = [];

  private stage: Stage | undefined;
  private sprites: Sprite[] = [];
  private followed: Identity | undefined;
  /** The level that the user has chosen to look at, until their next move. */
  private visited: number | undefined;
  private offer: Offer | undefined;
  private ways: (Way & { knob: SVGGElement })[] = [];
  /** Runs while the sprite is leaving the level. Until then nothing is redrawn. */
  private departure: number | undefined;
  private duration = 0;

  constructor(
    private readonly world: World,
    readonly seat: Seat,
    private readonly keys: Keys,
  ) {
    const zoom = iconButton("zoom", "Follow the sprite, or show the whole level", () => this.camera.toggle());
    const window = element("div", { class: "window" }, this.frame);
    this.root.append(element("header", {}, this.who, this.clock, this.levels, zoom), window);
    this.root.dataset.seat = String(seat);
    this.frame.append(this.camera.root);
    this.levels.append(...world.levels.map(({ name }) => element("option", {}, name)));
    this.levels.addEventListener("change", () => {
      this.visited = this.levels.selectedIndex;
      this.draw();
    });
    listenForGestures(window, { tap: (at) => this.tap(at), drag: (from) => this.camera.drag(from) });
    new ResizeObserver(() => this.camera.place(0)).observe(window);
  }

  /** Shows a marking, and the firing that has just led to it, which takes `duration`. */
  show(sprites: Sprite[], firing: Firing | undefined, isOwn: boolean, duration: number): void {
    const { stage, followed: before } = this;
    const ridden =
      travelOf(firing, before) ?? (isOwn && !this.isOwned(before) ? steeredBy(firing, this.seat) : undefined);
    if (ridden && ridden.to !== null) this.followed = { place: ridden.to, value: ridden.becomes };
    if (isOwn) this.visited = undefined;
    this.sprites = sprites;
    this.duration = duration;
    if (!sprites.some((sprite) => isSame(sprite, this.followed))) {
      this.followed = sprites.find(({ owner }) => owner === this.seat) ?? sprites.find(({ owner }) => owner === null);
    }
    const arrive = () => {
      this.departure = undefined;
      this.draw();
      if (firing && duration > 0) this.animate(firing);
    };
    const exit = stage && stage.level !== this.level() && nodeOf(this.world, stage.level, firing);
    if (this.departure !== undefined) return;
    if (!exit || !ridden || !before || duration === 0) {
      arrive();
      return;
    }
    stage.spriteLayer.depart(before, route(stage.chart, ridden.from, exit, ridden.to), duration);
    this.departure = window.setTimeout(arrive, duration);
    this.mark();
  }

  /** Marks this seat's moves. If its sprite has none, the view turns to one that has. */
  present(offer: Offer | undefined): void {
    this.offer = offer && { ...offer, moves: offer.moves.filter(({ seat }) => seat === this.seat) };
    const movable = this.movable();
    if (!movable.some((sprite) => isSame(sprite, this.followed))) this.followed = movable[0] ?? this.followed;
    this.draw();
  }

  hint({ firing, index }: Move): void {
    const first = steeredBy(firing, this.seat);
    if (first && first.from !== null && !travelOf(firing, this.followed)) this.follow({ ...first, place: first.from });
    this.ways.find(({ moves }) => moves.some((move) => move.index === index))?.knob.classList.add("hinted");
  }

  /** Obeys a key, and tells whether it is one of this player's. */
  press({ code, target }: KeyboardEvent): boolean {
    const isActivation = code === "Enter" || code === "Space";
    const isPressed = ({ codes }: Key) => codes.includes(code);
    const way = this.ways.find(({ keys, knob }) => (isActivation ? knob === target : keys.some(isPressed)));
    if (way) this.offer?.choose(way.moves, false);
    if (!this.keys.next.includes(code)) return !!way || this.keys.steering.some(isPressed);
    const movable = this.movable();
    this.follow(movable[(movable.findIndex((sprite) => isSame(sprite, this.followed)) + 1) % movable.length]);
    return true;
  }

  focus(): boolean {
    this.ways[0]?.knob.focus({ preventScroll: true });
    return this.ways.length > 0;
  }

  private get moves(): Move[] {
    return this.offer?.moves ?? [];
  }

  private isOwned(who: Identity | undefined): boolean {
    return this.sprites.some((sprite) => isSame(sprite, who) && sprite.owner === this.seat);
  }

  /** The sprites that a move is about, the player's own first. */
  private movable(): Sprite[] {
    const travels = this.moves.flatMap(({ firing }) => steeredBy(firing, this.seat) ?? []);
    const steered = new Set(travels.map(({ from, value }) => `${from} ${value}`));
    const sprites = this.sprites.filter(({ place, value }) => steered.has(`${place} ${value}`));
    return sprites.sort((a, b) => Number(b.owner === this.seat) - Number(a.owner === this.seat));
  }

  private follow(sprite: Identity | undefined): void {
    this.followed = sprite ?? this.followed;
    this.visited = undefined;
    this.draw();
  }

  /** The sprite's level, unless its moves can be seen only on another that shares its place. */
  private level(): number {
    const home = this.sprites.find((sprite) => isSame(sprite, this.followed))?.level;
    const firings = this.moves
      .map(({ firing }) => firing)
      .filter((firing) => !this.followed || travelOf(firing, this.followed));
    const isSeen = home !== undefined && firings.some((firing) => nodeOf(this.world, home, firing));
    return this.visited ?? (isSeen ? home : firings[0]?.level) ?? home ?? this.stage?.level ?? 0;
  }

  private draw(): void {
    const level = this.level();
    const plan = this.world.levels[level];
    if (this.departure === undefined && plan) {
      if (this.stage?.level !== level) {
        const chart = new Chart(plan);
        const background = urlOf(this.world, plan.background);
        this.stage = { level, chart, spriteLayer: new SpriteLayer(this.world, chart) };
        this.camera.root.replaceChildren(drawScenery(this.world, chart), this.stage.spriteLayer.root, this.knobs);
        this.root.style.backgroundImage = background ? `url("${background}")` : "";
        this.root.style.setProperty("--hue", String(225 + 47 * level));
        this.root.dataset.level = plan.name;
        this.levels.selectedIndex = level;
        this.frame.animate({ opacity: [0, 1] }, this.duration / 2);
      }
      this.stage.spriteLayer.show(this.sprites, this.followed, this.colours);
      this.camera.aim(this.stage.chart, this.stage.chart.placeAt(this.followed?.place ?? null), this.duration);
    }
    this.mark();
  }

  private mark(): void {
    const { world, stage, followed } = this;
    if (!stage) return;
    const moves = this.departure === undefined ? this.moves : [];
    const ways = followed ? waysOf(world, stage.level, stage.chart, moves, followed, this.keys) : [];
    this.ways = ways.map((way) => ({ ...way, knob: drawKnob(way) }));
    for (const { knob, moves } of this.ways) {
      // Assistive technology sends a click without any pointer events.
      knob.addEventListener("click", (event) => event.detail === 0 && this.offer?.choose(moves, false));
    }
    fill(this.knobs, ...this.ways.map(({ knob }) => knob));
    const open = new Set(moves.map(({ firing }) => JSON.stringify(nodeOf(world, stage.level, firing))));
    for (const part of this.frame.querySelectorAll(".path, .portal")) {
      part.classList.toggle("open", open.has(JSON.stringify(nodeIn(part))));
    }
  }

  /** Lets the sprites of a firing travel, as far as this level shows them. */
  private animate(firing: Firing): void {
    const node = this.stage && nodeOf(this.world, this.stage.level, firing);
    if (!this.stage || !node) return;
    for (const { from, to, becomes } of firing.travels) {
      if (to === null || from === to) continue;
      this.stage.spriteLayer.arrive(
        { place: to, value: becomes },
        route(this.stage.chart, from, node, to),
        this.duration,
      );
    }
  }

  private tap(at: Point): void {
    const parts = document.elementsFromPoint(...at);
    const touched = this.ways.find(({ knob }) => parts.some((part) => knob.contains(part)));
    const sprite = parts.map((part) => this.stage?.spriteLayer.spriteOf(part)).find(Boolean);
    const isOther = sprite && !isSame(sprite, this.followed) && this.movable().includes(sprite);
    if (isOther && !touched) {
      this.followed = sprite;
      this.visited = sprite.level === this.stage?.level ? undefined : this.stage?.level;
      this.draw();
      return;
    }
    const moves = touched?.moves ?? this.movesAt(parts) ?? (sprite ? undefined : this.wayNear(at)?.moves);
    if (moves) this.offer?.choose(moves, false);
  }

  /** The moves through a path or a portal, or to a place. Those of the followed sprite hide any others. */
  private movesAt(parts: Element[]): Move[] | undefined {
    const part = parts.map((part) => part.closest<SVGElement>(".place, .path, .portal")).find(Boolean);
    if (!part || !this.stage || this.departure !== undefined) return undefined;
    const [node, place, { level }] = [nodeIn(part), Number(part.dataset.place), this.stage];
    const fits = ({ firing }: Move) => {
      const { from, to } = travelOf(firing, this.followed) ?? {};
      const through = nodeOf(this.world, level, firing);
      return node ? through && sameNode(through, node) : to === place && from !== place;
    };
    const moves = this.moves.filter(fits);
    const own = moves.filter(({ firing }) => travelOf(firing, this.followed));
    return [own, moves].find((some) => some.length > 0);
  }

  private wayNear(at: Point): Way | undefined {
    const away = ({ knob }: { knob: Element }) => distance(at, centreInWindow(knob));
    const nearest = least(this.ways, away);
    return nearest && away(nearest) <= REACH ? nearest : undefined;
  }
}

function nodeIn(part: Element): NetNode | undefined {
  const { path, portal } = (part as SVGElement).dataset;
  return path ? { path: Number(path) } : portal ? { portal: Number(portal) } : undefined;
}

/** The way from one place through a node to another, as far as a level shows it. */
const route = (chart: Chart, from: number | null, node: NetNode, to: number | null): Point[] => [
  ...chart.leg(from, node, "input"),
  ...reversed(chart.leg(to, node, "output")).slice(1),
];
