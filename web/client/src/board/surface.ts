/** What a table needs of the thing that it is played on: a board, or the levels of a net. */

import type { LastMove, Move, Picture } from "../protocol";
import type { Session } from "../table/session";
import type { Timing } from "./animate";
import type { Offer } from "./picker";

export interface Shown extends Picture {
  lastMove: LastMove | null;
}

/** The sound of a move. Without a `url` it is the one that the table has for the event. */
export interface Noise {
  event: "move" | "capture";
  url?: string;
}

export interface Surface {
  readonly root: HTMLElement;
  /** Shows a position. `isNext` says that its last move led there from the one shown, and a `timing` animates that. */
  show(position: Shown, isNext: boolean, timing?: Timing): Promise<Noise | undefined>;
  /** Marks the moves that the user may make, or takes the marks away. */
  offer(offer: Offer | undefined): void;
  /** Whether a move can be made here, and so needs no button. */
  shows(move: Move): boolean;
  hint(move: Move): void;
  /** Gives the keyboard to the first mark, and tells whether there is one. */
  focus(): boolean;
  /** Hears who sits where. */
  attend?(session: Session): void;
  /** Lets the user point at a site, whatever the rules allow, and gives its name. A tap beside the sites gives none. */
  point?(): Promise<string | undefined>;
  /** Stops listening to the page. */
  close?(): void;
}
