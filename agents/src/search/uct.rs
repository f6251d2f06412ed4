//! UCT: a Monte Carlo tree for each thread, kept from move to move.

use super::tree::{Node, Search};
use super::{Goal, TreeSettings, poll};
use crate::worlds::{Worlds, best_of, fork};
use crate::{Advice, Agent, Decision, Random, Result, Rules};

pub(crate) struct Uct<G: Rules> {
    settings: TreeSettings,
    /// How many positions are searched where information is hidden. They share the budget.
    samples: usize,
    trees: Vec<Option<Node<G>>>,
}

impl<G: Rules> Uct<G> {
    pub(crate) fn new(settings: TreeSettings, samples: usize) -> Self {
        Self { settings, samples, trees: (0..settings.threads).map(|_| None).collect() }
    }
}

impl<G: Advice> Agent<G> for Uct<G> {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let (game, TreeSettings { budget, goal, exploration, threads, memory }) = (decision.game(), self.settings);
        let samples_each = if game.hides_information() { self.samples.div_ceil(threads) } else { 1 };
        let budget = budget.share(samples_each * threads, threads);
        let parts = self.trees.iter_mut().map(|tree| (tree, fork(random)));
        let votes = poll(parts, decision.move_count(), |(tree, mut random), votes| {
            let mut world = Worlds::new(decision, &mut random)?;
            for sample in 0..samples_each {
                if sample > 0 {
                    world.advance(&mut random)?;
                }
                let (allowance, key) = (budget.start(), game.key(&world.state));
                let judge = goal.judge(game, &world.state, decision.player(), &mut random)?;
                // Scores are measured anew for each move, so an old tree's means would not fit.
                let kept = tree.take().filter(|_| goal == Goal::Rank).and_then(|tree| tree.into_subtree(key));
                let root = tree.insert(kept.map_or_else(|| Node::new(game, &world.state, Some(key)), Ok)?);
                let exploration = exploration * judge.spread();
                let search = Search { game, judge, random: &mut random, exploration, room: memory / threads };
                search.run(root, &world.state, allowance)?;
                for (index, vote) in root.votes() {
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
