/** How long things take at the chosen speed, in milliseconds. */

import { preferences, SPEEDS, type Speed } from "../storage";

const NORMAL = { roll: 450, step: 130, flight: 380, forcedMove: 650, replayStep: 900, computerMove: 1200 } as const;

export const duration = (what: keyof typeof NORMAL): number => NORMAL[what] * SPEEDS[preferences.speed];

/** The wait before a computer's move that leaves time to watch the move before it. */
export const paceAt = (speed: Speed): number => Math.round(NORMAL.computerMove * SPEEDS[speed]);
