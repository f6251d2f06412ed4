//! Takes one game from its start to its end.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::ops::ControlFlow;

use anstream::AutoStream;
use anyhow::Result;
use ludii_lang::printable;
use ludii_rs::agents::{self, Decision, Rules};
use ludii_rs::view::{Choice, Observation, Viewer};
use ludii_rs::{Game, LoadedGame, MoveList, Random, State};

use super::input::{self, Request};
use super::seat::Seat;
use super::wording;
use crate::cli::output::{BOLD, DIM, fill};
use crate::cli::running::explain;
use crate::cli::screen::Screen;

/// The most of the latest moves that are told below the board. Earlier ones go above it.
const MOST_NEWS: usize = 8;
/// The most lines of moves that are listed unasked.
const MENU_ROWS: usize = 8;

/// A position, with the generators that go on from it, so that `undo` does not roll the dice anew.
#[derive(Clone)]
struct Moment {
    state: State,
    chance: Random,
    agents: Random,
}

pub(super) struct Session<'a> {
    game: &'a LoadedGame,
    screen: Screen<'a>,
    seats: Vec<Seat>,
    seed: u64,
    now: Moment,
    /// Where humans have made a choice.
    past: Vec<Moment>,
    /// The human who last had the keyboard.
    viewer: Viewer,
    /// The moves that have not been told yet.
    news: VecDeque<String>,
    out: AutoStream<StdoutLock<'static>>,
}

/// What came of asking a human.
enum Answer {
    Move(usize),
    /// The position, or who plays it, has changed.
    LookAgain,
    Quit,
}

