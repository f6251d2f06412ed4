//! Generators: the associated functions of [`Graph`](crate::Graph) that draw a board from nothing.
//!
//! Some take the type of site that the game is played on, because their sizes count those sites:
//! a square of size 3 has three cells a side for play on cells, and three vertices otherwise.

mod brick;
mod celtic;
mod concentric;
mod figures;
mod hex;
mod lattice;
mod quadhex;
mod special;
mod square;
mod tiling;

pub use self::brick::BrickShape;
pub use self::concentric::{ConcentricShape, Rings};
pub use self::hex::Shape;
pub use self::lattice::Outline;
pub use self::special::{BoardlessTiling, Stores};
pub use self::square::{Diagonals, SquareShape};
pub use self::tiling::Tiling;
