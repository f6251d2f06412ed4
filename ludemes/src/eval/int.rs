//! Expressions that yield an integer.

use super::expr::{Expr, Yielded};
use crate::eval::prelude::*;

/// No site, no piece or no value.
pub(crate) const OFF: i32 = -1;
/// The place just past the last site of a track.
pub(crate) const END: i32 = -2;
pub(crate) const INFINITY: i32 = 1_000_000_000;

pub(crate) type Int = Expr<i32>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum IntForm {
    Const(i32),
    Bound(Binding),
    Mover,
    Next,
    /// The owner of the top piece on the site that a binding names.
    OwnerAt(Space, Binding),
    /// See [`Builder::tally`].
    Tally,
    #[default]
    Other,
}

impl Yielded for i32 {
    type Form = IntForm;

    fn is_leaf(form: &IntForm) -> bool {
        matches!(form, IntForm::Const(_) | IntForm::Bound(_) | IntForm::Mover | IntForm::Next)
    }

    #[inline(always)]
    fn shortcut(form: &IntForm, ctx: &mut Ctx) -> Option<Self> {
        match *form {
            IntForm::Const(value) => Some(value),
            IntForm::Bound(binding) => Some(ctx.bound[binding]),
            IntForm::Mover => Some(ctx.mover()),
            IntForm::Next => Some(ctx.state.turn.next.into()),
            IntForm::OwnerAt(..) | IntForm::Tally | IntForm::Other => None,
        }
    }
}

/// One of the numbers that make up a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    What,
    Who,
    State,
    Value,
    Rotation,
    /// The size of the pile, or the height of the stack.
    Count,
}

impl Field {
    #[inline]
    pub(crate) fn of(self, piece: Piece) -> i32 {
        match self {
            Self::What => piece.what.into(),
            Self::Who => piece.who.into(),
            Self::State => piece.state.into(),
            Self::Value => piece.value,
            Self::Rotation => piece.rotation.into(),
            Self::Count => piece.count.into(),
        }
    }
}

impl Int {
    /// The value, if it is known before play.
    pub(crate) fn constant(&self) -> Option<i32> {
        if let IntForm::Const(value) = self.form { Some(value) } else { None }
    }

    /// Whether this is just the value of `binding`.
    pub(crate) fn is(&self, binding: Binding) -> bool {
        self.form == IntForm::Bound(binding)
    }
}
