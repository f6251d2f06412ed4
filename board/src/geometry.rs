//! Points, and the plane geometry that boards are measured with.
//!
//! Site numbers come from sorting and comparing these values, so the order of the floating-point
//! operations is part of the contract: an algebraically equal formula may break a tie differently.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use crate::error::{BoardError, MAX_COORDINATE, Result};

/// Areas and determinants below this count as zero.
pub(crate) const EPSILON: f64 = 1e-7;

/// A position, with `y` rising northwards and `z` upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Distance to the east.
    pub x: f64,
    /// Distance to the north.
    pub y: f64,
    /// Height.
    pub z: f64,
}

impl Point {
    /// A point at height zero.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y, z: 0.0 }
    }

    /// The distance in space.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The distance on the drawing, ignoring height.
    pub fn flat_distance(self, other: Self) -> f64 {
        (other - self).flat().length()
    }

    pub(crate) fn polar(radius: f64, angle: f64) -> Self {
        Self::new(radius * angle.cos(), radius * angle.sin())
    }

    pub(crate) fn checked(self) -> Result<Self> {
        let in_range = [self.x, self.y, self.z].iter().all(|value| value.abs() <= MAX_COORDINATE);
        if in_range { Ok(self) } else { Err(BoardError::BadCoordinate) }
    }

    /// Rounded to the precision in which descriptions hold their numbers.
    pub(crate) fn single_precision(self) -> Self {
        let round = |value: f64| f64::from(value as f32);
        Self { x: round(self.x), y: round(self.y), z: round(self.z) }
    }

    pub(crate) fn flat(self) -> Self {
        Self::new(self.x, self.y)
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// Positive if `other` points to the left of `self`.
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(crate) fn unit(self) -> Self {
        let length = self.length();
        if length < EPSILON { self } else { self.divided(length) }
    }

    fn divided(self, divisor: f64) -> Self {
        Self { x: self.x / divisor, y: self.y / divisor, z: self.z / divisor }
    }

    /// The angle from east to `other`, anticlockwise, in `-π..=π`.
    pub(crate) fn angle_to(self, other: Self) -> f64 {
        // The portable function rounds as Java's does, and alike on every platform.
        libm::atan2(other.y - self.y, other.x - self.x)
    }

    /// Turned anticlockwise about the origin.
    pub(crate) fn rotated(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.y * cos + self.x * sin)
    }

    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// Whether the offsets along the three axes add up to less than `tolerance`.
    pub(crate) fn coincides(self, other: Self, tolerance: f64) -> bool {
        let offset = other - self;
        offset.x.abs() + offset.y.abs() + offset.z.abs() < tolerance
    }

    /// The distance on the drawing to the endless line through `a` and `b`.
    pub(crate) fn distance_to_line(self, a: Self, b: Self) -> f64 {
        let along = (b - a).flat();
        if along.x.abs() + along.y.abs() < EPSILON {
            return self.flat_distance(a);
        }
        let area = along.cross(self - a);
        (area * area / along.dot(along)).sqrt()
    }

    /// The mean of some points, or the origin if there are none.
    pub(crate) fn mean(points: impl IntoIterator<Item = Self>) -> Self {
        let add = |(sum, count): (Self, f64), point| (sum + point, count + 1.0);
        let (sum, count) = points.into_iter().fold((Self::default(), 0.0), add);
        sum.divided(count.max(1.0))
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// The smallest upright rectangle around some points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Bounds {
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let join = |a: Self, b: Self| Self {
            min: Point::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: Point::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        };
        let each = points.into_iter().map(|point| Self { min: point.flat(), max: point.flat() });
        each.reduce(join).unwrap_or_default()
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn middle(self) -> Point {
        self.min + self.size() * 0.5
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        const SLACK: f64 = 1e-4;
        self.min.x <= other.max.x + SLACK
            && other.min.x <= self.max.x + SLACK
            && self.min.y <= other.max.y + SLACK
            && other.min.y <= self.max.y + SLACK
    }
}

/// Orders numbers, with both zeros equal.
pub(crate) fn compare(a: f64, b: f64) -> Ordering {
    (a + 0.0).total_cmp(&(b + 0.0))
}

/// Sorts by a key that is computed once per item, keeping the order of ties.
pub(crate) fn sort_by_score<T: Copy>(items: &mut [T], score: impl Fn(T) -> f64) {
    if items.len() < 2 {
        return;
    }
    let mut scored: smallvec::SmallVec<[(f64, T); 16]> = items.iter().map(|&item| (score(item), item)).collect();
    scored.sort_by(|a, b| compare(a.0, b.0));
    for (slot, (_, item)) in items.iter_mut().zip(scored) {
        *slot = item;
    }
}

/// The first of the items with the lowest score.
pub(crate) fn lowest<T: Copy>(items: impl IntoIterator<Item = T>, score: impl Fn(T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(item), item));
    scored.min_by(|a, b| compare(a.0, b.0)).map(|(_, item)| item)
}

/// Each item with the one after it, and the last with the first.
pub(crate) fn cyclic_pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().copied().zip(items.iter().copied().cycle().skip(1))
}

/// The item `offset` places after the one at `index`, wrapping round.
pub(crate) fn cyclic<T: Copy>(items: &[T], index: usize, offset: isize) -> T {
    items[(index as isize + offset).rem_euclid(items.len() as isize) as usize]
}

/// Whether the path `a`, `b`, `c` goes straight on or turns right.
pub(crate) fn turns_right(a: Point, b: Point, c: Point) -> bool {
    (b - a).cross(c - a) < EPSILON
}

/// The tangent of the angle by which the path `a`, `b`, `c` bends on the drawing: zero when it is
/// straight, and infinite from a right angle on.
pub(crate) fn bend(a: Point, b: Point, c: Point) -> f64 {
    let (before, after) = ((b - a).flat(), (c - b).flat());
    let ahead = before.dot(after);
    if ahead <= 0.0 { f64::INFINITY } else { (before.cross(after) / ahead).abs() }
}

/// How far along each of two segments their lines meet, unless they are parallel.
pub(crate) fn meeting([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<[f64; 2]> {
    let (first, second, gap) = (b - a, d - c, c - a);
    let determinant = second.cross(first);
    let scale = 1.0 / determinant;
    (determinant.abs() >= EPSILON).then(|| [second.cross(gap) * scale, first.cross(gap) * scale])
}

/// Whether a ray running west from `point` crosses the outline an odd number of times.
pub(crate) fn encloses(outline: &[Point], point: Point) -> bool {
    let crosses = |&(from, to): &(Point, Point)| {
        (from.y < point.y) != (to.y < point.y)
            && from.x.min(to.x) <= point.x
            && to.x + (point.y - to.y) / (from.y - to.y) * (from.x - to.x) < point.x
    };
    cyclic_pairs(outline).filter(crosses).count() % 2 == 1
}

/// Which of `sectors` equal sectors holds `angle`, counting anticlockwise from one centred on east.
pub(crate) fn sector(angle: f64, sectors: usize) -> usize {
    use std::f64::consts::TAU;
    let width = TAU / sectors as f64;
    let angle = if angle < 0.0 { angle + TAU } else { angle };
    ((angle + width / 2.0) / width) as usize % sectors
}
