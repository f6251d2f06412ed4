//! Counts the sequences of moves, which tests a move generator against published figures.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::MAX_BRANCHES;
use crate::{Error, Result, Rules, Runner, Script, for_each_branch};

/// The work is shared out once there are this many lines of play.
const JOBS: usize = 256;

/// The number of sequences of `depth` moves, or `None` if the runner stopped the count.
///
/// A game that ends sooner does not count. Sequences differ too if chance led to different positions before a move.
/// `show` hears what share of the work is done.
pub fn perft<G: Rules>(game: &G, mut depth: usize, runner: &Runner, mut show: impl FnMut(f64)) -> Result<Option<u64>> {
    let (counter, mut lines) = (Counter { game, runner }, Vec::new());
    if depth == 0 {
        return Ok(Some(1));
    }
    counter.for_each_result(|script| game.start(script), &mut |state| collect(&mut lines, state))?;
    while depth > 1 && (1..JOBS).contains(&lines.len()) {
        for state in std::mem::take(&mut lines) {
            let mut buffers = (state.clone(), G::Moves::default());
            counter.for_each_successor(&state, &mut buffers, &mut |state| collect(&mut lines, state))?;
        }
        depth -= 1;
    }
    let (mut total, mut done) = (0, 0.0);
    let job = |number: u64| counter.count(&lines[number as usize], depth, &mut Vec::new()).map(Some);
    runner.run(lines.len() as u64, job, |count| {
        (total, done) = (total + count, done + 1.0);
        show(done / lines.len() as f64);
    })?;
    Ok((!runner.is_stopped()).then_some(total))
}

fn collect<State: Clone>(lines: &mut Vec<State>, state: &State) -> Result<()> {
    const MAX_LINES: usize = 200_000;
    lines.push(state.clone());
    if lines.len() > MAX_LINES { Err(too_much_chance(MAX_LINES)) } else { Ok(()) }
}

fn too_much_chance(limit: usize) -> Error {
    Error::Setup(format!("this game can go more than {limit} ways at once, which is too many to count"))
}

type Buffers<G> = Box<(<G as Rules>::State, <G as Rules>::Moves)>;

struct Counter<'a, G> {
    game: &'a G,
    runner: &'a Runner,
}

impl<G: Rules> Counter<'_, G> {
    /// `spare` holds positions and lists of moves for reuse.
    fn count(&self, state: &G::State, depth: usize, spare: &mut Vec<Buffers<G>>) -> Result<u64> {
        let (mut buffers, mut total) =
            (spare.pop().unwrap_or_else(|| Box::new((state.clone(), G::Moves::default()))), 0);
        if depth == 1 {
            total = self.game.count_moves(state, &mut buffers.1)? as u64;
        } else if !self.runner.is_stopped() {
            let mut add = |next: &G::State| self.count(next, depth - 1, spare).map(|count| total += count);
            self.for_each_successor(state, &mut buffers, &mut add)?;
        }
        spare.push(buffers);
        Ok(total)
    }

    fn for_each_successor(
        &self,
        state: &G::State,
        (next, moves): &mut (G::State, G::Moves),
        visit: &mut dyn FnMut(&G::State) -> Result<()>,
    ) -> Result<()> {
        (0..self.game.legal_moves(state, moves)?).try_for_each(|index| {
            let mut first = Script::default();
            next.clone_from(state);
            self.game.apply(next, moves, index, &mut first)?;
            if !first.has_drawn() {
                return visit(next);
            }
            let step = |script: &mut Script| {
                let mut next = state.clone();
                self.game.apply(&mut next, moves, index, script).map(|()| next)
            };
            self.for_each_result(step, visit)
        })
    }

    /// Visits each distinct position to which chance can take a step.
    fn for_each_result(
        &self,
        step: impl FnMut(&mut Script) -> Result<G::State>,
        visit: &mut dyn FnMut(&G::State) -> Result<()>,
    ) -> Result<()> {
        let (mut seen, mut branches) = (FxHashSet::default(), 0);
        let visited = for_each_branch(step, |branch| {
            branches += 1;
            if branches > MAX_BRANCHES {
                return Err(too_much_chance(MAX_BRANCHES));
            }
            if branch.draws.is_empty() || seen.insert(self.game.key(&branch.result)) {
                visit(&branch.result)?;
            }
            Ok(if self.runner.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        visited.map(drop)
    }
}
