//! Makes single mistakes in the shipped games, and measures how well the first diagnostic finds them.

use std::ops::Range;

use ludii_lang::syntax::{self, Bracket, Element, ElementKind};
use ludii_lang::{Diagnostic, Sources};
use ludii_ludemes::{Chance, Game, Random, Settings};

use crate::{Read, STANDARD, texts};

const MISTAKES: u64 = 500;
const KINDS: [Kind; 5] =
    [Kind::Misspelt, Kind::DroppedBracket, Kind::ExtraBracket, Kind::MissingArgument, Kind::WrongArgument];
const WRONG_ARGUMENTS: [&str; 7] = ["7", "True", "Mover", "\"Word\"", "(sites Empty)", "(move Pass)", "(is Full)"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Misspelt,
    DroppedBracket,
    ExtraBracket,
    MissingArgument,
    WrongArgument,
}

struct Mistake<'t> {
    range: Range<usize>,
    replacement: String,
    /// For a misspelling, the right spelling.
    meant: Option<&'t str>,
}

/// An element of the rules, the group that holds it, and its index there.
type Place<'e> = (&'e Element, &'e Element, usize);

fn gather<'e>(group: &'e Element, places: &mut Vec<Place<'e>>) {
    for (index, child) in group.children.iter().enumerate().filter(|(_, child)| child.kind != ElementKind::Comment) {
        places.push((child, group, index));
        gather(child, places);
    }
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

/// A letter dropped, doubled, replaced or swapped with the next.
fn misspell(name: &str, random: &mut Random) -> String {
    let mut letters: Vec<char> = name.chars().collect();
    let at = random.below(letters.len() as u32 - 1) as usize;
    match random.below(4) {
        0 => drop(letters.drain(at..=at)),
        1 => letters.insert(at, letters[at]),
        2 => letters[at] = char::from(b'a' + random.below(26) as u8),
        _ => letters.swap(at, at + 1),
    }
    letters.into_iter().collect()
}

/// A mistake at a place, if one of that kind can be made there.
fn mistake<'t>(kind: Kind, (element, group, index): Place, text: &'t str, random: &mut Random) -> Option<Mistake<'t>> {
    let (range, is_call) =
        (element.span.range(), matches!(group.kind, ElementKind::Group { bracket: Bracket::Round, .. }));
    let bracket = match element.kind {
        ElementKind::Group { bracket, .. } if bracket != Bracket::Angle => {
            Some(pick(random, &[range.start, range.end - 1]))
        }
        _ => None,
    };
    let is_argument = is_call
        && index > 0
        && element.kind != ElementKind::Label
        && !matches!(group.head(text), Some("define" | "option" | "item"));
    let change = |range, replacement: &str| Some(Mistake { range, replacement: replacement.into(), meant: None });
    match kind {
        Kind::DroppedBracket => change(bracket?..bracket? + 1, ""),
        Kind::ExtraBracket => change(bracket?..bracket?, &text[bracket?..=bracket?]),
        Kind::MissingArgument if is_argument => {
            let label = Some(&group.children[index - 1]).filter(|before| before.kind == ElementKind::Label);
            change(label.map_or(range.start, |label| label.span.range().start)..range.end, "")
        }
        Kind::WrongArgument if is_argument => change(range, pick(random, &WRONG_ARGUMENTS)),
        Kind::Misspelt => {
            let name = text[range.clone()].trim_matches(['"', ':']);
            // A string counts as a name where it calls a define. One that declares a name cannot be misspelt.
            let is_define = STANDARD.1.get(name).is_some() || text.contains(&format!("(define \"{name}\""));
            let is_use =
                element.kind != ElementKind::Str || (is_define && (group.head(text), index) != (Some("define"), 1));
            let start = range.start + usize::from(element.kind == ElementKind::Str);
            (is_use && name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then(|| Mistake {
                range: start..start + name.len(),
                replacement: misspell(name, random),
                meant: Some(name),
            })
        }
        _ => None,
    }
}

