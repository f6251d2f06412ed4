//! Puts moves with cards into words.

use super::Viewer;
use crate::cards::groups::chosen;
use crate::equipment::ContainerKind;
use crate::eval::prelude::*;
use crate::hidden::log::Spot;
use crate::{Game, State};

impl Game {
    /// The words for a move that plays, picks or draws a card. Others learn the card only if the move shows it to them.
    pub(super) fn card_move_label(&self, state: &State, head: Head, viewer: Viewer) -> String {
        let ([from, to], eyes) = ([head.from, head.to].map(|site| Slot(site as u32)), self.eyes(viewer));
        let (piece, source, target) =
            (state.pieces.at(from, head.from_level.into()), self.cards.place(from), self.cards.place(to));
        let is_known = piece.hidden & eyes.0 == 0 && (!source.is_sorted_hand || self.shares_view(viewer, head.mover));
        let is_named =
            head.detail != 0 && (is_known || (head.kind == MoveKind::Play && target.viewers.0 & eyes.0 == eyes.0));
        let spot = Spot::new(from, head.from_level.max(0) as usize);
        let card = match (
            is_named || (is_known && !source.is_sorted_hand && self.verb(head).is_some()),
            self.shares_view(viewer, head.mover),
        ) {
            (true, _) => self.equipment.component(piece.what).name.to_string(),
            (false, true) if head.kind != MoveKind::Draw => self.place_of_card(state, spot).unwrap_or("a card".into()),
            (false, _) => "a card".into(),
        };
        let name = |slot| {
            if self.cards.place(slot).holder == head.mover && self.is_zone(slot) {
                self.zone_label(slot)
            } else {
                self.place_name(slot)
            }
        };
        let is_own_hand = |slot| self.cards.place(slot).holder == head.mover && !self.is_zone(slot);
        if let Some(verb) = self.verb(head) {
            let whose = |slot| format!(" ({})", name(slot));
            let place = [from, to].into_iter().find(|&slot| self.is_zone(slot) && self.zone_sites(slot) > 1);
            let place = place.filter(|&slot| slot == to || !is_named).map_or(String::new(), whose);
            return format!("{verb} {card}{place}");
        }
        match head.kind {
            MoveKind::Draw => {
                let cards = if head.detail == 1 { "a card".into() } else { format!("{} cards", head.detail) };
                if Some(from) == self.cards.stock() {
                    format!("draw {cards}")
                } else {
                    format!("draw {cards} from {}", name(from))
                }
            }
            MoveKind::Pick if is_own_hand(from) => format!("pick {card}"),
            MoveKind::Pick if is_named => format!("pick {} ({card})", name(from)),
            MoveKind::Pick => format!("pick {}", name(from)),
            _ if is_own_hand(to) => format!("take {card}"),
            _ if target.holder == 0 && self.is_zone(to) && self.zone_sites(to) == 1 => format!("play {card}"),
            _ => format!("play {card} to {}", name(to)),
        }
    }

    /// The words for a move of several cards.
    pub(super) fn group_label(&self, state: &State, (head, actions): (Head, &[Action]), viewer: Viewer) -> String {
        let names = self.group_names(state, (head, actions), viewer);
        let mut known: Vec<String> = names.iter().flatten().cloned().collect();
        match names.len() - known.len() {
            0 if names.is_empty() => known.push("none".into()),
            0 => {}
            1 => known.push("a card".into()),
            hidden => known.push(format!("{hidden} cards")),
        }
        format!(
            "{} {}",
            self.verb(head).unwrap_or(if head.from == head.to { "pick" } else { "play" }),
            known.join(", ")
        )
    }

    /// What a viewer calls each card of such a move, if they can tell it from the others.
    pub(super) fn group_names(
        &self,
        state: &State,
        (head, actions): (Head, &[Action]),
        viewer: Viewer,
    ) -> Vec<Option<String>> {
        let (eyes, is_own) = (self.eyes(viewer), self.shares_view(viewer, head.mover));
        let is_shown = head.from != head.to && eyes.are_among(self.cards.place(Slot(head.to as u32)).viewers);
        let name = |(spot, what): (Spot, u16)| {
            let is_sorted = self.cards.place(spot.slot).is_sorted_hand;
            let is_seen = state.pieces.at(spot.slot, spot.level.into()).hidden & eyes.0 == 0 && (is_own || !is_sorted);
            if what != 0 && (is_seen || is_shown) {
                return Some(self.equipment.component(what).name.to_string());
            }
            is_own.then(|| self.place_of_card(state, spot).unwrap_or_else(|| self.place_name(spot.slot)))
        };
        chosen(actions).map(name).collect()
    }

    /// What a card is called by its place, among several that keep their order.
    fn place_of_card(&self, state: &State, spot: Spot) -> Option<String> {
        let has_places = !self.cards.place(spot.slot).is_sorted_hand && state.pieces.height(spot.slot) > 1;
        has_places.then(|| format!("card {}", spot.level() + 1))
    }

    fn is_zone(&self, slot: Slot) -> bool {
        self.equipment.containers[self.equipment.container_of(slot.0 as i32)].kind == ContainerKind::Zone
    }

    fn zone_sites(&self, slot: Slot) -> usize {
        self.equipment.containers[self.equipment.container_of(slot.0 as i32)].sites.len()
    }
}
