//! `new`: writes a small working game and its tests.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, ValueEnum};
use ludii_lang::printable;

use super::TESTS;
use crate::cli::destination::{Destination, Output};

/// What each template calls its game.
const PLACEHOLDER: &str = "(game \"Untitled\"";

/// Write a working game to start from, with its tests
#[derive(Args)]
pub(crate) struct New {
    /// The game's name, which with .lud is also the name of its file
    name: PathBuf,
    /// The kind of game
    #[arg(long, value_enum, default_value_t = Template::Board)]
    template: Template,
}

#[derive(Clone, Copy, ValueEnum)]
enum Template {
    /// Pieces that step and capture on a grid
    Board,
    /// A die, and a track to run along
    Race,
    /// Hidden hands, and a pile to play on
    Cards,
}

impl New {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (rules, tests) = match self.template {
            Template::Board => (include_str!("templates/board.lud"), include_str!("templates/board.tests")),
            Template::Race => (include_str!("templates/race.lud"), include_str!("templates/race.tests")),
            Template::Cards => (include_str!("templates/cards.lud"), include_str!("templates/cards.tests")),
        };
        let has_ending = self.name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lud"));
        let game = if has_ending { self.name } else { self.name.with_added_extension("lud") };
        let stem = game.file_stem().filter(|_| game.extension().is_some()).context("the game needs a name")?;
        let name = printable(&stem.to_string_lossy()).replace(['"', '\\', '<'], "");
        let files =
            [(game.with_extension(TESTS), tests), (game, &rules.replace(PLACEHOLDER, &format!("(game \"{name}\"")))];
        let claims = files.iter().map(|(file, _)| Destination::claim(file, Output::Template));
        let claimed = claims.collect::<anyhow::Result<Vec<_>>>()?;
        claimed.iter().zip(&files).try_for_each(|(file, (_, text))| file.write(*text))?;
        let [tests, game] = files.map(|(file, _)| printable(&file.to_string_lossy()));
        let word = if game.contains(|letter: char| !letter.is_alphanumeric() && !"./-_".contains(letter)) {
            format!("\"{game}\"")
        } else {
            game.clone()
        };
        Ok(writeln!(io::stdout(), "Wrote {game} and {tests}. Try\n    ludii-rs play {word}\n    ludii-rs test {word}")?)
    }
}
