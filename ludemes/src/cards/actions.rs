//! What the ordinary actions do when their piece is a card: they move it, and never make, copy or destroy one.

use crate::eval::prelude::*;
use crate::hidden::log::Spot;
use crate::play::action::Marks;

impl Ctx<'_> {
    /// Performs an action on the pieces of a game with cards.
    pub(crate) fn change_cards(&mut self, action: Action) {
        let cards = &self.game.cards;
        let is_card = |what| cards.kind(what).is_some();
        let holds_card = |ctx: &Self, slot| is_card(ctx.state.pieces.top(slot).what);
        match action {
            Action::Move { from, to, from_level, to_level } => {
                if let Some(from) = self.spot_at(from, from_level).filter(|spot| spot.slot != to) {
                    let from = self.take_blindly(from);
                    let arrived = self.move_card(from, to, to_level.map(usize::from));
                    self.state.set(cards.played, self.pile(to)[arrived.level()].what.into());
                }
            }
            Action::MoveSome { from, to, count } => self.move_top_cards(from, to, count.max(0) as usize, None),
            Action::MoveStack { from, to, to_level } => self.move_top_cards(from, to, self.pile(from).len(), to_level),
            Action::Add { slot, what, marks, .. } if is_card(what) => self.fetch_card(what, slot, None, marks),
            Action::Insert { slot, level, what, state } if is_card(what) => {
                self.fetch_card(what, slot, Some(level.into()), Marks::new(state.into(), OFF, OFF));
            }
            Action::Insert { slot, level, .. } => {
                self.look(Spot { slot, level });
                self.change_stacks(action);
            }
            Action::Choose(spot, _) => self.pick(spot),
            Action::Remove { slot, level } => self.put_away(slot, level),
            Action::SetCount { slot, count, .. } if count <= 0 => self.put_away(slot, None),
            Action::Copy { from: slot, .. } | Action::Promote { slot, .. } if holds_card(self, slot) => {
                self.fail(self.playing().span, "these rules copy or replace a card, but a card can only be moved");
            }
            Action::Promote { what, .. } if is_card(what) => {
                self.fail(self.playing().span, "these rules turn a piece into a card, but a card can only be moved");
            }
            Action::Add { .. } | Action::Copy { .. } | Action::Promote { .. } => {
                self.change_stacks(action);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn spot_at(&self, slot: Slot, level: Option<u16>) -> Option<Spot> {
        match level {
            Some(level) => (usize::from(level) < self.pile_height(slot)).then_some(Spot { slot, level }),
            None => self.top_spot(slot),
        }
    }

    /// Moves the top `count` cards in their order, or none if there are fewer.
    fn move_top_cards(&mut self, from: Slot, to: Slot, count: usize, to_level: Option<u16>) {
        if let Some(lowest) = self.pile(from).len().checked_sub(count).filter(|_| from != to) {
            for nth in 0..count {
                let spot = if lowest > 0 { self.take_blindly(Spot::new(from, lowest)) } else { Spot::new(from, 0) };
                self.transfer(spot, to, to_level.map(|level| usize::from(level) + nth));
            }
        }
    }

    /// A card that is removed goes out of play.
    fn put_away(&mut self, slot: Slot, level: Option<u16>) {
        let Some(spot) = self.spot_at(slot, level) else { return };
        if self.game.cards.kind(self.pile(slot)[spot.level()].what).is_some() {
            let spot = self.take_blindly(spot);
            self.move_card(spot, self.game.cards.outside, None);
        } else {
            self.change_stacks(Action::Remove { slot, level });
        }
    }

    /// A card that is added by name is one that is out of play, or else one from the shuffled stock.
    fn fetch_card(&mut self, what: u16, to: Slot, level: Option<usize>, marks: Marks) {
        let cards = &self.game.cards;
        let put_away = self.pile(cards.outside).iter().position(|piece| piece.what == what && !piece.is_shuffled());
        let found = put_away.map(|level| Spot::new(cards.outside, level)).or_else(|| {
            let mut piles = std::iter::once(cards.outside).chain(cards.stock());
            let (slot, source) = piles.find_map(|slot| Some((slot, self.shuffled_level_of(slot, what)?)))?;
            let top = Spot::new(slot, self.shuffled_levels(slot).end - 1);
            self.fix(top, source);
            Some(top)
        });
        let Some(from) = found else {
            let name = &self.equipment().component(what).name;
            return self.fail(self.playing().span, format!("the card \"{name}\" is placed, but every copy is in play"));
        };
        let arrived = self.transfer(from, to, level);
        self.state.modify(to, Some(arrived.level.into()), |piece| *piece = marks.over(*piece));
    }
}
