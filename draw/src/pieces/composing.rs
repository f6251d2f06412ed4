//! Puts a piece's picture together: its body, and the pictures, letters and marks on it.

use ludii_ludemes::view::{Colour, Face};

use super::PieceArt;
use crate::figures::{Figure, emblem};
use crate::plane::{Xy, xy};
use crate::svg::{INK, PAPER, fill, fitted_text, ink_on, lightness, outlined, pose, ring, stroke};
use crate::symbols;

const SEED: Colour = Colour(238, 226, 196);
const BOXWOOD: Colour = Colour(244, 216, 160);
/// The smallest that a piece with letters on it is drawn.
const LEGIBLE_SCALE: f64 = 0.8;

impl PieceArt {
    /// The picture of a piece that is no card, on a board that is turned by some degrees.
    pub(super) fn compose(&self, face: &Face, degrees: f64) -> String {
        if face.kind.parse::<i32>().is_ok() {
            return self.numeral(&face.kind);
        }
        let (side, tile) = (self.side(face), self.tile(face));
        let mut caption =
            self.captions.get(face.title()).filter(|_| !tile.is_some_and(|tile| tile.speaks_for_itself()));
        let figure = match self.figure(face) {
            None if self.style.board == "shogi" => Figure::Wedge,
            Some(Figure::Beast(_)) if caption.is_some() => Figure::Disc,
            figure => figure.unwrap_or(Figure::Disc),
        };
        let usual = match figure {
            Figure::Seed if side.is_none() => SEED,
            Figure::Wedge if side == Some(1) => BOXWOOD,
            _ => self.player_colour(side),
        };
        let (colour, mut art) = (self.style.fills.of(face).copied().unwrap_or(usual), String::new());
        // A piece that is painted in another colour still shows whose it is.
        let is_repainted = side.is_some() && figure.is_round() && (lightness(colour) - lightness(usual)).abs() > 0.3;
        let ink = if is_repainted { usual } else { ink_on(colour) };
        let (mut scale, mut badge) = (self.scale(face, figure, caption.is_some()), figure.badge());
        let facing = match figure {
            Figure::Wedge => Some(if side == Some(2) { 180.0 } else { 0.0 }),
            _ => self.style.rotations.of(face).copied(),
        };
        // Where one side's pieces are turned to face the other's, all turn with the board.
        let facing = facing
            .or((!self.style.rotations.is_empty() && side.is_some()).then_some(0.0))
            .map_or(0.0, |own| own + degrees);
        if let Some(tile) = tile {
            let body = tile.draw(face, colour, |player| self.player_colour(Some(player)));
            pose(Xy::default(), 1.0).turned(degrees).place(&mut art, &body);
            if tile.has_pips() {
                return art;
            }
            scale = 0.9;
            if tile.speaks_for_itself() {
                badge = tile.is_large().then_some((Xy::default(), 1.3));
            } else if matches!(figure, Figure::Chess(..)) {
                pose(Xy::default(), scale).place(&mut art, &figure.draw(colour));
            }
        } else {
            let mut body = figure.draw(colour);
            if is_repainted {
                stroke(&mut body, &ring(Xy::default(), 40.0), usual, 5.0);
            }
            pose(Xy::default(), scale).turned(facing).place(&mut art, &body);
        }
        let mut prints = String::new();
        figure.draw_beast(&mut prints, colour, ink);
        if self.draw_foregrounds(&mut prints, face, ink, degrees) {
            caption = None;
        }
        if !prints.is_empty() {
            pose(Xy::default(), scale)
                .turned(if matches!(figure, Figure::Beast(_)) { facing } else { 0.0 })
                .place(&mut art, &prints);
        }
        if let Some((centre, size)) = badge {
            self.inscribe(&mut art, face, caption, (centre * scale, size * scale), ink);
        }
        art
    }

    /// A number in a puzzle. Where there are only two, 1 shades its site and 0 crosses it off, and a clue shows through.
    fn numeral(&self, number: &str) -> String {
        let mut art = String::new();
        match number {
            "1" if self.is_binary => art.push_str(r#"<circle r="34" opacity=".6"/>"#),
            "0" if self.is_binary => {
                art.push_str(r#"<path d="M-20-20L20 20M20-20L-20 20" stroke="red" stroke-width="3" opacity=".55"/>"#)
            }
            _ => fitted_text(&mut art, number, Xy::default(), 58.0, 84.0, INK),
        }
        art
    }

    fn scale(&self, face: &Face, figure: Figure, has_caption: bool) -> f64 {
        let asked = self.style.scales.of(face).map_or(1.0, |scale| (scale / self.full_scale.min(1.0)).clamp(0.3, 1.0));
        match &*face.kind {
            // Our pawns are already smaller than the pieces that a description scales them against.
            "Pawn" if figure == Figure::Peg => 1.1,
            "Pawn" => 1.0,
            "Dot" => asked.clamp(0.45, 0.6),
            _ if has_caption && self.figure(face).is_none() => asked.max(LEGIBLE_SCALE),
            _ => asked,
        }
    }

    /// Draws the pictures that the description puts on a piece, and tells whether any is of letters.
    fn draw_foregrounds(&self, out: &mut String, face: &Face, ink: Colour, degrees: f64) -> bool {
        let mut has_letters = false;
        for decal in self
            .style
            .foregrounds
            .all(face)
            .filter(|decal| !decal.image.eq_ignore_ascii_case(&face.kind) || symbols::is_plain(decal))
        {
            let scale = 0.8 * decal.scale[0].clamp(0.1, 1.0);
            let Some(art) = symbols::draw(decal, scale, ink) else { continue };
            let [x, y] = decal.offset.map(|offset| 30.0 * offset.clamp(-1.0, 1.0));
            pose(xy(x, y), scale).turned(symbols::angle(decal, degrees)).place(out, &art);
            has_letters |= art.starts_with("<text");
        }
        has_letters
    }

    /// Writes a piece's caption, its number and its owner's mark, about a centre and at a size.
    fn inscribe(
        &self,
        art: &mut String,
        face: &Face,
        caption: Option<&String>,
        (centre, size): (Xy, f64),
        ink: Colour,
    ) {
        let number = self.number(face).map(|number| number.to_string());
        let words = caption.or(number.as_ref());
        if let Some(words) = words {
            fitted_text(art, words, centre, 34.0 * size, 48.0 * size, ink);
        }
        if let Some(number) = number.as_ref().filter(|_| caption.is_some()) {
            outlined(art, &ring(xy(-30.0, -30.0), 16.0), PAPER, INK, 2.0);
            fitted_text(art, number, xy(-30.0, -30.0), 22.0, 28.0, INK);
        }
        if let Some(side) = self.side(face).filter(|_| self.has_emblems) {
            let mut mark = String::new();
            fill(&mut mark, emblem(side), ink);
            let place = if words.is_some() { pose(xy(0.0, 24.0 * size), 0.46 * size) } else { pose(centre, size) };
            place.place(art, &mark);
        }
    }
}
