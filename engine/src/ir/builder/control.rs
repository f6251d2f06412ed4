//! The instructions that have blocks. A closure for code that cannot run is not called.

use std::mem;

use super::facts::Fact;
use super::memory::Available;
use super::{Builder, Undo};
use crate::ir::writes::Writes;
use crate::ir::{Block, Choose, Each, Label, Op, Place, Temp, Type, Unary, Value};

/// A finished block, and what is known at its end.
struct Closed {
    block: Block,
    known: Available,
}

impl Builder {
    /// Whether what is emitted now can run.
    pub fn is_reachable(&self) -> bool {
        !self.state.borrow().is_behind_break
    }

    /// The number of open loops. The block of an offer counts from 0 again.
    pub fn loop_depth(&self) -> usize {
        self.state.borrow().loop_depth
    }

    /// Runs one of two blocks, and gives its result.
    pub fn branch<A: Into<Value>, B: Into<Value>>(
        &self,
        condition: impl Into<Value>,
        then: impl FnOnce() -> A,
        otherwise: impl FnOnce() -> B,
    ) -> Value {
        let mut arms = (Some(then), Some(otherwise));
        self.branch_on(condition.into(), &mut |holds| match holds {
            true => arms.0.take().map_or(Value::Unit, |arm| arm().into()),
            false => arms.1.take().map_or(Value::Unit, |arm| arm().into()),
        })
    }

    /// Runs a block if a condition holds.
    pub fn when(&self, condition: impl Into<Value>, then: impl FnOnce()) {
        self.branch(condition, then, || ());
    }

    /// Whether both hold. The second is only tested if the first does.
    pub fn and_then<B: Into<Value>>(&self, a: impl Into<Value>, b: impl FnOnce() -> B) -> Value {
        self.branch(a, b, || false)
    }

    /// Whether either holds. The second is only tested if the first does not.
    pub fn or_else<B: Into<Value>>(&self, a: impl Into<Value>, b: impl FnOnce() -> B) -> Value {
        self.branch(a, || true, b)
    }

    /// Runs a block that [`Self::leave`] may end early.
    pub fn scope(&self, body: impl FnOnce(Label)) {
        if self.is_reachable() {
            let label = Label(self.state.borrow().labels.len() as u32);
            self.state.borrow_mut().labels.push(None);
            let first = self.size();
            let closed = self.statements(|| body(label));
            self.close_scope(label, first, closed);
        }
    }

    /// Goes to the end of a scope.
    pub fn leave(&self, label: Label) {
        if self.is_reachable() {
            self.emit(Type::Unit, Op::Break(label));
            let state = &mut *self.state.borrow_mut();
            state.labels[label.0 as usize].get_or_insert_with(|| state.known.clone()).meet(&state.known);
            state.is_behind_break = true;
        }
    }

    /// Goes to the end of a scope if a condition holds.
    pub fn leave_if(&self, condition: impl Into<Value>, label: Label) {
        self.when(condition, || self.leave(label));
    }

    /// Repeats a block until it leaves the scope that it is given.
    pub fn repeat(&self, place: Place, body: impl FnOnce(Label)) {
        self.scope(|exit| self.loop_writing(place, &Writes::everything(), || body(exit)));
    }

    /// Runs a block for each `start <= index < end`.
    pub fn range(&self, place: Place, start: impl Into<Value>, end: impl Into<Value>, body: impl FnOnce(Value, Label)) {
        let (start, end) = (start.into(), end.into());
        let next = self.local(start);
        self.repeat(place, |exit| {
            let index = self.get(next);
            self.leave_if(self.ge(index, end), exit);
            if self.is_reachable() {
                self.set(next, self.add(index, 1));
                body(index, exit);
            }
        });
    }

    /// Runs a block for each member of a set. See [`Each::is_ordered`].
    pub fn each(&self, place: Place, set: Value, is_ordered: bool, body: impl FnOnce(Value)) {
        self.each_writing(place, set, is_ordered, &Writes::everything(), body);
    }

    /// See [`Choose`].
    pub fn choose(&self, place: Place, offers: impl FnOnce(), overflow: impl FnOnce()) {
        if self.is_reachable() {
            let offers = self.statements(offers).block;
            self.forget(&Writes::everything());
            let overflow = self.statements(overflow).block;
            self.emit(Type::Unit, Op::Choose(Box::new(Choose { offers, overflow, place })));
        }
    }

    /// See [`Op::Offer`].
    pub fn offer(&self, body: impl FnOnce()) {
        if self.is_reachable() {
            let depth = mem::take(&mut self.state.borrow_mut().loop_depth);
            let closed = self.statements(|| {
                self.forget(&Writes::everything());
                body();
            });
            self.state.borrow_mut().loop_depth = depth;
            if !(self.folds && closed.block.insts.is_empty()) {
                self.emit(Type::Unit, Op::Offer(closed.block));
            }
        }
    }

