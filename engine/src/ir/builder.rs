//! Writes programs. This file has the instructions without blocks.

mod control;
mod facts;
mod include;
mod memory;
mod simplify;
mod speculate;
mod tables;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::facts::Fact;
use self::memory::Available;
use self::tables::Tables;
use super::constant::{Constant, clipped};
use super::{Binary, Block, Inst, Local, Op, Program, Table, Temp, Type, Unary, Value};
use crate::machine::{Array, Effects, Intrinsic};
use crate::site_set::SiteSet;
use crate::switches::{Pass, Passes};

/// Appends instructions to a program. With [`Pass::Folding`] it simplifies and shares them as it goes.
///
/// Its methods take `&self`, so that calls nest. What is emitted behind a break is dropped.
pub struct Builder {
    width: usize,
    folds: bool,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    temps: Vec<Type>,
    /// The operation of each temp, unless it has blocks.
    ops: Vec<Option<Op>>,
    facts: Vec<Fact>,
    locals: Vec<Type>,
    /// For each label, what is known at all the breaks to it so far.
    labels: Vec<Option<Available>>,
    /// The instructions of the innermost open block.
    insts: Vec<Inst>,
    is_behind_break: bool,
    loop_depth: usize,
    known: Available,
    shared: FxHashMap<Key, Temp>,
    /// What has to be forgotten when the open blocks end.
    trail: Vec<Undo>,
    tables: Tables,
}

/// Tells equal pure operations.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Sites(Arc<SiteSet>),
    Unary(Unary, Value),
    Binary(Binary, Value, Value),
    Select(Value, Value, Value),
    /// By the address of a table that [`Tables`] keeps.
    Lookup(usize, Value),
    Call(Intrinsic, Box<[Value]>),
}

enum Undo {
    Shared(Key),
    Fact(Temp, Fact),
}

macro_rules! binary_methods {
    ($($name:ident $op:ident)*) => {$(
        #[doc = concat!("See [`Binary::", stringify!($op), "`].")]
        pub fn $name(&self, a: impl Into<Value>, b: impl Into<Value>) -> Value {
            self.binary(Binary::$op, a.into(), b.into())
        }
    )*};
}

macro_rules! unary_methods {
    ($($name:ident $op:ident)*) => {$(
        #[doc = concat!("See [`Unary::", stringify!($op), "`].")]
        pub fn $name(&self, a: impl Into<Value>) -> Value {
            self.unary(Unary::$op, a.into())
        }
    )*};
}

impl Builder {
    /// Begins a program whose sets have `width` words.
    pub fn new(width: usize, passes: Passes) -> Self {
        Self { width, folds: passes.has(Pass::Folding), state: RefCell::default() }
    }

    /// Begins a program that has the locals of another.
    pub(crate) fn with_locals_of(program: &Program, passes: Passes) -> Self {
        let builder = Self::new(program.width, passes);
        let mut state = builder.state.borrow_mut();
        state.locals.clone_from(&program.locals);
        state.ops.reserve(program.temps.len());
        state.facts.reserve(program.temps.len());
        drop(state);
        builder
    }

    /// Ends the program.
    pub fn finish(self, result: impl Into<Value>) -> Program {
        let result = self.resolve(result.into());
        let State { temps, locals, labels, insts, .. } = self.state.into_inner();
        Program { width: self.width, temps, locals, labels: labels.len() as u32, body: Block { insts, result } }
    }

    /// The number of words in a set.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of instructions so far.
    pub fn size(&self) -> usize {
        self.state.borrow().temps.len()
    }

    /// The type of a value.
    pub fn type_of(&self, value: Value) -> Type {
        super::verify::type_of(&self.state.borrow().temps, value)
    }

    /// The members, if the value is a constant set.
    pub fn constant_set(&self, value: Value) -> Option<Arc<SiteSet>> {
        if let Some(Op::Sites(set)) = &self.state.borrow().ops[value.as_temp()?.0 as usize] {
            Some(set.clone())
        } else {
            None
        }
    }

    binary_methods! {
        add Add sub Subtract mul Multiply mul_high MultiplyHigh div Divide rem Remainder min Min max Max
        and And or Or xor Xor without Without eq Equal lt Less below Below contains Contains nth Nth
    }

