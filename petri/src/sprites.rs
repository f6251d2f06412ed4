//! Tokens as sprites, and firings as their journeys.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::marking::{self, Bag, Pile, total};
use crate::ml::{Type, Value};
use crate::net::Placed;
use crate::{Moves, Net, State, fuel};

/// The tokens of one value on one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sprite {
    /// The place of the net.
    pub place: usize,
    /// The outermost level that shows that place.
    pub level: usize,
    /// The value as CPN Tools writes it.
    pub value: String,
    /// How many there are.
    pub count: u32,
    /// On a timed place, each time stamp in words with its number of tokens, the earliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stamps: Vec<(String, u32)>,
    /// The player who owns it.
    pub owner: Option<usize>,
    /// Its picture.
    pub picture: Option<String>,
}

/// A move, as screens and records need it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Firing {
    /// The transition of the net.
    pub transition: usize,
    /// The level that it is on.
    pub level: usize,
    /// The move in words.
    pub label: String,
    /// The move as records store it, such as `Page'Send 1 {n=2}`.
    pub text: String,
    /// The players who may make it. With none, anybody may.
    pub owners: Vec<usize>,
    /// What becomes of each token. Those with owners come first, and those that move before those that stay.
    pub travels: Vec<Travel>,
}

/// Equal tokens that a firing takes, gives, or takes and gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Travel {
    /// Their value before.
    pub value: String,
    /// Their value afterwards.
    pub becomes: String,
    /// How many there are.
    pub count: u32,
    /// The place that they leave, unless they are new.
    pub from: Option<usize>,
    /// The place that they reach, unless they are used up.
    pub to: Option<usize>,
    /// The player who owns them.
    pub owner: Option<usize>,
}

/// The tokens on a place, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Holding {
    /// The place, as in `Page'Name 1`.
    pub place: String,
    /// The multiset, as in ``1`a++2`b``.
    pub tokens: String,
}

/// A place, and the value of a token on it.
type Token<'a> = (usize, &'a Value);

/// What two tokens may have in common.
#[derive(PartialEq, Eq, Hash)]
enum Likeness<'a> {
    Same(Token<'a>),
    Value(&'a Type, &'a Value),
    Owner(Option<usize>),
    Place(usize),
}

/// A model time for people to read: with four decimals at most, or with three digits if it is very small.
pub fn show_time(time: f64) -> String {
    let text = if time.abs() < 0.01 { format!("{time:.2e}") } else { format!("{time:.4}") };
    text.parse::<f64>().unwrap_or(time).to_string()
}

impl Net {
    /// Every token, in the order of the places.
    pub fn sprites(&self, state: &State) -> Vec<Sprite> {
        let piles =
            state.marking.iter().enumerate().flat_map(|(place, bag)| bag.alike().map(move |alike| (place, alike)));
        let stamp = |(token, count): &Pile| Some((show_time(token.stamp()?.real()), *count));
        let sprite = |(place, alike): (usize, &[Pile])| {
            let token = alike[0].0.unstamped();
            Sprite {
                place,
                level: self.places[place].level,
                value: self.places[place].colour.show(token),
                count: total(alike),
                stamps: alike.iter().filter_map(stamp).collect(),
                owner: self.skin.owner(place, token),
                picture: self.skin.picture(place, token).cloned(),
            }
        };
        piles.map(sprite).collect()
    }

    /// Each place under its first name.
    pub(crate) fn named_places(&self) -> impl Iterator<Item = &(String, usize)> {
        let mut is_told = vec![false; self.places.len()];
        self.place_instances.iter().filter(move |&&(_, place)| !std::mem::replace(&mut is_told[place], true))
    }

    /// The places that hold tokens.
    pub(crate) fn describe(&self, marking: &[Bag]) -> Vec<Holding> {
        let holding = |(name, place): &(String, usize)| Holding {
            place: name.clone(),
            tokens: marking::show(marking[*place].piles(), &self.places[*place].colour),
        };
        self.named_places().filter(|(_, place)| !marking[*place].is_empty()).map(holding).collect()
    }

