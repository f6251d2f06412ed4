//! The parts of an instruction, whatever its kind.

use smallvec::{SmallVec, smallvec};

use super::{Block, Inst, Op, Temp, Value};
use crate::machine::Effects;

impl Value {
    /// The temp, unless this is a constant.
    pub(crate) fn as_temp(self) -> Option<Temp> {
        if let Self::Temp(temp) = self { Some(temp) } else { None }
    }
}

impl Op {
    /// The values that the operation itself reads, without those of its blocks.
    pub(crate) fn inputs(&self) -> SmallVec<[Value; 4]> {
        match self {
            Self::Unary(_, a) | Self::Lookup(_, a) | Self::Load(_, a) | Self::Set(_, a) | Self::If(a, _) => {
                smallvec![*a]
            }
            Self::Binary(_, a, b) | Self::Store(_, a, b) => smallvec![*a, *b],
            Self::Select(a, b, c) => smallvec![*a, *b, *c],
            Self::Call(_, arguments) => arguments.clone(),
            Self::Each(each) => smallvec![each.set],
            _ => SmallVec::new(),
        }
    }

    /// Like [`Self::inputs`], to be changed.
    pub(crate) fn inputs_mut(&mut self) -> SmallVec<[&mut Value; 4]> {
        match self {
            Self::Unary(_, a) | Self::Lookup(_, a) | Self::Load(_, a) | Self::Set(_, a) | Self::If(a, _) => {
                smallvec![a]
            }
            Self::Binary(_, a, b) | Self::Store(_, a, b) => smallvec![a, b],
            Self::Select(a, b, c) => smallvec![a, b, c],
            Self::Call(_, arguments) => arguments.iter_mut().collect(),
            Self::Each(each) => smallvec![&mut each.set],
            _ => SmallVec::new(),
        }
    }

    /// The blocks directly inside.
    pub(crate) fn children(&self) -> impl DoubleEndedIterator<Item = &Block> {
        let blocks = match self {
            Self::If(_, blocks) => [Some(&blocks[0]), Some(&blocks[1])],
            Self::Scope(_, body) | Self::Loop(body, _) | Self::Offer(body) => [Some(body), None],
            Self::Each(each) => [Some(&each.body), None],
            Self::Choose(choose) => [Some(&choose.offers), Some(&choose.overflow)],
            _ => [None, None],
        };
        blocks.into_iter().flatten()
    }

    /// The blocks directly inside.
    pub(crate) fn children_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Block> {
        let blocks = match self {
            Self::If(_, blocks) => blocks.each_mut().map(Some),
            Self::Scope(_, body) | Self::Loop(body, _) | Self::Offer(body) => [Some(body), None],
            Self::Each(each) => [Some(&mut each.body), None],
            Self::Choose(choose) => [Some(&mut choose.offers), Some(&mut choose.overflow)],
            _ => [None, None],
        };
        blocks.into_iter().flatten()
    }

    /// Whether this is a function of its inputs that is safe to work out anywhere.
    pub(crate) fn is_arithmetic(&self) -> bool {
        matches!(self, Self::Sites(_) | Self::Unary(..) | Self::Binary(..) | Self::Select(..) | Self::Lookup(..))
    }

    /// Whether this is a call that has to be made even if its result is not used.
    pub(crate) fn is_call_with_effect(&self) -> bool {
        matches!(self, Self::Call(intrinsic, _) if intrinsic.effects() > Effects::Reads)
    }

    /// Whether this can run where it would not have: it changes nothing, and calls nothing.
    pub(crate) fn is_speculable(&self) -> bool {
        self.is_arithmetic() || matches!(self, Self::Load(..) | Self::Get(_))
    }
}

impl Inst {
    /// Visits each use of a temp, also in the blocks inside.
    pub(crate) fn visit_uses(&self, visit: &mut impl FnMut(Temp)) {
        self.op.inputs().into_iter().filter_map(Value::as_temp).for_each(&mut *visit);
        self.op.children().for_each(|block| block.visit_uses(visit));
    }
}

impl Block {
    /// Whether the block ends in a break. The builder leaves no other block whose end cannot be reached.
    pub(crate) fn breaks(&self) -> bool {
        matches!(self.insts.last(), Some(Inst { op: Op::Break(_), .. }))
    }

    /// Visits each instruction before those inside it.
    pub(crate) fn visit_insts<'a>(&'a self, visit: &mut impl FnMut(&'a Inst)) {
        for inst in &self.insts {
            visit(inst);
            inst.op.children().for_each(|block| block.visit_insts(visit));
        }
    }

    /// Visits each use of a temp.
    pub(crate) fn visit_uses(&self, visit: &mut impl FnMut(Temp)) {
        self.insts.iter().for_each(|inst| inst.visit_uses(visit));
        self.result.as_temp().into_iter().for_each(visit);
    }
}
