//! The trial files in which Ludii saves games.

mod generator;
mod moves;
mod writing;

use std::str::FromStr;

use generator::SplitMix;
use ludii_agents::{Recorder, Script};
use ludii_ludemes::{Game, MoveList};
use moves::TrialMove;

use super::{NO_BREAK_SPACE, Record, RecordError, check_result, numbered_lines};
use crate::{LoadedGame, Origin};

const GAME_PREFIX: &str = "game=";

/// A game as Ludii saves it. It names its game's file but does not hold it.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    game: String,
    options: Vec<String>,
    generator: SplitMix,
    moves: Vec<TrialMove>,
    ranks: Option<Vec<f64>>,
}

impl Trial {
    pub(super) fn recognises(text: &str) -> bool {
        numbered_lines(text).next().is_some_and(|(_, line)| line.starts_with(GAME_PREFIX))
    }

    /// The path of the game's file on the computer that wrote the trial.
    pub fn game_path(&self) -> &str {
        &self.game
    }

    /// The options that were chosen, each as `Category/Item`.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// The game with leave to pass, if Ludii left a player of a simultaneous round without a move.
    ///
    /// There one player is the mover for a whole round, and here each is in turn. So the player may have moves here.
    pub fn with_passes(&self, loaded: &LoadedGame) -> Option<Origin> {
        let (origin, source) = (loaded.origin(), &loaded.origin().source);
        let is_needed = self.moves.iter().any(|stored| stored.leaves_out(loaded.players()));
        is_needed.then(|| origin.with_source(source.with_text(format!("{}\n(mayPass)\n", source.text()))))
    }

    /// Plays the trial in a game, checks its moves and ranks, and gives it as a record.
    pub fn to_record(&self, loaded: &LoadedGame) -> Result<Record, RecordError> {
        let (game, mut generator, mut moves): (&Game, _, _) = (loaded, self.generator, MoveList::new());
        if game.is_simulation() {
            return Err(RecordError::new("the trial of a simulation holds no choices to replay: `play` runs it"));
        }
        let stored = Vec::from_iter(self.moves.iter().flat_map(|stored| stored.choices(game.players())));
        let mut script = draws(&stored, 0, &mut generator, |chance| drop(game.start(chance)));
        let (mut record, mut history) = Record::begin(loaded.origin(), game, &mut script).map_err(RecordError::new)?;
        for (number, choice) in (1..).zip(&stored) {
            let refuse = |problem| RecordError::at(number, format!("`{}`: {problem}", choice.keys()[0]));
            let state = history.state();
            game.legal_moves(state, &mut moves).map_err(|fault| refuse(loaded.report(&fault).to_string()))?;
            let Some(index) = choice.find(game, state, &moves, generator).map_err(refuse)? else { continue };
            let mut script = draws(&stored, number, &mut generator, |chance| {
                drop(moves.get(index).map(|chosen| game.apply(&mut state.clone(), chosen, chance)));
            });
            let advanced = record.advance(game, &mut history, &moves, index, &mut script);
            advanced.map_err(|error| refuse(error.to_string()))?;
        }
        let outcome = game.outcome(history.state());
        if self.ranks.is_some() {
            check_result(record.moves(), self.ranks.as_deref(), outcome.as_ref().map(|outcome| outcome.ranks()))?;
        }
        Ok(record)
    }
}

/// The draws of the move with a number, or for 0 those of the start.
///
/// A rehearsal takes them from Ludii's generator. That falls out of step wherever Ludii rolled dice to look ahead,
/// so the dice that the trial shows replace the first draws, and those of the next move the last.
fn draws(
    moves: &[TrialMove],
    number: usize,
    generator: &mut SplitMix,
    rehearse: impl FnOnce(&mut Recorder<SplitMix>),
) -> Script {
    let mut draws = Vec::new();
    rehearse(&mut Recorder::new(generator, &mut draws));
    let [_, mut values] = number.checked_sub(1).map(|index| moves[index].rolls()).unwrap_or_default();
    let [coming, _] = moves.get(number).map(TrialMove::rolls).unwrap_or_default();
    draws.truncate(draws.len().saturating_sub(coming.len()));
    // Ludii's line also holds the rolls that it made to look ahead.
    values.truncate(draws.len());
    values.extend(draws.into_iter().skip(values.len()).chain(coming));
    Script::new(values)
}

impl FromStr for Trial {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let (mut trial, mut in_options) = (Self::default(), false);
        for (number, line) in numbered_lines(&text.replace(NO_BREAK_SPACE, " ")) {
            let damaged = format!("line {number} is damaged");
            match line.split_once('=').unwrap_or((line, "")) {
                ("START GAME OPTIONS", _) => in_options = true,
                ("END GAME OPTIONS", _) => in_options = false,
                _ if in_options => trial.options.push(line.into()),
                ("game", path) => trial.game = path.into(),
                ("RNG internal state", bytes) => {
                    trial.generator = SplitMix::read(bytes).ok_or(RecordError::new(damaged))?
                }
                ("Move", text) => {
                    let stored = TrialMove::read(text).ok_or(RecordError::at(trial.moves.len() + 1, damaged))?;
                    trial.moves.extend(Some(stored).filter(TrialMove::is_chosen));
                }
                ("rankings", ranks) => {
                    let ranks = ranks.split(',').skip(1).map(|rank| rank.parse().ok()).collect::<Option<Vec<f64>>>();
                    trial.ranks = Some(ranks.ok_or(RecordError::new(damaged))?);
                }
                (_, "") => return Err(RecordError::at(trial.moves.len() + 1, damaged)),
                _ => {}
            }
        }
        trial.ranks = trial.ranks.filter(|ranks| !ranks.contains(&0.0));
        if trial.game.is_empty() { Err(RecordError::new("the trial names no game")) } else { Ok(trial) }
    }
}
