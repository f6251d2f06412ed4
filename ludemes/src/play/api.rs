//! The calls through which a game is played.

use std::cell::Cell;

use super::chance::{Chance, Draws, Random};
use super::fault::Fault;
use super::move_list::{Head, Move, MoveList};
use super::series::Standing;
use crate::eval::context::Ctx;
use crate::eval::fuel::{FULL_TANK, as_fuel};
use crate::game::Game;
use crate::state::State;
use crate::state::turn::Turn;

/// A playout returns from its rules after so many moves, so that those which have proved hot can be compiled.
const LONGEST_RUN: u32 = 256;

thread_local! {
    /// Buffers that are reused from call to call, so that play does not allocate.
    static SPARE_STATE: Cell<Option<Box<State>>> = const { Cell::new(None) };
    static SPARE_LIST: Cell<Option<Box<MoveList>>> = const { Cell::new(None) };
}

impl Game {
    /// The opening position.
    pub fn start(&self, chance: &mut impl Chance) -> Result<State, Fault> {
        let mut state = State::default();
        self.restart(&mut state, chance)?;
        Ok(state)
    }

    /// Like [`Self::start`], but reuses the memory of a state.
    pub fn restart(&self, state: &mut State, chance: &mut impl Chance) -> Result<(), Fault> {
        if self.series.is_some() {
            return self.start_round(Standing { round: 0, umpire: self.blank.clone(), moves: 0 }, state, chance);
        }
        if let Some(opening) = self.opening.as_ref().filter(|_| !self.traits.lists_by_chance) {
            state.clone_from(opening);
            return Ok(());
        }
        self.change(state, chance, |ctx| {
            ctx.set_up();
            ctx.draw_ahead();
        })
    }

    /// The player to move, counted from 1, or `None` when the game is over.
    pub fn mover(&self, state: &State) -> Option<usize> {
        (!state.turn.is_over()).then_some(state.turn.mover.into())
    }

    /// The number of moves made so far.
    pub fn moves_made(&self, state: &State) -> usize {
        state.turn.moves as usize + state.standing.as_ref().map_or(0, |standing| standing.moves)
    }

    /// How often `(gather)` has taken all the cards back for a new deal.
    pub fn deals(&self, state: &State) -> usize {
        state.turn.deals as usize
    }

    /// Lists the legal moves. A player who has none gets one pass, so the list is empty only when the game is over.
    ///
    /// # Panics
    ///
    /// May panic if `state` belongs to another game.
    pub fn legal_moves(&self, state: &State, moves: &mut MoveList) -> Result<(), Fault> {
        let mut listed = self.ask(state, moves, |ctx| ctx.list_moves());
        if listed.is_err() && state.turn.is_repaired {
            moves.clear();
            listed = self.ask(state, moves, |ctx| ctx.emit_all(Head::FORCED_PASS, &[]));
        }
        self.current(state).veil_hands(state, moves);
        listed
    }

    /// The number of moves that [`Self::legal_moves`] would list, which is mostly found without listing them.
    pub fn count_moves(&self, state: &State) -> Result<usize, Fault> {
        let mut list = SPARE_LIST.take().unwrap_or_default();
        let count = self.ask(state, &mut list, |ctx| ctx.count_moves());
        SPARE_LIST.set(Some(list));
        count
    }

    /// Runs `rule` on a copy of a state, with the draws that were made ahead for it.
    fn ask<T>(&self, state: &State, list: &mut MoveList, rule: impl FnOnce(&mut Ctx) -> T) -> Result<T, Fault> {
        let (mut copy, mut no_chance) = (SPARE_STATE.take().unwrap_or_default(), NoChance);
        State::clone_from(&mut copy, state);
        let mut ctx = Ctx::new(self.current(state), &mut copy, list, &mut no_chance);
        ctx.draws = Draws::Replayed(0);
        let result = rule(&mut ctx);
        let fault = ctx.take_fault();
        SPARE_STATE.set(Some(copy));
        fault.map_or(Ok(result), Err)
    }

