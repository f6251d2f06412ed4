use ludii_lang::{Description, Selection};

use crate::{check, description, errors, read, report};

const GAME: &str = r#"(game "G" <Size> <Size:name> <End>)
(option "Size" <Size> args:{<side> <name>} {
    (item "Small" <3> <"S"> "A small board.")*
    (item "Medium" <5> <"M"> "")**
    (item "Large" <7><"L"> "")**
})
(option "End" <End> args:{<result>} { (item "Win" <Win> "") (item "Loss" <Loss> "") })
(rulesets {
    (ruleset "Ruleset/Quick" {"Size/Small" "End/Loss"})
    (ruleset "Ruleset/Long" {"Size/Large"} variations:{"End/Loss"})*
})
(metadata (info {(useFor "Size/Small" (small)) (useFor {"Ruleset/Long" "End/Win"} (long))}))"#;

fn selection(options: &[&str], ruleset: Option<&str>) -> Selection {
    Selection { options: options.iter().map(ToString::to_string).collect(), ruleset: ruleset.map(Into::into) }
}

fn select(options: &[&str], ruleset: Option<&str>) -> Description {
    read("", GAME, &selection(options, ruleset)).1.unwrap()
}

fn option(tag: &str, names: &str, values: &str) -> String {
    format!(r#"(option "{tag}" <{tag}> args:{{{names}}} {{(item "Only" {values} "")}})"#)
}

#[test]
fn the_default_is_the_first_item_with_most_stars_whatever_the_rulesets_say() {
    let description = select(&[], None);
    assert_eq!(description.game.to_string(), r#"(game "G" 5 "M" Win)"#);
    assert_eq!(description.options[0].items[0].description, "A small board.");
    assert_eq!(description.rulesets.iter().map(|ruleset| ruleset.is_default).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn options_override_the_ruleset() {
    assert_eq!(select(&[], Some("Ruleset/Long")).game.to_string(), r#"(game "G" 7 "L" Win)"#);
    let description = select(&["End/Win"], Some("Quick"));
    assert_eq!(description.game.to_string(), r#"(game "G" 3 "S" Win)"#);
    assert_eq!((description.options[0].default, description.options[0].chosen), (1, 0));
}

#[test]
fn metadata_follows_the_choice() {
    let metadata = |options| select(options, None).metadata.unwrap().to_string();
    assert_eq!(metadata(&["Size/Small"]), "(metadata (info {(small)}))");
    assert_eq!(metadata(&["Size/Large"]), "(metadata (info {(long)}))");
}

#[test]
fn faults_in_metadata_do_not_stop_the_game() {
    for metadata in
        [r#"(metadata (ai ("Chess_ai")) (a 1, <B>))"#, "(metadata (info {)", "(metadata \"open", "(metadata))"]
    {
        assert_eq!(description(&format!("(game \"G\")\n{metadata}")).game.to_string(), r#"(game "G")"#);
    }
}

#[test]
fn the_library_reaches_only_the_ai_of_the_metadata() {
    let library = r#"(define "G_ai" (bestAgent "UCT") (heuristics (score)))"#;
    let text = r#"(game "G") (metadata (info {(aliases "G_ai")}) (ai "G_ai"))"#;
    let description = read(library, text, &Selection::default()).1.unwrap();
    assert_eq!(description.advice[0].to_string(), "(heuristics (score))");
    assert!(description.metadata.unwrap().to_string().contains(r#"(aliases "G_ai")"#));
}

#[test]
fn references_join_words_and_strings() {
    check(&option("N", "<n>", "<3>"), r#"P<N> "Pawn<N:n>" {1..<N>} at:<N>"#, r#"P3 "Pawn3" {1 2 3} at:3"#);
}

#[test]
fn comparisons_are_not_angle_brackets() {
    let preamble = option("A", "<a> <b> <c>", "<(> 1 (< 2 3))> <(>= 1 2)> <<=>");
    check(&preamble, "<A:a> <A:b> (<A:c> 1 2) (< 1 <A>)", "(> 1 (< 2 3)) (>= 1 2) (<= 1 2) (< 1 (> 1 (< 2 3)))");
}

#[test]
fn options_and_defines_may_use_each_other() {
    let preamble = option("A", "<a>", r#"<("F" <B>)>"#)
        + &option("B", "<b> <none>", "<2> <>")
        + r#"(define "F" (f #1 <B> <B:none>))"#;
    check(&preamble, "<A>", "(f 2 2)");
}

#[test]
fn one_argument_may_open_a_bracket_that_another_closes() {
    let preamble = option("Dual", "<begin> <end>", "<(dual {> <})>");
    check(&preamble, "<Dual:begin> (square 3) <Dual:end>", "(dual {(square 3)})");
    let unpaired = errors(&format!("{preamble}\n(game \"G\" <Dual:begin>)"));
    assert_eq!(unpaired, ["1:59 the brackets that the chosen options put in do not pair up"]);
    assert_eq!(errors(&option("A", "<a>", "<(f 1>")), ["1:43 this `(` is never closed"]);
}

#[test]
fn a_reference_with_no_value_is_an_error() {
    let text = option("A", "<a> <b>", "<1>") + "\n(game \"G\" <A:b> <A:c>)";
    assert_eq!(errors(&text), ["2:11 the chosen item gives no value for <A:b>", "2:17 unknown option <A:c>"]);
}

#[test]
fn a_wrong_selection_lists_the_choices() {
    let selections = [
        selection(&["Size/Smal"], None),
        selection(&["Colour/Red"], None),
        selection(&[], Some("quik")),
        selection(&["End/Win", "End/Loss"], None),
    ];
    insta::assert_snapshot!(selections.map(|selection| report(GAME, &selection)).concat());
}
