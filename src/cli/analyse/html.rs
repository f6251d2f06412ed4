//! The report as one web page that needs no other file and runs no script.

use ludii_lang::printable;

use super::plots::{self, COLOURS};
use super::study::Study;
use super::table::{self, COMPARISON_LEGEND, Column, LEGEND, Section};

pub(super) fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `remarks` say how the games were played, and which versions failed.
pub(super) fn page(title: &str, remarks: &[String], columns: &[Column]) -> String {
    let (title, style) = (escape(title), include_str!("report.css"));
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Analysis of {title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n"
    );
    page.extend(remarks.iter().map(|remark| format!("<p>{}</p>\n", escape(remark))));
    page += &format!("<p>{LEGEND} {}</p>\n", if columns.len() > 1 { COMPARISON_LEGEND } else { "" });
    for section in table::sections(columns) {
        page += &format!("<h2>{}</h2>\n{}{}", section.title, table(&section, columns), plot(&section, columns));
    }
    page + "</html>\n"
}

fn table(section: &Section, columns: &[Column]) -> String {
    let heading = |(column, (heading, _)): (usize, &Column)| {
        format!("<th scope=\"col\"><i class=\"c{}\"></i>{}</th>", column % COLOURS, escape(heading))
    };
    let headings: String = columns.iter().enumerate().map(heading).collect();
    let mut rows = if columns.len() > 1 { format!("<tr><td></td>{headings}</tr>\n") } else { String::new() };
    for (name, cells) in &section.rows {
        let cells: String = cells.iter().map(|cell| format!("<td>{}</td>", escape(cell.trim()))).collect();
        rows += &format!("<tr><th scope=\"row\">{}</th>{cells}</tr>\n", escape(name));
    }
    format!("<div><table>\n{rows}</table></div>\n")
}

fn plot(section: &Section, columns: &[Column]) -> String {
    let results = |study: &Study| {
        let wins = (1..).zip(study.wins()).map(|(seat, wins)| (format!("P{seat} wins"), wins));
        wins.chain([("Draws".into(), study.standings.draws().into())]).collect()
    };
    let skill = |study: &Study| study.skill.iter().map(|(agent, wins)| (agent.clone(), (*wins).into())).collect();
    let cards = |study: &Study| {
        let played = study.cards.iter().filter(|card| card.games > 0);
        played.map(|card| (card.name.to_string(), card.wins.into())).collect()
    };
    match section.title {
        table::RESULTS => plots::shares(columns, "Results by seat", results),
        table::LENGTH => plots::lengths(columns),
        table::CHOICES => plots::branching(columns),
        table::SKILL => plots::shares(columns, "Wins of one stronger player", skill),
        table::CARD_WINS => plots::shares(columns, "Wins of those who played each card", cards),
        _ => String::new(),
    }
}
