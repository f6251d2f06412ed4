//! The ludeme that `docs/architecture.md` adds, which has to work everywhere with no further code.

mod mirror;

use crate::encoding::Encoding;
use crate::inspect::{Fact, Inspected, Wish};
use crate::testing::{Table, parse};
use crate::{Game, MoveList, Random};

family!(mirror);

const GAME: &str = r#"(game "Mirrors" (players 2) (equipment {(board (square 3)) (piece "Disc" Each)})
    (rules (start {(place "Disc1" {0 1 2}) (place "Disc2" {3 7})}) (play (forEach Piece (move Mirror)))
        (end (if (= (count Moves) 1) (result Mover Win)))))"#;

#[test]
fn the_documentation_shows_this_file() {
    let shown = format!("```rust,ignore\n{}```", include_str!("mirror.rs"));
    assert!(include_str!("../../../../docs/architecture.md").contains(&shown));
    assert!(shown.lines().count() < 60);
}

#[test]
fn its_moves_are_listed_asked_about_and_made() {
    let table = Table::of(GAME);
    assert_eq!(table.moves(), "0-8 2-6");
    assert_eq!(table.sites("(sites To (forEach Piece (mirror)))"), [6, 8]);
    assert_eq!(table.after("2-6").pieces(), "0:Disc1 1:Disc1 3:Disc2 6:Disc1 7:Disc2");
}

#[test]
fn random_play_draws_its_moves_without_listing_them() {
    let (game, start) = Table::of(GAME).position();
    let text = game.lower_random_move(&game.phases[0], 1).into_program(ludii_engine::ir::Value::Unit).to_string();
    assert!(text.contains("call act") && !text.contains("list"), "{text}");
    let reaches_the_corner = |seed: &u64| {
        let mut state = start.clone();
        game.playout(&mut state, &mut Random::new(*seed)).unwrap();
        state.turn.last.to == 8
    };
    assert!((60..140).contains(&(0..200).filter(reaches_the_corner).count()));
}

#[test]
fn its_moves_have_actions_of_their_own() {
    let ((game, state), mut moves, mut actions) = (Table::of(GAME).position(), MoveList::new(), Vec::new());
    let encoding = Encoding::new(&game, &parse(GAME).0, None).unwrap();
    game.legal_moves(&state, &mut moves).unwrap();
    encoding.number(&game, &state, &moves, &mut actions).unwrap();
    let sections: Vec<_> = encoding.action_sections().iter().map(|section| &*section.name).collect();
    assert_eq!((sections, actions), (vec!["move", "pass"], vec![8, 2 * 9 + 6]));
}

#[test]
fn the_debugger_tells_why_and_why_not() {
    let (description, _) = parse(GAME);
    let (inspected, rule) = (Inspected::compile(&description, &[], 1).unwrap(), description.calls("move").next());
    let (state, span) = (Game::start(inspected.game(), &mut Random::new(0)).unwrap(), rule.map(|rule| rule.span));
    let why = inspected.origin(&state, 0).unwrap();
    assert_eq!(why.last().map(|reason| (reason.span, &reason.fact)), Some((span, &Fact::Makes)));

    let why_not = |from, to| {
        let is_among = |moves: &MoveList| moves.moves.iter().any(|made| (made.head.from, made.head.to) == (from, to));
        let wish = Wish { from: inspected.site(from), to: inspected.site(to), words: "", is_among: &is_among };
        let reason = inspected.obstacles(&state, wish).unwrap().remove(0).remove(0);
        (reason.span, reason.fact)
    };
    assert_eq!(why_not(0, 4), (span, Fact::Reaches(inspected.site(8).into_iter().collect())));
    assert_eq!(why_not(1, 7), (span, Fact::Reaches(Vec::new())));
}
