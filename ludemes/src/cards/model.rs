//! What a compiled game knows of its cards and of the places where they lie.

use crate::eval::expr::Expr;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::play::action::Operation;
use crate::state::turn::Players;

/// Attribute values from here on stand for words. Numbers on cards stay below it.
pub(crate) const FIRST_WORD: i32 = 1_000_000;
/// The name of the zone that each player's `(hand …)` is.
pub(crate) const HAND: &str = "Hand";
/// The name of the zone that `(hand Shared)` is.
pub(crate) const STOCK: &str = "Stock";
/// The attribute that has the name of a die, and the back of one that has no name.
pub(crate) const DIE: &str = "Die";

#[derive(Default)]
pub(crate) struct Cards {
    /// By component; `None` for one that is no card. It is empty in a game without cards.
    pub(crate) kinds: Vec<Option<CardKind>>,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) zones: Vec<Zone>,
    /// By slot. Until the state is laid out, only for the sites of the board's default type and those beside it.
    pub(crate) places: Vec<Place>,
    /// The slots whose cards may lie shuffled. Where anybody looks on, a shuffle is settled at once.
    pub(crate) face_down: SiteSet,
    /// The slots that are [sorted hands](Place::is_sorted_hand).
    pub(crate) sorted_hands: SiteSet,
    /// The slots where it makes no difference which of two equal cards leaves: no rule reads their order.
    pub(crate) unordered: SiteSet,
    /// Whether any card or die can be out of a player's sight.
    pub(crate) are_hidden: bool,
    /// Whether a rule can hide a card from the player who has it in a sorted hand.
    pub(crate) may_hide_own: bool,
    /// Where the cards that are not in play lie.
    pub(crate) outside: Slot,
    /// Whether start rules hand out the cards from outside. Otherwise all begin in the stock, if a rule names it.
    pub(crate) dealt_from_outside: bool,
    /// The number of cards, copies included.
    pub(crate) total: usize,
    /// The number of dice that lie in zones. They are not in [`Self::total`].
    pub(crate) dice: usize,
    /// The cards and dice that begin elsewhere than in the stock: where, which, and how many.
    pub(crate) homes: Vec<(Slot, u16, usize)>,
    /// Whether any card has a copy.
    pub(crate) has_copies: bool,
    /// The card that the last move played or picked.
    pub(crate) played: Var,
    /// For each player, the slots and levels of the cards that their last move of several has chosen.
    pub(crate) picked: Vec<List>,
    /// What can be told about a card, attribute by attribute.
    pub(crate) clues: Vec<super::clues::Clue>,
    /// By component, the bits of the clues that are true of it. They are worked out in play.
    pub(crate) clue_bits: std::sync::OnceLock<Vec<i32>>,
    /// Whether a card that moves may set off a trigger, or lose its clues.
    pub(crate) are_watched: bool,
    /// The reveals that are made after the start and after every move.
    pub(crate) standing_reveals: Vec<Expr<()>>,
    /// The operation behind [`Code::reach`], in a game with a hand that is kept sorted.
    pub(crate) reach: Option<Operation>,
    /// Whether a rule selects or shows a place, which may leave a hand to be sorted after the move.
    pub(crate) may_unsort_hands: bool,
}

/// Cards that cannot be told apart.
#[derive(Clone, Default)]
pub(crate) struct CardKind {
    pub(crate) copies: usize,
    /// The label of its pack.
    pub(crate) pack: Option<Arc<str>>,
    /// What shows when it lies face down.
    pub(crate) back: Option<Arc<str>>,
    pub(crate) text: Option<Arc<str>>,
    /// Each with the symbol of the occasion that it is for, or `Off`.
    pub(crate) effects: Vec<(i32, Moves)>,
    /// If it is a face of a die, all the faces of that.
    pub(crate) faces: Option<Arc<[u16]>>,
}

pub(crate) struct Attribute {
    pub(crate) name: Arc<str>,
    /// By component. Those past the end lack the attribute too.
    pub(crate) values: Vec<Option<i32>>,
}

impl Attribute {
    pub(crate) fn of(&self, what: usize) -> Option<i32> {
        self.values.get(what).copied().flatten()
    }
}

