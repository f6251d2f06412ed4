//! The tree of a Monte Carlo search from one known position.
//!
//! Each player picks the move that is best for them, which suits any number of players and teams. A move that draws by
//! chance has a child for each position that it has led to. Results that are certain are passed up the tree.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::playouts::{Made, Mean, Simulator};
use super::sharing::{Numbering, Shared, VISITS_TO_KEEP, VISITS_TO_TRUST};
use super::{Allowance, Goal};
use crate::outcome::PerPlayer;
use crate::worlds::pick;
use crate::{Advice, Random, Result, Rules, Watched};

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
    /// Whether it is certain that one of those is best.
    is_decided: bool,
    shared: Shared,
}

struct Edge<G: Rules> {
    index: u32,
    /// The move's number among those that share their results.
    number: u16,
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
        BYTES_PER_NODE
            + self.count * BYTES_PER_MOVE
            + self.shared.bytes()
            + position
            + children.map(|child| child.bytes(game)).sum::<usize>()
    }

    /// Each move's index, and how much speaks for it. The total is about 1.
    pub(super) fn votes(&self, is_for_rank: bool) -> impl Iterator<Item = (usize, f64)> {
        let best = self.decisive_edge().map(|edge| edge.mean);
        self.edges.iter().map(move |edge| {
            let (mean, visits) = (f64::from(edge.mean), f64::from(edge.visits));
            let vote = match (&edge.certain, best) {
                // Among moves that all lose, the one that took longest to refute gives the opponent most room to err.
                (Some(_), Some(best)) if edge.mean == best => {
                    1.0 + visits * f64::from(f32::EPSILON) / f64::from(self.visits)
                }
                (_, Some(_)) => 0.0,
                (Some(_), _) if is_for_rank && mean == 0.0 => -1.0,
                _ => (visits + 0.5 * mean / (1.0 + mean.abs())) / f64::from(self.visits + 1),
            };
            (edge.index as usize, vote)
        })
    }

    /// The best edge, if it is certain that no other is better.
    #[inline]
    fn decisive_edge(&self) -> Option<&Edge<G>> {
        let certain = self.edges.iter().take_while(|_| self.is_decided).filter(|edge| edge.certain.is_some());
        certain.max_by(|a, b| a.mean.total_cmp(&b.mean))
    }

    /// The edge that looks best, by its own results and by some that are shared.
    #[inline]
    fn select_sharing(&self, shared: &Shared, exploration: f32, random: &mut Random) -> usize {
        let (weight, first) = (exploration * root_of_log(self.visits.max(1)), pick(self.count, random));
        let bound = |edge: &Edge<G>| match edge.certain {
            Some(_) => edge.mean,
            None => {
                shared.blend(edge.number, Mean { count: edge.visits as f32, value: edge.mean })
                    + weight * edge.uncertainty
            }
        };
        let bounds = (first..self.count).chain(0..first).map(|index| (index, bound(&self.edges[index])));
        highest(first, bounds)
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
        highest(0, self.edges.iter().map(|edge| edge.mean + weight * edge.uncertainty).enumerate())
    }
}

/// The first index with the highest bound. Which that is cannot be predicted, so it takes no branch on it.
#[inline(always)]
fn highest(first: usize, bounds: impl Iterator<Item = (usize, f32)>) -> usize {
    let keep_higher = |(best, most): (usize, f32), (index, bound): (usize, f32)| {
        (select_unpredictable(bound > most, index, best), if bound > most { bound } else { most })
    };
    bounds.fold((first, f32::MIN), keep_higher).0
}

/// The square root of the logarithm, which it takes from a table for the leading bits.
#[inline]
fn root_of_log(visits: u32) -> f32 {
    const BITS: u32 = 11;
    static LOGS: LazyLock<[f32; 1 << BITS]> = LazyLock::new(|| std::array::from_fn(|count| libm::logf(count as f32)));
    let halvings = (u32::BITS - BITS).saturating_sub(visits.leading_zeros());
    (LOGS[(visits >> halvings) as usize] + halvings as f32 * std::f32::consts::LN_2).sqrt()
}

pub(super) struct Search<'a, G: Advice> {
    game: &'a G,
    simulator: Simulator<'a, G>,
    /// `None` unless moves share their results.
    numbering: Option<&'a mut Numbering>,
    /// The number and the player of each move of the trace, once the iteration has got to its end.
    numbers: Vec<(u16, u8)>,
    random: &'a mut Random,
    exploration: f32,
    /// The bytes that the tree may still take.
    room: usize,
}

