//! Lists the legal moves of a position.

use super::chance::Draws;
use super::move_list::Listed;
use crate::eval::moves::Purpose;
use crate::eval::prelude::*;
use crate::game::{Game, Phase};
use crate::limits::MAX_LISTED;

impl Game {
    /// Whether a meta rule may forbid a move that the play rule generates.
    #[inline]
    pub(crate) fn restricts_moves(&self) -> bool {
        self.meta.repetition.is_some() || self.meta.no_suicide || self.meta.simultaneous
    }
}

impl<'a> Ctx<'a> {
    /// The mover's phase, or what stands for it while a question is open.
    #[inline]
    pub(super) fn phase(&self) -> &'a Phase {
        match (self.game.question(self.state), &self.game.phases[..]) {
            (Some(question), _) => &question.phase,
            (_, [only]) => only,
            (_, phases) => &phases[self.state.turn.phase_of(self.state.turn.mover)],
        }
    }

    /// The play rule of the mover's phase.
    #[inline]
    pub(crate) fn playing(&self) -> &'a Moves {
        &self.phase().play
    }

    /// Makes the context's list the legal moves: at least one, unless the game is over.
    pub(crate) fn list_moves(&mut self) {
        self.list.clear();
        if self.state.turn.is_over() {
            return;
        }
        // A search makes a new list for each of its nodes, which would otherwise grow in several steps.
        self.list.moves.reserve(8);
        self.list.actions.reserve(8);
        self.refuel();
        self.generate_legal();
    }

    /// The number of moves that [`Self::list_moves`] gives.
    pub(crate) fn count_moves(&mut self) -> usize {
        // Draws are replayed in the order of the list.
        if !(self.state.turn.is_over()
            || self.game.traits.lists_by_chance
            || self.game.cards.exist()
            || self.may_swap())
        {
            self.list.clear();
            let count = self.playing().run(self, Purpose::Count) as u32 as usize;
            if count <= MAX_LISTED {
                return count.max(1);
            }
        }
        self.list_moves();
        self.list.len()
    }

    /// Emits the legal moves, with a pass if there are none. The context must want all moves.
    pub(crate) fn generate_legal(&mut self) {
        let listed = self.list.len();
        if self.game.restricts_moves() {
            let candidates = self.collect_with(Self::generate_candidates);
            self.retain(candidates, Self::meta_rules_allow);
        } else {
            self.generate_candidates();
        }
        if self.list.len() == listed {
            self.emit_all(Head::FORCED_PASS, &[]);
        }
    }

    /// Emits the moves that the meta rules choose from.
    #[inline]
    pub(crate) fn generate_candidates(&mut self) {
        self.playing().generate(self);
        if let Some(swap) = self.game.meta.swap.as_ref().filter(|_| self.may_swap()) {
            swap.generate(self);
        }
    }

    /// Whether swapping sides is among the moves.
    #[inline]
    pub(crate) fn may_swap(&self) -> bool {
        self.offers_swap() && self.state.turn.prev != self.state.turn.mover
    }

    /// The last player to move for the first time may take the sides of the player before instead.
    #[inline]
    pub(crate) fn offers_swap(&self) -> bool {
        self.game.meta.swap.is_some() && self.state.turn.moves as usize + 1 == self.game.players
    }

    #[inline]
    pub(crate) fn meta_rules_allow(&mut self, listed: Listed) -> bool {
        if self.game.meta.simultaneous && listed.head.mover != self.state.turn.mover {
            return false;
        }
        !(self.repeats_position(listed) || (self.game.meta.no_suicide && self.loses_at_once(listed)))
    }

    fn loses_at_once(&mut self, listed: Listed) -> bool {
        let (mover, losers) = (self.mover(), self.state.turn.losers);
        self.descend(self.playing().span)
            && self.look_ahead(|ctx| {
                ctx.step(listed);
                let rank = ctx.state.get(ctx.game.stores.ranks.nth(mover as usize));
                ctx.state.turn.losers > losers && rank > 2 * i32::from(ctx.state.turn.winners.max(1))
            })
    }

    /// Makes the draws that listing this position needs, and keeps them in the state.
    pub(crate) fn draw_ahead(&mut self) {
        if self.game.traits.lists_by_chance {
            self.state.pending_draws.clear();
            self.draws = Draws::Recorded;
            let turn = self.state.turn;
            self.list_moves();
            (self.state.turn, self.draws) = (turn, Draws::Live);
        }
    }
}
