//! What each pass makes of a small program. The snapshots show it without the pass and with it.

use super::board::{IS_EVEN, LIST, PLAY, ROWS, STATE, VARS, neighbours, runtime, steps, who};
use super::{HERE, for_each_in};
use crate::ir::{Builder, Label, Value};
use crate::machine::Array;
use crate::passes::{Pass, Passes, compile, optimise};
use crate::site_set::SiteSet;

const WHO: Array = who(16);

/// Only folding is on besides the pass.
fn check<T: Into<Value>>(name: &str, pass: Pass, build: impl Fn(&Builder) -> T) {
    let others = Pass::ALL.iter().map(|named| named.1).filter(|&other| other != pass && other != Pass::Folding);
    let others: Vec<_> = others.collect();
    let [before, after] = [Passes::without(&[&others[..], &[pass]].concat()), Passes::without(&others)].map(|passes| {
        let builder = Builder::new(1, passes);
        let result = build(&builder);
        optimise(builder.finish(result), passes).to_string()
    });
    assert_ne!(before, after);
    insta::assert_snapshot!(name, format!("{before}--- with {pass:?} ---\n{after}"));
}

fn list(b: &Builder, from: Value, to: Value) {
    b.call(&LIST, &[from, to, 0.into()]);
}

fn offer(b: &Builder, from: Value, to: Value, made: Label) {
    b.offer(|| {
        b.call(&PLAY, &[from, to]);
        b.leave(made);
    });
}

fn exists(b: &Builder, set: Value, condition: impl FnOnce(Value) -> Value) -> Value {
    let is_found = b.local(false);
    b.scope(|found| {
        for_each_in(b, set, |site| {
            b.when(condition(site), || {
                b.set(is_found, true);
                b.leave(found);
            });
        });
    });
    b.get(is_found)
}

#[test]
fn masking_tabulates_a_test_for_the_low_values_of_a_number_in_memory() {
    check("masking_low_keys", Pass::Masking, |b| {
        for_each_in(b, b.and(b.load(ROWS, 1), b.sites(SiteSet::below(12))), |site| {
            let target = b.add(site, b.load(VARS, 0));
            b.when(b.below(target, 12), || list(b, site, target));
        });
    });
}

#[test]
fn folding_uses_constants_bounds_and_known_conditions() {
    check("folding_values", Pass::Folding, |b| {
        for_each_in(b, b.and(b.load(ROWS, 1), b.sites(SiteSet::below(12))), |site| {
            let north = neighbours(4, (0, 1));
            let owner = b.add(b.load(WHO, site), b.sub(2, 2));
            b.when(b.below(site, 16), || list(b, owner, b.lookup(&north, b.lookup(&north, site))));
            let is_even = b.call(&IS_EVEN, &[site]);
            b.when(is_even, || list(b, site, b.to_int(b.call(&IS_EVEN, &[site]))));
        });
    });
}

#[test]
fn folding_shares_a_load_until_its_array_is_written() {
    check("folding_memory", Pass::Folding, |b| {
        let (first, second) = (b.load(VARS, 0), b.load(STATE, 0));
        b.store(STATE, first, second);
        list(b, b.load(VARS, 0), b.load(STATE, 0));
        b.when(b.lt(first, 3), || _ = b.call(&PLAY, &[]));
        b.load(VARS, 0)
    });
}

#[test]
fn folding_makes_branches_of_breaks_and_conjunctions() {
    check("folding_control", Pass::Folding, |b| {
        b.scope(|end| {
            let holds = b.and_then(b.call(&IS_EVEN, &[1.into()]), || b.call(&IS_EVEN, &[2.into()]));
            b.when(holds, || list(b, 1.into(), 2.into()));
            b.leave_if(b.call(&IS_EVEN, &[3.into()]), end);
            b.call(&PLAY, &[]);
        });
    });
}

#[test]
fn hoisting_calls_only_if_there_is_a_round() {
    check("hoisting", Pass::Hoisting, |b| {
        for_each_in(b, b.load(ROWS, 1), |site| {
            b.store(STATE, site, b.add(b.load(VARS, 0), b.load(STATE, 0)));
        });
        for_each_in(b, b.load(ROWS, 2), |site| list(b, site, b.to_int(b.call(&IS_EVEN, &[0.into()]))));
    });
}

#[test]
fn sinking_stops_at_a_write() {
    check("sinking", Pass::Sinking, |b| {
        let early = b.load(VARS, 0);
        b.call(&PLAY, &[]);
        let late = b.to_int(b.call(&IS_EVEN, &[0.into()]));
        b.when(b.lt(b.load(VARS, 1), 3), || list(b, early, late));
    });
}

