//! Presents all the studies of a command.

use std::io::{self, Write};

use ludii_lang::printable;
use serde_json::{Value, json};

use super::study::Study;
use super::table::{self, Column};
use super::{html, json};
use crate::cli::output::{BOLD, DIM, counted, print_error};

/// One version of one game.
pub(super) struct Entry {
    pub(super) path: String,
    /// The options and values that set it apart; empty for the game as it is.
    pub(super) variant: String,
    pub(super) study: anyhow::Result<Study>,
}

pub(super) struct Report {
    pub(super) entries: Vec<Entry>,
    pub(super) agent: String,
    pub(super) seed: u64,
}

impl Report {
    pub(super) fn rows(&self) -> Vec<Value> {
        let row = |entry: &Entry| {
            let mut row =
                entry.study.as_ref().map_or_else(|error| json!({"error": format!("{error:#}")}), json::figures);
            (row["path"], row["variant"]) = (json!(entry.path), json!(entry.variant));
            (row["agent"], row["seed"]) = (json!(self.agent), json!(self.seed));
            row
        };
        self.entries.iter().map(row).collect()
    }

    pub(super) fn page(&self) -> String {
        let remarks: Vec<String> =
            [format!("Played by {}.", self.method())].into_iter().chain(self.failures()).collect();
        html::page(&self.title(), &remarks, &self.columns())
    }

    pub(super) fn print_table(&self) -> io::Result<()> {
        let (mut out, columns) = (anstream::stdout().lock(), self.columns());
        if !columns.is_empty() {
            writeln!(out, "{BOLD}{}{BOLD:#} {DIM}({}){DIM:#}", printable(&self.title()), printable(&self.method()))?;
            table::print(&columns, &mut out)?;
        }
        self.failures().for_each(|failure| print_error(&failure));
        Ok(())
    }

    /// A line for each game of a folder.
    pub(super) fn print_rows(&self) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        for entry in &self.entries {
            let summary = entry.study.as_ref().map_or_else(|error| format!("Error: {error:#}"), summary);
            let name = format!("{} {}", entry.path, entry.variant);
            writeln!(out, "{BOLD}{}{BOLD:#}: {}", printable(name.trim_end()), printable(&summary))?;
        }
        writeln!(out, "{DIM}Played by {}.{DIM:#}", printable(&self.method()))
    }

    fn method(&self) -> String {
        format!("{} in every seat, seed {}", self.agent, self.seed)
    }

    fn title(&self) -> String {
        let mut names: Vec<&str> =
            self.entries.iter().flat_map(|entry| &entry.study).map(|study| &*study.name).collect();
        names.dedup();
        names.join(", ")
    }

    fn heading(&self, entry: &Entry) -> String {
        let needs_path = entry.variant.is_empty() || self.entries.iter().any(|other| other.path != entry.path);
        format!("{} {}", if needs_path { &entry.path } else { "" }, entry.variant).trim().into()
    }

    fn columns(&self) -> Vec<Column<'_>> {
        self.entries.iter().filter_map(|entry| Some((self.heading(entry), entry.study.as_ref().ok()?))).collect()
    }

    fn failures(&self) -> impl Iterator<Item = String> {
        self.entries
            .iter()
            .filter_map(|entry| Some(format!("{}: {:#}", self.heading(entry), entry.study.as_ref().err()?)))
    }
}

fn summary(study: &Study) -> String {
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let wins: Vec<String> = study.wins().map(|wins| percent(wins.value)).collect();
    let mut parts = vec![
        counted(study.games(), "game"),
        format!("wins {}", wins.join(" ")),
        format!("draws {}", percent(study.standings.draws().share())),
        format!("{:.1} moves", study.length.estimate().value),
        format!("{:.1} choices", study.branching.estimate().value),
    ];
    parts.extend(study.skill.iter().map(|(agent, wins)| format!("{agent} wins {}", percent(wins.share()))));
    parts.push(counted(study.unused().count() as u64, "unused rule"));
    parts.extend((!study.is_complete).then(|| "stopped early".into()));
    parts.join(", ")
}
