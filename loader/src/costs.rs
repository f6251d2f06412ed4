//! Tells which lines of a description the time of random play goes to.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use ludii_lang::Span;
use ludii_ludemes::{Fault, Game, Meter, Random, Settings};
use serde::Serialize;

use crate::loader::with_ample_stack;
use crate::{LoadedGame, Report};

const TICK: Duration = Duration::from_micros(200);

/// The share of the time that the ludemes which begin on one line take, without those inside them on other lines.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// `None` for the engine's own work of finding moves and making them.
    pub line: Option<usize>,
    /// The line as it is written.
    pub text: String,
    /// Its part of the whole, from 0 to 1.
    pub share: f64,
}

impl LoadedGame {
    /// Whether the description is of a match of several games.
    pub fn is_match(&self) -> bool {
        self.description.game.head() == Some("match")
    }

    /// Plays random games while `goes_on` says so of their number, and gives the costs, the highest first.
    ///
    /// A standard ludemeplex counts for the line that calls it.
    pub fn costs(&self, seed: u64, goes_on: impl Fn(u64) -> bool + Send) -> Result<Vec<Cost>, Report> {
        let (meter, is_done) = (Arc::new(Meter::default()), AtomicBool::new(false));
        let settings = Arc::clone(&meter);
        let metered =
            with_ample_stack(|| Game::compile_with(&self.description.game, Settings::default().metered(settings)))
                .map_err(|errors| Report::new(&self.sources, errors))?;
        let play = move || {
            (0..).take_while(|&run| run == 0 || goes_on(run)).try_for_each(|run| -> Result<(), Fault> {
                let mut random = Random::stream(seed, run);
                metered.playout(&mut metered.start(&mut random)?, &mut random)
            })
        };
        let played = thread::scope(|scope| {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    thread::sleep(TICK);
                    meter.tick();
                }
            });
            let played = with_ample_stack(play);
            is_done.store(true, Relaxed);
            played
        });
        played.map_err(|fault| self.report(&fault))?;
        Ok(self.by_line(&meter.readings()))
    }

    fn by_line(&self, readings: &[(Option<Span>, u64)]) -> Vec<Cost> {
        let mut ticks = BTreeMap::new();
        for &(rule, count) in readings {
            let line = rule.and_then(|span| self.as_written(span)).map(|span| self.sources.location(span).line);
            *ticks.entry(line).or_insert(0) += count;
        }
        let (total, lines): (u64, Vec<_>) = (ticks.values().sum(), self.sources.contents(self.file).lines().collect());
        let cost = |(line, count): (Option<usize>, u64)| Cost {
            line,
            text: line.and_then(|line| lines.get(line - 1)).map_or("", |text| text.trim()).to_owned(),
            share: count as f64 / total as f64,
        };
        let mut costs: Vec<_> = ticks.into_iter().map(cost).collect();
        costs.sort_by(|one, other| other.share.total_cmp(&one.share));
        costs
    }

    /// The text of the description's own file that a span is, or else the innermost that it was expanded from.
    pub(crate) fn as_written(&self, span: Span) -> Option<Span> {
        let calls = self.sources.expansions(span).map(|expansion| expansion.call);
        std::iter::once(span).chain(calls).find(|span| span.file() == self.file)
    }
}
