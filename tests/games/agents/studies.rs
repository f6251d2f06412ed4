//! The terms that follow from the rules, and what agents learn with them.

use ludii_rs::agents::Runner;
use ludii_rs::{Chance, Game, MoveList, Random, Source, State};

use super::{compile, load, series, share};

fn after(game: &Game, labels: &str) -> State {
    let (mut state, mut moves) = (game.start(&mut Random::new(0)).unwrap(), MoveList::new());
    for label in labels.split_whitespace() {
        game.legal_moves(&state, &mut moves).unwrap();
        let index = ludii_rs::agents::Rules::move_labels(game, &state, &moves).iter().position(|it| it == label);
        game.apply(&mut state, moves.get(index.expect(label)).unwrap(), &mut Random::new(0)).unwrap();
    }
    state
}

/// A term's value for each of two players.
fn term(game: &Game, state: &State, name: &str) -> [f32; 2] {
    let index = game.terms().iter().position(|term| term.name == name).expect(name);
    let mut measurer = game.measurer();
    let values = measurer.measure(state).unwrap();
    [values[index], values[game.terms().len() + index]]
}

/// Players add discs to a board of 5 by 5.
fn placing(end: &str) -> ludii_rs::LoadedGame {
    compile(&format!(
        r#"(game "Placing" (players 2)
            (equipment {{(board (square 5)) (piece "Disc" Each) (regions P1 {{(sites Left) (sites Right)}}) (regions P2 {{(sites Top) (sites Bottom)}})}})
            (rules (play (move Add (to (sites Empty)))) (end (if {end} (result Mover Win)))))"#
    ))
}

#[test]
fn terms_measure_what_the_end_rules_read() {
    for (end, name, expected) in [
        ("(is Line 5)", "open lines with 2 of 5", [1.0, 1.0]),
        ("(is Line 5)", "open lines with 1 of 5", [5.0, 2.0]),
        ("(is Line 5)", "pieces", [3.0, 2.0]),
        ("(is Line 5)", "contacts with own pieces", [1.0, 0.0]),
        ("(is Connected Mover)", "gaps in connection 1", [2.0, 3.0]),
        ("(= 9 (count Groups))", "groups", [2.0, 2.0]),
        ("(is In (last To) (sites {24}))", "pieces close to goal 1", [0.375, 0.625]),
    ] {
        let game = placing(end);
        assert_eq!(term(&game, &after(&game, "a1 e4 b1 e2 d3"), name), expected, "{name}");
    }
    assert!(placing("(is Full)").terms().iter().all(|term| !term.name.contains("line") && !term.name.contains("gaps")));
}

#[test]
fn lines_by_level_are_measured_among_the_levels() {
    let game = compile(
        r#"(game "Towers" (players 2) (equipment {(board (rectangle 1 3)) (piece "Disc" Each)})
            (rules (play (move Add (to (sites Board) if:(< (size Stack at:(to)) 3)) stack:True))
                (end {(if (is Line 3 byLevel:True) (result Mover Win)) (if (= 9 (count Moves)) (result All Draw))})))"#,
    );
    // The first player has a bottom corner and the middle. The second blocks the rows and columns through both.
    let state = after(&game, "a1 b1 b1 a1");
    assert_eq!(term(&game, &state, "open lines with 2 of 3"), [1.0, 0.0]);
    assert_eq!(term(&game, &state, "open lines with 1 of 3"), [1.0, 0.0]);
}

#[test]
fn terms_do_not_depend_on_the_positions_that_were_measured_before() {
    for name in Source::embedded_names().filter(|name| !name.contains("space")) {
        let (game, mut random, mut moves) = (load(name, &[]), Random::new(1), MoveList::new());
        let (mut state, mut kept) = (game.start(&mut random).unwrap(), game.measurer());
        for _ in 0..60 {
            assert_eq!(kept.measure(&state).unwrap(), game.measurer().measure(&state).unwrap(), "{name}");
            game.legal_moves(&state, &mut moves).unwrap();
            let Some(chosen) = moves.get(random.below(moves.len().max(1) as u32) as usize) else { break };
            game.apply(&mut state, chosen, &mut random).unwrap();
        }
    }
}

#[test]
fn a_short_playout_reports_its_moves_and_leaves_a_position_to_go_on_from() {
    for name in ["hex", "ludo", "briscola", "goofspiel"] {
        let (game, mut random, mut moves) = (load(name, &[]), Random::new(1), MoveList::new());
        let (mut state, mut seen) = (game.start(&mut random).unwrap(), Vec::new());
        game.legal_moves(&state, &mut moves).unwrap();
        game.play_on(&mut state, &mut random, 5, &mut |signature, player| seen.push((signature, player))).unwrap();
        assert_eq!((seen.len(), game.moves_made(&state), seen[0].1), (5, 5, 1), "{name}");
        assert!(name == "goofspiel" || moves.iter().any(|first| first.signature() == seen[0].0), "{name}");
        game.playout(&mut state, &mut random).unwrap();
    }
}

