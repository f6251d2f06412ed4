//! What a viewer sees happen to the cards in a step.

use std::mem::discriminant;

use super::log::{Happening, Spot};
use super::mask::Eyes;
use crate::Game;
use crate::eval::prelude::*;
use crate::state::turn::Players;

/// The level of a card that is in a hand or lies face down, which the viewer cannot tell.
pub(super) const ANY_LEVEL: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum CardEvent<'g> {
    Moved { from: Spot, to: Spot, card: Look<'g> },
    Shown { spot: Spot, card: Look<'g> },
    Shuffled { slot: Slot, count: u16 },
    Lifted { spot: Spot, card: Look<'g> },
    Landed { spot: Spot, card: Look<'g> },
    Told { spot: Spot, ruled_out: i32 },
    AtOnce(Slot),
}

/// How a card looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Look<'g> {
    Face(u16),
    Back(Option<&'g Arc<str>>),
}

impl Game {
    /// Replaces `events` with what some eyes see of the cards in some happenings.
    pub(super) fn card_events<'g>(&'g self, happenings: &[Happening], eyes: Eyes, events: &mut Vec<CardEvent<'g>>) {
        events.clear();
        events.extend(self.card_events_and_levels(happenings, eyes).map(|(event, _)| event));
        // The order in which the cards of a hand go would tell how they sort.
        let is_unordered = |event: &CardEvent| match *event {
            CardEvent::Moved { from, card: Look::Back(_), .. } if from.slot == self.cards.outside => true,
            CardEvent::Moved { from: spot, .. }
            | CardEvent::Shown { spot, .. }
            | CardEvent::Lifted { spot, .. }
            | CardEvent::Landed { spot, .. } => self.cards.place(spot.slot).is_sorted_hand,
            CardEvent::Shuffled { .. } | CardEvent::Told { .. } | CardEvent::AtOnce(_) => false,
        };
        let are_alike = |one: &CardEvent<'g>, other: &CardEvent<'g>| {
            discriminant(one) == discriminant(other) && one.sites() == other.sites()
        };
        for run in events.chunk_by_mut(|one, other| is_unordered(one) && is_unordered(other) && are_alike(one, other)) {
            let mut looks: SmallVec<[Look; 16]> = run.iter_mut().filter_map(|event| event.look().copied()).collect();
            looks.sort_unstable();
            run.iter_mut().filter_map(CardEvent::look).zip(looks).for_each(|(card, look)| *card = look);
        }
    }

    /// Each event, with the levels that its card truly left and reached.
    pub(super) fn card_events_and_levels<'g>(
        &'g self,
        happenings: &[Happening],
        eyes: Eyes,
    ) -> impl Iterator<Item = (CardEvent<'g>, [u16; 2])> {
        let (cards, mut shown) = (&self.cards, SmallVec::<[(Spot, u16); 16]>::new());
        let placed = move |spot: Spot, hidden| match cards.place(spot.slot).is_sorted_hand || eyes.miss(hidden) {
            true => Spot { level: ANY_LEVEL, ..spot },
            false => spot,
        };
        let look = move |what, unseen| if eyes.miss(unseen) { Look::Back(cards.back(what)) } else { Look::Face(what) };
        happenings.iter().filter_map(move |happening| match *happening {
            Happening::Moved { from, to, what, before, after } if cards.kind(what).is_some() => {
                let card = look(what, before & after);
                Some((
                    CardEvent::Moved { from: placed(from, before), to: placed(to, after), card },
                    [from.level, to.level],
                ))
            }
            Happening::Gathered { from, to, card: piece } if cards.kind(piece.what).is_some() => {
                // Cards are taken from out of play by their pack. In any other shuffled pile no back shows.
                let (hidden, has_back) = (Players(piece.hidden), !piece.is_shuffled() || from.slot == cards.outside);
                let card = if has_back { look(piece.what, hidden) } else { Look::Back(None) };
                let levels = [if piece.is_shuffled() { ANY_LEVEL } else { from.level }, ANY_LEVEL];
                Some((
                    CardEvent::Moved { from: placed(from, hidden), to: Spot { slot: to, level: ANY_LEVEL }, card },
                    levels,
                ))
            }
            Happening::Shown { spot, what, unseen, after } if !eyes.miss(unseen) && !shown.contains(&(spot, what)) => {
                shown.extend(cards.place(spot.slot).is_sorted_hand.then_some((spot, what)));
                cards
                    .kind(what)
                    .map(|_| (CardEvent::Shown { spot: placed(spot, after), card: Look::Face(what) }, [spot.level; 2]))
            }
            Happening::Shuffled { slot, count } => Some((CardEvent::Shuffled { slot, count }, [0; 2])),
            Happening::Lifted { spot, what, unseen } => {
                Some((CardEvent::Lifted { spot: placed(spot, unseen), card: look(what, unseen) }, [spot.level; 2]))
            }
            Happening::Landed { spot, what, unseen } => {
                Some((CardEvent::Landed { spot: placed(spot, unseen), card: look(what, unseen) }, [spot.level; 2]))
            }
            Happening::Told { spot, ruled_out } => {
                Some((CardEvent::Told { spot: placed(spot, Players(0)), ruled_out }, [spot.level; 2]))
            }
            Happening::AtOnce(slot) => Some((CardEvent::AtOnce(slot), [0; 2])),
            _ => None,
        })
    }
}

impl<'g> CardEvent<'g> {
    /// The site where it happens, and the one that its card goes to.
    pub(super) fn sites(&self) -> (Slot, Option<Slot>) {
        match *self {
            Self::Moved { from, to, .. } => (from.slot, Some(to.slot)),
            Self::Shown { spot, .. }
            | Self::Lifted { spot, .. }
            | Self::Landed { spot, .. }
            | Self::Told { spot, .. } => (spot.slot, None),
            Self::Shuffled { slot, .. } | Self::AtOnce(slot) => (slot, None),
        }
    }

    fn look(&mut self) -> Option<&mut Look<'g>> {
        match self {
            Self::Moved { card, .. }
            | Self::Shown { card, .. }
            | Self::Lifted { card, .. }
            | Self::Landed { card, .. } => Some(card),
            Self::Shuffled { .. } | Self::Told { .. } | Self::AtOnce(_) => None,
        }
    }
}
