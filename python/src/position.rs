//! A game in progress. It never changes: a move gives a new one, so a move that fails changes nothing.

use std::sync::Arc;

use ludii_draw::to_png;
use ludii_rs::agents::{Rules, Seeds, find_text};
use ludii_rs::view::{SiteId, Viewer};
use ludii_rs::{Chance, Fault, History, MoveList, Random, State};
use numpy::PyArray1;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use crate::error::IllegalMoveError;
use crate::game::Game;
use crate::interrupt::interruptibly;

/// The index of a listed move, its label, and the keys of the sites where it begins and ends.
type Choice = (usize, String, Option<String>, Option<String>);

#[pyclass(frozen, module = "ludii_rs._native")]
#[derive(Clone)]
pub(crate) struct Position {
    game: Game,
    listed: Arc<(Past, MoveList)>,
    random: Random,
}

#[derive(Clone)]
enum Past {
    Played(History),
    /// A guess at a position with hidden information. See [`History::guessed`].
    Sampled(History),
}

impl Past {
    /// What the players remember, which is all that a guess has of a history.
    fn memory(&self) -> &History {
        let (Self::Played(history) | Self::Sampled(history)) = self;
        history
    }

    fn state(&self) -> &State {
        self.memory().state()
    }
}

/// Follows a script through the draws that have more than one outcome, and notes the first one after it.
struct Scripted<'a> {
    values: std::slice::Iter<'a, u32>,
    open: Option<OpenDraw>,
    /// Lets the step come to its end, which constant draws might not.
    rest: Random,
}

impl Chance for Scripted<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        if bound == 1 {
            return 0;
        }
        self.values.next().map(|&value| value.min(bound - 1)).unwrap_or_else(|| {
            self.open.get_or_insert((bound, None));
            self.rest.below(bound)
        })
    }

    fn pick_blindly(&mut self, cards: u32, place: u32) -> u32 {
        if self.values.len() == 0 {
            self.open.get_or_insert((cards, Some(place)));
        }
        self.below(cards)
    }
}

/// The bound of a draw, and if release 0.1 did not make it, the value that gives the same game.
type OpenDraw = (u32, Option<u32>);

/// A state's generator, and the values for cards that are taken blindly where it is not to draw them.
struct Seeded {
    random: Random,
    /// `None` in a step of release 0.1, which drew for none of them.
    given: Option<std::vec::IntoIter<u32>>,
    picks: Vec<u32>,
}

impl Seeded {
    fn new(random: Random, picks: Option<Vec<u32>>) -> Self {
        Self { random, given: picks.map(Vec::into_iter), picks: Vec::new() }
    }
}

impl Chance for Seeded {
    fn below(&mut self, bound: u32) -> u32 {
        self.random.below(bound)
    }

    fn pick_blindly(&mut self, cards: u32, place: u32) -> u32 {
        let pick = self.given.as_mut().map_or(Some(place), Iterator::next);
        self.picks.extend(pick);
        pick.unwrap_or_else(|| self.below(cards))
    }
}

/// A step whose draws were all given, or else the next draw.
#[derive(IntoPyObject)]
enum Step {
    Made(Position),
    Open(OpenDraw),
}

impl Position {
    fn new(game: &Game, past: Result<Past, Fault>, random: Random) -> PyResult<Self> {
        let (past, mut moves) = (past.map_err(|fault| game.fault(&fault))?, MoveList::new());
        game.rules().legal_moves(past.state(), &mut moves).map_err(|fault| game.fault(&fault))?;
        Ok(Self { game: game.clone(), listed: Arc::new((past, moves)), random })
    }

    fn scripted(game: &Game, draws: &[u32], step: impl FnOnce(&mut Scripted) -> Result<Past, Fault>) -> PyResult<Step> {
        let mut script = Scripted { values: draws.iter(), open: None, rest: Random::new(0) };
        let past = step(&mut script);
        script.open.map_or_else(|| Self::new(game, past, script.rest).map(Step::Made), |draw| Ok(Step::Open(draw)))
    }

    fn advanced(&self, chosen: ludii_rs::Move, chance: &mut impl Chance) -> Result<Past, Fault> {
        let (rules, mut past) = (self.game.rules(), self.listed.0.clone());
        let (Past::Played(history) | Past::Sampled(history)) = &mut past;
        history.apply(rules, chosen, chance)?;
        Ok(past)
    }

