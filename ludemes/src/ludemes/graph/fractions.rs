//! Arithmetic on fractions, which mostly work out the coordinates of boards.

use crate::prelude::*;

/// `operation` applied from left to right to an array of fractions, or to two.
fn fold(
    b: &mut Builder,
    OneOrMany(mut terms): OneOrMany<Float>,
    last: Option<Float>,
    operation: fn(f32, f32) -> f32,
) -> Built<Float> {
    terms.extend(last);
    if terms.is_empty() {
        return b.fail(format!("`{}` needs at least one number", b.name()));
    }
    Ok(finite(b, move |ctx| terms.iter().map(|term| term.eval(ctx)).reduce(operation).unwrap_or_default()))
}

/// `function` of a fraction, worked out in double precision and then rounded.
fn apply(b: &mut Builder, value: Float, function: fn(f64) -> f64) -> Built<Float> {
    Ok(finite(b, move |ctx| function(value.eval(ctx).into()) as f32))
}

/// A fraction for which it is a fault to be infinite or undefined.
fn finite(b: &mut Builder, rule: impl Fn(&mut Ctx) -> f32 + Send + Sync + 'static) -> Float {
    let (span, name) = (b.span(), b.name());
    b.pure_float(move |ctx| {
        let value = rule(ctx);
        if value.is_finite() {
            return value;
        }
        ctx.fail(span, format!("`{name}` has no finite result for these numbers"));
        0.0
    })
}

ludemes!(
    /// The sum of two fractions, or of an array of them.
    #[ludeme("+", "add", example = "(+ 1.5 2)")]
    fn sum(b: &mut Builder, terms: OneOrMany<Float>, last: Option<Float>) -> Built<Float> {
        fold(b, terms, last, |sum, term| sum + term)
    }

    /// One fraction less another.
    #[ludeme("-", "sub", example = "(- 4 0.5)")]
    fn difference(b: &mut Builder, from: Float, less: Float) -> Built<Float> {
        fold(b, OneOrMany(vec![from]), Some(less), |from, less| from - less)
    }

    /// The product of two fractions, or of an array of them.
    #[ludeme("*", "mul", example = "(* 0.5 3)")]
    fn product(b: &mut Builder, factors: OneOrMany<Float>, last: Option<Float>) -> Built<Float> {
        fold(b, factors, last, |product, factor| product * factor)
    }

    /// One fraction divided by another, without rounding to a whole number.
    #[ludeme("/", "div", example = "(/ 3 2.0)")]
    fn quotient(b: &mut Builder, dividend: Float, divisor: Float) -> Built<Float> {
        fold(b, OneOrMany(vec![dividend]), Some(divisor), |dividend, divisor| dividend / divisor)
    }

    /// One fraction raised to the power of another.
    #[ludeme("^", "pow", example = "(^ 3 0.5)")]
    fn power(b: &mut Builder, base: Float, exponent: Float) -> Built<Float> {
        fold(b, OneOrMany(vec![base]), Some(exponent), |base, exponent| f64::from(base).powf(exponent.into()) as f32)
    }

    /// The least of two fractions, or of an array of them.
    #[ludeme("min", example = "(min 0.5 2)")]
    fn least(b: &mut Builder, values: OneOrMany<Float>, last: Option<Float>) -> Built<Float> {
        fold(b, values, last, f32::min)
    }

    /// The greatest of two fractions, or of an array of them.
    #[ludeme("max", example = "(max 0.5 2)")]
    fn greatest(b: &mut Builder, values: OneOrMany<Float>, last: Option<Float>) -> Built<Float> {
        fold(b, values, last, f32::max)
    }

    /// A fraction without its sign.
    #[ludeme("abs", example = "(abs -0.5)")]
    fn abs(b: &mut Builder, value: Float) -> Built<Float> {
        apply(b, value, f64::abs)
    }

    /// The square root.
    #[ludeme("sqrt", example = "(sqrt 3)")]
    fn sqrt(b: &mut Builder, value: Float) -> Built<Float> {
        apply(b, value, f64::sqrt)
    }

    /// The sine of an angle in radians.
    #[ludeme("sin", example = "(sin 1.047)")]
    fn sin(b: &mut Builder, angle: Float) -> Built<Float> {
        apply(b, angle, f64::sin)
    }

    /// The cosine of an angle in radians.
    #[ludeme("cos", example = "(cos 1.047)")]
    fn cos(b: &mut Builder, angle: Float) -> Built<Float> {
        apply(b, angle, f64::cos)
    }

    /// The tangent of an angle in radians.
    #[ludeme("tan", example = "(tan 1.047)")]
    fn tan(b: &mut Builder, angle: Float) -> Built<Float> {
        apply(b, angle, f64::tan)
    }

    /// The number e raised to a power.
    #[ludeme("exp", example = "(exp 0.5)")]
    fn exp(b: &mut Builder, exponent: Float) -> Built<Float> {
        apply(b, exponent, f64::exp)
    }

    /// The natural logarithm.
    #[ludeme("log", example = "(log 2)")]
    fn log(b: &mut Builder, value: Float) -> Built<Float> {
        apply(b, value, f64::ln)
    }

    /// The logarithm to base ten.
    #[ludeme("log10", example = "(log10 1000)")]
    fn log10(b: &mut Builder, value: Float) -> Built<Float> {
        apply(b, value, f64::log10)
    }

    /// A whole number as a fraction, or a condition as 1 if it holds and else 0.
    #[ludeme("toFloat", example = "(toFloat 3)")]
    fn to_float(b: &mut Builder, value: Either<Int, Bool>) -> Built<Float> {
        Ok(b.pure_float(move |ctx| match &value {
            Either::First(number) => number.eval(ctx) as f32,
            Either::Second(condition) => condition.eval(ctx).into(),
        }))
    }
);
