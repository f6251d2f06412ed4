/** The sprites on one level. Each keeps its element while it stays, so one journey does not disturb another. */

import type { Point, Sprite, World } from "../protocol";
import { shape } from "../ui/dom";
import { type Chart, lengthOf, RADIUS, translation } from "./chart";
import { picture, shortened, urlOf } from "./scenery";

/** A place shows this many different sprites, and counts the rest. */
const MOST_AT_A_PLACE = 6;
const LONGEST_VALUE = 7;
/** The values of tokens that are all alike. */
const BLANK = /^(\(\)|dot|•)$/;

/** Tells a sprite from all others. Equal tokens on a place are one sprite. */
export interface Identity {
  place: number;
  value: string;
}

export const isSame = (a: Identity, b: Identity | undefined): boolean => a.place === b?.place && a.value === b.value;

interface Actor {
  sprite: Sprite;
  node: SVGGElement;
  at: Point;
}

export class SpriteLayer {
  readonly root = shape("g", { class: "sprite-layer" });
  private readonly overflow = this.root.appendChild(shape("g", { class: "overflow" }));
  private actors = new Map<string, Actor>();

  constructor(
    private readonly world: World,
    private readonly chart: Chart,
  ) {}

  show(sprites: Sprite[], followed: Identity | undefined, colours: string[]): void {
    const before = this.actors;
    this.actors = new Map();
    this.overflow.replaceChildren();
    for (const [index, location] of this.chart.level.locations.entries()) {
      const here = sprites.filter(({ place }) => place === location.place);
      const [x, y] = this.chart.at(location);
      const shown = here.slice(0, MOST_AT_A_PLACE);
      const star = here.find((sprite) => isSame(sprite, followed));
      if (star && !shown.includes(star)) shown.splice(-1, 1, star);
      for (const [order, sprite] of shown.entries()) {
        const colour = colours[(sprite.owner ?? 0) - 1];
        const key = JSON.stringify([index, sprite.value, sprite.count, sprite.stamps, colour]);
        const node = before.get(key)?.node ?? this.root.appendChild(this.draw(sprite, colour));
        const { offset, scale } = arrangement(order, shown.length);
        const at: Point = [x + offset[0], y + offset[1]];
        node.style.transform = translation(at);
        node.style.setProperty("--size", String(scale));
        node.classList.toggle("followed", sprite === star);
        before.delete(key);
        this.actors.set(key, { sprite, node, at });
      }
      const rest = here.length - shown.length;
      if (rest > 0) this.overflow.append(shape("text", { x, y: y + 5 }, `+${rest}`));
    }
    for (const { node } of before.values()) node.remove();
  }

  /** The sprite that an element is part of. */
  spriteOf(part: Element): Sprite | undefined {
    return [...this.actors.values()].find(({ node }) => node.contains(part))?.sprite;
  }

  /** Lets a sprite arrive where it is now, along a route. */
  arrive(who: Identity, route: Point[], duration: number): void {
    const actor = this.actorOf(who);
    if (actor && route.length > 1) travel(actor.node, [...route.slice(0, -1), actor.at], { duration });
  }

  /** Sends a sprite along a route, at the end of which it vanishes. */
  depart(who: Identity, route: Point[], duration: number): void {
    const actor = this.actorOf(who);
    if (!actor) return;
    const timing = { duration, fill: "forwards" } as const;
    travel(actor.node, [actor.at, ...route.slice(1)], timing);
    actor.node.animate({ opacity: [1, 1, 1, 0] }, timing);
  }

  private actorOf(who: Identity): Actor | undefined {
    return [...this.actors.values()].find(({ sprite }) => isSame(sprite, who));
  }

  private draw(sprite: Sprite, colour: string | undefined): SVGGElement {
    const { value, count, owner, stamps = [] } = sprite;
    const [earliest] = stamps[0] ?? [];
    const art = picture(urlOf(this.world, sprite.picture), RADIUS.sprite + 4);
    const text = BLANK.test(value) ? "" : shortened(value, LONGEST_VALUE);
    const fontSize = Math.min(24, 66 / Math.max(text.length, 1));
    const tag = (className: string, x: number, text: string, fill?: string) =>
      shape(
        "g",
        { class: `tag ${className}`, transform: `translate(${x} 20)` },
        shape("circle", { r: 8 + 2 * text.length, fill }),
        shape("text", {}, text),
      );
    const body = shape(
      "g",
      { class: "body" },
      shape("circle", { class: "ring", r: RADIUS.sprite + 5 }),
      art ?? shape("circle", { class: "disc", r: RADIUS.sprite - 3, fill: colour }),
      !art && shape("text", { "font-size": fontSize }, text),
      owner !== null && tag("owner", -20, String(owner), colour),
      count > 1 && tag("count", 20, `×${count}`),
      earliest !== undefined && shape("text", { class: "stamp", y: -RADIUS.sprite - 8 }, `@${earliest}`),
    );
    const copies = (count: number, token: string) => (count > 1 ? `${count} × ${token}` : token);
    const label = stamps.map(([time, count]) => copies(count, `${value}@${time}`)).join(", ") || copies(count, value);
    const attributes = { class: "sprite", role: "img", "data-value": value, "data-at": sprite.place };
    return shape("g", attributes, shape("title", {}, label), body);
  }
}

/** A lone sprite stands in the middle of its place, and several in a ring. */
function arrangement(order: number, count: number): { offset: Point; scale: number } {
  const angle = Math.PI * (1 + (2 * order) / count);
  const reach = count === 1 ? 0 : 18 + 2 * count;
  return { offset: [reach * Math.cos(angle), reach * Math.sin(angle)], scale: count > 3 ? 0.66 : count > 1 ? 0.85 : 1 };
}

function travel(node: Element, route: Point[], timing: KeyframeAnimationOptions): void {
  const whole = lengthOf(route);
  if (whole === 0) return;
  const offset = (index: number) => Math.min(lengthOf(route.slice(0, index + 1)) / whole, 1);
  const keyframes = route.map((point, index) => ({ transform: translation(point), offset: offset(index) }));
  node.animate(keyframes, { easing: "ease-in-out", ...timing });
}
