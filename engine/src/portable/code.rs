//! Closures, their operands, and the frame that they work on.

use crate::machine::Run;

/// The state of one call. Its words start as an earlier call left them.
pub(super) struct Frame<'a> {
    pub(super) run: Run<'a>,
    pub(super) slots: &'a mut [u64],
    pub(super) sets: &'a mut [u64],
    /// A measure of the time spent so far.
    pub(super) steps: u64,
}

pub(super) type Code = Box<dyn Fn(&mut Frame<'_>) -> u64 + Send + Sync>;

/// Gives a scalar.
///
/// A statement gives 0 to go on, or else the depth of the scope that it breaks out of.
pub(super) enum Operand {
    Constant(u64),
    Slot(usize),
    Code(Code),
}

/// An operand whose shape may be known when a closure is compiled.
pub(super) trait Evaluate: Send + Sync + 'static {
    fn evaluate(&self, frame: &mut Frame<'_>) -> u64;
}

impl Evaluate for u64 {
    #[inline(always)]
    fn evaluate(&self, _: &mut Frame<'_>) -> u64 {
        *self
    }
}

pub(super) struct Slot(pub(super) usize);

impl Evaluate for Slot {
    #[inline(always)]
    fn evaluate(&self, frame: &mut Frame<'_>) -> u64 {
        frame.slots[self.0]
    }
}

impl Evaluate for Code {
    #[inline(always)]
    fn evaluate(&self, frame: &mut Frame<'_>) -> u64 {
        self(frame)
    }
}

impl Evaluate for Operand {
    #[inline(always)]
    fn evaluate(&self, frame: &mut Frame<'_>) -> u64 {
        // Testing in turn is quicker than the jump table that a `match` may become.
        if let Self::Code(code) = self {
            return code(frame);
        }
        match *self {
            Self::Slot(slot) => frame.slots[slot],
            Self::Constant(constant) => constant,
            Self::Code(_) => 0,
        }
    }
}

pub(super) fn code(closure: impl Fn(&mut Frame<'_>) -> u64 + Send + Sync + 'static) -> Operand {
    Operand::Code(Box::new(closure))
}

/// Compiles an expression once for each shape of an operand, whose name then stands for that shape.
macro_rules! specialise {
    ($operand:ident => $body:expr) => {
        match $operand {
            Operand::Constant($operand) => $body,
            Operand::Slot(slot) => {
                let $operand = Slot(slot);
                $body
            }
            Operand::Code($operand) => $body,
        }
    };
}

/// Applies a function to one operand.
pub(super) fn map(a: Operand, function: impl Fn(&mut Frame<'_>, u64) -> u64 + Send + Sync + 'static) -> Operand {
    specialise!(a => code(move |frame| {
        let a = a.evaluate(frame);
        function(frame, a)
    }))
}

/// Applies a function to two operands.
pub(super) fn zip(
    a: Operand,
    b: Operand,
    function: impl Fn(&mut Frame<'_>, u64, u64) -> u64 + Send + Sync + 'static,
) -> Operand {
    specialise!(a => specialise!(b => code(move |frame| {
        let (a, b) = (a.evaluate(frame), b.evaluate(frame));
        function(frame, a, b)
    })))
}

/// An `Int` as a scalar.
#[inline(always)]
pub(super) fn int(number: i32) -> u64 {
    u64::from(number as u32)
}
