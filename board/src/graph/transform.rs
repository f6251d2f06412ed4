//! Operators that move a graph without changing its numbering.

use super::Graph;
use crate::error::Result;
use crate::geometry::Point;

impl Graph {
    /// Moves the graph by `offset`.
    pub fn shift(self, offset: Point) -> Result<Self> {
        self.moved(|at| at + offset)
    }

    /// Stretches the graph from the origin, by one factor for each axis.
    pub fn scale(self, by: Point) -> Result<Self> {
        self.moved(|at| Point { x: at.x * by.x, y: at.y * by.y, z: at.z * by.z })
    }

    /// Turns the graph anticlockwise about the middle of its bounding box.
    pub fn rotate(self, degrees: f64) -> Result<Self> {
        let middle = self.bounds().middle();
        let (sin, cos) = degrees.to_radians().sin_cos();
        self.moved(|at| {
            let arm = at - middle;
            let x = middle.x + arm.x * cos - arm.y * sin;
            Point { x, y: middle.y + arm.y * cos + arm.x * sin, z: at.z }
        })
    }

    /// Slides each vertex east by `amount` times its distance from the bottom of the graph.
    pub fn skew(self, amount: f64) -> Result<Self> {
        let bottom = self.bounds().min.y;
        self.moved(|at| Point { x: at.x + (at.y - bottom) * amount, ..at })
    }

    fn moved(mut self, destination: impl Fn(Point) -> Point) -> Result<Self> {
        for vertex in &mut self.vertices {
            vertex.at = destination(vertex.at).checked()?;
        }
        for face in &mut self.faces {
            face.centre = Point::mean(face.vertices.iter().map(|&id| self.vertices[id as usize].at));
        }
        self.reindex();
        self.ensure_spread(self.points())?;
        Ok(self)
    }
}
