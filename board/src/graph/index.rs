//! A spatial hash of numbered points.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::geometry::Point;

/// Finds the points near a place without looking at all of them.
#[derive(Clone, Debug)]
pub(crate) struct PointIndex {
    /// The side of a bucket. Searches are quick when their radius is no larger.
    pitch: f64,
    buckets: FxHashMap<(i64, i64), SmallVec<[u32; 4]>>,
}

impl Default for PointIndex {
    fn default() -> Self {
        Self::new(1.0, [])
    }
}

impl PointIndex {
    /// An index of `points`, numbered from zero.
    pub(crate) fn new(pitch: f64, points: impl IntoIterator<Item = Point>) -> Self {
        let mut index = Self { pitch, buckets: FxHashMap::default() };
        for (id, point) in (0..).zip(points) {
            index.insert(id, point);
        }
        index
    }

    pub(crate) fn insert(&mut self, id: u32, point: Point) {
        let key = (self.bucket(point.x), self.bucket(point.y));
        self.buckets.entry(key).or_default().push(id);
    }

    /// The number of points in the bucket that holds `point`.
    pub(crate) fn crowd_at(&self, point: Point) -> usize {
        self.buckets.get(&(self.bucket(point.x), self.bucket(point.y))).map_or(0, SmallVec::len)
    }

    /// Every point within `radius` of `centre` on the drawing, and some more, in no fixed order.
    pub(crate) fn candidates(&self, centre: Point, radius: f64) -> impl Iterator<Item = u32> {
        let span = move |middle: f64| self.bucket(middle - radius)..=self.bucket(middle + radius);
        span(centre.x)
            .flat_map(move |x| span(centre.y).filter_map(move |y| self.buckets.get(&(x, y))))
            .flatten()
            .copied()
    }

    /// Buckets are centred on whole numbers, where most vertices lie.
    fn bucket(&self, coordinate: f64) -> i64 {
        (coordinate / self.pitch + 0.5).floor() as i64
    }
}
