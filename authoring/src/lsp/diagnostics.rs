//! Diagnostics as the protocol has them, and the repairs that they carry.

use std::ops::Range;

use ludii_lang::Diagnostic;
use serde_json::{Value, json};

use super::document::Document;
use crate::Assistant;
use crate::assistant::Diagnosis;
use crate::subject::place_in;

const ERROR: u8 = 1;
const WARNING: u8 = 2;

pub(super) fn of(assistant: &Assistant, document: &Document, uri: &str) -> Vec<Value> {
    let Diagnosis { sources, file, diagnostics } = assistant.diagnose(&document.name, &document.text);
    let convert = |diagnostic: &Diagnostic| {
        let mut bytes = place_in(&sources, file, diagnostic.span).unwrap_or_default().range();
        // A mark under a whole ludeme of many lines would hide all others.
        bytes.end =
            bytes.start + document.text.get(bytes.clone()).and_then(|text| text.lines().next()).map_or(0, str::len);
        let advice = diagnostic.helps().iter().chain(diagnostic.notes());
        let message = advice.fold(diagnostic.message.clone(), |message, line| format!("{message}\n{line}"));
        let calls =
            sources.expansions(diagnostic.span).map(|call| (call.call, format!("in this use of {}", call.name)));
        let related = diagnostic.related().iter().cloned().chain(calls).filter(|(span, _)| span.file() == file);
        let related = related.map(|(span, message)| {
            json!({ "location": { "uri": uri, "range": document.range(span.range()) }, "message": message })
        });
        let mut converted = json!({
            "range": document.range(bytes.clone()),
            "severity": if diagnostic.is_error() { ERROR } else { WARNING },
            "source": "ludii-rs",
            "message": message,
            "relatedInformation": related.collect::<Vec<_>>(),
        });
        if let Some(repair) = repair(diagnostic, &document.text, bytes).filter(|_| diagnostic.span.file() == file) {
            converted["data"] = json!({ "repair": repair });
        }
        converted
    };
    diagnostics.iter().map(convert).collect()
}

/// What to write in place of a misspelt word or string.
fn repair(diagnostic: &Diagnostic, text: &str, bytes: Range<usize>) -> Option<String> {
    let (written, meant) = (text.get(bytes)?, diagnostic.suggestion()?);
    let is_one_token = !written.contains(['(', '{', '#']);
    is_one_token
        .then(|| if written.starts_with(ludii_lang::syntax::QUOTES) { format!("\"{meant}\"") } else { meant.into() })
}

/// A quick fix for each of some diagnostics that carries a repair.
pub(super) fn fixes(uri: &str, diagnostics: &Value) -> Vec<Value> {
    let fix = |diagnostic: &Value| {
        let repair = diagnostic["data"]["repair"].as_str()?;
        Some(json!({
            "title": format!("Change to {repair}"),
            "kind": "quickfix",
            "isPreferred": true,
            "diagnostics": [diagnostic],
            "edit": { "changes": { uri: [{ "range": diagnostic["range"], "newText": repair }] } },
        }))
    };
    diagnostics.as_array().into_iter().flatten().filter_map(fix).collect()
}
