//! Sites along straight lines.

use crate::prelude::*;

keywords! {
    /// What is picked from a line of sight.
    enum Sight = "sight" { Empty, Farthest, Piece }
}

ludemes!(
    /// The sites in straight lines from a site or from the sites of a region, as far as the edge or `distance:`.
    ///
    /// A line ends before a site for which `stop:` holds as `(to)`, or on it if `stopIncluded:` does. `included:` adds
    /// the origins.
    #[ludeme("sites Direction", example = "(sites Direction from:0 Diagonal included:True distance:3)")]
    fn sites_direction(
        b: &mut Builder,
        #[named] from: Sites,
        directions: Option<Directions>,
        #[named] included: Option<Bool>,
        #[named] stop: Option<Bool>,
        #[named] stop_included: Option<Bool>,
        #[named] distance: Option<Int>,
        site_type: Option<SiteType>,
    ) -> Built<Region> {
        let (lines, distance) =
            (Lines::new(b, site_type, directions), distance.unwrap_or_else(|| b.constant(INFINITY)));
        stop.iter().chain(&stop_included).for_each(|condition| b.binds(Binding::To, condition.reads));
        Ok(b.pure_region(move |ctx| {
            let (origins, distance, mut sites) = (from.eval(ctx), distance.eval(ctx).max(0) as usize, SiteSet::new());
            for origin in origins.iter() {
                if ctx.affirms(&included) {
                    sites.insert(origin);
                }
                for line in lines.from(ctx, origin) {
                    let line = &line[..line.len().min(distance)];
                    let length = stop.as_ref().map_or(line.len(), |stop| open_length(ctx, line, stop, &stop_included));
                    sites.extend(numbers(&line[..length]));
                }
            }
            sites
        }))
    }

    /// What can be seen in straight lines from a site, by default `(last To)`.
    ///
    /// That is the first piece on each line, or with `Empty` the sites before it, or with `Farthest` the last of those.
    #[ludeme("sites LineOfSight", example = "(sites LineOfSight Empty at:0 Orthogonal)")]
    fn sites_line_of_sight(
        b: &mut Builder,
        sight: Option<Sight>,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        directions: Option<Directions>,
    ) -> Built<Region> {
        let (space, at) = (b.space(site_type), at.unwrap_or_else(|| b.last_to()));
        let lines = Lines::new(b, site_type, directions);
        Ok(b.region(move |ctx| {
            let (origin, mut sites) = (at.eval(ctx), SiteSet::new());
            for line in lines.from(ctx, origin) {
                let clear = line.iter().take_while(|&&site| ctx.state.pieces.top(space.board_slot(site)).what == 0);
                let (empty, blocked) = line.split_at(clear.count());
                sites.extend(numbers(match sight {
                    Some(Sight::Empty) => empty,
                    Some(Sight::Farthest) => &empty[empty.len().saturating_sub(1)..],
                    Some(Sight::Piece) | None => &blocked[..blocked.len().min(1)],
                }));
            }
            sites
        }))
    }

    /// The sites on the straight line between two sites, or those for which `cond:` holds as `(between)`.
    ///
    /// The conditions see the two ends as `(from)` and `(to)`.
    #[ludeme("sites Between", example = "(sites Between from:0 to:7 toIncluded:True)")]
    fn sites_between(
        b: &mut Builder,
        directions: Option<Directions>,
        site_type: Option<SiteType>,
        #[named] from: Int,
        #[named] from_included: Option<Bool>,
        #[named] to: Int,
        #[named] to_included: Option<Bool>,
        #[named] cond: Option<Bool>,
    ) -> Built<Region> {
        let lines = Lines::new(b, site_type, directions);
        cond.iter().for_each(|cond| b.binds(Reads::from(Binding::From) | Binding::To | Binding::Between, cond.reads));
        Ok(b.pure_region(move |ctx| {
            let (from, to) = (from.eval(ctx), to.eval(ctx));
            if !lines.space.is_on_board(from) || !lines.space.is_on_board(to) {
                return SiteSet::new();
            }
            ctx.scoped(|ctx| {
                (ctx.bound[Binding::From], ctx.bound[Binding::To]) = (from, to);
                let mut sites = lines.from(ctx, from).find_map(|line| before(line, to)).unwrap_or_default();
                cond.iter().for_each(|cond| cond.filter(ctx, Binding::Between, &mut sites));
                let ends = [(from, &from_included), (to, &to_included)];
                sites.extend(ends.into_iter().filter(|(_, included)| ctx.affirms(included)).map(|(end, _)| end));
                sites
            })
        }))
    }
);

/// The straight lines that leave sites in some directions.
struct Lines {
    space: Space,
    directions: Directions,
}

impl Lines {
    fn new(b: &Builder, site_type: Option<SiteType>, directions: Option<Directions>) -> Self {
        Self { space: b.equipment().space(b.site_type(site_type)), directions: Directions::or_adjacent(directions) }
    }

    /// The lines from a site, each without the site itself.
    fn from<'a>(&self, ctx: &mut Ctx<'a>, origin: i32) -> impl Iterator<Item = &'a [u32]> + use<'a> {
        let directions = self.directions.at(ctx, self.space, origin).into_iter();
        let radials = directions.flat_map(|direction| ctx.radials(self.space.site_type, origin as u32, direction));
        radials.map(|radial| &radial.sites[1..]).collect::<SmallVec<[_; 16]>>().into_iter()
    }
}

fn numbers(sites: &[u32]) -> impl Iterator<Item = i32> {
    sites.iter().map(|&site| site as i32)
}

/// The sites of a line that come before `end`, if it has that site.
pub(super) fn before(line: &[u32], end: i32) -> Option<SiteSet> {
    numbers(line).position(|site| site == end).map(|length| line[..length].into())
}

/// How many sites of a line are reached before it is stopped.
fn open_length(ctx: &mut Ctx, line: &[u32], stop: &Bool, stop_included: &Option<Bool>) -> usize {
    if !ctx.burn(line.len(), stop.span) {
        return 0;
    }
    let stopped = numbers(line).enumerate().find_map(|(index, site)| {
        ctx.with(Binding::To, site, |ctx| stop.eval(ctx).then(|| index + usize::from(ctx.affirms(stop_included))))
    });
    stopped.unwrap_or(line.len())
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn a_line_of_sight_ends_at_the_first_piece() {
        let table = square(4, r#"(place "Pawn1" {3 4 8})"#);
        assert_eq!(table.sites("(sites LineOfSight at:0)"), [3, 4]);
        assert_eq!(table.sites("(sites LineOfSight Empty at:0 Orthogonal)"), [1, 2]);
        assert_eq!(table.sites("(sites LineOfSight Farthest at:0)"), [2, 15]);
    }

    #[test]
    fn lines_end_at_a_distance_or_a_stop() {
        let table = square(4, "");
        assert_eq!(table.sites("(sites Direction from:(sites {0 1}) N distance:2 included:True)"), [0, 1, 4, 5, 8, 9]);
        assert_eq!(table.sites("(sites Direction from:0 Orthogonal stop:True stopIncluded:True)"), [1, 4]);
    }

    #[test]
    fn sites_that_are_not_in_line_have_nothing_between_them() {
        let table = square(4, "");
        assert_eq!(table.sites("(sites Between from:0 to:15)"), [5, 10]);
        assert_eq!(table.sites("(sites Between from:0 to:14 toIncluded:True)"), [14]);
    }
}
