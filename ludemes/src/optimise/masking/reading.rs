//! Reads conditions and regions as sieves.

use std::collections::BTreeMap;

use super::{Sieve, Varying, word_at};
use crate::optimise::Pass;
use crate::optimise::known::Known;
use crate::prelude::*;
use crate::state::pieces::Row;

/// On boards of more words than this, a region is not worked out anew for each of them.
const FEW_WORDS: usize = 2;

/// A condition on a neighbour takes a shift for each difference between the numbers of a site and its neighbour.
const MOST_SHIFTS: usize = 4;

impl Known<'_> {
    /// The sites of `space` that may meet a condition, which sees each as all of the bindings `site`.
    pub(crate) fn sieve(self, condition: Option<&Bool>, site: impl Into<Reads>, space: Space) -> Sieve {
        let Some(condition) = condition else { return Sieve::everything() };
        // Hands have their bits among those of the default space.
        let has_all_bits = space.is_default() || !self.game.equipment.has_hands();
        if !self.game.passes.has(Pass::Masking) || !has_all_bits || condition.reads.any_of(Reads::CHANCE) {
            return Sieve::unknown();
        }
        Sifting { known: self, site: site.into(), space }.condition(condition)
    }

    /// The sites that may be in a region, if they can be told from the bitsets and all exist.
    pub(crate) fn region_sieve(self, region: &Region) -> Option<Sieve> {
        let is_plain = self.game.passes.has(Pass::Masking) && !region.reads.any_of(Reads::CHANCE);
        let most = self.most_of(region).filter(|most| is_plain && most.words().len() <= self.words())?;
        Some(self.region(region)).filter(|sieve| !sieve.is_everything()).map(|sieve| sieve.and(Sieve::of_sites(&most)))
    }

    /// A superset of a region in any position.
    fn most_of(self, region: &Region) -> Option<SiteSet> {
        let united = |mut all: SiteSet, sites: &SiteSet| {
            all.unite(sites.words());
            all
        };
        match &region.op {
            _ if !self.game.affords(cost_of_reading(self, region)) => None,
            RegionOp::Const(sites) | RegionOp::Empty(_, sites) | RegionOp::Owned(_, sites, _) => {
                Some((**sites).clone())
            }
            RegionOp::Table(_, table) => Some(table.iter().fold(SiteSet::new(), united)),
            RegionOp::Union(parts) => {
                parts.iter().try_fold(SiteSet::new(), |all, part| Some(united(all, &self.most_of(part)?)))
            }
            RegionOp::Intersection(parts) => parts.iter().find_map(|part| self.most_of(part)),
            RegionOp::Difference(parts) => self.most_of(&parts[0]),
            RegionOp::Filter(parts) => self.most_of(&parts.0),
            RegionOp::If(_) | RegionOp::Custom(_) => None,
        }
    }

    fn region(self, region: &Region) -> Sieve {
        match &region.op {
            _ if !self.game.affords(cost_of_reading(self, region)) => Sieve::unknown(),
            RegionOp::Const(sites) => Sieve::of_sites(sites),
            RegionOp::Table(key, table) if let Some(key) = self.int(key) => {
                table.get(key as usize).map_or_else(Sieve::nothing, Sieve::of_sites)
            }
            RegionOp::Table(key, _) if cannot_fail(key) => Sieve::varying(Varying::In(region.clone())),
            RegionOp::Empty(space, among) => Sieve::vacant(*space).and(Sieve::of_sites(among)),
            RegionOp::Owned(space, among, owner) if cannot_fail(owner) => {
                let varying = || Sieve::varying(Varying::OwnedBy(*space, (**owner).clone()));
                let owned = self.int(owner).map_or_else(varying, |owner| self.owned(*space, |other| other == owner));
                owned.and(Sieve::of_sites(among))
            }
            RegionOp::Union(parts) => parts.iter().fold(Sieve::nothing(), |all, part| all.or(self.region(part))),
            RegionOp::Intersection(parts) => {
                parts.iter().map(|part| self.region(part)).reduce(Sieve::and).unwrap_or_else(Sieve::nothing)
            }
            RegionOp::Difference(parts) => {
                let covers = |among: &SiteSet| {
                    self.most_of(&parts[0]).is_some_and(|most| most.iter().all(|site| among.contains(site)))
                };
                let removed = match &parts[1].op {
                    RegionOp::Empty(space, among) if covers(among) => Sieve::vacant(*space),
                    _ => self.region(&parts[1]),
                };
                self.region(&parts[0]).and(removed.complement())
            }
            RegionOp::Filter(parts) => {
                let equipment = &self.game.equipment;
                let space = equipment.space(equipment.default_type);
                let all_exist = |most: SiteSet| most.iter().all(|site| space.slot(site).is_some());
                let meets = match self.most_of(&parts.0).is_some_and(all_exist) {
                    true => self.sieve(Some(&parts.1), Binding::Site, space),
                    false => Sieve::unknown(),
                };
                self.region(&parts.0).and(meets)
            }
            _ if self.words() <= FEW_WORDS => Sieve::varying(Varying::In(region.clone())),
            _ => Sieve::unknown(),
        }
    }

    /// The sites that are topped by a piece of the owners whom `wanted` picks.
    fn owned(self, space: Space, wanted: impl Fn(i32) -> bool) -> Sieve {
        // A piece has the owner of its component or none, unless it is a card or the value of a puzzle.
        let may_own = |owner| owner <= 1 || self.components_of(owner) > 0 || self.game.cards.exist();
        let owners = (0..self.game.players as i32 + 2).filter(|&owner| wanted(owner) && may_own(owner));
        owners.fold(Sieve::nothing(), |all, owner| all.or(Sieve::of_row(Row::owned_by(space, owner))))
    }
}

