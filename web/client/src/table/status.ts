/** The sentence that tells what is going on. */

import type { Result } from "../protocol";
import { isOwnTurn, nameOf, ownSeats, type Session, seatInfo } from "./session";

export function statusOf(session: Session): string {
  const { result, fault, mover, mustRoll, moves, prompt } = session.view;
  if (fault) return `Play has stopped: ${fault}`;
  if (result) return resultText(session, result);
  if (mover === null) return "";
  const name = nameOf(session, mover);
  if (isOwnTurn(session)) {
    if (session.game.isNet) return "Choose a way";
    const turn = ownSeats(session).length > 1 ? `${name}, your turn` : "Your turn";
    if (mustRoll) return `${turn}: roll!`;
    if (prompt) return ownSeats(session).length > 1 ? `${name}: ${prompt}` : prompt;
    return moves.length === 1 && /^pass$/i.test(moves[0]?.label ?? "") ? `${turn}, but you have no move` : turn;
  }
  const info = seatInfo(session, mover);
  if (info?.agent) return `${name} is playing…`;
  if (info?.kind === "open") return `Waiting for somebody to take seat ${mover}`;
  return info?.present ? `Waiting for ${name}` : `Waiting for ${name}, who is away`;
}

/** The move just made, for those who looked away. */
export function lastMoveOf(session: Session): string {
  const { lastMove } = session.view;
  if (!lastMove) return "";
  const { dice } = lastMove;
  const pips = dice.length > 2 ? dice.reduce((sum, pips) => sum + pips) : dice.join(" and ");
  const rolled = dice.length > 0 ? ` rolled ${pips}` : "";
  return `${nameOf(session, lastMove.seat)}${rolled}: ${lastMove.label}`;
}

function resultText(session: Session, { winners, cutOff }: Result): string {
  if (winners.length === 0 && !cutOff && session.game.isNet) return "A dead marking: nothing can move";
  if (winners.length === 0) return cutOff ? "A draw: the game ran too long" : "Game over: nobody wins";
  const names = new Intl.ListFormat("en-GB").format(winners.map((seat) => nameOf(session, seat)));
  return `${names} ${winners.length === 1 ? "wins" : "win"}!`;
}
