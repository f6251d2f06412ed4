use ludii_lang::syntax::{Element, ElementKind, parse};
use ludii_lang::{Kind, Selection, Sources};

use crate::{check, description, errors, read};

#[test]
fn words_are_told_apart() {
    let game = description(r#"(game "say \"a // b\"" -3 .5 2f <= 3D2 True) // note"#).game;
    let kinds: Vec<_> = game.items()[1..].iter().map(|node| node.kind.clone()).collect();
    let symbol = |text: &str| Kind::Symbol(text.into());
    let string = Kind::Str("say \"a // b\"".into());
    assert_eq!(
        kinds,
        [string, Kind::Int(-3), Kind::Float(0.5), Kind::Float(2.0), symbol("<="), symbol("3D2"), symbol("True")]
    );
}

#[test]
fn ranges_include_both_ends() {
    check("", "{0..3 5..4 3..3 -2..2}", "{0 1 2 3 5 4 3 3 -2 2}");
    check("", r#"{"A1".."B2"}"#, r#"{"A1" "A2" "B1" "B2"}"#);
    check(r#"(define "Entry" 4) (define "Exit" 2)"#, r#"{"Entry".."Exit" 0.."Exit"}"#, "{4 3 2 0 1 2}");
}

#[test]
fn sloppiness_that_ludii_accepts_is_accepted() {
    check("/-----", "((mover)) ((a) (b)) at: 1 (from: (to))", "(mover) (a) (b) at:1 (from (to))");
}

#[test]
fn several_faults_are_reported_at_once() {
    assert_eq!(
        errors("(game \"G\"\n{1, 2}\n()\n(3)\n(f at:)\n99999999999\n1..x)"),
        [
            "2:2 unexpected character `,`",
            "3:1 these brackets are empty",
            "4:2 expected a ludeme's name after `(`",
            "5:4 `at:` has no value",
            "6:1 the number 99999999999 is too large",
            "7:1 `1..x` is not a range",
        ]
    );
}

const SOUND: &str = r#"(define "Line" (is Line 3))
(game "G"
    (equipment {
        (board (square 3))
        (piece "Disc" P1)
        (piece "Cross" P2)
    })
    (rules
        (play
            (move Add (to (sites Empty)))
        )
        (end (if "Line" (result Mover Win)))
    )
)"#;

#[test]
fn a_bracket_or_quote_is_blamed_where_the_slip_is() {
    let cases = [
        ("(square 3))", "(square 3)", "4:9 this `(` is never closed"),
        ("Empty)))", "Empty))", "10:13 this `(` is never closed"),
        ("Line 3))", "Line 3)", "1:1 this `(` is never closed"),
        ("})", ")", "7:5 a `}` is missing"),
        ("(equipment {", "(equipment", "3:14 a `{` is missing"),
        ("(equipment {", "(equipment {{", "3:16 this `{` is never closed"),
        ("(play", "(play)", "9:14 one `)` too many"),
        ("(to (", "to (", "10:23 a `(` is missing"),
        ("\"Disc\"", "\"Disc", "5:16 this string is never closed"),
    ];
    for (sound, slip, expected) in cases {
        assert_eq!(errors(&SOUND.replacen(sound, slip, 1))[0], expected);
    }
}

#[test]
fn a_file_needs_a_game() {
    assert_eq!(errors("// nothing"), ["1:1 this file describes no game"]);
    assert_eq!(errors("(gaem \"G\")"), ["1:2 expected `game`, `define`, `option`, `rulesets` or `metadata`"]);
}

fn write_back(elements: &[Element], sources: &Sources, text: &mut String) {
    for element in elements {
        let ElementKind::Group { bracket, closed } = element.kind else {
            text.push_str(sources.text(element.span));
            continue;
        };
        text.push(bracket.open());
        write_back(&element.children, sources, text);
        text.extend(closed.then_some(bracket.close()));
    }
}

#[test]
fn any_text_parses_without_loss_and_expands_without_panic() {
    let pieces: Vec<_> = "(|(|)|)|{|}|<|>|\"|\"A\"|\n| | |:|at:|#1|~|..|1|é|\\|//|*|<T>|(item \"I\" |(define \"A\" |\n(game |(metadata |(option \"O\" <T> args:{<a>} {".split('|').collect();
    let visible = |text: &str| text.split_whitespace().collect::<String>();
    let mut state = 1_u64;
    for round in 0..20_000 {
        let mut next = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            pieces[(state >> 33) as usize % pieces.len()]
        };
        let text: String = (0..round % 25).map(|_| next()).collect();
        let (mut sources, result) = read("", &text, &Selection::default());
        if let Err(errors) = result {
            assert!(sources.render(&errors[0], false).contains("test.lud:"), "{text}");
        }
        let file = sources.add("again.lud", &text);
        let mut written = String::new();
        write_back(&parse(&sources, file).elements, &sources, &mut written);
        assert_eq!(visible(&written), visible(&text));
    }
}
