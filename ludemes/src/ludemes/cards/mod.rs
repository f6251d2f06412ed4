//! Cards, packs and dealing.

pub(crate) const FILES: &[(&str, &[crate::declare::Ludeme])] = &[];
