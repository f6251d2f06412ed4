//! What code that runs or lowers rules needs. Ludemes take [`crate::prelude`], which adds the compiler.

pub(crate) use std::sync::Arc;

pub(crate) use ludii_board::{Direction, Relation, SiteType, Topology, Turtle};
pub(crate) use ludii_engine::ir::Value;
pub(crate) use ludii_engine::machine::Effects;
pub(crate) use ludii_engine::site_set::SiteSet;
pub(crate) use ludii_lang::{Diagnostic, Span};
pub(crate) use smallvec::{SmallVec, smallvec};

pub(crate) use crate::equipment::space::{Slot, Space};
pub(crate) use crate::eval::boolean::{Bool, Comparison};
pub(crate) use crate::eval::context::{Binding, Ctx};
pub(crate) use crate::eval::directions::Directions;
pub(crate) use crate::eval::int::{END, Field, INFINITY, Int, OFF};
pub(crate) use crate::eval::moves::{Moves, Then};
pub(crate) use crate::eval::reads::Reads;
pub(crate) use crate::eval::region::{Region, Sites};
pub(crate) use crate::eval::role::{Role, Who};
pub(crate) use crate::eval::values::{Float, Ints, Range, Values};
pub(crate) use crate::lower::code::Code;
pub(crate) use crate::lower::proposal::Proposal;
pub(crate) use crate::lower::tables::{int_table, set_table};
pub(crate) use crate::play::action::Action;
pub(crate) use crate::play::move_list::{Head, MoveKind};
pub(crate) use crate::state::pieces::Piece;
pub(crate) use crate::state::{List, Var};
