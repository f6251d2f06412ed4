//! Patterns at run time, for `case` and for the binding of variables to tokens alike.

use std::sync::{Arc, OnceLock};

use super::Value;

/// The position of a field, which is known only once the type of its record has been inferred.
pub(super) type Position = Arc<OnceLock<usize>>;

#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    Any,
    /// Writes the value to a slot.
    Bind(usize),
    /// Matches what a slot already holds.
    Same(usize),
    Is(Value),
    Tuple(Vec<Pattern>),
    Field(Position, Box<Pattern>),
    Tagged(u32, Box<Pattern>),
    List(Vec<Pattern>),
    Cons(Box<[Pattern; 2]>),
    All(Vec<Pattern>),
}

impl Pattern {
    /// The pattern as the argument of a constructor. That of an index has no tag.
    pub(crate) fn under(self, tag: Option<u32>) -> Self {
        if let Some(tag) = tag { Self::Tagged(tag, Box::new(self)) } else { self }
    }

    /// Whether it leaves no part of a value unchecked.
    pub(crate) fn is_exact(&self) -> bool {
        match self {
            Self::Any | Self::Field(..) => false,
            Self::Bind(_) | Self::Same(_) | Self::Is(_) => true,
            Self::Tuple(parts) | Self::List(parts) | Self::All(parts) => parts.iter().all(Self::is_exact),
            Self::Tagged(_, argument) => argument.is_exact(),
            Self::Cons(parts) => parts.iter().all(Self::is_exact),
        }
    }

    /// Whether a value fits. Slots may be overwritten even if it does not.
    pub(crate) fn matches(&self, value: &Value, slots: &mut [Value]) -> bool {
        match self {
            Self::Any => true,
            Self::Bind(slot) => {
                slots[*slot] = value.clone();
                true
            }
            Self::Same(slot) => slots[*slot] == *value,
            Self::Is(constant) => constant == value,
            Self::Tuple(fields) => fields.iter().zip(value.fields()).all(|(field, value)| field.matches(value, slots)),
            Self::Field(position, field) => position.get().is_some_and(|&at| field.matches(value.field(at), slots)),
            Self::Tagged(tag, argument) => {
                matches!(value, Value::Tagged(found, value) if found == tag && argument.matches(value, slots))
            }
            Self::List(items) => {
                let list = value.list();
                list.len() == items.len()
                    && items.iter().zip(list.iter()).all(|(item, value)| item.matches(value, slots))
            }
            Self::Cons(parts) => value.list().split().is_some_and(|(head, tail)| {
                parts[0].matches(head, slots) && parts[1].matches(&Value::List(tail.clone()), slots)
            }),
            Self::All(patterns) => patterns.iter().all(|pattern| pattern.matches(value, slots)),
        }
    }
}
