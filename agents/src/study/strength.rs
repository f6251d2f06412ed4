//! Sets a search up for a game, so that a move takes about so much work.

use super::Search;
use crate::profile::{Costs, Profile};
use crate::search::alphabeta::{AlphaBeta, MAX_DEPTH};
use crate::search::{
    Budget, DEFAULT_MEMORY, DEFAULT_SAMPLES, Evaluation, GRAVE_EXPLORATION, Goal, Playouts, Searcher, TreeSettings,
    playouts_of_inference,
};

/// Where anything is hidden, the iterations are spread over at least so many samples.
const LEAST_SAMPLES: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    /// The work for a move, as a [`Profile`] counts it.
    pub(crate) work: f64,
    /// The bounds on the playouts. With fewer it would hardly differ from random play.
    pub(crate) least: u64,
    pub(crate) most: u64,
    pub(crate) depth: usize,
    /// See [`TreeSettings::margin`].
    pub(crate) margin: f64,
    /// Whether it learns about hidden things from the others' choices.
    pub(crate) infers: bool,
}

impl Strength {
    /// The best play that some work pays for.
    pub(crate) const fn of(work: f64) -> Self {
        Self { work, least: 8, most: u64::MAX, depth: MAX_DEPTH, margin: 0.0, infers: false }
    }

    /// One of the searches, with a budget of this strength unless it is given another.
    pub(crate) fn searcher(
        self,
        profile: &Profile,
        search: Search,
        evaluation: Evaluation,
        budget: Option<Budget>,
    ) -> Searcher {
        let Profile { goal, tactics, costs, .. } = *profile;
        let paying = |cost: f64| {
            let (iterations, is_tree) = ((self.work / cost) as u64, search != Search::AlphaBeta);
            let iterations =
                if is_tree { iterations.clamp(self.least, self.most) } else { iterations.max(4 * costs.moves as u64) };
            budget.unwrap_or(Budget { iterations, time: None })
        };
        let tree = |cost, are_cut| {
            let playouts = Playouts { are_cut, are_learned: search == Search::Ismcts };
            TreeSettings { playouts, evaluation: evaluation.clone(), ..TreeSettings::new(paying(cost), goal) }
        };
        match search {
            Search::AlphaBeta => Searcher::AlphaBeta(AlphaBeta {
                budget: paying(costs.position()),
                margin: if goal == Goal::Rank { self.margin * stake(costs) } else { 0.0 },
                depth: self.depth,
                samples: DEFAULT_SAMPLES,
                memory: DEFAULT_MEMORY,
                goal,
                evaluation,
                tactics,
            }),
            Search::Uct => Searcher::Uct(tree(costs.iteration(true), true), DEFAULT_SAMPLES),
            Search::Grave => {
                let settings = tree(costs.iteration(false), false);
                Searcher::Uct(
                    TreeSettings { shares: true, exploration: GRAVE_EXPLORATION, ..settings },
                    DEFAULT_SAMPLES,
                )
            }
            Search::Ismcts => {
                // A learned playout lists its moves, but copies no position.
                let iteration = Costs { drawing: (costs.listing + costs.applying) / 2.0, ..costs }.iteration(true);
                let inferring = if self.infers { playouts_of_inference(profile.players) as f64 } else { 0.0 };
                let sample = costs.sample() + inferring * costs.iteration(true) / 2.0;
                // Half of the work goes into samples.
                let settings = tree(2.0 * iteration, true);
                let iterations_per_sample =
                    (sample / iteration).min(settings.budget.iterations as f64 / LEAST_SAMPLES) as usize;
                Searcher::Ismcts(TreeSettings {
                    iterations_per_sample,
                    margin: self.margin,
                    stops_early: budget.is_none(),
                    deal_length: costs.deal,
                    infers: self.infers,
                    ..settings
                })
            }
        }
    }
}

/// The share of the margin that alpha-beta search gets. Errors add up in a long game, and among many moves one is sure to
/// be fancied.
fn stake(costs: Costs) -> f64 {
    (6.0 / costs.length).max(0.35 / costs.moves.sqrt()).min(1.0)
}
