//! Calls from lowered rules to Rust: intrinsics, some of which evaluate rules in turn.

use ludii_engine::ir::Type;
use ludii_engine::machine::Intrinsic;

use super::machine::Rules;
use crate::eval::prelude::*;

/// What passes between Rust and the IR as a result.
pub(crate) trait Returned: Sized + 'static {
    const TYPE: Type;

    /// Hands the value to the IR. A set fills `words`.
    fn give(self, words: &mut [u64]) -> u64;

    /// Runs a function that gives such a value.
    fn take(function: &ludii_engine::Function<Rules>, ctx: &mut Ctx) -> Self;

    /// What a rule gives once the fuel is gone.
    fn failed() -> Self;
}

macro_rules! returned_scalar {
    ($rust:ty, $ir:ident, $failed:expr, |$value:pat_param| $give:expr, |$word:pat_param| $take:expr) => {
        impl Returned for $rust {
            const TYPE: Type = Type::$ir;

            #[inline(always)]
            fn give(self, _: &mut [u64]) -> u64 {
                let $value = self;
                $give
            }

            #[inline(always)]
            fn take(function: &ludii_engine::Function<Rules>, ctx: &mut Ctx) -> Self {
                let $word = function.run(ctx);
                $take
            }

            fn failed() -> Self {
                $failed
            }
        }
    };
}

returned_scalar!((), Unit, {}, |()| 0, |_| {});
returned_scalar!(bool, Bool, false, |truth| truth.into(), |word| word != 0);
returned_scalar!(i32, Int, OFF, |number| (number as u32).into(), |word| word as i32);

impl Returned for SiteSet {
    const TYPE: Type = Type::Set;

    #[inline]
    fn give(self, words: &mut [u64]) -> u64 {
        let mut own = self.words().iter();
        words.fill_with(|| own.next().copied().unwrap_or(0));
        0
    }

    #[inline]
    fn take(function: &ludii_engine::Function<Rules>, ctx: &mut Ctx) -> Self {
        function.run_for_set(ctx)
    }

    fn failed() -> Self {
        Self::new()
    }
}

#[inline(always)]
pub(super) fn numbers<const N: usize>(words: &[u64]) -> [i32; N] {
    let words = &words[..N];
    std::array::from_fn(|index| words[index] as i32)
}

impl Ctx<'_> {
    #[inline]
    fn exchange_bindings(&mut self, indices: &[usize], words: &mut [u64]) {
        for (&index, word) in indices.iter().zip(words) {
            *word = std::mem::replace(&mut self.bound.0[index], *word as i32) as u64;
        }
    }

    /// Gives the region that was bound before.
    #[inline(never)]
    fn bind_region(&mut self, words: &[u64]) -> SiteSet {
        std::mem::replace(&mut self.bound_region, SiteSet::from_words(words))
    }
}

