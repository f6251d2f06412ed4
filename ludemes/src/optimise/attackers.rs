//! Tabulates where a piece must stand to reach a site, so that a search for threats tries few pieces.
//!
//! The table follows the piece's paths on an empty board and ignores every condition, so it only ever says too much.

use std::sync::OnceLock;

use crate::eval::moves::MovesOp;
use crate::game::Game;
use crate::prelude::*;

/// For each component, and each site, the sites from which the component's moves may end there.
pub(crate) struct Attackers(Box<[OnceLock<Option<Vec<SiteSet>>>]>);

impl Attackers {
    pub(crate) fn new(components: usize) -> Self {
        Self((0..components).map(|_| OnceLock::new()).collect())
    }

    /// The sites from which `what` may reach `target` with `moves`, if that can be told.
    #[inline]
    pub(crate) fn of(&self, game: &Game, space: Space, what: u16, moves: &Moves, target: i32) -> Option<&SiteSet> {
        let tabulate = || {
            let mut origins = vec![SiteSet::new(); space.len()];
            for from in 0..space.len() as i32 {
                let mut targets = SiteSet::new();
                moves.add_targets(game, what, from, &mut targets)?;
                for to in targets.iter() {
                    origins.get_mut(to as usize)?.insert(from);
                }
            }
            Some(origins)
        };
        self.0[usize::from(what)].get_or_init(tabulate).as_ref()?.get(target as usize)
    }
}

impl Moves {
    /// Adds every site on which a move of the component `what` from `from` could end, or fails if that is unknown.
    fn add_targets(&self, game: &Game, what: u16, from: i32, targets: &mut SiteSet) -> Option<()> {
        let mut add = |part: &Self| part.add_targets(game, what, from, targets);
        match &self.op {
            _ if self.reads.any_of(Reads::CHANCE) => None,
            MovesOp::All(parts) | MovesOp::Priority(parts) => parts.iter().try_for_each(add),
            MovesOp::If(parts) => std::iter::once(&parts.1).chain(&parts.2).try_for_each(add),
            MovesOp::Guarded(parts) => add(&parts.0),
            MovesOp::Generator(generator) => generator.add_targets(game, what, from, targets),
            _ => None,
        }
    }
}

impl Bool {
    /// Whether this is true merely because nothing counts as threatened while threats are being looked for.
    pub(crate) fn holds_without_threats(&self) -> bool {
        match &self.op {
            BoolOp::Not(operand) => matches!(operand.op, BoolOp::Threatened(_)),
            BoolOp::All(operands) => operands.iter().all(Self::holds_without_threats),
            BoolOp::Any(operands) => operands.iter().any(Self::holds_without_threats),
            _ => false,
        }
    }
}
