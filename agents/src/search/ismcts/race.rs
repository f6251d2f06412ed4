//! Finds the best first move by sequential halving, and may stop once no other can be much better.

use statrs::statistics::Statistics;

use super::tree::Tree;
use crate::search::{Allowance, TreeSettings};
use crate::worlds::{Worlds, fork, fraction, shuffled};
use crate::{Advice, Decision, Random, Result};

/// A move is dropped once it would be no better than the leader, even so many standard errors up.
const STANDARD_ERRORS: f64 = 2.5;
/// Or better by no more than this, where results spread as wins and losses do.
const TRIFLE: f64 = 0.01;
/// That is first asked after so many samples, and such a share of the budget, so that the tree has found its refutations.
const LEAST_SAMPLES: usize = 24;
const LEAST_SHARE: f64 = 0.08;

struct Entrant {
    /// The index among the moves of the decision.
    index: usize,
    /// How much the player fancies it, from 0 to 1.
    fancy: f64,
    /// Its mean result in each sample so far, or NaN where it could not be made.
    results: Vec<f64>,
    /// The sum and the number of those that are numbers.
    total: (f64, f64),
}

pub(super) struct Race<'a, G: Advice> {
    tree: Tree<'a, G>,
    settings: &'a TreeSettings,
    player: usize,
    /// The moves that are left, with the leader first.
    field: Vec<Entrant>,
}

impl<'a, G: Advice> Race<'a, G> {
    pub(super) fn new(
        tree: Tree<'a, G>,
        decision: &Decision<G>,
        settings: &'a TreeSettings,
        random: &mut Random,
    ) -> Self {
        let order = shuffled(0..decision.move_count(), random);
        let entrant = |index| Entrant { index, fancy: fraction(random), results: Vec::new(), total: (0.0, 0.0) };
        Self { tree, settings, player: decision.player(), field: order.into_iter().map(entrant).collect() }
    }

    /// The index of the winner.
    pub(super) fn run(mut self, mut world: Worlds<G>, mut allowance: Allowance, random: &mut Random) -> Result<usize> {
        let (starters, mut next_test) = (self.field.len() as f64, LEAST_SAMPLES);
        while self.field.len() > 1 && self.lap(&world, &mut allowance, random)? {
            let (spent, samples) = (allowance.share_spent(), self.field[0].results.len());
            self.field.truncate((libm::pow(starters, 1.0 - spent).ceil() as usize).max(2));
            if self.settings.stops_early && samples >= next_test && spent >= LEAST_SHARE {
                self.drop_hopeless();
                next_test = samples + samples / 8;
            }
            world.advance(random)?;
        }
        Ok(self.field[0].index)
    }

    /// Tries all the moves in one sample, puts them in order, and tells whether the allowance has paid for that.
    fn lap(&mut self, world: &Worlds<G>, allowance: &mut Allowance, random: &mut Random) -> Result<bool> {
        let (rounds, mut state) =
            (self.settings.iterations_per_sample.div_ceil(self.field.len()).max(1), world.state.clone());
        let (mut sums, mut latest, mut played) = (vec![0.0; self.field.len()], Vec::new(), 0);
        let mut is_paid = true;
        while is_paid && played < rounds {
            let luck = fork(random);
            latest.clear();
            for entrant in &self.field {
                is_paid = is_paid && allowance.spend();
                let Some(index) = world.index_of(entrant.index).filter(|_| is_paid) else {
                    latest.push(f64::NAN);
                    continue;
                };
                let (luck, mut line) = (&mut luck.clone(), self.tree.begin(&world.state));
                state.clone_from(&world.state);
                self.tree.make(&mut state, (&world.moves, index), entrant.index as u64, &mut line, luck)?;
                latest.push(self.tree.iterate(&mut state, line, self.player, luck)?[self.player - 1]);
            }
            // A round that is not complete would favour some moves, unless there is no other.
            if is_paid || played == 0 && self.field[0].results.is_empty() {
                sums.iter_mut().zip(&latest).for_each(|(sum, result)| *sum += result);
                played += 1;
            }
        }
        for (Entrant { results, total, .. }, sum) in self.field.iter_mut().zip(sums) {
            let result = *results.push_mut(sum / played as f64);
            *total = if result.is_nan() { *total } else { (total.0 + result, total.1 + 1.0) };
        }
        let margin = self.margin();
        let merit = |entrant: &Entrant| (entrant.total.0 / entrant.total.1 + margin * entrant.fancy).max(f64::MIN);
        self.field.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        Ok(is_paid)
    }

    fn drop_hopeless(&mut self) {
        let (margin, trifle, leader) = (self.margin(), TRIFLE * f64::from(self.tree.spread()), self.field.remove(0));
        self.field.retain(|entrant| {
            let gains = entrant.results.iter().zip(&leader.results).map(|(own, best)| own - best);
            let gains = Vec::from_iter(gains.filter(|gain| !gain.is_nan()));
            let error = (&gains).std_dev() / (gains.len() as f64).sqrt();
            gains.len() < LEAST_SAMPLES
                || gains.mean() + margin * (entrant.fancy - leader.fancy) + STANDARD_ERRORS * error > trifle
        });
        self.field.insert(0, leader);
    }

    fn margin(&self) -> f64 {
        self.settings.margin * f64::from(self.tree.spread())
    }
}
