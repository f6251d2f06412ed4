//! Makes the types that rules run on into arguments: what may be written for each, and how it is completed.

use ludii_board::RelativeDirection;
use ludii_lang::{Kind, Node};

use crate::declare::args::{Arg, Class, unfit};
use crate::declare::types::Type;
use crate::eval::expr::Yielded;
use crate::game::{Ending, StartRule};
use crate::prelude::*;

keywords!(impl crate::hidden::mask::Aspect = "hiddenData");
keywords!(impl crate::play::repetition::Repetition = "repetition");

keywords! {
    enum Constant = "constant" { Off, End, Undefined, Infinity }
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

keywords! {
    enum Truth = "truth" { True, False }
}

impl Class for Bool {
    const NAME: &'static str = "boolean";
    const LITERALS: &'static [Type] = &[Truth::TYPE];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let truth = Truth::build(builder, node)?;
        Ok(builder.truth(truth == Truth::True))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let reads = if self.constant().is_some() { Reads::NOTHING } else { builder.all_reads() | self.reads };
        Ok(builder.fold_bool(self.written(reads, builder.span())))
    }
}

/// A truth that has to be known before play.
impl Arg for bool {
    const TYPE: Type = Bool::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let boolean = Bool::build(builder, node)?;
        builder.known(boolean.reads, node.span, |ctx| boolean.eval(ctx))
    }
}

impl Class for Region {
    const NAME: &'static str = "region";

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let reads = builder.all_reads() | self.reads;
        Ok(builder.fold_region(self.written(reads, builder.span())))
    }
}

impl Arg for Sites {
    const TYPE: Type = <Either<Int, Region>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(match Either::build(builder, node)? {
            Either::First(site) => Self::One(site),
            Either::Second(region) => Self::Many(region),
        })
    }
}

impl Class for Ints {
    const NAME: &'static str = "ints";
    const LITERALS: &'static [Type] = &[<Vec<Int>>::TYPE];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let items = <Vec<Int>>::build(builder, node)?;
        Ok(builder.listed_ints(items))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        Ok(builder.fold_ints(Self { reads: builder.all_reads() | self.reads, ..self }))
    }
}

impl Class for Float {
    const NAME: &'static str = "float";
    const LITERALS: &'static [Type] = &[Type::Decimal, Type::Integer];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        let value = match node.kind {
            Kind::Float(value) => value as f32,
            Kind::Int(value) => value as f32,
            _ => return Err(unfit(node)),
        };
        Ok(builder.pure_float(move |_| value))
    }

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        Ok(Self { reads: builder.all_reads() | self.reads, ..self })
    }
}

/// A fraction that has to be known before play.
impl Arg for f32 {
    const TYPE: Type = Float::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        let float = Float::build(builder, node)?;
        builder.known(float.reads, node.span, |ctx| float.eval(ctx))
    }
}

class!(Range = "range");

impl Class for Moves {
    const NAME: &'static str = "moves";

    fn finish(mut self, builder: &mut Builder) -> Built<Self> {
        self.reads = builder.all_reads() | self.reads;
        if builder.is_decision() {
            builder.game.decisions.push(self.clone());
        }
        Ok(builder.trace_moves(self))
    }
}

class!(Then = "then");

impl Class for Directions {
    const NAME: &'static str = "directions";
    const LITERALS: &'static [Type] = &[Direction::TYPE, RelativeDirection::TYPE];

    fn literal(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(match <Either<Direction, RelativeDirection>>::build(builder, node)? {
            Either::First(direction) => Self::one(direction),
            Either::Second(direction) => Self::relative(builder, vec![direction], Relation::Adjacent),
        })
    }
}

impl Directions {
    /// What [`Code::escape`] has to know of code that resolves them, as an argument of the ludeme being compiled.
    pub(crate) fn call(&self, builder: &Builder) -> (Effects, Reads) {
        match self {
            Self::Custom(_) if builder.all_reads().any_of(Reads::CHANCE) => (Effects::Appends, Reads::BINDINGS),
            Self::Custom(_) => (Effects::Reads, Reads::BINDINGS),
            _ => (Effects::Reads, Reads::NOTHING),
        }
    }

    /// Relative directions. Those that follow the last move are not a matter of the facing alone.
    pub(crate) fn relative(builder: &mut Builder, directions: Vec<RelativeDirection>, relation: Relation) -> Self {
        builder.reads(Reads::STATE);
        if !directions.iter().any(|&direction| follows_last_move(direction)) {
            return Self::Relative(directions.into(), relation);
        }
        builder.reads(Reads::LAST_MOVE);
        Self::Following(directions.into(), relation)
    }
}

fn follows_last_move(direction: RelativeDirection) -> bool {
    matches!(direction, RelativeDirection::SameDirection | RelativeDirection::OppositeDirection)
}

impl Class for StartRule {
    const NAME: &'static str = "startRule";

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let (cost, span) = (builder.cost() as usize, builder.span());
        Ok(Self(Arc::new(move |ctx| {
            if ctx.charge(cost, &span) {
                (self.0)(ctx);
            }
            // The rule takes the blame if the fuel ran out on its changes.
            ctx.charge(0, &span);
        })))
    }
}

class!(Ending = "end");
