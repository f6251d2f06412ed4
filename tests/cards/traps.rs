//! Rules that seem to say something else than they do are reported, and there is a way to say what was meant.

use ludii_rs::{Loader, Selection, Source};

use crate::table::{Table, assert_mean, compile, describe, refusal};

const CARDS: &str = r#"(pack (attribute "Rank" {1..4})) (hand Each) (hand Shared) (zone "Pile")"#;

/// What `check` prints of a description.
fn checked(source: &Source) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.lud");
    std::fs::write(&file, source.text()).unwrap();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_ludii-rs")).arg("check").arg(file).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_choice_in_a_consequence_is_reported_and_ask_makes_it_one() {
    let prizes = r#"(or (move Say "Small" (then (award 1))) (move Say "Large" (then (award 10))))"#;
    let game =
        |then: &str| describe(2, [CARDS, "(deal 1)", &format!(r#"(move Play "Hand" "Pile" (then {then}))"#), ""]);
    assert!(checked(&game(prizes)).contains(r#"put the choice inside `(ask "What is wanted" …)`"#));
    let asking = game(&format!(r#"(ask "Which prize?" {prizes})"#));
    assert!(!checked(&asking).contains("nobody is asked"));
    let game = compile(&asking);
    let score = |seed| {
        let mut table = Table::new(&game, seed);
        (0..2).for_each(|_| _ = table.step());
        table.scores()[0].into()
    };
    assert_mean((0..300).map(score), 5.5, 0.0);
}

#[test]
fn identical_cards_make_one_move() {
    let cards =
        r#"(pack (attributes {"Face" "Copies"} {{"Blank" 3} {"Prize" 1}})) (hand Each) (hand Shared) (zone "Pile")"#;
    let game = compile(&describe(1, [cards, "(deal 4)", r#"(move Play "Hand" "Pile")"#, ""]));
    let table = Table::new(&game, 0);
    assert_eq!(table.labels(), ["play Blank", "play Prize"]);
    let (texts, indices) = game.version_1_move_texts(table.history.state(), &table.moves());
    assert_eq!((texts.len(), indices), (4, vec![0, 0, 0, 1]));
}

#[test]
fn set_state_on_a_die_is_reported_and_set_face_turns_it_for_every_rule() {
    let game = |effect: &str| {
        let scores = "(set Score P1 (+ (face 1) (face 2))) (set Score P2 (+ (count Pips) (if (is AnyDie 6) 100 0)))";
        let play = format!("(move Pass (then ({effect} (then (and {scores})))))");
        describe(2, ["(board (square 1)) (dice num:2)", "", &play, ""])
    };
    assert!(checked(&game("set State at:1 5")).contains("`(set Face at:… 6)` turns a die"));
    let turned = compile(&game("set Face at:1 6"));
    let mut table = Table::new(&turned, 0);
    table.play("pass");
    assert_eq!(table.scores(), [7, 107]);
    assert!(refusal(&game("set Face at:1 7")).contains("this die has no face 7"));
}

#[test]
fn moving_again_in_a_simultaneous_game_is_reported_and_ask_lets_a_player_choose_twice() {
    let play =
        |again: &str| format!(r#"(move Play "Hand" "Pile" (then (steps {{(award 1) (if (is Mover P1) {again})}})))"#);
    let text = describe(2, [CARDS, "(deal 2)", &play("(moveAgain)"), ""])
        .text()
        .replace("(equipment", "(mode Simultaneous) (equipment");
    assert!(checked(&Source::new("game.lud", text)).contains("`moveAgain` has no effect"));
    let twice = play(r#"(ask "And another" (move Play "Hand" "Pile" (then (award 1))))"#);
    let game = compile(&describe(
        2,
        [CARDS, &format!(r#"(deal 2) (steps (together "Play a card" {twice}))"#), "(move Pass)", ""],
    ));
    let mut table = Table::new(&game, 0);
    (0..3).for_each(|_| table.play("play"));
    assert_eq!((table.scores(), table.prompt()), (vec![2, 1], None));
}

#[test]
fn a_define_with_the_name_of_an_attribute_is_named() {
    let game = describe(1, [r#"(cardType "Gem" {"Points"} {5}) (hand Each)"#, "", "(move Pass)", ""]);
    let source = Source::new("game.lud", format!("(define \"Points\" 1)\n{}", game.text()));
    let report = Loader::new().load(&source, &Selection::default()).unwrap_err();
    let (error, _) = report.diagnostics().next().unwrap();
    assert_eq!(error.message, r#""Points" is the name of both an attribute and a define"#);
    assert!(error.helps()[0].starts_with("rename one of them") && error.related().len() == 1);
}

#[test]
fn a_variable_that_only_counts_from_itself_is_reported() {
    let game = |start| describe(1, [CARDS, start, r#"(move Pass (then (set Var "Played" (+ (var "Played") 1))))"#, ""]);
    assert!(checked(&game("")).contains(r#""Played" is only ever set from its own value"#));
    assert!(!checked(&game(r#"(steps (set Var "Played" 0))"#)).contains("its own value"));
}
