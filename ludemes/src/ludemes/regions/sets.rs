//! Regions that are listed, or made from other regions.

use super::contents::sites_empty;
use crate::prelude::*;

ludemes!(
    /// Inside a loop over groups, the sites of the current group.
    #[ludeme("sites", example = "(sites)")]
    fn bound_sites(b: &mut Builder) -> Built<Region> {
        b.reads(Binding::Region.into());
        Ok(b.pure(|c| c.bound_sites()))
    }

    /// The sites with some numbers. Negative ones are left out.
    #[ludeme("sites", example = "(sites {0 1 2})")]
    fn sites_numbered(b: &mut Builder, numbers: Ints) -> Built<Region> {
        Ok(b.numbered_region(numbers))
    }

    /// The sites with some coordinates.
    #[ludeme("sites", example = r#"(sites {"A1" "B2"})"#)]
    fn sites_labelled(b: &mut Builder, site_type: Option<SiteType>, coordinates: Vec<Text>) -> Built<Region> {
        let mut sites = SiteSet::new();
        for label in &coordinates {
            match b.coordinate(site_type, label) {
                Ok(site) => sites.extend([site]),
                // Terhuchu lists a site that its board lacks.
                Err(error) => b.tolerate(*error, "it is left out of the region"),
            }
        }
        Ok(b.fixed_region(sites))
    }

    /// The sites that are in any of the regions.
    #[ludeme("union", example = "(union {(sites Top) (sites Bottom) (sites Centre)})")]
    fn union(b: &mut Builder, regions: Vec<Region>) -> Built<Region> {
        Ok(union_of(b, regions))
    }

    /// The sites that are in either region.
    #[ludeme("union", example = "(union (sites Top) (sites Bottom))")]
    fn union_of_two(b: &mut Builder, first: Region, second: Region) -> Built<Region> {
        Ok(union_of(b, vec![first, second]))
    }

    /// The sites that are in all of the regions.
    #[ludeme("intersection", example = "(intersection {(sites Top) (sites Left) (sites Empty)})")]
    fn intersection(b: &mut Builder, regions: Vec<Region>) -> Built<Region> {
        Ok(intersection_of(b, regions))
    }

    /// The sites that are in both regions.
    #[ludeme("intersection", example = "(intersection (sites Top) (sites Empty))")]
    fn intersection_of_two(b: &mut Builder, first: Region, second: Region) -> Built<Region> {
        Ok(intersection_of(b, vec![first, second]))
    }

    /// A region without one site, or without the sites of another region.
    #[ludeme("difference", example = "(difference (sites Board) (sites Corners))")]
    fn difference(b: &mut Builder, region: Region, removed: Sites) -> Built<Region> {
        Ok(b.pure(move |c| c.without(region.lower(c), removed.lower(c))))
    }

    /// One region if a condition holds, and otherwise another, by default an empty one.
    #[ludeme("if", example = "(if True (sites Top) (sites Bottom))")]
    fn region_if(b: &mut Builder, condition: Bool, then: Region, otherwise: Option<Region>) -> Built<Region> {
        let otherwise = otherwise.unwrap_or_else(|| b.fixed_region(SiteSet::new()));
        Ok(match condition.constant() {
            Some(true) => then,
            Some(false) => otherwise,
            None => b.pure(move |c| c.branch(condition.lower(c), || then.lower(c), || otherwise.lower(c))),
        })
    }

    /// The sites of a region for which a condition on `(site)` holds.
    #[ludeme("forEach", example = "(forEach (sites Board) if:True)")]
    fn filter(b: &mut Builder, region: Region, #[named] r#if: Bool) -> Built<Region> {
        b.binds(Binding::Site, r#if.reads);
        Ok(b.pure(move |c| c.meeting(region.lower(c), Binding::Site, Some(&r#if))))
    }

    /// The union of what a region is with each site of another as `(site)`.
    #[ludeme("forEach", example = "(forEach of:(sites Top) (sites Empty))")]
    fn union_over_sites(b: &mut Builder, #[named] of: Region, region: Region) -> Built<Region> {
        b.binds(Binding::Site, region.reads);
        let draws = region.reads.any_of(Reads::CHANCE);
        Ok(b.pure(move |c| c.union_over(of.lower(c), draws, |site| c.with(Binding::Site, site, || region.lower(c)))))
    }

    /// The union of what a region is with each of some players as `(player)`.
    #[ludeme("forEach", example = "(forEach {1 2} (sites Occupied by:Player))")]
    fn union_over_players(b: &mut Builder, players: Ints, region: Region) -> Built<Region> {
        b.binds(Binding::Player, region.reads);
        Ok(b.pure(move |c| {
            let union = c.local(c.empty());
            players.each(c, true, |player| {
                c.when(c.below(player, c.players() + 2), || {
                    let sites = c.with(Binding::Player, player, || region.lower(c));
                    c.set(union, c.or(c.get(union), sites));
                });
            });
            c.get(union)
        }))
    }

    /// The union of what a region is with each team as `(team)`.
    #[ludeme("forEach Team", example = "(forEach Team (sites Empty))")]
    fn union_over_teams(b: &mut Builder, region: Region) -> Built<Region> {
        b.binds(Binding::Team, region.reads);
        Ok(b.reading(move |c| c.union_over(teams(c), true, |team| c.with(Binding::Team, team, || region.lower(c)))))
    }

    /// Different sites drawn at random from a region, by default the empty cells: one, or as many as `num:` says.
    #[ludeme("sites Random", example = "(sites Random (sites Empty) num:2)")]
    fn sites_random(b: &mut Builder, region: Option<Region>, #[named] num: Option<Int>) -> Built<Region> {
        let region = region.map_or_else(|| sites_empty(b, Some(SiteType::Cell), None), Ok)?;
        let span = b.span();
        b.reads(Reads::CHANCE);
        Ok(b.reading(move |c| {
            let (sites, num) = (region.lower(c), c.int_or(&num, 1));
            c.intrinsic_on_sets(
                "draw_sites",
                Effects::Appends,
                ([num], &[sites]),
                move |ctx, [num], sites| -> SiteSet {
                    let sites = SiteSet::from_words(sites);
                    let ranks = draw_distinct(ctx, sites.len(), num, span).into_iter();
                    ranks
                        .take_while(|_| ctx.spend(sites.words().len()))
                        .filter_map(|rank| sites.nth(rank as usize))
                        .collect()
                },
            )
        }))
    }
);

/// The union of some regions, with those that are known before play made one.
pub(crate) fn union_of(b: &mut Builder, mut parts: Vec<Region>) -> Region {
    let mut fixed = SiteSet::new();
    parts.retain(|part| part.fixed().map(|sites| fixed.unite(sites.words())).is_none());
    if !fixed.is_empty() || parts.is_empty() {
        parts.insert(0, b.fixed_region(fixed));
    }
    match <[Region; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => b.pure(move |c| parts.iter().fold(c.empty(), |union, part| c.or(union, part.lower(c)))),
    }
}

fn intersection_of(b: &mut Builder, parts: Vec<Region>) -> Region {
    b.pure(move |c| {
        parts.iter().map(|part| part.lower(c)).reduce(|common, sites| c.and(common, sites)).unwrap_or(c.empty())
    })
}

/// The set of the numbers of the teams that have a member.
pub(crate) fn teams(c: &Code) -> Value {
    let teams = (1..=c.players()).fold(c.empty(), |teams, player| c.or(teams, c.single(c.team(player.into()))));
    c.and(teams, c.fixed((1..=c.players()).collect()))
}

/// Draws up to `wanted` different numbers below `bound`. A repeat is drawn again, as in Ludii.
pub(super) fn draw_distinct(ctx: &mut Ctx, bound: usize, wanted: i32, span: Span) -> Values {
    let (mut drawn, mut seen) = (Values::new(), SiteSet::new());
    while drawn.len() < bound.min(wanted.max(0) as usize) && ctx.burn(1, span) {
        let number = ctx.draw(bound as u32) as i32;
        if seen.insert(number) {
            drawn.push(number);
        }
    }
    drawn
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn searches_combine_with_fixed_regions() {
        let table = square(3, r#"(place "Pawn1" {0 4})"#);
        assert_eq!(table.sites("(intersection (sites Bottom) (sites Empty))"), [1, 2]);
        assert_eq!(table.sites("(difference (sites Occupied by:P1) 0)"), [4]);
        assert_eq!(table.sites(r#"(union {(sites {8 -1}) (sites Occupied by:P1) (sites {"B1"})})"#), [0, 1, 4, 8]);
        assert_eq!(table.sites("(if False (sites Top))"), []);
    }

    #[test]
    fn a_loop_over_players_unites_their_regions() {
        let table = square(3, r#"(place "Pawn1" 0) (place "Pawn2" 5)"#);
        assert_eq!(table.sites("(forEach {1 2 9} (sites Occupied by:Player))"), [0, 5]);
    }

    #[test]
    fn a_loop_over_teams_visits_those_with_players() {
        let table = square(3, "(set Team 2 {P1 P2})");
        assert_eq!(table.sites("(forEach Team (sites (team)))"), [1, 2]);
        assert_eq!(table.sites("(sites To (forEach Team (add (to (size Array (team))))))"), [2]);
    }

    #[test]
    fn a_listed_region_keeps_numbers_that_are_past_every_site() {
        let (table, region) = (square(3, ""), "(sites {(+ 500 (count Moves)) 4 -1})");
        assert!(table.holds(&format!("(and (is In 500 {region}) (not (is In -1 {region})))")));
        assert_eq!(table.ints(&format!("{{(count Sites in:{region}) (regionSite {region} index:1)}}")), [2, 500]);
    }

    #[test]
    fn random_sites_are_distinct_and_no_more_than_there_are() {
        let table = square(3, "");
        assert_eq!(table.sites("(sites Random num:8)").len(), 8);
        assert_eq!(table.sites("(sites Random (sites Top) num:5)"), [6, 7, 8]);
    }
}
