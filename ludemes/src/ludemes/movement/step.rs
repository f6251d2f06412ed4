//! Moves to a neighbouring site.

use super::clauses::{FromClause, ToClause};
use super::origin::Origin;
use super::paths::Headings;
use crate::prelude::*;

ludemes!(
    /// Moves a piece one step, by default to any adjacent site. `stack:True` moves the whole stack.
    #[ludeme("move Step", "step", example = "(move Step Forward (to if:(is Empty (to))))")]
    fn step(
        b: &mut Builder,
        from: Option<FromClause>,
        directions: Option<Directions>,
        to: ToClause,
        #[named] stack: Option<bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let origin = Origin::new(b, from, stack);
        let headings = Headings::new(b, origin.space, origin.outside(directions));
        Ok(b.generator(then, move |c| {
            origin.each(c, |from| headings.each_step(c, from, |site| origin.jump(c, [from, site], true, &to)));
        }))
    }
);
