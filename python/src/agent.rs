//! A built-in agent that Python asks for one move at a time.

use std::sync::{Arc, Mutex, PoisonError};

use ludii_rs::agents::{self, Decision, Rules, Seeds};
use ludii_rs::{MoveList, Random};
use pyo3::prelude::*;

use crate::error::IllegalMoveError;
use crate::game::Game;
use crate::interrupt::interruptibly;
use crate::position::Position;

type Mind = (Box<dyn agents::Agent<ludii_rs::Game>>, Random);

#[pyclass(frozen, module = "ludii_rs._native")]
pub(crate) struct Agent {
    game: Game,
    mind: Arc<Mutex<Mind>>,
}

#[pymethods]
impl Agent {
    /// The agent that a seat has in the game with a number in the run with a seed.
    #[new]
    fn new(game: &Game, spec: &str, seed: u64, number: u64, seat: usize) -> PyResult<Self> {
        let mind = (game.contestant(spec)?.agent(), Seeds::new(seed, number).seat(seat + 1));
        Ok(Self { game: game.clone(), mind: Arc::new(Mutex::new(mind)) })
    }

    /// The index of a listed move. The position must be one of the agent's game.
    fn choose(&self, py: Python<'_>, position: &Position) -> PyResult<usize> {
        let (game, mind, history) = (self.game.clone(), Arc::clone(&self.mind), position.history()?.clone());
        interruptibly(py, move |_| {
            let mut moves = MoveList::new();
            let explain = |error| game.explain(&error);
            let decision = Decision::new(game.rules(), &history, &mut moves).map_err(explain)?;
            let decision = decision.ok_or_else(|| IllegalMoveError::new_err("the game is over"))?;
            let (agent, random) = &mut *mind.lock().unwrap_or_else(PoisonError::into_inner);
            agent.choose(&decision, random).map_err(explain)
        })
    }

    /// Tells the agent how its game ended, if it has.
    fn finish(&self, py: Python<'_>, position: &Position) -> PyResult<()> {
        if let Some(outcome) = Rules::outcome(self.game.rules(), position.history()?.state()) {
            py.detach(|| self.mind.lock().unwrap_or_else(PoisonError::into_inner).0.finish(&outcome));
        }
        Ok(())
    }
}
