//! What a game may tell agents beyond its rules.

use crate::{Effort, Feature, Result, Rules, Term};

/// Works out the [terms](Advice::terms) of positions.
pub trait Measurer<State> {
    /// Each term for the first player, then each for the second, and so on.
    fn measure(&mut self, state: &State) -> Result<&[f32]>;
}

/// Measures a constant and what [`Advice::evaluate`] gives.
struct Standings<'a, G>(&'a G, Vec<f32>);

impl<G: Advice> Measurer<G::State> for Standings<'_, G> {
    fn measure(&mut self, state: &G::State) -> Result<&[f32]> {
        let mut standings = vec![0.0; self.0.players()];
        self.0.evaluate(state, &mut standings)?;
        self.1 = standings.into_iter().flat_map(|standing| [1.0, standing as f32]).collect();
        Ok(&self.1)
    }
}

/// Knowledge of how to play a game well. Every method has a default, so a game with none needs an empty `impl`.
///
/// The positions that agents pass here are sampled ones, so advice cannot read what is hidden from them.
pub trait Advice: Rules + Sized {
    /// The names of the game's own strategies. A strategy is known by its index here.
    fn strategies(&self) -> Vec<String> {
        Vec::new()
    }

    /// The strategy that plays better than a search would.
    fn recommended_strategy(&self) -> Option<usize> {
        None
    }

    /// The indices of the listed moves that a strategy likes best, or with `slack` above 0 nearly as well.
    fn preferred_moves(
        &self,
        _strategy: usize,
        _slack: f64,
        _state: &Self::State,
        _moves: &Self::Moves,
    ) -> Result<Vec<usize>> {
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

    /// The numbers of which `auto` learns an evaluation, unless the game has one. There is at least one.
    fn terms(&self) -> Vec<Term> {
        vec![Term::new("constant", 0.0, 1.0), Term::new("standing", 0.0, 1.0)]
    }

    /// The means to work out the [`terms`](Self::terms). A game that replaces one of the two must replace both.
    fn measurer(&self) -> Box<dyn Measurer<Self::State> + '_> {
        Box::new(Standings(self, Vec::new()))
    }

    /// About what a listed move takes from the others, if that shows without making it, and otherwise 0.
    fn spoils(&self, _state: &Self::State, _moves: &Self::Moves, _index: usize) -> f32 {
        0.0
    }

    /// A hash that positions may share if they are worth the same, even if their [keys](Rules::key) differ.
    fn likeness(&self, state: &Self::State) -> u64 {
        self.key(state)
    }

    /// The work that the rules do for a position and one of its moves.
    fn effort(&self, _state: &Self::State, _moves: &Self::Moves, _index: usize) -> Result<Effort> {
        Ok(Effort::USUAL)
    }

    /// A hash of the rules, under which what agents find out about them is remembered.
    fn fingerprint(&self) -> Option<u64> {
        None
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
