//! The tree of a Monte Carlo search from one known position.
//!
//! Each player picks the move that is best for them, which suits any number of players and teams. A move that draws by
//! chance has a child for each position that it has led to. Results that are certain are passed up the tree.

use std::sync::LazyLock;

use super::{Allowance, Judge, Watched};
use crate::outcome::PerPlayer;
use crate::worlds::pick;
use crate::{Advice, Random, Result, Rules};

/// About what a move takes, in an edge and in its node's list.
const BYTES_PER_MOVE: usize = 160;
/// About what a node takes besides its moves.
const BYTES_PER_NODE: usize = 320;
/// A node keeps its position from this visit on.
const VISITS_FOR_POSITION: u32 = 8;
const MAX_DEPTH: usize = 200;
/// Further results of a move that draws by chance are judged by playouts alone.
const MAX_CHILDREN: usize = 64;

pub(super) struct Node<G: Rules> {
    /// Only a node that has to be found again has it: one that chance leads to, or that keeps its position.
    key: Option<u64>,
    mover: usize,
    visits: u32,
    /// Kept once the node is often passed, so that the moves that lead to it need not be made again.
    position: Option<Box<G::State>>,
    /// Kept so that passing through the node lists nothing.
    moves: G::Moves,
    count: usize,
    /// Those that have been tried come first.
    edges: Vec<Edge<G>>,
    tried: usize,
    /// How many edges have a certain outcome.
    solved: usize,
}

struct Edge<G: Rules> {
    index: u32,
    visits: u32,
    mean: f32,
    /// One over the square root of the visits, or 0 once the outcome is certain.
    uncertainty: f32,
    children: Vec<Node<G>>,
    /// Whether the move has been made, and drew nothing.
    is_sure: bool,
    /// The utilities that best play gives.
    certain: Option<Box<PerPlayer>>,
}

/// The result of one iteration, and whether best play from the node is sure to give it.
struct Verdict {
    utilities: PerPlayer,
    is_certain: bool,
}

impl<G: Rules> Node<G> {
    pub(super) fn new(game: &G, state: &G::State, key: Option<u64>) -> Result<Self> {
        let mut moves = G::Moves::default();
        let count = game.legal_moves(state, &mut moves)?;
        let edge = |index| Edge {
            index,
            visits: 0,
            mean: 0.0,
            uncertainty: 0.0,
            children: Vec::new(),
            is_sure: false,
            certain: None,
        };
        let (mover, edges) = (game.mover(state).unwrap_or(1), (0..count as u32).map(edge).collect());
        Ok(Self { key, mover, visits: 0, position: None, moves, count, edges, tried: 0, solved: 0 })
    }

    /// The most visited part of the tree that starts at a position.
    pub(super) fn into_subtree(self, key: u64) -> Option<Self> {
        if self.key == Some(key) {
            return Some(self);
        }
        let children = self.edges.into_iter().flat_map(|edge| edge.children);
        children.filter_map(|child| child.into_subtree(key)).max_by_key(|subtree| subtree.visits)
    }

    fn bytes(&self, game: &G) -> usize {
        let children = self.edges.iter().flat_map(|edge| &edge.children);
        let position = self.position.as_ref().map_or(0, |position| game.bytes(position));
        BYTES_PER_NODE + self.count * BYTES_PER_MOVE + position + children.map(|child| child.bytes(game)).sum::<usize>()
    }

    /// Each move's index, and how much speaks for it. The total is about 1.
    pub(super) fn votes(&self) -> impl Iterator<Item = (usize, f64)> {
        let is_decided = self.decisive_edge().is_some();
        self.edges.iter().map(move |edge| {
            let (mean, visits) = (f64::from(edge.mean), f64::from(edge.visits));
            let vote = match &edge.certain {
                // Among moves that all lose, the one that took longest to refute gives the opponent most room to err.
                Some(_) if is_decided => mean + visits * f64::from(f32::EPSILON) / f64::from(self.visits),
                Some(_) if mean == 0.0 => -1.0,
                _ if is_decided => 0.0,
                _ => (visits + mean) / f64::from(self.visits + 1),
            };
            (edge.index as usize, vote)
        })
    }

