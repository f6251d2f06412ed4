//! Positions in which one move is plainly bad. They are the first of their kind in seeded random games.

use ludii_rs::agents::{Contestant, Decision, Rules};
use ludii_rs::{Chance, Game, History, MoveList, Random};

use super::load;

/// Asserts that no level above `easy` makes a move that `blunder` names. It is given the labels so far and those on offer.
fn assert_avoided(game: &Game, blunder: impl Fn(&[String], &[String]) -> Option<Vec<String>>) {
    let find = |seed| {
        let (mut random, mut moves, mut made) = (Random::new(seed), MoveList::new(), Vec::new());
        let mut history: History = game.begin(&mut random).unwrap();
        for _ in 0..20 {
            let labels = Decision::new(game, &history, &mut moves).unwrap()?.move_labels();
            if let Some(bad) = blunder(&made, &labels) {
                return Some((history, bad));
            }
            let index = random.below(labels.len() as u32) as usize;
            made.push(labels[index].clone());
            game.advance(&mut history, &moves, index, &mut random).unwrap();
        }
        None
    };
    let positions = Vec::from_iter((0..20_000).filter_map(find).take(32));
    assert_eq!(positions.len(), 32);
    for (level, count) in [("normal", 32), ("hard", 2)] {
        let contestant = Contestant::new(game, &level.parse().unwrap()).unwrap().untimed();
        for (seed, (history, bad)) in (0..count).zip(&positions) {
            let mut moves = MoveList::new();
            let decision = Decision::new(game, history, &mut moves).unwrap().unwrap();
            let chosen = &decision.move_labels()[contestant.agent().choose(&decision, &mut Random::new(seed)).unwrap()];
            assert!(!bad.contains(chosen), "{level} chose {chosen} in position {seed}");
        }
    }
}

fn those(labels: &[String], is_meant: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    Some(Vec::from_iter(labels.iter().filter(|label| is_meant(label)).cloned())).filter(|found| !found.is_empty())
}

#[test]
fn the_best_card_of_a_grid_is_not_swapped_for_a_high_one() {
    assert_avoided(&load("skyjo", &[]), |made, labels| {
        made.last()?.strip_prefix("take ")?.parse().ok().filter(|&value: &i32| value >= 7)?;
        those(labels, |label| label.ends_with("(-2)"))
    });
}

#[test]
fn the_queen_of_spades_is_ducked() {
    assert_avoided(&load("hearts", &["Passing/None"]), |made, labels| {
        let is_high = |label: &str| ["play King Spades", "play Ace Spades"].contains(&label);
        let trick = made.last_chunk::<3>().filter(|_| made.len() % 4 == 3)?;
        let is_hers = trick[0].ends_with("Spades") && those(trick, is_high).is_none();
        those(trick, |label| label == "play Queen Spades").filter(|_| is_hers)?;
        those(labels, is_high).filter(|high| high.len() < labels.len())
    });
}

#[test]
fn the_card_that_loses_at_once_is_kept() {
    assert_avoided(&load("sixteen-cards", &[]), |_, labels| {
        those(labels, |label| label.starts_with("play Crown")).filter(|_| labels.len() == 2)
    });
}
