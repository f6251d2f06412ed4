use ludii_lang::{Selection, nearest};

use crate::report;

fn default_report(text: &str) -> String {
    report(text, &Selection::default())
}

#[test]
fn a_fault_in_a_define_shows_the_call() {
    let text =
        "(define \"Target\" (to))\n(define \"Hop\"\n    (move Hop (\"Traget\"))\n)\n\n(game \"G\"\n\t(play \"Hop\")\n)";
    insta::assert_snapshot!(default_report(text));
}

#[test]
fn a_deep_chain_of_calls_is_shortened() {
    let defines: String = (1..20).map(|n| format!("(define \"D{n}\" (\"D{}\"))\n", n + 1)).collect();
    insta::assert_snapshot!(default_report(&format!("{defines}(game \"G\" \"D1\")")));
}

#[test]
fn a_long_line_is_cut_and_keeps_its_column() {
    let padding = "\"é\" ".repeat(500);
    insta::assert_snapshot!(default_report(&format!("(game {padding}(\"Missing\") {padding})")));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let report = default_report("(game \"G\" (\"\u{1b}[2J\u{1}\u{202e}\"))");
    assert!(report.contains("unknown define \"�[2J��\""), "{report}");
    assert!(!report.contains(['\u{1b}', '\u{1}', '\u{202e}']));
}

#[test]
fn the_nearest_name_allows_for_case_and_swaps() {
    let names = ["slide", "Slide", "Step", "to"];
    assert_eq!(
        ["Sldie", "sldie", "STEP", "ot", "Shoot"].map(|word| nearest(word, names)),
        [Some("Slide"), Some("slide"), Some("Step"), Some("to"), None]
    );
}

/// Found by fuzzing: two marks on a line, the second after letters of several bytes.
#[test]
fn marks_after_letters_of_several_bytes_are_drawn() {
    let text = r#"(define "PiecesOwnedBy" (count Cell at:(haÿÿÿÿÿÿÿÿ2))) ("Call" (passEnd NoEnd)) "#;
    let (sources, result) = crate::read(r#"(define "Call" (end "PiecesOwnedBy"))"#, text, &Default::default());
    assert!(sources.render(&result.unwrap_err()[0], false).contains("haÿÿÿÿÿÿÿÿ2"));
}
