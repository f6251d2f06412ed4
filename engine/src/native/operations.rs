//! Arithmetic and the operations on sets, all without branches.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{self as clif, InstBuilder};
use smallvec::smallvec;

use super::code::fastest_nth_bit;
use super::translate::{Parts, Translator};
use crate::ir::{Binary, Type, Unary, Value};

impl Translator<'_> {
    pub(super) fn unary(&mut self, op: Unary, value: Value) -> Parts {
        let parts = self.parts(value);
        let a = parts[0];
        smallvec![match op {
            Unary::Not => self.ins().icmp_imm_u(IntCC::Equal, a, 0),
            Unary::ToInt if self.program.type_of(value) == Type::Bool => self.ins().uextend(I32, a),
            Unary::ToInt => self.ins().ireduce(I32, a),
            Unary::ToWord => self.widen(a),
            Unary::Bit => {
                let one = self.word(1);
                self.ins().ishl(one, a)
            }
            Unary::Single => return self.single(value),
            Unary::Count => {
                let first = self.ins().popcnt(a);
                let sum = parts[1..].iter().fold(first, |sum, &word| {
                    let count = self.ins().popcnt(word);
                    self.ins().iadd(sum, count)
                });
                self.ins().ireduce(I32, sum)
            }
            Unary::IsEmpty => {
                let all = parts[1..].iter().fold(a, |all, &word| self.ins().bor(all, word));
                self.ins().icmp_imm_u(IntCC::Equal, all, 0)
            }
            Unary::First => self.extreme(parts.into_iter().enumerate().rev(), |this, word| this.ins().ctz(word)),
            Unary::Last => self.extreme(parts.into_iter().enumerate(), |this, word| {
                let zeros = this.ins().clz(word);
                this.ins().bxor_imm_u(zeros, 63)
            }),
        }]
    }

    /// The member that `position` finds in the last of the words that is not zero, or -1.
    fn extreme(
        &mut self,
        words: impl Iterator<Item = (usize, clif::Value)>,
        position: fn(&mut Self, clif::Value) -> clif::Value,
    ) -> clif::Value {
        let none = self.word(u64::MAX);
        let member = words.fold(none, |found, (index, word)| {
            let position = position(self, word);
            let member = self.ins().iadd_imm_u(position, 64 * index as i64);
            self.ins().select(word, member, found)
        });
        self.ins().ireduce(I32, member)
    }

    fn single(&mut self, value: Value) -> Parts {
        let (member, one, zero) = (self.scalar(value), self.word(1), self.word(0));
        let (bit, index) = (self.ins().ishl(one, member), self.ins().ushr_imm_u(member, 6));
        let (width, is_low) = (self.program.width, self.max(value) < 64);
        let word = |place| match place {
            0 if is_low => bit,
            _ if is_low => zero,
            _ => {
                let is_here = self.ins().icmp_imm_u(IntCC::Equal, index, place as i64);
                self.ins().select(is_here, bit, zero)
            }
        };
        (0..width).map(word).collect()
    }

    pub(super) fn binary(&mut self, op: Binary, a: Value, b: Value) -> Parts {
        match op {
            Binary::Contains => return smallvec![self.contains(a, b)],
            Binary::Nth => return smallvec![self.nth(a, b)],
            Binary::Shift => return self.shift(a, b.as_int().expect("a shift's distance is a constant")),
            Binary::Divide | Binary::Remainder => return smallvec![self.divide(op == Binary::Remainder, a, b)],
            _ => {}
        }
        let is_bool = self.program.type_of(a) == Type::Bool;
        let pairs = self.parts(a).into_iter().zip(self.parts(b));
        let part = |(a, b)| match op {
            Binary::Add => self.ins().iadd(a, b),
            Binary::Subtract => self.ins().isub(a, b),
            Binary::Multiply => self.ins().imul(a, b),
            Binary::MultiplyHigh => self.ins().umulhi(a, b),
            Binary::Min => self.ins().smin(a, b),
            Binary::Max => self.ins().smax(a, b),
            Binary::And => self.ins().band(a, b),
            Binary::Or => self.ins().bor(a, b),
            Binary::Xor => self.ins().bxor(a, b),
            Binary::Without if is_bool => self.ins().icmp(IntCC::UnsignedGreaterThan, a, b),
            Binary::Without => self.ins().band_not(a, b),
            Binary::Equal => self.ins().icmp(IntCC::Equal, a, b),
            Binary::Less => self.ins().icmp(IntCC::SignedLessThan, a, b),
            Binary::Below => self.ins().icmp(IntCC::UnsignedLessThan, a, b),
            _ => unreachable!("{op:?} does not work part by part"),
        };
        pairs.map(part).collect()
    }

    /// The processor would trap on a divisor of 0, and may on -1. For both, the quotient equals the product.
    fn divide(&mut self, is_remainder: bool, a: Value, b: Value) -> clif::Value {
        let (dividend, divisor) = (self.scalar(a), self.scalar(b));
        if b.as_int().is_some_and(|divisor| divisor > 0) {
            if self.max(a) <= i32::MAX as u32 {
                return if is_remainder {
                    self.ins().urem(dividend, divisor)
                } else {
                    self.ins().udiv(dividend, divisor)
                };
            }
            return if is_remainder { self.ins().srem(dividend, divisor) } else { self.ins().sdiv(dividend, divisor) };
        }
        let (next, one) = (self.ins().iadd_imm_u(divisor, 1), self.int(1));
        let is_special = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, next, one);
        let safe = self.ins().select(is_special, one, divisor);
        if is_remainder {
            return self.ins().srem(dividend, safe);
        }
        let (product, quotient) = (self.ins().imul(dividend, divisor), self.ins().sdiv(dividend, safe));
        self.ins().select(is_special, product, quotient)
    }

    fn contains(&mut self, set: Value, member: Value) -> clif::Value {
        let (mut word, bits) =
            if self.program.type_of(set) == Type::Int { (self.scalar(set), 32) } else { self.word_for(set, member) };
        let number = self.scalar(member);
        if self.max(member) >= bits {
            let word_type = self.builder.func.dfg.value_type(word);
            let zero = self.ins().iconst(word_type, 0);
            let is_in_range = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, number, i64::from(bits));
            word = self.ins().select(is_in_range, word, zero);
        }
        let shifted = self.ins().ushr(word, number);
        let bit = self.ins().band_imm_u(shifted, 1);
        self.ins().icmp_imm_u(IntCC::NotEqual, bit, 0)
    }

    fn nth(&mut self, set: Value, rank: Value) -> clif::Value {
        let (words, rank) = (self.parts(set), self.scalar(rank));
        // The last word whose lower words have no more than `rank` members, the number of those, and its first site.
        let mut found = [words[0], self.int(0), self.int(0)];
        let mut total = self.int(0);
        for (index, &word) in (0..).zip(&words) {
            if index > 0 {
                let is_reached = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, total, rank);
                let here = [word, total, self.int(64 * index)];
                found = std::array::from_fn(|part| self.ins().select(is_reached, here[part], found[part]));
            }
            let count = self.ins().popcnt(word);
            let count = self.ins().ireduce(I32, count);
            total = self.ins().iadd(total, count);
        }
        let [word, lower, start] = found;
        let (signature, callee) = (self.nth_bit, self.word(fastest_nth_bit() as usize as u64));
        let rest = self.ins().isub(rank, lower);
        let call = self.ins().call_indirect(signature, callee, &[word, rest]);
        let position = self.builder.inst_results(call)[0];
        let (member, none) = (self.ins().iadd(start, position), self.int(-1));
        let is_in_range = self.ins().icmp(IntCC::UnsignedLessThan, rank, total);
        self.ins().select(is_in_range, member, none)
    }

    fn shift(&mut self, set: Value, distance: i32) -> Parts {
        let (words, bits) = (distance.div_euclid(64), i64::from(distance.rem_euclid(64)));
        let set = self.parts(set);
        let word = |index: i32| {
            let high = set.get((index - words) as usize).map(|&word| self.ins().ishl_imm_u(word, bits));
            let low = set.get((index - words - 1) as usize).filter(|_| bits != 0);
            match (high, low.map(|&word| self.ins().ushr_imm_u(word, 64 - bits))) {
                (Some(high), Some(low)) => self.ins().bor(high, low),
                (high, low) => high.or(low).unwrap_or_else(|| self.word(0)),
            }
        };
        (0..set.len() as i32).map(word).collect()
    }
}
