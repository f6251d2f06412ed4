//! Draws a diagnostic for a terminal.
//!
//! ariadne is shown excerpts rather than files: each is one line, cut to a readable width and made printable.

use std::fmt::Write;
use std::ops::Range;

use ariadne::{Color, Config, Label, Report, ReportKind};

use crate::{Diagnostic, ExpansionKind, FileId, Location, Severity, Sources, Span};

/// The most bytes of a line that are shown.
const EXCERPT_WIDTH: usize = 140;
/// The bytes kept before the marked text when a line is cut.
const EXCERPT_LEAD: usize = 40;
/// The most characters shown of one line of a message, which may quote the user's text.
const MESSAGE_WIDTH: usize = 1000;
/// An excerpt is padded with blank lines to get its line number, so a line further down than this is only named.
const MAX_EXCERPT_LINE: usize = 100_000;
/// The most calls shown for a fault inside defines: the innermost ones and the outermost.
const CALLS_SHOWN: usize = 4;
/// Starts an excerpt's name in ariadne's output. Being a control character, it cannot come from the user's text.
const PLACEHOLDER: char = '\u{1}';

/// The text with every character that could steer a terminal or reorder a line replaced by `�`, and tabs by spaces.
pub fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

fn message(text: &str) -> String {
    let clip = |line: &str| match line.char_indices().nth(MESSAGE_WIDTH) {
        Some((end, _)) => printable(&line[..end]) + "…",
        None => printable(line),
    };
    text.lines().map(clip).collect::<Vec<_>>().join("\n")
}

/// The part of one line that is shown, and where its first mark is.
struct Excerpt {
    text: String,
    location: Location,
}

impl Excerpt {
    /// The excerpt for the first line of a span, and the span's characters in it.
    fn of(sources: &Sources, span: Span) -> Option<(Self, Range<usize>)> {
        let location =
            Some(sources.location(span)).filter(|location| (1..=MAX_EXCERPT_LINE).contains(&location.line))?;
        let contents = sources.contents(span.file());
        let start = contents.floor_char_boundary(span.range().start);
        let line_start = contents[..start].rfind('\n').map_or(0, |offset| offset + 1);
        let line_end = start + contents[start..].lines().next().map_or(0, str::len);
        let mut shown = line_start..line_end;
        if shown.len() > EXCERPT_WIDTH {
            shown.start = contents.floor_char_boundary(start.saturating_sub(EXCERPT_LEAD)).max(line_start);
            shown.end = contents.floor_char_boundary(shown.start + EXCERPT_WIDTH).min(line_end);
        }
        let end = contents.floor_char_boundary(span.range().end).clamp(start, shown.end);

        let mut text = "\n".repeat(location.line - 1);
        text += if shown.start > line_start { "…" } else { "" };
        text += &printable(&contents[shown.start..start]);
        let marked_start = text.chars().count();
        text += &printable(&contents[start..end]);
        let marked = marked_start..text.chars().count();
        text += &printable(&contents[end..shown.end]);
        text += if shown.end < line_end { "…\n" } else { " \n" };
        Some((Self { text, location }, marked))
    }

    fn is_same_line(&self, other: &Self) -> bool {
        self.text == other.text && self.location.file == other.location.file
    }
}

