//! A game in progress, with all that each player has observed of it.

use super::evidence::Checkpoint;
use super::log::Happening;
use super::mask::Eyes;
use super::percept::{Act, Percept, Snapshot};
use super::record::Record;
use crate::eval::prelude::*;
use crate::state::key::digest;
use crate::view::Viewer;
use crate::{Chance, Fault, Game, Move, MoveList, State};

/// A position together with how it came about, from which each player's knowledge follows.
///
/// It plays exactly as a [`State`] does, with the same draws. A clone shares the past, so it costs no more than a clone
/// of the position.
#[derive(Clone, Debug)]
pub struct History {
    state: State,
    pub(super) last: Arc<Step>,
}

/// The start of a game, or one move.
#[derive(Debug)]
pub(super) struct Step {
    pub(super) previous: Option<Arc<Step>>,
    /// The number of moves up to and including this one.
    pub(super) number: usize,
    pub(super) record: Record,
    /// A digest of what each viewer has observed so far: a spectator, and then each player.
    pub(super) keys: SmallVec<[u64; 5]>,
    /// Whether everybody has seen all that has happened so far, or will once the moves of this round are unsealed.
    is_open: bool,
    /// Whether the step changed a rank, a score or a counter in a game that conceals anything.
    pub(super) changes_figures: bool,
    pub(super) checkpoint: Option<Box<Checkpoint>>,
    /// Where a [guess](History::guessed) begins: the real past, and the player who has made the guess.
    guessed_from: Option<(Arc<Step>, usize)>,
}

impl History {
    /// Starts a game.
    pub fn start(game: &Game, chance: &mut impl Chance) -> Result<Self, Fault> {
        let mut state = State::default();
        let last = Arc::new(Step::make(game, &mut state, None, chance)?);
        Ok(Self { state, last })
    }

    /// Makes a move. After a fault the history is no longer meaningful.
    ///
    /// # Panics
    ///
    /// May panic if the history belongs to another game, or if the move was not listed for its position.
    pub fn apply(&mut self, game: &Game, chosen: Move, chance: &mut impl Chance) -> Result<(), Fault> {
        let before = (game.conceals() || game.has_chance()).then(|| (self.state.clone(), self.is_known()));
        let mut step = Step::make(game, &mut self.state, Some((&self.last, chosen)), chance)?;
        if let Some((before, was_known)) = before.filter(|_| !step.leaves_known(&self.state)) {
            step.changes_figures =
                game.conceals() && game.shown_variables(Eyes(0)).any(|var| before.get(var) != self.state.get(var));
            step.checkpoint = Checkpoint::before(game, &step, before, was_known);
        }
        self.last = Arc::new(step);
        Ok(())
    }

    /// Goes on from a position that a player, counted from 1, cannot tell from this one, such as a [sample](crate::Sampler).
    ///
    /// That player remembers what they did. The others remember what a spectator does, and what they see now. The result
    /// has information keys and tensors, but no events, and cannot be sampled.
    pub fn guessed(&self, game: &Game, state: State, player: usize) -> Self {
        let mut moves = MoveList::new();
        game.complete_listing(&state, &mut moves);
        let key = |viewer: usize| {
            let mut snapshot = Snapshot::default();
            snapshot.take(game.current(&state), &state, &moves, game.eyes(Viewer::Player(viewer)));
            if [0, player].contains(&viewer) {
                self.information_key(viewer)
            } else {
                digest((self.last.keys[0], viewer, snapshot))
            }
        };
        let (previous, record, is_open, changes_figures, checkpoint) = Default::default();
        let (number, keys, guessed_from) =
            (self.last.number, (0..=game.players).map(key).collect(), Some((Arc::clone(&self.last), player)));
        let last =
            Arc::new(Step { previous, number, record, keys, is_open, changes_figures, checkpoint, guessed_from });
        Self { state, last }
    }

    /// The mover of each move from the latest back, with what a viewer saw of it. The viewer is a player, or 0.
    pub(crate) fn seen_moves(&self, game: &Game, viewer: usize) -> impl Iterator<Item = (u8, Option<Head>)> {
        let steps = std::iter::successors(Some((&*self.last, viewer)), |&(step, viewer)| match &step.guessed_from {
            Some((real, player)) => Some((&**real, if viewer == *player { viewer } else { 0 })),
            None => Some((step.previous.as_deref()?, viewer)),
        });
        steps.flat_map(move |(Step { record, .. }, viewer)| {
            let unsealed = record.happenings.iter().rev().filter_map(move |happening| match *happening {
                Happening::Unsealed(head) => Some((head.mover, Some(game.unsealed_head(head)))),
                _ => None,
            });
            unsealed.chain(record.choice.map(|choice| match game.act(choice, game.eyes(Viewer::Player(viewer))) {
                Act::Secret(mover) => (mover, None),
                Act::Faceless(head) | Act::Seen(head, _) => (head.mover, Some(head)),
            }))
        })
    }

