//! What `(metadata (graphics …))` asks for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Colour, Decal, Point, SiteId};

/// How a description would like to be drawn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Graphics {
    /// From `(board Style …)`, or else what suits the equipment.
    pub style: BoardStyle,
    /// Each player's colour, the first player's first, from `(player Colour …)` or by default.
    pub player_colours: Vec<Colour>,
    /// Each player's name, the first player's first, from `(player Name …)` or else such as `P1`.
    pub player_names: Vec<String>,
    /// The sites that `(region Colour …)` paints.
    pub site_colours: BTreeMap<SiteId, Colour>,
    /// What `(show Symbol …)` puts on the board: each picture's name, its place and its `scale:`.
    pub symbols: Vec<(Arc<str>, Point, f64)>,
    /// The whole look of each of [`Self::symbols`], in the same order.
    pub symbol_decals: Vec<Decal>,
    /// Whether `(show Piece State)` asks for the states of pieces to be shown.
    pub shows_state: bool,
    /// Whether `(show Piece Value)` asks for the values of pieces to be shown.
    pub shows_value: bool,
    /// The kinds of piece that are turned over to show a player's side. Their state is that player.
    pub two_sided: Vec<Arc<str>>,
}

/// The general look of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardStyle {
    /// Cells, or points joined by lines.
    #[default]
    Plain,
    /// Light and dark cells.
    Chequered,
    /// Holes or points that hold heaps, with no lines between them.
    Pits,
}
