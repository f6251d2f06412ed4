//! The time, which is handed in, and serves only to give up a replay that takes too long.

use std::time::Duration;

use crate::limits::REPLAY_TIME;
use crate::protocol::{Code, Result};

/// Tells the time since any fixed moment.
pub type Clock = fn() -> Duration;

/// The end of the time for playing a game through again.
pub(crate) struct Deadline {
    clock: Clock,
    end: Duration,
}

impl Deadline {
    pub(crate) fn start(clock: Clock) -> Self {
        Self { clock, end: clock() + REPLAY_TIME }
    }

    pub(crate) fn check(&self) -> Result<()> {
        Code::Busy.unless((self.clock)() < self.end, "Playing this game through again takes too long.")
    }
}