/// Nothing but the result says whether pieces are good to have.
#[test]
fn a_study_finds_out_which_way_material_counts() {
    for (winner, is_good) in [("Mover", true), ("Next", false)] {
        let game = compile(&format!(
            r#"(game "Eating" (players 2)
                (equipment {{(board (square 6)) (piece "Disc" Each (move Step (to if:(is Enemy (who at:(to))) (apply (remove (to))))))}})
                (rules (start {{(place "Disc1" (sites Phase 0)) (place "Disc2" (sites Phase 1))}})
                    (play (or (forEach Piece) (move Remove (sites Occupied by:Mover))))
                    (end (if (= 14 (count Moves)) (if (>= (count Pieces Mover) (count Pieces Next)) (result {winner} Win)) (result {} Win)))))"#,
            if is_good { "Next" } else { "Mover" }
        ));
        assert!(share(&game, &["auto:iterations=5000,method=alphabeta", "random"], 20) >= 0.75, "{winner}");
    }
}

#[test]
fn a_counted_budget_plays_the_same_however_far_the_study_has_come() {
    let game = load("reversi", &[]);
    let first_game =
        || series(&game, &["auto:iterations=50", "random"]).play_one(0, &Runner::default()).unwrap().unwrap();
    assert_eq!(first_game().moves, first_game().moves);
}

#[test]
fn shared_results_and_learned_playouts_beat_plain_uct() {
    let game = load("hex", &["Board Size/7x7"]);
    for agent in ["grave:iterations=200", "uct:iterations=200,playouts=learned"] {
        assert!(share(&game, &[agent, "uct:iterations=200"], 20) >= 0.7, "{agent}");
    }
}

#[test]
fn a_search_of_one_move_sees_the_recapture() {
    // The first player's one piece can take a piece that another guards.
    let game = compile(
        r#"(game "Bait" (players 2)
            (equipment {(board (rectangle 1 7)) (piece "Disc" Each (move Step (to if:(not (is Friend (who at:(to)))) (apply (remove (to))))))})
            (rules (start {(place "Disc1" 2) (place "Disc2" {3 4 6})}) (play (forEach Piece)) (end (if (no Pieces Next) (result Mover Win)))))
           (evaluation (* (count Pieces Mover) (if (is Mover P1) 9 1)))"#,
    );
    assert_eq!(super::search::opening_choice(&game, "alphabeta:depth=1"), "2-1");
}

#[test]
fn terms_measure_how_the_cards_of_a_hand_go_together() {
    // The first player has the 1, 2, 3 and 5 of swords and the other two 5s. The second has the 4s of cups and coins.
    let game = compile(
        r#"(game "Melds" (players 2)
            (equipment {(pack {(attribute "Rank" {1..5}) (attribute "Suit" {"Swords" "Cups" "Coins"})}) (hand Each) (hand Shared)})
            (rules
                (start (steps {
                    (put (cards "Stock" if:(or (= 5 (card "Rank")) (and (is Card "Swords") (< (card "Rank") 4)))) (zone "Hand" P1))
                    (put (cards "Stock" if:(and (= 4 (card "Rank")) (not (is Card "Swords")))) (zone "Hand" P2))
                    (set Trump "Swords")
                }))
                (play (move Draw))
                (end (if (no Cards "Stock") (result All Draw)))))"#,
    );
    for (name, expected) in [
        ("ranks held twice", [1.0, 1.0]),
        ("ranks held three times", [1.0, 0.0]),
        ("runs of two", [2.0, 0.0]),
        ("runs of three", [1.0, 0.0]),
        ("cards in melds", [6.0, 0.0]),
        ("ranks of the cards in melds", [15.0, 0.0]),
        ("suits", [3.0, 2.0]),
        ("pairs of one suit", [6.0, 0.0]),
        ("cards of a named suit", [4.0, 0.0]),
        ("ranks of the cards of a named suit", [7.0, 0.0]),
    ] {
        assert_eq!(term(&game, &after(&game, ""), &format!("{name} in Hand")), expected, "{name}");
    }
}

#[test]
fn a_short_playout_stops_at_a_new_deal() {
    let (game, mut random) = (load("hearts", &["Passing/None"]), Random::new(1));
    let mut state = game.start(&mut random).unwrap();
    game.play_on(&mut state, &mut random, 500, &mut |_, _| {}).unwrap();
    assert_eq!((game.deals(&state), game.moves_made(&state)), (2, 52));
}
