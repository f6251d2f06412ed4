//! Turns the bytes of a net's file into text.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::limits::MAX_FILE_BYTES;
use crate::{Error, Result};

/// Decodes a file by its byte order mark or its XML declaration.
///
/// Editors save files as UTF-8 without changing the declaration, so whatever is valid UTF-8 is read as that.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(0..0, format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).map_or_else(|| unmarked(bytes).map(|found| (found, 0)), Ok)?;
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(3 * bytes.len() + 4);
    if decoder.decode_to_string_without_replacement(&bytes[mark..], &mut text, true).0 != DecoderResult::InputEmpty {
        let (line, name) = (text.matches('\n').count() + 1, encoding.name());
        return Err(Error::new(0..0, format!("the file's encoding is {name}, but line {line} is not valid {name}")));
    }
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1a');
    if text.contains('\0') {
        return Err(Error::new(0..0, "the file is not text in UTF-8, UTF-16 or Latin-1"));
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn unmarked(bytes: &[u8]) -> Result<&'static Encoding> {
    let declared = declared(bytes).map(|label| {
        let unknown = || Error::new(0..0, format!("the file declares the unknown encoding `{label}`"));
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
    });
    Ok(match (bytes, declared.transpose()?) {
        ([1..=255, 0, ..], _) => UTF_16LE,
        ([0, 1..=255, ..], _) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        (_, declared) => declared.map_or(WINDOWS_1252, Encoding::output_encoding),
    })
}

fn declared(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}
