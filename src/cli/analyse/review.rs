//! Goes over one game that has been played, and notes what happened in it.

use std::sync::Arc;

use ludii_loader::Coverage;
use ludii_rs::agents::{Error, Played, Result, Script};
use ludii_rs::{MoveList, State};

pub(super) struct Review {
    /// The number of legal moves at each turn.
    pub(super) choices: Vec<usize>,
    /// Each card that was played, with the seat that played it.
    pub(super) cards: Vec<(Arc<str>, usize)>,
    /// Whether each written rule took effect.
    pub(super) used: Vec<bool>,
    /// Whether an end rule gave a result after the last move.
    pub(super) ended_by_rule: bool,
}

impl Review {
    /// Plays the game again with counters on its rules.
    pub(super) fn of(played: &Played, coverage: &Coverage) -> Result<Self> {
        let (traced, rules) = (coverage.traced(), coverage.rules());
        let results =
            |state: &State| rules.iter().filter(|rule| rule.is_ending).map(|rule| rule.uses(state)).sum::<u64>();
        let astray = || Error::Setup("internal error: the game took another course when its rules were counted".into());
        let (mut script, mut moves) = (Script::new(played.draws.clone()), MoveList::new());
        let (mut state, mut choices, mut cards, mut earlier) = (traced.start(&mut script)?, Vec::new(), Vec::new(), 0);
        for &index in &played.moves {
            traced.legal_moves(&state, &mut moves)?;
            let (chosen, side) = moves.get(index).zip(traced.mover(&state)).ok_or_else(astray)?;
            choices.push(moves.len());
            cards.extend(traced.card_played(&state, chosen).map(|card| (card, traced.seat_of(&state, side))));
            earlier = results(&state);
            traced.apply(&mut state, chosen, &mut script)?;
        }
        if traced.mover(&state).is_some() != played.forfeit.is_some() {
            return Err(astray());
        }
        let used = rules.iter().map(|rule| rule.was_used(&state)).collect();
        Ok(Self { choices, cards, used, ended_by_rule: rules.is_empty() || results(&state) > earlier })
    }
}
