//! Rules that set up the opening position.

pub(crate) const FILES: &[(&str, &[crate::declare::Ludeme])] = &[];
