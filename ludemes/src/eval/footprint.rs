//! The memory that a copy of a node takes. Closures and tables are shared, and so do not count.

use super::moves::MovesOp;
use crate::prelude::*;

impl Int {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.op {
                IntOp::Field(_, _, operand) | IntOp::Bottom(_, operand) | IntOp::Table(operand, _) => operand.bytes(),
                IntOp::Add(terms) | IntOp::Subtract(terms) => terms.iter().map(Self::bytes).sum(),
                IntOp::If(parts) => parts.0.bytes() + parts.1.bytes() + parts.2.bytes(),
                IntOp::Count(region) => region.bytes(),
                _ => 0,
            }
    }
}

impl Bool {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.op {
                BoolOp::Not(operand) => operand.bytes(),
                BoolOp::All(parts) | BoolOp::Any(parts) => parts.iter().map(Self::bytes).sum(),
                BoolOp::If(parts) => parts.iter().map(Self::bytes).sum(),
                BoolOp::Compare(_, sides) => sides.iter().map(Int::bytes).sum(),
                BoolOp::Empty(_, int) | BoolOp::Occupied(_, int) | BoolOp::Enemy(int) | BoolOp::Friend(int) => {
                    int.bytes()
                }
                BoolOp::In(parts) => parts.0.bytes() + parts.1.bytes(),
                _ => 0,
            }
    }
}

impl Region {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.op {
                RegionOp::Table(int, _) | RegionOp::Owned(_, _, int) => int.bytes(),
                RegionOp::Union(parts) | RegionOp::Intersection(parts) => parts.iter().map(Self::bytes).sum(),
                RegionOp::Difference(parts) => parts.iter().map(Self::bytes).sum(),
                RegionOp::If(parts) => parts.0.bytes() + parts.1.bytes() + parts.2.bytes(),
                RegionOp::Filter(parts) => parts.0.bytes() + parts.1.bytes(),
                _ => 0,
            }
    }
}

impl Moves {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.op {
                MovesOp::All(parts) | MovesOp::Priority(parts) => parts.iter().map(Self::bytes).sum(),
                MovesOp::Follow(parts) => parts.iter().map(Self::bytes).sum(),
                MovesOp::If(parts) => parts.0.bytes() + parts.1.bytes() + parts.2.as_ref().map_or(0, Self::bytes),
                MovesOp::Guarded(parts) => parts.0.bytes() + parts.1.bytes(),
                _ => 0,
            }
    }
}
