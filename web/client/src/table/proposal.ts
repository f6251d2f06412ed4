/** The question put to the table when somebody wants to undo, to start again or to delete it. */

import { button } from "../ui/controls";
import { type Child, element } from "../ui/dom";
import { nameOf, type Session, seatInfo } from "./session";

const WISHES = { undo: "take a move back", rematch: "start again", delete: "delete this table" };

export function proposalBanner(session: Session): Child[] {
  const { proposal } = session.table;
  if (!proposal) return [];
  const answer = (agree: boolean) => () => session.request({ type: "consent", agree });
  const question = element("span", {}, `${nameOf(session, proposal.by)} would like to ${WISHES[proposal.kind]}.`);
  const asked = proposal.waitingFor.find((seat) => seatInfo(session, seat)?.mine);
  if (asked !== undefined) {
    const isShared = session.table.seats.filter(({ mine }) => mine).length > 1;
    if (isShared) question.append(` ${nameOf(session, asked)}, do you agree?`);
    return [question, button("Agree", answer(true), "primary"), button("Refuse", answer(false))];
  }
  question.append(` Waiting for ${proposal.waitingFor.map((seat) => nameOf(session, seat)).join(", ")}.`);
  return [question, seatInfo(session, proposal.by)?.mine && button("Withdraw", answer(false))];
}
