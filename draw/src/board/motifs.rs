//! What the styles of well-known families print on their boards.

use ludii_ludemes::view::{Colour, SiteId};

use super::{DARK_WOOD, Plan};
use crate::plane::{Rect, Xy, xy};
use crate::spot::Surface;
use crate::svg::{INK, PAPER, darker, fill, polygon, polyline, pose, put, ring, stroke, text};
use crate::symbols;

const SNAKES: [Colour; 3] = [Colour(58, 150, 84), Colour(204, 78, 62), Colour(116, 88, 180)];

pub(super) fn draw(plan: &Plan, surface: &mut Surface) {
    let (grid, out) = (plan.grid(), &mut surface.art);
    let lines = (grid.size() * plan.site_width.recip()).rounded();
    match plan.style.board.as_str() {
        "sudoku" | "ultimatetictactoe" => draw_boxes(plan, out),
        "tafl"
            if plan.layout.graphics.symbols.iter().all(|(_, at, _)| (plan.at(*at) - grid.centre()).length() > 1.0) =>
        {
            pose(grid.centre(), 1.0).place(out, &symbols::stand_in(DARK_WOOD));
        }
        "xiangqi" | "janggi" if lines == [8, 9] => draw_palaces(plan, out),
        "snakesandladders" => draw_links(plan, surface),
        _ => {}
    }
}

/// Parts a square of n² rows into n × n boxes.
fn draw_boxes(plan: &Plan, out: &mut String) {
    let (Rect { min, max }, boxes) = (plan.grid(), plan.layout.cells.len().isqrt().isqrt());
    for cut in (1..boxes).map(|index| min + (max - min) * (index as f64 / boxes as f64)) {
        let lines = [[xy(cut.x, min.y), xy(cut.x, max.y)], [xy(min.x, cut.y), xy(max.x, cut.y)]];
        stroke(out, &lines.map(|line| polyline(&line)).concat(), DARK_WOOD, 8.0);
    }
}

/// The crosses in the palaces, and in Xiangqi the river.
fn draw_palaces(plan: &Plan, out: &mut String) {
    let (grid, step) = (plan.grid(), plan.site_width);
    for centre in [-3.5, 3.5].map(|rows| grid.centre() + xy(0.0, rows * step)) {
        let arms = [xy(step, step), xy(step, -step)].map(|arm| polyline(&[centre - arm, centre + arm]));
        stroke(out, &arms.concat(), darker(DARK_WOOD, 0.3), 3.0);
    }
    if plan.style.board == "xiangqi" {
        let river = Rect::centred(grid.centre(), xy(grid.size().x - 3.0, step - 20.0));
        fill(out, &polygon(&river.corners()), Colour(158, 196, 206));
    }
}

/// The loops round the corners of a square grid, along which Surakarta's pieces capture. Gives the area that they need.
pub(super) fn loops(plan: &Plan) -> Option<(String, Rect)> {
    let (grid, step) = (plan.grid(), plan.site_width);
    let [across, down] = (grid.size() * step.recip()).rounded();
    if plan.style.board != "surakarta" || across != down || across < 3 {
        return None;
    }
    let (rings, mut data) = ((across - 1) / 2, String::new());
    for (corner, turn) in grid.corners().into_iter().zip([180.0, 270.0, 0.0, 90.0]) {
        for radius in (1..=rings).map(|ring| f64::from(ring) * step) {
            let [from, to] = [turn, turn + 270.0].map(|degrees| corner + Xy::polar(radius, degrees));
            put!(data, "M{from}A{radius:.0} {radius:.0} 0 1 1 {to}");
        }
    }
    Some((data, grid.grown(f64::from(rings) * step + 20.0)))
}

/// Numbers the fields along the track. A link that leads ahead is a ladder, and one that leads back is a snake.
fn draw_links(plan: &Plan, Surface { art: out, spots, .. }: &mut Surface) {
    let track = plan.layout.tracks.first().map_or(&[][..], |track| &track.sites);
    for (number, spot) in (1..).zip(track.iter().filter_map(|site| spots.get(site))) {
        text(out, &format!("{number}"), spot.centre - xy(26.0, 33.0), 20.0, DARK_WOOD);
    }
    let place = |site: &SiteId| Some((track.iter().position(|own| own == site), spots.get(site)?.centre));
    for ([from, to], &colour) in plan.layout.links.iter().zip(SNAKES.iter().cycle()) {
        match place(from).zip(place(to)) {
            Some(((start, foot), (end, top))) if start < end => draw_ladder(out, foot, top),
            Some(((_, head), (_, tail))) => draw_snake(out, head, tail, colour),
            None => {}
        }
    }
}

fn draw_ladder(out: &mut String, foot: Xy, top: Xy) {
    let (along, across) = (top - foot, Xy::polar(14.0, (top - foot).bearing() + 90.0));
    let rungs = (along.length() / 30.0).ceil();
    let middles = (0..rungs as u32).map(|rung| foot + along * ((f64::from(rung) + 0.5) / rungs));
    let rails = [across, across * -1.0].map(|side| polyline(&[foot + side, top + side]));
    let data: String = middles.map(|middle| polyline(&[middle - across, middle + across])).chain(rails).collect();
    stroke(out, &data, DARK_WOOD, 8.0);
    stroke(out, &data, Colour(206, 150, 78), 4.0);
}

fn draw_snake(out: &mut String, head: Xy, tail: Xy, colour: Colour) {
    let (along, bearing) = (tail - head, (tail - head).bearing());
    let (bends, steps) = ((along.length() / 110.0).ceil().max(2.0), (along.length() / 8.0).ceil().clamp(2.0, 200.0));
    let side = |sign: f64| {
        (0..=steps as u32).map(move |step| {
            let share = f64::from(step) / steps;
            let sway = 20.0 * (share * bends * std::f64::consts::PI).sin();
            head + along * share + Xy::polar(sway + sign * 11.0 * (1.0 - share.powi(3)), bearing + 90.0)
        })
    };
    fill(out, &polygon(&side(1.0).chain(side(-1.0).rev()).collect::<Vec<_>>()), colour);
    fill(out, &ring(head, 18.0), colour);
    let eyes = |radius| [120.0, 240.0].map(|degrees| ring(head + Xy::polar(9.0, bearing + degrees), radius)).concat();
    fill(out, &eyes(5.0), PAPER);
    fill(out, &eyes(2.0), INK);
}
