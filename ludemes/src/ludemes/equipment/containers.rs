//! Places for pieces beside the board: hands and dice.

use super::items::{Item, Stage};
use super::pieces::{add_component, owners};
use crate::equipment::dice::{DiceSet, Die};
use crate::equipment::{Component, Container, ContainerKind};
use crate::limits::{MAX_FACES, MAX_HAND_SITES};
use crate::prelude::*;

ludemes!(
    /// Sites beside the board for one owner, or for `Each` player. There is one site unless `size:` says otherwise.
    ///
    /// `(hand Shared)` belongs to nobody and serves as a stock. `largeStack:True` makes pieces stack.
    #[ludeme("hand", example = "(hand Each size:3)")]
    fn hand(
        b: &mut Builder,
        owner: Role,
        #[named] size: Option<i32>,
        #[named] large_stack: Option<bool>,
    ) -> Built<Item> {
        b.game.traits.stacking |= large_stack == Some(true);
        Ok(Item::new(b, Stage::Hands, move |b| {
            owners(b, owner)?.try_for_each(|owner| add_container(b, ContainerKind::Hand, owner, size.unwrap_or(1)))
        }))
    }

    /// A set of `num:` dice, which `(roll)` throws.
    ///
    /// Each has `d:` faces, six by default, numbered upwards from `from:` or 1. `faces:` lists the pips on them instead,
    /// and `facesByDie:` does so for each die. `biased:` is accepted for Ludii's sake, whose rolls ignore it too.
    #[ludeme("dice", example = "(dice d:2 from:0 num:4)")]
    fn dice(
        b: &mut Builder,
        #[named] d: Option<i32>,
        #[named] faces: Option<Vec<i32>>,
        #[named] faces_by_die: Option<Vec<Vec<i32>>>,
        #[named] from: Option<i32>,
        owner: Option<Role>,
        #[named] num: i32,
        #[named] _biased: Option<Vec<i32>>,
    ) -> Built<Item> {
        if !(1..=MAX_HAND_SITES as i32).contains(&num) {
            return b.fail(format!("a set has 1 to {MAX_HAND_SITES} dice"));
        }
        b.afford(
            12 * num as usize
                * faces.as_ref().map_or(d.unwrap_or(6).clamp(0, MAX_FACES as i32) as usize, Vec::len)
                * b.players().max(1),
        )?;
        let numbered = (from.unwrap_or(1)..=i32::MAX).take(d.unwrap_or(6).clamp(0, MAX_FACES as i32 + 1) as usize);
        let mut dice = faces_by_die.unwrap_or_else(|| vec![faces.unwrap_or_else(|| numbered.collect()); num as usize]);
        if dice.len() < num as usize {
            return b.fail(format!("`facesByDie:` lists {} dice, but there are {num}", dice.len()));
        }
        dice.truncate(num as usize);
        if dice.iter().any(|faces| !(1..=MAX_FACES).contains(&faces.len())) {
            return b.fail(format!("a die has 1 to {MAX_FACES} faces"));
        }
        b.game.traits.outlasts_passes = true;
        Ok(Item::new(b, Stage::Dice, move |b| {
            owners(b, owner.unwrap_or(Role::Shared))?.try_for_each(|owner| add_dice(b, owner, &dice))
        }))
    }
);

pub(crate) fn add_container(b: &mut Builder, kind: ContainerKind, owner: u8, size: i32) -> Built<()> {
    let first = b.equipment().site_count() as i32;
    let room = (b.equipment().first_hand_site() + MAX_HAND_SITES) as i32 - first;
    if !(0..=room).contains(&size) {
        return b.fail(format!("hands and dice have 0 to {MAX_HAND_SITES} sites in all"));
    }
    let name = format!("{kind:?}{owner}").into();
    b.game.equipment.containers.push(Container { name, kind, owner, sites: first..first + size });
    Ok(())
}

/// Dice that follow others of the same owner join their set.
fn add_dice(b: &mut Builder, owner: u8, dice: &[Vec<i32>]) -> Built<()> {
    let (first_site, first_die) = (b.equipment().site_count(), b.equipment().dice.all.len());
    add_container(b, ContainerKind::Dice, owner, dice.len() as i32)?;
    b.game.equipment.dice.all_equal = b.variable("dice all equal", 0);
    let joined = b.game.equipment.dice.sets.pop_if(|set| set.owner == owner);
    if joined.is_some() {
        let containers = &mut b.game.equipment.containers;
        let added = containers.pop().map_or(0, |container| container.sites.end);
        containers.last_mut().into_iter().for_each(|container| container.sites.end = added);
    }
    let start = joined.map_or(first_die, |set| set.dice.start);
    let sum = b.variable(&format!("sum of dice from {start}"), 0);
    b.game.equipment.dice.sets.push(DiceSet { owner, dice: start..first_die + dice.len(), sum });
    for (offset, faces) in dice.iter().enumerate() {
        let name = format!("Die{}", first_die + offset + 1);
        let component = Component {
            name: name.as_str().into(),
            kind: "Die".into(),
            owner,
            faces: faces.clone(),
            ..Component::default()
        };
        let (what, unused) = (add_component(b, component)?, b.variable(&name, 0));
        let slot = Slot((first_site + offset) as u32);
        b.game.equipment.dice.all.push(Die { slot, what, faces: faces.clone(), unused, sum });
    }
    Ok(())
}
