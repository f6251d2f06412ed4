//! Follows the cards through some percepts, and deals them in a way that fits.
//!
//! A *token* is a card for as long as the viewer can follow it: from one shuffle to the next. It gets a face when the
//! viewer sees it, or sees the card that it was shuffled into. The others may be any card that went into their shuffle.

use std::ops::Range;

use super::inference::Lesson;
use super::replay::shuffle;
use crate::eval::prelude::*;
use crate::hidden::card_events::{ANY_LEVEL, CardEvent, Look};
use crate::hidden::log::{Plan, Spot};
use crate::hidden::mask::Eyes;
use crate::hidden::percept::Percept;
use crate::{Chance, Game, Random, State};

/// How many shuffles back a card is traced.
const MAX_DEPTH: usize = 64;

/// Cards that the viewer has seen and can still follow, though they may lie face down.
pub(super) type Memory = Vec<(Spot, u16)>;

#[derive(Clone, Debug, Default)]
pub(super) struct Token<'g> {
    pub(super) face: Option<u16>,
    /// The shuffle that it came out of, unless it had a face from the start.
    source: usize,
    back: Option<&'g Arc<str>>,
    /// The cards that it is not, because its holder would then have had to play otherwise.
    excluded: SiteSet,
}

impl Token<'_> {
    pub(super) fn may_be(&self, game: &Game, what: u16) -> bool {
        !self.excluded.contains(what.into()) && (self.back.is_none() || self.back == game.cards.back(what))
    }
}

/// What went into a shuffle and has not been seen since, and the tokens that came out.
#[derive(Debug, Default)]
pub(super) struct Shuffle {
    pub(super) known: Vec<u16>,
    pub(super) unknown: Vec<usize>,
    pub(super) outputs: Range<usize>,
}

/// The tokens of one step.
#[derive(Debug, Default)]
struct Page {
    /// Those of each pile that it shuffles.
    orders: Vec<Range<usize>>,
    /// Those that leave a hand.
    departures: SmallVec<[(Slot, usize); 2]>,
}

pub(super) struct Ledger<'g> {
    pub(super) game: &'g Game,
    eyes: Eyes,
    pub(super) tokens: Vec<Token<'g>>,
    pub(super) shuffles: Vec<Shuffle>,
    /// The card that each token has been given.
    pub(super) cards: Vec<u16>,
    pages: Vec<Page>,
    /// The tokens on each site from the bottom up, and in a hand from the oldest on.
    piles: Vec<Vec<usize>>,
    /// The tokens of the hidden cards of the first position.
    first: Vec<(Spot, usize)>,
}

impl<'g> Ledger<'g> {
    pub(super) fn new(game: &'g Game, eyes: Eyes) -> Self {
        let (tokens, shuffles, cards, pages, piles, first) = Default::default();
        Self { game, eyes, tokens, shuffles, cards, pages, piles, first }
    }