/// Whether a number may be worked out although the rules, which test their conditions in order, might not come to it.
fn cannot_fail(int: &Int) -> bool {
    match &int.op {
        IntOp::Table(operand, _) | IntOp::Field(_, _, operand) | IntOp::Bottom(_, operand) => cannot_fail(operand),
        op => op.is_leaf(),
    }
}

/// Turns a condition on a site into a sieve.
#[derive(Clone, Copy)]
struct Sifting<'a> {
    known: Known<'a>,
    /// The bindings that stand for the site.
    site: Reads,
    space: Space,
}

impl Sifting<'_> {
    fn condition(self, condition: &Bool) -> Sieve {
        let Self { known, space, .. } = self;
        if !known.game.affords(condition.bytes() + 16 * known.words()) {
            return Sieve::unknown();
        }
        if let Some(sites) = known.sites_meeting(condition, self.site, space) {
            return Sieve::of_sites(&sites);
        }
        let side = known.mover.filter(|_| known.game.stores.teams.is_none());
        match &condition.op {
            BoolOp::Empty(on, site) if *on == space && self.is_site(site) => Sieve::vacant(space),
            BoolOp::Occupied(on, site) if *on == space && self.is_site(site) => known.owned(space, |_| true),
            BoolOp::Empty(on, site) if *on == space => self.through(site, &Sieve::vacant(space)),
            BoolOp::Occupied(on, site) if *on == space => self.through(site, &known.owned(space, |_| true)),
            BoolOp::Enemy(owner) if self.field(owner) == Some(Field::Who) => match side {
                Some(mover) => known.owned(space, |owner| owner != 0 && owner != mover),
                None => Sieve::varying(Varying::Enemy(space)),
            },
            BoolOp::Friend(owner) if self.field(owner) == Some(Field::Who) => match side {
                Some(mover) => known.owned(space, |owner| owner == mover),
                None => Sieve::varying(Varying::Friend(space)),
            },
            BoolOp::In(parts) if self.is_site(&parts.0) && !parts.1.reads.any_of(Reads::BINDINGS) => {
                known.region(&parts.1)
            }
            BoolOp::Compare(comparison, sides) => self
                .comparison(*comparison, &sides[0], &sides[1])
                .or_else(|| self.comparison(comparison.mirrored(), &sides[1], &sides[0]))
                .unwrap_or_else(Sieve::unknown),
            BoolOp::Not(operand) => self.condition(operand).complement(),
            BoolOp::All(parts) => parts.iter().fold(Sieve::everything(), |all, part| all.and(self.condition(part))),
            BoolOp::Any(parts) => parts.iter().fold(Sieve::nothing(), |all, part| all.or(self.condition(part))),
            _ => Sieve::unknown(),
        }
    }

    /// The sites that a table, such as that of an `(ahead …)`, takes into an exact sieve.
    fn through(self, neighbour: &Int, sieve: &Sieve) -> Sieve {
        let IntOp::Table(key, table) = &neighbour.op else { return Sieve::unknown() };
        let is_total = table.len() as i32 == self.space.last_site() + 1;
        if !self.is_site(key)
            || !is_total
            || !self.known.game.affords(8 * table.len())
            || !table.iter().all(|&target| self.space.is_on_board(target))
        {
            return Sieve::unknown();
        }
        let mut by_offset = BTreeMap::<i32, SiteSet>::new();
        for (site, target) in (0..).zip(table.iter()) {
            by_offset.entry(target - site).or_default().insert(site);
        }
        if by_offset.len() > MOST_SHIFTS {
            return Sieve::unknown();
        }
        by_offset.iter().fold(Sieve::nothing(), |all, (&offset, sites)| {
            let shifted = match offset {
                0 => sieve.clone(),
                _ => Sieve::varying(Varying::Shifted(sieve.shape.clone(), offset)),
            };
            all.or(shifted.and(Sieve::of_sites(sites)))
        })
    }

    /// The sieve for a comparison of something about the site with a number that is the same for all sites.
    fn comparison(self, comparison: Comparison, left: &Int, right: &Int) -> Option<Sieve> {
        let Self { known, space, .. } = self;
        if right.reads.any_of(Reads::BINDINGS) || !cannot_fail(right) {
            return None;
        }
        let equal = match (self.field(left), known.int(right)) {
            (Some(Field::Count), Some(number)) => return Some(self.count(comparison, number)),
            (Some(Field::Who), Some(0)) => known.owned(space, |owner| owner != 0).complement(),
            (Some(Field::Who), Some(number)) => known.owned(space, |owner| owner == number),
            (Some(Field::Who), None) => Sieve::varying(Varying::Who(space, right.clone())),
            (Some(Field::What), _) => Sieve::varying(Varying::What(space, right.clone())),
            _ if self.is_site(left) => Sieve::varying(Varying::Site(right.clone())),
            _ => return None,
        };
        match comparison {
            Comparison::Equal => Some(equal),
            Comparison::Different => Some(equal.complement()),
            _ => None,
        }
    }

    /// The bitsets tell only whether the size of a pile is 0.
    fn count(self, comparison: Comparison, number: i32) -> Sieve {
        let vacant = Sieve::vacant(self.space);
        let sizes = [1, number.saturating_sub(1), number, number.saturating_add(1), i32::MAX];
        let holds = sizes.map(|size| comparison.holds(size.max(1), number));
        let piles = match (holds.contains(&true), holds.contains(&false)) {
            (false, _) => Sieve::nothing(),
            (true, false) => vacant.clone().complement(),
            (true, true) => vacant.clone().complement().inexact(),
        };
        match comparison.holds(0, number) {
            true if piles.is_exact => piles.or(vacant),
            true => Sieve::unknown(),
            false => piles,
        }
    }

    fn is_site(self, int: &Int) -> bool {
        matches!(int.op, IntOp::Bound(binding) if self.site.any_of(binding))
    }

    /// What a number tells of the site's top piece.
    fn field(self, int: &Int) -> Option<Field> {
        let is_flat = self.known.mover.is_some() && !self.known.game.traits.stacking;
        match &int.op {
            IntOp::Field(field, on, site) if *on == self.space && self.is_site(site) => Some(*field),
            IntOp::Bottom(on, site) if is_flat && *on == self.space && self.is_site(site) => Some(Field::What),
            _ => None,
        }
    }
}

