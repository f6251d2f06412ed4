//! Turns mistakes into what a browser is told of them.

use crate::Mistake;
use crate::failure::{Code, Failure};
use crate::protocol::Diagnostic;

pub(super) fn refusal(text: &str, mistakes: &[Mistake]) -> Failure {
    let diagnostics: Vec<_> = mistakes.iter().map(|mistake| diagnostic(text, mistake)).collect();
    let first = diagnostics.first().map(|first| format!("Line {}: {}", first.line, first.message));
    Failure { code: Code::Description, message: first.unwrap_or_default(), diagnostics }
}

pub(super) fn diagnostic(text: &str, (diagnostic, bytes): &Mistake) -> Diagnostic {
    let before = |offset| &text[..text.floor_char_boundary(offset)];
    Diagnostic {
        severity: if diagnostic.is_error() { "error" } else { "warning" },
        message: diagnostic.to_string(),
        hints: [diagnostic.helps(), diagnostic.notes()].concat(),
        from: before(bytes.start).encode_utf16().count(),
        to: before(bytes.end).encode_utf16().count(),
        line: before(bytes.start).matches('\n').count() + 1,
    }
}
