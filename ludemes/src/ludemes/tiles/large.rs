//! Tiles, and the moves of those that cover several cells.

use ludii_engine::site_set::Bits;

use super::dominoes::line_of_play;
use crate::equipment::Component;
use crate::equipment::tile::{Tile, TilePath};
use crate::ludemes::equipment::items::{Item, Stage};
use crate::ludemes::equipment::pieces::{Flips, piece_item};
use crate::play::action::Marks;
use crate::prelude::*;

/// The most steps and turns in all the walks of one tile.
const MAX_WALK: usize = 256;

ludemes!(
    /// A piece, by default `Shared`, that may cover several cells or carry paths.
    ///
    /// It covers the cells along a walk from its site. Its state is the walk's number times the board's orthogonal
    /// directions, plus the direction in which the walk starts. The sides and slots only matter to its picture.
    #[ludeme("tile", example = r#"(tile "Corner" Each {F R F})"#)]
    fn tile(
        b: &mut Builder,
        name: Text,
        owner: Option<Role>,
        walks: Option<Either<Vec<Turtle>, Vec<Vec<Turtle>>>>,
        #[named] _num_sides: Option<i32>,
        #[named] _slots: Option<Vec<i32>>,
        #[named] _slots_per_side: Option<i32>,
        paths: Option<Vec<TilePath>>,
        flips: Option<Flips>,
        moves: Option<Later<Moves>>,
        #[named] _max_state: Option<i32>,
        #[named] _max_count: Option<i32>,
        #[named] _max_value: Option<i32>,
    ) -> Built<Item> {
        let walks = match walks {
            Some(Either::First(walk)) => vec![walk],
            Some(Either::Second(walks)) => walks,
            None => Vec::new(),
        };
        if walks.iter().map(|walk| walk.len() + 1).sum::<usize>() > MAX_WALK {
            return b.fail(format!("the walks of a tile have at most {MAX_WALK} steps and turns"));
        }
        let is_large = !walks.is_empty();
        let tile = Tile::new(walks, paths.unwrap_or_default(), None);
        let (cost, tile) = (tile.cost_per_cell(), Some(Arc::new(tile)));
        let flips = flips.map(|Flips(first, second)| (first, second));
        let model = Component { name: name.text, tile, flips, ..Component::default() };
        let item = piece_item(b, model, owner.unwrap_or(Role::Shared), moves);
        let allow = move |b: &mut Builder| {
            b.afford(cost * b.board().count(SiteType::Cell)).and_then(|()| allow_large_pieces(b))
        };
        Ok(if is_large { item.and(b, Stage::Pieces, allow) } else { item })
    }

    /// The cells that the piece on a site covers.
    #[ludeme("sites LargePiece", example = "(sites LargePiece at:(last To))")]
    fn sites_large_piece(b: &mut Builder, site_type: Option<SiteType>, #[named] at: Int) -> Built<Region> {
        let space = b.space(site_type);
        Ok(b.reading(move |c| {
            c.intrinsic("covered_cells", Effects::Reads, [at.lower(c)], move |ctx, [site]| {
                if !space.is_on_board(site) || ctx.piece(space, site).what == 0 {
                    return SiteSet::new();
                }
                ctx.covered_from(space.board_slot(site as u32)).iter().map(|&cell| cell as i32).chain([site]).collect()
            })
        }))
    }

    /// The number of cells that the pieces on some sites, in a hand for instance, cover when they are laid down.
    #[ludeme("size LargePiece", example = "(size LargePiece in:(sites Hand Mover))")]
    fn size_large_piece(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] r#in: Option<Region>,
        #[named] at: Option<Int>,
    ) -> Built<Int> {
        let (space, sites) =
            (b.space(site_type), b.one_of(r#in.map(Sites::Many), at.map(Sites::One), "`in:` and `at:`")?);
        let centre = super::boardless::centre(b.board());
        Ok(b.reading(move |c| {
            c.intrinsic_on_sets("size_of_pieces", Effects::Reads, ([], &[sites.lower(c)]), move |ctx, [], sites| {
                let size = |what| {
                    ctx.large_piece(what)
                        .map_or(i32::from(what != 0), |tile| tile.footprint(ctx.board(), centre, 0).len() as i32)
                };
                Bits::new(sites).take_while(|_| ctx.spend(2)).map(|site| size(ctx.piece(space, site).what)).sum::<i32>()
            })
        }))
    }
);

impl Code<'_> {
    /// Some sites of the board, and all that the pieces on them cover.
    pub(crate) fn with_covered(&self, space: Space, sites: Value) -> Value {
        if !self.game.traits.has_large_pieces || space.site_type != SiteType::Cell {
            return sites;
        }
        self.intrinsic_on_sets("with_covered", Effects::Reads, ([], &[sites]), move |ctx, [], sites| {
            let covered = Bits::new(sites)
                .take_while(|_| ctx.spend(16))
                .flat_map(|site| ctx.covered_from(space.board_slot(site as u32)));
            covered.map(|&cell| cell as i32).chain(Bits::new(sites)).collect::<SiteSet>()
        })
    }
}

pub(super) fn allow_large_pieces(b: &mut Builder) -> Built<()> {
    if b.site_type(None) != SiteType::Cell {
        return b.fail("a piece can cover several sites only on a board that is played on its cells");
    }
    b.game.traits.has_large_pieces = true;
    b.finally(|b| {
        if b.game.traits.stacking { b.fail("pieces that cover several cells cannot be stacked") } else { Ok(()) }
    });
    Ok(())
}

/// Emits a move that adds a large piece on a cell for each of its states, or only for `only`, in which it fits.
pub(crate) fn emit_placements(ctx: &mut Ctx, tile: &Tile, what: u16, head: Head, only: i32) {
    for state in tile.states().filter(|&state| only == OFF || only == i32::from(state)) {
        let cells = tile.footprint(ctx.board(), head.to, state);
        if ctx.spend(2 + cells.len())
            && !cells.is_empty()
            && cells.iter().all(|&cell| ctx.state.pieces.top(Slot(cell)).count == 0)
        {
            let action =
                Action::Add { slot: Slot(head.to as u32), what, count: 1, marks: Marks::new(state.into(), OFF, OFF) };
            ctx.emit_one(Head { to_level: state as i16, ..head }, action);
        }
    }
}

/// Visits each cell and state in which the large piece on `from` could lie anew, within `open` and its own cells.
///
/// A domino must instead lie within the line of play, except as the first move.
pub(crate) fn each_resting_place(
    ctx: &mut Ctx,
    tile: &Tile,
    from: Slot,
    mut open: SiteSet,
    mut visit: impl FnMut(&mut Ctx, i32, u16),
) {
    let lying = (from.0 as i32, ctx.state.pieces.top(from).state);
    open.extend(ctx.covered_from(from).iter().skip(1).map(|&cell| cell as i32));
    let room = match tile.pips {
        Some(_) if ctx.state.turn.moves == 0 => SiteSet::below(ctx.board().count(SiteType::Cell)),
        Some(_) => line_of_play(ctx),
        None => open.iter().chain([lying.0]).collect(),
    };
    for place in open.iter().flat_map(|cell| tile.states().map(move |state| (cell, state))) {
        let cells = tile.footprint(ctx.board(), place.0, place.1);
        if !ctx.spend(2 + cells.len()) {
            return;
        }
        if place != lying && !cells.is_empty() && cells.iter().all(|&cell| room.contains(cell as i32)) {
            visit(ctx, place.0, place.1);
        }
    }
}
