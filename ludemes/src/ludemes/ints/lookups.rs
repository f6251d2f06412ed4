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
        let table = |index: i32| {
            int_table(starts.iter().map(|start| start.map_or(OFF, |start| start.wrapping_add(index))), OFF)
        };
        if let Some(index) = index.constant() {
            return Ok(b.lookup(table(index), owner));
        }
        let starts = table(0);
        Ok(b.pure(move |c| {
            let start = c.lookup(&starts, owner.lower(c));
            c.branch(c.eq(start, OFF), || OFF, || c.add(start, index.lower(c)))
        }))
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
        let dense = int_table((0..end).map(|key| entries.remove(&key).unwrap_or(key)), OFF);
        let sparse = Arc::new(entries);
        Ok(b.pure(move |c| {
            let (key, sparse) = (key.lower(c), Arc::clone(&sparse));
            if sparse.is_empty() {
                return c.select(c.below(key, end), c.lookup(&dense, key), key);
            }
            let search = move |_: &mut Ctx, [key]: [i32; 1]| sparse.get(&key).copied().unwrap_or(key);
            c.branch(c.below(key, end), || c.lookup(&dense, key), || c.intrinsic("map", Effects::Pure, [key], search))
        }))
    }

    /// The pips that the die on a site shows, or `Off` if no die is there.
    #[ludeme("face", example = "(face 0)")]
    fn face(b: &mut Builder, site: Int) -> Built<Int> {
        let space = b.space(None);
        Ok(b.computed(Effects::Reads, [site], move |ctx, [site]| {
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
        let sums: Vec<_> = b.equipment().dice.sets.iter().map(|set| (i32::from(set.owner), set.sum)).collect();
        Ok(b.reading(move |c| {
            let owner = owner.lower(c);
            sums.iter().rfold(0.into(), |others, &(own, sum)| c.select(c.eq(owner, own), c.variable(sum), others))
        }))
    }
);

/// An owner's piece by a part of its name. Hindustani Chess and Tai Shogi name pieces that they do not have.
pub(super) fn piece_or_off(b: &mut Builder, name: &Text, owner: Int) -> Int {
    b.owned_component(name, owner).unwrap_or_else(|error| {
        b.tolerate(*error, "its number is `Off`, and it is never found");
        b.constant(OFF)
    })
}
