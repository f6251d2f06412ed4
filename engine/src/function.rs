//! A program that is ready to run, on the back end that its use has earned.

#![allow(unsafe_code)]

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use crate::ir::{Block, Op, Program, Type, verify};
use crate::machine::{AREAS, Machine, Run};
use crate::native::Native;
use crate::portable::Portable;
use crate::site_set::SiteSet;

/// How many steps the portable back end runs in the time that it takes to compile one instruction.
const COMPILE_COST: u64 = 800;

/// The time that compiling takes however short the program is, in the same unit.
const COMPILE_OVERHEAD: u64 = 30_000;

/// How many functions a chain remembers.
const CHAINED: usize = 8;

/// When a function is compiled to native code. It stays portable wherever there can be none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tier {
    /// Never.
    Portable,
    /// Once its calls have cost about what compiling would.
    WhenHot,
    /// At once.
    Native,
}

/// A program that can be run on the machine `M`, by any number of threads. No result depends on the back end.
pub struct Function<M: Machine> {
    /// It is set once the back end is settled for good.
    native: OnceLock<Option<Native>>,
    /// The bytes that each area has to have.
    extents: [u64; AREAS],
    result: Type,
    width: usize,
    portable: Portable,
    /// How many more steps are to be run before compiling. Threads may lose each other's updates.
    patience: AtomicU64,
    /// The thread that takes it compiles it, while the others go on with the portable code.
    program: Mutex<Option<Program>>,
    machine: PhantomData<fn(M)>,
}

impl<M: Machine> Function<M> {
    /// Prepares a program that [`crate::passes::compile`] has lowered.
    ///
    /// # Panics
    ///
    /// If the program is ill-formed, still has a choice, or calls an intrinsic of another machine.
    pub fn new(program: Program, tier: Tier) -> Self {
        // Only a well-formed program is known to stay within its memory, on any back end.
        assert_eq!(verify(&program), Ok(()));
        let mut extents = [0; AREAS];
        let size = Self::survey(&program.body, &mut extents);
        let function = Self {
            native: if tier == Tier::Portable { OnceLock::from(None) } else { OnceLock::new() },
            extents,
            result: program.type_of(program.body.result),
            width: program.width,
            portable: Portable::new(&program),
            patience: AtomicU64::new(COMPILE_OVERHEAD + COMPILE_COST * size * (1 + program.width as u64 / 8)),
            program: Mutex::new((tier != Tier::Portable).then_some(program)),
            machine: PhantomData,
        };
        if tier == Tier::Native {
            function.compile();
        }
        function
    }

    /// Checks what the back ends rely on, raises `extents` to what a block touches, and counts its instructions.
    fn survey(block: &Block, extents: &mut [u64; AREAS]) -> u64 {
        let mut size = block.insts.len() as u64;
        for inst in &block.insts {
            match &inst.op {
                Op::Load(array, _) | Op::Store(array, ..) => {
                    let extent = &mut extents[usize::from(array.area)];
                    *extent = array.end().max(*extent);
                }
                Op::Call(intrinsic, _) => {
                    assert!(intrinsic.machine() == TypeId::of::<M>(), "`{intrinsic:?}` belongs to another machine");
                }
                Op::If(_, arms) => size += Self::survey(&arms[0], extents) + Self::survey(&arms[1], extents),
                Op::Scope(_, body) | Op::Loop(body, _) => size += Self::survey(body, extents),
                Op::Each(each) => size += Self::survey(&each.body, extents),
                Op::Choose(_) | Op::Offer(_) => panic!("a choice has not been lowered"),
                _ => {}
            }
        }
        size
    }

    /// Runs a function that gives no set. `Unit` comes as 0, a `Bool` as 0 or 1, and an `Int` in the low half.
    ///
    /// # Panics
    ///
    /// If an area is too small for the program's arrays, or an intrinsic has panicked.
    #[inline]
    pub fn run(&self, context: &mut M::Context<'_>) -> u64 {
        assert!(self.result != Type::Set, "the function gives a set");
        self.enter(context, &mut [])
    }

