//! Tests a condition on 64 sites at once, as the bits of a word.
//!
//! A condition that is only partly understood gives a superset of the sites that meet it. That is enough to skip pieces
//! that cannot move, and to leave fewer sites to be tested one by one.

mod reading;

pub(crate) use reading::Filter;

use crate::prelude::*;
use crate::state::pieces::Row;

/// The sites that may meet a condition, or that may be in a region.
///
/// What that of a condition says about a site that does not exist means nothing.
#[derive(Clone)]
pub(crate) struct Sieve {
    shape: Shape,
    /// Whether all the sites do.
    pub(crate) is_exact: bool,
}

/// A `flip` is all zeros, or all ones for the complement.
#[derive(Clone)]
#[repr(u8)]
enum Shape {
    Row {
        row: Row,
        flip: u64,
    },
    /// Those of some sites that are in a row. Most regions that moves are drawn from are of this shape.
    RowAmong {
        row: Row,
        flip: u64,
        among: Box<[u64]>,
    },
    /// Those of some sites, or of any, that are in both of two rows, or the complement of that within those sites.
    Pair {
        rows: [(Row, u64); 2],
        flip: u64,
        among: Option<Box<[u64]>>,
    },
    Fixed {
        words: Box<[u64]>,
        flip: u64,
    },
    Varying {
        sites: Box<Varying>,
        flip: u64,
    },
    All(Vec<Shape>),
    Any(Vec<Shape>),
}

/// Sites that take more than a look at the bitsets.
#[derive(Clone)]
enum Varying {
    Enemy(Space),
    Friend(Space),
    /// The sites for which `(who …)` is a number.
    Who(Space, Int),
    /// The sites for which `(what …)` is a number.
    What(Space, Int),
    OwnedBy(Space, Int),
    Site(Int),
    In(Region),
    /// The sites whose number, plus an offset, is that of a site in a shape.
    Shifted(Shape, i32),
}

impl Sieve {
    pub(crate) fn everything() -> Self {
        Self::exact(Shape::Fixed { words: Box::default(), flip: !0 })
    }

    pub(crate) fn nothing() -> Self {
        Self::exact(Shape::Fixed { words: Box::default(), flip: 0 })
    }

    pub(crate) fn unknown() -> Self {
        Self::everything().inexact()
    }

    pub(crate) fn vacant(space: Space) -> Self {
        Self::exact(Shape::Row { row: Row::occupied(space), flip: !0 })
    }

    pub(crate) fn of_sites(sites: &SiteSet) -> Self {
        Self::exact(Shape::Fixed { words: sites.words().into(), flip: 0 })
    }

    pub(crate) fn of_row(row: Row) -> Self {
        Self::exact(Shape::Row { row, flip: 0 })
    }

    fn exact(shape: Shape) -> Self {
        Self { shape, is_exact: true }
    }

    fn varying(sites: Varying) -> Self {
        Self::exact(Shape::Varying { sites: Box::new(sites), flip: 0 })
    }

    pub(crate) fn inexact(self) -> Self {
        Self { is_exact: false, ..self }
    }

    pub(crate) fn is_everything(&self) -> bool {
        self.shape.is_constant(!0)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self { is_exact: self.is_exact && other.is_exact, shape: self.shape.and(other.shape) }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { is_exact: self.is_exact && other.is_exact, shape: self.shape.or(other.shape) }
    }

    /// The other sites. Nothing is known of them unless these are exact.
    pub(crate) fn complement(self) -> Self {
        if self.is_exact { Self::exact(self.shape.complement()) } else { Self::unknown() }
    }

    /// The sites from `64 * index` on.
    #[inline(always)]
    pub(crate) fn word(&self, ctx: &mut Ctx, index: usize) -> u64 {
        self.shape.word(ctx, index)
    }
}

impl Shape {
    /// Whether each word takes working out a whole region.
    fn evaluates_regions(&self) -> bool {
        match self {
            Self::Varying { sites, .. } => {
                matches!(&**sites, Varying::In(region) if !matches!(region.op, RegionOp::Table(..)))
            }
            Self::All(shapes) | Self::Any(shapes) => shapes.iter().any(Self::evaluates_regions),
            _ => false,
        }
    }

