//! Writes the letters of the columns and the numbers of the rows around a board.

use std::collections::BTreeMap;

use ludii_rs::view::{BoardSite, Point};

use super::canvas::Canvas;
use super::projection::Projection;

/// How far a site may be from the line of its row or column, as a share of the step along it.
const STRAIGHT: f64 = 0.05;
/// A name moves outwards in search of a free spot by this share of a step, at most so many times.
const NUDGE: (f64, i32) = (0.125, 40);

/// The rows, or the columns, of a board on which they are straight and parallel.
pub(super) struct Axis {
    /// Each one's name, and its site that is furthest to the left or, for columns, down.
    starts: Vec<(String, Point)>,
    /// The step outwards from there.
    outwards: Point,
}

impl Axis {
    /// The columns and the rows, unless the labels follow no straight lines.
    pub(super) fn both(sites: &[&BoardSite]) -> Option<[Self; 2]> {
        let columns = Self::of(sites, |label| label.trim_end_matches(char::is_numeric), Point::new(0.0, -1.0));
        let rows = Self::of(sites, |label| label.trim_start_matches(char::is_alphabetic), Point::new(-1.0, 0.0));
        Some([columns?, rows?])
    }

    fn of(sites: &[&BoardSite], name: fn(&str) -> &str, side: Point) -> Option<Self> {
        let mut lines = BTreeMap::<&str, Vec<Point>>::new();
        sites.iter().for_each(|site| lines.entry(name(coordinates(site))).or_default().push(site.centre));
        lines.values_mut().for_each(|line| line.sort_by(|one, two| dot(*two, side).total_cmp(&dot(*one, side))));
        let steps = lines.values().flat_map(|line| line.windows(2)).map(|pair| from_to(pair[1], pair[0]));
        let shortest = steps.min_by(|one, two| dot(*one, *one).total_cmp(&dot(*two, *two)));
        let outwards = shortest.unwrap_or(side);
        let normal = Point::new(outwards.y, -outwards.x);
        let is_straight = |line: &Vec<Point>| {
            line.iter().all(|&point| dot(from_to(line[0], point), normal).abs() < STRAIGHT * dot(normal, normal))
        };
        // Where lines are level or upright, their names line up at the margin.
        let margin = sites.iter().map(|site| dot(site.centre, side)).fold(f64::MIN, f64::max);
        let is_square = dot(normal, side).abs() < STRAIGHT * dot(outwards, side);
        let is_tidy =
            is_square && lines.values().all(|line| is_whole((margin - dot(line[0], side)) / dot(outwards, side)));
        let start = |first: Point| if is_tidy { advance(first, side, margin - dot(first, side)) } else { first };
        let starts = lines.iter().map(|(name, line)| (name.to_string(), start(line[0]))).collect();
        lines.values().all(is_straight).then_some(Self { starts, outwards })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, projection: &Projection) {
        for (name, start) in &self.starts {
            let width = name.len() as i32;
            let spot = |nudges: i32| {
                let (row, column) = projection.spot(advance(*start, self.outwards, 1.0 + NUDGE.0 * f64::from(nudges)));
                (row, column + 1 - width)
            };
            if let Some(spot) = (0..NUDGE.1).map(spot).find(|&spot| canvas.is_blank(spot, width)) {
                canvas.write(spot, name, None);
            }
        }
    }
}

/// A site's label without the word for its type, such as `a1` for `point a1`.
pub(super) fn coordinates(site: &BoardSite) -> &str {
    site.label.rsplit(' ').next().unwrap_or_default()
}

fn is_whole(number: f64) -> bool {
    (number - number.round()).abs() < STRAIGHT
}

fn dot(one: Point, two: Point) -> f64 {
    one.x * two.x + one.y * two.y
}

fn from_to(from: Point, to: Point) -> Point {
    Point::new(to.x - from.x, to.y - from.y)
}

fn advance(from: Point, step: Point, steps: f64) -> Point {
    Point::new(from.x + steps * step.x, from.y + steps * step.y)
}
