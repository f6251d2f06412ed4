//! Ludii's way to write an evaluation: a weighted sum of ready-made terms.

use super::strategies::Advised;
use crate::advice::Heuristic;
use crate::prelude::*;

/// What is done to a term's value before it is weighted.
#[derive(Clone, Copy)]
pub(crate) enum Transformation {
    PerSite,
    PerStartingPiece,
    Logistic,
    Tanh,
}

/// A number for whatever a name stands for.
pub(crate) struct Weight {
    pub(super) name: Text,
    pub(super) value: f32,
}

class!(Heuristic = "heuristicTerm");
class!(Transformation = "transformation");
class!(Weight = "weight");

ludemes!(
    /// An evaluation for `alphabeta` as a sum of terms, in `(metadata (ai …))`. An `(evaluation …)` goes before it.
    ///
    /// Each term measures something of one player. Its `transformation:` is applied to that, and the result multiplied
    /// by its `weight:`. A mistake in it is only a warning, and the default evaluation is then used.
    #[ludeme("heuristics", example = "(heuristics {(material) (mobilitySimple weight:0.01)})")]
    fn heuristics(b: &mut Builder, terms: Option<OneOrMany<Heuristic>>) -> Built<Advised> {
        b.game.advice.heuristics = terms.map(|terms| terms.0).unwrap_or_default();
        Ok(Advised)
    }

    /// As a heuristic term, the player's score.
    #[ludeme("score", example = "(score weight:0.5)")]
    fn score_term(
        _b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
    ) -> Built<Heuristic> {
        Ok(Heuristic::new(transformation, weight, |ctx, player| ctx.game.score(ctx.state, player as usize).into()))
    }

    /// 1 for the player whose turn it is.
    #[ludeme("currentMoverHeuristic", example = "(currentMoverHeuristic weight:0.5)")]
    fn current_mover(
        _b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] weight: Option<f32>,
    ) -> Built<Heuristic> {
        Ok(Heuristic::new(transformation, weight, |ctx, player| f64::from(ctx.mover() == player)))
    }

    /// A constant for each player.
    #[ludeme("intercept", example = r#"(intercept playerWeights:{(pair "P1" 0.5)})"#)]
    fn intercept(
        _b: &mut Builder,
        #[named] transformation: Option<Transformation>,
        #[named] player_weights: Vec<Weight>,
    ) -> Built<Heuristic> {
        let of_player = |weight: &Weight| Some((weight.name.strip_prefix('P')?.parse::<i32>().ok()?, weight.value));
        let constants: Vec<_> = player_weights.iter().filter_map(of_player).collect();
        Ok(Heuristic::new(transformation, None, move |_, player| {
            constants.iter().find(|&&(owner, _)| owner == player).map_or(0.0, |&(_, value)| value.into())
        }))
    }

    /// Always 0, so that a search looks only for the end of the game.
    #[ludeme("nullHeuristic", example = "(nullHeuristic)")]
    fn null_heuristic(_b: &mut Builder) -> Built<Heuristic> {
        Ok(Heuristic::new(None, None, |_, _| 0.0))
    }

    /// In a heuristic term, the weight of a kind of piece or of a player.
    #[ludeme("pair", example = r#"(pair "Rook" 5.0)"#)]
    fn weight_pair(_b: &mut Builder, name: Text, value: f32) -> Built<Weight> {
        Ok(Weight { name, value })
    }

    /// Transforms a heuristic term: divides it by the number of sites or of pieces at the start, or squeezes it into
    /// the range from 0 to 1 (`logisticFunction`) or from −1 to 1 (`tanh`).
    #[ludeme("divNumBoardSites", "divNumInitPlacement", "logisticFunction", "tanh", example = "(tanh)")]
    fn transformation(b: &mut Builder) -> Built<Transformation> {
        Ok(match b.name() {
            "divNumBoardSites" => Transformation::PerSite,
            "divNumInitPlacement" => Transformation::PerStartingPiece,
            "logisticFunction" => Transformation::Logistic,
            _ => Transformation::Tanh,
        })
    }
);

impl Heuristic {
    pub(super) fn new(
        transformation: Option<Transformation>,
        weight: Option<f32>,
        measure: impl Fn(&mut Ctx, i32) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |ctx, player| {
            let value = measure(ctx, player);
            f64::from(weight.unwrap_or(1.0)) * transformation.map_or(value, |how| how.apply(ctx, value))
        }))
    }
}

impl Transformation {
    fn apply(self, ctx: &Ctx, value: f64) -> f64 {
        match self {
            Self::PerSite => value / ctx.board().count(ctx.equipment().default_type).max(1) as f64,
            Self::PerStartingPiece => {
                // An opening that is drawn by chance is not kept, and the present position stands in for it.
                let pieces = &ctx.game.opening.as_ref().unwrap_or(ctx.state).pieces;
                let placed = pieces
                    .slots()
                    .take_while(|_| ctx.spend(1))
                    .flat_map(|slot| pieces.stack(slot))
                    .map(|piece| f64::from(piece.count));
                value / placed.sum::<f64>().max(1.0)
            }
            Self::Logistic => 1.0 / (1.0 + libm::exp(-value)),
            Self::Tanh => libm::tanh(value),
        }
    }
}
