//! The texts of a game in the terminal.

use ludii_lang::printable;
use ludii_rs::view::DieView;
use ludii_rs::{LoadedGame, Outcome};

use super::input::{COMMANDS, Labelled};
use crate::cli::debugging;
use crate::cli::output::{BOLD, DIM, counted, page_width, prose};
use crate::cli::screen::Screen;

const SAMPLE_ROWS: usize = 2;
pub(super) const INPUT_ENDED: &str = "\nThe input has ended, so the computer finishes the game.";

/// The choices with some indices, numbered from 1, in as many columns as fit.
///
/// If they need more than `most_rows`, a sample is shown and the rest are counted.
pub(super) fn menu(choices: &[impl Labelled], indices: impl Iterator<Item = usize>, most_rows: usize) -> String {
    let digits = choices.len().to_string().len();
    let entry = |index: usize| format!("  {BOLD}{:digits$}{BOLD:#} {}", index + 1, printable(choices[index].label()));
    let entries: Vec<String> = indices.map(entry).collect();
    let width = entries.iter().map(|entry| console::measure_text_width(entry) + 1).max().unwrap_or(1);
    let line = |row: &[String]| {
        let padded = row.iter().map(|entry| console::pad_str(entry, width, console::Alignment::Left, None));
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    let columns = (page_width() / width).max(1);
    let rows = if entries.len().div_ceil(columns) > most_rows { SAMPLE_ROWS } else { most_rows };
    let mut text: String = entries.chunks(columns).take(rows).map(line).collect();
    if let Some(rest @ 1..) = entries.len().checked_sub(columns.saturating_mul(rows)) {
        text += &format!("  {DIM}and {rest} more, which `moves` lists{DIM:#}\n");
    }
    text
}

/// The answer to a line that means none of the choices, or several.
pub(super) fn unclear(line: &str, choices: &[impl Labelled], meant: Vec<usize>) -> String {
    if meant.is_empty() {
        let (line, last) = (printable(line), choices.len());
        return format!("`{line}` is not one of your moves. Type a number from 1 to {last}, or `help`.\n");
    }
    if let (&[listed, named], Ok(_)) = (&meant[..], line.parse::<i64>()) {
        let entry = |index: usize| format!("`#{}` for {}", index + 1, printable(choices[index].label()));
        return format!("Which one? Type {}, or {}.\n", entry(named), entry(listed));
    }
    format!("Which one?\n{}", menu(choices, meant.into_iter(), usize::MAX))
}

/// The dice that the mover has just rolled, such as `[3] [5]`, if there are any.
pub(crate) fn roll(dice: &[DieView]) -> Option<String> {
    faces(dice.iter().filter(|die| die.is_fresh))
}

/// The dice as they lie, without those that are used up.
pub(super) fn unused(dice: &[DieView]) -> Option<String> {
    faces(dice.iter().filter(|die| !die.is_used))
}

fn faces<'a>(dice: impl Iterator<Item = &'a DieView>) -> Option<String> {
    let face = |die: &DieView| if die.is_hidden { "?".into() } else { die.pips.to_string() };
    let faces: Vec<String> = dice.map(|die| format!("{BOLD}[{}]{BOLD:#}", face(die))).collect();
    (!faces.is_empty()).then(|| faces.join(" "))
}

pub(super) fn help() -> String {
    let width = debugging::HELP.iter().map(|(question, _)| question.len() + 2).max().unwrap_or(0);
    let questions = debugging::HELP.map(|(question, meaning)| format!("  {BOLD}{question:width$}{BOLD:#}{meaning}\n"));
    commands("To move, type the move's number, its coordinates (e2-e4 or e2e4), or enough of its words.")
        + &questions.concat()
}

/// How to move, and the commands that every game has.
pub(super) fn commands(moving: &str) -> String {
    let commands = COMMANDS.iter().map(|(name, _, meaning)| format!("  {BOLD}{name:8}{BOLD:#}{meaning}\n"));
    format!("{}\n{}", prose(moving, 0), commands.collect::<String>())
}

/// The author's account of the rules, and of the options in use.
pub(super) fn rules(game: &LoadedGame) -> String {
    let rules = game.info("rules").or(game.info("description"));
    let mut text = prose(rules.unwrap_or("This description does not put its rules into words."), 0) + "\n";
    for (index, category) in game.options().iter().enumerate() {
        let item = category.chosen_item();
        text += if index == 0 { "\nOptions in use:\n" } else { "" };
        text += &format!("  {}\n", prose(&format!("{}: {}. {}", category.name, item.name, item.description), 4));
    }
    text
}

/// Who has won, after how many moves, and the places of the rest where they differ.
pub(crate) fn result(outcome: &Outcome, moves: usize, screen: &Screen) -> String {
    let (ranks, moves) = (outcome.ranks(), counted(moves as u64, "move"));
    let players = || 1..=ranks.len();
    let winners: Vec<String> =
        players().filter(|&player| outcome.is_winner(player)).map(|at| screen.player(at)).collect();
    let is_level = ranks.iter().all(|&rank| rank == ranks[0]);
    let verdict = match &winners[..] {
        [] if outcome.was_cut_off() => "the game is drawn by the limit on its length".into(),
        [] if ranks.len() > 1 && is_level && ranks[0] == (ranks.len() + 1) as f64 / 2.0 => "it is a draw".into(),
        [] => "nobody wins".into(),
        [winner] => format!("{winner} wins"),
        [others @ .., last] => format!("{} and {last} win", others.join(", ")),
    };
    let mut text = format!("{BOLD}Game over{BOLD:#} after {moves}: {verdict}.\n");
    let mut others = ranks.iter().filter(|&&rank| rank != 1.0);
    if others.next().is_some_and(|first| others.any(|rank| rank != first)) {
        let mut order: Vec<usize> = players().filter(|&player| ranks[player - 1] > 0.0).collect();
        order.sort_by(|&one, &two| ranks[one - 1].total_cmp(&ranks[two - 1]));
        for &player in &order {
            let place = 1 + order.iter().filter(|&&other| ranks[other - 1] < ranks[player - 1]).count();
            text += &format!("  {place}. {}\n", screen.player(player));
        }
    }
    text
}
