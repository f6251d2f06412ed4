//! Turns the bytes of a file, however it was saved, into text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::limits::MAX_FILE_BYTES;

/// Why bytes could not be read as a description.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// There are more than [`MAX_FILE_BYTES`].
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The bytes are not text in any supported encoding.
    #[error("the file is not text in UTF-8, UTF-16 or Latin-1")]
    NotText,
}

/// Decodes UTF-8, UTF-16 or Windows-1252 (which includes Latin-1), drops a byte order mark and ends lines with `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(DecodeError::TooLarge);
    }
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let bytes = &bytes[mark_length..];
    let text = if encoding == UTF_8 {
        decode_eight_bit(bytes)
    } else {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or(DecodeError::NotText)?.into_owned()
    };
    // Old DOS tools end a file with Ctrl-Z, and some pad it with zeros.
    let text = text.trim_end_matches(['\0', '\x1a']);
    if text.contains('\0') {
        return Err(DecodeError::NotText);
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Encodes a changed text as the `original` bytes were: with their encoding, byte order mark and line ends.
///
/// A file that mixes UTF-8 with Windows-1252 becomes UTF-8.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or_else(|| (guess_encoding(original), 0));
    let (mark, rest) = original.split_at(mark_length);
    let old = encoding.decode_without_bom_handling(rest).0;
    let has_returns = old.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.into() };
    let is_latin = !rest.is_ascii() && rest.utf8_chunks().all(|chunk| chunk.valid().is_ascii());
    let body: Vec<u8> = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ if is_latin => WINDOWS_1252.encode(&text).0.into_owned(),
        _ => text.into_bytes(),
    };
    [mark, &body].concat()
}

/// A description is mostly ASCII, so in UTF-16 most characters have one zero byte, always on the same side.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes.chunks_exact(2);
    let common =
        |side: usize| pairs.clone().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() * 4 > pairs.len();
    match (common(0), common(1)) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// Reads UTF-8, and any byte that is not UTF-8 as Windows-1252, which also copes with a file edited in both.
fn decode_eight_bit(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}
