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
        Ok(b.pure(move |c| have_same_sites(c, &left, &right)))
    }

    /// Whether two numbers differ. A role stands for its player's number.
    #[ludeme("!=", "notEqual", example = "(!= (mover) P1)")]
    fn different(b: &mut Builder, left: Int, right: WhoOrInt) -> Built<Bool> {
        Ok(compare(b, Comparison::Different, left, right.0.index))
    }

    /// Whether one of two regions has a site that the other lacks.
    #[ludeme("!=", "notEqual", example = "(!= (sites Empty) (sites Board))")]
    fn different_regions(b: &mut Builder, left: Region, right: Region) -> Built<Bool> {
        Ok(b.pure(move |c| c.not(have_same_sites(c, &left, &right))))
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
        Ok(b.pure(move |c| c.eq(c.and(number.lower(c), 1), 0)))
    }

    /// Whether a number is no multiple of 2.
    #[ludeme("is Odd", example = "(is Odd (mover))")]
    fn is_odd(b: &mut Builder, number: Int) -> Built<Bool> {
        Ok(b.pure(move |c| c.ne(c.and(number.lower(c), 1), 0)))
    }

    /// Whether a number, by default `(to)`, or each of several is in a region or a list.
    #[ludeme("is In", example = "(is In 0 (sites Empty))")]
    fn is_in(b: &mut Builder, members: Option<OneOrMany<Int>>, among: Either<Region, Ints>) -> Built<Bool> {
        let members = members.map_or_else(|| vec![b.bound(Binding::To)], |members| members.0);
        let among = match among {
            Either::First(region) => b.rising_ints(region),
            Either::Second(list) => list,
        };
        let reads = b.all_reads();
        Ok(b.pure(move |c| {
            let first = members.first().map(|member| member.lower(c));
            let all = |is_in: &dyn Fn(Value) -> Value| {
                let rest = members.iter().skip(1);
                rest.fold(first.map_or(true.into(), is_in), |all, member| c.and_then(all, || is_in(member.lower(c))))
            };
            if let Some(sites) = among.lower_set(c) {
                all(&|member| c.contains(sites, member))
            } else if let Some(items) = among.lower_items(c) {
                all(&|member| items.iter().fold(false.into(), |any: Value, &item| c.or(any, c.eq(member, item))))
            } else if members.len() <= 1 {
                all(&|member| among.contains(c, member))
            } else {
                let (members, among) = (members.clone(), among.clone());
                c.evaluating("all_in", reads, [first.unwrap_or(OFF.into())], move |ctx, [first]| {
                    let values = among.eval(ctx);
                    let is_in = |member: &Int| ctx.spend(values.len() / 8) && values.contains(&member.eval(ctx));
                    values.contains(&first) && members[1..].iter().all(is_in)
                })
            }
        }))
    }
);

pub(super) fn compare(b: &mut Builder, comparison: Comparison, left: Int, right: Int) -> Bool {
    compare_values(b, comparison, [&left, &right]).unwrap_or_else(|| {
        b.pure(move |c| comparison.lower(c, left.lower_against(c, &right), right.lower_against(c, &left)))
    })
}

fn have_same_sites(c: &Code, left: &Region, right: &Region) -> Value {
    if left.fits_a_set(c) && right.fits_a_set(c) {
        return c.is_empty(c.xor(left.lower(c), right.lower(c)));
    }
    let (left, right) = (left.clone(), right.clone());
    c.evaluating("same_numbers", left.reads | right.reads, [], move |ctx, []| left.eval(ctx) == right.eval(ctx))
}
