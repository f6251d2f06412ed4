//! The passes from IR to IR.

mod analysis;
mod choose;
mod dead_code;
mod defer;
mod fold;
mod formula;
mod fuel;
mod fuse;
mod hoist;
mod lower;
mod mask;
mod member;
mod offers;
mod reduce;
mod rewrite;
mod shift;
mod sink;
mod split;
#[cfg(test)]
mod tests;

use self::member::Budget;
use crate::ir::{Binary, Op, Program, verify};
use crate::machine::{Array, Intrinsic};
pub use crate::switches::{Pass, Passes};

/// What the lowering of choices and of fuel needs from the machine. Writing to these changes nothing else.
#[derive(Clone)]
pub struct Runtime {
    /// One `I32`: what may be spent before `refill` is called, which is when it has become negative.
    pub fuel: Array,
    /// Takes a place as an `Int`, and tells whether to go on. If not, the loop is left, and what follows it still runs.
    /// Its effects are `Writes`.
    pub refill: Intrinsic,
    /// One `U64`: the state of the generator. See [`crate::ir::Builder::draw`].
    pub seed: Array,
    /// `U64`s without gaps: room for the offers of a choice.
    pub offers: Array,
}

/// Optimises a program, then lowers its choices and makes its loops burn fuel.
pub fn compile(program: Program, passes: Passes, runtime: &Runtime) -> Program {
    let mut pipeline = Pipeline { program: optimise(program, passes), passes };
    if pipeline.has(|op| matches!(op, Op::Each(_) | Op::Loop(..) | Op::Choose(_))) {
        let has_choice = pipeline.has(|op| matches!(op, Op::Choose(_)));
        pipeline.replace(lower::run(&pipeline.program, passes, runtime));
        if has_choice {
            pipeline.fold();
            pipeline.sink();
        }
    }
    pipeline.program
}

/// Runs the passes that are on, and leaves choices as they are.
pub fn optimise(program: Program, passes: Passes) -> Program {
    let mut pipeline = Pipeline { program, passes };
    pipeline.tidy();
    pipeline.fold();
    if pipeline.has(|op| matches!(op, Op::Each(_) | Op::Loop(..) | Op::Choose(_))) {
        pipeline.improve_loops();
    }
    pipeline.sink();
    pipeline.program
}

/// How often a pass is repeated that makes more work for itself, as masking does when it turns a loop into a condition.
const ROUNDS: usize = 3;

struct Pipeline {
    program: Program,
    passes: Passes,
}

impl Pipeline {
    fn improve_loops(&mut self) {
        let budget = Budget::new();
        let is_each = |op: &Op| matches!(op, Op::Each(_));
        let is_loop = |op: &Op| matches!(op, Op::Each(_) | Op::Loop(..));
        if self.passes.has(Pass::Splitting) && self.has(split::may_apply) {
            self.sink();
            self.replace(split::run(&self.program, self.passes));
        }
        self.apply(Pass::Hoisting, hoist::hides_invariant, |program, passes| hoist::run(program, passes, false));
        for _ in 0..ROUNDS {
            let mut has_changed =
                self.settle(Pass::Masking, is_each, |program, passes| mask::run(program, passes, &budget));
            has_changed |=
                self.apply(Pass::Masking, reduce::may_apply, |program, passes| reduce::run(program, passes, &budget));
            if !has_changed {
                break;
            }
            self.fold();
        }
        if self.passes.has(Pass::Fusing)
            && self.has(fuse::may_apply)
            && let Some(program) = fuse::run(&self.program, self.passes)
        {
            self.replace(program);
        }
        if self.apply(Pass::Shifting, shift::may_apply, |program, passes| shift::run(program, passes, &budget)) {
            self.fold();
        }
        self.apply(Pass::Deferring, |op| matches!(op, Op::Offer(_)), defer::run);
        self.apply(Pass::Hoisting, is_loop, |program, passes| hoist::run(program, passes, true));
    }

    fn has(&self, is_wanted: impl Fn(&Op) -> bool) -> bool {
        let mut has = false;
        self.program.body.visit_insts(&mut |inst| has = has || is_wanted(&inst.op));
        has
    }

    /// Runs a pass if it is on and the program has something for it, and tells whether it did.
    fn apply(
        &mut self,
        pass: Pass,
        is_wanted: impl Fn(&Op) -> bool,
        run: impl FnOnce(&Program, Passes) -> Program,
    ) -> bool {
        let applies = self.passes.has(pass) && self.has(is_wanted);
        if applies {
            self.replace(run(&self.program, self.passes));
        }
        applies
    }

    fn fold(&mut self) {
        let is_wanted = |op: &Op| op.children().next().is_some() || matches!(op, Op::Binary(Binary::Contains, ..));
        for _ in 0..ROUNDS {
            if !self.settle(Pass::Folding, is_wanted, fold::run) {
                break;
            }
        }
    }

    /// Like [`Self::apply`], for a pass that tells whether it has made more work.
    fn settle(
        &mut self,
        pass: Pass,
        is_wanted: impl Fn(&Op) -> bool,
        run: impl FnOnce(&Program, Passes) -> (Program, bool),
    ) -> bool {
        let mut has_changed = false;
        self.apply(pass, is_wanted, |program, passes| {
            let (program, has_more) = run(program, passes);
            has_changed = has_more;
            program
        });
        has_changed
    }

    fn sink(&mut self) {
        if self.passes.has(Pass::Sinking) && self.has(|op| matches!(op, Op::If(..))) {
            sink::run(&mut self.program);
            self.check();
        }
    }

    fn replace(&mut self, program: Program) {
        self.program = program;
        self.tidy();
    }

    fn tidy(&mut self) {
        self.check();
        if self.passes != Passes::NONE {
            dead_code::run(&mut self.program);
            self.check();
        }
    }

    fn check(&self) {
        if cfg!(debug_assertions)
            && let Err(fault) = verify(&self.program)
        {
            panic!("the IR is broken {fault}\n{}", self.program);
        }
    }
}
