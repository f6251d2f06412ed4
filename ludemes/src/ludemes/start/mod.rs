//! Rules that set up the opening position.

pub(crate) mod loops;
pub(crate) mod place;
pub(crate) mod placement;
pub(crate) mod position;
pub(crate) mod random;
pub(crate) mod values;

use crate::game::StartRule;
use crate::prelude::*;

family!(place, random, values, loops, position);

fn rule(run: impl Fn(&mut Ctx) + Send + Sync + 'static) -> StartRule {
    StartRule(Arc::new(run))
}

#[cfg(test)]
fn opening(start: &str) -> crate::testing::Table {
    let equipment =
        r#"(board (square 3)) (hand Each size:2) (piece "Pawn" Each) (piece "King" Each) (piece "Seed" Shared)"#;
    crate::testing::Table::new(equipment, start, "(move Add (to (sites Empty)))")
}
