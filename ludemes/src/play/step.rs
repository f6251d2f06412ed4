//! The turn loop: sets a game up, and takes it from one position to the next.

use super::move_list::Listed;
use crate::game::{Ending, Game};
use crate::prelude::*;
use crate::state::turn::Turn;

impl Game {
    /// Notes what the turn loop can leave out. The description has to be compiled in full.
    pub(crate) fn note_shortcuts(&mut self) {
        let Self { stores, phases, traits, cards, equipment, .. } = self;
        traits.has_plain_piles = !traits.stacking && !cards.exist() && stores.trail.is_none();
        traits.has_loose_pieces =
            !traits.has_large_pieces && equipment.tracks.iter().all(|track| track.tally.is_none());
        traits.prepares_moves = traits.reads_stalemate || stores.decided.is_some() || stores.pending.is_some();
        let has_phases = phases.len() > 1 || phases.iter().any(|phase| phase.end.is_some());
        let has_chores =
            has_phases || stores.visited.is_some() || traits.keeps_history || !cards.standing_reveals.is_empty();
        self.traits.has_chores = has_chores || self.repetition().is_some();
    }
}

impl Ctx<'_> {
    /// Makes the context's state the opening position.
    pub(crate) fn set_up(&mut self) {
        if let Some(opening) = self.game.opening.as_ref().filter(|_| !self.is_logging()) {
            return self.state.clone_from(opening);
        }
        // A replay brings the blank position with its cards in order.
        if !self.is_replay() {
            self.state.clone_from(&self.game.blank);
        }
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
        if self.game.meta.simultaneous {
            self.note_stalemate(listed.head.kind);
            return self.seal(listed);
        }
        if self.game.traits.prepares_moves {
            self.prepare_move(listed.head.kind);
        }
        self.perform_as_last(listed);
        self.conclude();
    }

    /// Does what comes before a move's first change.
    pub(crate) fn prepare_move(&mut self, kind: MoveKind) {
        self.note_stalemate(kind);
        self.forget_last_move();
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

    /// Does all that follows the last move and its consequences.
    pub(crate) fn conclude(&mut self) {
        let has_chores = self.game.traits.has_chores;
        if has_chores {
            self.make_standing_reveals();
            self.test_phase_ending();
        }
        self.judge();
        if self.state.turn.is_over() {
            self.state.turn.prev = self.state.turn.mover;
            return;
        }
        if has_chores {
            self.do_chores();
        } else {
            self.state.turn.counter = self.state.turn.counter.wrapping_add(1);
        }
        self.pass_turn();
    }

    #[inline(always)]
    fn test_phase_ending(&mut self) {
        self.test_ending(&self.phase().end);
    }

    #[inline(never)]
    fn do_chores(&mut self) {
        if self.game.phases.len() > 1 {
            self.change_phases();
        }
        self.state.turn.counter = self.state.turn.counter.wrapping_add(1);
        self.remember_position();
        let Turn { mover, next, last, .. } = self.state.turn;
        match self.game.stores.visited {
            Some(visited) if mover == next => {
                [last.from, last.to].into_iter().for_each(|site| self.state.push(visited, site))
            }
            Some(visited) => self.state.clear(visited),
            None => {}
        }
    }

    /// A player counts as having no moves only from the moment of the pass that this forces.
    #[inline]
    fn note_stalemate(&mut self, kind: MoveKind) {
        if self.game.traits.reads_stalemate {
            self.state.turn.stalemated.set(self.mover(), false);
            if kind == MoveKind::Pass {
                self.test_stalemate();
            }
        }
    }

    #[inline(always)]
    fn judge(&mut self) {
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
                rule.test(self);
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
    fn pass_turn(&mut self) {
        let turn = &mut self.state.turn;
        let moves_again = turn.mover == turn.next;
        (turn.prev, turn.mover, turn.next) = (turn.mover, turn.next, turn.after(turn.next));
        if moves_again && turn.last.kind != MoveKind::Swap {
            turn.moves_this_turn += 1;
        } else {
            (turn.moves_this_turn, turn.turns) = (0, turn.turns + 1);
        }
    }
}
