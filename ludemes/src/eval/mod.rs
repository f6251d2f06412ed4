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

/// The code of a ludeme that is not lowered to the IR.
pub(crate) type Closure<T> = Arc<dyn Fn(&mut context::Ctx) -> T + Send + Sync>;
