//! Sites along straight lines.

use ludii_engine::passes::Pass;
use ludii_engine::site_set::has_bit;

use super::site_table::SiteTable;
use crate::ludemes::movement::paths::Headings;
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
        let table = distance.constant().and_then(|distance| lines.table(b, distance));
        Ok(b.pure(move |c| {
            if let (Some(table), None) = (&table, &stop) {
                let (origins, sites) = table.of(c, &from);
                return c.or(sites, c.select(c.affirms(&included), origins, c.empty()));
            }
            let (origins, distance) = (from.lower(c), distance.lower(c));
            c.union_over(origins, true, |origin| {
                let own = c.select(c.affirms(&included), c.single(origin), c.empty());
                let stops = match (&stop, &table) {
                    (None, _) => c.empty(),
                    (Some(_), Some(table)) => c.meeting(table.at(c, origin), Binding::To, stop.as_ref()),
                    (Some(_), None) => c.meeting(c.whole_board(lines.space), Binding::To, stop.as_ref()),
                };
                let kept = stop_included.as_ref().map_or(c.empty(), |kept| c.meeting(stops, Binding::To, Some(kept)));
                let open = || c.without(c.whole_board(lines.space), stops);
                if let Some(reach) = distance.as_int().and_then(|most| lines.regular(c)?.reach(c, origin, most, open)) {
                    return c.or(own, c.without(reach, c.without(stops, kept)));
                }
                c.or(
                    own,
                    lines.gather(c, [origin, distance], &[stops, kept], |_, line, distance, sets, sites| {
                        let ((stops, kept), line) = (sets.split_at(sets.len() / 2), within(line, distance));
                        for site in numbers(line) {
                            let is_stop = has_bit(stops, site);
                            sites.extend((!is_stop || has_bit(kept, site)).then_some(site));
                            if is_stop {
                                break;
                            }
                        }
                        true
                    }),
                )
            })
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
        Ok(b.reading(move |c| {
            let (at, open) = (at.lower(c), || c.showing(space, 0.into()));
            let regular = lines.regular(c).filter(|_| sight != Some(Sight::Farthest));
            if let Some(reach) = regular.and_then(|headings| headings.reach(c, at, i32::MAX, open)) {
                return if sight == Some(Sight::Empty) { c.and(reach, open()) } else { c.without(reach, open()) };
            }
            lines.gather(c, [at, 0.into()], &[], move |ctx, line, _, _, sites| {
                let clear = line.iter().take_while(|&&site| ctx.state.pieces.top(space.board_slot(site)).what == 0);
                let (empty, blocked) = line.split_at(clear.count());
                sites.extend(numbers(match sight {
                    Some(Sight::Empty) => empty,
                    Some(Sight::Farthest) => &empty[empty.len().saturating_sub(1)..],
                    Some(Sight::Piece) | None => &blocked[..blocked.len().min(1)],
                }));
                true
            })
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
        Ok(b.pure(move |c| {
            let (from, to) = (from.lower(c), to.lower(c));
            let between = || {
                let passed = lines.regular(c).and_then(|headings| headings.between(c, from, to)).unwrap_or_else(|| {
                    lines.gather(c, [from, to], &[], |_, line, to, _, sites| {
                        before(line, to).map(|passed| *sites = passed).is_none()
                    })
                });
                let end = |site, included| c.select(c.affirms(included), c.single(site), c.empty());
                let passed = c.meeting(passed, Binding::Between, cond.as_ref());
                c.or(passed, c.or(end(from, &from_included), end(to, &to_included)))
            };
            c.branch(
                c.and(c.is_on_board(lines.space, from), c.is_on_board(lines.space, to)),
                || c.with(Binding::From, from, || c.with(Binding::To, to, between)),
                || c.empty(),
            )
        }))
    }
);

/// The straight lines that leave sites in some directions.
struct Lines {
    space: Space,
    directions: Directions,
    call: (Effects, Reads),
    /// Set if the directions are the same everywhere.
    headings: Option<Headings>,
}

impl Lines {
    fn new(b: &mut Builder, site_type: Option<SiteType>, directions: Option<Directions>) -> Self {
        let directions = Directions::or_adjacent(directions);
        let space = b.equipment().space(b.site_type(site_type));
        let headings = directions.absolute().map(|_| Headings::new(b, space, Some(directions.clone())));
        Self { space, call: directions.call(b), directions, headings }
    }

    /// What may follow all the lines at once.
    fn regular(&self, c: &Code) -> Option<&Headings> {
        self.headings.as_ref().filter(|_| c.game.passes.has(Pass::Masking))
    }

    /// The sites on the lines from each site, up to a distance, if the directions are the same everywhere.
    fn table(&self, b: &mut Builder, distance: i32) -> Option<Arc<SiteTable>> {
        let (site_type, directions) = (self.space.site_type, Arc::clone(self.directions.absolute()?));
        Some(SiteTable::shared(b, ("lines", site_type, Arc::clone(&directions), distance), move |board, origin| {
            let radials = directions.iter().flat_map(|&direction| board.radials(site_type, origin, direction));
            radials.flat_map(|radial| numbers(within(&radial.sites[1..], distance))).collect()
        }))
    }

    /// Lets `note` add sites for each line from an origin, for as long as it gives true.
    ///
    /// It gets the line without the origin, the number that follows the origin, and the words of `sets`.
    fn gather(
        &self,
        c: &Code,
        arguments: [Value; 2],
        sets: &[Value],
        note: impl Fn(&Ctx, &[u32], i32, &[u64], &mut SiteSet) -> bool + Send + Sync + 'static,
    ) -> Value {
        let (space, directions) = (self.space, self.directions.clone());
        c.escape_on_sets("lines", self.call, (arguments, sets), move |ctx, [origin, number], sets| {
            let (directions, mut sites) = (directions.at(ctx, space, origin), SiteSet::new());
            let mut radials = directions.iter().flat_map(|&way| ctx.radials(space.site_type, origin as u32, way));
            radials.all(|radial| note(ctx, &radial.sites[1..], number, sets, &mut sites));
            sites
        })
    }
}

fn within(line: &[u32], distance: i32) -> &[u32] {
    &line[..line.len().min(distance.max(0) as usize)]
}

fn numbers(sites: &[u32]) -> impl Iterator<Item = i32> {
    sites.iter().map(|&site| site as i32)
}

/// The sites of a line that come before `end`, if it has that site.
pub(super) fn before(line: &[u32], end: i32) -> Option<SiteSet> {
    numbers(line).position(|site| site == end).map(|length| line[..length].into())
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
