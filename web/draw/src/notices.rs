//! The writing round a position: names, the trump and other counters, scores and dice.

use ludii_ludemes::view::{Colour, Observation};

use crate::cards;
use crate::pieces::Wardrobe;
use crate::pieces::figures::{die, emblem};
use crate::plane::{Rect, Xy, xy};
use crate::seating::{PLATE, Seating};
use crate::svg::{INK, PAPER, Sheet, bordered, fill, fitted_text, ink_on, outlined, panel, pose, put, ring};

const TO_MOVE: Colour = Colour(255, 214, 92);

pub(crate) fn draw(sheet: &mut Sheet, wardrobe: &Wardrobe, seating: &Seating, seen: &Observation, names: &[String]) {
    for &(player, centre) in &seating.plates {
        let given = names.get(player - 1).filter(|name| !name.is_empty());
        let name = given.map_or(wardrobe.player_name(player), String::as_str);
        plate(&mut sheet.body, wardrobe, player, name, centre, seen.mover == Some(player));
    }
    let Some(area) = seating.counters else { return };
    let width = (area.size().x / seen.counters.len().max(1) as f64).min(280.0);
    for (index, (name, value)) in seen.counters.iter().enumerate() {
        let centre = area.centre() + xy((index as f64 - (seen.counters.len() - 1) as f64 / 2.0) * width, 0.0);
        let out = &mut sheet.body;
        panel(out, Rect::centred(centre, xy(width - 10.0, PLATE.y)), 10.0, &bordered(PAPER, INK, 1.0));
        let swatch = cards::named_colour(value).map(|(number, colour)| token(number, colour));
        let sign = cards::suit_sign(value).or(swatch);
        let indent = if sign.is_some() { 40.0 } else { 0.0 };
        pose(centre + xy(32.0 - width / 2.0, 0.0), 0.85).place(out, &sign.unwrap_or_default());
        fitted_text(out, &format!("{name}: {value}"), centre + xy(indent / 2.0, 0.0), 24.0, width - 24.0 - indent, INK);
    }
}

/// A disc in a colour, with the mark that has a number.
fn token(number: usize, colour: Colour) -> String {
    let mut art = String::new();
    outlined(&mut art, &ring(Xy::default(), 17.0), colour, INK, 1.5);
    fill(&mut art, emblem(number), ink_on(colour));
    art
}

/// A player's token and some words. The plate of the player to move is lit and has a heavy border.
fn plate(out: &mut String, wardrobe: &Wardrobe, player: usize, words: &str, centre: Xy, is_to_move: bool) {
    let paint = if is_to_move { bordered(TO_MOVE, INK, 4.0) } else { bordered(PAPER.mixed(INK, 0.1), INK, 0.0) };
    panel(out, Rect::centred(centre, PLATE), PLATE.y / 2.0, &paint);
    pose(centre + xy(23.0 - PLATE.x / 2.0, 0.0), 0.95).place(out, &token(player, wardrobe.player_colour(Some(player))));
    fitted_text(out, words, centre + xy(16.0, 0.0), 26.0, PLATE.x - 62.0, INK);
}

/// Draws the scores and the dice in rows below a picture, and gives its new extent.
pub(crate) fn draw_footer(sheet: &mut Sheet, wardrobe: &Wardrobe, seen: &Observation, mut view: Rect) -> Rect {
    let scores = (1..).zip(seen.scores.iter().flatten()).map(|(player, score)| {
        let (mut art, words) = (String::new(), format!("{}: {score}", wardrobe.player_name(player)));
        plate(&mut art, wardrobe, player, &words, Xy::default(), seen.mover == Some(player));
        art
    });
    let dice = seen.dice.iter().map(|rolled| {
        let mut art = String::new();
        put!(art, r#"<g opacity="{}">{}</g>"#, if rolled.is_used { 0.45 } else { 1.0 }, die(rolled.pips));
        art
    });
    for (items, size) in [(scores.collect::<Vec<_>>(), PLATE + xy(12.0, 20.0)), (dice.collect(), xy(96.0, 104.0))] {
        let scale = (view.size().x / 900.0).clamp(0.5, 1.5);
        let size = size * scale;
        for row in items.chunks(((view.size().x / size.x) as usize).max(1)) {
            for (index, art) in row.iter().enumerate() {
                let x = view.centre().x + (index as f64 - (row.len() - 1) as f64 / 2.0) * size.x;
                pose(xy(x, view.max.y + size.y / 2.0), scale).place(&mut sheet.body, art);
            }
            view.max.y += size.y;
        }
    }
    view
}
