//! Plays many games between agents, and says what the results show.

mod game;
mod ratings;
mod series;
mod statistics;

pub use game::{Forfeit, Played, Seeds, play_game};
pub use ratings::{Rating, Score, ratings};
pub use series::{Match, Standings, play_pairing};
pub use statistics::Proportion;
