//! An open file, and the conversion between its bytes and the protocol's lines and UTF-16 columns.

use gen_lsp_types::{Position, Range};
use line_index::{LineIndex, TextSize, WideEncoding};
use url::Url;

/// The URI of a file, if its path is absolute.
pub(super) fn uri_of(path: &str) -> Option<String> {
    Url::from_file_path(path).ok().map(String::from)
}

pub(super) struct Document {
    /// Its path, or its URI if it has none.
    pub(super) name: String,
    pub(super) text: String,
    pub(super) version: Option<i32>,
    lines: LineIndex,
}

impl Document {
    pub(super) fn new(uri: &str, text: String, version: Option<i32>) -> Self {
        let path = Url::parse(uri).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        // A carriage return alone ends a line too.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let name = path.map_or_else(|| uri.into(), |path| path.to_string_lossy().into());
        Self { name, lines: LineIndex::new(&text), text, version }
    }

    /// The offset of a position. One past the end of its line, or of the text, stands for that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line) else { return self.text.len() };
        let (written, mut units) = (self.text[line].trim_end_matches(['\r', '\n']), 0);
        let past = written.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        usize::from(line.start()) + past.map_or(written.len(), |(column, _)| column)
    }

    fn position(&self, offset: usize) -> Position {
        let place = self.lines.line_col(TextSize::new(self.text.floor_char_boundary(offset) as u32));
        let column = self.lines.to_wide(WideEncoding::Utf16, place).map_or(place.col, |wide| wide.col);
        Position::new(place.line, column)
    }

    pub(super) fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub(super) fn edited(&self, range: Range, replacement: &str) -> String {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        [&self.text[..start], replacement, &self.text[end.max(start)..]].concat()
    }
}