    /// The best edge, if it is certain that no other is better.
    #[inline]
    fn decisive_edge(&self) -> Option<&Edge<G>> {
        if self.solved == 0 {
            return None;
        }
        let certain = self.edges.iter().filter(|edge| edge.certain.is_some());
        certain.max_by(|a, b| a.mean.total_cmp(&b.mean)).filter(|best| best.mean >= 1.0 || self.solved == self.count)
    }

    /// An untried edge, or else the one with the highest upper confidence bound.
    #[inline]
    fn select(&mut self, exploration: f32, random: &mut Random) -> usize {
        if self.tried < self.count {
            self.edges.swap(self.tried, self.tried + pick(self.count - self.tried, random));
            self.tried += 1;
            return self.tried - 1;
        }
        let weight = exploration * root_of_log(self.visits);
        let bounds = self.edges.iter().map(|edge| edge.mean + weight * edge.uncertainty).enumerate();
        bounds.fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best }).0
    }
}

/// The square root of the logarithm, from a table for the counts that most nodes have.
#[inline]
fn root_of_log(visits: u32) -> f32 {
    static TABLE: LazyLock<[f32; 2048]> = LazyLock::new(|| std::array::from_fn(|visits| exact(visits as u32)));
    fn exact(visits: u32) -> f32 {
        libm::logf(visits as f32).sqrt()
    }
    TABLE.get(visits as usize).copied().unwrap_or_else(|| exact(visits))
}

pub(super) struct Search<'a, G: Rules> {
    pub(super) game: &'a G,
    pub(super) judge: Judge,
    pub(super) random: &'a mut Random,
    pub(super) exploration: f32,
    /// The bytes that the tree may still take.
    pub(super) room: usize,
}

