use super::*;
use crate::Random;
use crate::testing::parse;

/// A game on four cells with a play rule.
fn encoded(start: &str, play: &str, spare: Option<usize>) -> (Game, Encoding) {
    let (description, _) = parse(&format!(
        r#"(game "Test" (players 2) (equipment {{(board (square 2)) (piece "Disc" Each)}})
            (rules {start} (play {play}) (end (if (is Full) (result Mover Win)))))"#
    ));
    let game = Game::compile(&description).unwrap();
    let encoding = Encoding::new(&game, &description, spare).unwrap();
    (game, encoding)
}

fn opening(game: &Game) -> (State, MoveList) {
    let (state, mut moves) = (game.start(&mut Random::new(0)).unwrap(), MoveList::new());
    game.legal_moves(&state, &mut moves).unwrap();
    (state, moves)
}

fn opening_actions(play: &str, spare: Option<usize>) -> Result<Vec<u32>, String> {
    let ((game, encoding), mut actions) = (encoded("", play, spare), Vec::new());
    let (state, moves) = opening(&game);
    encoding.number(&game, &state, &moves, &mut actions).map(|()| actions).map_err(|fault| fault.to_string())
}

fn opening_tensor(start: &str, player: usize) -> Vec<f32> {
    let (game, encoding) = encoded(&format!("(start {{{start}}})"), "(move Add (to (sites Empty)))", None);
    let ((state, moves), mut tensor) = (opening(&game), vec![0.0; encoding.tensor_len()]);
    encoding.observe(&game, &state, &moves, Viewer::Player(player), &mut tensor);
    tensor
}

const THREE_WAYS: &str = "(forEach Value min:1 max:3 (move Add (to 1 (apply (set Var (value))))))";

#[test]
fn equal_moves_share_the_action_of_their_site() {
    assert_eq!(
        opening_actions("(or {(move Add (to 3)) (move Add (to 1)) (move Add (to 3))})", None),
        Ok(vec![3, 1, 3])
    );
}

#[test]
fn moves_that_differ_only_in_their_effects_take_spare_actions_and_then_free_ones() {
    assert_eq!(opening_actions(THREE_WAYS, None), Ok(vec![1, 5, 6]));
    assert_eq!(opening_actions(THREE_WAYS, Some(1)), Ok(vec![1, 5, 0]));
}

#[test]
fn each_move_gets_the_section_of_what_it_emits() {
    for (play, name, size) in [
        ("(move Step (from 0) (to if:(is Empty (to))))", "move", 16),
        ("(move Slide (from 0))", "move", 16),
        ("(move Hop (from (last To)) (between (range 0 1) if:True) (to if:(is Empty (to))))", "move", 16),
        ("(move Leap (from 0) {{F}} (to if:(is Empty (to))))", "move", 16),
        ("(move (from 0) (to (sites Empty)))", "move", 16),
        ("(move Swap Pieces 0 1)", "move", 16),
        ("(move Claim (to (sites Empty)))", "add", 4),
        ("(move Remove (sites Board))", "remove", 4),
        ("(move Select (from (sites Empty)))", "select", 4),
        ("(move Select (from 0) (to (sites Empty)))", "select", 16),
        (r#"(move Promote 0 (piece "Disc2"))"#, "promote", 8),
    ] {
        let (_, encoding) = encoded("", play, Some(0));
        assert_eq!((&*encoding.action_sections()[0].name, encoding.action_count()), (name, size + 1), "{play}");
    }
}

#[test]
fn more_moves_than_actions_are_refused() {
    let expected = "a position has 9 distinct moves, and the game has 5 actions: it needs at least 8 spare actions";
    assert_eq!(opening_actions(&THREE_WAYS.replace("max:3", "max:9"), Some(0)), Err(expected.into()));
}

#[test]
fn a_player_finds_their_own_pieces_first() {
    let start = r#"(place "Disc1" 0) (place "Disc2" 3)"#;
    assert_eq!(opening_tensor(start, 1), [1., 0., 0., 0., 0., 0., 0., 1., 1., 0., 1., 0.]);
    assert_eq!(opening_tensor(start, 2), [0., 0., 0., 1., 1., 0., 0., 0., 0., 1., 0., 1.]);
}

#[test]
fn what_is_hidden_makes_no_difference() {
    for aspect in ["", "Who"] {
        let tensor =
            |piece, player| opening_tensor(&format!(r#"(place "{piece}" 0) (set Hidden {aspect} at:0 to:P2)"#), player);
        assert_eq!(tensor("Disc1", 2), tensor("Disc2", 2));
        assert_ne!(tensor("Disc1", 1), tensor("Disc2", 1));
    }
}
