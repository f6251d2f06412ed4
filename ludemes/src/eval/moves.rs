//! Expressions that generate moves.

use super::Closure;
use crate::declare::args::Class;
use crate::game::Game;
use crate::optimise::masking::Mask;
use crate::play::move_list::Frame;
use crate::prelude::*;

#[derive(Clone)]
pub(crate) struct Moves {
    pub(crate) op: MovesOp,
    /// What follows each of the moves.
    pub(crate) then: Option<Then>,
    pub(crate) reads: Reads,
    pub(crate) span: Span,
    /// Whether some of the moves have an `ifAfterwards:` that can wait until they are listed.
    pub(crate) is_guarded: bool,
    /// See [`Self::width`].
    pub(crate) width: std::sync::OnceLock<Option<u32>>,
}

#[derive(Clone)]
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

    /// For a generator that loops over sites: those sites, and a bound on the candidates of each.
    fn spread(&self, _: &mut Ctx) -> Option<(SiteSet, u32)> {
        None
    }

    /// Tries one candidate, or all, of one of the sites of [`Self::spread`].
    fn generate_at(&self, _: &mut Ctx, _site: i32, _nth: Option<u32>) {}

    /// Drops sites of [`Self::spread`] that are quickly seen to have no move.
    fn narrow(&self, _: &mut Ctx, _sites: &mut SiteSet) {}

    /// Whether [`Self::origins`] can rule anything out.
    fn has_origins(&self) -> bool {
        false
    }

    /// A superset of the sites `(from)` from which the component `what` has a move.
    fn origins(&self, _: &mut Ctx, _what: u16) -> Mask {
        Mask::MAX
    }

    /// Adds every site on which a move of the component `what` from `(from)` could end, or fails if that is unknown.
    fn add_targets(&self, _: &Game, _what: u16, _from: i32, _targets: &mut SiteSet) -> Option<()> {
        None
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
    /// Emits the moves.
    #[inline]
    pub(crate) fn generate(&self, ctx: &mut Ctx) {
        match self.then {
            None => self.op.generate(ctx),
            Some(then) => ctx.framed(Frame::Then(then), |ctx| self.op.generate(ctx)),
        }
    }
}

impl MovesOp {
    pub(crate) fn is_guarded(&self) -> bool {
        match self {
            Self::All(parts) | Self::Priority(parts) => parts.iter().any(|part| part.is_guarded),
            Self::If(parts) => parts.1.is_guarded || parts.2.as_ref().is_some_and(|other| other.is_guarded),
            Self::Guarded(_) => true,
            _ => false,
        }
    }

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
        Ok(builder.trace_moves(Self { reads: builder.all_reads() | self.reads, ..self }))
    }
}

/// One of some candidates, or all of them.
#[inline]
pub(crate) fn pick<T>(candidates: &[T], nth: Option<u32>) -> &[T] {
    nth.map_or(candidates, |nth| candidates.get(nth as usize..=nth as usize).unwrap_or(&[]))
}
