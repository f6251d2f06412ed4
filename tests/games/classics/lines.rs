//! The games of making lines and connections.

use super::{DRAW, FIRST_WINS, SECOND_WINS, assert_ranks};
use crate::table::{Table, edited, load};

/// How many of the games that go on from here are won by the first player, won by the second and drawn.
fn results(table: &Table) -> [usize; 3] {
    match table.ranks() {
        Some(ranks) => [FIRST_WINS, SECOND_WINS, DRAW].map(|result| usize::from(ranks == result)),
        None => table.successors().iter().map(results).fold([0; 3], |sum, more| [0, 1, 2].map(|i| sum[i] + more[i])),
    }
}

#[test]
fn tic_tac_toe_has_255168_games() {
    let found = results(&Table::new(&load("tic-tac-toe", &[]), 0));
    assert_eq!((found, found.iter().sum()), ([131_184, 77_904, 46_080], 255_168));
}

#[test]
fn a_line_loses_misere_tic_tac_toe() {
    let game = load("tic-tac-toe", &["A Line/Loses"]);
    let mut table = Table::new(&game, 0);
    table.play("a1 a2 b1 b2 c1");
    assert_ranks(&table, SECOND_WINS);
}

#[test]
fn connect_four_has_its_published_numbers_of_positions() {
    let game = load("connect-four", &[]);
    let mut tables = vec![Table::new(&game, 0)];
    for expected in [7, 49, 238, 1_120, 4_263] {
        tables = tables.iter().flat_map(Table::successors).collect();
        tables.sort_by_cached_key(Table::pieces);
        tables.dedup_by_key(|table| table.pieces());
        assert_eq!(tables.len(), expected);
    }
}

#[test]
fn connect_four_is_won_on_a_diagonal() {
    let game = load("connect-four", &[]);
    let mut table = Table::new(&game, 0);
    table.play("a1 b1 b2 c1 c2 d1 c3 d2 d3 g1 d4");
    assert_ranks(&table, FIRST_WINS);
}

#[test]
fn gomoku_counts_diagonals_and_overlines_only_in_freestyle() {
    for (line, ranks) in [("Winning Line/Five or More", Some(FIRST_WINS.to_vec())), ("Winning Line/Exactly Five", None)]
    {
        let game = load("gomoku", &[line]);
        let mut five = Table::new(&game, 0);
        five.play("a1 h1 b2 h2 c3 h3 d4 h4");
        let mut six = five.clone();
        five.play("e5");
        assert_ranks(&five, FIRST_WINS);
        six.play("f6 k1 e5");
        assert_eq!(six.ranks(), ranks);
    }
}

/// With perfect play on 3×3, the first player wins from five cells: the short diagonal and two beside the centre.
#[test]
fn small_hex_has_five_winning_openings() {
    fn first_wins(table: &Table) -> bool {
        match table.mover() {
            Some(1) => table.successors().iter().any(first_wins),
            Some(_) => table.successors().iter().all(first_wins),
            None => table.ranks() == Some(FIRST_WINS.to_vec()),
        }
    }
    let game = load("hex", &["Board Size/3x3", "Swap Rule/Off"]);
    assert_eq!(Table::new(&game, 0).successors().iter().filter(|table| first_wins(table)).count(), 5);
}

#[test]
fn hex_offers_the_swap_once() {
    let game = load("hex", &[]);
    let mut table = Table::new(&game, 0);
    for (key, swaps) in [("60", 0), ("swap", 1), ("61", 0), ("62", 0)] {
        assert_eq!(table.keys().iter().filter(|key| *key == "swap").count(), swaps);
        table.play_key(key);
    }
}

const MORRIS_START: &str = r#"(place "Man" "Hand" count:<Board:men>)"#;

#[test]
fn morris_has_sixteen_mills() {
    let game = edited("nine-mens-morris", &[("(< (count Pieces Next) 3)", "False")], &[]);
    let place = |table: &mut Table, site: usize| table.play_key(&format!("{}-{site}", 23 + table.mover().unwrap()));
    let mut mills = 0;
    for men in (0..24).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c]))) {
        let (mut table, mut free) = (Table::new(&game, 0), (0..24).filter(|site| !men.contains(site)));
        for site in [men[0], free.next().unwrap(), men[1], free.next().unwrap(), men[2]] {
            place(&mut table, site);
        }
        mills += usize::from(table.mover() == Some(1));
    }
    assert_eq!(mills, 16);
}

#[test]
fn a_mill_spares_men_in_mills_unless_all_are() {
    for (rivals, victims) in [(r#""A7" "D7" "G7" "D6""#, vec!["d6"]), (r#""A7" "D7" "G7""#, vec!["a7", "d7", "g7"])] {
        let start = format!(r#"{{(place "Man1" {{"A1" "D1" "B4"}}) (place "Man2" {{{rivals}}})}}"#);
        let game = edited("nine-mens-morris", &[(MORRIS_START, &start)], &[]);
        let mut table = Table::new(&game, 0);
        table.play("b4g1");
        assert_eq!(table.choices(), victims);
        table.play(victims[0]);
        assert_eq!(table.ranks(), (victims.len() == 3).then(|| FIRST_WINS.to_vec()));

        let grounded = edited("nine-mens-morris", &[(MORRIS_START, &start)], &["Flying/Off"]);
        assert!(!Table::new(&grounded, 0).choices().contains(&"b4g1".into()));
    }
}
