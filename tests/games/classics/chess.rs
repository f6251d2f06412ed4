//! Chess, on the standard positions for testing move generators.

use ludii_rs::LoadedGame;

use super::{DRAW, FIRST_WINS, SECOND_WINS, assert_perft, assert_ranks};
use crate::table::{Table, edited, load};

/// White is to move in the position that a FEN's first field gives. The pieces on `unmoved` may castle.
fn position(rows: &str, unmoved: &[&str], options: &[&str]) -> LoadedGame {
    const NAMES: [&str; 6] = ["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"];
    let mut start = String::new();
    for (row, rank) in rows.split('/').zip((1..=8).rev()) {
        let squares = row.chars().flat_map(|letter| vec![letter; letter.to_digit(10).unwrap_or(1) as usize]);
        for (letter, file) in squares.zip('A'..) {
            if let Some(kind) = "pnbrqk".find(letter.to_ascii_lowercase()) {
                let (square, owner) = (format!("{file}{rank}"), if letter.is_uppercase() { 1 } else { 2 });
                let state = u8::from(unmoved.contains(&square.as_str()));
                start += &format!(r#"(place "{}{owner}" coord:"{square}" state:{state})"#, NAMES[kind]);
            }
        }
    }
    edited("chess", &[(r#"(start {"Setup"})"#, &format!("(start {{{start}}})"))], options)
}

#[test]
fn the_opening_has_its_published_perft() {
    assert_perft("chess", &[20, 400, 8_902, 197_281]);
}

#[test]
fn castling_en_passant_and_promotion_have_their_published_perft() {
    let (white, black) = (["A1", "E1", "H1"], ["A8", "E8", "H8"]);
    let cases: [(_, &[_], _, _); 4] = [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", &[white, black].concat(), 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", &[], 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", &black, 3, 9_467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R", &white, 3, 62_379),
    ];
    for (rows, unmoved, depth, expected) in cases {
        assert_eq!(Table::new(&position(rows, unmoved, &[]), 0).perft(depth), expected, "{rows}");
    }
}

#[test]
fn castling_can_be_forbidden() {
    for (option, castles) in [("Castling/Allowed", true), ("Castling/Forbidden", false)] {
        let game = position("4k3/8/8/8/8/8/8/4K2R", &["E1", "H1"], &[option]);
        assert_eq!(Table::new(&game, 0).choices().contains(&"e1g1".into()), castles);
    }
}

#[test]
fn fools_mate_wins() {
    let game = load("chess", &[]);
    let mut table = Table::new(&game, 0);
    table.play("f2f3 e7e5 g2g4 d8h4");
    assert_ranks(&table, SECOND_WINS);
}

#[test]
fn loyds_ten_moves_end_in_stalemate() {
    for (option, ranks) in [("Stalemate/Draws", DRAW), ("Stalemate/Wins", FIRST_WINS)] {
        let game = load("chess", &[option]);
        let mut table = Table::new(&game, 0);
        table.play("e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6");
        assert_ranks(&table, ranks);
    }
}

#[test]
fn fifty_quiet_moves_each_draw() {
    let game = load("chess", &[]);
    for (opening, moves) in [("", 100), ("e2e4 e7e5", 102), ("b1c3 d7d5 c3d5 d8d5", 104)] {
        let mut table = Table::new(&game, 0);
        table.play(opening);
        let pawns =
            |table: &Table| Vec::from_iter(table.pieces().into_iter().filter(|piece| piece.1.starts_with("Pawn")));
        let mut seen = std::collections::HashSet::new();
        while table.mover().is_some() {
            let is_quiet = |next: &Table| next.pieces().len() == table.pieces().len() && pawns(next) == pawns(&table);
            let quiet = table.successors().into_iter().filter(|next| is_quiet(next) && !seen.contains(&next.pieces()));
            table = quiet.max_by_key(|next| next.keys().len()).unwrap();
            seen.insert(table.pieces());
        }
        assert_eq!(table.moves_made(), moves);
        assert_ranks(&table, DRAW);
    }
}

#[test]
fn a_lone_bishop_draws_and_a_lone_rook_plays_on() {
    for (row, ranks) in [("B3K3", Some(DRAW.to_vec())), ("R3K3", None)] {
        let game = position(&format!("4k3/8/8/8/8/8/4p3/{row}"), &[], &[]);
        let mut table = Table::new(&game, 0);
        table.play("e1e2");
        assert_eq!(table.ranks(), ranks);
    }
}
