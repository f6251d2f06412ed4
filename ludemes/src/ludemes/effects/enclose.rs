//! Captures groups that have no liberties, as in Go.

use ludii_engine::passes::Pass;

use super::capture::{Origin, Prey};
use crate::ludemes::ints::groups::Links;
use crate::ludemes::movement::clauses::{BetweenClause, FromClause};
use crate::prelude::*;

/// Sites in the order in which they were reached. A group on Go's board stays off the heap.
type Group = SmallVec<[u32; 512]>;

ludemes!(
    /// Captures each group next to the piece on a site, by default `(last To)`, that touches no empty site.
    ///
    /// `between` says which pieces form groups and what happens to them: by default enemies are removed. A group may take
    /// in `numException:` empty sites. Where the condition itself asks about empty sites, the sites around the group have
    /// to form one chain.
    #[ludeme("enclose", example = "(enclose Orthogonal (between if:(is Enemy (who at:(between)))))")]
    fn enclose(
        b: &mut Builder,
        site_type: Option<SiteType>,
        from: Option<FromClause>,
        directions: Option<Directions>,
        between: Option<BetweenClause>,
        #[named] num_exception: Option<Int>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let from = FromClause { site_type, ..FromClause::or(from, b.last_to()) };
        let origin = Origin::new(b, Some(from))?;
        let given = between.as_ref().and_then(|between| between.condition.as_ref());
        let is_enemy = given.is_none_or(|given| given.form.enemy_at == Some((origin.space, Binding::Between)))
            && num_exception.is_none();
        let prey = Prey::between(b, origin.space, between);
        let is_fixed = matches!(directions, None | Some(Directions::Absolute(_)));
        let enclose = Arc::new(Enclose {
            links: (is_enemy && is_fixed && b.game.passes.has(Pass::Masking))
                .then(|| Links::new(b, site_type, directions.clone())),
            space: origin.space,
            directions: Directions::or_adjacent(directions),
            needs_chain: prey.test.condition.form.asks_about_emptiness,
            prey,
            exceptions: num_exception.unwrap_or_else(|| b.constant(0)),
        });
        Ok(origin.generator(b, then, move |c, site| {
            c.when(enclose.may_capture(c, site), || {
                let search = Arc::clone(&enclose);
                let (start, end) =
                    c.gather([site], move |ctx, [site]| ctx.scoped(|ctx| search.captives(ctx, site as u32)));
                c.range(c.place(), start, end, |index, _| enclose.prey.take(c, c.gathered(index)));
            });
        }))
    }
);

struct Enclose {
    /// Where the prey are the enemy's pieces, for a quick look at whether a group has a liberty.
    links: Option<Links>,
    space: Space,
    directions: Directions,
    prey: Prey,
    exceptions: Int,
    needs_chain: bool,
}

impl Enclose {
    /// The sites of the groups that the piece on a site encloses.
    fn captives(&self, ctx: &mut Ctx, origin: u32) -> Values {
        let mut captives = Values::new();
        if self.is_empty(ctx, origin) {
            return captives;
        }
        let exceptions = self.exceptions.eval(ctx);
        let (mut settled, mut group) = (SiteSet::new(), Group::new());
        self.all_around(ctx, origin, |ctx, seed| {
            if !settled.contains(seed as i32)
                && (self.is_prey(ctx, seed) || (exceptions > 0 && self.is_empty(ctx, seed)))
            {
                group.clear();
                group.push(seed);
                if self.flood(ctx, &mut group, &mut settled, exceptions)
                    && (!self.needs_chain || self.is_chained(ctx, &group))
                {
                    captives.extend(group.iter().map(|&site| site as i32));
                }
            }
            true
        });
        captives
    }

