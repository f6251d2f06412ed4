use super::*;
use crate::Direction::*;

#[test]
fn square_cells_are_adjacent_across_corners_but_vertices_are_not() {
    let board = chessboard();
    assert_eq!(board.steps(Cell, 9, Adjacent), [17, 18, 10, 2, 1, 0, 8, 16]);
    assert_eq!(board.steps(Vertex, 10, Adjacent), [19, 11, 1, 9]);
    assert_eq!(board.steps(Vertex, 10, Diagonal), [20, 2, 0, 18]);
    assert_eq!(board.incident(Vertex, 10, Cell), [0, 1, 8, 9]);
}

#[test]
fn the_diagonals_of_hexagons_are_not_adjacent() {
    let board = board(Graph::hex(Shape::Hexagon, 3, None));
    assert_eq!(board.landmark(Cell, Landmark::Centre), [9]);
    assert_eq!(board.steps(Cell, 9, Adjacent), [14, 10, 5, 4, 8, 13]);
    assert_eq!(board.steps(Cell, 9, All).len(), 12);
    assert_eq!(board.supported_directions(Cell, Relation::Adjacent), [NNE, E, SSE, SSW, W, NNW]);
}

#[test]
fn radials_run_to_the_edge_and_pair_up_into_lines() {
    let board = chessboard();
    let radials: Vec<_> = board.radials(Cell, 45, Diagonal).map(|radial| radial.sites).collect();
    assert_eq!(radials, [&[45, 54, 63][..], &[45, 38, 31], &[45, 36, 27, 18, 9, 0], &[45, 52, 59]]);
    assert_eq!(board.lines(Cell, 45, Adjacent).len(), 4);
    let north = Line { sites: &[9, 17, 25, 33, 41, 49, 57], direction: N, opposite: Some(&[9, 1]) };
    assert_eq!(board.lines(Cell, 9, N).collect::<Vec<_>>(), [north]);
}

#[test]
fn radials_go_round_a_circle_once() {
    let board = board(Graph::concentric_circles(&[1, 5], false, Vertex));
    assert_eq!(board.radials(Vertex, 2, CCW).next().unwrap().sites, [2, 3, 4, 5, 1]);
    assert_eq!(board.steps(Vertex, 2, In), [0]);
    assert_eq!(board.radials(Vertex, 2, Rotational).len(), 3);
}

#[test]
fn a_pyramid_has_layers_and_rising_steps() {
    let board = board(Graph::pyramid(SquareShape::Square, 2, Vertex));
    assert_eq!(board.layers(Vertex), [vec![0, 1, 3, 4], vec![2]]);
    assert_eq!(board.steps(Vertex, 0, UNE), [2]);
    assert_eq!(board.steps(Vertex, 2, Downward), [4, 1, 0, 3]);
}

#[test]
fn landmarks_of_a_chessboard() {
    let board = chessboard();
    assert_eq!(board.landmark(Cell, Landmark::Corners), [0, 7, 56, 63]);
    assert_eq!(board.landmark(Cell, Landmark::Centre), [27, 28, 35, 36]);
    assert_eq!(board.landmark(Cell, Landmark::Outer).len(), 28);
    assert_eq!(board.landmark(Edge, Landmark::Vertical).len(), 72);
    assert_eq!(board.side(Cell, W), board.columns(Cell)[0]);
    assert_eq!(board.sides(Cell).iter().map(|side| side.0).collect::<Vec<_>>(), [N, E, S, W]);
    assert_eq!([0, 1, 8, 9].map(|site| board.phase(Cell, site)), [0, 1, 1, 0]);
    assert_eq!(board.regular_sides(), Some(4));
}

#[test]
fn labels_go_on_past_z() {
    let board = board(Ok(squares(28, 28)));
    assert_eq!([25, 26, 55].map(|site| board.label(Cell, site)), ["Z1", "AA1", "AB2"]);
    assert_eq!(board.site_labelled(Cell, "AB2"), Some(55));
}

#[test]
fn walks_and_distances() {
    use Turtle::{F, L, R};
    let board = chessboard();
    assert_eq!(board.walk(Cell, 1, N, &[F, F, R, F]), Some(18));
    assert_eq!(board.walk(Cell, 0, N, &[F, F, L, F]), None);
    assert_eq!(board.distance(Cell, Relation::Orthogonal, 0, 63), Some(14));
    assert_eq!(board.distance(Cell, Relation::Adjacent, 0, 63), Some(7));
    assert_eq!(board.distance(Cell, Relation::Diagonal, 0, 1), None);
}

#[test]
fn relative_directions_turn_with_the_facing() {
    let board = chessboard();
    let supported = board.supported_directions(Cell, Relation::Adjacent);
    assert_eq!(*RelativeDirection::Forwards.resolve(S, supported), [SE, S, SW]);
    assert_eq!(*RelativeDirection::Leftwards.resolve(N, supported), [NW, W, SW]);
    assert_eq!(*RelativeDirection::FR.resolve(E, supported), [SE]);
    assert_eq!(*RelativeDirection::FL.resolve(N, &[]), []);
    assert_eq!([N, CW, UNE, All].map(Direction::opposite), [Some(S), Some(CCW), Some(DSW), None]);
}

#[test]
fn a_site_off_the_board_has_nothing() {
    let board = chessboard();
    for site in [64, u32::MAX] {
        assert!(board.steps(Cell, site, All).is_empty() && board.incident(Cell, site, Edge).is_empty());
        assert_eq!(board.radials(Cell, site, All).len() + board.lines(Cell, site, All).len(), 0);
        assert_eq!((board.label(Cell, site), board.row(Cell, site), board.phase(Cell, site)), ("", -1, -1));
        assert_eq!(board.distance(Cell, Relation::All, site, 0), None);
    }
}

#[test]
fn corners_are_found_past_the_teeth_of_a_tiling_and_between_uneven_sides() {
    let corners = |board: &Topology, ty| {
        [Landmark::ConvexCorners, Landmark::ConcaveCorners].map(|kind| board.landmark(ty, kind).to_vec())
    };
    let hexagon = board(Graph::hex(Shape::Hexagon, 5, None));
    assert_eq!(corners(&hexagon, Cell), [vec![0, 4, 26, 34, 56, 60], vec![]]);
    assert_eq!(corners(&board(Graph::wedge(6, 3)), Vertex), [vec![0, 13, 15], vec![]]);
    let notch =
        Removals { numbered_cells: (0..4).flat_map(|row| 8 * row..8 * row + 4).collect(), ..Removals::default() };
    let notched = board(Ok(squares(8, 8).remove_sites(&notch).trim()));
    let places =
        corners(&notched, Vertex).map(|kind| Vec::from_iter(kind.iter().map(|&site| notched.centre(Vertex, site))));
    assert_eq!((places[0].len(), &places[1][..]), (5, &[Point::new(4.0, 4.0)][..]));
}
