//! Places in a text, as a browser and as a person count them. An offset past the end counts as the end.

use line_index::{LineIndex, TextSize};

/// The UTF-16 units before a byte.
pub fn units_before(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].encode_utf16().count()
}

/// The first byte of the character that holds a UTF-16 unit.
pub fn byte_at(text: &str, unit: usize) -> usize {
    let mut units = 0;
    let holds = |letter: char| {
        units += letter.len_utf16();
        units > unit
    };
    text.find(holds).unwrap_or(text.len())
}

/// The line of a byte, counted from 1.
pub fn line_at(text: &str, byte: usize) -> usize {
    LineIndex::new(text).line_col(TextSize::new(text.floor_char_boundary(byte) as u32)).line as usize + 1
}
