//! Moves that change pieces in place, or the game's variables.

pub(crate) const FILES: &[(&str, &[crate::declare::Ludeme])] = &[];
