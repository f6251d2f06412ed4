//! Moves to the end of a walk, over anything on the way.

use std::sync::OnceLock;

use super::clauses::{FromClause, ToClause};
use super::origin::Origin;
use super::tables::Steps;
use crate::ludemes::regions::walks::{cost_of_walks, walk_targets};
use crate::prelude::*;

ludemes!(
    /// Moves a piece to the end of a walk of steps forward (`F`) and turns (`L`, `R`), as a knight does.
    ///
    /// The walks start in every direction unless `rotations:` is false. `forward:True` keeps those that gain ground.
    #[ludeme("move Leap", "leap", example = "(move Leap {{F F R F} {F F L F}} (to if:(is Empty (to))))")]
    fn leap(
        b: &mut Builder,
        from: Option<FromClause>,
        walks: Vec<Vec<Turtle>>,
        #[named] forward: Option<Bool>,
        #[named] rotations: Option<Bool>,
        to: ToClause,
        then: Option<Then>,
    ) -> Built<Moves> {
        let origin = Origin::new(b, from, None);
        b.afford(2 * origin.space.len() * cost_of_walks(b, origin.space.site_type, &walks))?;
        // Without rotations, and with.
        let (space, tables) = (origin.space, [OnceLock::new(), OnceLock::new()]);
        Ok(b.generator(then, move |c| {
            let board = &c.game.equipment.board;
            let leaps = |from, rotations: bool| {
                let targets = |site| walk_targets(board, space.site_type, site, &walks, rotations).iter().collect();
                let is_forward = c.affirms(&forward);
                tables[usize::from(rotations)].get_or_init(|| Steps::new(space.len(), targets)).each(c, from, |site| {
                    let is_allowed = c.or_else(c.not(is_forward), || {
                        let arguments = [c.field(Field::What, space, from), from, site];
                        c.intrinsic("gains_ground", Effects::Reads, arguments, move |ctx, [what, from, to]| {
                            let facing = ctx.equipment().component(what as u16).facing;
                            facing.is_none_or(|facing| {
                                gains_ground(ctx.board(), space.site_type, facing, from as u32, to as u32)
                            })
                        })
                    });
                    c.when(is_allowed, || origin.jump(c, [from, site], false, &to));
                });
            };
            origin.each(c, |from| _ = c.branch(c.allows(&rotations), || leaps(from, true), || leaps(from, false)));
        }))
    }
);

/// Whether the rows and columns change as they do in the direction `facing`, which is one of the eight main ones.
#[inline]
fn gains_ground(board: &Topology, site_type: SiteType, facing: Direction, from: u32, to: u32) -> bool {
    let (up, right) = match facing {
        Direction::N => (1, 0),
        Direction::NE => (1, 1),
        Direction::E => (0, 1),
        Direction::SE => (-1, 1),
        Direction::S => (-1, 0),
        Direction::SW => (-1, -1),
        Direction::W => (0, -1),
        Direction::NW => (1, -1),
        _ => return false,
    };
    (up == 0 || (board.row(site_type, to) - board.row(site_type, from)) * up > 0)
        && (right == 0 || (board.column(site_type, to) - board.column(site_type, from)) * right > 0)
}
