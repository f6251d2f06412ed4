//! Conditions on chains of pieces between regions.

use super::flood::{Neighbours, sized_for, words_of};
use crate::ludemes::equipment::lookups::Partition;
use crate::ludemes::ints::groups::Links;
use crate::optimise::joining::Joiner;
use crate::prelude::*;

/// The regions to link: a list of them, those that a player owns, or a family of the board's.
type GoalsArgument = Either<Vec<Region>, Either<Role, Partition>>;

ludemes!(
    /// Whether the group of one owner's pieces on a site, by default where the last move ended, links some regions.
    ///
    /// It has to touch the given number of them, or else all. A role stands for that player's regions and pieces.
    #[ludeme("is Connected", example = "(is Connected 3 SidesNoCorners)")]
    fn is_connected(
        b: &mut Builder,
        number: Option<Int>,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        directions: Option<Directions>,
        regions: GoalsArgument,
    ) -> Built<Bool> {
        let (space, directions) = (b.space(site_type), Directions::or_adjacent(directions));
        let goals = Goals::new(b, number, regions)?;
        let joiner = match &directions {
            Directions::Absolute(directions) => Joiner::new(b, space, directions, &goals.regions).map(Arc::new),
            _ => None,
        };
        let link = Link { space, start: at.unwrap_or_else(|| b.last_to()), goals, joiner };
        if let Directions::Absolute(directions) = &directions
            && let Some(masked) = sized_for!(space, connected_by_masks(b, link.clone(), directions))
        {
            return Ok(masked);
        }
        let links = Links::new(b, site_type, Some(directions));
        Ok(b.boolean(move |ctx| {
            let group_of = |ctx: &mut Ctx, start, who| {
                let owned = SiteSet::from_words(ctx.state.pieces.owned_by(space, who));
                links.group_among(ctx, start, &owned)
            };
            link.holds(ctx, group_of, SiteSet::words)
        }))
    }

    /// Whether a player, by default the mover, could not link some regions even by taking every empty site.
    ///
    /// The link starts in the first region, and has to touch the given number of them, or else all.
    #[ludeme("is Blocked", example = "(is Blocked 2 Sides)")]
    fn is_blocked(
        b: &mut Builder,
        number: Option<Int>,
        site_type: Option<SiteType>,
        directions: Option<Directions>,
        regions: GoalsArgument,
    ) -> Built<Bool> {
        let (links, goals) = (Links::new(b, site_type, directions), Goals::new(b, number, regions)?);
        Ok(b.boolean(move |ctx| {
            let (owner, regions, needed) = goals.eval(ctx);
            let Some((first, others)) = regions.split_first() else { return true };
            let mut open = ctx.vacant_sites(links.space);
            open.unite(ctx.state.pieces.owned_by(links.space, owner.unwrap_or(ctx.mover())));
            let mut group = SiteSet::new();
            !first.eval(ctx).iter().any(|start| {
                if !open.contains(start) {
                    return needed == 1;
                }
                if !group.contains(start) {
                    group = links.group_among(ctx, start, &open);
                }
                // The site that a link starts on counts for the first region alone.
                ctx.spend(group.words().len());
                let mut beyond = group.clone();
                beyond.remove(start);
                1 + touched(ctx, others, beyond.words()) >= needed
            })
        }))
    }
);

#[derive(Clone)]
struct Goals {
    /// The player whose regions they are.
    owner: Option<Int>,
    /// The regions of each owner, or else the one list of them.
    regions: Vec<Vec<Region>>,
    needed: Option<Int>,
}

impl Goals {
    fn new(b: &mut Builder, needed: Option<Int>, argument: GoalsArgument) -> Built<Self> {
        let (owner, regions) = match argument {
            Either::First(regions) => (None, vec![regions]),
            Either::Second(Either::First(role)) => (Some(b.player(role)), regions_by_owner(b)?),
            Either::Second(Either::Second(partition)) => {
                let parts = partition.regions(b);
                (None, vec![parts.into_iter().map(|sites| b.fixed_region(sites)).collect()])
            }
        };
        if regions.iter().all(Vec::is_empty) {
            return b.fail(format!("`{}` has no regions to link", b.name()));
        }
        Ok(Self { owner, regions, needed })
    }

    /// The owner, the regions, and how many of them have to be linked.
    #[inline]
    fn eval(&self, ctx: &mut Ctx) -> (Option<i32>, &[Region], i32) {
        let owner = self.owner.as_ref().map(|owner| owner.eval(ctx));
        let regions = self.regions.get(owner.unwrap_or(0) as usize).map_or(&[][..], Vec::as_slice);
        (owner, regions, self.needed.as_ref().map_or(regions.len() as i32, |needed| needed.eval(ctx)))
    }
}

fn regions_by_owner(b: &mut Builder) -> Built<Vec<Vec<Region>>> {
    let mut by_owner = vec![Vec::new(); b.players() + 2];
    for index in 0..b.regions.len() {
        if let Some(regions) = by_owner.get_mut(b.regions[index].owner as usize) {
            regions.extend(b.declared_region(index)?);
        }
    }
    Ok(by_owner)
}

/// How many of the regions have one of some sites.
#[inline]
fn touched(ctx: &mut Ctx, regions: &[Region], sites: &[u64]) -> i32 {
    let meets = |region: &SiteSet| region.words().iter().zip(sites).fold(0, |common, (a, b)| common | a & b) != 0;
    if !ctx.spend(regions.len() * sites.len()) {
        return 0;
    }
    regions.iter().map(|region| i32::from(region.fixed().map_or_else(|| meets(&region.eval(ctx)), meets))).sum()
}

/// The question that `is Connected` asks.
#[derive(Clone)]
struct Link {
    space: Space,
    start: Int,
    goals: Goals,
    joiner: Option<Arc<Joiner>>,
}

impl Link {
    /// `group_of` finds the group on a site with an owner, and `words` spells that group.
    #[inline]
    fn holds<Group>(
        &self,
        ctx: &mut Ctx,
        group_of: impl FnOnce(&mut Ctx, i32, i32) -> Group,
        words: impl FnOnce(&Group) -> &[u64],
    ) -> bool {
        let start = self.start.eval(ctx);
        let who = i32::from(ctx.piece(self.space, start).who);
        if who == 0 || !self.space.is_on_board(start) {
            return false;
        }
        let (owner, regions, needed) = self.goals.eval(ctx);
        let count = if owner.is_none_or(|owner| owner == who) {
            let known =
                self.joiner.as_ref().and_then(|joiner| joiner.touched(ctx, start, who, owner.unwrap_or(0) as usize));
            known.unwrap_or_else(|| {
                let group = group_of(ctx, start, who);
                touched(ctx, regions, words(&group))
            })
        } else {
            regions.iter().filter(|region| region.contains(ctx, start)).count() as i32
        };
        count >= needed.max(1)
    }
}

fn connected_by_masks<const WORDS: usize>(b: &mut Builder, link: Link, directions: &[Direction]) -> Bool {
    b.spend(link.space.len() * (8 * WORDS + 8 * directions.len()));
    b.costs(3 * link.space.len());
    let neighbours = Neighbours::<WORDS>::new(b.board(), link.space, directions);
    b.boolean(move |ctx| {
        let group_of = |ctx: &mut Ctx, start, who| {
            neighbours.flood(start as usize, words_of(ctx.state.pieces.owned_by(link.space, who)), [0; WORDS]).0
        };
        link.holds(ctx, group_of, |group| group)
    })
}
