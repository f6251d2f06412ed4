//! Expressions, typed by what they yield, and the context in which Rust code evaluates them.

pub(crate) mod boolean;
pub(crate) mod context;
pub(crate) mod directions;
pub(crate) mod expr;
pub(crate) mod fuel;
pub(crate) mod int;
pub(crate) mod look_ahead;
pub(crate) mod moves;
pub(crate) mod output;
pub(crate) mod prelude;
pub(crate) mod reads;
pub(crate) mod region;
pub(crate) mod role;
pub(crate) mod values;

use std::sync::Arc;

/// Rust code for what the IR has no value for: a list, a fraction, a start rule or a ranking.
pub(crate) type Closure<T> = Arc<dyn Fn(&mut context::Ctx) -> T + Send + Sync>;
