//! Finds the corners of an outline by smoothing it.
//!
//! Smoothing leaves a straight side where it is and flattens the teeth of a tiling, but it cuts off a corner. So the
//! corners are the vertices that stand furthest off the smoothed outline. The constants are fitted to the corners that
//! games need on the boards of Ludii's library.

use crate::geometry::{Point, cyclic};

/// What the vertices one, two, three and four places away count in smoothing. The second ones count most, since on a
/// toothed side they are the nearest that lie as the vertex itself does.
const WEIGHTS: [f64; 4] = [2.0, 9.0, 5.0, 1.0];

/// How far a convex corner lies outside the smoothed outline at least, and a concave one inside.
const LEAST_OFFSETS: [f64; 2] = [0.3, -0.22];

/// Neighbours whose offsets differ by less than this share make one blunt corner.
const BLUNT: f64 = 0.04;

/// A polygon with no more vertices than this has no room for teeth or for vertices along its sides.
const PLAIN_POLYGON: usize = 5;

/// The places along an anticlockwise outline that are convex corners, and those that are concave ones.
pub(super) fn corners(outline: &[Point]) -> [Vec<usize>; 2] {
    if outline.len() <= PLAIN_POLYGON {
        return [(0..outline.len()).collect(), Vec::new()];
    }
    let offsets = Vec::from_iter((0..outline.len()).map(|place| offset(outline, place)));
    LEAST_OFFSETS.map(|least| {
        let stands_out = |&place: &usize| {
            let [before, own, after] = [-1, 0, 1].map(|step| cyclic(&offsets, place, step) / least);
            own >= 1.0 && own >= (1.0 - BLUNT) * before.max(after)
        };
        (0..outline.len()).filter(stands_out).collect()
    })
}

/// How far a vertex lies outside the smoothed outline. A loose end, which has no inside, counts as a notch.
fn offset(outline: &[Point], place: usize) -> f64 {
    const NO_LENGTH: f64 = 1e-6;
    let total: f64 = WEIGHTS.iter().sum();
    let [behind, ahead] = [-1, 1].map(|way| {
        let weighted = (1..).zip(WEIGHTS).map(|(steps, weight)| cyclic(outline, place, way * steps) * (weight / total));
        weighted.fold(Point::default(), |sum, point| sum + point).flat()
    });
    let here = outline[place].flat();
    // The centripetal tangent, which keeps its way where the vertices on one side lie much further apart.
    let damped = |leg: Point| leg.unit() * leg.length().sqrt();
    let (shift, course) = (here - Point::mean([behind, ahead]), damped(here - behind) + damped(ahead - here));
    if course.length() < NO_LENGTH { -shift.length() } else { shift.cross(course.unit()) }
}
