//! Combines conditions.

use crate::eval::boolean::BoolForm;
use crate::prelude::*;

ludemes!(
    /// Whether a condition is false.
    #[ludeme("not", example = "(not (is Empty 0))")]
    fn not(b: &mut Builder, condition: Bool) -> Built<Bool> {
        let BoolForm { without_threats, asks_about_emptiness, .. } = condition.form;
        let without_threats = without_threats.map(|holds| !holds);
        let form = BoolForm { without_threats, asks_about_emptiness, ..BoolForm::default() };
        Ok(b.pure::<bool>(move |c| c.not(condition.lower(c))).of_form(form))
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
        Ok(b.pure(move |c| c.xor(first.lower(c), second.lower(c))))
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
            _ => {
                let asks_about_emptiness =
                    [&condition, &consequent, &alternative].iter().any(|part| part.form.asks_about_emptiness);
                b.pure::<bool>(move |c| c.branch(condition.lower(c), || consequent.lower(c), || alternative.lower(c)))
                    .of_form(BoolForm { asks_about_emptiness, ..BoolForm::default() })
            }
        })
    }

    /// Whether a number is other than 0.
    #[ludeme("toBool", example = "(toBool 2)")]
    fn to_bool(b: &mut Builder, number: Either<Int, Float>) -> Built<Bool> {
        Ok(match number {
            Either::First(whole) => b.pure(move |c| c.ne(whole.lower(c), 0)),
            Either::Second(fraction) => b.pure(move |c| fraction.ask(c, |fraction| fraction != 0.0)),
        })
    }
);

/// Tests conditions in order until one has the value `decisive`. Constants are taken out.
fn chain(b: &mut Builder, conditions: Vec<Bool>, decisive: bool) -> Bool {
    let mut operands: Vec<Bool> = Vec::new();
    for condition in conditions {
        match condition.constant() {
            Some(value) if value != decisive => {}
            Some(_) if !operands.iter().any(|earlier| earlier.reads.any_of(Reads::CHANCE)) => return condition,
            _ => operands.push(condition),
        }
    }
    if operands.len() <= 1 {
        return operands.pop().unwrap_or_else(|| b.truth(!decisive));
    }
    let forms = || operands.iter().map(|operand| operand.form);
    let without_threats = if forms().any(|form| form.without_threats == Some(decisive)) {
        Some(decisive)
    } else {
        forms().all(|form| form.without_threats.is_some()).then_some(!decisive)
    };
    let asks_about_emptiness = forms().any(|form| form.asks_about_emptiness);
    let chained: Bool = b.pure(move |c| {
        operands.iter().fold((!decisive).into(), |so_far: Value, operand| match decisive {
            true => c.or_else(so_far, || operand.lower(c)),
            false => c.and_then(so_far, || operand.lower(c)),
        })
    });
    chained.of_form(BoolForm { without_threats, asks_about_emptiness, ..BoolForm::default() })
}
