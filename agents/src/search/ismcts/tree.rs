//! The tree below the first moves. A sealed move does not branch it until its round is complete, so nobody answers it.

use rustc_hash::FxHashMap;

use crate::outcome::PerPlayer;
use crate::search::TreeSettings;
use crate::search::playouts::{Made, Mean, Simulator};
use crate::worlds::{combine, identify, pick};
use crate::{Advice, Random, Result};

/// About what an edge takes in the table.
const BYTES_PER_EDGE: usize = 64;
const ROOT: u64 = 0;

#[derive(Default)]
struct Edge {
    mean: Mean,
    /// How often the move could have been chosen.
    chances: f32,
}

/// The moves of an iteration so far.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// A node is known by a hash of the moves that lead to it.
    hash: u64,
    /// The deal in which it began.
    deal: usize,
}

pub(super) struct Tree<'a, G: Advice> {
    simulator: Simulator<'a, G>,
    exploration: f32,
    max_edges: usize,
    edges: FxHashMap<u64, Edge>,
    moves: G::Moves,
    ids: Vec<u64>,
    /// The edges of this iteration, and who chose each.
    path: Vec<(u64, usize)>,
}

impl<'a, G: Advice> Tree<'a, G> {
    pub(super) fn new(simulator: Simulator<'a, G>, settings: &TreeSettings) -> Self {
        let (edges, moves, ids, path) = Default::default();
        let max_edges = settings.memory / settings.threads / BYTES_PER_EDGE;
        Self { simulator, exploration: settings.exploration, max_edges, edges, moves, ids, path }
    }

    /// See [`Simulator::spread`].
    pub(super) fn spread(&self) -> f32 {
        self.simulator.spread()
    }

    /// The line of an iteration that starts in a position.
    pub(super) fn begin(&mut self, state: &G::State) -> Line {
        self.simulator.trace.clear();
        Line { hash: ROOT, deal: self.simulator.judge.game.deals(state) }
    }

    /// Makes one of the first moves, which is known by an `id`.
    pub(super) fn make(
        &mut self,
        state: &mut G::State,
        (moves, index): (&G::Moves, usize),
        id: u64,
        line: &mut Line,
        random: &mut Random,
    ) -> Result<()> {
        let game = self.simulator.judge.game;
        let made = game.mover(state).map(|mover| Made::new(game.move_signature(state, moves, index), mover));
        self.simulator.trace.extend(made);
        line.hash = combine(line.hash, id);
        game.apply(state, moves, index, random)
    }

    /// Plays on after the first moves in the search of a `player`, and gives the result for each.
    pub(super) fn iterate(
        &mut self,
        state: &mut G::State,
        mut line: Line,
        player: usize,
        random: &mut Random,
    ) -> Result<PerPlayer> {
        let (game, mut node) = (self.simulator.judge.game, ROOT);
        self.path.clear();
        while let Some(mover) = game.mover(state).filter(|_| self.simulator.goes_on(state, line.deal)) {
            if !game.has_sealed_moves(state) {
                node = line.hash;
            }
            let count = game.legal_moves(state, &mut self.moves)?;
            identify(game, state, &self.moves, count, &mut self.ids);
            self.ids.iter_mut().for_each(|id| *id = combine(combine(node, mover as u64), *id));
            let (index, is_new) = self.select(random);
            self.path.push((self.ids[index], mover));
            self.simulator.trace.push(Made::new(game.move_signature(state, &self.moves, index), mover));
            game.apply(state, &self.moves, index, random)?;
            line.hash = combine(line.hash, self.ids[index]);
            if is_new {
                break;
            }
        }
        let utilities = self.simulator.play_out(state, line.deal, random)?;
        for &(id, mover) in &self.path {
            if self.edges.len() < self.max_edges || self.edges.contains_key(&id) {
                self.edges.entry(id).or_default().mean.add(utilities[mover - 1]);
            }
        }
        self.simulator.learn(&utilities, player);
        Ok(utilities)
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
