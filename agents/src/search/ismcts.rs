//! Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with a single observer.
//!
//! The iterations play in positions that fit what the player has observed, and all share one tree of moves. A sealed move
//! does not branch the tree until its round is complete, so nobody in the search answers it.
//!
//! The first move is chosen by sequential halving. Those that are left are all tried in the same position with the same
//! draws, so that luck cancels out.

use rustc_hash::FxHashMap;

use super::playouts::{Made, Mean, Simulator};
use super::{Allowance, Judge, TreeSettings, inference, poll};
use crate::worlds::{Worlds, best_of, combine, fork, identify, pick, shuffled};
use crate::{Advice, Agent, Decision, Random, Result};

/// About what an edge takes in the table.
const BYTES_PER_EDGE: usize = 64;
const ROOT: u64 = 0;

pub(crate) struct Ismcts(pub(crate) TreeSettings);

impl<G: Advice> Agent<G> for Ismcts {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let TreeSettings { budget, goal, exploration, threads, memory, playouts, ref evaluation, .. } = self.0;
        let votes = poll((0..threads).map(|_| fork(random)), decision.move_count(), |mut random, votes| {
            let allowance = budget.share(threads, threads).start();
            let judge = || Judge::new(decision.game(), goal, evaluation);
            let simulator = Simulator::new(judge(), playouts, false);
            let (edges, moves, ids, path) = Default::default();
            let max_edges = memory / threads / BYTES_PER_EDGE;
            let mut tree = Tree {
                simulator,
                exploration,
                iterations_per_sample: self.0.iterations_per_sample,
                max_edges,
                edges,
                moves,
                ids,
                path,
            };
            let source = |decision: &_| match self.0.infers {
                true => inference::sampler(decision, judge(), playouts.are_cut),
                false => Decision::sampler(decision),
            };
            let world = Worlds::from_source(decision, source, &mut random)?;
            votes[tree.halve(decision, world, allowance, &mut random)?] = 1.0;
            Ok(())
        })?;
        Ok(best_of(&votes, random))
    }
}

#[derive(Default)]
struct Edge {
    mean: Mean,
    /// How often the move could have been chosen.
    chances: f32,
}

/// A node is known by a hash of the moves that lead to it.
fn edge_id(node: u64, mover: usize, move_id: u64) -> u64 {
    combine(combine(node, mover as u64), move_id)
}

struct Tree<'a, G: Advice> {
    simulator: Simulator<'a, G>,
    exploration: f32,
    iterations_per_sample: usize,
    max_edges: usize,
    edges: FxHashMap<u64, Edge>,
    moves: G::Moves,
    ids: Vec<u64>,
    /// The edges of this iteration, and who chose each.
    path: Vec<(u64, usize)>,
}

impl<G: Advice> Tree<'_, G> {
    /// The index of the best move.
    fn halve(
        &mut self,
        decision: &Decision<G>,
        mut world: Worlds<G>,
        mut allowance: Allowance,
        random: &mut Random,
    ) -> Result<usize> {
        let (game, player, count) = (decision.game(), decision.player(), decision.move_count());
        let (mut left, mut means, mut round) = (shuffled(0..count, random), vec![Mean::default(); count], Vec::new());
        let (mut state, mut is_paid, mut served) = (world.state.clone(), true, 0);
        while is_paid {
            let luck = fork(random);
            round.clear();
            for &real in &left {
                is_paid = allowance.spend();
                let Some(index) = world.index_of(real).filter(|_| is_paid) else { continue };
                let luck = &mut luck.clone();
                state.clone_from(&world.state);
                self.simulator.trace.push(Made::new(game.move_signature(&state, &world.moves, index), player));
                game.apply(&mut state, &world.moves, index, luck)?;
                round.push((real, self.iterate(&mut state, combine(ROOT, real as u64), player, luck)?));
            }
            // A round that is not complete would favour some moves, unless there is no other.
            if is_paid || means[left[0]].count == 0.0 {
                round.iter().for_each(|&(real, result)| means[real].add(result));
            }
            let merit = |real: usize| if means[real].count > 0.0 { means[real].value } else { f32::MIN };
            left.sort_by(|&one, &other| merit(other).total_cmp(&merit(one)));
            left.truncate((libm::pow(count as f64, 1.0 - allowance.share_spent()).ceil() as usize).max(2));
            served += left.len();
            if is_paid && served >= self.iterations_per_sample {
                served = 0;
                world.advance(random)?;
            }
        }
        Ok(left[0])
    }

    /// Plays on after the first move, which is the `line` so far, and gives the result for the searching player.
    fn iterate(&mut self, state: &mut G::State, mut line: u64, player: usize, random: &mut Random) -> Result<f64> {
        let (game, mut node) = (self.simulator.judge.game, ROOT);
        self.path.clear();
        while let Some(mover) = game.mover(state) {
            if !game.has_sealed_moves(state) {
                node = line;
            }
            let count = game.legal_moves(state, &mut self.moves)?;
            identify(game, state, &self.moves, count, &mut self.ids);
            self.ids.iter_mut().for_each(|id| *id = edge_id(node, mover, *id));
            let (index, is_new) = self.select(random);
            self.path.push((self.ids[index], mover));
            self.simulator.trace.push(Made::new(game.move_signature(state, &self.moves, index), mover));
            game.apply(state, &self.moves, index, random)?;
            line = combine(line, self.ids[index]);
            if is_new {
                break;
            }
        }
        let utilities = self.simulator.play_out(state, random)?;
        for &(id, mover) in &self.path {
            if self.edges.len() < self.max_edges || self.edges.contains_key(&id) {
                self.edges.entry(id).or_default().mean.add(utilities[mover - 1]);
            }
        }
        self.simulator.learn(&utilities, player);
        Ok(utilities[player - 1])
    }

    /// An untried move, or else the one with the highest upper confidence bound, and whether it is untried.
    fn select(&mut self, random: &mut Random) -> (usize, bool) {
        let (exploration, first) = (self.exploration * self.simulator.spread(), pick(self.ids.len(), random));
        let (mut best, mut untried) = ((0, f32::MIN), None);
        for index in (first..self.ids.len()).chain(0..first) {
            if let Some(Edge { mean, chances }) = self.edges.get_mut(&self.ids[index]) {
                *chances += 1.0;
                let bound = mean.value + exploration * (libm::logf(*chances + 1.0) / mean.count).sqrt();
                best = if bound > best.1 { (index, bound) } else { best };
            } else {
                untried = untried.or(Some(index));
            }
        }
        (untried.unwrap_or(best.0), untried.is_some())
    }
}
