//! Where a game in the terminal begins, and where it is saved.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use ludii_rs::agents::{Advice, Spec};
use ludii_rs::{Error, History, Random, Record, RecordError, RecordFile, Source};

use crate::cli::args::{AnyGame, ReadingArgs};
use crate::cli::destination::{Destination, Output, is_same_file};
use crate::cli::running::{Described, explain};

#[derive(Args)]
pub(super) struct RecordingArgs {
    /// A .lud file, a Petri net (.cpn or .pnml), or the name of an embedded game
    #[arg(required_unless_present = "resume")]
    game: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Start from these pieces in place of the opening position, as in "e1:King1 a7:Pawn1 e8:King2 mover:2"
    #[arg(long, value_name = "PIECES", conflicts_with = "resume")]
    position: Option<String>,
    /// Save the game in this file after every move
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on with the game in this record, and save it there unless --record names another file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

/// The game so far, and how it goes on.
pub(super) struct Opening<H = History> {
    pub(super) history: H,
    pub(super) record: Record,
    pub(super) chance: Random,
    pub(super) file: Option<RecordFile>,
}

impl RecordingArgs {
    /// The game, and the record to go on from. A game that is named replaces the record's own.
    pub(super) fn open(&self) -> Result<(AnyGame, Option<Record>)> {
        let named = self.game.as_ref().map(Source::find).transpose()?;
        match (self.resume.as_ref().map(Record::read).transpose()?, named) {
            (Some(record), named) => {
                let origin =
                    named.map_or_else(|| record.origin().clone(), |source| record.origin().with_source(source));
                Ok((self.reading.reload_any(&origin)?, Some(record)))
            }
            (None, Some(source)) => match &self.position {
                Some(_) if source.is_net() => {
                    Err(Error::NotForNets { name: source.name().into(), what: "--position" }.into())
                }
                Some(entries) => Ok((self.reading.load_any(&source.with_position(entries))?, None)),
                None => Ok((self.reading.load_any(&source)?, None)),
            },
            (None, None) => bail!("name a game, or a record with --resume"),
        }
    }

    /// Starts or replays the game, and saves it for the first time. `replay` also makes the record one of this game.
    pub(super) fn begin<G: Advice>(
        &self,
        game: &impl Described<Target = G>,
        resumed: Option<Record>,
        replay: impl FnOnce(Record) -> Result<(Record, G::History), RecordError>,
        agents: &[Spec],
        seed: u64,
    ) -> Result<Opening<G::History>> {
        // A game that is resumed with its first seed should not roll its first dice again.
        let mut chance = Random::stream(seed, 2 * resumed.as_ref().map_or(0, Record::moves) as u64);
        let (mut record, history) = match resumed.zip(self.resume.clone()) {
            Some((record, path)) => replay(record).map_err(|cause| Error::Record { path, cause })?,
            None => Record::begin::<G>(game.origin(), game, &mut chance).map_err(|error| explain(game, error))?,
        };
        record.set_players(agents.iter().map(Spec::to_string));
        let file = match (&self.record, &self.resume) {
            (Some(file), resumed) if !resumed.as_ref().is_some_and(|resumed| is_same_file(file, resumed)) => {
                Destination::claim(file, Output::Record).map(|_| Some(file))?
            }
            (_, resumed) => resumed.as_ref().filter(|_| record.ranks().is_none()),
        };
        let file = file.map(|file| RecordFile::create(file, &record)).transpose()?;
        Ok(Opening { history, record, chance, file })
    }
}
