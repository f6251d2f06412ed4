//! What the balls of a pyramid hide and carry.

use ludii_engine::site_set::Bits;

use crate::ludemes::ints::groups::{Links, steps_table};
use crate::prelude::*;

ludemes!(
    /// On a pyramid, the sites on which a ball rests, or a ball of one component.
    #[ludeme("sites Support", example = "(sites Support)")]
    fn sites_support(b: &mut Builder, site_type: Option<SiteType>, what: Option<Int>) -> Built<Region> {
        let space = b.space(site_type);
        let below = Links::new(b, site_type, Some(Directions::one(Direction::Downward)));
        Ok(b.reading(move |c| {
            let what = c.int_or(&what, OFF);
            let is_meant = |site| {
                let found = c.field(Field::What, space, site);
                c.select(c.eq(what, OFF), c.ne(found, 0), c.eq(found, what))
            };
            below.around(c, c.filter(c.whole_board(space), false, is_meant))
        }))
    }

    /// On a pyramid, whether a region is beside an empty site of the ground, other than the optional site.
    #[ludeme("is Freedom", example = "(is Freedom (sites {0}) 1)")]
    fn is_freedom(b: &mut Builder, site_type: Option<SiteType>, region: Region, except: Option<Int>) -> Built<Bool> {
        let (space, sides) = (b.space(site_type), [Direction::N, Direction::E, Direction::S, Direction::W]);
        let ground = space
            .board_sites()
            .iter()
            .filter(|&site| b.board().layer(space.site_type, site as u32) == 0)
            .collect::<SiteSet>();
        let (beside, ground) = (steps_table(b, space.site_type, &sides.into()), b.fixed_region(ground));
        Ok(b.reading(move |c| {
            let holes = c.without(c.and(ground.lower(c), c.vacant(space)), c.single(c.int_or(&except, OFF)));
            c.overlap(beside.over(c, c.and(region.lower(c), c.whole_board(space))), holes)
        }))
    }

    /// Whether a site, by default `(last To)`, or one of `froms:` is the tip of a pyramid whose five corners are alike.
    ///
    /// The pyramid may have any height, and may point down.
    #[ludeme("is PyramidCorners", example = "(is PyramidCorners from:0)")]
    fn is_pyramid_corners(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] from: Option<Int>,
        #[named] froms: Option<Region>,
    ) -> Built<Bool> {
        let tips = if froms.is_some() || from.is_some() {
            b.one_of(from.map(Sites::One), froms.map(Sites::Many), "`from:` and `froms:`")?
        } else {
            Sites::One(b.last_to())
        };
        let space = b.space(site_type);
        Ok(b.reading(move |c| {
            c.any_site(c.and(tips.lower(c), c.whole_board(space)), false, |tip| {
                c.intrinsic("is_tip", Effects::Reads, [tip], move |ctx, [tip]| is_tip(ctx, space, tip as u32))
            })
        }))
    }
);

fn is_tip(ctx: &Ctx, space: Space, tip: u32) -> bool {
    use Direction::{DNE, DNW, DSE, DSW, UNE, UNW, USE, USW};
    let what = |site: u32| ctx.piece(space, site as i32).what;
    [[DNE, DNW, DSE, DSW], [UNE, UNW, USE, USW]].into_iter().any(|edges| {
        let further = |corners: &Vec<u32>| {
            let step = |(&corner, edge)| ctx.board().steps(space.site_type, corner, edge).first().copied();
            corners.iter().zip(edges).map(step).collect::<Option<Vec<u32>>>().filter(|_| ctx.spend(16))
        };
        let mut bases = std::iter::successors(Some(vec![tip; 4]), further).skip(1);
        bases.any(|corners| corners.into_iter().all(|corner| what(corner) == what(tip)))
    })
}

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
