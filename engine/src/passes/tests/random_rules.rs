//! Random programs of the shapes that rules have give the same moves with any passes.

use std::cell::Cell;

use super::board::{Board, IS_EVEN, LIST, PLAY, ROWS, STATE, VARS, neighbours, runtime, steps, who};
use super::{HERE, for_each_in};
use crate::ir::{Builder, Program, Value};
use crate::passes::{Pass, Passes, compile};
use crate::site_set::SiteSet;

struct Rules {
    builder: Builder,
    random: Cell<u64>,
    side: i32,
}

impl Rules {
    /// A random number below a bound.
    fn roll(&self, bound: i32) -> i32 {
        self.random
            .update(|state| state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407));
        (((self.random.get() >> 32) * bound as u64) >> 32) as i32
    }

    /// Makes random code that leaves later draws as they are, even if the builder skips a part of it.
    fn apart<T>(&self, make: impl FnOnce() -> T) -> impl FnOnce() -> T {
        let seed = self.roll(i32::MAX) as u64;
        move || {
            let outer = self.random.replace(seed);
            let made = make();
            self.random.set(outer);
            made
        }
    }

    fn offset(&self) -> (i32, i32) {
        (self.roll(3) - 1, self.roll(4) - 1)
    }

    fn site(&self, bound: &[Value]) -> Value {
        match (self.roll(10), bound) {
            (0, _) | (_, []) => self.builder.load(VARS, 1 + self.roll(3)),
            (1, _) => self.builder.lookup(&neighbours(self.side, self.offset()), self.site(bound)),
            (2, _) => self.builder.add(self.site(bound), self.roll(5) - 2),
            (5 | 6, &[.., from, over]) => self.builder.sub(self.builder.add(over, over), from),
            (3 | 4, _) => bound[self.roll(bound.len() as i32) as usize],
            (_, [.., last]) => *last,
        }
    }

    fn targets(&self, from: Value) -> Value {
        let offsets: Vec<_> = (0..=self.roll(4)).map(|_| self.offset()).collect();
        self.builder.lookup(&steps(self.side, &offsets), from)
    }

    fn region(&self, bound: &[Value], depth: u32) -> Value {
        let b = &self.builder;
        let part = || self.region(bound, depth - 1);
        match self.roll(if depth == 0 { 6 } else { 11 }) {
            0 | 1 => b.load(ROWS, self.roll(4)),
            2 => b.sites((0..self.side * self.side).filter(|_| self.roll(3) > 0).collect::<SiteSet>()),
            3 | 4 => self.targets(self.site(bound)),
            5 => b.single(self.site(bound)),
            6 => b.and(part(), part()),
            7 => b.or(part(), part()),
            8 => b.without(part(), part()),
            kind => {
                let all = b.local(b.empty());
                self.each(part(), bound, |site, bound| {
                    let found = if kind == 9 { b.single(site) } else { self.targets(site) };
                    b.when(self.condition(bound, depth - 1), || b.set(all, b.or(b.get(all), found)));
                });
                b.get(all)
            }
        }
    }

    fn number(&self, bound: &[Value], depth: u32) -> Value {
        let b = &self.builder;
        match self.roll(if depth == 0 { 8 } else { 9 }) {
            0 | 1 => self.roll(4).into(),
            2..=4 => b.load(who((self.side * self.side) as u32), self.site(bound)),
            5 => b.load(STATE, self.site(bound)),
            6 => b.rem(self.site(bound), 3),
            7 => self.site(bound),
            _ => {
                let count = b.local(0);
                self.moves(bound, depth - 1, &|_| b.set(count, b.add(b.get(count), 1)));
                b.get(count)
            }
        }
    }

    fn condition(&self, bound: &[Value], depth: u32) -> Value {
        let b = &self.builder;
        let part = || self.condition(bound, depth - 1);
        match self.roll(if depth == 0 { 8 } else { 16 }) {
            0..=2 => b.contains(self.region(bound, depth.min(1)), self.site(bound)),
            3 | 4 => b.eq(self.number(bound, depth), self.number(bound, 0)),
            5 => b.lt(self.number(bound, 0), self.number(bound, depth)),
            6 => b.call(&IS_EVEN, &[self.site(bound)]),
            7 if depth > 0 => b.is_empty(self.region(bound, depth)),
            7 => b.below(self.site(bound), self.side * self.side),
            8 | 9 => b.not(part()),
            10 => b.and(part(), part()),
            11 => b.and_then(part(), self.apart(part)),
            12 => b.or_else(part(), self.apart(part)),
            13 => b.branch(part(), self.apart(part), self.apart(part)),
            _ => {
                let is_found = b.local(false);
                b.scope(|found| {
                    self.moves(bound, depth - 1, &|_| {
                        b.set(is_found, true);
                        b.leave(found);
                    });
                });
                b.get(is_found)
            }
        }
    }

    fn each(&self, set: Value, bound: &[Value], body: impl FnOnce(Value, &[Value])) {
        let member = Cell::new(Value::Unit);
        let body = self.apart(|| body(member.get(), &[bound, &[member.get()]].concat()));
        for_each_in(&self.builder, set, |site| {
            member.set(site);
            body();
        });
    }

    fn moves(&self, bound: &[Value], depth: u32, make: &dyn Fn(&[Value])) {
        let b = &self.builder;
        let part = |bound: &[Value]| self.moves(bound, depth - 1, make);
        let condition = || self.condition(bound, depth.min(2));
        self.apart(|| match (self.roll(10), bound) {
            _ if depth == 0 => make(bound),
            (0..=5, []) => self.each(self.region(bound, 2), bound, |_, bound| part(bound)),
            (0..=2, [.., from]) | (3 | 4, [from]) => self.each(self.targets(*from), bound, |_, bound| part(bound)),
            (3..=5, _) => b.when(condition(), || part(bound)),
            (6, _) => _ = b.branch(condition(), self.apart(|| part(bound)), self.apart(|| part(bound))),
            (7, _) => b.scope(|skip| {
                b.leave_if(condition(), skip);
                part(bound);
            }),
            (8, _) => (0..2).for_each(|_| self.apart(|| part(bound))()),
            _ => make(bound),
        })();
    }

    /// Lists each move once: directly, or as an offer that is never taken.
    fn program(self, kind: i32) -> Program {
        let b = &self.builder;
        let list = |bound: &[Value]| {
            let arguments = [self.site(&bound[..bound.len().min(1)]), self.site(bound), self.number(bound, 0)];
            let list = || _ = b.call(&LIST, &arguments);
            match (kind, self.roll(3)) {
                (0 | 1, 0) => b.offer(self.apart(|| b.when(self.condition(bound, 1), list))),
                (0 | 1, _) => b.offer(list),
                _ => list(),
            }
        };
        let offers = || {
            (0..2).for_each(|_| self.moves(&[], 4, &list));
        };
        match kind {
            0 | 1 => b.choose(HERE, offers, || _ = b.call(&PLAY, &[])),
            _ => offers(),
        }
        let result = b.add(b.count(self.region(&[], 3)), b.mul(b.to_int(self.condition(&[], 3)), 1000));
        let result = b.add(result, b.mul(b.load(VARS, 0), 10_000));
        self.builder.finish(result)
    }
}

