//! Runs compiled code. Calls nest on the heap, so no function can overflow the thread's stack.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::pattern::Position;
use super::{Pattern, Value, World, exception};
use crate::fuel;
use crate::limits::MAX_STEPS;

/// The most values that calls in progress may hold.
const MAX_STACK: usize = 2_000_000;

/// Why an evaluation failed.
pub(crate) type Fault = String;
pub(super) type Binary = fn(&Value, &Value) -> Result<Value, Fault>;
type Native = dyn Fn(&mut World, &Value) -> Result<Value, Fault> + Send + Sync;

/// A built-in function of two values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operator {
    pub(super) operate: Binary,
    /// The steps that it takes.
    pub(super) cost: fn(&Value, &Value) -> usize,
}

impl Operator {
    /// The operator as a function of a pair.
    pub(super) fn on_pair(self) -> Value {
        let operand = |position: usize| [Op::Load(Access::Slot(0)), Op::Field(Arc::new(position.into()))];
        let ops = operand(0).into_iter().chain(operand(1)).chain([Op::Binary(self)]).collect();
        Value::Function(Function::of(Code { ops, slots: 1 }))
    }
}

/// Where a running function finds a local name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    /// Slot 0 holds the argument.
    Slot(usize),
    Captured(usize),
    /// One of the functions that were declared together with it, or itself.
    Sibling(usize),
}

#[derive(Debug)]
pub(super) enum Op {
    Constant(Value),
    Load(Access),
    /// A variable of the transition.
    Variable(usize),
    Tuple(usize),
    List(usize),
    Cons,
    Field(Position),
    Binary(Operator),
    /// Makes one of a group of functions, which captures these values.
    Close(Arc<[Code]>, usize, Arc<[Access]>),
    Call,
    Jump(usize),
    JumpUnless(usize),
    /// Drops the top value if it fits, and otherwise jumps.
    Match(Pattern, usize),
    /// Raises the exception on top.
    Raise,
    /// Until the next `EndTry`, an exception is put on top and leads to a jump.
    Try(usize),
    EndTry,
}

/// The body of a function. It returns the top value when it runs off its end.
#[derive(Debug)]
pub(super) struct Code {
    pub(super) ops: Vec<Op>,
    pub(super) slots: usize,
}

struct Closure {
    group: Arc<[Code]>,
    index: usize,
    captured: Vec<Value>,
}

impl Code {
    /// Moves out the constants of functions that nothing else holds. Among them are the functions that they call.
    fn release_into(group: &mut Arc<[Self]>, orphans: &mut Vec<Value>) {
        for op in Arc::get_mut(group).into_iter().flatten().flat_map(|code| &mut code.ops) {
            match op {
                Op::Constant(Value::Int(_)) => {}
                Op::Constant(value) => orphans.push(std::mem::replace(value, Value::UNIT)),
                Op::Close(inner, ..) => Self::release_into(inner, orphans),
                _ => {}
            }
        }
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        Code::release_into(&mut self.group, &mut self.captured);
        while let Some(mut orphan) = self.captured.pop() {
            orphan.release_into(&mut self.captured);
        }
    }
}

#[derive(Clone)]
enum Body {
    Closure(Arc<Closure>),
    Native(Arc<Native>),
}

/// A function as a value. No token holds one, so all count as equal.
#[derive(Clone)]
pub(crate) struct Function(Body);

impl Function {
    pub(super) fn of(code: Code) -> Self {
        Self::closure(Arc::new([code]), 0, Vec::new())
    }

    fn closure(group: Arc<[Code]>, index: usize, captured: Vec<Value>) -> Self {
        Self(Body::Closure(Arc::new(Closure { group, index, captured })))
    }

    pub(super) fn native(body: impl Fn(&Value) -> Result<Value, Fault> + Send + Sync + 'static) -> Value {
        Self::effect(move |_, argument| body(argument))
    }

    pub(super) fn effect(body: impl Fn(&mut World, &Value) -> Result<Value, Fault> + Send + Sync + 'static) -> Value {
        Value::Function(Self(Body::Native(Arc::new(body))))
    }

    pub(super) fn release_into(&mut self, orphans: &mut Vec<Value>) {
        if let Body::Closure(closure) = &mut self.0
            && let Some(closure) = Arc::get_mut(closure)
        {
            orphans.append(&mut closure.captured);
            Code::release_into(&mut closure.group, orphans);
        }
    }
}

/// A call in progress, its next operation and its first slot.
type Frame = (Arc<Closure>, usize, usize);

#[derive(Default)]
pub(crate) struct Machine {
    pub(crate) world: World,
    stack: Vec<Value>,
    callers: Vec<Frame>,
    /// Where each `handle` in progress goes on, with the number of callers and of values on the stack.
    handlers: Vec<(Frame, usize, usize)>,
    /// The exception behind the latest fault, if code raised it.
    raised: Option<Value>,
    /// The steps of the latest call.
    pub(super) steps: usize,
    /// The most steps that it may take. Each may make a part of a value, and the task must have room for them all.
    last_step: usize,
}

impl Machine {
    pub(crate) fn new(world: World) -> Self {
        Self { world, ..Self::default() }
    }

    /// Evaluates an inscription in a binding of its transition's variables.
    pub(crate) fn evaluate(&mut self, inscription: &Function, binding: &[Value]) -> Result<Value, Fault> {
        if let Body::Closure(closure) = &inscription.0 {
            match &closure.group[0].ops[..] {
                [Op::Constant(value)] => return Ok(value.clone()),
                [Op::Variable(variable)] => return Ok(binding[*variable].clone()),
                _ => {}
            }
        }
        self.call(inscription, Value::UNIT, binding)
    }