    fn listed_move(&self, index: usize) -> PyResult<ludii_rs::Move<'_>> {
        self.moves().get(index).ok_or_else(|| PyIndexError::new_err(format!("there is no move {index}")))
    }

    pub(crate) fn state(&self) -> &State {
        self.listed.0.state()
    }

    fn moves(&self) -> &MoveList {
        &self.listed.1
    }

    fn viewer(&self, seat: Option<usize>) -> Viewer {
        self.game.viewer(self.state(), seat)
    }

    /// The side of a seat, or 0 for a spectator.
    fn side(&self, seat: Option<usize>) -> usize {
        if let Viewer::Player(side) = self.viewer(seat) { side } else { 0 }
    }

    pub(crate) fn history(&self) -> PyResult<&History> {
        match &self.listed.0 {
            Past::Played(history) => Ok(history),
            Past::Sampled(_) => Err(PyValueError::new_err("a sampled state has no past, which this call needs")),
        }
    }

    /// The history, unless everybody knows the position.
    pub(crate) fn history_if_secret(&self) -> PyResult<Option<&History>> {
        if self.history().map_or(!self.game.rules().hides_information(), History::is_known) {
            Ok(None)
        } else {
            self.history().map(Some)
        }
    }
}

#[pymethods]
impl Position {
    /// The start of the game with a number in the run with a seed. It takes and gives the picks of [`Seeded`].
    #[staticmethod]
    fn start(game: &Game, seed: u64, number: u64, picks: Option<Vec<u32>>) -> PyResult<(Self, Vec<u32>)> {
        let mut chance = Seeded::new(Seeds::new(seed, number).chance(), picks);
        Ok((Self::new(game, History::start(game.rules(), &mut chance).map(Past::Played), chance.random)?, chance.picks))
    }

    #[staticmethod]
    fn start_by(game: &Game, draws: Vec<u32>) -> PyResult<Step> {
        Self::scripted(game, &draws, |script| History::start(game.rules(), script).map(Past::Played))
    }

    fn after(&self, index: usize, picks: Option<Vec<u32>>) -> PyResult<(Self, Vec<u32>)> {
        let mut chance = Seeded::new(self.random.clone(), picks);
        Ok((Self::new(&self.game, self.advanced(self.listed_move(index)?, &mut chance), chance.random)?, chance.picks))
    }

    fn after_by(&self, index: usize, draws: Vec<u32>) -> PyResult<Step> {
        let chosen = self.listed_move(index)?;
        Self::scripted(&self.game, &draws, |script| self.advanced(chosen, script))
    }

    fn reseeded(&self, seed: u64) -> Self {
        Self { random: Random::new(seed), ..self.clone() }
    }

    fn sampled(&self, py: Python<'_>, seat: usize, seed: u64) -> PyResult<Self> {
        let Some(history) = self.history_if_secret()?.cloned() else { return Ok(self.reseeded(seed)) };
        let (game, side) = (self.game.clone(), self.side(Some(seat)));
        interruptibly(py, move |_| {
            let (mut state, mut random) = (State::default(), Random::new(seed));
            game.rules().determinise(&history, seat + 1)(&mut state, &mut random)
                .map_err(|error| game.explain(&error))?;
            Self::new(&game, Ok(Past::Sampled(history.guessed(game.rules(), state, side))), random)
        })
    }

    fn player(&self) -> Option<usize> {
        self.game.seat_to_move(self.state())
    }

    fn moves_made(&self) -> usize {
        self.game.rules().moves_made(self.state())
    }

    fn has_sealed_moves(&self) -> bool {
        self.game.rules().has_sealed_moves(self.state())
    }

    fn key(&self) -> u64 {
        self.game.rules().key(self.state())
    }

    fn information_key(&self, seat: Option<usize>) -> u64 {
        self.listed.0.memory().information_key(self.side(seat))
    }

    fn scores(&self) -> Vec<i32> {
        (1..=self.game.rules().players())
            .map(|player| Rules::score(self.game.rules(), self.state(), player) as i32)
            .collect()
    }

    /// The ranks, the utilities from 0 to 1, the rewards, and whether a limit on its length ended the game.
    #[allow(clippy::type_complexity)]
    fn outcome(&self) -> Option<(Vec<f64>, Vec<f64>, Vec<f64>, bool)> {
        let outcome = Rules::outcome(self.game.rules(), self.state())?;
        let utilities = (1..=outcome.ranks().len()).map(|player| outcome.utility(player)).collect();
        let rewards = self.game.rewards(self.state(), &outcome).collect();
        Some((outcome.ranks().to_vec(), utilities, rewards, outcome.was_cut_off()))
    }

