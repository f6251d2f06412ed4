/** Tells taps from drags, for mouse, pen and finger alike. */

import type { Point } from "../protocol";
import { distance } from "./picture";

/** How far a pointer may stray in a tap, in pixels. */
const SLOP = 9;

/** What follows the pointer during a drag. Points are in the window. */
export interface Drag {
  move(to: Point): void;
  /** `at` is `null` if the browser took the gesture away. */
  drop(at: Point | null): void;
}

export interface Gestures {
  tap(at: Point): void;
  /** Starts a drag, if there is anything to drag there. */
  drag(from: Point): Drag | undefined;
}

export function listenForGestures(surface: HTMLElement | SVGSVGElement, gestures: Gestures): void {
  let press: { start: Point; strayed: boolean; drag?: Drag } | undefined;
  const listen = (type: `pointer${"down" | "move" | "up" | "cancel"}`, act: (at: Point, event: PointerEvent) => void) =>
    (surface as HTMLElement).addEventListener(type, (event) => {
      if (event.isPrimary) act([event.clientX, event.clientY], event);
    });
  listen("pointerdown", (start, event) => {
    if (event.button !== 0) return;
    press = { start, strayed: false };
    surface.setPointerCapture(event.pointerId);
  });
  listen("pointermove", (at) => {
    if (press && !press.strayed && distance(at, press.start) > SLOP) {
      press.strayed = true;
      press.drag = gestures.drag(press.start);
    }
    press?.drag?.move(at);
  });
  listen("pointerup", (at) => {
    const ended = press;
    press = undefined;
    if (ended?.drag) ended.drag.drop(at);
    else if (ended && !ended.strayed) gestures.tap(ended.start);
  });
  listen("pointercancel", () => {
    press?.drag?.drop(null);
    press = undefined;
  });
}
