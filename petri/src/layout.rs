//! Where the nodes of a page lie: its places first, and then its transitions.

use std::collections::VecDeque;

use crate::LinkKind;
use crate::read::{Page, Point};

/// The distances between columns and between rows.
const SPACING: Point = [130.0, 90.0];
/// A layer with more nodes takes several columns.
const TALLEST_COLUMN: usize = 14;

/// The coordinates in the file, if it has them all and they are not all the same.
pub(crate) fn given(page: &Page) -> Option<Vec<Point>> {
    let points =
        page.places.iter().map(|place| place.at).chain(page.transitions.iter().map(|transition| transition.at));
    points
        .collect::<Option<Vec<_>>>()
        .filter(|points| points.len() < 2 || points.iter().any(|point| *point != points[0]))
}

/// Lays nodes out from left to right by their distance along arcs from the initial tokens.
pub(crate) fn arrange(page: &Page) -> Vec<Point> {
    let count = page.places.len() + page.transitions.len();
    let mut successors = vec![Vec::new(); count];
    for arc in &page.arcs {
        let (place, transition) = (arc.place, page.places.len() + arc.transition);
        if arc.kind == LinkKind::Output {
            successors[transition].push(place)
        } else {
            successors[place].push(transition)
        }
    }
    let (mut layers, mut is_laid) = (Vec::<Vec<usize>>::new(), vec![false; count]);
    let marked = (0..page.places.len())
        .filter(|&place| page.places[place].marking.as_ref().is_some_and(|marking| marking.text != "0"));
    let (mut queue, mut others): (VecDeque<_>, _) = (marked.map(|place| (place, 0)).collect(), 0..count);
    while let Some((node, layer)) =
        queue.pop_front().or_else(|| others.next().map(|node| (node, usize::from(node >= page.places.len()))))
    {
        if !std::mem::replace(&mut is_laid[node], true) {
            layers.resize(layers.len().max(layer + 1), Vec::new());
            layers[layer].push(node);
            queue.extend(successors[node].iter().map(|&next| (next, layer + 1)));
        }
    }
    let mut points = vec![[0.0; 2]; count];
    for (x, column) in layers.iter().flat_map(|layer| layer.chunks(TALLEST_COLUMN)).enumerate() {
        for (y, &node) in column.iter().enumerate() {
            points[node] = [x as f64 * SPACING[0], (y as f64 - (column.len() - 1) as f64 / 2.0) * SPACING[1]];
        }
    }
    points
}
