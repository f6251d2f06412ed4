//! The tokens on places.

use std::ops::Range;
use std::sync::Arc;

use crate::limits::MAX_MARKING_PARTS;
use crate::ml::{Colour, Fault, Kind, Value};

/// A number of equal tokens.
pub(crate) type Pile = (Value, u32);

/// The tokens on one place, in the order of their values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bag(Arc<[Pile]>);

pub(crate) fn overflow() -> Fault {
    format!("a place would hold more than {} equal tokens", u32::MAX)
}

pub(crate) fn too_large() -> Fault {
    format!("the tokens of a marking have more than {MAX_MARKING_PARTS} parts")
}

/// The [parts](Value::parts) of the values.
pub(crate) fn parts<'a>(piles: impl IntoIterator<Item = &'a Pile>) -> usize {
    piles.into_iter().map(|(value, _)| value.parts()).fold(0, usize::saturating_add)
}

pub(crate) fn total(piles: &[Pile]) -> u32 {
    piles.iter().map(|&(_, count)| count).fold(0, u32::saturating_add)
}

/// Sorts the piles from `first` on, and joins those of one value.
pub(crate) fn gather(piles: &mut Vec<Pile>, first: usize) -> Result<(), Fault> {
    piles[first..].sort_unstable();
    let mut end = first;
    for next in first..piles.len() {
        if end > first && piles[end - 1].0 == piles[next].0 {
            piles[end - 1].1 = piles[end - 1].1.checked_add(piles[next].1).ok_or_else(overflow)?;
        } else if piles[next].1 > 0 {
            piles.swap(end, next);
            end += 1;
        }
    }
    piles.truncate(end);
    Ok(())
}

impl Bag {
    pub(crate) fn new(mut piles: Vec<Pile>) -> Result<Self, Fault> {
        gather(&mut piles, 0).map(|()| Self(piles.into()))
    }

    pub(crate) fn piles(&self) -> &[Pile] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn holds_at_least(&self, tokens: u64) -> bool {
        self.0.iter().take(tokens.try_into().unwrap_or(usize::MAX)).map(|&(_, count)| u64::from(count)).sum::<u64>()
            >= tokens
    }

    /// The number of tokens of a value, whatever their stamps.
    fn count(&self, value: &Value) -> u32 {
        total(&self.0[self.span(value)])
    }

    /// Which of the piles has a value.
    fn position(&self, value: &Value) -> Option<usize> {
        self.0.binary_search_by(|(other, _)| other.cmp(value)).ok()
    }

    /// The piles of a value, which on a timed place has one for each time stamp, the earliest first.
    pub(crate) fn span(&self, value: &Value) -> Range<usize> {
        let start = self.0.partition_point(|(token, _)| token.unstamped() < value);
        start..start + self.0[start..].iter().take_while(|(token, _)| token.unstamped() == value).count()
    }

    /// The same tokens without their time stamps.
    pub(crate) fn unstamped(&self) -> Self {
        if self.0.first().is_none_or(|(token, _)| token.stamp().is_none()) {
            return self.clone();
        }
        let pile = |alike: &[Pile]| (alike[0].0.unstamped().clone(), total(alike));
        Self(self.alike().map(pile).collect())
    }

    /// The piles of each value.
    pub(crate) fn alike(&self) -> impl Iterator<Item = &[Pile]> {
        self.0.chunk_by(|one, other| one.0.stamp().is_some() && one.0.unstamped() == other.0.unstamped())
    }

    pub(crate) fn includes(&self, part: &Self) -> bool {
        part.0.iter().all(|(value, count)| self.count(value) >= *count)
    }

    /// The bag without some tokens, which it must hold, and with others.
    pub(crate) fn changed<'a>(
        &self,
        taken: impl Iterator<Item = &'a Pile>,
        given: impl Iterator<Item = &'a Pile>,
    ) -> Result<Self, Fault> {
        let mut piles = self.0.to_vec();
        for (value, count) in taken {
            let at = self.position(value).expect("an enabled binding has its tokens");
            piles[at].1 -= count;
        }
        piles.extend(given.cloned());
        Self::new(piles)
    }
}

/// A multiset as CPN Tools writes it. A very long one is cut short.
pub(crate) fn show(piles: &[Pile], colour: &Colour) -> String {
    const MOST_VALUES: usize = 200;
    const MOST_BYTES: usize = 10_000;
    let mut text = String::new();
    for (shown, (value, count)) in piles.iter().enumerate() {
        let plus = if value.stamp().is_some() { "+++" } else { "++" };
        text += if shown > 0 { plus } else { "" };
        if shown >= MOST_VALUES || text.len() > MOST_BYTES {
            return format!("{text}... ({} more values)", piles.len() - shown);
        }
        text += &format!("{count}`{}", colour.show(value));
    }
    if text.is_empty() { "empty".into() } else { text }
}

/// Whether the tokens of a colour set are all alike, so that a number is enough for them.
pub(crate) fn is_plain(colour: &Colour) -> bool {
    matches!(colour.base().kind, Kind::Unit(_))
}
