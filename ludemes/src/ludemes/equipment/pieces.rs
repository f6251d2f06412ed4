//! Kinds of piece.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::items::{Item, Stage};
use crate::equipment::Component;
use crate::limits::MAX_COMPONENTS;
use crate::prelude::*;

pub(crate) struct Flips(pub(crate) i32, pub(crate) i32);

class!(Flips = "flips");

ludemes!(
    /// A kind of piece, for one owner or, by default, for `Each` player.
    ///
    /// Its full name ends in its owner's number, as in `"Pawn1"`, or in 0 if it is `Neutral`. A `Shared` piece has no
    /// number, and neither has the piece of a solo player. Its moves are those that `(forEach Piece)` generates.
    /// The three `max` arguments only size Ludii's storage: here states go up to 32,767 and values are any integer.
    #[ludeme("piece", example = r#"(piece "Queen" Each (move Add (to (sites Empty))))"#)]
    fn piece(
        b: &mut Builder,
        name: Text,
        owner: Option<Role>,
        facing: Option<Direction>,
        flips: Option<Flips>,
        moves: Option<Later<Moves>>,
        #[named] _max_state: Option<i32>,
        #[named] _max_count: Option<i32>,
        #[named] _max_value: Option<i32>,
    ) -> Built<Item> {
        let flips = flips.map(|Flips(first, second)| (first, second));
        let model = Component { name: name.text, facing, flips, ..Component::default() };
        Ok(piece_item(b, model, owner.unwrap_or(Role::Each), moves))
    }

    /// The two states of a piece that `(flip)` exchanges.
    #[ludeme("flips", example = "(flips 1 2)")]
    fn flips(_: &mut Builder, first: i32, second: i32) -> Built<Flips> {
        Ok(Flips(first, second))
    }
);

/// The item that gives each of a role's owners a numbered copy of `model`.
pub(crate) fn piece_item(b: &Builder, model: Component, role: Role, moves: Option<Later<Moves>>) -> Item {
    let copies = Rc::new(RefCell::new(Vec::new()));
    let added = Rc::clone(&copies);
    let add = move |b: &mut Builder| {
        for owner in owners(b, role)? {
            let what = add_component(b, owned_copy(b, &model, owner))?;
            added.borrow_mut().push(what);
        }
        Ok(())
    };
    Item::new(b, Stage::Pieces, add).and(b, Stage::Rules, move |b| {
        let moves = moves.map(|moves| moves.compile(b)).transpose()?.map(Arc::new);
        copies
            .borrow()
            .iter()
            .for_each(|&what| b.game.equipment.components[usize::from(what)].moves.clone_from(&moves));
        Ok(())
    })
}

fn owned_copy(b: &Builder, model: &Component, owner: u8) -> Component {
    let is_shared = usize::from(owner) == b.players() + 1;
    let is_unnumbered =
        is_shared || (b.players() == 1 && owner != 0) || ["Die", "Domino"].iter().any(|word| model.name.contains(word));
    let name = if is_unnumbered { Arc::clone(&model.name) } else { format!("{}{owner}", model.name).into() };
    let facing = b.game.facings.get(usize::from(owner).wrapping_sub(1)).copied().or(model.facing);
    Component { kind: name.trim_end_matches(|c: char| c.is_ascii_digit()).into(), name, owner, facing, ..model.clone() }
}

/// The owners that a role in the equipment stands for.
pub(crate) fn owners(b: &Builder, role: Role) -> Built<RangeInclusive<u8>> {
    let players = b.players() as u8;
    match (role, role.seat()) {
        (Role::Each, _) => Ok(1..=players),
        (Role::Shared | Role::All, _) => Ok(players + 1..=players + 1),
        (_, Some(seat)) if seat as u8 <= players => Ok(seat as u8..=seat as u8),
        (_, Some(_)) => b.fail(format!("there is no `{role:?}` in a game of {players} players")),
        (_, None) => {
            b.fail(format!("equipment cannot belong to `{role:?}`: name a player, `Each`, `Shared` or `Neutral`"))
        }
    }
}

pub(crate) fn add_component(b: &mut Builder, component: Component) -> Built<u16> {
    let what = b.equipment().components.len();
    if what > MAX_COMPONENTS {
        return b.fail(format!("a game has at most {MAX_COMPONENTS} kinds of piece"));
    }
    b.game.equipment.components.push(component);
    Ok(what as u16)
}

/// Gives each player a piece if the equipment has none.
pub(super) fn complete(b: &mut Builder) -> Built<()> {
    if b.equipment().components.len() == 1 {
        for owner in 1..=b.players() as u8 {
            let model = Component { name: format!("Ball{owner}").into(), ..Component::default() };
            add_component(b, owned_copy(b, &model, owner))?;
        }
    }
    Ok(())
}
