//! Offers the moves of several generators, or chooses among them.

use crate::eval::moves::MovesForm;
use crate::prelude::*;

/// The resolution of the draw that picks among weighted moves.
const WEIGHT_STEPS: u32 = 1 << 24;

ludemes!(
    /// The moves of both generators. Inside `then` or `apply` all are applied, and all read the state before the first.
    #[ludeme("or", "and", example = "(or (move Add (to (sites Empty))) (move Pass))")]
    fn either(b: &mut Builder, first: Moves, second: Moves, then: Option<Then>) -> Built<Moves> {
        all(b, vec![first, second], then)
    }

    /// The moves of all the generators.
    #[ludeme("or", "and", example = "(or {(move Add (to (sites Empty))) (move Remove (last To)) (move Pass)})")]
    fn all(b: &mut Builder, parts: Vec<Moves>, then: Option<Then>) -> Built<Moves> {
        Ok(joined(b, parts, then, |c, parts| parts.iter().for_each(|part| part.lower(c))))
    }

    /// The first moves if a condition holds, and otherwise the second, or none.
    #[ludeme("if", example = "(if (is Empty 0) (move Add (to 0)) (move Pass))")]
    fn conditional(
        b: &mut Builder,
        condition: Bool,
        moves: Moves,
        otherwise: Option<Moves>,
        then: Option<Then>,
    ) -> Built<Moves> {
        match condition.constant() {
            Some(true) => all(b, vec![moves], then),
            Some(false) => all(b, otherwise.into_iter().collect(), then),
            None => {
                let only_rolls =
                    otherwise.iter().chain([&moves]).all(|it| it.form == MovesForm::Roll) && then.is_none();
                let chosen = b.combinator(then, move |c| {
                    c.branch(
                        condition.lower(c),
                        || moves.lower_alone(c),
                        || otherwise.iter().for_each(|moves| moves.lower_alone(c)),
                    );
                });
                Ok(if only_rolls { chosen.of_form(MovesForm::Roll) } else { chosen })
            }
        }
    }

    /// The first moves if there are any, and otherwise the second.
    #[ludeme("priority", example = "(priority (move Remove (last To)) (move Pass))")]
    fn prefer(b: &mut Builder, first: Moves, second: Moves, then: Option<Then>) -> Built<Moves> {
        priority(b, vec![first, second], then)
    }

    /// The moves of the first generator that has any.
    #[ludeme("priority", example = "(priority {(move Remove (last To)) (move Add (to (sites Empty))) (move Pass)})")]
    fn priority(b: &mut Builder, parts: Vec<Moves>, then: Option<Then>) -> Built<Moves> {
        Ok(joined(b, parts, then, |c, parts| {
            let draws = parts.iter().any(|part| part.reads.any_of(Reads::CHANCE));
            c.first_with_moves(parts.len(), draws, &|index| parts[index].lower_alone(c));
        }))
    }

    /// `num:` moves drawn at random, each from all of the moves.
    #[ludeme("random", example = "(random (move Add (to (sites Empty))) num:2)")]
    fn random_moves(b: &mut Builder, moves: Moves, #[named] num: Int) -> Built<Moves> {
        b.reads(Reads::CHANCE);
        Ok(b.generator(None, move |c| {
            let generate = || {
                moves.lower_alone(c);
                [num.lower(c)]
            };
            c.transform_moves(("draw_moves", Effects::Appends), generate, |ctx, moves, [num]| {
                let all = ctx.list.moves.split_off(moves.indices().start);
                let drawn = ctx.collect_with(|ctx| {
                    for _ in 0..num.min(all.len() as i32) {
                        ctx.spend(4);
                        let index = ctx.draw(all.len() as u32);
                        ctx.list.moves.push(all[index as usize]);
                    }
                });
                ctx.retain(drawn, |_, _| true);
            });
        }))
    }

    /// The moves of one of the generators, drawn with chances in proportion to the weights.
    #[ludeme("random", example = "(random {0.25 0.75} {(move Pass) (move Add (to (sites Empty)))})")]
    fn random_generator(b: &mut Builder, weights: Vec<Float>, parts: Vec<Moves>) -> Built<Moves> {
        if weights.len() != parts.len() {
            return b.fail(format!("there are {} weights for {} sets of moves", weights.len(), parts.len()));
        }
        b.reads(Reads::CHANCE);
        let (weights, cases): (Arc<[Float]>, Vec<i32>) = (weights.into(), (0..parts.len() as i32).collect());
        Ok(b.generator(None, move |c| {
            let weights = Arc::clone(&weights);
            let call = (Effects::Appends, Reads::BINDINGS);
            let drawn = c.escape("draw_weighted", call, [], move |ctx, []| draw_weighted(ctx, &weights));
            c.switch(drawn, &cases, &|index| parts[index].lower_alone(c));
        }))
    }
);

/// Draws an index of some weights. It is `Off` if they add up to nothing.
fn draw_weighted(ctx: &mut Ctx, weights: &[Float]) -> i32 {
    let weights: SmallVec<[f64; 8]> = weights.iter().map(|weight| weight.eval(ctx).into()).collect();
    let mut rest = weights.iter().sum::<f64>() * f64::from(ctx.draw(WEIGHT_STEPS)) / f64::from(WEIGHT_STEPS);
    let drawn = weights.iter().position(|weight| {
        rest -= weight;
        rest < 0.0
    });
    drawn.map_or(OFF, |index| index as i32)
}

/// Joins generators. A lone one, as options that are off often leave, stands for itself.
fn joined(b: &mut Builder, parts: Vec<Moves>, then: Option<Then>, join: fn(&Code, &[Moves])) -> Moves {
    match <[Moves; 1]>::try_from(parts) {
        Ok([only]) if then.is_none() => only,
        Ok([only]) => b.combinator(then, move |c| only.lower_alone(c)),
        Err(parts) => b.combinator(then, move |c| join(c, &parts)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::playing;

    #[test]
    fn random_moves_are_no_more_than_were_asked_for_or_than_there_are() {
        let count =
            |num| playing(&format!("(random (move Add (to (sites Empty))) num:{num})")).moves().split(' ').count();
        assert_eq!([count(2), count(9)], [2, 4]);
        assert_eq!(playing("(random (move Add (to 1)) num:0)").moves(), "pass");
    }

    #[test]
    fn a_generator_without_weight_is_never_drawn() {
        let moves =
            |weights| playing(&format!("(random {{{weights}}} {{(move Add (to 0)) (move Add (to 1))}})")).moves();
        assert_eq!([moves("0 0.5"), moves("2 0"), moves("0 0")], ["1", "0", "pass"]);
    }
}
