//! Who chooses the moves of each player.

use clap::ValueEnum;
use ludii_rs::{Chance, Fault, Game, MoveList, Random, State};

/// A computer player.
pub(super) trait Agent {
    /// The index of its move among the legal ones, of which there is at least one.
    fn choose(&mut self, game: &Game, state: &State, moves: &MoveList, random: &mut Random) -> Result<usize, Fault>;
}

struct RandomAgent;

impl Agent for RandomAgent {
    fn choose(&mut self, _: &Game, _: &State, moves: &MoveList, random: &mut Random) -> Result<usize, Fault> {
        Ok(random.below(moves.len() as u32) as usize)
    }
}

/// What `--agent` accepts.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum AgentName {
    /// You, at the keyboard
    Human,
    /// Any legal move, each as likely as another
    Random,
}

pub(super) enum Seat {
    Human,
    Computer(Box<dyn Agent>),
}

impl Seat {
    /// Seats the agents in order, and the computer in the seats that are left. With none named, a human comes first.
    pub(super) fn fill(named: &[AgentName], players: usize) -> Vec<Self> {
        let named = if named.is_empty() { &[AgentName::Human] } else { named };
        let seat = |index| match named.get(index).unwrap_or(&AgentName::Random) {
            AgentName::Human => Self::Human,
            AgentName::Random => Self::computer(),
        };
        (0..players).map(seat).collect()
    }

    /// The agent for a seat that nobody chose one for, or that a human has left.
    pub(super) fn computer() -> Self {
        Self::Computer(Box::new(RandomAgent))
    }

    pub(super) fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }
}
