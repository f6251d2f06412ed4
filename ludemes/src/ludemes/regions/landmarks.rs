//! Sites that follow from the shape of the board.

use ludii_board::Landmark;

use super::site_table::SiteTable;
use crate::prelude::*;

ludemes!(
    /// Every site of the board.
    #[ludeme("sites Board", example = "(sites Board)")]
    fn sites_board(b: &mut Builder, site_type: Option<SiteType>) -> Built<Region> {
        Ok(b.fixed_region(b.equipment().space(b.site_type(site_type)).board_sites()))
    }

    /// The sites that lie furthest north, south, west or east, or in the middle.
    #[ludeme("sites Top", "sites Bottom", "sites Left", "sites Right", "sites Centre", example = "(sites Top)")]
    fn sites_extreme(b: &mut Builder, site_type: Option<SiteType>) -> Built<Region> {
        named_landmark(b, site_type)
    }

    /// The sites that touch the rim of the board, or for `Inner` those that do not.
    #[ludeme("sites Outer", "sites Perimeter", "sites Inner", example = "(sites Outer Vertex)")]
    fn sites_rim(b: &mut Builder, site_type: Option<SiteType>) -> Built<Region> {
        named_landmark(b, site_type)
    }

    /// The sites where the rim turns sharply: all of them, those that point outwards, or those that point inwards.
    #[ludeme("sites Corners", "sites ConvexCorners", "sites ConcaveCorners", example = "(sites Corners)")]
    fn sites_corners(b: &mut Builder, site_type: Option<SiteType>) -> Built<Region> {
        named_landmark(b, site_type)
    }

    /// The cells that have the most sides, or for `Minor` the others.
    #[ludeme("sites Major", "sites Minor", example = "(sites Major)")]
    fn sites_by_size(b: &mut Builder, site_type: Option<SiteType>) -> Built<Region> {
        named_landmark(b, site_type)
    }

    /// The edges that lie a certain way. `Axial` is horizontal or vertical, `Angled` is neither, and `Slosh` is `\`.
    #[ludeme(
        "sites Horizontal",
        "sites Vertical",
        "sites Axial",
        "sites Angled",
        "sites Slash",
        "sites Slosh",
        example = "(sites Horizontal)"
    )]
    fn sites_by_slant(b: &mut Builder) -> Built<Region> {
        b.game.traits.site_types.push(SiteType::Edge);
        named_landmark(b, Some(SiteType::Edge))
    }

    /// The side of the board that lies in a direction of the compass, or that a player faces. `Shared` is the whole rim.
    #[ludeme("sites Side", example = "(sites Side NE)")]
    fn sites_side(b: &mut Builder, site_type: Option<SiteType>, side: Either<Who, Direction>) -> Built<Region> {
        let site_type = b.site_type(site_type);
        let sites = |direction| SiteSet::from(b.board().side(site_type, direction));
        match side {
            Either::Second(direction) if direction.is_compass() => Ok(b.fixed_region(sites(direction))),
            Either::Second(other) => {
                b.fail(format!("a side lies in a direction of the compass, and `{other:?}` is none"))
            }
            Either::First(Who { role: Some(Role::Shared), .. }) => {
                Ok(b.fixed_region(b.board().landmark(site_type, Landmark::Outer)))
            }
            Either::First(who) => {
                let sides = set_table(std::iter::once(SiteSet::new()).chain(b.game.facings.iter().copied().map(sites)));
                Ok(b.lookup(sides, who.index))
            }
        }
    }

    /// The sites of a row, counting from 0 at the bottom.
    #[ludeme("sites Row", example = "(sites Row 1)")]
    fn sites_row(b: &mut Builder, site_type: Option<SiteType>, row: Int) -> Built<Region> {
        Ok(numbered(b, site_type, row, Topology::rows))
    }

    /// The sites of a column, counting from 0 at the left.
    #[ludeme("sites Column", example = "(sites Column 1)")]
    fn sites_column(b: &mut Builder, site_type: Option<SiteType>, column: Int) -> Built<Region> {
        Ok(numbered(b, site_type, column, Topology::columns))
    }

    /// The sites of a layer, counting from 0 at the lowest.
    #[ludeme("sites Layer", example = "(sites Layer 0)")]
    fn sites_layer(b: &mut Builder, site_type: Option<SiteType>, layer: Int) -> Built<Region> {
        Ok(numbered(b, site_type, layer, Topology::layers))
    }

    /// The sites of one colour, counting from 0, when the board is chequered.
    #[ludeme("sites Phase", example = "(sites Phase 0)")]
    fn sites_phase(b: &mut Builder, site_type: Option<SiteType>, phase: Int) -> Built<Region> {
        Ok(numbered(b, site_type, phase, Topology::phases))
    }

    /// The vertices of a cell, or the two ends of an edge.
    #[ludeme("sites Cell", "sites Edge", example = "(sites Cell 0)")]
    fn sites_vertices(b: &mut Builder, _site_type: Option<SiteType>, site: Int) -> Built<Region> {
        let of = if b.name() == "sites Cell" { SiteType::Cell } else { SiteType::Edge };
        b.game.traits.site_types.push(SiteType::Vertex);
        sites_incident(b, SiteType::Vertex, of, site, None, None)
    }

    /// The sites of one type that touch a site of the type `of:`, and if an owner is given, that hold a piece of theirs.
    ///
    /// Two cells or two vertices touch through an edge, and two edges through a vertex. `Shared` is any owner but `Neutral`.
    #[ludeme("sites Incident", example = "(sites Incident Edge of:Cell at:0)")]
    fn sites_incident(
        b: &mut Builder,
        site_type: SiteType,
        #[named] of: SiteType,
        #[named] at: Int,
        #[named] owner: Option<Who>,
        role: Option<Who>,
    ) -> Built<Region> {
        let key = ("incident", of, [].into(), site_type as i32);
        let table = SiteTable::shared(b, key, move |board, site| touching(board, of, site, site_type));
        let Some(owner) = owner.or(role) else { return Ok(b.pure(move |c| table.at(c, at.lower(c)))) };
        let space = b.space(Some(site_type));
        Ok(b.reading(move |c| {
            let (sites, owner) = (table.at(c, at.lower(c)), owner.index.lower(c));
            c.filter(sites, false, |site| {
                let who = c.field(Field::Who, space, site);
                c.or(c.eq(who, owner), c.and(c.ne(who, 0), c.eq(owner, c.players() + 1)))
            })
        }))
    }

    /// The edges that cross an edge and hold a piece of an owner. `Shared` or `All` stands for any piece.
    #[ludeme("sites Crossing", example = "(sites Crossing at:0 All)")]
    fn sites_crossing(b: &mut Builder, #[named] at: Int, owner: Who) -> Built<Region> {
        let space = b.space(Some(SiteType::Edge));
        let crossing = SiteTable::new(("crossing", space.len()), 8 * space.len(), move |board, edge| {
            let (edge, others) = (edge as i32, 0..space.len() as i32);
            others.filter(|&other| cuts(board, edge, other) && cuts(board, other, edge)).collect()
        });
        Ok(b.reading(move |c| {
            let (edges, owner) = (crossing.at(c, at.lower(c)), owner.index.lower(c));
            c.branch(
                c.eq(owner, c.players() + 1),
                || c.and(edges, c.occupied(space)),
                || c.filter(edges, false, |edge| c.eq(c.field(Field::Who, space, edge), owner)),
            )
        }))
    }
);

