//! All that one viewer observes of one step. What a player knows is the sequence of their percepts.

use std::hash::{Hash, Hasher};

use super::card_events::CardEvent;
use super::log::Happening;
use super::mask::Eyes;
use super::record::{Choice, Record};
use super::sight::Seen;
use crate::equipment::ContainerKind;
use crate::eval::prelude::*;
use crate::state::key::digest;
use crate::state::turn::Players;
use crate::view::{DieView, SiteId};
use crate::{Game, MoveList, State};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Percept<'g> {
    /// The move, unless the step is the start.
    pub(super) act: Option<Act>,
    /// The moves of a simultaneous round that took effect.
    pub(super) unsealed: Vec<Head>,
    pub(super) cards: Vec<CardEvent<'g>>,
    /// A digest of the notes that the viewer got.
    pub(super) notes: u64,
    pub(super) snapshot: Snapshot<'g>,
    /// A digest of the moves that the viewer is offered next, or 0 if it is not their turn.
    pub(super) offer: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Act {
    /// A move of this player that the viewer did not see.
    Secret(u8),
    /// A move whose piece the viewer did not see. Its detail is 0.
    Faceless(Head),
    /// A move, and if the viewer can tell, which of those with its head it was.
    Seen(Head, Option<usize>),
}

/// What is in sight in a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Snapshot<'g> {
    /// By site, and then from the bottom up. Dice are left out.
    pub(super) pieces: Vec<Sighting<'g>>,
    pub(super) dice: Vec<DieView>,
    /// The values of [`Game::shown_variables`].
    pub(super) numbers: Vec<i32>,
    pub(super) standing: Standing,
    last_move: [Option<SiteId>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sighting<'g> {
    pub(super) slot: Slot,
    pub(super) seen: Seen<'g>,
}

/// Whose turn it is, and how far the game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub(super) mover: u8,
    pub(super) active: Players,
    pub(super) sitting_out: Players,
    pub(super) winners: u8,
    pub(super) losers: u8,
    /// In a match, the game being played.
    pub(super) round: usize,
}

impl Hash for Sighting<'_> {
    /// Whole words, as every card in the game is hashed for every viewer at every move.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (Piece { what, who, rotation, state, count, value, .. }, back) = self.seen;
        hasher.write_u64(u64::from(self.slot.0) << 32 | u64::from(what) << 16 | u64::from(who) << 8);
        if (rotation, state, count, value, back) != (0, 0, 1, 0, None) {
            (rotation, state, count, value, back).hash(hasher);
        }
    }
}

impl<'g> Percept<'g> {
    /// Makes this what some eyes see of a step, which has led to `state` with its legal `moves`.
    pub(super) fn observe(&mut self, game: &'g Game, record: &Record, state: &State, moves: &MoveList, eyes: Eyes) {
        let game = game.current(state);
        self.act = record.choice.map(|choice| game.act(choice, eyes));
        self.unsealed.clear();
        self.notes = 0;
        for happening in &record.happenings {
            match *happening {
                Happening::Unsealed(head) => self.unsealed.push(game.unsealed_head(head)),
                Happening::Note { ref text, unseen } if !eyes.miss(unseen) => self.notes = digest((self.notes, text)),
                _ => {}
            }
        }
        game.card_events(&record.happenings, eyes, &mut self.cards);
        self.snapshot.take(game, state, moves, eyes);
        self.offer = game.offer(state, moves, eyes);
    }
}

impl<'g> Snapshot<'g> {
    pub(super) fn take(&mut self, game: &'g Game, state: &State, moves: &MoveList, eyes: Eyes) {
        self.pieces.clear();
        for slot in state.pieces.slots().filter(|&slot| !state.pieces.top(slot).is_none()) {
            if game.equipment.dice.all.is_empty() || game.container_kind(SiteId(slot)) != ContainerKind::Dice {
                self.pieces.extend(game.seen_stack(state, slot, eyes).into_iter().map(|seen| Sighting { slot, seen }));
            }
        }
        self.dice.clear();
        self.dice.extend(game.dice_among(state, moves, eyes));
        self.numbers.clear();
        self.numbers.extend(game.shown_variables(eyes).map(|var| state.get(var)));
        let (turn, round) = (&state.turn, state.standing.as_ref().map_or(0, |standing| standing.round));
        let mover = if turn.is_over() { 0 } else { turn.mover };
        self.standing = Standing {
            mover,
            active: turn.active,
            sitting_out: turn.sitting_out,
            winners: turn.winners,
            losers: turn.losers,
            round,
        };
        self.last_move = if turn.moves > 0 { game.seen_last_move(state, eyes) } else { [None; 2] };
    }

