//! Explains what is under the pointer, and the call that is being typed.

use std::ops::Range;

use ludii_lang::syntax::Bracket;
use serde::Serialize;

use super::cursor::Cursor;
use super::fitting::{Scope, Spelling};
use super::slots::Wanted;
use crate::term::{Form, Term};
use crate::{Article, Assistant};

const MOST_ARTICLES: usize = 4;

/// What a word or a string means.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hover {
    /// Where it is written.
    pub range: Range<usize>,
    /// Its meaning. There are several where the text leaves it open, and there is at least one.
    pub articles: Vec<Article>,
}

/// A signature that the call at the cursor may have.
pub(crate) struct Signature {
    pub(crate) name: String,
    pub(crate) parameters: Vec<String>,
    /// The index of the parameter at the cursor.
    pub(crate) active: Option<usize>,
    pub(crate) meaning: String,
}

/// The way to the word, string or label at an offset.
pub(super) fn leaf_at(terms: &[Term], offset: usize) -> Option<Vec<usize>> {
    let covers = |term: &Term, slack: usize| {
        let holds = |range: &Range<usize>| (range.start..range.end + slack).contains(&offset);
        term.label.as_ref().is_some_and(|label| label.1.contains(&offset))
            || (!matches!(term.form, Form::Group(_)) && holds(&term.range))
    };
    Term::find(terms, &|term| covers(term, 0)).or_else(|| Term::find(terms, &|term| covers(term, 1)))
}

impl Assistant {
    /// What the ludeme, label, word, define or option at an offset of a text means.
    pub fn hover(&self, text: &str, offset: usize) -> Option<Hover> {
        let terms = Term::parse(text);
        let (scope, path) = (Scope::new(self, &terms), leaf_at(&terms, offset)?);
        let term = *Term::along(&terms, &path).last()?;
        let label = term.label.as_ref().map(|label| &label.1).filter(|range| range.contains(&offset));
        let articles: Vec<_> = match (label, term.string()) {
            (None, Some(name)) => scope.article(name, text).into_iter().collect(),
            (None, None) if term.is_marker() => option_article(&terms, text, term.word()?).into_iter().collect(),
            _ => scope.ludeme_articles(&terms, &path, label.is_some()),
        };
        (!articles.is_empty()).then(|| Hover { range: label.unwrap_or(&term.range).clone(), articles })
    }

    /// The signatures of the innermost call whose arguments the cursor is among.
    pub(crate) fn signatures(&self, text: &str, offset: usize) -> Vec<Signature> {
        let Some(Cursor { mut terms, path, typed }) = Cursor::at(text, offset) else { return Vec::new() };
        let is_call = |level: &usize| path[*level] > 0 && Term::along(&terms, &path)[level - 1].is(Bracket::Round);
        let Some(level) = (1..path.len()).rev().find(is_call) else { return Vec::new() };
        let call = path[1..level].iter().fold(&mut terms[path[0]], |term, &index| &mut term.parts[index]);
        // A keyword that is typed in full picks its signature.
        let is_keyword = |spelling: &Spelling| spelling.keywords.get(path[level] - 1) == Some(&&text[typed.clone()]);
        let keyword = Spelling::of(call).iter().any(is_keyword).then(|| &text[typed.clone()]);

        let (scope, call) = (Scope::new(self, &terms), Term::along(&terms, &path)[level - 1]);
        if let Some(name) = call.callee() {
            let Some(Article { signature, meaning, .. }) = scope.article(name, text) else { return Vec::new() };
            let parameters = (1..=signature.matches(" #").count()).map(|number| format!("#{number}")).collect();
            return vec![Signature { name: format!("\"{name}\""), parameters, active: Some(path[level] - 1), meaning }];
        }
        let mut readings = scope.readings(call, path[level], &scope.wanted(&terms, &path[..level], Wanted::TopLevel));
        readings.retain(|reading| keyword.is_none() || reading.keyword == keyword);
        let focus = &call.parts[path[level]];
        let signatures = readings.into_iter().map(|reading| {
            let entry = reading.spelling.entry;
            let active = reading.parameters.iter().find(|parameter| scope.fits(focus, parameter.accepts()));
            let active = active.and_then(|active| entry.parameters().position(|one| one.name() == active.name()));
            let parameters = entry.parameters().map(|parameter| parameter.to_string()).collect();
            Signature { name: reading.spelling.name.into(), parameters, active, meaning: entry.meaning() }
        });
        signatures.collect()
    }
}

impl Scope<'_> {
    /// What a define is for. That of the text's own comes from the comment above it.
    pub(super) fn article(&self, name: &str, text: &str) -> Option<Article> {
        let Some(form) = self.own.get(name) else {
            return self.assistant.library.get(name).map(Article::of_definition);
        };
        let above = text.get(..form.range.start).unwrap_or_default().trim_end_matches([' ', '\t']).lines().rev();
        let mut comment: Vec<_> = above.map_while(|line| Some(line.trim().strip_prefix("//")?.trim())).collect();
        comment.reverse();
        let texts: Vec<_> = Term::all(&form.parts).filter_map(|term| term.word().or(term.string())).collect();
        let parameters = (1..).take_while(|number| texts.iter().any(|text| text.contains(&format!("#{number}"))));
        Some(Article::of_define(name, parameters.count(), &comment.join("\n")))
    }

    fn ludeme_articles(&self, terms: &[Term], path: &[usize], is_label: bool) -> Vec<Article> {
        let (along, index) = (Term::along(terms, path), path[path.len() - 1]);
        let [.., call, term] = along[..] else { return Vec::new() };
        let outer = self.wanted(terms, &path[..path.len() - 1], Wanted::TopLevel);
        let mut spellings = if matches!(outer, Wanted::Foreign) { Vec::new() } else { self.spellings(call) };
        if spellings.iter().any(|spelling| outer.admits(spelling)) {
            spellings.retain(|spelling| outer.admits(spelling));
        }
        spellings.retain(|spelling| is_label || index <= spelling.keywords.len());
        if let (true, Some(word), Wanted::OneOf(types)) =
            (spellings.is_empty(), term.word(), self.wanted(terms, path, Wanted::TopLevel))
        {
            let accepts = types.into_iter().find(|accepts| accepts.words().contains(&word));
            return accepts
                .map(|accepts| Article::of_words(&accepts.to_string(), accepts.words()))
                .into_iter()
                .collect();
        }
        spellings.into_iter().take(MOST_ARTICLES).map(|one| Article::of_ludeme(one.entry, one.name)).collect()
    }
}

/// The value that each item gives to a reference.
fn option_article(terms: &[Term], text: &str, word: &str) -> Option<Article> {
    terms.iter().find_map(|option| {
        let (reference, _, nth) = option.references().into_iter().find(|(reference, ..)| word.contains(reference))?;
        let line = |item: &Term| {
            let value = item.parts.iter().filter(|part| part.is(Bracket::Angle)).nth(nth)?;
            let written = text[value.range.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
            Some(format!("- {}: `{written}`", item.name()?))
        };
        let values: Vec<_> = option.items().filter_map(line).collect();
        let meaning = format!("The option \"{}\" decides this.\n\n{}", option.name()?, values.join("\n"));
        Some(Article { signature: reference, meaning, example: String::new() })
    })
}