/// The landmark that the ludeme being compiled is named after.
fn named_landmark(b: &Builder, site_type: Option<SiteType>) -> Built<Region> {
    match Landmark::NAMES.iter().find(|(word, _)| b.name().strip_prefix("sites ") == Some(word)) {
        Some(&(_, landmark)) => Ok(b.fixed_region(b.board().landmark(b.site_type(site_type), landmark))),
        None => b.fail(format!("`{}` names no part of the board", b.name())),
    }
}

/// One of a numbered family of regions, or no sites for a number outside it.
fn numbered(
    b: &mut Builder,
    site_type: Option<SiteType>,
    number: Int,
    family: fn(&Topology, SiteType) -> &[Vec<u32>],
) -> Region {
    let family = family(b.board(), b.site_type(site_type));
    if let Some(number) = number.constant() {
        return b.fixed_region(family.get(number as usize).map_or(&[][..], Vec::as_slice));
    }
    let sets: Vec<SiteSet> = b.site_sets(family.iter().map(|sites| SiteSet::from(&sites[..])));
    b.lookup(set_table(sets), number)
}

fn touching(board: &Topology, site_type: SiteType, site: u32, wanted: SiteType) -> SiteSet {
    if wanted != site_type {
        return board.incident(site_type, site, wanted).into();
    }
    let link = if site_type == SiteType::Edge { SiteType::Vertex } else { SiteType::Edge };
    let linked = board.incident(site_type, site, link).iter().flat_map(|&shared| board.incident(link, shared, wanted));
    linked.filter(|&&other| other != site).map(|&other| other as i32).collect()
}

