//! The full account of what a move did to the cards, which is kept only while a history is.

use std::cell::Cell;
use std::rc::Rc;

use crate::eval::context::Bindings;
use crate::play::chance::Draws;
use crate::prelude::*;
use crate::state::turn::Players;

/// Where a card lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub(crate) slot: Slot,
    pub(crate) level: u16,
}

impl Spot {
    #[inline]
    pub(crate) fn new(slot: Slot, level: usize) -> Self {
        Self { slot, level: level as u16 }
    }

    #[inline]
    pub(crate) fn level(self) -> usize {
        self.level.into()
    }
}

/// Something that happened, as it truly did. `unseen` holds the players who did not see the card or the note.
#[derive(Clone, Debug)]
pub(crate) enum Happening {
    /// The shuffled card at the level `source` changed places with that at `spot`, and is no longer shuffled. Chance
    /// chose it, unless a rule asked for it by name.
    Settled {
        spot: Spot,
        source: u16,
        by_name: bool,
    },
    /// `unknown` holds the players who did not see the card before it moved.
    Moved {
        from: Spot,
        to: Spot,
        what: u16,
        unseen: Players,
        unknown: Players,
    },
    /// A card went onto a pile that is shuffled next.
    Gathered {
        from: Spot,
        to: Slot,
    },
    /// The cards of a pile were sorted, and marked as shuffled.
    Shuffled {
        slot: Slot,
        count: u16,
    },
    /// Some players lost track of which card of a hand is which.
    Mixed {
        slot: Slot,
        players: Players,
    },
    Shown {
        spot: Spot,
        what: u16,
        unseen: Players,
    },
    /// A piece that is no card came into being.
    Added(Spot),
    /// A piece that is no card left the game.
    Removed(Spot),
    /// A move of a simultaneous round took effect.
    Unsealed(Head),
    Note {
        text: String,
        unseen: Players,
    },
}

#[derive(Default)]
pub(crate) struct Log {
    pub(crate) happenings: Vec<Happening>,
    /// In a replay, the cards that the step settles, in their order.
    pub(crate) script: Option<Vec<u16>>,
    /// The number of cards that the step has settled.
    pub(crate) settled: usize,
    /// Set during a draw that settles a card, which is secret where other draws are public.
    pub(crate) drawing_card: Rc<Cell<bool>>,
}

/// What a context keeps for the card rules.
#[derive(Default)]
pub(crate) struct Backstage {
    /// The bindings of the deferred effect that runs next.
    pub(crate) staged: Bindings,
    /// The cards that a look-ahead has settled.
    pub(crate) promises: Vec<(Spot, u16)>,
    pub(crate) log: Option<Box<Log>>,
}

impl Ctx<'_> {
    /// Whether what happens now is logged. Nothing that is only supposed is.
    #[inline]
    pub(crate) fn is_logging(&self) -> bool {
        self.backstage.log.is_some() && !self.state.is_supposed()
    }

    #[inline]
    pub(crate) fn log(&mut self, happening: impl FnOnce() -> Happening) {
        if let Some(log) = &mut self.backstage.log
            && !self.state.is_supposed()
        {
            let happening = happening();
            log.settled += usize::from(matches!(happening, Happening::Settled { .. }));
            log.happenings.push(happening);
        }
    }

    /// In a replay, the card to settle next; 0 if the script has run out.
    #[inline]
    pub(crate) fn scripted_card(&self) -> Option<u16> {
        let log = self.backstage.log.as_ref()?;
        Some(log.script.as_ref()?.get(log.settled + self.backstage.promises.len()).copied().unwrap_or(0))
    }

    /// The draw that settles one of `count` cards. It is never kept as a pending one, as its outcome is in the state.
    #[inline]
    pub(crate) fn draw_card_index(&mut self, count: u32) -> u32 {
        if count < 2 {
            return 0;
        }
        if let Draws::Quick = self.draws {
            return self.whim(count);
        }
        let mark = |ctx: &Self, is_drawing| ctx.backstage.log.iter().for_each(|log| log.drawing_card.set(is_drawing));
        mark(self, true);
        let index = self.chance.below(count).min(count - 1);
        mark(self, false);
        index
    }
}
