//! Operators that make one graph out of several.

use ludii_board::Graph;

use crate::prelude::*;

/// The graphs of a call that takes either two or an array.
fn operands(b: &Builder, OneOrMany(mut graphs): OneOrMany<Graph>, second: Option<Graph>) -> Built<Vec<Graph>> {
    graphs.extend(second);
    if graphs.is_empty() { b.fail(format!("`{}` needs at least one graph", b.name())) } else { Ok(graphs) }
}

ludemes!(
    /// Lays two graphs, or an array of them, over each other. Vertices and edges that coincide become one.
    ///
    /// Sites are numbered graph by graph. `connect:True` also joins the vertices that are about an edge apart.
    #[ludeme("merge", example = "(merge (shift 2 0 (rectangle 7 3)) (shift 0 2 (rectangle 3 7)))")]
    fn merge(
        b: &mut Builder,
        graphs: OneOrMany<Graph>,
        second: Option<Graph>,
        #[named] connect: Option<bool>,
    ) -> Built<Graph> {
        b.geometry(Graph::merge(&operands(b, graphs, second)?, connect == Some(true)))
    }

    /// Puts two graphs, or an array of them, together. Each keeps its own sites, even where they coincide.
    ///
    /// `connect:True` joins the vertices that are about an edge apart.
    #[ludeme("union", example = "(union (square 3) (shift 5 0 (square 3)))")]
    fn union(
        b: &mut Builder,
        graphs: OneOrMany<Graph>,
        second: Option<Graph>,
        #[named] connect: Option<bool>,
    ) -> Built<Graph> {
        b.geometry(Graph::union(operands(b, graphs, second)?, connect == Some(true)))
    }

    /// The vertices and edges that two graphs, or all of an array, have in the same places.
    #[ludeme("intersect", example = "(intersect (square 4) (shift 1 1 (square 4)))")]
    fn intersect(b: &mut Builder, graphs: OneOrMany<Graph>, second: Option<Graph>) -> Built<Graph> {
        let mut graphs = operands(b, graphs, second)?;
        b.geometry(graphs.remove(0).intersect(&graphs))
    }
);
