//! Connected groups of sites, and the loops that pieces make.

use ludii_board::Landmark;

use super::pyramid::{uncovered, visible_group};
use crate::ludemes::ints::groups::Links;
use crate::prelude::*;

ludemes!(
    /// The groups that are connected to the site `at:`, or to the sites `from:`.
    ///
    /// A group's sites hold the same piece as its first, or else meet `if:` as `(to)`, with the first as `(from)`. In a
    /// pyramid, `isVisible:` leaves out the balls and the links that other balls cover.
    #[ludeme("sites Group", example = "(sites Group at:0 Orthogonal)")]
    fn sites_group(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] from: Option<Region>,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
        #[named] is_visible: Option<Bool>,
    ) -> Built<Region> {
        let seeds = b.one_of(at.map(Sites::One), from.map(Sites::Many), "`at:` and `from:`")?;
        let links = Links::new(b, site_type, directions);
        r#if.iter().for_each(|condition| b.binds(Binding::To, condition.reads));
        let depends_on_seed = r#if.as_ref().is_some_and(|condition| condition.reads.any_of(Binding::From));
        Ok(b.reading(move |c| {
            let (seeds, only_visible, space) = (seeds.lower(c), c.affirms(&is_visible), links.space);
            let like = |seed| c.showing(space, c.field(Field::What, space, seed));
            let admit = |seed, sites| match &r#if {
                Some(condition) => c.meeting(sites, Binding::To, Some(condition)),
                None => c.and(sites, like(seed)),
            };
            let grow = |seed| {
                let visible = || visible_group(c, &links, seed, |sites| admit(seed, uncovered(c, space, sites)));
                c.branch(only_visible, visible, || match r#if {
                    Some(_) => links.group_where(c, seed, |sites| admit(seed, sites)),
                    None => links.group(c, seed, like(seed)),
                })
            };
            let group = |seed| {
                let meets = c.with(Binding::To, seed, || c.allows(&r#if));
                c.branch(meets, || c.with(Binding::From, seed, || grow(seed)), || c.empty())
            };
            let union = c.local(c.empty());
            links.each_group(c, seeds, |seed, _| {
                let group = group(seed);
                c.set(union, c.or(c.get(union), group));
                if depends_on_seed { c.empty() } else { group }
            });
            c.get(union)
        }))
    }

    /// The moves for each connected group `(sites)` of the mover's pieces, or of the sites `(to)` that meet a condition.
    #[ludeme(
        "forEach Group",
        example = "(forEach Group Orthogonal (if (= 1 (count Sites in:(sites))) (remove (sites))))"
    )]
    fn for_each_group(
        b: &mut Builder,
        site_type: Option<SiteType>,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        let links = Links::new(b, site_type, directions);
        Ok(b.generator(then, move |c| {
            links.each_bound_group(c, r#if.as_ref(), |seed, _| c.with(Binding::To, seed, || moves.lower(c)));
        }))
    }

    /// The loop of like pieces through a site, by default `(last To)`, or with `inside:True` the sites that it encloses.
    ///
    /// The loop belongs to the player with the number, by default the mover. `surround:` says who may own what is inside.
    #[ludeme("sites Loop", example = "(sites Loop inside:True)")]
    fn sites_loop(
        b: &mut Builder,
        #[named] inside: Option<Bool>,
        site_type: Option<SiteType>,
        #[named] surround: Option<Role>,
        surround_any: Option<Vec<Role>>,
        directions: Option<Directions>,
        owner: Option<Int>,
        start: Option<Sites>,
    ) -> Built<Region> {
        let surrounded: Vec<_> =
            surround.into_iter().chain(surround_any.into_iter().flatten()).map(|role| b.player(role)).collect();
        let (owner, start) = (owner.unwrap_or_else(|| b.mover()), start.unwrap_or_else(|| Sites::One(b.last_to())));
        let (along, across) = (
            Links::new(b, site_type, directions),
            Links::new(b, site_type, Some(Directions::one(Direction::Orthogonal))),
        );
        let rim = Arc::new(b.board().landmark(along.space.site_type, Landmark::Outer).into());
        let search = LoopSearch { rim, along, across };
        Ok(b.reading(move |c| {
            let (owner, starts, found) = (owner.lower(c), start.lower(c), c.local(c.empty()));
            let surrounded: Vec<Value> = surrounded.iter().map(|owner| owner.lower(c)).collect();
            c.scope(|exit| {
                c.each(c.place(), starts, true, |start| {
                    search.through(c, start, owner, &surrounded, |wall, enclosed| {
                        c.set(found, c.select(c.affirms(&inside), enclosed, wall));
                        c.leave(exit);
                    });
                });
            });
            c.get(found)
        }))
    }
);

