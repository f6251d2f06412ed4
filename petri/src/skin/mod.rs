//! The `.properties` file that makes a game of a net: pictures, sounds, owners and goals.

mod dresser;
mod properties;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use crate::Error;
use crate::ml::Value;
use crate::net::marking::Bag;

/// What a skin says of the game as a whole. Its pictures and sounds are in the [levels](crate::Net::levels).
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Skin {
    /// The game's name.
    pub title: Option<String>,
    /// What the game is about.
    pub description: Option<String>,
    /// How it is played.
    pub rules: Option<String>,
    /// The name of each player. There is at least one.
    pub players: Vec<String>,
    /// Each with a line that names it.
    #[serde(skip)]
    files: BTreeMap<String, Range<usize>>,
    /// For each place, the pictures of its tokens.
    #[serde(skip)]
    pictures: Vec<Vec<(Selector, String)>>,
    /// For each place, the owners of its tokens.
    #[serde(skip)]
    owners: Vec<Vec<(Selector, usize)>>,
    #[serde(skip)]
    pub(crate) goals: Vec<Goal>,
}

/// Some of the tokens of a colour set. The narrowest that fits a token applies, so the order matters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Selector {
    Whole(Value),
    /// Those with a value in the field at a position.
    Field(usize, Value),
    Colour,
    Any,
}

/// A marking that wins.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    /// The players who win, as bits from the lowest up.
    pub(crate) winners: u32,
    /// Places, and the tokens that each must hold at least. With none it must be empty.
    pub(crate) demands: Vec<(usize, Bag)>,
}

impl Goal {
    pub(crate) fn is_met(&self, marking: &[Bag]) -> bool {
        self.demands.iter().all(|(place, wanted)| {
            if wanted.is_empty() { marking[*place].is_empty() } else { marking[*place].includes(wanted) }
        })
    }
}

impl Skin {
    /// The path of every picture and sound, relative to the net's folder and within it.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// A warning for each of its [files](Self::files) that does not exist.
    pub fn missing(&self, exists: impl Fn(&str) -> bool) -> Vec<Error> {
        let missing = self.files.iter().filter(|(file, _)| !exists(file));
        missing.map(|(file, range)| Error::in_skin(range.clone(), format!("skin: there is no file `{file}`"))).collect()
    }

    pub(crate) fn picture(&self, place: usize, token: &Value) -> Option<&String> {
        select(&self.pictures[place], token)
    }

    pub(crate) fn owner(&self, place: usize, token: &Value) -> Option<usize> {
        select(&self.owners[place], token).copied()
    }

    /// The players who have won in a marking, as bits.
    pub(crate) fn winners(&self, marking: &[Bag]) -> u32 {
        self.goals.iter().filter(|goal| goal.is_met(marking)).fold(0, |winners, goal| winners | goal.winners)
    }
}

fn select<'a, T>(choices: &'a [(Selector, T)], token: &Value) -> Option<&'a T> {
    let fits = |selector: &Selector| match selector {
        Selector::Whole(value) => value == token,
        Selector::Field(position, value) => token.field(*position) == value,
        Selector::Colour | Selector::Any => true,
    };
    choices.iter().find(|(selector, _)| fits(selector)).map(|(_, choice)| choice)
}
