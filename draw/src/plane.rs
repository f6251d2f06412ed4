//! Points and rectangles in a picture, where `y` grows downwards.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A point or a size. It prints as two whole numbers, which is fine enough where sites are 100 apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Xy {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

pub(crate) const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Xy {
    /// The point at a distance from the origin, so many degrees clockwise from straight up.
    pub(crate) fn polar(distance: f64, degrees: f64) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        xy(sine, -cosine) * distance
    }

    pub(crate) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The degrees clockwise from straight up.
    pub(crate) fn bearing(self) -> f64 {
        self.x.atan2(-self.y).to_degrees()
    }

    /// This point turned clockwise about the origin, by a whole number of right angles.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        (0..(degrees / 90.0) as u32).fold(self, |point, _| xy(-point.y, point.x))
    }

    pub(crate) fn rounded(self) -> [i32; 2] {
        [self.x.round() as i32, self.y.round() as i32]
    }

    pub(crate) fn distance_to_segment(self, [from, to]: [Self; 2]) -> f64 {
        let (along, offset) = (to - from, self - from);
        let share = (offset.x * along.x + offset.y * along.y) / along.length().powi(2).max(f64::EPSILON);
        (offset - along * share.clamp(0.0, 1.0)).length()
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.rounded();
        write!(f, "{x} {y}")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: Xy,
    pub(crate) max: Xy,
}

impl Rect {
    pub(crate) fn centred(centre: Xy, size: Xy) -> Self {
        Self { min: centre - size * 0.5, max: centre + size * 0.5 }
    }

    /// The smallest rectangle that holds some points, or the origin if there are none.
    pub(crate) fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union).unwrap_or_default()
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: xy(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: xy(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - xy(margin, margin), max: self.max + xy(margin, margin) }
    }

    pub(crate) fn contains(self, point: Xy) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    pub(crate) fn longer_side(self) -> f64 {
        self.size().x.max(self.size().y)
    }

    pub(crate) fn size(self) -> Xy {
        self.max - self.min
    }

    pub(crate) fn centre(self) -> Xy {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn corners(self) -> [Xy; 4] {
        [self.min, xy(self.max.x, self.min.y), self.max, xy(self.min.x, self.max.y)]
    }
}

/// The same for a side whichever way it runs.
pub(crate) fn side_key(side: [Xy; 2]) -> [[i32; 2]; 2] {
    // The nudge keeps ends that lie on a half from being rounded apart by the last bit.
    let mut key = side.map(|end| (end + xy(0.013, 0.013)).rounded());
    key.sort_unstable();
    key
}

/// The sides that only one of some polygons has, each with what came with that polygon.
pub(crate) fn rim<T: Copy>(polygons: impl Iterator<Item = (T, Vec<Xy>)>) -> Vec<(T, [Xy; 2])> {
    let mut unpaired = BTreeMap::new();
    for (tag, corners) in polygons {
        for side in sides(&corners) {
            if unpaired.remove(&side_key(side)).is_none() {
                unpaired.insert(side_key(side), (tag, side));
            }
        }
    }
    unpaired.into_values().collect()
}

/// The sides of a polygon.
pub(crate) fn sides(corners: &[Xy]) -> impl Iterator<Item = [Xy; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}