struct LoopSearch {
    rim: Arc<SiteSet>,
    /// How the pieces of a loop are linked.
    along: Links,
    /// How the sites inside it are.
    across: Links,
}

impl LoopSearch {
    /// Gives `found` the wall of each loop that passes `start`, and the sites inside it.
    fn through(&self, c: &Code, start: Value, owner: Value, surrounded: &[Value], found: impl FnOnce(Value, Value)) {
        let space = self.along.space;
        let (what, who) = (c.field(Field::What, space, start), |site| c.field(Field::Who, space, site));
        let is_free = |site| surrounded.iter().fold(true.into(), |is_free, &it| c.and(is_free, c.ne(who(site), it)));
        c.count_up(0.into(), c.select(c.eq(what, 0), OFF, INFINITY), |nth| {
            let seed = c.intrinsic("step", Effects::Pure, [start, nth], move |ctx, [start, nth]| {
                let steps = ctx.board().steps(space.site_type, start as u32, Direction::Adjacent);
                steps.iter().rev().nth(nth as usize).map_or(OFF, |&seed| seed as i32)
            });
            let enclosed = self.across.group(c, seed, c.without(c.whole_board(space), c.topped_by(space, what)));
            let wall = c.without(self.across.around(c, enclosed), enclosed);
            let is_open = c.or(c.is_empty(wall), c.overlap(enclosed, c.sites(Arc::clone(&self.rim))));
            let is_open = c.or_else(is_open, || c.any_site(wall, false, |site| c.ne(who(site), owner)));
            let is_open =
                if surrounded.is_empty() { is_open } else { c.or(is_open, c.any_site(enclosed, false, is_free)) };
            let is_linked = || c.is_empty(c.without(wall, self.along.group(c, c.first(wall), wall)));
            c.when(c.and_then(c.not(is_open), is_linked), || found(wall, enclosed));
            c.ne(seed, OFF)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn a_group_is_of_like_pieces_unless_a_condition_says_otherwise() {
        let table = square(3, r#"(place "Pawn1" {0 1 5}) (place "King1" 3)"#);
        assert_eq!(table.sites("(sites Group at:0)"), [0, 1, 5]);
        assert_eq!(table.sites("(sites Group from:(sites {0 3}) Orthogonal)"), [0, 1, 3]);
        assert_eq!(table.sites("(sites Group at:0 N if:True)"), [0, 3, 6]);
        assert_eq!(table.sites("(sites Group at:0 if:False)"), []);
    }

    #[test]
    fn a_loop_encloses_sites_away_from_the_rim() {
        let table = square(5, r#"(place "Pawn1" {7 11 13 17}) (place "Pawn2" 12)"#);
        assert_eq!(table.sites("(sites Loop 1 7)"), [7, 11, 13, 17]);
        assert_eq!(table.sites("(sites Loop inside:True surround:P2 1 7)"), [12]);
        assert_eq!(table.sites("(sites Loop Orthogonal 1 7)"), []);
        assert_eq!(table.sites("(sites Loop surround:Neutral 1 7)"), []);
    }
}
