//! Says at random which card each token is, within what the viewer knows.

use super::ledger::Ledger;
use crate::{Chance, Random};

/// The steps of the random walk among the assignments that fit, for each token.
const MIXING_STEPS: usize = 12;

impl Ledger<'_> {
    /// Gives each token a card, and tells whether all are cards that they may be.
    ///
    /// Where nothing is excluded every assignment is equally likely, and otherwise nearly so.
    pub(super) fn assign(&mut self, random: &mut Random) -> bool {
        let Self { game, tokens, shuffles, cards, .. } = self;
        cards.clear();
        cards.extend(tokens.iter().map(|token| token.face.unwrap_or(0)));
        let (mut pool, mut free, mut all_fit) = (Vec::new(), Vec::new(), true);
        for shuffle in shuffles {
            pool.clone_from(&shuffle.known);
            pool.extend(shuffle.unknown.iter().map(|&input| cards[input]));
            pool.sort_unstable();
            free.clear();
            free.extend(shuffle.outputs.clone().filter(|&token| tokens[token].face.is_none()));
            all_fit &= deal(
                &mut pool,
                |nth, what| free.get(nth).is_none_or(|&token| tokens[token].may_be(game, what)),
                random,
            );
            free.iter().zip(&pool).for_each(|(&token, &what)| cards[token] = what);
        }
        all_fit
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