    unary_methods! {
        not Not to_int ToInt to_word ToWord word_bit Bit single Single count Count is_empty IsEmpty first First last Last
    }

    /// Whether two values differ.
    pub fn ne(&self, a: impl Into<Value>, b: impl Into<Value>) -> Value {
        self.not(self.eq(a, b))
    }

    /// Whether `a <= b`.
    pub fn le(&self, a: impl Into<Value>, b: impl Into<Value>) -> Value {
        self.not(self.lt(b, a))
    }

    /// Whether `a > b`.
    pub fn gt(&self, a: impl Into<Value>, b: impl Into<Value>) -> Value {
        self.lt(b, a)
    }

    /// Whether `a >= b`.
    pub fn ge(&self, a: impl Into<Value>, b: impl Into<Value>) -> Value {
        self.not(self.lt(a, b))
    }

    /// See [`Binary::Shift`].
    pub fn shift(&self, set: Value, offset: i32) -> Value {
        self.binary(Binary::Shift, set, offset.into())
    }

    /// Any operation on one value.
    pub fn unary(&self, op: Unary, a: Value) -> Value {
        let a = self.resolve(a);
        self.folded(|| self.simplify_unary(op, a))
            .unwrap_or_else(|| self.share(Key::Unary(op, a), op.result_type(), Op::Unary(op, a)))
    }

    /// Any operation on two values.
    pub fn binary(&self, op: Binary, a: Value, b: Value) -> Value {
        let (a, b) = self.in_order(op, self.resolve(a), self.resolve(b));
        self.folded(|| self.simplify_binary(op, a, b))
            .unwrap_or_else(|| self.share(Key::Binary(op, a, b), op.result_type(self.type_of(a)), Op::Binary(op, a, b)))
    }

    /// See [`Op::Select`].
    pub fn select(&self, condition: impl Into<Value>, a: impl Into<Value>, b: impl Into<Value>) -> Value {
        let [condition, a, b] = [condition.into(), a.into(), b.into()].map(|value| self.resolve(value));
        self.folded(|| self.simplify_select(condition, a, b))
            .unwrap_or_else(|| self.share(Key::Select(condition, a, b), self.type_of(a), Op::Select(condition, a, b)))
    }

    /// A constant set.
    pub fn sites(&self, set: impl Into<Arc<SiteSet>>) -> Value {
        let set = set.into();
        let set = if set.words().len() > self.width { Arc::new(clipped(&set, self.width)) } else { set };
        self.share(Key::Sites(set.clone()), Type::Set, Op::Sites(set))
    }

    /// The empty set.
    pub fn empty(&self) -> Value {
        self.sites(SiteSet::new())
    }

    /// An entry of a table.
    pub fn lookup(&self, table: &Arc<Table>, key: impl Into<Value>) -> Value {
        let key = self.resolve(key.into());
        self.folded(|| self.simplify_lookup(table, key)).unwrap_or_else(|| {
            let table =
                if self.folds { self.state.borrow_mut().tables.intern(table, self.width) } else { table.clone() };
            self.share(Key::Lookup(Arc::as_ptr(&table).addr(), key), table.result_type(), Op::Lookup(table, key))
        })
    }

    /// See [`Op::Load`].
    pub fn load(&self, array: Array, index: impl Into<Value>) -> Value {
        let index = self.resolve(index.into());
        self.folded(|| self.known_element(&array, index))
            .unwrap_or_else(|| self.access(array.element.value_type(), Op::Load(array, index)))
    }

    /// See [`Op::Store`].
    pub fn store(&self, array: Array, index: impl Into<Value>, value: impl Into<Value>) {
        self.access(Type::Unit, Op::Store(array, self.resolve(index.into()), self.resolve(value.into())));
    }

    /// A uniform draw below a positive bound. `seed` is one `U64`: the state of the generator, which is wyrand.
    pub fn draw(&self, seed: Array, bound: Value) -> Value {
        let state = self.add(self.load(seed, 0), Value::Word(0x2d35_8dcc_aa6c_78a5));
        self.store(seed, 0, state);
        let mixed = self.xor(state, Value::Word(0x8bb8_4b93_962e_acc9));
        let random = self.xor(self.mul(state, mixed), self.mul_high(state, mixed));
        self.to_int(self.mul_high(random, self.to_word(bound)))
    }

