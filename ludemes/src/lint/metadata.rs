//! Misspellings in `(metadata …)`, whose faulty parts are left out without stopping the game.

use ludii_lang::{Kind, Node, nearest};

use super::vocabulary::{AI, AI_LABELS, Entry, GRAPHICS, INFO, RARE_COLOURS, SECTIONS};
use super::{Linter, is_call};
use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::ludemes::advice::strategies::Advised;
use crate::prelude::*;
use crate::view::Colour;

pub(super) const ADVICE: Type = Advised::TYPE;
/// What may be computed in an entry of graphics.
const EXPRESSION: Type = <Either<Either<Region, Int>, Float>>::TYPE;
/// The words that any entry of graphics may hold.
const COMMON_WORDS: Type = <Either<Either<Role, SiteType>, bool>>::TYPE;

/// The entries of a section, which may stand in an array.
fn entries(section: &Node) -> impl Iterator<Item = &Node> {
    section.items()[1..].iter().flat_map(|item| match &item.kind {
        Kind::Array(items) => items,
        _ => std::slice::from_ref(item),
    })
}

/// Whether two words are the same to Ludii, which overlooks the case of the first letter in metadata.
fn is_spelt(word: &str, known: &str) -> bool {
    word.eq_ignore_ascii_case(known) && word.get(1..) == known.get(1..)
}

