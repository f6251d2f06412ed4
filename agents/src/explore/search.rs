//! Finds the states of a game, breadth first.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{Node, StateGraph, StateId, Turn, Walker};
use crate::{Branch, Result, Rules, Script, for_each_branch};

/// The most ways that chance may fall in one move, or at the start.
pub const MAX_BRANCHES: usize = 2_000_000;
/// The most positions that wait in memory for their turn. Others are made again when it comes.
const MAX_WAITING: usize = 20_000;

/// How far to explore.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most moves from the start.
    pub depth: usize,
    /// The most states.
    pub states: StateId,
}

impl Default for Limits {
    /// A million states, at any depth.
    fn default() -> Self {
        Self { depth: usize::MAX, states: 1_000_000 }
    }
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cut {
    /// [`Limits::depth`].
    Depth,
    /// [`Limits::states`].
    States,
    /// [`MAX_BRANCHES`].
    Chance,
    /// The caller stopped it.
    Stopped,
}

impl StateGraph {
    /// Explores a game. `visit` is shown each state once, as it is found, and may stop the search.
    pub fn explore<G: Rules>(
        game: &G,
        limits: Limits,
        visit: impl FnMut(StateId, &G::State) -> ControlFlow<()>,
    ) -> Result<Self> {
        let (graph, waiting) = (Self::default(), VecDeque::new());
        let mut search = Search { game, limits, visit, graph, waiting, known: FxHashMap::default() };
        search.follow(None, 0, |script| game.start(script))?;
        search.expand_all()?;
        Ok(search.graph)
    }

    fn push_arc(&mut self, target: StateId, index: usize, probability: f64) {
        if probability < 1.0 {
            self.probabilities.resize(self.arcs.len(), 1.0);
            self.probabilities.push(probability);
        }
        self.arcs.push((target, index as u32));
    }

    /// Joins the arcs from `first` on, which are of one move, where they lead to the same state.
    fn merge_arcs(&mut self, first: usize) {
        if self.arcs.len() <= first + 1 {
            return;
        }
        let mut arcs: Vec<_> = (first..self.arcs.len()).map(|at| self.arc(at)).collect();
        arcs.sort_by_key(|arc| arc.target);
        self.arcs.truncate(first);
        self.probabilities.truncate(first);
        for alike in arcs.chunk_by(|one, other| one.target == other.target) {
            self.push_arc(alike[0].target, alike[0].index, alike.iter().map(|arc| arc.probability).sum());
        }
    }
}

struct Search<'a, G: Rules, V> {
    game: &'a G,
    limits: Limits,
    visit: V,
    graph: StateGraph,
    known: FxHashMap<u64, StateId>,
    /// Some of the positions that are yet to be expanded, in order.
    waiting: VecDeque<(StateId, G::State)>,
}

impl<G: Rules, V: FnMut(StateId, &G::State) -> ControlFlow<()>> Search<'_, G, V> {
    fn expand_all(&mut self) -> Result<()> {
        let (game, mut walker, mut moves) = (self.game, Walker::new(self.game), G::Moves::default());
        let (mut depth, mut level_end) = (0, self.graph.nodes.len());
        while self.graph.cut.is_none() && self.graph.expanded < self.graph.nodes.len() {
            if self.graph.expanded == level_end {
                (depth, level_end) = (depth + 1, self.graph.nodes.len());
            }
            let id = self.graph.expanded as StateId;
            self.graph.first_arcs.push(self.graph.arcs.len());
            if self.graph.mover(id).is_some() {
                self.graph.cut = (depth >= self.limits.depth).then_some(Cut::Depth);
                let state = match self.waiting.pop_front_if(|(waiting, _)| *waiting == id) {
                    Some((_, state)) => state,
                    None => walker.state(&self.graph, id)?.clone(),
                };
                for index in 0..game.legal_moves(&state, &mut moves)? {
                    self.follow(Some(id), index, |script| {
                        let mut next = state.clone();
                        game.apply(&mut next, &moves, index, script).map(|()| next)
                    })?;
                }
            }
            self.graph.expanded += usize::from(self.graph.cut.is_none());
        }
        Ok(())
    }

    /// Adds the arcs of a move, or those into the openings, unless the search has ended.
    fn follow(
        &mut self,
        parent: Option<StateId>,
        index: usize,
        step: impl FnMut(&mut Script) -> Result<G::State>,
    ) -> Result<()> {
        if self.graph.cut.is_some() {
            return Ok(());
        }
        let first = self.graph.arcs.len();
        for_each_branch(step, |branch| {
            if self.graph.arcs.len() - first < MAX_BRANCHES {
                self.arrive(parent, index, branch);
            } else {
                self.graph.cut = Some(Cut::Chance);
            }
            Ok(if self.graph.cut.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.graph.merge_arcs(first);
        Ok(())
    }

    fn arrive(&mut self, parent: Option<StateId>, index: usize, branch: Branch<G::State>) {
        let (key, id) = (self.game.key(&branch.result), self.graph.nodes.len() as StateId);
        if let Some(&known) = self.known.get(&key) {
            return self.graph.push_arc(known, index, branch.probability);
        }
        let draws_end = u32::try_from(self.graph.draws.len() + branch.draws.len());
        let Some(draws_end) = draws_end.ok().filter(|_| id < self.limits.states) else {
            return self.graph.cut = Some(Cut::States);
        };
        let turn = self.turn_in(&branch.result);
        self.known.insert(key, id);
        self.graph.draws.extend(branch.draws);
        self.graph.nodes.push(Node { parent: parent.unwrap_or(id), index: index as u32, draws_end, turn });
        self.graph.push_arc(id, index, branch.probability);
        if (self.visit)(id, &branch.result).is_break() {
            self.graph.cut = Some(Cut::Stopped);
        }
        if matches!(turn, Turn::Of(_)) && self.waiting.len() < MAX_WAITING {
            self.waiting.push_back((id, branch.result));
        }
    }

    fn turn_in(&mut self, state: &G::State) -> Turn {
        let Some(outcome) = self.game.outcome(state) else {
            return Turn::Of(self.game.mover(state).expect("a game that goes on has a mover") as u32);
        };
        let outcomes = &mut self.graph.outcomes;
        let known = outcomes.iter().position(|known| *known == outcome);
        outcomes.extend(known.is_none().then_some(outcome));
        Turn::Over(known.unwrap_or(outcomes.len() - 1) as u32)
    }
}
