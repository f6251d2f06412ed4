//! Expressions that generate moves.

use super::Closure;
use super::output::Want;
use crate::declare::args::Class;
use crate::game::Game;
use crate::optimise::known::Known;
use crate::optimise::sampling::Schemes;
use crate::optimise::sampling::outline::Outline;
use crate::play::move_list::Frame;
use crate::prelude::*;

#[derive(Clone)]
pub(crate) struct Moves {
    pub(crate) op: MovesOp,
    /// What follows each of the moves.
    pub(crate) then: Option<Then>,
    /// The ticks of fuel that one evaluation takes, besides those of its operands.
    pub(crate) cost: u32,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
    /// See [`Self::width`].
    pub(crate) width: std::sync::OnceLock<Option<u32>>,
    pub(crate) schemes: Schemes,
}

#[derive(Clone)]
#[repr(u8)]
pub(crate) enum MovesOp {
    /// The moves of every part.
    All(Box<[Moves]>),
    If(Box<(Bool, Moves, Option<Moves>)>),
    /// The moves of the first part that has any.
    Priority(Box<[Moves]>),
    /// The moves after which a condition holds.
    Guarded(Box<(Moves, Bool)>),
    /// The second moves, each of which begins with all of the first.
    Follow(Box<[Moves; 2]>),
    Roll,
    /// One move, and the code that does at once what performing it would.
    Immediate(Box<[Closure<()>; 2]>),
    Generator(Arc<dyn Generator>),
    Custom(Closure<()>),
}

/// A generator that can also try a single candidate, which lets random play draw a move without listing them all.
///
/// Candidates are numbered, and each yields at most one move. Together they yield exactly the moves of `generate`.
pub(crate) trait Generator: Send + Sync {
    fn generate(&self, ctx: &mut Ctx);

    /// A bound on the number of candidates in any position, if there is one.
    fn width(&self, _: &Game) -> Option<u32> {
        None
    }

    /// Tries one candidate below [`Self::width`]. The default suits a width of 1.
    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        if nth == 0 {
            self.generate(ctx);
        }
    }

    /// The shape of the moves. `what` is the component on `(from)`, if that is known.
    fn outline<'s>(&'s self, _: Known<'s>, _what: Option<u16>) -> Option<Outline<'s>> {
        None
    }

    /// The number of candidates of [`Outline::Counted`].
    fn choices(&self, _: &mut Ctx) -> usize {
        0
    }

    /// Tries one candidate of [`Outline::Sites`], [`Outline::Pairs`] or [`Outline::Counted`]. It may set any binding.
    fn attempt(&self, _: &mut Ctx, _origin: i32, _choice: i32) {}

    /// Whether an origin of [`Outline::Pairs`] may have moves. If so, it leaves the bindings as the destinations see them.
    fn departs(&self, _: &mut Ctx, _origin: i32) -> bool {
        true
    }

    /// Tries one path of [`Outline::Routes`], which `is_sifted` if it has passed exact sieves. It may set any binding.
    fn travel(&self, _: &mut Ctx, _path: &[u32], _is_sifted: bool) {}

    /// Whether a path of [`Outline::Routes`] has no conditions to meet but those that its sieves stand for.
    fn trusts_sieves(&self) -> bool {
        false
    }

    /// Whether it only emits moves of its own, and neither passes on those of others nor puts frames around them.
    fn is_plain(&self) -> bool {
        false
    }

    /// Does at once what performing all the moves would, unless it tells that it cannot.
    fn perform(&self, _: &mut Ctx) -> bool {
        false
    }

    /// Adds every site on which a move of the component `what` from `(from)` could end, or fails if that is unknown.
    fn add_targets(&self, _: &Game, _what: u16, _from: i32, _targets: &mut SiteSet) -> Option<()> {
        None
    }
}

/// One move that has no sites, and the one change that it makes.
pub(crate) struct Effect<F>(pub(crate) Head, pub(crate) F);

impl<F: Fn(&mut Ctx) -> Action + Send + Sync> Generator for Effect<F> {
    fn generate(&self, ctx: &mut Ctx) {
        let action = self.1(ctx);
        ctx.emit_one(self.0, action);
    }

