//! Changes a description so that it often still compiles. Changes of single bytes rarely get past the parser.

use std::sync::LazyLock;

use ludii_lang::Sources;
use ludii_lang::syntax::{self, Element, ElementKind};
use ludii_ludemes::reference::{self, Entry};
use ludii_ludemes::{Chance, Random};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "-2",
    "17",
    "64",
    "255",
    "256",
    "1000",
    "32768",
    "65536",
    "1000000",
    "2147483647",
    "-2147483648",
    "0.5",
    "-0.0",
    "1e30",
    "1e-30",
];
const ODDITIES: &[&str] = &["", "{}", "\"\"", "#1", "~", "<Tag:name>", "0..40", "\"A1\"..\"C3\"", "// note\n"];

static LUDEMES: LazyLock<Vec<Entry>> = LazyLock::new(|| reference::ludemes().collect());
static WORDS: LazyLock<Vec<Vec<&str>>> =
    LazyLock::new(|| reference::keywords().into_values().map(Vec::from_iter).collect());

/// The text with one element replaced, or `None` to leave this turn to the fuzzer's own mutations.
pub(crate) fn mutate(text: &str, seed: u32) -> Option<String> {
    let random = &mut Random::new(seed.into());
    if random.below(4) == 0 {
        return None;
    }
    let mut sources = Sources::default();
    let file = sources.add("", text);
    let tree = syntax::parse(&sources, file);
    let mut elements = Vec::new();
    gather(&tree.elements, &mut elements);
    let element = *pick(random, &elements)?;
    let written = sources.text(element.span);
    let replacement = match (random.below(10), element.kind) {
        (0, _) => pick(random, ODDITIES)?.to_string(),
        (1, _) => sources.text(pick(random, &elements)?.span).into(),
        (2, _) => format!("{written} {written}"),
        (_, ElementKind::Word) if written.parse::<f64>().is_ok() => match random.below(3) {
            0 => example(random, "int")?.into(),
            _ => pick(random, NUMBERS)?.to_string(),
        },
        (_, ElementKind::Word) => {
            let kin = WORDS.iter().find(|words| words.contains(&written))?;
            pick(random, kin)?.to_string()
        }
        (turn, _) => {
            let head = element.head(text)?;
            let is_named = |entry: &&Entry| entry.names().iter().any(|name| name.split(' ').next() == Some(head));
            let namesakes: Vec<_> = LUDEMES.iter().filter(is_named).collect();
            let class = pick(random, &namesakes)?.yields();
            let other = example(random, class)?;
            if turn == 3 { format!("{written} {other}") } else { other.into() }
        }
    };
    let range = element.span.range();
    Some([&text[..range.start], &replacement, &text[range.end..]].concat())
}

fn gather<'a>(elements: &'a [Element], all: &mut Vec<&'a Element>) {
    for element in elements {
        all.push(element);
        gather(&element.children, all);
    }
}

fn example(random: &mut Random, class: &str) -> Option<&'static str> {
    let examples: Vec<_> = LUDEMES.iter().filter(|entry| entry.yields() == class).collect();
    Some(pick(random, &examples)?.example())
}

fn pick<'a, T>(random: &mut Random, choices: &'a [T]) -> Option<&'a T> {
    choices.get(random.below(choices.len().max(1) as u32) as usize)
}
