//! The tree that is left once options, defines and ranges have been expanded.

use std::fmt;
use std::sync::Arc;

use crate::Span;

/// One value of an expanded description.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The argument name before the value: the `at` of `at:3`.
    pub label: Option<Label>,
    /// The value.
    pub kind: Kind,
    /// Where the value, without its label, was written.
    pub span: Span,
}

/// The name of a named argument.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The name, without the colon.
    pub name: Arc<str>,
    /// Where it was written.
    pub span: Span,
}

/// The kinds of value.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `(head argument …)`. The first item is always a symbol with no label.
    List(Vec<Node>),
    /// `{item …}`.
    Array(Vec<Node>),
    /// A bare word, such as `Mover`, `True` or `<=`.
    Symbol(Arc<str>),
    /// A string, without its quotes.
    Str(Arc<str>),
    /// A whole number.
    Int(i32),
    /// A finite number written with a point or an exponent.
    Float(f64),
}

impl Node {
    /// The symbol that a list starts with.
    pub fn head(&self) -> Option<&str> {
        match &self.kind {
            Kind::List(items) => items.first()?.symbol(),
            _ => None,
        }
    }

    /// The items of a list (its head included) or of an array. Other values have none.
    pub fn items(&self) -> &[Node] {
        match &self.kind {
            Kind::List(items) | Kind::Array(items) => items,
            _ => &[],
        }
    }

    /// This node and all that it holds, in the order of writing.
    pub fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.items().iter().rev())))
    }

    /// Whether this is a list that begins with some words, such as `move Add`.
    pub fn is_call(&self, words: &str) -> bool {
        let symbol = |nth: usize| self.items().get(nth).and_then(Node::symbol);
        self.head().is_some() && words.split(' ').enumerate().all(|(nth, word)| symbol(nth) == Some(word))
    }

    /// The lists anywhere in the tree that begin with some words.
    pub fn calls(&self, words: &str) -> impl Iterator<Item = &Node> {
        self.walk().filter(move |node| node.is_call(words))
    }

    /// Whether there is one of [`Self::calls`].
    pub fn has_call(&self, words: &str) -> bool {
        self.calls(words).next().is_some()
    }

    /// Whether an argument anywhere in the tree has a label.
    pub fn has_label(&self, name: &str) -> bool {
        self.walk().any(|node| node.label.as_ref().is_some_and(|label| &*label.name == name))
    }

    /// The text of a symbol.
    pub fn symbol(&self) -> Option<&str> {
        match &self.kind {
            Kind::Symbol(text) => Some(text),
            _ => None,
        }
    }

    /// The text of a string.
    pub fn string(&self) -> Option<&str> {
        match &self.kind {
            Kind::Str(text) => Some(text),
            _ => None,
        }
    }
}

/// Writes the node, with its label, in the syntax of a description and with no line breaks between items.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = &self.label {
            write!(f, "{}:", label.name)?;
        }
        self.kind.fmt(f)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, items, close) = match self {
            Kind::List(items) => ("(", items, ")"),
            Kind::Array(items) => ("{", items, "}"),
            Kind::Symbol(text) => return f.write_str(text),
            Kind::Str(text) => return write!(f, "\"{}\"", text.replace('"', "\\\"").replace('\n', " ")),
            Kind::Int(value) => return write!(f, "{value}"),
            Kind::Float(value) => return write!(f, "{value:?}"),
        };
        f.write_str(open)?;
        for (index, item) in items.iter().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { " " })?;
        }
        f.write_str(close)
    }
}
