//! Samples the positions that a player cannot tell from the true one.

use super::history::{History, Step};
use super::ledger::Ledger;
use super::mask::Aspect;
use super::replay::Replayer;
use crate::prelude::*;
use crate::view::Viewer;
use crate::{Chance, Game, MoveList, Random, State};

/// The deals that are tried afresh for one sample, before some of the hidden cards are left where they are.
const FRESH_TRIES: u32 = 200;
/// The further tries, each of which leaves more of them.
const CAUTIOUS_TRIES: u32 = 32;
/// The steps that may be tried for one sample of a game with `set Hidden`.
const STEP_BUDGET: usize = 3_000;
/// The samples in a row that may use that budget in vain before it is no longer tried.
const PATIENCE: u32 = 3;

/// Draws full positions that fit all that one player has observed, as a search that must not cheat needs them.
///
/// It deals the cards that the player has not seen anew, and plays the game again from the last full shuffle. A deal is
/// kept only if every move is still legal and the player observes the same. From a deal that fails it learns which
/// cards a hand cannot have held, so make one sampler for a decision and draw many samples from it.
///
/// Every deal that fits is equally likely if no move has ruled any out, and nearly so otherwise. How likely the others
/// were to choose their moves is not weighed. `docs/cards.md` says where a sample falls short of this.
pub struct Sampler<'a> {
    history: &'a History,
    /// The steps to play again, and the position before the first.
    steps: Vec<&'a Step>,
    base: &'a State,
    ledger: Ledger,
    replayer: Replayer<'a>,
    /// Whether each step has been searched for the cards that it rules out.
    studied: Vec<bool>,
    /// The card of each token in the deal being tried.
    cards: Vec<u16>,
    failures: u32,
}

impl<'a> Sampler<'a> {
    /// A sampler for what a player, counted from 1, knows. Any other number stands for a spectator.
    ///
    /// # Panics
    ///
    /// May panic if the history belongs to another game.
    pub fn new(game: &'a Game, history: &'a History, player: usize) -> Self {
        let mut steps = Vec::new();
        for step in history.steps().take_while(|_| game.hides_information()) {
            steps.push(step);
            if step.restart.is_some() {
                break;
            }
        }
        steps.reverse();
        let base = steps.first().and_then(|step| step.restart.as_ref()).unwrap_or(&game.blank);
        let (eyes, viewer) = (game.eyes(Viewer::Player(player)), if player <= game.players { player } else { 0 });
        Self {
            history,
            ledger: Ledger::new(game, base, &steps, eyes),
            replayer: Replayer { game, eyes, viewer, moves: MoveList::new() },
            studied: vec![false; steps.len()],
            cards: Vec::new(),
            failures: 0,
            steps,
            base,
        }
    }

    /// Makes `state` a position that the player could be in. In a game that hides nothing it is the true one.
    pub fn sample(&mut self, state: &mut State, random: &mut Random) {
        let game = self.replayer.game;
        let is_found = match game.masks.are_set {
            _ if self.steps.is_empty() => false,
            true => self.sample_masked(state, random),
            false => self.sample_cards(state, random),
        };
        if !is_found {
            state.clone_from(self.history.state());
            if game.masks.are_set {
                self.rearrange(state, random);
            }
        }
    }

    fn sample_cards(&mut self, state: &mut State, random: &mut Random) -> bool {
        let cautious = (1..=CAUTIOUS_TRIES).map(|nth| 256 * nth / CAUTIOUS_TRIES);
        for kept in (0..FRESH_TRIES).map(|_| 0).chain(cautious) {
            if self.ledger.assign(self.replayer.game, &mut self.cards, kept, random) {
                match self.replay(state, random, &mut { usize::MAX }) {
                    Ok(()) => return true,
                    Err(failed) => self.study(failed),
                }
            }
        }
        false
    }

    fn sample_masked(&mut self, state: &mut State, random: &mut Random) -> bool {
        let mut budget = if self.failures < PATIENCE { STEP_BUDGET } else { 0 };
        while budget > 0 {
            budget -= 1;
            if self.ledger.assign(self.replayer.game, &mut self.cards, 0, random)
                && self.replay(state, random, &mut budget).is_ok()
            {
                self.failures = 0;
                return true;
            }
        }
        self.failures += 1;
        false
    }

    /// Plays the steps with the deal being tried. It fails with the index of the first that the viewer would notice.
    fn replay(&mut self, state: &mut State, random: &mut Random, budget: &mut usize) -> Result<(), usize> {
        state.clone_from(self.base);
        let first_sealed = self.steps.len().saturating_sub(self.history.state().sealed.len());
        for (index, (step, page)) in self.steps.iter().zip(&self.ledger.pages).enumerate() {
            let is_secret = step.record.choice.is_some_and(|choice| self.replayer.eyes.miss(choice.unseen));
            let fits = if self.replayer.game.masks.are_set || (is_secret && index >= first_sealed) {
                self.replayer.improvise(state, (step, page, &self.cards), random, budget)
            } else {
                self.replayer.repeat(state, step, page, &self.cards)
            };
            if !fits {
                return Err(index);
            }
        }
        Ok(())
    }

