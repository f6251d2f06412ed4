//! How the cards of a zone go together: in sets, in runs, in suits and as trumps.

use std::ops::BitOr;

use super::{MAJOR, TermList};
use crate::cards::model::{Attribute, FIRST_WORD};
use crate::{Game, State};

const NAMES: [&str; 10] = [
    "ranks held twice",
    "ranks held three times",
    "runs of two",
    "runs of three",
    "cards in melds",
    "ranks of the cards in melds",
    "suits",
    "pairs of one suit",
    "cards of a named suit",
    "ranks of the cards of a named suit",
];

/// Some cards, as a row of bits for each suit and a bit for each rank. An empty bit keeps the rows apart.
pub(super) type Grid = u128;

pub(super) struct Melds {
    /// By component.
    cells: Vec<Grid>,
    /// The word of each row. Cards without one have a row of their own.
    suits: Vec<Option<i32>>,
    width: usize,
}

impl Melds {
    /// The rank is the attribute with the most values, and the suit is the one with the fewest, of those that are words.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let cards = || game.cards.all().filter(|(_, kind)| kind.faces.is_none()).map(|(what, _)| usize::from(what));
        let values = |attribute: &Attribute| {
            let mut values = Vec::from_iter(cards().map(|what| attribute.of(what)));
            values.sort_unstable();
            values.dedup();
            values
        };
        let words = |values: &[Option<i32>]| values.iter().flatten().filter(|&&value| value >= FIRST_WORD).count();
        let mut attributes = Vec::from_iter(game.cards.attributes.iter().map(|it| (it, values(it))));
        attributes.sort_by_key(|(_, values)| (std::cmp::Reverse(values.len()), words(values)));
        let ((rank, ranks), others) = attributes.split_first()?;
        let is_suit = |values: &[_]| words(values) > 1 && words(values) == values.iter().flatten().count();
        let suit = others.iter().rfind(|(_, values)| is_suit(values));
        let (suits, width) = (suit.map_or(vec![None], |suit| suit.1.clone()), ranks.len() + 1);
        if ranks.len() < 3 || suits.len() * width > Grid::BITS as usize {
            return None;
        }
        let mut cells = vec![0; game.cards.kinds.len()];
        for what in cards() {
            let row = suits.binary_search(&suit.and_then(|suit| suit.0.of(what))).ok()?;
            cells[what] = 1 << (row * width + ranks.binary_search(&rank.of(what)).ok()?);
        }
        Some(Self { cells, suits, width })
    }

    /// Adds the terms of a zone, and gives the index of the first.
    pub(super) fn add_terms(zone: &str, terms: &mut TermList) -> usize {
        NAMES.map(|name| terms.add(format!("{name} in {zone}"), MAJOR / 2.0))[0]
    }

    #[inline]
    pub(super) fn cell(&self, what: usize) -> Grid {
        self.cells[what]
    }

    /// The cards of each suit that a counter names, as `Trump` does.
    pub(super) fn named(&self, game: &Game, state: &State) -> Grid {
        let rows =
            game.counters.iter().filter_map(|counter| self.suits.binary_search(&Some(state.get(counter.var))).ok());
        rows.fold(0, |named, row| named | self.row() << (row * self.width))
    }

    /// Writes the terms of the cards that are `held`.
    pub(super) fn measure(&self, held: Grid, named: Grid, terms: &mut [f32]) {
        let shifts = || (0..self.suits.len()).map(|row| row * self.width);
        let rows = |grid: Grid| shifts().map(move |shift| grid >> shift & self.row());
        let [_, twice, thrice] = rows(held)
            .fold([0; 3], |[once, twice, thrice], row| [once | row, twice | once & row, thrice | twice & row]);
        let runs = held & held >> 1 & held >> 2;
        let melded = held & shifts().map(|shift| thrice << shift).fold(runs | runs << 1 | runs << 2, BitOr::bitor);
        let ranks = |grid: Grid| -> u32 {
            let lowest_first = |row| std::iter::successors(Some(row), |&row: &Grid| Some(row & row.wrapping_sub(1)));
            rows(grid).flat_map(|row| lowest_first(row).take_while(|&row| row != 0)).map(Grid::trailing_zeros).sum()
        };
        let lengths = || rows(held).map(Grid::count_ones);
        let numbers: [u32; NAMES.len()] = [
            twice.count_ones(),
            thrice.count_ones(),
            (held & held >> 1).count_ones(),
            runs.count_ones(),
            melded.count_ones(),
            ranks(melded),
            lengths().filter(|&length| length > 0).count() as u32,
            lengths().map(|length| length * length.saturating_sub(1) / 2).sum(),
            (held & named).count_ones(),
            ranks(held & named),
        ];
        terms.iter_mut().zip(numbers).for_each(|(term, number)| *term = number as f32);
    }

    #[inline]
    fn row(&self) -> Grid {
        Grid::MAX >> (Grid::BITS as usize - self.width)
    }
}
