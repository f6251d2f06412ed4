//! Writes a record as a trial.

use ludii_agents::Script;
use ludii_ludemes::Game;

use super::GAME_PREFIX;
use crate::{LoadedGame, Record, RecordError};

impl Record {
    /// The text of a trial that Java Ludii can load. `path` is where it will find the game's file.
    ///
    /// Ludii sets the game up itself, and then makes the changes that the trial lists.
    pub fn to_trial(&self, loaded: &LoadedGame, path: &str) -> Result<String, RecordError> {
        let (game, mut draws): (&Game, _) = (loaded, self.draws().map(Script::new));
        let mut chance = draws.next().unwrap_or_default();
        let opening = game.trial_opening(&mut chance).map_err(|fault| RecordError::new(loaded.report(&fault)))?;
        let opening = opening
            .ok_or_else(|| RecordError::new("a trial is written only of a board game whose players take turns"))?;
        if !chance.bounds().is_empty() {
            return Err(RecordError::new("the game is set up by chance, and a trial cannot tell Ludii how that fell"));
        }
        let mut moves = Vec::new();
        let history = self.replay(game, |history, listed, index| {
            let mut chance = draws.next().unwrap_or_default();
            moves.extend(
                listed.get(index).and_then(|chosen| game.trial_move(history.state(), chosen, &mut chance).ok()),
            );
        })?;
        if let Some(at) = moves.iter().position(|line| line.contains("[Unknown:")) {
            return Err(RecordError::at(at + 1, "it changes something for which Ludii's trials have no word"));
        }
        let selected = loaded
            .options()
            .iter()
            .map(|category| format!("{}/{}", category.name, category.items[category.chosen].name));
        let mut lines = vec![format!("{GAME_PREFIX}{path}"), "START GAME OPTIONS".into()];
        lines.extend(selected.chain(["END GAME OPTIONS".into(), "RNG internal state=0,0,0,0,0,0,0,0".into()]));
        // Ludii only counts the start rules' lines.
        lines.extend(opening.iter().chain(&moves).map(|line| format!("Move={}", line.replace("Unknown:", "Pass:"))));
        lines.push(format!("numInitialPlacementMoves={}", opening.len()));
        if let Some(outcome) = game.outcome(history.state()) {
            let winner = (1..=game.players()).find(|&player| outcome.is_winner(player)).unwrap_or(0);
            let ranks: String = outcome.ranks().iter().map(|rank| format!(",{rank:?}")).collect();
            lines.extend([format!("winner={winner}"), "endtype=NaturalEnd".into(), format!("rankings=0.0{ranks}")]);
        }
        lines.extend(["SANDBOX=false".into(), "LUDII_VERSION=1.3.13\n".into()]);
        Ok(lines.join("\n"))
    }
}
