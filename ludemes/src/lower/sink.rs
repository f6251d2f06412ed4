//! Where the moves of a lowered generator go.
//!
//! A generator only calls [`Code::emit`]. The sink decides what that becomes: an entry of a list, the answer to a question,
//! a candidate of random play, or the move's changes.

use std::rc::Rc;

use ludii_engine::ir::{Label, Local};

use super::changes::{Assemble, Change};
use super::code::{Scope, Writer};
use super::effects::Changes;
use super::machine;
use crate::eval::moves::Purpose;
use crate::eval::output::Want;
use crate::eval::prelude::*;

#[derive(Clone, Copy, Default)]
pub(super) enum Sink {
    /// The context's list.
    #[default]
    List,
    /// The first move sets `found` and leaves. With a target, only a move to that site does.
    Find { found: Local, exit: Label, target: Option<Value> },
    /// One move is drawn and made, which leaves to `made`. If there are too many to note, `overflow` lists them.
    Play { made: Label, overflow: Label },
    /// A candidate has been drawn, and its move is made if there is one.
    Drawn { made: Label },
    /// The changes of all moves, one move after the other.
    Changes(Changes),
    /// Their number.
    Count(Local),
    /// One site of each move.
    Gather(super::gathering::Gathering),
}

/// What an enclosing ludeme adds to the moves inside it, or asks of them.
#[derive(Clone)]
pub(super) enum Wrap {
    Then(Then),
    /// Writes the changes that follow those of the move.
    After(Rc<dyn Fn(&Code)>),
    /// A condition on the position after the move, with its bindings.
    Guard(Bool, Rc<Scope>),
    /// The meta rules have to allow the move.
    Meta,
}

impl Wrap {
    pub(super) fn is_test(&self) -> bool {
        matches!(self, Self::Guard(..) | Self::Meta)
    }
}

#[derive(Clone, Default)]
pub(super) struct Output {
    pub(super) sink: Sink,
    /// The outermost first. The list takes them as frames in play, and so has none here.
    pub(super) wraps: Vec<Wrap>,
    /// Set by any move that is listed or made a change.
    pub(super) watchers: Vec<Local>,
    /// Whether the generator being lowered is the only one that the sink hears from.
    pub(super) is_sole: bool,
}