fn first_error(text: &str) -> Option<(Diagnostic, Read)> {
    let read = Read::new(text);
    let errors = match &read.expanded {
        Ok(description) => {
            let compiled = Game::compile_with(&description.game, Settings::default().advised(&description.advice));
            STANDARD.1.suggest_defines(&read.sources, read.file, compiled.err()?)
        }
        Err(errors) => errors.clone(),
    };
    Some((errors.into_iter().next()?, read))
}

#[test]
fn the_first_diagnostic_finds_a_single_mistake() {
    let games = texts("games", "lud");
    let (mut invalid, mut found, mut misspelt, mut suggested) = (0, 0, 0, 0);
    let seed = std::env::var("MISTAKES_SEED").map_or(1, |seed| seed.parse().unwrap());
    for number in 0..MISTAKES {
        let (random, kind) = (&mut Random::stream(seed, number), KINDS[number as usize % KINDS.len()]);
        let (path, text) = &games[random.below(games.len() as u32) as usize];
        let mut sources = Sources::default();
        let file = sources.add(path, text);
        let (tree, mut places) = (syntax::parse(&sources, file), Vec::new());
        tree.elements
            .iter()
            .filter(|form| form.head(text) != Some("metadata"))
            .for_each(|form| gather(form, &mut places));
        let made = std::iter::repeat_with(|| mistake(kind, pick(random, &places), text, random)).flatten().next();
        let Mistake { range, replacement, meant } = made.unwrap();

        let line = 1 + text[..range.start].matches('\n').count();
        let Some((error, read)) = first_error(&[&text[..range.start], &replacement, &text[range.end..]].concat())
        else {
            continue;
        };
        let place = read.sources.location(error.span);
        let is_found = place.file == "test.lud" && place.line == line;
        let is_suggested = meant.is_some() && error.suggestion().map(|name| name.trim_end_matches(':')) == meant;
        (invalid, found) = (invalid + 1, found + usize::from(is_found));
        (misspelt, suggested) = (misspelt + usize::from(meant.is_some()), suggested + usize::from(is_suggested));
        if !is_found || is_suggested != meant.is_some() {
            let (name, old) = (path.rsplit('/').next().unwrap(), text[range].lines().next().unwrap_or_default());
            println!("{kind:?} {name}:{line} `{old:.40}` → `{replacement}`: {place}: {error} {:?}", error.helps());
        }
    }
    println!(
        "{invalid} of {MISTAKES} invalid, {found} found on their line; {suggested} of {misspelt} misspellings mended"
    );
    assert!(invalid >= 350 && misspelt >= 70, "too few mistakes make a game invalid");
    assert!(100 * found >= 90 * invalid && 100 * suggested >= 95 * misspelt);
}

#[test]
fn several_mistakes_are_reported_at_once() {
    let errors = |start: &str, play: &str, end: &str| {
        let equipment = r#"(equipment {(board (square 3)) (piece "Disc" Each)})"#;
        let read = Read::new(&format!(
            "(game \"Test\" (players 2) {equipment} (rules (start {{{start}}}) (play {play}) (end {end})))"
        ));
        let errors = Game::compile(&read.expanded.unwrap().game).unwrap_err();
        errors.into_iter().map(|error| error.message).collect::<Vec<_>>()
    };
    assert_eq!(
        errors("", "(move Add (to (sites Emty)))", "(if (is Lien 3) (result Mover Wins))"),
        ["unknown ludeme `sites Emty`", "unknown ludeme `is Lien`", "expected <resultType>, found `Wins`"]
    );
    assert_eq!(
        errors(
            r#"(place "Dsic1" 0) (place "Disc2" coord:"Z9") (place "Dics1" 1)"#,
            "(move Add (to 0))",
            "(if True (result Mover Win))"
        ),
        ["unknown piece \"Dsic1\"", "the board has no site \"Z9\"", "unknown piece \"Dics1\""]
    );
}
