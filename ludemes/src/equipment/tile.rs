//! Tiles: pieces that cover several cells, or that have paths drawn on them.

use std::sync::OnceLock;

use crate::eval::prelude::*;

/// The ways in which each walk of a large piece can be turned.
const TURNS: usize = 4;

#[derive(Default)]
pub(crate) struct Tile {
    /// The cells that it covers, as walks from its site. The piece's state picks a walk and where it starts to.
    pub(crate) walks: Vec<Vec<Turtle>>,
    pub(crate) paths: Vec<TilePath>,
    /// The pips on the two halves of a domino.
    pub(crate) pips: Option<[i32; 2]>,
    /// For each state and each cell, the covered cells.
    footprints: OnceLock<Vec<Vec<Box<[u32]>>>>,
}

/// A coloured line between two sides of a tile.
#[derive(Clone, Copy)]
pub(crate) struct TilePath {
    /// Each end's side, counted clockwise from the top, and its slot on that side.
    pub(crate) ends: [(i32, i32); 2],
    pub(crate) colour: i32,
}

impl Tile {
    pub(crate) fn new(walks: Vec<Vec<Turtle>>, paths: Vec<TilePath>, pips: Option<[i32; 2]>) -> Self {
        Self { walks, paths, pips, footprints: OnceLock::new() }
    }

    pub(crate) fn states(&self) -> std::ops::Range<u16> {
        0..(self.walks.len() * TURNS) as u16
    }

    /// The cells that the tile covers from a cell, that one first, or none if it would leave the board.
    pub(crate) fn footprint(&self, board: &Topology, cell: i32, state: u16) -> &[u32] {
        let cells = 0..board.count(SiteType::Cell) as u32;
        let of_state = |state| cells.clone().map(|cell| self.trace(board, cell, state).unwrap_or_default()).collect();
        let footprints = self.footprints.get_or_init(|| self.states().map(of_state).collect());
        footprints.get(usize::from(state)).and_then(|cells| cells.get(cell as usize)).map_or(&[], |cells| cells)
    }

    /// The ticks of fuel that tracing the footprints on one cell takes.
    pub(crate) fn cost_per_cell(&self) -> usize {
        self.walks.iter().map(|walk| TURNS * (32 + walk.len().pow(2) / 2)).sum()
    }

    fn trace(&self, board: &Topology, cell: u32, state: u16) -> Option<Box<[u32]>> {
        let facings = board.supported_directions(SiteType::Cell, Relation::Orthogonal);
        let facing = facings[usize::from(state).checked_rem(facings.len())?];
        let (walk, mut covered) = (self.walks.get(usize::from(state) / facings.len())?, vec![cell]);
        for length in 1..=walk.len() {
            let reached = board.walk(SiteType::Cell, cell, facing, &walk[..length])?;
            if !covered.contains(&reached) {
                covered.push(reached);
            }
        }
        Some(covered.into())
    }
}

impl<'a> Ctx<'a> {
    /// The tile that a component is, if it covers several cells.
    #[inline]
    pub(crate) fn large_piece(&self, what: u16) -> Option<&'a Tile> {
        self.game
            .traits
            .has_large_pieces
            .then(|| self.equipment().component(what).tile.as_deref().filter(|tile| !tile.walks.is_empty()))?
    }

    /// The cells that the large piece on a site covers.
    pub(crate) fn covered_from(&self, slot: Slot) -> &'a [u32] {
        let piece = self.state.pieces.top(slot);
        let cells = self
            .large_piece(piece.what)
            .map_or(&[][..], |tile| tile.footprint(self.board(), slot.0 as i32, piece.state));
        self.spend(4 * cells.len());
        cells
    }

    /// Makes the cells under a large piece count as not empty, although they hold no piece.
    ///
    /// Those of a domino get the pips of their half as their value, and its number as their count.
    pub(crate) fn cover(&mut self, slot: Slot) {
        let (what, cells) = (self.state.pieces.top(slot).what, self.covered_from(slot));
        let pips = self.large_piece(what).and_then(|tile| tile.pips);
        for (index, &cell) in cells.iter().enumerate() {
            self.state.modify(Slot(cell), None, |piece| match pips {
                Some(pips) => (piece.count, piece.value) = (what, pips[2 * index / cells.len()]),
                None => piece.count = 1,
            });
        }
    }

    /// Moves a large piece, and lays it down in a state.
    pub(crate) fn move_large_piece(&mut self, from: Slot, to: Slot, state: u16) {
        let moved = self.state.pieces.top(from);
        if moved.count <= 1 {
            self.covered_from(from)
                .iter()
                .for_each(|&cell| self.state.modify(Slot(cell), None, |piece| piece.count = 0));
        }
        self.state.put(from, if moved.count <= 1 { Piece::NONE } else { Piece { count: moved.count - 1, ..moved } });
        self.state.put(to, Piece { count: 1, state, ..moved });
        self.cover(to);
    }
}
