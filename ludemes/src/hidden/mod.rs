//! What players know: who may see a piece, what each has observed so far, and positions that fit it.

mod assignment;
pub(crate) mod events;
pub(crate) mod history;
mod ledger;
pub(crate) mod log;
pub(crate) mod mask;
mod replay;
pub(crate) mod sampler;
mod sight;