    /// The distinct moves, as their mover sees them.
    fn choices(&self) -> Vec<Choice> {
        let rules = self.game.rules();
        let key = |site: Option<SiteId>| site.map(|site| rules.site_key(site));
        let choices = rules.choices(self.state(), self.moves(), self.viewer(self.player())).into_iter();
        choices.map(|choice| (choice.moves[0], choice.label, key(choice.from), key(choice.to))).collect()
    }

    /// The label of each listed move.
    fn labels(&self) -> Vec<String> {
        Rules::move_labels(self.game.rules(), self.state(), self.moves())
    }

    /// The canonical text of each listed move.
    fn texts(&self) -> Vec<String> {
        self.game.rules().move_texts(self.state(), self.moves())
    }

    /// The index of the listed move that a pickle of some version has stored as a text.
    fn find(&self, text: &str, version: u32) -> PyResult<usize> {
        let (texts, indices) = if version == 1 {
            self.game.rules().version_1_move_texts(self.state(), self.moves())
        } else {
            (self.texts(), (0..self.moves().len()).collect())
        };
        find_text(texts, text).map(|nth| indices[nth]).map_err(|error| {
            IllegalMoveError::new_err(format!("the pickled move `{text}` after {} moves: {error}", self.moves_made()))
        })
    }

    /// The action of each listed move.
    fn actions(&self, py: Python<'_>) -> PyResult<Vec<u32>> {
        let (encoding, mut actions) = (self.game.encoding(py)?, Vec::new());
        let numbered = encoding.number(self.game.rules(), self.state(), self.moves(), &mut actions);
        numbered.map(|()| actions).map_err(|fault| self.game.fault(&fault))
    }

    /// The action that is now what release 0.1 called `action`, if that is legal.
    fn action_from_version_1(&self, py: Python<'_>, action: u32) -> PyResult<Option<u32>> {
        let (rules, mut old_actions) = (self.game.rules(), Vec::new());
        let (old, indices) = rules.version_1_moves(self.state(), self.moves());
        let numbered = self.game.version_1_encoding()?.number(rules, self.state(), &old, &mut old_actions);
        numbered.map_err(|fault| self.game.fault(&fault))?;
        let actions = self.actions(py)?;
        Ok(old_actions.iter().position(|&old| old == action).and_then(|nth| Some(actions[indices[nth]?])))
    }

    fn tensor<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let encoding = self.game.encoding(py)?;
        let mut tensor = vec![0.0; encoding.tensor_len()];
        encoding.observe(self.game.rules(), self.state(), self.moves(), self.viewer(seat), &mut tensor);
        Ok(PyArray1::from_vec(py, tensor))
    }

    fn information_tensor<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let encoding = self.game.encoding(py)?;
        let mut tensor = vec![0.0; encoding.information_len()];
        encoding.inform(self.game.rules(), self.listed.0.memory(), self.moves(), self.viewer(seat), &mut tensor);
        Ok(PyArray1::from_vec(py, tensor))
    }

    /// What a seat sees, as JSON.
    fn observation(&self, seat: Option<usize>) -> PyResult<String> {
        let seen = Rules::observe(self.game.rules(), self.state(), seat.map_or(0, |seat| seat + 1));
        seen.map(|seen| seen.to_string()).map_err(|error| self.game.explain(&error))
    }

    fn events(&self, seat: Option<usize>) -> PyResult<Vec<String>> {
        let rules = self.game.rules();
        Ok(self.history()?.events(rules, self.viewer(seat), 0).iter().map(|event| rules.event_text(event)).collect())
    }

    fn svg(&self, seat: Option<usize>) -> PyResult<String> {
        let viewer = self.viewer(seat);
        let seen = self.game.rules().observe(self.state(), viewer).map_err(|fault| self.game.fault(&fault))?;
        Ok(self.game.scene()?.poster(&seen, viewer))
    }

    fn png(&self, py: Python<'_>, seat: Option<usize>, size: u16) -> PyResult<Vec<u8>> {
        let svg = self.svg(seat)?;
        interruptibly(py, move |_| to_png(&svg, size).map_err(|error| PyValueError::new_err(error.to_string())))
    }
}
