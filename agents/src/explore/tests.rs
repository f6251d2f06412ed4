//! Explores games whose graphs can be worked out by hand.

use std::ops::ControlFlow;

use super::*;
use crate::testing::Heap;
use crate::{Chance, Result, Rules, Runner};

/// For each state, its mover and its moves, each with the states among which a fair draw decides.
///
/// The game begins in state 0, and a state without moves is won by its "mover".
struct Table(&'static [(usize, &'static [&'static [usize]])]);

impl Rules for Table {
    type State = usize;
    type Moves = ();
    type History = usize;

    fn name(&self) -> &str {
        "A \"table\""
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self, _: &mut impl Chance) -> Result<usize> {
        Ok(0)
    }

    fn mover(&self, &state: &usize) -> Option<usize> {
        (!self.0[state].1.is_empty()).then_some(self.0[state].0)
    }

    fn legal_moves(&self, &state: &usize, (): &mut ()) -> Result<usize> {
        Ok(self.0[state].1.len())
    }

    fn apply(&self, state: &mut usize, (): &(), index: usize, chance: &mut impl Chance) -> Result<()> {
        let targets = self.0[*state].1[index];
        *state = targets[chance.below(targets.len() as u32) as usize];
        Ok(())
    }

    fn outcome(&self, &state: &usize) -> Option<Outcome> {
        let (winner, moves) = self.0[state];
        moves.is_empty().then(|| Outcome::new([winner as f64, 3.0 - winner as f64], false))
    }

    fn key(&self, &state: &usize) -> u64 {
        state as u64
    }

    fn observe(&self, &state: &usize, _: usize) -> Result<serde_json::Value> {
        Ok(state.into())
    }

    fn move_labels(&self, &state: &usize, (): &()) -> Vec<String> {
        (0..self.0[state].1.len()).map(|index| format!("m{index}")).collect()
    }

    fn move_signature(&self, _: &usize, (): &(), index: usize) -> u64 {
        index as u64
    }

    fn begin(&self, chance: &mut impl Chance) -> Result<usize> {
        self.start(chance)
    }

    fn advance(&self, history: &mut usize, (): &(), index: usize, chance: &mut impl Chance) -> Result<()> {
        self.apply(history, &(), index, chance)
    }

    fn position<'a>(&self, history: &'a usize) -> &'a usize {
        history
    }
}

/// The players take turns to roll a die of three sides, and a 1 wins.
const RACE: Table = Table(&[(1, &[&[2, 1, 1]]), (2, &[&[3, 0, 0]]), (1, &[]), (2, &[])]);
/// The first player loses at once, or goes round for ever.
const TRAP: Table = Table(&[(1, &[&[1], &[2]]), (2, &[]), (2, &[&[3]]), (1, &[&[4]]), (2, &[&[3]])]);

fn explore(game: &impl Rules, limits: Limits) -> StateGraph {
    StateGraph::explore(game, limits, |_, _| ControlFlow::Continue(())).unwrap()
}

fn value(game: &impl Rules) -> f64 {
    let graph = explore(game, Limits::default());
    graph.solve(game, &graph.components()).unwrap().game_value(&graph)
}

#[test]
fn a_heap_is_lost_at_the_multiples_of_four() {
    assert_eq!([7, 8, 9, 20_000].map(|size| value(&Heap(size))), [1.0, 0.0, 1.0, 0.0]);
    let graph = explore(&Heap(20), Limits::default());
    assert_eq!(graph.first_on_cycle(&graph.components()), None);
}

#[test]
fn chance_on_a_cycle_has_its_exact_value() {
    let graph = explore(&RACE, Limits::default());
    assert_eq!((graph.states().len(), graph.arc_count(), graph.dead().count()), (4, 4, 2));
    assert!((value(&RACE) - 0.6).abs() < 1e-9);
    assert_eq!(graph.path(3), Path { moves: vec![0, 0], draws: vec![1, 0] });
    assert!(graph.trapped(&graph.components()).is_empty());
}

#[test]
fn a_trap_is_found_and_counts_as_a_draw() {
    let graph = explore(&TRAP, Limits::default());
    let components = graph.components();
    assert_eq!((graph.first_on_cycle(&components), graph.trapped(&components)), (Some(3), vec![2, 3, 4]));
    assert_eq!((components.iter().len(), value(&TRAP)), (4, 0.5));
}

#[test]
fn a_partial_graph_claims_no_trap_and_no_value() {
    let graph = explore(&TRAP, Limits { depth: 2, ..Limits::default() });
    assert_eq!((graph.states().len(), graph.cut()), (4, Some(Cut::Depth)));
    assert!(graph.trapped(&graph.components()).is_empty());
    assert_eq!(graph.solve(&TRAP, &graph.components()).unwrap_err(), Unsolved::Incomplete);
    let cuts = [4, 5].map(|states| explore(&TRAP, Limits { states, ..Limits::default() }).cut());
    assert_eq!(cuts, [Some(Cut::States), None]);
}

#[test]
fn a_walker_makes_each_position_again_in_any_order() {
    let (game, mut found) = (Heap(30), Vec::new());
    let graph = StateGraph::explore(&game, Limits::default(), |_, &state| {
        found.push(state);
        ControlFlow::Continue(())
    });
    let (graph, mut walker) = (graph.unwrap(), Walker::new(&game));
    for state in graph.states().chain(graph.states().rev()) {
        assert_eq!(*walker.state(&graph, state).unwrap(), found[state as usize]);
    }
}

#[test]
fn dot_quotes_names_and_gives_the_odds() {
    let dot = explore(&RACE, Limits::default()).to_dot(&RACE).unwrap();
    assert!(dot.starts_with(r#"digraph "A \"table\"" {"#), "{dot}");
    assert!(dot.contains(r#"0 -> 2 [label="m0 (66.667%)"];"#), "{dot}");
}

#[test]
fn perft_counts_neither_ended_games_nor_repeated_outcomes() {
    let count = |depth| perft(&Heap(4), depth, &Runner::default(), |_| {}).unwrap().unwrap();
    assert_eq!([0, 1, 2, 3, 4, 5].map(count), [1, 3, 6, 4, 1, 0]);
    assert_eq!(perft(&Heap(100), 8, &Runner::default(), |_| {}).unwrap(), Some(6561));
    assert_eq!(perft(&RACE, 3, &Runner::default(), |_| {}).unwrap(), Some(1));
}
