//! Offers the moves of several generators, or chooses among them.

use crate::eval::moves::MovesOp;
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
        let flattened = parts.into_iter().flat_map(|part| match part {
            Moves { op: MovesOp::All(inner), then: None, .. } => inner.into_vec(),
            other => vec![other],
        });
        Ok(joined(b, flattened.collect(), then, MovesOp::All))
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
            None => Ok(b.moves_op(then, MovesOp::If(Box::new((condition, moves, otherwise))))),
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
        Ok(joined(b, parts, then, MovesOp::Priority))
    }

    /// `num:` moves drawn at random, each from all of the moves.
    #[ludeme("random", example = "(random (move Add (to (sites Empty))) num:2)")]
    fn random_moves(b: &mut Builder, moves: Moves, #[named] num: Int) -> Built<Moves> {
        b.reads(Reads::CHANCE);
        Ok(b.moves(None, move |ctx| {
            let drawn = ctx.collect_with(|ctx| {
                let first = ctx.list.len();
                moves.generate(ctx);
                let all = ctx.list.moves.split_off(first);
                for _ in 0..num.eval(ctx).min(all.len() as i32) {
                    ctx.spend(4);
                    let index = ctx.draw(all.len() as u32);
                    ctx.list.moves.push(all[index as usize]);
                }
            });
            ctx.retain(drawn, |_, _| true);
        }))
    }

    /// The moves of one of the generators, drawn with chances in proportion to the weights.
    #[ludeme("random", example = "(random {0.25 0.75} {(move Pass) (move Add (to (sites Empty)))})")]
    fn random_generator(b: &mut Builder, weights: Vec<Float>, parts: Vec<Moves>) -> Built<Moves> {
        if weights.len() != parts.len() {
            return b.fail(format!("there are {} weights for {} sets of moves", weights.len(), parts.len()));
        }
        b.reads(Reads::CHANCE);
        Ok(b.moves(None, move |ctx| {
            let weights: SmallVec<[f64; 8]> = weights.iter().map(|weight| weight.eval(ctx).into()).collect();
            let mut rest = weights.iter().sum::<f64>() * f64::from(ctx.draw(WEIGHT_STEPS)) / f64::from(WEIGHT_STEPS);
            for (weight, part) in weights.iter().zip(&parts) {
                rest -= weight;
                if rest < 0.0 {
                    return part.generate(ctx);
                }
            }
        }))
    }
);

/// Joins generators. A lone one, as options that are off often leave, stands for itself if it can carry `then`.
fn joined(b: &mut Builder, mut parts: Vec<Moves>, then: Option<Then>, join: fn(Box<[Moves]>) -> MovesOp) -> Moves {
    match &parts[..] {
        [only] if only.then.is_none() || then.is_none() => {
            let only = parts.remove(0);
            Moves { then: then.or(only.then), ..only }
        }
        _ => b.moves_op(then, join(parts.into())),
    }
}
