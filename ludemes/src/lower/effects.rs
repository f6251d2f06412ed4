//! The sink that takes the changes of moves, to note them in the arena or to make them.
//!
//! Ludii works out all the changes of a move before it makes any. Where they are to be made at once, each waits in locals
//! until the last is known. Only those of a loop or of Rust code go through the arena.

use ludii_engine::ir::Type;
use std::cell::RefCell;
use std::rc::Rc;

use ludii_engine::ir::Local;

use super::changes::{self, Assemble, Change};
use super::code::{Scope, Writer};
use super::sink::{Sink, Wrap};
use crate::eval::prelude::*;

const PERFORMS: (Effects, Reads) = (Effects::Writes, Reads::BINDINGS);

#[derive(Clone, Copy)]
pub(super) struct Changes {
    /// How many actions have been added to the arena.
    noted: Local,
    /// Whether they are to be made, so that they may wait in [`Code::waiting`].
    are_made: bool,
}

type Make = Box<dyn FnOnce(&Code)>;

/// The changes that wait to be made.
#[derive(Default)]
pub(super) struct Waiting {
    /// Whether each was reached, and the code that makes it.
    changes: Vec<(Local, Make)>,
    /// Once one is in the arena, so are all that follow.
    has_spilled: bool,
    loop_depth: usize,
}

pub(super) type WaitingStack = RefCell<Vec<Waiting>>;

