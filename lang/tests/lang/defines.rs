use ludii_lang::{Library, Selection, Sources};

use crate::{check, description, errors, read};

#[test]
fn a_define_is_called_with_or_without_brackets() {
    check(r#"(define "A" (mover))"#, r#""A" ("A") if:"A""#, "(mover) (mover) if:(mover)");
}

#[test]
fn a_game_may_share_its_name_with_a_define() {
    check(r#"(define "G" 1)"#, r#""G""#, "1");
}

#[test]
fn missing_and_skipped_arguments_vanish_and_extra_ones_are_ignored() {
    check(r#"(define "F" (f #1 #2))"#, r#"("F") ("F" ~ 2) ("F" 1 2 3)"#, "(f) (f 2) (f 1 2)");
}

#[test]
fn a_label_and_its_value_are_one_argument_only_when_they_touch() {
    check(r#"(define "F" (f #2 #1))"#, r#"("F" at:(to) 1) ("F" 1 at: 2)"#, "(f 1 at:(to)) (f at:1)");
}

#[test]
fn a_label_whose_argument_is_missing_takes_the_next_value_or_goes() {
    check(r#"(define "F" (f at:#1 #2))"#, r#"("F" ~ 2) ("F")"#, "(f at:2) (f)");
}

#[test]
fn arguments_join_words_and_strings() {
    check(r##"(define "F" P#1 "Pawn#1" {1..#1} -#1)"##, r#"("F" 3)"#, r#"P3 "Pawn3" {1 2 3} -3"#);
}

#[test]
fn a_name_built_from_an_argument_is_called() {
    check(r##"(define "Board2" two) (define "F" ("Board#1"))"##, r#"("F" 2)"#, "two");
}

#[test]
fn the_order_of_defines_decides_whether_an_argument_is_spread() {
    let (pair, outer) = (r#"(define "Pair" 1 2)"#, r#"(define "Outer" (f #1 and #2))"#);
    check(&format!("{pair}{outer}"), r#"("Outer" "Pair" 3)"#, "(f 1 and 2)");
    check(&format!("{outer}{pair}"), r#"("Outer" "Pair" 3)"#, "(f 1 2 and 3)");
}

#[test]
fn a_later_define_can_be_passed_by_name() {
    check(r#"(define "Twice" (#1 1) (#1 2)) (define "F" (f #1))"#, r#"("Twice" "F")"#, "(f 1) (f 2)");
}

#[test]
fn a_gap_in_the_parameters_is_an_error() {
    assert_eq!(errors(r#"(define "F" #2) (game "G" ("F" 1 2))"#), ["1:13 `#2` was not replaced by an argument"]);
}

#[test]
fn a_file_overrides_the_library_but_not_inside_the_library() {
    let library = r#"(define "A" shared) (define "B" "A" "Width")"#;
    let text = r#"(define "A" own) (define "Width" 8) (game "G" "A" "B")"#;
    let game = read(library, text, &Selection::default()).1.unwrap().game;
    assert_eq!(game.to_string(), r#"(game "G" own shared 8)"#);
}

#[test]
fn a_library_keeps_docs_overlooks_trailing_brackets_and_prefers_later_files() {
    let (mut sources, mut library) = (Sources::default(), Library::default());
    let first =
        "// === Moves ===\n\n// Stray.\n\n// One.\n// Two.\n(define \"A\" #1 #2) // After.\n(define \"std.B\" 1)";
    let file = sources.add("first.def", first);
    library.add(&sources, file).unwrap();
    let summary: Vec<_> = library
        .definitions()
        .map(|found| (&*found.name, &*found.doc, found.section.as_deref(), found.parameters))
        .collect();
    assert_eq!(summary, [("A", "One.\nTwo.", Some("Moves"), 2)]);
    assert_eq!(library.get("std.B").unwrap().doc, "");

    let before = library.clone();
    let file = sources.add("second.def", "(define \"A\" 0))");
    library.add(&sources, file).unwrap();
    assert_eq!([&before, &library].map(|library| library.get("A").unwrap().parameters), [2, 0]);
}

#[test]
fn a_repeated_define_is_a_warning() {
    let description = description(r#"(define "A" 1) (define "A" 2) (game "G" "A")"#);
    assert_eq!(description.game.to_string(), r#"(game "G" 1)"#);
    assert_eq!(description.warnings[0].message, r#""A" is defined more than once"#);
}

#[test]
fn a_node_knows_the_calls_that_it_came_through() {
    let text = r#"(define "In" (f #1)) (define "Out" ("In" #1)) (game "G" ("Out" 7))"#;
    let (sources, result) = read("", text, &Selection::default());
    let call = &result.unwrap().game.items()[2].clone();
    let chain: Vec<_> = sources.expansions(call.span).map(|expansion| sources.text(expansion.call)).collect();
    assert_eq!(chain, [r#"("In" #1)"#, r#"("Out" 7)"#]);
    assert_eq!(sources.expansions(call.items()[1].span).count(), 0);
}

#[test]
fn a_define_inside_another_takes_the_outer_arguments() {
    check(r#"(define "Outer" (define "Inner" (b #1)) (a ("Inner" 2)))"#, r#"("Outer" 3)"#, "(a (b 3))");
}
