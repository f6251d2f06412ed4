//! What screens show: the layout of a game, what a viewer sees of a position, and moves in words.
//!
//! Everything here only reads. Whatever tells of a piece gets it from [`Game::observe`](crate::Game::observe) or from
//! the same filter, so nothing that is hidden from a viewer reaches them.

mod labels;
mod observation;
mod piece;
mod site;

pub use ludii_board::{Point, SiteType};
pub use observation::{DieView, LastMove, Observation};
pub use piece::{Face, PieceView, Viewer};
pub use site::SiteId;
