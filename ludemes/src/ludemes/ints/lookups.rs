//! Numbers that stand for parts of the equipment: players, pieces, hands, maps and dice.

use std::collections::BTreeMap;

use super::counts::owners_or;
use crate::prelude::*;

/// The keys from 0 up to this one are looked up in a plain table.
const DENSE_KEYS: i32 = 1 << 12;

ludemes!(
    /// The number of the player that a role names or, given a name, of the first piece of that player's to contain it.
    #[ludeme("id", example = r#"(id "King" Mover)"#)]
    fn id_of_role(b: &mut Builder, name: Option<Text>, role: Role) -> Built<Int> {
        let owner = b.player(role);
        match name {
            // Ludii ignores the name next to `Player`, and finds no piece for a role that is a group.
            Some(name) if role != Role::Player => {
                let is_group = role.is_team() || matches!(role, Role::All | Role::Each);
                Ok(piece_or_off(b, &name, if is_group { b.constant(OFF) } else { owner }))
            }
            _ => Ok(owner),
        }
    }

    /// The number of the piece, or the index of the container, that has exactly this name.
    #[ludeme("id", example = r#"(id "King1")"#)]
    fn id_of_name(b: &mut Builder, name: Text) -> Built<Int> {
        let container = b.equipment().containers.iter().position(|container| container.name == name.text);
        let number = container.map_or_else(|| b.component(&name).map(usize::from), Ok)?;
        Ok(b.constant(number as i32))
    }

    /// A site of an owner's hand, by default the first. It is `Off` for an owner who has no hand.
    #[ludeme("handSite", example = "(handSite Mover 1)")]
    fn hand_site(b: &mut Builder, owner: WhoOrInt, index: Option<Int>) -> Built<Int> {
        b.game.traits.counting = true;
        let (owner, index) = (owner.0.index, index.unwrap_or_else(|| b.constant(0)));
        // Dice count as a hand here. They come after the true hands.
        let hands = &b.equipment().containers[1..];
        let starts: Vec<_> = (0..b.players() + 2)
            .map(|owner| hands.iter().find(|hand| usize::from(hand.owner) == owner).map(|hand| hand.sites.start))
            .collect();
        let site = |start: &Option<i32>, index: i32| start.map_or(OFF, |start| start.wrapping_add(index));
        Ok(match index.constant() {
            Some(index) => {
                b.int_op(IntOp::Table(Box::new(owner), starts.iter().map(|start| site(start, index)).collect()))
            }
            None => b.pure_int(move |ctx| {
                starts.get(owner.eval(ctx) as usize).map_or(OFF, |start| site(start, index.eval(ctx)))
            }),
        })
    }

    /// The value of a key in the map with a name, or in the first map that has the key. A missing key gives itself.
    #[ludeme("mapEntry", example = r#"(mapEntry "Entry" Mover)"#)]
    fn map_entry(b: &mut Builder, name: Option<Text>, key: WhoOrInt) -> Built<Int> {
        let (maps, key) = (&b.equipment().maps, key.0.index);
        if let Some(name) = name.as_ref().filter(|name| maps.iter().all(|map| map.name != name.text)) {
            // Udat Pagada reads its throws from a map that it does not have.
            b.tolerate(*b.unknown("map", name, maps.iter().map(|map| &*map.name)), "every key gives itself");
            return Ok(key);
        }
        let chosen = maps.iter().rev().filter(|map| name.as_ref().is_none_or(|name| map.name == name.text));
        b.afford(chosen.clone().map(|map| 32 * map.entries.len()).sum())?;
        let mut entries = BTreeMap::new();
        chosen.for_each(|map| entries.extend(map.entries.iter().map(|(&key, &value)| (key, value))));
        let end = entries.range(0..DENSE_KEYS).next_back().map_or(0, |(key, _)| key + 1);
        b.afford(8 * end as usize)?;
        let dense: Vec<i32> = (0..end).map(|key| entries.remove(&key).unwrap_or(key)).collect();
        Ok(b.pure_int(move |ctx| {
            let key = key.eval(ctx);
            dense.get(key as usize).or_else(|| entries.get(&key)).copied().unwrap_or(key)
        }))
    }

    /// The pips that the die on a site shows, or `Off` if no die is there.
    #[ludeme("face", example = "(face 0)")]
    fn face(b: &mut Builder, site: Int) -> Built<Int> {
        let space = b.space(None);
        Ok(b.int(move |ctx| {
            let site = site.eval(ctx);
            let die = ctx.piece(space, site);
            ctx.equipment().component(die.what).faces.get(usize::from(die.state)).copied().unwrap_or(OFF)
        }))
    }

    /// The pips that an owner's dice show together, by default the shared ones. It is 0 without dice.
    #[ludeme("count Pips", example = "(count Pips)")]
    fn count_pips(
        b: &mut Builder,
        _site_type: Option<SiteType>,
        role: Option<Role>,
        #[named] of: Option<Int>,
    ) -> Built<Int> {
        let owner = owners_or(b, role, of, Role::Shared)?.index;
        let sets = &b.equipment().dice.sets;
        let sums: Vec<_> = (0..b.players() + 2)
            .map(|owner| sets.iter().find(|set| usize::from(set.owner) == owner).map(|set| set.sum))
            .collect();
        let sum_of = move |owner: i32| sums.get(owner as usize).copied().flatten();
        Ok(match owner.constant().and_then(&sum_of) {
            Some(sum) => b.int_op(IntOp::Var(sum)),
            None => b.int(move |ctx| sum_of(owner.eval(ctx)).map_or(0, |sum| ctx.state.get(sum))),
        })
    }
);

/// An owner's piece by a part of its name. Hindustani Chess and Tai Shogi name pieces that they do not have.
pub(super) fn piece_or_off(b: &mut Builder, name: &Text, owner: Int) -> Int {
    b.owned_component(name, owner).unwrap_or_else(|error| {
        b.tolerate(*error, "its number is `Off`, and it is never found");
        b.constant(OFF)
    })
}
