//! The trays that hold the hands of a board game.

use ludii_ludemes::view::{Colour, Hand, Layout, Observation};

use super::block::{Block, Item};
use super::{GAP, Seating, counters};
use crate::pieces::PieceArt;
use crate::plane::{Rect, Xy, xy};
use crate::spot::{Form, UNIT};

const TRAY: Colour = Colour(214, 198, 168);
const NAME: Xy = xy(200.0, 52.0);
/// The length of the board beside which trays have their natural size. They grow and shrink with it.
const USUAL_BOARD: f64 = 850.0;
/// How far trays shrink to save a row.
const SQUEEZE: [f64; 5] = [1.0, 0.9, 0.8, 0.7, 0.62];

#[derive(Clone, Debug)]
pub(crate) struct Trays {
    hands: Vec<Hand>,
    /// The player of two whose tray may go above the board.
    opposite: Option<usize>,
    /// The size of a site, where 1 is that for a usual piece.
    site_scale: f64,
    counters: usize,
}

impl Trays {
    pub(crate) fn new(layout: &Layout, piece_art: &PieceArt, bottom: usize) -> Self {
        let opposite = (layout.graphics.player_colours.len() == 2).then_some(3 - bottom);
        Self {
            hands: layout.hands.clone(),
            opposite,
            counters: layout.counters,
            site_scale: if piece_art.longest_tile() > UNIT { 1.5 } else { 1.0 },
        }
    }

    /// The trays with only the sites that are occupied, and one that is free.
    pub(crate) fn trimmed(&self, seen: &Observation) -> Self {
        let mut trays = self.clone();
        for Hand { sites, .. } in &mut trays.hands {
            let free = sites.iter().copied().rfind(|site| !seen.sites.contains_key(site));
            sites.retain(|site| seen.sites.contains_key(site) || Some(*site) == free);
        }
        trays
    }

    /// Puts the trays in one row below a board if they fit, and otherwise the opposite player's above it.
    pub(crate) fn round(&self, board: Rect) -> Seating {
        let ratio = board.longer_side() / USUAL_BOARD;
        let natural = ratio.min(ratio.sqrt()).max(0.5);
        let width = board.size().x.max(4.5 * UNIT * natural);
        let row = |hands: &[&Hand], scale: f64, width: f64| {
            Block::flow(hands.iter().map(|hand| self.tray(hand, scale, width)), width, GAP * scale)
        };
        let fitting = |hands: &[&Hand]| {
            SQUEEZE.into_iter().map(|share| share * natural).find(|&scale| row(hands, scale, 1e9).size.x <= width)
        };
        let fits_one_row = fitting(&self.hands.iter().collect::<Vec<_>>()).is_some();
        let (above, below): (Vec<_>, Vec<_>) =
            self.hands.iter().partition(|hand| hand.owner.is_some() && hand.owner == self.opposite && !fits_one_row);
        let scale = fitting(&below).unwrap_or(0.7 * natural);
        let rows = [
            row(&above, scale, width),
            Block::of(board.size(), Item::Board),
            row(&below, scale, width),
            counters(self.counters, width),
        ];
        Seating::arrange(Block::column(rows, GAP * scale), board, TRAY)
    }

    fn tray(&self, hand: &Hand, scale: f64, width: f64) -> Block {
        let (size, margin) = (xy(UNIT, UNIT) * (scale * self.site_scale), 8.0 * scale);
        let site =
            |&id| Block::of(size, Item::Site { id, size, scale: size.x / UNIT, form: Form::Tray, is_marked: true });
        let plate = hand.owner.map(|owner| Block::of(NAME * scale, Item::Plate(owner, NAME * scale)));
        Block::flow(plate.into_iter().chain(hand.sites.iter().map(site)), width - 2.0 * margin, 6.0 * scale)
            .on_ground(margin)
    }
}