    /// Declares a local and sets it here.
    pub fn local(&self, initial: impl Into<Value>) -> Local {
        let initial = initial.into();
        let local = self.unset_local(self.type_of(initial));
        self.set(local, initial);
        local
    }

    /// Declares a local, which is 0, false or empty when the function begins.
    pub fn unset_local(&self, kind: Type) -> Local {
        let locals = &mut self.state.borrow_mut().locals;
        locals.push(kind);
        Local(locals.len() as u32 - 1)
    }

    /// The value of a local.
    pub fn get(&self, local: Local) -> Value {
        let kind = self.state.borrow().locals[local.0 as usize];
        self.folded(|| self.known_local(local)).unwrap_or_else(|| self.access(kind, Op::Get(local)))
    }

    /// Changes a local.
    pub fn set(&self, local: Local, value: impl Into<Value>) {
        let value = self.resolve(value.into());
        if self.folded(|| self.known_local(local)) != Some(value) {
            self.access(Type::Unit, Op::Set(local, value));
        }
    }

    /// Calls into the machine.
    pub fn call(&self, intrinsic: &Intrinsic, arguments: &[Value]) -> Value {
        let arguments: smallvec::SmallVec<_> = arguments.iter().map(|&value| self.resolve(value)).collect();
        let op = Op::Call(intrinsic.clone(), arguments.clone());
        if matches!(intrinsic.effects(), Effects::Pure) {
            return self.share(Key::Call(intrinsic.clone(), arguments[..].into()), intrinsic.result(), op);
        }
        self.folded(|| self.known_call(intrinsic, &arguments)).unwrap_or_else(|| self.access(intrinsic.result(), op))
    }

    /// The value that a local of a type begins with.
    pub(crate) fn zero(&self, kind: Type) -> Value {
        match kind {
            Type::Unit => Value::Unit,
            Type::Bool => Value::Bool(false),
            Type::Int => Value::Int(0),
            Type::Word => Value::Word(0),
            Type::Set => self.empty(),
        }
    }

    pub(crate) fn constant(&self, value: Value) -> Option<Constant> {
        match value {
            Value::Temp(_) => self.constant_set(value).map(Constant::Set),
            scalar => Some(Constant::Scalar(scalar)),
        }
    }

    pub(crate) fn literal(&self, constant: Constant) -> Value {
        match constant {
            Constant::Scalar(value) => value,
            Constant::Set(set) => self.sites(set),
        }
    }

    fn op(&self, value: Value) -> Option<Op> {
        self.state.borrow().ops[value.as_temp()?.0 as usize].clone()
    }

    fn folded(&self, simplify: impl FnOnce() -> Option<Value>) -> Option<Value> {
        self.folds.then(simplify).flatten().map(|value| self.resolve(value))
    }

    /// Emits a pure operation, unless an equal one is in reach.
    fn share(&self, key: Key, kind: Type, op: Op) -> Value {
        if !self.folds {
            return self.emit(kind, op);
        }
        if let Some(&temp) = self.state.borrow().shared.get(&key) {
            return self.resolve(Value::Temp(temp));
        }
        let value = self.emit(kind, op);
        if let (Value::Temp(temp), state) = (value, &mut *self.state.borrow_mut()) {
            state.shared.insert(key.clone(), temp);
            state.trail.push(Undo::Shared(key));
        }
        self.resolve(value)
    }

    fn emit(&self, kind: Type, op: Op) -> Value {
        let fact = if self.folds { self.fact_of(kind, &op) } else { Fact::of_type(kind) };
        let mut state = self.state.borrow_mut();
        let result = state.new_temp(kind, fact);
        state.ops[result.0 as usize] = op.children().next().is_none().then(|| op.clone());
        if !state.is_behind_break {
            state.insts.push(Inst { result, op });
        }
        if kind == Type::Unit { Value::Unit } else { Value::Temp(result) }
    }
}

impl State {
    fn new_temp(&mut self, kind: Type, fact: Fact) -> Temp {
        self.temps.push(kind);
        self.ops.push(None);
        self.facts.push(fact);
        Temp(self.temps.len() as u32 - 1)
    }
}
