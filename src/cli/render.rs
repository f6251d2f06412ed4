//! `render`: writes a position as SVG or PNG.

use std::path::PathBuf;

use anyhow::ensure;
use clap::{Args, value_parser};
use ludii_draw::{Scene, Skin, to_png};
use ludii_rs::view::Viewer;
use ludii_rs::{Chance, Fault, Game, MoveList, Random, State};

use super::args::{GameArgs, SeedArg};
use super::destination::{Destination, Output};

/// Draw a position as SVG or PNG
#[derive(Args)]
pub(crate) struct Render {
    #[command(flatten)]
    game: GameArgs,
    /// The file to write; its name ends in .svg or .png
    #[arg(long, value_name = "FILE", value_parser = parse_picture)]
    out: PathBuf,
    /// Make this many random moves first, or fewer if the game ends
    #[arg(long, value_name = "N", default_value_t = 0)]
    moves: usize,
    /// Show what this player sees, or with 0 what a spectator sees
    #[arg(long, value_name = "N", default_value_t = 1)]
    player: usize,
    /// The pixels along the longer side of a PNG
    #[arg(long, value_name = "PIXELS", default_value_t = 1000, value_parser = value_parser!(u16).range(16..=8192))]
    size: u16,
    /// Write each site's number on it, and draw the tracks
    #[arg(long)]
    sites: bool,
    #[command(flatten)]
    seed: SeedArg,
}

impl Render {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let is_png = self.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        let out = Destination::claim(&self.out, if is_png { Output::Png } else { Output::Svg })?;
        let game = self.game.load()?;
        ensure!(self.player <= game.players(), "there is no player {}: the game has {}", self.player, game.players());
        let viewer = if self.player == 0 { Viewer::Spectator } else { Viewer::Player(self.player) };
        let scene = Scene::new(&game, game.layout()?, game.metadata()).with_skin(Skin::beside(self.game.path())?);
        let scene = if self.sites { scene.with_site_numbers() } else { scene };
        let seen = self.position(&game).and_then(|state| game.observe(&state, viewer));
        let svg = scene.poster(&seen.map_err(|fault| game.report(&fault))?, viewer);
        out.write(if is_png { to_png(&svg, self.size)? } else { svg.into_bytes() })
    }

    fn position(&self, game: &Game) -> Result<State, Fault> {
        let (mut random, mut moves) = (Random::new(self.seed.or_new()), MoveList::new());
        let mut state = game.start(&mut random)?;
        for _ in 0..self.moves {
            game.legal_moves(&state, &mut moves)?;
            let Some(chosen) = moves.get(random.below(moves.len().max(1) as u32) as usize) else { break };
            game.apply(&mut state, chosen, &mut random)?;
        }
        Ok(state)
    }
}

fn parse_picture(name: &str) -> Result<PathBuf, &'static str> {
    let is_picture = [".svg", ".png"].iter().any(|ending| name.to_lowercase().ends_with(ending));
    if is_picture { Ok(name.into()) } else { Err("the name must end in .svg or .png") }
}
