/** Moves the focus between marks with the arrow keys. */

import type { Point } from "../protocol";
import { centreInWindow, least, minus } from "./picture";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How much more a step sideways counts than a step ahead. */
const SIDEWAYS_COST = 3;

/** The nearest node in a direction. Past the edge it is the next in order, so that every node can be reached. */
export function neighbour<Node extends Element>(nodes: Node[], from: Node, [dx, dy]: Point): Node | undefined {
  const origin = centreInWindow(from);
  const steps = nodes.map((node) => {
    const [x, y] = minus(centreInWindow(node), origin);
    return { node, ahead: x * dx + y * dy, sideways: Math.abs(x * dy - y * dx) };
  });
  const inDirection = steps.filter(({ ahead }) => ahead > 1);
  const nearest = least(inDirection, ({ ahead, sideways }) => ahead + SIDEWAYS_COST * sideways);
  return nearest?.node ?? nodes.at((nodes.indexOf(from) + dx + dy) % nodes.length);
}
