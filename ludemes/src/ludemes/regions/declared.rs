//! The sites of what the equipment declares: named regions, hands and tracks.

use super::sets::union_of;
use crate::equipment::track::Track;
use crate::prelude::*;

ludemes!(
    /// The site with a coordinate, or else the regions of the equipment that have exactly this name.
    #[ludeme("sites", example = r#"(sites "Safe")"#)]
    fn sites_named(b: &mut Builder, site_type: Option<SiteType>, name: Text) -> Built<Region> {
        if let Ok(site) = b.coordinate(site_type, &name) {
            return Ok(b.fixed_region(SiteSet::from_iter([site])));
        }
        if !b.regions.iter().any(|region| region.name == name.text) {
            tolerate_unknown_region(b, &name);
        }
        declared(b, |region_name, _| region_name == &*name)
    }

    /// The regions of the equipment that belong to a player, or only those whose names contain a text.
    #[ludeme("sites", example = r#"(sites Mover "Home")"#)]
    fn sites_of_player(b: &mut Builder, who: Who, _site_type: Option<SiteType>, name: Option<Text>) -> Built<Region> {
        if let Some(name) = name.as_ref().filter(|name| !b.regions.iter().any(|region| region.name.contains(&***name)))
        {
            tolerate_unknown_region(b, name);
        }
        let text = name.as_deref().unwrap_or_default();
        let of = |b: &mut Builder, player| declared(b, |name, owner| owner == player && name.contains(text));
        if let Some(player) = who.index.constant() {
            return of(b, player);
        }
        let regions = (0..=b.players() as i32 + 1).map(|player| of(b, player)).collect::<Built<Vec<_>>>()?;
        if let Some(sets) = regions.iter().map(|region| region.fixed().cloned()).collect::<Option<Vec<_>>>() {
            return Ok(b.lookup(set_table(sets), who.index));
        }
        Ok(b.pure(move |c| {
            let (player, sites) = (who.index.lower(c), c.local(c.empty()));
            let players: Vec<i32> = (0..).take(regions.len()).collect();
            c.switch(player, &players, &|player| c.set(sites, regions[player].lower(c)));
            c.get(sites)
        }))
    }

    /// The sites of a player's hand. For `Shared` it is the first hand, whoever owns it.
    #[ludeme("sites Hand", example = "(sites Hand Mover)")]
    fn sites_hand(b: &mut Builder, _site_type: Option<SiteType>, who: Option<Who>) -> Built<Region> {
        let Some(who) = who else {
            // Chessence leaves the player out.
            b.tolerate(Diagnostic::error(b.span(), "`sites Hand` does not say whose hand"), "it stands for no sites");
            return Ok(b.fixed_region(SiteSet::new()));
        };
        let hand_of = |owner: usize| {
            let mut hands = b.equipment().containers[1..].iter();
            let hand = hands.find(|hand| who.role == Some(Role::Shared) || usize::from(hand.owner) == owner);
            hand.filter(|_| owner > 0).map(|hand| hand.sites.clone().collect()).unwrap_or_default()
        };
        let hands: Vec<SiteSet> = b.site_sets((0..b.players() + 2).map(hand_of));
        Ok(b.lookup(set_table(hands), who.index))
    }

    /// The sites of the first track that has a name, or that contains it in its own and is the player's or nobody's.
    ///
    /// `from:` and `to:` keep the stretch from one site to another, which goes on at the start if it has to. Inside
    /// `(forEach Track …)`, it is that track unless a player or a name is given.
    #[ludeme("sites Track", example = r#"(sites Track Mover "Track" from:2 to:7)"#)]
    fn sites_track(
        b: &mut Builder,
        who: Option<Who>,
        name: Option<Text>,
        #[named] from: Option<Int>,
        #[named] to: Option<Int>,
    ) -> Built<Region> {
        let text = name.as_deref().unwrap_or_default();
        let names = b.equipment().tracks.iter().map(|track| &*track.name);
        if let Some(name) = name.as_ref().filter(|_| !names.clone().any(|known| known.contains(text))) {
            // Senet names a track that only some of its options have.
            b.tolerate(*b.unknown("track", name, names), "it stands for no sites");
        }
        let tracks = &b.equipment().tracks;
        let suits = |track: &Track, player| {
            &*track.name == text || (track.name.contains(text) && [0, player].contains(&track.owner))
        };
        let of_player = |player| tracks.iter().position(|track| suits(track, player));
        let (key, chosen): (Int, Arc<[_]>) = if who.is_none() && name.is_none() {
            let chosen = std::iter::once(of_player(0)).chain((0..tracks.len()).map(Some)).collect();
            let track = b.bound(Binding::Track);
            (b.pure(move |c| c.add(track.lower(c), 1)), chosen)
        } else {
            let chosen = (0..=b.players() as i32 + 1).map(of_player).collect();
            (who.map_or_else(|| b.constant(0), |who| who.index), chosen)
        };
        if from.is_none() && to.is_none() {
            let whole = |index: &Option<usize>| {
                index.map(|index| stretch(&b.equipment().tracks[index], OFF, OFF)).unwrap_or_default()
            };
            b.afford(chosen.iter().flatten().map(|&index| b.equipment().tracks[index].bytes() / 8).sum())?;
            let sets: Vec<SiteSet> = b.site_sets(chosen.iter().map(whole));
            return Ok(b.lookup(set_table(sets), key));
        }
        Ok(b.pure(move |c| {
            let (chosen, arguments) = (Arc::clone(&chosen), [key.lower(c), c.int_or(&from, OFF), c.int_or(&to, OFF)]);
            let known =
                arguments[0].as_int().and_then(|key| c.game.equipment.tracks.get((*chosen.get(key as usize)?)?));
            if let Some(sites) =
                known.filter(|_| c.inlines()).and_then(|track| track.lower_stretch(c, arguments[1], arguments[2]))
            {
                return sites;
            }
            c.intrinsic("stretch", Effects::Reads, arguments, move |ctx, [key, from, to]| {
                let track = chosen.get(key as usize).and_then(|&index| ctx.equipment().tracks.get(index?));
                track.filter(|track| ctx.spend(track.sites.len())).map_or_else(SiteSet::new, |it| stretch(it, from, to))
            })
        }))
    }
);

