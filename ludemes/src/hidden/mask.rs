//! The bits of [`Piece::hidden`].
//!
//! Bit `p` is set when player `p` does not see what the piece is. Every other aspect that a game hides gets a further
//! run of one bit a player. A card also notes whose hand it was last in, and whether it lies in a shuffled pile.

use std::sync::OnceLock;

use crate::State;
use crate::equipment::ContainerKind;
use crate::eval::prelude::*;
use crate::game::{Counter, Game};
use crate::state::turn::Players;
use crate::view::{SiteId, Viewer};

const SHUFFLED: u32 = 1 << 31;
pub(crate) const HOLDER_SHIFT: u32 = 26;
const HOLDER: u32 = 0x1f << HOLDER_SHIFT;

words! {
    enum Aspect { What, Who, State, Count, Rotation, Value }
}

#[derive(Default)]
pub(crate) struct Masks {
    /// The aspects besides `What` that have bits, in their order. `None` is the whole site.
    pub(crate) aspects: Vec<Option<Aspect>>,
    /// Whether the rules use `set Hidden`.
    pub(crate) are_set: bool,
    /// Whether a hidden site of the board looks empty, rather than unknown.
    ///
    /// So it does if the rules work out in play which sites to hide, and begin with no empty one hidden, as in Phantom
    /// Go. There a mark on each hidden site would give away where the pieces are.
    pub(crate) look_empty: bool,
    /// Whether the rules keep what chance drew out of sight, once that has been tried.
    pub(super) cover_draws: OnceLock<bool>,
}

impl Piece {
    #[inline]
    pub(crate) fn is_shuffled(self) -> bool {
        self.hidden & SHUFFLED != 0
    }

    #[inline]
    pub(crate) fn shuffled(self, everybody: Players) -> Self {
        Self { hidden: SHUFFLED | everybody.0, ..self }
    }

    #[inline]
    pub(crate) fn settled(self) -> Self {
        Self { hidden: self.hidden & !SHUFFLED, ..self }
    }

    /// The player in whose hand or zone a card last lay, or 0.
    #[inline]
    pub(crate) fn holder(self) -> i32 {
        ((self.hidden & HOLDER) >> HOLDER_SHIFT) as i32
    }

    /// The bits that a card loses and gets on a site that some players see, and that a player holds unless that is 0.
    pub(crate) fn marks_of_arrival(viewers: Players, holder: u8, everybody: Players) -> (u32, u32) {
        let lost = SHUFFLED | viewers.0 & everybody.0 | if holder == 0 { 0 } else { HOLDER };
        (lost, u32::from(holder) << HOLDER_SHIFT | if viewers.is_empty() { everybody.0 } else { 0 })
    }

    #[inline]
    pub(crate) fn set_holder(&mut self, player: u8) {
        self.hidden = self.hidden & !HOLDER | u32::from(player) << HOLDER_SHIFT;
    }
}

/// Whose eyes something is seen with: it is hidden if it is hidden from any of these players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Eyes(pub(crate) u32);

impl Eyes {
    #[inline]
    pub(crate) fn miss(self, unseen: Players) -> bool {
        self.0 & unseen.0 != 0
    }

    /// Whether they see what some players do.
    pub(crate) fn are_among(self, viewers: Players) -> bool {
        self.0 & !viewers.0 == 0
    }
}

impl Game {
    pub(crate) fn mask_shift(&self, aspect: Option<Aspect>) -> Option<u32> {
        if aspect == Some(Aspect::What) {
            return Some(0);
        }
        self.masks.aspects.iter().position(|&known| known == aspect).map(|nth| ((nth + 1) * self.players) as u32)
    }

    /// A number that is no player's sees what a spectator does.
    pub(crate) fn eyes(&self, viewer: Viewer) -> Eyes {
        match viewer {
            Viewer::Player(player) if (1..=self.players).contains(&player) => Eyes(1 << player),
            Viewer::Referee => Eyes(0),
            _ => Eyes(self.everybody().0),
        }
    }

    /// The players from whom an aspect of a piece, or with `None` its whole site, is hidden.
    pub(crate) fn hidden_from(&self, piece: Piece, aspect: Option<Aspect>) -> Players {
        let bits = |aspect| self.mask_shift(aspect).map_or(0, |shift| piece.hidden >> shift);
        Players((bits(aspect) | bits(None)) & self.everybody().0)
    }

    /// A piece with all that is hidden of it set to 0, or `None` if its whole site is hidden.
    ///
    /// Its state, value and rotation are on its face, and are hidden with that.
    #[inline]
    pub(crate) fn veil(&self, piece: Piece, eyes: Eyes) -> Option<Piece> {
        if self.masks.aspects.is_empty() {
            let back = Piece { who: piece.who, count: piece.count, ..Piece::NONE };
            return Some(if piece.hidden & eyes.0 == 0 { Piece { hidden: 0, ..piece } } else { back });
        }
        let shows = |aspect| !eyes.miss(self.hidden_from(piece, Some(aspect)));
        let on_face = |aspect| shows(Aspect::What) && shows(aspect);
        (!eyes.miss(self.hidden_from(piece, None))).then(|| Piece {
            what: match (shows(Aspect::What), shows(Aspect::Who)) {
                (false, _) => 0,
                (true, false) => self.without_owner(piece.what),
                (true, true) => piece.what,
            },
            who: if shows(Aspect::Who) { piece.who } else { 0 },
            state: if on_face(Aspect::State) { piece.state } else { 0 },
            count: if shows(Aspect::Count) { piece.count } else { piece.count.min(1) },
            rotation: if on_face(Aspect::Rotation) { piece.rotation } else { 0 },
            value: if on_face(Aspect::Value) { piece.value } else { 0 },
            hidden: 0,
        })
    }

    /// The one component that stands for those of a kind that players own, since each would tell its owner.
    fn without_owner(&self, what: u16) -> u16 {
        let is_owned = |what| self.as_player(self.equipment.component(what).owner.into()).is_some();
        let is_alike = |other| self.equipment.component(other).kind == self.equipment.component(what).kind;
        (1..what).find(|&other| is_owned(what) && is_owned(other) && is_alike(other)).unwrap_or(what)
    }

    /// Whether a site is one that [looks empty](Masks::look_empty) while it is hidden.
    pub(super) fn looks_empty(&self, slot: Slot) -> bool {
        self.masks.look_empty && self.container_kind(SiteId(slot)) == ContainerKind::Board
    }

    /// Whether a position has an empty site on its board that is hidden from anybody.
    pub(crate) fn hides_empty_site(&self, state: &State) -> bool {
        let is_hidden_and_empty = |top: Piece| top.what == 0 && !self.hidden_from(top, None).is_empty();
        state.pieces.slots().any(|slot| self.looks_empty(slot) && is_hidden_and_empty(state.pieces.top(slot)))
    }

    /// Whether pieces, moves or counters can be out of a player's sight.
    pub(crate) fn conceals(&self) -> bool {
        let is_private = |counter: &Counter| counter.viewers != self.everybody();
        self.cards.are_hidden || self.masks.are_set || self.may_seal() || self.counters.iter().any(is_private)
    }

    /// Whether anything can be hidden from a player: a card, a piece, a move that is chosen at the same time, or a
    /// random number that only the rules know.
    pub fn hides_information(&self) -> bool {
        self.conceals() || *self.masks.cover_draws.get_or_init(|| self.finds_secret_draw())
    }
}
