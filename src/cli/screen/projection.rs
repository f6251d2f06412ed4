//! Fits a board's points to the rows and columns of a terminal.

use ludii_rs::view::Point;

use super::canvas::Spot;

/// Coordinates that are closer than this share of the distance between sites are the same.
const SAME: f64 = 0.02;
/// Points lie on a lattice if their distinct coordinates are at least this share of their distance apart.
const LATTICE: f64 = 0.24;
/// The fewest columns that are as long as one row is high. At 2 most fonts would be true to scale.
const MIN_ASPECT: f64 = 1.5;
/// A board that would be taller than this with a row for its lines between each two of its points gets none.
const MAX_ROOMY_ROWS: f64 = 28.0;
const MAX_ROWS: f64 = 100.0;
const MAX_COLUMNS: f64 = 240.0;

pub(super) struct Projection {
    top_left: Point,
    rows_per_unit: f64,
    columns_per_unit: f64,
    /// Whether there are rows for lines between the rows of points.
    pub(super) is_roomy: bool,
}

impl Projection {
    /// The smallest drawing in which points on one row are `pitch` columns apart, unless even that is too large.
    pub(super) fn fit(points: &[Point], pitch: i32, wants_room: bool) -> Option<Self> {
        if points.len() as f64 > MAX_ROWS * MAX_COLUMNS / f64::from(pitch) {
            return None;
        }
        let (across, up) = (Axis::of(points, |point| point.x)?, Axis::of(points, |point| point.y)?);
        let pairs =
            || points.iter().enumerate().flat_map(|(nth, one)| points[..nth].iter().map(move |two| (*one, *two)));
        let extent = across.length().max(up.length());
        let distances = pairs().map(|(one, two)| one.flat_distance(two)).filter(|&distance| distance > extent * 1e-4);
        let spacing = distances.reduce(f64::min).unwrap_or(1.0);

        let is_roomy = wants_room && 2.0 * up.length() / spacing <= MAX_ROOMY_ROWS;
        let rows_per_unit = match up.least_step(spacing) {
            Some(step) if is_roomy && step > 0.6 * spacing => 2.0 / step,
            Some(step) => 1.0 / step,
            None => 1.5 / spacing,
        };
        let top_left = Point::new(across.0[0], up.0[up.0.len() - 1]);
        let mut projection = Self { top_left, rows_per_unit, columns_per_unit: 0.0, is_roomy };

        let beside = pairs().filter(|&(one, two)| projection.spot(one).0 == projection.spot(two).0);
        let gaps = beside.map(|(one, two)| (one.x - two.x).abs()).filter(|&gap| gap > SAME * spacing);
        let pitch = f64::from(pitch + i32::from(is_roomy));
        let needed = gaps.map(|gap| pitch / gap).fold(MIN_ASPECT * rows_per_unit.min(2.0 / spacing), f64::max);
        let step = across.usual_step(spacing);
        projection.columns_per_unit = step.map_or(needed, |step| (needed * step - SAME).ceil() / step);
        let fits =
            up.length() * rows_per_unit <= MAX_ROWS && across.length() * projection.columns_per_unit <= MAX_COLUMNS;
        fits.then_some(projection)
    }

    pub(super) fn spot(&self, point: Point) -> Spot {
        // Halves must all round the same way, whatever the errors of arithmetic.
        let round = |value: f64| (value + 0.5 - SAME).floor() as i32;
        let (down, across) = (self.top_left.y - point.y, point.x - self.top_left.x);
        (round(down * self.rows_per_unit), round(across * self.columns_per_unit))
    }

    /// The spots that a polygon covers. Polygons that tile the board leave no gaps and do not overlap.
    pub(super) fn cover(&self, outline: &[Point]) -> Vec<Spot> {
        let corners = || outline.iter().map(|&corner| self.spot(corner));
        let rows = corners().map(|spot| spot.0).min().unwrap_or(0)..=corners().map(|spot| spot.0).max().unwrap_or(0);
        let columns = corners().map(|spot| spot.1).min().unwrap_or(0)..=corners().map(|spot| spot.1).max().unwrap_or(0);
        let spots = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
        spots.filter(|&spot| encloses(outline, self.point(spot))).collect()
    }

    /// A point in a spot, a little off its middle so that it is on no outline.
    fn point(&self, (row, column): Spot) -> Point {
        let x = self.top_left.x + (f64::from(column) - 0.1) / self.columns_per_unit;
        Point::new(x, self.top_left.y - (f64::from(row) - 0.1) / self.rows_per_unit)
    }
}

/// One coordinate of every point, in rising order.
struct Axis(Vec<f64>);

impl Axis {
    fn of(points: &[Point], coordinate: fn(&Point) -> f64) -> Option<Self> {
        let mut values: Vec<f64> = points.iter().map(coordinate).collect();
        values.sort_by(f64::total_cmp);
        (!values.is_empty()).then_some(Self(values))
    }

    fn length(&self) -> f64 {
        self.0[self.0.len() - 1] - self.0[0]
    }

    /// The gaps between distinct coordinates, the least first, unless they are too narrow to be a lattice's.
    fn gaps(&self, spacing: f64) -> Option<Vec<f64>> {
        let gaps = self.0.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > SAME * spacing);
        let mut gaps: Vec<f64> = gaps.collect();
        gaps.sort_by(f64::total_cmp);
        gaps.extend(gaps.is_empty().then_some(spacing));
        (gaps[0] >= LATTICE * spacing).then_some(gaps)
    }

    fn least_step(&self, spacing: f64) -> Option<f64> {
        Some(self.gaps(spacing)?[0])
    }

    /// The middle gap, so that the stores of a mancala board do not put its holes out of step.
    fn usual_step(&self, spacing: f64) -> Option<f64> {
        self.gaps(spacing).map(|gaps| gaps[(gaps.len() - 1) / 2])
    }
}

/// Whether a ray from the point crosses the outline an odd number of times.
fn encloses(outline: &[Point], point: Point) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = sides.filter(|(from, to)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    });
    crossed.count() % 2 == 1
}
