//! Algebra: a simpler value for an operation, where there is one.

use super::Builder;
use crate::ir::Binary::*;
use crate::ir::Unary::*;
use crate::ir::constant::combined;
use crate::ir::{Binary, Op, Type, Unary, Value};
use crate::site_set::SiteSet;

impl Builder {
    /// Puts the operands of an operation that commutes in one order, with a constant last.
    pub(super) fn in_order(&self, op: Binary, a: Value, b: Value) -> (Value, Value) {
        let commutes = matches!(op, Add | Multiply | MultiplyHigh | Min | Max | And | Or | Xor | Equal);
        let rank = |value: Value| (self.constant(value).is_some(), value.as_temp());
        if self.folds && commutes && rank(a) > rank(b) { (b, a) } else { (a, b) }
    }

    /// The only member that a set can have, and whether it has it.
    pub(super) fn sole_member(&self, set: Value) -> Option<(Value, Value)> {
        let single = |set| if let Some(Op::Unary(Single, member)) = self.op(set) { Some(member) } else { None };
        let fits = |member| self.below(member, 64 * self.width as i32);
        if let Some(member) = single(set) {
            return Some((member, fits(member)));
        }
        if let Some(Op::Binary(op, a, b)) = self.op(set) {
            match (op, single(a), single(b)) {
                (And, Some(member), _) => return Some((member, self.contains(b, member))),
                (And, _, Some(member)) => return Some((member, self.contains(a, member))),
                (Without, Some(member), _) => {
                    return Some((member, self.without(fits(member), self.contains(b, member))));
                }
                _ => {}
            }
        }
        let member = self.known_universe(set).filter(|universe| universe.len() == 1)?.iter().next()?;
        Some((member.into(), self.contains(set, member)))
    }

    pub(super) fn simplify_unary(&self, op: Unary, a: Value) -> Option<Value> {
        if let Some(constant) = self.constant(a) {
            return Some(self.literal(constant.unary(op, self.width)?));
        }
        match (op, self.op(a)) {
            (Not, Some(Op::Unary(Not, inner))) | (ToInt, Some(Op::Unary(ToWord, inner))) => Some(inner),
            (Count | First | Last, Some(Op::Lookup(..))) => self.compose(a, |set| set.unary(op, self.width)),
            (IsEmpty, _) => self.sole_member(a).map(|(_, is_there)| self.not(is_there)),
            (Count, _) => self.sole_member(a).map(|(_, is_there)| self.to_int(is_there)),
            (First | Last, _) => self.sole_member(a).map(|(member, is_there)| self.select(is_there, member, -1)),
            _ => None,
        }
    }

    pub(super) fn simplify_binary(&self, op: Binary, a: Value, b: Value) -> Option<Value> {
        if let (Some(a), Some(b)) = (self.constant(a), self.constant(b)) {
            return Some(self.literal(a.binary(op, &b, self.width)?));
        }
        if a == b {
            match op {
                And | Or | Min | Max => return Some(a),
                Xor | Without | Subtract => return Some(self.zero(self.type_of(a))),
                Equal | Less | Below => return Some((op == Equal).into()),
                _ => {}
            }
        }
        match (self.type_of(a), op) {
            (Type::Bool, _) => self.simplify_logic(op, a, b),
            (Type::Int, Equal | Less | Below) => self.simplify_comparison(op, a, b),
            (Type::Int, _) => self.simplify_arithmetic(op, a, b),
            (Type::Set, Contains) => self.simplify_contains(a, b),
            (Type::Set, Nth) => (b == Value::Int(0)).then(|| self.first(a)),
            (Type::Set, Shift) => (b == Value::Int(0)).then_some(a),
            (Type::Set, _) => self.simplify_sets(op, a, b),
            _ => None,
        }
    }

    fn negated(&self, value: Value) -> Option<Value> {
        if let Some(Op::Unary(Not, inner)) = self.op(value) { Some(inner) } else { None }
    }