/// Where a descent has got to.
#[derive(Clone, Copy)]
struct Descent<'a> {
    depth: usize,
    /// The shared results of the nearest ancestor that has enough.
    shared: &'a Shared,
}

impl<'a, G: Advice> Search<'a, G> {
    pub(super) fn new(
        simulator: Simulator<'a, G>,
        numbering: Option<&'a mut Numbering>,
        random: &'a mut Random,
        exploration: f32,
        room: usize,
    ) -> Self {
        Self { game: simulator.judge.game, simulator, numbering, numbers: Vec::new(), random, exploration, room }
    }

    pub(super) fn node(&mut self, state: &G::State, key: Option<u64>) -> Result<Node<G>> {
        let (game, mut moves) = (self.game, G::Moves::default());
        let (count, mover) = (game.legal_moves(state, &mut moves)?, game.mover(state).unwrap_or(1));
        let edge = |index: usize| {
            let made = || Made::new(game.move_signature(state, &moves, index), mover);
            let number = self.numbering.as_mut().map_or(0, |numbering| numbering.of(made()));
            let (visits, mean, children, is_sure, certain) = Default::default();
            Edge { index: index as u32, number, visits, mean, uncertainty: 1.0, children, is_sure, certain }
        };
        let edges = (0..count).map(edge).collect();
        let (visits, position, tried, solved, is_decided, shared) = Default::default();
        Ok(Node { key, mover, visits, position, moves, count, edges, tried, solved, is_decided, shared })
    }

    /// Grows the tree of a position until the allowance is spent or the best move is certain.
    pub(super) fn run(mut self, root: &mut Node<G>, position: &G::State, mut allowance: Allowance) -> Result<()> {
        let (mut state, shared) = (position.clone(), &Shared::default());
        root.position = Some(Box::new(position.clone()));
        self.room = self.room.saturating_sub(root.bytes(self.game));
        while !root.is_decided && root.visits < u32::MAX - 1 && allowance.spend() {
            let verdict = self.visit(root, &mut state, false, Descent { depth: 0, shared })?;
            self.simulator.learn(&verdict.utilities, root.mover);
            self.numbers.clear();
        }
        Ok(())
    }

    /// `state` is the node's position if it `is_reached`. If not, the node has kept its own.
    fn visit(&mut self, node: &mut Node<G>, state: &mut G::State, is_reached: bool, at: Descent) -> Result<Verdict> {
        if !node.is_decided {
            if node.position.is_none()
                && node.visits >= VISITS_FOR_POSITION
                && let Some(room) = self.room.checked_sub(self.game.bytes(state))
            {
                (node.position, self.room) = (Some(Box::new(state.clone())), room);
                node.key.get_or_insert_with(|| self.game.key(state));
            }
            let utilities = self.descend(node, state, is_reached, at)?;
            self.share(node, &utilities, at.depth);
            if !node.is_decided {
                return Ok(Verdict { utilities, is_certain: false });
            }
        }
        let utilities = node.decisive_edge().and_then(|edge| edge.certain.as_deref()).expect("the node is decided");
        Ok(Verdict { utilities: utilities.clone(), is_certain: true })
    }

    /// Tries one of a node's moves, and gives the result.
    #[inline]
    fn descend(
        &mut self,
        node: &mut Node<G>,
        state: &mut G::State,
        is_reached: bool,
        at: Descent,
    ) -> Result<PerPlayer> {
        let exploration = self.exploration * self.simulator.spread();
        let is_trusted = node.visits >= VISITS_TO_TRUST || at.depth == 0;
        let selected = self.numbering.is_none().then(|| node.select(exploration, self.random));
        let below = Descent { depth: at.depth + 1, shared: if is_trusted { &node.shared } else { at.shared } };
        let selected = selected.unwrap_or_else(|| node.select_sharing(below.shared, exploration, self.random));
        let edge = &mut node.edges[selected];
        node.visits += 1;
        edge.visits += 1;
        if self.simulator.is_tracing {
            let here = node.position.as_deref().unwrap_or(state);
            self.simulator
                .trace
                .push(Made::new(self.game.move_signature(here, &node.moves, edge.index as usize), node.mover));
        }
        if let Some(utilities) = &edge.certain {
            return Ok(PerPlayer::clone(utilities));
        }
        let Verdict { utilities, is_certain } = match &mut edge.children[..] {
            [child] if edge.is_sure && child.position.is_some() && at.depth < MAX_DEPTH => {
                self.visit(child, state, false, below)?
            }
            _ => {
                node.position.iter().filter(|_| !is_reached).for_each(|position| state.clone_from(position));
                self.follow(edge, &node.moves, state, below)?
            }
        };
        let utility = utilities[node.mover - 1] as f32;
        if is_certain {
            (edge.mean, edge.uncertainty, edge.certain) = (utility, 0.0, Some(Box::new(utilities.clone())));
            node.solved += 1;
            node.is_decided = node.solved == node.count || utility >= 1.0 && self.simulator.judge.goal == Goal::Rank;
        } else {
            edge.mean += (utility - edge.mean) / edge.visits as f32;
            edge.uncertainty = (edge.visits as f32).sqrt().recip();
        }
        Ok(utilities)
    }

