//! One game from its start: the position, the moves that led to it, and the choices that it offers.

use std::sync::Arc;
use std::time::Instant;

use ludii_agents::{Recorder, Rules, Script as Draws};
use ludii_ludemes::view::{Choice, Event as Seen, Viewer};
use ludii_ludemes::{Fault, Game, History, MoveList, Random, State};

use super::journal::Event;
use crate::failure::{Code, Result};
use crate::games::Playable;
use crate::limits::LOADING_TIME;
use crate::protocol::LogEntry;
use crate::{Transcript, Turn};

pub(super) struct Play {
    pub(super) playable: Arc<Playable>,
    /// Each ply draws from its own stream of this seed, so taking a move back does not roll the dice anew.
    seed: u64,
    opening: Vec<u32>,
    steps: Vec<Step>,
    position: Position,
}

#[derive(Clone)]
struct Step {
    turn: Turn,
    seat: usize,
    /// The move in words for a spectator and then for each seat, or just once if all see the same.
    labels: Box<[Box<str>]>,
    roll: Vec<i32>,
    was_forced: bool,
}

struct Position {
    history: History,
    moves: MoveList,
    choices: Vec<Choice>,
    /// The pips that the mover has just rolled.
    roll: Vec<i32>,
}

/// A move that has been worked out, but not yet made.
pub(super) struct Advance {
    step: Step,
    position: Position,
}

impl Advance {
    pub(super) fn event(&self) -> Event {
        move_event(&self.step, self.position.moves.is_empty())
    }
}

impl Position {
    fn new(playable: &Playable, history: History) -> Result<Self> {
        let (game, mut moves) = (playable.game(), MoveList::new());
        let state = game.position(&history);
        let viewer = game.mover(state).map_or(Viewer::Spectator, Viewer::Player);
        let seen = game.legal_moves(state, &mut moves).and_then(|()| game.observe(state, viewer));
        let dice = seen.map_err(|fault: Fault| playable.fault(&fault))?.dice;
        let roll = dice.iter().filter(|die| die.is_fresh).map(|die| die.pips).collect();
        Ok(Self { choices: game.choices(state, &moves, viewer), history, moves, roll })
    }
}

impl Play {
    pub(super) fn start(playable: Arc<Playable>, seed: u64) -> Result<Self> {
        let mut opening = Vec::new();
        let history = playable.game().begin(&mut Recorder::new(&mut Random::stream(seed, 0), &mut opening));
        let position = Position::new(&playable, history.map_err(|error| playable.error(&error))?)?;
        Ok(Self { playable, seed, opening, steps: Vec::new(), position })
    }

    /// Plays a transcript through, checking each move.
    pub(super) fn resume(playable: Arc<Playable>, seed: u64, transcript: &Transcript) -> Result<Self> {
        let (began, opening) = (Instant::now(), transcript.opening.clone());
        let history = playable.game().begin(&mut Draws::new(opening.clone()));
        let position = Position::new(&playable, history.map_err(|error| playable.error(&error))?)?;
        let mut play = Self { playable, seed, opening, steps: Vec::new(), position };
        for turn in &transcript.turns {
            require_time(began)?;
            let misfit = || Code::Illegal.because(format!("Move {} does not fit the game.", play.ply() + 1));
            let advance = play.work_out(play.find(turn).ok_or_else(misfit)?, &mut Draws::new(turn.draws.clone()))?;
            if advance.step.turn.draws != turn.draws {
                return Err(misfit());
            }
            play.adopt(advance);
        }
        Ok(play)
    }

    /// The index of a stored move: its own, or else that of the only choice with its key.
    fn find(&self, turn: &Turn) -> Option<usize> {
        let fits = |index: &usize| self.key(*index).as_ref() == Some(&turn.key);
        let mut others = self.choices().iter().map(|choice| choice.moves[0]).filter(fits);
        Some(turn.index).filter(fits).or_else(|| others.next().filter(|_| others.next().is_none()))
    }

    fn key(&self, index: usize) -> Option<String> {
        self.position.moves.get(index).map(|listed| self.game().move_key(listed))
    }

    /// Works out one of the [`choices`](Self::choices), and leaves the game as it is.
    pub(super) fn prepare(&self, choice: usize) -> Result<Advance> {
        self.work_out(self.choices()[choice].moves[0], &mut Random::stream(self.seed, self.ply() as u64 + 1))
    }

    fn work_out(&self, index: usize, chance: &mut impl ludii_ludemes::Chance) -> Result<Advance> {
        let (mut history, mut draws) = (self.position.history.clone(), Vec::new());
        let made =
            self.game().advance(&mut history, &self.position.moves, index, &mut Recorder::new(chance, &mut draws));
        made.map_err(|error| self.playable.error(&error))?;
        let step = Step {
            turn: Turn { index, key: self.key(index).unwrap_or_default(), draws },
            seat: self.mover().unwrap_or_default(),
            labels: self.labels(index, &history),
            roll: self.position.roll.clone(),
            was_forced: self.choices().len() == 1,
        };
        Ok(Advance { step, position: Position::new(&self.playable, history)? })
    }