/// A named place for cards: one for everybody, or one for each of some players.
pub(crate) struct Zone {
    pub(crate) name: Arc<str>,
    pub(crate) is_shared: bool,
    /// The slots of each owner, as `Builder::per_player` numbers them.
    pub(crate) slots: Vec<std::ops::Range<u32>>,
    /// Whether a rule reaches its cards by the zone's name.
    pub(crate) is_named: bool,
}

impl Zone {
    pub(crate) fn all_slots(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.slots.clone().into_iter().flatten().map(|slot| slot as usize)
    }
}

/// How one site treats the cards on it.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// The player whose site it is, or 0.
    pub(crate) holder: u8,
    /// Who sees a card that arrives.
    pub(crate) viewers: Players,
    /// The bits of [`Piece::hidden`] that such a card loses, and those that it then gets.
    pub(crate) marks: (u32, u32),
    /// Whether its cards are held in no order that others could follow. They are kept sorted.
    pub(crate) is_sorted_hand: bool,
    /// The pile that is shuffled into this one when it runs out, and how many of its top cards stay.
    pub(crate) refill: Option<(Slot, u16)>,
}

impl Place {
    pub(crate) const OPEN: Self =
        Self { holder: 0, viewers: Players(u32::MAX), marks: (0, 0), is_sorted_hand: false, refill: None };
}

impl Cards {
    #[inline]
    pub(crate) fn exist(&self) -> bool {
        !self.kinds.is_empty()
    }

    #[inline]
    pub(crate) fn kind(&self, what: u16) -> Option<&CardKind> {
        self.kinds.get(usize::from(what))?.as_ref()
    }

    /// The components that are cards.
    pub(crate) fn all(&self) -> impl Iterator<Item = (u16, &CardKind)> {
        (0..).zip(&self.kinds).filter_map(|(what, kind)| Some((what, kind.as_ref()?)))
    }

    #[inline]
    pub(crate) fn place(&self, slot: Slot) -> &Place {
        self.places.get(slot.index()).unwrap_or(&Place::OPEN)
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| &*attribute.name == name)
    }

    pub(crate) fn zone_named(&self, name: &str) -> Option<usize> {
        self.zones.iter().position(|zone| &*zone.name == name)
    }

    pub(crate) fn stock(&self) -> Option<Slot> {
        self.zones[self.zone_named(STOCK)?].all_slots().next().map(|slot| Slot(slot as u32))
    }

    #[inline]
    pub(crate) fn faces_of(&self, what: u16) -> Option<&[u16]> {
        self.kind(what)?.faces.as_deref()
    }

    /// The faces of the dice that look like a back while they are hidden.
    pub(crate) fn die_with_back(&self, back: &str) -> Option<&[u16]> {
        self.all().find_map(|(_, kind)| kind.faces.as_deref().filter(|_| kind.back.as_deref() == Some(back)))
    }

    pub(crate) fn back(&self, what: u16) -> Option<&Arc<str>> {
        self.kind(what)?.back.as_ref()
    }
}

impl Game {
    #[inline]
    pub(crate) fn everybody(&self) -> Players {
        Players((1 << (self.players + 1)) - 2)
    }

    /// An attribute's value as it was written: a word or a number.
    pub(crate) fn value_text(&self, value: i32) -> Arc<str> {
        let word = value.checked_sub(FIRST_WORD).and_then(|symbol| self.symbols.get(usize::try_from(symbol).ok()?));
        word.cloned().unwrap_or_else(|| value.to_string().into())
    }
}

/// The `from_level` of a move that says something has a bit for whether there is a number, five for the player who is
/// spoken to, and the rest for the times.
impl Head {
    pub(crate) const TARGET_UNIT: i32 = 2;
    pub(crate) const TIMES_UNIT: i32 = 64;
    pub(crate) const MOST_TIMES: i32 = 500;

    /// The number that a move says besides its word.
    pub(crate) fn number_said(self) -> Option<i32> {
        (self.from_level & 1 != 0).then_some(self.to_level.into())
    }

    pub(crate) fn target_of_saying(self) -> Option<i32> {
        Some(i32::from(self.from_level) % Self::TIMES_UNIT / Self::TARGET_UNIT).filter(|&player| player > 0)
    }

    pub(crate) fn times_said(self) -> Option<i32> {
        Some(i32::from(self.from_level) / Self::TIMES_UNIT).filter(|&times| times > 0)
    }
}
