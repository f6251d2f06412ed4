//! Compares numbers and regions, and looks for the one in the other.

use crate::ludemes::puzzles::constraints::compare_values;
use crate::prelude::*;

ludemes!(
    /// Whether two numbers are equal. A role stands for its player's number.
    #[ludeme("=", "equals", example = "(= (mover) P1)")]
    fn equal(b: &mut Builder, left: Int, right: WhoOrInt) -> Built<Bool> {
        Ok(compare(b, Comparison::Equal, left, right.0.index))
    }

    /// Whether two regions have the same sites.
    #[ludeme("=", "equals", example = "(= (sites Empty) (sites Board))")]
    fn equal_regions(b: &mut Builder, left: Region, right: Region) -> Built<Bool> {
        Ok(b.pure_boolean(move |ctx| left.eval(ctx) == right.eval(ctx)))
    }

    /// Whether two numbers differ. A role stands for its player's number.
    #[ludeme("!=", "notEqual", example = "(!= (mover) P1)")]
    fn different(b: &mut Builder, left: Int, right: WhoOrInt) -> Built<Bool> {
        Ok(compare(b, Comparison::Different, left, right.0.index))
    }

    /// Whether one of two regions has a site that the other lacks.
    #[ludeme("!=", "notEqual", example = "(!= (sites Empty) (sites Board))")]
    fn different_regions(b: &mut Builder, left: Region, right: Region) -> Built<Bool> {
        Ok(b.pure_boolean(move |ctx| left.eval(ctx) != right.eval(ctx)))
    }

    /// Whether the first number is less than the second.
    #[ludeme("<", "lt", example = "(< (mover) 2)")]
    fn less(b: &mut Builder, left: Int, right: Int) -> Built<Bool> {
        Ok(compare(b, Comparison::Less, left, right))
    }

    /// Whether the first number is at most the second.
    #[ludeme("<=", "le", example = "(<= (mover) 2)")]
    fn at_most(b: &mut Builder, left: Int, right: Int) -> Built<Bool> {
        Ok(compare(b, Comparison::AtMost, left, right))
    }

    /// Whether the first number is greater than the second.
    #[ludeme(">", "gt", example = "(> (mover) 1)")]
    fn greater(b: &mut Builder, left: Int, right: Int) -> Built<Bool> {
        Ok(compare(b, Comparison::Greater, left, right))
    }

    /// Whether the first number is at least the second.
    #[ludeme(">=", "ge", example = "(>= (mover) 1)")]
    fn at_least(b: &mut Builder, left: Int, right: Int) -> Built<Bool> {
        Ok(compare(b, Comparison::AtLeast, left, right))
    }

    /// Whether a number is a multiple of 2.
    #[ludeme("is Even", example = "(is Even (mover))")]
    fn is_even(b: &mut Builder, number: Int) -> Built<Bool> {
        Ok(b.pure_boolean(move |ctx| number.eval(ctx) % 2 == 0))
    }

    /// Whether a number is no multiple of 2.
    #[ludeme("is Odd", example = "(is Odd (mover))")]
    fn is_odd(b: &mut Builder, number: Int) -> Built<Bool> {
        Ok(b.pure_boolean(move |ctx| number.eval(ctx) % 2 != 0))
    }

    /// Whether a number, by default `(to)`, or each of several is in a region or a list.
    #[ludeme("is In", example = "(is In 0 (sites Empty))")]
    fn is_in(b: &mut Builder, members: Option<OneOrMany<Int>>, among: Either<Region, Ints>) -> Built<Bool> {
        let members = members.map_or_else(|| vec![b.bound(Binding::To)], |members| members.0);
        Ok(match (among, &members[..]) {
            (Either::First(region), [site]) => b.bool_op(BoolOp::In(Box::new((site.clone(), region)))),
            (Either::First(region), _) => b.pure_boolean(move |ctx| {
                let sites = region.eval(ctx);
                members.iter().all(|member| sites.contains(member.eval(ctx)))
            }),
            (Either::Second(list), _) => b.pure_boolean(move |ctx| {
                let values = list.eval(ctx);
                members.iter().all(|member| ctx.spend(values.len() / 8) && values.contains(&member.eval(ctx)))
            }),
        })
    }
);

pub(super) fn compare(b: &mut Builder, comparison: Comparison, left: Int, right: Int) -> Bool {
    compare_values(b, comparison, [&left, &right])
        .unwrap_or_else(|| b.bool_op(BoolOp::Compare(comparison, Box::new([left, right]))))
}
