//! Lays studies side by side, for the terminal and for the web page alike.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str};
use indicatif::HumanCount;
use ludii_lang::printable;

use super::estimate::Estimate;
use super::study::{RuleUse, Study};
use crate::cli::contest::SIGNIFICANCE;
use crate::cli::output::{BOLD, DIM};

pub(super) const LEGEND: &str = "Brackets hold 95% intervals.";
pub(super) const COMPARISON_LEGEND: &str = "A * marks a significant difference from the first column.";

pub(super) const RESULTS: &str = "Results";
pub(super) const LENGTH: &str = "Length in moves";
pub(super) const CHOICES: &str = "Choices at a turn";
pub(super) const SKILL: &str = "Skill: wins of one stronger player";
pub(super) const CARD_WINS: &str = "Cards: wins of those who played each";

/// A study, and the heading of its column.
pub(super) type Column<'a> = (String, &'a Study);

pub(super) struct Section {
    pub(super) title: &'static str,
    /// Each row's name, and its cell in each column.
    pub(super) rows: Vec<(String, Vec<String>)>,
}

#[derive(Clone)]
enum Cell {
    Share(Estimate),
    Amount(Estimate),
    Text(String),
}

type Rows = Vec<(String, Cell)>;
/// The title of a section, and how to get its rows.
type Part = (&'static str, fn(&Study) -> Rows);

/// The sections that have any rows. A row that only some studies have is empty for the others.
pub(super) fn sections(columns: &[Column]) -> Vec<Section> {
    let parts: [Part; 8] = [
        (RESULTS, results),
        (LENGTH, lengths),
        (CHOICES, choices),
        (SKILL, skill),
        ("End rules: games in which each gave a result", endings),
        ("Cards: games in which each was played", cards_played),
        (CARD_WINS, cards_won),
        ("Rules that never came into play", unused),
    ];
    let section = |(title, rows_of): Part| {
        let mut rows = Vec::<(String, Vec<Option<Cell>>)>::new();
        for (column, (_, study)) in columns.iter().enumerate() {
            for (name, cell) in rows_of(study) {
                let known = rows.iter().position(|(known, cells)| *known == name && cells[column].is_none());
                let at = known.unwrap_or(rows.len());
                rows.extend(known.is_none().then(|| (name, vec![None; columns.len()])));
                rows[at].1[column] = Some(cell);
            }
        }
        Section { title, rows: rows.into_iter().map(|(name, cells)| (printable(&name), in_words(&cells))).collect() }
    };
    parts.into_iter().map(section).filter(|section| !section.rows.is_empty()).collect()
}

fn in_words(cells: &[Option<Cell>]) -> Vec<String> {
    let mark = |estimate: Estimate| match cells[0] {
        Some(Cell::Share(first) | Cell::Amount(first)) if estimate.differs_from(first) => " *",
        _ => "",
    };
    let words = |cell: &Option<Cell>| match cell {
        &Some(Cell::Share(share)) => {
            let [value, low, high] = [share.value, share.low, share.high].map(|part| 100.0 * part.clamp(0.0, 1.0));
            format!("{value:5.1}% ({low:.1} to {high:.1}){}", mark(share))
        }
        &Some(Cell::Amount(amount @ Estimate { value, low, high })) if high.is_finite() => {
            format!("{value:5.1}  ({low:.1} to {high:.1}){}", mark(amount))
        }
        Some(Cell::Amount(amount)) => format!("{:5.1}", amount.value),
        Some(Cell::Text(text)) => format!("{text:>5}"),
        None => String::new(),
    };
    cells.iter().map(words).collect()
}

fn text(name: &str, text: impl ToString) -> (String, Cell) {
    (name.into(), Cell::Text(text.to_string()))
}

fn results(study: &Study) -> Rows {
    let stopped = if study.is_complete { "" } else { ", stopped early" };
    let mut rows = vec![text("Games", format!("{}{stopped}", HumanCount(study.games())))];
    rows.extend((1..).zip(study.wins()).map(|(seat, wins)| (format!("P{seat} wins"), Cell::Share(wins))));
    rows.push(("Draws".into(), Cell::Share(study.standings.draws().into())));
    rows.extend(study.advantage().map(|advantage| {
        let (best, worst) = (advantage.best, advantage.worst);
        let verdict = match advantage.p_value {
            ..0.001 => format!("P{best} over P{worst} (p < 0.001)"),
            p_value @ ..SIGNIFICANCE => format!("P{best} over P{worst} (p = {p_value:.3})"),
            p_value => format!("not significant (p = {p_value:.2})"),
        };
        text("Seat advantage", verdict)
    }));
    let scores: Vec<Estimate> = study.scores.iter().map(|score| score.estimate()).collect();
    if scores.iter().any(|score| score.value != 0.0) {
        rows.extend((1..).zip(scores).map(|(seat, score)| (format!("P{seat} mean score"), Cell::Amount(score))));
    }
    let forfeits = study.standings.forfeits();
    rows.extend(forfeits.map(|(seat, reason, games)| text(&format!("P{} forfeits: {reason}", seat + 1), games)));
    rows
}

fn lengths(study: &Study) -> Rows {
    let between = |low, high| format!("{} to {}", study.length_at(low), study.length_at(high));
    vec![
        ("Mean".into(), Cell::Amount(study.length.estimate())),
        text("Median", study.length_at(0.5)),
        text("Middle half", between(0.25, 0.75)),
        text("Nine games in ten", between(0.05, 0.95)),
        text("All games", between(0.0, 1.0)),
    ]
}

fn choices(study: &Study) -> Rows {
    vec![
        ("Mean".into(), Cell::Amount(study.branching.estimate())),
        text("Most", study.most_choices),
        ("Turns with a single move".into(), Cell::Share(study.forced.estimate())),
    ]
}

fn skill(study: &Study) -> Rows {
    let even = (!study.skill.is_empty()).then(|| text("Without skill", format!("{:5.1}%", 100.0 * study.even_share())));
    even.into_iter()
        .chain(study.skill.iter().map(|(agent, wins)| (agent.clone(), Cell::Share((*wins).into()))))
        .collect()
}

fn endings(study: &Study) -> Rows {
    let rules = study.rules.iter().filter(|used| used.rule.is_ending).map(|used| (used.quote.as_str(), used.games));
    let others =
        [("None: passes or eliminations", study.unruled), ("None: the limit on the game's length", study.cut_off)];
    let rows = rules.chain(others.into_iter().filter(|&(_, games)| games > 0));
    rows.map(|(name, games)| (name.into(), Cell::Share(study.share(games)))).collect()
}

/// A game in which every card is always played has one row for all.
fn cards_played(study: &Study) -> Rows {
    let row = |name: &str, games| (name.to_owned(), Cell::Share(study.share(games)));
    if !study.cards.is_empty() && study.cards.iter().all(|card| card.games == study.games()) {
        return vec![row("Every card", study.games())];
    }
    let has_plays = study.cards.iter().any(|card| card.games > 0);
    study.cards.iter().filter(|_| has_plays).map(|card| row(&card.name, card.games)).collect()
}

fn cards_won(study: &Study) -> Rows {
    let played = study.cards.iter().filter(|card| card.games > 0);
    played.map(|card| (card.name.to_string(), Cell::Share(card.wins.into()))).collect()
}

fn unused(study: &Study) -> Rows {
    study.unused().map(|used: &RuleUse| text(&used.quote, format!("line {}", used.rule.location.line))).collect()
}

pub(super) fn print(columns: &[Column], out: &mut impl Write) -> io::Result<()> {
    let sections = sections(columns);
    let headings: Vec<String> = columns.iter().map(|(heading, _)| printable(heading)).collect();
    for (nth, section) in sections.iter().enumerate() {
        // Rules have long names, so only the sections before them line up with each other.
        let is_plain = |section: &&Section| !section.title.to_lowercase().contains("rules");
        let peers = if is_plain(&section) { sections.iter().filter(is_plain).collect() } else { vec![section] };
        let rows = || peers.iter().flat_map(|section| &section.rows);
        let name_width = rows().map(|(name, _)| measure_text_width(name)).max().unwrap_or(0);
        let width = |column: usize| {
            rows()
                .map(|(_, cells)| &cells[column])
                .chain([&headings[column]])
                .map(|cell| measure_text_width(cell))
                .max()
        };
        let widths: Vec<usize> = (0..columns.len()).filter_map(width).collect();
        let line = |name: &str, cells: &[String]| {
            let cells = cells.iter().zip(&widths).map(|(cell, width)| pad_str(cell, width + 2, Alignment::Left, None));
            format!("  {}{}", pad_str(name, name_width + 2, Alignment::Left, None), cells.collect::<String>())
                .trim_end()
                .to_owned()
        };
        writeln!(out, "\n{BOLD}{}{BOLD:#}", section.title)?;
        if columns.len() > 1 && (nth == 0 || !is_plain(&section) || !is_plain(&&sections[nth - 1])) {
            writeln!(out, "{DIM}{}{DIM:#}", line("", &headings))?;
        }
        section.rows.iter().try_for_each(|(name, cells)| writeln!(out, "{}", line(name, cells)))?;
    }
    let comparison = if columns.len() > 1 { format!(" {COMPARISON_LEGEND}") } else { String::new() };
    writeln!(out, "\n{DIM}{LEGEND}{comparison}{DIM:#}")
}