impl Code<'_> {
    /// Calls `code` with some numbers. It may not evaluate rules, which would miss the bindings.
    pub(crate) fn intrinsic<const N: usize, R: Returned>(
        &self,
        name: &'static str,
        effects: Effects,
        arguments: [Value; N],
        code: impl Fn(&mut Ctx, [i32; N]) -> R + Send + Sync + 'static,
    ) -> Value {
        let intrinsic =
            Intrinsic::new::<Rules>(name, effects, R::TYPE, move |ctx, words| code(ctx, numbers(words)).give(words));
        self.call(&intrinsic, &arguments)
    }

    /// Calls `code` to change the state, on a path that play [seldom takes](Intrinsic::rare).
    pub(crate) fn seldom(&self, name: &'static str, code: fn(&mut Ctx)) {
        let call = move |ctx: &mut Ctx, _: &mut [u64]| {
            code(ctx);
            0
        };
        self.call(&Intrinsic::new::<Rules>(name, Effects::Writes, Type::Unit, call).rare(), &[]);
    }

    /// Like [`Self::intrinsic`], with some sets besides, whose words follow each other.
    pub(crate) fn intrinsic_on_sets<const N: usize, R: Returned>(
        &self,
        name: &'static str,
        effects: Effects,
        (arguments, sets): ([Value; N], &[Value]),
        code: impl Fn(&mut Ctx, [i32; N], &[u64]) -> R + Send + Sync + 'static,
    ) -> Value {
        let end = N + sets.len() * self.width();
        let intrinsic = Intrinsic::new::<Rules>(name, effects, R::TYPE, move |ctx, words| {
            code(ctx, numbers(words), &words[N..end]).give(words)
        });
        self.call(&intrinsic, &[&arguments, sets].concat())
    }

    /// Like [`Self::intrinsic`], for code that evaluates rules. It finds those bindings set that are among `reads`.
    pub(crate) fn escape<const N: usize, R: Returned>(
        &self,
        name: &'static str,
        call: (Effects, Reads),
        arguments: [Value; N],
        code: impl Fn(&mut Ctx, [i32; N]) -> R + Send + Sync + 'static,
    ) -> Value {
        self.escape_on_sets(name, call, (arguments, &[]), move |ctx, numbers, _| code(ctx, numbers))
    }

    /// Like [`Self::escape`], with some sets besides, as for [`Self::intrinsic_on_sets`].
    pub(crate) fn escape_on_sets<const N: usize, R: Returned>(
        &self,
        name: &'static str,
        (effects, reads): (Effects, Reads),
        (arguments, sets): ([Value; N], &[Value]),
        code: impl Fn(&mut Ctx, [i32; N], &[u64]) -> R + Send + Sync + 'static,
    ) -> Value {
        let (mut indices, values) = self.bindings_among(reads);
        // The bound region is the last binding, and so its words come after all the numbers.
        let has_region = indices.pop_if(|last| *last == Binding::Region as usize).is_some();
        let (width, end) = (self.width(), N + sets.len() * self.width());
        let intrinsic = Intrinsic::new::<Rules>(name, effects, R::TYPE, move |ctx, words| {
            let (given, bound) = words.split_at_mut(end);
            let outer_region = has_region.then(|| ctx.bind_region(&bound[indices.len()..][..width]));
            ctx.exchange_bindings(&indices, bound);
            let result = code(ctx, numbers(given), &given[N..]);
            ctx.exchange_bindings(&indices, bound);
            outer_region.into_iter().for_each(|region| ctx.bound_region = region);
            result.give(words)
        });
        self.call(&intrinsic, &[&arguments, sets, &values].concat())
    }

    /// The sites that `(sites)` names. [`Self::with`] binds them as a set.
    pub(crate) fn bound_sites(&self) -> Value {
        match self.scope.get()[Binding::Region as usize] {
            Some(sites) => sites,
            None => self.intrinsic("bound_sites", Effects::Reads, [], |ctx, []| ctx.bound_region.clone()),
        }
    }

    /// The indices and the values of those of some bindings that the code so far has set.
    fn bindings_among(&self, reads: Reads) -> (Vec<usize>, Vec<Value>) {
        let set = self.scope.get().into_iter().enumerate().filter_map(|(index, value)| Some((index, value?)));
        set.filter(|&(index, _)| reads.has_binding(index)).unzip()
    }

    /// Fails with a message about some numbers. See [`Ctx::fail`].
    pub(crate) fn fail<const N: usize>(
        &self,
        arguments: [Value; N],
        message: impl Fn([i32; N]) -> String + Send + Sync + 'static,
    ) {
        let span = self.span();
        let fail = Intrinsic::new::<Rules>("fail", Effects::Appends, Type::Unit, move |ctx, words| {
            ctx.fail(span, message(numbers(words)));
            0
        });
        self.call(&fail.rare(), &arguments);
    }

    /// Like [`Self::fail`], in place of a number. It is 0, and there is no fault if nothing needs it.
    pub(crate) fn failing<const N: usize>(
        &self,
        arguments: [Value; N],
        message: impl Fn([i32; N]) -> String + Send + Sync + 'static,
    ) -> Value {
        let span = self.span();
        self.intrinsic("fail", Effects::Reads, arguments, move |ctx, numbers| {
            ctx.fail(span, message(numbers));
            0
        })
    }
}
