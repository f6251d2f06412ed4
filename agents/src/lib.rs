//! Computer players for any game that implements [`Rules`].
//!
//! A [`Spec`] such as `uct:iterations=1000` names an [`Agent`]. An agent is shown a [`Decision`], which holds what its
//! player knows and nothing else.

mod agent;
mod chance;
mod error;
mod ludeme_game;
mod outcome;
mod rules;
mod spec;

pub use agent::{Agent, Decision};
pub use chance::{Branch, Recorder, Script, for_each_branch};
pub use error::{Error, Result};
pub use ludii_ludemes::{Chance, Random};
pub use outcome::Outcome;
pub use rules::{Rules, Sampler};
pub use spec::Spec;
