//! Reads a move that somebody has typed, whether or not it is legal.

use ludii_ludemes::inspect::{Inspected, Reason, Wish};
use ludii_ludemes::view::{Choice, SiteId, Viewer};
use ludii_ludemes::{Fault, Game, MoveList, State};

/// Where a move begins, if that is said, and where it ends.
type Ends = (Option<SiteId>, SiteId);

/// A position of an inspected game, and its legal moves.
pub(crate) struct Position<'a> {
    pub(crate) inspected: &'a Inspected,
    pub(crate) state: State,
    pub(crate) moves: MoveList,
    pub(crate) choices: Vec<Choice>,
}

/// Some moves as the mover sees them.
pub(crate) fn choices(game: &Game, state: &State, moves: &MoveList) -> Vec<Choice> {
    game.choices(state, moves, game.mover(state).map_or(Viewer::Spectator, Viewer::Player))
}

impl<'a> Position<'a> {
    pub(crate) fn new(inspected: &'a Inspected, state: State) -> Result<Self, Fault> {
        let mut moves = MoveList::new();
        inspected.game().legal_moves(&state, &mut moves)?;
        Ok(Self { inspected, choices: choices(inspected.game(), &state, &moves), state, moves })
    }

    /// The legal moves that a text may mean.
    pub(crate) fn meant(&self, text: &str) -> Vec<&Choice> {
        select(&self.choices, text, self.ends(text))
    }

    /// A word of a text that looks like a site, if the text is all such words and the board lacks this one.
    pub(crate) fn unknown_site<'t>(&self, text: &'t str) -> Option<&'t str> {
        let words: Vec<_> = text.split([' ', '-']).filter(|word| !word.is_empty()).collect();
        let is_coordinate = |word: &&str| {
            let digits = word.strip_prefix(|first: char| first.is_ascii_alphabetic()).unwrap_or(word);
            digits.starts_with(|first: char| first.is_ascii_digit())
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let is_of_sites = words.iter().all(is_coordinate) && self.ends(text).is_none();
        words.into_iter().find(|word| is_of_sites && self.site(word).is_none())
    }

    pub(crate) fn obstacles(&self, text: &str) -> Result<Vec<Vec<Reason>>, Fault> {
        let ends = self.ends(text);
        let is_among =
            |moves: &MoveList| !select(&choices(self.inspected.game(), &self.state, moves), text, ends).is_empty();
        let (from, to) = (ends.and_then(|ends| ends.0), ends.map(|ends| ends.1));
        self.inspected.obstacles(&self.state, Wish { from, to, words: text, is_among: &is_among })
    }

    /// A site by its coordinates, or else by its number.
    fn site(&self, word: &str) -> Option<SiteId> {
        let game = self.inspected.game();
        let has_label = |site: &SiteId| game.site_label(*site).eq_ignore_ascii_case(word);
        let labelled =
            self.inspected.sites().find(has_label).filter(|_| word.contains(|digit: char| digit.is_ascii_digit()));
        labelled.or_else(|| self.inspected.sites().find(|&site| game.site_key(site) == word))
    }

    /// The sites of `e4`, `e2-e4`, `e2 e4` or `e2e4`.
    fn ends(&self, text: &str) -> Option<Ends> {
        let text = text.trim();
        let pair = |(from, to): (&str, &str)| Some((Some(self.site(from.trim())?), self.site(to.trim())?));
        let seam = text.rfind(|letter: char| letter.is_ascii_alphabetic()).map(|letter| text.split_at(letter));
        self.site(text).map(|to| (None, to)).or_else(|| pair(text.split_once(['-', ' ']).or(seam)?))
    }
}

/// Reads a text as a whole label, as sites, or as some words of a label, in that order.
fn select<'c>(choices: &'c [Choice], text: &str, ends: Option<Ends>) -> Vec<&'c Choice> {
    let text = text.trim().to_lowercase();
    let whole: Vec<_> = choices.iter().filter(|choice| choice.label.to_lowercase() == text).collect();
    let fits = |choice: &&Choice| match ends {
        Some((from, to)) => choice.to.or(choice.from) == Some(to) && (from.is_none() || choice.from == from),
        None => {
            let label = choice.label.to_lowercase();
            let mut words = label.split([' ', '(', ')', ',']);
            !text.is_empty()
                && text.split([' ', '(', ')', ',']).all(|word| word.is_empty() || words.any(|own| own == word))
        }
    };
    if whole.is_empty() { choices.iter().filter(fits).collect() } else { whole }
}
