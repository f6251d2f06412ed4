//! Tokens as sprites, and firings as their journeys.

use serde::Serialize;

use crate::ml::{Machine, Value};
use crate::net::Placed;
use crate::net::marking::{self, Bag};
use crate::{Moves, Net, State};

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
type Likeness<'a> = &'a dyn Fn(Token, Token) -> bool;

impl Net {
    /// Every token, in the order of the places.
    pub fn sprites(&self, state: &State) -> Vec<Sprite> {
        let piles =
            state.marking.iter().enumerate().flat_map(|(place, bag)| bag.piles().iter().map(move |pile| (place, pile)));
        let sprite = |(place, (token, count)): (usize, &(Value, u32))| Sprite {
            place,
            level: self.places[place].level,
            value: self.places[place].colour.show(token),
            count: *count,
            owner: self.skin.owner(place, token),
            picture: self.skin.picture(place, token).cloned(),
        };
        piles.map(sprite).collect()
    }

    /// The places that hold tokens, each under its first name.
    pub(crate) fn describe(&self, marking: &[Bag]) -> Vec<Holding> {
        let mut is_told = vec![false; marking.len()];
        let places = self.place_instances.iter().filter(|&&(_, place)| !std::mem::replace(&mut is_told[place], true));
        let holding = |(name, place): &(String, usize)| Holding {
            place: name.clone(),
            tokens: marking::show(marking[*place].piles(), &self.places[*place].colour),
        };
        places.filter(|(_, place)| !marking[*place].is_empty()).map(holding).collect()
    }

    /// The move at `index` of a list.
    ///
    /// # Panics
    ///
    /// Panics if the list has no such move.
    pub fn firing(&self, moves: &Moves, index: usize) -> Firing {
        let element = &moves.0[index];
        let (transition, values) = (&self.transitions[element.transition], &element.binding.values);
        // An output that fails is reported when the move is made.
        let given = transition.given(values, &mut Machine::default()).unwrap_or_default();
        let travels = self.travels(element.binding.taken.clone(), given);
        let mut label = transition.name.clone();
        if self.transitions.iter().filter(|other| other.name == transition.name).count() > 1 {
            label = transition.full_name.clone();
        }
        if !values.is_empty() {
            label += &format!(" ({})", transition.assignments(values, u64::MAX));
        }
        if let Some(&Travel { from: Some(from), to: Some(to), .. }) =
            travels.first().filter(|travel| travel.from != travel.to)
        {
            label += &format!(": {} → {}", self.places[from].name, self.places[to].name);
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
    fn travels(&self, mut taken: Vec<Placed>, mut given: Vec<Placed>) -> Vec<Travel> {
        let is_kin = |one: Token, other: Token| self.places[one.0].colour.of == self.places[other.0].colour.of;
        let owner = |(place, value): Token| self.skin.owner(place, value);
        let likenesses: [Likeness; 5] = [
            &|one, other| one == other,
            &|one, other| is_kin(one, other) && one.1 == other.1,
            &|one, other| owner(one).is_some() && owner(one) == owner(other),
            &|one, other| one.0 == other.0,
            &|one, other| owner(one) == owner(other),
        ];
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
        for is_alike in likenesses {
            for (from, (before, left)) in &mut taken {
                for (to, (after, wanted)) in &mut given {
                    if let count @ 1.. = (*left).min(*wanted)
                        && is_alike((*from, before), (*to, after))
                    {
                        travels.push(travel((*from, before), (*to, after), count, [Some(*from), Some(*to)]));
                        (*left, *wanted) = (*left - count, *wanted - count);
                    }
                }
            }
        }
        for (tokens, is_taken) in [(&taken, true), (&given, false)] {
            for (place, (value, count)) in tokens.iter().filter(|(_, (_, count))| *count > 0) {
                let ends = [is_taken.then_some(*place), (!is_taken).then_some(*place)];
                travels.push(travel((*place, value), (*place, value), *count, ends));
            }
        }
        travels.sort_by_key(|travel| {
            (travel.owner.is_none(), travel.from == travel.to, travel.from.is_none() || travel.to.is_none())
        });
        travels
    }
}
