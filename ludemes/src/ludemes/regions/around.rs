//! The sites near other sites.

use super::site_table::SiteTable;
use crate::ludemes::ints::groups::steps_table;
use crate::prelude::*;

keywords! {
    /// What a site has to hold.
    enum Holding = "holding" { Empty, NotEmpty, Own, NotOwn, Enemy, NotEnemy }
}

/// An expansion by no more steps than this is written out, so that it is constant if its seed is.
const MOST_STEPS_UNROLLED: i32 = 4;

ludemes!(
    /// The sites one step, or `distance:` steps in a straight line, from a site or from the sites of a region.
    ///
    /// The condition sees each as `(to)` and its origin as `(from)`. The origins are left out unless `includeSelf:` holds.
    #[ludeme("sites Around", example = "(sites Around 27 Empty Orthogonal)")]
    fn sites_around(
        b: &mut Builder,
        site_type: Option<SiteType>,
        origins: Sites,
        holding: Option<Holding>,
        #[named] distance: Option<Int>,
        direction: Option<Direction>,
        #[named] r#if: Option<Bool>,
        #[named] include_self: Option<Bool>,
    ) -> Built<Region> {
        let space = if holding.is_some() { b.space(site_type) } else { b.equipment().space(b.site_type(site_type)) };
        let (direction, distance) =
            (direction.unwrap_or(Direction::Adjacent), distance.unwrap_or_else(|| b.constant(1)));
        let site_type = space.site_type;
        let rings = distance.constant().map(|distance| {
            let key = ("ring", site_type, [direction].into(), distance);
            SiteTable::shared(b, key, move |board, origin| ring(board, site_type, origin, direction, distance))
        });
        if holding.is_some() {
            b.reads(Reads::STATE);
        }
        r#if.iter().for_each(|condition| b.binds(Reads::from(Binding::From) | Binding::To, condition.reads));
        let around = Around { space, direction, distance, rings, holding, condition: r#if };
        Ok(b.pure(move |c| {
            let (origins, sites) = around.lower(c, &origins);
            c.or(sites, c.select(c.affirms(&include_self), origins, c.empty()))
        }))
    }

    /// A region of the board, or the site `origin:`, with all that lies within a step of it, or within `steps:`.
    #[ludeme("expand", example = "(expand (sites Bottom) steps:2 N)")]
    fn expand(
        b: &mut Builder,
        container: Option<Either<i32, Text>>,
        region: Option<Region>,
        #[named] origin: Option<Int>,
        #[named] steps: Option<Int>,
        direction: Option<Direction>,
        site_type: Option<SiteType>,
    ) -> Built<Region> {
        match container {
            None | Some(Either::First(0)) => {}
            Some(Either::Second(name)) if name.text == b.equipment().containers[0].name => {}
            Some(_) => return b.fail("`expand` works on the board only, not in another container"),
        }
        let seed = b.one_of(region.map(Sites::Many), origin.map(Sites::One), "a region and `origin:`")?;
        let (site_type, steps) = (b.site_type(site_type), steps.unwrap_or_else(|| b.constant(1)));
        let direction = direction.filter(|_| site_type != SiteType::Edge).unwrap_or(Direction::Adjacent);
        let next = steps_table(b, site_type, &[direction].into());
        Ok(b.pure(move |c| {
            if let Some(steps @ 1..=MOST_STEPS_UNROLLED) = steps.constant() {
                let (seeds, around) = next.of(c, &seed);
                return (1..steps).fold(c.or(seeds, around), |sites, _| c.or(sites, next.over(c, sites)));
            }
            let (seeds, steps_left) = (seed.lower(c), c.local(steps.lower(c)));
            c.search_outwards(seeds, |frontier, reached| {
                let steps = c.get(steps_left);
                c.set(steps_left, c.sub(steps, 1));
                c.branch(c.gt(steps, 0), || c.without(next.over(c, frontier), reached), || c.empty())
            })
        }))
    }
);

struct Around {
    space: Space,
    direction: Direction,
    distance: Int,
    /// The rings at the distance, if that is known before play.
    rings: Option<Arc<SiteTable>>,
    holding: Option<Holding>,
    condition: Option<Bool>,
}

impl Around {
    /// The origins, and the other sites that qualify.
    fn lower(&self, c: &Code, origins: &Sites) -> (Value, Value) {
        let reads_origin = self.condition.as_ref().is_some_and(|condition| condition.reads.any_of(Binding::From));
        if let Some(rings) = self.rings.as_ref().filter(|_| !reads_origin) {
            let (sites, around) = rings.of(c, origins);
            // No site is in its own ring.
            return (sites, self.sift(c, if let Sites::One(_) = origins { around } else { c.without(around, sites) }));
        }
        let (origins, distance) = (origins.lower(c), self.distance.lower(c));
        let ring = |origin| c.without(self.ring(c, origin, distance), origins);
        if !reads_origin {
            return (origins, self.sift(c, c.union_over(origins, false, ring)));
        }
        let found = c.local(c.empty());
        c.each(c.place(), origins, true, |origin| {
            let new = c.with(Binding::From, origin, || self.sift(c, c.without(ring(origin), c.get(found))));
            c.set(found, c.or(c.get(found), new));
        });
        (origins, c.get(found))
    }

    fn ring(&self, c: &Code, origin: Value, distance: Value) -> Value {
        let (site_type, direction) = (self.space.site_type, self.direction);
        match &self.rings {
            Some(rings) => rings.at(c, origin),
            None => c.intrinsic("ring", Effects::Pure, [origin, distance], move |ctx, [origin, distance]| {
                ring(ctx.board(), site_type, origin as u32, direction, distance)
            }),
        }
    }

    fn sift(&self, c: &Code, sites: Value) -> Value {
        let sites = self.holding.map_or(sites, |holding| holding.among(c, self.space, sites));
        c.meeting(sites, Binding::To, self.condition.as_ref())
    }
}

impl Holding {
    /// Those of some sites that qualify. Shared pieces are everybody's own.
    fn among(self, c: &Code, space: Space, sites: Value) -> Value {
        let filled = c.and(sites, c.occupied(space));
        let of = |counts: &dyn Fn(Value) -> Value, shared: bool| {
            let add = |bits, player: i32| c.or(bits, c.select(counts(player.into()), 1 << player, 0));
            let owners = (1..=c.players()).fold(Value::Int(i32::from(shared) << (c.players() + 1)), add);
            c.with_components_of(space, filled, owners)
        };
        let own = || of(&|player| c.eq(player, c.mover()), true);
        match self {
            Self::Empty => c.without(sites, c.occupied(space)),
            Self::NotEmpty => filled,
            Self::Own => own(),
            Self::NotOwn => c.without(filled, own()),
            Self::Enemy => of(&|player| c.is_enemy(player), false),
            Self::NotEnemy => of(&|player| c.is_friend(player), true),
        }
    }
}

/// The sites at a distance along the radials from a site.
fn ring(board: &Topology, site_type: SiteType, origin: u32, direction: Direction, distance: i32) -> SiteSet {
    let sites = board.radials(site_type, origin, direction).filter_map(|radial| radial.sites.get(distance as usize));
    sites.filter(|&&site| site != origin).map(|&site| site as i32).collect()
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn sites_around_are_sifted_by_what_they_hold() {
        let table = square(3, r#"(place "Pawn1" {0 1}) (place "Pawn2" 3)"#);
        assert_eq!(table.sites("(sites Around 4 Empty Orthogonal)"), [5, 7]);
        assert_eq!(table.sites("(sites Around 4 Own)"), [0, 1]);
        assert_eq!(table.sites("(sites Around 4 Enemy includeSelf:True)"), [3, 4]);
    }

    #[test]
    fn a_distance_is_measured_in_straight_lines_and_origins_are_left_out() {
        let table = square(3, "");
        assert_eq!(table.sites("(sites Around 0 distance:2)"), [2, 6, 8]);
        assert_eq!(table.sites("(sites Around (sites {0 1}) Orthogonal)"), [2, 3, 4]);
        assert_eq!(table.sites("(sites Around Off)"), []);
    }

    #[test]
    fn expansion_ends_when_nothing_is_left_to_reach() {
        let table = square(3, "");
        assert_eq!(table.sites("(expand origin:0)"), [0, 1, 3, 4]);
        assert_eq!(table.sites("(expand origin:1 steps:Infinity N)"), [1, 4, 7]);
    }
}
