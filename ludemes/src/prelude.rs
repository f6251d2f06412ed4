//! What a file that declares ludemes needs.

pub(crate) use crate::builder::roles::WhoOrInt;
pub(crate) use crate::builder::{Builder, Built};
pub(crate) use crate::declare::args::{Either, Later, OneOrMany, Text};
pub(crate) use crate::eval::prelude::*;
pub(crate) use crate::lower::changes;