impl Code<'_> {
    pub(super) fn sink(&self) -> Sink {
        self.output.borrow().sink
    }

    pub(super) fn wraps(&self) -> Vec<Wrap> {
        self.output.borrow().wraps.clone()
    }

    pub(super) fn is_tested(&self) -> bool {
        self.output.borrow().wraps.iter().any(Wrap::is_test)
    }

    pub(super) fn is_sole(&self) -> bool {
        self.output.borrow().is_sole
    }

    /// Lowers `rule` into a sink of its own.
    pub(super) fn with_sink<T>(&self, sink: Sink, rule: impl FnOnce() -> T) -> T {
        let outer = self.output.replace(Output { sink, is_sole: true, ..Output::default() });
        let result = rule();
        self.output.replace(outer);
        result
    }

    /// Lowers a generator that may share the sink with others.
    pub(crate) fn among_others(&self, generate: impl FnOnce()) {
        let was_sole = std::mem::take(&mut self.output.borrow_mut().is_sole);
        generate();
        self.output.borrow_mut().is_sole = was_sole;
    }

    /// Whether the order of the moves matters.
    pub(crate) fn is_ordered(&self) -> bool {
        matches!(self.sink(), Sink::List | Sink::Changes(_))
    }

    /// The site to which a move is looked for, if only such a move matters.
    pub(crate) fn target(&self) -> Option<Value> {
        if let Sink::Find { target, .. } = self.sink() { target } else { None }
    }

    /// Writes the body of a function that serves a purpose, and gives its result.
    pub(crate) fn serve(&self, purpose: Purpose, moves: &Moves) -> Value {
        let generate = || moves.lower_alone(self);
        match purpose {
            Purpose::List => {
                self.with_sink(Sink::List, generate);
                Value::Unit
            }
            Purpose::Count => self.count_moves(Box::new(|| self.obeying_meta_rules(generate))),
            Purpose::Any => self.find(None, Box::new(generate)),
            Purpose::Legal => self.find(None, Box::new(|| self.obeying_meta_rules(generate))),
            Purpose::Reach => self.find(Some(self.turn(machine::TARGET)), Box::new(generate)),
            Purpose::Perform => {
                self.perform(Box::new(generate), Box::new(|| {}));
                Value::Unit
            }
        }
    }

    /// Puts out a move. `changes` writes what it does with [`Self::act`] and [`Self::splice`], where anybody wants that.
    pub(crate) fn emit(&self, proposal: impl Into<Proposal>, changes: impl FnOnce()) {
        self.emit_boxed(proposal.into(), Box::new(changes));
    }

    pub(super) fn emit_boxed(&self, proposal: Proposal, changes: Writer) {
        match self.sink() {
            Sink::List => self.list_move(proposal, changes, [], |_, []| {}),
            Sink::Play { made, .. } => self.offer(|| self.play_move(proposal, changes, made)),
            Sink::Count(count) => self.count_more(count, 1),
            Sink::Drawn { made } => self.play_move(proposal, changes, made),
            Sink::Find { target, .. } if !self.is_tested() => {
                self.answer(target.map_or(true.into(), |target| self.eq(proposal.to, target)));
            }
            Sink::Find { target, .. } => self.when(target.map_or(true.into(), |to| self.eq(proposal.to, to)), || {
                self.take_listed(Box::new(|| self.emit_boxed(proposal, changes)));
            }),
            Sink::Changes(_) | Sink::Gather(_) if self.is_tested() => {
                self.take_listed(Box::new(|| self.emit_boxed(proposal, changes)))
            }
            Sink::Gather(gathering) => self.gather_move(gathering, proposal),
            Sink::Changes(_) => {
                self.notify(true.into());
                self.changes_of_move(changes);
            }
        }
    }

    /// Lowers a generator of at most one move. Random play runs it only if it draws it.
    pub(crate) fn at_most_one(&self, generate: impl FnOnce()) {
        let outer @ Sink::Play { made, .. } = self.sink() else { return generate() };
        self.output.borrow_mut().sink = Sink::Drawn { made };
        self.offer(|| self.among_others(generate));
        self.output.borrow_mut().sink = outer;
    }

    /// Like [`Self::emit`], for a move whose last change is one action. Listing it takes one call less.
    pub(crate) fn emit_ending_in<const N: usize>(
        &self,
        proposal: Proposal,
        changes: impl FnOnce(),
        last: Change<N, impl Assemble<N>>,
    ) {
        if let Sink::List = self.sink() {
            let Change { operands, action, .. } = last;
            return self.list_move(proposal, changes, operands, move |ctx, operands| ctx.act(action(operands)));
        }
        self.emit(proposal, || {
            changes();
            self.make(last);
        });
    }

    /// Puts out the moves that Rust code emits through its context.
    pub(crate) fn generate<const N: usize>(
        &self,
        arguments: [Value; N],
        code: impl Fn(&mut Ctx, [i32; N]) + Send + Sync + 'static,
    ) {
        self.among_others(|| self.generate_alone(arguments, code));
    }

    /// Like [`Self::generate`], where those are all the moves of the ludeme being lowered.
    pub(crate) fn generate_alone<const N: usize>(
        &self,
        arguments: [Value; N],
        code: impl Fn(&mut Ctx, [i32; N]) + Send + Sync + 'static,
    ) {
        const CALL: (Effects, Reads) = (Effects::Appends, Reads::BINDINGS);
        match self.sink() {
            Sink::List => {
                self.notify(
                    self.escape("generate", CALL, arguments, move |ctx, given| ctx.yields(|ctx| code(ctx, given))),
                );
            }
            Sink::Find { target, .. } if !self.is_tested() => {
                let has_target = target.is_some();
                self.answer(self.escape("probe", CALL, arguments, move |ctx, given| {
                    ctx.probe(if has_target { Want::Reaching(ctx.target) } else { Want::Any }, |ctx| code(ctx, given))
                }));
            }
            _ => self.take_listed(Box::new(|| self.generate_alone(arguments, code))),
        }
    }

    /// Lists some moves, and hands them to the sink from there.
    pub(super) fn take_listed(&self, generate: Writer) {
        match self.sink() {
            Sink::List => generate(),
            Sink::Play { made, .. } => self.offer_listed(generate, made),
            Sink::Drawn { made } => self.play_one_listed(generate, made),
            Sink::Find { target, .. } => self.find_listed(generate, target),
            Sink::Changes(_) => {
                self.open_list(&self.wraps(), generate);
                self.changes_of_listed();
            }
            Sink::Count(count) => {
                self.open_list(&self.wraps(), generate);
                self.count_listed(count);
            }
            Sink::Gather(gathering) => {
                self.open_list(&self.wraps(), generate);
                self.gather_listed(gathering);
            }
        }
    }

    pub(super) fn notify(&self, has_emitted: Value) {
        for watcher in self.output.borrow().watchers.clone() {
            self.set(watcher, self.or(self.get(watcher), has_emitted));
        }
    }

    pub(super) fn wrapped(&self, wrap: Wrap, generate: Writer) {
        match self.sink() {
            Sink::List => return self.list_wrapped(&wrap, generate),
            Sink::Count(_) if wrap.is_test() => return self.take_listed(Box::new(|| self.wrapped(wrap, generate))),
            _ => {}
        }
        self.output.borrow_mut().wraps.push(wrap);
        generate();
        self.output.borrow_mut().wraps.pop();
    }

    /// Gives each move of a generator a consequence.
    pub(crate) fn with_consequence(&self, then: Then, generate: impl FnOnce()) {
        let captures = &self.game.consequences[then.0 as usize].captures;
        if captures.is_empty() {
            return self.wrapped(Wrap::Then(then), Box::new(generate));
        }
        let captures = captures.clone();
        let capture = move |c: &Code| {
            for &(binding, var) in &captures {
                c.act([c.bound(binding)], move |[value]| Action::Capture(var, value));
            }
        };
        self.followed_by(capture, || self.wrapped(Wrap::Then(then), Box::new(generate)));
    }

    /// Adds changes behind those of each move of a generator, ahead of its consequences.
    pub(crate) fn followed_by(&self, changes: impl Fn(&Code) + 'static, generate: impl FnOnce()) {
        self.wrapped(Wrap::After(Rc::new(changes)), Box::new(generate));
    }

    /// Keeps the moves of a generator after which a condition holds.
    pub(crate) fn guarded(&self, condition: &Bool, generate: impl FnOnce()) {
        self.wrapped(Wrap::Guard(condition.clone(), Rc::new(self.scope.get())), Box::new(generate));
    }

    pub(super) fn obeying_meta_rules(&self, generate: impl FnOnce()) {
        if self.game.restricts_moves() { self.wrapped(Wrap::Meta, Box::new(generate)) } else { generate() }
    }
}
