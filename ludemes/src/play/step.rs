//! The turn loop: sets a game up, and takes it from one position to the next.

use super::move_list::Listed;
use crate::game::Ending;
use crate::prelude::*;

impl Ctx<'_> {
    /// Makes the context's state the opening position.
    pub(crate) fn set_up(&mut self) {
        if let Some(opening) = self.game.opening.as_ref().filter(|_| !self.is_logging()) {
            return self.state.clone_from(opening);
        }
        self.state.clone_from(&self.game.blank);
        self.refuel();
        self.lay_out_dice();
        self.game.start.iter().for_each(|rule| (rule.0)(self));
        self.make_standing_reveals();
        if self.game.repetition().is_some() {
            self.remember_position();
        }
    }

    /// Applies a legal move: its actions and consequences, the end rules, the phases, and the change of mover.
    pub(crate) fn step(&mut self, listed: Listed) {
        self.play(listed);
    }

    /// [`Self::step`], for random play to have a copy of.
    #[inline(always)]
    pub(super) fn play(&mut self, listed: Listed) {
        if self.game.traits.reads_stalemate {
            self.note_stalemate(listed.head);
        }
        if self.game.meta.simultaneous {
            return self.seal(listed);
        }
        self.forget_last_move();
        self.perform_played(listed);
        self.conclude(listed.head);
    }

    /// Clears what holds only until the next move is made.
    #[inline]
    pub(super) fn forget_last_move(&mut self) {
        if let Some(decided) = self.game.stores.decided {
            self.state.set(decided, OFF);
        }
        if let Some(pending) = self.game.stores.pending {
            self.state.clear(pending);
        }
    }

    /// Does all that follows a move and its consequences.
    #[inline(always)]
    pub(super) fn conclude(&mut self, head: Head) {
        self.make_standing_reveals();
        self.judge();
        if self.state.turn.is_over() {
            self.state.turn.prev = self.state.turn.mover;
            return;
        }
        if self.game.phases.len() > 1 {
            self.change_phases();
        }
        self.state.turn.counter = self.state.turn.counter.wrapping_add(1);
        self.remember_position();
        self.pass_turn(head);
    }

    /// A player counts as having no moves only from the moment of the pass that this forces.
    fn note_stalemate(&mut self, head: Head) {
        self.state.turn.stalemated.set(self.mover(), false);
        if head.kind == MoveKind::Pass {
            self.test_stalemate();
        }
    }

    #[inline(always)]
    fn judge(&mut self) {
        self.test_ending(&self.phase().end);
        self.test_ending(&self.game.end);
        let (turn, meta) = (&self.state.turn, &self.game.meta);
        let turn_limit = u64::from(meta.turn_limit) * self.game.players as u64;
        if (u64::from(turn.turns) >= turn_limit || turn.moves >= meta.move_limit) && !turn.is_over() {
            self.state.turn.cut_off = true;
            self.draw_game();
        }
    }

    #[inline(always)]
    pub(super) fn test_ending(&mut self, ending: &Option<Ending>) {
        if let Some(Ending(rules)) = ending
            && !self.state.turn.is_over()
        {
            for rule in rules {
                rule(self);
            }
            if self.state.turn.all_passed(self.game.players)
                && !self.game.traits.outlasts_passes
                && !self.state.turn.is_over()
            {
                self.draw_game();
            }
        }
    }

    /// Moves each player through the first exit of their phase that is open to them.
    fn change_phases(&mut self) {
        let phases = &self.game.phases;
        for player in 1..=self.game.players as u8 {
            for exit in &phases[self.state.turn.phase_of(player)].exits {
                let who = exit.who.as_ref().map(|who| who.eval(self)).filter(|&who| who != self.players() + 1);
                if who.is_none_or(|who| who == i32::from(player)) && self.allows(&exit.condition) {
                    let current = self.state.turn.phase_of(if who.is_some() { player } else { self.state.turn.mover });
                    self.state.turn.phases[usize::from(player) - 1] =
                        exit.target.unwrap_or(((current + 1) % phases.len()) as u8);
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn pass_turn(&mut self, head: Head) {
        let moves_again = self.state.turn.mover == self.state.turn.next;
        match self.game.stores.visited {
            Some(visited) if moves_again => {
                [head.from, head.to].into_iter().for_each(|site| self.state.push(visited, site))
            }
            Some(visited) => self.state.clear(visited),
            None => {}
        }
        let turn = &mut self.state.turn;
        (turn.prev, turn.mover, turn.next) = (turn.mover, turn.next, turn.after(turn.next));
        if moves_again && head.kind != MoveKind::Swap {
            turn.moves_this_turn += 1;
        } else {
            (turn.moves_this_turn, turn.turns) = (0, turn.turns + 1);
        }
    }
}
