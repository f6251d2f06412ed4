//! Values at run time. They carry no types: a [`Colour`](super::Colour) knows how to print its own.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Function;
use super::real::Real;

/// The tag of a value with a time stamp. No union has so many constructors.
pub(super) const STAMPED: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    /// Also the unit, a Boolean, a character, an index, or the position of a constant in its enumeration.
    Int(i64),
    Real(Real),
    Text(Arc<str>),
    /// Also a record, with its fields in the order of their labels.
    Tuple(Arc<[Value]>),
    /// The position of a constructor in its union, and its argument.
    Tagged(u32, Arc<Value>),
    /// Also a multiset.
    List(List),
    Function(Function),
}

/// Well-typed code never asks a value for what it is not, so the accessors give a harmless default then.
impl Value {
    pub(crate) const UNIT: Self = Self::Int(0);

    pub(crate) fn int(&self) -> i64 {
        if let Self::Int(number) = self { *number } else { 0 }
    }

    pub(crate) fn is_true(&self) -> bool {
        self.int() != 0
    }

    pub(crate) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub(crate) fn fields(&self) -> &[Self] {
        if let Self::Tuple(fields) = self { fields } else { &[] }
    }

    pub(crate) fn field(&self, position: usize) -> &Self {
        static UNIT: Value = Value::UNIT;
        self.fields().get(position).unwrap_or(&UNIT)
    }

    pub(crate) fn list(&self) -> &List {
        static EMPTY: List = List(None);
        if let Self::List(list) = self { list } else { &EMPTY }
    }

    /// A timed token. Those of one value are neighbours in the order of values, the earliest first.
    pub(crate) fn stamped(self, time: Self) -> Self {
        Self::Tagged(STAMPED, Arc::new(Self::Tuple(Arc::new([self, time]))))
    }

    pub(crate) fn stamp(&self) -> Option<&Self> {
        if let Self::Tagged(STAMPED, pair) = self { Some(pair.field(1)) } else { None }
    }

    pub(crate) fn unstamped(&self) -> &Self {
        if let Self::Tagged(STAMPED, pair) = self { pair.field(0) } else { self }
    }

    /// The length of a list or a string, which is what working through it costs.
    pub(crate) fn length(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::List(list) => list.len(),
            _ => 0,
        }
    }

    /// The number of its parts if it shares nothing, which is what comparing, hashing or writing it costs.
    pub(crate) fn parts(&self) -> usize {
        match self {
            Self::Int(_) | Self::Real(_) | Self::Function(_) => 1,
            Self::Text(text) => 1 + text.len() / size_of::<usize>(),
            Self::Tuple(fields) => fields.iter().map(Self::parts).fold(1, usize::saturating_add),
            Self::Tagged(_, argument) => argument.parts().saturating_add(1),
            Self::List(list) => list.0.as_ref().map_or(1, |cell| cell.parts as usize),
        }
    }

    /// About the bytes that it takes if it shares nothing.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Int(_) | Self::Real(_) | Self::Function(_) => 0,
                Self::Text(text) => ALLOCATION + text.len(),
                Self::Tuple(fields) => ALLOCATION + fields.iter().map(Self::bytes).sum::<usize>(),
                Self::Tagged(_, argument) => ALLOCATION + argument.bytes(),
                Self::List(list) => list.iter().map(|item| 2 * ALLOCATION + item.bytes()).sum(),
            }
    }

    /// Moves out the values that nothing else holds, so that a long chain can be dropped without recursion.
    pub(super) fn release_into(&mut self, orphans: &mut Vec<Self>) {
        let take = |value: &mut Self| std::mem::replace(value, Self::UNIT);
        match self {
            Self::Tuple(fields) => orphans.extend(Arc::get_mut(fields).into_iter().flatten().map(take)),
            Self::Tagged(_, argument) => orphans.extend(Arc::get_mut(argument).map(take)),
            Self::List(List(Some(cell))) => {
                if let Some(Cell { head, tail, .. }) = Arc::get_mut(cell) {
                    orphans.extend([take(head), Self::List(std::mem::take(tail))]);
                }
            }
            Self::Function(function) => function.release_into(orphans),
            _ => {}
        }
    }
}

/// The bytes that a shared allocation takes besides its contents.
const ALLOCATION: usize = 24;

impl Default for Value {
    fn default() -> Self {
        Self::UNIT
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<T: IntoIterator<Item = Value>>(items: T) -> Self {
        let items: Vec<Self> = items.into_iter().collect();
        Self::List(items.into_iter().rfold(List::default(), List::with))
    }
}

/// A linked list that shares its tail. Nothing here recurses along it.
#[derive(Clone, Debug, Default)]
pub(crate) struct List(Option<Arc<Cell>>);

#[derive(Debug)]
struct Cell {
    head: Value,
    tail: List,
    length: u32,
    /// The [parts](Value::parts) of the list from here on, as far as they can be counted.
    parts: u32,
}

impl List {
    pub(crate) fn with(self, head: Value) -> Self {
        let (length, parts) = self.0.as_ref().map_or((0, 1), |cell| (cell.length, cell.parts));
        let parts = parts.saturating_add(head.parts().try_into().unwrap_or(u32::MAX));
        Self(Some(Arc::new(Cell { head, length: length.saturating_add(1), parts, tail: self })))
    }

    pub(crate) fn split(&self) -> Option<(&Value, &Self)> {
        self.0.as_deref().map(|cell| (&cell.head, &cell.tail))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |cell| cell.length as usize)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Value> {
        std::iter::successors(self.0.as_deref(), |cell| cell.tail.0.as_deref()).map(|cell| &cell.head)
    }
}

impl Drop for Cell {
    fn drop(&mut self) {
        let mut next = self.tail.0.take();
        while let Some(mut cell) = next.and_then(Arc::into_inner) {
            next = cell.tail.0.take();
        }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl Eq for List {}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for List {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.len());
        self.iter().for_each(|item| item.hash(hasher));
    }
}
