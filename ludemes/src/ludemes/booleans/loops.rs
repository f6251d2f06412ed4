//! Finds rings of pieces.

use ludii_board::Landmark;

use super::flood::{Neighbours, sized_for, words_of};
use crate::prelude::*;
use crate::site_set::has_bit;

ludemes!(
    /// Whether pieces like the one on a site, by default where the last move ended, enclose a site next to it.
    ///
    /// The ring has to belong to the given player, by default the mover. What it encloses lies off the rim, and may be
    /// one piece of its own kind. With `surround:` or a list of roles, all that it encloses has to be theirs.
    #[ludeme("is Loop", example = "(is Loop surround:Next)")]
    fn is_loop(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] surround: Option<Role>,
        surrounded: Option<Vec<Role>>,
        directions: Option<Directions>,
        colour: Option<Int>,
        start: Option<Sites>,
        #[named] path: Option<bool>,
    ) -> Built<Bool> {
        if path == Some(true) {
            return crate::ludemes::tiles::paths::path_loop(b, colour, start);
        }
        let space = b.space(site_type);
        let roles = surround.map(|role| vec![role]).or(surrounded);
        b.costs(16 * space.len());
        let ring = Ring {
            space,
            rim: b.board().landmark(space.site_type, Landmark::Outer).into(),
            captives: roles.map(|roles| roles.into_iter().map(|role| b.player(role)).collect()),
            directions: Directions::or_adjacent(directions),
            colour: colour.unwrap_or_else(|| b.mover()),
            // Only the paths on tiles are followed from a region.
            start: if let Some(Sites::One(site)) = start { site } else { b.last_to() },
        };
        let screened = sized_for!(space, screened_ring(b, ring.clone()));
        Ok(screened.unwrap_or_else(|| b.boolean(move |ctx| ring.is_closed(ctx, |_, _| false))))
    }
);

#[derive(Clone)]
struct Ring {
    space: Space,
    rim: SiteSet,
    /// The owners of what may be enclosed, if that is limited.
    captives: Option<Vec<Int>>,
    directions: Directions,
    colour: Int,
    start: Int,
}

/// The piece that a ring is looked for around.
#[derive(Clone, Copy)]
struct Anchor {
    site: u32,
    what: u16,
    colour: i32,
}

impl Ring {
    /// `is_open` may rule a ring out before the full search.
    #[inline]
    fn is_closed(&self, ctx: &mut Ctx, is_open: impl FnOnce(&Ctx, Anchor) -> bool) -> bool {
        let site = self.start.eval(ctx);
        let anchor =
            Anchor { site: site as u32, what: ctx.piece(self.space, site).what, colour: self.colour.eval(ctx) };
        self.space.is_on_board(site) && anchor.what != 0 && !is_open(ctx, anchor) && self.search(ctx, anchor)
    }

    /// The sites next to the anchor that a ring could enclose.
    #[inline]
    fn origins<'a>(&'a self, board: &'a Topology, anchor: Anchor) -> impl Iterator<Item = i32> {
        let around = board.steps(self.space.site_type, anchor.site, Direction::Adjacent);
        around.iter().map(|&site| site as i32).filter(|&site| !self.rim.contains(site))
    }

    fn search(&self, ctx: &mut Ctx, anchor: Anchor) -> bool {
        let captives: Option<Values> = self.captives.as_ref().map(|all| all.iter().map(|who| who.eval(ctx)).collect());
        let is_captive = |piece: Piece| captives.as_ref().is_none_or(|owners| owners.contains(&piece.who.into()));
        self.origins(ctx.board(), anchor).any(|origin| {
            is_captive(ctx.piece(self.space, origin))
                && self
                    .interior(ctx, origin, anchor, is_captive)
                    .is_some_and(|inside| self.is_walled(ctx, &inside, anchor))
        })
    }

    /// The captives that can be seen from `origin` and from each other, or `None` if one of them sees the rim.
    fn interior(&self, ctx: &Ctx, origin: i32, anchor: Anchor, is_captive: impl Fn(Piece) -> bool) -> Option<SiteSet> {
        let mut inside: SiteSet = [origin].into_iter().collect();
        let mut frontier: SmallVec<[u32; 64]> = smallvec![origin as u32];
        while let Some(site) = frontier.pop() {
            for radial in ctx.radials(self.space.site_type, site, Direction::Orthogonal) {
                let pieces = radial.sites[1..].iter().map(|&seen| (seen, ctx.piece(self.space, seen as i32)));
                for (seen, piece) in pieces.take_while(|(_, piece)| piece.what != anchor.what) {
                    if self.rim.contains(seen as i32) {
                        return None;
                    }
                    if is_captive(piece) && inside.insert(seen as i32) {
                        frontier.push(seen);
                    }
                }
            }
        }
        Some(inside)
    }

    /// Whether the sites around `inside` are all of the ring's colour. Of its pieces, any two have to be linked.
    fn is_walled(&self, ctx: &mut Ctx, inside: &SiteSet, anchor: Anchor) -> bool {
        let (board, space) = (ctx.board(), self.space);
        let steps =
            |site: i32, direction| board.steps(space.site_type, site as u32, direction).iter().map(|&to| to as i32);
        let mut wall: SiteSet = inside.iter().flat_map(|site| steps(site, Direction::Orthogonal)).collect();
        wall.subtract(inside.words());
        if wall.iter().any(|site| i32::from(ctx.piece(space, site).who) != anchor.colour) {
            return false;
        }
        wall.intersect(ctx.state.pieces.topped_by(space, anchor.what.into()));
        wall.iter().any(|site| {
            let directions = self.directions.at(ctx, space, site);
            directions.iter().flat_map(|&direction| steps(site, direction)).any(|next| wall.contains(next))
        })
    }
}

/// Nearly always every site around the anchor has a way out to the rim, and a few steps on masks find it.
fn screened_ring<const WORDS: usize>(b: &mut Builder, ring: Ring) -> Bool {
    b.spend(ring.space.len() * (8 * WORDS + 16));
    let neighbours = Neighbours::<WORDS>::new(b.board(), ring.space, &[Direction::Orthogonal]);
    let rim = words_of::<WORDS>(ring.rim.words());
    b.boolean(move |ctx| {
        ring.is_closed(ctx, |ctx, anchor| {
            let alike = words_of::<WORDS>(ctx.state.pieces.topped_by(ring.space, anchor.what.into()));
            let owned = words_of::<WORDS>(ctx.state.pieces.owned_by(ring.space, anchor.colour));
            let (free, mut outside) = (std::array::from_fn(|index| !(alike[index] | owned[index])), rim);
            // Empty sites have the colour 0, so that they could be a part of such a wall.
            anchor.colour != 0
                && ring.origins(ctx.board(), anchor).all(|origin| {
                    has_bit(&outside, origin) || {
                        let (reached, escaped) = neighbours.flood(origin as usize, free, outside);
                        // A piece of the wall has a way out on one side, and may have the inside on the other.
                        if has_bit(&free, origin) {
                            outside = std::array::from_fn(|index| outside[index] | reached[index]);
                        }
                        escaped
                    }
                })
        })
    })
}
