//! What holds for every shipped game, with its default options and with each other item in turn.

use std::path::Path;
use std::thread;

use ludii_rs::{Chance, LoadedGame, Outcome, Random, Source};

use crate::table::{Table, compile, load, shipped};

const SEEDS_BY_DEFAULT: u64 = 4;

/// A longer game is followed move by move only so far. Its playouts still run to the end.
const MOVES_FOLLOWED: usize = 1_000;

/// Whole positions are compared this often, since that costs far more than a move.
const MOVES_BETWEEN_COMPARISONS: usize = 16;

#[test]
fn every_description_in_the_folder_is_shipped() {
    let files = Source::files_under(Path::new(env!("CARGO_MANIFEST_DIR")).join("games"), "lud").unwrap();
    let mut names: Vec<_> = files.iter().map(|file| file.file_stem().unwrap().to_str().unwrap()).collect();
    names.sort_unstable();
    assert!(names.contains(&"ludo"));
    assert_eq!(names, Source::embedded_names().collect::<Vec<_>>());
}

#[test]
fn every_game_explains_itself() {
    for name in Source::embedded_names() {
        let game = load(name, &[]);
        for entry in ["description", "rules"] {
            assert!(game.info(entry).is_some_and(|text| !text.is_empty()), "{name} has no {entry}");
        }
        for item in game.options().iter().flat_map(|category| &category.items) {
            assert!(!item.description.is_empty(), "{name} does not describe {}", item.path);
        }
    }
}

#[test]
fn every_game_keeps_the_invariants() {
    Source::embedded_names().for_each(|name| check_with_each_option(&shipped(name)));
}

pub(crate) fn check_with_each_option(source: &Source) {
    let game = compile(source, &[]);
    (0..SEEDS_BY_DEFAULT).for_each(|seed| check(&game, source.name(), &[], seed));
    for category in game.options() {
        for (index, item) in category.items.iter().enumerate().filter(|&(index, _)| index != category.default) {
            let options = [item.path.as_str()];
            check(&compile(source, &options), source.name(), &options, index as u64);
        }
    }
}

/// Says, as a test fails, which game it was playing.
struct Reproduction<'a> {
    file: &'a str,
    options: &'a [&'a str],
    seed: u64,
    choices: Vec<usize>,
}

impl Drop for Reproduction<'_> {
    fn drop(&mut self) {
        let Self { file, options, seed, choices } = self;
        if thread::panicking() {
            eprintln!("while playing {file} with options {options:?} and seed {seed}, after the moves {choices:?}");
        }
    }
}

fn check(game: &LoadedGame, file: &str, options: &[&str], seed: u64) {
    let mut reproduction = Reproduction { file, options, seed, choices: Vec::new() };
    assert_eq!(game.warnings().diagnostics().len(), 0, "{}", game.warnings());
    check_playouts(game, seed);

    let (mut table, mut chooser) = (Table::new(game, seed), Random::stream(seed, 2));
    let mut copy = table.clone();
    while let Some(mover) = table.mover().filter(|_| table.moves_made() < MOVES_FOLLOWED) {
        assert!((1..=game.players()).contains(&mover), "player {mover} is to move");
        assert_eq!(table.outcome(), None, "a game that goes on has an outcome");
        let keys = table.keys();
        assert!(!keys.is_empty(), "an unfinished game offers no move");
        assert_eq!(keys, table.keys(), "listing is not repeatable");
        assert_eq!(keys, copy.keys(), "a clone has other moves");
        if reproduction.choices.len().is_multiple_of(MOVES_BETWEEN_COMPARISONS) {
            assert_eq!(table.observe(), copy.observe(), "a clone went its own way");
            copy = table.clone();
        }
        let index = chooser.below(keys.len() as u32) as usize;
        reproduction.choices.push(index);
        table.apply(&table.moves(), index);
        copy.apply(&copy.moves(), index);
    }
    if table.mover().is_none() {
        assert!(table.moves().is_empty(), "a finished game offers a move");
        check_outcome(game, &table.outcome().expect("a game with no mover is over"));
    }
    assert_eq!((table.observe(), table.outcome()), (copy.observe(), copy.outcome()), "a clone ended otherwise");

    let mut replay = Table::new(game, seed);
    reproduction.choices.iter().for_each(|&index| replay.apply(&replay.moves(), index));
    assert_eq!((table.observe(), table.outcome()), (replay.observe(), replay.outcome()), "a replay ended otherwise");
}

fn check_playouts(game: &LoadedGame, seed: u64) {
    let [first, second] = [seed, seed].map(|seed| {
        let mut table = Table::new(game, seed);
        (table.play_out(), table.moves_made(), table.observe())
    });
    check_outcome(game, &first.0);
    assert_eq!(first, second, "one seed gave two playouts");
}

/// Players who tie have a rank within the places that they take up together. A team may also all lose, and a solo
/// player wins with 1 or loses with 0.
fn check_outcome(game: &LoadedGame, outcome: &Outcome) {
    let ranks = outcome.ranks();
    assert!(!outcome.was_cut_off(), "the game ran into its limit on moves or turns");
    assert_eq!(ranks.len(), game.players());
    let is_placed = |&rank: &f64| {
        let ahead = ranks.iter().filter(|&&other| other < rank).count() as f64;
        let level = ranks.iter().filter(|&&other| other == rank).count() as f64;
        [ahead + 1.0, ahead + (level + 1.0) / 2.0, ahead + level].contains(&rank)
    };
    assert!(ranks == [0.0] || ranks.iter().all(is_placed), "{ranks:?} is not a ranking");
}
