//! The searches, in games that hide nothing.

use std::collections::HashSet;

use ludii_rs::agents::{Contestant, Decision, Rules, Runner, Script};
use ludii_rs::{Game, MoveList, Random};

use super::{compile, load, play, series, share};

/// The number of positions that a game without chance can reach, as their keys tell them apart.
fn reachable(game: &Game) -> usize {
    let (mut random, mut moves) = (Random::new(0), MoveList::new());
    let (mut open, mut keys) = (vec![game.start(&mut random).unwrap()], HashSet::new());
    while let Some(state) = open.pop() {
        if keys.insert(game.key(&state)) {
            game.legal_moves(&state, &mut moves).unwrap();
            for chosen in moves.iter() {
                open.push(state.clone());
                game.apply(open.last_mut().unwrap(), chosen, &mut random).unwrap();
            }
        }
    }
    keys.len()
}

pub(super) fn opening_choice(game: &Game, agent: &str) -> String {
    let (mut moves, mut random) = (MoveList::new(), Random::new(1));
    let history = game.begin(&mut random).unwrap();
    let mut agent = Contestant::new(game, &agent.parse().unwrap()).unwrap().untimed().agent();
    let index = agent.choose(&Decision::new(game, &history, &mut moves).unwrap().unwrap(), &mut random).unwrap();
    game.move_key(moves.get(index).unwrap())
}

#[test]
fn a_key_holds_the_last_move_only_if_the_play_rule_reads_it() {
    assert_eq!(reachable(&load("tic-tac-toe", &[])), 5478);
    let filling = |condition: &str, then: &str| {
        reachable(&compile(&format!(
            r#"(game "Filling" (players 1) (equipment {{(board (rectangle 1 3)) (piece "Disc" P1)}})
                (rules (play (move Add (to (sites Empty) if:{condition}) {then})) (end (if (is Full) (result P1 Win)))))"#
        )))
    };
    assert_eq!(filling("True", "(then (set State at:(last To) 1))"), 8);
    assert_eq!(filling("(!= (to) (last To))", ""), 11);
}

#[test]
fn alphabeta_never_loses_tic_tac_toe() {
    let game = load("tic-tac-toe", &[]);
    for rival in ["random", "uct:iterations=100"] {
        assert_eq!(play(&game, &["alphabeta", rival], 20).wins(1).hits, 0, "{rival}");
    }
    assert_eq!(play(&game, &["alphabeta", "alphabeta"], 4).draws().hits, 4);
}

#[test]
fn uct_beats_random_at_connect_four() {
    assert!(share(&load("connect-four", &[]), &["uct:iterations=1000", "random"], 20) >= 0.95);
}

#[test]
fn each_level_beats_the_one_below_at_connect_four() {
    let game = load("connect-four", &[]);
    for (pair, games) in [(["easy", "random"], 40), (["normal", "easy"], 20), (["hard", "normal"], 4)] {
        assert!(share(&game, &pair, games) > 0.6, "{pair:?}");
    }
}

#[test]
fn normal_falls_into_a_trap_now_and_then_at_tic_tac_toe() {
    let standings = play(&load("tic-tac-toe", &[]), &["hard", "normal"], 200);
    assert!((6..50).contains(&standings.wins(0).hits) && standings.wins(1).hits == 0, "{standings:?}");
}

#[test]
fn searches_weigh_chance() {
    // Site 0 wins one time in four, site 1 three times and site 2 twice.
    let game = compile(
        r#"(game "Odds" (players 2) (equipment {(board (rectangle 1 3)) (piece "Disc" Each) (map {(pair 0 1) (pair 1 3) (pair 2 2)})})
            (rules
                (play (move Add (to (sites Empty)) (then (set Var "Draw" (value Random (range 1 4))))))
                (end {(if (<= (var "Draw") (mapEntry (last To))) (result Mover Win)) (if True (result Mover Loss))})))"#,
    );
    for agent in ["flat", "uct", "uct:threads=2", "ismcts", "alphabeta", "auto"] {
        assert_eq!(opening_choice(&game, agent), "1", "{agent}");
    }
}

#[test]
fn searches_count_on_a_partner() {
    // After site 0 the second player decides which side wins. Site 1 draws.
    let game = |teams: &str| {
        compile(&format!(
            r#"(game "Trust" (players 4) (equipment {{(board (rectangle 1 4)) (piece "Disc" Each)}})
                (rules (start {{{teams}}})
                    (play (move Add (to (if (is Mover P1) (sites {{0 1}}) (sites {{2 3}})))))
                    (end {{(if (is Occupied 1) (result All Draw)) (if (is Occupied 2) (result Team1 Win))
                          (if (is Occupied 3) (result Team2 Win))}})))"#
        ))
    };
    let (partners, rivals) =
        (game("(set Team 1 {P1 P2}) (set Team 2 {P3 P4})"), game("(set Team 1 {P1 P3}) (set Team 2 {P2 P4})"));
    for agent in ["uct", "ismcts", "alphabeta"] {
        assert_eq!([opening_choice(&partners, agent), opening_choice(&rivals, agent)], ["0", "1"], "{agent}");
    }
}

#[test]
fn an_agent_keeps_its_seat_when_sides_are_swapped() {
    // The first side wins, so the second seat wins by taking it over.
    let game = compile(
        r#"(game "Pie" (players 2) (equipment {(board (square 2)) (piece "Disc" Each)})
            (rules (meta (swap)) (play (move Add (to (sites Empty)))) (end (if (is Full) (result P1 Win)))))"#,
    );
    for agent in ["uct", "alphabeta"] {
        let played = series(&game, &["random", agent]).play_one(0, &Runner::default()).unwrap().unwrap();
        assert_eq!(played.outcome.ranks(), [2.0, 1.0], "{agent}");
    }
}

#[test]
fn alphabeta_follows_the_evaluation_in_the_metadata() {
    let game = compile(
        r#"(game "Liking" (players 2) (equipment {(board (square 4)) (piece "Disc" Each)})
            (rules (play (move Add (to (sites Empty)))) (end (if (is Full) (result Mover Draw)))))
           (metadata (ai (evaluation (count Pieces Mover in:(sites {11})))))"#,
    );
    assert_eq!(opening_choice(&game, "alphabeta:depth=2"), "11");
}

#[test]
fn a_played_game_replays_from_its_moves_and_draws() {
    let game: &Game = &load("ludo", &[]);
    let played = series(game, &["move-first", "random"]).play_one(3, &Runner::default()).unwrap().unwrap();
    let (mut script, mut moves) = (Script::new(played.draws), MoveList::new());
    let mut state = game.start(&mut script).unwrap();
    for index in played.moves {
        game.legal_moves(&state, &mut moves).unwrap();
        game.apply(&mut state, moves.get(index).unwrap(), &mut script).unwrap();
    }
    assert_eq!((Rules::outcome(game, &state), played.seats), (Some(played.outcome), vec![1, 2, 3, 0]));
}
