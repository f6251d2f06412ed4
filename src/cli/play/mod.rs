//! `play`: a game in the terminal.

mod input;
mod news;
mod seat;
mod session;
mod wording;

use clap::Args;
use clap::error::ErrorKind;
use ludii_rs::agents::Spec;
use seat::Seat;
use session::Session;

use super::args::{GameArgs, SeedArg};
use super::output::counted;
use super::screen::Screen;

/// Play a game against the computer, or against others at the same keyboard
#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    game: GameArgs,
    /// Who plays the next seat: human, easy, normal, hard, or any NAME[:key=value,...]; may be repeated
    /// [default: you, and auto in the other seats]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<Spec>,
    #[command(flatten)]
    seed: SeedArg,
}

impl Play {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let game = self.game.load()?;
        if self.agents.len() > game.players() {
            let (agents, seats) = (self.agents.len(), counted(game.players() as u64, "seat"));
            let message = format!("--agent is given {agents} times, but the game has {seats}\n");
            return Err(clap::Error::raw(ErrorKind::TooManyValues, message).into());
        }
        let layout = game.layout()?;
        let has_colour = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        let seats = Seat::fill(&self.agents, &game)?;
        Session::new(&game, Screen::new(&layout, has_colour), seats, self.seed.or_new())?.run()
    }
}
