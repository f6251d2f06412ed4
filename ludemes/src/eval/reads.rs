//! What the value of an expression depends on.

use std::ops::BitOr;

use ludii_engine::machine::Effects;

use super::context::Binding;

/// A set of inputs. It may name more than an expression reads, never less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reads(u32);

impl Reads {
    pub(crate) const NOTHING: Self = Self(0);
    /// Every binding. Each has the bit of its index.
    pub(crate) const BINDINGS: Self = Self(0xff_ffff);
    pub(crate) const MOVER: Self = Self(1 << 24);
    pub(crate) const NEXT: Self = Self(1 << 25);
    /// Anything in the state, the mover included.
    pub(crate) const STATE: Self = Self(1 << 26);
    pub(crate) const CHANCE: Self = Self(1 << 27);
    /// Not an input: some of the moves may have consequences.
    pub(crate) const CONSEQUENCES: Self = Self(1 << 28);
    /// Not an input: an effect may put something on the agenda, which those after it have to wait for.
    pub(crate) const QUESTIONS: Self = Self(1 << 29);
    /// A value that a `let` has named. It comes with its binding, which a generator reads anyway.
    pub(crate) const LOCALS: Self = Self(1 << 30);
    /// The sites or the kind of the last move. It comes with [`Self::STATE`], and decides what a state's key covers.
    pub(crate) const LAST_MOVE: Self = Self(1 << 31);

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn any_of(self, other: impl Into<Self>) -> bool {
        self.0 & other.into().0 != 0
    }

    /// The effects of a call that works out a value from these.
    pub(crate) fn effects(self) -> Effects {
        if self.any_of(Self::CHANCE) { Effects::Appends } else { Effects::Reads }
    }

    /// Whether the binding with an index is among them.
    pub(crate) fn has_binding(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    pub(crate) fn without(self, other: impl Into<Self>) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl From<Binding> for Reads {
    fn from(binding: Binding) -> Self {
        Self(1 << binding as u32)
    }
}

impl<T: Into<Reads>> BitOr<T> for Reads {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}
