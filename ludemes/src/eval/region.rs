//! Expressions that yield a set of sites.

use ludii_lang::Node;

use super::Closure;
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::optimise::masking::Sieve;
use crate::optimise::sampling::ByMover;
use crate::prelude::*;
use crate::site_set::has_bit;

#[derive(Clone)]
pub(crate) struct Region {
    pub(crate) op: RegionOp,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
    /// See [`Self::by_mask`].
    pub(crate) sieves: ByMover<Option<Sieve>>,
}

#[derive(Clone)]
#[repr(u8)]
pub(crate) enum RegionOp {
    Const(Arc<SiteSet>),
    /// An entry of a table; empty for a key outside it.
    Table(Box<Int>, Arc<[SiteSet]>),
    /// Those of some sites that hold nothing.
    Empty(Space, Arc<SiteSet>),
    /// Those of some sites whose top piece belongs to an owner.
    Owned(Space, Arc<SiteSet>, Box<Int>),
    Union(Box<[Region]>),
    Intersection(Box<[Region]>),
    Difference(Box<[Region; 2]>),
    If(Box<(Bool, Region, Region)>),
    /// The sites of a region for which a condition on `(site)` holds.
    Filter(Box<(Region, Bool)>),
    Custom(Closure<SiteSet>),
}

impl RegionOp {
    /// What the operation reads besides its operands.
    pub(crate) fn reads(&self) -> Reads {
        if matches!(self, Self::Empty(..) | Self::Owned(..)) { Reads::STATE } else { Reads::NOTHING }
    }
}

impl Region {
    /// The sites. They are paid for, so that the caller may do something simple with each.
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> SiteSet {
        if !ctx.charge(self.cost as usize, &self.span) {
            return SiteSet::new();
        }
        let sites = self.work_out(ctx);
        ctx.charge(sites.cost(), &self.span);
        sites
    }

    #[inline(always)]
    fn work_out(&self, ctx: &mut Ctx) -> SiteSet {
        match &self.op {
            RegionOp::Union(_) | RegionOp::Intersection(_) | RegionOp::Difference(_)
                if let Some(words) = self.by_mask(ctx) =>
            {
                SiteSet::from_words(&words[..1 + usize::from(words[1] != 0)])
            }
            RegionOp::Const(sites) => (**sites).clone(),
            RegionOp::Table(key, table) => table.get(key.eval(ctx) as usize).cloned().unwrap_or_default(),
            RegionOp::Empty(space, among) => {
                let mut sites = (**among).clone();
                sites.subtract(ctx.state.pieces.occupied(*space));
                sites
            }
            RegionOp::Owned(space, among, owner) => {
                let (mut sites, owner) = ((**among).clone(), owner.eval(ctx));
                sites.intersect(ctx.state.pieces.owned_by(*space, owner));
                sites
            }
            RegionOp::Union(parts) => combine(parts, ctx, SiteSet::unite),
            RegionOp::Intersection(parts) => combine(parts, ctx, SiteSet::intersect),
            RegionOp::Difference(parts) => combine(&**parts, ctx, SiteSet::subtract),
            RegionOp::If(parts) => if parts.0.eval(ctx) { &parts.1 } else { &parts.2 }.eval(ctx),
            RegionOp::Filter(parts) => {
                let mut sites = parts.0.eval(ctx);
                parts.1.filter(ctx, Binding::Site, &mut sites);
                sites
            }
            RegionOp::Custom(rule) => rule(ctx),
        }
    }

    /// Tests one site, without working out the whole region where that can be avoided.
    pub(crate) fn contains(&self, ctx: &mut Ctx, site: i32) -> bool {
        if self.reads.any_of(Reads::CHANCE) {
            return self.eval(ctx).contains(site);
        }
        if !ctx.charge(1, &self.span) {
            return false;
        }
        match &self.op {
            RegionOp::Const(sites) => sites.contains(site),
            RegionOp::Table(key, table) => table.get(key.eval(ctx) as usize).is_some_and(|sites| sites.contains(site)),
            RegionOp::Empty(space, among) => among.contains(site) && !has_bit(ctx.state.pieces.occupied(*space), site),
            RegionOp::Owned(space, among, owner) => {
                let owner = owner.eval(ctx);
                among.contains(site) && has_bit(ctx.state.pieces.owned_by(*space, owner), site)
            }
            RegionOp::Union(parts) => parts.iter().any(|part| part.contains(ctx, site)),
            RegionOp::Intersection(parts) => !parts.is_empty() && parts.iter().all(|part| part.contains(ctx, site)),
            RegionOp::Difference(parts) => parts[0].contains(ctx, site) && !parts[1].contains(ctx, site),
            RegionOp::If(parts) => if parts.0.eval(ctx) { &parts.1 } else { &parts.2 }.contains(ctx, site),
            RegionOp::Filter(parts) => {
                parts.0.contains(ctx, site) && ctx.with(Binding::Site, site, |ctx| parts.1.eval(ctx))
            }
            RegionOp::Custom(_) => self.eval(ctx).contains(site),
        }
    }

