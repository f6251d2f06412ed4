//! Start rules that put given pieces on given sites.

use std::ops::Range;

use super::placement::{Placement, Spot, Targets, Written, checked_count};
use super::rule;
use crate::game::StartRule;
use crate::prelude::*;

ludemes!(
    /// Puts a piece, or a pile of `count:`, on each of some sites. Of `counts:`, the first applies to them all.
    #[ludeme("place", example = r#"(place "Pawn1" (sites Bottom) state:1)"#)]
    fn place(
        b: &mut Builder,
        piece: Text,
        site_type: Option<SiteType>,
        sites: Option<Written>,
        #[named] coord: Option<Text>,
        #[named] count: Option<Int>,
        #[named] counts: Option<Vec<Int>>,
        #[named] state: Option<Int>,
        #[named] rotation: Option<Int>,
        #[named] value: Option<Int>,
    ) -> Built<StartRule> {
        let what = b.component(&piece)?;
        if sites.is_none() && coord.is_none() {
            // Throngs names no site, only to make Ludii allow for pieces with a high state.
            b.tolerate(Diagnostic::error(b.span(), "`place` does not say where"), "it places nothing");
            return Ok(rule(|_| {}));
        }
        let targets = Targets::new(b, site_type, sites, coord)?;
        let count = pile_size(b, count.or_else(|| counts?.into_iter().next()));
        Ok(piles(what, targets, count, Placement::new(b, state, rotation, value)))
    }

    /// Puts a piece, or a pile of `count:`, in a container such as `"Hand1"`: on its first site, or that many further on.
    ///
    /// `"Hand"` is the first empty site in the hand of the piece's owner. With it, a kind such as `"Pawn"` stands for
    /// each player's piece of that kind.
    #[ludeme("place", example = r#"(place "Pawn" "Hand" count:9)"#)]
    fn place_in_container(
        b: &mut Builder,
        piece: Text,
        container: Text,
        site_type: Option<SiteType>,
        site: Option<Int>,
        #[named] count: Option<Int>,
        #[named] state: Option<Int>,
        #[named] rotation: Option<Int>,
        #[named] value: Option<Int>,
    ) -> Built<StartRule> {
        let (count, placement) = (pile_size(b, count), Placement::new(b, state, rotation, value));
        if &*container == "Hand" {
            return fill_hands(b, &piece, container.span, count, placement);
        }
        let (first, site) = (sites_of(b, &container)?.start, site.unwrap_or_else(|| b.constant(0)));
        Ok(piles(
            b.component(&piece)?,
            Targets::of(b, site_type, Sites::One(site)).counted_from(first),
            count,
            placement,
        ))
    }

    /// Stacks a piece, or the `items:` from the bottom up, on each of some sites or on each site of a container.
    ///
    /// Each piece is repeated `count:` times, or as often as `counts:` says for the site.
    #[ludeme("place Stack", example = r#"(place Stack items:{"Pawn1" "Pawn2"} 0 count:2)"#)]
    fn place_stack(
        b: &mut Builder,
        piece: Option<Text>,
        #[named] items: Option<Vec<Text>>,
        container: Option<Text>,
        site_type: Option<SiteType>,
        sites: Option<Written>,
        #[named] coord: Option<Text>,
        #[named] count: Option<Int>,
        #[named] counts: Option<Vec<Int>>,
        #[named] state: Option<Int>,
        #[named] rotation: Option<Int>,
        #[named] value: Option<Int>,
    ) -> Built<StartRule> {
        b.game.traits.stacking = true;
        // Beside `items:`, a lone string is the container.
        let (piece, container) =
            if items.is_some() && container.is_none() { (None, piece) } else { (piece, container) };
        let pieces = components(b, &b.one_of(piece.map(|piece| vec![piece]), items, "a piece and `items:`")?)?;
        let targets = match (container.map(|name| sites_of(b, &name)).transpose()?, sites) {
            (None, sites) => Targets::new(b, site_type, sites, coord)?,
            (Some(all), None) => Targets::of(b, site_type, Sites::Many(b.fixed_region(all.collect::<SiteSet>()))),
            (Some(all), sites) => Targets::new(b, site_type, sites, coord)?.counted_from(all.start),
        };
        let (count, span) = (count.unwrap_or_else(|| b.constant(1)), b.span());
        let placement = Placement::new(b, state, rotation, value);
        Ok(rule(move |ctx| {
            let (placer, spots) = (placement.placer(ctx), targets.spots(ctx));
            if let Some(counts) = counts.as_ref().filter(|counts| counts.len() != spots.len()) {
                return ctx.fail(span, format!("there are {} counts for {} sites", counts.len(), spots.len()));
            }
            for (index, spot) in spots.into_iter().enumerate() {
                if !ctx.charge(pieces.len(), &span) {
                    return;
                }
                let count = counts.as_ref().map_or(&count, |counts| &counts[index]).eval(ctx);
                pieces.iter().for_each(|&what| placer.stack(ctx, spot, what, count));
            }
        }))
    }

    /// Puts an owner's first piece on each of some sites. Games on graphs colour their vertices and edges so.
    #[ludeme("set", example = "(set P1 Vertex {0 1})")]
    fn set_owner(
        b: &mut Builder,
        owner: Role,
        site_type: Option<SiteType>,
        sites: Option<Written>,
        #[named] coord: Option<Text>,
    ) -> Built<StartRule> {
        let (number, targets) = (b.player(owner), Targets::new(b, site_type, sites, coord)?);
        let (placement, span) = (Placement::new(b, None, None, None), b.span());
        b.costs(b.equipment().components.len());
        Ok(rule(move |ctx| {
            let (number, placer) = (number.eval(ctx), placement.placer(ctx));
            let mut components = (0..).zip(&ctx.equipment().components).skip(1);
            let Some((what, _)) = components.find(|(_, piece)| i32::from(piece.owner) == number) else {
                return ctx.fail(span, format!("the equipment has no piece of `{owner:?}` to put here"));
            };
            targets.spots(ctx).into_iter().for_each(|spot| placer.pile(ctx, spot, what, 1));
        }))
    }

    /// Makes a site, or each site of a region, a pile of the equipment's last piece, such as the seeds of a mancala game.
    #[ludeme("set Count", example = "(set Count 4 to:(sites Bottom))")]
    fn set_count(
        b: &mut Builder,
        count: Int,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] to: Option<Region>,
    ) -> Built<StartRule> {
        b.game.traits.counting = true;
        let (what, targets) = (b.equipment().components.len() as u16 - 1, at_or_to(b, site_type, at, to)?);
        Ok(rule(move |ctx| {
            for spot in targets.spots(ctx) {
                let pieces = count.eval(ctx);
                let count = checked_count(ctx, pieces, count.span).into();
                spot.change(ctx, Action::SetCount { slot: spot.slot, what, count });
            }
        }))
    }
);

