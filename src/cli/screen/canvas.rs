//! A grid of coloured characters.

use std::collections::BTreeMap;

use anstyle::{RgbColor, Style};
use ludii_rs::view::Colour;

/// A row, counted downwards, and a column. Either may be negative.
pub(super) type Spot = (i32, i32);

/// The least ratio of brightness between a piece and its ground.
const MIN_CONTRAST: f64 = 1.9;

/// Grows to hold whatever is drawn. Every character must be one column wide.
#[derive(Default)]
pub(super) struct Canvas(BTreeMap<Spot, Cell>);

#[derive(Clone, Copy, Default)]
struct Cell {
    character: Option<char>,
    ink: Option<Colour>,
    ground: Option<Colour>,
}

impl Canvas {
    pub(super) fn paint(&mut self, spot: Spot, ground: Colour) {
        self.0.entry(spot).or_default().ground = Some(ground);
    }

    /// Writes rightwards from a spot, over the ground that is there. Text without an ink is faint.
    pub(super) fn write(&mut self, (row, column): Spot, text: &str, ink: Option<Colour>) {
        for (column, character) in (column..).zip(text.chars()) {
            let cell = self.0.entry((row, column)).or_default();
            (cell.character, cell.ink) = (Some(character), ink);
        }
    }

    pub(super) fn character(&self, spot: Spot) -> Option<char> {
        self.0.get(&spot)?.character
    }

    pub(super) fn is_blank(&self, (row, column): Spot, width: i32) -> bool {
        self.0.range((row, column)..(row, column + width)).next().is_none()
    }

    /// The lines of the drawing, with escape codes for the colours.
    pub(super) fn render(&self) -> String {
        let (Some((&(top, _), _)), Some((&(bottom, _), _))) = (self.0.first_key_value(), self.0.last_key_value())
        else {
            return String::new();
        };
        let left = self.0.keys().map(|&(_, column)| column).min().unwrap_or(0);
        (top..=bottom).map(|row| self.render_row(row, left)).collect()
    }

    fn render_row(&self, row: i32, left: i32) -> String {
        let right = self.0.range((row, left)..(row + 1, left)).next_back().map_or(left, |(&(_, last), _)| last + 1);
        let cells: Vec<Cell> = (left..right).map(|at| self.0.get(&(row, at)).copied().unwrap_or_default()).collect();
        let run = |run: &[Cell]| {
            let (style, text) = (run[0].style(), run.iter().map(|cell| cell.character.unwrap_or(' ')));
            format!("{style}{}{style:#}", text.collect::<String>())
        };
        let runs = cells.chunk_by(|one, next| one.style() == next.style()).map(run);
        if cells.is_empty() { "\n".into() } else { format!(" {}\n", runs.collect::<String>()) }
    }
}

impl Cell {
    fn style(&self) -> Style {
        match (self.character, self.ink, self.ground) {
            (None, _, ground) => Style::new().bg_color(ground.map(terminal_colour)),
            (_, Some(ink), Some(ground)) => inked(ink, ground),
            (_, None, Some(ground)) => plain(ground.mixed(opposite(ground), 0.5), ground),
            (_, Some(_), None) => Style::new().bold(),
            (_, None, None) => Style::new().dimmed(),
        }
    }
}

/// Bold text in an ink on a ground. Where they are too alike, one is changed until the text can be read.
pub(super) fn inked(mut ink: Colour, mut ground: Colour) -> Style {
    const STEP: f64 = 0.08;
    let contrast = |one, other| (luminance(one) + 0.05) / (luminance(other) + 0.05);
    // White and black pieces would change sides if they were shaded, so their ground gives way instead.
    let (keeps_ink, from_ink, from_ground) = (is_pale(ink) || luminance(ink) < 0.02, opposite(ink), opposite(ground));
    for _ in 0..(1.0 / STEP) as usize {
        if contrast(ink, ground).max(contrast(ground, ink)) >= MIN_CONTRAST {
            break;
        } else if keeps_ink {
            ground = ground.mixed(from_ink, STEP);
        } else {
            ink = ink.mixed(from_ground, STEP);
        }
    }
    plain(ink, ground).bold()
}

fn plain(ink: Colour, ground: Colour) -> Style {
    Style::new().fg_color(Some(terminal_colour(ink))).bg_color(Some(terminal_colour(ground)))
}

pub(super) fn is_pale(colour: Colour) -> bool {
    luminance(colour) > 0.8
}

/// Black or white, whichever stands out against a colour.
pub(super) fn opposite(colour: Colour) -> Colour {
    if luminance(colour) > 0.15 { Colour::BLACK } else { Colour::WHITE }
}

/// The brightness from 0 to 1, as the eye weighs it.
pub(super) fn luminance(Colour(red, green, blue): Colour) -> f64 {
    let linear = |channel: u8| (f64::from(channel) / 255.0).powf(2.2);
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// The nearest of the 256 colours that every current terminal has.
fn terminal_colour(Colour(red, green, blue): Colour) -> anstyle::Color {
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into()
}
