//! Changes the hidden pieces of a position, or mends it so that it looks as the viewer saw it.

use super::Evidence;
use super::replay::shuffle;
use crate::eval::prelude::*;
use crate::hidden::mask::{Aspect, Eyes};
use crate::hidden::percept::{Act, Percept, Sighting, Snapshot};
use crate::hidden::sight::Seen;
use crate::play::api::NoChance;
use crate::{Chance, Game, MoveList, Random, State};

/// A site, and a level on it.
type Place = (Slot, i32);

pub(super) struct Repairer<'a> {
    game: &'a Game,
    eyes: Eyes,
    state: &'a mut State,
    random: &'a mut Random,
}

impl<'a> Repairer<'a> {
    pub(super) fn new(evidence: &Evidence<'a>, state: &'a mut State, random: &'a mut Random) -> Self {
        state.turn.is_repaired = true;
        Self { game: evidence.game.current(state), eyes: evidence.eyes, state, random }
    }

    /// Shuffles the hidden pieces, other than cards, among the places where the viewer sees no difference.
    pub(super) fn shuffle_hidden(&mut self) {
        let mut places = self.hidden(|game, piece| game.cards.kind(piece.what).is_none());
        let look = |&place: &Place| self.game.veil(self.at(place), self.eyes).map(|seen| (seen.who, seen.count));
        let class =
            |place: &Place| (look(place), self.game.equipment.container_of(place.0.0 as i32), self.at(*place).who);
        places.sort_by_key(class);
        let classes: Vec<Vec<Place>> =
            places.chunk_by(|one, other| class(one) == class(other)).map(Vec::from).collect();
        for class in classes {
            let mut pieces: Vec<Piece> = class.iter().map(|&place| self.at(place)).collect();
            shuffle(&mut pieces, self.random);
            class.into_iter().zip(pieces).for_each(|(place, piece)| self.replace(place, piece));
        }
    }

    /// Makes the hidden piece that a move is seen to take what it then turns out to be.
    pub(super) fn foresee(&mut self, percept: &Percept) {
        let Some(Act::Seen(head, _)) = percept.act else { return };
        let [Some(from), Some(to)] = self.game.ends_of(head) else { return };
        let Some(&Sighting { seen: (shown, _), .. }) = percept.snapshot.on(to.0).last() else { return };
        let origin = (from.0, self.state.pieces.height(from.0) - 1);
        let others = self.hidden(|game, piece| game.cards.kind(piece.what).is_none());
        if shown.what != 0 && self.game.cards.kind(shown.what).is_none() && others.contains(&origin) {
            let (piece, other) = (self.at(origin), others.iter().find(|&&other| self.at(other).what == shown.what));
            let found = other.map_or(Piece { count: piece.count, ..shown }, |&other| self.at(other));
            other.into_iter().for_each(|&other| self.replace(other, piece));
            self.replace(origin, found);
        }
    }

    /// Makes all that is in sight as it is in a percept, and leaves the rest as far as it can.
    pub(super) fn impose(&mut self, percept: &Percept) {
        let (game, wanted, mut actual) = (self.game, &percept.snapshot, Snapshot::default());
        actual.take(game, self.state, &MoveList::new(), self.eyes);
        if actual.standing.round != wanted.standing.round {
            return;
        }
        self.impose_pieces(&actual, wanted);
        game.shown_variables(self.eyes).zip(&wanted.numbers).for_each(|(var, &value)| self.state.set(var, value));
        self.impose_dice(wanted);
        let (turn, standing) = (&mut self.state.turn, wanted.standing);
        (turn.active, turn.winners, turn.losers) = (standing.active, standing.winners, standing.losers);
        turn.sitting_out = standing.sitting_out;
        if standing.mover != 0 && actual.standing != standing {
            (turn.mover, turn.next, turn.cut_off) = (standing.mover, turn.after(standing.mover), false);
        }
        if let Some(Act::Seen(head, _)) = percept.act.filter(|_| !game.meta.simultaneous) {
            turn.last = if (turn.last.from, turn.last.to) == (head.from, head.to) { turn.last } else { head };
        }
        if let (1.., mover) = (turn.question, turn.mover) {
            self.state.set(game.script.bindings.nth(Binding::Player as usize), mover.into());
        }
    }