    /// What is in sight on a site.
    pub(super) fn on(&self, slot: Slot) -> &[Sighting<'g>] {
        let start = self.pieces.partition_point(|sighting| sighting.slot < slot);
        &self.pieces[start..][..self.pieces[start..].partition_point(|sighting| sighting.slot == slot)]
    }
}

impl Game {
    /// The variables that some eyes see: the ranks, the scores and the counters.
    pub(super) fn shown_variables(&self, eyes: Eyes) -> impl Iterator<Item = Var> {
        let runs = [Some(self.stores.ranks), self.stores.scores].into_iter().flatten();
        let of_players = runs.flat_map(|first| (1..=self.players).map(move |player| first.nth(player)));
        of_players.chain(
            self.counters.iter().filter(move |counter| eyes.are_among(counter.viewers)).map(|counter| counter.var),
        )
    }

    /// See [`Percept::offer`].
    pub(super) fn offer(&self, state: &State, moves: &MoveList, eyes: Eyes) -> u64 {
        let offered = moves.iter().take_while(|_| eyes == Eyes(1 << state.turn.mover));
        offered.fold(0, |offer, listed| digest((offer, state.turn.question, listed.signature())))
    }

    pub(super) fn act(&self, Choice { head, nth, unseen, faceless, .. }: Choice, eyes: Eyes) -> Act {
        match head.mover {
            mover if eyes == Eyes(1 << mover) || !self.conceals() => Act::Seen(self.unplaced(head), Some(nth)),
            mover if eyes.miss(unseen) => Act::Secret(mover),
            _ if eyes.miss(faceless) && self.masks.are_set => {
                Act::Faceless(Head { detail: 0, ..self.public_head(head) })
            }
            _ => Act::Seen(self.public_head(head), None),
        }
    }

    /// A move's head without the place of its card in a hand, which only the card's holder could know.
    pub(super) fn unplaced(&self, head: Head) -> Head {
        let is_from_fan = head.from >= 0 && self.cards.place(Slot(head.from as u32)).is_sorted_hand;
        if is_from_fan { Head { from_level: 0, ..head } } else { head }
    }

    /// What everybody sees of a move that they see being made. Its card and its levels show in what it does.
    pub(super) fn public_head(&self, head: Head) -> Head {
        match head.kind {
            MoveKind::Say => head,
            MoveKind::Play | MoveKind::Pick => Head { detail: 0, from_level: 0, ..head },
            MoveKind::Group => Head { detail: 0, ..head },
            _ => Head { from_level: 0, to_level: 0, ..head },
        }
    }

    /// What everybody sees of a sealed move when it takes effect. A piece that may be hidden is left to the snapshot.
    pub(super) fn unsealed_head(&self, head: Head) -> Head {
        let names_piece = self.masks.are_set && matches!(head.kind, MoveKind::Add | MoveKind::Promote);
        self.public_head(Head { detail: if names_piece { 0 } else { head.detail }, ..head })
    }
}

impl Percept<'_> {
    /// How much two percepts differ, which guides the search for draws that fit. It is 0 only if they are equal.
    pub(super) fn distance(&self, other: &Self) -> u32 {
        /// A wrong mover cannot be mended as a wrong piece can.
        const STANDING: u32 = 16;
        if self == other {
            return 0;
        }
        let (one, two) = (&self.snapshot, &other.snapshot);
        let sites = |snapshot: &Snapshot| {
            snapshot.pieces.chunk_by(|lower, upper| lower.slot == upper.slot).map(|site| site[0].slot).collect()
        };
        let mut slots: Vec<Slot> = [sites(one), sites(two)].into_iter().flat_map(|slots: Vec<Slot>| slots).collect();
        slots.sort_unstable();
        slots.dedup();
        let pieces: u32 = slots.into_iter().map(|slot| differences(one.on(slot), two.on(slot))).sum();
        let trifles = [self.act != other.act, self.notes != other.notes, one.last_move != two.last_move];
        1 + 2 * (pieces + differences(&one.dice, &two.dice) + differences(&one.numbers, &two.numbers))
            + differences(&self.cards, &other.cards)
            + differences(&self.unsealed, &other.unsealed)
            + differences(&trifles, &[false; 3])
            + u32::from(self.offer != other.offer)
            + STANDING * u32::from(one.standing != two.standing)
    }
}

fn differences<T: PartialEq>(one: &[T], other: &[T]) -> u32 {
    (one.len().max(other.len()) - one.iter().zip(other).filter(|(one, other)| one == other).count()) as u32
}
