//! The syntax of Java's `.properties` files.

use std::ops::Range;

use crate::{Error, Result};

pub(super) struct Property {
    pub(super) key: String,
    pub(super) value: String,
    pub(super) range: Range<usize>,
}

impl Property {
    pub(super) fn error(&self, problem: impl std::fmt::Display) -> Error {
        Error::in_skin(self.range.clone(), format!("skin, key `{}`: {problem}", crate::error::excerpt(&self.key)))
    }
}

/// The properties in their order. Unlike Java, a key may hold spaces if `=` follows it.
pub(super) fn parse(text: &str) -> Result<Vec<Property>> {
    let (mut properties, mut line, mut start, mut end) = (Vec::new(), String::new(), 0, 0);
    for written in text.split_inclusive('\n').chain([""]) {
        let piece = written.trim_start_matches('\u{feff}').trim();
        start = if line.is_empty() { end } else { start };
        end += written.len();
        if line.is_empty() && (piece.is_empty() || piece.starts_with(['#', '!'])) {
            continue;
        }
        line += piece;
        if piece.chars().rev().take_while(|&last| last == '\\').count() % 2 == 1 {
            line.pop();
            continue;
        }
        let range = start..text[..end].trim_end().len().max(start);
        let (key, value) = line.split_once('=').or_else(|| line.split_once(':')).ok_or_else(|| {
            Error::in_skin(range.clone(), "skin: a line must be `key = value`, or a comment that begins with `#`")
        })?;
        properties.push(Property { key: unescape(key.trim()), value: unescape(value.trim()), range });
        line.clear();
    }
    Ok(properties)
}

/// Any other backslash stays, so that a path may be written as on Windows.
fn unescape(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let code =
            after.strip_prefix('u').and_then(|digits| char::from_u32(u32::from_str_radix(digits.get(..4)?, 16).ok()?));
        let quoted = after.chars().next().filter(|next| "\\ :#!".contains(*next));
        let (letter, length) = code.map(|letter| (letter, 5)).or(quoted.map(|letter| (letter, 1))).unwrap_or(('\\', 0));
        plain.extend(before.chars().chain([letter]));
        rest = &after[length..];
    }
    plain + rest
}
