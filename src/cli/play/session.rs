//! Takes one game from its start to its end.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::ops::ControlFlow;

use anstream::AutoStream;
use anyhow::Result;
use ludii_lang::printable;
use ludii_rs::agents::{self, Decision, Rules};
use ludii_rs::view::{Choice, Observation, Viewer};
use ludii_rs::{Game, History, LoadedGame, MoveList, Random, Record, RecordFile};

use super::input::{self, Request};
use super::picking::{self, Entry, Meaning};
use super::recording::Opening;
use super::seat::Seat;
use super::{news, wording};
use crate::cli::debugging;
use crate::cli::output::{BOLD, DIM, fill};
use crate::cli::running::explain;
use crate::cli::screen::Screen;

/// The most of the latest moves that are told below the board. Earlier ones go above it.
const MOST_NEWS: usize = 8;
/// The most lines of moves that are listed unasked.
const MENU_ROWS: usize = 8;
/// What makes a terminal forget the lines that have scrolled away.
const CLEAR_SCROLLBACK: &[u8] = b"\x1b[3J";

/// A position, with the generators that go on from it, so that `undo` does not roll the dice anew.
#[derive(Clone)]
struct Moment {
    history: History,
    record: Record,
    chance: Random,
    agents: Random,
}

pub(super) struct Session<'a> {
    game: &'a LoadedGame,
    screen: Screen<'a>,
    seats: Vec<Seat>,
    seed: u64,
    /// Where the record is saved.
    file: Option<RecordFile>,
    now: Moment,
    /// Where humans have made a choice.
    past: Vec<Moment>,
    /// The human who last had the keyboard.
    viewer: Viewer,
    /// Whether several humans share the screen.
    is_shared: bool,
    /// Whether the rules are being debugged, so that no secret is kept and no forced move is made unasked.
    is_debugging: bool,
    /// For each player who shares it, what they alone saw since they last had the keyboard.
    secrets: Vec<Vec<String>>,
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
    pub(super) fn new(game: &'a LoadedGame, screen: Screen<'a>, seats: Vec<Seat>, seed: u64, opening: Opening) -> Self {
        let Opening { history, record, chance, file } = opening;
        let now = Moment { history, record, chance, agents: Random::stream(seed, 1) };
        let viewer = seats.iter().position(Seat::is_human).map_or(Viewer::Spectator, |seat| Viewer::Player(seat + 1));
        let (past, news, out) = (Vec::new(), VecDeque::new(), anstream::stdout().lock());
        let is_shared = seats.iter().filter(|seat| seat.is_human()).count() > 1;
        let (viewer, secrets) = (if is_shared { Viewer::Spectator } else { viewer }, vec![Vec::new(); game.players()]);
        Self { game, screen, seats, seed, file, now, past, viewer, is_shared, is_debugging: false, secrets, news, out }
    }

    pub(super) fn debugging(self, is_debugging: bool) -> Self {
        Self { is_debugging, ..self }
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.introduce()?;
        self.note_aftermath(None)?;
        let mut moves = MoveList::new();
        while let Some(mover) = self.game.mover(self.now.history.state()) {
            match self.take_turn(mover, &mut moves) {
                Ok(ControlFlow::Continue(())) => {
                    self.file.iter_mut().try_for_each(|file| file.update(&self.now.record))?
                }
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(error) => return self.tell_news().and(Err(error)),
            }
        }
        self.viewer = self.reader();
        self.tell_news()?;
        writeln!(self.out, "\n{}", self.screen.position(&self.observe()?, &[]))?;
        let by_seat = <Game as Rules>::outcome(self.game, self.now.history.state());
        for (seat, outcome) in self.seats.iter_mut().zip(by_seat.iter().cycle()) {
            if let Seat::Computer(agent) = seat {
                agent.finish(outcome);
            }
        }
        let outcome = self.game.outcome(self.now.history.state()).expect("a game without a mover is over");
        let result = wording::result(&outcome, self.game.moves_made(self.now.history.state()), &self.screen);
        let rule = if self.is_debugging { debugging::ending(self.game, &self.now.record) } else { String::new() };
        Ok(write!(self.out, "{result}{rule}")?)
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
        if self.seats.iter().any(Seat::is_human) {
            writeln!(self.out, "{DIM}Type a move's number or its coordinates, or `help`, `rules` or `quit`.{DIM:#}")?;
        }
        Ok(())
    }

    fn take_turn(&mut self, mover: usize, moves: &mut MoveList) -> Result<ControlFlow<()>> {
        let game = self.game;
        game.legal_moves(self.now.history.state(), moves).map_err(|fault| game.report(&fault))?;
        let (index, remark) = match &mut self.seats[game.seat_of(self.now.history.state(), mover) - 1] {
            Seat::Computer(agent) => {
                let decision =
                    Decision::<Game>::new(game, &self.now.history, moves).map_err(|error| explain(game, error))?;
                match agent.choose(&decision.expect("there is a mover"), &mut self.now.agents) {
                    Err(agents::Error::Forfeit(reason)) => {
                        self.news.push_back(format!(" {} forfeits: {}", self.screen.player(mover), printable(&reason)));
                        self.tell_news()?;
                        return Ok(ControlFlow::Break(()));
                    }
                    chosen => (chosen.map_err(|error| explain(game, error))?, ""),
                }
            }
            Seat::Human => match &game.choices(self.now.history.state(), moves, Viewer::Player(mover))[..] {
                // Where players share a screen and keep secrets, it is one of those that a move was forced.
                [only] if !(self.is_debugging || self.is_shared && game.hides_information()) => {
                    (only.moves[0], " (your only move)")
                }
                choices => match self.ask(mover, choices)? {
                    Answer::Move(index) => (index, ""),
                    Answer::LookAgain => return Ok(ControlFlow::Continue(())),
                    Answer::Quit => return Ok(ControlFlow::Break(())),
                },
            },
        };
        self.make_move(mover, moves, index, remark)?;
        Ok(ControlFlow::Continue(()))
    }

    /// Whoever will read of a move. Where several humans share the screen, that could be any of them.
    fn reader(&self) -> Viewer {
        if self.is_shared { Viewer::Spectator } else { self.viewer }
    }

    fn make_move(&mut self, mover: usize, moves: &MoveList, index: usize, remark: &str) -> Result<()> {
        let (game, reader) = (self.game, self.reader());
        let choices = game.choices(self.now.history.state(), moves, reader);
        let choice = choices.iter().find(|choice| choice.moves.contains(&index)).expect("a seat chooses a listed move");
        let seen = game.observe(self.now.history.state(), reader).map_err(|fault| game.report(&fault))?;
        let roll = wording::roll(&seen.dice).map(|roll| format!(" rolls {roll}")).unwrap_or_default();
        let made = self.now.record.advance::<Game>(game, &mut self.now.history, moves, index, &mut self.now.chance);
        let is_secret = if made.is_ok() { self.now.history.was_secret(game, reader) } else { game.hides_information() };
        let label = printable(if is_secret { "a secret move" } else { &choice.label });
        self.add_news(format!(" {}{roll}: {label}{DIM}{remark}{DIM:#}", self.screen.player(mover)))?;
        made.map_err(|error| explain(game, error))?;
        self.note_aftermath(Some(choice))
    }

    fn note_aftermath(&mut self, chosen: Option<&Choice>) -> Result<()> {
        let lines = |reader| news::aftermath(self.game, &self.now.history, reader, chosen);
        let told = lines(self.reader());
        for (player, secrets) in (1..).zip(&mut self.secrets).filter(|_| self.is_shared) {
            secrets.extend(lines(Viewer::Player(player)).into_iter().filter(|line| !told.contains(line)));
        }
        told.into_iter().try_for_each(|line| self.add_news(line))
    }

    fn add_news(&mut self, line: String) -> Result<()> {
        self.news.push_back(line);
        if self.news.len() > MOST_NEWS {
            writeln!(self.out, "{}", self.news.pop_front().unwrap_or_default())?;
        }
        Ok(())
    }

    /// Gives the keyboard to a player. Where there are secrets it clears the screen, and waits for a typist.
    fn hand_over(&mut self, mover: usize) -> Result<()> {
        let last = std::mem::replace(&mut self.viewer, Viewer::Player(mover));
        if last != self.viewer && self.is_shared && self.game.hides_information() {
            if io::stdout().is_terminal() && last != Viewer::Spectator {
                console::Term::stdout().clear_screen()?;
                io::stdout().write_all(CLEAR_SCROLLBACK)?;
            }
            writeln!(
                self.out,
                "\nPass the keyboard to {}, who presses Enter when nobody else looks.",
                self.screen.player(mover)
            )?;
            self.out.flush()?;
            if io::stdin().is_terminal() {
                input::read_line()?;
            }
        }
        self.news.extend(self.secrets[mover - 1].drain(..));
        Ok(())
    }

    fn would_cheat_by_undoing(&self) -> bool {
        self.past.last().is_some_and(|earlier| {
            let chooser = self.game.mover(earlier.history.state()).map_or(Viewer::Spectator, Viewer::Player);
            (chooser != self.viewer && self.game.hides_information())
                || self.now.history.discloses(self.game, self.viewer, earlier.history.moves() + 1)
        })
    }

    fn tell_news(&mut self) -> Result<()> {
        Ok(self.news.drain(..).try_for_each(|line| writeln!(self.out, "{line}"))?)
    }

    fn observe(&self) -> Result<Observation> {
        Ok(self.game.observe(self.now.history.state(), self.viewer).map_err(|fault| self.game.report(&fault))?)
    }

    fn show_turn(&mut self, mover: usize, choices: &[Choice], menu: &[Entry]) -> Result<()> {
        let seen = self.observe()?;
        writeln!(
            self.out,
            "\n{}",
            self.screen
                .position(&seen, if choices.iter().all(|choice| choice.cards.is_empty()) { choices } else { &[] })
        )?;
        write!(self.out, "{}", self.screen.card_texts(&seen, mover, choices))?;
        self.tell_news()?;
        let dice = match (wording::roll(&seen.dice), wording::unused(&seen.dice)) {
            (Some(roll), _) => format!(" You roll {roll}."),
            (None, Some(dice)) => format!(" The dice show {dice}."),
            (None, None) => String::new(),
        };
        let player = self.screen.player(mover);
        match &seen.prompt {
            Some(prompt) => writeln!(self.out, " {player}: {BOLD}{}{BOLD:#}{dice}", printable(prompt))?,
            None => writeln!(self.out, " {player}, {BOLD}it is your turn.{BOLD:#}{dice}")?,
        }
        Ok(write!(self.out, "{}", wording::menu(menu, 0..menu.len(), MENU_ROWS))?)
    }

    fn choose(&mut self, choice: &Choice) -> Answer {
        self.past.push(self.now.clone());
        Answer::Move(choice.moves[0])
    }

    fn ask(&mut self, mover: usize, choices: &[Choice]) -> Result<Answer> {
        self.hand_over(mover)?;
        let mut menu = picking::entries(choices, &[]);
        self.show_turn(mover, choices, &menu)?;
        while let Some(line) = input::prompt(&mut self.out)? {
            if let Some(reply) = debugging::reply(self.game, &self.now.record, &line, self.is_debugging) {
                write!(self.out, "{reply}")?;
                continue;
            }
            let reply = match input::interpret(&line, self.game, choices, &menu) {
                _ if line.is_empty() => continue,
                Request::Play(meant) if meant.len() == 1 => match &menu[meant[0]].meaning {
                    &Meaning::Choice(index) => return Ok(self.choose(&choices[index])),
                    Meaning::Picked(picked) => {
                        let cards = if picked.is_empty() { "nothing".into() } else { printable(&picked.join(", ")) };
                        menu = picking::entries(choices, picked);
                        format!(" You have picked {cards}.\n{}", wording::menu(&menu, 0..menu.len(), usize::MAX))
                    }
                },
                Request::Play(meant) => match picking::typed_in_full(choices, &line) {
                    Some(choice) => return Ok(self.choose(choice)),
                    None => wording::unclear(&line, &menu, meant),
                },
                Request::Undo if self.would_cheat_by_undoing() => {
                    "That cannot be taken back: hidden things have come to light since.\n".into()
                }
                Request::Undo => match self.past.pop() {
                    Some(earlier) => {
                        self.now = earlier;
                        return Ok(Answer::LookAgain);
                    }
                    None => "You have made no choice to take back.\n".into(),
                },
                Request::Board => return Ok(Answer::LookAgain),
                Request::Moves => wording::menu(&menu, 0..menu.len(), usize::MAX),
                Request::Pieces => self.screen.inventory(&self.observe()?),
                Request::Rules => wording::rules(self.game),
                Request::Help => wording::help(),
                Request::Quit => return Ok(Answer::Quit),
            };
            write!(self.out, "{reply}")?;
        }
        writeln!(self.out, "{}", wording::INPUT_ENDED)?;
        Seat::replace_humans(&mut self.seats, self.game)?;
        Ok(Answer::LookAgain)
    }
}