impl Sources {
    /// The report for a diagnostic, ending in a newline. A fault inside a define also shows the calls that led to it.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let (kind, primary_colour) = match diagnostic.severity {
            Severity::Error => (ReportKind::Error, Color::Red),
            Severity::Warning => (ReportKind::Warning, Color::Yellow),
        };
        let mut excerpts: Vec<Excerpt> = Vec::new();
        let mut labels = Vec::new();
        for (order, (span, text)) in self.marks(diagnostic).into_iter().enumerate() {
            let Some((excerpt, marked)) = Excerpt::of(self, span) else { continue };
            let index = excerpts.iter().position(|known| known.is_same_line(&excerpt)).unwrap_or_else(|| {
                excerpts.push(excerpt);
                excerpts.len() - 1
            });
            let label = Label::new((excerpt_name(index), marked)).with_message(message(&text).replace('\n', " "));
            labels
                .push(label.with_color(if order == 0 { primary_colour } else { Color::Blue }).with_order(index as i32));
        }
        if excerpts.is_empty() {
            return without_source(diagnostic, kind, &self.location(diagnostic.span));
        }

        let mut report = Report::build(kind, (excerpt_name(0), 0..0))
            .with_config(Config::new().with_color(colour))
            .with_message(message(&diagnostic.message))
            .with_labels(labels);
        report.with_helps(diagnostic.helps().iter().map(|text| message(text)));
        report.with_notes(diagnostic.notes().iter().map(|text| message(text)));
        let named = excerpts.iter().enumerate().map(|(index, excerpt)| (excerpt_name(index), &excerpt.text));
        let mut output = Vec::new();
        match report.finish().write(ariadne::sources(named), &mut output) {
            Ok(()) => fill_in_locations(&String::from_utf8_lossy(&output), &excerpts),
            Err(_) => without_source(diagnostic, kind, &self.location(diagnostic.span)),
        }
    }

    /// A diagnostic that points only at text as it is written in `file`, and so needs no record of expansions.
    ///
    /// One inside a define of that file stays there, and has the calls as further places. One inside a define of
    /// another file moves to the innermost call.
    pub fn within(&self, file: FileId, diagnostic: &Diagnostic) -> Diagnostic {
        let mut places =
            std::iter::once(diagnostic.span).chain(self.expansions(diagnostic.span).map(|expansion| expansion.call));
        let moved = diagnostic
            .clone()
            .moved(places.find(|span| span.file() == file).unwrap_or_default(), diagnostic.related().to_vec());
        let as_written = |span: Span| Span::new(span.file(), span.range());
        let others = self.marks(&moved).into_iter().skip(1).filter(|(span, _)| span.file() == file);
        let (span, others) = (as_written(moved.span), others.map(|(span, text)| (as_written(span), text)).collect());
        moved.moved(span, others)
    }

    /// Every place to point at, the primary one first.
    fn marks(&self, diagnostic: &Diagnostic) -> Vec<(Span, String)> {
        let mut marks = vec![(diagnostic.span, diagnostic.label_text().unwrap_or("here").to_owned())];
        marks.extend_from_slice(diagnostic.related());
        let calls: Vec<_> = self.expansions(diagnostic.span).collect();
        let hidden = calls.len().saturating_sub(CALLS_SHOWN);
        for (index, expansion) in calls.iter().enumerate() {
            let mut text = match expansion.kind {
                ExpansionKind::Define => format!("in this call of \"{}\"", expansion.name),
                ExpansionKind::Option => format!("in this use of {}", expansion.name),
            };
            let is_outermost = index + 1 == calls.len();
            if is_outermost && hidden > 0 {
                text += &format!(", through {hidden} more");
            }
            if is_outermost || index + 1 < CALLS_SHOWN {
                marks.push((expansion.call, text));
            }
        }
        marks
    }
}

fn excerpt_name(index: usize) -> String {
    format!("{PLACEHOLDER}{index}")
}

/// Replaces each excerpt's name, and the column that ariadne counted in the excerpt, by the true location.
fn fill_in_locations(report: &str, excerpts: &[Excerpt]) -> String {
    let locate = |line: &str| {
        let (before, rest) = line.split_once(PLACEHOLDER)?;
        let (index, rest) = rest.split_once(':')?;
        let location = &excerpts.get(index.parse::<usize>().ok()?)?.location;
        let after = rest.trim_start_matches(|character: char| character.is_ascii_digit() || character == ':');
        Some(format!("{before}{}{after}", printable(&location.to_string())))
    };
    report.lines().map(|line| locate(line).unwrap_or_else(|| line.trim_end().to_owned()) + "\n").collect()
}

fn without_source(diagnostic: &Diagnostic, kind: ReportKind, location: &Location) -> String {
    let mut output = format!("{kind}: {}\n", message(&diagnostic.message));
    if location.line > 0 {
        let _ = writeln!(output, "  at {}", printable(&location.to_string()));
    }
    for (heading, texts) in [("Help", diagnostic.helps()), ("Note", diagnostic.notes())] {
        for text in texts {
            let _ = writeln!(output, "  {heading}: {}", message(text).replace('\n', "\n    "));
        }
    }
    output
}