    pub(crate) fn call(&mut self, function: &Function, argument: Value, binding: &[Value]) -> Result<Value, Fault> {
        self.stack.clear();
        self.callers.clear();
        self.handlers.clear();
        self.world.own.clear();
        (self.steps, self.last_step) = (0, MAX_STEPS.min(fuel::room()));
        let result = self.finish(function, argument, binding);
        fuel::burn(self.steps.min(MAX_STEPS)).and(result)
    }

    fn finish(&mut self, function: &Function, argument: Value, binding: &[Value]) -> Result<Value, Fault> {
        let mut running = self.enter(function.clone(), argument)?;
        while let Some(frame) = running {
            self.charge(0)?;
            running = self.run(frame, binding).or_else(|fault| self.handle(fault))?.or_else(|| self.callers.pop());
        }
        Ok(self.pop())
    }

    /// Unwinds to the innermost handler, if there is one and the fault is an exception.
    fn handle(&mut self, fault: Fault) -> Result<Option<Frame>, Fault> {
        let raised = self.raised.take().or_else(|| exception::behind(&fault));
        let Some((raised, (frame, callers, height))) = raised.zip(self.handlers.pop()) else { return Err(fault) };
        self.callers.truncate(callers);
        self.stack.truncate(height);
        self.stack.push(raised);
        Ok(Some(frame))
    }

    fn charge(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.last_step || self.stack.len() > MAX_STACK {
            if self.steps <= MAX_STEPS && self.steps > self.last_step {
                fuel::keep(self.steps)?;
            }
            return Err("the evaluation takes too many steps; is a recursion endless?".into());
        }
        Ok(())
    }

    /// Begins a call. A native function has no frame, and leaves its result at once.
    fn enter(&mut self, function: Function, argument: Value) -> Result<Option<Frame>, Fault> {
        match function.0 {
            Body::Native(native) => {
                let result = native(&mut self.world, &argument)?;
                self.charge(result.length().max(argument.text().len()))?;
                self.stack.push(result);
                Ok(None)
            }
            Body::Closure(closure) => {
                let base = self.stack.len();
                let slots = closure.group[closure.index].slots;
                self.steps += slots / size_of::<usize>();
                self.stack.push(argument);
                self.stack.resize(base + slots, Value::UNIT);
                Ok(Some((closure, 0, base)))
            }
        }
    }

    /// Runs a frame until it returns or calls, and gives the frame of the function that it called.
    fn run(&mut self, (closure, mut next, base): Frame, binding: &[Value]) -> Result<Option<Frame>, Fault> {
        while let Some(op) = closure.group[closure.index].ops.get(next) {
            next += 1;
            self.steps += 1;
            let value = match op {
                Op::Constant(value) => value.clone(),
                Op::Load(access) => self.load(*access, &closure, base),
                Op::Variable(variable) => binding[*variable].clone(),
                Op::Tuple(length) => Value::Tuple(self.stack.drain(self.stack.len() - length..).collect()),
                Op::List(length) => self.stack.drain(self.stack.len() - length..).collect(),
                Op::Cons => {
                    let tail = self.pop().list().clone();
                    Value::List(tail.with(self.pop()))
                }
                Op::Field(position) => self.pop().field(position.get().copied().unwrap_or(0)).clone(),
                Op::Binary(Operator { operate, cost }) => {
                    let (right, left) = (self.pop(), self.pop());
                    self.charge(cost(&left, &right))?;
                    operate(&left, &right)?
                }
                Op::Close(group, index, captures) => {
                    let captured = captures.iter().map(|&access| self.load(access, &closure, base)).collect();
                    Value::Function(Function::closure(Arc::clone(group), *index, captured))
                }
                Op::Call => {
                    let (argument, function) = (self.pop(), self.pop());
                    let Value::Function(function) = function else { return Err("this is not a function".into()) };
                    self.callers.push((closure, next, base));
                    return self.enter(function, argument);
                }
                Op::Jump(target) => {
                    next = *target;
                    continue;
                }
                Op::JumpUnless(target) => {
                    next = if self.pop().is_true() { next } else { *target };
                    continue;
                }
                Op::Match(pattern, target) => {
                    let value = self.pop();
                    if pattern.matches(&value, &mut self.stack[base..]) {
                        continue;
                    }
                    next = *target;
                    value
                }
                Op::Raise => {
                    let raised = self.pop();
                    return Err(exception::fault(self.raised.insert(raised)));
                }
                Op::Try(target) => {
                    self.handlers.push(((Arc::clone(&closure), *target, base), self.callers.len(), self.stack.len()));
                    continue;
                }
                Op::EndTry => {
                    self.handlers.pop();
                    continue;
                }
            };
            self.stack.push(value);
        }
        let result = self.pop();
        self.stack.truncate(base);
        self.stack.push(result);
        Ok(None)
    }

    fn load(&self, access: Access, closure: &Arc<Closure>, base: usize) -> Value {
        match access {
            Access::Slot(slot) => self.stack[base + slot].clone(),
            Access::Captured(index) => closure.captured[index].clone(),
            Access::Sibling(index) if index == closure.index => {
                Value::Function(Function(Body::Closure(Arc::clone(closure))))
            }
            Access::Sibling(index) => {
                Value::Function(Function::closure(Arc::clone(&closure.group), index, closure.captured.clone()))
            }
        }
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().expect("compiled code pushes what it pops")
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fn")
    }
}

impl PartialEq for Function {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Function {}

impl PartialOrd for Function {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Function {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Function {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
