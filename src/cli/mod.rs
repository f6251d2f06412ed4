//! The command line, with a module for each subcommand.

mod analyse;
mod args;
mod authoring;
mod batch;
mod bench;
mod check;
mod completions;
mod contest;
mod debugging;
mod destination;
mod engine;
mod explore;
mod list;
mod output;
mod play;
mod render;
mod replay;
mod running;
mod screen;
mod serve;

use std::process::ExitCode;

use clap::Parser;
pub(crate) use output::fail;

/// Plays, checks and measures games written in Ludii's game description language.
#[derive(Parser)]
#[command(name = "ludii-rs", version)]
pub(crate) enum Command {
    Play(play::Play),
    Serve(serve::Serve),
    Match(contest::Series),
    Tournament(contest::Tournament),
    Train(contest::Train),
    Replay(replay::Replay),
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    Explore(explore::Explore),
    Perft(explore::Perft),
    Bench(bench::Bench),
    Check(check::Check),
    Test(authoring::Test),
    New(authoring::New),
    Fmt(authoring::Fmt),
    Doc(authoring::Doc),
    Expand(authoring::Expand),
    Lsp(authoring::Lsp),
    List(list::List),
    Render(render::Render),
    Engine(engine::Engine),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Play(play) => play.run()?,
            Self::Serve(serve) => serve.run()?,
            Self::Match(series) => return series.run(),
            Self::Tournament(tournament) => return tournament.run(),
            Self::Train(train) => return train.run(),
            Self::Replay(replay) => replay.run()?,
            Self::Analyse(analyse) => return analyse.run(),
            Self::Explore(explore) => return explore.run(),
            Self::Perft(perft) => return perft.run(),
            Self::List(list) => list.run()?,
            Self::Bench(bench) => return bench.run(),
            Self::Check(check) => return check.run(),
            Self::Test(test) => return test.run(),
            Self::New(new) => new.run()?,
            Self::Fmt(fmt) => return fmt.run(),
            Self::Doc(doc) => doc.run()?,
            Self::Expand(expand) => expand.run()?,
            Self::Lsp(lsp) => lsp.run()?,
            Self::Completions(completions) => completions.run()?,
            Self::Render(render) => render.run()?,
            Self::Engine(engine) => engine.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
