//! Expressions that yield an integer.

use ludii_lang::{Kind, Node};

use super::expr::{Expr, Yielded};
use crate::declare::args::{Arg, Class};
use crate::declare::types::Type;
use crate::prelude::*;

/// No site, no piece or no value.
pub(crate) const OFF: i32 = -1;
/// The place just past the last site of a track.
pub(crate) const END: i32 = -2;
pub(crate) const INFINITY: i32 = 1_000_000_000;

keywords! {
    enum Constant = "constant" { Off, End, Undefined, Infinity }
}

pub(crate) type Int = Expr<i32>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum IntForm {
    Const(i32),
    Bound(Binding),
    Mover,
    Next,
    /// The owner of the top piece on the site that a binding names.
    OwnerAt(Space, Binding),
    /// See [`Builder::tally`].
    Tally,
    #[default]
    Other,
}

impl Yielded for i32 {
    type Form = IntForm;

    fn is_leaf(form: &IntForm) -> bool {
        matches!(form, IntForm::Const(_) | IntForm::Bound(_) | IntForm::Mover | IntForm::Next)
    }

    #[inline(always)]
    fn shortcut(form: &IntForm, ctx: &mut Ctx) -> Option<Self> {
        match *form {
            IntForm::Const(value) => Some(value),
            IntForm::Bound(binding) => Some(ctx.bound[binding]),
            IntForm::Mover => Some(ctx.mover()),
            IntForm::Next => Some(ctx.state.turn.next.into()),
            IntForm::OwnerAt(..) | IntForm::Tally | IntForm::Other => None,
        }
    }
}

/// One of the numbers that make up a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    What,
    Who,
    State,
    Value,
    Rotation,
    /// The size of the pile, or the height of the stack.
    Count,
}

impl Field {
    #[inline]
    pub(crate) fn of(self, piece: Piece) -> i32 {
        match self {
            Self::What => piece.what.into(),
            Self::Who => piece.who.into(),
            Self::State => piece.state.into(),
            Self::Value => piece.value,
            Self::Rotation => piece.rotation.into(),
            Self::Count => piece.count.into(),
        }
    }
}

impl Int {
    /// The value, if it is known before play.
    pub(crate) fn constant(&self) -> Option<i32> {
        if let IntForm::Const(value) = self.form { Some(value) } else { None }
    }

    /// Whether this is just the value of `binding`.
    pub(crate) fn is(&self, binding: Binding) -> bool {
        self.form == IntForm::Bound(binding)
    }
}

impl Builder {
    /// An expression that Rust works out from some numbers. It reads the state unless it is [`Effects::Pure`].
    pub(crate) fn computed<const N: usize, T: Yielded>(
        &mut self,
        effects: Effects,
        operands: [Int; N],
        code: impl Fn(&mut Ctx, [i32; N]) -> T + Send + Sync + 'static,
    ) -> Expr<T> {
        if !matches!(effects, Effects::Pure) {
            self.reads(Reads::STATE);
        }
        let (name, code) = (self.name(), Arc::new(code));
        self.pure(move |c| {
            let (operands, code) = (operands.each_ref().map(|operand| operand.lower(c)), Arc::clone(&code));
            c.intrinsic(name, effects, operands, move |ctx, numbers| code(ctx, numbers))
        })
    }
}

impl Class for Int {
    const NAME: &'static str = "int";
    const LITERALS: &'static [Type] = &[Type::Integer, Constant::TYPE];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let value = match node.kind {
            Kind::Int(value) => value,
            _ => match Constant::build(builder, node)? {
                Constant::Off | Constant::Undefined => OFF,
                Constant::End => END,
                Constant::Infinity => INFINITY,
            },
        };
        Ok(builder.constant(value))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let is_leaf = i32::is_leaf(&self.form);
        let reads = if is_leaf { self.reads } else { builder.all_reads() | self.reads };
        let int = self.written(reads, builder.span());
        Ok(if is_leaf { int } else { builder.fold_int(int) })
    }
}

/// An integer that has to be known before play.
impl Arg for i32 {
    const TYPE: Type = Int::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let int = Int::build(builder, node)?;
        int.constant().map_or_else(|| builder.known(int.reads, node.span, |ctx| int.eval(ctx)), Ok)
    }
}
