//! The numbers by which a position is judged where the description has no evaluation.
//!
//! They follow from the equipment and from the [objectives](super::objectives) of the rules. Which of them are good to
//! have, and how good, is for an agent to learn.

mod holdings;
mod lines;
mod melds;
mod placement;
mod shapes;
mod survey;

use holdings::Holdings;
use lines::{Lines, Tallies};
use placement::Placement;
use shapes::Shapes;
use survey::Survey;

use crate::eval::prelude::*;
use crate::{Fault, Game, Move, State};

/// The latitude of a term that can decide a game.
const MAJOR: f32 = 1.0;
/// That of the score, whose guess is far too large where scores run into the hundreds.
const UNSCALED: f32 = 10.0;
/// That of one among many that refine another.
const MINOR: f32 = 0.12;
/// No more minor terms are added to this many, since learning takes the square of their number.
const MOST_TERMS: usize = 400;

/// A number about a player's position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// What it measures, such as `open lines with 3 of 4`.
    pub name: String,
    /// Its weight before anything has been learnt, as the logarithm of odds.
    pub guess: f32,
    /// About how far a usual lead in it may turn out to shift the logarithm of the odds.
    pub latitude: f32,
}

impl Term {
    /// A term with its [`guess`](Self::guess) and its [`latitude`](Self::latitude).
    pub fn new(name: impl Into<String>, guess: f32, latitude: f32) -> Self {
        Self { name: name.into(), guess, latitude }
    }
}

#[derive(Default)]
struct TermList(Vec<Term>);

impl TermList {
    /// Gives the term's index.
    fn add(&mut self, name: impl Into<String>, latitude: f32) -> usize {
        self.0.push(Term::new(name, 0.0, latitude));
        self.0.len() - 1
    }

    /// Adds a run of minor terms if there is room, and gives the index of the first.
    fn add_minor(&mut self, names: impl Iterator<Item = String>) -> Option<usize> {
        let (first, names) = (self.0.len(), Vec::from_iter(names.take(MOST_TERMS)));
        (!names.is_empty() && first + names.len() <= MOST_TERMS).then(|| {
            names.into_iter().for_each(|name| _ = self.add(name, MINOR));
            first
        })
    }
}

pub(super) struct Terms {
    all: Vec<Term>,
    to_move: usize,
    /// One for each player, since the seats may differ.
    first_seat: usize,
    score: Option<usize>,
    /// The number of moves, and then its square root.
    mobility: Option<usize>,
    cost_of_mobility: i64,
    /// The games of a match have different equipment, so it has none of these.
    board: Option<BoardTerms>,
}

struct BoardTerms {
    holdings: Holdings,
    lines: Vec<Lines>,
    shapes: Shapes,
    placement: Placement,
}

impl Terms {
    fn new(game: &Game) -> Self {
        let mut terms = TermList::default();
        let (to_move, first_seat) = (terms.add("to move", MAJOR), terms.0.len());
        (1..=game.players).for_each(|player| _ = terms.add(format!("being P{player}"), MAJOR));
        let score = game.score_sign().map(|sign| {
            let score = terms.add("score", UNSCALED);
            terms.0[score].guess = 0.05 * sign as f32;
            score
        });
        let survey = game.series.is_none().then(|| Survey::of(game));
        let mobility = survey.as_ref().filter(|survey| survey.cost_of_mobility.is_some()).map(|_| {
            let moves = terms.add("moves", MINOR);
            terms.add("root of moves", MAJOR);
            moves
        });
        let cost_of_mobility = survey.as_ref().and_then(|survey| survey.cost_of_mobility).unwrap_or(0);
        let board = survey.map(|survey| BoardTerms {
            holdings: Holdings::new(game, &mut terms),
            lines: game
                .advice
                .objectives
                .lines
                .iter()
                .filter_map(|&line| Lines::new(game, line, &survey, &mut terms))
                .collect(),
            shapes: Shapes::new(game, &mut terms),
            placement: Placement::new(game, &survey, &mut terms),
        });
        Self { all: terms.0, to_move, first_seat, score, mobility, cost_of_mobility, board }
    }
}

/// A number for each player and each term.
struct Sheet {
    numbers: Vec<f32>,
    terms: usize,
}

impl Sheet {
    #[inline]
    fn of(&mut self, player: usize) -> &mut [f32] {
        &mut self.numbers[(player - 1) * self.terms..][..self.terms]
    }
}

/// Works out the [terms](Game::terms) of positions. It is quickest where each differs little from the one before.
pub struct Measurer<'g> {
    game: &'g Game,
    terms: &'g Terms,
    /// What each slot showed in the last position.
    tops: Vec<Piece>,
    /// The player whose piece that was, [`NOBODY`], or 0 for none.
    sides: Vec<u8>,
    tallies: Vec<Tallies>,
    /// What the pieces in `tops` add up to. All addends are short binary fractions, so no error builds up.
    kept: Sheet,
    whole: Sheet,
    by_seat: Vec<f32>,
    scratch: shapes::Scratch,
}

const NOBODY: u8 = u8::MAX;

