//! Looks up ludemes, ludemeplexes and types by name.

use std::collections::BTreeSet;

use ludii_lang::{Definition, nearest};
use ludii_ludemes::reference::{self, Entry};
use serde::Serialize;

use crate::Assistant;

/// One meaning of a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Article {
    /// How it is called, and for a ludeme what it yields.
    pub signature: String,
    /// What it means. Code stands in backticks, and the items of a list start with `- `.
    pub meaning: String,
    /// A call that compiles, or nothing.
    pub example: String,
}

/// All that is known of a name.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Manual {
    /// Its meanings.
    pub articles: Vec<Article>,
    /// The ludemes whose names begin with it, or that yield it.
    pub related: Vec<String>,
}

impl Article {
    pub(crate) fn of_ludeme(entry: Entry, name: &str) -> Self {
        let signature = format!("{} → <{}>", entry.signature_as(name), entry.yields());
        Self { signature, meaning: entry.meaning(), example: entry.example().into() }
    }

    /// The article on a ludemeplex, from the comment above it.
    pub fn of_definition(definition: &Definition) -> Self {
        Self::of_define(&definition.name, definition.parameters, &definition.doc)
    }

    /// The comment is prose, then a line for each argument, then an example.
    pub(crate) fn of_define(name: &str, parameters: usize, comment: &str) -> Self {
        let markers: String = (1..=parameters).map(|number| format!(" #{number}")).collect();
        let (about, example) = comment.split_once("Example:").unwrap_or((comment, ""));
        let line = |line: &str| match line.split_once(':').filter(|(marker, _)| marker.starts_with('#')) {
            Some((marker, meaning)) => format!("{}- `{marker}`:{meaning}", if marker == "#1" { "\n" } else { "" }),
            None => line.into(),
        };
        Self {
            signature: format!("(\"{name}\"{markers})"),
            meaning: about.lines().map(line).collect::<Vec<_>>().join("\n"),
            example: example.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    pub(crate) fn of_words(signature: &str, words: impl IntoIterator<Item = &'static str>) -> Self {
        let meaning = format!("The words of this type are {}.", Vec::from_iter(words).join(", "));
        Self { signature: signature.into(), meaning, example: String::new() }
    }
}

fn spellings() -> impl Iterator<Item = (Entry, &'static str)> {
    reference::ludemes().flat_map(|entry| entry.names().iter().map(move |&name| (entry, name)))
}

impl Assistant {
    /// Looks up a ludeme such as `move Slide`, a ludemeplex, or a type such as `<role>`.
    ///
    /// Brackets and quotes around the name are ignored. A keyword alone, or the wrong case, is accepted if nothing has
    /// the exact name.
    pub fn manual(&self, name: &str) -> Option<Manual> {
        let is_type = name.starts_with('<') && name.ends_with('>');
        let name = if is_type { name.trim_matches(['<', '>']) } else { name.trim_matches(['(', ')', '"']) };
        let loosely = |other: &str| other.eq_ignore_ascii_case(name);
        let readings: [&dyn Fn(&str) -> bool; 2] = [&|other| other == name, &|other| {
            loosely(other) || other.split_once(' ').is_some_and(|(_, keyword)| loosely(keyword))
        }];
        let of_names = readings.into_iter().filter(|_| !is_type).map(|is_meant| self.named(is_meant));
        of_names.chain([of_type(&loosely)]).find(|manual| manual.articles.len() + manual.related.len() > 0)
    }

    /// The name that a misspelt one may stand for.
    pub fn nearest_name(&self, name: &str) -> Option<&str> {
        let ludemes = spellings().flat_map(|(_, name)| name.split(' ').chain([name]));
        let names =
            self.library.definitions().map(|definition| &*definition.name).chain(ludemes.map(|name| -> &str { name }));
        nearest(name.trim_matches(['(', ')', '"']), names)
    }

    fn named(&self, is_meant: &dyn Fn(&str) -> bool) -> Manual {
        let mut own: Vec<_> = spellings().filter(|(_, name)| is_meant(name)).collect();
        own.dedup_by_key(|(entry, _)| (entry.example(), entry.yields()));
        let definitions = self.library.definitions().filter(|definition| is_meant(&definition.name));
        let articles = own.into_iter().map(|(entry, name)| Article::of_ludeme(entry, name));
        let is_longer = |name: &&str| name.match_indices(' ').any(|(end, _)| is_meant(&name[..end]));
        let related: BTreeSet<_> = spellings().map(|(_, name)| name).filter(is_longer).collect();
        Manual {
            articles: articles.chain(definitions.map(Article::of_definition)).collect(),
            related: related.into_iter().map(String::from).collect(),
        }
    }
}

fn of_type(is_meant: &dyn Fn(&str) -> bool) -> Manual {
    let types = reference::keywords().into_iter().filter(|(name, _)| is_meant(name));
    let related: BTreeSet<_> =
        spellings().filter(|(entry, _)| is_meant(entry.yields())).map(|(_, name)| name).collect();
    Manual {
        articles: types.map(|(name, words)| Article::of_words(&format!("<{name}>"), words)).collect(),
        related: related.into_iter().map(String::from).collect(),
    }
}
