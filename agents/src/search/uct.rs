//! UCT: a Monte Carlo tree for each thread, kept from move to move.

use super::playouts::Simulator;
use super::sharing::Numbering;
use super::tree::{Node, Search};
use super::{Goal, Judge, TreeSettings, poll};
use crate::worlds::{Worlds, best_of, fork};
use crate::{Advice, Agent, Decision, Random, Result, Rules};

pub(crate) struct Uct<G: Rules> {
    settings: TreeSettings,
    /// How many positions are searched where information is hidden. They share the budget.
    samples: usize,
    trees: Vec<(Option<Node<G>>, Numbering)>,
}

impl<G: Rules> Uct<G> {
    pub(crate) fn new(settings: TreeSettings, samples: usize) -> Self {
        Self { trees: (0..settings.threads).map(|_| Default::default()).collect(), settings, samples }
    }

    /// Goes on with other settings, and with its trees if they are of the same kind.
    pub(crate) fn with(self, settings: TreeSettings) -> Self {
        let kind = |it: &TreeSettings| (it.threads, it.shares, it.playouts);
        if kind(&settings) == kind(&self.settings) {
            Self { settings, ..self }
        } else {
            Self::new(settings, self.samples)
        }
    }
}

impl<G: Advice> Agent<G> for Uct<G> {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let TreeSettings { budget, goal, ref evaluation, playouts, shares, exploration, threads, memory, .. } =
            self.settings;
        let game = decision.game();
        let samples_each = if game.hides_information() { self.samples.div_ceil(threads) } else { 1 };
        let budget = budget.share(samples_each * threads, threads);
        let parts = self.trees.iter_mut().map(|tree| (tree, fork(random)));
        let votes = poll(parts, decision.move_count(), |((tree, numbering), mut random), votes| {
            let mut world = Worlds::new(decision, &mut random)?;
            for sample in 0..samples_each {
                if sample > 0 {
                    world.advance(&mut random)?;
                }
                let (allowance, key) = (budget.start(), game.key(&world.state));
                let simulator = Simulator::new(Judge::new(game, goal, evaluation), playouts, shares);
                let kept = tree.take().and_then(|tree| tree.into_subtree(key));
                let mut search = Search::new(
                    simulator,
                    shares.then_some(&mut *numbering),
                    &mut random,
                    exploration,
                    memory / threads,
                );
                let root = tree.insert(kept.map_or_else(|| search.node(&world.state, Some(key)), Ok)?);
                search.run(root, &world.state, allowance)?;
                for (index, vote) in root.votes(goal == Goal::Rank) {
                    if let Some(&Some(real)) = world.real.get(index) {
                        votes[real] += vote;
                    }
                }
            }
            Ok(())
        })?;
        Ok(best_of(&votes, random))
    }
}
