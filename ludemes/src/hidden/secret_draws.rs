//! Finds out by trial whether a game keeps what chance drew out of sight, as in a variable.
//!
//! The answer only tells screens and agents how to treat the game. No sample relies on it.

use super::percept::Percept;
use super::record::{Draw, Repeated};
use crate::view::Viewer;
use crate::{Chance, Game, Move, MoveList, Random, State};

const GAMES: u64 = 4;
const MOVES: usize = 48;
/// The draws of one step that are changed, from its last back.
const DRAWS: usize = 16;

impl Game {
    /// Whether, in a few short random games, changing one draw changes the position and nothing that a player sees.
    pub(super) fn finds_secret_draw(&self) -> bool {
        self.has_chance() && (0..GAMES).any(|seed| self.has_secret_draw(&mut Random::new(seed)).unwrap_or(false))
    }

    fn has_secret_draw(&self, random: &mut Random) -> Option<bool> {
        let (mut state, mut moves) = (State::default(), MoveList::new());
        for number in 0..=MOVES {
            let chosen =
                if number == 0 { None } else { Some(moves.get(random.below(moves.len().max(1) as u32) as usize)?) };
            let made = self.trial(&state, chosen, &[], random)?;
            for (index, draw) in made.draws.iter().enumerate().rev().filter(|(_, draw)| draw.bound > 1).take(DRAWS) {
                let mut draws = made.draws.clone();
                draws[index].value = (draw.value + 1 + random.below(draw.bound - 1)) % draw.bound;
                let other = self.trial(&state, chosen, &draws, random)?;
                if other.key != made.key && other.percept == made.percept {
                    return Some(true);
                }
            }
            (state, moves) = (made.state, made.moves);
        }
        Some(false)
    }

    fn trial(&self, before: &State, chosen: Option<Move>, draws: &[Draw], random: &mut Random) -> Option<Trial<'_>> {
        let (mut state, mut moves, mut percept) = (before.clone(), MoveList::new(), Percept::default());
        let record =
            self.record_step(&mut state, chosen, &mut Repeated(draws.iter(), random), None, &mut moves).ok()?;
        self.complete_listing(&state, &mut moves);
        percept.observe(self, &record, &state, &moves, self.eyes(Viewer::Spectator));
        // Draws that wait for the next move are the future, and no secret.
        let pending = std::mem::take(&mut state.pending_draws);
        let key = self.key(&state);
        state.pending_draws = pending;
        Some(Trial { state, moves, draws: record.draws, percept, key })
    }
}

struct Trial<'g> {
    state: State,
    moves: MoveList,
    draws: Vec<Draw>,
    percept: Percept<'g>,
    key: u64,
}