/// Ludii takes a region that does not exist to be empty, and Pachisi plays by such a misspelt name.
fn tolerate_unknown_region(b: &mut Builder, name: &Text) {
    let error = b.unknown("region", name, b.regions.iter().map(|region| &*region.name));
    b.tolerate(*error, "it stands for no sites");
}

/// The union of the declared regions that `wanted` picks by name and owner.
fn declared(b: &mut Builder, wanted: impl Fn(&str, i32) -> bool) -> Built<Region> {
    let mut parts = Vec::new();
    for index in 0..b.regions.len() {
        if wanted(&b.regions[index].name, b.regions[index].owner) {
            parts.extend(b.declared_region(index)?);
        }
    }
    Ok(union_of(b, parts))
}

/// The sites from `from`, or from the start for `Off`, up to `to` or once around.
fn stretch(track: &Track, from: i32, to: i32) -> SiteSet {
    let mut sites = SiteSet::new();
    let Some(&start) = (if from == OFF { Some(&0) } else { track.places_of(from).first() }) else { return sites };
    let (behind, ahead) = track.sites.split_at(start as usize);
    for &site in ahead.iter().chain(behind) {
        sites.insert(site);
        if site == to {
            break;
        }
    }
    sites
}

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    fn table(play: &str) -> Table {
        let equipment = r#"(board (square 3) {(track "Out1" {0 1 2 5} P1) (track "Out2" {8 7 6} P2)}) (hand Each size:2)
            (regions "Home" P1 {0}) (regions "HomeRow" P1 (sites Bottom)) (regions "Home" P2 {8})
            (regions "Free" P2 (intersection (sites Empty) (sites Left)))"#;
        Table::new(equipment, "", play)
    }

    #[test]
    fn a_name_matches_in_part_only_along_with_a_player() {
        let table = table("(move Add (to (sites Empty)))").after("3");
        assert_eq!(table.sites(r#"(sites "Home")"#), [0, 8]);
        assert_eq!(table.sites(r#"(sites P1 "Home")"#), [0, 1, 2]);
        assert_eq!(table.sites("(sites Mover)"), [0, 6, 8]);
        assert_eq!(table.sites(r#"(sites "B2")"#), [4]);
        assert_eq!(table.sites("(sites Hand Mover)"), [11, 12]);
    }

    #[test]
    fn a_stretch_of_track_wraps_around() {
        let table = table("(move Add (to (sites Empty)))");
        assert_eq!(table.sites("(sites Track Next)"), [6, 7, 8]);
        assert_eq!(table.sites(r#"(sites Track "Out1" from:2 to:0)"#), [0, 2, 5]);
        assert_eq!(table.sites("(sites Track P1 from:4)"), []);
    }

    #[test]
    fn an_unknown_name_is_a_warning_and_stands_for_no_sites() {
        let misspelt = table(r#"(move Add (to (union (sites "Hom") (sites Track "In"))))"#);
        let game = misspelt.position().0;
        let warnings: Vec<_> = game.warnings().iter().map(|warning| warning.message.as_str()).collect();
        assert_eq!(warnings, [r#"unknown region "Hom""#, r#"unknown track "In""#]);
        assert_eq!(misspelt.moves(), "pass");
    }
}
