//! What a policy is worth, and what the best response to it is worth.

use super::tree::{GameTree, Node};

/// A player's expected payoff if all follow a policy.
pub(super) fn value(tree: &GameTree, policy: &[f64], player: usize) -> f64 {
    let mut values: Vec<f64> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        values.push(match node {
            Node::End(payoffs) => payoffs[player],
            _ => branches(tree, node, policy).map(|(child, chance)| chance * values[child]).sum(),
        });
    }
    values[tree.root()]
}

/// The most that a player can expect if the others follow a policy.
pub(super) fn best_value(tree: &GameTree, policy: &[f64], player: usize) -> f64 {
    let (mut reaches, mut members) = (vec![1.0; tree.nodes.len()], vec![Vec::new(); tree.situations.states.len()]);
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let reach = reaches[index];
        match node {
            Node::Choice(state, children) if tree.situations.states[*state].player == player => {
                members[*state].push((&**children, reach));
                children.iter().for_each(|&child| reaches[child] = reach);
            }
            _ => branches(tree, node, policy).for_each(|(child, chance)| reaches[child] = reach * chance),
        }
    }
    let (values, choices) = (vec![None; tree.nodes.len()], vec![None; tree.situations.states.len()]);
    Response { tree, policy, player, members: &members, values, choices }.value(tree.root())
}

/// Each child of a node, with its probability.
fn branches<'a>(tree: &'a GameTree, node: &'a Node, policy: &'a [f64]) -> impl Iterator<Item = (usize, f64)> {
    let (drawn, chosen, chances): (&[_], &[_], &[_]) = match node {
        Node::End(_) => (&[], &[], &[]),
        Node::Chance(children) => (children, &[], &[]),
        Node::Choice(state, children) => (&[], children, &policy[tree.situations.states[*state].moves.clone()]),
    };
    drawn.iter().copied().chain(chosen.iter().copied().zip(chances.iter().copied()))
}

struct Response<'a> {
    tree: &'a GameTree,
    policy: &'a [f64],
    player: usize,
    /// For each information state of the player's, each node's children and how likely the others make the node.
    members: &'a [Vec<(&'a [usize], f64)>],
    values: Vec<Option<f64>>,
    choices: Vec<Option<usize>>,
}

impl Response<'_> {
    fn value(&mut self, index: usize) -> f64 {
        let (tree, node) = (self.tree, &self.tree.nodes[index]);
        let value = self.values[index].unwrap_or_else(|| match node {
            Node::End(payoffs) => payoffs[self.player],
            Node::Choice(state, children) if tree.situations.states[*state].player == self.player => {
                let best = self.choice(*state);
                self.value(children[best])
            }
            _ => branches(tree, node, self.policy).map(|(child, chance)| chance * self.value(child)).sum(),
        });
        *self.values[index].insert(value)
    }

    /// The move that is best over all the nodes that the player cannot tell apart.
    fn choice(&mut self, state: usize) -> usize {
        let (members, count) = (&self.members[state], self.tree.situations.states[state].moves.len());
        let best = self.choices[state].unwrap_or_else(|| {
            let mut worth =
                |at: usize| members.iter().map(|(children, reach)| reach * self.value(children[at])).sum::<f64>();
            (0..count).map(|at| (worth(at), at)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, at)| at)
        });
        *self.choices[state].insert(best)
    }
}
