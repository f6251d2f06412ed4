//! The tilings with more than one kind of regular polygon, each as a lattice and a motif.

use std::f64::consts::{PI, SQRT_2, TAU};

use super::hex::HEXAGON;
use super::lattice::{Lattice, Node, Outline, ROOT_3, block, hexagon, nodes};
use super::square::STRIDES;
use crate::error::{Result, dimension};
use crate::geometry::Point;
use crate::graph::{Basis, Graph};
use crate::names::named_enum;

named_enum! {
    /// A tiling, named by the numbers of sides of the polygons that meet at a vertex.
    Tiling {
        /// Dodecagons and triangles.
        T31212,
        /// Hexagonal rosettes of squares and triangles, set among more triangles.
        #[allow(non_camel_case_types)]
        T333333_33434,
        /// Hexagons, each surrounded by triangles.
        T33336,
        /// Rows of squares between rows of triangles.
        T33344,
        /// Squares and pairs of triangles, whose dual is the Cairo tiling.
        T33434,
        /// Hexagons ringed by squares and triangles, as in Kensington.
        T3464,
        /// Hexagons and triangles that meet at their corners.
        T3636,
        /// Dodecagons, hexagons and squares.
        T4612,
        /// Octagons and squares.
        T488,
    }
}

/// The height of a triangle with sides of one unit.
const RISE: f64 = ROOT_3 / 2.0;

/// The width of an octagon with sides of one unit.
const OCTAGON: f64 = 1.0 + 2.0 / SQRT_2;

/// The 3.4.6.4 lattice, which lies in rows instead of standing on a corner when cut to an outline.
const ROSETTE_ROWS: Lattice = Lattice::staggered(1.0 + ROOT_3, (3.0 + ROOT_3) / 2.0);

impl Tiling {
    fn lattice(self) -> Lattice {
        let dodecagons = |pitch: f64| Lattice::staggered(pitch, pitch * ROOT_3 / 2.0);
        match self {
            Self::T31212 => dodecagons(3.732_050_8),
            Self::T4612 => dodecagons(4.732_050_8),
            Self::T333333_33434 => Lattice::Diamonds { width: 1.5 + ROOT_3, height: 2.0 + ROOT_3 },
            Self::T33336 => {
                Lattice::Free(|row, column| Point::new(column * 2.5 - row * 2.0, row * 2.0 * RISE + column * RISE))
            }
            Self::T33344 => Lattice::Rows { pitch: 1.0, rise: 1.0 + RISE, lean: 0.5 },
            Self::T33434 => Lattice::Diamonds { width: (1.0 + ROOT_3) / 2.0, height: 1.0 + ROOT_3 },
            Self::T3464 => Lattice::Diamonds { width: (3.0 + ROOT_3) / 2.0, height: 1.0 + ROOT_3 },
            Self::T3636 => Lattice::staggered(2.0, ROOT_3),
            Self::T488 => Lattice::square(OCTAGON),
        }
    }

