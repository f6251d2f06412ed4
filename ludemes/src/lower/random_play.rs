//! The sink that draws one move and makes it, without listing any where that can be avoided.

use ludii_engine::ir::Label;

use super::code::Writer;
use super::machine;
use super::sink::{Sink, Wrap};
use crate::eval::prelude::*;
use crate::game::{Game, Phase};

impl Game {
    /// The code that plays a uniformly random move of a player in a phase, up to the change of mover.
    pub(crate) fn lower_random_move(&self, phase: &Phase, mover: i32) -> Code<'_> {
        let mut c = Code::new(self, Some(mover));
        c.is_outermost = true;
        c.seals = self.script.questions.iter().any(|asked| asked.is_sealed() && std::ptr::eq(&asked.phase, phase));
        c.scope(|made| {
            c.with_sink(Sink::Play { made, overflow: made }, || c.obeying_meta_rules(|| c.draw_in_phase(phase)));
            c.intrinsic("forced_pass", Effects::Writes, [], |ctx, []| ctx.make_forced_pass());
        });
        if let Some(captured) = self.stores.to_clear {
            c.when(c.has_values(captured), || {
                c.intrinsic("clear_captured", Effects::Writes, [], |ctx, []| ctx.clear_captured());
            });
        }
        if self.traits.asks {
            c.intrinsic("proceed", Effects::Writes, [], |ctx, []| ctx.proceed());
        } else {
            c.conclude(phase);
        }
        c
    }
}

impl Code<'_> {
    /// Draws among the moves of a phase, and swapping sides where that is offered.
    fn draw_in_phase(&self, phase: &Phase) {
        let Some(swap) = &self.game.meta.swap else { return self.draw_among(&phase.play) };
        let may_swap = self.and_then(self.eq(self.turn(machine::MOVES), self.players() - 1), || {
            self.intrinsic("may_swap", Effects::Reads, [], |ctx, []| ctx.may_swap())
        });
        let parts = [phase.play.clone(), swap.clone()];
        let both = Moves::lowered(None, phase.play.reads, phase.play.span, move |c| {
            parts.iter().for_each(|part| part.lower(c))
        });
        self.branch(may_swap, || self.draw_among(&both), || self.draw_among(&phase.play));
    }

    /// Whether every legal move comes from the generator being lowered, and random play is about to make one.
    pub(crate) fn draws_from_here(&self) -> bool {
        matches!(self.sink(), Sink::Play { .. }) && self.is_sole() && !self.is_tested()
    }

    /// Makes one of some moves, and comes to its end only if there is none.
    pub(crate) fn draw_among(&self, moves: &Moves) {
        let Sink::Play { made, overflow: outer } = self.sink() else { panic!("only random play draws a move") };
        self.meter(None);
        self.scope(|exhausted| {
            self.scope(|overflow| {
                self.output.borrow_mut().sink = Sink::Play { made, overflow };
                self.choose(self.place(), || moves.lower_alone(self), || self.leave(overflow));
                self.output.borrow_mut().sink = Sink::Play { made, overflow: outer };
                self.leave(exhausted);
            });
            self.offer_listed(Box::new(|| moves.call(self)), made);
        });
    }

    /// Splits the wraps into the guards that lie around all else, and the rest. The meta rules are in neither.
    pub(super) fn split_wraps(&self) -> (Vec<Bool>, Vec<Wrap>) {
        let (mut wraps, mut guards) = (self.wraps(), Vec::new());
        let is_unbound = |scope: &[Option<Value>]| scope.iter().all(Option::is_none);
        while let Some(wrap) = wraps.first() {
            match wrap {
                Wrap::Meta => {}
                Wrap::Guard(condition, scope) if is_unbound(&scope[..]) => guards.push(condition.clone()),
                _ => break,
            }
            wraps.remove(0);
        }
        (guards, wraps)
    }

    /// The block of an offer: makes a move if it is legal.
    pub(super) fn play_move(&self, proposal: Proposal, changes: Writer, made: Label) {
        if self.is_tested() || self.seals || self.game.stores.trail_sites.is_some() {
            return self.play_one_listed(Box::new(|| self.emit_boxed(proposal, changes)), made);
        }
        let (wraps, kind, span) = (self.wraps(), proposal.head.kind, self.span());
        let prepare = || {
            self.prepare_move(kind);
            self.store(machine::NEXT_WAS_SET, 0, 0);
            self.store_trace([proposal.from, proposal.to, proposal.from_level, proposal.to_level]);
        };
        self.perform(Box::new(|| self.among_others(|| self.changes_within(&wraps, changes))), Box::new(prepare));
        proposal.record(self);
        self.settle_trail();
        self.meter(span);
        self.afresh(|| {
            for wrap in wraps.iter().rev() {
                if let Wrap::Then(then) = *wrap {
                    self.perform_then(then);
                }
            }
        });
        self.settle_trail();
        self.leave(made);
    }

    /// See [`Ctx::prepare_move`]. Mostly there is nothing to clear.
    fn prepare_move(&self, kind: MoveKind) {
        let Game { stores, traits, .. } = self.game;
        let has_pending = stores.pending.map_or(false.into(), |pending| self.has_values(pending));
        let is_decided = stores.decided.map_or(false.into(), |decided| self.ne(self.variable(decided), OFF));
        let is_stalemate_at_stake = self.or(kind == MoveKind::Pass, self.ne(self.turn(machine::STALEMATED), 0));
        self.when(
            self.or(self.or(has_pending, is_decided), self.and(traits.reads_stalemate, is_stalemate_at_stake)),
            || {
                self.intrinsic("prepare_move", Effects::Writes, [], move |ctx, []| ctx.prepare_move(kind));
            },
        );
    }

    pub(super) fn play_one_listed(&self, generate: Writer, made: Label) {
        let (guards, wraps) = self.split_wraps();
        self.open_list(&wraps, generate);
        let is_made = self.intrinsic("play_listed", Effects::Writes, [], move |ctx, []| {
            let moves = ctx.close_list();
            ctx.make_one_of(moves, &guards)
        });
        self.leave_if(is_made, made);
    }

    /// Lists some moves, and offers each.
    pub(super) fn offer_listed(&self, generate: Writer, made: Label) {
        if self.is_sole() {
            return self.play_one_listed(generate, made);
        }
        let (guards, wraps) = self.split_wraps();
        self.open_list(&wraps, generate);
        let start =
            self.intrinsic("close_list", Effects::Appends, [], |ctx, []| ctx.close_list().indices().start as i32);
        let end = self.intrinsic("listed", Effects::Appends, [], |ctx, []| ctx.list.len() as i32);
        self.range(self.place(), start, end, |index, _| {
            self.offer(|| {
                let is_made = self.intrinsic("play_listed", Effects::Writes, [index], move |ctx, [index]| {
                    ctx.make_if_legal(ctx.list.moves[index as usize], &guards)
                });
                self.leave_if(is_made, made);
            });
        });
    }
}
