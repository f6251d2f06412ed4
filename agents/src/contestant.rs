//! Turns a [`Spec`] into agents for a game.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use crate::equilibrium::Mixer;
use crate::exec::{Command, External};
use crate::learning::{Learned, Model};
use crate::levels::{Level, Plan, Studied};
use crate::profile::Profile;
use crate::search::alphabeta::{AlphaBeta, MAX_DEPTH};
use crate::search::{
    Budget, DEFAULT_MEMORY, DEFAULT_SAMPLES, Evaluation, GRAVE_EXPLORATION, Playouts, Searcher, TreeSettings,
};
use crate::simple::{Follower, Unforced, Uniform};
use crate::study::{Memory, Search};
use crate::{Advice, Agent, Error, Policy, Result, Spec};

/// Each built-in agent, and the settings that it takes.
const BUILT_IN: [(&str, &[&str]); 13] = [
    ("easy", &[]),
    ("normal", &[]),
    ("hard", &[]),
    ("auto", &["iterations", "seconds", "method", "inference"]),
    ("random", &[]),
    ("flat", &["iterations", "seconds"]),
    ("uct", &["iterations", "seconds", "exploration", "playouts", "threads", "memory", "samples"]),
    ("grave", &["iterations", "seconds", "exploration", "playouts", "threads", "memory", "samples"]),
    ("ismcts", &["iterations", "seconds", "exploration", "playouts", "inference", "threads", "memory"]),
    ("alphabeta", &["iterations", "seconds", "depth", "memory", "samples"]),
    ("learned", &["model"]),
    ("policy", &["file"]),
    ("exec", &["timeout", "cmd"]),
];

const DEFAULT_PLAYOUTS: u64 = 1000;
const DEFAULT_POSITIONS: u64 = 50_000;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
const SEARCHES: [(&str, Search); 4] =
    [("alphabeta", Search::AlphaBeta), ("uct", Search::Uct), ("grave", Search::Grave), ("ismcts", Search::Ismcts)];
const MEGABYTE: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(crate) enum Method {
    Random,
    Strategy(Follower),
    Search(Searcher),
    Studied(Plan),
    Learned(Learned),
    /// With the method for the situations that it lacks.
    Policy(Arc<Policy>, Option<Box<Method>>),
    Exec(Command),
}

/// A [`Spec`] that has been checked against a game. It makes a fresh [`Agent`] for each seat and each game played.
#[derive(Clone, Debug)]
pub struct Contestant {
    name: String,
    method: Method,
}

impl Contestant {
    /// Resolves a name and its settings. This reads the file of `learned` or `policy`; an `exec` program starts with its game.
    ///
    /// Refuse a spec that [reaches outside](Spec::reaches_outside) if it comes from somebody who is not trusted.
    pub fn new<G: Advice>(game: &G, spec: &Spec) -> Result<Self> {
        let strategy = game.strategies().iter().position(|name| name == spec.name());
        let keys = match (BUILT_IN.iter().find(|(name, _)| *name == spec.name()), strategy) {
            (Some(_), Some(_)) => return Err(spec.error("a strategy has the name of this built-in agent: rename it")),
            (Some((_, keys)), None) => *keys,
            (None, Some(_)) => &[],
            (None, None) => return Err(unknown_agent(game, spec)),
        };
        if let Some(key) = spec.keys().find(|key| !keys.contains(key)) {
            let known = if keys.is_empty() { "none".into() } else { keys.join(", ") };
            return Err(spec.error(format!("there is no setting `{}`; it takes {known}", key.escape_debug())));
        }
        let method = match (strategy, Level::named(spec.name())) {
            (Some(strategy), _) => Method::Strategy(Follower(strategy, 0.0)),
            (_, Some(level)) => {
                level.inferring(infers(spec)?).method(game, budget(spec)?, choice(spec, "method", SEARCHES)?)?
            }
            _ => method(game, spec)?,
        };
        Ok(Self { name: spec.to_string(), method })
    }

