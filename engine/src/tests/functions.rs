//! What random programs do not reach: tiering, nested calls, long chains and misuse.

use super::HAS_NATIVE;
use super::machine::{State, array};
use crate::ir::{Builder, Program, Type, Value};
use crate::machine::{Effects, Element, Intrinsic};
use crate::passes::Passes;
use crate::{Function, Tier};

fn program(width: usize, body: impl FnOnce(&Builder) -> Value) -> Program {
    let builder = Builder::new(width, Passes::NONE);
    let result = body(&builder);
    builder.finish(result)
}

fn state(byte: u8) -> State {
    let mut state = State::default();
    state.areas[0].push(byte);
    state
}

fn byte(builder: &Builder) -> Value {
    builder.load(array(0, 0, 1, Element::U8), 0)
}

#[test]
fn a_hot_function_goes_native_under_several_threads() {
    let function = Function::<State>::new(program(1, |b| b.mul(byte(b), 3)), Tier::WhenHot);
    assert_eq!((function.run(&mut state(2)), function.is_native()), (6, false));
    std::thread::scope(|scope| {
        for number in 0..4 {
            let (function, mut state) = (&function, state(number));
            scope.spawn(move || (0..500_000).for_each(|_| assert_eq!(function.run(&mut state), 3 * u64::from(number))));
        }
    });
    assert_eq!(function.is_native(), HAS_NATIVE);
}

#[test]
fn a_nested_call_leaves_the_outer_frame_alone() {
    let around = |number: i32, inner: Option<Intrinsic>| {
        program(2, |b| {
            let number = b.add(byte(b), number);
            let set = b.single(number);
            let inner = inner.map_or(Value::Int(0), |inner| b.call(&inner, &[]));
            b.add(b.add(inner, number), b.first(set))
        })
    };
    for tiers in
        [[Tier::Portable; 2], [Tier::Portable, Tier::Native], [Tier::Native, Tier::Portable], [Tier::Native; 2]]
    {
        let inner = Function::<State>::new(around(100, None), tiers[0]);
        let inner = Intrinsic::new::<State>("inner", Effects::Reads, Type::Int, move |state, _| inner.run(state));
        let outer = Function::<State>::new(around(1, Some(inner)), tiers[1]);
        assert_eq!([(); 2].map(|()| outer.run(&mut state(5))), [2 * 105 + 2 * 6; 2], "{tiers:?}");
    }
}

#[test]
fn a_chain_runs_the_function_of_each_key_on_either_back_end() {
    let step = |key: i32| {
        program(1, |b| {
            let _: () = b.store(array(0, 0, 1, Element::U8), 0, b.add(byte(b), key + 1));
            ().into()
        })
    };
    let tiers = [Tier::Native, Tier::Portable, Tier::Native].into_iter().cycle();
    let functions = Vec::from_iter((0..20).zip(tiers).map(|(key, tier)| Function::<State>::new(step(key), tier)));
    let (mut state, mut seen) = (state(0), Vec::new());
    let key = |state: &State| usize::from(state.areas[0][0]) % 20;
    let next = |state: &mut State| {
        seen.push(state.areas[0][0]);
        (seen.len() < 9).then(|| key(state))
    };
    Function::chain(&mut state, next, |state| &functions[key(state)]);
    assert_eq!(seen, [0, 1, 3, 7, 15, 31, 43, 47, 55]);
}

#[test]
fn long_chains_need_no_deep_stack() {
    let sum = program(1, |b| (0..50_000).fold(byte(b), |sum, _| b.add(sum, 1)));
    let all =
        program(1, |b| (1..2000).fold(b.lt(0, byte(b)), |all, number| b.and_then(all, || b.ne(byte(b), -number))));
    for tier in [Tier::Portable, Tier::Native] {
        assert_eq!(Function::<State>::new(sum.clone(), tier).run(&mut state(7)), 50_007);
        let all = Function::<State>::new(all.clone(), tier);
        assert_eq!([0, 7].map(|byte| all.run(&mut state(byte))), [0, 1]);
    }
}

#[test]
#[should_panic(expected = "Err")]
fn an_ill_typed_program_is_refused() {
    let mut program = program(2, |b| b.count(b.single(byte(b))));
    program.temps.fill(Type::Int);
    Function::<State>::new(program, Tier::Portable);
}

#[test]
#[should_panic(expected = "area 0 has 1 bytes, and the program needs 2")]
fn a_short_area_is_refused() {
    let program = program(1, |b| b.load(array(0, 0, 2, Element::U8), 0));
    Function::<State>::new(program, Tier::Native).run(&mut state(0));
}