    fn is_constant(&self, word: u64) -> bool {
        matches!(self, Self::Fixed { words, flip } if *flip == word && words.iter().all(|&word| word == 0))
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (neutral, shape) | (shape, neutral) if neutral.is_constant(!0) => shape,
            (Self::Row { row, flip }, Self::Fixed { words, flip: 0 })
            | (Self::Fixed { words, flip: 0 }, Self::Row { row, flip }) => Self::RowAmong { row, flip, among: words },
            (Self::Row { row, flip }, Self::Row { row: other, flip: turn }) => {
                Self::Pair { rows: [(row, flip), (other, turn)], flip: 0, among: None }
            }
            (Self::Pair { rows, flip, among: None }, Self::Fixed { words, flip: 0 })
            | (Self::Fixed { words, flip: 0 }, Self::Pair { rows, flip, among: None }) => {
                Self::Pair { rows, flip, among: Some(words) }
            }
            (Self::Pair { rows, flip, among: Some(among) }, Self::Fixed { words, flip: outside })
            | (Self::Fixed { words, flip: outside }, Self::Pair { rows, flip, among: Some(among) }) => {
                Self::Pair { rows, flip, among: Some(narrowed(&among, &words, outside)) }
            }
            (Self::RowAmong { row, flip, among }, Self::Fixed { words, flip: outside })
            | (Self::Fixed { words, flip: outside }, Self::RowAmong { row, flip, among }) => {
                Self::RowAmong { row, flip, among: narrowed(&among, &words, outside) }
            }
            (Self::Fixed { words, flip: 0 }, Self::Fixed { words: others, flip })
            | (Self::Fixed { words: others, flip }, Self::Fixed { words, flip: 0 }) => {
                Self::Fixed { words: narrowed(&words, &others, flip), flip: 0 }
            }
            (Self::RowAmong { row, flip, among }, Self::Row { row: other, flip: turn })
            | (Self::Row { row: other, flip: turn }, Self::RowAmong { row, flip, among }) => {
                Self::Pair { rows: [(row, flip), (other, turn)], flip: 0, among: Some(among) }
            }
            (Self::All(mut shapes), shape) | (shape, Self::All(mut shapes)) => {
                shapes.push(shape);
                Self::All(shapes)
            }
            (first, second) => Self::All(vec![first, second]),
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (neutral, shape) | (shape, neutral) if neutral.is_constant(0) => shape,
            (full, _) | (_, full) if full.is_constant(!0) => full,
            (Self::Row { row, flip }, Self::Row { row: other, flip: turn }) => {
                Self::Pair { rows: [(row, !flip), (other, !turn)], flip: !0, among: None }
            }
            (Self::Any(mut shapes), Self::Any(others)) => {
                shapes.extend(others);
                Self::Any(shapes)
            }
            (Self::Any(mut shapes), shape) | (shape, Self::Any(mut shapes)) => {
                shapes.push(shape);
                Self::Any(shapes)
            }
            (first, second) => Self::Any(vec![first, second]),
        }
    }

    fn complement(self) -> Self {
        match self {
            Self::Row { row, flip } => Self::Row { row, flip: !flip },
            Self::RowAmong { row, flip, among } => {
                Self::Any(vec![Self::Row { row, flip: !flip }, Self::Fixed { words: among, flip: !0 }])
            }
            Self::Pair { rows, flip, among } => {
                let others = among.map(|words| Self::Fixed { words, flip: !0 });
                others.into_iter().fold(Self::Pair { rows, flip: !flip, among: None }, Self::or)
            }
            Self::Fixed { words, flip } => Self::Fixed { words, flip: !flip },
            Self::Varying { sites, flip } => Self::Varying { sites, flip: !flip },
            Self::All(shapes) => Self::Any(shapes.into_iter().map(Self::complement).collect()),
            Self::Any(shapes) => Self::All(shapes.into_iter().map(Self::complement).collect()),
        }
    }

    #[inline(always)]
    fn word(&self, ctx: &mut Ctx, index: usize) -> u64 {
        match self {
            Self::Row { row, flip } => ctx.state.pieces.word(*row, index) ^ flip,
            Self::RowAmong { row, flip, among } => (ctx.state.pieces.word(*row, index) ^ flip) & word_at(among, index),
            Self::Pair { rows, flip, among } => pair_word(ctx, rows, *flip, among, index),
            Self::Fixed { words, flip } => word_at(words, index) ^ flip,
            _ => self.composite_word(ctx, index),
        }
    }

    #[inline(never)]
    fn composite_word(&self, ctx: &mut Ctx, index: usize) -> u64 {
        match self {
            Self::Row { .. } | Self::RowAmong { .. } | Self::Pair { .. } | Self::Fixed { .. } => self.word(ctx, index),
            Self::Varying { sites, flip } => sites.word(ctx, index) ^ flip,
            Self::All(shapes) | Self::Any(shapes) if !ctx.spend(shapes.len()) => 0,
            Self::All(shapes) => shapes.iter().fold(!0, |word, shape| word & shape.word(ctx, index)),
            Self::Any(shapes) => shapes.iter().fold(0, |word, shape| word | shape.word(ctx, index)),
        }
    }
}

