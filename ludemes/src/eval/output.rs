//! How generators put out moves, and how one looks at the moves of another.
//!
//! A generator takes a [`Ctx::mark`], adds actions with [`Ctx::act`], and closes the move with
//! [`Ctx::emit`]. What an enclosing ludeme adds to all the moves inside it is not copied into each: it is a [`Frame`]
//! that they point to.

use crate::eval::prelude::*;
use crate::limits::MAX_LISTED;
use crate::play::move_list::{Frame, FrameId, Listed, Sizes};

/// The actions of a move, in order. A [`Action::Then`] among them runs where it stands.
pub(crate) type Actions = SmallVec<[Action; 12]>;

/// What is being asked of the generators.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sink {
    want: Want,
    satisfied: bool,
    /// The innermost frame around the moves that are emitted now.
    pub(crate) frame: FrameId,
    emitted: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Want {
    /// Every move, with its actions.
    #[default]
    All,
    /// Whether there is a move.
    Any,
    /// Whether there is a move to this site.
    Reaching(i32),
}

/// Where the actions of a move begin.
#[derive(Clone, Copy)]
pub(crate) struct Mark(pub(crate) u32);

/// Moves that were generated in order to be looked at. Pass them on with [`Ctx::retain`] or [`Ctx::discard`] them.
#[must_use]
#[derive(Clone, Copy)]
pub(crate) struct Collected {
    before: Sizes,
    end: usize,
}

impl Collected {
    /// Their indices in the context's list.
    #[inline]
    pub(crate) fn indices(&self) -> std::ops::Range<usize> {
        self.before.moves..self.end
    }
}