impl Bool {
    /// Drops those of some sites of the board that masking rules out, and tells whether the rest all meet the condition.
    #[inline]
    pub(crate) fn filter_by_mask(&self, ctx: &mut Ctx, binding: Binding, sites: &mut SiteSet) -> bool {
        let game = ctx.game;
        let understand = || {
            let space = game.equipment.space(game.equipment.default_type);
            let sieve = Known { game, mover: None }.sieve(Some(self), binding, space);
            (!sieve.is_everything()).then(|| Arc::new(Filter { sieve, binding, board: space.board_sites() }))
        };
        let Some(filter) = self.as_filter.get_or_init(understand).as_deref() else { return false };
        let is_on_board = |(index, word): (usize, &u64)| word & !word_at(filter.board.words(), index) == 0;
        if filter.binding != binding || !sites.words().iter().enumerate().all(is_on_board) {
            return false;
        }
        for (index, word) in sites.words_mut().iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            *word &= filter.sieve.word(ctx, index);
        }
        filter.sieve.is_exact
    }
}

impl Region {
    /// The region's words, if the bitsets tell them exactly and at little cost.
    #[inline(always)]
    pub(crate) fn by_mask(&self, ctx: &mut Ctx) -> Option<[u64; FEW_WORDS]> {
        let understand = |known: Known| {
            let is_quick = |sieve: &Sieve| sieve.is_exact && !sieve.shape.evaluates_regions();
            known.region_sieve(self).filter(|sieve| known.words() <= FEW_WORDS && is_quick(sieve))
        };
        // A region that reads no state may be asked for before the game is finished.
        let sieve = self.reads.any_of(Reads::STATE).then(|| self.sieves.get(ctx, understand))?.as_ref()?;
        Some([sieve.word(ctx, 0), sieve.word(ctx, 1)])
    }
}

/// The sieve of a condition that filters a region.
pub(crate) struct Filter {
    sieve: Sieve,
    binding: Binding,
    board: SiteSet,
}

/// The ticks of fuel for copying a region and for going through the sets that it holds itself.
fn cost_of_reading(known: Known, region: &Region) -> usize {
    let sets = match &region.op {
        RegionOp::Const(sites) => sites.bytes(),
        RegionOp::Table(_, table) => table.len() * known.words(),
        _ => 0,
    };
    region.bytes() + sets + 16 * known.words()
}