    /// Makes a move.
    ///
    /// # Panics
    ///
    /// May panic if the move was not listed for this position.
    pub fn apply(&self, state: &mut State, chosen: Move, chance: &mut impl Chance) -> Result<(), Fault> {
        self.change(state, chance, |ctx| {
            let listed = ctx.take_up(chosen);
            ctx.step(listed);
            ctx.draw_ahead();
        })?;
        self.continue_match(state, chance)
    }

    /// Plays uniformly random moves to the end of the game.
    pub fn playout(&self, state: &mut State, random: &mut Random) -> Result<(), Fault> {
        while !state.turn.is_over() {
            let seed = random.word();
            self.change(state, random, |ctx| ctx.play_out(seed, LONGEST_RUN, |_| true))?;
            self.continue_match(state, random)?;
        }
        Ok(())
    }

    /// Plays up to `most` uniformly random moves, and tells `see` the [signature](Move::signature) and the player of each.
    ///
    /// It stops at a new [deal](Self::deals).
    pub fn play_on(
        &self,
        state: &mut State,
        random: &mut Random,
        most: usize,
        see: &mut dyn FnMut(u64, usize),
    ) -> Result<(), Fault> {
        let (mut left, deal) = (most, state.turn.deals);
        while left > 0 && !state.turn.is_over() && state.turn.deals == deal {
            let (seed, mut made, left_before) = (random.word(), state.turn.moves, left);
            let mut watch = |turn: &Turn| {
                if std::mem::replace(&mut made, turn.moves) != turn.moves {
                    see(turn.last.signature(), turn.last.mover.into());
                    left = left.saturating_sub(1);
                }
                left > 0 && turn.deals == deal
            };
            self.change(state, random, |ctx| {
                ctx.play_out(seed, 1, &mut watch);
                watch(&ctx.state.turn);
                ctx.draw_ahead();
            })?;
            left = left.min(left_before - 1);
            self.continue_match(state, random)?;
        }
        Ok(())
    }

    /// Runs `rule` on a state. Where that has been repaired, a fault is no fault of the rules, and cuts the game off.
    #[inline]
    pub(crate) fn change<T>(
        &self,
        state: &mut State,
        chance: &mut dyn Chance,
        rule: impl FnOnce(&mut Ctx) -> T,
    ) -> Result<T, Fault> {
        let mut list = SPARE_LIST.take().unwrap_or_default();
        list.clear();
        let mut ctx = Ctx::new(self.current(state), state, &mut list, chance);
        let result = rule(&mut ctx);
        let mut fault = ctx.take_fault();
        if fault.take_if(|_| ctx.state.turn.is_repaired).is_some() {
            ctx.cut_off();
        }
        SPARE_LIST.set(Some(list));
        fault.map_or(Ok(result), Err)
    }

    /// Runs the start rules once, which finds their faults before play, and keeps the position if they drew nothing.
    ///
    /// The ticks of fuel that the rules and the position take are added to `effort`.
    pub(crate) fn try_opening(&mut self, effort: &Cell<i64>) -> Result<(), Fault> {
        let (mut state, mut chance) = (State::default(), Watched::new());
        self.change(&mut state, &mut chance, |ctx| {
            ctx.set_up();
            effort.set(effort.get() + FULL_TANK - ctx.fuel.left() + 2 * as_fuel(ctx.state.bytes()));
        })?;
        self.masks.look_empty &= !self.hides_empty_site(&state);
        self.opening = (!chance.was_used).then_some(state);
        Ok(())
    }
}

/// For a context whose draws are all replayed.
pub(crate) struct NoChance;

impl Chance for NoChance {
    fn below(&mut self, _: u32) -> u32 {
        0
    }
}

/// Draws that are always the same, and whether there were any.
pub(super) struct Watched {
    random: Random,
    pub(super) was_used: bool,
}

impl Watched {
    pub(super) fn new() -> Self {
        Self { random: Random::new(0), was_used: false }
    }
}

impl Chance for Watched {
    fn below(&mut self, bound: u32) -> u32 {
        self.was_used = true;
        self.random.below(bound)
    }
}
