//! The curved lines of round boards.

use std::collections::BTreeMap;

use crate::plane::{Xy, side_key, sides};

/// The distance from one point of an arc to the next. With less, the rounding of the points would show.
const STEP: f64 = 22.0;
const MOST_STEPS: f64 = 90.0;

/// The centre of each arc, by its ends.
#[derive(Default)]
pub(super) struct Arcs(BTreeMap<[[i32; 2]; 2], Xy>);

impl Arcs {
    /// Arcs run round the middle of them all or round the origin. One whose ends fit neither stays straight.
    pub(super) fn new(ends: &[[Xy; 2]]) -> Self {
        let middle = ends.iter().flatten().fold(Xy::default(), |sum, &end| sum + end) * (0.5 / ends.len() as f64);
        let centred = |&[from, to]: &[Xy; 2]| {
            let fits = |&centre: &Xy| ((from - centre).length() - (to - centre).length()).abs() < 1.0;
            Some((side_key([from, to]), [Xy::default(), middle].into_iter().find(fits)?))
        };
        Self(ends.iter().filter_map(centred).collect())
    }

    /// The points along a line, with both of its ends.
    pub(super) fn line(&self, [from, to]: [Xy; 2]) -> Vec<Xy> {
        let Some(&centre) = self.0.get(&side_key([from, to])) else { return vec![from, to] };
        let (start, radius) = ((from - centre).bearing(), (from - centre).length());
        let sweep = ((to - centre).bearing() - start + 180.0).rem_euclid(360.0) - 180.0;
        let steps = (sweep.abs().to_radians() * radius / STEP).ceil().clamp(1.0, MOST_STEPS);
        (0..=steps as u32).map(|step| centre + Xy::polar(radius, start + sweep * f64::from(step) / steps)).collect()
    }

    /// The points round a cell.
    pub(super) fn outline(&self, corners: &[Xy]) -> Vec<Xy> {
        sides(corners).flat_map(|side| self.line(side).into_iter().skip(1)).collect()
    }
}
