//! What code may change, and so which reads it spoils.

use smallvec::SmallVec;

use super::{Local, Op};
use crate::machine::{Array, Effects, Element};

/// Code that stores to more arrays than this is taken to write everywhere.
const MOST_EXTENTS: usize = 16;

/// The bytes that an access may reach: `bytes` in every `stride`, from `start` to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Extent {
    area: u8,
    start: u64,
    end: u64,
    stride: u32,
    bytes: u32,
}

impl Extent {
    fn of(array: &Array, index: Option<i32>) -> Self {
        let (stride, bytes) = (array.stride, array.element.bytes());
        let whole = Self { area: array.area, start: array.offset.into(), end: array.end(), stride, bytes };
        index.and_then(|index| u32::try_from(index).ok()).map_or(whole, |index| {
            let start = whole.start + u64::from(index) * u64::from(stride);
            Self { start, end: start + u64::from(bytes), ..whole }
        })
    }

    fn overlaps(self, other: Self) -> bool {
        self.area == other.area && self.start < other.end && other.start < self.end && !self.interleaves(other)
    }

    /// Whether the two are different fields of the same records.
    fn interleaves(self, other: Self) -> bool {
        let (low, high) = if self.start <= other.start { (self, other) } else { (other, self) };
        let stride = u64::from(self.stride);
        let gap = (high.start - low.start).checked_rem(stride).filter(|_| self.stride == other.stride);
        gap.is_some_and(|gap| gap >= low.bytes.into() && gap + u64::from(high.bytes) <= stride)
    }
}

/// An upper bound of the memory and the locals that some code changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Writes {
    is_everywhere: bool,
    extents: SmallVec<[Extent; 1]>,
    /// A bit for each local. Distant locals share one.
    locals: u128,
}

impl Writes {
    /// What has to be assumed of code that is not known.
    pub(crate) fn everything() -> Self {
        Self { is_everywhere: true, extents: SmallVec::new(), locals: u128::MAX }
    }

    /// What an operation changes, apart from its blocks.
    pub(crate) fn of(op: &Op) -> Self {
        let mut writes = Self::default();
        match op {
            Op::Store(array, index, _) => {
                writes.extents.push(Extent::of(array, index.as_int()));
                // What the inverse has told of the array no longer holds.
                writes.extents.extend(inverse_of(array).map(|rows| Extent::of(&rows, None)));
            }
            Op::Set(local, _) => writes.locals = bit(*local),
            Op::Call(intrinsic, _) => writes.is_everywhere = matches!(intrinsic.effects(), Effects::Writes),
            Op::Choose(_) => writes.is_everywhere = true,
            _ => {}
        }
        writes
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.locals |= other.locals;
        for extent in &other.extents {
            if !self.extents.contains(extent) {
                self.extents.push(*extent);
            }
        }
        self.is_everywhere |= other.is_everywhere || self.extents.len() > MOST_EXTENTS;
        if self.is_everywhere {
            self.extents.clear();
        }
    }

    pub(crate) fn touches_memory(&self) -> bool {
        self.is_everywhere || !self.extents.is_empty()
    }

    pub(crate) fn touches_locals(&self) -> bool {
        self.locals != 0
    }

    /// Whether it may change an element of an array, or any if no index is given.
    pub(crate) fn touches(&self, array: &Array, index: Option<i32>) -> bool {
        self.is_everywhere || self.extents.iter().any(|extent| extent.overlaps(Extent::of(array, index)))
    }

    /// Whether what an operation has read or written may be different afterwards.
    pub(crate) fn spoils(&self, op: &Op) -> bool {
        match op {
            Op::Load(array, index) | Op::Store(array, index, _) => self.touches(array, index.as_int()),
            Op::Get(local) | Op::Set(local, _) => self.locals & bit(*local) != 0,
            Op::Call(intrinsic, _) => !matches!(intrinsic.effects(), Effects::Pure) && self.touches_memory(),
            _ => false,
        }
    }
}

fn bit(local: Local) -> u128 {
    1 << (local.0 % u128::BITS)
}

/// The array of sets that is the inverse of an array. Its row of 0 means nothing.
pub(crate) fn inverse_of(array: &Array) -> Option<Array> {
    array.inverse.map(|inverse| Array {
        name: "inverse",
        area: inverse.area,
        offset: inverse.offset,
        stride: inverse.stride,
        len: inverse.values,
        element: Element::Set { words: inverse.words },
        inverse: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_store_spoils_exactly_the_fields_that_share_a_byte_with_it() {
        let field = |offset, element| Array { name: "", area: 0, offset, stride: 8, len: 4, element, inverse: None };
        let spoilt = |index| {
            let writes = Writes::of(&Op::Store(field(8, Element::U16), index, 0.into()));
            (0..16).filter(|&offset| writes.touches(&field(offset, Element::I32), None)).collect::<Vec<_>>()
        };
        assert_eq!(spoilt(crate::ir::Value::Temp(crate::ir::Temp(0))), [0, 1, 5, 6, 7, 8, 9, 13, 14, 15]);
        assert_eq!(spoilt(0.into()), [0, 1, 5, 6, 7, 8, 9]);
    }
}
