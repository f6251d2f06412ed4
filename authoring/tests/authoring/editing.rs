//! Completion and hover. `|` marks the cursor.

use ludii_authoring::{Completion, CompletionKind};

use crate::{ASSISTANT, shipped};

const OPENING: &str = r#"// Goes one step.
(define "Go" (move Step #1 (to if:#2)))
(define "IsFree" (is Empty (to)))
(option "Size" <Size> args:{<side>} {(item "Small" <3> "") (item "Large" <5> "")})
(game "Test" (players 2) (equipment {(board (square <Size:side>)) (piece "Disc" Each)}) (rules "#;

fn split(rules: &str) -> (String, usize) {
    let text = format!("{OPENING}{rules}");
    (text.replace('|', ""), text.find('|').unwrap())
}

fn offers(rules: &str) -> Vec<Completion> {
    let (text, offset) = split(rules);
    ASSISTANT.complete(&text, offset).items
}

#[track_caller]
fn check(rules: &str, offered: &str, withheld: &str) {
    let labels: Vec<_> = offers(rules).into_iter().map(|offer| offer.label).collect();
    let is_offered = |label: &str| labels.iter().any(|own| own == label);
    let wrong = offered
        .split_whitespace()
        .filter(|label| !is_offered(label))
        .chain(withheld.split_whitespace().filter(|label| is_offered(label)));
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0], "in {rules}, among {labels:?}");
}

#[test]
fn only_ludemes_of_the_right_type_are_offered() {
    check("(|", "start play end meta", "move is board game");
    check("(play (|", r#"move forEach if "Go" "StepToEmpty""#, r#"is count sites result "IsFree" "IsEnemyAt" Mover"#);
    check("(play (if (|", r#"is = not "IsFree" "IsEnemyAt""#, r#"move sites count "Go" "StepToEmpty""#);
    check("(play (move Pass)) (end (if True (|", "result byScore", "move is");
    check("(play (or {(move Pass) (mo|", "move", "is");
}

#[test]
fn keywords_depend_on_what_is_wanted() {
    check("(play (move |", "Slide Add Step from", "Win Empty Mover");
    check("(play (move Sl|ide))", "Slide", "Line");
    check("(play (if (is |", "Line Empty", "Slide");
    check("(play (forEach |", "Piece Site", "NonMover");
    check("(play (move Pass)) (end (if True (result Mover |", "Win Loss Draw", "Mover Slide");
}

#[test]
fn arguments_and_labels_are_offered_once_and_in_their_place() {
    check("(play (move Step |", "from to Forward stack:", "then if: Slide");
    check("(play (move Step (to if:True) |", "then stack:", "from to Forward");
    check("(play (move Step stack:True | (to if:True)))", "from Forward", "to then stack:");
    check("(play (move Step (to if:|", "is True", "move level:");
}

#[test]
fn an_argument_of_a_define_has_the_type_of_its_marker() {
    check(r#"(play ("Go" |"#, "Forward directions", "is True");
    check(r#"(play ("Go" Forward |"#, "is True", "Forward");
    check(r#"(play ("StepToEmpty" |"#, "Forward", "True");
}

#[test]
fn names_and_options_of_the_text_are_offered() {
    check(r#"(start (place "|"))"#, r#""Disc1" "Disc2""#, r#""Disc" "Go" Stack"#);
    check(r#"(start (set Var "Lives" 3)) (play (if (= (var "Li|"#, r#""Lives""#, r#""Disc""#);
    check("(play (move Add (to <Si|", "<Size:side> <Size>", "sites");
    assert!(offers("(play // (move |\n").is_empty());
}

#[test]
fn an_offer_replaces_what_is_typed_and_brings_its_brackets() {
    let (text, offset) = split("(play mo|v)");
    let found = ASSISTANT.complete(&text, offset);
    let offer = found.items.iter().find(|offer| offer.label == "move").unwrap();
    assert_eq!((&text[found.range], offer.insert.as_str(), offer.caret), ("mov", "(move )", 6));
    assert_eq!(offer.kind, CompletionKind::Ludeme);
}

fn hover(rules: &str) -> String {
    let (text, offset) = split(rules);
    let articles = ASSISTANT.hover(&text, offset).map(|hover| hover.articles).unwrap_or_default();
    articles.iter().map(|one| format!("{} / {} / {}", one.signature, one.meaning, one.example)).collect()
}

#[test]
fn hover_picks_the_meaning_that_fits() {
    assert!(hover("(play (move Sl|ide").starts_with("(move Slide [<from>]"));
    assert!(hover("(play (move Step (t|o if:(is Empty (to").contains("→ <to> / Where a move ends"));
    assert!(hover("(play (move Step (to if:(is Empty (t|o").starts_with("(to"));
    assert!(!hover("(play (move Step (to if:(is Empty (t|o").contains("<to>"));
    assert_eq!(hover(r#"(play ("G|o""#), r#"("Go" #1 #2) / Goes one step. / "#);
    assert!(hover(r#"(play (if ("IsEn|emyAt" 0"#).ends_with(r#"/ ("IsEnemyAt" (to))"#));
    assert!(hover("(play (move Add (to <Si|ze>").contains("- Large: `<5>`"));
    assert!(hover("(play (move Pass)) (end (if True (result Mover W|in").starts_with("<resultType>"));
    assert_eq!(hover("(play  | "), "");
}

/// Typing a game from the top, each ludeme and word that its author wrote next is among the offers.
#[test]
fn whatever_a_shipped_game_has_is_offered() {
    for text in ["breakthrough", "english-draughts", "kuhn-poker"].map(shipped) {
        let rules = &text[..text.find("\n(option").unwrap_or(text.len())];
        let is_start = |&(at, letter): &(usize, char)| letter.is_alphabetic() && rules[..at].ends_with(['(', ' ']);
        for (at, _) in rules.char_indices().filter(is_start) {
            let line = rules[..at].rsplit('\n').next().unwrap();
            let word: String = rules[at..].chars().take_while(|letter| letter.is_alphanumeric()).collect();
            let found = ASSISTANT.complete(&rules[..at], at).items;
            let is_free =
                line.contains("//") || line.matches('"').count() % 2 == 1 || rules[at + word.len()..].starts_with('#');
            assert!(
                is_free || found.iter().any(|offer| offer.label.trim_end_matches(':') == word),
                "{word} after {line}"
            );
        }
    }
}

#[test]
fn no_text_is_too_odd() {
    let chain: String =
        (0..300).map(|n| format!("(define \"D{n}\" (if #1 (\"D{0}\" #1) (\"D{0}\" #1)))", n + 1)).collect();
    let texts = [
        r#"(define "A" ("A" #1)) (play ("A" "#,
        "(define",
        "(define \"é",
        "a: b: <é:",
        "(item <",
        ")}",
        "(\"",
        &"(".repeat(500),
    ];
    for text in texts {
        for offset in (0..=text.len() + 1).take(40) {
            assert!(text.get(ASSISTANT.complete(text, offset).range).is_some());
            assert!(ASSISTANT.hover(text, offset).is_none_or(|hover| text.get(hover.range).is_some()));
        }
    }
    let text = chain + r#"(game "A" (rules (play ("D0" "#;
    assert!(ASSISTANT.complete(&text, text.len()).items.iter().any(|offer| offer.label == "is"));
}