    fn simplify_logic(&self, op: Binary, a: Value, b: Value) -> Option<Value> {
        Some(match (op, a.as_bool(), b.as_bool()) {
            (And | Equal, _, Some(true)) | (Or | Xor | Without, _, Some(false)) => a,
            (And, _, Some(false)) | (Or, _, Some(true)) => b,
            (Xor, _, Some(true)) | (Equal, _, Some(false)) => self.not(a),
            (Without, _, Some(true)) | (Without, Some(false), _) => false.into(),
            (Without, Some(true), _) => self.not(b),
            _ => match (op, self.negated(a), self.negated(b)) {
                (Or, not_a, not_b) if not_a == Some(b) || not_b == Some(a) => true.into(),
                (And, Some(a), Some(b)) => self.not(self.or(a, b)),
                (And, Some(a), None) => self.without(b, a),
                (And, None, Some(b)) => self.without(a, b),
                (Without, _, Some(b)) => self.and(a, b),
                (Without, Some(a), _) => self.not(self.or(a, b)),
                _ => return None,
            },
        })
    }

    fn simplify_arithmetic(&self, op: Binary, a: Value, b: Value) -> Option<Value> {
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        Some(match (op, b.as_int()) {
            (Add | Or | Xor | Without, Some(0)) | (Multiply | Divide, Some(1)) | (And, Some(-1)) => a,
            (Multiply | Divide | Remainder | And, Some(0)) => b,
            (Subtract, Some(number)) => self.add(a, number.wrapping_neg()),
            (Add, Some(number)) => match self.op(a)? {
                Op::Binary(Add, inner, Value::Int(first)) => self.add(inner, first.wrapping_add(number)),
                _ => return None,
            },
            (Remainder, _) if of_a.0 >= 0 && of_a.1 < of_b.0 => a,
            (Min, _) if of_a.1 <= of_b.0 => a,
            (Min, _) if of_b.1 <= of_a.0 => b,
            (Max, _) if of_a.1 <= of_b.0 => b,
            (Max, _) if of_b.1 <= of_a.0 => a,
            _ => return None,
        })
    }