    /// The true position, with everything that is hidden.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The number of moves that have been applied.
    pub fn moves(&self) -> usize {
        self.last.number
    }

    /// Whether the position follows from what everybody has seen: nothing is out of sight, and chance has only rolled
    /// dice in the open.
    pub fn is_known(&self) -> bool {
        self.last.leaves_known(&self.state)
    }

    /// The key of the information state of a player, counted from 1; any other number gives a spectator's.
    ///
    /// Two histories of a game have the same key for a player if that player observed the same in both, and otherwise
    /// different ones but for the chance that two 64-bit hashes collide. Keys may change between releases.
    pub fn information_key(&self, player: usize) -> u64 {
        self.last.keys.get(player).copied().unwrap_or(self.last.keys[0])
    }

    /// The steps from the latest back to the start.
    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.last.and_earlier()
    }
}

impl Step {
    /// Starts a game, or makes a move after a step.
    fn make(
        game: &Game,
        state: &mut State,
        sequel: Option<(&Arc<Self>, Move)>,
        chance: &mut dyn Chance,
    ) -> Result<Self, Fault> {
        let ((previous, chosen), mut moves) = (sequel.unzip(), MoveList::new());
        let record = game.record_step(state, chosen, chance, None, &mut moves)?;
        // Of a sealed move the others only ever see the head.
        let is_sealed = record.choice.is_some_and(|choice| choice.is_sealed);
        let is_ambiguous = is_sealed && chosen.is_some_and(|chosen| chosen.duplicates().count() > 1);
        let is_open = previous.is_none_or(|step| step.is_open)
            && !(game.cards.are_hidden || game.masks.are_set || is_ambiguous)
            && game.shows_draws(&record, state, &mut moves);
        let earlier = |viewer: usize| previous.map_or(viewer as u64, |step| step.keys[viewer]);
        let keys = if is_open && !game.may_seal() {
            let seen = digest((record.choice.map(|choice| (choice.head, choice.nth)), &record.draws));
            (0..=game.players).map(|viewer| digest((earlier(viewer), seen))).collect()
        } else {
            game.complete_listing(state, &mut moves);
            let mut percept = Percept::default();
            let key = |viewer| {
                percept.observe(game, &record, state, &moves, game.eyes(Viewer::Player(viewer)));
                digest((earlier(viewer), &percept))
            };
            (0..=game.players).map(key).collect()
        };
        let number = previous.map_or(0, |step| step.number + 1);
        Ok(Self {
            previous: previous.cloned(),
            number,
            record,
            keys,
            is_open,
            changes_figures: false,
            checkpoint: None,
            guessed_from: None,
        })
    }

    /// Whether everybody knows `state`, which the step has led to.
    fn leaves_known(&self, state: &State) -> bool {
        self.is_open && state.sealed.is_empty()
    }

    /// This step, and those before it back to the start.
    pub(super) fn and_earlier(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |step| step.previous.as_deref())
    }
}

impl Drop for Step {
    /// Frees a long past in a loop, where recursion would overflow the stack.
    fn drop(&mut self) {
        let mut previous = self.previous.take();
        while let Some(mut step) = previous.and_then(Arc::into_inner) {
            previous = step.previous.take();
        }
    }
}

impl Game {
    /// Whether any rule draws by chance, other than to settle a card.
    pub(super) fn has_chance(&self) -> bool {
        let mut games = self.series.iter().flat_map(|series| &series.0).map(|round| &round.game);
        self.traits.has_chance || games.any(Self::has_chance)
    }

    /// Whether the draws of a step, if it made any, were rolls of dice that everybody saw.
    fn shows_draws(&self, record: &Record, state: &State, moves: &mut MoveList) -> bool {
        let landed = record.happenings.iter().filter(|happening| matches!(happening, Happening::Landed { .. }));
        if record.draws.is_empty() || record.draws.len() == landed.count() {
            return true;
        }
        let (game, is_pending) = (self.current(state), !state.pending_draws.is_empty());
        if record.draws.len() != game.equipment.dice.all.len() || record.draws.iter().any(|draw| draw.die.is_none()) {
            return false;
        }
        self.complete_listing(state, moves);
        let dice = game.equipment.dice.all.iter().zip(game.dice_among(state, moves, Eyes(game.everybody().0)));
        dice.zip(&record.draws).all(|((die, seen), draw)| {
            seen.is_fresh == is_pending && die.faces.get(draw.value as usize) == Some(&seen.pips)
        })
    }
}
