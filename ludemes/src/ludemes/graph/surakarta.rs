//! The Surakarta board, whose tracks follow from its shape.

use ludii_board::{Graph, surakarta_tracks};

use crate::equipment::track::Track;
use crate::ludemes::equipment::board::{board_item, lay_tracks};
use crate::ludemes::equipment::items::{Item, Stage};
use crate::prelude::*;

ludemes!(
    /// A square or triangular grid, played on its vertices, whose lines are joined by loops outside it.
    ///
    /// Each circuit is a pair of tracks, one each way: `Track1F` and `Track1B` for the one along row 1. By default the
    /// circuits begin `from:` row 1, and there are as many `loops:` as fit.
    #[ludeme("surakartaBoard", example = "(surakartaBoard (square 6))")]
    fn surakarta_board(
        b: &mut Builder,
        graph: Later<Graph>,
        #[named] loops: Option<i32>,
        #[named] from: Option<i32>,
        #[named] large_stack: Option<bool>,
    ) -> Built<Item> {
        let board = board_item(b, SiteType::Vertex, None, large_stack, move |b| graph.compile(b));
        Ok(board.and(b, Stage::Fittings, move |b| {
            let circuits = b.geometry(surakarta_tracks(b.board(), loops, from.unwrap_or(1)))?;
            lay_tracks(
                b,
                circuits.iter().map(|way| Track::new(way.name.as_str().into(), 0, true, &way.sites)).collect(),
            );
            Ok(())
        }))
    }
);
