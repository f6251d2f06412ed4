//! Defines, and libraries of them that every game may call.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::parser::parse_definitions;
use crate::syntax::{Element, ElementKind, between_quotes, unquoted};
use crate::token::{Token, lower, write};
use crate::{Diagnostic, FileId, Sources, Span};

/// A comment of the form `// === Title ===` starts a section of a library.
const SECTION_RULE: &str = "===";

/// One `(define "Name" …)`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// The name, without quotes.
    pub name: Arc<str>,
    /// The comment lines just above it, without their `//`.
    pub doc: String,
    /// The title of the last `// === Title ===` comment before it in its file.
    pub section: Option<Arc<str>>,
    /// How many arguments it reads: it has every marker from `#1` to this number.
    pub parameters: usize,
    /// Where the name is written.
    pub span: Span,
    /// Where the whole `(define …)` is written.
    pub form: Span,
    pub(crate) body: Vec<Token>,
}

impl Definition {
    /// Whether it is a building block of other definitions, which is shown by a dot in its name (`std.Ring`).
    /// These are left out of references and suggestions.
    pub(crate) fn is_internal(&self) -> bool {
        self.name.contains('.')
    }

    /// What it stands for, on one line and with its markers.
    pub fn body(&self) -> String {
        let mut text = String::new();
        write(&self.body, "\"", &mut text);
        text
    }

    pub(crate) fn read(form: Token) -> Result<Self, Diagnostic> {
        let named = form.children().get(1).and_then(|name| Some((name.string()?.clone(), name.span)));
        let (name, span) = named.ok_or_else(|| {
            Diagnostic::error(form.span, "this define has no name")
                .help(r#"write (define "Name" …), with the name in quotes"#)
        })?;
        let (form, body) = (form.span, form.into_children().split_off(2));
        let mut used = FxHashSet::default();
        collect_parameters(&body, &mut used);
        let parameters = (1..).take_while(|number| used.contains(number)).count();
        Ok(Self { name, doc: String::new(), section: None, parameters, span, form, body })
    }
}

/// The number of the marker, such as `#2`, that `text` starts with, and the marker's length.
pub(crate) fn parameter(text: &str) -> Option<(usize, usize)> {
    let rest = text.strip_prefix('#')?;
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    Some((rest[..digits].parse().ok()?, digits + 1))
}

fn collect_parameters(tokens: &[Token], used: &mut FxHashSet<usize>) {
    for token in tokens {
        if let Some(text) = token.text() {
            used.extend(text.match_indices('#').filter_map(|(start, _)| Some(parameter(&text[start..])?.0)));
        }
        collect_parameters(token.children(), used);
    }
}

/// Ludemeplexes: definitions that a game may call without defining them.
///
/// Clones are cheap. The spans in a library refer to the [`Sources`] that it was built with, so prepare the two once
/// and give each game a clone of those sources.
#[derive(Clone, Debug, Default)]
pub struct Library {
    definitions: Arc<Vec<Arc<Definition>>>,
    by_name: Arc<FxHashMap<Arc<str>, usize>>,
}

impl Library {
    /// Adds the definitions in a file, each replacing any earlier one of its name. On an error nothing is added.
    pub fn add(&mut self, sources: &Sources, file: FileId) -> Result<(), Vec<Diagnostic>> {
        let mut tree = parse_definitions(sources.contents(file), file);
        if tree.diagnostics.iter().any(Diagnostic::is_error) {
            tree.diagnostics.retain(Diagnostic::is_error);
            return Err(tree.diagnostics);
        }
        let definitions = read_file(&tree.elements, sources.contents(file)).map_err(|error| vec![error])?;
        definitions.into_iter().for_each(|definition| self.insert(Arc::new(definition)));
        Ok(())
    }

    /// Adds the definitions of a library that was built with the same sources, each replacing any of its name.
    pub fn extend(&mut self, other: &Self) {
        other.definitions.iter().for_each(|definition| self.insert(Arc::clone(definition)));
    }

    fn insert(&mut self, definition: Arc<Definition>) {
        let definitions = Arc::make_mut(&mut self.definitions);
        let index = *Arc::make_mut(&mut self.by_name).entry(definition.name.clone()).or_insert(definitions.len());
        match definitions.get_mut(index) {
            Some(earlier) => *earlier = definition,
            None => definitions.push(definition),
        }
    }

    /// Adds the nearest define to each error at a string. A misspelt call without brackets is just a string to a compiler.
    pub fn suggest_defines(&self, sources: &Sources, file: FileId, errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let (text, tree) = (sources.contents(file), crate::syntax::parse(sources, file));
        let own = tree.elements.iter().filter(|form| form.head(text) == Some("define"));
        let own = own.filter_map(|form| Some(unquoted(sources.text(form.children.get(1)?.span))));
        let names: Vec<_> = own.chain(self.definitions().map(|definition| &*definition.name)).collect();
        let suggest = |error: Diagnostic| {
            let string = between_quotes(sources.text(error.span));
            let is_open = |string: &&str| !names.contains(string) && error.suggestion().is_none();
            match string.filter(is_open) {
                Some(string) => error.suggest(string, names.iter().copied()),
                None => error,
            }
        };
        errors.into_iter().map(suggest).collect()
    }

    /// The definition of a name.
    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.by_name.get(name).map(|&index| &*self.definitions[index])
    }

    /// The definitions that are not internal, in the order in which they were first added.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().map(Arc::as_ref).filter(|definition| !definition.is_internal())
    }
}

fn read_file(elements: &[Element], text: &str) -> Result<Vec<Definition>, Diagnostic> {
    let mut definitions = Vec::new();
    let mut section = None;
    let mut doc: Vec<&str> = Vec::new();
    let mut previous_end = 0;
    for element in elements {
        let range = element.span.range();
        let line_breaks = text[previous_end..range.start].matches('\n').count();
        if line_breaks > 1 {
            doc.clear();
        }
        if element.kind == ElementKind::Comment {
            let line = text[range.start + 2..range.end].trim_end();
            let line = line.strip_prefix(' ').unwrap_or(line);
            match line.strip_prefix(SECTION_RULE).and_then(|rest| rest.strip_suffix(SECTION_RULE)) {
                Some(title) => (section, doc) = (Some(title.trim().into()), Vec::new()),
                None if line_breaks > 0 || previous_end == 0 => doc.push(line),
                None => {}
            }
        } else if element.head(text) == Some("define") {
            for form in lower(std::slice::from_ref(element), text) {
                let doc = std::mem::take(&mut doc).join("\n");
                definitions.push(Definition { doc, section: section.clone(), ..Definition::read(form)? });
            }
        } else if matches!(element.kind, ElementKind::Group { .. }) {
            return Err(Diagnostic::error(element.span, "a file of definitions may hold only `(define …)`"));
        }
        previous_end = range.end;
    }
    Ok(definitions)
}
