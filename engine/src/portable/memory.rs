//! Loads, stores and calls of scalars.

use super::code::{Evaluate, Operand, code, int, map, zip};
use crate::ir::Type;
use crate::machine::{Array, Element, Intrinsic, Plain};

/// Where the elements of an array lie.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) area: u8,
    offset: u32,
    stride: u32,
    len: u32,
}

impl Layout {
    pub(super) fn new(&Array { area, offset, stride, len, element, .. }: &Array) -> Self {
        Self { area, offset, stride, len: if element.bytes() == 0 { 0 } else { len } }
    }

    /// The offset of an element, if the index is in range.
    #[inline(always)]
    pub(super) fn locate(self, index: u64) -> Option<usize> {
        (index < self.len.into()).then(|| self.offset as usize + index as usize * self.stride as usize)
    }
}

pub(super) fn load(array: &Array, index: Operand) -> Operand {
    fn load<T: Plain>(layout: Layout, index: Operand, widen: impl Fn(T) -> u64 + Send + Sync + 'static) -> Operand {
        if let Operand::Constant(index) = index
            && let Some(offset) = layout.locate(index)
        {
            return code(move |frame| widen(frame.run.read(layout.area, offset)));
        }
        map(index, move |frame, index| layout.locate(index).map_or(0, |at| widen(frame.run.read(layout.area, at))))
    }
    let layout = Layout::new(array);
    match array.element {
        Element::U8 => load::<u8>(layout, index, u64::from),
        Element::I8 => load::<i8>(layout, index, |number| int(number.into())),
        Element::U16 => load::<u16>(layout, index, u64::from),
        Element::I16 => load::<i16>(layout, index, |number| int(number.into())),
        Element::I32 => load::<i32>(layout, index, int),
        Element::U64 | Element::Set { .. } => load::<u64>(layout, index, |word| word),
    }
}

pub(super) fn store(array: &Array, index: Operand, value: Operand) -> Operand {
    fn store<T: Plain>(
        layout: Layout,
        [index, value]: [Operand; 2],
        narrow: impl Fn(u64) -> T + Send + Sync + 'static,
    ) -> Operand {
        zip(index, value, move |frame, index, value| {
            if let Some(offset) = layout.locate(index) {
                frame.run.write(layout.area, offset, narrow(value));
            }
            0
        })
    }
    let (layout, operands) = (Layout::new(array), [index, value]);
    match array.element {
        Element::U8 | Element::I8 => store(layout, operands, |value| value as u8),
        Element::U16 | Element::I16 => store(layout, operands, |value| value as u16),
        Element::I32 => store(layout, operands, |value| value as i32),
        Element::U64 | Element::Set { .. } => store(layout, operands, |value| value),
    }
}

/// What an intrinsic has returned, without the bits that its type lacks.
#[inline(always)]
pub(super) fn normalise(result: Type, word: u64) -> u64 {
    match result {
        Type::Bool => u64::from(word != 0),
        Type::Int => int(word as i32),
        Type::Word => word,
        Type::Unit | Type::Set => 0,
    }
}

/// The most arguments that [`call`] takes.
pub(super) const MAX_ARGUMENTS: usize = 4;

/// Calls an intrinsic that neither takes nor gives a wide set.
pub(super) fn call(intrinsic: &Intrinsic, arguments: Vec<Operand>) -> Operand {
    let (intrinsic, result) = (intrinsic.clone(), intrinsic.result());
    let len = arguments.len().max(usize::from(result == Type::Set));
    code(move |frame| {
        let mut words = [0; MAX_ARGUMENTS];
        words.iter_mut().zip(&arguments).for_each(|(word, argument)| *word = argument.evaluate(frame));
        let word = frame.run.call(&intrinsic, &mut words[..len]);
        if result == Type::Set { words[0] } else { normalise(result, word) }
    })
}
