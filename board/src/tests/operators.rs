use super::*;

fn beside() -> Vec<Graph> {
    vec![squares(2, 2), squares(2, 2).shift(Point::new(2.0, 0.0)).unwrap()]
}

#[test]
fn merging_fuses_what_a_union_keeps_apart() {
    assert_eq!(counts(Graph::merge(&beside(), false)), [8, 22, 15]);
    assert_eq!(counts(Graph::union(beside(), false)), [8, 24, 18]);
    assert_eq!(counts(squares(2, 2).intersect(&beside()[1..])), [0, 2, 3]);
}

#[test]
fn merging_keeps_the_order_of_its_parts_until_renumbered() {
    let merged = Graph::merge(&beside(), false).unwrap();
    assert_eq!(labels(&board(Ok(merged.clone())), Cell), "A1 B1 C1 A2 B2 C2 D1 D2");
    assert_eq!(labels(&board(Ok(merged.in_reading_order())), Cell), "A1 B1 C1 D1 A2 B2 C2 D2");
}

#[test]
fn rotating_keeps_the_numbers() {
    assert_eq!(labels(&board(squares(2, 2).rotate(90.0)), Cell), "B1 B2 A1 A2");
}

#[test]
fn removing_a_cell_takes_the_edges_that_it_leaves_bare() {
    let corner = Removals { numbered_cells: vec![0, 99], ..Removals::default() };
    assert_eq!(counts(Ok(squares(2, 2).remove_sites(&corner))), [3, 10, 9]);
    assert_eq!(counts(Ok(squares(2, 2).remove_sites(&corner).trim())), [3, 10, 8]);
    assert_eq!(counts(Ok(squares(2, 2).remove_sites(&Removals { keep_bare_edges: true, ..corner }))), [3, 12, 9]);
}

#[test]
fn removing_a_vertex_takes_its_edges_and_cells() {
    let middle = Removals { numbered_vertices: vec![4], ..Removals::default() };
    assert_eq!(counts(Ok(squares(2, 2).remove_sites(&middle))), [0, 8, 8]);
}

#[test]
fn added_edges_make_cells_only_on_request() {
    let diagonal = Additions { numbered_edges: vec![[0, 3], [0, 99]], ..Additions::default() };
    assert_eq!(counts(squares(1, 1).add_sites(&diagonal)), [1, 5, 4]);
    assert_eq!(counts(squares(1, 1).add_sites(&diagonal).and_then(Graph::make_faces)), [2, 5, 4]);
}

#[test]
fn polygons_cut_with_their_boundary() {
    let middle = polygon(&[(1, 1), (1, 3), (3, 3), (3, 1)]);
    assert_eq!(counts(squares(4, 4).keep(&middle)), [4, 12, 9]);
    assert_eq!(counts(squares(4, 4).clip(&middle)), [1, 16, 16]);
    assert_eq!(counts(Ok(squares(4, 4).hole(&middle))), [12, 36, 25]);
}

#[test]
fn derived_graphs_have_their_known_sizes() {
    assert_eq!(counts(squares(3, 3).dual()), [4, 12, 9]);
    assert_eq!(counts(squares(2, 2).subdivide(1, Cell)), [16, 28, 13]);
    assert_eq!(counts(squares(1, 1).layers(3)), [3, 20, 12]);
    let pentagram = Graph::regular(5, false, Vertex).unwrap().complete(false).unwrap();
    assert_eq!(pentagram.count(Edge), 10);
    assert_eq!(counts(pentagram.split_crossings()), [11, 20, 10]);
}
