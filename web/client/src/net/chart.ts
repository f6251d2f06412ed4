/** The geometry of one level, scaled so that its nodes have the same size in every net. */

import { distance, minus } from "../board/picture";
import type { Figure, Level, Link, NetNode, Point } from "../protocol";

/** The usual gap between a node and its nearest neighbour. */
const GAP = 60;
/** With more nodes than this, the spacing is judged from some of them. */
const MOST_SAMPLES = 200;
const MARGIN = 78;
export const RADIUS = { place: 40, path: 12, portal: 42, sprite: 25, knob: 19 } as const;

export const sameNode = (a: NetNode, b: NetNode): boolean => a.path === b.path && a.portal === b.portal;

export class Chart {
  private readonly scale: number;
  readonly centre: Point;
  readonly size: Point;

  constructor(readonly level: Level) {
    const discs = (items: Figure[], radius: number) => items.map(({ x, y }): Disc => ({ at: [x, y], radius }));
    const { locations, paths, portals } = level;
    const all = [discs(locations, RADIUS.place), discs(paths, RADIUS.path), discs(portals, RADIUS.portal)].flat();
    const nodes = all.map(({ at }) => at);
    this.scale = usualScale(all);
    const bends = level.links.flatMap(({ bends }) => bends);
    const [left, right] = extent([...nodes, ...bends].map(([x]) => x * this.scale));
    const [top, bottom] = extent([...nodes, ...bends].map(([, y]) => y * this.scale));
    this.centre = [(left + right) / 2, (top + bottom) / 2];
    this.size = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  }

  at(item: { x: number; y: number } | undefined): Point {
    return item ? [item.x * this.scale, item.y * this.scale] : this.centre;
  }

  nodeAt({ path = -1, portal = -1 }: NetNode): Point {
    return this.at(this.level.paths[path] ?? this.level.portals[portal]);
  }

  /** Where a place of the net is, if this level shows it. */
  placeAt(place: number | null): Point | undefined {
    const location = this.level.locations.find((location) => location.place === place);
    return location && this.at(location);
  }

  /** A link from the centre of its place to that of its node. */
  line({ location, bends, node }: Link): Point[] {
    return [this.at(this.level.locations[location]), ...bends.map(([x, y]) => this.at({ x, y })), this.nodeAt(node)];
  }

  /** The way from a place to a node, along their link of a kind if they have one. */
  leg(place: number | null, node: NetNode, kind: "input" | "output"): Point[] {
    const { links, locations } = this.level;
    const joining = links.filter((link) => sameNode(link.node, node) && locations[link.location]?.place === place);
    const link = joining.find((link) => link.kind === kind) ?? joining[0];
    const start = this.placeAt(place);
    return link ? this.line(link) : [...(start ? [start] : []), this.nodeAt(node)];
  }
}

interface Disc {
  at: Point;
  radius: number;
}

/** The median of the scales at which each node would have room. Nodes that lie on each other never can. */
function usualScale(discs: Disc[]): number {
  const samples = discs.filter((_, index) => index % Math.ceil(discs.length / MOST_SAMPLES) === 0);
  const apart = (a: Disc, b: Disc) => (a.radius + b.radius + GAP) / (distance(a.at, b.at) || Infinity);
  const scales = samples.map((disc) => discs.reduce((most, other) => Math.max(most, apart(disc, other)), 0));
  return scales.sort((a, b) => a - b)[Math.floor(scales.length / 2)] || 1;
}

function extent(values: number[]): [number, number] {
  const [first = 0] = values;
  return [values.reduce((a, b) => Math.min(a, b), first), values.reduce((a, b) => Math.max(a, b), first)];
}

export const lengthOf = (line: Point[]): number =>
  line.reduce((sum, point, index) => sum + distance(point, line[index - 1] ?? point), 0);

/** What is left of a line after its first stretch. A line that is too short keeps its last point. */
export function beyond(line: Point[], length: number): Point[] {
  const [start, next] = line;
  if (!start || !next) return line;
  const step = distance(start, next);
  if (step <= length) return beyond(line.slice(1), length - step);
  const [dx, dy] = minus(next, start);
  return [[start[0] + (dx * length) / step, start[1] + (dy * length) / step], ...line.slice(1)];
}

export const reversed = (line: Point[]): Point[] => [...line].reverse();
export const translation = ([x, y]: Point): string => `translate(${x}px, ${y}px)`;
