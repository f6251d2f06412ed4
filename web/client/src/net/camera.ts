/** Shows a level whole, or on a small screen the part of it round a sprite. */

import type { Drag } from "../board/gestures";
import { minus } from "../board/picture";
import type { Point } from "../protocol";
import { shape } from "../ui/dom";
import { type Chart, translation } from "./chart";

/** A view that is narrower or lower than this many pixels follows its sprite, until the user says otherwise. */
const SMALL_VIEW = 400;
/** Pixels for each unit of a level when following, and the most for a level that is shown whole. */
const CLOSE_SCALE = 0.9;
const LARGEST_SCALE = 1.4;
/** A view that follows shows at least this many units across, so that the knobs round its sprite are in it. */
const LEAST_SPAN = 300;

export class Camera {
  readonly root = shape("g", { class: "camera" });
  private chart: Chart | undefined;
  private target: Point | undefined;
  private wish: boolean | undefined;
  private scale = 1;

  constructor(private readonly frame: Element) {}

  get isClose(): boolean {
    const { width, height } = this.frame.getBoundingClientRect();
    return this.wish ?? Math.min(width, height) < SMALL_VIEW;
  }

  toggle(): void {
    this.wish = !this.isClose;
    this.place(0);
  }

  /** Turns to a point, within a time. On another level it jumps there. */
  aim(chart: Chart, target: Point | undefined, duration: number): void {
    const isCut = chart !== this.chart;
    if (!isCut && String(target) === String(this.target)) return;
    this.chart = chart;
    this.target = target;
    this.place(isCut ? 0 : duration);
  }

  /** Lets the user look round. The next `aim` brings the view back. */
  drag(start: Point): Drag | undefined {
    const origin = this.chart && this.middle(this.chart);
    if (!this.isClose || !origin) return undefined;
    const move = (to: Point) => {
      const [dx, dy] = minus(to, start);
      this.target = [origin[0] - dx / this.scale, origin[1] - dy / this.scale];
      this.place(0);
    };
    return { move, drop: () => {} };
  }

  place(duration: number): void {
    if (!this.chart) return;
    const { width, height } = this.frame.getBoundingClientRect();
    const whole = Math.min(width / this.chart.size[0], height / this.chart.size[1], LARGEST_SCALE);
    this.scale = this.isClose ? Math.max(whole, Math.min(CLOSE_SCALE, width / LEAST_SPAN, height / LEAST_SPAN)) : whole;
    const [x, y] = this.middle(this.chart);
    this.root.style.transitionDuration = `${duration}ms`;
    this.root.style.transform = `${translation([width / 2, height / 2])} scale(${this.scale}) ${translation([-x, -y])}`;
  }

  /** The point nearest to the target round which the view stays on the level. */
  private middle({ centre, size }: Chart): Point {
    const { width, height } = this.frame.getBoundingClientRect();
    const along = (axis: 0 | 1, pixels: number) => {
      const play = Math.max(size[axis] - pixels / (this.scale || 1), 0) / 2;
      return Math.min(Math.max((this.target ?? centre)[axis], centre[axis] - play), centre[axis] + play);
    };
    return [along(0, width), along(1, height)];
  }
}
