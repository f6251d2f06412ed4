//! Rules that end the game.

pub(crate) mod conditions;
pub(crate) mod results;

family!(conditions, results);
