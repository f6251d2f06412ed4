//! Random statements, among them the shapes that chance alone would seldom give.

use std::sync::Arc;

use super::{Generator, TYPES};
use crate::ir::{Binary, Block, Each, Label, Local, Op, Place, Type, Unary, Value};
use crate::machine::{Array, Effects};
use crate::tests::machine::BOARD_AREA;

impl Generator<'_> {
    fn scope(&mut self, fill: impl FnOnce(&mut Self, Label) -> Block) -> Op {
        let label = Label(self.program.labels);
        self.program.labels += 1;
        self.labels.push(label);
        let body = fill(self, label);
        self.labels.pop();
        Op::Scope(label, body)
    }

    pub(super) fn statement(&mut self, depth: usize) {
        let Some(depth) = depth.checked_sub(1) else { return };
        let value_type = self.random.pick(&TYPES);
        let op = match self.random.below(16) {
            0 | 1 => Op::Set(self.local(value_type), self.value(value_type, depth + 1)),
            2 | 3 => {
                let array = self.writable_array();
                Op::Store(array, self.value(Type::Int, depth), self.value(array.element.value_type(), depth))
            }
            4 => self.branch(Type::Unit, depth),
            5 => self.scope(|this, _| this.random_block(Type::Unit, depth)),
            6 if self.loops < 2 => self.repeat(depth),
            7 | 8 if self.loops < 2 => self.each(depth),
            9 => self.call(Type::Unit, depth),
            10..=12 => return self.hazard(),
            13 => {
                let condition = self.condition(3);
                Op::If(condition, Box::new([0, 1].map(|arm| self.block(|this| this.log(arm.into())))))
            }
            _ => {
                let value = self.value(value_type, depth + 1);
                self.log(value);
                return;
            }
        };
        self.emit(Type::Unit, op);
    }

    fn writable_array(&mut self) -> Array {
        let arrays: Vec<_> = self.arrays.iter().filter(|array| array.area != BOARD_AREA).collect();
        *self.random.pick(&arrays)
    }

    fn effect(&self, effects: Effects, arguments: &[Value]) -> Op {
        let intrinsic = self.intrinsics.iter().find(|intrinsic| intrinsic.effects() == effects).unwrap();
        Op::Call(intrinsic.clone(), arguments.into())
    }

    fn log(&mut self, value: Value) -> Value {
        self.emit(Type::Unit, self.effect(Effects::Appends, &[value]))
    }

    /// Logic and branches in which each part has one user.
    fn condition(&mut self, depth: usize) -> Value {
        let Some(depth) = depth.checked_sub(1) else { return self.value(Type::Bool, 1) };
        let (a, op) = (self.condition(depth), self.random.pick(&[Binary::And, Binary::Or]));
        let op = match self.random.below(5) {
            0 => Op::Unary(Unary::Not, a),
            1 | 2 => Op::Binary(op, a, self.condition(depth)),
            _ => Op::If(a, Box::new([depth, 0].map(|depth| self.block(|this| this.condition(depth))))),
        };
        self.emit(Type::Bool, op)
    }

    /// Reads something, changes it, and uses what was read: behind the change, or before it in a loop.
    fn hazard(&mut self) {
        let (array, index) = (self.writable_array(), Value::Int(self.random.below(2) as i32));
        let value_type = array.element.value_type();
        let (local, kind) = (self.local(value_type), self.random.below(3));
        let new = self.value(value_type, 2);
        let new = if value_type == Type::Set && self.random.below(2) == 0 {
            let all = Arc::new((0..64).collect());
            self.emit(Type::Set, Op::Sites(all))
        } else {
            new
        };
        let (read, change) = match kind {
            0 => (Op::Get(local), Op::Set(local, new)),
            1 => (Op::Load(array, index), Op::Store(array, index, new)),
            _ => (Op::Load(array, index), self.effect(Effects::Writes, &[])),
        };
        let old = self.emit(value_type, read);
        let observe = |this: &mut Self, member| match value_type {
            Type::Set => {
                let holds = this.emit(Type::Bool, Op::Binary(Binary::Contains, old, member));
                this.log(holds)
            }
            _ => this.log(old),
        };
        if self.random.below(3) == 0 {
            let set = self.emit(Type::Set, Op::Sites(Arc::new([0, 9, 18].into_iter().collect())));
            let member = self.temp(Type::Int);
            let body = self.block(|this| {
                observe(this, Value::Temp(member));
                this.emit(Type::Unit, change)
            });
            self.emit(Type::Unit, Op::Each(Box::new(Each { set, member, body, is_ordered: true, place: Place(3) })));
        } else {
            self.emit(Type::Unit, change);
            (0..self.random.pick(&[1, 3])).for_each(|byte| _ = observe(self, Value::Int(9 * byte)));
        }
    }

    fn each(&mut self, depth: usize) -> Op {
        let mut set = self.value(Type::Set, depth);
        if self.loops > 0 || self.program.width > 3 && self.random.below(4) != 0 {
            let few = Arc::new((0..12).map(|_| self.number()).collect());
            let few = self.emit(Type::Set, Op::Sites(few));
            set = self.emit(Type::Set, Op::Binary(Binary::And, set, few));
        }
        let member = self.temp(Type::Int);
        self.members.push(member);
        self.loops += 1;
        // Native code knows how high a member can be, and the passes turn a body that is one test into a mask.
        let body = match self.random.below(4) {
            1 => self.block(|this| {
                let array = this.random.pick(this.arrays);
                let element = this.emit(array.element.value_type(), Op::Load(array, Value::Temp(member)));
                let single = this.emit(Type::Set, Op::Unary(Unary::Single, Value::Temp(member)));
                this.emit(Type::Unit, this.effect(Effects::Appends, &[element, single]))
            }),
            0 => self.block(|this| {
                let op = this.branch(Type::Unit, depth);
                this.emit(Type::Unit, op)
            }),
            _ => self.random_block(Type::Unit, depth),
        };
        self.loops -= 1;
        self.members.pop();
        Op::Each(Box::new(Each { set, member, body, is_ordered: true, place: Place(1) }))
    }

    fn repeat(&mut self, depth: usize) -> Op {
        let rounds = Local(self.program.locals.len() as u32);
        self.program.locals.push(Type::Int);
        self.emit(Type::Unit, Op::Set(rounds, Value::Int(0)));
        let round = |this: &mut Self, exit| {
            let (done, limit) = (this.emit(Type::Int, Op::Get(rounds)), this.random.below(4) as i32);
            let goes_on = this.emit(Type::Bool, Op::Binary(Binary::Less, done, limit.into()));
            let arms = [this.block(|_| Value::Unit), this.block(|this| this.emit(Type::Unit, Op::Break(exit)))];
            this.emit(Type::Unit, Op::If(goes_on, Box::new(arms)));
            let next = this.emit(Type::Int, Op::Binary(Binary::Add, done, 1.into()));
            this.emit(Type::Unit, Op::Set(rounds, next));
            this.loops += 1;
            (0..2).for_each(|_| this.statement(depth));
            this.loops -= 1;
            Value::Unit
        };
        self.scope(|this, exit| {
            this.block(|this| {
                let body = this.block(|this| round(this, exit));
                this.emit(Type::Unit, Op::Loop(body, Place(2)))
            })
        })
    }
}