    /// The points stamped at each node. Their order decides which way the edges run.
    fn motif(self) -> Vec<Point> {
        match self {
            Self::T31212 | Self::T4612 => {
                let radius = 1.0 / (2.0 - ROOT_3).sqrt();
                (0..12).map(|n| Point::polar(radius, PI / 12.0 + f64::from(n) / 12.0 * TAU)).collect()
            }
            Self::T333333_33434 | Self::T3464 => {
                let radius = (1.0 + RISE) / 15_f64.to_radians().cos();
                let ring = (0..12).map(|n| Point::polar(radius, f64::from(15 + 30 * n).to_radians()));
                on_triangles(&INNER_RING).chain(ring).collect()
            }
            Self::T33336 => on_triangles(&INNER_RING).chain(on_triangles(&OUTER_RING)).collect(),
            Self::T33344 => points(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]),
            Self::T33434 => {
                let (far, tip) = (0.5 + RISE, 1.0 + RISE);
                let lower = [(-0.5, -far), (0.5, -far), (-far, -RISE), (far, -RISE), (0.0, -0.5)];
                let level = [(-tip, 0.0), (-RISE, 0.0), (RISE, 0.0), (tip, 0.0)];
                let upper = [(0.0, 0.5), (-far, RISE), (far, RISE), (-0.5, far), (0.5, far)];
                points(&[&lower[..], &level, &upper].concat())
            }
            Self::T3636 => HEXAGON.map(Point::transposed).into(),
            Self::T488 => {
                let far = OCTAGON / 2.0;
                let east = points(&[(0.5, far), (far, 0.5), (far, -0.5), (0.5, -far)]);
                east.iter().copied().chain(east.iter().map(|&point| point * -1.0)).collect()
            }
        }
    }

    fn nodes(self, size: i32, second: Option<i32>) -> Result<Vec<Node>> {
        match (self, second) {
            (Self::T33434, _) => block(size, size),
            (Self::T33344 | Self::T488, _) => block(size, second.unwrap_or(size)),
            (Self::T3464, Some(columns)) => block(size, columns),
            (Self::T3636, Some(columns)) => nodes(2 * size - 1, 2 * columns - 1, |_, _| true),
            _ => hexagon(size),
        }
    }
}

/// A hexagon and the twelve points around it on a triangular grid, in half units and rows.
const INNER_RING: [(i8, i8); 6] = [(-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1), (-2, 0)];
#[rustfmt::skip]
const OUTER_RING: [(i8, i8); 12] = [
    (-2, 2), (0, 2), (2, 2), (3, 1), (4, 0), (3, -1),
    (2, -2), (0, -2), (-2, -2), (-3, -1), (-4, 0), (-3, 1),
];

fn on_triangles(places: &[(i8, i8)]) -> impl Iterator<Item = Point> {
    places.iter().map(|&(x, y)| Point::new(f64::from(x) * 0.5, f64::from(y) * RISE))
}

fn points(places: &[(f64, f64)]) -> Vec<Point> {
    places.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

impl Graph {
    /// A tiling in its natural shape. A `second` size makes 3.3.3.4.4, 3.4.6.4, 3.6.3.6 and 4.8.8
    /// a parallelogram, and means nothing to the others.
    pub fn tiling(tiling: Tiling, size: i32, second: Option<i32>) -> Result<Self> {
        let size = dimension("the size", 1, size)?;
        let second = second.map(|second| dimension("the second size", 1, second)).transpose()?;
        let graph = tiling.lattice().tile(&tiling.motif(), &tiling.nodes(size, second)?, Basis::Other)?;
        Ok(if tiling == Tiling::T488 { graph } else { graph.in_reading_order() })
    }

    /// A tiling cut to an outline. Ludii cuts only some of them, and gives the others at a fixed
    /// size whatever the outline; so does this.
    pub fn tiling_within(tiling: Tiling, outline: &Outline) -> Result<Self> {
        let (mut lattice, mut motif) = (tiling.lattice(), tiling.motif());
        if tiling == Tiling::T3464 {
            lattice = ROSETTE_ROWS;
            motif = motif.into_iter().map(Point::transposed).collect();
        }
        let area = match (tiling, outline) {
            (Tiling::T3464 | Tiling::T3636 | Tiling::T33344, _) => outline.on_hexagons(lattice)?,
            (Tiling::T488, _) => outline.on_squares(STRIDES.map(Point::transposed))?,
            (Tiling::T33434, Outline::Polygon(area)) => {
                return Self::tiling(tiling, 5, None)?.keep(area);
            }
            (Tiling::T333333_33434, _) => return Self::tiling(tiling, 2, None),
            _ => return Self::tiling(tiling, 3, None),
        };
        let basis = if tiling == Tiling::T3636 { Basis::Hexagonal } else { Basis::Other };
        Ok(lattice.tile(&motif, &lattice.nodes_within(&area, 2)?, basis)?.in_reading_order())
    }
}
