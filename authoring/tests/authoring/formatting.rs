//! The formatter changes nothing but white space, whatever it is given.

use ludii_lang::syntax::{self, Element, ElementKind};
use ludii_lang::{Selection, Sources, format_nodes};

use crate::{ASSISTANT, Read, ludiis, texts};

fn comments(text: &str) -> Vec<String> {
    fn visit(elements: &[Element], text: &str, found: &mut Vec<String>) {
        for element in elements {
            found.extend((element.kind == ElementKind::Comment).then(|| text[element.span.range()].trim_end().into()));
            visit(&element.children, text, found);
        }
    }
    let (mut sources, mut found) = (Sources::default(), Vec::new());
    let file = sources.add("", text);
    visit(&syntax::parse(&sources, file).elements, text, &mut found);
    found
}

/// All that a text expands to, or the message of its first error; and the items of its options.
fn expansion(text: &str, options: Vec<String>) -> (String, Vec<String>) {
    match Read::with(text, Selection { options, ruleset: None }).expanded {
        Ok(read) => {
            let forms = format_nodes([&read.game].into_iter().chain(&read.advice).chain(&read.metadata));
            let defaults: Vec<_> = read.options.iter().map(|option| option.default).collect();
            let rulesets: Vec<_> = read.rulesets.iter().map(|one| (&one.name, &one.options, one.is_default)).collect();
            let items = read.options.iter().flat_map(|option| &option.items).map(|item| item.path.clone());
            (format!("{forms}{defaults:?}{rulesets:?}"), items.collect())
        }
        Err(errors) => (errors[0].message.clone(), Vec::new()),
    }
}

/// Gives the number of expansions that were compared.
fn check(name: &str, text: &str, tries_options: bool) -> usize {
    let formatted = ASSISTANT.format(name, text).unwrap_or_else(|errors| panic!("{name}: {}", errors[0]));
    assert!(ASSISTANT.format(name, &formatted).unwrap() == formatted, "{name} changes again");
    assert_eq!(comments(&formatted), comments(text), "{name}");
    let (expanded, mut items) = expansion(text, Vec::new());
    assert!(expansion(&formatted, Vec::new()) == (expanded, items.clone()), "{name} expands differently");
    items.retain(|_| tries_options);
    for item in &items {
        assert!(expansion(&formatted, vec![item.clone()]) == expansion(text, vec![item.clone()]), "{name}, {item}");
    }
    1 + items.len()
}

#[test]
fn the_shipped_games_keep_their_meaning() {
    assert!(texts("games", "lud").iter().map(|(name, text)| check(name, text, true)).sum::<usize>() > 100);
}

/// Ludii's library is tried where it lies beside the checkout. `EVERY_OPTION=1` compares each item of each option too.
#[test]
fn ludiis_library_keeps_its_meaning() {
    let (games, definitions) = (ludiis("lud"), ludiis("def"));
    let tries_options = std::env::var_os("EVERY_OPTION").is_some();
    let compared: usize = games.iter().map(|(name, text)| check(name, text, tries_options)).sum();
    for (name, text) in definitions.iter().chain(&texts("std.def", "def")) {
        let read = |text: &str| {
            let (mut sources, mut library) = (Sources::default(), ludii_lang::Library::default());
            let file = sources.add(name, text);
            library.add(&sources, file).unwrap();
            library.definitions().map(|one| (one.name.clone(), one.doc.clone(), one.body())).collect::<Vec<_>>()
        };
        let formatted = ASSISTANT.format(name, text).unwrap();
        assert_eq!((read(&formatted), comments(&formatted)), (read(text), comments(text)), "{name}");
        assert_eq!(ASSISTANT.format(name, &formatted).unwrap(), formatted, "{name}");
    }
    println!("{} games, {compared} expansions, {} files of definitions", games.len(), definitions.len());
}

#[track_caller]
fn assert_layout(text: &str, expected: &str) {
    assert_eq!(ASSISTANT.format("test.lud", text).unwrap(), expected);
    check("test.lud", text, true);
}

#[test]
fn the_layout_does_not_depend_on_the_old_one() {
    let expected = "(game \"A\"\n    (players 2)\n    (equipment {\n        (board (square 3))\n        (hand Each)\n    })\n    (rules\n        (play (move Pass))))\n";
    assert_layout("(game \"A\"(players 2)(equipment{(board(square 3))(hand Each)})(rules(play(move Pass))))", expected);
    assert_layout(
        &expected.replace(' ', "\n\t").replace("\n\n", "\n").replace("\t\n", "\t").replace(')', " ) "),
        expected,
    );
}

#[test]
fn comments_stay_where_they_are() {
    assert_layout(
        "// top\n\n\n(define \"A\" // name\n// own line\n(is Empty at: // value\n0) // last\n) // after",
        "// top\n\n(define \"A\" // name\n    // own line\n    (is Empty at: // value\n        0) // last\n) // after\n",
    );
}

#[test]
fn what_touches_for_a_reason_goes_on_touching() {
    assert_layout(r#"("Call"  at:3  at:  3  {"A1".."B2"})"#, "(\"Call\" at:3 at: 3 {\"A1\"..\"B2\"})\n");
    assert_layout(
        r#"(item "A" < at: > <at:> < (dual > < ) > "")*  "#,
        "(item \"A\" <at: > <at:> <( dual> <)> \"\")*\n",
    );
    assert_layout("{(item \"A\") * (item \"B\")**}", "{(item \"A\") * (item \"B\")**}\n");
}

#[test]
fn faulty_metadata_is_copied_and_faulty_rules_are_refused() {
    assert_layout("(game   \"A\")\n(metadata  (info {\n", "(game \"A\")\n\n(metadata  (info {\n");
    assert!(ASSISTANT.format("test.lud", "(game \"A\" (players 2)").is_err());
}
