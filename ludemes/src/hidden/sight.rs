//! What a viewer sees of the pieces on a site.

use super::mask::Eyes;
use crate::cards::model::DIE;
use crate::equipment::ContainerKind;
use crate::eval::output::Actions;
use crate::eval::prelude::*;
use crate::view::{PieceView, Viewer};
use crate::{Game, State};

/// A piece with all that is hidden of it set to 0, and for a card its back.
pub(crate) type Seen<'a> = (Piece, Option<&'a Arc<str>>);

impl Game {
    /// The pieces on a site as some eyes see them, from the bottom up. This is the one filter for all that is shown.
    ///
    /// A site that is hidden as a whole shows one unknown piece, or none, whatever is there. The cards of a hand show in an order
    /// that tells nothing: those that are known, and then the others.
    pub(crate) fn seen_stack(&self, state: &State, slot: Slot, eyes: Eyes) -> SmallVec<[Seen<'_>; 4]> {
        let unknown = (Piece { count: 1, ..Piece::NONE }, None);
        if self.veil(state.pieces.top(slot), eyes).is_none() {
            return SmallVec::from_elem(unknown, (!self.looks_empty(slot)).into());
        }
        let stack = state.pieces.stack(slot).iter().filter(|_| slot != self.cards.outside || !self.cards.exist());
        let mut seen: SmallVec<_> = stack.map(|&piece| self.seen(piece, eyes).unwrap_or(unknown)).collect();
        if self.cards.place(slot).is_sorted_hand {
            seen.sort_by_key(|(piece, back): &Seen| (piece.what == 0, piece.what, *back, piece.value));
        }
        seen
    }

    #[inline]
    pub(crate) fn seen(&self, piece: Piece, eyes: Eyes) -> Option<Seen<'_>> {
        let seen = self.veil(piece, eyes)?;
        // Everybody knows the clues about a card.
        let value =
            if self.cards.clues.is_empty() || self.cards.kind(piece.what).is_none() { seen.value } else { piece.value };
        Some((Piece { value, ..seen }, self.cards.back(piece.what).filter(|_| !piece.is_shuffled())))
    }

    pub(crate) fn piece_view(&self, (mut piece, back): Seen) -> PieceView {
        let has_clues = !self.cards.clues.is_empty() && (piece.what == 0 || self.cards.kind(piece.what).is_some());
        let told = has_clues.then(|| self.clue_text(std::mem::take(&mut piece.value))).flatten();
        let is_die =
            self.cards.dice > 0 && back.map_or(self.cards.total == 0, |back| self.cards.die_with_back(back).is_some());
        let mut face = (piece.what != 0).then(|| self.face_of(piece));
        // The number in a name would tell an owner that is hidden.
        if let Some(face) = face.as_mut().filter(|_| piece.who == 0 && self.masks.are_set)
            && self.as_player(self.equipment.component(piece.what).owner.into()).is_some()
        {
            face.name = face.kind.clone();
        }
        let back = back.filter(|back| !is_die || &***back != DIE).cloned();
        PieceView { face, count: piece.count.into(), owner: self.as_player(piece.who.into()), back, told, is_die }
    }

    /// What is written on a card: its attributes.
    pub(crate) fn inscription(&self, what: u16) -> Vec<(Arc<str>, Arc<str>)> {
        let attributes = self.cards.attributes.iter();
        attributes
            .filter_map(|attribute| Some((attribute.name.clone(), self.value_text(attribute.of(what.into())?))))
            .collect()
    }

    /// A site in words, such as `P2's hand`, `Trick`, `P1's Grid 7` or `e4`.
    pub(crate) fn place_name(&self, slot: Slot) -> String {
        let container = &self.equipment.containers[self.equipment.container_of(slot.0 as i32)];
        let owner = self.as_player(container.owner.into()).map(|player| format!("P{player}'s "));
        match (container.kind, owner) {
            (ContainerKind::Hand, Some(owner)) => owner + "hand",
            (ContainerKind::Hand, None) => "the stock".into(),
            (ContainerKind::Outside, _) => "out of play".into(),
            (ContainerKind::Zone, owner) => owner.unwrap_or_default() + &self.zone_label(slot),
            _ => self.site_label(crate::view::SiteId(slot)),
        }
    }

    /// A zone's name, with the number of the site if it has several.
    pub(crate) fn zone_label(&self, slot: Slot) -> String {
        let zone = &self.equipment.containers[self.equipment.container_of(slot.0 as i32)];
        match zone.sites.len() {
            1 => zone.name.to_string(),
            _ => format!("{} {}", zone.name, slot.0 as i32 - zone.sites.start + 1),
        }
    }

    /// Whether a viewer may know all that the mover does of a move.
    pub(crate) fn shares_view(&self, viewer: Viewer, mover: u8) -> bool {
        !self.conceals() || viewer == Viewer::Referee || viewer == Viewer::Player(mover.into())
    }

    /// Makes the moves that play equal cards from a hand equal, as they are to the player: each takes the first copy.
    pub(crate) fn merge_copies(&self, state: &State, listed: (Head, Actions)) -> (Head, Actions) {
        let (head, mut actions) = self.for_labels(state, listed);
        let slot = Slot(head.from as u32);
        let is_copy = |piece: &Piece| i32::from(piece.what) == head.detail && piece.hidden >> head.mover & 1 == 0;
        let first = state.pieces.stack(slot).iter().position(is_copy);
        let Some(first) = first.filter(|_| head.kind == MoveKind::Play && self.cards.place(slot).is_sorted_hand) else {
            return (head, actions);
        };
        actions.retain(|action| self.reach_of(*action).is_none());
        for action in &mut actions {
            if let Action::Move { from, from_level, .. } = action
                && *from == slot
            {
                *from_level = Some(first as u16);
            }
        }
        (Head { from_level: first as i16, ..head }, actions)
    }
}
