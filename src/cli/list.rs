//! `list`: shows the embedded games, or one game's options.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use ludii_lang::{OptionCategory, printable};
use ludii_petri::Net;
use ludii_rs::{LoadedGame, LoadedNet, Source};

use super::args::{AnyGame, ReadingArgs};
use super::output::{BOLD, DIM, counted, prose};

/// The columns before the text that explains an option's item.
const ITEM_INDENT: usize = 24;

/// Show the embedded games, or one game's options and rulesets
#[derive(Args)]
pub(crate) struct List {
    /// A .lud file, a Petri net, or the name of an embedded game
    game: Option<PathBuf>,
    /// Show only the games with a mechanism, such as trick-taking; may be repeated
    #[arg(long = "mechanism", visible_alias = "tag", value_name = "TAG", conflicts_with = "game")]
    mechanisms: Vec<String>,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl List {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut out = anstream::stdout().lock();
        if let Some(game) = &self.game {
            return Ok(match self.reading.load_any(&Source::find(game)?)? {
                AnyGame::Ludemes(game) => describe(&mut out, &game),
                AnyGame::Net(net) => describe_net(&mut out, &net),
            }?);
        }
        let (loader, width) = (self.reading.loader()?, Source::embedded_names().map(str::len).max().unwrap_or(0));
        let load = |name| {
            let source = Source::embedded(name).expect("the name is that of an embedded game");
            loader.load(&source, &self.reading.selection()).map(|game| (name, game))
        };
        let games = Source::embedded_names().map(load).collect::<Result<Vec<_>, _>>()?;
        let tags: BTreeSet<&str> = games.iter().flat_map(|(_, game)| game.mechanisms()).collect();
        let wanted: Vec<String> = self.mechanisms.iter().map(|tag| tag.to_lowercase()).collect();
        if let Some(unknown) = wanted.iter().find(|tag| !tags.contains(tag.as_str())) {
            let known = Vec::from_iter(tags).join(", ");
            anyhow::bail!("no game has the mechanism `{}`; there are {known}", printable(unknown));
        }
        let is_wanted = |game: &LoadedGame| wanted.iter().all(|tag| game.mechanisms().contains(&tag.as_str()));
        let mut row = |name: &str, players: usize, about: Option<&str>| {
            let players = format!("  {:11}", counted(players as u64, "player"));
            let about = prose(about.unwrap_or_default(), width + players.len());
            writeln!(out, "{BOLD}{name:width$}{BOLD:#}{DIM}{players}{DIM:#}{about}")
        };
        for (name, game) in games.iter().filter(|(_, game)| is_wanted(game)) {
            row(name, game.players(), game.info("description"))?;
        }
        for name in Source::embedded_net_names().filter(|_| wanted.is_empty()) {
            let net = LoadedNet::load(&Source::embedded(name).expect("the name is that of an embedded net"))?;
            row(name, net.skin().players.len(), net.skin().description.as_deref())?;
        }
        Ok(())
    }
}

fn describe_net(out: &mut impl Write, net: &Net) -> io::Result<()> {
    let (name, players) = (ludii_rs::agents::Rules::name(net), counted(net.skin().players.len() as u64, "player"));
    writeln!(out, "{BOLD}{name}{BOLD:#}, for {players}")?;
    let with_tabs = |text: &str| Vec::from_iter(text.split('\t').map(|part| prose(part, 0))).join("\t");
    net.skin().description.iter().try_for_each(|description| writeln!(out, "{}", with_tabs(description)))?;
    writeln!(out, "\n{BOLD}Levels{BOLD:#}")?;
    for level in net.levels() {
        let depth = std::iter::successors(level.parent, |&parent| net.levels()[parent].parent).count();
        let parts = [(level.locations.len(), "place"), (level.paths.len(), "path"), (level.portals.len(), "portal")];
        let parts = parts.map(|(count, noun)| counted(count as u64, noun)).join(", ");
        write_item(out, false, &("  ".repeat(depth) + &level.name), &parts)?;
    }
    Ok(())
}

fn describe<'a>(out: &mut impl Write, game: &'a LoadedGame) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}, for {}", printable(game.name()), counted(game.players() as u64, "player"))?;
    if let Some(description) = game.info("description") {
        writeln!(out, "{}", prose(description, 0))?;
    }
    if let tags @ [_, ..] = &game.mechanisms()[..] {
        writeln!(out, "{DIM}Mechanisms: {}{DIM:#}", printable(&tags.join(", ")))?;
    }
    for category in game.options() {
        writeln!(out, "\n{BOLD}{}{BOLD:#}", printable(&category.name))?;
        for (index, item) in category.items.iter().enumerate() {
            write_item(out, index == category.chosen, &item.name, &item.description)?;
        }
    }
    if !game.rulesets().is_empty() {
        writeln!(out, "\n{BOLD}Rulesets{BOLD:#}, for --ruleset")?;
    }
    for ruleset in game.rulesets() {
        write_item(out, ruleset.is_chosen, ruleset.short_name(), &ruleset.options.join(", "))?;
    }
    let others =
        |category: &'a OptionCategory| category.items.iter().find(|item| item.path != category.chosen_item().path);
    match game.options().iter().find_map(others) {
        Some(item) => writeln!(out, "\n* is in use. Choose another as in --option \"{}\".", printable(&item.path)),
        None => writeln!(out, "\nIt has no options to choose from."),
    }
}

fn write_item(out: &mut impl Write, is_chosen: bool, name: &str, explanation: &str) -> io::Result<()> {
    let name = format!("  {} {}", if is_chosen { '*' } else { ' ' }, printable(name));
    let gap = match ITEM_INDENT.checked_sub(console::measure_text_width(&name)) {
        _ if explanation.trim().is_empty() => String::new(),
        Some(gap @ 1..) => " ".repeat(gap),
        _ => format!("\n{:ITEM_INDENT$}", ""),
    };
    writeln!(out, "{name}{gap}{DIM}{}{DIM:#}", prose(explanation, ITEM_INDENT))
}
