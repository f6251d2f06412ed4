//! Simultaneous moves: the players choose in seat order, and the moves take effect after the last choice.

use super::move_list::Listed;
use crate::eval::output::Actions;
use crate::eval::prelude::*;
use crate::hidden::log::Happening;

/// A move that has been chosen and not yet made.
pub(crate) type Sealed = (Head, Actions);

impl Ctx<'_> {
    pub(super) fn keep_sealed(&mut self, listed: Listed) {
        let mut round = std::mem::take(&mut self.state.sealed);
        self.flatten(listed, &mut round.push_mut((listed.head, Actions::new())).1);
        self.state.sealed = round;
    }

    /// Seals the mover's choice, and makes all the moves of the round if it was the last.
    pub(super) fn seal(&mut self, listed: Listed) {
        self.keep_sealed(listed);
        let turn = &mut self.state.turn;
        let following = turn.active.after(turn.mover);
        if following > turn.mover {
            (turn.mover, turn.next) = (following, turn.active.after(following));
        } else {
            self.unseal();
        }
    }

    /// A round counts as one move and one turn, and a round of passes does not draw the game.
    fn unseal(&mut self) {
        let mut round = std::mem::take(&mut self.state.sealed);
        let together = Head { mover: self.state.turn.mover, ..Head::EFFECT };
        self.forget_last_move();
        self.state.turn.record(together);
        let waits = |action: &Action| matches!(action, Action::Then(then) if self.game.consequences[then.0 as usize].after_all_moves);
        for is_late in [false, true] {
            for (head, actions) in &round {
                (self.state.turn.mover, self.state.turn.last) = (head.mover, *head);
                if !is_late {
                    self.log(|| Happening::Unsealed(*head));
                }
                actions
                    .iter()
                    .filter(|action| waits(action) == is_late)
                    .for_each(|&action| self.perform_action(action));
            }
        }
        self.state.last_round.clear();
        self.state.last_round.extend(round.drain(..).map(|(head, _)| head));
        self.state.sealed = round;
        let turn = &mut self.state.turn;
        if turn.last.kind == MoveKind::Pass {
            turn.last = together;
        }
        if !turn.is_over() {
            turn.next = turn.active.after(0);
        }
        self.conclude();
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    fn game(play: &str) -> Table {
        Table::of(&format!(
            r#"(game "Together" (players 2) (mode Simultaneous) (equipment {{(board (square 2)) (piece "Disc" Each)}})
                (rules (play {play}) (end (if (is Full) (result P1 Win)))))"#
        ))
    }

    #[test]
    fn moves_take_effect_after_the_last_choice() {
        let first = game("(move Add (to (sites Empty)))").after("0");
        assert_eq!((first.pieces(), first.moves()), (String::new(), "0 1 2 3".into()));
        let round = first.after("3");
        assert_eq!((round.pieces(), round.moves()), ("0:Disc1 3:Disc2".into(), "1 2".into()));
        assert_eq!(round.after("1 2").ranks(), Some(vec![1.0, 2.0]));
    }

    #[test]
    fn a_player_chooses_among_their_own_moves() {
        let table = game("(or (move Select (from 0) P1) (move Select (from 1) P2))");
        assert_eq!((table.moves(), table.after("0").moves()), ("0".into(), "1".into()));
    }

    #[test]
    fn a_consequence_can_wait_for_every_move() {
        let score = |late| {
            let then = format!("(then (addScore Mover (count Sites in:(sites Empty))) applyAfterAllMoves:{late})");
            game(&format!("(move Add (to (sites Empty)) {then})")).after("0 1").int("(score P1)")
        };
        assert_eq!((score("False"), score("True")), (3, 2));
    }
}
