//! Who chooses the moves of each player.

use ludii_rs::agents::{Agent, Spec};
use ludii_rs::{Game, LoadedGame};

use crate::cli::running::contestant;

/// What `--agent` calls a person at the keyboard.
const HUMAN: &str = "human";
/// The agent for a seat that nobody chose one for, or that a human has left.
const DEFAULT_AGENT: &str = "auto";

pub(super) enum Seat {
    Human,
    Computer(Box<dyn Agent<Game>>),
}

impl Seat {
    /// Seats the agents in order, and the computer in the seats that are left. With none named, a human comes first.
    pub(super) fn fill(named: &[Spec], game: &LoadedGame) -> anyhow::Result<Vec<Self>> {
        let seat = |index: usize| match named.get(index) {
            Some(spec) if spec.to_string() == HUMAN => Ok(Self::Human),
            Some(spec) => Ok(Self::Computer(contestant(game, spec)?.agent())),
            None if index == 0 => Ok(Self::Human),
            None => Self::computer(game),
        };
        (0..game.players()).map(seat).collect()
    }

    pub(super) fn computer(game: &LoadedGame) -> anyhow::Result<Self> {
        Ok(Self::Computer(contestant(game, &DEFAULT_AGENT.parse()?)?.agent()))
    }

    pub(super) fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }
}
