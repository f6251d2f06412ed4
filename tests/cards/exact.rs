//! Small games, walked in full through the chance interface.

use std::collections::BTreeSet;

use ludii_rs::{Chance, History, LoadedGame};

use crate::table::{load, moves_of, sound};

/// Gives the draws of a script, and 0 after them. It notes the bound of each.
struct Prefix<'a> {
    script: &'a [u32],
    bounds: Vec<u32>,
}

impl Chance for Prefix<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        self.bounds.push(bound);
        self.script.get(self.bounds.len() - 1).copied().unwrap_or(0)
    }
}

/// Every outcome of a step, with its probability.
fn outcomes(step: &impl Fn(&mut Prefix) -> History, script: &[u32]) -> Vec<(History, f64)> {
    let mut chance = Prefix { script, bounds: Vec::new() };
    let history = step(&mut chance);
    match chance.bounds.get(script.len()) {
        Some(&bound) => (0..bound).flat_map(|draw| outcomes(step, &[script, &[draw]].concat())).collect(),
        None => vec![(history, chance.bounds.iter().map(|&bound| 1.0 / f64::from(bound)).product())],
    }
}

/// The moves that a policy chooses among, given those made so far and those that are legal, all by their keys.
type Policy<'a> = &'a dyn Fn(&[String], &[String]) -> Vec<usize>;

#[derive(Default)]
struct Tree {
    information_states: [BTreeSet<u64>; 2],
    decisions: usize,
    /// The expected number of decisions in a game.
    length: f64,
    /// The information states in which there is more than one move.
    choices: BTreeSet<(usize, u64)>,
    /// The sums of the scores that games end with.
    totals: BTreeSet<i32>,
    /// The probability of each ending, with P1's score and whether P1 won.
    endings: Vec<(f64, i32, bool)>,
}

impl Tree {
    fn of(game: &LoadedGame, policy: Policy) -> Self {
        let mut tree = Self::default();
        for (history, probability) in outcomes(&|chance| sound(game, History::start(game, chance)), &[]) {
            tree.walk(game, &history, probability, &[], policy);
        }
        tree
    }

    fn under_random_play(game: &LoadedGame) -> Self {
        Self::of(game, &|_, legal| (0..legal.len()).collect())
    }

    fn walk(&mut self, game: &LoadedGame, history: &History, reach: f64, made: &[String], policy: Policy) {
        let state = history.state();
        let Some(mover) = game.mover(state) else {
            self.totals.insert(game.score(state, 1) + game.score(state, 2));
            return self.endings.push((reach, game.score(state, 1), game.outcome(state).unwrap().is_winner(1)));
        };
        self.decisions += 1;
        self.information_states[mover - 1].insert(history.information_key(mover));
        let moves = moves_of(game, state);
        self.length += reach;
        self.choices.extend((moves.len() > 1).then(|| (mover, history.information_key(mover))));
        let keys: Vec<_> = moves.iter().map(|listed| game.move_key(listed)).collect();
        let chosen = policy(made, &keys);
        for &index in &chosen {
            let step = |chance: &mut Prefix| {
                let mut next = history.clone();
                sound(game, next.apply(game, moves.get(index).unwrap(), chance));
                next
            };
            for (next, probability) in outcomes(&step, &[]) {
                let reach = reach * probability / chosen.len() as f64;
                self.walk(game, &next, reach, &[made, &keys[index..=index]].concat(), policy);
            }
        }
    }

    fn sizes(&self) -> ([usize; 2], usize, usize) {
        (self.information_states.each_ref().map(BTreeSet::len), self.decisions, self.endings.len())
    }

    fn value(&self) -> f64 {
        self.endings.iter().map(|&(reach, score, _)| reach * f64::from(score)).sum()
    }

    fn wins(&self) -> f64 {
        self.endings.iter().filter(|ending| ending.2).map(|ending| ending.0).sum()
    }
}

#[track_caller]
fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
}

#[test]
fn kuhn_poker_has_twelve_information_states() {
    let tree = Tree::under_random_play(&load("kuhn-poker", &[]));
    assert_eq!(tree.sizes(), ([6, 6], 24, 30));
    assert_close(tree.value(), 1.0 / 8.0);
    assert_eq!(tree.totals, [0].into());
    assert!(tree.endings.iter().all(|ending| [1, 2].contains(&ending.1.abs())));
}

#[test]
fn leduc_poker_has_936_information_states() {
    let tree = Tree::under_random_play(&load("leduc-poker", &[]));
    assert_eq!(tree.sizes(), ([468, 468], 3_780, 5_520));
    assert_close(tree.value(), -5.0 / 64.0);
    assert_eq!(tree.totals, [0].into());
    assert_eq!(tree.endings.iter().map(|ending| ending.1.abs()).max(), Some(13));
    assert_eq!(Tree::under_random_play(&load("leduc-poker", &["Suits/None"])).sizes().0, [144, 144]);
}

#[test]
fn switching_doors_wins_two_times_in_three() {
    let wins = |options, doors: usize, switches: bool| {
        let policy = |made: &[String], legal: &[String]| {
            let is_last = made.len() == doors - 1;
            (0..legal.len()).filter(|&index| !is_last || (legal[index] != made[0]) == switches).collect()
        };
        Tree::of(&load("monty-hall", options), &policy).wins()
    };
    assert_close(wins(&[], 3, true), 2.0 / 3.0);
    assert_close(wins(&[], 3, false), 1.0 / 3.0);
    assert_close(wins(&["Doors/4"], 4, true), 3.0 / 4.0);
    // A blind host shows a goat two times in three, and switching wins half of those.
    assert_close(wins(&["Host/Guesses"], 3, true), 1.0 / 3.0);
    // The contestant knows only which door was picked and which was opened.
    assert_eq!(Tree::under_random_play(&load("monty-hall", &[])).sizes().0[0], 1 + 3 * 2);
}

#[test]
fn liars_dice_has_24576_information_states() {
    let tree = Tree::under_random_play(&load("liars-dice", &[]));
    assert_eq!(tree.sizes(), ([12_288, 12_288], 147_456, 147_420));
    assert_close(tree.wins(), 209.0 / 432.0);
    assert!((tree.length - 3.36181).abs() < 1e-5, "{}", tree.length);
}

#[test]
fn goofspiel_has_3652_information_states_with_a_choice_for_each_player() {
    let tree = Tree::under_random_play(&load("goofspiel", &[]));
    assert_eq!((tree.choices.len(), tree.endings.len()), (2 * 3_652, 13_824));
    assert_close(tree.wins(), 29.0 / 72.0);
    assert_close(tree.value(), 15.0 / 4.0);
}
