/** Plays the changes of a move on the drawing that follows it. */

import type { LastMove, Point } from "../protocol";
import { shape } from "../ui/dom";
import type { Changes, Journey } from "./changes";
import { type Drawing, minus } from "./picture";

/** A long way is walked faster, so that it takes no longer than this many steps. */
const LONGEST_WALK = 12;

export interface Timing {
  /** The wait before anything moves, while the dice roll. */
  delay: number;
  step: number;
  flight: number;
}

export function animate(drawing: Drawing, changes: Changes, move: LastMove, timing: Timing): Animation[] {
  const { moved, followed, shifted, added, removed } = changes;
  const { delay, step, flight } = timing;
  const travel = ({ piece, from }: Journey, by: Point[], duration: number, delay: number) => {
    const keyframes = [from, ...by, piece.centre].map((point) => ({
      translate: drawing.translation(piece.node, minus(point, piece.centre)),
      easing: "ease-in-out",
    }));
    return piece.node.animate(keyframes, { duration, delay, fill: "backwards" });
  };
  const fields = move.path.slice(1, -1);
  const walk = fields.length > 0 ? step * Math.min(fields.length + 1, LONGEST_WALK) : flight;
  const arrival = delay + (moved ? walk : 0);

  const animations = [
    ...shifted.map((journey) => travel(journey, [], flight, delay)),
    ...followed.map((journey) => travel(journey, [], flight, arrival)),
    ...added.map(({ node }) =>
      node.animate({ opacity: [0, 1] }, { duration: flight / 2, delay: arrival, fill: "backwards" }),
    ),
  ];
  for (const { node, artwork } of removed) {
    node.removeAttribute("data-site");
    if (artwork) node.append(shape("defs", {}, artwork.cloneNode(true)));
    drawing.root.append(node);
    const fade = node.animate({ opacity: [1, 0] }, { duration: flight / 2, delay: arrival, fill: "both" });
    fade.onfinish = () => node.remove();
    animations.push(fade);
  }
  if (moved) animations.push(travel(moved, fields, walk, delay));
  return animations;
}