pub(super) fn components(b: &Builder, names: &[Text]) -> Built<Vec<u16>> {
    names.iter().map(|name| b.component(name)).collect()
}

pub(super) fn at_or_to(
    b: &mut Builder,
    site_type: Option<SiteType>,
    at: Option<Int>,
    to: Option<Region>,
) -> Built<Targets> {
    let sites = b.one_of(at.map(Sites::One), to.map(Sites::Many), "`at:` and `to:`")?;
    Ok(Targets::of(b, site_type, sites))
}

/// The given size, or 1. A game that starts with piles counts its pieces.
fn pile_size(b: &mut Builder, count: Option<Int>) -> Int {
    let count = count.unwrap_or_else(|| b.constant(1));
    b.game.traits.counting |= count.constant().is_none_or(|count| count > 1);
    count
}

fn piles(what: u16, targets: Targets, count: Int, placement: Placement) -> StartRule {
    rule(move |ctx| {
        let (count, placer) = (count.eval(ctx), placement.placer(ctx));
        targets.spots(ctx).into_iter().for_each(|spot| placer.pile(ctx, spot, what, count));
    })
}

fn sites_of(b: &Builder, name: &Text) -> Built<Range<i32>> {
    let containers = &b.equipment().containers;
    if let Some(container) = containers.iter().find(|container| container.name == name.text) {
        return Ok(container.sites.clone());
    }
    let error = b.unknown("container", name, containers.iter().map(|container| &*container.name));
    Err(match b.coordinate(None, name) {
        Ok(_) => Box::new(error.help(format!("to name a site, write coord:\"{}\"", name.text))),
        Err(_) => error,
    })
}

