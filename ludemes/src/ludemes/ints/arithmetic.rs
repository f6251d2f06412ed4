//! Arithmetic on integers. It wraps around at 32 bits.

use crate::prelude::*;

ludemes!(
    /// The sum of two numbers.
    #[ludeme("+", "add", example = "(+ 1 2)")]
    fn sum(b: &mut Builder, first: Int, second: Int) -> Built<Int> {
        Ok(b.int_op(IntOp::Add(Box::new([first, second]))))
    }

    /// The sum of a list, which is 0 for an empty one.
    #[ludeme("+", "add", example = "(+ {1 2 3})")]
    fn sum_of_list(b: &mut Builder, terms: Either<Vec<Int>, Ints>) -> Built<Int> {
        Ok(reduce(b, terms, 0, i32::wrapping_add))
    }

    /// The first number less the second. With one number, its negative.
    #[ludeme("-", "sub", example = "(- 5 2)")]
    fn subtract(b: &mut Builder, from: Option<Int>, amount: Int) -> Built<Int> {
        let from = from.unwrap_or_else(|| b.constant(0));
        Ok(b.int_op(IntOp::Subtract(Box::new([from, amount]))))
    }

    /// The product of two numbers.
    #[ludeme("*", "mul", example = "(* 2 3)")]
    fn product(b: &mut Builder, first: Int, second: Int) -> Built<Int> {
        Ok(combine(b, first, second, i32::wrapping_mul))
    }

    /// The product of a list, which is 0 for an empty one.
    #[ludeme("*", "mul", example = "(* {2 3 4})")]
    fn product_of_list(b: &mut Builder, factors: Either<Vec<Int>, Ints>) -> Built<Int> {
        Ok(reduce(b, factors, 0, i32::wrapping_mul))
    }

    /// The quotient, rounded towards zero. Dividing by zero is an error.
    #[ludeme("/", "div", example = "(/ 7 2)")]
    fn quotient(b: &mut Builder, dividend: Int, divisor: Int) -> Built<Int> {
        Ok(divide(b, dividend, divisor, i32::wrapping_div))
    }

    /// The remainder of a division, with the sign of the first number.
    #[ludeme("%", "mod", example = "(% 7 2)")]
    fn remainder(b: &mut Builder, dividend: Int, divisor: Int) -> Built<Int> {
        Ok(divide(b, dividend, divisor, i32::wrapping_rem))
    }

    /// A power, rounded towards zero. One that is too large gives the largest integer.
    #[ludeme("^", "pow", example = "(^ 2 8)")]
    fn power(b: &mut Builder, base: Int, exponent: Int) -> Built<Int> {
        Ok(combine(b, base, exponent, |base, exponent| f64::from(base).powi(exponent) as i32))
    }

    /// A number without its sign.
    #[ludeme("abs", example = "(abs -3)")]
    fn magnitude(b: &mut Builder, value: Int) -> Built<Int> {
        Ok(b.pure_int(move |ctx| value.eval(ctx).wrapping_abs()))
    }

    /// The larger of two numbers.
    #[ludeme("max", example = "(max 1 2)")]
    fn larger(b: &mut Builder, first: Int, second: Int) -> Built<Int> {
        Ok(combine(b, first, second, i32::max))
    }

    /// The largest number of a list, or `Undefined` for an empty one.
    #[ludeme("max", example = "(max {1 3 2})")]
    fn largest(b: &mut Builder, values: Either<Vec<Int>, Ints>) -> Built<Int> {
        Ok(reduce(b, values, OFF, i32::max))
    }

    /// The smaller of two numbers.
    #[ludeme("min", example = "(min 1 2)")]
    fn smaller(b: &mut Builder, first: Int, second: Int) -> Built<Int> {
        Ok(combine(b, first, second, i32::min))
    }

    /// The smallest number of a list, or `Undefined` for an empty one.
    #[ludeme("min", example = "(min {2 1 3})")]
    fn smallest(b: &mut Builder, values: Either<Vec<Int>, Ints>) -> Built<Int> {
        Ok(reduce(b, values, OFF, i32::min))
    }

    /// The first number if a condition holds, and otherwise the second.
    #[ludeme("if", example = "(if True 1 2)")]
    fn choose(b: &mut Builder, condition: Bool, then: Int, otherwise: Int) -> Built<Int> {
        Ok(match condition.constant() {
            Some(true) => then,
            Some(false) => otherwise,
            None => b.int_op(IntOp::If(Box::new((condition, then, otherwise)))),
        })
    }

    /// 1 for true and 0 for false, or a fraction rounded towards zero.
    #[ludeme("toInt", example = "(toInt 2.5)")]
    fn to_int(b: &mut Builder, value: Either<Bool, Float>) -> Built<Int> {
        match value {
            Either::First(condition) => choose(b, condition, b.constant(1), b.constant(0)),
            Either::Second(fraction) => Ok(b.pure_int(move |ctx| fraction.eval(ctx) as i32)),
        }
    }
);

trait Operator: Fn(i32, i32) -> i32 + Send + Sync + 'static {}

impl<F: Fn(i32, i32) -> i32 + Send + Sync + 'static> Operator for F {}

fn combine(b: &mut Builder, first: Int, second: Int, operator: impl Operator) -> Int {
    b.pure_int(move |ctx| operator(first.eval(ctx), second.eval(ctx)))
}

/// Combines a list from the left. One that is written out is never gathered.
fn reduce(b: &mut Builder, values: Either<Vec<Int>, Ints>, if_empty: i32, operator: impl Operator) -> Int {
    match values {
        Either::First(items) => {
            b.pure_int(move |ctx| items.iter().map(|item| item.eval(ctx)).reduce(&operator).unwrap_or(if_empty))
        }
        Either::Second(list) => {
            b.pure_int(move |ctx| list.eval(ctx).iter().copied().reduce(&operator).unwrap_or(if_empty))
        }
    }
}

fn divide(b: &mut Builder, dividend: Int, divisor: Int, operator: impl Operator) -> Int {
    let span = b.span();
    b.pure_int(move |ctx| match (dividend.eval(ctx), divisor.eval(ctx)) {
        (_, 0) => {
            ctx.fail(span, "division by zero");
            0
        }
        (dividend, divisor) => operator(dividend, divisor),
    })
}
