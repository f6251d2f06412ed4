//! The syntax of Java's `.properties` files, as the manual of `java.util.Properties.load` gives it.
//!
//! The crate `java-properties` refuses the pairs of escapes in which Java writes a character such as 🚀.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::{Error, Result};

const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

pub(super) struct Property {
    pub(super) key: String,
    /// The value as it is written, with its escapes.
    written: String,
    pub(super) range: Range<usize>,
}

impl Property {
    pub(super) fn error(&self, problem: impl std::fmt::Display) -> Error {
        Error::in_skin(self.range.clone(), format!("skin, key `{}`: {problem}", crate::error::excerpt(&self.key)))
    }

    pub(super) fn value(&self) -> Result<String> {
        unescape(&self.written, false).ok_or_else(|| self.error(MALFORMED))
    }

    /// The value as the name of a file. A backslash before the name of a folder or file parts it, as on Windows.
    pub(super) fn path(&self) -> String {
        unescape(&self.written, true).unwrap_or_default().trim().replace('\\', "/")
    }
}

const MALFORMED: &str = "`\\u` needs four hexadecimal digits; write `\\\\` for a backslash";

/// The properties in their order. Of several with one key the last counts, and the others are warned of.
///
/// Unlike in Java, a key whose first word `may_go_on` reaches as far as the `=`, so that it can hold any name.
pub(super) fn parse(text: &str, may_go_on: fn(&str) -> bool, warnings: &mut Vec<Error>) -> Result<Vec<Property>> {
    let (mut properties, mut keys) = (Vec::new(), FxHashSet::default());
    for (line, range) in logical_lines(text).into_iter().rev() {
        let end_at = |ends: &[char]| unescaped(&line).find(|(_, letter)| ends.contains(letter)).map(|(at, _)| at);
        let word = end_at(&['=', ':', BLANKS[0], BLANKS[1], BLANKS[2]]).unwrap_or(line.len());
        let end = end_at(&['=']).or(end_at(&[':'])).filter(|_| may_go_on(&line[..word])).unwrap_or(word);
        let (key, rest) = (&line[..word + line[word..end].trim_end_matches(BLANKS).len()], &line[end..]);
        let rest = rest.trim_start_matches(BLANKS);
        let written = rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start_matches(BLANKS).into();
        let key = unescape(key, false).ok_or_else(|| Error::in_skin(range.clone(), format!("skin: {MALFORMED}")))?;
        let property = Property { key, written, range };
        if keys.insert(property.key.clone()) {
            properties.push(property);
        } else {
            warnings.push(property.error("a later line has the same key, so this one does not count"));
        }
    }
    properties.reverse();
    Ok(properties)
}

/// The lines that are neither blank nor comments, each joined with those that a backslash at its end draws in.
fn logical_lines(text: &str) -> Vec<(String, Range<usize>)> {
    let (mut lines, mut line, mut start) = (Vec::new(), String::new(), 0);
    let mut next = text.len() - text.trim_start_matches('\u{feff}').len();
    while next < text.len() || !line.is_empty() {
        let end = text[next..].find(['\n', '\r']).map_or(text.len(), |length| next + length);
        let piece = text[next..end].trim_start_matches(BLANKS);
        start = if line.is_empty() { next } else { start };
        next = text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 });
        if line.is_empty() && (piece.is_empty() || piece.starts_with(['#', '!'])) {
            continue;
        }
        line += piece;
        if (piece.len() - piece.trim_end_matches('\\').len()) % 2 == 1 {
            line.pop();
        } else {
            lines.push((std::mem::take(&mut line), start..end));
        }
    }
    lines
}

/// The characters that no backslash quotes, with their positions.
fn unescaped(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    line.char_indices().filter(move |&(_, letter)| {
        let was_quoted = is_quoted;
        is_quoted = !was_quoted && letter == '\\';
        !was_quoted
    })
}

/// Resolves the escapes, unless one is malformed. `\u` gives a code unit of UTF-16, so two may make one character.
fn unescape(text: &str, is_path: bool) -> Option<String> {
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let digits = after.strip_prefix('u').and_then(|digits| digits.get(..4));
        let code =
            digits.filter(|digits| !digits.starts_with('+')).and_then(|digits| u16::from_str_radix(digits, 16).ok());
        let (unit, length) = match (code, after.chars().next()) {
            (Some(code), _) => (Some(code), 5),
            (_, Some('\\')) => (Some(b'\\'.into()), 1),
            (_, Some(next)) if is_path && !" =:#!".contains(next) => (Some(b'\\'.into()), 0),
            (_, Some('u')) => return None,
            (_, Some('t')) => (Some(b'\t'.into()), 1),
            (_, Some('n')) => (Some(b'\n'.into()), 1),
            (_, Some('r')) => (Some(b'\r'.into()), 1),
            (_, Some('f')) => (Some(0x0c), 1),
            _ => (None, 0),
        };
        units.extend(unit);
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    Some(String::from_utf16_lossy(&units))
}
