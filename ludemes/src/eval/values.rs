//! Expressions that yield a list of integers, a fraction or a range.

use super::Closure;
use super::region::RegionForm;
use crate::eval::prelude::*;
use crate::lower::calls::Returned;
use ludii_engine::site_set::BEYOND_ANY_BOARD;

/// A list of integers, in order and with repeats.
pub(crate) type Values = SmallVec<[i32; 12]>;

#[derive(Clone)]
pub(crate) struct Ints {
    pub(crate) rule: Closure<Values>,
    pub(crate) reads: Reads,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) span: Span,
    pub(crate) form: IntsForm,
}

/// Writes the code that visits the numbers of a list: in their order, if the flag asks for that.
///
/// The visitor may find any bindings set.
pub(crate) trait Generator: Fn(&Code, bool, &dyn Fn(Value)) + Send + Sync + 'static {}

impl<F: Fn(&Code, bool, &dyn Fn(Value)) + Send + Sync + 'static> Generator for F {}

/// What lets a question about a list be answered without gathering it.
#[derive(Clone, Default)]
pub(crate) enum IntsForm {
    /// A short list that is written out.
    Items(Arc<[Int]>),
    /// The members of a set, in rising order.
    Rising(Region),
    /// A list of the state.
    Stored(List),
    /// Numbers that lowered code comes upon one by one.
    Generated(Arc<dyn Generator>),
    #[default]
    Other,
}

impl Ints {
    #[inline]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> Values {
        let values = if ctx.charge(self.cost as usize, &self.span) { (self.rule)(ctx) } else { Values::new() };
        ctx.charge(2 * values.len(), &self.span);
        values
    }

    /// The items of a short list that is written out.
    pub(crate) fn lower_items(&self, c: &Code) -> Option<Vec<Value>> {
        let IntsForm::Items(items) = &self.form else { return None };
        Some(items.iter().map(|item| item.lower(c)).collect())
    }

    /// The list as a set, if it is the members of one in rising order.
    pub(crate) fn lower_set(&self, c: &Code) -> Option<Value> {
        let IntsForm::Rising(members) = &self.form else { return None };
        members.fits_a_set(c).then(|| members.lower(c))
    }

    /// Combines the numbers of a generated list in any order, without gathering them.
    pub(crate) fn lower_fold(&self, c: &Code, first: Value, step: impl Fn(Value, Value) -> Value) -> Option<Value> {
        let IntsForm::Generated(generator) = &self.form else { return None };
        c.inline(generator, self.span, || {
            let total = c.local(first);
            generator(c, self.reads.any_of(Reads::CHANCE), &|number| c.set(total, step(c.get(total), number)));
            c.get(total)
        })
    }

    /// The set of those numbers of the list that a set can hold.
    pub(crate) fn lower_as_sites(&self, c: &Code) -> Value {
        let end = 64 * c.width() as i32;
        let gather =
            || self.ask(c, [], move |values, []| values.iter().copied().filter(|&n| n < end).collect::<SiteSet>());
        match (self.lower_items(c), &self.form) {
            (Some(items), _) => items.into_iter().fold(c.empty(), |sites, item| c.or(sites, c.single(item))),
            (_, IntsForm::Rising(members)) => members.lower(c),
            (_, &IntsForm::Stored(list)) => c.by_summary(list, |sites| sites, gather),
            _ => gather(),
        }
    }

    /// Whether a number is in the list.
    pub(crate) fn contains(&self, c: &Code, number: Value) -> Value {
        match (self.lower_items(c), &self.form) {
            (Some(items), _) => items.into_iter().fold(false.into(), |any: Value, item| c.or(any, c.eq(number, item))),
            (_, IntsForm::Rising(Region { form: RegionForm::Numbers(numbers), .. })) => {
                c.and(numbers.contains(c, number), c.below(number, BEYOND_ANY_BOARD as i32))
            }
            (_, &IntsForm::Stored(list)) => c.list_holds(list, number),
            (_, IntsForm::Rising(members)) => members.ask(c, [number], |members, [number]| members.contains(number)),
            _ => self
                .lower_fold(c, false.into(), |any, value| c.or(any, c.eq(value, number)))
                .unwrap_or_else(|| self.ask(c, [number], |values, [number]| values.contains(&number))),
        }
    }

    /// Visits the numbers. Those of a set come in any order unless the loop `is_ordered`.
    pub(crate) fn each(&self, c: &Code, is_ordered: bool, visit: impl FnOnce(Value)) {
        if let Some(members) = self.lower_set(c) {
            return c.each(c.place(), members, is_ordered, visit);
        }
        if let Some(items) = self.lower_items(c) {
            let known = int_table(items.iter().map(|item| item.as_int().unwrap_or(OFF)), OFF);
            return c.range(c.place(), 0, items.len() as i32, |index, _| {
                let unknown = (0..).zip(items).filter(|(_, item)| item.as_int().is_none());
                visit(
                    unknown.fold(c.lookup(&known, index), |other, (nth, item)| c.select(c.eq(index, nth), item, other)),
                );
            });
        }
        let values = self.clone();
        let (start, end) = c.gather([], move |ctx, []| values.eval(ctx));
        c.range(c.place(), start, end, |index, _| visit(c.gathered(index)));
    }

    /// Has Rust answer a question about the list and some numbers.
    pub(crate) fn ask<const N: usize, R: Returned>(
        &self,
        c: &Code,
        numbers: [Value; N],
        answer: impl Fn(&[i32], [i32; N]) -> R + Send + Sync + 'static,
    ) -> Value {
        if let IntsForm::Stored(list) = self.form {
            return c.intrinsic("list", Effects::Reads, numbers, move |ctx, numbers| answer(ctx.values(list), numbers));
        }
        let list = self.clone();
        c.evaluating("list", self.reads, numbers, move |ctx, numbers| answer(&list.eval(ctx), numbers))
    }
}

