//! Random play.

use std::cell::Cell;

use ludii_engine::Function;

use super::chance::Draws;
use super::memo::Memo;
use super::move_list::{FrameId, Listed};
use crate::eval::output::Collected;
use crate::eval::prelude::*;
use crate::game::{Game, Phase};
use crate::lower::machine::{OFFER_WORDS, Rules};
use crate::state::turn::Turn;

/// What each question adds to the key of a move's function. Its lowest bits keep neighbours apart in a small cache.
const QUESTION_KEY: usize = 1 << 16 | 5;

thread_local! {
    static SPARE: Cell<(Option<Box<Memo>>, Vec<u64>)> = const { Cell::new((None, Vec::new())) };
}

impl Game {
    /// The optimised IR of a random move, for each phase or question and each mover.
    pub fn ir(&self) -> String {
        let function = |(title, phase): &(String, &Phase), mover| {
            let program = self.lower_random_move(phase, mover).into_program(Value::Unit);
            format!("; a random move of player {mover} {title}\n{program}\n")
        };
        let phases = self.phases.iter().enumerate().map(|(index, phase)| (format!("in phase {index}"), phase));
        let questions =
            self.script.questions.iter().map(|asked| (format!("when asked {:?}", asked.prompt), &asked.phase));
        phases
            .chain(questions)
            .flat_map(|phase| (1..=self.players as i32).map(move |mover| function(&phase, mover)))
            .collect()
    }
}

impl Ctx<'_> {
    /// Plays uniformly random moves to the end, or for as long as `goes_on` says. It asks at least once in a `run` of them.
    ///
    /// Each position is visited once, so draws are made as they are needed. Those that were made ahead for the first
    /// position decide its moves.
    #[inline(always)]
    pub(super) fn play_out(&mut self, seed: u64, run: u32, mut goes_on: impl FnMut(&Turn) -> bool) {
        self.playing_at_random(seed, |ctx| {
            let mut is_listed = !ctx.state.pending_draws.is_empty() || ctx.game.meta.simultaneous;
            while is_listed && ctx.begin_move() && goes_on(&ctx.state.turn) {
                ctx.play_listed_move();
                is_listed = ctx.game.meta.simultaneous;
            }
            ctx.play_drawn_moves(run, goes_on);
        });
    }

    /// Lends `play` what random play needs.
    #[inline(always)]
    pub(crate) fn playing_at_random(&mut self, seed: u64, play: impl FnOnce(&mut Self)) {
        let (memo, mut offers) = SPARE.take();
        let mut memo = memo.unwrap_or_default();
        memo.begin(&self.state.history);
        offers.resize(OFFER_WORDS, 0);
        (self.memo, self.offers, self.seed, self.draws) = (Some(memo), offers, seed, Draws::Replayed(0));
        play(self);
        SPARE.set((self.memo.take(), std::mem::take(&mut self.offers)));
    }

    /// Whether another move can be made.
    #[inline(always)]
    fn begin_move(&mut self) -> bool {
        self.list.clear();
        self.refuel();
        !self.state.turn.is_over() && !self.has_failed()
    }

    /// Makes random moves without listing them. See [`Self::play_out`].
    #[inline(always)]
    pub(crate) fn play_drawn_moves(&mut self, run: u32, mut goes_on: impl FnMut(&Turn) -> bool) {
        let game = self.game;
        self.draws = Draws::Quick;
        let next = |ctx: &mut Self| {
            let Turn { mover, question, moves, .. } = ctx.state.turn;
            let key =
                |turn: &Turn| usize::from(question) * QUESTION_KEY + (turn.phase_of(mover) << 8 | usize::from(mover));
            ctx.run_end = moves.saturating_add(run);
            (ctx.begin_move() && goes_on(&ctx.state.turn)).then(|| key(&ctx.state.turn))
        };
        Function::<Rules>::chain(self, next, |ctx| {
            let phase = ctx.phase();
            if (1..=ctx.players()).contains(&ctx.mover())
                && !game.meta.simultaneous
                && let Some(rounds) =
                    phase.rounds.get_or_init(|| game.compile_rounds(phase, ctx.state.turn.question).map(Box::new))
            {
                return &rounds.function;
            }
            let lower = || {
                if !game.meta.simultaneous {
                    return game.lower_random_move(phase, ctx.mover());
                }
                let c = Code::new(game, None);
                c.intrinsic("seal", Effects::Writes, [], |ctx, []| ctx.play_listed_move());
                c
            };
            &phase.compiled.get(ctx, 0, || lower().compile(Value::Unit)).function
        });
    }

    #[inline(never)]
    fn play_listed_move(&mut self) {
        self.generate_legal();
        let index = self.draw_quickly(self.list.len() as u32);
        self.draws = Draws::Quick;
        self.list.moves.get(index as usize).copied().into_iter().for_each(|listed| self.step(listed));
    }

    /// Makes the move of a player who has none.
    pub(crate) fn make_forced_pass(&mut self) {
        self.make(Listed {
            head: Head { mover: self.state.turn.mover, ..Head::FORCED_PASS },
            start: 0,
            end: 0,
            frame: FrameId::NONE,
        });
    }

    /// Makes a random one of those collected moves that are [legal](Self::make_if_legal), and tells whether there was one.
    pub(crate) fn make_one_of(&mut self, moves: Collected, guards: &[Bool]) -> bool {
        let first = moves.indices().start;
        for count in (1..=moves.indices().len()).rev() {
            let index = if count == 1 { first } else { first + self.draw_quickly(count as u32) as usize };
            if self.has_failed() || self.make_if_legal(self.list.moves[index], guards) {
                return true;
            }
            self.list.moves.swap(index, first + count - 1);
        }
        self.discard(moves);
        false
    }

    /// Makes a move with its consequences, unless the meta rules forbid it or a guard fails after it.
    pub(crate) fn make_if_legal(&mut self, listed: Listed, guards: &[Bool]) -> bool {
        if (!guards.is_empty() || self.game.restricts_moves()) && self.tests_as_it_plays(listed) {
            return self.keep_if_legal(listed, guards);
        }
        let is_legal = self.passes_guards(listed, guards) && self.meta_rules_allow(listed);
        if is_legal {
            self.make(listed);
        }
        is_legal
    }

    /// Whether a move leads to the same position when it is tested as when it is played.
    fn tests_as_it_plays(&self, listed: Listed) -> bool {
        let (game, state) = (self.game, &self.state);
        // Before a move is played these are cleared, and before one is tested they are not.
        let is_cleared = game.stores.pending.is_none_or(|pending| state.list(pending).is_empty())
            && game.stores.decided.is_none_or(|decided| state.get(decided) == OFF)
            && !(game.traits.reads_stalemate && state.turn.stalemated.contains(self.mover()));
        is_cleared
            && listed.head.kind != MoveKind::Pass
            && !(game.traits.lists_by_chance || game.meta.no_suicide || game.cards.exist() || game.seals(state))
    }

    /// Makes a move once for all its tests, and takes it back only if it fails one.
    fn keep_if_legal(&mut self, listed: Listed, guards: &[Bool]) -> bool {
        let checkpoint = self.state.checkpoint();
        self.perform_as_last(listed);
        let is_legal = guards.iter().rev().all(|guard| {
            let turn = self.state.turn;
            let holds = self.holds_now(guard);
            self.state.turn = turn;
            holds
        }) && !self.game.meta.repetition.is_some_and(|repetition| self.is_repeated(repetition));
        if is_legal {
            self.state.keep(checkpoint)
        } else {
            self.state.restore(checkpoint)
        }
        is_legal
    }
}
