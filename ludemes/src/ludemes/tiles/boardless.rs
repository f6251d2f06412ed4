//! A table with no visible board, on which the pieces grow outwards from the middle.

use ludii_board::{BoardlessTiling, Graph, Landmark};
use ludii_engine::site_set::Bits;

use crate::ludemes::equipment::board::board_item;
use crate::ludemes::equipment::items::Item;
use crate::prelude::*;

keywords!(impl BoardlessTiling = "boardlessTiling");

ludemes!(
    /// A table for tiles that are laid next to each other. It is in fact a large board, whose size may be given.
    #[ludeme("boardless", example = "(boardless Hexagonal)")]
    fn boardless(
        b: &mut Builder,
        tiling: BoardlessTiling,
        size: Option<i32>,
        #[named] large_stack: Option<bool>,
    ) -> Built<Item> {
        b.game.traits.is_boardless = true;
        Ok(board_item(b, SiteType::Cell, None, large_stack, move |b| b.geometry(Graph::boardless(tiling, size))))
    }

    /// The empty cells next to an occupied one. Play begins in the centre.
    #[ludeme("sites Playable", example = "(sites Playable)")]
    fn sites_playable(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Region> {
        let space = b.space(None);
        Ok(b.reading(move |c| c.intrinsic("playable", Effects::Reads, [], move |ctx, []| playable(ctx, space))))
    }
);

fn playable(ctx: &Ctx, space: Space) -> SiteSet {
    let (board, occupied, is_boardless) = (ctx.board(), ctx.state.pieces.occupied(space), ctx.game.traits.is_boardless);
    if !is_boardless && ctx.state.turn.moves == 0 {
        return board.landmark(space.site_type, Landmark::Centre).into();
    }
    let around = Bits::new(occupied)
        .take_while(|_| ctx.spend(8))
        .flat_map(|site| board.steps(space.site_type, site as u32, Direction::Adjacent));
    let mut sites: SiteSet = around.map(|&site| site as i32).chain(is_boardless.then(|| centre(board))).collect();
    sites.subtract(occupied);
    sites
}

/// The first of the cells in the middle of the board.
pub(super) fn centre(board: &Topology) -> i32 {
    board.landmark(SiteType::Cell, Landmark::Centre).first().map_or(OFF, |&cell| cell as i32)
}
