//! What a game offers computer players: its strategies, an evaluation, and features to learn from.
//!
//! All of it reads whole positions. In a game that hides information, give it a sampled one.

mod features;

use std::cell::Cell;

use crate::equipment::ContainerKind;
use crate::eval::prelude::*;
use crate::play::chance::Draws;
use crate::{Fault, Game, MoveList, Random, State};
pub use features::Feature;

thread_local! {
    static SPARE_STATE: Cell<State> = Cell::default();
}

#[derive(Default)]
pub(crate) struct Advice {
    pub(crate) strategies: Vec<Strategy>,
    pub(crate) evaluation: Option<Int>,
    pub(crate) heuristics: Vec<Term>,
    pub(crate) features: Vec<(Arc<str>, Int)>,
}

/// One summand of how well a player stands.
pub(crate) struct Term(pub(crate) Box<Measure>);

type Measure = dyn Fn(&mut Ctx, i32) -> f64 + Send + Sync;

pub(crate) struct Strategy {
    pub(crate) name: Arc<str>,
    pub(crate) criteria: Vec<Criterion>,
    pub(crate) recommended: bool,
}

pub(crate) struct Criterion {
    pub(crate) merit: Int,
    /// 1 if more is better, and -1 if less is.
    pub(crate) sign: i64,
}

impl Ctx<'_> {
    /// Evaluates `rule` after the move that a strategy is weighing, which is the first of the context's list.
    pub(crate) fn after_candidate<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let Some(&candidate) = self.list.moves.first() else { return rule(self) };
        let bound = self.bound;
        self.after(candidate, |ctx| {
            ctx.bound = bound;
            rule(ctx)
        })
    }
}

impl Game {
    /// The names of the strategies that the description declares. A strategy is known by its index here.
    pub fn strategies(&self) -> impl ExactSizeIterator<Item = &str> {
        self.advice.strategies.iter().map(|strategy| &*strategy.name)
    }

    /// The last strategy that the description recommends.
    pub fn recommended_strategy(&self) -> Option<usize> {
        self.advice.strategies.iter().rposition(|strategy| strategy.recommended)
    }

    /// The indices of the legal moves that a strategy likes best.
    ///
    /// # Panics
    ///
    /// Panics if there is no such strategy, and may panic if the moves were not listed for this position.
    pub fn preferred_moves(&self, strategy: usize, state: &State, moves: &MoveList) -> Result<Vec<usize>, Fault> {
        self.inspect(state, |ctx| {
            let mut kept: Vec<_> = moves.iter().enumerate().map(|(index, candidate)| (0, index, candidate)).collect();
            for criterion in &self.advice.strategies[strategy].criteria {
                if kept.len() < 2 {
                    break;
                }
                for (merit, _, candidate) in &mut kept {
                    ctx.list.clear();
                    let listed = ctx.list.adopt(*candidate);
                    ctx.list.moves.push(listed);
                    (ctx.bound[Binding::From], ctx.bound[Binding::To]) = (listed.head.from, listed.head.to);
                    ctx.bound[Binding::Level] = listed.head.from_level.into();
                    let names_card = matches!(listed.head.kind, MoveKind::Play | MoveKind::Pick);
                    ctx.bound[Binding::Card] = if names_card { listed.head.detail } else { 0 };

                    *merit = criterion.sign * i64::from(criterion.merit.eval(ctx));
                }
                let best = kept.iter().map(|&(merit, ..)| merit).max();
                kept.retain(|&(merit, ..)| Some(merit) == best);
            }
            kept.into_iter().map(|(_, index, _)| index).collect()
        })
    }

    /// Whether the description has an `(evaluation …)`.
    pub fn has_evaluation(&self) -> bool {
        self.advice.evaluation.is_some()
    }

    /// Writes how well each player stands, the first player first: by the description's evaluation or heuristics, or
    /// else as the number of their pieces plus their score.
    pub fn evaluate(&self, state: &State, standings: &mut [f64]) -> Result<(), Fault> {
        let (players, Advice { evaluation, heuristics, .. }) = ((1..=self.players).zip(standings), &self.advice);
        if evaluation.is_none() && heuristics.is_empty() {
            for (player, standing) in players {
                *standing = f64::from(self.material(state, player)) + f64::from(self.score(state, player));
            }
            return Ok(());
        }
        self.inspect(state, |ctx| {
            for (player, standing) in players {
                *standing = match evaluation {
                    Some(evaluation) => ctx.as_mover(player as i32, |ctx| evaluation.eval(ctx)).into(),
                    None => heuristics.iter().map(|term| term.0(ctx, player as i32)).sum(),
                };
            }
        })
    }

    /// The number of pieces on the sites that a player's pieces top.
    fn material(&self, state: &State, player: usize) -> u32 {
        let tops = state.pieces.slots().map(|slot| (slot, state.pieces.top(slot)));
        let owned = tops.filter(|&(slot, top)| {
            usize::from(top.who) == player && top.what != 0 && !self.current(state).is_die(slot)
        });
        owned.map(|(_, top)| u32::from(top.count)).sum()
    }

    pub(crate) fn is_die(&self, slot: Slot) -> bool {
        self.equipment.containers[self.equipment.container_of(slot.0 as i32)].kind == ContainerKind::Dice
    }

    /// Runs `rule` on a copy of a position.
    fn inspect<T>(&self, state: &State, rule: impl FnOnce(&mut Ctx) -> T) -> Result<T, Fault> {
        let mut copy = SPARE_STATE.take();
        copy.clone_from(state);
        let result = self.change(&mut copy, &mut Random::new(0), |ctx| {
            ctx.draws = Draws::Idle(0);
            rule(ctx)
        });
        SPARE_STATE.set(copy);
        result
    }
}
