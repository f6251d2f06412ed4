//! Conditions on all of some sites, values, groups or dice.

use ludii_engine::site_set::Bits;

use crate::ludemes::ints::groups::Links;
use crate::prelude::*;

ludemes!(
    /// Whether a condition holds with `(site)` on each site of a region. It does for an empty region.
    #[ludeme("all Sites", example = "(all Sites (sites Empty) if:(< (site) 8))")]
    fn all_sites(b: &mut Builder, region: Region, #[named] r#if: Bool) -> Built<Bool> {
        b.binds(Binding::Site, r#if.reads);
        let sites = b.rising_ints(region);
        Ok(all_of_list(b, Binding::Site, sites, r#if))
    }

    /// Whether a condition holds with `(site)` on each site of a region, and no two of them hold the same piece.
    #[ludeme("all Different", example = "(all Different (sites {0 1 2}) if:(is Occupied (site)))")]
    fn all_different(b: &mut Builder, region: Region, #[named] r#if: Bool) -> Built<Bool> {
        b.binds(Binding::Site, r#if.reads);
        let space = b.space(None);
        Ok(b.reading(move |c| {
            let sites = region.lower(c);
            let differ = c.intrinsic_on_sets("all_different", Effects::Reads, ([], &[sites]), move |ctx, [], sites| {
                let mut seen = SiteSet::new();
                Bits::new(sites).all(|site| ctx.spend(2) && seen.insert(ctx.piece(space, site).what.into()))
            });
            c.and_then(differ, || holds_for_all(c, Binding::Site, sites, &r#if))
        }))
    }

    /// Whether a condition holds with `(value)` as each number of a list.
    #[ludeme("all Values", example = "(all Values {2 4 6} if:(is Even (value)))")]
    fn all_values(b: &mut Builder, values: Ints, #[named] r#if: Bool) -> Built<Bool> {
        b.binds(Binding::Value, r#if.reads);
        Ok(all_of_list(b, Binding::Value, values, r#if))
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
        let links = Links::new(b, site_type, directions);
        Ok(b.reading(move |c| {
            let holds = c.local(true);
            links.each_bound_group(c, of.as_ref(), |_, exit| {
                c.when(c.not(r#if.lower(c)), || {
                    c.set(holds, false);
                    c.leave(exit);
                });
            });
            c.get(holds)
        }))
    }

    /// Whether every die has been used since it was rolled.
    #[ludeme("all DiceUsed", example = "(all DiceUsed)")]
    fn all_dice_used(b: &mut Builder) -> Built<Bool> {
        require_dice(b)?;
        Ok(b.reading(|c| {
            let unused = c.game.equipment.dice.all.iter().map(|die| c.variable(die.unused));
            c.eq(unused.fold(0.into(), |any: Value, pips| c.or(any, pips)), 0)
        }))
    }

    /// Whether the last roll showed the same face on every die.
    #[ludeme("all DiceEqual", example = "(all DiceEqual)")]
    fn all_dice_equal(b: &mut Builder) -> Built<Bool> {
        require_dice(b)?;
        Ok(b.reading(|c| c.ne(c.variable(c.game.equipment.dice.all_equal), 0)))
    }

    /// Whether a die of the first set shows a number. One that has been used shows 0.
    #[ludeme("is AnyDie", example = "(is AnyDie 6)")]
    fn is_any_die(b: &mut Builder, pips: Int) -> Built<Bool> {
        require_dice(b)?;
        Ok(b.reading(move |c| {
            let (pips, dice) = (pips.lower(c), &c.game.equipment.dice);
            let shows = dice.all[dice.sets[0].dice.clone()].iter().map(|die| c.eq(c.variable(die.unused), pips));
            shows.fold(false.into(), |any: Value, shows| c.or(any, shows))
        }))
    }
);

fn all_of_list(b: &mut Builder, binding: Binding, values: Ints, condition: Bool) -> Bool {
    let reads = b.all_reads();
    b.pure(move |c| {
        if let Some(members) = values.lower_set(c) {
            return holds_for_all(c, binding, members, &condition);
        }
        let (values, condition) = (values.clone(), condition.clone());
        c.evaluating("all_values", reads, [], move |ctx, []| {
            let mut values = values.eval(ctx).into_iter();
            values.all(|value| ctx.burn(1, condition.span) && ctx.with(binding, value, |ctx| condition.eval(ctx)))
        })
    })
}

fn holds_for_all(c: &Code, binding: Binding, members: Value, condition: &Bool) -> Value {
    let is_ordered = condition.reads.any_of(Reads::CHANCE);
    c.not(c.any_site(members, is_ordered, |member| c.not(c.with(binding, member, || condition.lower(c)))))
}

/// The code of a question about the dice is as long as they are many.
fn require_dice(b: &mut Builder) -> Built<()> {
    if b.equipment().dice.sets.is_empty() {
        return b.fail(format!("`{}` needs `(dice …)` in the equipment", b.name()));
    }
    b.afford(64 * b.equipment().dice.all.len())
}
