//! Turns mistakes and other parts of a description into what a browser is told of them.

use std::ops::Range;

use ludii_authoring::offsets::{line_at, units_before};
use ludii_loader::Report;

use crate::protocol::{Code, Diagnostic, Failure, Passage, Related};

const EXCERPT_CHARS: usize = 120;

pub(super) fn refusal(text: &str, report: &Report) -> Failure {
    let diagnostics = diagnostics(text, report);
    let first = diagnostics.first().map(|first| format!("Line {}: {}", first.line, first.message));
    Failure { code: Code::Description, message: first.unwrap_or_default(), diagnostics }
}

pub(super) fn diagnostics(text: &str, report: &Report) -> Vec<Diagnostic> {
    report.in_own_file().map(|found| diagnostic(text, &found)).collect()
}

fn diagnostic(text: &str, diagnostic: &ludii_lang::Diagnostic) -> Diagnostic {
    let bytes = diagnostic.span.range();
    let related = |(span, message): &(ludii_lang::Span, String)| {
        let Passage { from, to, line, .. } = passage(text, span.range());
        Related { message: message.clone(), from, to, line }
    };
    Diagnostic {
        severity: if diagnostic.is_error() { "error" } else { "warning" },
        message: diagnostic.to_string(),
        hints: [diagnostic.helps(), diagnostic.notes()].concat(),
        related: diagnostic.related().iter().map(related).collect(),
        from: units_before(text, bytes.start),
        to: units_before(text, bytes.end),
        line: line_at(text, bytes.start),
    }
}

pub(super) fn passage(text: &str, bytes: Range<usize>) -> Passage {
    let words: Vec<&str> = text.get(bytes.clone()).unwrap_or_default().split_whitespace().collect();
    Passage {
        from: units_before(text, bytes.start),
        to: units_before(text, bytes.end),
        line: line_at(text, bytes.start),
        excerpt: words.join(" ").chars().take(EXCERPT_CHARS).collect(),
    }
}