    /// Emits an [`Op::Loop`] whose rounds change no more than `writes` before they come to their end.
    pub(crate) fn loop_writing(&self, place: Place, writes: &Writes, body: impl FnOnce()) {
        if self.is_reachable() {
            let body = self.rounds(writes, body);
            if self.folds && body.breaks() {
                self.append(body);
            } else {
                self.emit(Type::Unit, Op::Loop(body, place));
            }
        }
    }

    /// Emits an [`Op::Each`] whose rounds change no more than `writes` before they come to their end.
    pub(crate) fn each_writing(
        &self,
        place: Place,
        set: Value,
        is_ordered: bool,
        writes: &Writes,
        body: impl FnOnce(Value),
    ) {
        if !self.is_reachable() || self.constant_set(set).is_some_and(|set| set.is_empty()) {
            return;
        }
        if let Some((member, is_there)) = self.folds.then(|| self.sole_member(set)).flatten() {
            return self.when(is_there, || body(member));
        }
        let fact = if self.folds { self.fact_of_member(set) } else { Fact::of_type(Type::Int) };
        let member = self.state.borrow_mut().new_temp(Type::Int, fact);
        let body = self.rounds(writes, || body(Value::Temp(member)));
        if !(self.folds && body.insts.is_empty()) {
            self.emit(Type::Unit, Op::Each(Box::new(Each { set, member, body, is_ordered, place })));
        }
    }

    fn rounds(&self, writes: &Writes, body: impl FnOnce()) -> Block {
        self.forget(writes);
        self.state.borrow_mut().loop_depth += 1;
        let closed = self.statements(body);
        self.state.borrow_mut().loop_depth -= 1;
        closed.block
    }

    fn statements(&self, body: impl FnOnce()) -> Closed {
        self.block(|| {
            body();
            Value::Unit
        })
    }

    /// Builds a block, after which all is as it was before.
    fn block(&self, body: impl FnOnce() -> Value) -> Closed {
        let (outer, known, mark) = {
            let state = &mut *self.state.borrow_mut();
            (mem::take(&mut state.insts), state.known.clone(), state.trail.len())
        };
        let result = body();
        let result = if self.is_reachable() { self.resolve(result) } else { Value::Unit };
        let state = &mut *self.state.borrow_mut();
        for undo in state.trail.drain(mark..).rev() {
            match undo {
                Undo::Shared(key) => drop(state.shared.remove(&key)),
                Undo::Fact(temp, fact) => state.facts[temp.0 as usize] = fact,
            }
        }
        state.is_behind_break = false;
        let block = Block { insts: mem::replace(&mut state.insts, outer), result };
        Closed { block, known: mem::replace(&mut state.known, known) }
    }

    /// Makes a block a part of the open one.
    pub(super) fn append(&self, block: Block) -> Value {
        let mut state = self.state.borrow_mut();
        state.is_behind_break = block.breaks();
        state.insts.extend(block.insts);
        block.result
    }

    fn close_scope(&self, label: Label, first: usize, Closed { block, known }: Closed) {
        let at_breaks = self.state.borrow_mut().labels[label.0 as usize].take();
        let Some(mut at_end) = at_breaks else {
            self.state.borrow_mut().known = known;
            self.append(block);
            return;
        };
        if !block.breaks() {
            at_end.meet(&known);
        }
        at_end.keep_before(Temp(first as u32));
        self.state.borrow_mut().known = at_end;
        self.emit(Type::Unit, Op::Scope(label, block));
    }

    fn branch_on(&self, condition: Value, arm: &mut dyn FnMut(bool) -> Value) -> Value {
        let condition = self.resolve(condition);
        if let Value::Bool(holds) = condition {
            return arm(holds);
        }
        if !self.is_reachable() {
            // The caller may go on to use the result, which therefore needs its type.
            return arm(true);
        }
        let mut arms = [true, false].map(|holds| {
            self.block(|| {
                self.assume(condition, holds);
                arm(holds)
            })
        });
        let mut condition = condition;
        if let (true, Some(Op::Unary(Unary::Not, opposite))) = (self.folds, self.op(condition)) {
            condition = opposite;
            arms.swap(0, 1);
        }
        if let Some(leaving) = arms.iter().position(|arm| arm.block.breaks()) {
            // The other arm follows the `If`, so that only a block that ends in a break has no end.
            let staying = &mut arms[1 - leaving];
            let rest = mem::replace(&mut staying.block, Block { insts: Vec::new(), result: Value::Unit });
            self.state.borrow_mut().known = mem::take(&mut staying.known);
            self.emit(Type::Unit, Op::If(condition, Box::new(arms.map(|arm| arm.block))));
            self.assume(condition, leaving == 1);
            return self.append(rest);
        }
        if self.folds && self.can_speculate(arms.each_ref().map(|arm| &arm.block)) {
            return self.speculate(condition, arms.map(|arm| arm.block));
        }
        let [mut then, otherwise] = arms;
        then.known.meet(&otherwise.known);
        self.state.borrow_mut().known = then.known;
        self.emit(self.type_of(then.block.result), Op::If(condition, Box::new([then.block, otherwise.block])))
    }
}
