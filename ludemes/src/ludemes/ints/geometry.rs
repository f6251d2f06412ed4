//! Numbers that follow from the shape of the board.

use std::collections::hash_map::Entry;

use ludii_board::{Landmark, RelativeDirection};
use ludii_engine::ir::Table;
use rustc_hash::FxHashMap;

use super::counts::sites_or_last;
use crate::eval::directions::Outlook;
use crate::prelude::*;

keywords! {
    /// A direction that is given by a move.
    enum Course = "course" { SameDirection, OppositeDirection }
}

/// The colours that `(set Phase …)` has given to sites, in place of those of the chequered board.
#[derive(Default)]
pub(crate) struct Phases {
    pub(crate) given: FxHashMap<(SiteType, u32), i32>,
    /// Whether a rule has been compiled with the colours as they are.
    pub(crate) were_read: bool,
}

ludemes!(
    /// The site with a coordinate, or `Off` if the board has none.
    #[ludeme("coord", example = r#"(coord "A1")"#)]
    fn coord(b: &mut Builder, site_type: Option<SiteType>, label: Text) -> Built<Int> {
        Ok(b.constant(b.coordinate(site_type, &label).unwrap_or(OFF)))
    }

    /// The site in a row and a column, which are counted from 0, or `Off`.
    #[ludeme("coord", example = "(coord row:1 column:2)")]
    fn coord_in_grid(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] row: Int,
        #[named] column: Int,
    ) -> Built<Int> {
        let (board, site_type) = (b.board(), b.site_type(site_type));
        b.afford(32 * board.count(site_type))?;
        let place = |site| ((board.row(site_type, site), board.column(site_type, site)), site as i32);
        let places: FxHashMap<_, _> = (0..board.count(site_type) as u32).rev().map(place).collect();
        Ok(b.computed(Effects::Pure, [row, column], move |_, [row, column]| {
            places.get(&(row, column)).copied().unwrap_or(OFF)
        }))
    }

    /// The row of a site, counted from 0 at the bottom, or `Off`.
    #[ludeme("row", example = "(row of:9)")]
    fn row(b: &mut Builder, site_type: Option<SiteType>, #[named] of: Int) -> Built<Int> {
        Ok(tabulate(b, site_type, of, Topology::row))
    }

    /// The column of a site, counted from 0 on the left, or `Off`.
    #[ludeme("column", example = "(column of:9)")]
    fn column(b: &mut Builder, site_type: Option<SiteType>, #[named] of: Int) -> Built<Int> {
        Ok(tabulate(b, site_type, of, Topology::column))
    }

    /// The layer of a site on a pyramid, counted from 0 at the base, or `Off`.
    #[ludeme("layer", example = "(layer of:9)")]
    fn layer(b: &mut Builder, #[named] of: Int, site_type: Option<SiteType>) -> Built<Int> {
        Ok(tabulate(b, site_type, of, Topology::layer))
    }

    /// The colour of a site when the board is chequered, counted from 0, or `Off`.
    #[ludeme("phase", example = "(phase of:9)")]
    fn phase(b: &mut Builder, site_type: Option<SiteType>, #[named] of: Int) -> Built<Int> {
        b.shared::<Phases>().were_read = true;
        let given = b.shared::<Phases>().given.clone();
        b.spend(given.len());
        Ok(tabulate(b, site_type, of, |board, site_type, site| {
            given.get(&(site_type, site)).copied().unwrap_or_else(|| board.phase(site_type, site))
        }))
    }

    /// The site in the middle of the board, or the first of several.
    #[ludeme("centrePoint", example = "(centrePoint)")]
    fn centre_point(b: &mut Builder, site_type: Option<SiteType>) -> Built<Int> {
        let centre = b.board().landmark(b.site_type(site_type), Landmark::Centre);
        Ok(b.constant(centre.first().map_or(OFF, |&site| site as i32)))
    }

    /// The edge that joins two vertices, or `Off`.
    #[ludeme("edge", example = "(edge 0 1)")]
    fn edge_between(b: &mut Builder, first: Int, second: Int) -> Built<Int> {
        Ok(b.computed(Effects::Pure, [first, second], |ctx, [first, second]| {
            let (board, first, second) = (ctx.board(), first as u32, second as u32);
            let at_second = board.incident(SiteType::Vertex, second, SiteType::Edge);
            let mut at_first = board.incident(SiteType::Vertex, first, SiteType::Edge).iter();
            at_first.find(|edge| first != second && at_second.contains(edge)).map_or(OFF, |&edge| edge as i32)
        }))
    }

    /// The site some steps from a site in a straight line, by default one step `Forward`.
    ///
    /// Past the edge of the board it is the starting site. `SameDirection` and `OppositeDirection` follow the line
    /// from `(from)` to `(to)`, with the sites of the last move standing in for those that are not set.
    #[ludeme("ahead", example = "(ahead 0 steps:2 N)")]
    fn ahead(
        b: &mut Builder,
        site_type: Option<SiteType>,
        site: Int,
        #[named] steps: Option<Int>,
        direction: Option<Either<Course, Directions>>,
    ) -> Built<Int> {
        let (space, steps) = (b.space(site_type), steps.unwrap_or_else(|| b.constant(1)));
        let directions = match direction {
            Some(Either::First(course)) => course.directions(b),
            Some(Either::Second(directions)) => directions,
            None => Directions::relative(b, vec![RelativeDirection::Forward], Relation::Adjacent),
        };
        if let (Directions::Absolute(directions), Some(steps)) = (&directions, steps.constant()) {
            let target = |board: &Topology, site_type, site| along(board, site_type, site, directions, steps);
            return Ok(tabulate(b, site_type, site, target));
        }
        let (reads, unturned) = (b.all_reads(), Unturned::new(b, space, &directions, steps.constant())?);
        Ok(b.pure(move |c| {
            let (site, steps, directions) = (site.lower(c), steps.lower(c), directions.clone());
            let search = || {
                c.evaluating("ahead", reads, [site, steps], move |ctx, [site, steps]| {
                    along(ctx.board(), space.site_type, site as u32, &directions.at(ctx, space, site), steps)
                })
            };
            let target = || match &unturned {
                Some(Unturned { rows, targets }) => {
                    let row = c.lookup(rows, c.field(Field::What, space, site));
                    let is_known = c.and(c.ne(row, OFF), c.eq(c.field(Field::Rotation, space, site), 0));
                    c.branch(is_known, || c.lookup(targets, c.add(row, site)), search)
                }
                None => search(),
            };
            c.branch(c.is_on_board(space, site), target, || OFF)
        }))
    }

    /// The number of rows of the board.
    #[ludeme("count Rows", example = "(count Rows)")]
    fn count_rows(b: &mut Builder, site_type: Option<SiteType>) -> Built<Int> {
        Ok(b.constant(b.board().rows(b.site_type(site_type)).len() as i32))
    }

    /// The number of columns of the board.
    #[ludeme("count Columns", example = "(count Columns)")]
    fn count_columns(b: &mut Builder, site_type: Option<SiteType>) -> Built<Int> {
        Ok(b.constant(b.board().columns(b.site_type(site_type)).len() as i32))
    }

    /// The number of cells, edges or vertices of the board.
    #[ludeme("count Cells", "count Edges", "count Vertices", example = "(count Cells)")]
    fn count_elements(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        let site_type = match b.name() {
            "count Edges" => SiteType::Edge,
            "count Vertices" => SiteType::Vertex,
            _ => SiteType::Cell,
        };
        Ok(b.constant(b.board().count(site_type) as i32))
    }

    /// The number of neighbours of one kind that a site has: by default `(last To)`, and of a region its first site.
    ///
    /// `Neighbours` are those of every kind, and `Off` the off-diagonal ones. For an edge it counts the edges at each
    /// of its ends, itself included.
    #[ludeme(
        "count Adjacent",
        "count Orthogonal",
        "count Diagonal",
        "count Off",
        "count Neighbours",
        example = "(count Adjacent at:0)"
    )]
    fn count_neighbours(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] r#in: Option<Region>,
        #[named] at: Option<Int>,
    ) -> Built<Int> {
        let relation = match b.name() {
            "count Orthogonal" => Relation::Orthogonal,
            "count Diagonal" => Relation::Diagonal,
            "count Off" => Relation::OffDiagonal,
            "count Neighbours" => Relation::All,
            _ => Relation::Adjacent,
        };
        let site = match sites_or_last(b, r#in, at)? {
            Sites::One(site) => site,
            Sites::Many(region) => b.pure(move |c| c.first(region.lower(c))),
        };
        Ok(tabulate(b, site_type, site, |board, site_type, site| degree(board, site_type, site, relation) as i32))
    }
);

