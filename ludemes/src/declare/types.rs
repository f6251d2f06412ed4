//! What a parameter accepts.

use std::fmt;

/// The type of a parameter, as data.
#[derive(Clone, Copy)]
pub(crate) enum Type {
    /// A whole number, written out.
    Integer,
    /// A number with a fraction, written out.
    Decimal,
    Text,
    /// One of a set of words. `word` gives them by index, and `None` past the last.
    Keyword {
        title: &'static str,
        word: fn(usize) -> Option<&'static str>,
    },
    /// A call of a ludeme of this class, or one of the class's literals.
    Class {
        name: &'static str,
        literals: &'static [Type],
    },
    Array(&'static Type),
    Either(&'static Type, &'static Type),
}

impl Type {
    /// Visits the alternatives of this type: itself, both sides of an `Either`, and the literals of a class.
    pub(crate) fn alternatives(&self, visit: &mut impl FnMut(&Type)) {
        match self {
            Self::Either(first, second) => {
                first.alternatives(visit);
                second.alternatives(visit);
            }
            Self::Class { literals, .. } => {
                visit(self);
                literals.iter().for_each(|literal| literal.alternatives(visit));
            }
            _ => visit(self),
        }
    }

    /// Whether this is another type, or an array of it.
    pub(crate) fn takes(&self, other: &Type) -> bool {
        match (self, other) {
            (Self::Array(item), _) => item.takes(other),
            (Self::Either(first, second), Self::Either(third, fourth)) => first.takes(third) && second.takes(fourth),
            (Self::Keyword { title: name, .. }, Self::Keyword { title: other, .. })
            | (Self::Class { name, .. }, Self::Class { name: other, .. }) => name == other,
            _ => false,
        }
    }

    /// The words that may stand bare where this type is expected.
    pub(crate) fn words(&self) -> Vec<&'static str> {
        let mut words = Vec::new();
        self.alternatives(&mut |alternative| {
            if let Self::Keyword { word, .. } = alternative {
                words.extend((0..).map_while(word));
            }
        });
        words
    }

    /// The classes whose ludemes may be called where this type is expected.
    pub(crate) fn classes(&self) -> Vec<&'static str> {
        let mut classes = Vec::new();
        self.alternatives(&mut |alternative| {
            if let Self::Class { name, .. } = alternative {
                classes.push(*name);
            }
        });
        classes
    }

    /// The types of the items of an array that may stand where this type is expected.
    pub(crate) fn item_types(&self) -> Vec<&'static Type> {
        let mut items = Vec::new();
        self.alternatives(&mut |alternative| {
            if let Self::Array(item) = alternative {
                items.push(*item);
            }
        });
        items
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer => f.write_str("<int>"),
            Self::Decimal => f.write_str("<float>"),
            Self::Text => f.write_str("<string>"),
            Self::Keyword { word, .. } if word(1).is_none() => f.write_str(word(0).unwrap_or_default()),
            Self::Keyword { title: name, .. } | Self::Class { name, .. } => write!(f, "<{name}>"),
            Self::Array(item) => write!(f, "{{{item}}}"),
            Self::Either(first, second) => write!(f, "{first}|{second}"),
        }
    }
}
