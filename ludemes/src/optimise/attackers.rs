//! Tabulates where a piece must stand to reach a site, so that a search for threats tries few pieces.
//!
//! The table follows the piece's paths on an empty board and ignores every condition, so it only ever says too much.

use std::sync::OnceLock;

use crate::eval::moves::MovesOp;
use crate::game::Game;
use crate::ludemes::movement::paths::PerSite;
use crate::prelude::*;
use crate::state::pieces::Row;

/// For each site, the words of the bitsets in which some components stand where their moves may end on it.
#[derive(Default)]
pub(crate) struct Attackers(OnceLock<Option<PerSite<Post>>>);

/// Some sites of one word, and the component that has to be on one.
struct Post {
    row: Row,
    word: u32,
    sites: u64,
}

impl Attackers {
    /// Keeps those of some sites from which a component may reach `target` with its moves, which are always the same.
    #[inline]
    pub(crate) fn narrow<'a>(
        &self,
        ctx: &Ctx,
        space: Space,
        moves: impl Iterator<Item = (u16, &'a Moves)>,
        target: i32,
        sites: &mut SiteSet,
    ) {
        if !space.is_on_board(target) {
            return;
        }
        let Some(posts) = self.0.get_or_init(|| tabulate(ctx.game, space, moves)) else { return };
        ctx.spend(posts.at(target).len());
        let mut found = SiteSet::filled(space.len().div_ceil(64), 0);
        let words = found.words_mut();
        for &Post { row, word, sites } in posts.at(target) {
            words[word as usize] |= sites & ctx.state.pieces.word(row, word as usize);
        }
        sites.intersect(words);
    }
}

fn tabulate<'a>(game: &Game, space: Space, moves: impl Iterator<Item = (u16, &'a Moves)>) -> Option<PerSite<Post>> {
    let mut posts: Vec<Vec<Post>> = (0..space.len()).map(|_| Vec::new()).collect();
    for (what, moves) in moves {
        game.affords(space.len() * (moves.bytes() / 8 + space.words().len() * size_of::<Post>())).then_some(())?;
        let mut origins = vec![SiteSet::new(); space.len()];
        let is_known = (0..space.len() as i32).all(|from| {
            let mut targets = SiteSet::new();
            moves.add_targets(game, what, from, &mut targets).is_some()
                && targets.iter().all(|to| origins.get_mut(to as usize).map(|sites| sites.insert(from)).is_some())
        });
        let (row, anywhere) = (Row::topped_by(space, game.players, what), space.board_sites());
        for (posts, origins) in posts.iter_mut().zip(&origins) {
            let patches = if is_known { origins } else { &anywhere }.patches();
            posts.extend(patches.into_iter().map(|(word, sites)| Post { row, word, sites }));
        }
    }
    Some(PerSite::new(space.len(), |site| std::mem::take(&mut posts[site as usize])))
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
