//! `doc`: prints what a ludeme, a ludemeplex or a type means.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::anyhow;
use clap::Args;
use ludii_authoring::{Assistant, Manual};
use ludii_lang::printable;
use ludii_ludemes::reference;

use super::DefsArg;
use crate::cli::output::{BOLD, DIM, fill, print_json, prose};

const INDENT: usize = 4;

/// Explain a ludeme, a ludemeplex or a type
#[derive(Args)]
pub(crate) struct Doc {
    /// Such as `move Slide`, `StepToEmpty` or `role` [default: list all names]
    #[arg(value_name = "NAME")]
    words: Vec<String>,
    #[command(flatten)]
    defs: DefsArg,
    /// Print the entries as JSON
    #[arg(long, requires = "words")]
    json: bool,
}

impl Doc {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let loader = self.defs.loader()?;
        let words: Vec<_> = self.words.iter().flat_map(|word| word.split_whitespace()).collect();
        let manuals = look_up(&loader.assistant(), &words)?;
        if self.json {
            return print_json(&manuals);
        }
        let pages: Vec<_> = if words.is_empty() { index(&loader) } else { manuals.iter().flat_map(pages).collect() };
        Ok(write!(anstream::stdout(), "{}", pages.join("\n"))?)
    }
}

/// Takes as many words as still make a name, again and again.
fn look_up(assistant: &Assistant, mut words: &[&str]) -> anyhow::Result<Vec<Manual>> {
    let (mut manuals, whole) = (Vec::new(), words.join(" "));
    while let Some(first) = words.first() {
        let found = (1..=words.len().min(3)).rev().find_map(|n| Some((n, assistant.manual(&words[..n].join(" "))?)));
        let (used, manual) = found.ok_or_else(|| {
            let meant = assistant.nearest_name(&whole).or_else(|| assistant.nearest_name(first));
            let advice = meant.map_or("`ludii-rs doc` lists them all".into(), |name| format!("did you mean `{name}`?"));
            anyhow!("`{whole}` is no ludeme, ludemeplex or type; {advice}")
        })?;
        manuals.push(manual);
        words = &words[used..];
    }
    Ok(manuals)
}

fn pages(manual: &Manual) -> Vec<String> {
    let articles = manual.articles.iter().map(|article| {
        let signature = fill(article.signature.split(' ').map(printable), " ", 2 * INDENT);
        let paragraphs = article.meaning.split("\n\n").map(|paragraph| match paragraph.starts_with("- ") {
            true => prose(paragraph, INDENT),
            false => prose(&paragraph.replace('\n', " "), INDENT),
        });
        let example = Some(&article.example).filter(|example| !example.is_empty());
        let example = example.map(|example| format!("{DIM}Example:{DIM:#} {}", printable(example)));
        let body: Vec<_> = paragraphs.chain(example).map(|paragraph| format!("{:INDENT$}{paragraph}\n", "")).collect();
        format!("{BOLD}{signature}{BOLD:#}\n\n{}", body.join("\n"))
    });
    articles.chain((!manual.related.is_empty()).then(|| listing("See also", &manual.related))).collect()
}

fn listing(title: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let names = names.into_iter().map(|name| printable(name.as_ref()));
    format!("{BOLD}{title}{BOLD:#}\n{:INDENT$}{}\n", "", fill(names, ", ", INDENT))
}

fn index(loader: &ludii_rs::Loader) -> Vec<String> {
    let ludemes: Vec<_> = reference::ludemes().collect();
    let families = ludemes.chunk_by(|one, next| one.family() == next.family());
    let families = families
        .map(|family| listing(family[0].family(), BTreeSet::from_iter(family.iter().map(|entry| entry.names()[0]))));
    let definitions: BTreeSet<_> = loader.library().definitions().map(|definition| &*definition.name).collect();
    families.chain([listing("Ludemeplexes", definitions)]).collect()
}
