//! `(option …)`: reading the menu, choosing from it, and putting the chosen arguments in place.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::lexer::reference;
use crate::limits::{MAX_CALL_DEPTH, MAX_DIAGNOSTICS};
use crate::regroup::regroup;
use crate::substitute::{Markers, substitute};
use crate::syntax::Bracket;
use crate::token::{Shape, Token, most_starred, starred};
use crate::{Diagnostic, Expansion, ExpansionKind, Ruleset, Sources, Span};

const OPTION_FORM: &str =
    r#"write (option "Heading" <Tag> args:{ <name> … } { (item "Name" <value> … "Description") … })"#;

/// One `(option …)`: a set of items, of which exactly one is chosen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OptionCategory {
    /// The heading, such as `Board Size`.
    pub name: String,
    /// The choices, as written. Never empty.
    pub items: Vec<OptionItem>,
    /// The index of the item used when none is selected.
    pub default: usize,
    /// The index of the item in use.
    pub chosen: usize,
    /// Where the heading is written.
    pub span: Span,
}

/// One choice in an [`OptionCategory`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OptionItem {
    /// The name, such as `9x9`.
    pub name: String,
    /// The text that selects it, such as `Board Size/9x9`.
    pub path: String,
    /// The author's explanation.
    pub description: String,
    /// Where the name is written.
    pub span: Span,
}

impl OptionCategory {
    /// The item in use.
    pub fn chosen_item(&self) -> &OptionItem {
        &self.items[self.chosen]
    }
}

/// What the items of a category put in place of its references.
struct Arguments<'a> {
    tag: &'a str,
    names: Vec<&'a str>,
    /// For each item, its `<…>` groups.
    values: Vec<Vec<&'a Token>>,
}

/// All the options of a description.
#[derive(Default)]
pub(crate) struct Menu<'a> {
    pub(crate) categories: Vec<OptionCategory>,
    arguments: Vec<Arguments<'a>>,
}

impl<'a> Menu<'a> {
    /// Reads one `(option …)`.
    pub(crate) fn add(&mut self, option: &'a Token, budget: &mut Budget) -> Result<(), Diagnostic> {
        let lacks = |what| Diagnostic::error(option.span, format!("this option has no {what}")).help(OPTION_FORM);
        let parts = &option.children()[1..];
        let (name, span) =
            parts.first().and_then(|first| Some((first.string()?, first.span))).ok_or_else(|| lacks("heading"))?;
        let tag = parts.get(1).and_then(|tag| bracketed(tag).next()).ok_or_else(|| lacks("<Tag>"))?;
        let mut arrays = parts.iter().filter_map(|part| part.group(Bracket::Curly));
        let labels = parts.iter().filter(|part| matches!(part.shape, Shape::Label { .. }));
        let label = labels.min_by_key(|label| label.text().is_none_or(|name| &**name != "args"));
        if let Some((label, name)) =
            label.and_then(|label| Some((label, label.text()?))).filter(|(_, name)| &***name != "args")
        {
            let error = Diagnostic::error(label.span, format!("`option` has no argument `{name}:`"));
            return Err(error.suggest(&format!("{name}:"), ["args:"]).help(OPTION_FORM));
        }
        let names = arrays.next().filter(|_| label.is_some()).ok_or_else(|| lacks("`args:`"))?;
        let written: Vec<_> = starred(arrays.next().unwrap_or_default(), "item").collect();
        let default = most_starred(written.iter().map(|&(_, stars)| stars)).ok_or_else(|| lacks("items"))?;
        budget.visit(written.len().saturating_mul(name.len()), span)?;
        budget.visit(names.len().saturating_mul(tag.len()), span)?;

        let items = written.iter().map(|(item, _)| read_item(name, item)).collect::<Result<_, _>>()?;
        self.categories.push(OptionCategory { name: name.to_string(), items, default, chosen: default, span });
        let values =
            |item: &'a Token| item.children().iter().filter(|part| part.group(Bracket::Angle).is_some()).collect();
        let values = written.iter().map(|(item, _)| values(item)).collect();
        self.arguments.push(Arguments { tag, names: names.iter().flat_map(bracketed).collect(), values });
        Ok(())
    }

    /// The category and item that `Category/Item` names. `span` is where the path is written, if anywhere.
    pub(crate) fn find(&self, path: &str, span: Span) -> Result<(usize, usize), Diagnostic> {
        let position = |(index, category): (usize, &OptionCategory)| {
            Some((index, category.items.iter().position(|item| item.path == path)?))
        };
        self.categories.iter().enumerate().find_map(position).ok_or_else(|| self.unknown(path, span))
    }

    /// An error for each of some names that is neither that of an item nor that of one of the `rulesets`.
    pub(crate) fn unknown_among<'n>(
        &self,
        names: impl IntoIterator<Item = (&'n str, Span)>,
        rulesets: &[Ruleset],
    ) -> Vec<Diagnostic> {
        let paths = self.categories.iter().flat_map(|category| &category.items).map(|item| &*item.path);
        let known: FxHashSet<_> = paths.chain(rulesets.iter().map(|ruleset| &*ruleset.name)).collect();
        let unknown = names.into_iter().filter(|(name, _)| !known.contains(name)).take(MAX_DIAGNOSTICS);
        let error = |(name, span)| {
            Diagnostic::error(span, format!("unknown option `{name}`")).suggest(name, known.iter().copied())
        };
        unknown.map(error).collect()
    }

