/** Sorts a sprite's moves into the ways that lead from its place, and gives each a knob to tap and a key. */

import { distance, minus } from "../board/picture";
import type { Firing, Move, NetNode, Point, Seat, World } from "../protocol";
import { shape } from "../ui/dom";
import { beyond, type Chart, lengthOf, RADIUS, sameNode } from "./chart";
import { angleOf } from "./scenery";
import type { Identity } from "./sprites";

/** How far from its sprite a knob lies, unless another is there. */
const KNOB_DISTANCE = 84;
/** The knob of a path that is nearer than this lies on the path itself. */
const NEAR_PATH = 140;
/** A key steers along a way whose direction has at least this cosine with its own. */
const LOOSEST_FIT = 0.3;

export interface Key {
  /** As `KeyboardEvent.code`. */
  codes: string[];
  label: string;
}

export interface Keys {
  /** Left, up, right and down. */
  steering: Key[];
  /** For the ways that no direction is left for. */
  spare: Key[];
  /** Turns to the next sprite. */
  next: string[];
}

const HEADINGS: Point[] = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
];
const digits = (labels: string): Key[] => [...labels].map((label) => ({ codes: [`Digit${label}`], label }));
const LETTERS = [..."AWDS"].map((label) => ({ codes: [`Key${label}`], label }));
const ARROWS = Object.entries({ Left: "←", Up: "↑", Right: "→", Down: "↓" }).map(([name, label]) => ({
  codes: [`Arrow${name}`],
  label,
}));

/** The keys of the view at `index` among `count` views that lie side by side. */
export function keysFor(index: number, count: number): Keys {
  if (count === 1) {
    const steering = ARROWS.map((key, way) => ({ ...key, codes: [...key.codes, ...(LETTERS[way]?.codes ?? [])] }));
    return { steering, spare: digits("123456789"), next: ["KeyN", "KeyE"] };
  }
  const left = { steering: LETTERS, spare: digits("12345"), next: ["KeyE"] };
  const right = { steering: ARROWS, spare: digits("67890"), next: ["KeyN"] };
  return [left, right][index] ?? { steering: [], spare: [], next: [] };
}

export interface Way {
  node: NetNode;
  moves: Move[];
  /** Where its knob lies, and the direction of the way there. */
  at: Point;
  heading: Point;
  /** It shows the first. */
  keys: Key[];
}

export const travelOf = (firing: Firing | undefined, who: Identity | undefined) =>
  firing?.travels.find(({ from, value }) => from === who?.place && value === who.value);

/** The sprite that a player steers in a firing: their own, if one takes part, or else the first that was there before. */
export const steeredBy = (firing: Firing | undefined, seat: Seat) =>
  firing?.travels.find(({ owner }) => owner === seat) ?? firing?.travels.find(({ from }) => from !== null);

/** What stands for a firing on a level: its path, or the portal behind which it lies. */
export function nodeOf({ levels }: World, level: number, firing: Firing | undefined): NetNode | undefined {
  const { paths = [], portals = [] } = levels[level] ?? {};
  if (firing?.level === level) return { path: paths.findIndex(({ transition }) => transition === firing.transition) };
  for (let inner = firing?.level ?? null; inner !== null; inner = levels[inner]?.parent ?? null) {
    const portal = portals.findIndex((portal) => portal.level === inner);
    if (portal >= 0) return { portal };
  }
  return undefined;
}

export function waysOf(world: World, level: number, chart: Chart, moves: Move[], who: Identity, keys: Keys): Way[] {
  const ways: Way[] = [];
  const origin = chart.placeAt(who.place);
  for (const move of moves) {
    const node = travelOf(move.firing, who) && nodeOf(world, level, move.firing);
    if (!node || !origin) continue;
    const known = ways.find((way) => sameNode(way.node, node));
    if (known) known.moves.push(move);
    else ways.push({ node, moves: [move], keys: [], ...freeSpot(chart.leg(who.place, node, "input"), node, ways) });
  }
  assignKeys(ways, origin ?? chart.centre, keys);
  return ways;
}

/** The first spot on a line that no other way's knob covers, or else its end. */
function freeSpot(line: Point[], node: NetNode, others: Way[]): { at: Point; heading: Point } {
  const last = Math.max(lengthOf(line) - 1, 0);
  for (let length = node.portal === undefined && last < NEAR_PATH ? last : KNOB_DISTANCE; ; length += RADIUS.knob) {
    const [at = [0, 0], next = at]: Point[] = beyond(line, Math.min(length, last));
    const isFree = others.every((way) => distance(way.at, at) > 2 * RADIUS.knob);
    if (isFree || length >= last) return { at, heading: minus(next, at) };
  }
}

/** Gives each way the direction that fits it best, and then each direction that is left to the nearest way. */
function assignKeys(ways: Way[], origin: Point, { steering, spare }: Keys): void {
  const pairs = ways.flatMap((way) => {
    const [x, y] = minus(way.at, origin);
    return HEADINGS.map(([dx, dy], index) => ({
      way,
      key: steering[index],
      fit: (x * dx + y * dy) / Math.hypot(x, y),
    }));
  });
  const fitting = pairs.filter(({ fit }) => fit >= LOOSEST_FIT).sort((a, b) => b.fit - a.fit);
  for (const most of [1, HEADINGS.length]) {
    for (const { way, key } of fitting) {
      if (key && way.keys.length < most && !ways.some(({ keys }) => keys.includes(key))) way.keys.push(key);
    }
  }
  for (const [index, way] of ways.filter(({ keys }) => keys.length === 0).entries())
    way.keys = spare.slice(index, index + 1);
}

export function drawKnob({ node, moves, at, heading, keys: [key] }: Way): SVGGElement {
  const attributes = {
    class: `knob ${node.portal === undefined ? "" : "to-portal"} ${key ? "keyed" : ""}`,
    transform: `translate(${at.join(" ")})`,
    role: "button",
    tabindex: 0,
    "aria-label": moves.map(({ label }) => label).join(", "),
    "data-key": key?.codes[0],
  };
  return shape(
    "g",
    attributes,
    shape("circle", { r: RADIUS.knob }),
    shape("path", { d: "M-4-8 5 0-4 8", transform: `rotate(${angleOf(heading)})` }),
    shape("text", {}, key?.label),
  );
}
