//! Carries out the actions of a move, and then its consequences.

use super::move_list::{Frame, FrameId, Listed};
use crate::eval::moves::Purpose;
use crate::eval::prelude::*;
use crate::limits::MAX_PILE;

/// The ticks of fuel that an action takes, besides those for the pieces or values that it passes.
const ACTION_COST: usize = 8;

impl Ctx<'_> {
    /// Performs a collected move as a part of something else.
    #[inline]
    pub(crate) fn perform(&mut self, listed: Listed) {
        self.perform_actions(listed);
        self.perform_consequences(listed.frame);
    }

    /// Performs a collected move as a player's: its consequences find it as the last move.
    pub(crate) fn perform_as_last(&mut self, listed: Listed) {
        let has_trail = self.game.stores.trail.is_some();
        self.state.turn.next_was_set = false;
        if has_trail {
            self.start_trail(listed.head);
        }
        self.perform_actions(listed);
        self.state.turn.record(listed.head);
        if has_trail {
            self.settle_trail();
        }
        self.perform_consequences(listed.frame);
        if has_trail {
            self.settle_trail();
        }
        self.clear_captured();
    }

    /// Generates some moves and performs them all. All of them read the state as it was before the first.
    #[inline]
    pub(crate) fn perform_all(&mut self, moves: &Moves) {
        if !self.descend(moves.span) {
            return;
        }
        if self.performed.is_none() {
            moves.run(self, Purpose::Perform);
        } else {
            let moves = self.collect(moves);
            moves.indices().for_each(|index| self.perform(self.list.moves[index]));
            self.discard(moves);
        }
    }

    #[inline(always)]
    pub(crate) fn perform_then(&mut self, then: Then) {
        self.perform_all(&self.game.consequences[then.0 as usize].moves);
    }

    /// Performs the last actions of the arena, and drops them.
    pub(crate) fn perform_latest(&mut self, count: u32) {
        let end = self.mark().0;
        self.perform_run(end.saturating_sub(count), end);
        self.list.actions.truncate(end.saturating_sub(count) as usize);
    }

    #[inline(always)]
    fn perform_actions(&mut self, listed: Listed) {
        if listed.frame.has_actions() && listed.frame != self.sink.frame {
            self.perform_framed(listed.start, listed.end, listed.frame);
        } else {
            self.perform_run(listed.start, listed.end);
        }
    }

    #[inline(never)]
    fn perform_framed(&mut self, start: u32, end: u32, frame: FrameId) {
        self.perform_preludes(frame);
        self.perform_run(start, end);
        self.each_frame(frame, |ctx, frame| {
            if let Frame::After(start, end) = frame {
                ctx.perform_run(start, end);
            }
        });
    }

    /// Performs what the frames put in front of a move, the outermost first.
    fn perform_preludes(&mut self, id: FrameId) {
        if let Some((frame, outer)) = self.list.frame_within(id, self.sink.frame) {
            self.perform_preludes(outer);
            if let Frame::Before(start, end) = frame {
                self.perform_run(start, end);
            }
        }
    }

    /// Performs the consequences in a frame and in those around it.
    #[inline]
    pub(crate) fn perform_consequences(&mut self, frame: FrameId) {
        self.each_frame(frame, |ctx, frame| {
            if let Frame::Then(then) = frame {
                ctx.perform_then(then);
            }
        });
    }

    #[inline(always)]
    fn each_frame(&mut self, mut id: FrameId, mut visit: impl FnMut(&mut Self, Frame)) {
        while let Some((frame, outer)) = self.list.frame_within(id, self.sink.frame) {
            visit(self, frame);
            id = outer;
        }
    }

    /// Performs some actions of the arena.
    #[inline(always)]
    pub(crate) fn perform_run(&mut self, start: u32, end: u32) {
        if !self.has_failed() {
            for index in start..end {
                self.perform_action(self.list.actions[index as usize]);
            }
        }
    }

    #[inline(never)]
    pub(crate) fn perform_action(&mut self, action: Action) {
        if !self.spend(ACTION_COST) {
            return;
        }
        if let Some(performed) = &mut self.performed
            && !matches!(action, Action::Then(_))
        {
            performed.push(action);
        }
        self.perform_unwatched(action);
    }

    /// Like [`Self::perform_action`], while nothing asks what is performed. It shrinks to one case for a known action.
    #[inline(always)]
    pub(crate) fn perform_unwatched(&mut self, action: Action) {
        if self.game.stores.trail.is_some() {
            self.trace_action(action);
        }
        let is_plain = self.game.traits.has_plain_piles;
        match action {
            Action::Move { from, to, .. } if is_plain => self.move_off_pile(from, to),
            Action::Add { slot, what, count, marks } if is_plain => self.add_to_pile(slot, what, count, marks),
            Action::Remove { slot, .. } if is_plain => self.remove_pile(slot),
            Action::Mark { slot, level, field, value } => self.mark_piece(slot, level, field, value),
            Action::TurnDie { die, face } => self.turn_die(die.into(), face),
            Action::SetVar(var, value) | Action::Capture(var, value) => self.state.set(var, value),
            Action::AddVar(var, amount) => self.state.add(var, amount),
            Action::Push(list, value) => self.state.push(list, value),
            Action::Pull(list, _) if !self.spend(self.state.list(list).len() / 2) => {}
            Action::Pull(list, value) => self.state.pull(list, value),
            Action::SetNext(player) => self.set_next(player),
            Action::SetCounter(value) => self.state.turn.counter = value,
            Action::Custom(operation, operands) => self.game.operations[operation.0 as usize](self, operands),
            Action::Then(then) => self.perform_then(then),
            Action::Add { what: 0, .. } | Action::Insert { what: 0, .. } if !is_plain => {}
            _ if self.game.cards.exist() => self.change_cards(action),
            _ if self.state.pieces.is_stacking() => self.change_stacks(action),
            _ => self.change_piles(action),
        }
    }

    fn set_next(&mut self, player: i32) {
        if !(1..=self.players()).contains(&player) {
            return self.fail(
                self.playing().span,
                format!("these rules give the turn to player {player}, who does not exist"),
            );
        }
        (self.state.turn.next, self.state.turn.next_was_set) = (player as u8, true);
    }

    fn mark_piece(&mut self, slot: Slot, level: Option<u16>, field: Field, value: i32) {
        if value == OFF {
            return;
        }
        self.state.modify(slot, level.map(i32::from), |piece| match field {
            Field::State => piece.state = value as u16,
            Field::Rotation => piece.rotation = value as u8,
            _ => piece.value = value,
        });
    }

    /// Removes the pieces that were captured `at:EndOfTurn`, unless the move has chosen the next player.
    #[inline(always)]
    pub(crate) fn clear_captured(&mut self) {
        if let Some(sites) = self.game.stores.to_clear
            && !self.state.turn.next_was_set
        {
            self.clear_sites(sites);
        }
    }

    /// A stack loses its lowest pieces. Each action names the level that its piece had, where `max Moves` looks for it.
    fn clear_sites(&mut self, sites: List) {
        for index in 0..self.state.list(sites).len() {
            let Some([site, later @ ..]) = self.values(sites).get(index..) else { break };
            let site = *site;
            let slot = Slot(site as u32);
            let below = later.iter().filter(|&&other| other == site).count();
            let level = below.min(self.state.pieces.stack(slot).len().saturating_sub(1));
            self.perform_action(Action::Remove { slot, level: Some(level as u16) });
        }
        self.state.clear(sites);
    }

    /// A new piece of a component.
    #[inline]
    pub(crate) fn new_piece(&self, what: u16) -> Piece {
        Piece { what, who: self.equipment().component(what).owner, count: 1, ..Piece::NONE }
    }

    /// A number of pieces as the size of a pile or stack, or a fault if that is too many.
    #[inline]
    pub(crate) fn pile_size(&mut self, count: i32) -> u16 {
        if count > MAX_PILE as i32 {
            self.fail(self.playing().span, format!("these rules put more than {MAX_PILE} pieces on one site"));
        }
        count.clamp(0, MAX_PILE as i32) as u16
    }
}