    /// It is false only if each enemy next to a site is linked to an empty one by pieces of its owner.
    fn may_capture(&self, c: &Code, origin: Value) -> Value {
        // Only where piles are counted can a site have a piece and no bit.
        let Some(links) = self.links.as_ref().filter(|_| !c.game.traits.counting) else { return true.into() };
        let (space, flooded) = (self.space, links.clone());
        let enemies = c.filter(links.next_to(c, origin), false, |site| c.is_enemy(c.field(Field::Who, space, site)));
        c.any_site(enemies, false, |seed| {
            c.and_then(c.is_empty(c.without(links.next_to(c, seed), c.occupied(space))), || {
                c.intrinsic("may_be_enclosed", Effects::Reads, [seed], move |ctx, [seed]| {
                    let (pieces, who) = (&ctx.state.pieces, ctx.piece(space, seed).who.into());
                    flooded.breathes(ctx, seed, pieces.owned_by(space, who), pieces.occupied(space)) != Some(true)
                })
            })
        })
    }

    #[inline]
    fn is_prey(&self, ctx: &mut Ctx, site: u32) -> bool {
        if self.links.is_some() {
            return ctx.is_enemy(ctx.piece(self.space, site as i32).who.into());
        }
        ctx.bound[Binding::Between] = site as i32;
        self.prey.test.condition.eval(ctx)
    }

    /// Grows a group from its one site, and tells whether it is enclosed. It stops at the first liberty too many.
    ///
    /// A site whose neighbours have all been looked at is `settled`, and starts no other group.
    fn flood(&self, ctx: &mut Ctx, group: &mut Group, settled: &mut SiteSet, exceptions: i32) -> bool {
        let mut spare = exceptions.saturating_sub(self.is_empty(ctx, group[0]).into());
        let (mut members, mut visited) = (SiteSet::from(&group[..]), 0);
        ctx.spend(members.words().len());
        while let Some(&site) = group.get(visited) {
            let is_shut = self.all_around(ctx, site, |ctx, other| {
                if members.contains(other as i32) {
                    return true;
                }
                if !self.is_prey(ctx, other) {
                    if !self.is_empty(ctx, other) {
                        return true;
                    } else if spare <= 0 {
                        return false;
                    }
                    spare -= 1;
                }
                group.push(other);
                members.insert(other as i32);
                true
            });
            if !is_shut || !ctx.burn(1, self.prey.test.condition.span) {
                return false;
            }
            settled.insert(site as i32);
            visited += 1;
        }
        true
    }

    /// Whether a walk along the sites around a group, which always takes the first one that is left, passes them all.
    fn is_chained(&self, ctx: &mut Ctx, group: &[u32]) -> bool {
        let (members, mut wall, mut first) = (SiteSet::from(group), SiteSet::new(), None);
        for &site in group {
            self.all_around(ctx, site, |_, other| {
                if !members.contains(other as i32) {
                    first.get_or_insert(other);
                    wall.insert(other as i32);
                }
                true
            });
        }
        let mut link = first;
        while let Some(site) = link {
            wall.remove(site as i32);
            let steps = ctx.board().steps(self.space.site_type, site, Direction::All);
            link = steps.iter().copied().find(|&other| wall.contains(other as i32));
        }
        first.is_some() && wall.is_empty()
    }

    /// Visits the neighbours of a site until `visit` refuses one, and tells whether it accepted them all.
    #[inline]
    fn all_around(&self, ctx: &mut Ctx, site: u32, mut visit: impl FnMut(&mut Ctx, u32) -> bool) -> bool {
        let resolved;
        let directions = match &self.directions {
            Directions::Absolute(directions) => &directions[..],
            others => {
                resolved = others.at(ctx, self.space, site as i32);
                &resolved[..]
            }
        };
        let board = ctx.board();
        ctx.spend(8 * directions.len())
            && directions
                .iter()
                .all(|&way| board.steps(self.space.site_type, site, way).iter().all(|&other| visit(ctx, other)))
    }

    #[inline]
    fn is_empty(&self, ctx: &Ctx, site: u32) -> bool {
        ctx.state.pieces.top(self.space.board_slot(site)).what == 0
    }
}
