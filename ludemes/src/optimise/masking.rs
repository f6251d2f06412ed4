//! Tests a condition on all the sites of a small board at once, as bits of one word.
//!
//! A condition that is only partly understood gives a superset of the sites that meet it. That is enough to skip pieces
//! that cannot move, and to leave fewer sites for a filter to test one by one.

use crate::eval::moves::MovesOp;
use crate::game::Game;
use crate::optimise::Pass;
use crate::prelude::*;

/// A set of sites on a board of at most [`Mask::BITS`] of them.
pub(crate) type Mask = u128;

#[inline]
pub(crate) fn mask_of(words: &[u64]) -> Mask {
    match *words {
        [] => 0,
        [low] => low.into(),
        [low, high, ..] => Mask::from(low) | Mask::from(high) << 64,
    }
}

#[inline]
pub(crate) fn words_of(mask: Mask) -> [u64; 2] {
    [mask as u64, (mask >> 64) as u64]
}

/// A condition on one binding, in terms of what a site holds. Its operands read no binding.
#[derive(Clone)]
pub(crate) struct SiteTest {
    shape: Shape,
    binding: Binding,
    space: Space,
    /// Whether the sites are exactly those of the board that meet the condition.
    pub(crate) is_exact: bool,
}

#[derive(Clone)]
enum Shape {
    Anything,
    Empty,
    Enemy,
    Friend,
    Owner(Int),
    Component(Int),
    In(Region),
    Not(Box<Shape>),
    All(Vec<Shape>),
    Any(Vec<Shape>),
}

impl SiteTest {
    /// The test for a condition on the sites of `space`, unless the board is too large or nothing is understood.
    pub(crate) fn of(game: &Game, condition: Option<&Bool>, binding: Binding, space: Space) -> Option<Self> {
        let condition = condition.filter(|condition| !condition.reads.any_of(Reads::CHANCE))?;
        let (shape, is_exact) = Shape::of(condition, binding, space);
        let is_useful =
            game.passes.has(Pass::Masking) && space.len() <= Mask::BITS as usize && !matches!(shape, Shape::Anything);
        is_useful.then_some(Self { shape, binding, space, is_exact })
    }

    /// The sites that may meet the condition. Bits past the board mean nothing.
    #[inline]
    pub(crate) fn sites(&self, ctx: &mut Ctx) -> Mask {
        self.shape.sites(ctx, self.space)
    }

    /// The sites that a test which may be missing allows.
    #[inline]
    pub(crate) fn allowed(test: &Option<Self>, ctx: &mut Ctx) -> Mask {
        test.as_ref().map_or(Mask::MAX, |test| test.sites(ctx))
    }
}

impl Bool {
    /// Drops those of some sites of the board that masking rules out, and tells whether the rest all meet the condition.
    #[inline]
    pub(crate) fn filter_by_mask(&self, ctx: &mut Ctx, binding: Binding, sites: &mut SiteSet) -> bool {
        let equipment = ctx.equipment();
        let understand =
            || SiteTest::of(ctx.game, Some(self), binding, equipment.space(equipment.default_type)).map(Arc::new);
        let Some(test) = self.as_filter.get_or_init(understand).as_deref().filter(|test| test.binding == binding)
        else {
            return false;
        };
        let past_board = mask_of(sites.words()).checked_shr(test.space.len() as u32).unwrap_or(0);
        if past_board != 0 || sites.words().len() > 2 {
            return false;
        }
        sites.intersect(&words_of(test.sites(ctx)));
        test.is_exact
    }
}

impl Shape {
    /// The shape of a condition, and whether it is exact.
    fn of(condition: &Bool, binding: Binding, space: Space) -> (Self, bool) {
        let is_field = |int: &Int, wanted| matches!(&int.op, IntOp::Field(field, on, site) if (*field, *on) == (wanted, space) && site.is(binding));
        let is_free = |reads: Reads| !reads.any_of(Reads::BINDINGS);
        let parts = |operands: &[Bool]| {
            operands.iter().map(|operand| Self::of(operand, binding, space)).collect::<(Vec<_>, Vec<_>)>()
        };
        let equality = |[left, right]: &[Int; 2]| {
            [(left, right), (right, left)].into_iter().filter(|(_, other)| is_free(other.reads)).find_map(
                |(field, other)| {
                    let owner = is_field(field, Field::Who).then(|| Self::Owner(other.clone()));
                    owner.or_else(|| is_field(field, Field::What).then(|| Self::Component(other.clone())))
                },
            )
        };
        let exact = match &condition.op {
            BoolOp::Empty(on, site) if *on == space && site.is(binding) => Self::Empty,
            BoolOp::Occupied(on, site) if *on == space && site.is(binding) => {
                return (Self::Not(Box::new(Self::Empty)), false);
            }
            BoolOp::Enemy(owner) if is_field(owner, Field::Who) => Self::Enemy,
            BoolOp::Friend(owner) if is_field(owner, Field::Who) => Self::Friend,
            BoolOp::In(parts) if parts.0.is(binding) && is_free(parts.1.reads) => Self::In(parts.1.clone()),
            BoolOp::Compare(Comparison::Equal, sides) if let Some(shape) = equality(sides) => shape,
            BoolOp::Compare(Comparison::Different, sides) if let Some(shape) = equality(sides) => {
                Self::Not(Box::new(shape))
            }
            BoolOp::Not(operand) if let (shape, true) = Self::of(operand, binding, space) => Self::Not(Box::new(shape)),
            BoolOp::All(operands) => {
                let (mut shapes, exact) = parts(operands);
                shapes.retain(|shape| !matches!(shape, Self::Anything));
                return (if shapes.is_empty() { Self::Anything } else { Self::All(shapes) }, !exact.contains(&false));
            }
            BoolOp::Any(operands)
                if let (shapes, exact) = parts(operands)
                    && !shapes.iter().any(|shape| matches!(shape, Self::Anything)) =>
            {
                return (Self::Any(shapes), !exact.contains(&false));
            }
            _ => return (Self::Anything, false),
        };
        (exact, true)
    }

