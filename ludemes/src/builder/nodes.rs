//! Makes expression nodes, and keeps track of what they read.
//!
//! A closure given to a `pure_` constructor may use its arguments and the equipment only: it is evaluated while
//! compiling if its arguments allow. Other closures may also read the state. Neither may read a binding directly,
//! unless it has set it: take [`Builder::bound`] as an argument instead. One that draws notes [`Reads::CHANCE`].

use std::sync::Arc;

use crate::eval::moves::{Effect, Generator, MovesOp, Plain};
use crate::prelude::*;

/// A rule's code.
pub(crate) trait Rule<T>: Fn(&mut Ctx) -> T + Send + Sync + 'static {}

impl<T, F: Fn(&mut Ctx) -> T + Send + Sync + 'static> Rule<T> for F {}

impl Builder {
    pub(crate) fn int(&mut self, rule: impl Rule<i32>) -> Int {
        self.reads(Reads::STATE);
        self.pure_int(rule)
    }

    pub(crate) fn pure_int(&mut self, rule: impl Rule<i32>) -> Int {
        self.int_op(IntOp::Custom(Arc::new(rule)))
    }

    pub(crate) fn int_op(&mut self, op: IntOp) -> Int {
        let own = op.reads();
        self.reads(own);
        let reads = if op.is_leaf() { own } else { self.all_reads() };
        Int::new(self, op, reads)
    }

    pub(crate) fn constant(&self, value: i32) -> Int {
        Int::new(self, IntOp::Const(value), Reads::NOTHING)
    }

    /// The value of a binding, such as `(to)`.
    pub(crate) fn bound(&mut self, binding: Binding) -> Int {
        self.int_op(IntOp::Bound(binding))
    }

    pub(crate) fn mover(&mut self) -> Int {
        self.int_op(IntOp::Mover)
    }

    pub(crate) fn last_to(&mut self) -> Int {
        self.int_op(IntOp::LastTo)
    }

    pub(crate) fn last_from(&mut self) -> Int {
        self.int_op(IntOp::LastFrom)
    }

    pub(crate) fn boolean(&mut self, rule: impl Rule<bool>) -> Bool {
        self.reads(Reads::STATE);
        self.pure_boolean(rule)
    }

    pub(crate) fn pure_boolean(&mut self, rule: impl Rule<bool>) -> Bool {
        self.bool_op(BoolOp::Custom(Arc::new(rule)))
    }

    pub(crate) fn bool_op(&mut self, op: BoolOp) -> Bool {
        self.reads(op.reads());
        Bool::new(self, op, self.all_reads())
    }

    pub(crate) fn truth(&self, value: bool) -> Bool {
        Bool::new(self, BoolOp::Const(value), Reads::NOTHING)
    }

    pub(crate) fn region(&mut self, rule: impl Rule<SiteSet>) -> Region {
        self.reads(Reads::STATE);
        self.pure_region(rule)
    }

    pub(crate) fn pure_region(&mut self, rule: impl Rule<SiteSet>) -> Region {
        self.region_op(RegionOp::Custom(Arc::new(rule)))
    }

    pub(crate) fn region_op(&mut self, op: RegionOp) -> Region {
        self.reads(op.reads());
        Region {
            op,
            cost: self.cost().saturating_add(4),
            reads: self.all_reads(),
            span: self.span(),
            sieves: Default::default(),
        }
    }

    pub(crate) fn fixed_region(&self, sites: impl Into<SiteSet>) -> Region {
        let sites: SiteSet = sites.into();
        self.spend(sites.bytes());
        Region {
            op: RegionOp::Const(Arc::new(sites)),
            cost: 1,
            reads: Reads::NOTHING,
            span: self.span(),
            sieves: Default::default(),
        }
    }

    pub(crate) fn ints(&mut self, rule: impl Rule<Values>) -> Ints {
        self.reads(Reads::STATE);
        self.pure_ints(rule)
    }

    pub(crate) fn pure_ints(&mut self, rule: impl Rule<Values>) -> Ints {
        Ints { rule: Arc::new(rule), reads: self.all_reads(), cost: self.cost().saturating_add(4), span: self.span() }
    }

    pub(crate) fn pure_float(&mut self, rule: impl Rule<f32>) -> Float {
        Float { rule: Arc::new(rule), cost: self.cost(), reads: self.all_reads() }
    }

    /// A generator that emits moves through [`Ctx::emit`]. `then` follows each of them.
    pub(crate) fn moves(&mut self, then: Option<Then>, rule: impl Rule<()>) -> Moves {
        self.moves_op(then, MovesOp::Custom(Arc::new(rule)))
    }

    /// Like [`Self::moves`], for a rule that evaluates no other moves.
    pub(crate) fn plain_moves(&mut self, then: Option<Then>, rule: impl Rule<()>) -> Moves {
        self.generator(then, Plain(rule))
    }

    /// A generator of one move that has no sites and makes the one change that `action` works out.
    pub(crate) fn effect(&mut self, then: Option<Then>, action: impl Rule<Action>) -> Moves {
        let head = Head::nowhere(MoveKind::Effect, self.is_decision());
        self.generator(then, Effect(head, action))
    }

    pub(crate) fn generator(&mut self, then: Option<Then>, generator: impl Generator + 'static) -> Moves {
        self.moves_op(then, MovesOp::Generator(Arc::new(generator)))
    }

    pub(crate) fn moves_op(&mut self, then: Option<Then>, op: MovesOp) -> Moves {
        self.reads(Reads::STATE | Reads::MOVER | Reads::BINDINGS);
        Moves {
            op,
            then,
            cost: self.cost().saturating_add(2),
            reads: self.all_reads(),
            span: self.span(),
            width: Default::default(),
            schemes: Default::default(),
        }
    }
}
