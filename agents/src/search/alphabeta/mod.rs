//! Alpha-beta search with iterative deepening.
//!
//! With more than two sides, all the others are taken to play against the searcher. Chance is averaged over.

mod chance;
mod ordering;
mod positions;
mod tactics;

use rustc_hash::FxHashMap;

use super::{Allowance, Budget, Evaluation, Goal, Judge};
use crate::worlds::{Worlds, best_of, fraction, shuffled};
use crate::{Advice, Agent, Decision, Random, Result};
use ordering::{Order, Refutations};
use positions::Entry;
pub(crate) use tactics::{Captures, Tactics};

pub(crate) const MAX_DEPTH: usize = 64;
/// About what a position takes in the table.
const BYTES_PER_ENTRY: usize = 96;
/// Where there is chance, depth is counted in turns, and a turn counts as this many of its moves.
const MOVES_PER_TURN: i32 = 8;
/// The most moves by which a turn that has begun is followed beyond the depth.
const MAX_EXTENSION: i32 = 6;

#[derive(Clone, Debug)]
pub(crate) struct AlphaBeta {
    /// An iteration is a position.
    pub(crate) budget: Budget,
    pub(crate) goal: Goal,
    pub(crate) evaluation: Evaluation,
    pub(crate) tactics: Tactics,
    pub(crate) depth: usize,
    /// It fancies each move by a random amount of up to this, which it adds to the move's value.
    pub(crate) margin: f64,
    /// How many positions are searched where information is hidden. They share the budget.
    pub(crate) samples: usize,
    pub(crate) memory: usize,
}

impl<G: Advice> Agent<G> for AlphaBeta {
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize> {
        let game = decision.game();
        let samples = if game.hides_information() { self.samples } else { 1 };
        let mut world = Worlds::new(decision, random)?;
        let mut votes = vec![0.0; decision.move_count()];
        for _ in 0..samples {
            let mut search = Search {
                game,
                settings: self,
                player: decision.player(),
                judge: Judge::new(game, self.goal, &self.evaluation),
                seed: crate::Chance::below(random, u32::MAX).into(),
                luck: crate::worlds::fork(random),
                allowance: self.budget.share(samples, 1).start(),
                is_spent: false,
                reach: Reach { depth: 1, draws: chance::FIRST_DRAWS },
                ply: 0,
                cuts: Cuts::default(),
                table: FxHashMap::default(),
                gambles: FxHashMap::default(),
                refutations: Refutations::default(),
                spare_states: Vec::new(),
                spare_lists: Vec::new(),
            };
            if let Some(real) = search.deepen(&world, random)?.and_then(|index| world.real[index]) {
                votes[real] += 1.0;
            }
            world.advance(random)?;
        }
        Ok(best_of(&votes, random))
    }
}

/// Bounds on a value for the searching player.
#[derive(Clone, Copy)]
struct Window {
    low: f64,
    high: f64,
}

const OPEN: Window = Window { low: f64::NEG_INFINITY, high: f64::INFINITY };

impl Window {
    /// The window for the searcher's side with a `sign` of 1, and for the others with −1. It is its own inverse.
    #[inline]
    fn seen_by(self, sign: f64) -> Self {
        if sign > 0.0 { self } else { Self { low: -self.high, high: -self.low } }
    }

    /// The window that only tells whether a value is above a bound.
    #[inline]
    fn just_above(low: f64) -> Self {
        Self { low, high: low.next_up() }
    }
}

/// How far one round of the deepening goes.
#[derive(Clone, Copy)]
struct Reach {
    depth: i32,
    /// How often a move is made whose draws can fall in too many ways.
    draws: usize,
}

/// How often the search has stopped short.
#[derive(Clone, Copy, Default)]
struct Cuts {
    /// Before the end of the game.
    games: u64,
    /// Of those, within a turn.
    turns: u64,
    /// By sampling draws.
    draws: u64,
}

