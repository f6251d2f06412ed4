//! Nobody learns a secret: no screen, tensor, sample or agent depends on what its player has not observed.
//!
//! These tests use the public library alone.

mod blind;
mod counterfactuals;
mod guessing;
mod inference;
mod library;
mod screens;

use std::path::Path;

use ludii_rs::{Chance, History, LoadedGame, Loader, MoveList, Random, Selection, Source, State};

fn load(source: &Source, options: &[&str]) -> LoadedGame {
    let selection = Selection { options: options.iter().map(|&option| option.into()).collect(), ruleset: None };
    Loader::new().load(source, &selection).unwrap_or_else(|report| panic!("{report}"))
}

/// One of the small games in which P1 guesses a secret.
fn riddle(name: &str) -> Source {
    Source::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/secrets/games/{name}.lud"))).unwrap()
}

/// Each riddle, and the number of answers that its secret may have.
const RIDDLES: [(&str, u32); 15] = [
    ("after-rare-clue", 37),
    ("buried-card", 8),
    ("card-at-random", 8),
    ("covered-with-the-roll", 6),
    ("die", 6),
    ("drawn-in-advance", 8),
    ("in-card-state", 6),
    ("in-list", 9),
    ("in-piece-value", 20),
    ("in-variable", 10),
    ("invisible-piece", 9),
    ("kept-for-long", 10),
    ("kept-over-a-deal", 10),
    ("rolled-twice", 6),
    ("stolen-card", 8),
];

fn moves_of(game: &LoadedGame, state: &State) -> MoveList {
    let mut moves = MoveList::new();
    game.legal_moves(state, &mut moves).unwrap_or_else(|fault| panic!("{}", game.report(&fault)));
    moves
}

/// A random game from its start, with at most some moves.
fn random_game(game: &LoadedGame, seed: u64, most: usize) -> Vec<History> {
    let mut random = Random::new(seed);
    let start = History::start(game, &mut random).unwrap();
    let next = |history: &History| {
        let (mut history, moves) = (history.clone(), moves_of(game, history.state()));
        let chosen = moves.get(random.below(moves.len().max(1) as u32) as usize)?;
        history.apply(game, chosen, &mut random).unwrap();
        Some(history)
    };
    std::iter::successors(Some(start), next).take(most + 1).collect()
}
