//! Conditions on chains of pieces between regions.

use super::group_marks::Marker;
use crate::ludemes::equipment::lookups::Partition;
use crate::ludemes::ints::groups::Links;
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
        let (links, goals) = (Links::new(b, site_type, directions), Goals::new(b, number, regions)?);
        let (space, start, marker) = (links.space, at.unwrap_or_else(|| b.last_to()), Marker::shared(b, &links));
        if b.is_in_end && goals.needed.is_none() {
            b.game.advice.objectives.note_connection(&goals.regions);
        }
        let watched: Vec<_> = goals.regions.iter().map(|regions| marker.as_ref()?.watch(regions)).collect();
        Ok(b.reading(move |c| {
            let start = start.lower(c);
            let who = c.field(Field::Who, space, start);
            let is_linked = |owner: Option<i32>, regions: &[Region], needed| {
                let flooded = || touched(c, regions, links.group(c, start, c.owned_by(space, who)));
                let by_group = || {
                    let marker = marker.as_ref().zip(watched[owner.unwrap_or(0) as usize]);
                    let known = marker.map_or(OFF.into(), |(marker, watched)| marker.touched(c, start, who, watched));
                    c.branch(c.eq(known, OFF), flooded, || known)
                };
                let is_theirs = owner.map_or(true.into(), |owner| c.eq(who, owner));
                c.ge(c.branch(is_theirs, by_group, || touched(c, regions, c.single(start))), c.max(needed, 1))
            };
            c.and_then(c.and(c.ne(who, 0), c.is_on_board(space, start)), || goals.test(c, false, is_linked))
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
        Ok(b.reading(move |c| {
            goals.test(c, true, |owner, regions, needed| {
                let Some((first, others)) = regions.split_first() else { return true.into() };
                let open = c.or(c.vacant(links.space), c.owned_by(links.space, owner.map_or(c.mover(), Value::Int)));
                let group = c.local(c.empty());
                let links_enough = |start| {
                    c.when(c.not(c.contains(c.get(group), start)), || c.set(group, links.group(c, start, open)));
                    // The site that a link starts on counts for the first region alone.
                    c.ge(c.add(touched(c, others, c.without(c.get(group), c.single(start))), 1), needed)
                };
                c.not(c.any_site(first.lower(c), true, |start| {
                    c.branch(c.contains(open, start), || links_enough(start), || c.eq(needed, 1))
                }))
            })
        }))
    }
);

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

    /// Gives `holds` the owner, the regions, and how many of them have to be linked. For no owner it is `otherwise`.
    fn test(&self, c: &Code, otherwise: bool, holds: impl Fn(Option<i32>, &[Region], Value) -> Value) -> Value {
        let case = |owner: Option<i32>| {
            let regions = &self.regions[owner.unwrap_or(0) as usize];
            if regions.is_empty() {
                otherwise.into()
            } else {
                holds(owner, regions, c.int_or(&self.needed, regions.len() as i32))
            }
        };
        let Some(owner) = &self.owner else { return case(None) };
        let (owners, answer): (Vec<i32>, _) = ((0..).take(self.regions.len()).collect(), c.local(otherwise));
        c.switch(owner.lower(c), &owners, &|owner| c.set(answer, case(Some(owner as i32))));
        c.get(answer)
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
fn touched(c: &Code, regions: &[Region], sites: Value) -> Value {
    regions.iter().fold(0.into(), |count, region| c.add(count, c.to_int(c.overlap(region.lower(c), sites))))
}