    /// Finds the cards that each hidden hand cannot have held at a step: those with which it would have gone otherwise.
    ///
    /// A card is tried by adding it to the hand as it truly was. That tells nothing secret, since the cards that are
    /// there are ones that allow the step.
    fn study(&mut self, index: usize) {
        if std::mem::replace(&mut self.studied[index], true) {
            return;
        }
        let Self { ledger, replayer, steps, .. } = self;
        let truth: Vec<u16> = ledger.tokens.iter().map(|token| token.truth).collect();
        let (mut before, mut trial) = (self.base.clone(), State::default());
        if !(0..index).all(|earlier| replayer.repeat(&mut before, steps[earlier], &ledger.pages[earlier], &truth)) {
            return;
        }
        let (game, page) = (replayer.game, &ledger.pages[index]);
        let free = |token: usize| !ledger.tokens[token].is_pinned;
        let shuffles = ledger.shuffles.iter().flat_map(|shuffle| shuffle.outputs.iter().copied());
        let candidates: SiteSet = shuffles.filter(|&token| free(token)).map(|token| truth[token].into()).collect();
        let held: Vec<_> = page.held.iter().copied().filter(|&(_, token)| free(token)).collect();
        let container = |slot: Slot| game.equipment.container_of(slot.0 as i32);
        for hand in held.chunk_by(|one, other| container(one.0) == container(other.0)) {
            let (slot, sample) = hand[0];
            let Some(&model) = before.pieces.stack(slot).iter().find(|piece| piece.what == truth[sample]) else {
                continue;
            };
            let mut allows = |what: u16| {
                trial.clone_from(&before);
                trial.push_level(slot, Piece { what, ..model });
                replayer.repeat(&mut trial, steps[index], page, &truth)
            };
            if hand.iter().all(|&(_, token)| allows(truth[token])) {
                let excluded: SiteSet = candidates.iter().filter(|&what| !allows(what as u16)).collect();
                hand.iter().for_each(|&(_, token)| ledger.tokens[token].excluded.unite(excluded.words()));
            }
        }
    }

    /// Where no other history is found, shuffles the hidden pieces among the sites where the player sees no difference.
    fn rearrange(&mut self, state: &mut State, random: &mut Random) {
        let Replayer { game, eyes, viewer, moves } = &mut self.replayer;
        let spots = state.pieces.slots().flat_map(|slot| {
            let levels = if state.pieces.is_stacking() { state.pieces.stack(slot).len() } else { 1 };
            (0..levels as i32).map(move |level| (slot, level))
        });
        let piece = |&(slot, level): &(Slot, i32)| state.pieces.at(slot, level);
        let mut spots: Vec<_> =
            spots.filter(|spot| eyes.miss(game.hidden_from(piece(spot), Some(Aspect::What)))).collect();
        let look = |piece: Piece| {
            game.veil(piece, *eyes)
                .map(|seen| (seen.who, seen.state, seen.count, seen.rotation, seen.value, piece.is_shuffled()))
        };
        spots.sort_by_key(|spot| look(piece(spot)));
        let classes: Vec<_> = spots.chunk_by(|one, other| look(piece(one)) == look(piece(other))).collect();
        let is_mover = usize::from(state.turn.mover) == *viewer;
        let mut heads = |state: &State| {
            let listed = is_mover && game.legal_moves(state, moves).is_ok();
            moves.iter().take_while(|_| listed).map(|chosen| chosen.listed.head).collect::<Vec<_>>()
        };
        let (truth, legal) = (self.history.state(), heads(self.history.state()));
        // Fewer and fewer pieces are exchanged, until the player has the moves that they truly have.
        for halvings in 0..usize::BITS {
            state.clone_from(truth);
            for class in &classes {
                for last in (1..class.len()).rev().filter(|last| last % (1 << halvings) == 0) {
                    exchange(state, class[last], class[random.below(last as u32 + 1) as usize]);
                }
            }
            if heads(state) == legal {
                return;
            }
        }
    }
}

/// Exchanges two pieces. What is hidden stays with the place.
fn exchange(state: &mut State, one: (Slot, i32), other: (Slot, i32)) {
    let pieces = [one, other].map(|(slot, level)| state.pieces.at(slot, level));
    for ((slot, level), arrival) in [other, one].into_iter().zip(pieces) {
        state.modify(slot, Some(level), |piece| *piece = Piece { hidden: piece.hidden, ..arrival });
    }
}
