//! Says at random which card each token is, within what the viewer knows.

use super::ledger::Ledger;
use crate::{Chance, Game, Random};

/// The steps of the random walk among the assignments that fit, for each token.
const MIXING_STEPS: usize = 12;

impl Ledger {
    /// Gives each token a card, and tells whether it could. A free one stays what it truly is `kept` times in 256.
    ///
    /// Where nothing is excluded every assignment is equally likely, and otherwise nearly so.
    pub(super) fn assign(&self, game: &Game, cards: &mut Vec<u16>, kept: u32, random: &mut Random) -> bool {
        cards.clear();
        cards.extend(self.tokens.iter().map(|token| token.truth));
        let (mut pool, mut free) = (Vec::new(), Vec::new());
        for shuffle in &self.shuffles {
            pool.clear();
            pool.extend(shuffle.inputs.iter().map(|&input| cards[input]));
            pool.sort_unstable();
            let mut take = |what: u16| pool.binary_search(&what).map(|index| pool.remove(index)).is_ok();
            free.clear();
            free.extend(
                shuffle.outputs.iter().copied().filter(|&token| !(self.tokens[token].is_pinned && take(cards[token]))),
            );
            free.retain(|&token| !(kept > 0 && random.below(256) < kept && take(cards[token])));
            let fits = |nth: usize, what: u16| {
                let token = &self.tokens[free[nth]];
                !token.excluded.contains(what.into())
                    && (!token.shows_back || game.cards.back(what) == game.cards.back(token.truth))
            };
            if !deal(&mut pool, fits, random) {
                return false;
            }
            free.iter().zip(&pool).for_each(|(&token, &what)| cards[token] = what);
        }
        true
    }
}

/// Puts cards in a random order in which each fits its place, and tells whether there is one.
fn deal(cards: &mut [u16], fits: impl Fn(usize, u16) -> bool, random: &mut Random) -> bool {
    let count = cards.len();
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    (1..count).rev().for_each(|last| cards.swap(last, below(last + 1)));
    if (0..count).all(|place| fits(place, cards[place])) {
        return true;
    }
    let mut places = vec![None; count];
    for place in 0..count {
        if !seat(place, cards, &fits, &mut places, &mut vec![false; count]) {
            return false;
        }
    }
    for (&what, place) in cards.to_vec().iter().zip(places.into_iter().flatten()) {
        cards[place] = what;
    }
    // Swaps alone cannot reach every order, as when three hands each lack another suit, so cards also go round in threes.
    for _ in 0..MIXING_STEPS * count {
        let [first, second, third] = [(); 3].map(|()| below(count));
        if fits(first, cards[second]) && fits(second, cards[first]) {
            cards.swap(first, second);
        }
        let are_distinct = first != second && second != third && third != first;
        if are_distinct && fits(first, cards[second]) && fits(second, cards[third]) && fits(third, cards[first]) {
            cards.swap(first, second);
            cards.swap(second, third);
        }
    }
    true
}

/// Finds a card for a place, if need be by moving other places on to other cards. `places` has the place of each card.
fn seat(
    place: usize,
    cards: &[u16],
    fits: &impl Fn(usize, u16) -> bool,
    places: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    let spare = (0..cards.len()).find(|&card| places[card].is_none() && fits(place, cards[card]));
    let card = spare.or_else(|| {
        (0..cards.len()).find(|&card| {
            fits(place, cards[card])
                && !std::mem::replace(&mut tried[card], true)
                && places[card].is_some_and(|other| seat(other, cards, fits, places, tried))
        })
    });
    card.map(|card| places[card] = Some(place)).is_some()
}
