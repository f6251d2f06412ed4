//! Questions about what a move would lead to, and about what a player could do.

use super::moves::Purpose;
use super::output::Actions;
use crate::eval::prelude::*;
use crate::play::chance::Draws;
use crate::play::move_list::Listed;

impl Ctx<'_> {
    /// Runs `rule`, and takes back whatever it does to the state.
    #[inline]
    pub(crate) fn look_ahead<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.spend(16);
        let (checkpoint, performed) = (self.state.checkpoint(), self.performed.take());
        let result = rule(self);
        self.state.restore(checkpoint);
        self.performed = performed;
        if !self.card_context.promises.is_empty() && !self.state.is_looking_ahead() {
            self.keep_promises();
        }
        result
    }

    /// Evaluates `rule` after a collected move and its consequences. No end rule is tested and the mover stays.
    #[inline]
    pub(crate) fn after<T>(&mut self, listed: Listed, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.look_ahead(|ctx| {
            ctx.perform_as_last(listed);
            rule(ctx)
        })
    }

    /// Tests an `ifAfterwards:`.
    #[inline]
    pub(crate) fn holds_after(&mut self, listed: Listed, condition: &Bool) -> bool {
        self.after(listed, |ctx| ctx.holds_now(condition))
    }

    /// Tests the `ifAfterwards:` around a move, which are given from the outermost in.
    pub(crate) fn passes_guards(&mut self, listed: Listed, guards: &[Bool]) -> bool {
        guards.iter().rev().all(|guard| self.holds_after(listed, guard))
    }

    /// Tests an `ifAfterwards:` once its move is made. A mover who would move again gets the previous player as the next.
    #[inline]
    pub(crate) fn holds_now(&mut self, condition: &Bool) -> bool {
        let turn = &mut self.state.turn;
        if turn.mover == turn.next {
            turn.next = turn.prev;
        }
        condition.eval(self)
    }

    /// Performs a move inside [`Self::look_ahead`], and appends all that it and its consequences did to `actions`.
    pub(crate) fn perform_noting(&mut self, listed: Listed, as_last: bool, actions: &mut Actions) {
        let start = actions.len();
        self.flatten(listed, actions);
        if !as_last && !actions[start..].iter().any(|action| matches!(action, Action::Then(_))) {
            return actions[start..].iter().for_each(|&action| self.perform_action(action));
        }
        actions.truncate(start);
        self.performed = Some(Vec::new());
        if as_last {
            self.perform_as_last(listed)
        } else {
            self.perform(listed)
        }
        let performed = self.performed.take().unwrap_or_default();
        if self.spend(size_of_val(&performed[..])) {
            actions.extend(performed);
        }
    }

    /// Emits the moves that `next` has after all of `prelude`, each beginning with that. With dice there is always one.
    ///
    /// One that is a mere effect is named after the prelude's first decision.
    #[inline(never)]
    pub(crate) fn follow(&mut self, prelude: &Moves, next: &Moves) {
        let (first, prelude, mut actions) = (self.list.moves.len(), self.collect(prelude), Actions::new());
        let decision = self.list.moves[prelude.indices()].iter().map(|listed| listed.head).find(|head| head.decision);
        let has_moves = self.look_ahead(|ctx| {
            prelude.indices().for_each(|index| ctx.perform_noting(ctx.list.moves[index], false, &mut actions));
            ctx.discard(prelude);
            ctx.yields(|ctx| ctx.preceded_by(&actions, |ctx| next.generate(ctx)))
        });
        if let Some(decision) = decision {
            let effects = self.list.moves.iter_mut().skip(first).filter(|listed| !listed.head.decision);
            effects.for_each(|listed| listed.head = decision);
        }
        if !has_moves && !self.equipment().dice.all.is_empty() {
            self.emit_all(Head::FORCED_PASS, &actions);
        }
    }

    /// Performs all of `prelude` if `next` then has a move, and tells whether it has.
    pub(crate) fn perform_before(&mut self, prelude: &Moves, next: &Moves) -> bool {
        let checkpoint = self.state.checkpoint();
        self.perform_all(prelude);
        let has_move = next.run(self, Purpose::Any) != 0;
        if has_move {
            self.state.keep(checkpoint)
        } else {
            self.state.restore(checkpoint)
        }
        has_move
    }

    /// Whether `moves` has a move that the meta rules allow.
    #[inline(always)]
    pub(crate) fn can_move(&mut self, moves: &Moves) -> bool {
        self.descend(moves.span) && moves.run(self, Purpose::Legal) != 0
    }

    /// Whether `moves` has a move to a site.
    pub(crate) fn can_reach(&mut self, moves: &Moves, site: i32) -> bool {
        self.descend(moves.span) && moves.reaches(self, site)
    }

    /// Works out whether the mover has no move, and notes it in the turn. It uses up no draws.
    #[inline]
    pub(crate) fn test_stalemate(&mut self) {
        if self.state.turn.is_over() {
            return;
        }
        let draws = std::mem::replace(&mut self.draws, Draws::Idle(self.state.turn.moves.into()));
        let can_move = self.offers_swap() || self.can_move(self.playing());
        self.draws = draws;
        self.state.turn.stalemated.set(self.mover(), !can_move);
    }

    /// Whether the next player would have no move. Inside another such test it is false.
    pub(crate) fn next_has_no_moves(&mut self) -> bool {
        if self.testing_stalemate {
            return false;
        }
        let turn = &mut self.state.turn;
        let (prev, mover, next) = (turn.prev, turn.mover, turn.next);
        if !turn.is_over() {
            (turn.prev, turn.mover, turn.next) = (mover, next, turn.after(next));
        }
        let question = std::mem::take(&mut turn.question);
        self.testing_stalemate = true;
        self.test_stalemate();
        self.testing_stalemate = false;
        let turn = &mut self.state.turn;
        (turn.prev, turn.mover, turn.next, turn.question) = (prev, mover, next, question);
        turn.stalemated.contains(next.into())
    }

    /// Runs `rule` as if it were `player`'s turn, between two moves of the real mover.
    #[inline]
    pub(crate) fn as_mover<T>(&mut self, player: i32, rule: impl FnOnce(&mut Self) -> T) -> T {
        let turn = &mut self.state.turn;
        let outer = (turn.prev, turn.mover, turn.next, turn.question);
        (turn.prev, turn.mover, turn.next, turn.question) = (outer.1, player as u8, outer.1, 0);
        let result = rule(self);
        let turn = &mut self.state.turn;
        (turn.prev, turn.mover, turn.next, turn.question) = outer;
        result
    }
}
