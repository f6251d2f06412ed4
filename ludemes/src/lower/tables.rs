//! Constant tables for lowered rules.

use ludii_engine::ir::Table;

use crate::eval::prelude::*;

/// Numbers by their index. Any other key gives `outside`.
pub(crate) fn int_table(numbers: impl IntoIterator<Item = i32>, outside: i32) -> Arc<Table> {
    Arc::new(Table::Ints(numbers.into_iter().collect(), outside))
}

/// Sets by their index. Any other key gives the empty set.
pub(crate) fn set_table(sets: impl IntoIterator<Item = SiteSet>) -> Arc<Table> {
    Arc::new(Table::Sets(sets.into_iter().collect()))
}
