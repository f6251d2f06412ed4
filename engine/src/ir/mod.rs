//! The intermediate representation: typed instructions in nested blocks.
//!
//! Each instruction defines one [`Temp`], which never changes, and which the rest of its block and the blocks inside
//! that may use. What has to change is a [`Local`], or lies in the machine's memory. Every operation is total: none traps,
//! and each says what it gives for an operand that is out of range.

mod builder;
pub(crate) mod constant;
mod text;
pub(crate) mod usage;
mod verify;
mod walk;
pub(crate) mod writes;

use std::sync::Arc;

pub use builder::Builder;
use smallvec::SmallVec;
pub use verify::verify;

use crate::machine::{Array, Intrinsic};
use crate::site_set::SiteSet;
pub use crate::types::Type;

/// The result of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Temp(pub(crate) u32);

/// A variable of one call. It starts as 0, false or empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local(pub(crate) u32);

/// Names the end of an [`Op::Scope`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(crate) u32);

/// A place in the source, as a number whose meaning the machine knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(pub u32);

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Value {
    Unit,
    Bool(bool),
    Int(i32),
    Word(u64),
    Temp(Temp),
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// The opposite of a `Bool`.
    Not,
    /// A `Bool` as 0 or 1, or the low half of a `Word`.
    ToInt,
    /// The bits of an `Int` as the low half of a `Word`.
    ToWord,
    /// The `Word` that has only the bit whose position is an `Int` modulo 64.
    Bit,
    /// The set of one `Int`, which is empty if no set can hold that.
    Single,
    /// The size of a set.
    Count,
    /// Whether a set is empty.
    IsEmpty,
    /// The lowest member of a set, or -1.
    First,
    /// The highest member of a set, or -1.
    Last,
}

/// An operation on two values. Both have one type unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// Of `Int`s or `Word`s.
    Add,
    /// Of `Int`s or `Word`s.
    Subtract,
    /// Of `Int`s or `Word`s.
    Multiply,
    /// The high half of the product of two `Word`s.
    MultiplyHigh,
    /// Of `Int`s, towards zero and wrapping. It is 0 for a divisor of 0.
    Divide,
    /// What [`Self::Divide`] leaves. It is 0 for a divisor of 0.
    Remainder,
    /// Of `Int`s.
    Min,
    /// Of `Int`s.
    Max,
    /// Bit by bit, of any type.
    And,
    /// Bit by bit, of any type.
    Or,
    /// Bit by bit, of any type.
    Xor,
    /// The bits of the first that the second lacks, of any type.
    Without,
    /// Of `Bool`s, `Int`s or `Word`s.
    Equal,
    /// Of `Int`s.
    Less,
    /// Of `Int`s without their signs, so that `Below(x, n)` tests `0 <= x < n`.
    Below,
    /// Whether a set, or the bits of an `Int`, hold an `Int`. It is false for one out of range.
    Contains,
    /// The member of a set that has an `Int` of lower ones, or -1.
    Nth,
    /// A set with an `Int`, which has to be a constant, added to each member. What leaves the range is lost.
    Shift,
}

/// Constants that are looked up by an `Int`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Table {
    /// Numbers, and the one for a key out of range.
    Ints(Box<[i32]>, i32),
    /// Sets. That of a key out of range is empty, and members that no set can hold are left out.
    Sets(Box<[SiteSet]>),
}

/// What an instruction does.
#[derive(Clone, Debug)]
pub enum Op {
    /// A constant set. Members that no set can hold are left out.
    Sites(Arc<SiteSet>),
    /// See [`Unary`].
    Unary(Unary, Value),
    /// See [`Binary`].
    Binary(Binary, Value, Value),
    /// The second value if the first holds, and otherwise the third.
    Select(Value, Value, Value),
    /// An entry of a table.
    Lookup(Arc<Table>, Value),
    /// An element of the machine's memory, or 0 or the empty set for an index out of range.
    Load(Array, Value),
    /// Sets the element at an index to a value. An index out of range changes nothing.
    Store(Array, Value, Value),
    /// The value of a local.
    Get(Local),
    /// Changes a local.
    Set(Local, Value),
    /// Calls into the machine.
    Call(Intrinsic, SmallVec<[Value; 4]>),
    /// Runs one of two blocks, and gives its result.
    If(Value, Box<[Block; 2]>),
    /// Runs a block that [`Self::Break`] may leave early. It gives nothing.
    Scope(Label, Block),
    /// Goes to the end of an enclosing scope. It ends its block, whose result then means nothing.
    Break(Label),
    /// Repeats a block until it breaks out.
    Loop(Block, Place),
    /// Runs a block for each member of a set.
    Each(Box<Each>),
    /// Draws uniformly among offers until one is taken. It is lowered before any back end sees it.
    Choose(Box<Choose>),
    /// A candidate of the innermost [`Self::Choose`], whose block runs only if it is drawn.
    ///
    /// The block takes the offer by breaking to a scope around the `Choose`. If it comes to its end the offer is withdrawn,
    /// and the machine has to be as it was. It reads no local that is set outside it while offers are made.
    Offer(Block),
}

/// A loop over a set.
#[derive(Clone, Debug)]
pub struct Each {
    /// The set, as it is when the loop begins.
    pub set: Value,
    /// The `Int` that stands for each member in the body.
    pub member: Temp,
    /// What is done for each.
    pub body: Block,
    /// Whether the members have to come in rising order. If not, the instructions of the body that have effects may also be
    /// given a loop each, and nested loops that are not ordered may be exchanged.
    pub is_ordered: bool,
    /// What is blamed if the fuel runs out.
    pub place: Place,
}

/// A random choice. Control goes on behind it if no offer is taken.
///
/// Whatever writes to the machine while offers are made leaves all that they read as it was. A `Choose` inside another
/// comes before any offer of the outer one.
#[derive(Clone, Debug)]
pub struct Choose {
    /// The code that makes the offers.
    pub offers: Block,
    /// What runs in place of the draw if there are too many offers to note.
    pub overflow: Block,
    /// What is blamed if the fuel runs out.
    pub place: Place,
}

/// An operation, and the name of what it gives.
#[derive(Clone, Debug)]
pub struct Inst {
    /// Its type is `Unit` if the operation gives nothing.
    pub result: Temp,
    /// The operation.
    pub op: Op,
}

/// Instructions that run in order.
#[derive(Clone, Debug)]
pub struct Block {
    /// The instructions.
    pub insts: Vec<Inst>,
    /// What the block gives.
    pub result: Value,
}

/// The code of one function. It takes its inputs from the machine's memory.
#[derive(Clone, Debug)]
pub struct Program {
    /// The number of words in a set.
    pub width: usize,
    /// The type of each temp.
    pub temps: Vec<Type>,
    /// The type of each local.
    pub locals: Vec<Type>,
    /// The number of labels.
    pub labels: u32,
    /// The code, and what the function gives.
    pub body: Block,
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Int(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Unit
    }
}

impl Value {
    /// The number, if this is a constant `Int`.
    pub fn as_int(self) -> Option<i32> {
        if let Self::Int(number) = self { Some(number) } else { None }
    }

    /// The truth, if this is a constant `Bool`.
    pub fn as_bool(self) -> Option<bool> {
        if let Self::Bool(truth) = self { Some(truth) } else { None }
    }
}
