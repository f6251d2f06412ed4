//! The sites near other sites.

use rustc_hash::FxHashMap;

use super::sets::intersection_of;
use crate::prelude::*;

keywords! {
    /// What a site has to hold.
    enum Holding = "holding" { Empty, NotEmpty, Own, NotOwn, Enemy, NotEnemy }
}

/// For each site, the sites at some distance along its radials in some direction.
type Rings = Arc<[SiteSet]>;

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
        let rings = distance.constant().map(|distance| rings(b, space.site_type, direction, distance));
        if let (Sites::One(origin), Some(rings), None | Some(Holding::Empty), None, None) =
            (&origins, &rings, holding, &r#if, &include_self)
        {
            let ring = b.region_op(RegionOp::Table(Box::new(origin.clone()), Arc::clone(rings)));
            let empty = holding.map(|_| b.region_op(RegionOp::Empty(space, Arc::new(space.board_sites()))));
            return Ok(match empty {
                Some(empty) => intersection_of(b, vec![ring, empty]),
                None => ring,
            });
        }
        if holding.is_some() {
            b.reads(Reads::STATE);
        }
        r#if.iter().for_each(|condition| b.binds(Reads::from(Binding::From) | Binding::To, condition.reads));
        let around = Around { space, direction, distance, rings, holding, condition: r#if, span: b.span() };
        Ok(b.pure_region(move |ctx| {
            let origins = origins.eval(ctx);
            let mut sites = around.sites(ctx, &origins);
            if ctx.affirms(&include_self) {
                sites.unite(origins.words());
            }
            sites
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
        Ok(b.pure_region(move |ctx| {
            let mut sites = seed.eval(ctx);
            let mut frontier = sites.clone();
            for _ in 0..steps.eval(ctx) {
                let steps = frontier.iter().map(|site| ctx.board().steps(site_type, site as u32, direction));
                let reached = steps.take_while(|steps| ctx.spend(4 + 2 * steps.len())).flatten();
                frontier = reached.map(|&site| site as i32).filter(|&site| sites.insert(site)).collect();
                if !ctx.spend(frontier.words().len()) || frontier.is_empty() {
                    break;
                }
            }
            sites
        }))
    }
);

struct Around {
    space: Space,
    direction: Direction,
    distance: Int,
    /// The rings at the distance, if that is known before play.
    rings: Option<Rings>,
    holding: Option<Holding>,
    condition: Option<Bool>,
    span: Span,
}

impl Around {
    /// The sites that qualify, without the origins.
    fn sites(&self, ctx: &mut Ctx, origins: &SiteSet) -> SiteSet {
        let (distance, mut sites) = (self.distance.eval(ctx), SiteSet::new());
        if !ctx.burn(origins.len() * (1 + self.space.words().len() / 16), self.span) {
            return sites;
        }
        if !self.condition.as_ref().is_some_and(|condition| condition.reads.any_of(Binding::From)) {
            origins.iter().for_each(|origin| self.add_ring(ctx, origin, distance, &mut sites));
            self.sift(ctx, origins, &mut sites);
            return sites;
        }
        for origin in origins.iter() {
            let mut ring = SiteSet::new();
            self.add_ring(ctx, origin, distance, &mut ring);
            ring.subtract(sites.words());
            ctx.with(Binding::From, origin, |ctx| self.sift(ctx, origins, &mut ring));
            sites.unite(ring.words());
        }
        sites
    }

    #[inline]
    fn add_ring(&self, ctx: &Ctx, origin: i32, distance: i32, sites: &mut SiteSet) {
        match &self.rings {
            Some(rings) => sites.unite(rings.get(origin as usize).map_or(&[], SiteSet::words)),
            None => sites.extend(ring(ctx.board(), self.space.site_type, origin as u32, self.direction, distance)),
        }
    }

    fn sift(&self, ctx: &mut Ctx, origins: &SiteSet, sites: &mut SiteSet) {
        sites.subtract(origins.words());
        match self.holding {
            None => {}
            Some(Holding::Empty) => sites.subtract(ctx.state.pieces.occupied(self.space)),
            Some(holding) => {
                sites.intersect(ctx.state.pieces.occupied(self.space));
                sites.retain(|site| holding.admits(ctx, ctx.piece(self.space, site)));
            }
        }
        if let Some(condition) = &self.condition {
            condition.filter(ctx, Binding::To, sites);
        }
    }
}

impl Holding {
    /// Whether a piece qualifies. Shared pieces are everybody's own.
    fn admits(self, ctx: &Ctx, piece: Piece) -> bool {
        let owner = i32::from(ctx.equipment().component(piece.what).owner);
        let is_shared = owner > ctx.players();
        let is_own = is_shared || owner == ctx.mover();
        match self {
            Self::Empty => false,
            Self::NotEmpty => true,
            Self::Own => is_own,
            Self::NotOwn => !is_own,
            Self::Enemy => !is_shared && ctx.is_enemy(owner),
            Self::NotEnemy => is_shared || ctx.is_friend(owner),
        }
    }
}

fn ring(
    board: &Topology,
    site_type: SiteType,
    origin: u32,
    direction: Direction,
    distance: i32,
) -> impl Iterator<Item = i32> {
    let sites =
        board.radials(site_type, origin, direction).filter_map(move |radial| radial.sites.get(distance as usize));
    sites.filter(move |&&site| site != origin).map(|&site| site as i32)
}

/// The ring of every site. Rules that ask for the same rings share them.
fn rings(b: &mut Builder, site_type: SiteType, direction: Direction, distance: i32) -> Rings {
    type Known = FxHashMap<(SiteType, Direction, i32), Rings>;
    let key = (site_type, direction, distance);
    if let Some(known) = b.shared::<Known>().get(&key) {
        return Arc::clone(known);
    }
    let origins = 0..b.board().count(site_type) as u32;
    let rings: Rings =
        b.site_sets(origins.map(|origin| ring(b.board(), site_type, origin, direction, distance).collect()));
    b.shared::<Known>().insert(key, Arc::clone(&rings));
    rings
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
