//! Sites that are reached by walking.

use super::site_table::SiteTable;
use crate::prelude::*;

ludemes!(
    /// Where some walks end that start on a site, by default `(from)`.
    ///
    /// Each is tried in every orthogonal direction, or with `rotations:False` only in the first from north.
    #[ludeme("sites", example = "(sites 0 {{F F R F} {F F L F}})")]
    fn sites_walk(
        b: &mut Builder,
        site_type: Option<SiteType>,
        from: Option<Int>,
        walks: Vec<Vec<Turtle>>,
        #[named] rotations: Option<Bool>,
    ) -> Built<Region> {
        let (site_type, from) = (b.site_type(site_type), from.unwrap_or_else(|| b.bound(Binding::From)));
        let (cost, walks) = (cost_of_walks(b, site_type, &walks), Arc::new(walks));
        let [turned, unturned] = [true, false].map(|rotations| {
            let walks = Arc::clone(&walks);
            let targets = move |board: &Topology, site| walk_targets(board, site_type, site, &walks, rotations);
            SiteTable::new(("walks", b.board().count(site_type)), cost, targets)
        });
        Ok(b.pure(move |c| {
            c.branch(c.allows(&rotations), || turned.at(c, from.lower(c)), || unturned.at(c, from.lower(c)))
        }))
    }

    /// The sites of a pattern that a walk traces from a site, by default `(last To)`, in any orthogonal direction.
    ///
    /// Its sites all hold the same piece as the first, or the piece `what:`, or the pieces `whats:` in turn.
    #[ludeme("sites Pattern", example = "(sites Pattern {F R F R F} from:0 whats:{1 2})")]
    fn sites_pattern(
        b: &mut Builder,
        walk: Vec<Turtle>,
        site_type: Option<SiteType>,
        #[named] from: Option<Int>,
        #[named] what: Option<Int>,
        #[named] whats: Option<Vec<Int>>,
    ) -> Built<Region> {
        let (space, from) = (b.space(site_type), from.unwrap_or_else(|| b.last_to()));
        let whats = whats.unwrap_or_else(|| what.into_iter().collect());
        Ok(pattern(b, &walk, space, from, whats))
    }
);

/// The sites of each route of a walk from a site that holds `whats` in turn, or else the piece of that site throughout.
pub(crate) fn pattern(b: &mut Builder, walk: &[Turtle], space: Space, from: Int, whats: Vec<Int>) -> Region {
    let facings = b.board().supported_directions(space.site_type, Relation::Orthogonal);
    let routes: Arc<[_]> = facings.iter().map(|&start| route(walk, start, facings)).collect();
    let whats = b.listed_ints(whats);
    b.reading(move |c| {
        let (routes, whats) = (Arc::clone(&routes), whats.clone());
        c.evaluating("pattern", whats.reads, [from.lower(c)], move |ctx, [from]| {
            let mut wanted = whats.eval(ctx);
            if wanted.is_empty() {
                wanted.push(ctx.piece(space, from).what.into());
            }
            let routes = routes.iter().filter(|route| space.is_on_board(from) && ctx.spend(4 * route.len()));
            routes.filter_map(|route| matching(ctx, space, from, route, &wanted)).flatten().collect::<SiteSet>()
        })
    })
}

/// The direction of each step of a walk that sets out facing `start`.
fn route(walk: &[Turtle], start: Direction, facings: &[Direction]) -> Vec<Direction> {
    let mut facing = start;
    let steps = walk.iter().filter_map(|instruction| {
        let turn = match instruction {
            Turtle::F => return Some(facing),
            Turtle::L => Direction::left,
            Turtle::R => Direction::right,
        };
        facing = facing.next_among(turn, facings).unwrap_or(facing);
        None
    });
    steps.collect()
}

/// The sites of a route, if it stays on the board and they hold the `wanted` components in turn.
fn matching(ctx: &Ctx, space: Space, from: i32, route: &[Direction], wanted: &[i32]) -> Option<Values> {
    let (mut site, mut sites, mut steps) = (from, Values::new(), route.iter());
    while i32::from(ctx.piece(space, site).what) == wanted[sites.len() % wanted.len()] {
        sites.push(site);
        let Some(&direction) = steps.next() else { return Some(sites) };
        site = *ctx.board().steps(space.site_type, site as u32, direction).last()? as i32;
    }
    None
}

/// Where `walks` end that leave `site` in each orthogonal direction, or without `rotations` in the first only.
pub(crate) fn walk_targets(
    board: &Topology,
    site_type: SiteType,
    site: u32,
    walks: &[Vec<Turtle>],
    rotations: bool,
) -> SiteSet {
    let facings = board.supported_directions(site_type, Relation::Orthogonal);
    let starts = facings.iter().take(if rotations { facings.len() } else { 1 });
    let ends = starts.flat_map(|&start| walks.iter().filter_map(move |walk| board.walk(site_type, site, start, walk)));
    ends.map(|end| end as i32).collect()
}

/// The ticks of fuel that [`walk_targets`] takes.
pub(crate) fn cost_of_walks(b: &Builder, site_type: SiteType, walks: &[Vec<Turtle>]) -> usize {
    let facings = b.board().supported_directions(site_type, Relation::Orthogonal).len();
    facings * walks.iter().map(|walk| 4 + walk.len()).sum::<usize>() + b.board().count(site_type) / 64
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn walks_that_leave_the_board_lead_nowhere() {
        let table = square(4, "");
        assert_eq!(table.sites("(sites 0 {{F F R F} {F F L F}})"), [6, 9]);
        assert_eq!(table.sites("(sites 0 {{F F R F} {F F L F}} rotations:False)"), [9]);
    }

    #[test]
    fn a_pattern_is_found_in_any_rotation() {
        let table = square(3, r#"(place "Pawn1" {4 5 2 7})"#);
        assert_eq!(table.sites("(sites Pattern {F R F} from:4)"), [2, 4, 5]);
        assert_eq!(table.sites("(sites Pattern {F} from:4 whats:{1 0})"), [1, 3, 4]);
    }
}
