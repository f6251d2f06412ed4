//! The services that work on a text as it is being typed. None needs it to parse, expand or compile.

pub(crate) mod completion;
mod cursor;
mod fitting;
pub(crate) mod hover;
pub(crate) mod navigation;
mod slots;
