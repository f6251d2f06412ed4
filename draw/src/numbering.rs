//! What an author needs to see on a board: the numbers of its sites, and its tracks.

use ludii_ludemes::view::{Colour, NamedSites, SiteId};

use crate::plane::{Rect, Xy, xy};
use crate::spot::{Form, Spot};
use crate::svg::{INK, LETTER_WIDTH, PAPER, bordered, fill, fitted_text, panel, polygon, polyline, ring, stroke, text};

const TRACKS: [Colour; 6] = [
    Colour(206, 32, 48),
    Colour(20, 84, 210),
    Colour(176, 112, 0),
    Colour(10, 126, 60),
    Colour(134, 44, 180),
    Colour(0, 128, 146),
];
/// How far apart the lines of tracks run, and the most that they spread in all.
const LANE: f64 = 11.0;
const LANES: f64 = 40.0;
const LEGEND_ROW: f64 = 40.0;

/// Writes a site's key on it: in the middle of an edge, and elsewhere clear of the middle of its piece.
pub(crate) fn draw_number(out: &mut String, key: &str, spot: &Spot) {
    let size = (26.0 * spot.scale).clamp(16.0, 26.0);
    let centre =
        spot.centre - if matches!(spot.form, Form::Edge(_)) { Xy::default() } else { xy(22.0, 30.0) * spot.scale };
    let area = Rect::centred(centre, xy(LETTER_WIDTH * key.len() as f64 + 0.5, 1.2) * size);
    panel(out, area, 5.0, &bordered(PAPER, INK, 1.0));
    text(out, key, centre, size, INK);
}

/// Draws each track as a line of arrows from a dot, with a legend below the picture, and gives its new extent.
pub(crate) fn draw_tracks(
    out: &mut String,
    tracks: &[NamedSites],
    centre: impl Fn(&SiteId) -> Option<Xy>,
    mut view: Rect,
) -> Rect {
    let (lane, scale) = (LANE.min(LANES / tracks.len() as f64), (view.size().x / 800.0).max(0.6));
    for ((index, track), &colour) in tracks.iter().enumerate().zip(TRACKS.iter().cycle()) {
        let aside = xy(lane, lane) * (index as f64 - (tracks.len() - 1) as f64 / 2.0);
        draw_arrows(out, &track.sites.iter().filter_map(&centre).map(|at| at + aside).collect::<Vec<_>>(), colour);
        let row = Rect { min: xy(view.min.x, view.max.y + 4.0), max: view.max + xy(0.0, LEGEND_ROW * scale) };
        let owner = track.owner.map_or(String::new(), |owner| format!(" of P{owner}"));
        panel(out, row, 8.0, &bordered(colour, colour, 0.0));
        let words = format!("{}{owner}: {} sites", track.name, track.sites.len());
        fitted_text(out, &words, row.centre(), 22.0 * scale, row.size().x - 16.0, Colour::WHITE);
        view = view.union(row);
    }
    view
}

fn draw_arrows(out: &mut String, points: &[Xy], colour: Colour) {
    let Some(&start) = points.first() else { return };
    let head = |step: &[Xy]| {
        let (middle, bearing) = ((step[0] + step[1]) * 0.5, (step[1] - step[0]).bearing());
        polygon(&[0.0, 140.0, 220.0].map(|degrees| middle + Xy::polar(10.0, bearing + degrees)))
    };
    stroke(out, &polyline(points), PAPER, 7.0);
    stroke(out, &polyline(points), colour, 4.0);
    fill(out, &(points.windows(2).map(head).collect::<String>() + &ring(start, 10.0)), colour);
}
