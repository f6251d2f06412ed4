//! What actions do to the pieces of a game with stacks.

use super::action::Marks;
use crate::eval::prelude::*;

impl Ctx<'_> {
    #[inline(always)]
    pub(crate) fn change_stacks(&mut self, action: Action) {
        match action {
            Action::Add { slot, what, count, marks } => self.add_to_stack(slot, what, count, marks),
            Action::Move { from, to, .. } | Action::MoveStack { from, to, .. } if from == to => {}
            Action::Move { from, to, from_level, to_level } => self.move_level(from, to, from_level, to_level),
            _ => self.change_stacks_otherwise(action),
        }
    }

    fn change_stacks_otherwise(&mut self, action: Action) {
        match action {
            Action::Insert { slot, level, what, state } => {
                self.stack_at(slot, Some(level), Piece { state, ..self.new_piece(what) });
                self.tally_arrival(slot, what, 1);
            }
            Action::MoveSome { from, to, count } => self.move_top_levels(from, to, count),
            Action::MoveStack { from, to, to_level: None } => {
                self.move_top_levels(from, to, self.state.pieces.height(from))
            }
            Action::MoveStack { from, to, to_level } => {
                // Each piece goes in at the same level, so the stack arrives upside down.
                for level in 0..self.state.pieces.height(from) {
                    self.stack_at(to, to_level, unmarked(self.state.pieces.at(from, level)));
                }
                self.state.cut_stack(from, 0);
            }
            Action::Copy { from, to } => {
                if let Some(&piece) = self.state.pieces.stack(from).last() {
                    self.stack_plainly(to, piece);
                }
            }
            Action::Remove { slot, level } => self.remove_from_stack(slot, level),
            Action::Promote { slot, what } => {
                let hidden = self.state.pop_level(slot).map_or(0, |old| old.hidden);
                self.stack_plainly(slot, Piece { hidden, ..self.new_piece(what) });
            }
            Action::SetCount { slot, count, .. } if count <= 0 => self.remove_from_stack(slot, None),
            _ => {}
        }
    }

    /// Pays for some more pieces in a stack, and fails if they would be too many.
    #[inline(always)]
    fn has_room(&mut self, slot: Slot, more: i32) -> bool {
        self.spend(4 * more as usize) && {
            let height = i32::from(self.state.pieces.top(slot).count) + more;
            i32::from(self.pile_size(height)) == height
        }
    }

    /// Puts a piece on top, or in at a level. At a level above the top the piece is lost.
    #[inline(always)]
    fn stack_at(&mut self, slot: Slot, level: Option<u16>, piece: Piece) {
        let height = self.state.pieces.height(slot);
        let above = level.map_or(0, |level| height - i32::from(level));
        if above >= 0 && self.spend(4 * above as usize) && self.has_room(slot, 1) {
            match above {
                0 => self.state.push_level(slot, piece),
                _ => self.state.insert_level(slot, (height - above) as usize, piece),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn stack_plainly(&mut self, slot: Slot, piece: Piece) {
        if self.has_room(slot, 1) {
            self.state.push_level(slot, self.with_leftovers(slot, piece));
        }
    }

    /// A piece as it arrives on top without its state, rotation and value.
    ///
    /// It takes those that a removal by level left in its place instead. Ludii's stacks do so, and games that mark
    /// stacked pieces and move them both ways depend on it.
    #[inline(always)]
    fn with_leftovers(&self, slot: Slot, piece: Piece) -> Piece {
        let Piece { state, rotation, value, .. } = self.state.pieces.leftover(slot);
        Piece { state, rotation, value, ..piece }
    }

    fn add_to_stack(&mut self, slot: Slot, what: u16, count: u16, marks: Marks) {
        let piece = self.new_piece(what);
        if marks == Marks::NONE {
            self.stack_plainly(slot, piece)
        } else {
            self.stack_at(slot, None, marks.over(piece))
        }
        // Ludii counts a piece that is added to a stack twice, and races such as Pachisi's play by those counts.
        self.tally_arrival(slot, what, 2 * i32::from(count));
    }

    /// A piece keeps its state, rotation and value only when it is taken by level and put on top.
    fn move_level(&mut self, from: Slot, to: Slot, from_level: Option<u16>, to_level: Option<u16>) {
        let Some(piece) = self.take_level(from, from_level) else { return };
        let arrival = match (from_level, to_level) {
            (None, None) => self.with_leftovers(to, piece),
            (Some(_), None) => piece,
            _ => unmarked(piece),
        };
        self.stack_at(to, to_level, arrival);
        self.tally_move(from, to, piece.what, 1);
    }

    /// Moves the top `count` pieces in their order, or none if there are fewer.
    fn move_top_levels(&mut self, from: Slot, to: Slot, count: i32) {
        let height = self.state.pieces.height(from);
        if from != to && (1..=height).contains(&count) && self.has_room(to, count) {
            self.state.move_levels(from, to, count as usize);
        }
    }

    #[inline(always)]
    fn take_level(&mut self, slot: Slot, level: Option<u16>) -> Option<Piece> {
        match level {
            Some(level) => {
                self.spend(4 * self.state.pieces.stack(slot).len().saturating_sub(level.into()));
                self.state.remove_level(slot, level.into())
            }
            None => self.state.pop_level(slot),
        }
    }

    fn remove_from_stack(&mut self, slot: Slot, level: Option<u16>) {
        if let Some(piece) = self.take_level(slot, level) {
            self.tally_removal(slot, piece.what);
        }
    }
}

fn unmarked(piece: Piece) -> Piece {
    Piece { state: 0, rotation: 0, value: 0, ..piece }
}
