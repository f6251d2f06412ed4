//! `(rulesets …)`: named sets of options, and choosing options by them.

use rustc_hash::FxHashSet;

use crate::options::Menu;
use crate::syntax::Bracket;
use crate::token::{Shape, Token, most_starred, starred};
use crate::{Diagnostic, Selection, Span};

/// Ludii's files start every ruleset's name with this. A selection may leave it out.
const PREFIX: &str = "Ruleset/";

/// A named choice of options.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ruleset {
    /// The name as written, such as `Ruleset/Murray (Described)`.
    pub name: String,
    /// The options that it selects, each as `Category/Item`.
    pub options: Vec<String>,
    /// Whether the author starred it as the main one. As in Ludii, that does not select it.
    pub is_default: bool,
    /// Whether it was selected or, if none was, is the first whose options are all in use.
    pub is_chosen: bool,
    /// Where the name is written.
    pub span: Span,
}

impl Ruleset {
    /// The name without its leading `Ruleset/`.
    pub fn short_name(&self) -> &str {
        shorten(&self.name)
    }
}

fn shorten(name: &str) -> &str {
    name.strip_prefix(PREFIX).unwrap_or(name)
}

/// Reads the rulesets of one `(rulesets …)`.
pub(crate) fn read(form: &Token) -> Result<Vec<Ruleset>, Diagnostic> {
    let list = form.children().iter().find_map(|part| part.group(Bracket::Curly)).unwrap_or(form.children());
    let written: Vec<_> = starred(list, "ruleset").collect();
    let default = most_starred(written.iter().map(|&(_, stars)| stars));
    let read_one = |(index, &(ruleset, _)): (usize, &(&Token, usize))| {
        let parts = &ruleset.children()[1..];
        let (name, span) =
            parts.first().and_then(|first| Some((first.string()?.to_string(), first.span))).ok_or_else(|| {
                Diagnostic::error(ruleset.span, "this ruleset has no name")
                    .help(r#"write (ruleset "Ruleset/Name" { "Category/Item" … })"#)
            })?;
        // What follows a label is `variations:`, which lists alternatives and selects nothing.
        let settings = parts[1..].iter().take_while(|part| !matches!(part.shape, Shape::Label { .. }));
        let options = settings.flat_map(|part| part.children().iter().chain([part])).filter_map(Token::string);
        let options = options.map(|path| path.to_string()).collect();
        Ok(Ruleset { name, options, is_default: default == Some(index), is_chosen: false, span })
    };
    written.iter().enumerate().map(read_one).collect()
}

/// Chooses the selected ruleset's options and then the selected options, which override them.
pub(crate) fn select(selection: &Selection, menu: &mut Menu, rulesets: &mut [Ruleset]) -> Result<(), Diagnostic> {
    if let Some(name) = &selection.ruleset {
        let index = rulesets.iter().position(|ruleset| ruleset.short_name() == shorten(name));
        let index = index.ok_or_else(|| unknown(name, rulesets))?;
        let ruleset = &mut rulesets[index];
        ruleset.is_chosen = true;
        // Where a ruleset names two items of a category, Ludii takes the one that the option lists first.
        let found = ruleset.options.iter().collect::<FxHashSet<_>>();
        let known: FxHashSet<_> =
            menu.categories.iter().flat_map(|category| &category.items).map(|item| &item.path).collect();
        if let Some(path) = ruleset.options.iter().find(|path| !known.contains(path)) {
            menu.find(path, ruleset.span)?;
        }
        for category in &mut menu.categories {
            category.chosen =
                category.items.iter().position(|item| found.contains(&item.path)).unwrap_or(category.default);
        }
    }
    choose_options(&selection.options, menu)?;
    if selection.ruleset.is_none() {
        let in_use: FxHashSet<_> = menu.categories.iter().map(|category| &category.chosen_item().path).collect();
        let fits = |ruleset: &&mut Ruleset| {
            !ruleset.options.is_empty() && ruleset.options.iter().all(|path| in_use.contains(path))
        };
        if let Some(ruleset) = rulesets.iter_mut().find(fits) {
            ruleset.is_chosen = true;
        }
    }
    Ok(())
}

fn choose_options(paths: &[String], menu: &mut Menu) -> Result<(), Diagnostic> {
    let mut taken: Vec<Option<&str>> = vec![None; menu.categories.len()];
    for path in paths {
        let (category, item) = menu.find(path, Span::default())?;
        if let Some(earlier) = taken[category].replace(path).filter(|earlier| earlier != path) {
            let message = format!("the options `{earlier}` and `{path}` exclude each other");
            return Err(Diagnostic::error(Span::default(), message).help("choose one item of each category"));
        }
        menu.categories[category].chosen = item;
    }
    Ok(())
}

fn unknown(name: &str, rulesets: &[Ruleset]) -> Diagnostic {
    let names = || rulesets.iter().map(Ruleset::short_name);
    let error = Diagnostic::error(Span::default(), format!("unknown ruleset `{name}`")).suggest(shorten(name), names());
    if rulesets.is_empty() {
        return error.note("this game has no rulesets");
    }
    error.note(format!("the choices are\n{}", names().collect::<Vec<_>>().join("\n")))
}
