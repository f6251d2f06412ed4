//! A game in progress, with all that each player has observed of it.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::log::{Happening, Log, Spot};
use super::mask::Eyes;
use crate::prelude::*;
use crate::state::key::Digest;
use crate::state::turn::Players;
use crate::view::Viewer;
use crate::{Chance, Fault, Game, Move, State};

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
    previous: Option<Arc<Step>>,
    /// The number of moves up to and including this one.
    pub(super) number: usize,
    pub(super) record: Record,
    /// A digest of what each viewer observed of this step: a spectator, and then each player.
    pub(super) impressions: SmallVec<[u64; 5]>,
    /// The same for all the steps so far.
    keys: SmallVec<[u64; 5]>,
    /// The position before, if nothing that was hidden in it matters after this step.
    pub(super) restart: Option<State>,
}

/// What truly happened in a step.
#[derive(Debug, Default)]
pub(super) struct Record {
    pub(super) choice: Option<Choice>,
    pub(super) happenings: Vec<Happening>,
    /// The draws that settled no card.
    pub(super) draws: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) head: Head,
    /// How many moves before it in the list have the same head.
    pub(super) nth: usize,
    /// The players who did not see which move it was.
    pub(super) unseen: Players,
    /// The players who did not see what piece it moved.
    pub(super) faceless: Players,
}

impl History {
    /// Starts a game.
    pub fn start(game: &Game, chance: &mut impl Chance) -> Result<Self, Fault> {
        let mut state = State::default();
        let record = game.record_step(&mut state, None, chance, None)?;
        let last = Step::after(None, game, &state, record, None);
        Ok(Self { state, last })
    }

    /// Makes a move. After a fault the history is no longer meaningful.
    ///
    /// # Panics
    ///
    /// May panic if the history belongs to another game, or if the move was not listed for its position.
    pub fn apply(&mut self, game: &Game, chosen: Move, chance: &mut impl Chance) -> Result<(), Fault> {
        let before = (game.hides_information() && !game.masks.are_set).then(|| self.state.clone());
        let record = game.record_step(&mut self.state, Some(chosen), chance, None)?;
        let restart = before.filter(|before| match game.cards.exist() {
            true => record.happenings.iter().any(|happening| game.shuffles_all(happening)),
            false => before.sealed.is_empty(),
        });
        self.last = Step::after(Some(Arc::clone(&self.last)), game, &self.state, record, restart);
        Ok(())
    }

    /// The true position, with everything that is hidden.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The number of moves that have been applied.
    pub fn moves(&self) -> usize {
        self.last.number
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
        std::iter::successors(Some(&*self.last), |step| step.previous.as_deref())
    }
}

impl Step {
    fn after(
        previous: Option<Arc<Self>>,
        game: &Game,
        state: &State,
        record: Record,
        restart: Option<State>,
    ) -> Arc<Self> {
        let of = |viewer| game.current(state).impression(&record, state, game.eyes(Viewer::Player(viewer)));
        let impressions: SmallVec<_> = match game.hides_information() {
            true => (0..=game.players).map(of).collect(),
            false => smallvec![of(0); game.players + 1],
        };
        let earlier = |viewer: usize| previous.as_ref().map_or(viewer as u64, |step| step.keys[viewer]);
        let keys = (0..).zip(&impressions).map(|(viewer, &impression)| digest((earlier(viewer), impression))).collect();
        let number = previous.as_ref().map_or(0, |step| step.number + 1);
        Arc::new(Self { previous, number, record, impressions, keys, restart })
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

/// Notes the draws that settle no card.
struct Recorder<'a> {
    chance: &'a mut dyn Chance,
    drawing_card: Rc<Cell<bool>>,
    draws: Vec<u32>,
}

impl Chance for Recorder<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        let value = self.chance.below(bound);
        if !self.drawing_card.get() {
            self.draws.push(value);
        }
        value
    }
}

impl Game {
    /// Starts the game or makes a move, and gives an account of it. A script says which cards are settled.
    pub(super) fn record_step(
        &self,
        state: &mut State,
        chosen: Option<Move>,
        chance: &mut dyn Chance,
        script: Option<Vec<u16>>,
    ) -> Result<Record, Fault> {
        let log = Box::new(Log { script, ..Log::default() });
        let mut recorder = Recorder { chance, drawing_card: Rc::clone(&log.drawing_card), draws: Vec::new() };
        if self.series.is_some() {
            match chosen {
                Some(chosen) => self.apply(state, chosen, &mut recorder)?,
                None => self.restart(state, &mut recorder)?,
            }
            let (unseen, faceless) = Default::default();
            let choice =
                chosen.map(|chosen| Choice { head: chosen.listed.head, nth: chosen.twins_before(), unseen, faceless });
            return Ok(Record { choice, happenings: Vec::new(), draws: recorder.draws });
        }
        let origin = chosen.map(|chosen| self.ends_in(state, chosen.listed.head)[0]).unwrap_or_default();
        let log = self.change(state, &mut recorder, |ctx| {
            ctx.backstage.log = Some(log);
            match chosen {
                Some(chosen) => {
                    let listed = ctx.list.adopt(chosen);
                    ctx.step(listed);
                }
                None => ctx.set_up(),
            }
            ctx.draw_ahead();
            ctx.backstage.log.take()
        })?;
        let choice = chosen.map(|chosen| {
            let (head, target) = (chosen.listed.head, self.ends_in(state, chosen.listed.head)[1]);
            let others = self.everybody().0 & !(1 << head.mover);
            let hidden = self.hidden_from(origin, None).0 | self.hidden_from(target, None).0;
            let unseen = Players(others & if self.meta.simultaneous { u32::MAX } else { hidden });
            let faceless = Players(others & self.hidden_from(target, Some(super::mask::Aspect::What)).0);
            Choice { head, nth: chosen.twins_before(), unseen, faceless }
        });
        Ok(Record { choice, happenings: log.map(|log| log.happenings).unwrap_or_default(), draws: recorder.draws })
    }

