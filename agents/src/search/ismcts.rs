//! Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with a single observer.
//!
//! Each iteration plays in another position that fits what the player has observed, and all share one tree of moves.
//! A sealed move does not branch the tree until its round is complete, so nobody in the search answers it.

use rustc_hash::FxHashMap;

use super::{Judge, TreeSettings, poll};
use crate::worlds::{best_of, combine, fork, identify, pick};
use crate::{Advice, Agent, Decision, Random, Result};

/// About what an edge takes in the table.
const BYTES_PER_EDGE: usize = 64;
const ROOT: u64 = 0;

pub(crate) struct Ismcts(pub(crate) TreeSettings);

impl<G: Advice> Agent<G> for Ismcts {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let TreeSettings { budget, goal, exploration, threads, memory } = self.0;
        let (game, budget) = (decision.game(), budget.share(threads, threads));
        let votes = poll((0..threads).map(|_| fork(random)), decision.move_count(), |mut random, votes| {
            let mut allowance = budget.start();
            let (mut state, sampler) = decision.sample_and_sampler(&mut random)?;
            let judge = goal.judge(game, &state, decision.player(), &mut random)?;
            let mut tree = Tree::new(game, judge, exploration * judge.spread(), memory / threads / BYTES_PER_EDGE);
            let mut sampler = sampler.unwrap_or_else(|| decision.sampler());
            while allowance.spend() {
                tree.iterate(&mut state, &mut random)?;
                sampler(&mut state, &mut random)?;
            }
            for (vote, id) in votes.iter_mut().zip(decision.move_ids()) {
                let edge = tree.edges.get(&edge_id(ROOT, decision.player(), id));
                *vote = edge.map_or(0.0, |edge| f64::from(edge.visits + edge.mean));
            }
            Ok(())
        })?;
        Ok(best_of(&votes, random))
    }
}

#[derive(Default)]
struct Edge {
    visits: f32,
    /// How often the move could have been chosen.
    chances: f32,
    mean: f32,
}

/// A node is known by a hash of the moves that lead to it.
fn edge_id(node: u64, mover: usize, move_id: u64) -> u64 {
    combine(combine(node, mover as u64), move_id)
}

struct Tree<'a, G: Advice> {
    game: &'a G,
    judge: Judge,
    exploration: f32,
    max_edges: usize,
    edges: FxHashMap<u64, Edge>,
    moves: G::Moves,
    ids: Vec<u64>,
    /// The edges of this iteration, and who chose each.
    path: Vec<(u64, usize)>,
}

impl<'a, G: Advice> Tree<'a, G> {
    fn new(game: &'a G, judge: Judge, exploration: f32, max_edges: usize) -> Self {
        let (edges, moves, ids, path) = Default::default();
        Self { game, judge, exploration, max_edges, edges, moves, ids, path }
    }

    fn iterate(&mut self, state: &mut G::State, random: &mut Random) -> Result<()> {
        let (game, mut node, mut line) = (self.game, ROOT, ROOT);
        self.path.clear();
        while let Some(mover) = game.mover(state) {
            let count = game.legal_moves(state, &mut self.moves)?;
            identify(game, state, &self.moves, count, &mut self.ids);
            self.ids.iter_mut().for_each(|id| *id = edge_id(node, mover, *id));
            let (index, is_new) = self.select(random);
            self.path.push((self.ids[index], mover));
            game.apply(state, &self.moves, index, random)?;
            line = combine(line, self.ids[index]);
            if is_new {
                break;
            }
            if !game.has_sealed_moves(state) {
                node = line;
            }
        }
        let utilities = self.judge.roll_out(game, state, random)?;
        for &(id, mover) in &self.path {
            if self.edges.len() < self.max_edges || self.edges.contains_key(&id) {
                let edge = self.edges.entry(id).or_default();
                edge.visits += 1.0;
                edge.mean += (utilities[mover - 1] as f32 - edge.mean) / edge.visits;
            }
        }
        Ok(())
    }

    /// An untried move, or else the one with the highest upper confidence bound, and whether it is untried.
    fn select(&mut self, random: &mut Random) -> (usize, bool) {
        let (mut best, mut untried, mut untried_count) = ((0, f32::MIN), None, 0);
        for (index, id) in self.ids.iter().enumerate() {
            if let Some(edge) = self.edges.get_mut(id) {
                edge.chances += 1.0;
                let bound = edge.mean + self.exploration * (libm::logf(edge.chances + 1.0) / edge.visits).sqrt();
                best = if bound > best.1 { (index, bound) } else { best };
            } else {
                untried_count += 1;
                untried = if pick(untried_count, random) == 0 { Some(index) } else { untried };
            }
        }
        (untried.unwrap_or(best.0), untried.is_some())
    }
}