    fn impose_pieces(&mut self, actual: &Snapshot, wanted: &Snapshot) {
        let wrong: Vec<Slot> = self.state.pieces.slots().filter(|&slot| actual.on(slot) != wanted.on(slot)).collect();
        let mut spare = Vec::new();
        let masks: Vec<u32> = wrong.iter().map(|&slot| self.state.pieces.top(slot).hidden).collect();
        wrong.iter().for_each(|&slot| spare.extend(self.lift(slot)));
        // Faces first, so that no piece that is needed is taken for an unknown one.
        let sightings = wrong.iter().flat_map(|&slot| wanted.on(slot));
        let mut pieces: Vec<Option<Piece>> =
            sightings.clone().map(|sighting| self.find_face(sighting.seen, &mut spare)).collect();
        for (piece, sighting) in
            pieces.iter_mut().zip(sightings.clone()).filter(|(_, sighting)| sighting.seen.0.what == 0)
        {
            *piece = self.find_back(sighting.seen, &mut spare);
        }
        for (piece, &Sighting { slot, seen: (seen, _) }) in pieces.into_iter().zip(sightings) {
            let hidden = masks[wrong.partition_point(|&other| other < slot)];
            let piece = piece.unwrap_or_else(|| Piece { hidden, ..self.invented(seen) });
            let piece = self.dressed(piece, seen);
            match self.state.pieces.is_stacking() {
                true if piece.what != 0 => self.state.push_level(slot, piece),
                true => {}
                false => self.state.put(slot, piece),
            }
        }
        spare.into_iter().for_each(|piece| self.hide_away(piece));
        self.game.sort_hands(self.state);
    }

    fn impose_dice(&mut self, wanted: &Snapshot) {
        let dice = &self.game.equipment.dice.all;
        for (index, (die, seen)) in dice.iter().zip(&wanted.dice).enumerate().filter(|(_, (_, seen))| !seen.is_hidden) {
            let Some(face) = die.faces.iter().position(|&pips| pips == seen.pips) else { continue };
            if !seen.is_fresh {
                // Turning a die cannot fail.
                let _ = self.game.change(self.state, &mut NoChance, |ctx| ctx.turn_die(index, face as u16));
                self.state.set(die.unused, if seen.is_used { 0 } else { seen.pips });
            } else if let Some(draw) = self.state.pending_draws.get_mut(index) {
                *draw = face as u32;
            }
        }
    }

    /// Takes all the pieces off a site, and lets the viewer see that.
    fn lift(&mut self, slot: Slot) -> Vec<Piece> {
        let (pieces, top) = (self.state.pieces.stack(slot).to_vec(), self.state.pieces.top(slot));
        if self.state.pieces.is_stacking() {
            while self.state.pop_level(slot).is_some() {}
        } else {
            let others =
                self.game.mask_shift(None).map_or(0, |shift| (self.game.everybody().0 & !self.eyes.0) << shift);
            self.state.put(
                slot,
                Piece { hidden: if self.game.looks_empty(slot) { 0 } else { top.hidden & others }, ..Piece::NONE },
            );
        }
        pieces
    }

    /// A piece with a face: a spare one, or one that was hidden elsewhere, whose place a spare one then takes.
    fn find_face(&mut self, (seen, _): Seen, spare: &mut Vec<Piece>) -> Option<Piece> {
        if seen.what == 0 {
            return None;
        } else if let Some(nth) = spare.iter().position(|piece| piece.what == seen.what) {
            return Some(spare.remove(nth));
        }
        let places = self.hidden(|_, piece| piece.what == seen.what);
        let place = *places.get(self.random.below(places.len().max(1) as u32) as usize)?;
        let (piece, back) = (self.at(place), self.game.cards.back(seen.what));
        let is_like = |other: &Piece| {
            other.who == piece.who && self.game.cards.back(other.what) == back && other.hidden & self.eyes.0 != 0
        };
        match spare.iter().position(is_like) {
            Some(nth) => self.replace(place, spare.remove(nth)),
            None if self.game.veil(piece, self.eyes).is_none() && !self.state.pieces.is_stacking() => self.state.put(
                place.0,
                Piece { hidden: if self.game.looks_empty(place.0) { 0 } else { piece.hidden }, ..Piece::NONE },
            ),
            None if self.game.cards.kind(piece.what).is_some() => match spare.pop() {
                Some(card) => self.replace(place, card),
                None => drop(self.state.remove_level(place.0, place.1 as usize)),
            },
            None => return None,
        }
        Some(piece)
    }

    /// A spare piece that can lie face down as one was seen to, or else a card that is out of play.
    fn find_back(&mut self, (seen, back): Seen, spare: &mut Vec<Piece>) -> Option<Piece> {
        let (cards, eyes) = (&self.game.cards, self.eyes);
        let misfit = |piece: &Piece| (back.is_some() && cards.back(piece.what) != back, piece.hidden & eyes.0 == 0);
        let was_hidden = |piece: &Piece| self.game.veil(*piece, eyes).is_none_or(|seen| seen.what == 0);
        let will_do = |piece: &Piece| if seen.who == 0 { was_hidden(piece) } else { piece.who == seen.who };
        match (0..spare.len()).filter(|&nth| will_do(&spare[nth])).min_by_key(|&nth| misfit(&spare[nth])) {
            Some(nth) => Some(spare.remove(nth)),
            None => cards.exist().then(|| self.state.pop_level(cards.outside)).flatten(),
        }
    }