    /// The move at `index` of a list.
    ///
    /// # Panics
    ///
    /// Panics if the list has no such move.
    pub fn firing(&self, moves: &Moves, index: usize) -> Firing {
        let element = &moves.0[index];
        let (transition, values) = (&self.transitions[element.transition], &element.binding.values);
        fuel::refill();
        let travels = self.travels(&element.binding.taken, &transition.foreseen(values, &moves.1));
        let mut label = if transition.has_namesake { &transition.full_name } else { &transition.name }.clone();
        let assignments = transition.assignments(values, u64::MAX);
        if !assignments.is_empty() {
            label += &format!(" ({assignments})");
        }
        if let Some(&Travel { from: Some(from), to: Some(to), .. }) =
            travels.first().filter(|travel| travel.from != travel.to)
        {
            label += &format!(": {} → {}", self.places[from].name, self.places[to].name);
        }
        if self.is_timed() {
            label += &format!(", at time {}", show_time(moves.1.clock.real()));
        }
        let owners = (1..=self.skin.players.len()).filter(|player| element.owners >> (player - 1) & 1 == 1).collect();
        Firing {
            transition: element.transition,
            level: transition.level,
            label,
            text: self.text_of(element),
            owners,
            travels,
        }
    }

    /// A net does not say which token becomes which, so each is paired with the most alike that is left.
    #[expect(clippy::mutable_key_type, reason = "only functions hold cells, and no token is one")]
    fn travels<'a>(&'a self, taken: &'a [Placed], given: &'a [Placed]) -> Vec<Travel> {
        let owner = |(place, value): Token| self.skin.owner(place, value);
        let likenesses: [&dyn Fn(Token<'a>) -> Option<Likeness<'a>>; 5] = [
            &|token| Some(Likeness::Same(token)),
            &|(place, value)| Some(Likeness::Value(&self.places[place].colour.of, value)),
            &|token| owner(token).map(|player| Likeness::Owner(Some(player))),
            &|(place, _)| Some(Likeness::Place(place)),
            &|token| Some(Likeness::Owner(owner(token))),
        ];
        let counted = |(place, (value, count)): &'a Placed| ((*place, value), *count);
        let [mut taken, mut given] = [taken, given].map(|tokens| Vec::from_iter(tokens.iter().map(counted)));
        let shown = |(place, value): Token| self.places[place].colour.show(value);
        let travel = |before: Token, after: Token, count, [from, to]: [Option<usize>; 2]| Travel {
            value: shown(before),
            becomes: shown(after),
            count,
            from,
            to,
            owner: owner(before),
        };
        let mut travels = Vec::new();
        for likeness in likenesses {
            let mut waiting = FxHashMap::<_, VecDeque<_>>::default();
            for wanted in given.iter_mut().filter(|(_, count)| *count > 0) {
                if let Some(like) = likeness(wanted.0) {
                    waiting.entry(like).or_default().push_back(wanted);
                }
            }
            for (before, left) in &mut taken {
                let Some(alike) = likeness(*before).and_then(|like| waiting.get_mut(&like)) else { continue };
                while let Some((after, wanted)) = alike.front_mut().filter(|_| *left > 0) {
                    let count = (*left).min(*wanted);
                    travels.push(travel(*before, *after, count, [Some(before.0), Some(after.0)]));
                    (*left, *wanted) = (*left - count, *wanted - count);
                    if *wanted == 0 {
                        alike.pop_front();
                    }
                }
            }
        }
        for (tokens, is_taken) in [(taken, true), (given, false)] {
            for (token, count) in tokens.into_iter().filter(|&(_, count)| count > 0) {
                let ends = [is_taken.then_some(token.0), (!is_taken).then_some(token.0)];
                travels.push(travel(token, token, count, ends));
            }
        }
        travels.sort_by_key(|travel| {
            (travel.owner.is_none(), travel.from == travel.to, travel.from.is_none() || travel.to.is_none())
        });
        travels
    }
}
