//! The function that is being written, and what is known at the point that it has reached.

use ludii_engine::ir::Type;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;

use ludii_engine::Tier;
use ludii_engine::ir::{self, Place, Program};
use ludii_engine::machine::Intrinsic;
use ludii_engine::passes::{self, Runtime};
use ludii_lang::cancellation::checkpoint;

use super::effects::WaitingStack;
use super::machine::{self, Rules};
use super::sink::Output;
use crate::eval::prelude::*;
use crate::game::Game;

/// Past this many ludemes, or this depth of them, a function calls the rest in place of taking them in.
const MOST_INLINED: usize = 2500;
const DEEPEST_INLINED: usize = 48;
/// Once a game has this many instructions, further functions take in next to nothing, which bounds its memory.
const MOST_CODE: usize = 1_000_000;

/// The bindings that the code so far has set. The others are as the caller left them.
pub(super) type Scope = [Option<Value>; Binding::COUNT];

/// Writes some code. The sinks take it boxed, so that their own code exists once and not for each ludeme.
pub(super) type Writer<'a> = Box<dyn FnOnce() + 'a>;

/// What ludemes write their meaning to. It has the methods of [`ir::Builder`] too.
pub(crate) struct Code<'g> {
    ir: ir::Builder,
    pub(crate) game: &'g Game,
    /// The mover, in a function that is made for one.
    pub(super) mover: Cell<Option<i32>>,
    /// Whether it is a move of random play, which begins with no binding set and no look-ahead open.
    pub(super) is_outermost: bool,
    /// Whether that move is a sealed answer, which is kept and not yet made.
    pub(super) seals: bool,
    /// Whether it is written only to be measured.
    pub(super) is_trial: bool,
    pub(super) scope: Cell<Scope>,
    pub(super) piece: Cell<Option<KnownPiece>>,
    /// The bound of the tally that is about to be lowered. See [`Builder::tally`].
    pub(super) enough: Cell<Option<i32>>,
    pub(super) output: RefCell<Output>,
    pub(super) waiting: WaitingStack,
    /// The moves whose sites have been gathered. See [`Game::proposals`].
    pub(super) proposals: RefCell<Vec<Proposal>>,
    /// The ludemes that are being lowered, each within the one before: their addresses and places.
    open: RefCell<Vec<(usize, Span)>>,
    /// How many more ludemes may be taken in.
    pub(super) room: Cell<usize>,
    places: RefCell<Vec<Span>>,
}

/// What is known to be on top of a site of the board's default type.
#[derive(Clone, Copy)]
pub(crate) struct KnownPiece {
    pub(crate) site: Value,
    pub(crate) what: u16,
    /// If not, it may be another component that faces the same way.
    pub(crate) is_exact: bool,
}

/// A function that is ready to run.
pub(crate) struct Compiled {
    pub(crate) function: ludii_engine::Function<Rules>,
    /// The ticks of fuel for a call, besides those of its loops.
    pub(crate) cost: usize,
}

/// A function that is compiled when it is first called.
pub(crate) type Lazy = std::sync::OnceLock<Box<Compiled>>;

impl Deref for Code<'_> {
    type Target = ir::Builder;

    fn deref(&self) -> &ir::Builder {
        &self.ir
    }
}

impl<'g> Code<'g> {
    pub(crate) fn new(game: &'g Game, mover: Option<i32>) -> Self {
        Self {
            ir: ir::Builder::new(game.set_width(), game.passes),
            game,
            mover: Cell::new(mover),
            is_outermost: false,
            seals: false,
            is_trial: false,
            scope: Cell::default(),
            piece: Cell::default(),
            enough: Cell::default(),
            output: RefCell::default(),
            waiting: RefCell::default(),
            proposals: RefCell::default(),
            open: RefCell::default(),
            room: Cell::new(if game.code_size.load(Relaxed) < MOST_CODE { MOST_INLINED } else { 4 }),
            places: RefCell::default(),
        }
    }

    /// The optimised program.
    pub(crate) fn into_program(self, result: Value) -> Program {
        let places = self.places.into_inner();
        let refill = Intrinsic::new::<Rules>("refill", Effects::Writes, Type::Bool, move |ctx, words| {
            ctx.refill(places.get(words[0] as u32 as usize)).into()
        })
        .rare();
        let runtime = Runtime { fuel: machine::FUEL, refill, seed: machine::SEED, offers: machine::OFFER_ROOM };
        passes::compile(self.ir.finish(result), self.game.passes, &runtime)
    }

