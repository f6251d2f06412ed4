//! How a ludeme is declared. Argument matching, error messages and the reference all derive from the declaration.

#[macro_use]
mod macros;

pub(crate) mod args;
pub(crate) mod matching;
pub(crate) mod mismatch;
pub mod reference;
pub(crate) mod registry;
pub(crate) mod types;

use std::any::Any;
use std::fmt;

use ludii_lang::Node;

use crate::builder::{Builder, Built};
use types::Type;

/// Compiles a call from the arguments bound to its parameters.
type Build = fn(&mut Builder, &[Option<&Node>]) -> Built<Box<dyn Any>>;

/// One signature of the language.
pub(crate) struct Ludeme {
    /// The spellings, each a head with any keywords, such as `step`, `move Step` and `move Swap Pieces`.
    pub(crate) names: &'static [&'static str],
    /// The lines of the doc comment.
    pub(crate) doc: &'static [&'static str],
    /// A call that compiles in the game of `testing.rs`.
    pub(crate) example: &'static str,
    pub(crate) params: &'static [Param],
    /// The name of the class that a call yields.
    pub(crate) class: &'static str,
    pub(crate) build: Build,
}

pub(crate) struct Param {
    /// The parameter's name in Rust.
    pub(crate) ident: &'static str,
    /// Whether its argument is written `label:value`.
    pub(crate) named: bool,
    pub(crate) optional: bool,
    pub(crate) accepts: Type,
}

impl Param {
    /// The name in a description: `r#if` is `if`, and `if_afterwards` is `ifAfterwards`.
    pub(crate) fn label(&self) -> String {
        self.label_chars().collect()
    }

    pub(crate) fn is_labelled(&self, label: &str) -> bool {
        self.named
            && self.label_chars().map(|c| c.to_ascii_lowercase()).eq(label.chars().map(|c| c.to_ascii_lowercase()))
    }

    fn label_chars(&self) -> impl Iterator<Item = char> {
        let words = self.ident.trim_start_matches("r#").trim_start_matches('_').split('_');
        words.enumerate().flat_map(|(nth, word)| {
            word.chars().enumerate().map(move |(at, c)| if nth > 0 && at == 0 { c.to_ascii_uppercase() } else { c })
        })
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.named { format!("{}:", self.label()) } else { String::new() };
        let (open, close) = if self.optional { ("[", "]") } else { ("", "") };
        write!(f, "{open}{label}{}{close}", self.accepts)
    }
}

impl Ludeme {
    /// The grammar of a call under one of the names, such as `(step [<from>] <to> [stack:<boolean>])`.
    pub(crate) fn signature(&self, name: &str) -> String {
        self.params.iter().fold(format!("({name}"), |text, param| format!("{text} {param}")) + ")"
    }
}
