/** Draws what never moves on a level: its places, paths, portals and links. */

import { minus } from "../board/picture";
import type { Link, Point, World } from "../protocol";
import { type Child, shape } from "../ui/dom";
import { beyond, type Chart, RADIUS, reversed } from "./chart";

const LONGEST_LABEL = 24;
/** The turn of the colour wheel from one place to the next, which keeps any few of them apart. */
const GOLDEN_ANGLE = 137.5;

/** The URL of one of the skin's files, if it could be read. */
export const urlOf = ({ media }: World, name: string | null | undefined): string | undefined =>
  name && Object.hasOwn(media, name) ? media[name] : undefined;

export function shortened(text: string, length: number): string {
  const letters = [...text.replace(/\s+/g, " ")];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : letters.join("");
}

export function picture(href: string | undefined, radius: number): SVGElement | undefined {
  return href ? shape("image", { href, x: -radius, y: -radius, width: 2 * radius, height: 2 * radius }) : undefined;
}

export function drawScenery(world: World, chart: Chart): SVGGElement {
  const { locations, paths, portals, links } = chart.level;
  const places = locations.map((place) => {
    const fill = `hsl(${(210 + GOLDEN_ANGLE * place.place) % 360} 38% 42%)`;
    const art = picture(urlOf(world, place.picture), RADIUS.place) ?? shape("circle", { r: RADIUS.place - 4, fill });
    const port = place.isPort && shape("circle", { class: "port", r: RADIUS.place + 3 });
    return figure("place", place.place, chart.at(place), place.name, "", art, port);
  });
  const gates = paths.map((path, index) => {
    const [corner, side] = [-RADIUS.path, 2 * RADIUS.path];
    const plain = shape("rect", { x: corner, y: corner, width: side, height: side, rx: 5 });
    const art = picture(urlOf(world, path.picture), 1.6 * RADIUS.path) ?? plain;
    return figure("path", index, chart.at(path), path.name, path.guard, art);
  });
  const doors = portals.map((portal, index) => {
    const rings = shape("g", { class: "rings" }, ...[36, 26, 15].map((r) => shape("circle", { r })));
    const art = picture(urlOf(world, portal.picture), RADIUS.portal) ?? rings;
    return figure("portal", index, chart.at(portal), portal.name, "", art);
  });
  const root = shape("g", { class: "scenery" });
  for (const part of [links.map((link) => drawLink(chart, link)), gates, doors, places].flat()) root.append(part);
  return root;
}

function figure(kind: "place" | "path" | "portal", id: number, at: Point, name: string, note: string, ...art: Child[]) {
  const radius = RADIUS[kind];
  return shape(
    "g",
    { class: kind, [`data-${kind}`]: id, transform: `translate(${at.join(" ")})` },
    shape("title", {}, `${name} ${note}`.trim()),
    shape("circle", { class: "glow", r: radius + 9 }),
    ...art,
    shape("text", { y: radius + 19 }, shortened(name, LONGEST_LABEL)),
  );
}

function drawLink(chart: Chart, link: Link): SVGElement {
  const far = (link.node.portal === undefined ? RADIUS.path : RADIUS.portal) + 5;
  const backwards = beyond(reversed(beyond(chart.line(link), RADIUS.place + 2)), far);
  const line = reversed(backwards);
  const [x = 0, y = 0] = backwards[0] ?? [];
  return shape(
    "g",
    { class: `link ${link.kind}` },
    link.text && shape("title", {}, link.text),
    shape("polyline", { points: line.join(" ") }),
    link.kind === "inhibitor" ? shape("circle", { cx: x, cy: y, r: 6 }) : link.kind !== "output" && head(backwards),
    (link.kind === "output" || link.kind === "both") && head(line),
  );
}

/** An arrowhead at the first point of a line. */
function head([tip, next]: Point[]): SVGElement | undefined {
  if (!tip || !next) return undefined;
  const transform = `translate(${tip.join(" ")}) rotate(${angleOf(minus(tip, next))})`;
  return shape("path", { d: "M2 0-12-6v12z", transform });
}

export const angleOf = ([x, y]: Point): number => (Math.atan2(y, x) * 180) / Math.PI;