impl Ctx<'_> {
    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark(self.list.actions.len() as u32)
    }

    #[inline]
    pub(crate) fn act(&mut self, action: Action) {
        self.list.actions.push(action);
    }

    /// Whether anybody will look at the actions of the moves. If not, a generator may leave them out.
    #[inline]
    pub(crate) fn wants_actions(&self) -> bool {
        !matches!(self.sink.want, Want::Any | Want::Reaching(_))
    }

    #[inline]
    pub(crate) fn want(&self) -> Want {
        self.sink.want
    }

    /// Whether the question has its answer, so that a generator may stop early.
    #[inline]
    pub(crate) fn enough(&self) -> bool {
        self.sink.satisfied
    }

    /// Turns collected moves into their actions, each followed by its consequences, and tells how many those are.
    pub(crate) fn splice_listed(&mut self, moves: Collected) -> usize {
        let first = moves.before.actions;
        if self.list.frames.len() == moves.before.frames && self.list.lie_in_a_row(moves.indices(), first) {
            self.list.moves.truncate(moves.before.moves);
        } else {
            let mut actions = Actions::new();
            moves.indices().for_each(|index| self.flatten(self.list.moves[index], &mut actions));
            self.discard(moves);
            self.list.actions.extend_from_slice(&actions);
        }
        self.list.actions.len() - first
    }

    /// Emits one move in place of some collected ones, which does all that they do.
    #[inline]
    pub(crate) fn emit_joined(&mut self, head: Head, moves: Collected) {
        let mark = Mark(moves.before.actions as u32);
        self.splice_listed(moves);
        self.emit(head, mark);
    }

    /// Like [`Self::splice_listed`], without the consequences.
    pub(crate) fn splice_without_consequences(&mut self, moves: Collected) -> usize {
        let mut actions = Actions::new();
        for index in moves.indices() {
            self.flatten(self.list.moves[index], &mut actions);
            while matches!(actions.last(), Some(Action::Then(_))) {
                actions.pop();
            }
        }
        self.discard(moves);
        self.list.actions.extend_from_slice(&actions);
        actions.len()
    }

    /// Closes a move whose actions are those since `mark`.
    #[inline(always)]
    pub(crate) fn emit(&mut self, head: Head, mark: Mark) {
        self.spend(4 + 2 * self.list.actions.len().saturating_sub(mark.0 as usize));
        if self.wants_actions() {
            return self.list_move(
                Head { mover: if head.mover == 0 { self.state.turn.mover } else { head.mover }, ..head },
                mark,
            );
        }
        self.sink.emitted += 1;
        self.list.actions.truncate(mark.0 as usize);
        self.answer(head);
    }

    /// Like [`Self::emit`], where all moves are wanted and the head has its mover.
    #[inline(always)]
    pub(crate) fn list_move(&mut self, head: Head, mark: Mark) {
        let end = self.list.actions.len();
        self.sink.emitted += 1;
        if end.max(self.list.moves.len()) > MAX_LISTED {
            self.list.actions.truncate(mark.0 as usize);
            return self.overflow();
        }
        self.list.moves.push(Listed { head, start: mark.0, end: end as u32, frame: self.sink.frame });
    }

    /// Emits a move of one action.
    #[inline(always)]
    pub(crate) fn emit_one(&mut self, head: Head, action: Action) {
        let mark = self.mark();
        self.act(action);
        self.emit(head, mark);
    }

    /// Emits a move of any number of actions.
    #[inline]
    pub(crate) fn emit_all(&mut self, head: Head, actions: &[Action]) {
        let mark = self.mark();
        self.list.actions.extend_from_slice(actions);
        self.emit(head, mark);
    }

    #[inline]
    fn answer(&mut self, head: Head) {
        self.sink.satisfied |= self.sink.want == Want::Any || self.sink.want == Want::Reaching(head.to);
    }

    /// Takes in the answer that a lowered generator has given to the question being asked.
    #[inline]
    pub(crate) fn note_answer(&mut self, is_found: bool) {
        self.sink.satisfied |= is_found;
        self.sink.emitted += u32::from(is_found);
    }

    /// Like [`Self::collect_with`], up to [`Self::close_list`].
    #[inline]
    pub(crate) fn open_list(&mut self) {
        self.run_end = 0;
        self.list.open.push((self.sink, self.list.sizes()));
        self.sink = Sink { frame: self.sink.frame, ..Sink::default() };
    }

    #[inline]
    pub(crate) fn close_list(&mut self) -> Collected {
        let (outer, before) = self.list.open.pop().expect("a list is open");
        self.sink = outer;
        Collected { before, end: self.list.moves.len() }
    }

    /// Like [`Self::framed`], up to [`Self::close_frame`], where all moves are wanted.
    #[inline]
    pub(crate) fn open_frame(&mut self, frame: Frame) {
        self.sink.frame = self.list.push_frame(frame, self.sink.frame);
    }

    #[inline]
    pub(crate) fn close_frame(&mut self) {
        self.sink.frame = self.list.close_frame(self.sink.frame);
    }

    /// Runs a generator, and tells whether it emitted anything.
    #[inline]
    pub(crate) fn yields(&mut self, generate: impl FnOnce(&mut Self)) -> bool {
        let before = self.sink.emitted;
        generate(self);
        self.sink.emitted != before
    }

    /// Runs a generator, and adds `frame` to each of its moves.
    #[inline]
    pub(crate) fn framed(&mut self, frame: Frame, generate: impl FnOnce(&mut Self)) {
        if !self.wants_actions() {
            return generate(self);
        }
        let (outer, frames, moves) = (self.sink.frame, self.list.frames.len(), self.list.moves.len());
        self.sink.frame = self.list.push_frame(frame, outer);
        generate(self);
        self.sink.frame = outer;
        if self.list.moves.len() == moves {
            self.list.frames.truncate(frames);
        }
    }

    /// Runs a generator, and puts `actions` in front of those of each of its moves.
    #[inline]
    pub(crate) fn preceded_by(&mut self, actions: &[Action], generate: impl FnOnce(&mut Self)) {
        self.spend(size_of_val(actions));
        let (start, end) = self.list.push_actions(actions);
        self.framed(Frame::Before(start, end), generate);
    }

    /// Generates all of some moves, with their actions, without emitting them yet.
    #[inline]
    pub(crate) fn collect(&mut self, moves: &Moves) -> Collected {
        self.collect_with(|ctx| moves.generate(ctx))
    }

    #[inline]
    pub(crate) fn collect_with(&mut self, generate: impl FnOnce(&mut Self)) -> Collected {
        let (outer, before) = (self.sink, self.list.sizes());
        self.sink = Sink { frame: outer.frame, ..Sink::default() };
        generate(self);
        self.sink = outer;
        Collected { before, end: self.list.moves.len() }
    }

    /// Forgets collected moves, and anything generated after them.
    #[inline]
    pub(crate) fn discard(&mut self, moves: Collected) {
        self.list.truncate(moves.before);
    }

    /// Emits those of the collected moves that `keep` accepts. It is not asked about moves that no longer matter.
    #[inline]
    pub(crate) fn retain(&mut self, moves: Collected, mut keep: impl FnMut(&mut Self, Listed) -> bool) {
        let mut kept = moves.before.moves;
        for index in moves.indices() {
            let listed = self.list.moves[index];
            if !self.enough() && !self.has_failed() && keep(self, listed) {
                self.sink.emitted += 1;
                self.answer(listed.head);
                self.list.moves[kept] = listed;
                kept += 1;
            }
        }
        if self.wants_actions() { self.list.moves.truncate(kept) } else { self.discard(moves) }
    }

    /// Asks a generator a question that needs no actions.
    #[inline]
    pub(crate) fn probe(&mut self, want: Want, generate: impl FnOnce(&mut Self)) -> bool {
        let (outer, before) = (self.sink, self.list.sizes());
        self.sink = Sink { want, frame: outer.frame, ..Sink::default() };
        generate(self);
        self.list.truncate(before);
        std::mem::replace(&mut self.sink, outer).satisfied
    }

    /// Appends the actions of a collected move, and then its consequences.
    pub(crate) fn flatten(&self, listed: Listed, actions: &mut Actions) {
        let before = actions.len();
        if before > MAX_LISTED {
            self.overflow();
        } else if !self.has_failed() {
            self.list.flatten(listed, self.sink.frame, actions);
            self.spend(4 + size_of_val(&actions[before..]));
        }
    }
}
