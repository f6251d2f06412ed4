//! What a viewer sees of a position.

use std::collections::BTreeMap;

use super::{PieceView, SiteId, Viewer};
use crate::equipment::ContainerKind;
use crate::equipment::dice::Die;
use crate::eval::output::Actions;
use crate::play::move_list::FrameId;
use crate::prelude::*;
use crate::{Fault, Game, Move, MoveList, State};

/// A position as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observation {
    /// The pieces on each occupied site, from the bottom up. Dice are left out.
    pub sites: BTreeMap<SiteId, Vec<PieceView>>,
    /// The dice, in the order of their sites.
    pub dice: Vec<DieView>,
    /// Each player's score, the first player's first, if the game has scores.
    pub scores: Option<Vec<i32>>,
    /// What else a card game shows everybody, by name: the pot, the trump, stakes and visible variables that are set.
    pub counters: Vec<(Arc<str>, Arc<str>)>,
    /// The player to move, or `None` when the game is over.
    pub mover: Option<usize>,
    /// The move that led here.
    pub last_move: Option<LastMove>,
}

/// A die as it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DieView {
    /// The pips on the face that is up.
    pub pips: i32,
    /// Whether the mover has just rolled it. Otherwise it shows an earlier roll.
    pub is_fresh: bool,
    /// Whether a move has used it up.
    pub is_used: bool,
}

/// Who made a move, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastMove {
    /// The player, counted from 1.
    pub player: usize,
    /// The site where it began, if it had one.
    pub from: Option<SiteId>,
    /// The site where it ended, if it had one.
    pub to: Option<SiteId>,
}

impl Game {
    /// What a viewer sees of a position. It fails only if listing the moves does, which shows a pending roll.
    pub fn observe(&self, state: &State, viewer: Viewer) -> Result<Observation, Fault> {
        if self.series.is_some() {
            return self.current(state).observe(state, viewer);
        }
        let eyes = self.eyes(viewer);
        let pieces = |SiteId(slot)| -> Vec<_> {
            self.seen_stack(state, slot, eyes).into_iter().map(|seen| self.piece_view(seen)).collect()
        };
        let sites = state.pieces.slots().map(SiteId).filter(|&site| self.container_kind(site) != ContainerKind::Dice);
        let ends = self.ends_of(state.turn.last);
        let is_secret = ends.iter().flatten().any(|site| self.seen(state.pieces.top(site.0), eyes).is_none());
        let [from, to] = if is_secret { [None; 2] } else { ends };
        let counters = self.cards.counters.iter().filter(|counter| state.get(counter.1) != OFF);
        Ok(Observation {
            sites: sites.map(|site| (site, pieces(site))).filter(|(_, pieces)| !pieces.is_empty()).collect(),
            counters: counters.map(|(name, var)| (name.clone(), self.value_text(state.get(*var)))).collect(),
            dice: self.see_dice(state)?,
            scores: self.stores.scores.map(|_| (1..=self.players).map(|player| self.score(state, player)).collect()),
            mover: self.mover(state),
            last_move: (state.turn.moves > 0).then_some(LastMove { player: state.turn.last.mover.into(), from, to }),
        })
    }

    /// A roll that is made while moves are listed is not in the state yet: each of the moves carries it.
    fn see_dice(&self, state: &State) -> Result<Vec<DieView>, Fault> {
        let (dice, mut moves) = (&self.equipment.dice.all, MoveList::new());
        if self.traits.lists_by_chance && !dice.is_empty() {
            self.legal_moves(state, &mut moves)?;
        }
        Ok(self.dice_among(state, &moves).collect())
    }

    /// The dice as they lie, or as all of a position's legal moves roll them.
    pub(crate) fn dice_among(&self, state: &State, moves: &MoveList) -> impl Iterator<Item = DieView> {
        let see = move |(index, die): (usize, &Die)| {
            let mut faces = moves.iter().map(|listed| listed.face_rolled(index));
            let rolled = faces.next().flatten().filter(|&first| faces.all(|face| face == Some(first)));
            let face = rolled.unwrap_or(state.pieces.top(die.slot).state);
            let pips = die.faces.get(usize::from(face)).copied().unwrap_or(0);
            DieView { pips, is_fresh: rolled.is_some(), is_used: rolled.is_none() && state.get(die.unused) != pips }
        };
        self.equipment.dice.all.iter().enumerate().map(see)
    }
}

impl Move<'_> {
    /// All that the move does, in order.
    pub(super) fn actions(self) -> Actions {
        let mut actions = Actions::new();
        self.list.flatten(self.listed, FrameId::default(), &mut actions);
        actions
    }

    /// The face that a die shows before the move does anything of its own.
    fn face_rolled(self, index: usize) -> Option<u16> {
        self.actions().into_iter().find_map(|action| match action {
            Action::TurnDie { die, face } if usize::from(die) == index => Some(face),
            _ => None,
        })
    }
}
