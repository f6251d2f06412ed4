//! Coloured paths that run across tiles, as in Trax.

use ludii_engine::site_set::Bits;

use crate::equipment::tile::TilePath;
use crate::ludemes::regions::moved::changed_sites;
use crate::play::trail::Trace;
use crate::prelude::*;

class!(TilePath = "path");

ludemes!(
    /// A line of a colour between two sides of a tile, which are counted clockwise from the top.
    #[ludeme("path", example = "(path from:0 to:2 colour:1)")]
    fn path(
        _: &mut Builder,
        #[named] from: i32,
        #[named] slots_from: Option<i32>,
        #[named] to: i32,
        #[named] slots_to: Option<i32>,
        #[named] colour: i32,
    ) -> Built<TilePath> {
        Ok(TilePath { ends: [(from, slots_from.unwrap_or(0)), (to, slots_to.unwrap_or(0))], colour })
    }

    /// Whether the paths of the tile on a cell, by default `(last To)`, meet paths of their colours on every tile beside it.
    #[ludeme("is SidesMatch", example = "(is SidesMatch)")]
    fn is_sides_match(b: &mut Builder, site: Option<Int>) -> Built<Bool> {
        let (table, site) = (Tiling::new(b)?, site.unwrap_or_else(|| b.last_to()));
        Ok(b.reading(move |c| {
            c.intrinsic("sides_match", Effects::Reads, [site.lower(c)], move |ctx, [site]| {
                ctx.piece(table.space, site).what != 0
                    && (0..table.sides).all(|side| table.side_matches(ctx, site, side))
            })
        }))
    }

    /// How many rows or columns away the paths of a colour, by default the mover's, lead from some tiles.
    ///
    /// By default those are the tiles that the last move laid. The cell that an open end points into counts.
    #[ludeme("pathExtent", example = "(pathExtent (mover))")]
    fn path_extent(b: &mut Builder, colour: Option<Int>, start: Option<Sites>) -> Built<Int> {
        let search = PathSearch::new(b, colour, start)?;
        Ok(b.reading(move |c| {
            search.greatest(c, |board, start, _, reached| {
                let apart = |axis: fn(&Topology, SiteType, u32) -> i32| {
                    (axis(board, SiteType::Cell, start as u32) - axis(board, SiteType::Cell, reached as u32)).abs()
                };
                apart(Topology::row).max(apart(Topology::column))
            })
        }))
    }
);

/// Whether the paths of a colour lead from one of some tiles back to it.
pub(crate) fn path_loop(b: &mut Builder, colour: Option<Int>, start: Option<Sites>) -> Built<Bool> {
    let search = PathSearch::new(b, colour, start)?;
    Ok(b.reading(move |c| {
        c.ne(search.greatest(c, |_, start, is_onward, reached| (is_onward && reached == start).into()), 0)
    }))
}

/// The cells of a regular tiling, seen as places for tiles.
#[derive(Clone, Copy)]
struct Tiling {
    space: Space,
    sides: i32,
    /// The steps of rotation that turn a tile by one side.
    rotations_per_side: i32,
}

impl Tiling {
    fn new(b: &mut Builder) -> Built<Self> {
        let count = |relation| b.board().supported_directions(SiteType::Cell, relation).len() as i32;
        let (sides, directions) = (count(Relation::Orthogonal), count(Relation::Adjacent));
        if b.board().regular_sides() != Some(sides as usize) || sides == 0 {
            return b.fail("paths on tiles need a board of squares or of hexagons");
        }
        Ok(Self { space: b.space(Some(SiteType::Cell)), sides, rotations_per_side: (directions / sides).max(1) })
    }

    fn beyond(self, ctx: &Ctx, site: i32, side: i32) -> Option<i32> {
        let direction = ctx.board().supported_directions(SiteType::Cell, Relation::Orthogonal)[side as usize];
        ctx.board().steps(SiteType::Cell, site as u32, direction).first().map(|&site| site as i32)
    }

    /// The side, slot and colour of each end of a path on a cell, or `None` if it holds no tile.
    fn ends(self, ctx: &Ctx, site: i32) -> Option<SmallVec<[(i32, i32, i32); 8]>> {
        let piece = ctx.piece(self.space, site);
        let turn = i32::from(piece.rotation) / self.rotations_per_side;
        let turned = |path: &TilePath| {
            path.ends.map(|(side, slot)| (side.wrapping_add(turn).rem_euclid(self.sides), slot, path.colour))
        };
        let paths = &ctx.equipment().component(piece.what).tile.as_ref()?.paths;
        ctx.spend(8 + 16 * paths.len()).then(|| paths.iter().flat_map(turned).collect())
    }

    /// Follows a colour from a tile, and visits whether each step leads onward, and the cell that it reaches.
    fn follow(self, ctx: &Ctx, colour: i32, start: i32, mut visit: impl FnMut(bool, i32)) {
        let (mut seen, mut open): (SiteSet, Vec<_>) = (std::iter::once(start).collect(), vec![(start, start)]);
        while let Some((site, before)) = open.pop() {
            let ends = self.ends(ctx, site).unwrap_or_default();
            for reached in ends.iter().filter(|end| end.2 == colour).filter_map(|end| self.beyond(ctx, site, end.0)) {
                visit(reached != before, reached);
                // The other end of the first tile must stay open, so that a loop can be followed round to it.
                if reached != before && reached != start && (site == start || seen.insert(reached)) {
                    open.push((reached, site));
                }
            }
        }
    }

    /// Slots are counted clockwise on both tiles, so across a side they meet in opposite orders.
    fn side_matches(self, ctx: &Ctx, site: i32, side: i32) -> bool {
        let colours = |site, wanted| {
            let mut ends = self.ends(ctx, site)?;
            ends.sort_unstable();
            Some(ends.into_iter().filter(move |end| end.0 == wanted).map(|end| end.2))
        };
        let facing =
            self.beyond(ctx, site, side).and_then(|other| colours(other, (side + self.sides / 2) % self.sides));
        colours(site, side).zip(facing).is_none_or(|(own, facing)| own.eq(facing.rev()))
    }
}

struct PathSearch {
    table: Tiling,
    colour: Int,
    start: Sites,
}

impl PathSearch {
    fn new(b: &mut Builder, colour: Option<Int>, start: Option<Sites>) -> Built<Self> {
        let start = match start {
            Some(start) => start,
            None => {
                let last_to = b.last_to();
                Sites::Many(changed_sites(b, Trace::To, last_to))
            }
        };
        Ok(Self { table: Tiling::new(b)?, colour: colour.unwrap_or_else(|| b.mover()), start })
    }

    /// The greatest measure of any step along the colour from any starting tile, or 0. See [`Tiling::follow`].
    fn greatest(&self, c: &Code, measure: fn(&Topology, i32, bool, i32) -> i32) -> Value {
        let (table, colour, starts) = (self.table, self.colour.lower(c), self.start.lower(c));
        c.intrinsic_on_sets("follow_paths", Effects::Reads, ([colour], &[starts]), move |ctx, [colour], starts| {
            let mut greatest = 0;
            for start in Bits::new(starts).take_while(|_| ctx.spend(8)) {
                table.follow(ctx, colour, start, |is_onward, reached| {
                    greatest = greatest.max(measure(ctx.board(), start, is_onward, reached));
                });
            }
            greatest
        })
    }
}
