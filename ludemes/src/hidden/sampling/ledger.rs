//! Follows the cards through some percepts, and deals them in a way that fits.
//!
//! A *token* is a card for as long as the viewer can follow it: from one shuffle to the next. It gets a face when the
//! viewer sees it, or sees the card that it was shuffled into. The others may be any card that went into their shuffle.

use std::ops::Range;

use super::inference::Lesson;
use super::memory::Memory;
use super::replay::shuffle;
use crate::eval::prelude::*;
use crate::hidden::card_events::{ANY_LEVEL, CardEvent, Look};
use crate::hidden::log::{Plan, Spot};
use crate::hidden::mask::Eyes;
use crate::hidden::percept::Percept;
use crate::{Chance, Game, Random, State};

/// How many shuffles back a card is traced.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Token<'g> {
    pub(super) face: Option<u16>,
    /// The shuffle that it came out of, unless it had a face from the start.
    pub(super) source: usize,
    pub(super) back: Option<&'g Arc<str>>,
    /// The cards that it is not, because its holder would then have had to play otherwise.
    pub(super) excluded: SiteSet,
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
    pub(super) eyes: Eyes,
    pub(super) tokens: Vec<Token<'g>>,
    pub(super) shuffles: Vec<Shuffle>,
    /// The card that each token has been given.
    pub(super) cards: Vec<u16>,
    pages: Vec<Page>,
    /// The tokens on each site from the bottom up, and in a hand from the oldest on.
    pub(super) piles: Vec<Vec<usize>>,
    /// The tokens of the hidden cards of the first position.
    pub(super) first: Vec<(Spot, usize)>,
    /// While cards move all at once, those that are on their way.
    in_transit: Option<Vec<(Slot, usize)>>,
}

impl<'g> Ledger<'g> {
    pub(super) fn new(game: &'g Game, eyes: Eyes) -> Self {
        let (tokens, shuffles, cards, pages, piles, first, in_transit) = Default::default();
        Self { game, eyes, tokens, shuffles, cards, pages, piles, first, in_transit }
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

    /// The cards that are to leave a hand in a step.
    pub(super) fn departures(&self, step: usize, hand: Slot) -> impl Iterator<Item = u16> {
        let departures = self.pages.get(step).into_iter().flat_map(|page| &page.departures);
        departures.filter(move |(slot, _)| *slot == hand).map(|&(_, token)| self.cards[token])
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
        self.pages.clear();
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
                match &mut self.in_transit {
                    Some(cards) => cards.push((to.slot, token)),
                    None => target.insert(level(to, 1).min(target.len()), token),
                }
                page.departures.extend(is_sorted_hand(from.slot).then_some((from.slot, token)));
                picked.map(drop)
            }
            CardEvent::Shown { spot, card } => {
                let usual = level(spot, 0).min(self.piles[spot.slot.index()].len().checked_sub(1)?);
                let picked = self.pick((spot.slot, usual), card, shown, plays_oldest, random)?;
                shown.push(self.piles[spot.slot.index()][picked]);
                Some(())
            }
            CardEvent::Lifted { spot, card } => {
                let usual = level(spot, 0).min(self.piles[spot.slot.index()].len().checked_sub(1)?);
                let picked = self.pick((spot.slot, usual), card, &[], plays_oldest, random);
                let token = self.piles[spot.slot.index()].remove(picked.unwrap_or(usual));
                page.departures.extend(is_sorted_hand(spot.slot).then_some((spot.slot, token)));
                picked.map(drop)
            }
            CardEvent::Landed { spot, card } => {
                let token = match card {
                    Look::Face(what) => self.add(Token { face: Some(what), ..Token::default() }),
                    Look::Back(back) => self.roll(cards.die_with_back(back?)?),
                };
                let target = &mut self.piles[spot.slot.index()];
                target.insert(level(spot, 1).min(target.len()), token);
                page.orders.push(token..token + 1);
                Some(())
            }
            CardEvent::Told { spot, ruled_out } => {
                let fits =
                    |token: &usize| self.tokens[*token].face.is_none_or(|what| self.game.fits_clues(what, ruled_out));
                let pile = self.piles[spot.slot.index()].iter().copied();
                let token = match is_sorted_hand(spot.slot) {
                    true => pile
                        .filter(|token| fits(token) && !shown.contains(token))
                        .min_by_key(|&token| self.tokens[token].face.is_none()),
                    false => pile.skip(spot.level()).take(1).find(fits),
                }?;
                shown.extend(is_sorted_hand(spot.slot).then_some(token));
                self.rule_out(token, ruled_out);
                Some(())
            }
            CardEvent::AtOnce(_) => {
                match self.in_transit.take() {
                    Some(cards) => cards.into_iter().for_each(|(slot, token)| self.piles[slot.index()].push(token)),
                    None => self.in_transit = Some(Vec::new()),
                }
                Some(())
            }
            CardEvent::Shuffled { slot, .. } => {
                let outputs = self.shuffle(slot);
                page.orders.extend((!is_sorted_hand(slot)).then_some(outputs));
                Some(())
            }
        }
    }

    pub(super) fn add(&mut self, token: Token<'g>) -> usize {
        self.tokens.push(token);
        self.tokens.len() - 1
    }

    /// A new token that may be any face of a die.
    pub(super) fn roll(&mut self, faces: &[u16]) -> usize {
        let token = self.add(Token { source: self.shuffles.len(), ..Token::default() });
        self.shuffles.push(Shuffle { known: faces.into(), unknown: Vec::new(), outputs: token..token + 1 });
        token
    }

    /// Notes some [clues](crate::cards::clues) about a token.
    pub(super) fn rule_out(&mut self, token: usize, ruled_out: i32) {
        let game = self.game;
        for (what, _) in game.cards.all().filter(|&(what, _)| !game.fits_clues(what, ruled_out)) {
            self.tokens[token].excluded.insert(what.into());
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
        if inputs.len() == self.game.cards.total && self.game.cards.dice == 0 {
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