impl<G: Advice> Search<'_, G> {
    /// Grows the tree of a position until the allowance is spent or the best move is certain.
    pub(super) fn run(mut self, root: &mut Node<G>, position: &G::State, mut allowance: Allowance) -> Result<()> {
        let mut state = position.clone();
        root.position = Some(Box::new(position.clone()));
        self.room = self.room.saturating_sub(root.bytes(self.game));
        while root.decisive_edge().is_none() && root.visits < u32::MAX - 1 && allowance.spend() {
            self.visit(root, &mut state, false, 0)?;
        }
        Ok(())
    }

    /// `state` is the node's position if it `is_reached`. If not, the node has kept its own.
    fn visit(&mut self, node: &mut Node<G>, state: &mut G::State, is_reached: bool, depth: usize) -> Result<Verdict> {
        if node.decisive_edge().is_none() {
            if node.position.is_none()
                && node.visits >= VISITS_FOR_POSITION
                && let Some(room) = self.room.checked_sub(self.game.bytes(state))
            {
                (node.position, self.room) = (Some(Box::new(state.clone())), room);
                node.key.get_or_insert_with(|| self.game.key(state));
            }
            let selected = node.select(self.exploration, self.random);
            let edge = &mut node.edges[selected];
            node.visits += 1;
            edge.visits += 1;
            if let Some(utilities) = &edge.certain {
                return Ok(Verdict { utilities: PerPlayer::clone(utilities), is_certain: false });
            }
            let Verdict { utilities, is_certain } = match &mut edge.children[..] {
                [child] if edge.is_sure && child.position.is_some() && depth < MAX_DEPTH => {
                    self.visit(child, state, false, depth + 1)?
                }
                _ => {
                    node.position.iter().filter(|_| !is_reached).for_each(|position| state.clone_from(position));
                    self.follow(edge, &node.moves, state, depth)?
                }
            };
            let utility = utilities[node.mover - 1] as f32;
            if is_certain {
                (edge.mean, edge.uncertainty, edge.certain) = (utility, 0.0, Some(Box::new(utilities.clone())));
                node.solved += 1;
            } else {
                edge.mean += (utility - edge.mean) / edge.visits as f32;
                edge.uncertainty = (edge.visits as f32).sqrt().recip();
            }
            if !is_certain || node.decisive_edge().is_none() {
                return Ok(Verdict { utilities, is_certain: false });
            }
        }
        let utilities = node.decisive_edge().and_then(|edge| edge.certain.as_deref()).expect("the node is decided");
        Ok(Verdict { utilities: utilities.clone(), is_certain: true })
    }

    /// Makes a move, and goes on in the tree if the move has been made before and by a playout otherwise.
    #[inline]
    fn follow(&mut self, edge: &mut Edge<G>, moves: &G::Moves, state: &mut G::State, depth: usize) -> Result<Verdict> {
        let mut chance = Watched { random: self.random, ways: 1.0 };
        self.game.apply(state, moves, edge.index as usize, &mut chance)?;
        let is_sure = !chance.has_drawn();
        edge.is_sure = is_sure;
        if let Some(outcome) = self.game.outcome(state) {
            let utilities = self.judge.utilities(self.game, state, &outcome)?;
            return Ok(Verdict { utilities, is_certain: is_sure && !outcome.was_cut_off() });
        }
        let child = if edge.visits > 1 && depth < MAX_DEPTH { self.child(edge, state, is_sure)? } else { None };
        let Some(child) = child else {
            return Ok(Verdict { utilities: self.judge.roll_out(self.game, state, self.random)?, is_certain: false });
        };
        let verdict = self.visit(child, state, true, depth + 1)?;
        Ok(Verdict { is_certain: verdict.is_certain && is_sure, ..verdict })
    }

    /// The node of the position that a move has led to. It is added if there is room.
    #[inline]
    fn child<'e>(&mut self, edge: &'e mut Edge<G>, state: &G::State, is_sure: bool) -> Result<Option<&'e mut Node<G>>> {
        if is_sure && !edge.children.is_empty() {
            return Ok(edge.children.first_mut());
        }
        let key = (!is_sure).then(|| self.game.key(state));
        if let Some(known) = edge.children.iter().position(|child| child.key == key) {
            return Ok(edge.children.get_mut(known));
        }
        if self.room == 0 || edge.children.len() == MAX_CHILDREN {
            return Ok(None);
        }
        let child = Node::new(self.game, state, key)?;
        self.room = self.room.saturating_sub(child.bytes(self.game));
        edge.children.reserve_exact(1);
        edge.children.push(child);
        Ok(edge.children.last_mut())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;
    use crate::testing::Heap;

    fn grow(heap: &Heap, root: &mut Node<Heap>, room: usize, iterations: u64) {
        let search =
            Search { game: heap, judge: Judge::default(), random: &mut Random::new(1), exploration: 0.7, room };
        search.run(root, &heap.opening(), Budget { iterations, time: None }.start()).unwrap();
    }

    fn root(heap: &Heap) -> Node<Heap> {
        Node::new(heap, &heap.opening(), Some(heap.key(&heap.opening()))).unwrap()
    }

    #[test]
    fn a_full_tree_stops_growing_and_the_search_goes_on() {
        let (heap, room) = (Heap(60), 20_000);
        let mut root = root(&heap);
        grow(&heap, &mut root, room, 2000);
        assert_eq!(root.visits, 2000);
        assert!((room..room + 1000).contains(&root.bytes(&heap)), "{}", root.bytes(&heap));
    }

    #[test]
    fn a_subtree_keeps_its_visits() {
        let heap = Heap(60);
        let mut root = root(&heap);
        grow(&heap, &mut root, usize::MAX, 900);
        assert!(root.into_subtree(heap.key(&(56, 1))).unwrap().visits > 50);
    }

    #[test]
    fn a_solved_position_ends_the_search() {
        let heap = Heap(7);
        let mut root = root(&heap);
        grow(&heap, &mut root, usize::MAX, 100_000);
        assert!(root.visits < 200);
        assert_eq!(root.votes().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0, 2);
    }
}
