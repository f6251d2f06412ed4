//! Conditions on all of some sites, values, groups or dice.

use crate::ludemes::ints::groups::Links;
use crate::prelude::*;

ludemes!(
    /// Whether a condition holds with `(site)` on each site of a region. It does for an empty region.
    #[ludeme("all Sites", example = "(all Sites (sites Empty) if:(< (site) 8))")]
    fn all_sites(b: &mut Builder, region: Region, #[named] r#if: Bool) -> Built<Bool> {
        b.binds(Binding::Site, r#if.reads);
        if let Some(sites) = region.fixed().cloned() {
            return Ok(b.pure_boolean(move |ctx| holds_for_all(ctx, Binding::Site, sites.iter(), &r#if)));
        }
        Ok(b.pure_boolean(move |ctx| {
            let sites = region.eval(ctx);
            holds_for_all(ctx, Binding::Site, sites.iter(), &r#if)
        }))
    }

    /// Whether a condition holds with `(site)` on each site of a region, and no two of them hold the same piece.
    #[ludeme("all Different", example = "(all Different (sites {0 1 2}) if:(is Occupied (site)))")]
    fn all_different(b: &mut Builder, region: Region, #[named] r#if: Bool) -> Built<Bool> {
        b.binds(Binding::Site, r#if.reads);
        let space = b.space(None);
        Ok(b.boolean(move |ctx| {
            let (sites, mut seen) = (region.eval(ctx), SiteSet::new());
            sites.iter().all(|site| seen.insert(ctx.piece(space, site).what.into()))
                && holds_for_all(ctx, Binding::Site, sites.iter(), &r#if)
        }))
    }

    /// Whether a condition holds with `(value)` as each number of a list.
    #[ludeme("all Values", example = "(all Values {2 4 6} if:(is Even (value)))")]
    fn all_values(b: &mut Builder, values: Ints, #[named] r#if: Bool) -> Built<Bool> {
        b.binds(Binding::Value, r#if.reads);
        Ok(b.pure_boolean(move |ctx| {
            let values = values.eval(ctx);
            holds_for_all(ctx, Binding::Value, values.iter().copied(), &r#if)
        }))
    }

    /// Whether a condition holds with `(sites)` as each group of the mover's pieces.
    ///
    /// With `of:`, a group starts on a piece, which is `(from)`, and takes in each site `(to)` for which that holds.
    #[ludeme("all Groups", example = "(all Groups Orthogonal if:(is In 0 (sites)))")]
    fn all_groups(
        b: &mut Builder,
        site_type: Option<SiteType>,
        directions: Option<Directions>,
        #[named] of: Option<Bool>,
        #[named] r#if: Bool,
    ) -> Built<Bool> {
        let (space, links) = (b.space(site_type), Links::new(b, site_type, directions));
        b.costs(space.len());
        Ok(b.boolean(move |ctx| {
            let belongs = |ctx: &mut Ctx, site| match &of {
                Some(of) => ctx.burn(1, of.span) && ctx.with(Binding::To, site, |ctx| of.eval(ctx)),
                None => i32::from(ctx.piece(space, site).who) == ctx.mover(),
            };
            let (mut seeds, mut grouped) = (space.board_sites(), SiteSet::new());
            seeds.intersect(ctx.state.pieces.occupied(space));
            let outer = std::mem::take(&mut ctx.bound_region);
            let holds = seeds.iter().all(|seed| {
                ctx.with(Binding::From, seed, |ctx| {
                    if grouped.contains(seed) || !belongs(ctx, seed) {
                        return true;
                    }
                    ctx.bound_region = links.group_where(ctx, seed, |ctx, _, site| belongs(ctx, site));
                    grouped.unite(ctx.bound_region.words());
                    ctx.burn(1, r#if.span) && r#if.eval(ctx)
                })
            });
            ctx.bound_region = outer;
            holds
        }))
    }

    /// Whether every die has been used since it was rolled.
    #[ludeme("all DiceUsed", example = "(all DiceUsed)")]
    fn all_dice_used(b: &mut Builder) -> Built<Bool> {
        about_dice(b, |ctx| ctx.equipment().dice.all.iter().all(|die| ctx.state.get(die.unused) == 0))
    }

    /// Whether the last roll showed the same face on every die.
    #[ludeme("all DiceEqual", example = "(all DiceEqual)")]
    fn all_dice_equal(b: &mut Builder) -> Built<Bool> {
        about_dice(b, |ctx| ctx.state.get(ctx.equipment().dice.all_equal) != 0)
    }

    /// Whether a die of the first set shows a number. One that has been used shows 0.
    #[ludeme("is AnyDie", example = "(is AnyDie 6)")]
    fn is_any_die(b: &mut Builder, pips: Int) -> Built<Bool> {
        about_dice(b, move |ctx| {
            let (pips, dice) = (pips.eval(ctx), &ctx.equipment().dice);
            dice.all[dice.sets[0].dice.clone()].iter().any(|die| ctx.state.get(die.unused) == pips)
        })
    }
);

#[inline]
fn holds_for_all(ctx: &mut Ctx, binding: Binding, mut values: impl Iterator<Item = i32>, condition: &Bool) -> bool {
    ctx.with(binding, OFF, |ctx| {
        values.all(|value| {
            ctx.bound[binding] = value;
            ctx.burn(1, condition.span) && condition.eval(ctx)
        })
    })
}

fn about_dice(b: &mut Builder, rule: impl Fn(&mut Ctx) -> bool + Send + Sync + 'static) -> Built<Bool> {
    if b.equipment().dice.sets.is_empty() {
        return b.fail(format!("`{}` needs `(dice …)` in the equipment", b.name()));
    }
    b.costs(b.equipment().dice.all.len());
    Ok(b.boolean(rule))
}
