//! Checks `std.def` and the examples in `docs/language.md`.

use ludii_lang::{Library, Selection, Sources, expand};

use crate::{check, read};

const STANDARD: &str = include_str!("../../../std.def");
const MANUAL: &str = include_str!("../../../docs/language.md");

/// What the mancala ludemeplexes expect a game to define.
const PREAMBLE: &str = r#"(define "Columns" 6) (define "PiecesOwnedBy" (count #1))"#;

#[test]
fn every_ludemeplex_documents_its_arguments_and_has_a_working_example() {
    let (mut sources, mut library) = (Sources::default(), Library::default());
    let file = sources.add("std.def", STANDARD);
    library.add(&sources, file).unwrap();
    assert!(library.definitions().count() >= 164);
    for definition in library.definitions() {
        let (name, doc) = (&definition.name, &definition.doc);
        assert!(definition.section.is_some(), "{name} is in no section");
        assert!(
            (1..=definition.parameters).all(|number| doc.contains(&format!("#{number}"))),
            "{name} lacks an argument"
        );
        let (_, example) = doc.split_once("Example: ").unwrap_or_else(|| panic!("{name} has no example"));
        assert!(example.contains(&format!("\"{name}\"")), "the example of {name} does not call it");

        let file = sources.add(name, &format!("{PREAMBLE} (game \"G\" {example})"));
        let expanded = expand(&mut sources, file, &library, &Selection::default()).unwrap().game.to_string();
        assert!(!expanded.contains("\"std."), "{name} calls a missing building block: {expanded}");
    }
}

#[test]
fn skipped_arguments_keep_their_places_through_building_blocks() {
    let expanded = |call| read(STANDARD, &format!("(game {call})"), &Selection::default()).1.unwrap().game.to_string();
    let chain = expanded(r#"("HopDiagonalSequenceCapture" ~ after:2 at:EndOfTurn)"#);
    assert_eq!(chain.matches("(between after:2 if:").count(), 2);
    assert!(chain.contains("(remove (between) at:EndOfTurn)"));
}

#[test]
fn the_manual_shows_true_expansions() {
    let blocks: Vec<_> =
        MANUAL.split("```lud\n").skip(1).filter_map(|block| Some(block.split_once("```")?.0)).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (examples, preamble): (Vec<_>, Vec<_>) = block.lines().partition(|line| line.contains("// → "));
        assert!(!examples.is_empty(), "{block}");
        for (body, expected) in examples.iter().filter_map(|line| line.split_once("// → ")) {
            check(&preamble.join("\n"), body, expected);
        }
    }
}
