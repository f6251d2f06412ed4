//! The Rust types that a ludeme's parameters may have.

use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use ludii_lang::{Diagnostic, Node, Span};

use super::types::Type;
use crate::builder::{Builder, Built};

/// A value that can be compiled from an argument.
pub(crate) trait Arg: Sized {
    const TYPE: Type;
    const OPTIONAL: bool = false;

    /// Compiles a node that fits [`Self::TYPE`].
    fn build(builder: &mut Builder, node: &Node) -> Built<Self>;

    /// Compiles what was bound to a parameter.
    fn bound(builder: &mut Builder, node: Option<&Node>) -> Built<Self> {
        match node {
            Some(node) => Self::build(builder, node),
            None => builder.fail("an argument is missing"),
        }
    }
}

/// A value that ludemes yield.
pub(crate) trait Class: Sized + 'static {
    /// The name in signatures.
    const NAME: &'static str;
    /// What may stand for a value besides a call.
    const LITERALS: &'static [Type] = &[];

    /// Compiles a node that fits one of [`Self::LITERALS`].
    fn literal(_: &mut Builder, node: &Node) -> Built<Self> {
        Err(unfit(node))
    }

    /// Completes a value once its ludeme is compiled, while the builder still knows what it reads.
    fn finish(self, _: &mut Builder) -> Built<Self> {
        Ok(self)
    }
}

impl<T: Class> Arg for T {
    const TYPE: Type = Type::Class { name: T::NAME, literals: T::LITERALS };

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        builder.compile(node)
    }
}

impl<T: Arg> Arg for Option<T> {
    const TYPE: Type = T::TYPE;
    const OPTIONAL: bool = true;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        T::build(builder, node).map(Some)
    }

    fn bound(builder: &mut Builder, node: Option<&Node>) -> Built<Self> {
        node.map(|node| T::build(builder, node)).transpose()
    }
}

impl<T: Arg> Arg for Vec<T> {
    const TYPE: Type = Type::Array(&T::TYPE);

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        // Whatever a ludeme does with an array, it may do with every item.
        builder.costs(node.items().len());
        node.items().iter().map(|item| T::build(builder, item)).collect()
    }
}

/// An argument of one of two types. The first is taken where both fit.
#[derive(Clone)]
pub(crate) enum Either<A, B> {
    First(A),
    Second(B),
}

impl<A: Arg, B: Arg> Arg for Either<A, B> {
    const TYPE: Type = Type::Either(&A::TYPE, &B::TYPE);

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        if builder.fits(node, &A::TYPE) {
            A::build(builder, node).map(Self::First)
        } else {
            B::build(builder, node).map(Self::Second)
        }
    }
}

/// One value, or an array of them.
pub(crate) struct OneOrMany<T>(pub(crate) Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Arg> Arg for OneOrMany<T> {
    const TYPE: Type = <Either<T, Vec<T>>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(Self(match Either::build(builder, node)? {
            Either::First(one) => vec![one],
            Either::Second(many) => many,
        }))
    }
}

/// An argument that is compiled only when its ludeme asks, because it names equipment that does not exist yet.
pub(crate) struct Later<T> {
    node: Rc<Node>,
    target: PhantomData<T>,
}

impl<T: Arg> Later<T> {
    pub(crate) fn compile(&self, builder: &mut Builder) -> Built<T> {
        T::build(builder, &self.node)
    }
}

impl<T> Clone for Later<T> {
    fn clone(&self) -> Self {
        Self { node: Rc::clone(&self.node), target: PhantomData }
    }
}

impl<T: Arg> Arg for Later<T> {
    const TYPE: Type = T::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(Self { node: builder.keep(node), target: PhantomData })
    }
}

/// A quoted string and its place.
#[derive(Clone)]
pub(crate) struct Text {
    pub(crate) text: Arc<str>,
    pub(crate) span: Span,
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Arg for Text {
    const TYPE: Type = Type::Text;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let text = node.string().ok_or_else(|| unfit(node))?;
        // Each player may get a copy.
        builder.spend(text.len() * (builder.players() + 2));
        Ok(Self { text: text.into(), span: node.span })
    }
}

/// Looks a symbol up among the words of a keyword type.
pub(crate) fn keyword<T: Copy>(names: &[(&str, T)], node: &Node) -> Built<T> {
    let symbol = node.symbol().unwrap_or_default();
    names
        .iter()
        .find(|(name, _)| super::matching::spells(symbol, name))
        .map(|&(_, value)| value)
        .ok_or_else(|| unfit(node))
}

/// The error for a node that reaches a type which it does not fit. Matching reports such nodes first.
pub(crate) fn unfit(node: &Node) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(node.span, "this argument does not fit here"))
}

keywords!(impl ludii_board::SiteType = "siteType");
keywords!(impl ludii_board::Relation = "relation");
keywords!(impl ludii_board::Direction = "absoluteDirection");
keywords!(impl ludii_board::RelativeDirection = "relativeDirection");
keywords!(impl ludii_board::Turtle = "walkStep");
