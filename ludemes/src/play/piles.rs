//! What actions do to the pieces of a game without stacks, where a site holds a pile of like pieces.

use super::action::Marks;
use crate::eval::prelude::*;

impl Ctx<'_> {
    #[inline(always)]
    pub(super) fn change_piles(&mut self, action: Action) {
        match action {
            Action::Add { slot, what, count, marks } => self.add_to_pile(slot, what, count, marks),
            Action::Insert { slot, what, state, .. } => {
                self.add_to_pile(slot, what, 1, Marks::new(state.into(), OFF, OFF))
            }
            Action::Move { from, to, .. } | Action::MoveStack { from, to, .. } => self.move_off_pile(from, to),
            Action::MoveLarge { from, to, state } => self.move_large_piece(from, to, state),
            Action::MoveSome { from, to, count } => self.move_part_of_pile(from, to, count),
            Action::Copy { from, to } => {
                let original = self.state.pieces.top(from);
                if self.is_lone(original) && self.state.pieces.top(to).is_none() {
                    return self.state.put(to, original);
                }
                self.move_off_pile(from, to);
                self.state.put(from, original);
            }
            Action::Remove { slot, .. } => self.remove_pile(slot),
            Action::Promote { slot, what } => {
                let old = self.state.pieces.top(slot);
                let new = self.new_piece(what);
                self.state.put(slot, Piece { who: if old.what == 0 { 0 } else { new.who }, hidden: old.hidden, ..new });
            }
            Action::SetCount { slot, count, .. } if count <= 0 => self.remove_pile(slot),
            Action::SetCount { slot, what, count } => {
                let (old, count) = (self.state.pieces.top(slot), self.pile_size(count));
                self.state.put(slot, Piece { what: if what == 0 { old.what } else { what }, count, ..old });
            }
            _ => {}
        }
    }

    /// Pieces that are added to an occupied site become more of those that are there.
    pub(crate) fn add_to_pile(&mut self, slot: Slot, what: u16, count: u16, marks: Marks) {
        let old = self.state.pieces.top(slot);
        if what == 0 && old.what == 0 {
            return;
        }
        let new = if old.what == 0 {
            Piece { what, who: self.equipment().component(what).owner, count, ..old }
        } else {
            Piece { count: self.joined(old, count.into()), ..old }
        };
        self.state.put(slot, marks.over(new));
        if self.game.traits.has_large_pieces && old.what == 0 {
            self.cover(slot);
        }
        self.tally_arrival(slot, what, count.into());
    }

    /// The size of a pile that like pieces have joined. In a game that counts none they merge into one.
    #[inline]
    fn joined(&mut self, pile: Piece, arrivals: i32) -> u16 {
        if self.game.traits.counting { self.pile_size(i32::from(pile.count) + arrivals) } else { 1 }
    }

    /// One piece leaves its pile, and joins a like pile or replaces any other.
    #[inline(always)]
    pub(crate) fn move_off_pile(&mut self, from: Slot, to: Slot) {
        if self.is_lone(self.state.pieces.top(from)) && self.state.pieces.top(to).is_none() {
            self.state.relocate(from, to);
        } else {
            self.move_off_any_pile(from, to);
        }
    }

    /// Whether a pile is one piece, from whose moving nothing else follows.
    #[inline(always)]
    fn is_lone(&self, pile: Piece) -> bool {
        pile.count == 1 && pile.who != 0 && pile.what != 0 && self.game.moves_pieces_quietly()
    }

    fn move_off_any_pile(&mut self, from: Slot, to: Slot) {
        let moved = self.state.pieces.top(from);
        if moved.what == 0 {
            return;
        }
        if self.large_piece(moved.what).is_some() {
            return self.move_large_piece(from, to, 0);
        }
        match moved.count {
            0 | 1 => self.state.put(from, Piece::NONE),
            count => self.state.recount(from, count - 1),
        }
        let old = self.state.pieces.top(to);
        if old.what == moved.what && old.count > 0 {
            let count = self.joined(old, 1);
            self.state.amend(to, Piece { who: old.who, count, ..moved });
        } else {
            self.state.put(to, Piece { who: self.equipment().component(moved.what).owner, count: 1, ..moved });
        }
        self.tally_move(from, to, moved.what, 1);
    }

    /// `count` pieces arrive, however few there were. They are lost on a pile of another component.
    fn move_part_of_pile(&mut self, from: Slot, to: Slot, count: i32) {
        let source = self.state.pieces.top(from);
        let left = self.pile_size(i32::from(source.count).saturating_sub(count));
        self.state.put(from, if left == 0 { Piece::NONE } else { Piece { count: left, ..source } });
        let old = self.state.pieces.top(to);
        if old.count == 0 || old.what == source.what {
            let who = if old.count == 0 { self.equipment().component(source.what).owner } else { old.who };
            let count = self.pile_size(count.saturating_add(old.count.into()));
            self.state.put(to, Piece { what: source.what, who, count, ..old });
        }
        if let Some(slots) = self.game.stores.listed_twice
            && old.count > 0
            && self.equipment().component(source.what).owner != 0
            && !self.values(slots).contains(&(to.0 as i32))
        {
            self.state.push(slots, to.0 as i32);
        }
        self.tally_move(from, to, source.what, count);
    }

    #[inline]
    pub(super) fn remove_pile(&mut self, slot: Slot) {
        // The site stays hidden, or a capture would show in Phantom Go.
        let Piece { what, hidden, .. } = self.state.pieces.top(slot);
        self.state.put(slot, Piece { hidden, ..Piece::NONE });
        if what != 0 {
            self.tally_removal(slot, what);
        }
    }
}
