use super::*;

/// Every generator, given one or two sizes.
fn generators(a: i32, b: i32) -> Vec<Drawn> {
    let sides = Outline::Sides(vec![a, b, a, b]);
    let rings = Rings { sides: a, rings: b, midpoints: false, join_midpoints: true, join_corners: true };
    let mut all = vec![
        Graph::rectangle(a, b, Some(Diagonals::Solid), Cell),
        Graph::square(SquareShape::Diamond, a, Some(Diagonals::Radiating), Cell),
        Graph::pyramid(SquareShape::Limping, a, Vertex),
        Graph::square_within(&sides, None),
        Graph::hex_within(&sides),
        Graph::tri_within(&Outline::Sides(vec![a, b])),
        Graph::celtic_within(&sides),
        Graph::tiling_within(Tiling::T3464, &sides),
        Graph::celtic(a, b),
        Graph::quadhex(a, true),
        Graph::quadhex(a, false),
        Graph::concentric_polygons(rings, Cell),
        Graph::concentric_circles(&[a, b], true, Cell),
        Graph::concentric_circles(&[a, b], true, Vertex),
        Graph::target(a, Cell),
        Graph::regular(a, true, Cell),
        Graph::wedge(a, b),
        Graph::spiral(a, b, true),
        Graph::mancala(a, b, Stores::Outer, 2),
        Graph::repeat(a, b, [Point::default(); 2], &[polygon(&[(0, 0)])]),
        squares(1, 1).layers(a),
    ];
    all.extend(Shape::NAMES.iter().map(|shape| Graph::hex(shape.1, a, Some(b))));
    all.extend(Shape::NAMES.iter().map(|shape| Graph::tri(shape.1, a, Some(b), Vertex)));
    all.extend(BrickShape::NAMES.iter().map(|shape| Graph::brick(shape.1, a, Some(b), true)));
    all.extend(Tiling::NAMES.iter().map(|tiling| Graph::tiling(tiling.1, a, Some(b))));
    all
}

/// Checks that every radial of every kind leaves its site by a step in its direction.
fn assert_consistent(graph: Graph) {
    let Ok(board) = Topology::new(graph, Cell) else { return };
    for ty in [Cell, Edge, Vertex] {
        let rim = [Landmark::Inner, Landmark::Outer].map(|landmark| board.landmark(ty, landmark).len());
        assert_eq!(rim[0] + rim[1], board.count(ty));
        for site in 0..board.count(ty) as u32 {
            assert!(board.phase(ty, site) >= 0 && !board.label(ty, site).is_empty());
            for direction in [Direction::All, Direction::N, Direction::Rotational] {
                for line in board.lines(ty, site, direction) {
                    assert_eq!(line.sites[0], site);
                    assert!(board.steps(ty, site, direction).contains(&line.sites[1]));
                }
            }
        }
    }
}

#[test]
fn every_generator_refuses_huge_sizes() {
    for size in [100_000, i32::MAX, i32::MIN] {
        for (nth, drawn) in generators(size, size).into_iter().enumerate() {
            assert!(drawn.is_err(), "generator {nth} at size {size}");
        }
    }
    assert_eq!(Graph::rectangle(30_000, 30_000, None, Cell).unwrap_err(), BoardError::TooLarge);
}

#[test]
fn degenerate_sizes_give_an_error_or_a_sound_board() {
    for (a, b) in [(0, 0), (1, 1), (2, 1), (1, 2), (-1, 2), (2, -2), (3, 0)] {
        generators(a, b).into_iter().flatten().for_each(assert_consistent);
    }
}

#[test]
fn a_collapsed_board_stays_sound() {
    for factor in [Point::default(), Point::new(1.0, 0.0), Point::new(-1.0, 1.0)] {
        let flat = Graph::hex(Shape::Hexagon, 2, None).unwrap().scale(factor).unwrap();
        let derived =
            [Graph::merge(std::slice::from_ref(&flat), true), flat.clone().split_crossings(), flat.clone().dual()];
        derived.into_iter().flatten().chain([flat]).for_each(assert_consistent);
    }
}

#[test]
fn errors_give_the_cause_and_the_limit() {
    let message = |drawn: Drawn| drawn.unwrap_err().to_string();
    assert_eq!(message(Graph::hex(Shape::Star, 0, None)), "the size must be at least 1, but is 0");
    assert_eq!(
        message(squares(19, 19).complete(false)),
        "more than 128 edges or cells meet at one vertex of the board"
    );
    assert_eq!(message(squares(1, 1).rotate(f64::NAN)), "a coordinate is not a number between -100000 and 100000");
    assert_eq!(squares(50, 50).scale(Point::default()).unwrap_err(), BoardError::TooDense);
    assert_eq!(Topology::new(Graph::default(), Cell).unwrap_err(), BoardError::Empty);
}