/// Whether the line along `blade` passes through `edge`, clear of its ends. Edges that only touch do not cross.
fn cuts(board: &Topology, blade: i32, edge: i32) -> bool {
    /// The share of an edge's length that counts as one of its ends.
    const END_SHARE: f64 = 0.01;
    let ends = |edge: i32| {
        let vertices = <[u32; 2]>::try_from(board.incident(SiteType::Edge, edge as u32, SiteType::Vertex)).ok()?;
        Some(vertices.map(|vertex| board.centre(SiteType::Vertex, vertex)))
    };
    let (Some([from, to]), Some(edge)) = (ends(blade), ends(edge)) else { return false };
    let [start, end] = edge.map(|end| (to.x - from.x) * (end.y - from.y) - (to.y - from.y) * (end.x - from.x));
    let gap = start - end;
    gap.abs() > f64::from(f32::EPSILON) && (END_SHARE..1.0 - END_SHARE).contains(&(start / gap))
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn each_name_finds_its_own_landmark() {
        let table = square(3, "");
        assert_eq!(table.sites("(sites Top)"), [6, 7, 8]);
        assert_eq!(table.sites("(sites Inner Vertex)"), [5, 6, 9, 10]);
        assert_eq!(table.sites("(sites Corners)"), [0, 2, 6, 8]);
        assert_eq!(table.sites("(sites Side W)"), [0, 3, 6]);
        assert_eq!(table.sites("(sites Horizontal)").len(), 12);
    }

    #[test]
    fn a_row_that_the_board_lacks_is_empty() {
        let table = square(3, "");
        assert_eq!(table.sites("(sites Row 1)"), [3, 4, 5]);
        assert_eq!(table.sites("(union (sites Row 3) (sites Column -1))"), []);
    }

    #[test]
    fn an_edge_that_ends_on_another_does_not_cross_it() {
        let graph = "(graph vertices:{{0 1} {4 1} {1 0} {1 2} {3 1} {3 3}} edges:{{0 1} {2 3} {4 5}})";
        let equipment = format!(r#"(board {graph} use:Edge) (piece "Marker" Shared)"#);
        let table = crate::testing::Table::new(&equipment, "(set Shared (sites Board))", "(move Pass)");
        assert_eq!(table.sites("(sites Crossing at:0 All)"), [1]);
    }

    #[test]
    fn cells_are_incident_through_their_edges() {
        let table = square(3, r#"(place "Pawn1" {0 1}) (place "Pawn2" 3)"#);
        assert_eq!(table.sites("(sites Incident Cell of:Cell at:4)"), [1, 3, 5, 7]);
        assert_eq!(table.sites("(sites Incident Cell of:Cell at:4 Shared)"), [1, 3]);
        assert_eq!(table.sites("(sites Incident Cell of:Vertex at:5 P1)"), [0, 1]);
        assert_eq!(table.sites("(sites Cell 0)"), [0, 1, 4, 5]);
    }
}