    fn simplify_comparison(&self, op: Binary, a: Value, b: Value) -> Option<Value> {
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        match op {
            Equal if of_a.1 < of_b.0 || of_b.1 < of_a.0 => return Some(false.into()),
            Less if of_a.1 < of_b.0 || of_a.0 >= of_b.1 => return Some((of_a.1 < of_b.0).into()),
            Below if of_b.0 >= 0 && of_a.0 >= 0 && of_a.1 < of_b.0 => return Some(true.into()),
            Below if of_b.0 >= 0 && (of_a.1 < 0 || of_a.0 >= of_b.1) => return Some(false.into()),
            _ => {}
        }
        match (op, a, b) {
            (Less, Value::Int(low), _) if low == of_b.0 => Some(self.ne(b, low)),
            (Less, _, Value::Int(high)) if high.checked_sub(1) == Some(of_a.0) => Some(self.eq(a, of_a.0)),
            (_, _, Value::Int(number)) => match (op, self.op(a)?) {
                (Equal, Op::Unary(Count, set)) if number == 0 => Some(self.is_empty(set)),
                (Equal, Op::Unary(First | Last, set)) if number == -1 => Some(self.is_empty(set)),
                (Below, Op::Unary(First | Last, set)) if number > of_a.1 => Some(self.not(self.is_empty(set))),
                (Equal, Op::Unary(ToInt, truth)) if self.type_of(truth) == Type::Bool => {
                    Some(self.eq(truth, number == 1))
                }
                (Equal, Op::Binary(Add, inner, Value::Int(added))) => Some(self.eq(inner, number.wrapping_sub(added))),
                (_, Op::Select(condition, x, y)) if x.as_int().is_some() && y.as_int().is_some() => {
                    Some(self.select(condition, self.binary(op, x, b), self.binary(op, y, b)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn simplify_contains(&self, set: Value, number: Value) -> Option<Value> {
        let ((low, high), members) = (self.bounds(number), self.member_bounds(set));
        let is_excluded = match number {
            Value::Int(number) => !self.universe(set).contains(number),
            _ => self.holder(number).is_some_and(|holder| self.are_disjoint(holder, set)),
        };
        if is_excluded || high < members.0 || low > members.1 {
            return Some(false.into());
        }
        if self.is_member(number, set) {
            return Some(true.into());
        }
        match self.op(set)? {
            Op::Unary(Single, member) => {
                let bounded = if low >= 0 && high <= members.1 { number } else { member };
                Some(self.and(self.eq(member, number), self.below(bounded, 64 * self.width as i32)))
            }
            Op::Sites(sites) => match sites.len() as i32 {
                0 => Some(false.into()),
                1 => Some(self.eq(number, members.0)),
                len if len == members.1 - members.0 + 1 => Some(self.below(self.sub(number, members.0), len)),
                _ => None,
            },
            _ => None,
        }
    }

    fn simplify_sets(&self, op: Binary, a: Value, b: Value) -> Option<Value> {
        let is_nothing = |set| self.known_universe(set).is_some_and(|universe| universe.is_empty());
        match op {
            And | Without if is_nothing(a) => return Some(self.empty()),
            Or | Xor | Without if is_nothing(b) => return Some(a),
            And if self.is_within(a, b) => return Some(a),
            And if self.is_within(b, a) => return Some(b),
            Or if self.is_within(a, b) => return Some(b),
            Or if self.is_within(b, a) => return Some(a),
            And if self.are_disjoint(a, b) => return Some(self.empty()),
            Without if self.are_disjoint(a, b) => return Some(a),
            Without if self.is_within(a, b) => return Some(self.empty()),
            _ => {}
        }
        if let Some(constant) = self.constant_set(b) {
            if op == Without {
                return Some(self.and(a, self.sites(combined(Without, &SiteSet::below(64 * self.width), &constant)?)));
            }
            return match self.op(a)? {
                Op::Binary(inner, rest, first) if inner == op && self.constant_set(first).is_some() => {
                    Some(self.binary(op, rest, self.binary(op, first, b)))
                }
                Op::Binary(Without, first, lost) if op == And && self.constant_set(first).is_some() => {
                    Some(self.without(self.and(first, b), lost))
                }
                _ => self.compose(a, |set| combined(op, set.as_set()?, &constant).map(Into::into)),
            };
        }
        // A complement is the difference from a constant, which is needless beside a set that lies within that.
        let complemented = |set, other| match self.op(set)? {
            Op::Binary(Without, all, lost) if self.is_within(other, all) => Some(lost),
            _ => None,
        };
        match (op, complemented(a, b), complemented(b, a)) {
            (And, _, Some(lost)) => Some(self.without(a, lost)),
            (And, Some(lost), _) => Some(self.without(b, lost)),
            (Without, _, Some(lost)) => Some(self.and(a, lost)),
            _ => None,
        }
    }

    pub(super) fn simplify_select(&self, condition: Value, a: Value, b: Value) -> Option<Value> {
        if let Some(opposite) = self.negated(condition) {
            return Some(self.select(opposite, b, a));
        }
        Some(match (condition, a, b) {
            (Value::Bool(true), ..) => a,
            (Value::Bool(false), ..) => b,
            _ if a == b => a,
            _ if a == condition => self.or(a, b),
            _ if b == condition => self.and(a, b),
            (_, Value::Bool(true), _) => self.or(condition, b),
            (_, Value::Bool(false), _) => self.without(b, condition),
            (_, _, Value::Bool(true)) => self.or(self.not(condition), a),
            (_, _, Value::Bool(false)) => self.and(condition, a),
            (_, Value::Int(1), Value::Int(0)) => self.to_int(condition),
            _ => match (self.op(a), self.op(b)) {
                (Some(Op::Select(same, inner, _)), _) if same == condition => self.select(condition, inner, b),
                (_, Some(Op::Select(same, _, inner))) if same == condition => self.select(condition, a, inner),
                // A filter's next round then need not wait for this choice.
                (Some(Op::Binary(Or, kept, added)), _)
                    if kept == b && self.width == 1 && self.constant_set(added).is_some() =>
                {
                    self.or(b, self.select(condition, added, self.empty()))
                }
                _ => return None,
            },
        })
    }
}
