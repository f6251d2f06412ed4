//! Expressions that yield a set of sites.

use super::expr::{Expr, Yielded};
use crate::eval::prelude::*;

/// Lowered code leaves out the numbers that are past every site. See [`crate::Game::set_width`].
pub(crate) type Region = Expr<SiteSet>;

#[derive(Clone, Default)]
pub(crate) enum RegionForm {
    Const(Arc<SiteSet>),
    /// The numbers of a list. Games keep any numbers in such a region, also those that a lowered set cannot hold.
    Numbers(Arc<Ints>),
    #[default]
    Other,
}

impl Yielded for SiteSet {
    type Form = RegionForm;

    fn is_leaf(form: &RegionForm) -> bool {
        matches!(form, RegionForm::Const(_))
    }

    #[inline]
    fn shortcut(form: &RegionForm, ctx: &mut Ctx) -> Option<Self> {
        match form {
            RegionForm::Const(sites) => Some(if ctx.spend(1) { (**sites).clone() } else { Self::new() }),
            RegionForm::Numbers(numbers) => Some(numbers.eval(ctx).into_iter().collect()),
            RegionForm::Other => None,
        }
    }

    /// The sites are paid for, so that the caller may do something simple with each.
    #[inline]
    fn cost(&self) -> usize {
        self.cost()
    }
}

impl Region {
    /// The sites, if they are known before play.
    pub(crate) fn fixed(&self) -> Option<&SiteSet> {
        if let RegionForm::Const(sites) = &self.form { Some(sites) } else { None }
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

    /// Like [`Self::eval`], in the IR.
    pub(crate) fn lower(&self, c: &Code) -> Value {
        match self {
            Self::One(site) => c.single(site.lower(c)),
            Self::Many(region) => region.lower(c),
        }
    }

    /// Visits the sites in rising order, until the moves being generated suffice. `Off` and `End` are skipped.
    #[inline]
    pub(crate) fn each<'a>(&self, ctx: &mut Ctx<'a>, mut visit: impl FnMut(&mut Ctx<'a>, i32)) {
        match self {
            Self::One(site) => {
                let site = site.eval(ctx);
                if site >= 0 {
                    visit(ctx, site);
                }
            }
            Self::Many(region) => {
                for site in region.eval(ctx).iter() {
                    if ctx.enough() || !ctx.burn(1, region.span) {
                        break;
                    }
                    visit(ctx, site);
                }
            }
        }
    }
}
