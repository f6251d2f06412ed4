//! Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), with its exponents 1.5, 0 and 2.

use super::tree::{GameTree, Node};

/// The weight in the average of a situation that its player avoids. Without it they would play at random there.
const LEAST_REACH: f64 = 1e-6;

/// Each list has an entry for each of the tree's moves.
pub(super) struct Regrets {
    regrets: Vec<f64>,
    current: Vec<f64>,
    /// The policies so far, each weighted by how often it leads there.
    sums: Vec<f64>,
    iterations: u32,
    /// The values of the moves of the nodes that are being walked.
    values: Vec<f64>,
}

impl Regrets {
    pub(super) fn new(tree: &GameTree) -> Self {
        let zeros = vec![0.0; tree.situations.moves.len()];
        let mut current = zeros.clone();
        follow(tree, &zeros, &mut current);
        Self { regrets: zeros.clone(), current, sums: zeros, iterations: 0, values: Vec::new() }
    }

    pub(super) fn iterate(&mut self, tree: &GameTree) {
        for player in 0..tree.players {
            self.walk(tree, tree.root(), player, 1.0, 1.0);
            follow(tree, &self.regrets, &mut self.current);
        }
        self.iterations = self.iterations.saturating_add(1);
        let age = f64::from(self.iterations);
        let (kept, remembered) = (1.0 - 1.0 / (age * age.sqrt() + 1.0), age / (age + 1.0));
        self.regrets.iter_mut().for_each(|regret| *regret *= if *regret > 0.0 { kept } else { 0.5 });
        self.sums.iter_mut().for_each(|sum| *sum *= remembered * remembered);
    }

    /// The policy that converges.
    pub(super) fn average(&self, tree: &GameTree) -> Vec<f64> {
        let mut policy = vec![0.0; self.sums.len()];
        follow(tree, &self.sums, &mut policy);
        policy
    }

    /// A node's value to a player. `own` and `others` are how likely their moves, and all else, make the way to it.
    fn walk(&mut self, tree: &GameTree, node: usize, player: usize, own: f64, others: f64) -> f64 {
        let (state, children) = match &tree.nodes[node] {
            Node::End(payoffs) => return payoffs[player],
            _ if own == 0.0 && others == 0.0 => return 0.0,
            Node::Chance(children) => {
                let share =
                    |&(child, chance): &(usize, f64)| chance * self.walk(tree, child, player, own, others * chance);
                return children.iter().map(share).sum();
            }
            Node::Choice(state, children) => (&tree.situations.states[*state], children),
        };
        let (first, mut value) = (self.values.len(), 0.0);
        for (at, &child) in state.moves.clone().zip(children) {
            let chance = self.current[at];
            if state.player == player {
                let after = self.walk(tree, child, player, own * chance, others);
                self.values.push(after);
                value += chance * after;
            } else {
                value += chance * self.walk(tree, child, player, own, others * chance);
            }
        }
        for (at, after) in state.moves.clone().zip(self.values.drain(first..)) {
            self.regrets[at] += others * (after - value);
            self.sums[at] += (own + LEAST_REACH * others) * self.current[at];
        }
        value
    }
}

/// Makes a policy play each move in proportion to its weight.
fn follow(tree: &GameTree, weights: &[f64], policy: &mut [f64]) {
    for state in &tree.situations.states {
        let chances = in_proportion(&weights[state.moves.clone()]);
        policy[state.moves.clone()].iter_mut().zip(chances).for_each(|(old, new)| *old = new);
    }
}

/// A chance for each weight, in proportion to it if it is positive. Where none is, all are as likely.
pub(super) fn in_proportion(weights: &[f64]) -> impl Iterator<Item = f64> {
    let total: f64 = weights.iter().map(|weight| weight.max(0.0)).sum();
    weights.iter().map(move |weight| if total > 0.0 { weight.max(0.0) / total } else { 1.0 / weights.len() as f64 })
}
