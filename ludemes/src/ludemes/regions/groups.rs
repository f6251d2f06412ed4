//! Connected groups of sites, and the loops that pieces make.

use ludii_board::Landmark;

use crate::ludemes::booleans::lines::is_covered;
use crate::ludemes::ints::groups::Links;
use crate::prelude::*;

ludemes!(
    /// The groups that are connected to the site `at:`, or to the sites `from:`.
    ///
    /// A group's sites hold the same piece as its first, or else meet `if:` as `(to)`, with the first as `(from)`. In a
    /// pyramid, `isVisible:` leaves out the balls and the links that other balls cover.
    #[ludeme("sites Group", example = "(sites Group at:0 Orthogonal)")]
    fn sites_group(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] from: Option<Region>,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
        #[named] is_visible: Option<Bool>,
    ) -> Built<Region> {
        let seeds = b.one_of(at.map(Sites::One), from.map(Sites::Many), "`at:` and `from:`")?;
        let (space, directions, span) = (b.space(site_type), Directions::or_adjacent(directions), b.span());
        let depends_on_seed = r#if.as_ref().is_some_and(|condition| condition.reads.any_of(Binding::From));
        r#if.iter().for_each(|condition| b.binds(Binding::To, condition.reads));
        let is_plain = r#if.is_none() && is_visible.is_none();
        let links = is_plain.then(|| Links::new(b, site_type, Some(directions.clone())));
        Ok(b.region(move |ctx| {
            let (seeds, only_visible, mut sites) = (seeds.eval(ctx), ctx.affirms(&is_visible), SiteSet::new());
            for seed in seeds.iter().filter(|&seed| space.is_on_board(seed)) {
                let meets = |ctx: &mut Ctx, site| ctx.with(Binding::To, site, |ctx| ctx.allows(&r#if));
                if (sites.contains(seed) && !depends_on_seed) || !meets(ctx, seed) {
                    continue;
                }
                let what = ctx.piece(space, seed).what;
                let joins = |ctx: &mut Ctx, member, site| {
                    (r#if.is_some() || ctx.piece(space, site).what == what)
                        && !(only_visible && is_hidden(ctx, space, member, site))
                        && meets(ctx, site)
                };
                // Only where piles are counted can a site have a piece and no bit.
                let group = ctx.with(Binding::From, seed, |ctx| match &links {
                    Some(links) if what != 0 && !ctx.game.traits.counting => {
                        links.group_among(ctx, seed, &ctx.sites_like(space, seed))
                    }
                    _ => spread(ctx, space, &directions, seed, span, joins),
                });
                sites.unite(group.words());
            }
            sites
        }))
    }

    /// The loop of like pieces through a site, by default `(last To)`, or with `inside:True` the sites that it encloses.
    ///
    /// The loop belongs to the player with the number, by default the mover. `surround:` says who may own what is inside.
    #[ludeme("sites Loop", example = "(sites Loop inside:True)")]
    fn sites_loop(
        b: &mut Builder,
        #[named] inside: Option<Bool>,
        site_type: Option<SiteType>,
        #[named] surround: Option<Role>,
        surround_any: Option<Vec<Role>>,
        directions: Option<Directions>,
        owner: Option<Int>,
        start: Option<Sites>,
    ) -> Built<Region> {
        let space = b.space(site_type);
        let surrounded: Vec<_> =
            surround.into_iter().chain(surround_any.into_iter().flatten()).map(|role| b.player(role)).collect();
        let (owner, start) = (owner.unwrap_or_else(|| b.mover()), start.unwrap_or_else(|| Sites::One(b.last_to())));
        let rim = b.board().landmark(space.site_type, Landmark::Outer).into();
        let directions = Directions::or_adjacent(directions);
        let search =
            LoopSearch { space, rim, directions, across: Directions::one(Direction::Orthogonal), span: b.span() };
        Ok(b.region(move |ctx| {
            let (owner, starts) = (owner.eval(ctx), start.eval(ctx));
            let surrounded: Values = surrounded.iter().map(|owner| owner.eval(ctx)).collect();
            let found = starts.iter().find_map(|start| search.through(ctx, start, owner, &surrounded));
            found.map(|(wall, enclosed)| if ctx.affirms(&inside) { enclosed } else { wall }).unwrap_or_default()
        }))
    }
);

/// The sites that can be reached from `seed` by steps that `joins` accepts, given where they start and end.
fn spread(
    ctx: &mut Ctx,
    space: Space,
    directions: &Directions,
    seed: i32,
    span: Span,
    mut joins: impl FnMut(&mut Ctx, i32, i32) -> bool,
) -> SiteSet {
    let mut group = SiteSet::from_iter([seed]);
    let mut waiting: SmallVec<[i32; 64]> = smallvec![seed];
    ctx.spend(group.words().len());
    while let Some(member) = waiting.pop().filter(|_| ctx.burn(1, span)) {
        for direction in directions.at(ctx, space, member) {
            for &site in ctx.board().steps(space.site_type, member as u32, direction) {
                if !group.contains(site as i32) && joins(ctx, member, site as i32) {
                    group.insert(site as i32);
                    waiting.push(site as i32);
                }
            }
        }
    }
    group
}

/// Whether a ball lies straight above `site`, or two balls rest on both `member` and `site` and so cut their link.
fn is_hidden(ctx: &Ctx, space: Space, member: i32, site: i32) -> bool {
    let (board, site_type) = (ctx.board(), space.site_type);
    let is_held = |site: u32| ctx.piece(space, site as i32).what != 0;
    let above = |site: i32| board.steps(site_type, site as u32, Direction::Upward);
    above(site).iter().filter(|&&ball| is_held(ball) && above(member).contains(&ball)).count() >= 2
        || is_covered(ctx, space, site as u32)
}

struct LoopSearch {
    space: Space,
    rim: SiteSet,
    /// How the pieces of a loop are linked.
    directions: Directions,
    /// How the sites inside it are.
    across: Directions,
    span: Span,
}

impl LoopSearch {
    /// The wall of a loop that passes `start`, and the sites inside it.
    fn through(&self, ctx: &mut Ctx, start: i32, owner: i32, surrounded: &[i32]) -> Option<(SiteSet, SiteSet)> {
        let (space, board) = (self.space, ctx.board());
        let what = Some(ctx.piece(space, start).what).filter(|&what| what != 0)?;
        board.steps(space.site_type, start as u32, Direction::Adjacent).iter().rev().find_map(|&seed| {
            let is_open = |ctx: &mut Ctx, _, site| ctx.piece(space, site).what != what;
            let enclosed = spread(ctx, space, &self.across, seed as i32, self.span, is_open);
            let who = |site| i32::from(ctx.piece(space, site).who);
            let may_be_inside =
                |site| !self.rim.contains(site) && (surrounded.is_empty() || surrounded.contains(&who(site)));
            let borders =
                enclosed.iter().flat_map(|site| board.steps(space.site_type, site as u32, Direction::Orthogonal));
            let wall: SiteSet = borders.map(|&site| site as i32).filter(|&site| !enclosed.contains(site)).collect();
            if !enclosed.iter().all(may_be_inside) || wall.iter().any(|site| who(site) != owner) {
                return None;
            }
            let linked =
                spread(ctx, space, &self.directions, wall.nth(0)?, self.span, |_, _, site| wall.contains(site));
            (linked == wall).then_some((wall, enclosed))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn a_group_is_of_like_pieces_unless_a_condition_says_otherwise() {
        let table = square(3, r#"(place "Pawn1" {0 1 5}) (place "King1" 3)"#);
        assert_eq!(table.sites("(sites Group at:0)"), [0, 1, 5]);
        assert_eq!(table.sites("(sites Group from:(sites {0 3}) Orthogonal)"), [0, 1, 3]);
        assert_eq!(table.sites("(sites Group at:0 N if:True)"), [0, 3, 6]);
        assert_eq!(table.sites("(sites Group at:0 if:False)"), []);
    }

    #[test]
    fn a_loop_encloses_sites_away_from_the_rim() {
        let table = square(5, r#"(place "Pawn1" {7 11 13 17}) (place "Pawn2" 12)"#);
        assert_eq!(table.sites("(sites Loop 1 7)"), [7, 11, 13, 17]);
        assert_eq!(table.sites("(sites Loop inside:True surround:P2 1 7)"), [12]);
        assert_eq!(table.sites("(sites Loop Orthogonal 1 7)"), []);
        assert_eq!(table.sites("(sites Loop surround:Neutral 1 7)"), []);
    }
}