#[test]
fn no_pass_changes_the_moves() {
    let seeds = std::env::var("LUDII_SEEDS").map_or(200, |seeds| seeds.parse().expect("LUDII_SEEDS is a number"));
    let mut moves = 0;
    for seed in 0..seeds {
        let (side, width) = [(5, 1), (8, 1), (9, 2), (6, 3)][seed as usize % 4];
        let rules = |passes| Rules { builder: Builder::new(width, passes), random: Cell::new(seed), side };
        let (dice, mut board) = (rules(Passes::NONE), Board::new());
        (0..side * side).for_each(|site| board.put(site as u32, (dice.roll(5) % 4) as u8, dice.roll(3) as u8));
        board.set_var(1, dice.roll(4));
        (2..4).for_each(|index| board.set_var(index, dice.roll(side * side + 2) - 1));
        let kind = dice.roll(3);
        let play = |built_with, passes| {
            let (program, mut board) =
                (compile(rules(built_with).program(kind), passes, &runtime(u32::MAX)), board.clone());
            let result = board.run(&program);
            board.listed.sort_unstable();
            (result, board.listed)
        };
        let expected = play(Passes::NONE, Passes::NONE);
        moves += expected.1.len();
        let one_off = Passes::without(&[Pass::ALL[seed as usize % Pass::ALL.len()].1]);
        for (built_with, passes) in [(Passes::default(), Passes::default()), (Passes::NONE, one_off)] {
            assert!(
                play(built_with, passes) == expected,
                "seed {seed}, {passes:?}\n{}",
                rules(built_with).program(kind)
            );
        }
    }
    assert!(moves > 10 * seeds as usize, "only {moves} moves");
}
