//! Random play against millions of games by a simulator written in C, within four combined standard errors.

use crate::table::{Table, load};

/// The standard deviation of the rolls in a game, which the variants do not exceed.
const ROLLS_DEVIATION: f64 = 93.46;

/// The mean number of rolls, and each seat's share of the wins.
fn sample(options: &[&str], games: u32) -> (f64, [f64; 4]) {
    let game = load("ludo", options);
    let (mut rolls, mut wins) = (0, [0; 4]);
    for seed in 0..games {
        let mut table = Table::new(&game, seed.into());
        let outcome = table.play_out();
        wins[(0..4).find(|seat| outcome.is_winner(seat + 1)).expect("somebody wins")] += 1;
        rolls += table.moves_made();
    }
    (rolls as f64 / f64::from(games), wins.map(|wins| f64::from(wins) / f64::from(games)))
}

#[track_caller]
fn assert_close(found: f64, deviation: f64, games: u32, expected: f64, expected_error: f64) {
    let tolerance = 4.0 * (deviation / f64::from(games).sqrt()).hypot(expected_error);
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// With this many games, even leaving out the roll after an unplayable six (436.4 rolls) would show.
#[test]
fn the_default_game_has_the_reference_length_and_shares() {
    const GAMES: u32 = 12_000;
    let (rolls, shares) = sample(&[], GAMES);
    assert_close(rolls, ROLLS_DEVIATION, GAMES, 429.57, 0.05);
    for (found, expected) in shares.into_iter().zip([0.2542, 0.2508, 0.2488, 0.2461_f64]) {
        assert_close(found, (expected * (1.0 - expected)).sqrt(), GAMES, expected, 0.0002);
    }
}

#[test]
fn two_variants_have_their_reference_lengths() {
    const GAMES: u32 = 2_000;
    for (option, expected) in [("Entering/Optional", 350.0), ("Jumping in the Goal/Allowed", 401.1)] {
        assert_close(sample(&[option], GAMES).0, ROLLS_DEVIATION, GAMES, expected, 0.17);
    }
}