/// Looks a site up in a table of a property of every site of the board.
fn tabulate(
    b: &mut Builder,
    site_type: Option<SiteType>,
    site: Int,
    property: impl Fn(&Topology, SiteType, u32) -> i32,
) -> Int {
    let (board, site_type) = (b.board(), b.site_type(site_type));
    let sites = 0..board.count(site_type) as u32;
    if let Some(site) = site.constant().map(|site| site as u32) {
        return b.constant(if sites.contains(&site) { property(board, site_type, site) } else { OFF });
    }
    b.spend(8 * sites.len());
    let table = int_table(sites.map(|site| property(board, site_type, site)), OFF);
    b.lookup(table, site)
}

fn degree(board: &Topology, site_type: SiteType, site: u32, relation: Relation) -> usize {
    match (site_type, relation) {
        (SiteType::Edge, Relation::Diagonal | Relation::OffDiagonal) => 0,
        (SiteType::Edge, _) => {
            let ends = board.incident(site_type, site, SiteType::Vertex);
            ends.iter().map(|&end| board.incident(SiteType::Vertex, end, site_type).len()).sum()
        }
        _ => board.neighbours(site_type, site, relation).len(),
    }
}

/// The site `steps` along the first of some directions, or `site` if there is none that far.
fn along(board: &Topology, site_type: SiteType, site: u32, directions: &[Direction], steps: i32) -> i32 {
    let reach = |&direction| board.radials(site_type, site, direction).find_map(|line| line.sites.get(steps as usize));
    directions.first().and_then(reach).copied().unwrap_or(site) as i32
}

