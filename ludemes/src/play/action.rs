//! The changes of state that moves are made of.

use crate::eval::prelude::*;

/// One change. Its operands are worked out when the move is listed, from the state as it is then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// Puts new pieces on a site. In a game with stacks it puts one on top, whatever the count.
    Add {
        slot: Slot,
        what: u16,
        count: u16,
        marks: Marks,
    },
    /// Puts a new piece into a stack.
    Insert {
        slot: Slot,
        level: u16,
        what: u16,
        state: u16,
    },
    /// Moves one piece. A level that is left out means the top.
    Move {
        from: Slot,
        to: Slot,
        from_level: Option<u16>,
        to_level: Option<u16>,
    },
    /// Moves some pieces of a pile, or the top ones of a stack.
    MoveSome {
        from: Slot,
        to: Slot,
        count: i32,
    },
    /// Moves a whole stack onto another, or into it at a level.
    MoveStack {
        from: Slot,
        to: Slot,
        to_level: Option<u16>,
    },
    /// Moves a piece that covers several cells, and lays it down in a state.
    MoveLarge {
        from: Slot,
        to: Slot,
        state: u16,
    },
    /// Puts a copy of the top piece of one site on another.
    Copy {
        from: Slot,
        to: Slot,
    },
    /// Takes a pile, or one level of a stack, out of the game.
    Remove {
        slot: Slot,
        level: Option<u16>,
    },
    /// Replaces the top piece with one of another component.
    Promote {
        slot: Slot,
        what: u16,
    },
    /// Makes a pile that many pieces of a component, or of the one that is there if `what` is 0.
    SetCount {
        slot: Slot,
        what: u16,
        count: i32,
    },
    /// Sets the state, value or rotation of a piece.
    Mark {
        slot: Slot,
        level: Option<u16>,
        field: Field,
        value: i32,
    },
    /// Turns up a face of a die, given by its index in the equipment's dice.
    TurnDie {
        die: u16,
        face: u16,
    },
    SetVar(Var, i32),
    AddVar(Var, i32),
    Push(List, i32),
    /// Removes the first occurrence of a value.
    Pull(List, i32),
    SetNext(i32),
    SetCounter(i32),
    Custom(Operation, [i32; 3]),
    /// Evaluates a consequence and applies its moves.
    Then(Then),
    /// Leaves a value of `let` where a consequence finds it.
    Capture(Var, i32),
    /// Adds a card to those that the move picks. It has the card's component if the mover sees that.
    Choose(crate::hidden::log::Spot, u16),
}

/// A change that a ludeme has registered with `Builder::operation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Operation(pub(crate) u32);

/// The code of an [`Operation`].
pub(crate) type Change = Box<dyn Fn(&mut Ctx, [i32; 3]) + Send + Sync>;

/// The state, rotation and value of a new piece. One that is `Off` keeps what the site had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Marks {
    pub(crate) state: i16,
    pub(crate) rotation: i8,
    pub(crate) value: i32,
}

impl Marks {
    pub(crate) const NONE: Self = Self { state: -1, rotation: -1, value: -1 };

    pub(crate) fn new(state: i32, rotation: i32, value: i32) -> Self {
        Self {
            state: state.clamp(OFF, i16::MAX.into()) as i16,
            rotation: rotation.clamp(OFF, i8::MAX.into()) as i8,
            value,
        }
    }

    #[inline]
    pub(crate) fn over(self, piece: Piece) -> Piece {
        Piece {
            state: u16::try_from(self.state).unwrap_or(piece.state),
            rotation: u8::try_from(self.rotation).unwrap_or(piece.rotation),
            value: if self.value == OFF { piece.value } else { self.value },
            ..piece
        }
    }
}

impl Action {
    #[inline]
    pub(crate) fn add(slot: Slot, what: u16) -> Self {
        Self::Add { slot, what, count: 1, marks: Marks::NONE }
    }

    #[inline]
    pub(crate) fn move_top(from: Slot, to: Slot) -> Self {
        Self::Move { from, to, from_level: None, to_level: None }
    }

    #[inline]
    pub(crate) fn remove_top(slot: Slot) -> Self {
        Self::Remove { slot, level: None }
    }
}

/// A level as a rule gives it: a negative one is no level.
#[inline]
pub(crate) fn level(number: i32) -> Option<u16> {
    (number >= 0).then(|| number.min(u16::MAX.into()) as u16)
}
