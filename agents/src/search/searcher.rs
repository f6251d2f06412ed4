//! Any of the searches, with its settings.

use super::alphabeta::AlphaBeta;
use super::flat::Flat;
use super::ismcts::Ismcts;
use super::uct::Uct;
use super::{Budget, Goal, TreeSettings};
use crate::{Advice, Agent};

#[derive(Clone, Debug)]
pub(crate) enum Searcher {
    Flat(Budget, Goal),
    /// With the number of samples.
    Uct(TreeSettings, usize),
    Ismcts(TreeSettings),
    AlphaBeta(AlphaBeta),
}

impl Searcher {
    pub(crate) fn budget_mut(&mut self) -> &mut Budget {
        match self {
            Self::Flat(budget, _) | Self::AlphaBeta(AlphaBeta { budget, .. }) => budget,
            Self::Uct(settings, _) | Self::Ismcts(settings) => &mut settings.budget,
        }
    }

    pub(crate) fn agent<G: Advice>(self) -> Box<dyn Agent<G>> {
        match self {
            Self::Flat(budget, goal) => Box::new(Flat(budget, goal)),
            Self::Uct(settings, samples) => Box::new(Uct::new(settings, samples)),
            Self::Ismcts(settings) => Box::new(Ismcts(settings)),
            Self::AlphaBeta(settings) => Box::new(settings),
        }
    }
}