    /// Enters a result for all the moves that were made from a node at a `depth` on.
    #[inline]
    fn share(&mut self, node: &mut Node<G>, utilities: &[f64], depth: usize) {
        let Some(numbering) = &mut self.numbering else { return };
        if depth == 0 || node.visits >= VISITS_TO_KEEP && self.room > 0 {
            let unnumbered = &self.simulator.trace[self.numbers.len()..];
            self.numbers.extend(unnumbered.iter().map(|&made| (numbering.of(made), made.player as u8)));
            self.room = self.room.saturating_sub(node.shared.add(numbering.len(), &self.numbers[depth..], utilities));
        }
    }

    /// Makes a move, and goes on in the tree if the move has been made before and by a playout otherwise.
    #[inline]
    fn follow(&mut self, edge: &mut Edge<G>, moves: &G::Moves, state: &mut G::State, at: Descent) -> Result<Verdict> {
        let mut chance = Watched::new(self.random);
        self.game.apply(state, moves, edge.index as usize, &mut chance)?;
        let is_sure = !chance.has_drawn();
        edge.is_sure = is_sure;
        if let Some(outcome) = self.game.outcome(state) {
            let utilities = self.simulator.judge.goal.utilities(self.game, state, &outcome)?;
            return Ok(Verdict { utilities, is_certain: is_sure && !outcome.was_cut_off() });
        }
        let child = if edge.visits > 1 && at.depth <= MAX_DEPTH { self.child(edge, state, is_sure)? } else { None };
        let Some(child) = child else {
            return Ok(Verdict {
                utilities: self.simulator.play_out(state, self.game.deals(state), self.random)?,
                is_certain: false,
            });
        };
        let verdict = self.visit(child, state, true, at)?;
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
        let child = self.node(state, key)?;
        self.room = self.room.saturating_sub(child.bytes(self.game));
        edge.children.reserve_exact(1);
        edge.children.push(child);
        Ok(edge.children.last_mut())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Budget, Evaluation, Judge, Playouts};
    use crate::testing::Heap;

    fn grown(heap: &Heap, room: usize, iterations: u64) -> Node<Heap> {
        let (judge, random) = (Judge::new(heap, Goal::Rank, &Evaluation::Declared), &mut Random::new(1));
        let mut search = Search::new(Simulator::new(judge, Playouts::default(), false), None, random, 0.7, room);
        let mut root = search.node(&heap.opening(), Some(heap.key(&heap.opening()))).unwrap();
        search.run(&mut root, &heap.opening(), Budget { iterations, time: None }.start()).unwrap();
        root
    }

    #[test]
    fn a_full_tree_stops_growing_and_the_search_goes_on() {
        let (heap, room) = (Heap(60), 20_000);
        let root = grown(&heap, room, 2000);
        assert_eq!(root.visits, 2000);
        assert!((room..room + 1000).contains(&root.bytes(&heap)), "{}", root.bytes(&heap));
    }

    #[test]
    fn a_subtree_keeps_its_visits() {
        let heap = Heap(60);
        let root = grown(&heap, usize::MAX, 900);
        assert!(root.into_subtree(heap.key(&(56, 1))).unwrap().visits > 50);
    }

    #[test]
    fn a_solved_position_ends_the_search() {
        let heap = Heap(7);
        let root = grown(&heap, usize::MAX, 100_000);
        assert!(root.visits < 200);
        assert_eq!(root.votes(true).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0, 2);
    }
}
