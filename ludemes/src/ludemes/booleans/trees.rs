//! Conditions on the graph that a player's edges form.

use super::subgraph::Subgraph;
use crate::eval::expr::{Expr, Yielded};
use crate::prelude::*;

ludemes!(
    /// Whether the edges of a colour have no cycle. They need not be connected.
    ///
    /// A colour is the piece that has a player's number. `Neutral` means the piece where the last move ended.
    #[ludeme("is Tree", example = "(is Tree Mover)")]
    fn is_tree(b: &mut Builder, colour: Who) -> Built<Bool> {
        Ok(about_colour(b, colour, |graph| graph.is_forest()))
    }

    /// Whether the edges of a colour, as for `is Tree`, join all the vertices and have no cycle.
    #[ludeme("is SpanningTree", example = "(is SpanningTree Mover)")]
    fn is_spanning_tree(b: &mut Builder, colour: Who) -> Built<Bool> {
        Ok(about_colour(b, colour, spans))
    }

    /// Whether the edges of a colour form a spanning tree that is a path once its leaves are taken away.
    #[ludeme("is CaterpillarTree", example = "(is CaterpillarTree Mover)")]
    fn is_caterpillar_tree(b: &mut Builder, colour: Who) -> Built<Bool> {
        Ok(about_colour(b, colour, |graph| {
            let branches = |node| graph.neighbours(node).into_iter().filter(|&next| graph.degree(next) > 1).count();
            spans(graph) && graph.nodes().all(|node| branches(node) <= 2)
        }))
    }

    /// Whether every vertex has equally many edges of a colour, as for `is Tree`: `k:`, or an odd or even number.
    #[ludeme("is RegularGraph", example = "(is RegularGraph Mover k:2)")]
    fn is_regular_graph(
        b: &mut Builder,
        colour: Who,
        #[named] k: Option<Int>,
        #[named] odd: Option<Bool>,
        #[named] even: Option<Bool>,
    ) -> Built<Bool> {
        if usize::from(k.is_some()) + usize::from(odd.is_some()) + usize::from(even.is_some()) > 1 {
            return b.fail("`is RegularGraph` takes only one of `k:`, `odd:` and `even:`");
        }
        let degree: Int = about_colour(b, colour, |graph| {
            let degree = graph.degree(0);
            if graph.nodes().all(|node| graph.degree(node) == degree) { degree as i32 } else { OFF }
        });
        Ok(b.pure(move |c| {
            let degree = degree.lower(c);
            c.and_then(c.ne(degree, OFF), || {
                let (k, is_even) = (c.int_or(&k, 0), c.eq(c.and(degree, 1), 0));
                let is_refused = c.branch(is_even, || c.affirms(&odd), || c.affirms(&even));
                c.without(c.or(c.eq(k, 0), c.eq(k, degree)), is_refused)
            })
        }))
    }

    /// Whether the last move ended on the vertex that splits its tree of a player's edges most evenly.
    ///
    /// `All` means everybody's edges. It is false if any of them form a cycle.
    #[ludeme("is TreeCentre", example = "(is TreeCentre All)")]
    fn is_tree_centre(b: &mut Builder, owner: Who) -> Built<Bool> {
        let space = b.space(Some(SiteType::Edge));
        let (cost, last) = (2 * Subgraph::cost_of_a_search(b.board(), SiteType::Edge), b.last_to());
        Ok(b.reading(move |c| {
            c.intrinsic(
                "tree_centre",
                Effects::Reads,
                [owner.index.lower(c), last.lower(c)],
                move |ctx, [owner, site]| {
                    let is_anybody = owner == ctx.players() + 1;
                    let counts =
                        |piece: Piece| if is_anybody { piece.what != 0 } else { i32::from(piece.who) == owner };
                    let graph = Subgraph::new(ctx, space, counts);
                    graph.nodes().contains(&(site as u32))
                        && ctx.spend(cost)
                        && graph.is_forest()
                        && ctx.spend(16 * graph.size().pow(2))
                        && is_centre(&graph, site as u32)
                },
            )
        }))
    }
);

/// Something about the edges of a colour. It is false or `Off` after a move that has no site.
fn about_colour<T: Yielded>(b: &mut Builder, colour: Who, test: fn(&Subgraph) -> T) -> Expr<T> {
    let space = b.space(Some(SiteType::Edge));
    let (cost, last) = (2 * Subgraph::cost_of_a_search(b.board(), SiteType::Edge), b.last_to());
    b.reading(move |c| {
        c.intrinsic("subgraph", Effects::Reads, [colour.index.lower(c), last.lower(c)], move |ctx, [colour, last]| {
            if last == OFF || !ctx.spend(cost) {
                return T::failed();
            }
            let what = if colour == 0 { ctx.piece(space, last).what.max(1).into() } else { colour };
            test(&Subgraph::new(ctx, space, |piece| i32::from(piece.what) == what))
        })
    })
}

fn spans(graph: &Subgraph) -> bool {
    graph.size() + 1 == graph.nodes().len() && graph.is_forest()
}

/// Ilpion depends on how Ludii settles this: vertex 0 is the only lone vertex that is a centre, and a neighbour of the
/// centroid is one too if the way on through the lowest numbers is equally long from both.
fn is_centre(forest: &Subgraph, site: u32) -> bool {
    if forest.degree(site) == 0 {
        return site == 0;
    }
    let tree = forest.reach(site, None);
    let mut centroid = tree.iter().next().map_or(site, |lowest| lowest as u32);
    let outweighs = |node, next| forest.reach(next, Some(node)).len() > tree.len() / 2;
    while let Some(next) = forest.neighbours(centroid).into_iter().find(|&next| outweighs(centroid, next)) {
        centroid = next;
    }
    let descent = |start: u32| {
        let onward = |&(behind, node): &(u32, u32)| {
            forest.neighbours(node).into_iter().find(|&next| next != behind).map(|next| (node, next))
        };
        std::iter::successors(Some((start, start)), onward).count()
    };
    site == centroid || (forest.neighbours(centroid).contains(&site) && descent(site) == descent(centroid))
}