    /// Lets a level do all its work however long that takes, so that a seed gives the same moves on any machine.
    #[must_use]
    pub fn untimed(mut self) -> Self {
        if let Method::Studied(plan) = &mut self.method {
            plan.time = None;
        }
        self
    }

    /// The names that need no settings to play a game: the levels first, and the game's strategies last.
    pub fn names<G: Advice>(game: &G) -> Vec<String> {
        let built_in = BUILT_IN.iter().map(|&(name, _)| name).filter(|name| !Spec::names_outsider(name));
        built_in.map(String::from).chain(game.strategies()).collect()
    }

    pub(crate) fn of(name: &str, method: Method) -> Self {
        Self { name: name.into(), method }
    }

    /// An agent for one seat of one game. `G` must be the game that this was checked against.
    pub fn agent<G: Advice>(&self) -> Box<dyn Agent<G>> {
        self.method.agent()
    }
}

impl Method {
    pub(crate) fn agent<G: Advice>(&self) -> Box<dyn Agent<G>> {
        let agent: Box<dyn Agent<G>> = match self.clone() {
            Self::Random => Box::new(Uniform),
            Self::Strategy(follower) => Box::new(follower),
            Self::Search(searcher) => searcher.agent(),
            Self::Studied(plan) => Box::new(Studied::new(plan)),
            Self::Learned(learned) => Box::new(learned),
            Self::Policy(policy, other) => Box::new(Mixer(policy, other.map(|other| other.agent()))),
            Self::Exec(command) => return Box::new(External::new(command)),
        };
        Box::new(Unforced(agent))
    }
}

impl Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

fn unknown_agent<G: Advice>(game: &G, spec: &Spec) -> Error {
    let names: Vec<String> = BUILT_IN.iter().map(|&(name, _)| name.into()).chain(game.strategies()).collect();
    let nearest = ludii_lang::nearest(spec.name(), names.iter().map(String::as_str));
    let hint = nearest.map(|name| format!(" Did you mean `{name}`?")).unwrap_or_default();
    spec.error(format!("there is no such agent.{hint} This game has {}", names.join(", ")))
}

fn method<G: Advice>(game: &G, spec: &Spec) -> Result<Method> {
    let required = |key, what| spec.setting(key).ok_or_else(|| spec.error(format!("it needs `{key}={what}`")));
    Ok(match spec.name() {
        "random" => Method::Random,
        "learned" => {
            Method::Learned(Learned { model: Arc::new(Model::read(required("model", "FILE")?, game)?), slips: 0 })
        }
        "policy" => {
            let policy = Policy::read(required("file", "FILE")?, game)?;
            let other = policy.is_partial.then(|| Level::AUTO.method(game, None, None)).transpose()?;
            Method::Policy(Arc::new(policy), other.map(Box::new))
        }
        "exec" => {
            let timeout = number(spec, "timeout", SECONDS)?.map_or(DEFAULT_TIMEOUT, Duration::from_secs_f64);
            Method::Exec(Command::new(required("cmd", "PROGRAM")?, timeout).map_err(|problem| spec.error(problem))?)
        }
        _ => Method::Search(search(spec, Memory::of(game)?.profile)?),
    })
}

