//! `play`: a game in the terminal.

mod input;
mod news;
mod recording;
mod seat;
mod session;
pub(super) mod wording;

use clap::Args;
use clap::error::ErrorKind;
use ludii_rs::agents::Spec;
use recording::RecordingArgs;
use seat::Seat;
use session::Session;

use super::args::SeedArg;
use super::output::counted;
use super::screen::Screen;

/// Play a game against the computer, or against others at the same keyboard
#[derive(Args)]
pub(crate) struct Play {
    #[command(flatten)]
    recording: RecordingArgs,
    /// Who plays the next seat: human, easy, normal, hard, or any NAME[:key=value,...]; may be repeated
    /// [default: you, and auto in the other seats]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<Spec>,
    #[command(flatten)]
    seed: SeedArg,
}

impl Play {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (game, resumed) = self.recording.open()?;
        if self.agents.len() > game.players() {
            let (agents, seats) = (self.agents.len(), counted(game.players() as u64, "seat"));
            let message = format!("--agent is given {agents} times, but the game has {seats}\n");
            return Err(clap::Error::raw(ErrorKind::TooManyValues, message).into());
        }
        let layout = game.layout()?;
        let has_colour = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        let agents = Seat::agents(self.agents, resumed.as_ref(), &game)?;
        let (seats, seed) = (Seat::fill(&agents, &game)?, self.seed.or_new());
        let opening = self.recording.begin(&game, resumed, &agents, seed)?;
        Session::new(&game, Screen::new(&layout, has_colour), seats, seed, opening).run()
    }
}