impl Linter<'_> {
    /// The faults of the `advice` that was taken from the metadata are reported as it is compiled.
    pub(super) fn metadata(&mut self, metadata: &Node, advice: &[Node]) {
        for section in entries(metadata) {
            match self.head(section, "metadata", SECTIONS.split(' ')) {
                Some("info") => entries(section).for_each(|entry| self.info(entry)),
                Some("graphics") => entries(section).for_each(|entry| self.graphics(entry)),
                Some("ai") => entries(section).for_each(|entry| self.ai(entry, advice)),
                _ => {}
            }
        }
    }

    /// The head of an entry of a section, if it is one of the `known` ones.
    fn head<'k>(
        &mut self,
        entry: &Node,
        section: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Option<&'k str> {
        let Some(head) = entry.head() else {
            self.warn(|| {
                Diagnostic::warning(entry.span, format!("expected an entry of `{section}`")).label("this is left out")
            });
            return None;
        };
        self.word(head, entry.items()[0].span, &format!("`{section}` has no entry"), known)
    }

    /// The one of the `known` words that a word is. `lack` begins the message for one that is none.
    fn word<'k>(
        &mut self,
        word: &str,
        span: Span,
        lack: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Option<&'k str> {
        let found = known.clone().find(|known| is_spelt(word, known));
        if found.is_none() {
            self.warn(|| {
                Diagnostic::warning(span, format!("{lack} `{word}`")).label("this is left out").suggest(word, known)
            });
        }
        found
    }

    fn label(&mut self, argument: &Node, head: &str, known: &str) {
        if let Some(label) = &argument.label {
            // The colon is left out of the place, so that a suggestion can replace what is there.
            let span = label.span.without_last_byte();
            self.word(&label.name, span, &format!("`{head}` has no argument"), known.split_whitespace());
        }
    }

    fn info(&mut self, entry: &Node) {
        if let Some(head) = self.head(entry, "info", INFO.split(' '))
            && let Some(stray) = entries(entry).find(|value| value.string().is_none() || value.label.is_some())
        {
            self.warn(|| {
                Diagnostic::warning(stray.span, format!("`{head}` takes text in quotes")).label("this is left out")
            });
        }
    }

    fn ai(&mut self, entry: &Node, advice: &[Node]) {
        // A string names one of Ludii's files of advice.
        if entry.string().is_some() {
            return;
        }
        self.label(entry, "ai", AI_LABELS);
        match self.head(entry, "ai", AI.split(' ')) {
            Some("alphaBeta") => entries(entry).for_each(|inner| self.ai(inner, advice)),
            Some("heuristics") if advice.iter().all(|used| used.span != entry.span) => self.expression(entry, &ADVICE),
            _ => {}
        }
    }

    fn graphics(&mut self, entry: &Node) {
        let head = self.head(entry, "graphics", GRAPHICS.iter().map(|kind| kind.head));
        let Some(kind) = GRAPHICS.iter().find(|kind| Some(kind.head) == head) else { return };
        let mut arguments = &entry.items()[1..];
        if !kind.keywords.is_empty() {
            let (word, span) =
                arguments.first().map_or(("", entry.span), |first| (first.symbol().unwrap_or(""), first.span));
            if word.is_empty() {
                let message =
                    format!("`{}` needs one of these words first: {}", kind.head, kind.keywords.replace(' ', ", "));
                return self.warn(|| Diagnostic::warning(span, message));
            }
            if self.word(word, span, &format!("`{}` has no property", kind.head), kind.keywords.split(' ')).is_none() {
                return;
            }
            arguments = &arguments[1..];
        }
        for argument in arguments {
            self.label(argument, kind.head, kind.labels);
            self.value(argument, kind);
        }
        self.names_in(entry, arguments);
    }

    fn value(&mut self, value: &Node, kind: &Entry) {
        match &value.kind {
            Kind::Symbol(word) => {
                self.role(value);
                let known = kind.words.split_whitespace().chain(COMMON_WORDS.words());
                self.word(word, value.span, &format!("`{}` has no value", kind.head), known);
            }
            Kind::Array(items) => items.iter().for_each(|item| self.value(item, kind)),
            Kind::List(items) => {
                match value.head().filter(|head| nearest(head, ["colour"]).is_some() && *head != "column") {
                    Some(head) => {
                        _ = self
                            .word(head, items[0].span, "there is no ludeme", ["colour"].into_iter())
                            .map(|_| self.colour(value))
                    }
                    None => self.expression(value, &EXPRESSION),
                }
            }
            _ => {}
        }
    }

    fn colour(&mut self, colour: &Node) {
        let is_byte = |node: &Node| matches!(node.kind, Kind::Int(0..=255));
        match &colour.items()[1..] {
            _ if Colour::read(colour).is_some() => {}
            [name] if let Some(word) = name.symbol() => {
                let names = Colour::names();
                self.word(
                    word,
                    name.span,
                    "there is no colour",
                    names.iter().map(String::as_str).chain(RARE_COLOURS.split(' ')),
                );
            }
            channels if channels.len() == 4 && channels.iter().all(is_byte) => {}
            _ => self.warn(|| {
                let help = "write a name, three numbers from 0 to 255, or a string such as \"#ff8800\"";
                Diagnostic::warning(colour.span, "this is no colour").help(help)
            }),
        }
    }

    fn expression(&mut self, node: &Node, expected: &Type) {
        match (!self.is_full()).then(|| self.mismatch(node, expected)).flatten() {
            Some(error) => self.warn(|| error),
            None => self.visit(node, expected, false),
        }
    }

    /// Checks the piece, the region and the sites that an entry of graphics is about.
    fn names_in(&mut self, entry: &Node, arguments: &[Node]) {
        let Some(game) = self.game else { return };
        let strings = |label| {
            let has_label = move |node: &&Node| node.label.as_ref().map(|label| &*label.name) == label;
            arguments.iter().filter(has_label).filter(|node| node.string().is_some())
        };
        if is_call(entry, &["piece", "show Piece", "show Check"]) {
            let is_renaming = is_call(entry, &["piece Rename", "piece ExtendName", "piece AddStateToName"]);
            strings(is_renaming.then_some("piece")).take(1).for_each(|name| self.piece_name(name, game));
        }
        if is_call(entry, &["show Symbol", "region Colour"]) {
            // The name of a symbol comes before that of its region.
            strings(None).skip(is_call(entry, &["show"]).into()).for_each(|name| self.region_name(name));
            let last = SiteType::NAMES.iter().map(|&(_, site_type)| game.equipment.space(site_type));
            let named = arguments.iter().filter_map(|node| SiteType::named(node.symbol()?)).collect::<Vec<_>>();
            let last =
                last.filter(|space| named.contains(&space.site_type) || named.is_empty()).map(Space::last_site).max();
            arguments
                .iter()
                .filter(|node| node.label.is_none())
                .for_each(|node| self.written_sites(node, last.unwrap_or(OFF)));
        }
    }
}