    fn sites(&self, ctx: &mut Ctx, space: Space) -> Mask {
        match self {
            Self::Anything => Mask::MAX,
            Self::Empty => !mask_of(ctx.state.pieces.occupied(space)),
            Self::Enemy => owned(ctx, space, |owner| ctx.is_enemy(owner)),
            Self::Friend => owned(ctx, space, |owner| ctx.is_friend(owner)),
            Self::Owner(owner) => match owner.eval(ctx) {
                0 => !owned(ctx, space, |_| true),
                owner => mask_of(ctx.state.pieces.owned_by(space, owner)),
            },
            Self::Component(what) => match what.eval(ctx) {
                0 => !(owned(ctx, space, |_| true) | mask_of(ctx.state.pieces.owned_by(space, 0))),
                what => mask_of(ctx.state.pieces.topped_by(space, what)),
            },
            Self::In(region) => mask_of(region.eval(ctx).words()),
            Self::Not(shape) => !shape.sites(ctx, space),
            Self::All(shapes) => shapes.iter().fold(Mask::MAX, |sites, shape| sites & shape.sites(ctx, space)),
            Self::Any(shapes) => shapes.iter().fold(0, |sites, shape| sites | shape.sites(ctx, space)),
        }
    }
}

/// The sites of the players, and of `Shared`, that `wanted` picks.
#[inline]
fn owned(ctx: &Ctx, space: Space, wanted: impl Fn(i32) -> bool) -> Mask {
    let owners = (1..ctx.players() + 2).filter(|&owner| wanted(owner));
    owners.fold(0, |sites, owner| sites | mask_of(ctx.state.pieces.owned_by(space, owner)))
}

/// The paths of a movement, grouped by how far the numbers of their sites lie from the origin's.
pub(crate) struct Shifts(Vec<Shift>);

struct Shift {
    /// To the site that is hopped over, and to the destination.
    offsets: [i32; 2],
    origins: Mask,
}

impl Shifts {
    /// More groups than this cost more to shift than the pieces do to try.
    const MOST: usize = 16;

    /// Groups paths that are given as an origin, a site on the way and a destination.
    pub(crate) fn new(paths: impl Iterator<Item = [u32; 3]>) -> Option<Self> {
        let mut shifts = Vec::<Shift>::new();
        for [origin, over, to] in paths {
            let (offsets, bit) =
                ([over, to].map(|site| site as i32 - origin as i32), Mask::from(true).checked_shl(origin)?);
            match shifts.iter().position(|shift| shift.offsets == offsets) {
                Some(known) => shifts[known].origins |= bit,
                None if shifts.len() < Self::MOST => shifts.push(Shift { offsets, origins: bit }),
                None => return None,
            }
        }
        Some(Self(shifts))
    }

    /// The origins of the paths that end on one of `targets`.
    #[inline]
    pub(crate) fn reaching(&self, targets: Mask) -> Mask {
        self.0.iter().fold(0, |found, shift| found | shift.origins & shifted_back(targets, shift.offsets[1]))
    }

    /// The origins of the paths that lead over one of `hurdles` to one of `targets`.
    #[inline]
    pub(crate) fn hopping(&self, hurdles: Mask, targets: Mask) -> Mask {
        let origins = |shift: &Shift| {
            shift.origins & shifted_back(hurdles, shift.offsets[0]) & shifted_back(targets, shift.offsets[1])
        };
        self.0.iter().fold(0, |found, shift| found | origins(shift))
    }
}

/// Bits that come round from the other end land on sites that have no such path.
#[inline]
fn shifted_back(sites: Mask, offset: i32) -> Mask {
    sites.rotate_right(offset as u32 % Mask::BITS)
}

impl Moves {
    /// Whether [`Self::origins`] can rule anything out.
    pub(crate) fn has_origins(&self) -> bool {
        match &self.op {
            MovesOp::All(parts) | MovesOp::Priority(parts) => parts.iter().all(Self::has_origins),
            MovesOp::If(parts) => {
                !parts.0.reads.any_of(Reads::CHANCE) && std::iter::once(&parts.1).chain(&parts.2).all(Self::has_origins)
            }
            MovesOp::Guarded(parts) => parts.0.has_origins(),
            MovesOp::Generator(generator) => generator.has_origins(),
            _ => false,
        }
    }

    /// A superset of the sites `(from)` from which the component `what` has one of these moves.
    pub(crate) fn origins(&self, ctx: &mut Ctx, what: u16) -> Mask {
        let mut add = |found: Mask, part: &Self| found | part.origins(ctx, what);
        match &self.op {
            MovesOp::All(parts) | MovesOp::Priority(parts) => parts.iter().fold(0, add),
            MovesOp::If(parts) => std::iter::once(&parts.1).chain(&parts.2).fold(0, add),
            MovesOp::Guarded(parts) => add(0, &parts.0),
            MovesOp::Generator(generator) => generator.origins(ctx, what),
            _ => Mask::MAX,
        }
    }
}
