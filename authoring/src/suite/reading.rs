//! Reads a file of tests.

use ludii_lang::limits::MAX_DIAGNOSTICS;
use ludii_lang::{Diagnostic, FileId, Kind, Node, Selection, Span};

/// The version of the format, which a file may state.
const VERSION: i32 = 1;
const SETTINGS: [&str; 5] = ["options", "ruleset", "mover", "seed", "dice"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Play,
    Legal,
    Illegal,
    Only,
    Wins,
    Holds,
    Winner,
    Draw,
    GoesOn,
}

const VERBS: [(&str, Verb); 9] = [
    ("play", Verb::Play),
    ("legal", Verb::Legal),
    ("illegal", Verb::Illegal),
    ("only", Verb::Only),
    ("wins", Verb::Wins),
    ("holds", Verb::Holds),
    ("winner", Verb::Winner),
    ("draw", Verb::Draw),
    ("goesOn", Verb::GoesOn),
];

pub(super) struct Test<'n> {
    pub(super) name: &'n str,
    /// Where the name is written.
    pub(super) span: Span,
    /// The options that it asks for, if any.
    pub(super) selection: Option<Selection>,
    pub(super) mover: usize,
    pub(super) seed: u64,
    /// What chance draws first.
    pub(super) draws: Vec<u32>,
    /// The `(start …)` that replaces the game's.
    pub(super) start: Option<&'n Node>,
    pub(super) steps: Vec<Step<'n>>,
}

pub(super) struct Step<'n> {
    pub(super) verb: Verb,
    pub(super) span: Span,
    pub(super) arguments: &'n [Node],
}

pub(super) fn tests(forms: &[Node], file: FileId) -> Result<Vec<Test<'_>>, Vec<Diagnostic>> {
    let (mut tests, mut errors) = (Vec::new(), Vec::new());
    for form in forms {
        match (form.head(), form.items()) {
            (Some("version"), [_, Node { kind: Kind::Int(VERSION), .. }]) => {}
            (Some("version"), _) => {
                return Err(vec![Diagnostic::error(form.span, format!("only version {VERSION} of tests can be read"))]);
            }
            (Some("test"), _) => match test(form) {
                Ok(test) => tests.push(test),
                Err(error) => errors.push(error),
            },
            (head, _) => {
                errors.push(expected(form, r#"`(test "Name" …)`"#).suggest(head.unwrap_or_default(), ["test"]))
            }
        }
    }
    if tests.is_empty() && errors.is_empty() {
        errors.push(Diagnostic::error(Span::new(file, 0..0), "this file holds no test"));
    }
    errors.truncate(MAX_DIAGNOSTICS);
    if errors.is_empty() { Ok(tests) } else { Err(errors) }
}

fn expected(node: &Node, what: &str) -> Diagnostic {
    Diagnostic::error(node.span, format!("expected {what}"))
}

/// The number of a player who is written `P1`, `P2`, ….
pub(super) fn seat(node: &Node) -> Option<usize> {
    node.symbol()?.strip_prefix('P')?.parse().ok()
}

fn test(form: &Node) -> Result<Test<'_>, Diagnostic> {
    let named = form.items().get(1).and_then(|name| Some((name.string()?, name.span)));
    let (name, span) = named.ok_or_else(|| expected(form, "a name in quotes after `test`"))?;
    let mut test =
        Test { name, span, selection: None, mover: 1, seed: 0, draws: Vec::new(), start: None, steps: Vec::new() };
    for part in &form.items()[2..] {
        match (&part.label, part.head()) {
            (Some(label), _) => setting(&mut test, &label.name, label.span, part)?,
            (None, Some("start")) if test.start.is_none() && test.steps.is_empty() => test.start = Some(part),
            (None, Some("start")) => {
                return Err(Diagnostic::error(part.span, "a test has one `start`, before its steps"));
            }
            (None, _) => test.steps.push(step(part)?),
        }
    }
    if test.steps.is_empty() {
        return Err(Diagnostic::error(span, "this test checks nothing").help(r#"add a step such as (legal "a1")"#));
    }
    Ok(test)
}

fn setting(test: &mut Test, label: &str, span: Span, value: &Node) -> Result<(), Diagnostic> {
    let values = if let Kind::Array(items) = &value.kind { items } else { std::slice::from_ref(value) };
    let text = |node: &Node| node.string().map(String::from).ok_or_else(|| expected(node, "a string"));
    let number = |node: &Node, least: i32| match node.kind {
        Kind::Int(number) if number >= least => Ok((number - least).unsigned_abs()),
        _ => Err(expected(node, &format!("a whole number from {least} up"))),
    };
    match label {
        "options" => {
            test.selection.get_or_insert_default().options = values.iter().map(text).collect::<Result<_, _>>()?
        }
        "ruleset" => test.selection.get_or_insert_default().ruleset = Some(text(value)?),
        "mover" => test.mover = seat(value).ok_or_else(|| expected(value, "a player such as `P2`"))?,
        "seed" => test.seed = number(value, 0)?.into(),
        "dice" => test.draws = values.iter().map(|face| number(face, 1)).collect::<Result<_, _>>()?,
        _ => return Err(Diagnostic::error(span, format!("`test` has no argument `{label}:`")).suggest(label, SETTINGS)),
    }
    Ok(())
}

fn step(form: &Node) -> Result<Step<'_>, Diagnostic> {
    let (head, names) = (form.head().unwrap_or_default(), VERBS.map(|(name, _)| name));
    let Some(&(_, verb)) = VERBS.iter().find(|(name, _)| *name == head) else {
        return Err(expected(form, "a step").suggest(head, names).note(format!("the steps are {}", names.join(", "))));
    };
    let arguments = match &form.items()[1..] {
        [Node { kind: Kind::Array(items), .. }] => items,
        items => items,
    };
    let (fits, what): (fn(&Node) -> bool, _) = match verb {
        Verb::Draw | Verb::GoesOn => (|_| false, "no argument"),
        Verb::Winner => (|node| seat(node).is_some(), "a player such as `P1`"),
        Verb::Holds => (|_| true, "a condition"),
        _ => (|node| node.string().is_some_and(|text| !text.trim().is_empty()), r#"a move in quotes, such as "e2-e4""#),
    };
    match arguments.iter().find(|node| !fits(node)) {
        Some(misfit) => Err(expected(misfit, what)),
        None if arguments.is_empty() && !matches!(verb, Verb::Draw | Verb::GoesOn) => Err(expected(form, what)),
        None => Ok(Step { verb, span: form.span, arguments }),
    }
}
