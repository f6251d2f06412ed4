//! Counts of pieces and of sites.

use super::selection::{Owners, Selection};
use crate::ludemes::control::each_site::StackOrder;
use crate::ludemes::tiles::dominoes;
use crate::prelude::*;

ludemes!(
    /// The number of pieces on a site or in a region, by default on `(last To)`.
    #[ludeme("count", example = "(count at:0)")]
    fn count(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] r#in: Option<Region>,
        #[named] at: Option<Int>,
    ) -> Built<Int> {
        b.game.traits.counting = true;
        pieces_on(b, site_type, r#in, at)
    }

    /// The height of a stack, by default of that on `(last To)`, or the total height of those in a region.
    ///
    /// It makes this a game with stacks.
    #[ludeme("size Stack", example = "(size Stack at:0)")]
    fn size_stack(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] r#in: Option<Region>,
        #[named] at: Option<Int>,
    ) -> Built<Int> {
        b.game.traits.stacking = true;
        pieces_on(b, site_type, r#in, at)
    }

    /// The number of pieces in some stacks that meet a condition, which sees each as `(to)` and `(level)`.
    ///
    /// Each stack is counted from one end, until `stop:` holds. It makes this a game with stacks.
    #[ludeme("count Stack", example = "(count Stack FromTop at:0 if:True)")]
    fn count_stack(
        b: &mut Builder,
        start: Option<StackOrder>,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] to: Option<Region>,
        #[named] r#if: Option<Bool>,
        #[named] stop: Option<Bool>,
    ) -> Built<Int> {
        b.game.traits.stacking = true;
        let sites = b.one_of(at.map(Sites::One), to.map(Sites::Many), "`at:` and `to:`")?;
        let space = b.space(site_type);
        Ok(b.reading(move |c| {
            let count = c.local(0);
            let count_on = |site| {
                let top = c.sub(c.height(space, site), 1);
                c.count_up(0.into(), top, |index| {
                    let level = if start == Some(StackOrder::FromTop) { c.sub(top, index) } else { index };
                    c.with(Binding::To, site, || {
                        c.with(Binding::Level, level, || {
                            let goes_on = c.not(c.affirms(&stop));
                            c.when(c.and_then(goes_on, || c.allows(&r#if)), || c.set(count, c.add(c.get(count), 1)));
                            goes_on
                        })
                    })
                });
            };
            match &sites {
                Sites::One(site) => count_on(site.lower(c)),
                Sites::Many(region) => c.each(c.place(), region.lower(c), true, count_on),
            }
            c.get(count)
        }))
    }

    /// The number of pieces on the board and in the hands, by default everybody's.
    ///
    /// It may be limited to the pieces whose names contain a text, to a region, and by a condition, which sees each
    /// piece as `(site)` and `(level)`. The text `"Bag"` counts the dominoes that are left to be taken.
    #[ludeme("count Pieces", example = r#"(count Pieces Mover "Pawn")"#)]
    fn count_pieces(
        b: &mut Builder,
        site_type: Option<SiteType>,
        role: Option<Role>,
        #[named] of: Option<Int>,
        name: Option<Text>,
        #[named] r#in: Option<Region>,
        #[named] r#if: Option<Bool>,
    ) -> Built<Int> {
        if name.as_deref() == Some("Bag") {
            return Ok(b.computed(Effects::Reads, [], |ctx, []| dominoes::stock(ctx).count() as i32));
        }
        let owners = owners_or(b, role, of, Role::All)?;
        b.reads(Reads::MOVER);
        let census = Census {
            pieces: Selection::new(b, site_type, owners, name),
            // Whatever the board is played on, the sites of a hand are cells.
            with_hands: site_type.is_none_or(|site_type| site_type == SiteType::Cell),
            region: r#in,
            condition: r#if,
        };
        Ok(b.tally(move |c, enough| census.lower(c, enough)))
    }

    /// The number of sites in a region, or in the container with a name or, given `at:`, with an index.
    #[ludeme("count Sites", example = "(count Sites in:(sites Empty))")]
    fn count_sites(
        b: &mut Builder,
        _site_type: Option<SiteType>,
        #[named] r#in: Option<Region>,
        #[named] at: Option<Int>,
        name: Option<Text>,
    ) -> Built<Int> {
        let container = match (r#in, at, name) {
            (Some(region), None, None) => {
                return Ok(b.pure(move |c| match region.fits_a_set(c) {
                    true => c.count(region.lower(c)),
                    false => region.ask(c, [], |sites, []| sites.len() as i32),
                }));
            }
            (None, Some(index), None) => index,
            (None, None, Some(name)) => {
                let names = || b.equipment().containers.iter().map(|container| &*container.name);
                let index = names().position(|known| known == &*name);
                b.constant(index.ok_or_else(|| b.unknown("container", &name, names()))? as i32)
            }
            _ => return b.fail("`count Sites` needs exactly one of `in:`, `at:` and a container's name"),
        };
        let hands = b.equipment().containers[1..].iter().map(|container| container.sites.len());
        let sizes = std::iter::once(b.board().count(b.site_type(None))).chain(hands).map(|size| size as i32);
        let sizes = int_table(sizes, OFF);
        Ok(b.lookup(sizes, container))
    }

    /// On a pyramid, how many of the sites that carry a site, by default `(to)`, hold an owner's pieces.
    #[ludeme("count SitesPlatformBelow", example = "(count SitesPlatformBelow 0 Mover)")]
    fn count_platform(b: &mut Builder, site_type: Option<SiteType>, site: Option<Int>, owner: Role) -> Built<Int> {
        let (space, site, owner) = (b.space(site_type), site.unwrap_or_else(|| b.bound(Binding::To)), b.player(owner));
        Ok(b.computed(Effects::Reads, [site, owner], move |ctx, [site, owner]| {
            let below = ctx.board().steps(space.site_type, site as u32, Direction::Downward);
            below.iter().filter(|&&below| i32::from(ctx.piece(space, below as i32).who) == owner).count() as i32
        }))
    }

    /// The same as Ludii 1.3.14 writes it, where the pieces may also be those of some components.
    #[ludeme("count SitesPlatformBelow", example = "(count SitesPlatformBelow at:0 who:Mover)")]
    fn count_platform_of(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] who: Option<Role>,
        #[named] what: Option<Int>,
        #[named] whats: Option<Vec<Int>>,
    ) -> Built<Int> {
        let (field, wanted) = match (whats.or(what.map(|what| vec![what])), who) {
            (Some(components), _) => (Field::What, components),
            (None, Some(owner)) => (Field::Who, vec![b.player(owner)]),
            (None, None) => return b.fail("`count SitesPlatformBelow` needs `who:`, `what:` or `whats:`"),
        };
        let (space, site) = (b.space(site_type), at.unwrap_or_else(|| b.bound(Binding::To)));
        let below = super::groups::Links::new(b, site_type, Some(Directions::one(Direction::Downward)));
        Ok(b.reading(move |c| {
            let wanted = Vec::from_iter(wanted.iter().map(|number| number.lower(c)));
            let is_wanted = |site| {
                wanted
                    .iter()
                    .fold(false.into(), |any: Value, &number| c.or(any, c.eq(c.field(field, space, site), number)))
            };
            c.count(c.filter(below.next_to(c, site.lower(c)), false, is_wanted))
        }))
    }
);

/// The arguments `in:` and `at:`, or else `(last To)`.
pub(super) fn sites_or_last(b: &mut Builder, region: Option<Region>, site: Option<Int>) -> Built<Sites> {
    if region.is_none() && site.is_none() {
        return Ok(Sites::One(b.last_to()));
    }
    b.one_of(region.map(Sites::Many), site.map(Sites::One), "`in:` and `at:`")
}

/// The arguments that name owners by a role and by `of:`, or else a default role.
pub(crate) fn owners_or(b: &mut Builder, role: Option<Role>, of: Option<Int>, default: Role) -> Built<Who> {
    match (role, of) {
        (Some(_), Some(_)) => b.fail(format!("`{}` takes a role or `of:`, not both", b.name())),
        (None, Some(index)) => Ok(Who { role: None, index }),
        (role, None) => Ok(b.who(role.unwrap_or(default))),
    }
}

fn pieces_on(b: &mut Builder, site_type: Option<SiteType>, region: Option<Region>, site: Option<Int>) -> Built<Int> {
    let space = b.space(site_type);
    let sites = sites_or_last(b, region, site)?;
    Ok(b.reading(move |c| match &sites {
        Sites::One(site) => c.field(Field::Count, space, site.lower(c)),
        Sites::Many(region) => sum_over(c, region.lower(c), false, |site| c.field(Field::Count, space, site)),
    }))
}

/// The sum of a number for each site of a set. See [`Code::any_site`].
pub(super) fn sum_over(c: &Code, sites: Value, is_ordered: bool, term: impl FnOnce(Value) -> Value) -> Value {
    let sum = c.local(0);
    c.each(c.place(), sites, is_ordered, |site| {
        let term = term(site);
        c.set(sum, c.add(c.get(sum), term));
    });
    c.get(sum)
}

/// The pieces that `count Pieces` counts.
struct Census {
    pieces: Selection,
    with_hands: bool,
    region: Option<Region>,
    condition: Option<Bool>,
}

impl Census {
    fn lower(&self, c: &Code, enough: i32) -> Value {
        let (pieces, equipment, stacking) = (&self.pieces, &c.game.equipment, c.game.traits.stacking);
        let (space, owners) = (pieces.space, pieces.owners(c));
        let candidates = |space| if stacking { c.occupied(space) } else { pieces.on_top(c, space, owners) };
        let mut sites = candidates(space);
        if !self.with_hands {
            sites = c.and(sites, c.whole_board(space));
        } else if !space.is_default() {
            let board = c.fixed(SiteSet::below(equipment.first_hand_site()));
            sites = c.or(sites, c.without(candidates(equipment.space(equipment.default_type)), board));
        }
        if let Some(region) = &self.region {
            sites = c.and(sites, region.lower(c));
        }
        let is_ordered = self.condition.as_ref().is_some_and(|condition| condition.reads.any_of(Reads::CHANCE));
        let count_on = |site| match stacking {
            true => self.in_stack(c, site, owners),
            false => c.select(c.allows(&self.condition), c.field(Field::Count, space, site), 0),
        };
        let count = || sum_over(c, sites, is_ordered, |site| c.with(Binding::Site, site, || count_on(site)));
        if enough == i32::MAX || self.condition.is_some() {
            return count();
        }
        let piles = c.count(c.and(sites, c.and(pieces.on_top(c, space, owners), c.occupied(space))));
        c.branch(c.ge(piles, enough), || piles, count)
    }

    fn in_stack(&self, c: &Code, site: Value, owners: Owners) -> Value {
        let (space, count, present) = (self.pieces.space, c.local(0), c.local(c.empty()));
        c.each_number(0, c.sub(c.height(space, site), 1), |level| {
            let who = c.field_at(Field::Who, space, site, level);
            c.when(owners.contains(c, who), || {
                c.set(present, c.or(c.get(present), c.single(who)));
                let is_of_kind = self.pieces.is_of_kind(c, || c.field_at(Field::What, space, site, level));
                let counts = c.and_then(is_of_kind, || c.with(Binding::Level, level, || c.allows(&self.condition)));
                c.set(count, c.add(c.get(count), c.to_int(counts)));
            });
        });
        // Ludii counts a stack once over for each of the owners who have a piece in it.
        c.mul(c.get(count), c.count(c.get(present)))
    }
}
