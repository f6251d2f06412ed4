//! Expressions that yield directions, which may depend on the piece that looks along them.

use crate::eval::prelude::*;
use ludii_board::RelativeDirection;

pub(crate) type DirectionList = SmallVec<[Direction; 16]>;

/// Where directions are taken from.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(crate) space: Space,
    pub(crate) site: i32,
    /// The facing to use in place of that of the piece on the site.
    pub(crate) facing: Option<Direction>,
    /// The rotation to use in place of that of the piece on the site.
    pub(crate) rotation: Option<i32>,
}

type Resolve = Arc<dyn Fn(&mut Ctx, Outlook) -> DirectionList + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Directions {
    Absolute(Arc<[Direction]>),
    /// Directions measured from a piece's facing, among those that the board has for a relation.
    Relative(Arc<[RelativeDirection]>, Relation),
    /// Like [`Self::Relative`], where some follow the last move.
    Following(Arc<[RelativeDirection]>, Relation),
    Custom(Resolve),
}

impl Directions {
    pub(crate) fn one(direction: impl Into<Direction>) -> Self {
        Self::Absolute(Arc::new([direction.into()]))
    }

    /// The given directions, or `Adjacent`.
    pub(crate) fn or_adjacent(given: Option<Self>) -> Self {
        given.unwrap_or_else(|| Self::one(Direction::Adjacent))
    }

    /// The directions, if they are the same everywhere.
    pub(crate) fn absolute(&self) -> Option<&Arc<[Direction]>> {
        if let Self::Absolute(directions) = self { Some(directions) } else { None }
    }

    /// The directions as the piece on a site sees them.
    #[inline]
    pub(crate) fn at(&self, ctx: &mut Ctx, space: Space, site: i32) -> DirectionList {
        self.resolve(ctx, Outlook { space, site, facing: None, rotation: None })
    }

    pub(crate) fn resolve(&self, ctx: &mut Ctx, outlook: Outlook) -> DirectionList {
        let directions = match self {
            _ if ctx.has_failed() => DirectionList::new(),
            Self::Absolute(directions) => SmallVec::from_slice(directions),
            Self::Relative(directions, relation) | Self::Following(directions, relation) => {
                outlook.relative(ctx, directions, ctx.board().supported_directions(outlook.space.site_type, *relation))
            }
            Self::Custom(rule) => rule(ctx, outlook),
        };
        ctx.spend(4 + 4 * directions.len());
        directions
    }
}

impl Outlook {
    /// Where the piece faces: north if it has no facing, turned right once for each step of its rotation.
    pub(crate) fn facing(self, ctx: &Ctx, supported: &[Direction]) -> Direction {
        let piece = ctx.piece(self.space, self.site);
        let facing = self.facing.or(ctx.equipment().component(piece.what).facing).unwrap_or(Direction::N);
        let turns = self.rotation.unwrap_or(piece.rotation.into()).clamp(0, u8::MAX.into());
        ctx.spend(8 * turns as usize);
        (0..turns).fold(facing, |facing, _| {
            RelativeDirection::FR.resolve(facing, supported).first().copied().unwrap_or(facing)
        })
    }

    /// Resolves relative directions among the `supported` ones.
    pub(crate) fn relative(
        self,
        ctx: &Ctx,
        directions: &[RelativeDirection],
        supported: &[Direction],
    ) -> DirectionList {
        let (facing, last) = (self.facing(ctx, supported), ctx.state.turn.last);
        let leading = |from: i32, to: i32| {
            supported.iter().copied().find(|&direction| {
                let mut radials = ctx.board().radials(self.space.site_type, from as u32, direction);
                radials.any(|radial| ctx.spend(2 + radial.sites.len()) && radial.sites[1..].contains(&(to as u32)))
            })
        };
        let mut resolved = DirectionList::new();
        for direction in directions.iter().take_while(|_| ctx.spend(8)) {
            match direction {
                RelativeDirection::SameDirection => resolved.extend(leading(last.from, last.to)),
                RelativeDirection::OppositeDirection => resolved.extend(leading(last.to, last.from)),
                _ => resolved.extend(direction.resolve(facing, supported)),
            }
        }
        resolved
    }
}