    /// A new piece that looks as one was seen to. A site that may be hidden as a whole can stay empty.
    fn invented(&mut self, seen: Piece) -> Piece {
        if seen.what != 0 || (seen.who == 0 && self.bits(None) != 0 && !self.state.pieces.is_stacking()) {
            return Piece { count: seen.count * u16::from(seen.what != 0), ..seen };
        }
        let components = (0..).zip(&self.game.equipment.components).skip(1);
        let kinds: Vec<_> =
            components.filter(|(_, kind)| kind.faces.is_empty() && (seen.who == 0 || kind.owner == seen.who)).collect();
        let kind = kinds.get(self.random.below(kinds.len().max(1) as u32) as usize);
        kind.map_or(Piece::NONE, |&(what, kind)| Piece { what, who: kind.owner, count: 1, ..Piece::NONE })
    }

    /// A piece with the marks that it was seen to have, and hidden as far as it was.
    fn dressed(&self, mut piece: Piece, seen: Piece) -> Piece {
        let (whole, what, who) = (self.bits(None), self.bits(Some(Aspect::What)), self.bits(Some(Aspect::Who)));
        piece.hidden = match (seen.what, seen.who) {
            (0, 0) if whole != 0 => piece.hidden | whole,
            (0, 0) => piece.hidden | what | who,
            (0, _) => piece.hidden & !(whole | who) | what,
            // A piece that nobody could see has been turned up for all.
            _ if self.game.hidden_from(piece, Some(Aspect::What)) == self.game.everybody()
                && self.game.masks.are_set =>
            {
                0
            }
            _ => piece.settled().hidden & !(whole | what),
        };
        let Some(actual) = self.game.veil(piece, self.eyes) else { return piece };
        macro_rules! mend {
            ($($field:ident: $aspect:ident),*) => {$(
                if actual.$field != seen.$field {
                    (piece.$field, piece.hidden) = (seen.$field, piece.hidden & !self.bits(Some(Aspect::$aspect)));
                }
            )*};
        }
        mend!(who: Who, count: Count, state: State, value: Value, rotation: Rotation);
        piece
    }

    /// Puts a piece that is left over where the viewer would not see it, if it has not just been seen to go.
    fn hide_away(&mut self, piece: Piece) {
        if self.game.cards.kind(piece.what).is_some() {
            return self.state.push_level(self.game.cards.outside, piece);
        }
        let is_free = |&slot: &Slot| {
            let top = self.state.pieces.top(slot);
            top.what == 0 && (self.game.veil(top, self.eyes).is_none() || self.game.looks_empty(slot))
        };
        let free: Vec<Slot> = self.state.pieces.slots().filter(is_free).collect();
        if self.game.veil(piece, self.eyes).is_none() && !self.state.pieces.is_stacking() && !free.is_empty() {
            self.state.put(free[self.random.below(free.len() as u32) as usize], piece);
        }
    }

    /// The places of some of the pieces whose faces the viewer does not see. Dice are not among them.
    fn hidden(&self, wanted: impl Fn(&Game, Piece) -> bool) -> Vec<Place> {
        let places = self
            .state
            .pieces
            .slots()
            .flat_map(|slot| (0..self.state.pieces.height(slot)).map(move |level| (slot, level)));
        let is_hidden = |piece: Piece| self.game.veil(piece, self.eyes).is_none_or(|seen| seen.what == 0);
        let is_die = |piece: Piece| !self.game.equipment.component(piece.what).faces.is_empty();
        places
            .filter(|&place| is_hidden(self.at(place)) && !is_die(self.at(place)) && wanted(self.game, self.at(place)))
            .collect()
    }

    fn at(&self, (slot, level): Place) -> Piece {
        self.state.pieces.at(slot, level)
    }

    /// Puts another piece in a place. What is hidden stays with the place.
    fn replace(&mut self, (slot, level): Place, new: Piece) {
        self.state.modify(slot, Some(level), |piece| *piece = Piece { hidden: piece.hidden, ..new });
    }

    /// The bits that hide an aspect, or the whole site, from the viewer.
    fn bits(&self, aspect: Option<Aspect>) -> u32 {
        self.game.mask_shift(aspect).map_or(0, |shift| self.eyes.0 << shift)
    }
}

impl Game {
    /// Puts the cards of every hand in order, as the rules keep them.
    pub(crate) fn sort_hands(&self, state: &mut State) {
        for slot in state.pieces.slots().filter(|&slot| self.cards.place(slot).is_sorted_hand) {
            if !state.pieces.stack(slot).is_sorted_by_key(|card| card.what) {
                let mut cards: SmallVec<[Piece; 32]> = state.pieces.stack(slot).into();
                cards.sort_by_key(|card| card.what);
                cards.into_iter().enumerate().for_each(|(level, card)| state.replace_level(slot, level, card));
            }
        }
    }
}