    /// The top pieces on the sites where a move begins and ends.
    fn ends_in(&self, state: &State, head: Head) -> [Piece; 2] {
        self.ends_of(head).map(|site| site.map_or(Piece::NONE, |site| state.pieces.top(site.0)))
    }

    pub(super) fn shuffles_all(&self, happening: &Happening) -> bool {
        matches!(happening, Happening::Shuffled { count, .. } if usize::from(*count) == self.cards.total)
    }

    /// A move's head without the place of its card in a hand, which only the card's holder could know.
    pub(super) fn unplaced(&self, head: Head) -> Head {
        let is_from_fan = head.from >= 0 && self.cards.place(Slot(head.from as u32)).is_fan;
        if is_from_fan { Head { from_level: 0, ..head } } else { head }
    }

    /// What everybody sees of a move that they see being made. Its card shows in what happens to the card.
    fn public_head(&self, head: Head) -> Head {
        let names_card = matches!(head.kind, MoveKind::Play | MoveKind::Pick);
        Head { detail: if names_card { 0 } else { head.detail }, ..self.unplaced(head) }
    }

    /// A digest of all that some eyes see of a step, which has led to `state`.
    pub(super) fn impression(&self, record: &Record, state: &State, eyes: Eyes) -> u64 {
        let choice = record.choice.map(|Choice { head, nth, unseen, faceless }| match head.mover {
            mover if eyes == Eyes(1 << mover) => digest((self.unplaced(head), nth)),
            mover if eyes.miss(unseen) => mover.into(),
            _ if eyes.miss(faceless) && self.masks.are_set => digest(Head { detail: 0, ..self.public_head(head) }),
            _ => digest((self.public_head(head), nth)),
        });
        // The order in which the cards of a hand go would tell how they sort, so order does not count.
        let cards = record.happenings.iter().fold(0, |sum: u64, what| sum.wrapping_add(self.glimpse(what, eyes)));
        let mut digest = Digest::default();
        (choice, cards, state.turn.mover, state.turn.active, state.run(self.stores.ranks, self.players + 1))
            .hash(&mut digest);
        self.stores.scores.map(|scores| state.run(scores, self.players + 1)).hash(&mut digest);
        self.cards.counters.iter().for_each(|&(_, var)| state.get(var).hash(&mut digest));
        if self.masks.are_set {
            // Such a game may hide what chance did, but never a roll that is waiting for the mover.
            state.pending_draws.hash(&mut digest);
        } else {
            record.draws.hash(&mut digest);
        }
        if self.masks.are_set || (self.meta.simultaneous && !self.cards.exist()) {
            state.pieces.slots().for_each(|slot| self.seen_stack(state, slot, eyes).hash(&mut digest));
        }
        digest.finish()
    }

    /// A digest of what some eyes see of a happening, or 0 if they see nothing.
    fn glimpse(&self, happening: &Happening, eyes: Eyes) -> u64 {
        let is_fan = |spot: Spot| self.cards.place(spot.slot).is_fan;
        let level = |spot: Spot, is_secret: bool| (spot.slot, if is_secret { 0 } else { spot.level });
        let face = |what, unseen| if eyes.miss(unseen) { Err(self.cards.back(what)) } else { Ok(what) };
        match *happening {
            Happening::Moved { from, to, what, unseen, .. } => {
                digest((1, level(from, is_fan(from)), level(to, is_fan(from) || is_fan(to)), face(what, unseen)))
            }
            Happening::Gathered { from, to } => digest((2, from.slot, to)),
            Happening::Shuffled { slot, count } => digest((3, slot, count)),
            Happening::Shown { spot, what, unseen } if !eyes.miss(unseen) => {
                digest((4, level(spot, is_fan(spot)), what))
            }
            Happening::Unsealed(head) => digest((5, self.public_head(head))),
            Happening::Note { ref text, unseen } if !eyes.miss(unseen) => digest((6, text)),
            _ => 0,
        }
    }
}

impl Move<'_> {
    /// The number of earlier moves of its list that have the same head.
    pub(super) fn twins_before(self) -> usize {
        let key = |listed: &crate::play::move_list::Listed| (listed.start, listed.end, listed.frame);
        let twins = self.list.moves.iter().filter(|listed| listed.head == self.listed.head);
        twins.take_while(|listed| key(listed) != key(&self.listed)).count()
    }
}

#[inline]
fn digest(value: impl Hash) -> u64 {
    let mut digest = Digest::default();
    value.hash(&mut digest);
    digest.finish()
}
