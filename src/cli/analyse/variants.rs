//! The versions of a game that are compared: its options, and the values of a define.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use ludii_lang::syntax::{self, ElementKind};
use ludii_lang::{Sources, nearest};
use ludii_rs::{Loader, Selection, Source};

/// The most versions of one game.
const MAX_VARIANTS: usize = 64;

#[derive(Clone)]
pub(super) struct Variant {
    /// What sets it apart from the game as it was given.
    pub(super) changes: Vec<String>,
    pub(super) source: Source,
    pub(super) selection: Selection,
}

/// A define, and the values to try for it.
#[derive(Clone)]
pub(super) struct Vary {
    name: String,
    values: Vec<String>,
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, list) = text.split_once('=').ok_or("expected NAME=3..7 or NAME=3,5,8")?;
        let mut values = Vec::new();
        for item in list.split(',').map(str::trim) {
            match item.split_once("..").map(|(first, last)| (first.parse::<i32>(), last.parse::<i32>())) {
                Some((Ok(first), Ok(last))) if first <= last => {
                    values.extend((first..=last).take(MAX_VARIANTS + 1).map(|value| value.to_string()));
                }
                Some(_) => {
                    return Err(format!("`{item}` is not a range of whole numbers from the lower to the higher"));
                }
                None if item.is_empty() => return Err("a value is missing".into()),
                None => values.push(item.into()),
            }
        }
        if values.len() > MAX_VARIANTS {
            return Err(format!("at most {MAX_VARIANTS} values can be compared"));
        }
        Ok(Self { name: name.trim().trim_matches('"').into(), values })
    }
}

/// Every combination of the items and values that are asked for.
///
/// `compared` holds categories, which stand for all their items, and single `Category/Item`s.
pub(super) fn variants(base: Variant, compared: &[String], varied: &[Vary], loader: &Loader) -> Result<Vec<Variant>> {
    let categories = if compared.is_empty() { Vec::new() } else { items_by_category(&base, compared, loader)? };
    let mut variants = vec![base];
    for items in &categories {
        variants = multiply(&variants, items, |variant, item| {
            let category = item.split('/').next();
            variant.selection.options.retain(|chosen| chosen.split('/').next() != category);
            variant.selection.options.push(item.into());
            Ok(item.into())
        })?;
    }
    for Vary { name, values } in varied {
        variants = multiply(&variants, values, |variant, value| {
            variant.source = redefine(&variant.source, name, value)?;
            Ok(format!("{name}={value}"))
        })?;
    }
    Ok(variants)
}

/// Gives each variant each value. `change` tells in words what it has done.
fn multiply(
    variants: &[Variant],
    values: &[String],
    change: impl Fn(&mut Variant, &str) -> Result<String>,
) -> Result<Vec<Variant>> {
    ensure!(variants.len() * values.len() <= MAX_VARIANTS, "at most {MAX_VARIANTS} versions of a game can be compared");
    let changed = |(variant, value): (&Variant, &String)| {
        let mut variant = variant.clone();
        let words = change(&mut variant, value)?;
        variant.changes.push(words);
        Ok(variant)
    };
    variants.iter().flat_map(|variant| values.iter().map(move |value| (variant, value))).map(changed).collect()
}

fn items_by_category(base: &Variant, compared: &[String], loader: &Loader) -> Result<Vec<Vec<String>>> {
    let game = loader.load(&base.source, &base.selection)?;
    let mut chosen = vec![Vec::new(); game.options().len()];
    for wanted in compared {
        let before = chosen.concat().len();
        for (category, chosen) in game.options().iter().zip(&mut chosen) {
            let is_wanted = |path: &String| [path, &category.name].iter().any(|name| name.eq_ignore_ascii_case(wanted));
            chosen.extend(category.items.iter().map(|item| item.path.clone()).filter(is_wanted));
        }
        if chosen.concat().len() == before {
            let names: Vec<&str> = game.options().iter().map(|category| category.name.as_str()).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            bail!("{} has no option `{wanted}` to compare; its options are: {known}", base.source.name());
        }
    }
    Ok(chosen.into_iter().filter(|items| !items.is_empty()).collect())
}

/// Replaces the body of a define, and keeps the lines that follow at their numbers.
fn redefine(source: &Source, name: &str, value: &str) -> Result<Source> {
    let (mut sources, text) = (Sources::default(), source.text());
    let file = sources.add(source.name(), text);
    let tree = syntax::parse(&sources, file);
    let defines = tree.elements.iter().filter(|form| form.head(text) == Some("define")).filter_map(|form| {
        let title = form.children.iter().find(|child| child.kind == ElementKind::Str)?.span.range();
        Some((text[title.clone()].trim_matches('"'), title.end..form.span.range().end))
    });
    let defines: Vec<_> = defines.collect();
    let (_, rest) = defines.iter().find(|(known, _)| *known == name).with_context(|| {
        let advice =
            nearest(name, defines.iter().map(|(known, _)| *known)).map(|near| format!("; did you mean `{near}`?"));
        format!("{} has no (define \"{name}\" …) to vary{}", source.name(), advice.unwrap_or_default())
    })?;
    let lines = "\n".repeat(text[rest.clone()].matches('\n').count());
    Ok(source.with_text(format!("{} {value}{lines}){}", &text[..rest.start], &text[rest.end..])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_define_changes() {
        let source =
            Source::new("a.lud", "// (define \"N\" 0)\n(define \"NN\" 1)\n(define \"N\"\n (+ 2 2)) (game \"N\")");
        let changed = redefine(&source, "N", "7").unwrap();
        assert_eq!(changed.text(), "// (define \"N\" 0)\n(define \"NN\" 1)\n(define \"N\" 7\n) (game \"N\")");
    }

    #[test]
    fn ranges_and_lists_combine_within_a_limit() {
        assert_eq!("N=-1..1, 5".parse::<Vary>().unwrap().values, ["-1", "0", "1", "5"]);
        assert!(["N", "N=", "N=3..1", "N=0..2000000000"].iter().all(|text| text.parse::<Vary>().is_err()));
    }
}
