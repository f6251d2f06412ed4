//! PUCT, as in AlphaZero, with a tree for each of many positions. Their leaves go to one call of the evaluator.

mod tree;

use std::num::NonZero;

use ludii_rs::{Random, Sampler};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::game::Game;
use crate::pool::Pool;
use crate::position::Position;
use tree::{Settings, Tree};

/// Fewer trees than this are not worth handing to another thread.
const LEAST_PER_THREAD: usize = 16;

/// For each position, each action's visits and mean value, and the position's own value.
type Found<'py> = (Bound<'py, PyArray2<i32>>, Bound<'py, PyArray2<f32>>, Bound<'py, PyArray1<f32>>);

#[pyclass(module = "ludii_rs._native")]
pub(crate) struct Puct {
    game: Game,
    pool: Pool,
    settings: Settings,
}

#[pymethods]
impl Puct {
    #[new]
    fn new(
        game: &Game,
        simulations: u32,
        exploration: f32,
        noise: f32,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Self> {
        Ok(Self {
            game: game.clone(),
            pool: Pool::new(threads)?,
            settings: Settings { simulations, exploration, noise },
        })
    }

    /// Searches positions whose games go on. `evaluate` gives arrays of the right shapes, and `noise` is mixed into the
    /// priors of the roots.
    fn search<'py>(
        &mut self,
        positions: Vec<PyRef<'py, Position>>,
        evaluate: &Bound<'py, PyAny>,
        noise: PyReadonlyArray2<f32>,
        seed: u64,
    ) -> PyResult<Found<'py>> {
        let (py, game, settings, pool) = (evaluate.py(), &self.game, self.settings, self.pool.threads()?);
        let (encoding, rules) = (game.encoding(py)?, game.rules());
        let (size, actions) = (encoding.tensor_len(), encoding.action_count());
        let mut trees = Vec::new();
        for ((row, position), noise) in (0..).zip(&positions).zip(noise.as_slice()?.chunks(actions)) {
            let history = position.history_if_secret()?;
            let sampler =
                history.zip(rules.mover(position.state())).map(|(history, side)| Sampler::new(rules, history, side));
            trees.push(Tree::new(
                game,
                encoding,
                settings,
                position.state().clone(),
                sampler,
                noise.to_vec(),
                Random::stream(seed, row),
            ));
        }
        let mut answers = (Vec::new(), Vec::new());
        loop {
            let (priors, values): &(Vec<f32>, Vec<f32>) = &answers;
            let width = values.len() / (priors.len() / actions).max(1);
            let step = |tree: &mut Tree| {
                tree.row
                    .take()
                    .into_iter()
                    .for_each(|row| tree.expand(&priors[row * actions..][..actions], &values[row * width..][..width]));
                tree.descend().err()
            };
            let fault =
                py.detach(|| pool.install(|| trees.par_iter_mut().with_min_len(LEAST_PER_THREAD).find_map_first(step)));
            fault.map_or(Ok(()), |fault| Err(game.fault(&fault)))?;
            py.check_signals()?;
            let mut waiting = Vec::from_iter(trees.iter_mut().filter(|tree| tree.is_waiting));
            if waiting.is_empty() {
                return found(py, &trees, actions);
            }
            let (mut tensors, mut masks) =
                (Vec::with_capacity(waiting.len() * size), vec![false; waiting.len() * actions]);
            for (row, tree) in waiting.iter_mut().enumerate() {
                tree.row = Some(row);
                tensors.extend_from_slice(&tree.tensor);
                tree.actions.iter().for_each(|&action| masks[row * actions + action as usize] = true);
            }
            let tensors = PyArray1::from_vec(py, tensors).reshape([waiting.len(), size])?;
            let masks = PyArray1::from_vec(py, masks).reshape([waiting.len(), actions])?;
            let (priors, values): (PyReadonlyArray2<f32>, PyReadonlyArray2<f32>) =
                evaluate.call1((tensors, masks))?.extract()?;
            if priors.shape() != [waiting.len(), actions] || values.shape()[0] != waiting.len() || values.is_empty() {
                return Err(PyValueError::new_err("the evaluator's arrays do not have a row for each observation"));
            }
            answers = (priors.to_vec()?, values.to_vec()?);
        }
    }
}

fn found<'py>(py: Python<'py>, trees: &[Tree], actions: usize) -> PyResult<Found<'py>> {
    let (mut visits, mut means) = (vec![0; trees.len() * actions], vec![0.0; trees.len() * actions]);
    for (row, tree) in trees.iter().enumerate() {
        for (action, count, mean) in tree.root_moves() {
            (visits[row * actions + action], means[row * actions + action]) = (count as i32, mean);
        }
    }
    Ok((
        PyArray1::from_vec(py, visits).reshape([trees.len(), actions])?,
        PyArray1::from_vec(py, means).reshape([trees.len(), actions])?,
        PyArray1::from_iter(py, trees.iter().map(Tree::root_value)),
    ))
}