    fn unknown(&self, path: &str, span: Span) -> Diagnostic {
        let paths = self.categories.iter().flat_map(|category| &category.items).map(|item| &*item.path);
        let error = Diagnostic::error(span, format!("unknown option `{path}`")).suggest(path, paths);
        if self.categories.is_empty() {
            return error.note("this game has no options");
        }
        let heading = path.split('/').next().unwrap_or_default();
        let is_named = |category: &&OptionCategory| category.name.eq_ignore_ascii_case(heading);
        let any_named = self.categories.iter().any(|category| is_named(&category));
        let lines = self.categories.iter().filter(|category| !any_named || is_named(category)).map(|category| {
            let names: Vec<_> = category.items.iter().map(|item| &*item.name).collect();
            format!("\n{}: {}", category.name, names.join(", "))
        });
        error.note(format!("an option is written `Category/Item`, and the choices are{}", lines.collect::<String>()))
    }

    /// Every reference that the options declare, whether or not the chosen item gives it a value.
    pub(crate) fn references(&self) -> Vec<String> {
        self.arguments.iter().flat_map(Arguments::references).map(|(reference, _)| reference).collect()
    }

    /// The tokens with the chosen items' arguments in place of references to them.
    pub(crate) fn apply(
        &self,
        tokens: Vec<Token>,
        sources: &mut Sources,
        budget: &mut Budget,
    ) -> Result<Vec<Token>, Diagnostic> {
        if self.categories.is_empty() {
            return Ok(tokens);
        }
        let mut values = FxHashMap::default();
        for (category, arguments) in self.categories.iter().zip(&self.arguments) {
            for (reference, index) in arguments.references() {
                if let Some(&value) = arguments.values[category.chosen].get(index) {
                    values.entry(Arc::from(reference)).or_insert(value);
                }
            }
        }
        let mut out = Vec::new();
        substitute(&tokens, &mut Chosen { values, active: Vec::new(), sources, budget }, None, 0, &mut out)?;
        regroup(out)
    }
}

impl Arguments<'_> {
    /// Each reference with the index of the argument that it means. A bare `<Tag>` means the first.
    fn references(&self) -> impl Iterator<Item = (String, usize)> {
        let named = self.names.iter().enumerate().map(|(index, name)| (format!("<{}:{name}>", self.tag), index));
        named.chain([(format!("<{}>", self.tag), 0)])
    }
}

/// The names in a word such as `<size>` or `<rows><columns>`.
fn bracketed(token: &Token) -> impl Iterator<Item = &str> {
    token.word().unwrap_or_default().split('<').skip(1).filter_map(|part| Some(part.split_once('>')?.0))
}

fn read_item(heading: &str, item: &Token) -> Result<OptionItem, Diagnostic> {
    let mut strings = item.children().iter().filter_map(|part| Some((part.string()?, part.span)));
    let (name, span) =
        strings.next().ok_or_else(|| Diagnostic::error(item.span, "this item has no name").help(OPTION_FORM))?;
    let description = strings.next_back().map(|(text, _)| text.to_string()).unwrap_or_default();
    Ok(OptionItem { name: name.to_string(), path: format!("{heading}/{name}"), description, span })
}

/// The values of the chosen items, by reference.
struct Chosen<'a> {
    values: FxHashMap<Arc<str>, &'a Token>,
    /// The references being replaced, outermost first.
    active: Vec<Arc<str>>,
    sources: &'a mut Sources,
    budget: &'a mut Budget,
}

impl Markers for Chosen<'_> {
    const SIGIL: char = '<';

    fn recognise(&self, text: &str) -> Option<usize> {
        reference(text).filter(|found| self.values.contains_key(*found)).map(str::len)
    }

    fn insert(&mut self, marker: &str, span: Span, depth: usize, out: &mut Vec<Token>) -> Result<(), Diagnostic> {
        let Some((name, &value)) = self.values.get_key_value(marker) else { return Ok(()) };
        if self.active.contains(name) {
            return Err(
                Diagnostic::error(span, format!("the option {name} refers to itself")).label("so it would never end")
            );
        }
        if self.active.len() == MAX_CALL_DEPTH {
            return Err(Diagnostic::error(
                span,
                format!("options refer to each other more than {MAX_CALL_DEPTH} deep"),
            ));
        }
        self.budget.make(1, span)?;
        let expansion =
            Expansion { kind: ExpansionKind::Option, name: name.clone(), call: span, definition: value.span };
        let origin = self.sources.record(expansion);
        self.active.push(name.clone());
        substitute(value.children(), self, Some(origin), depth, out)?;
        self.active.pop();
        Ok(())
    }

    fn budget(&mut self) -> &mut Budget {
        self.budget
    }
}
