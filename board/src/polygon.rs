//! Outlines that cut shapes out of tilings.

use std::f64::consts::TAU;

use crate::error::{BoardError, Result};
use crate::geometry::{Bounds, Point, cyclic, encloses, turns_right};

/// The most corners that a polygon may have, which bounds the cost of cutting with it.
const MAX_CORNERS: usize = 1024;

/// A closed outline on the drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    corners: Vec<Point>,
}

impl Polygon {
    /// The outline through `corners`, repeated `rotations` times around the origin. A negative
    /// number repeats them clockwise, in reverse order; zero leaves them as they are.
    pub fn new(mut corners: Vec<Point>, rotations: i32) -> Result<Self> {
        let copies = rotations.unsigned_abs().max(1) as usize;
        if corners.len().max(1).saturating_mul(copies) > MAX_CORNERS {
            return Err(BoardError::Meaningless("a polygon may have at most 1024 corners"));
        }
        for corner in &mut corners {
            *corner = corner.flat().checked()?;
        }
        if rotations < 0 {
            corners.reverse();
        }
        let (given, mut angle) = (corners.len(), 0.0);
        for _ in 1..copies {
            angle += TAU / f64::from(rotations);
            for index in 0..given {
                corners.push(corners[index].rotated(angle));
            }
        }
        Ok(Self { corners })
    }

    pub(crate) fn corners(&self) -> &[Point] {
        &self.corners
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().copied())
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        encloses(&self.corners, point)
    }

    /// The outline with every corner nudged sideways, so that a clockwise one takes in the points
    /// that lie exactly on it.
    pub(crate) fn inflated(&self) -> Self {
        const NUDGE: f64 = 0.1;
        let nudged = |(index, &corner): (usize, &Point)| {
            let [before, after] = [-1, 1].map(|offset| cyclic(&self.corners, index, offset));
            let away = ((corner - before).unit() * NUDGE + (corner - after).unit() * NUDGE) * 0.5;
            if turns_right(before, corner, after) { corner + away } else { corner - away }
        };
        Self { corners: self.corners.iter().enumerate().map(nudged).collect() }
    }
}
