//! Counts of pieces and of sites.

use crate::ludemes::control::each_site::StackOrder;
use crate::ludemes::tiles::dominoes;
use crate::prelude::*;
use crate::state::turn::Players;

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
        let (space, span) = (b.space(site_type), b.span());
        let count_on = move |ctx: &mut Ctx, site: i32| {
            let (height, mut count) = (ctx.height(space, site), 0);
            ctx.bound[Binding::To] = site;
            for index in 0..height {
                ctx.bound[Binding::Level] = if start == Some(StackOrder::FromTop) { height - 1 - index } else { index };
                if !ctx.burn(1, span) || ctx.affirms(&stop) {
                    break;
                }
                count += i32::from(ctx.allows(&r#if));
            }
            count
        };
        Ok(b.int(move |ctx| {
            let sites = sites.eval(ctx);
            ctx.scoped(|ctx| sites.iter().map(|site| count_on(ctx, site)).sum())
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
            return Ok(b.int(|ctx| dominoes::stock(ctx).count() as i32));
        }
        let owners = owners_or(b, role, of, Role::All)?;
        b.reads(Reads::MOVER);
        let census = Census {
            space: b.space(site_type),
            // Whatever the board is played on, the sites of a hand are cells.
            with_hands: site_type.is_none_or(|site_type| site_type == SiteType::Cell),
            owners,
            kinds: name.map(|name| kinds_named(b, &name)),
            region: r#in,
            condition: r#if,
            span: b.span(),
        };
        Ok(b.int_op(IntOp::Tally(Arc::new(move |ctx, enough| {
            census.at_least(ctx, enough).unwrap_or_else(|| census.count(ctx))
        }))))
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
            (Some(region), None, None) => return Ok(b.int_op(IntOp::Count(Box::new(region)))),
            (None, Some(index), None) => index,
            (None, None, Some(name)) => {
                let names = || b.equipment().containers.iter().map(|container| &*container.name);
                let index = names().position(|known| known == &*name);
                b.constant(index.ok_or_else(|| b.unknown("container", &name, names()))? as i32)
            }
            _ => return b.fail("`count Sites` needs exactly one of `in:`, `at:` and a container's name"),
        };
        let hands = b.equipment().containers[1..].iter().map(|container| container.sites.len());
        let sizes = std::iter::once(b.board().count(b.site_type(None))).chain(hands).map(|size| size as i32).collect();
        Ok(b.int_op(IntOp::Table(Box::new(container), sizes)))
    }

    /// On a pyramid, how many of the sites that carry a site, by default `(to)`, hold an owner's pieces.
    #[ludeme("count SitesPlatformBelow", example = "(count SitesPlatformBelow 0 Mover)")]
    fn count_platform(b: &mut Builder, site_type: Option<SiteType>, site: Option<Int>, owner: Role) -> Built<Int> {
        let (space, site, owner) = (b.space(site_type), site.unwrap_or_else(|| b.bound(Binding::To)), b.player(owner));
        Ok(b.int(move |ctx| {
            let (site, owner) = (site.eval(ctx), owner.eval(ctx));
            let below = ctx.board().steps(space.site_type, site as u32, Direction::Downward);
            below.iter().filter(|&&below| i32::from(ctx.piece(space, below as i32).who) == owner).count() as i32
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
    Ok(match sites_or_last(b, region, site)? {
        Sites::One(site) => b.int_op(IntOp::Field(Field::Count, space, Box::new(site))),
        Sites::Many(region) => {
            b.int(move |ctx| region.eval(ctx).iter().map(|site| i32::from(ctx.piece(space, site).count)).sum())
        }
    })
}

/// The components whose names contain a text.
pub(crate) fn kinds_named(b: &mut Builder, name: &Text) -> SiteSet {
    let components = (0..).zip(&b.equipment().components).skip(1);
    let kinds: SiteSet =
        components.filter(|(_, component)| component.name.contains(&**name)).map(|(what, _)| what).collect();
    if kinds.is_empty() {
        b.tolerate(*b.unknown_piece(name), "as in Ludii, there are never any such pieces");
    }
    kinds
}

/// The pieces that `count Pieces` counts.
struct Census {
    space: Space,
    with_hands: bool,
    owners: Who,
    kinds: Option<SiteSet>,
    region: Option<Region>,
    condition: Option<Bool>,
    span: Span,
}

impl Census {
    /// The number of one owner's piles, if that is `enough`.
    #[inline]
    fn at_least(&self, ctx: &mut Ctx, enough: i32) -> Option<i32> {
        let is_plain = self.kinds.is_none() && self.condition.is_none() && self.region.is_none() && self.with_hands;
        let owner =
            (is_plain && self.owners.is_one_owner() && self.space.is_default()).then(|| self.owners.index.eval(ctx))?;
        let pieces = &ctx.state.pieces;
        ctx.spend(self.space.words().len());
        let piles = pieces.owned_by(self.space, owner).iter().zip(pieces.occupied(self.space));
        Some(piles.map(|(own, any)| (own & any).count_ones() as i32).sum()).filter(|&piles| piles >= enough)
    }

    #[inline(never)]
    fn count(&self, ctx: &mut Ctx) -> i32 {
        let owners = self.owners.owners(ctx);
        let sites = self.candidates(ctx, owners);
        ctx.spend(sites.cost());
        let (traits, is_filtered) = (&ctx.game.traits, self.kinds.is_some() || self.condition.is_some());
        if traits.stacking || is_filtered {
            ctx.scoped(|ctx| sites.iter().fold(0, |sum, site| self.count_on(ctx, site, owners).wrapping_add(sum)))
        } else {
            sites.iter().map(|site| i32::from(ctx.piece(self.space, site).count)).sum()
        }
    }

    /// The sites that may hold a piece to count. Without stacks, each holds a piece of one of the owners.
    fn candidates(&self, ctx: &mut Ctx, owners: Players) -> SiteSet {
        let mut sites = ctx.sites_holding(self.space, owners);
        if self.with_hands && !self.space.is_default() {
            let equipment = ctx.equipment();
            let all = ctx.sites_holding(equipment.space(equipment.default_type), owners);
            sites.extend(all.iter().filter(|&site| site as usize >= equipment.first_hand_site()));
        } else if !self.with_hands {
            sites.intersect(self.space.board_sites().words());
        }
        if let Some(region) = &self.region {
            sites.intersect(region.eval(ctx).words());
        }
        sites
    }

    fn count_on(&self, ctx: &mut Ctx, site: i32, owners: Players) -> i32 {
        let (mut count, mut present) = (0, Players::default());
        ctx.bound[Binding::Site] = site;
        ctx.spend(ctx.height(self.space, site) as usize);
        for level in 0..ctx.height(self.space, site) {
            let piece = ctx.piece_at(self.space, site, level);
            if !owners.contains(piece.who.into()) {
                continue;
            }
            present.set(piece.who.into(), true);
            if ctx.game.traits.stacking {
                ctx.bound[Binding::Level] = level;
            }
            let is_of_kind = self.kinds.as_ref().is_none_or(|kinds| kinds.contains(piece.what.into()));
            if is_of_kind && ctx.burn(1, self.span) && ctx.allows(&self.condition) {
                count += i32::from(piece.count);
            }
        }
        // Ludii counts a stack once over for each of the owners who have a piece in it.
        count * present.len()
    }
}
