//! What makes a game of a net: pictures, sounds, owners and goals.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use crate::Error;
use crate::marking::Bag;
use crate::ml::Value;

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
    pub(crate) files: BTreeMap<String, Range<usize>>,
    /// For each place, the number of its colour set.
    #[serde(skip)]
    pub(crate) colours: Vec<usize>,
    /// For each colour set, the pictures of its tokens.
    #[serde(skip)]
    pub(crate) pictures: Vec<BTreeMap<Selector, String>>,
    /// For each colour set, the owners of its tokens.
    #[serde(skip)]
    pub(crate) owners: Vec<BTreeMap<Selector, usize>>,
    #[serde(skip)]
    pub(crate) goals: Vec<Goal>,
}

/// Some of the tokens of a colour set. The narrowest that fits a token applies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Selector {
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
    /// Whether there may be no other tokens, as in a final marking of PNML. Then it names each of its places once.
    pub(crate) is_exact: bool,
}

impl Goal {
    /// `occupied` gives the number of places that hold tokens.
    fn is_met(&self, marking: &[Bag], occupied: impl FnOnce() -> usize) -> bool {
        if self.is_exact {
            return self.demands.iter().all(|(place, wanted)| marking[*place] == *wanted)
                && occupied() == self.demands.len();
        }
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
        select(&self.pictures[self.colours[place]], token)
    }

    pub(crate) fn owner(&self, place: usize, token: &Value) -> Option<usize> {
        select(&self.owners[self.colours[place]], token).copied()
    }

    /// The players who have won in a marking, as bits.
    pub(crate) fn winners(&self, marking: &[Bag]) -> u32 {
        let occupied = LazyCell::new(|| marking.iter().filter(|bag| !bag.is_empty()).count());
        self.goals
            .iter()
            .filter(|goal| goal.is_met(marking, || *occupied))
            .fold(0, |winners, goal| winners | goal.winners)
    }
}

#[expect(clippy::mutable_key_type, reason = "only functions hold cells, and no token is one")]
fn select<'a, T>(choices: &'a BTreeMap<Selector, T>, token: &Value) -> Option<&'a T> {
    choices.first_key_value()?;
    let fields = token.fields().iter().enumerate().map(|(position, field)| Selector::Field(position, field.clone()));
    let mut fitting =
        [Selector::Whole(token.clone())].into_iter().chain(fields).chain([Selector::Colour, Selector::Any]);
    fitting.find_map(|selector| choices.get(&selector))
}