impl<'a> Session<'a> {
    pub(super) fn new(game: &'a LoadedGame, screen: Screen<'a>, seats: Vec<Seat>, seed: u64) -> Result<Self> {
        let mut chance = Random::stream(seed, 0);
        let state = game.start(&mut chance).map_err(|fault| game.report(&fault))?;
        let now = Moment { state, chance, agents: Random::stream(seed, 1) };
        let viewer = seats.iter().position(Seat::is_human).map_or(Viewer::Spectator, |seat| Viewer::Player(seat + 1));
        let (past, news, out) = (Vec::new(), VecDeque::new(), anstream::stdout().lock());
        Ok(Self { game, screen, seats, seed, now, past, viewer, news, out })
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.introduce()?;
        let mut moves = MoveList::new();
        while let Some(mover) = self.game.mover(&self.now.state) {
            match self.take_turn(mover, &mut moves) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(error) => return self.tell_news().and(Err(error)),
            }
        }
        self.tell_news()?;
        writeln!(self.out, "\n{}", self.screen.position(&self.observe()?, &[]))?;
        let by_seat = <Game as Rules>::outcome(self.game, &self.now.state);
        for (seat, outcome) in self.seats.iter_mut().zip(by_seat.iter().cycle()) {
            if let Seat::Computer(agent) = seat {
                agent.finish(outcome);
            }
        }
        let outcome = self.game.outcome(&self.now.state).expect("a game without a mover is over");
        Ok(write!(self.out, "{}", wording::result(&outcome, self.game.moves_made(&self.now.state), &self.screen))?)
    }

    fn introduce(&mut self) -> Result<()> {
        writeln!(self.out, "{BOLD}{}{BOLD:#} {DIM}(seed {}){DIM:#}", printable(self.game.name()), self.seed)?;
        let seat = |(player, seat): (usize, &Seat)| {
            format!("{}: {}", self.screen.player(player), if seat.is_human() { "you" } else { "computer" })
        };
        writeln!(self.out, "{}", fill((1..).zip(&self.seats).map(seat), "   ", 0))?;
        if let Some(legend) = self.screen.legend() {
            writeln!(self.out, "{legend}")?;
        }
        if self.viewer != Viewer::Spectator {
            writeln!(self.out, "{DIM}Type a move's number or its coordinates, or `help`, `rules` or `quit`.{DIM:#}")?;
        }
        Ok(())
    }

    fn take_turn(&mut self, mover: usize, moves: &mut MoveList) -> Result<ControlFlow<()>> {
        let game = self.game;
        game.legal_moves(&self.now.state, moves).map_err(|fault| game.report(&fault))?;
        let (index, remark) = match &mut self.seats[game.seat_of(&self.now.state, mover) - 1] {
            Seat::Computer(agent) => {
                let decision =
                    Decision::<Game>::new(game, &self.now.state, moves).map_err(|error| explain(game, error))?;
                match agent.choose(&decision.expect("there is a mover"), &mut self.now.agents) {
                    Err(agents::Error::Forfeit(reason)) => {
                        self.news.push_back(format!(" {} forfeits: {}", self.screen.player(mover), printable(&reason)));
                        self.tell_news()?;
                        return Ok(ControlFlow::Break(()));
                    }
                    chosen => (chosen.map_err(|error| explain(game, error))?, ""),
                }
            }
            Seat::Human => match &game.choices(&self.now.state, moves, Viewer::Player(mover))[..] {
                [only] => (only.moves[0], " (your only move)"),
                choices => match self.ask(mover, choices)? {
                    Answer::Move(index) => (index, ""),
                    Answer::LookAgain => return Ok(ControlFlow::Continue(())),
                    Answer::Quit => return Ok(ControlFlow::Break(())),
                },
            },
        };
        self.note_move(mover, moves, index, remark)?;
        let chosen = moves.get(index).expect("a seat chooses a listed move");
        game.apply(&mut self.now.state, chosen, &mut self.now.chance).map_err(|fault| game.report(&fault))?;
        Ok(ControlFlow::Continue(()))
    }

    /// Words a move for whoever will read of it. Where several humans share the screen, that could be any of them.
    fn note_move(&mut self, mover: usize, moves: &MoveList, index: usize, remark: &str) -> Result<()> {
        let is_shared = self.seats.iter().filter(|seat| seat.is_human()).count() > 1;
        let reader = if is_shared { Viewer::Spectator } else { self.viewer };
        let label = printable(&self.game.move_labels(&self.now.state, moves, reader)[index]);
        let roll = wording::roll(&self.observe()?.dice).map(|roll| format!(" rolls {roll}")).unwrap_or_default();
        self.news.push_back(format!(" {}{roll}: {label}{DIM}{remark}{DIM:#}", self.screen.player(mover)));
        if self.news.len() > MOST_NEWS {
            writeln!(self.out, "{}", self.news.pop_front().unwrap_or_default())?;
        }
        Ok(())
    }

    fn tell_news(&mut self) -> Result<()> {
        Ok(self.news.drain(..).try_for_each(|line| writeln!(self.out, "{line}"))?)
    }

    fn observe(&self) -> Result<Observation> {
        Ok(self.game.observe(&self.now.state, self.viewer).map_err(|fault| self.game.report(&fault))?)
    }

    fn show_turn(&mut self, mover: usize, choices: &[Choice]) -> Result<()> {
        let seen = self.observe()?;
        writeln!(self.out, "\n{}", self.screen.position(&seen, choices))?;
        self.tell_news()?;
        let dice = match (wording::roll(&seen.dice), wording::unused(&seen.dice)) {
            (Some(roll), _) => format!(" You roll {roll}."),
            (None, Some(dice)) => format!(" The dice show {dice}."),
            (None, None) => String::new(),
        };
        writeln!(self.out, " {}, {BOLD}it is your turn.{BOLD:#}{dice}", self.screen.player(mover))?;
        Ok(write!(self.out, "{}", wording::menu(choices, 0..choices.len(), MENU_ROWS))?)
    }

    fn ask(&mut self, mover: usize, choices: &[Choice]) -> Result<Answer> {
        self.viewer = Viewer::Player(mover);
        self.show_turn(mover, choices)?;
        while let Some(line) = self.prompt()? {
            let reply = match input::interpret(&line, self.game, choices) {
                _ if line.is_empty() => continue,
                Request::Play(meant) if meant.len() == 1 => {
                    self.past.push(self.now.clone());
                    return Ok(Answer::Move(choices[meant[0]].moves[0]));
                }
                Request::Play(meant) if meant.is_empty() => {
                    let (line, last) = (printable(&line), choices.len());
                    format!("`{line}` is not one of your moves. Type a number from 1 to {last}, or `help`.\n")
                }
                Request::Play(meant) => {
                    format!("Which one?\n{}", wording::menu(choices, meant.into_iter(), usize::MAX))
                }
                Request::Undo => match self.past.pop() {
                    Some(earlier) => {
                        self.now = earlier;
                        return Ok(Answer::LookAgain);
                    }
                    None => "You have made no choice to take back.\n".into(),
                },
                Request::Board => return Ok(Answer::LookAgain),
                Request::Moves => wording::menu(choices, 0..choices.len(), usize::MAX),
                Request::Pieces => self.screen.inventory(&self.observe()?),
                Request::Rules => wording::rules(self.game),
                Request::Help => wording::help(),
                Request::Quit => return Ok(Answer::Quit),
            };
            write!(self.out, "{reply}")?;
        }
        writeln!(self.out, "\nThe input has ended, so the computer finishes the game.")?;
        for seat in self.seats.iter_mut().filter(|seat| seat.is_human()) {
            *seat = Seat::computer(self.game)?;
        }
        Ok(Answer::LookAgain)
    }

    /// Reads a line. One that was not typed is echoed, so that the output reads as if it had been.
    fn prompt(&mut self) -> Result<Option<String>> {
        write!(self.out, "{BOLD}>{BOLD:#} ")?;
        self.out.flush()?;
        let line = input::read_line()?;
        if let Some(line) = line.as_ref().filter(|_| !io::stdin().is_terminal()) {
            writeln!(self.out, "{}", printable(line))?;
        }
        Ok(line)
    }
}
