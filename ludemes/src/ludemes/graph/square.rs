//! Boards of squares.

use ludii_board::Graph;

use crate::prelude::*;

ludemes!(
    /// A grid of rows and columns.
    #[ludeme("rectangle", "square", example = "(rectangle 6 7)")]
    fn rectangle(b: &mut Builder, rows: i32, columns: Option<i32>) -> Built<Graph> {
        b.geometry(Graph::rectangle(rows, columns.unwrap_or(rows), None, b.site_type(None)))
    }
);
