//! Alpha-beta search with iterative deepening and a transposition table.
//!
//! With more than two sides, all the others are taken to play against the searcher. Chance is averaged over.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{Allowance, Budget, Goal, Judge};
use crate::outcome::PerPlayer;
use crate::worlds::{Worlds, best_of, pick};
use crate::{Advice, Agent, Decision, Random, Result, Script, for_each_branch};

/// Values run from the opposite of this to this. Only the end of a game reaches either.
const WIN: f64 = 1.0;
/// The lead in standing that is worth half a win.
const HALF_WIN: f64 = 10.0;
pub(crate) const MAX_DEPTH: usize = 64;
/// The depth noted for a position that was searched to the end of the game.
const TO_THE_END: usize = usize::MAX;
/// Draws that can fall in more ways than this are sampled.
const MAX_BRANCHES: usize = 36;
const SAMPLED_BRANCHES: usize = 4;
/// About what a position takes in the table.
const BYTES_PER_ENTRY: usize = 96;
const HISTORY_SLOTS: usize = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AlphaBeta {
    /// An iteration is a position.
    pub(crate) budget: Budget,
    pub(crate) goal: Goal,
    pub(crate) depth: usize,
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
                player: decision.player(),
                judge: self.goal.judge(game, &world.state, decision.player(), random)?,
                random,
                allowance: self.budget.share(samples, 1).start(),
                is_spent: false,
                horizons: 0,
                table: FxHashMap::default(),
                max_entries: self.memory / BYTES_PER_ENTRY,
                cutoffs: vec![0; HISTORY_SLOTS],
                spare_states: Vec::new(),
                spare_lists: Vec::new(),
            };
            if let Some(real) = search.deepen(&world, self.depth)?.and_then(|index| world.real[index]) {
                votes[real] += 1.0;
            }
            world.advance(random)?;
        }
        Ok(best_of(&votes, random))
    }
}

/// What is known of a position.
#[derive(Clone, Copy)]
struct Entry {
    depth: usize,
    /// The value lies within these bounds.
    window: Window,
    best: usize,
}

#[derive(Clone, Copy)]
struct Window {
    low: f64,
    high: f64,
}

const OPEN: Window = Window { low: -WIN, high: WIN };

/// The rank and the index of each move of a list. Low ranks are tried first.
type Order = Vec<(u32, usize)>;

struct Search<'a, G: Advice> {
    game: &'a G,
    player: usize,
    judge: Judge,
    random: &'a mut Random,
    allowance: Allowance,
    /// Once this is set, values are meaningless.
    is_spent: bool,
    /// How often a position was judged without the game being over.
    horizons: u64,
    table: FxHashMap<u64, Entry>,
    max_entries: usize,
    /// By signature, how well moves have refuted others. Such moves are tried first.
    cutoffs: Vec<u32>,
    spare_states: Vec<G::State>,
    spare_lists: Vec<(G::Moves, Order)>,
}

