//! What a description tells computer players.

pub(crate) mod strategies;

family!(strategies);
