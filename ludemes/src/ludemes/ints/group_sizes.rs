//! The number and the sizes of groups, their liberties, territory and lines.

use rustc_hash::FxHashMap;

use super::counts::owners_or;
use super::groups::Links;
use crate::prelude::*;
use crate::state::turn::Players;

ludemes!(
    /// The size of the group of a site: of the like pieces, or of the sites that meet a condition on `(to)`.
    #[ludeme("size Group", example = "(size Group at:0 Orthogonal)")]
    fn size_group(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
    ) -> Built<Int> {
        let links = Links::new(b, site_type, directions);
        Ok(b.int(move |ctx| {
            let start = at.eval(ctx);
            let group = match &r#if {
                Some(condition) => group_if(ctx, &links, start, condition, None),
                None => links.group_among(ctx, start, &ctx.sites_like(links.space, start)),
            };
            group.len() as i32
        }))
    }

    /// The number of empty sites next to the group of like pieces on a site, by default on `(last To)`.
    ///
    /// A condition on `(to)` limits the pieces that belong to the group.
    #[ludeme("count Liberties", example = "(count Liberties at:0 Orthogonal)")]
    fn count_liberties(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
    ) -> Built<Int> {
        let (links, at) = (Links::new(b, site_type, directions), at.unwrap_or_else(|| b.last_to()));
        Ok(b.int_op(IntOp::Tally(Arc::new(move |ctx, enough| {
            let start = at.eval(ctx);
            if enough <= 1
                && r#if.is_none()
                && let Some(breathes) = links.has_liberty(ctx, start)
            {
                return breathes.into();
            }
            let like = ctx.sites_like(links.space, start);
            let group = match &r#if {
                Some(condition) => group_if(ctx, &links, start, condition, Some(&like)),
                None => links.group_among(ctx, start, &like),
            };
            let mut liberties = links.border(ctx, &group);
            liberties.subtract(ctx.state.pieces.occupied(links.space));
            liberties.len() as i32
        }))))
    }

    /// The number of groups of at least `min:` sites that meet a condition on `(to)`, by default that of being occupied.
    ///
    /// As in Ludii, `isVisible:` makes no difference here.
    #[ludeme("count Groups", example = "(count Groups Orthogonal min:2)")]
    fn count_groups(
        b: &mut Builder,
        site_type: Option<SiteType>,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
        #[named] min: Option<Int>,
        #[named] _is_visible: Option<Bool>,
    ) -> Built<Int> {
        let links = Links::new(b, site_type, directions);
        Ok(b.int_op(IntOp::Tally(Arc::new(move |ctx, enough| {
            let min = min.as_ref().map_or(0, |min| min.eval(ctx));
            let members = members(ctx, links.space, &r#if);
            let (mut rest, mut count) = (members.clone(), 0);
            while let Some(seed) = rest.iter().next().filter(|&seed| links.space.is_on_board(seed)) {
                if min <= 1 && count + 1 >= enough {
                    return enough.max(1);
                }
                let group = links.group_among(ctx, seed, &members);
                count += i32::from(group.len() as i32 >= min);
                rest.subtract(group.words());
            }
            count
        }))))
    }

    /// The size of the biggest group of sites that meet a condition on `(to)`, by default that of being occupied.
    ///
    /// On a pyramid, `isVisible:True` leaves out the balls that are covered and the links that two balls above cut.
    /// As in Ludii, `min:` makes no difference here.
    #[ludeme("count SizeBiggestGroup", "countSizeBiggestGroup", example = "(count SizeBiggestGroup Orthogonal)")]
    fn biggest_group(
        b: &mut Builder,
        site_type: Option<SiteType>,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
        #[named] _min: Option<Int>,
        #[named] is_visible: Option<Bool>,
    ) -> Built<Int> {
        let links = Links::new(b, site_type, directions);
        b.afford(if is_visible.is_some() { 128 * links.space.len() } else { 0 })?;
        let covers = if is_visible.is_some() { covers(b.board(), links.space) } else { Vec::new() };
        Ok(b.int(move |ctx| {
            let (space, from_above) = (links.space, ctx.affirms(&is_visible));
            let (mut members, mut biggest) = (members(ctx, space, &r#if), 0);
            if from_above {
                members.retain(|site| covers[site as usize].iter().all(|&cover| ctx.piece(space, cover).what == 0));
            }
            let grow = |ctx: &mut Ctx, seed| match from_above {
                true => {
                    links.group_where(ctx, seed, |ctx, from, to| members.contains(to) && !is_cut(ctx, space, from, to))
                }
                false => links.group_among(ctx, seed, &members),
            };
            links.each_group(ctx, &members, grow, |_, group| biggest = biggest.max(group.len()));
            biggest as i32
        }))
    }

    /// The sizes of the groups of an owner's pieces, or of all pieces, that have at least `min:` sites.
    ///
    /// With a condition, groups start on the owner's pieces, by default the shared ones, and take in each `(to)` that
    /// meets it. It sees the start as `(from)`.
    #[ludeme("sizes Group", example = "(sizes Group Orthogonal Mover)")]
    fn sizes_group(
        b: &mut Builder,
        site_type: Option<SiteType>,
        directions: Option<Directions>,
        role: Option<Role>,
        #[named] of: Option<Int>,
        #[named] r#if: Option<Bool>,
        #[named] min: Option<Int>,
    ) -> Built<Ints> {
        let takes_all = role.map_or(of.is_none() && r#if.is_none(), |role| matches!(role, Role::All | Role::Shared));
        let (links, owner) = (Links::new(b, site_type, directions), owners_or(b, role, of, Role::Shared)?.index);
        Ok(b.ints(move |ctx| {
            let (owner, min) = (owner.eval(ctx), min.as_ref().map_or(1, |min| min.eval(ctx).max(1)));
            let (seeds, members) = owned_groups(ctx, links.space, (!takes_all).then_some(owner));
            let grow = |ctx: &mut Ctx, seed| match &r#if {
                Some(condition) if !takes_all => ctx.with(Binding::From, seed, |ctx| match condition.eval(ctx) {
                    true => links.group_where(ctx, seed, |ctx, _, to| holds_at(ctx, condition, to)),
                    false => SiteSet::new(),
                }),
                _ if members.contains(seed) => links.group_among(ctx, seed, &members),
                _ => SiteSet::new(),
            };
            let mut sizes = Values::new();
            links.each_group(ctx, &seeds, grow, |_, group| {
                sizes.extend(Some(group.len() as i32).filter(|&size| size >= min))
            });
            sizes
        }))
    }

    /// The number of empty sites in the areas that border on nothing but the pieces of a player or a side.
    #[ludeme("size Territory", example = "(size Territory Mover Orthogonal)")]
    fn size_territory(
        b: &mut Builder,
        site_type: Option<SiteType>,
        owner: Who,
        direction: Option<Direction>,
    ) -> Built<Int> {
        let links = Links::new(b, site_type, direction.map(Directions::one));
        b.reads(Reads::MOVER);
        Ok(b.int(move |ctx| {
            let (owners, vacant, mut size) = (owner.owners(ctx), ctx.vacant_sites(links.space), 0);
            let grow = |ctx: &mut Ctx, seed| links.group_among(ctx, seed, &vacant);
            links.each_group(ctx, &vacant, grow, |ctx, area| {
                if links.border(ctx, area).iter().all(|site| owners.contains(ctx.piece(links.space, site).who.into())) {
                    size += area.len() as i32;
                }
            });
            size
        }))
    }

    /// The length of the longest straight line of sites that meet a condition on `(to)`, by default being occupied.
    #[ludeme("count SizeBiggestLine", example = "(count SizeBiggestLine Orthogonal)")]
    fn biggest_line(
        b: &mut Builder,
        site_type: Option<SiteType>,
        direction: Option<Direction>,
        #[named] r#if: Option<Bool>,
    ) -> Built<Int> {
        let (space, direction) = (b.space(site_type), direction.unwrap_or(Direction::Adjacent));
        Ok(b.int(move |ctx| {
            let members = members(ctx, space, &r#if);
            let run = |sites: &[u32]| sites.iter().skip(1).take_while(|&&site| members.contains(site as i32)).count();
            let lines = members.iter().flat_map(|site| ctx.board().lines(space.site_type, site as u32, direction));
            let lines =
                lines.take_while(|line| ctx.spend(4 + line.sites.len() + line.opposite.map_or(0, <[u32]>::len)));
            lines.map(|line| 1 + run(line.sites) + line.opposite.map_or(0, run)).max().unwrap_or(0) as i32
        }))
    }
);

#[inline]
fn holds_at(ctx: &mut Ctx, condition: &Bool, site: i32) -> bool {
    ctx.with(Binding::To, site, |ctx| condition.eval(ctx))
}

/// The group of the sites that meet a condition on `(to)`. All but the first see the start as `(from)`.
fn group_if(ctx: &mut Ctx, links: &Links, start: i32, condition: &Bool, among: Option<&SiteSet>) -> SiteSet {
    if !holds_at(ctx, condition, start) {
        return SiteSet::new();
    }
    let mut tested = SiteSet::new();
    let joins = |ctx: &mut Ctx, _, site| {
        among.is_none_or(|among| among.contains(site)) && tested.insert(site) && holds_at(ctx, condition, site)
    };
    ctx.with(Binding::From, start, |ctx| links.group_where(ctx, start, joins))
}

/// The sites of the board that meet a condition on `(to)`, or else the occupied ones.
fn members(ctx: &mut Ctx, space: Space, condition: &Option<Bool>) -> SiteSet {
    let mut sites = space.board_sites();
    match condition {
        Some(condition) => condition.filter(ctx, Binding::To, &mut sites),
        None => sites.intersect(ctx.state.pieces.occupied(space)),
    }
    ctx.spend(sites.cost());
    sites
}

/// Where the groups of an owner, or of all the players, start, and the sites that they spread over.
fn owned_groups(ctx: &Ctx, space: Space, owner: Option<i32>) -> (SiteSet, SiteSet) {
    let (pieces, mut owners) = (&ctx.state.pieces, Players::default());
    owner.map_or(1..=ctx.players(), |owner| owner..=owner).for_each(|owner| owners.set(owner, true));
    let mut members = SiteSet::from_words(owner.map_or(pieces.occupied(space), |owner| pieces.owned_by(space, owner)));
    // An empty site belongs to nobody, as a neutral piece does.
    if owner == Some(0) {
        members.unite(ctx.vacant_sites(space).words());
    }
    (ctx.sites_holding(space, owners), members)
}

/// For each site, the later ones that are straight above it.
fn covers(board: &Topology, space: Space) -> Vec<Vec<i32>> {
    let mut columns = FxHashMap::<_, Vec<i32>>::default();
    let mut covers = vec![Vec::new(); space.len()];
    for site in 0..space.len() as i32 {
        let centre = board.centre(space.site_type, site as u32);
        let column = columns.entry((centre.x.to_bits(), centre.y.to_bits())).or_default();
        column.iter().for_each(|&below| covers[below as usize].push(site));
        column.push(site);
    }
    covers
}

/// Whether two balls rest on both of two sites, and so hide the link between them.
fn is_cut(ctx: &Ctx, space: Space, first: i32, second: i32) -> bool {
    let above = |site: i32| ctx.board().steps(space.site_type, site as u32, Direction::Upward);
    let on_both = above(first).iter().filter(|site| above(second).contains(site));
    on_both.filter(|&&site| ctx.piece(space, site as i32).what != 0).count() >= 2
}
