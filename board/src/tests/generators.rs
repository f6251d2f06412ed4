use super::*;

#[test]
fn a_size_counts_the_sites_that_are_played_on() {
    assert_eq!(counts(Graph::rectangle(6, 7, None, Cell)), [42, 97, 56]);
    assert_eq!(counts(Graph::rectangle(6, 7, None, Vertex)), [30, 71, 42]);
    assert_eq!(counts(Graph::tri(Shape::Triangle, 4, None, Cell)), [16, 30, 15]);
    assert_eq!(counts(Graph::tri(Shape::Triangle, 4, None, Vertex)), [9, 18, 10]);
}

#[test]
fn diagonals_add_edges() {
    let grid = |style| counts(Graph::square(SquareShape::Square, 5, Some(style), Vertex));
    assert_eq!(grid(Diagonals::Implied), [16, 40, 25]);
    assert_eq!(grid(Diagonals::Alternating), [32, 56, 25]);
    assert_eq!(grid(Diagonals::Concentric), [32, 56, 25]);
    assert_eq!(grid(Diagonals::Radiating), [24, 48, 25]);
    assert_eq!(grid(Diagonals::Solid), [64, 104, 41]);
}

#[test]
fn hexagonal_boards_have_their_known_numbers_of_cells() {
    let cells = |shape, size| counts(Graph::hex(shape, size, None))[0];
    assert_eq!(cells(Shape::Hexagon, 5), 61);
    assert_eq!(cells(Shape::Diamond, 11), 121);
    assert_eq!(cells(Shape::Triangle, 5), 15);
    assert_eq!(cells(Shape::Star, 4), 121);
    assert_eq!(cells(Shape::Limping, 3), 27);
    assert_eq!(cells(Shape::Square, 4), 14);
}

#[test]
fn hexagons_are_numbered_by_rows_and_labelled_along_a_slant() {
    assert_eq!(labels(&board(Graph::hex(Shape::Hexagon, 2, None)), Cell), "A1 B1 A2 B2 C2 B3 C3");
}

#[test]
fn every_tiling_is_a_disc_with_unit_edges() {
    for &(name, tiling) in Tiling::NAMES {
        let [cells, edges, vertices] = counts(Graph::tiling(tiling, 2, None));
        assert_eq!(cells + vertices, edges + 1, "{name}");
        let graph = Graph::tiling(tiling, 2, None).unwrap();
        assert!((graph.mean_edge_length() - 1.0).abs() < 1e-5, "{name}");
    }
    assert_eq!(counts(Graph::tiling(Tiling::T3464, 2, None)), [61, 132, 72], "Kensington");
}

#[test]
fn the_morris_board_has_24_points() {
    let plan = Rings { sides: 4, rings: 3, midpoints: true, join_midpoints: true, join_corners: false };
    assert_eq!(counts(Graph::concentric_polygons(plan, Vertex)), [0, 32, 24]);
    assert_eq!(counts(Graph::concentric_polygons(Rings { join_corners: true, ..plan }, Vertex)), [0, 40, 24]);
}

#[test]
fn circles_hold_the_sites_asked_for() {
    assert_eq!(counts(Graph::concentric_circles(&[1, 8], false, Vertex)), [0, 16, 9]);
    assert_eq!(counts(Graph::concentric_circles(&[4, 8, 16], false, Cell))[0], 28);
    assert_eq!(counts(Graph::target(3, Cell))[0], 3);
}

#[test]
fn a_knot_closes_every_gap_between_its_diamonds() {
    let curves = |graph: Drawn| graph.unwrap().edges.iter().filter(|edge| edge.curved).count();
    // 6 diamonds and 12 gaps, of which 4 are loops of two curves and 6 are arcs.
    assert_eq!((counts(Graph::celtic(2, 3)), curves(Graph::celtic(2, 3))), ([18, 38, 21], 14));
    // 3 diamonds and 8 gaps: 5 loops, 2 arcs, and one more diamond inside the bend.
    let bent = || Graph::celtic_within(&Outline::Polygon(polygon(&[(-1, -1), (-1, 3), (3, -1)])));
    assert_eq!((counts(bent()), curves(bent())), ([11, 25, 15], 12));
}

#[test]
fn the_thirds_of_a_quadhex_are_bridged() {
    // Each has 8 files and 4 ranks. Between them lie three long cells and a triangle.
    assert_eq!(counts(Graph::quadhex(4, true)), [3 * 32 + 4, 3 * 76 + 6, 3 * 45]);
}

#[test]
fn a_spiral_has_the_sites_of_mehen() {
    let spiral = Graph::spiral(5, 88, true).unwrap();
    for (site, expected) in [
        (1, Point::new(-3.358, -4.211)),
        (2, Point::new(-6.065, 2.921)),
        (9, Point::new(-12.551, -0.176)),
        (23, Point::new(-18.842, -0.133)),
        (51, Point::new(-24.814, 5.117)),
        (80, Point::new(-29.851, 10.858)),
    ] {
        assert!(spiral.at(site).distance(expected) < 0.002, "site {site} lies at {:?}", spiral.at(site));
    }
}

#[test]
fn the_other_figures_have_their_known_sizes() {
    assert_eq!(counts(Graph::quadhex(4, false))[0], 96, "chess for three");
    assert_eq!(counts(Graph::pyramid(SquareShape::Square, 4, Vertex))[2], 30);
    assert_eq!(counts(Graph::wedge(3, 3)), [0, 10, 7]);
    assert_eq!(counts(Graph::spiral(5, 88, true)), [0, 87, 88]);
    assert_eq!(counts(Graph::regular(6, false, Cell)), [1, 6, 6]);
    assert_eq!(counts(Graph::brick(BrickShape::Spiral, 3, None, false))[0], 13);
    assert_eq!(counts(Graph::boardless(BoardlessTiling::Hexagonal, None))[0], 1261);
    let strides = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];
    assert_eq!(counts(Graph::repeat(2, 3, strides, &[polygon(&[(0, 0), (0, 1), (1, 1), (1, 0)])])), [6, 17, 12]);
}

#[test]
fn a_mancala_board_has_its_stores_first_and_last() {
    let board = board(Graph::mancala(2, 6, Stores::Outer, 2));
    assert_eq!(board.count(Vertex), 14);
    assert_eq!(board.neighbours(Vertex, 0, Relation::Adjacent), [7, 1]);
    assert_eq!(board.neighbours(Vertex, 13, Relation::Adjacent), [6, 12]);
}
