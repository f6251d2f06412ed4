//! Finds rings of pieces.

use ludii_board::Landmark;

use crate::ludemes::ints::groups::{Links, steps_table};
use crate::prelude::*;
use crate::state::turn::Players;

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
        let ring = Arc::new(Ring {
            space,
            rim: b.board().landmark(space.site_type, Landmark::Outer).into(),
            directions: Directions::or_adjacent(directions),
        });
        let captives: Option<Vec<Int>> = roles.map(|roles| roles.into_iter().map(|role| b.player(role)).collect());
        // Only the paths on tiles are followed from a region.
        let start = if let Some(Sites::One(site)) = start { site } else { b.last_to() };
        let (colour, call) = (colour.unwrap_or_else(|| b.mover()), ring.directions.call(b));
        let across = Links::new(b, site_type, Some(Directions::one(Direction::Orthogonal)));
        let around = steps_table(b, space.site_type, &[Direction::Adjacent].into());
        Ok(b.reading(move |c| {
            let (site, colour) = (start.lower(c), colour.lower(c));
            let what = c.field(Field::What, space, site);
            let add = |owners, owner: &Int| c.or(owners, c.bit(owner.lower(c)));
            let captives = captives.as_ref().map_or(Value::Int(-1), |all| all.iter().fold(0.into(), add));
            let is_open = || ring.is_open(c, &across, around.at(c, site), what, colour);
            let is_closed = || {
                let ring = Arc::clone(&ring);
                c.escape("loop", call, [site, what, colour, captives], move |ctx, [site, what, colour, captives]| {
                    ring.search(ctx, Anchor { site: site as u32, what: what as u16, colour }, Players(captives as u32))
                })
            };
            c.and_then(c.and(c.is_on_board(space, site), c.ne(what, 0)), || c.and_then(c.not(is_open()), is_closed))
        }))
    }
);

struct Ring {
    space: Space,
    rim: SiteSet,
    directions: Directions,
}

/// The piece that a ring is looked for around.
#[derive(Clone, Copy)]
struct Anchor {
    site: u32,
    what: u16,
    colour: i32,
}

impl Ring {
    /// Whether every site around the anchor has a way out to the rim. Nearly always a few steps on masks find one.
    fn is_open(&self, c: &Code, across: &Links, around: Value, what: Value, colour: Value) -> Value {
        let Some(neighbours) = across.neighbours(c.game).cloned() else { return false.into() };
        let (space, rim, width) = (self.space, c.fixed(self.rim.clone()), c.width());
        let free = c.without(c.whole_board(space), c.or(c.topped_by(space, what), c.owned_by(space, colour)));
        let sets = [c.without(around, rim), free, c.and(free, rim)];
        // Empty sites have the colour 0, so that they could be a part of such a wall.
        c.and_then(c.ne(colour, 0), || {
            c.intrinsic_on_sets("way_out", Effects::Reads, ([], &sets), move |ctx, [], sets| {
                ctx.spend(space.len());
                neighbours.all_reach(&sets[..width], &sets[width..2 * width], &sets[2 * width..])
            })
        })
    }

    /// The sites next to the anchor that a ring could enclose.
    #[inline]
    fn origins<'a>(&'a self, board: &'a Topology, anchor: Anchor) -> impl Iterator<Item = i32> {
        let around = board.steps(self.space.site_type, anchor.site, Direction::Adjacent);
        around.iter().map(|&site| site as i32).filter(|&site| !self.rim.contains(site))
    }

    /// `captives` own what may be enclosed.
    #[inline(never)]
    fn search(&self, ctx: &mut Ctx, anchor: Anchor, captives: Players) -> bool {
        let is_captive = |piece: Piece| captives.contains(piece.who.into());
        ctx.spend(16 * self.space.len());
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