    fn labels(&self, index: usize, after: &History) -> Box<[Box<str>]> {
        let (game, state) = (self.game(), self.state());
        let label = |choices: &[Choice], viewer| -> Box<str> {
            let chosen = choices.iter().find(|choice| choice.moves.contains(&index)).map(|choice| choice.label.clone());
            // The first event is the move itself. Of the rest, these leave no trace in the next picture.
            let events = after.events(game, viewer, self.ply() + 1);
            let is_news = |event: &&Seen| matches!(event, Seen::Note(_) | Seen::Shown { .. } | Seen::Move { .. });
            let news = events.iter().skip(1).filter(is_news).map(|event| game.event_text(event));
            chosen.into_iter().chain(news).collect::<Vec<_>>().join("; ").into()
        };
        if !self.playable.details.hides_information {
            return [label(self.choices(), Viewer::Spectator)].into();
        }
        let viewers = [None].into_iter().chain((1..=game.players()).map(Some)).map(|seat| viewer(game, state, seat));
        viewers.map(|viewer| label(&game.choices(state, &self.position.moves, viewer), viewer)).collect()
    }

    pub(super) fn adopt(&mut self, Advance { step, position }: Advance) {
        self.steps.push(step);
        self.position = position;
    }

    pub(super) fn taken_back_to(&self, ply: usize) -> Result<Self> {
        let position = Position::new(&self.playable, self.history_at(ply)?)?;
        let (playable, opening) = (Arc::clone(&self.playable), self.opening.clone());
        Ok(Self { playable, seed: self.seed, opening, steps: self.steps[..ply].to_vec(), position })
    }

    /// Plays the first moves again, which is quick, and spares every table a copy of each of its positions.
    pub(super) fn history_at(&self, ply: usize) -> Result<History> {
        let (game, began, mut moves) = (self.game(), Instant::now(), MoveList::new());
        let failed = |error| self.playable.error(&error);
        let mut history = game.begin(&mut Draws::new(self.opening.clone())).map_err(failed)?;
        for Step { turn, .. } in &self.steps[..ply] {
            require_time(began)?;
            Rules::legal_moves(game, game.position(&history), &mut moves).map_err(failed)?;
            game.advance(&mut history, &moves, turn.index, &mut Draws::new(turn.draws.clone())).map_err(failed)?;
        }
        Ok(history)
    }

    pub(super) fn game(&self) -> &Game {
        self.playable.game()
    }

    pub(super) fn history(&self) -> &History {
        &self.position.history
    }

    pub(super) fn state(&self) -> &State {
        self.game().position(self.history())
    }

    pub(super) fn ply(&self) -> usize {
        self.steps.len()
    }

    /// The seat to move, or `None` when the game is over.
    pub(super) fn mover(&self) -> Option<usize> {
        Rules::mover(self.game(), self.state())
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.ply() > 0 && self.mover().is_some()
    }

    pub(super) fn choices(&self) -> &[Choice] {
        &self.position.choices
    }

    pub(super) fn roll(&self) -> &[i32] {
        &self.position.roll
    }

    /// Whether the transcript would tell nobody anything that they should not know yet.
    pub(super) fn is_public(&self) -> bool {
        let has_chance = !self.opening.is_empty() || self.steps.iter().any(|step| !step.turn.draws.is_empty());
        self.mover().is_none() || !(has_chance || self.playable.details.hides_information)
    }

    /// The last seat to have moved among some.
    pub(super) fn last_mover(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.steps.iter().rev().map(|step| step.seat).find(|&seat| is_wanted(seat))
    }

    /// The last ply at which one of some seats had more than one choice.
    pub(super) fn last_decision(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.steps.iter().rposition(|step| !step.was_forced && is_wanted(step.seat))
    }

    /// The move made at a ply, as a seat or a spectator may know it.
    pub(super) fn entry(&self, ply: usize, viewer: Option<usize>) -> LogEntry {
        let step = &self.steps[ply];
        let label = step.labels.get(viewer.unwrap_or(0)).unwrap_or(&step.labels[0]);
        LogEntry { seat: step.seat, label: label.to_string(), dice: step.roll.clone() }
    }

    pub(super) fn transcript(&self) -> Transcript {
        Transcript { opening: self.opening.clone(), turns: self.steps.iter().map(|step| step.turn.clone()).collect() }
    }

    pub(super) fn start_event(&self) -> Event {
        Event::Start { seed: self.seed.to_string(), draws: self.opening.clone() }
    }

    /// The events that lead here.
    pub(super) fn events(&self) -> impl Iterator<Item = Event> {
        let moves =
            (1..).zip(&self.steps).map(|(ply, step)| move_event(step, ply == self.ply() && self.mover().is_none()));
        [self.start_event()].into_iter().chain(moves)
    }
}

/// The side that a seat plays, which is its own number until the players swap.
pub(super) fn side_of(game: &Game, state: &State, seat: usize) -> usize {
    (1..=game.players()).find(|&side| game.seat_of(state, side) == seat).unwrap_or(seat)
}

pub(super) fn viewer(game: &Game, state: &State, seat: Option<usize>) -> Viewer {
    seat.map_or(Viewer::Spectator, |seat| Viewer::Player(side_of(game, state, seat)))
}

fn move_event(step: &Step, ends_game: bool) -> Event {
    if ends_game { Event::LastMove(step.turn.clone()) } else { Event::Move(step.turn.clone()) }
}

fn require_time(began: Instant) -> Result<()> {
    Code::Busy.unless(began.elapsed() < LOADING_TIME, "Playing this game through again takes too long.")
}
