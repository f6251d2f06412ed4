//! What a game may tell agents beyond its rules.

use ludii_ludemes::Feature;

use crate::{Result, Rules};

/// Knowledge of how to play a game well. Every method has a default, so a game with none needs an empty `impl`.
///
/// The positions that agents pass here are sampled ones, so advice cannot read what is hidden from them.
pub trait Advice: Rules {
    /// The names of the game's own strategies. A strategy is known by its index here.
    fn strategies(&self) -> Vec<String> {
        Vec::new()
    }

    /// The strategy that plays better than a search would.
    fn recommended_strategy(&self) -> Option<usize> {
        None
    }

    /// The indices of the listed moves that a strategy likes best.
    fn preferred_moves(&self, _strategy: usize, _state: &Self::State, _moves: &Self::Moves) -> Result<Vec<usize>> {
        Ok(Vec::new())
    }

    /// Whether [`evaluate`](Self::evaluate) was written for this game.
    fn has_evaluation(&self) -> bool {
        false
    }

    /// Writes how well each player stands, the first player first. More is better, and 1 is about one piece.
    fn evaluate(&self, state: &Self::State, standings: &mut [f64]) -> Result<()> {
        (1..).zip(standings).for_each(|(player, standing)| *standing = self.score(state, player));
        Ok(())
    }

    /// The name and the size of each run of features, in the order of their indices.
    fn feature_groups(&self) -> Vec<(String, usize)> {
        Vec::new()
    }

    /// Replaces `features` by those of a position, for all players.
    fn features(&self, _state: &Self::State, features: &mut Vec<Feature>) -> Result<()> {
        features.clear();
        Ok(())
    }
}
