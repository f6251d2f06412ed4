//! Rules most lines across the levels of stacks out with a few shifts, before anything is walked.

use ludii_board::Line;
use ludii_engine::passes::Pass;

use crate::ludemes::movement::paths::PerSite;
use crate::prelude::*;

/// The steps that are looked at on each side. A longer line has one of four pieces around each of its own.
const REACH: usize = 3;

/// With more slots times components, looking at them all after a change could cost more than the walk.
const MOST_COLUMNS: usize = 256;

/// The slots of a line around one of them. Each has a mask, which is empty beyond the line's ends.
type Stretch = [(usize, u64); 2 * REACH + 1];

/// False only if no line of a component and a length runs through the top piece on a site of the board.
pub(super) fn passes(
    c: &Code,
    (space, direction): (Space, Direction),
    what: Value,
    site: Value,
    length: Value,
) -> Value {
    let (board, components) = (&c.game.equipment.board, c.game.equipment.components.len());
    let is_worthwhile =
        c.game.passes.has(Pass::Masking) && c.game.blank.pieces.slot_count() * components <= MOST_COLUMNS;
    let Some(length @ 3..) = length.as_int().filter(|_| is_worthwhile) else { return true.into() };
    let stretches = PerSite::new(space.len(), |site| {
        Vec::from_iter(board.lines(space.site_type, site, direction).map(|line| stretch(space, line)))
    });
    c.intrinsic("screen_levels", Effects::Reads, [what, site], move |ctx, [what, site]| {
        let slot = space.board_slot(site as u32);
        let top = ctx.state.pieces.top(slot).count.wrapping_sub(1);
        let columns = ctx.state.pieces.columns_of(what as u16);
        let (Some(&own), 0..=60) = (columns.get(slot.index()), top) else { return true };
        let lines = stretches.at(site);
        let levels = if length == 3 {
            levels_in_line::<3>(columns, own, lines)
        } else {
            levels_in_line::<4>(columns, own, lines)
        };
        (levels | !own) >> top & 1 != 0
    })
}

fn stretch(space: Space, line: Line) -> Stretch {
    std::array::from_fn(|place| {
        let site = match place.checked_sub(REACH) {
            Some(ahead) => line.sites.get(ahead),
            None => line.opposite.and_then(|behind| behind.get(REACH - place)),
        };
        site.map_or((0, 0), |&site| (space.board_slot(site).index(), u64::MAX))
    })
}

/// The levels at which a piece in the stack `own` would complete a line: upright, level, rising or falling.
#[inline(always)]
fn levels_in_line<const LENGTH: usize>(columns: &[u64], own: u64, lines: &[Stretch]) -> u64 {
    let mut levels = (1..LENGTH).fold(u64::MAX, |levels, depth| levels & own << depth);
    for line in lines {
        let column = |place: usize| columns[line[place].0] & line[place].1;
        for slope in [0, 1, -1] {
            // Pieces that wrap round can only let more pass.
            let at = |place| {
                if place == REACH {
                    u64::MAX
                } else {
                    column(place).rotate_right((slope * (place as i32 - REACH as i32)) as u32)
                }
            };
            for first in REACH + 1 - LENGTH..REACH + 1 {
                levels |= (first..first + LENGTH).fold(u64::MAX, |levels, place| levels & at(place));
            }
        }
    }
    levels
}