impl Measurer<'_> {
    /// Each term for the first [seat](Game::seat_of), then each for the second, and so on.
    pub fn measure(&mut self, state: &State) -> Result<&[f32], Fault> {
        let (game, terms) = (self.game, self.terms);
        if let Some(board) = &terms.board {
            self.follow(board, state);
        }
        self.whole.numbers.copy_from_slice(&self.kept.numbers);
        for player in 1..=game.players {
            let row = self.whole.of(player);
            row[terms.to_move] = f32::from(usize::from(state.turn.mover) == player);
            row[terms.first_seat + player - 1] = 1.0;
            terms.score.into_iter().for_each(|score| row[score] = game.score(state, player) as f32);
        }
        if let Some(board) = &terms.board {
            board.holdings.measure(game, state, &mut self.whole);
            board.placement.measure_buried(game, state, &mut self.whole);
            board.lines.iter().for_each(|lines| lines.measure_threats(game, state, &mut self.whole));
            board.shapes.measure(game, &self.sides, &mut self.scratch, &mut self.whole);
        }
        if let Some(first) = terms.mobility {
            game.mobility(state, |player, moves| {
                self.whole.of(player)[first..][..2].copy_from_slice(&[moves as f32, (moves as f32).sqrt()]);
            })?;
        }
        if game.current(state).stores.seating.is_none() {
            return Ok(&self.whole.numbers);
        }
        for side in 1..=game.players {
            let first = (game.seat_of(state, side) - 1) * self.whole.terms;
            self.by_seat[first..][..terms.all.len()].copy_from_slice(self.whole.of(side));
        }
        Ok(&self.by_seat)
    }

    /// Brings what is kept up to date with a position.
    #[inline]
    fn follow(&mut self, board: &BoardTerms, state: &State) {
        for (index, new) in state.pieces.all_tops().iter().enumerate() {
            let old = &self.tops[index];
            if old.look() != new.look() {
                self.replace(board, Slot(index as u32), *new);
            }
        }
        for (lines, tallies) in board.lines.iter().zip(&mut self.tallies) {
            lines.follow_levels(self.game, state, tallies, &mut self.kept);
        }
    }

    fn replace(&mut self, board: &BoardTerms, slot: Slot, new: Piece) {
        let (game, site) = (self.game, slot.index());
        let old = std::mem::replace(&mut self.tops[site], new);
        let (was, is) = (self.sides[site], side_of(game, new));
        board.placement.add(game, (slot, old, was), -1.0, &mut self.kept);
        board.placement.add(game, (slot, new, is), 1.0, &mut self.kept);
        if was != is {
            for (lines, tallies) in board.lines.iter().zip(&mut self.tallies) {
                lines.change_top(site, is, tallies, &mut self.kept);
            }
            board.shapes.change(site, [was, is], &self.sides, &mut self.kept);
            self.sides[site] = is;
        }
    }
}

/// A piece that flips belongs to the player whose number it shows, as in Reversi.
#[inline]
fn side_of(game: &Game, piece: Piece) -> u8 {
    let shown = || game.equipment.component(piece.what).flips.and(game.as_player(piece.state.into()));
    match piece.what {
        0 => 0,
        _ => game.as_player(piece.who.into()).or_else(shown).map_or(NOBODY, |player| player as u8),
    }
}

impl Game {
    /// What can be measured of a player's position: what they hold, where it stands, and what the rules ask for.
    pub fn terms(&self) -> &[Term] {
        &self.derived_terms().all
    }

    /// Makes the means to work out the [terms](Self::terms). Keep it for many positions.
    pub fn measurer(&self) -> Measurer<'_> {
        let (terms, slots) = (self.derived_terms(), self.blank.pieces.slot_count());
        let zeros = || vec![0.0; self.players * terms.all.len()];
        let [kept, whole] = [(); 2].map(|()| Sheet { numbers: zeros(), terms: terms.all.len() });
        let tallies = terms.board.iter().flat_map(|board| &board.lines).map(Lines::tallies).collect();
        let (tops, sides, scratch) = (vec![Piece::NONE; slots], vec![0; slots], Default::default());
        Measurer { game: self, terms, tops, sides, tallies, kept, whole, by_seat: zeros(), scratch }
    }

    /// About what a move takes from others or gains by promotion, without making it. For a quiet move it is 0.
    #[inline]
    pub fn spoils(&self, state: &State, chosen: Move) -> f32 {
        self.derived_terms().board.as_ref().map_or(0.0, |board| board.placement.spoils(self, state, chosen))
    }

    #[inline]
    fn derived_terms(&self) -> &Terms {
        self.advice.terms.get_or_init(|| Terms::new(self))
    }

    /// About the work of measuring a position that differs by a move from the one before. See [`crate::Effort`].
    pub(super) fn cost_of_measuring(&self, state: &State) -> i64 {
        let (terms, objectives) = (self.derived_terms(), &self.advice.objectives);
        let (slots, players) = (state.pieces.slot_count(), self.players);
        let searches = usize::from(objectives.counts_groups) + 5 * objectives.connections.len();
        let walks = players * slots * (2 * searches + 4 * usize::from(self.traits.stacking)) + 4 * self.cards.total;
        (100 + slots + players * terms.all.len() / 3 + 200 * objectives.lines.len() + walks) as i64
            + terms.cost_of_mobility
    }

    /// Tells `note` how many moves each player would have if it were their turn.
    fn mobility(&self, state: &State, mut note: impl FnMut(usize, usize)) -> Result<(), Fault> {
        self.inspect(state, |ctx| {
            for player in 1..=ctx.players() {
                let moves =
                    if player == ctx.mover() { ctx.count_moves() } else { ctx.as_mover(player, Ctx::count_moves) };
                note(player as usize, moves);
            }
        })
    }
}
