//! Self-play.

use std::fs;

use ludii_rs::Game;
use ludii_rs::agents::{Model, Runner, Trainer, Training};

use super::{load, share};

#[test]
fn a_short_training_doubles_the_share_of_a_random_ludo_player() {
    const GAMES: u64 = 600;
    let game: &Game = &load("ludo", &[]);
    let mut trainer = Trainer::new(game, Model::new(game, Training::default()).unwrap());
    while trainer.model().games() < GAMES {
        trainer.train_round(GAMES, &Runner::default()).unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, trainer.model().to_json()).unwrap();
    let learned = format!("learned:model={}", file.path().display());
    assert!(share(game, &[&learned, "random"], 300) > 0.5);
}