    fn width(&self, _: &Game) -> Option<u32> {
        Some(1)
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn perform(&self, ctx: &mut Ctx) -> bool {
        let action = self.1(ctx);
        ctx.perform_action(action);
        true
    }
}

/// The code of a generator that [is plain](Generator::is_plain).
pub(crate) struct Plain<F>(pub(crate) F);

impl<F: Fn(&mut Ctx) + Send + Sync> Generator for Plain<F> {
    fn generate(&self, ctx: &mut Ctx) {
        self.0(ctx);
    }

    fn is_plain(&self) -> bool {
        true
    }
}

/// A rule that is evaluated after a move, and all of whose moves are then applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Then(pub(crate) u32);

class!(Then = "then");

pub(crate) struct Consequence {
    pub(crate) moves: Moves,
    /// In a simultaneous game, whether it waits until every player's move is applied.
    pub(crate) after_all_moves: bool,
}

impl Moves {
    /// The moves that are left once the conditions around them are tested, if there are any.
    #[inline(always)]
    pub(crate) fn branch(&self, ctx: &mut Ctx) -> Option<&Self> {
        let mut moves = self;
        while let (MovesOp::If(parts), None) = (&moves.op, moves.then) {
            moves = if parts.0.eval(ctx) { &parts.1 } else { parts.2.as_ref()? };
        }
        Some(moves)
    }

    /// Emits the moves.
    #[inline]
    pub(crate) fn generate(&self, ctx: &mut Ctx) {
        match self.then {
            _ if !ctx.charge(self.cost as usize, &self.span) => {}
            None => self.op.generate(ctx),
            Some(then) => ctx.framed(Frame::Then(then), |ctx| self.op.generate(ctx)),
        }
    }
}

impl MovesOp {
    pub(crate) fn generate(&self, ctx: &mut Ctx) {
        match self {
            Self::All(parts) => {
                for part in parts {
                    if ctx.enough() {
                        break;
                    }
                    part.generate(ctx);
                }
            }
            Self::If(parts) => {
                if parts.0.eval(ctx) {
                    parts.1.generate(ctx);
                } else if let Some(otherwise) = &parts.2 {
                    otherwise.generate(ctx);
                }
            }
            // Generators leave out what cannot reach the site, so whether a part has moves is a question of its own.
            Self::Priority(parts) if matches!(ctx.want(), Want::Reaching(_)) => {
                if let [first @ .., last] = &**parts {
                    first.iter().find(|part| ctx.has_move(part)).unwrap_or(last).generate(ctx);
                }
            }
            Self::Priority(parts) => {
                for part in parts {
                    if ctx.yields(|ctx| part.generate(ctx)) {
                        break;
                    }
                }
            }
            Self::Guarded(parts) if ctx.testing_threats && parts.1.holds_without_threats() => parts.0.generate(ctx),
            Self::Guarded(parts) => {
                let candidates = ctx.collect(&parts.0);
                ctx.retain(candidates, |ctx, listed| ctx.holds_after(listed, &parts.1));
            }
            Self::Follow(parts) => ctx.follow(&parts[0], &parts[1]),
            Self::Roll => {
                let mark = ctx.mark();
                ctx.roll(Ctx::act);
                ctx.emit(Head::EFFECT, mark);
            }
            Self::Generator(generator) => generator.generate(ctx),
            Self::Immediate(code) => code[0](ctx),
            Self::Custom(rule) => rule(ctx),
        }
    }
}

impl Class for Moves {
    const NAME: &'static str = "moves";

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let moves = builder.meter_moves(Self { reads: builder.all_reads() | self.reads, ..self });
        Ok(builder.trace_moves(moves))
    }
}

/// One of some candidates, or all of them.
#[inline]
pub(crate) fn pick<T>(candidates: &[T], nth: Option<u32>) -> &[T] {
    nth.map_or(candidates, |nth| candidates.get(nth as usize..=nth as usize).unwrap_or(&[]))
}