/// Puts a piece, or each player's piece of a kind, on the first empty site of its owner's hand.
fn fill_hands(b: &mut Builder, piece: &Text, span: Span, count: Int, placement: Placement) -> Built<StartRule> {
    let (space, equipment) = (b.space(None), b.equipment());
    let of_players = (1..=b.players()).map(|player| equipment.component_named(&format!("{}{player}", piece.text)));
    let pieces =
        of_players.collect::<Option<Vec<_>>>().map_or_else(|| b.component(piece).map(|what| vec![what]), Ok)?;
    Ok(rule(move |ctx| {
        let (count, placer) = (count.eval(ctx), placement.placer(ctx));
        for &what in &pieces {
            let piece = ctx.equipment().component(what);
            let Some(hand) = ctx.equipment().hand_of(piece.owner.into()) else {
                return ctx.fail(
                    span,
                    format!("the owner of \"{}\" has no hand: add `(hand Each)` to the equipment", piece.name),
                );
            };
            ctx.spend(hand.sites.len() + ctx.equipment().containers.len());
            let Some(site) = hand.sites.clone().find(|&site| ctx.piece(space, site).what == 0) else {
                return ctx.fail(
                    span,
                    format!("\"{}\" has no room left for \"{}\": give it a larger `size:`", hand.name, piece.name),
                );
            };
            Spot::new(ctx, space, site, span).into_iter().for_each(|spot| placer.pile(ctx, spot, what, count));
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::super::opening;

    #[test]
    fn sites_are_given_by_number_coordinate_or_region() {
        let table = opening(
            r#"(place "Pawn1" {0 Off}) (place "King1" coord:"B1" count:2) (place "Pawn2" (sites Top)) (set P2 {"A2"})"#,
        );
        assert_eq!(table.pieces(), "0:Pawn1 1:King1*2 3:Pawn2 6:Pawn2 7:Pawn2 8:Pawn2");
    }

    #[test]
    fn hands_fill_from_their_first_site() {
        let table = opening(r#"(place "Pawn" "Hand" count:9) (place "King2" "Hand") (set Count 4 at:0)"#);
        assert_eq!(table.pieces(), "0:Seed*4 9:Pawn1*9 11:Pawn2*9 12:King2");
    }

    #[test]
    fn stacks_are_built_from_the_bottom() {
        let table = opening(
            r#"(place Stack items:{"Pawn1" "King2"} 0 count:2) (place Stack "Pawn2" (sites {1 2}) counts:{1 2})"#,
        );
        assert_eq!(table.pieces(), "0:Pawn1,Pawn1,King2,King2 1:Pawn2 2:Pawn2,Pawn2");
    }

    #[test]
    fn what_cannot_be_placed_is_an_error() {
        let error = |start| opening(start).error();
        assert_eq!(error(r#"(place "Pwan1" 0)"#), r#"unknown piece "Pwan1""#);
        assert_eq!(error(r#"(place "Pawn1" 13)"#), "site 13 is off the board: the sites are numbered from 0 to 12");
        assert_eq!(error(r#"(place "Pawn1" coord:"D1")"#), r#"the board has no site "D1""#);
        assert_eq!(error(r#"(place Stack "Pawn1" (sites Top) counts:{1})"#), "there are 1 counts for 3 sites");
        assert!(error(r#"(place Stack "Pawn1" 0 count:Infinity)"#).starts_with("cannot put 1000000000 pieces"));
        assert!(error(&r#"(place "Pawn" "Hand")"#.repeat(3)).contains("no room left"));
    }
}