/// One of the searches, which go by no study.
fn search(spec: &Spec, Profile { goal, tactics, is_simultaneous, .. }: Profile) -> Result<Searcher> {
    let budget_or = |iterations| budget(spec).map(|budget| budget.unwrap_or(Budget { iterations, time: None }));
    let memory = number(spec, "memory", 1..=1 << 16)?.map_or(DEFAULT_MEMORY, |size| MEGABYTE.saturating_mul(size));
    let samples = number(spec, "samples", 1..=10_000)?.unwrap_or(DEFAULT_SAMPLES);
    let (defaults, shares) = (TreeSettings::new(budget_or(DEFAULT_PLAYOUTS)?, goal), spec.name() == "grave");
    let are_learned = choice(spec, "playouts", [("random", false), ("learned", true)])?.unwrap_or(false);
    let exploration = if shares { GRAVE_EXPLORATION } else { defaults.exploration };
    let tree = TreeSettings {
        exploration: number(spec, "exploration", 0.0..=100.0)?.unwrap_or(exploration),
        threads: number(spec, "threads", 1..=256)?.unwrap_or(defaults.threads),
        playouts: Playouts { are_learned, are_cut: false },
        shares,
        infers: infers(spec)?,
        memory,
        ..defaults
    };
    Ok(match spec.name() {
        "flat" => Searcher::Flat(tree.budget, goal),
        "alphabeta" => {
            let (depth, evaluation) = (number(spec, "depth", 1..=MAX_DEPTH)?, Evaluation::Declared);
            let budget = budget_or(if depth.is_some() { u64::MAX } else { DEFAULT_POSITIONS })?;
            let depth = depth.unwrap_or(MAX_DEPTH);
            Searcher::AlphaBeta(AlphaBeta { budget, goal, evaluation, tactics, depth, margin: 0.0, samples, memory })
        }
        // In a tree of whole positions the later players would answer a move that is still sealed.
        "uct" | "grave" if !is_simultaneous => Searcher::Uct(tree, samples),
        _ => Searcher::Ismcts(tree),
    })
}

fn choice<T: Copy, const N: usize>(spec: &Spec, key: &str, choices: [(&str, T); N]) -> Result<Option<T>> {
    let unknown = || spec.error(format!("`{key}` is one of {}", choices.map(|choice| choice.0).join(", ")));
    let find = |word| choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).ok_or_else(unknown);
    spec.setting(key).map(find).transpose()
}

fn infers(spec: &Spec) -> Result<bool> {
    Ok(choice(spec, "inference", [("rules", false), ("choices", true)])?.unwrap_or(false))
}

fn budget(spec: &Spec) -> Result<Option<Budget>> {
    let iterations = number(spec, "iterations", 1..=u64::from(u32::MAX))?;
    let time = number(spec, "seconds", SECONDS)?.map(Duration::from_secs_f64);
    Ok((iterations.is_some() || time.is_some()).then(|| Budget { iterations: iterations.unwrap_or(u64::MAX), time }))
}

fn number<T: FromStr + PartialOrd + Display>(spec: &Spec, key: &str, range: RangeInclusive<T>) -> Result<Option<T>> {
    let out_of_range = || spec.error(format!("`{key}` is a number from {} to {}", range.start(), range.end()));
    let parse = |text: &str| text.parse().ok().filter(|value| range.contains(value)).ok_or_else(out_of_range);
    spec.setting(key).map(parse).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Heap;
    use crate::{Decision, Random};

    fn contestant(text: &str) -> Result<Contestant> {
        Contestant::new(&Heap(10), &text.parse()?)
    }

    #[test]
    fn every_search_leaves_a_multiple_of_four() {
        for spec in ["flat:iterations=9000", "uct", "uct:threads=3", "ismcts:iterations=3000", "alphabeta", "hard"] {
            let moves = &mut ();
            let decision = Decision::new(&Heap(10), &(6, 1), moves).unwrap().unwrap();
            let chosen = contestant(spec).unwrap().agent().choose(&decision, &mut Random::new(1)).unwrap();
            assert_eq!(decision.move_labels()[chosen], "2", "{spec}");
        }
    }

    #[test]
    fn faulty_specs_say_what_would_do() {
        for (spec, expected) in [
            ("utc", "Did you mean `uct`?"),
            ("flat:depth=2", "no setting `depth`; it takes iterations, seconds"),
            ("uct:iterations=0", "`iterations` is a number from 1 to"),
            ("uct:seconds=NaN", "`seconds` is a number from 0.001 to"),
            ("learned", "it needs `model=FILE`"),
            ("exec:cmd=bot 'x", "quote"),
        ] {
            let error = contestant(spec).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
