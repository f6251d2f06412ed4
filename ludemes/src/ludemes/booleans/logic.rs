//! Combines conditions.

use crate::prelude::*;

ludemes!(
    /// Whether a condition is false.
    #[ludeme("not", example = "(not (is Empty 0))")]
    fn not(b: &mut Builder, condition: Bool) -> Built<Bool> {
        Ok(match condition.op {
            BoolOp::Not(operand) => *operand,
            BoolOp::Compare(comparison, sides) => b.bool_op(BoolOp::Compare(negated(comparison), sides)),
            _ => b.bool_op(BoolOp::Not(Box::new(condition))),
        })
    }

    /// Whether both conditions hold. The second is tested only if the first holds.
    #[ludeme("and", example = "(and (is Empty 0) (is Mover P1))")]
    fn and(b: &mut Builder, first: Bool, second: Bool) -> Built<Bool> {
        and_list(b, vec![first, second])
    }

    /// Whether all the conditions hold. They are tested in order, up to the first that fails.
    #[ludeme("and", example = "(and {(is Empty 0) (is Empty 1) (is Empty 2)})")]
    fn and_list(b: &mut Builder, conditions: Vec<Bool>) -> Built<Bool> {
        Ok(chain(b, conditions, false))
    }

    /// Whether either condition holds. The second is tested only if the first fails.
    #[ludeme("or", example = "(or (is Empty 0) (is Mover P1))")]
    fn or(b: &mut Builder, first: Bool, second: Bool) -> Built<Bool> {
        or_list(b, vec![first, second])
    }

    /// Whether any of the conditions holds. They are tested in order, up to the first that does.
    #[ludeme("or", example = "(or {(is Empty 0) (is Empty 1) (is Empty 2)})")]
    fn or_list(b: &mut Builder, conditions: Vec<Bool>) -> Built<Bool> {
        Ok(chain(b, conditions, true))
    }

    /// Whether one of two conditions holds, but not both.
    #[ludeme("xor", example = "(xor (is Empty 0) (is Empty 1))")]
    fn xor(b: &mut Builder, first: Bool, second: Bool) -> Built<Bool> {
        Ok(b.pure_boolean(move |ctx| first.eval(ctx) != second.eval(ctx)))
    }

    /// The second condition if the first holds, and otherwise the third, which is false if it is left out.
    #[ludeme("if", example = "(if (is Mover P1) (is Empty 0) (is Empty 63))")]
    fn if_bool(b: &mut Builder, condition: Bool, consequent: Bool, alternative: Option<Bool>) -> Built<Bool> {
        let alternative = alternative.unwrap_or_else(|| b.truth(false));
        Ok(match (condition.constant(), consequent.constant(), alternative.constant()) {
            (Some(true), ..) => consequent,
            (Some(false), ..) => alternative,
            (_, _, Some(false)) => chain(b, vec![condition, consequent], false),
            (_, Some(true), _) => chain(b, vec![condition, alternative], true),
            _ => b.bool_op(BoolOp::If(Box::new([condition, consequent, alternative]))),
        })
    }

    /// Whether a number is other than 0.
    #[ludeme("toBool", example = "(toBool 2)")]
    fn to_bool(b: &mut Builder, number: Either<Int, Float>) -> Built<Bool> {
        Ok(match number {
            Either::First(whole) => b.bool_op(BoolOp::Compare(Comparison::Different, Box::new([whole, b.constant(0)]))),
            Either::Second(fraction) => b.pure_boolean(move |ctx| fraction.eval(ctx) != 0.0),
        })
    }
);

fn negated(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::Different,
        Comparison::Different => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtMost => Comparison::Greater,
    }
}

/// Tests conditions in order until one has the value `decisive`. Nested chains are merged, and constants taken out.
fn chain(b: &mut Builder, conditions: Vec<Bool>, decisive: bool) -> Bool {
    let mut operands: Vec<Bool> = Vec::new();
    for condition in conditions {
        match condition.op {
            BoolOp::Const(value) if value != decisive => {}
            BoolOp::Const(_) if !operands.iter().any(|earlier| earlier.reads.any_of(Reads::CHANCE)) => {
                return condition;
            }
            BoolOp::All(nested) if !decisive => operands.extend(nested),
            BoolOp::Any(nested) if decisive => operands.extend(nested),
            _ => operands.push(condition),
        }
    }
    if operands.len() <= 1 {
        return operands.pop().unwrap_or_else(|| b.truth(!decisive));
    }
    b.bool_op(if decisive { BoolOp::Any(operands.into()) } else { BoolOp::All(operands.into()) })
}
