//! Generates moves for each of some sites or levels.

use super::choice::priority;
use crate::ludemes::ints::tracks::TrackChoice;
use crate::prelude::*;

keywords! {
    enum StackOrder = "stackDirection" { FromBottom, FromTop }
}

ludemes!(
    /// The moves for each site of a region, which is both `(site)` and `(to)`. If there are none, those of `noMoveYet:`.
    #[ludeme("forEach Site", example = "(forEach Site (sites Empty) (move Add (to (site))))")]
    fn for_each_site(
        b: &mut Builder,
        sites: Region,
        moves: Moves,
        #[named] no_move_yet: Option<Moves>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let each = b.generator(then, move |c| {
            c.each_of(sites.lower(c), |site| {
                c.with(Binding::To, site, || c.with(Binding::Site, site, || moves.lower(c)))
            });
        });
        priority(b, std::iter::once(each).chain(no_move_yet).collect(), None)
    }

    /// The moves for each `(level)` of the stack on a site, by default from the top down.
    #[ludeme("forEach Level", example = "(forEach Level (last To) (remove (last To) level:(level)))")]
    fn for_each_level(
        b: &mut Builder,
        site_type: Option<SiteType>,
        site: Int,
        order: Option<StackOrder>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        let space = b.space(site_type);
        Ok(b.generator(then, move |c| {
            let top = c.sub(c.height(space, site.lower(c)), 1);
            c.each_number(0, top, |nth| {
                let level = if order == Some(StackOrder::FromBottom) { nth } else { c.sub(top, nth) };
                c.with(Binding::Level, level, || moves.lower(c));
            });
        }))
    }

    /// The moves for the first `(site)` along a track that has any.
    #[ludeme("firstMoveOnTrack", example = r#"(firstMoveOnTrack "Track" Mover (move Remove (site)))"#)]
    fn first_move_on_track(
        b: &mut Builder,
        name: Option<Text>,
        owner: Option<Role>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        let track = TrackChoice::named(b, name, owner)?;
        Ok(b.generator(then, move |c| {
            track.lower(c, |_, track| {
                let sites = int_table(track.sites.iter().copied().filter(|&site| site >= 0), OFF);
                c.count_up(0.into(), (track.sites.len() as i32 - 1).into(), |place| {
                    let site = c.lookup(&sites, place);
                    let generate = || c.with(Binding::Site, site, || moves.lower(c));
                    c.and_then(c.ge(site, 0), || c.not(c.yields(moves.reads.any_of(Reads::CHANCE), &generate)))
                });
            });
        }))
    }
);
