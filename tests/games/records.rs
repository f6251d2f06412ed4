//! Every shipped game replays from its own record, and plays alike when its rules are counted.

use ludii_loader::Coverage;
use ludii_rs::agents::{MoveNotFound, Recorder, Script, find_move};
use ludii_rs::{Chance, Game, LoadedGame, Loader, MoveList, Origin, Random, Record, Source, State};

/// Random play is left off here, so that the longest games stay quick.
const MOST_MOVES: usize = 250;

fn shipped() -> impl Iterator<Item = LoadedGame> {
    Source::embedded_names().map(|name| Origin::new(Source::embedded(name).unwrap()).load().unwrap())
}

/// The record of a random game, the index of each move, and the value of each draw.
fn play(game: &LoadedGame) -> (Record, Vec<usize>, Vec<u32>) {
    let (mut dice, mut choices, mut draws, mut indices) = (Random::new(1), Random::new(2), Vec::new(), Vec::new());
    let (mut chance, mut moves) = (Recorder::new(&mut dice, &mut draws), MoveList::new());
    let (mut record, mut history) = Record::begin::<Game>(game.origin(), game, &mut chance).unwrap();
    while game.mover(history.state()).is_some() && indices.len() < MOST_MOVES {
        game.legal_moves(history.state(), &mut moves).unwrap();
        let index = choices.below(moves.len() as u32) as usize;
        record.advance::<Game>(game, &mut history, &moves, index, &mut chance).unwrap();
        indices.push(index);
    }
    (record, indices, draws)
}

#[test]
fn every_game_replays_from_its_record_and_with_counters_on_its_rules() {
    for game in shipped() {
        let (record, indices, draws) = play(&game);
        let read: Record = record.to_string().parse().unwrap();
        assert_eq!(read, record, "{}", game.name());
        let replayed = read.replay::<Game>(&read.origin().load().unwrap(), |_, _, _| {}).unwrap();

        let coverage = Coverage::new(&game).unwrap();
        let (mut plain, mut same) = (Script::new(draws.clone()), Script::new(draws));
        let (traced, mut moves, mut traced_moves) = (coverage.traced(), MoveList::new(), MoveList::new());
        let (mut state, mut traced_state) = (game.start(&mut plain).unwrap(), traced.start(&mut same).unwrap());
        for index in indices {
            game.legal_moves(&state, &mut moves).unwrap();
            traced.legal_moves(&traced_state, &mut traced_moves).unwrap();
            let signatures = |moves: &MoveList| Vec::from_iter(moves.iter().map(|listed| listed.signature()));
            assert_eq!(signatures(&moves), signatures(&traced_moves), "{}", game.name());
            game.apply(&mut state, moves.get(index).unwrap(), &mut plain).unwrap();
            traced.apply(&mut traced_state, traced_moves.get(index).unwrap(), &mut same).unwrap();
        }
        assert_eq!(game.key(replayed.state()), game.key(&state), "{}", game.name());
        assert_eq!(traced.outcome(&traced_state), game.outcome(&state), "{}", game.name());
        assert!(coverage.rules().iter().any(|rule| rule.was_used(&traced_state)), "{}", game.name());
    }
}

/// A game whose opening offers some moves, with its equipment in one order or the reverse.
fn offering(moves: &[&str], mode: &str, is_reversed: bool) -> (LoadedGame, State, MoveList) {
    let mut items = [r#"(piece "Disc" Each)"#, r#"(piece "Ring" Each)"#, "(hand P1)", "(hand P2)"];
    let mut moves = moves.to_vec();
    if is_reversed {
        items.reverse();
        moves.reverse();
    }
    let (items, moves) = (items.join(" "), moves.join(" "));
    let text = format!(
        r#"(game "Order" (players 2) {mode} (equipment {{(board (square 2)) {items}}})
            (rules (play (or {{{moves}}})) (end (if True (result Mover Win)))))"#
    );
    let game = Origin::new(Source::new("order.lud", text)).load().unwrap();
    let (state, mut listed) = (game.start(&mut Random::new(0)).unwrap(), MoveList::new());
    game.legal_moves(&state, &mut listed).unwrap();
    (game, state, listed)
}