/// What `ahead` gives in a relative direction, for pieces that have not been rotated.
struct Unturned {
    /// For each component, where the targets for its facing begin.
    rows: Arc<Table>,
    targets: Arc<Table>,
}

impl Unturned {
    fn new(b: &Builder, space: Space, directions: &Directions, steps: Option<i32>) -> Built<Option<Self>> {
        let (Directions::Relative(..), Some(steps)) = (directions, steps) else { return Ok(None) };
        let (mut rows, mut targets) = (FxHashMap::default(), Vec::new());
        let facings = b.equipment().components.iter().map(|component| component.facing.unwrap_or(Direction::N));
        for facing in facings.clone() {
            if let Entry::Vacant(row) = rows.entry(facing) {
                row.insert(targets.len() as i32);
                b.afford(8 * space.len())?;
                let outlook = Outlook { space, site: OFF, facing: Some(facing), rotation: Some(0) };
                let directions = b.evaluate(|ctx| directions.resolve(ctx, outlook))?;
                targets.extend(
                    (0..space.len() as u32).map(|site| along(b.board(), space.site_type, site, &directions, steps)),
                );
            }
        }
        Ok(Some(Self { rows: int_table(facings.map(|facing| rows[&facing]), OFF), targets: int_table(targets, OFF) }))
    }
}

impl Course {
    fn directions(self, b: &mut Builder) -> Directions {
        b.reads(Reads::STATE | Reads::LAST_MOVE | Binding::From | Binding::To);
        Directions::Custom(Arc::new(move |ctx, outlook| {
            let (board, site_type, last) = (ctx.board(), outlook.space.site_type, ctx.state.turn.last);
            let bound_or = |binding, site| if ctx.bound[binding] == OFF { site } else { ctx.bound[binding] } as u32;
            let (from, to) = (bound_or(Binding::From, last.from), bound_or(Binding::To, last.to));
            let (from, to) = if self == Self::SameDirection { (from, to) } else { (to, from) };
            let leads = |&direction: &Direction| {
                ctx.radials(site_type, from, direction).any(|line| line.sites[1..].contains(&to))
            };
            board.supported_directions(site_type, Relation::All).iter().copied().rfind(leads).into_iter().collect()
        }))
    }
}
