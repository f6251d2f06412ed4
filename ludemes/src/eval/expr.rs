//! An expression: a ludeme's meaning, with what is known of it before play.

use crate::eval::prelude::*;
use crate::lower::calls::Returned;
use crate::lower::code::{Compiled, Lazy};
use ludii_engine::ir::Type;

/// The code that writes a ludeme's meaning in the IR.
pub(crate) trait Lowering<T = Value>: Fn(&Code) -> T + Send + Sync + 'static {}

impl<T, F: Fn(&Code) -> T + Send + Sync + 'static> Lowering<T> for F {}

/// What an expression can yield.
pub(crate) trait Yielded: Returned {
    /// What other ludemes may want to know of such an expression.
    type Form: Clone + Default + Send + Sync;

    /// The value, where the form gives it without the lowered code.
    fn shortcut(_: &Self::Form, _: &mut Ctx) -> Option<Self> {
        None
    }

    /// Whether it lowers to no more than a call would, and so is always taken in.
    fn is_leaf(_: &Self::Form) -> bool {
        false
    }

    /// The ticks of fuel for handing the value to Rust code.
    fn cost(&self) -> usize {
        0
    }
}

impl Yielded for () {
    type Form = ();
}

pub(crate) struct Expr<T: Yielded> {
    rule: Arc<Rule>,
    pub(crate) form: T::Form,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
}

struct Rule {
    lower: Box<dyn Lowering>,
    /// The function for those that evaluate the rule from Rust: while the game is compiled, and once its traits are final.
    compiled: [Lazy; 2],
}

impl<T: Yielded> Clone for Expr<T> {
    fn clone(&self) -> Self {
        Self { rule: Arc::clone(&self.rule), form: self.form.clone(), reads: self.reads, span: self.span }
    }
}

impl<T: Yielded> Expr<T> {
    pub(crate) fn lowered(reads: Reads, span: Span, lower: impl Lowering) -> Self {
        let rule = Arc::new(Rule { lower: Box::new(lower), compiled: Default::default() });
        Self { rule, form: T::Form::default(), reads, span }
    }

    #[must_use]
    pub(crate) fn of_form(self, form: T::Form) -> Self {
        Self { form, ..self }
    }

    /// The same, as the ludeme at `span` that reads so much.
    #[must_use]
    pub(crate) fn written(self, reads: Reads, span: Span) -> Self {
        Self { reads, span, ..self }
    }

    /// Writes the code that works out the value.
    pub(crate) fn lower(&self, c: &Code) -> Value {
        if T::is_leaf(&self.form) {
            return (self.rule.lower)(c);
        }
        if let Some(value) = c.inline(&*self.rule, self.span, || (self.rule.lower)(c)) {
            return c.metered(self.span, value);
        }
        let effects = match T::TYPE {
            Type::Unit => Effects::Writes,
            _ if self.reads.any_of(Reads::CHANCE) => Effects::Appends,
            _ => Effects::Reads,
        };
        let rule = self.clone();
        c.escape("rule", (effects, self.reads), [], move |ctx, []| rule.eval(ctx))
    }

    /// Works out the value.
    #[inline(always)]
    pub(crate) fn eval(&self, ctx: &mut Ctx) -> T {
        let value = if let Some(value) = T::shortcut(&self.form, ctx) { value } else { self.run(ctx) };
        if T::TYPE == Type::Set {
            ctx.charge(value.cost(), &self.span);
        }
        value
    }

    #[inline]
    fn run(&self, ctx: &mut Ctx) -> T {
        let compiled = self.rule.compiled[usize::from(ctx.game.is_complete)].get_or_init(|| self.compile(ctx));
        let gathered = ctx.list.gathered.len();
        let value = if ctx.charge(compiled.cost, &self.span) { T::take(&compiled.function, ctx) } else { T::failed() };
        ctx.list.gathered.truncate(gathered);
        value
    }

    #[cold]
    fn compile(&self, ctx: &Ctx) -> Box<Compiled> {
        let c = Code::new(ctx.game, None);
        let value = self.lower(&c);
        Box::new(c.compile(value))
    }
}
