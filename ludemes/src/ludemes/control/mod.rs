//! Ludemes that combine, repeat or filter moves.

pub(crate) const FILES: &[(&str, &[crate::declare::Ludeme])] = &[];
