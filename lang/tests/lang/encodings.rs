use ludii_lang::{DecodeError, decode};

const TEXT: &str = "(game \"Mühle\")\n// é\n";

#[test]
fn every_encoding_gives_the_same_text() {
    for text in [TEXT.to_owned(), format!("\u{feff}{TEXT}"), TEXT.replace('\n', "\r\n"), TEXT.replace('\n', "\r")] {
        let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes).as_deref(), Ok(TEXT));
        }
    }
    assert_eq!(decode(b"M\xfchle \x80 \xc3\xa9").as_deref(), Ok("Mühle € é"));
}

#[test]
fn binary_files_are_refused() {
    assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(DecodeError::NotText));
}
