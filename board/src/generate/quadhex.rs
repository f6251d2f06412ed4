//! Hexagonal boards of four-sided cells, as in chess for three players.
//!
//! Every other side of the hexagon is the back rank of half a chessboard. That is bent in the middle: its central line
//! runs to the centre of the hexagon, and its outer lines run half way along the neighbouring sides.

use std::f64::consts::TAU;

use super::lattice::ROOT_3;
use crate::error::{Result, dimension, window};
use crate::geometry::Point;
use crate::graph::{Basis, Graph};

impl Graph {
    /// Six patches of `layers` by `layers` cells around a point or, with `thirds`, three double
    /// patches around a triangle.
    pub fn quadhex(layers: i32, thirds: bool) -> Result<Self> {
        let layers = dimension("the number of layers", 1, layers)?;
        let size = f64::from(layers);
        // Thirds stop half a rank short of each other.
        let ranks = if thirds { size + 0.5 } else { size };
        let crossing = |home: i32, rank: i32, file: i32| {
            let (ahead, aside) = (f64::from(rank) / ranks, f64::from(file) / size);
            let x = aside * (2.0 + ahead) / 4.0;
            let y = ROOT_3 * (ahead * (2.0 - aside.abs()) - 2.0) / 4.0;
            (Point::new(x, y) * size).rotated(TAU * f64::from(home) / 3.0)
        };
        let mut graph = Self::default();
        for home in 0..3 {
            for (rank, file) in window(0..=layers, -layers..=layers)? {
                if file < layers {
                    graph.draw(crossing(home, rank, file), crossing(home, rank, file + 1))?;
                }
                if rank < layers {
                    graph.draw(crossing(home, rank, file), crossing(home, rank + 1, file))?;
                }
            }
            if thirds {
                for file in [0, layers] {
                    graph.draw(crossing(home, layers, file), crossing(home + 1, layers, -file))?;
                }
            }
        }
        Ok(graph.make_faces()?.tiled_as(Basis::Other).in_reading_order())
    }
}