/// Those of some sites that are among others, or with a `flip` that are not.
fn narrowed(sites: &[u64], others: &[u64], flip: u64) -> Box<[u64]> {
    sites.iter().enumerate().map(|(index, word)| word & (word_at(others, index) ^ flip)).collect()
}

#[inline(never)]
fn pair_word(ctx: &Ctx, rows: &[(Row, u64); 2], flip: u64, among: &Option<Box<[u64]>>, index: usize) -> u64 {
    let word = |(row, flip): (Row, u64)| ctx.state.pieces.word(row, index) ^ flip;
    (word(rows[0]) & word(rows[1]) ^ flip) & among.as_ref().map_or(!0, |among| word_at(among, index))
}

#[inline(always)]
fn word_at(words: &[u64], index: usize) -> u64 {
    words.get(index).copied().unwrap_or(0)
}

impl Varying {
    #[inline(never)]
    fn word(&self, ctx: &mut Ctx, index: usize) -> u64 {
        let owned = |ctx: &Ctx, space: &Space, wanted: &dyn Fn(i32) -> bool| {
            let owners = (0..ctx.players() + 2).filter(|&owner| wanted(owner));
            owners.fold(0, |word, owner| word | word_at(ctx.state.pieces.owned_by(*space, owner), index))
        };
        match self {
            Self::Enemy(space) => owned(ctx, space, &|owner| ctx.is_enemy(owner)),
            Self::Friend(space) => owned(ctx, space, &|owner| ctx.is_friend(owner)),
            Self::Who(space, owner) | Self::OwnedBy(space, owner) => match owner.eval(ctx) {
                0 if matches!(self, Self::Who(..)) => !owned(ctx, space, &|owner| owner != 0),
                owner => word_at(ctx.state.pieces.owned_by(*space, owner), index),
            },
            Self::What(space, what) => match what.eval(ctx) {
                0 => !owned(ctx, space, &|_| true),
                what => word_at(ctx.state.pieces.topped_by(*space, what), index),
            },
            Self::Site(site) => {
                let site = site.eval(ctx) as u32;
                u64::from(site as usize / 64 == index) << (site % 64)
            }
            Self::In(region) => match region.stored(ctx) {
                Some(sites) => word_at(sites.words(), index),
                None => word_at(region.eval(ctx).words(), index),
            },
            Self::Shifted(shape, offset) => {
                let [low, high] = [0, 1].map(|next| {
                    index.checked_add_signed((*offset as isize >> 6) + next).map_or(0, |index| shape.word(ctx, index))
                });
                ((u128::from(high) << 64 | u128::from(low)) >> (offset & 63)) as u64
            }
        }
    }
}