    pub(crate) fn compile(self, result: Value) -> Compiled {
        let tier = if self.game.is_complete { self.game.tier } else { Tier::Portable };
        self.game.code_size.fetch_add(self.size(), Relaxed);
        let program = self.into_program(result);
        Compiled { cost: program.price(), function: ludii_engine::Function::new(program, tier) }
    }

    /// Lowers a ludeme in place, unless it calls itself or the function has grown too large.
    pub(crate) fn inline<T, R>(&self, rule: &R, span: Span, lower: impl FnOnce() -> T) -> Option<T> {
        let address = std::ptr::from_ref(rule).addr();
        let is_open = self.open.borrow().iter().any(|open| open.0 == address);
        if is_open || self.room.get() == 0 || self.open.borrow().len() >= DEEPEST_INLINED {
            return None;
        }
        checkpoint();
        self.room.update(|room| room - 1);
        self.open.borrow_mut().push((address, span));
        let lowered = lower();
        self.open.borrow_mut().pop();
        Some(lowered)
    }

    /// Where the ludeme being lowered is written.
    pub(crate) fn span(&self) -> Span {
        self.open.borrow().last().map_or(self.game.span, |open| open.1)
    }

    /// The ludeme being lowered, for a loop to blame.
    pub(crate) fn place(&self) -> Place {
        let mut places = self.places.borrow_mut();
        places.push(self.span());
        Place(places.len() as u32 - 1)
    }

    /// The value of a binding such as `(to)`.
    pub(crate) fn bound(&self, binding: Binding) -> Value {
        match self.scope.get()[binding as usize] {
            Some(value) => value,
            None if self.is_outermost => OFF.into(),
            None => self.load(machine::BINDINGS, binding as i32),
        }
    }

    /// Lowers `rule` with a binding set.
    pub(crate) fn with<T>(&self, binding: Binding, value: impl Into<Value>, rule: impl FnOnce() -> T) -> T {
        let mut scope = self.scope.get();
        scope[binding as usize] = Some(value.into());
        self.in_scope(scope, rule)
    }

    /// Lowers `rule` with some bindings set to the values of variables.
    pub(crate) fn restoring(&self, bindings: impl IntoIterator<Item = (Binding, Var)>, rule: impl FnOnce()) {
        let mut scope = self.scope.get();
        bindings.into_iter().for_each(|(binding, var)| scope[binding as usize] = Some(self.variable(var)));
        self.in_scope(scope, rule);
    }

    pub(super) fn in_scope<T>(&self, scope: Scope, rule: impl FnOnce() -> T) -> T {
        let outer = self.scope.replace(scope);
        let result = rule();
        self.scope.set(outer);
        result
    }

    /// Lowers `rule` knowing what is on a site, if anything is known.
    pub(crate) fn knowing(&self, piece: Option<KnownPiece>, rule: impl FnOnce()) {
        let outer = self.piece.replace(piece);
        rule();
        self.piece.set(outer);
    }

    pub(crate) fn known_piece(&self, space: Space, site: Value) -> Option<KnownPiece> {
        self.piece.get().filter(|known| known.site == site && space.is_default())
    }

    /// A condition that is true when it is left out.
    pub(crate) fn allows(&self, condition: &Option<Bool>) -> Value {
        condition.as_ref().map_or(true.into(), |condition| condition.lower(self))
    }

    /// A condition that is false when it is left out.
    pub(crate) fn affirms(&self, condition: &Option<Bool>) -> Value {
        condition.as_ref().map_or(false.into(), |condition| condition.lower(self))
    }

    /// A number that has a default.
    pub(crate) fn int_or(&self, number: &Option<Int>, default: i32) -> Value {
        number.as_ref().map_or(default.into(), |number| number.lower(self))
    }
}

impl Game {
    /// The words of a set of sites in lowered rules: enough for every type of site that the description mentions, and for
    /// the faces of its cards.
    pub(crate) fn set_width(&self) -> usize {
        let equipment = &self.equipment;
        let counts = self.traits.site_types.iter().map(|&site_type| equipment.board.count(site_type));
        let spaces = equipment.spaces().map(Space::len);
        let faces = self.cards.exist().then_some(equipment.components.len());
        counts.chain(spaces).chain(faces).fold(equipment.site_count(), usize::max).div_ceil(64).max(1)
    }
}