    /// Runs a function that gives a set.
    ///
    /// # Panics
    ///
    /// As [`Self::run`] does.
    #[inline]
    pub fn run_for_set(&self, context: &mut M::Context<'_>) -> SiteSet {
        assert!(self.result == Type::Set, "the function gives no set");
        let mut set = SiteSet::filled(self.width, 0);
        self.enter(context, set.words_mut());
        set
    }

    /// Runs functions that give nothing on one context, for as long as `next` gives a key for which `find` has one.
    ///
    /// It does what calling [`Self::run`] on each would, and checks a native function only when it first comes to it.
    #[inline(always)]
    pub fn chain<'f, 'c>(
        context: &mut M::Context<'c>,
        mut next: impl FnMut(&mut M::Context<'c>) -> Option<usize>,
        find: impl Fn(&M::Context<'c>) -> &'f Self,
    ) {
        let (mut run, mut checked) = (Run::new::<M>(context), [None::<(usize, &Native)>; CHAINED]);
        // SAFETY: the run has been made for this context.
        while let Some(key) = next(unsafe { run.context() }) {
            let native = match checked[key % CHAINED] {
                Some((known, native)) if known == key => native,
                _ => {
                    // SAFETY: as above.
                    let function = find(unsafe { run.context() });
                    function.check(&run);
                    assert!(function.result == Type::Unit, "the function gives something");
                    let Some(Some(native)) = function.native.get() else {
                        // SAFETY: the run has just been checked.
                        unsafe { function.interpret(&mut run, &mut []) };
                        continue;
                    };
                    checked[key % CHAINED].insert((key, native)).1
                }
            };
            // SAFETY: as in `enter`.
            unsafe { native.run(&mut run, &mut []) };
            run.finish();
        }
    }

    /// Whether it runs as native code by now.
    pub fn is_native(&self) -> bool {
        matches!(self.native.get(), Some(Some(_)))
    }

    #[inline(always)]
    fn check(&self, run: &Run) {
        for area in 0..AREAS {
            if (run.areas[area].bytes as u64) < self.extents[area] {
                refuse_area(area, run.areas[area].bytes, self.extents[area]);
            }
        }
    }

    /// `set` has `width` words if the function gives a set.
    #[inline(always)]
    fn enter(&self, context: &mut M::Context<'_>, set: &mut [u64]) -> u64 {
        let mut run = Run::new::<M>(context);
        self.check(&run);
        // SAFETY: the run has just been checked.
        let Some(Some(native)) = self.native.get() else { return unsafe { self.interpret(&mut run, set) } };
        // SAFETY: `new` has checked the intrinsics, `check` the areas, and the callers the room for a set.
        let result = unsafe { native.run(&mut run, set) };
        run.finish();
        result
    }

    /// # Safety
    ///
    /// The run has been [checked](Self::check).
    #[inline(never)]
    unsafe fn interpret(&self, run: &mut Run<'_>, set: &mut [u64]) -> u64 {
        // SAFETY: `new` has checked the intrinsics, and the caller the areas.
        let (result, work) = unsafe { self.portable.run(run, set) };
        run.finish();
        if self.native.get().is_none() {
            match self.patience.load(Ordering::Relaxed).checked_sub(work) {
                Some(rest) => self.patience.store(rest, Ordering::Relaxed),
                None => self.compile(),
            }
        }
        result
    }

    #[cold]
    fn compile(&self) {
        self.patience.store(u64::MAX, Ordering::Relaxed);
        if let Some(program) = self.program.lock().ok().and_then(|mut program| program.take()) {
            self.native.get_or_init(|| Native::new(&program));
        }
    }
}

#[cold]
fn refuse_area(area: usize, bytes: usize, extent: u64) -> ! {
    panic!("area {area} has {bytes} bytes, and the program needs {extent}")
}