/// The texts of some moves, which must be the same when everything is declared in the reverse order.
#[track_caller]
fn texts_of(moves: &[&str], mode: &str) -> Vec<String> {
    let [texts, mut reversed] = [false, true].map(|is_reversed| {
        let (game, state, listed) = offering(moves, mode, is_reversed);
        game.move_texts(&state, &listed)
    });
    reversed.reverse();
    assert_eq!(texts, reversed);
    texts
}

fn selections<const N: usize>(consequences: [&str; N], mode: &str) -> Vec<String> {
    let moves = consequences.map(|consequence| format!("(move Select (from 0) (then {consequence}))"));
    texts_of(&moves.each_ref().map(String::as_str), mode)
}

#[test]
fn moves_are_named_by_what_they_do() {
    let add = |state| format!(r#"(move Add (piece "Disc1" state:{state}) (to 0))"#);
    let (one, two) = ("add 0 Disc1 (Disc1 state 1 at 0 = 1)", "add 0 Disc1 (Disc1 state 2 at 0 = 1)");
    let in_hand = r#"(move Add (piece "Ring1") (to (handSite P1)))"#;
    assert_eq!(
        texts_of(&[&add(1), &add(2), &add(2), in_hand, "(move Pass)"], ""),
        [one, two, two, "add Hand1 Ring1", "pass"]
    );
    let consequences = [
        "(addScore Mover 1)",
        "(addScore Mover 5)",
        r#"(set Var "a" 1)"#,
        r#"(set Var "b" 1)"#,
        r#"(remember Value "c" 7)"#,
        r#"(add (piece "Ring2") (to 3))"#,
        "(moveAgain)",
        "(addScore Mover 0)",
    ];
    let suffixes = [
        "scores[1] = 1",
        "scores[1] = 5",
        "var a = 1",
        "var b = 1",
        "remembered c = [7]",
        "Ring2 at 3 = 1",
        "next = P1",
        "nothing else",
    ];
    assert_eq!(selections(consequences, ""), suffixes.map(|suffix| format!("select 0 ({suffix})")));
    assert_eq!(selections(["(addScore Mover 1)", "(set Score Mover 1)"], ""), ["select 0"; 2]);
}

#[test]
fn consequences_that_are_still_open_are_told_apart_by_their_rules() {
    let rare = |prize| format!("(if (= 7 (value Random (range 1 100000))) (addScore Mover {prize}))");
    let by_chance = selections([&rare(1), &rare(5)], "");
    assert_eq!(by_chance[0], "select 0 (then rule 135e3dc61eaaa0eb)");
    assert_ne!(by_chance[0], by_chance[1]);
    let late = |prize| format!("(if (is Occupied 3) (addScore Mover {prize})) applyAfterAllMoves:True");
    let sealed = selections([&late(1), &late(5)], "(mode Simultaneous)");
    assert_ne!(sealed[0], sealed[1]);
}

#[test]
fn a_text_that_names_no_single_move_is_refused() {
    let moves = ["(move Select (from 0) (then (addScore Mover 1)))", "(move Select (from 0) (then (moveAgain)))"];
    let (game, state, listed) = offering(&moves, "", false);
    let find = |text| find_move::<Game>(&game, &state, &listed, text);
    assert_eq!(find("select 0 (next = P1)"), Ok(1));
    assert!(matches!(find("select 0"), Err(MoveNotFound::Ambiguous(_))));
    assert!(matches!(find("select 0 (scores[1] = 2)"), Err(MoveNotFound::Absent(_))));
}

#[test]
fn a_record_calls_only_the_definitions_that_it_holds() {
    let game = Origin::new(Source::embedded("chess").unwrap()).load().unwrap();
    let (record, indices, _) = play(&game);
    let read: Record = record.to_string().parse().unwrap();
    let spoilt = game
        .origin()
        .snapshot()
        .definitions
        .into_iter()
        .map(|definition| format!("(define {} spoilt)", definition.text().split_whitespace().nth(1).unwrap()));
    let mut loader = Loader::new();
    let changed = spoilt.chain([r#"(define "Pawn" spoilt) (define "Pawn1" spoilt)"#.into()]).collect::<String>();
    loader.add_definitions(&Source::new("later.def", changed)).unwrap();
    assert!(game.origin().load_with(loader.clone()).is_err());
    let mut replayed = Vec::new();
    read.replay::<Game>(&read.origin().load_with(loader).unwrap(), |_, _, index| replayed.push(index)).unwrap();
    assert_eq!(replayed, indices);
}
