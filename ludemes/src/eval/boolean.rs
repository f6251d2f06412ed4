//! Expressions that yield true or false.

use super::expr::{Expr, Yielded};
use crate::eval::prelude::*;

pub(crate) type Bool = Expr<bool>;

#[derive(Clone, Copy, Default)]
pub(crate) struct BoolForm {
    pub(crate) constant: Option<bool>,
    /// The value during a search for threats, where it follows from nothing counting as threatened then.
    pub(crate) without_threats: Option<bool>,
    /// Whether it is `is Empty`, or made with `not`, `and`, `or` and `if` of conditions among which that is.
    pub(crate) asks_about_emptiness: bool,
    /// Where it looks, if it is just `(is Enemy (who at:(binding)))`.
    pub(crate) enemy_at: Option<(Space, Binding)>,
}

impl Yielded for bool {
    type Form = BoolForm;

    fn is_leaf(form: &BoolForm) -> bool {
        form.constant.is_some()
    }

    #[inline(always)]
    fn shortcut(form: &BoolForm, _: &mut Ctx) -> Option<Self> {
        form.constant
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Different,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub(crate) fn lower(self, c: &Code, left: Value, right: Value) -> Value {
        match self {
            Self::Equal => c.eq(left, right),
            Self::Different => c.ne(left, right),
            Self::Less => c.lt(left, right),
            Self::AtMost => c.le(left, right),
            Self::Greater => c.gt(left, right),
            Self::AtLeast => c.ge(left, right),
        }
    }
}

impl Bool {
    /// The value, if it is known before play.
    pub(crate) fn constant(&self) -> Option<bool> {
        self.form.constant
    }
}

impl Ctx<'_> {
    /// Evaluates a condition that is true when it is left out.
    #[inline]
    pub(crate) fn allows(&mut self, condition: &Option<Bool>) -> bool {
        condition.as_ref().is_none_or(|condition| condition.eval(self))
    }

    /// Evaluates a condition that is false when it is left out.
    #[inline]
    pub(crate) fn affirms(&mut self, condition: &Option<Bool>) -> bool {
        condition.as_ref().is_some_and(|condition| condition.eval(self))
    }
}