impl Region {
    /// Whether lowering it loses nothing. Some games keep numbers in a region that are past every site.
    pub(crate) fn fits_a_set(&self, c: &Code) -> bool {
        match self.fixed() {
            Some(sites) => sites.words().iter().skip(c.width()).all(|&word| word == 0),
            None => !matches!(self.form, RegionForm::Numbers(_)),
        }
    }

    /// Has Rust answer a question about the region and some numbers. See [`Self::fits_a_set`].
    pub(crate) fn ask<const N: usize, R: Returned>(
        &self,
        c: &Code,
        numbers: [Value; N],
        answer: impl Fn(&SiteSet, [i32; N]) -> R + Send + Sync + 'static,
    ) -> Value {
        let region = self.clone();
        c.evaluating("region", self.reads, numbers, move |ctx, numbers| answer(&region.eval(ctx), numbers))
    }
}

impl Code<'_> {
    /// Calls code that evaluates expressions which read `reads`.
    pub(crate) fn evaluating<const N: usize, R: Returned>(
        &self,
        name: &'static str,
        reads: Reads,
        numbers: [Value; N],
        code: impl Fn(&mut Ctx, [i32; N]) -> R + Send + Sync + 'static,
    ) -> Value {
        let effects = if reads.any_of(Reads::CHANCE) { Effects::Appends } else { Effects::Reads };
        self.escape(name, (effects, reads), numbers, code)
    }
}

/// Single precision, because the coordinates of Ludii's boards are, and sites are numbered by them.
#[derive(Clone)]
pub(crate) struct Float {
    pub(crate) rule: Closure<f32>,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) reads: Reads,
}

impl Float {
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> f32 {
        if ctx.spend(4 * self.cost as usize) { (self.rule)(ctx) } else { 0.0 }
    }

    /// Has Rust make a value of the IR out of the fraction.
    pub(crate) fn ask<R: Returned>(&self, c: &Code, answer: fn(f32) -> R) -> Value {
        let fraction = self.clone();
        c.evaluating("float", self.reads, [], move |ctx, []| answer(fraction.eval(ctx)))
    }
}

/// The integers from `min` to `max`, both included.
#[derive(Clone)]
pub(crate) struct Range {
    pub(crate) min: Int,
    /// `None` where the range is the one value `min`.
    pub(crate) max: Option<Int>,
}

impl Range {
    #[inline]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> (i32, i32) {
        let min = self.min.eval(ctx);
        (min, self.max.as_ref().map_or(min, |max| max.eval(ctx)))
    }

    /// Like [`Self::eval`], in the IR.
    pub(crate) fn lower(&self, c: &Code) -> (Value, Value) {
        let min = self.min.lower(c);
        (min, self.max.as_ref().map_or(min, |max| max.lower(c)))
    }
}