    /// The sites of a constant region, or of an entry of a table, without copying them.
    #[inline(always)]
    pub(crate) fn stored(&self, ctx: &mut Ctx) -> Option<&SiteSet> {
        match &self.op {
            RegionOp::Const(sites) => Some(sites),
            RegionOp::Table(key, table) if matches!(key.op, IntOp::Mover) => table.get(ctx.mover() as usize),
            RegionOp::Table(key, table) => table.get(key.eval(ctx) as usize),
            _ => None,
        }
    }

    pub(crate) fn count(&self, ctx: &mut Ctx) -> usize {
        match self.by_mask(ctx) {
            Some([low, high]) => (low.count_ones() + high.count_ones()) as usize,
            None => self.eval(ctx).len(),
        }
    }

    /// The lowest site, or `Off`.
    #[inline]
    pub(crate) fn first(&self, ctx: &mut Ctx) -> i32 {
        match self.by_mask(ctx).map(|[low, high]| u128::from(low) | u128::from(high) << 64) {
            Some(0) => OFF,
            Some(sites) => sites.trailing_zeros() as i32,
            None => self.eval(ctx).iter().next().unwrap_or(OFF),
        }
    }

    /// The sites, if they are known before play.
    pub(crate) fn fixed(&self) -> Option<&SiteSet> {
        if let RegionOp::Const(sites) = &self.op { Some(sites) } else { None }
    }
}

#[inline]
fn combine(parts: &[Region], ctx: &mut Ctx, operation: impl Fn(&mut SiteSet, &[u64])) -> SiteSet {
    let Some((first, rest)) = parts.split_first() else { return SiteSet::new() };
    let mut sites = first.eval(ctx);
    for part in rest {
        match part.stored(ctx) {
            Some(fixed) if ctx.spend(1 + fixed.words().len()) => operation(&mut sites, fixed.words()),
            Some(_) => break,
            None => operation(&mut sites, part.eval(ctx).words()),
        }
    }
    sites
}

impl Bool {
    /// Keeps the sites for which this condition holds when `binding` is set to the site.
    pub(crate) fn filter(&self, ctx: &mut Ctx, binding: Binding, sites: &mut SiteSet) {
        if self.filter_by_mask(ctx, binding, sites) {
            return;
        }
        if !ctx.burn(sites.len(), self.span) {
            *sites = SiteSet::new();
        }
        let outer = ctx.bound[binding];
        sites.retain(|site| {
            ctx.bound[binding] = site;
            self.eval(ctx)
        });
        ctx.bound[binding] = outer;
    }
}

impl Class for Region {
    const NAME: &'static str = "region";

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let region =
            builder.fold_region(Self { reads: builder.all_reads() | self.reads, span: builder.span(), ..self });
        Ok(builder.meter_region(region))
    }
}

/// An argument that is one site or a region.
#[derive(Clone)]
pub(crate) enum Sites {
    One(Int),
    Many(Region),
}

impl Sites {
    /// The sites as a set, which is empty for `Off`.
    #[inline]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> SiteSet {
        match self {
            Self::One(site) => {
                let sites: SiteSet = std::iter::once(site.eval(ctx)).collect();
                ctx.spend(sites.words().len());
                sites
            }
            Self::Many(region) => region.eval(ctx),
        }
    }

    /// Visits the sites in rising order, until the moves being generated suffice. `Off` and `End` are skipped.
    #[inline]
    pub(crate) fn each<'a>(&self, ctx: &mut Ctx<'a>, visit: impl FnMut(&mut Ctx<'a>, i32)) {
        self.each_target(ctx, None, visit);
    }

    /// Like [`Self::each`], but skips the sites that masking shows not to meet a condition on `(to)`.
    #[inline]
    pub(crate) fn each_target<'a>(
        &self,
        ctx: &mut Ctx<'a>,
        condition: Option<&Bool>,
        mut visit: impl FnMut(&mut Ctx<'a>, i32),
    ) {
        match self {
            Self::One(site) => {
                let site = site.eval(ctx);
                if site >= 0 {
                    visit(ctx, site);
                }
            }
            Self::Many(region) => {
                let mut sites = region.eval(ctx);
                if let Some(condition) = condition {
                    condition.filter_by_mask(ctx, Binding::To, &mut sites);
                }
                for site in sites.iter() {
                    if ctx.enough() || !ctx.burn(1, region.span) {
                        break;
                    }
                    visit(ctx, site);
                }
            }
        }
    }
}

impl Arg for Sites {
    const TYPE: Type = <Either<Int, Region>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(match Either::build(builder, node)? {
            Either::First(site) => Self::One(site),
            Either::Second(region) => Self::Many(region),
        })
    }
}
