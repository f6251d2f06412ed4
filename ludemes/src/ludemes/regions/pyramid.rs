//! What the balls of a pyramid hide.

use ludii_engine::site_set::Bits;

use crate::ludemes::ints::groups::Links;
use crate::prelude::*;

/// Whether a piece lies straight above a site.
pub(crate) fn is_covered(ctx: &Ctx, space: Space, site: u32) -> bool {
    let place = |site| {
        let centre = ctx.board().centre(space.site_type, site);
        (centre.x, centre.y)
    };
    ctx.spend(space.len())
        && (site + 1..space.len() as u32)
            .any(|above| ctx.piece(space, above as i32).what != 0 && place(above) == place(site))
}

/// For each place that rests on both of two sites, whether it holds a ball.
pub(crate) fn resting_on(ctx: &Ctx, space: Space, first: u32, second: u32) -> impl Iterator<Item = bool> {
    let above = move |site| ctx.board().steps(space.site_type, site, Direction::Upward);
    let on_both = above(first).iter().filter(move |site| above(second).contains(site));
    on_both.map(move |&site| ctx.piece(space, site as i32).what != 0)
}

/// Those of some sites of the board that nothing covers.
pub(crate) fn uncovered(c: &Code, space: Space, sites: Value) -> Value {
    c.intrinsic_on_sets("uncovered", Effects::Reads, ([], &[sites]), move |ctx, [], sites| {
        Bits::new(sites).filter(|&site| !is_covered(ctx, space, site as u32)).collect::<SiteSet>()
    })
}

/// Like [`Links::group_where`], without the links on which two balls rest.
pub(crate) fn visible_group(c: &Code, links: &Links, seed: Value, admit: impl FnOnce(Value) -> Value) -> Value {
    let space = links.space;
    let uncut = |member| {
        let operands = ([member], &[links.next_to(c, member)][..]);
        c.intrinsic_on_sets("uncut", Effects::Reads, operands, move |ctx, [member], next| {
            let balls = |site| resting_on(ctx, space, member as u32, site as u32).filter(|&is_held| is_held).count();
            Bits::new(next).filter(|&site| ctx.spend(16) && balls(site) < 2).collect::<SiteSet>()
        })
    };
    c.search_outwards(c.single(seed), |frontier, reached| {
        admit(c.without(c.union_over(frontier, true, uncut), reached))
    })
}
