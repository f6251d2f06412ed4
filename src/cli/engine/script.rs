//! Chance that follows a client's script.

use anyhow::{Result, bail};
use ludii_rs::{Chance, Random};

/// A bound, and a value below it.
pub(super) type Draw = (u32, u32);

/// Serves the next unused draw that has the bound asked for, and otherwise one of its own.
pub(super) struct Script {
    unused: Vec<Draw>,
    pub(super) random: Random,
    pub(super) made: Vec<Draw>,
}

impl Script {
    pub(super) fn new(draws: Vec<Draw>, random: Random) -> Result<Self> {
        if let Some((bound, value)) = draws.iter().find(|(bound, value)| value >= bound) {
            bail!("in the draw [{bound}, {value}] the value is not below the bound");
        }
        Ok(Self { unused: draws, random, made: Vec::new() })
    }
}

impl Chance for Script {
    fn below(&mut self, bound: u32) -> u32 {
        let value = match self.unused.iter().position(|draw| draw.0 == bound) {
            Some(index) => self.unused.remove(index).1,
            None => self.random.below(bound),
        };
        self.made.push((bound, value));
        value
    }
}