impl<G: Advice> Search<'_, G> {
    /// The best move of the deepest search that the allowance pays for.
    fn deepen(&mut self, world: &Worlds<G>, max_depth: usize) -> Result<Option<usize>> {
        let mut order: Vec<usize> = world.shared_moves().map(|(index, _)| index).collect();
        (1..order.len()).for_each(|last| order.swap(last, pick(last + 1, self.random)));
        for depth in 0..max_depth {
            let (horizons, mut low) = (self.horizons, -WIN);
            for rank in 0..order.len() {
                let value = self.after(&world.state, &world.moves, order[rank], depth, Window { low, high: WIN })?;
                if self.is_spent {
                    break;
                }
                if value > low {
                    low = value;
                    order[..=rank].rotate_right(1);
                }
            }
            if self.is_spent || low.abs() >= WIN || self.horizons == horizons {
                break;
            }
        }
        Ok(order.first().copied())
    }

    /// The value of a move, with `depth` more moves to follow.
    fn after(&mut self, state: &G::State, moves: &G::Moves, index: usize, depth: usize, window: Window) -> Result<f64> {
        let (game, mut script) = (self.game, Script::default());
        let mut next = self.spare_states.pop().unwrap_or_else(|| state.clone());
        next.clone_from(state);
        game.apply(&mut next, moves, index, &mut script)?;
        let branches = script.bounds().iter().fold(1, |product: usize, &bound| product.saturating_mul(bound as usize));
        let value = match branches {
            1 => self.value(&next, depth, window)?,
            ..=MAX_BRANCHES => self.expectation(state, moves, index, depth)?,
            _ => {
                self.horizons += 1;
                let mut sum = 0.0;
                for _ in 0..SAMPLED_BRANCHES {
                    next.clone_from(state);
                    game.apply(&mut next, moves, index, self.random)?;
                    sum += self.value(&next, depth, OPEN)?;
                }
                sum / SAMPLED_BRANCHES as f64
            }
        };
        self.spare_states.push(next);
        Ok(value)
    }

    fn expectation(&mut self, state: &G::State, moves: &G::Moves, index: usize, depth: usize) -> Result<f64> {
        let (game, mut sum) = (self.game, 0.0);
        let step = |script: &mut Script| {
            let mut next = state.clone();
            game.apply(&mut next, moves, index, script).map(|()| next)
        };
        for_each_branch(step, |branch| {
            sum += branch.probability * self.value(&branch.result, depth, OPEN)?;
            Ok(if self.is_spent { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(sum)
    }

    /// The value of a position. One outside the window is only a bound.
    fn value(&mut self, state: &G::State, depth: usize, window: Window) -> Result<f64> {
        self.is_spent |= !self.allowance.spend();
        if let Some(outcome) = self.game.outcome(state) {
            return Ok(WIN * (2.0 * self.judge.utilities(self.game, state, &outcome)?[self.player - 1] - 1.0));
        }
        if depth == 0 || self.is_spent {
            self.horizons += 1;
            return self.estimate(state);
        }
        let key = self.game.key(state);
        let known = self.table.get(&key).copied();
        if let Some(Entry { depth: searched, window: Window { low, high }, .. }) = known
            && searched >= depth
            && (low == high || low >= window.high || high <= window.low)
        {
            self.horizons += u64::from(searched != TO_THE_END);
            return Ok(if high <= window.low { high } else { low });
        }
        let horizons = self.horizons;
        let (value, best) = self.best_move(state, depth, window, known.map(|entry| entry.best))?;
        if known.is_some() || self.table.len() < self.max_entries {
            let low = if value > window.low { value } else { -WIN };
            let high = if value < window.high { value } else { WIN };
            let depth = if self.horizons == horizons { TO_THE_END } else { depth };
            self.table.insert(key, Entry { depth, window: Window { low, high }, best });
        }
        Ok(value)
    }

    /// The value and the index of the mover's best move.
    fn best_move(
        &mut self,
        state: &G::State,
        depth: usize,
        mut window: Window,
        first: Option<usize>,
    ) -> Result<(f64, usize)> {
        let game = self.game;
        let is_ours = game.mover(state).is_some_and(|mover| self.is_ally(state, mover));
        let (mut moves, mut order) = self.spare_lists.pop().unwrap_or_default();
        let count = game.legal_moves(state, &mut moves)?;
        let slot = |index| game.move_signature(state, &moves, index) as usize % HISTORY_SLOTS;
        order.clear();
        order
            .extend((0..count).map(|index| (if first == Some(index) { 0 } else { !self.cutoffs[slot(index)] }, index)));
        order.sort_unstable();
        let mut best = (if is_ours { -WIN } else { WIN }, 0);
        for &(_, index) in &order {
            let value = self.after(state, &moves, index, depth - 1, window)?;
            if is_ours && value > best.0 {
                (best, window.low) = ((value, index), window.low.max(value));
            } else if !is_ours && value < best.0 {
                (best, window.high) = ((value, index), window.high.min(value));
            }
            if window.low >= window.high || self.is_spent {
                let cutoffs = &mut self.cutoffs[slot(index)];
                *cutoffs = cutoffs.saturating_add((depth * depth) as u32);
                break;
            }
        }
        self.spare_lists.push((moves, order));
        Ok(best)
    }

    fn is_ally(&self, state: &G::State, player: usize) -> bool {
        player == self.player || self.game.team(state, player) == self.game.team(state, self.player)
    }

    /// The lead of the searcher's side over the mean of the others, as a value short of a win.
    fn estimate(&self, state: &G::State) -> Result<f64> {
        let mut standings = PerPlayer::from_elem(0.0, self.game.players());
        self.game.evaluate(state, &mut standings)?;
        let mut sides = [(0.0, 0.0); 2];
        for (player, standing) in (1..).zip(standings) {
            let (sum, count) = &mut sides[usize::from(self.is_ally(state, player))];
            (*sum, *count) = (*sum + standing, *count + 1.0);
        }
        let [theirs, ours] = sides.map(|(sum, count)| sum / f64::max(count, 1.0));
        Ok(WIN * (ours - theirs) / ((ours - theirs).abs() + HALF_WIN))
    }
}