#[test]
fn splitting_gives_each_kind_of_piece_a_loop() {
    check("splitting", Pass::Splitting, |b| {
        for_each_in(b, b.load(ROWS, 1), |from| {
            let step = || for_each_in(b, b.lookup(&steps(4, &[(0, 1), (1, 1)]), from), |to| list(b, from, to));
            b.branch(b.eq(b.load(STATE, from), 1), step, || list(b, from, from));
        });
    });
}

#[test]
fn masking_keeps_only_the_test_that_it_cannot_make() {
    check("masking_guards", Pass::Masking, |b| {
        for_each_in(b, b.load(ROWS, 1), |from| {
            let to = b.lookup(&neighbours(4, (0, 1)), from);
            let is_free = b.and(b.eq(b.load(WHO, to), 2), b.ne(from, b.load(VARS, 0)));
            b.when(b.and_then(is_free, || b.call(&IS_EVEN, &[to])), || list(b, from, to));
        });
    });
}

#[test]
fn masking_replaces_filters_counts_and_quantifiers() {
    check("masking_reductions", Pass::Masking, |b| {
        let (kept, count) = (b.local(b.empty()), b.local(0));
        for_each_in(b, b.load(ROWS, 1), |site| {
            b.when(b.eq(b.rem(site, 32), 0), || b.set(kept, b.or(b.get(kept), b.single(site))));
        });
        for_each_in(b, b.get(kept), |_| b.set(count, b.add(b.get(count), 1)));
        let forward = steps(4, &[(0, 1), (1, 1)]);
        let can_capture =
            exists(b, b.load(ROWS, 1), |from| exists(b, b.lookup(&forward, from), |to| b.eq(b.load(WHO, to), 2)));
        b.select(can_capture, b.get(count), 0)
    });
}

#[test]
fn fusing_takes_a_filter_to_its_user_unless_something_writes() {
    check("fusing", Pass::Fusing, |b| {
        let even = |row| {
            let (all, kept) = (b.load(ROWS, row), b.local(b.empty()));
            for_each_in(b, all, |site| {
                b.when(b.call(&IS_EVEN, &[site]), || b.set(kept, b.or(b.get(kept), b.single(site))))
            });
            b.get(kept)
        };
        for_each_in(b, b.without(even(1), b.load(ROWS, 2)), |site| list(b, site, site));
        for_each_in(b, even(2), |site| b.store(STATE, site, 1));
        b.is_empty(even(3))
    });
}

#[test]
fn shifting_loops_over_directions() {
    check("shifting", Pass::Shifting, |b| {
        let (forward, empty) = (steps(4, &[(0, 1), (1, 1)]), b.load(ROWS, 0));
        b.scope(|made| {
            let step = |from| for_each_in(b, b.and(b.lookup(&forward, from), empty), |to| offer(b, from, to, made));
            b.choose(HERE, || for_each_in(b, b.load(ROWS, 1), step), || ());
        });
    });
}

#[test]
fn a_hop_is_found_without_a_loop() {
    let b = Builder::new(1, Passes::default());
    let is_found = b.local(false);
    b.scope(|found| {
        for_each_in(&b, b.load(ROWS, 1), |from| {
            for_each_in(&b, b.lookup(&steps(4, &[(0, 1), (0, -1)]), from), |over| {
                let is_free = b.contains(b.load(ROWS, 0), b.sub(b.add(over, over), from));
                b.when(b.and(b.eq(b.load(WHO, over), 2), is_free), || {
                    b.set(is_found, true);
                    b.leave(found);
                });
            });
        });
    });
    let is_found = b.get(is_found);
    insta::assert_snapshot!("hop", compile(b.finish(is_found), Passes::default(), &runtime(0)));
}

#[test]
fn deferring_waits_for_the_last_write() {
    check("deferring", Pass::Deferring, |b| {
        b.scope(|made| {
            let drops = |row| {
                for_each_in(b, b.load(ROWS, row), |to| b.when(b.call(&IS_EVEN, &[to]), || offer(b, to, to, made)))
            };
            let offers = || {
                drops(1);
                b.store(STATE, 0, 1);
                drops(2);
            };
            b.choose(HERE, offers, || ());
        });
    });
}

#[test]
fn a_step_of_pawns_is_drawn_without_a_loop() {
    let b = Builder::new(1, Passes::default());
    b.scope(|made| {
        let moves = |from| {
            for_each_in(&b, b.lookup(&steps(4, &[(0, 1)]), from), |to| {
                b.when(b.contains(b.load(ROWS, 0), to), || offer(&b, from, to, made));
            });
            for_each_in(&b, b.lookup(&steps(4, &[(-1, 1), (1, 1)]), from), |to| {
                b.when(b.ne(b.load(WHO, to), 1), || offer(&b, from, to, made));
            });
        };
        b.choose(HERE, || for_each_in(&b, b.load(ROWS, 1), moves), || ());
    });
    insta::assert_snapshot!("pawns", compile(b.finish(()), Passes::default(), &runtime(100)));
}
