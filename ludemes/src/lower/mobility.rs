//! Whether a player could move. Short rules are lowered in place, and long ones are called.

use super::machine::{MOVER, NEXT, PHASES, PREV, TESTING_STALEMATE};
use super::sink::Sink;
use crate::eval::prelude::*;

/// The most ludemes of a generator that is lowered in place only to be asked whether it has a move.
const MOST_ASKED_IN_PLACE: usize = 200;

/// With more phases than this, the next player's moves are always found by a call.
const MOST_PHASES_IN_PLACE: usize = 3;

impl Code<'_> {
    /// [`Ctx::can_move`].
    pub(crate) fn can_move(&self, moves: &Moves) -> Value {
        if self.game.stores.visited.is_none() && self.is_short(self.mover.get(), moves) {
            return self.find(None, Box::new(|| self.obeying_meta_rules(|| moves.lower_alone(self))));
        }
        let (effects, moves) = (moves.reads.effects(), moves.clone());
        self.escape("can_move", (effects, Reads::BINDINGS), [], move |ctx, []| match ctx.game.stores.visited {
            None => ctx.can_move(&moves),
            Some(visited) => ctx.look_ahead(|ctx| {
                let last = ctx.state.turn.last;
                [last.from, last.to].into_iter().for_each(|site| ctx.state.push(visited, site));
                ctx.can_move(&moves)
            }),
        })
    }

    /// [`Ctx::next_has_no_moves`].
    pub(crate) fn next_has_no_moves(&self) -> Value {
        let (game, is_stuck) = (self.game, self.local(false));
        let has_own_order =
            game.restricts_moves() || game.meta.swap.is_some() || game.traits.asks || game.traits.sits_out;
        let is_plain =
            !(game.traits.lists_by_chance || game.traits.reads_stalemate || game.cards.exist() || has_own_order)
                && game.phases.len() <= MOST_PHASES_IN_PLACE
                && matches!(self.sink(), Sink::List | Sink::Changes(_));
        self.scope(|answered| {
            if let Some(mover) = self.mover.get().filter(|_| is_plain && game.is_complete && self.loop_depth() == 0) {
                let players =
                    [mover % self.players() + 1, mover].into_iter().take(if game.players == 2 { 2 } else { 1 });
                for (player, (index, phase)) in
                    players.flat_map(|player| std::iter::repeat(player).zip((0..).zip(&game.phases)))
                {
                    let is_in_phase = self.or(game.phases.len() == 1, self.eq(self.load(PHASES, player - 1), index));
                    let may_ask = self.without(self.eq(self.turn(TESTING_STALEMATE), 0), self.is_over());
                    self.when(self.and(may_ask, self.and(self.eq(self.turn(NEXT), player), is_in_phase)), || {
                        if self.is_short(Some(player), &phase.play) {
                            self.set(is_stuck, self.not(self.on_turn_of(player, || self.has_moves(&phase.play))));
                            self.leave(answered);
                        }
                    });
                }
            }
            let call = (Effects::Reads, Reads::BINDINGS);
            self.set(is_stuck, self.escape("next_has_no_moves", call, [], |ctx, []| ctx.next_has_no_moves()));
        });
        self.get(is_stuck)
    }

    /// Lowers a question as if the turn had passed to the next player, who is known.
    fn on_turn_of(&self, next: i32, question: impl FnOnce() -> Value) -> Value {
        let put = |values: [Value; 4]| {
            [PREV, MOVER, NEXT, TESTING_STALEMATE]
                .into_iter()
                .zip(values)
                .for_each(|(field, value)| self.store(field, 0, value));
        };
        let before = [self.turn(PREV), self.mover(), next.into(), 0.into()];
        put([self.mover(), next.into(), self.player_after(next.into()), 1.into()]);
        let mover = self.mover.replace(Some(next));
        let answer = question();
        self.mover.set(mover);
        put(before);
        answer
    }

    /// Whether the question for a move takes in few ludemes. Those that it is tried with count as taken in.
    fn is_short(&self, mover: Option<i32>, moves: &Moves) -> bool {
        if self.is_trial {
            return true;
        }
        let room = self.room.get().min(MOST_ASKED_IN_PLACE);
        let mut trial = Code::new(self.game, mover);
        trial.is_trial = true;
        trial.room.set(room);
        trial.has_moves(moves);
        self.room.update(|own| own - (room - trial.room.get()));
        trial.room.get() > 0
    }
}
