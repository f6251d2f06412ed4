//! Sites that are reached by walking.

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
        let table = |b: &mut Builder, rotations| {
            let sites = 0..b.board().count(site_type) as u32;
            let targets = sites.map(|site| walk_targets(b.board(), site_type, site, &walks, rotations)).collect();
            b.region_op(RegionOp::Table(Box::new(from.clone()), targets))
        };
        let turned = table(b, true);
        let Some(rotations) = rotations else { return Ok(turned) };
        let unturned = table(b, false);
        Ok(b.region_op(RegionOp::If(Box::new((rotations, turned, unturned)))))
    }
);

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
