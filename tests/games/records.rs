//! Every shipped game replays from its own record, and plays alike when its rules are counted.

use ludii_rs::agents::{Recorder, Script};
use ludii_rs::{Chance, Coverage, Game, LoadedGame, MoveList, Origin, Random, Record, Source};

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
fn every_game_replays_from_its_record_and_on_its_twin() {
    for game in shipped() {
        let (record, indices, draws) = play(&game);
        let read: Record = record.to_string().parse().unwrap();
        assert_eq!(read, record, "{}", game.name());
        let replayed = read.replay::<Game>(&read.origin().load().unwrap(), |_, _, _| {}).unwrap();

        let coverage = Coverage::new(&game).unwrap();
        let (mut plain, mut traced) = (Script::new(draws.clone()), Script::new(draws));
        let (twin, mut moves, mut twin_moves) = (coverage.twin(), MoveList::new(), MoveList::new());
        let (mut state, mut twin_state) = (game.start(&mut plain).unwrap(), twin.start(&mut traced).unwrap());
        for index in indices {
            game.legal_moves(&state, &mut moves).unwrap();
            twin.legal_moves(&twin_state, &mut twin_moves).unwrap();
            let signatures = |moves: &MoveList| Vec::from_iter(moves.iter().map(|listed| listed.signature()));
            assert_eq!(signatures(&moves), signatures(&twin_moves), "{}", game.name());
            game.apply(&mut state, moves.get(index).unwrap(), &mut plain).unwrap();
            twin.apply(&mut twin_state, twin_moves.get(index).unwrap(), &mut traced).unwrap();
        }
        assert_eq!(game.key(replayed.state()), game.key(&state), "{}", game.name());
        assert_eq!(twin.outcome(&twin_state), game.outcome(&state), "{}", game.name());
        assert!(coverage.rules().iter().any(|rule| rule.was_used(&twin_state)), "{}", game.name());
    }
}

#[test]
fn the_text_of_a_move_does_not_depend_on_its_place_in_the_list() {
    let texts = |first: u8, second: u8| {
        let add = |state| format!(r#"(move Add (piece "Disc1" state:{state}) (to 0))"#);
        let (first, second) = (add(first), add(second));
        let text = format!(
            r#"(game "Order" (players 2) (equipment {{(board (square 2)) (piece "Disc" Each)}})
                (rules (play (or {{{first} {second} {second} (move Pass)}})) (end (if True (result Mover Win)))))"#
        );
        let game = Origin::new(Source::new("order.lud", text)).load().unwrap();
        let (state, mut moves) = (game.start(&mut Random::new(0)).unwrap(), MoveList::new());
        game.legal_moves(&state, &mut moves).unwrap();
        game.move_texts(&state, &moves)
    };
    let (one, two) = ("add 0 Disc1 (state 1)", "add 0 Disc1 (state 2)");
    assert_eq!([texts(1, 2), texts(2, 1)], [[one, two, two, "pass"], [two, one, one, "pass"]]);
}
