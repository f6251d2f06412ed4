//! The position by which a game is laid out.

use std::collections::BTreeMap;

use ludii_ludemes::view::{PieceView, SiteId};

/// The pieces on each site as a game begins.
pub(crate) type Opening = BTreeMap<SiteId, Vec<PieceView>>;
