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
                    let is_allowed = c.or_else(c.not(is_forward), || gains_ground(c, space, from, site));
                    c.when(is_allowed, || origin.jump(c, [from, site], false, &to));
                });
            };
            origin.each(c, |from| _ = c.branch(c.allows(&rotations), || leaps(from, true), || leaps(from, false)));
        }))
    }
);

/// Whether the rows and columns change as they do in the direction that the piece on `from` faces, if it has one.
fn gains_ground(c: &Code, space: Space, from: Value, to: Value) -> Value {
    let (board, components) = (&c.game.equipment.board, &c.game.equipment.components);
    let what = c
        .known_piece(space, from)
        .map_or_else(|| c.field(Field::What, space, from), |known| i32::from(known.what).into());
    let gains = |axis: usize, position: fn(&Topology, SiteType, u32) -> i32| {
        let signs = components.iter().map(|component| component.facing.map_or(0, |facing| signs_of(facing)[axis]));
        let sign = c.lookup(&int_table(signs, 0), what);
        let positions = int_table((0..space.len() as u32).map(|site| position(board, space.site_type, site)), 0);
        let change = c.sub(c.lookup(&positions, to), c.lookup(&positions, from));
        c.or(c.eq(sign, 0), c.and(c.ne(sign, NEVER), c.gt(c.mul(change, sign), 0)))
    };
    c.and(gains(0, Topology::row), gains(1, Topology::column))
}

/// The sign for a direction in which no leap gains ground.
const NEVER: i32 = 2;

/// How the row and the column change in one of the eight main directions.
fn signs_of(direction: Direction) -> [i32; 2] {
    match direction {
        Direction::N => [1, 0],
        Direction::NE => [1, 1],
        Direction::E => [0, 1],
        Direction::SE => [-1, 1],
        Direction::S => [-1, 0],
        Direction::SW => [-1, -1],
        Direction::W => [0, -1],
        Direction::NW => [1, -1],
        _ => [NEVER; 2],
    }
}