struct Search<'a, G: Advice> {
    game: &'a G,
    settings: &'a AlphaBeta,
    player: usize,
    judge: Judge<'a, G>,
    seed: u64,
    /// The draws with which a move is first tried.
    luck: Random,
    allowance: Allowance,
    /// Once this is set, values are meaningless.
    is_spent: bool,
    reach: Reach,
    /// The number of moves from the root to the position at hand.
    ply: usize,
    cuts: Cuts,
    table: FxHashMap<u64, Entry>,
    /// The values of the moves that draw, in this round, and whether they were sampled.
    gambles: FxHashMap<u64, (f64, bool)>,
    refutations: Refutations,
    spare_states: Vec<G::State>,
    spare_lists: Vec<(G::Moves, Order)>,
}

impl<G: Advice> Search<'_, G> {
    /// The best move of the deepest search that the allowance pays for.
    fn deepen(&mut self, world: &Worlds<G>, random: &mut Random) -> Result<Option<usize>> {
        let indices = shuffled(world.shared_moves().map(|(index, _)| index), random);
        let mut ranked = Vec::from_iter(indices.into_iter().map(|index| (f64::NEG_INFINITY, index)));
        let (mut equals, mut margin) = (Vec::from_iter(ranked.first().map(|best| (0.0, best.1))), 0.0);
        while !ranked.is_empty() {
            self.cuts = Cuts::default();
            self.gambles.clear();
            let searched = self.rank(world, &mut ranked)?;
            let best = ranked[0].0;
            if searched > 0 {
                margin = if self.is_decided(best) { 0.0 } else { self.settings.margin };
                let is_equal = |(rank, entry): &(usize, &(f64, _))| *rank == 0 || entry.0 > best - margin;
                equals = ranked[..searched].iter().enumerate().filter(is_equal).map(|(_, &entry)| entry).collect();
            }
            let is_proven = self.moves_to_the_end(best).is_some_and(|moves| moves <= self.reach.depth);
            if self.is_spent || is_proven || !self.reach_further() {
                break;
            }
        }
        let fancied = equals.into_iter().map(|(value, index)| (value + margin * fraction(random), index));
        Ok(fancied.max_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1))
    }

    /// Gives the moves their values, or bounds that are too low to matter, with the best first. It tells how many it has
    /// got to.
    fn rank(&mut self, world: &Worlds<G>, ranked: &mut [(f64, usize)]) -> Result<usize> {
        let (mut best, depth) = (f64::NEG_INFINITY, self.reach.depth);
        for rank in 0..ranked.len() {
            let window = Window { low: best - self.settings.margin, high: f64::INFINITY };
            let (index, lateness) = (ranked[rank].1, rank / 2);
            let value = self.scout((&world.state, &world.moves, index), (depth, lateness), window, 1.0)?;
            if self.is_spent {
                return Ok(rank);
            }
            ranked[rank].0 = value;
            if value > best {
                best = value;
                ranked[..=rank].rotate_right(1);
            }
        }
        if depth == 1 {
            ranked[1..].sort_by(|one, other| other.0.total_cmp(&one.0));
        }
        Ok(ranked.len())
    }

    /// Sets up the next round, if there is anything more to see: whole turns first, then more draws, then more turns.
    fn reach_further(&mut self) -> bool {
        let (Reach { depth, draws }, turn) = (self.reach, self.depth_of_a_turn());
        if self.cuts.turns > 0 && depth < turn {
            self.reach.depth += 1;
        } else if self.cuts.draws > 0 && draws < self.most_draws() && !self.is_shallow() {
            self.reach.draws *= 4;
            self.table.retain(|_, entry| !entry.is_sampled);
        } else if self.cuts.games > 0 {
            self.reach.depth = ((depth + turn - 1) / turn + 1) * turn;
        } else {
            return false;
        }
        self.reach.depth <= self.settings.depth as i32 * turn
    }

    #[inline]
    fn depth_of_a_turn(&self) -> i32 {
        if self.settings.tactics.has_chance && !self.is_shallow() { MOVES_PER_TURN } else { 1 }
    }

    /// Whether the search is to stop at a depth, which then counts moves.
    #[inline]
    fn is_shallow(&self) -> bool {
        self.settings.depth < MAX_DEPTH
    }

    /// The depth down to which a turn that has begun is followed.
    #[inline]
    fn floor(&self) -> i32 {
        if self.settings.tactics.has_chance { 0 } else { -MAX_EXTENSION.min(self.reach.depth - 1) }
    }

    fn is_full(&self) -> bool {
        self.table.len() + self.gambles.len() >= self.settings.memory / BYTES_PER_ENTRY
    }
}
