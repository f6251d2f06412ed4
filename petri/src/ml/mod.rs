//! CPN ML: the core of Standard ML, with colour sets, multisets, time and chance.
//!
//! ```text
//! text → tokens → Expr → types inferred and code emitted, in one pass → Function → Machine → Value
//! ```

mod colour;
mod colour_functions;
mod compiler;
mod environment;
mod exception;
mod lexer;
mod library;
mod machine;
mod parser;
mod pattern;
mod real;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod value;
mod world;

use std::ops::Range;

pub(crate) use colour::{Colour, Kind};
pub(crate) use compiler::{Compiled, Compiler};
pub(crate) use environment::{Environment, Role, Variable};
pub(crate) use machine::{Fault, Function, Machine};
pub(crate) use parser::{Dialect, parse_arc, parse_code_segment, parse_delay, parse_expression, parse_guard};
pub(crate) use pattern::Pattern;
pub(crate) use syntax::{Expr, Form};
pub(crate) use types::Type;
pub(crate) use value::Value;
pub(crate) use world::{Permission, Uses, World};

/// Bytes of a text in CPN ML.
pub(crate) type Span = Range<usize>;

/// Why a text cannot be compiled.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) message: String,
    pub(crate) span: Span,
    /// Whether CPN Tools may well accept the text. Such a declaration is an error only if the net uses it.
    pub(crate) is_unsupported: bool,
}

impl Problem {
    pub(crate) fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: span.clone(), is_unsupported: false }
    }

    fn unsupported(span: &Span, construct: &str) -> Self {
        Self { is_unsupported: true, ..Self::new(span, format!("{construct} is not supported")) }
    }

    /// The message, with the words of `text` that it is about.
    pub(crate) fn quoting(&self, text: &str) -> String {
        let words = crate::error::excerpt(text.get(self.span.clone()).unwrap_or_default());
        let is_told = words.is_empty() || self.message.contains(&format!("`{words}`"));
        if is_told { self.message.clone() } else { format!("in `{words}`: {}", self.message) }
    }
}
