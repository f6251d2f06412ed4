//! The operations on values. None of their instructions can trap.

use wasm_encoder::BlockType;
use wasm_encoder::ValType::{I32, I64};

use super::code::{Operand, Operands, Operate};
use super::control::{Binding, Translator, part_of};
use crate::ir::{Binary, Type, Unary, Value};
use crate::machine::Run;

const LOW_HALF: i64 = 0xffff_ffff;

/// [`Binary::Nth`], which is too long to write out.
///
/// # Safety
///
/// `words` are a set and then the rank.
#[allow(unsafe_code)]
unsafe extern "C" fn nth(_: *const (), _: *mut Run<'_>, words: *mut u64, len: usize) -> u64 {
    // SAFETY: the caller vouches for the words.
    let (set, rank) = unsafe { std::slice::from_raw_parts(words, len) }.split_at(len - 1);
    crate::portable::nth(set.iter().copied(), rank[0])
}

impl Translator<'_> {
    pub(super) fn unary(&mut self, op: Unary, value: Value, kind: Type) -> Operands {
        let (parts, is_word) = (self.operands(value), self.program.type_of(value) == Type::Word);
        let (a, mut code) = (parts[0], self.code.emit());
        match op {
            Unary::Not => code.get(a).i32_eqz(),
            Unary::ToInt if is_word => code.get(a).i32_wrap_i64(),
            Unary::ToInt => code.get(a),
            Unary::ToWord => code.get(a).i64_extend_i32_u(),
            Unary::Bit => code.i64_const(1).get(a).i64_extend_i32_u().i64_shl(),
            Unary::Single => return (0..self.program.width).map(|index| self.word_of_single(a, index)).collect(),
            Unary::Count => {
                let sum = parts.iter().fold(code.i64_const(0), |code, &word| code.get(word).i64_popcnt().i64_add());
                sum.i32_wrap_i64()
            }
            Unary::IsEmpty => parts.iter().fold(code.i64_const(0), |code, &word| code.get(word).i64_or()).i64_eqz(),
            // Each word that is not empty replaces what has been found.
            Unary::First => parts.iter().enumerate().rev().fold(code.i32_const(-1), |code, (index, &word)| {
                code.i32_const(64 * index as i32).get(word).i64_ctz().i32_wrap_i64().i32_add();
                code.get(word).i64_eqz().select()
            }),
            Unary::Last => parts.iter().enumerate().fold(code.i32_const(-1), |code, (index, &word)| {
                code.i32_const(64 * index as i32 + 63).get(word).i64_clz().i32_wrap_i64().i32_sub();
                code.get(word).i64_eqz().select()
            }),
        };
        self.kept(kind)
    }

    fn word_of_single(&mut self, member: Operand, index: usize) -> Operand {
        self.code.emit().get(member).i32_const(6).i32_shr_u().i32_const(index as i32).i32_eq().i64_extend_i32_u();
        self.code.emit().get(member).i64_extend_i32_u().i64_shl();
        self.code.keep(I64)
    }

    pub(super) fn binary(&mut self, op: Binary, a: Value, b: Value, kind: Type) -> Operands {
        match op {
            Binary::Contains => self.contains(a, self.scalar(b)),
            Binary::Nth => self.call((nth, std::ptr::null()), &[a, b], kind),
            Binary::MultiplyHigh => {
                self.push_high_product(self.scalar(a), self.scalar(b));
                self.kept(kind)
            }
            Binary::Shift => self.shift(&self.operands(a), b.as_int().expect("the program is verified")),
            _ => {
                let is_wide = part_of(self.program.type_of(a)) == I64;
                let pairs = self.operands(a).into_iter().zip(self.operands(b));
                let part = |(a, b)| {
                    if is_wide {
                        self.push_of_words(op, a, b)
                    } else {
                        self.push_of_ints(op, a, b)
                    }
                    self.code.keep(part_of(kind))
                };
                pairs.map(part).collect()
            }
        }
    }

    fn push_of_ints(&mut self, op: Binary, a: Operand, b: Operand) {
        let mut code = self.code.emit();
        match op {
            Binary::Add => code.get(a).get(b).i32_add(),
            Binary::Subtract => code.get(a).get(b).i32_sub(),
            Binary::Multiply => code.get(a).get(b).i32_mul(),
            // For the divisors 0 and -1, which can trap, the product is the answer.
            Binary::Divide => {
                code.get(b).i32_const(1).i32_add().i32_const(2).i32_lt_u().if_(BlockType::Result(I32));
                code.get(a).get(b).i32_mul().else_().get(a).get(b).i32_div_s().end()
            }
            Binary::Remainder => code.get(a).get(b).i32_const(1).get(b).select().i32_rem_s(),
            Binary::Min => code.get(a).get(b).get(a).get(b).i32_lt_s().select(),
            Binary::Max => code.get(a).get(b).get(a).get(b).i32_gt_s().select(),
            Binary::And => code.get(a).get(b).i32_and(),
            Binary::Or => code.get(a).get(b).i32_or(),
            Binary::Xor => code.get(a).get(b).i32_xor(),
            Binary::Without => code.get(a).get(b).i32_const(-1).i32_xor().i32_and(),
            Binary::Equal => code.get(a).get(b).i32_eq(),
            Binary::Less => code.get(a).get(b).i32_lt_s(),
            Binary::Below => code.get(a).get(b).i32_lt_u(),
            _ => unreachable!("{op:?} takes no two numbers"),
        };
    }

    fn push_of_words(&mut self, op: Binary, a: Operand, b: Operand) {
        let mut code = self.code.emit();
        match op {
            Binary::Add => code.get(a).get(b).i64_add(),
            Binary::Subtract => code.get(a).get(b).i64_sub(),
            Binary::Multiply => code.get(a).get(b).i64_mul(),
            Binary::And => code.get(a).get(b).i64_and(),
            Binary::Or => code.get(a).get(b).i64_or(),
            Binary::Xor => code.get(a).get(b).i64_xor(),
            Binary::Without => code.get(a).get(b).i64_const(-1).i64_xor().i64_and(),
            Binary::Equal => code.get(a).get(b).i64_eq(),
            _ => unreachable!("{op:?} takes no two words"),
        };
    }

    /// Long multiplication, with digits of 32 bits.
    fn push_high_product(&mut self, a: Operand, b: Operand) {
        let [[a_low, a_high], [b_low, b_high]] = [a, b].map(|word| {
            self.code.emit().get(word).i64_const(32).i64_shr_u().get(word).i64_const(LOW_HALF).i64_and();
            [self.code.keep(I64), self.code.keep(I64)]
        });
        self.code.emit().get(a_low).get(b_low).i64_mul().i64_const(32).i64_shr_u();
        self.code.emit().get(a_high).get(b_low).i64_mul().i64_add();
        let (middle, mut code) = (self.code.keep(I64), self.code.emit());
        code.get(middle).i64_const(LOW_HALF).i64_and().get(a_low).get(b_high).i64_mul().i64_add();
        code.i64_const(32).i64_shr_u().get(middle).i64_const(32).i64_shr_u().i64_add();
        code.get(a_high).get(b_high).i64_mul().i64_add();
    }

    fn contains(&mut self, set: Value, member: Operand) -> Operands {
        if let Some(&Binding::Probed(element)) = set.as_temp().map(|temp| &self.bindings[temp.0 as usize]) {
            return self.probe(element, member);
        }
        let (words, is_int) = (self.operands(set), self.program.type_of(set) == Type::Int);
        let mut code = self.code.emit();
        code.i64_const(0);
        for (index, &word) in (0..).zip(&words) {
            code.get(word);
            if is_int {
                code.i64_extend_i32_u();
            }
            code.get(member).i32_const(6).i32_shr_u().i32_const(index).i32_ne().select();
        }
        code.get(member).i64_extend_i32_u().i64_shr_u().i32_wrap_i64().i32_const(1).i32_and();
        self.kept(Type::Bool)
    }

    fn shift(&mut self, set: &[Operand], distance: i32) -> Operands {
        let (words, bits) = (distance.div_euclid(64), i64::from(distance.rem_euclid(64)));
        let word_at = |index: i32| set.get(index as usize).copied().unwrap_or(Operand::I64(0));
        let word = |index: i32| {
            self.code.emit().get(word_at(index)).i64_const(bits).i64_shl();
            if bits != 0 {
                self.code.emit().get(word_at(index - 1)).i64_const(64 - bits).i64_shr_u().i64_or();
            }
            self.code.keep(I64)
        };
        (-words..).take(set.len()).map(word).collect()
    }

    pub(super) fn select(&mut self, condition: Value, yes: Value, no: Value, kind: Type) -> Operands {
        let (condition, pairs) = (self.scalar(condition), self.operands(yes).into_iter().zip(self.operands(no)));
        let part = |(yes, no)| {
            self.code.emit().get(yes).get(no).get(condition).select();
            self.code.keep(part_of(kind))
        };
        pairs.map(part).collect()
    }
}
