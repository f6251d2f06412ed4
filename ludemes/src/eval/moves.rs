//! Expressions that generate moves.

use std::sync::OnceLock;

use super::expr::Lowering;
use super::output::Want;
use crate::eval::prelude::*;
use crate::lower::code::{Compiled, Lazy};

#[derive(Clone)]
pub(crate) struct Moves {
    generator: Arc<Generator>,
    pub(crate) form: MovesForm,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
}

/// What other ludemes may want to know of a generator.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum MovesForm {
    /// It only passes on the moves of others.
    Combinator,
    /// It throws the dice, perhaps on some condition, and does no more.
    Roll,
    /// It has at most one move, which it is quicker to make than to list.
    Single,
    #[default]
    Other,
}

struct Generator {
    lower: Box<dyn Lowering<()>>,
    /// What follows each of the moves.
    then: Option<Then>,
    compiled: PerMover<{ Purpose::COUNT }>,
}

/// What Rust code wants of a generator. Each has a function of its own, and all come from the one lowering.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    List,
    /// The number of moves that the meta rules allow.
    Count,
    /// Whether there is a move.
    Any,
    /// Whether there is a move that the meta rules allow.
    Legal,
    /// Whether there is a move to [`Ctx::target`].
    Reach,
    /// Makes the changes of all moves.
    Perform,
}

impl Purpose {
    const COUNT: usize = Self::Perform as usize + 1;
}

/// Some functions for each mover, which are compiled when they are first called.
#[derive(Default)]
pub(crate) struct PerMover<const N: usize>(OnceLock<Box<[[Lazy; N]]>>);

impl<const N: usize> PerMover<N> {
    #[inline(always)]
    pub(crate) fn get(&self, ctx: &Ctx, index: usize, compile: impl FnOnce() -> Compiled) -> &Compiled {
        let all = self.0.get_or_init(|| (0..ctx.game.players + 2).map(|_| [const { OnceLock::new() }; N]).collect());
        all[ctx.mover() as usize][index].get_or_init(|| Box::new(compile()))
    }
}

/// A rule that is evaluated after a move, and all of whose moves are then applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Then(pub(crate) u32);

pub(crate) struct Consequence {
    pub(crate) moves: Moves,
    /// In a simultaneous game, whether it waits until every player's move is applied.
    pub(crate) after_all_moves: bool,
    /// The values of `let` that it reads, and the variables in which its move leaves them.
    pub(crate) captures: Vec<(Binding, Var)>,
}

impl Moves {
    pub(crate) fn lowered(then: Option<Then>, reads: Reads, span: Span, lower: impl Lowering<()>) -> Self {
        let generator = Arc::new(Generator { lower: Box::new(lower), then, compiled: PerMover::default() });
        Self { generator, form: MovesForm::Other, reads, span }
    }

    #[must_use]
    pub(crate) fn of_form(self, form: MovesForm) -> Self {
        Self { form, ..self }
    }

    /// Writes the code that puts out the moves.
    pub(crate) fn lower(&self, c: &Code) {
        c.among_others(|| self.lower_alone(c));
    }

    /// Like [`Self::lower`], for a ludeme that has no other moves in a position where it has these.
    pub(crate) fn lower_alone(&self, c: &Code) {
        let Generator { lower, then, .. } = &*self.generator;
        let inlined = c.inline(&*self.generator, self.span, || match *then {
            Some(then) => c.with_consequence(then, || lower(c)),
            None => lower(c),
        });
        inlined.unwrap_or_else(|| self.call(c));
    }

    /// Like [`Self::lower`], by a call.
    pub(crate) fn call(&self, c: &Code) {
        let moves = self.clone();
        c.generate_alone([], move |ctx, []| {
            if ctx.descend(moves.span) {
                moves.generate(ctx);
            }
        });
    }

    /// The same moves as a function of their own, which `instrument` calls. Only games that are looked into have these.
    pub(crate) fn around(self, instrument: impl Fn(&mut Ctx, &Self) + Clone + Send + Sync + 'static) -> Self {
        Self::lowered(None, self.reads, self.span, move |c| {
            let (moves, instrument) = (self.clone(), instrument.clone());
            c.generate_alone([], move |ctx, []| instrument(ctx, &moves));
        })
    }

    /// Emits the moves, as far as they are wanted.
    #[inline]
    pub(crate) fn generate(&self, ctx: &mut Ctx) {
        match ctx.want() {
            Want::All => _ = self.run(ctx, Purpose::List),
            _ if ctx.enough() => {}
            Want::Any => {
                let is_found = self.run(ctx, Purpose::Any) != 0;
                ctx.note_answer(is_found);
            }
            Want::Reaching(site) => {
                let is_found = self.reaches(ctx, site);
                ctx.note_answer(is_found);
            }
        }
    }

    /// Whether there is a move to a site.
    #[inline]
    pub(crate) fn reaches(&self, ctx: &mut Ctx, site: i32) -> bool {
        let outer = std::mem::replace(&mut ctx.target, site);
        let is_found = self.run(ctx, Purpose::Reach) != 0;
        ctx.target = outer;
        is_found
    }

    /// Calls the function for a purpose. It gives 0 once the fuel is gone.
    #[inline]
    pub(crate) fn run(&self, ctx: &mut Ctx, purpose: Purpose) -> u64 {
        if ctx.has_failed() {
            return 0;
        }
        let compiled = self.generator.compiled.get(ctx, purpose as usize, || {
            let c = Code::new(ctx.game, Some(ctx.mover()));
            let result = c.serve(purpose, self);
            c.compile(result)
        });
        if !ctx.charge(compiled.cost, &self.span) {
            return 0;
        }
        let gathered = ctx.list.gathered.len();
        let result = compiled.function.run(ctx);
        ctx.list.gathered.truncate(gathered);
        result
    }
}
