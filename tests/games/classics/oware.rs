//! Oware. South has sites 1 to 6 and the store at 13. North has 12 down to 7 and the store at 0.

use ludii_rs::LoadedGame;

use super::{FIRST_WINS, assert_perft, assert_ranks};
use crate::table::{Table, edited};

fn position(seeds: &[(usize, u32)], options: &[&str]) -> LoadedGame {
    let start: String = seeds.iter().map(|(site, count)| format!("(set Count {count} at:{site})")).collect();
    edited("oware", &[("(set Count <Seeds> to:(sites Track))", &format!("{{{start}}}"))], options)
}

#[test]
fn the_opening_has_its_published_perft() {
    assert_perft("oware", &[6, 36, 190, 1_014, 5_219, 27_332]);
}

#[test]
fn sowing_skips_the_house_that_it_empties() {
    let game = position(&[(1, 12), (7, 4)], &[]);
    let mut table = Table::new(&game, 0);
    table.play_key("1");
    assert_eq!([1, 2, 3, 7].map(|site| table.count_at(site)), [0, 2, 1, 5]);
}

#[test]
fn captures_run_back_until_a_house_has_neither_two_nor_three() {
    let game = position(&[(6, 4), (12, 1), (11, 3), (10, 2), (9, 1)], &[]);
    let mut table = Table::new(&game, 0);
    table.play_key("6");
    assert_eq!([12, 11, 10, 9, 13].map(|site| table.count_at(site)), [2, 4, 0, 0, 5]);
}

#[test]
fn a_grand_slam_captures_only_by_option() {
    for (option, captured) in [("Grand Slam/Captures Nothing", 0), ("Grand Slam/Captures All", 5)] {
        let game = position(&[(6, 2), (12, 1), (11, 2)], &[option]);
        let mut table = Table::new(&game, 0);
        table.play_key("6");
        assert_eq!(table.count_at(13), captured);
    }
}

#[test]
fn an_empty_row_must_be_fed_and_the_game_ends_if_it_cannot_be() {
    let game = position(&[(1, 5), (4, 3), (5, 1)], &[]);
    assert_eq!(Table::new(&game, 0).keys(), ["4"]);

    let game = position(&[(1, 1), (7, 1)], &[]);
    let mut table = Table::new(&game, 0);
    table.play_key("1");
    table.play_key("7");
    assert_eq!(table.observe().scores, Some(vec![2, 0]));
    assert_ranks(&table, FIRST_WINS);
}