    /// Deals the hidden cards of a position anew, and plans the shuffles of the steps that follow it.
    ///
    /// The plan fits as many of the percepts as came easily, and mostly all.
    pub(super) fn deal(
        &mut self,
        state: &mut State,
        memory: &Memory,
        steps: (&[Percept<'g>], &[Lesson]),
        random: &mut Random,
    ) {
        if !self.game.cards.exist() {
            return;
        }
        // Playing the oldest card that will do leaves the most freedom, but is not what chance would always pick.
        for plays_oldest in [false, true] {
            if self.follow(state, memory, steps, plays_oldest, random) & self.assign(random) {
                break;
            }
        }
        for &(spot, token) in &self.first {
            state.modify(spot.slot, Some(spot.level.into()), |card| card.what = self.cards[token]);
        }
        self.game.sort_hands(state);
    }

    /// What is to become of the cards in a step.
    pub(super) fn plan(&self, step: usize) -> Plan {
        let orders = self.pages.get(step).into_iter().flat_map(|page| page.orders.iter().rev());
        let departures = self.pages.get(step).into_iter().flat_map(|page| &page.departures);
        Plan {
            orders: orders.map(|tokens| self.cards[tokens.clone()].to_vec()).collect(),
            departures: departures.map(|&(hand, token)| (hand, self.cards[token])).collect(),
        }
    }

    /// The first card that is to leave a hand in a step.
    pub(super) fn departure(&self, step: usize, hand: Slot) -> Option<u16> {
        self.pages.get(step)?.departures.iter().find(|(slot, _)| *slot == hand).map(|&(_, token)| self.cards[token])
    }

    /// What the viewer remembers after the steps that were followed last.
    pub(super) fn memory(&self) -> Memory {
        let cards = (0..).map(Slot).zip(&self.piles).flat_map(|(slot, pile)| {
            pile.iter()
                .enumerate()
                .filter_map(move |(level, &token)| Some((self.spot(slot, level), self.tokens[token].face?)))
        });
        cards.collect()
    }

    fn spot(&self, slot: Slot, level: usize) -> Spot {
        Spot::new(slot, if self.game.cards.place(slot).is_sorted_hand { ANY_LEVEL.into() } else { level })
    }

    /// Makes the tokens, and tells whether every card that was seen could be traced back.
    pub(super) fn follow(
        &mut self,
        state: &State,
        memory: &Memory,
        (percepts, lessons): (&[Percept<'g>], &[Lesson]),
        plays_oldest: bool,
        random: &mut Random,
    ) -> bool {
        self.open(state, memory);
        let mut fits = true;
        for (percept, lesson) in percepts.iter().zip(lessons) {
            for (hand, cards) in lesson.exclusions.iter().flatten() {
                for &token in hand.clone().filter_map(|slot| self.piles.get(slot as usize)).flatten() {
                    self.tokens[token].excluded.unite(cards.words());
                }
            }
            let (mut page, mut shown) = (Page::default(), Vec::new());
            for (nth, &event) in percept.cards.iter().enumerate() {
                let levels = lesson.levels.get(nth).copied().unwrap_or([ANY_LEVEL; 2]);
                fits &= self.enter((event, levels), (&mut page, &mut shown), plays_oldest, random).is_some();
            }
            self.pages.push(page);
        }
        fits
    }

    /// Starts from a position. Its hidden cards count as shuffled together, except those that are remembered.
    fn open(&mut self, state: &State, memory: &Memory) {
        let (cards, mut memory, mut hidden) = (&self.game.cards, memory.clone(), Vec::new());
        self.tokens.clear();
        self.pages.clear();
        self.first.clear();
        self.piles.resize_with(state.pieces.slots().count(), Vec::new);
        for slot in state.pieces.slots() {
            let pile = state.pieces.stack(slot);
            let has_one_back = pile.iter().all(|card| cards.back(card.what) == cards.back(pile[0].what));
            self.piles[slot.index()].clear();
            for (level, card) in pile.iter().enumerate().filter(|(_, card)| cards.kind(card.what).is_some()) {
                let recalled = memory.iter().position(|&known| known == (self.spot(slot, level), card.what));
                let is_seen = self.game.veil(*card, self.eyes).is_some_and(|seen| seen.what != 0);
                if recalled.map(|nth| memory.swap_remove(nth)).is_some() || is_seen {
                    self.piles[slot.index()].push(self.tokens.len());
                    self.tokens.push(Token { face: Some(card.what), ..Token::default() });
                } else {
                    // Its token comes after those with faces.
                    let place = self.piles[slot.index()].len();
                    self.piles[slot.index()].push(0);
                    let back = cards.back(card.what).filter(|_| has_one_back || !card.is_shuffled());
                    hidden.push((Spot::new(slot, level), place, card.what, back));
                }
            }
        }
        let outputs = self.tokens.len()..self.tokens.len() + hidden.len();
        for (token, &(spot, place, _, back)) in outputs.clone().zip(&hidden) {
            self.tokens.push(Token { back, ..Token::default() });
            self.piles[spot.slot.index()][place] = token;
            self.first.push((spot, token));
        }
        self.shuffles.clear();
        self.shuffles.push(Shuffle { known: hidden.iter().map(|card| card.2).collect(), unknown: Vec::new(), outputs });
    }

    /// `shown` has the tokens that the step has shown so far. It gives `None` if the event cannot have happened.
    fn enter(
        &mut self,
        (event, levels): (CardEvent<'g>, [u16; 2]),
        (page, shown): (&mut Page, &mut Vec<usize>),
        plays_oldest: bool,
        random: &mut Random,
    ) -> Option<()> {
        let cards = &self.game.cards;
        let is_sorted_hand = |slot| cards.place(slot).is_sorted_hand;
        // Where the viewer cannot tell a level, it is the one that the rules used last time, or else the top.
        let level = |spot: Spot, nth: usize| {
            usize::from(if spot.level == ANY_LEVEL && !is_sorted_hand(spot.slot) { levels[nth] } else { spot.level })
        };
        match event {
            CardEvent::Moved { from, to, card } => {
                let usual = level(from, 0).min(self.piles[from.slot.index()].len().checked_sub(1)?);
                let picked = self.pick((from.slot, usual), card, &[], plays_oldest, random);
                let token = self.piles[from.slot.index()].remove(picked.unwrap_or(usual));
                let target = &mut self.piles[to.slot.index()];
                target.insert(level(to, 1).min(target.len()), token);
                page.departures.extend(is_sorted_hand(from.slot).then_some((from.slot, token)));
                picked.map(drop)
            }
            CardEvent::Shown { spot, card } => {
                let usual = level(spot, 0).min(self.piles[spot.slot.index()].len().checked_sub(1)?);
                let picked = self.pick((spot.slot, usual), card, shown, plays_oldest, random)?;
                shown.push(self.piles[spot.slot.index()][picked]);
                Some(())
            }
            CardEvent::Shuffled { slot, .. } => {
                let outputs = self.shuffle(slot);
                page.orders.extend((!is_sorted_hand(slot)).then_some(outputs));
                Some(())
            }
        }
    }

    /// The level of a token on a site that can look like a card, and is made to. Unless it is a hand, `usual` comes first.
    fn pick(
        &mut self,
        (slot, usual): (Slot, usize),
        card: Look<'g>,
        taken: &[usize],
        oldest: bool,
        random: &mut Random,
    ) -> Option<usize> {
        let is_sorted_hand = self.game.cards.place(slot).is_sorted_hand;
        if !is_sorted_hand && self.note(self.piles[slot.index()][usual], card, random) {
            return Some(usual);
        }
        let faces = |ledger: &Self| -> SmallVec<[Option<u16>; 32]> {
            ledger.piles[slot.index()].iter().map(|&token| ledger.tokens[token].face).collect()
        };
        // Whoever does not see which card of a hand goes loses track of those that they knew.
        if is_sorted_hand && matches!(card, Look::Back(_)) && faces(self).iter().any(Option::is_some) {
            self.shuffle(slot);
        }
        let faces = faces(self);
        let mut levels: SmallVec<[usize; 32]> = (0..faces.len()).collect();
        if !oldest {
            shuffle(&mut levels, random);
        }
        levels.sort_by_key(|&level| faces[level].is_none());
        levels.into_iter().find(|&level| {
            let token = self.piles[slot.index()][level];
            !taken.contains(&token) && self.note(token, card, random)
        })
    }

    /// Notes how a token looks, and tells whether it can.
    fn note(&mut self, token: usize, card: Look<'g>, random: &mut Random) -> bool {
        match card {
            Look::Face(what) => self.identify(token, what, &mut SmallVec::new(), random),
            Look::Back(None) => true,
            Look::Back(Some(back)) => *self.tokens[token].back.get_or_insert(back) == back,
        }
    }

    /// Gives a token a face if that card can have gone into its shuffle. `tried` has the shuffles that have been asked.
    fn identify(&mut self, token: usize, what: u16, tried: &mut SmallVec<[usize; 8]>, random: &mut Random) -> bool {
        let Token { face, source, .. } = self.tokens[token];
        if face.is_some()
            || !self.tokens[token].may_be(self.game, what)
            || tried.contains(&source)
            || tried.len() > MAX_DEPTH
        {
            return face == Some(what);
        }
        tried.push(source);
        if let Some(nth) = self.shuffles[source].known.iter().position(|&known| known == what) {
            self.shuffles[source].known.swap_remove(nth);
        } else {
            let count = self.shuffles[source].unknown.len();
            let start = random.below(count.max(1) as u32) as usize;
            let mut inputs = (start..count).chain(0..start);
            let Some(nth) = inputs.find(|&nth| self.identify(self.shuffles[source].unknown[nth], what, tried, random))
            else {
                return false;
            };
            self.shuffles[source].unknown.swap_remove(nth);
        }
        self.tokens[token].face = Some(what);
        true
    }

    /// Replaces the tokens of a pile with new ones for the same cards.
    fn shuffle(&mut self, slot: Slot) -> Range<usize> {
        let inputs = std::mem::take(&mut self.piles[slot.index()]);
        let outputs = self.tokens.len()..self.tokens.len() + inputs.len();
        let mut shuffle = Shuffle { outputs: outputs.clone(), ..Shuffle::default() };
        if inputs.len() == self.game.cards.total {
            shuffle.known.extend(self.game.cards.all().flat_map(|(what, kind)| std::iter::repeat_n(what, kind.copies)));
        } else {
            shuffle.known.extend(inputs.iter().filter_map(|&input| self.tokens[input].face));
            shuffle.unknown.extend(inputs.iter().filter(|&&input| self.tokens[input].face.is_none()));
        }
        self.tokens.resize(outputs.end, Token { source: self.shuffles.len(), ..Token::default() });
        self.shuffles.push(shuffle);
        self.piles[slot.index()].extend(outputs.clone());
        outputs
    }
}
