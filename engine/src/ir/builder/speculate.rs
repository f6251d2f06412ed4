//! Runs both arms of a small branch, and selects between their results.

use super::Builder;
use crate::ir::{Block, Op, Type, Value};

/// The most work that is done in vain to save a branch, in instructions.
const SPECULATION: usize = 5;

impl Builder {
    /// Whether both arms are cheap, and change nothing but, at their ends, a local whose value was set and is known.
    pub(super) fn can_speculate(&self, arms: [&Block; 2]) -> bool {
        let mut cost = 0;
        for insts in arms.iter().map(|arm| &arm.insts) {
            for (index, inst) in insts.iter().enumerate() {
                cost += match inst.op {
                    Op::Sites(_) => 0,
                    Op::Set(local, _) if index + 1 == insts.len() && self.is_known_from_set(local) => 0,
                    _ if !inst.op.is_speculable() || cost > SPECULATION => return false,
                    _ if self.type_of(Value::Temp(inst.result)) == Type::Set => self.width,
                    _ => 1,
                };
            }
        }
        cost <= SPECULATION
    }

    pub(super) fn speculate(&self, condition: Value, mut arms: [Block; 2]) -> Value {
        let sets = arms.each_mut().map(|arm| arm.insts.pop_if(|inst| matches!(inst.op, Op::Set(..))));
        // What an arm has learnt of its values holds only under its condition.
        arms.iter().flat_map(|arm| &arm.insts).for_each(|inst| self.relearn(inst));
        let [then, otherwise] = arms.map(|arm| self.append(arm));
        for (set, holds) in sets.into_iter().zip([true, false]) {
            if let Some(Op::Set(local, new)) = set.map(|inst| inst.op) {
                let old = self.get(local);
                self.set(
                    local,
                    if holds { self.select(condition, new, old) } else { self.select(condition, old, new) },
                );
            }
        }
        self.select(condition, then, otherwise)
    }
}
