//! The core that ludemes are lowered to: nodes typed by what they yield, and the context that evaluates them.
//!
//! Each node type is an enum of the few operations that the optimiser looks into, and a closure for all the rest.

/// Makes the [`Runner`] for nodes whose operation fits a pattern.
macro_rules! runner {
    ($pattern:pat, $ctx:tt => $value:expr) => {
        |node, $ctx| if let $pattern = &node.op { $value } else { Default::default() }
    };
}

pub(crate) mod boolean;
pub(crate) mod context;
pub(crate) mod directions;
mod footprint;
pub(crate) mod fuel;
pub(crate) mod int;
pub(crate) mod look_ahead;
pub(crate) mod moves;
pub(crate) mod output;
pub(crate) mod reads;
pub(crate) mod region;
pub(crate) mod role;
pub(crate) mod values;

use std::sync::Arc;

/// The code of a node that the optimiser does not look into.
pub(crate) type Closure<T> = Arc<dyn Fn(&mut context::Ctx) -> T + Send + Sync>;

/// The function that evaluates a node. It is chosen once, so that play need not ask what kind of node it has.
pub(crate) type Runner<Node, T> = fn(&Node, &mut context::Ctx) -> T;