impl Code<'_> {
    /// Adds what `write` does to the arena, and gives the number of actions.
    pub(super) fn note_changes(&self, write: Writer) -> Value {
        let noted = self.local(0);
        self.with_sink(Sink::Changes(Changes { noted, are_made: false }), write);
        self.get(noted)
    }

    /// Makes the changes that `write` works out, after `prepare`. Their consequences find the bindings of `scope`.
    pub(super) fn perform_in(&self, scope: Scope, write: impl FnOnce(), prepare: impl FnOnce()) {
        let noted = self.local(0);
        self.waiting.borrow_mut().push(Waiting { loop_depth: self.loop_depth(), ..Waiting::default() });
        self.with_sink(Sink::Changes(Changes { noted, are_made: true }), write);
        let waiting = self.waiting.borrow_mut().pop().unwrap_or_default();
        let make_all = || {
            prepare();
            for (is_reached, make) in waiting.changes {
                self.when(self.get(is_reached), || {
                    if self.loop_depth() > 0 {
                        self.set(is_reached, false);
                    }
                    make(self);
                });
            }
            self.when(self.ne(self.get(noted), 0), || {
                self.escape("perform_noted", PERFORMS, [self.get(noted)], |ctx, [count]| {
                    ctx.perform_latest(count as u32)
                });
            });
        };
        self.knowing(None, || self.in_scope(scope, make_all));
    }

    /// Like [`Self::perform_in`], with no binding set.
    pub(super) fn perform(&self, write: Writer, prepare: Writer) {
        self.perform_in(Scope::default(), write, prepare);
    }

    /// Makes all the moves of an effect. See [`Ctx::perform_all`].
    pub(crate) fn perform_all(&self, effect: &Moves) {
        self.perform_changes(|| effect.lower_alone(self));
    }

    /// Makes the changes that `write` works out.
    pub(crate) fn perform_changes(&self, write: impl FnOnce()) {
        self.perform_in(self.scope.get(), write, || {});
    }

    /// Lowers what follows a change of the position: with no binding set, and no piece known.
    pub(super) fn afresh(&self, rule: impl FnOnce()) {
        self.knowing(None, || self.in_scope(Default::default(), rule));
    }

    pub(super) fn perform_then(&self, then: Then) {
        let moves = &self.game.consequences[then.0 as usize].moves;
        if self.inline(moves, moves.span, || self.perform_all(moves)).is_none() {
            self.escape("then", PERFORMS, [], move |ctx, []| ctx.perform_then(then));
        }
    }

    fn changes(&self) -> Changes {
        let Sink::Changes(changes) = self.sink() else { panic!("only the changes of a move can act") };
        changes
    }

    /// Whether the next change can wait in locals. If not, none after it can.
    fn can_wait(&self, is_known: bool) -> bool {
        let mut stack = self.waiting.borrow_mut();
        stack.last_mut().filter(|_| self.changes().are_made).is_some_and(|waiting| {
            waiting.has_spilled |= !is_known || waiting.loop_depth != self.loop_depth();
            !waiting.has_spilled
        })
    }

    fn wait(&self, make: impl FnOnce(&Code) + 'static) {
        let is_reached = self.unset_local(Type::Bool);
        self.set(is_reached, true);
        if let Some(waiting) = self.waiting.borrow_mut().last_mut() {
            waiting.changes.push((is_reached, Box::new(make)));
        }
    }

    fn count_noted(&self, count: impl Into<Value>) {
        let noted = self.changes().noted;
        self.set(noted, self.add(self.get(noted), count));
    }

    /// Adds an action to the move being made. `action` only puts its operands together.
    pub(crate) fn act<const N: usize>(
        &self,
        operands: [Value; N],
        action: impl Fn([i32; N]) -> Action + Send + Sync + 'static,
    ) {
        self.make(changes::action(operands, action));
    }

    /// Adds a change to the move being made.
    pub(crate) fn make<const N: usize>(&self, Change { operands, action, stores }: Change<N, impl Assemble<N>>) {
        if !self.can_wait(true) {
            self.intrinsic("note", Effects::Appends, operands, move |ctx, operands| {
                ctx.spend(size_of::<Action>() / 4);
                ctx.act(action(operands));
            });
            return self.count_noted(1);
        }
        let kept = operands.map(|operand| {
            operand.as_int().ok_or_else(|| {
                let local = self.unset_local(Type::Int);
                self.set(local, operand);
                local
            })
        });
        self.wait(move |c| {
            let operands = kept.map(|operand| operand.map_or_else(|local| c.get(local), Value::Int));
            let call: Writer = Box::new(move || {
                c.intrinsic("act", Effects::Writes, operands, move |ctx, operands| {
                    ctx.perform_unwatched(action(operands))
                });
            });
            if c.stores_changes() { stores(c, operands, call) } else { call() }
        });
    }

    /// Adds the changes of all the moves of `effect`, each followed by its consequences, to the move being made.
    pub(crate) fn splice(&self, effect: &Moves) {
        self.with_sink(self.sink(), || effect.lower(self));
    }

    /// Like [`Self::splice`], without the consequences.
    pub(crate) fn splice_without_consequences(&self, effect: &Moves) {
        self.can_wait(false);
        self.count_noted(self.look_at_moves(("splice", Effects::Appends), self.only(effect), |ctx, moves, []| {
            ctx.splice_without_consequences(moves) as i32
        }));
    }

    /// Takes the changes of a move, and then those that the wraps add.
    pub(super) fn changes_of_move(&self, changes: Writer) {
        let wraps = self.wraps();
        self.with_sink(self.sink(), || {
            self.among_others(|| {
                self.changes_within(&wraps, changes);
                for wrap in wraps.iter().rev() {
                    match *wrap {
                        Wrap::Then(then) if self.can_wait(true) => self.wait(move |c| c.perform_then(then)),
                        Wrap::Then(then) => self.act([], move |[]| Action::Then(then)),
                        _ => {}
                    }
                }
            });
        });
    }

    /// Writes the changes of a move up to its consequences.
    pub(super) fn changes_within(&self, wraps: &[Wrap], changes: Writer) {
        changes();
        let after = wraps
            .iter()
            .rev()
            .filter_map(|wrap| if let Wrap::After(write) = wrap { Some(Rc::clone(write)) } else { None });
        after.for_each(|write| write(self));
    }

    /// Closes a list, and takes the changes of its moves.
    pub(super) fn changes_of_listed(&self) {
        self.can_wait(false);
        let count = self.intrinsic("splice", Effects::Appends, [], |ctx, []| {
            let moves = ctx.close_list();
            let has_moves = !moves.indices().is_empty();
            let count = ctx.splice_listed(moves);
            if has_moves { count as i32 } else { OFF }
        });
        self.notify(self.ne(count, OFF));
        self.count_noted(self.max(count, 0));
    }

    /// Whether the moves of the generator being lowered are all that is to be made, so that it may make them itself.
    /// It then emits a move without changes, for the consequences.
    pub(crate) fn may_perform_at_once(&self) -> bool {
        let are_wraps_later = self.wraps().iter().all(|wrap| matches!(wrap, Wrap::Then(_)));
        self.is_sole() && are_wraps_later && matches!(self.sink(), Sink::Changes(changes) if changes.are_made)
    }
}
