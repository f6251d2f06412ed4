//! The state space of a net, and the report that CPN Tools would give of it.

mod bounds;
mod counterexamples;
mod effects;
mod pool;
mod properties;
mod report;
mod search;
mod store;
mod text;

use std::fmt::Write;
use std::time::Duration;

use ludii_agents::{Rules, Script};
pub use report::{Bounds, Counterexample, Defect, Fairness, Markings, Report, SccGraph, TransitionFairness};
use store::{Store, Window};

use crate::{Holding, Moves, Net, show_time};

/// How far to explore.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most firings from the initial marking.
    pub depth: usize,
    /// The most markings.
    pub states: u32,
    /// About the most bytes for the markings and the arcs. The report needs some 60 more for each marking.
    pub bytes: usize,
}

impl Default for Limits {
    /// A million markings in 400 MB, at any depth.
    fn default() -> Self {
        Self { depth: usize::MAX, states: 1_000_000, bytes: 400_000_000 }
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
    /// [`Limits::bytes`].
    Memory,
    /// A transition has too many bindings in one marking.
    Bindings,
    /// The caller stopped it.
    Stopped,
}

/// A binding element that is enabled in a marking, and where it leads.
#[derive(Clone, Copy)]
struct Arc {
    target: u32,
    transition: u32,
}

/// The reachable markings of a net, and an arc for each binding element that is enabled in each.
///
/// Markings are compared exactly, not by a hash. They are numbered in the order of their discovery, so a nearer one has a
/// lower number.
pub struct StateSpace<'a> {
    net: &'a Net,
    store: Store,
    /// The number of the store's bags that occur in markings.
    bags: u32,
    /// The marking from which each was first reached.
    parents: Vec<u32>,
    /// Where the arcs of each marking begin, and those of the one before it end.
    first_arcs: Vec<usize>,
    /// In the order of [`Net::enabled`].
    arcs: Vec<Arc>,
    /// The number of markings that have all their arcs.
    expanded: u32,
    cut: Option<Cut>,
    time: Duration,
}

impl StateSpace<'_> {
    /// The number of markings.
    pub(crate) fn states(&self) -> u32 {
        self.parents.len() as u32
    }

    /// What ended the search early. With `None` the state space is complete.
    pub fn cut(&self) -> Option<Cut> {
        self.cut
    }

    /// About the bytes that it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.store.bytes()
            + size_of_val(&self.parents[..])
            + size_of_val(&self.first_arcs[..])
            + size_of_val(&self.arcs[..])
    }

    fn arcs(&self, state: u32) -> &[Arc] {
        self.first_arcs.get(state as usize..state as usize + 2).map_or(&[], |ends| &self.arcs[ends[0]..ends[1]])
    }

    fn is_dead(&self, state: u32) -> bool {
        state < self.expanded && self.arcs(state).is_empty()
    }

    /// A marking, and those before it on a shortest way to it.
    fn ancestry(&self, state: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(state), |&state| (state > 0).then(|| self.parents[state as usize]))
    }

    /// The places that hold tokens in a marking, and then the clock.
    fn holdings(&self, state: u32) -> Vec<Holding> {
        let mut window = Window::new(self.net);
        self.store.spread(state, &mut window.bags);
        let (marking, clock) = window.whole(&self.store, self.net);
        let clock = clock.map(|clock| Holding { place: "Time".into(), tokens: show_time(clock.real()) });
        self.net.describe(marking).into_iter().chain(clock).collect()
    }

    /// The binding elements on a shortest way to a marking, as records store them.
    fn path(&self, target: u32) -> Vec<String> {
        let (net, mut chance, mut moves, mut texts) = (self.net, Script::default(), Moves::default(), Vec::new());
        let (line, mut game) = (Vec::from_iter(self.ancestry(target)), net.start(&mut chance).ok());
        for pair in line.windows(2).rev() {
            game = game.and_then(|mut state| {
                let index = self.arcs(pair[1]).iter().position(|arc| arc.target == pair[0])?;
                net.enabled(&state, &mut moves);
                texts.push(net.text_of(moves.0.get(index)?));
                net.apply(&mut state, &moves, index, &mut chance).ok().map(|()| state)
            });
        }
        texts
    }

    /// The graph in the DOT language. Dead markings are boxes, and those that were not followed up are dashed.
    pub fn to_dot(&self) -> String {
        let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let mut dot = format!("digraph \"{}\" {{\n", escaped(&self.net.name));
        for state in 0..self.states() {
            let holdings = self.holdings(state);
            let lines: String =
                holdings.iter().map(|held| format!("\\n{}: {}", escaped(&held.place), escaped(&held.tokens))).collect();
            let style = if self.is_dead(state) {
                ", shape=box"
            } else if state < self.expanded {
                ""
            } else {
                ", style=dashed"
            };
            let _ = writeln!(dot, "  {0} [label=\"{0}{lines}\"{style}];", state + 1);
            for arc in self.arcs(state) {
                let name = escaped(&self.net.transitions[arc.transition as usize].full_name);
                let _ = writeln!(dot, "  {} -> {} [label=\"{name}\"];", state + 1, arc.target + 1);
            }
        }
        dot + "}\n"
    }
}
