//! Holds the back ends to a model and to each other, and the passes to their absence, on random programs.
//!
//! `LUDII_SEEDS` sets the number of programs for each test, and `LUDII_FIRST_SEED` the first.

mod functions;
mod generator;
mod machine;
mod model;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use self::machine::{RUNTIME_AREA, Random, State, random_memory, runtime};
use crate::ir::{Builder, Place, Program, Type, Value, verify};
use crate::passes::{Passes, compile};
use crate::{Function, Tier};

const HAS_NATIVE: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

/// The words of a result, or what an intrinsic has unwound with.
type Outcome = Result<Vec<u64>, u64>;

fn payload_of(payload: Box<dyn Any + Send>) -> u64 {
    *payload.downcast().unwrap_or_else(|other| resume_unwind(other))
}

fn cases(may_panic: bool) -> impl Iterator<Item = (u64, Program, State)> {
    let setting = |name, default| std::env::var(name).map_or(default, |number| number.parse().expect("it is a number"));
    let (first, seeds): (u64, u64) = (setting("LUDII_FIRST_SEED", 0), setting("LUDII_SEEDS", 600));
    assert!(seeds > 0);
    (first..first + seeds).map(move |seed| {
        let mut random = Random(seed);
        let width = if seed % 100 == 99 { 2000 } else { random.pick(&[1, 1, 1, 1, 2, 2, 2, 3, 4, 6, 9, 37]) };
        let (arrays, state) = random_memory(&mut random, width);
        let program = generator::random_program(&mut random, width, &arrays, may_panic && seed % 3 == 0);
        assert_eq!(verify(&program), Ok(()), "seed {seed}\n{program}");
        (seed, program, state)
    })
}

/// Runs a program twice, the second time on the memory and in the frame that the first has left.
fn play(program: &Program, tier: Tier, mut state: State) -> ([Outcome; 2], State) {
    let function = Function::<State>::new(program.clone(), tier);
    assert_eq!(function.is_native(), HAS_NATIVE && tier == Tier::Native && program.width <= 48);
    let mut run = || match program.type_of(program.body.result) {
        Type::Set => function.run_for_set(&mut state).words().to_vec(),
        _ => vec![function.run(&mut state)],
    };
    ([(); 2].map(|()| catch_unwind(AssertUnwindSafe(&mut run)).map_err(payload_of)), state)
}

#[test]
fn both_back_ends_do_what_the_model_does() {
    for (seed, program, state) in cases(true) {
        let mut after = state.clone();
        let expected = ([(); 2].map(|()| model::run(&program, &mut after)), after);
        for tier in [Tier::Portable, Tier::Native] {
            assert!(play(&program, tier, state.clone()) == expected, "seed {seed}, {tier:?}\n{program}");
        }
    }
}

#[test]
fn back_ends_agree_when_fuel_runs_out() {
    for (seed, program, mut state) in cases(true) {
        let program = compile(program, Passes::default(), &runtime());
        state.set_fuel(10);
        let [portable, native] = [Tier::Portable, Tier::Native].map(|tier| play(&program, tier, state.clone()));
        assert!(portable == native, "seed {seed}\n{program}");
    }
}

#[test]
fn a_program_that_is_included_in_a_loop_does_what_calls_of_it_do() {
    for (seed, mut program, state) in cases(false).filter(|case| case.0 % 4 == 0) {
        program.body.result = Value::Unit;
        let builder = Builder::new(program.width, Passes::NONE);
        builder.range(Place::default(), 0, 2, |_, _| builder.include(program.clone()));
        let (looped, (_, called)) = (builder.finish(()), play(&program, Tier::Portable, state.clone()));
        assert_eq!(verify(&looped), Ok(()), "seed {seed}\n{looped}");
        for tier in [Tier::Portable, Tier::Native] {
            let mut state = state.clone();
            Function::<State>::new(looped.clone(), tier).run(&mut state);
            assert!(state == called, "seed {seed}, {tier:?}\n{looped}");
        }
    }
}

#[test]
fn passes_change_no_result() {
    for (seed, program, mut state) in cases(false) {
        state.set_fuel(i32::MAX);
        let programs = [Passes::NONE, Passes::default()].map(|passes| compile(program.clone(), passes, &runtime()));
        let [original, plain, optimised] = [&program, &programs[0], &programs[1]].map(|program| {
            let (outcomes, mut state) = play(program, Tier::Portable, state.clone());
            state.areas[RUNTIME_AREA].clear();
            (outcomes, state)
        });
        assert!(plain == original, "seed {seed}\n{program}\nwithout passes became\n{}", programs[0]);
        assert!(optimised == plain, "seed {seed}\n{program}\nbecame\n{}", programs[1]);
    }
}
