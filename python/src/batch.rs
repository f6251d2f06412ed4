//! Steps many games of one kind at once, and writes what their movers see straight into NumPy's arrays.

use std::num::NonZero;

use ludii_loader::encoding::Encoding;
use ludii_rs::agents::{Rules, Seeds};
use ludii_rs::view::Viewer;
use ludii_rs::{Chance, Fault, MoveList, Random, State};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::error::IllegalMoveError;
use crate::game::Game;
use crate::pool::Pool;

/// How many games in a row may be over before their first move.
const MAX_EMPTY_GAMES: usize = 1000;

#[pyclass(module = "ludii_rs._native")]
pub(crate) struct Batch {
    game: Game,
    pool: Pool,
    /// Empty before the first reset and after a rule has failed.
    tables: Vec<Table>,
}

/// One game after another, numbered as in a run with the table's seed.
struct Table {
    state: State,
    moves: MoveList,
    /// The action of each listed move.
    actions: Vec<u32>,
    chance: Random,
    /// For random actions, which must not change the dice.
    chooser: Random,
    seed: u64,
    next_game: u64,
}

/// Arrays of zeros with a row for each table.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray2<'py, bool>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, bool>,
);

/// One table's part of the arrays.
struct Row<'a> {
    tensor: &'a mut [f32],
    mask: &'a mut [bool],
    player: &'a mut i64,
    rewards: &'a mut [f32],
    terminated: &'a mut bool,
    truncated: &'a mut bool,
}

impl Table {
    fn new(seed: u64) -> Self {
        let (state, moves, actions) = Default::default();
        let (chance, chooser) = (Seeds::new(seed, 0).chance(), Seeds::new(seed, 0).seat(1));
        Self { state, moves, actions, chance, chooser, seed, next_game: 0 }
    }

    fn index_of(&self, action: i64) -> Option<usize> {
        self.actions.iter().position(|&legal| i64::from(legal) == action)
    }

    fn restart(&mut self, game: &Game) -> PyResult<()> {
        for _ in 0..MAX_EMPTY_GAMES {
            self.chance = Seeds::new(self.seed, self.next_game).chance();
            self.next_game += 1;
            game.rules().restart(&mut self.state, &mut self.chance).map_err(|fault| game.fault(&fault))?;
            if game.rules().mover(&self.state).is_some() {
                return Ok(());
            }
        }
        Err(PyValueError::new_err(format!("{} is over before anybody has moved", game.rules().name())))
    }

    fn play(&mut self, game: &Game, action: i64, row: &mut Row) -> PyResult<()> {
        let chosen = self.index_of(action).and_then(|index| self.moves.get(index)).expect("the action was checked");
        game.rules().apply(&mut self.state, chosen, &mut self.chance).map_err(|fault| game.fault(&fault))?;
        let Some(outcome) = Rules::outcome(game.rules(), &self.state) else { return Ok(()) };
        row.rewards.iter_mut().zip(game.rewards(&self.state, &outcome)).for_each(|(out, reward)| *out = reward as f32);
        (*row.terminated, *row.truncated) = (!outcome.was_cut_off(), outcome.was_cut_off());
        self.restart(game)
    }

    fn show(&mut self, game: &Game, encoding: &Encoding, row: Row) -> Result<(), Fault> {
        let (rules, Self { state, moves, actions, .. }) = (game.rules(), self);
        rules.legal_moves(state, moves)?;
        encoding.number(rules, state, moves, actions)?;
        actions.iter().for_each(|&action| row.mask[action as usize] = true);
        encoding.observe(rules, state, moves, rules.mover(state).map_or(Viewer::Spectator, Viewer::Player), row.tensor);
        *row.player = game.seat_to_move(state).map_or(-1, |seat| seat as i64);
        Ok(())
    }
}

impl Batch {
    /// Changes each table, which is given with its index, and fills its row.
    fn advance(
        &mut self,
        py: Python<'_>,
        mut arrays: Arrays,
        change: impl Fn(&Game, usize, &mut Table, &mut Row) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let (Self { game, pool, tables }, Arrays(tensors, masks, players, rewards, terminated, truncated)) =
            (self, &mut arrays);
        let (encoding, pool) = (game.encoding(py)?, pool.threads()?);
        let rows = (
            tables.par_iter_mut(),
            tensors.as_slice_mut()?.par_chunks_exact_mut(encoding.tensor_len()),
            masks.as_slice_mut()?.par_chunks_exact_mut(encoding.action_count()),
            players.as_slice_mut()?,
            rewards.as_slice_mut()?.par_chunks_exact_mut(game.rules().players()),
            terminated.as_slice_mut()?,
            truncated.as_slice_mut()?,
        );
        let work = || {
            rows.into_par_iter().enumerate().find_map_first(
                |(index, (table, tensor, mask, player, rewards, terminated, truncated))| {
                    let mut row = Row { tensor, mask, player, rewards, terminated, truncated };
                    let changed = change(game, index, table, &mut row);
                    changed.and_then(|()| table.show(game, encoding, row).map_err(|fault| game.fault(&fault))).err()
                },
            )
        };
        let failure = py.detach(|| pool.install(work));
        failure.inspect(|_| tables.clear()).map_or(Ok(()), Err)
    }

    fn check_running(&self) -> PyResult<()> {
        if self.tables.is_empty() {
            Err(PyValueError::new_err("no games are running: call reset() first"))
        } else {
            Ok(())
        }
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(game: &Game, threads: Option<NonZero<usize>>) -> PyResult<Self> {
        Ok(Self { game: game.clone(), pool: Pool::new(threads)?, tables: Vec::new() })
    }

    /// Starts a game at each table: the first for new seeds, and otherwise the next.
    fn reset(&mut self, py: Python<'_>, seeds: Option<Vec<u64>>, arrays: Arrays) -> PyResult<()> {
        if let Some(seeds) = seeds {
            self.tables = seeds.into_iter().map(Table::new).collect();
        }
        self.advance(py, arrays, |game, _, table, _| table.restart(game))
    }

    fn is_running(&self) -> bool {
        !self.tables.is_empty()
    }

    /// Makes a move at each table, or none if any is illegal.
    fn step(&mut self, py: Python<'_>, actions: PyReadonlyArray1<i64>, arrays: Arrays) -> PyResult<()> {
        self.check_running()?;
        // Another Python thread could write to the array between the check and the move.
        let actions = actions.to_vec()?;
        if let Some(index) =
            self.tables.iter().zip(&actions).position(|(table, &action)| table.index_of(action).is_none())
        {
            return Err(IllegalMoveError::new_err(format!("action {} is not legal in game {index}", actions[index])));
        }
        self.advance(py, arrays, |game, index, table, row| table.play(game, actions[index], row))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.check_running()?;
        let pick = |table: &mut Table| table.actions[table.chooser.below(table.actions.len() as u32) as usize].into();
        Ok(PyArray1::from_iter(py, self.tables.iter_mut().map(pick)))
    }
}
