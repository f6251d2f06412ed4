//! The loops that lowered rules are written with.

use ludii_engine::ir::{Block, Op};

use crate::eval::prelude::*;

impl Code<'_> {
    /// Whether a condition holds for any site of a set. One that draws by chance has to be `is_ordered`.
    pub(crate) fn any_site(&self, sites: Value, is_ordered: bool, holds: impl FnOnce(Value) -> Value) -> Value {
        let found = self.local(false);
        self.scope(|exit| {
            self.each(self.place(), sites, is_ordered, |site| {
                self.when(holds(site), || {
                    self.set(found, true);
                    self.leave(exit);
                });
            });
        });
        self.get(found)
    }

    /// The sites of a set for which a condition holds. See [`Self::any_site`].
    pub(crate) fn filter(&self, sites: Value, is_ordered: bool, holds: impl FnOnce(Value) -> Value) -> Value {
        let kept = self.local(self.empty());
        self.each(self.place(), sites, is_ordered, |site| {
            self.when(holds(site), || self.set(kept, self.or(self.get(kept), self.single(site))));
        });
        self.get(kept)
    }

    /// Counts from `first` to `last`, for as long as `round` gives true. A single round is no loop.
    pub(crate) fn count_up(&self, first: Value, last: Value, round: impl FnOnce(Value) -> Value) {
        if first == last {
            round(first);
            return;
        }
        self.when(self.le(first, last), || {
            let next = self.local(first);
            self.repeat(self.place(), |exit| {
                let number = self.get(next);
                let goes_on = round(number);
                self.leave_if(self.or(self.not(goes_on), self.eq(number, last)), exit);
                self.set(next, self.add(number, 1));
            });
        });
    }

    /// Runs `round` for each number from `first` to `last`.
    pub(crate) fn each_number(&self, first: impl Into<Value>, last: impl Into<Value>, round: impl FnOnce(Value)) {
        self.count_up(first.into(), last.into(), |number| {
            round(number);
            true.into()
        });
    }

    /// Lowers `case` for each number that `key` may be, among some that differ.
    pub(crate) fn switch(&self, key: Value, cases: &[i32], case: &dyn Fn(usize)) {
        self.switch_within(key, cases, 0..cases.len(), case);
    }

    /// The cases have to be in rising order.
    fn switch_within(&self, key: Value, cases: &[i32], within: std::ops::Range<usize>, case: &dyn Fn(usize)) {
        let middle = within.start.midpoint(within.end);
        match within.len() {
            0 => {}
            1 => self.when(self.eq(key, cases[middle]), || case(middle)),
            _ => {
                self.branch(
                    self.lt(key, cases[middle]),
                    || self.switch_within(key, cases, within.start..middle, case),
                    || self.switch_within(key, cases, middle..within.end, case),
                );
            }
        }
    }

    /// Generates moves for each site of a set: in rising order, if the order of the moves matters.
    pub(crate) fn each_of(&self, sites: Value, generate: impl FnOnce(Value)) {
        self.each(self.place(), sites, self.is_ordered(), generate);
    }

    /// Has Rust code work out some numbers, and gives the bounds of the run in which they are [kept](Self::gathered).
    pub(crate) fn gather<const N: usize>(
        &self,
        arguments: [Value; N],
        numbers: impl Fn(&mut Ctx, [i32; N]) -> Values + Send + Sync + 'static,
    ) -> (Value, Value) {
        let header = self.escape("gather", (Effects::Appends, Reads::BINDINGS), arguments, move |ctx, arguments| {
            let numbers = numbers(ctx, arguments);
            let (header, len) =
                (ctx.list.gathered.len(), if ctx.spend(4 + 4 * numbers.len()) { numbers.len() } else { 0 });
            ctx.run_end = 0;
            ctx.list.gathered.push((header + 1 + len) as i32);
            ctx.list.gathered.extend_from_slice(&numbers[..len]);
            header as i32
        });
        (self.add(header, 1), self.gathered(header))
    }

    /// A number that [`Self::gather`] has kept. It stays until the generator's function returns.
    pub(crate) fn gathered(&self, index: Value) -> Value {
        self.intrinsic("gathered", Effects::Reads, [index], |ctx, [index]| {
            ctx.list.gathered.get(index as usize).copied().unwrap_or(OFF)
        })
    }

    /// Visits the values of a list, in a generator.
    pub(crate) fn each_value(&self, values: &Ints, visit: impl FnOnce(Value)) {
        values.each(self, self.is_ordered(), visit);
    }

    /// Whether the passes can test a condition on all sites of a space at once.
    pub(crate) fn is_maskable(&self, space: Space, holds: impl Fn(&Code, Value) -> Value) -> bool {
        fn is_straight(block: &Block) -> bool {
            block.insts.iter().all(|inst| match &inst.op {
                Op::If(_, arms) => arms.iter().all(is_straight),
                Op::Scope(_, body) => is_straight(body),
                Op::Loop(..) | Op::Each(_) | Op::Call(..) => false,
                _ => true,
            })
        }
        let trial = Code::new(self.game, self.mover.get());
        let sites = trial.filter(trial.fixed(space.board_sites()), false, |site| holds(&trial, site));
        is_straight(&trial.into_program(sites).body)
    }

    /// Like [`Self::each_of`], for a site or a region. `Off` and `End` are skipped.
    pub(crate) fn each_site(&self, sites: &Sites, generate: impl FnOnce(Value)) {
        match sites {
            Sites::One(site) => {
                let site = site.lower(self);
                self.when(self.ge(site, 0), || generate(site));
            }
            Sites::Many(region) => self.each_of(region.lower(self), generate),
        }
    }
}
