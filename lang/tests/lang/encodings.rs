use ludii_lang::{DecodeError, decode, encode_like};

const TEXT: &str = "(game \"Mühle\")\n// café\n";

fn wide(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn every_encoding_gives_the_same_text() {
    for text in [TEXT.to_owned(), TEXT.replace('\n', "\r\n"), TEXT.replace('\n', "\r")] {
        let (marked, latin) = (format!("\u{feff}{text}"), text.chars().map(|letter| letter as u8).collect());
        for bytes in
            [wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes), marked.into(), text.into(), latin]
        {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT));
        }
    }
    assert_eq!(
        decode(b"// \xd8\xe0\xf5\xec\xe0\xf2\xfb \xe8 \xf8\xe0\xf8\xea\xe8").as_deref(),
        Ok("// Шахматы и шашки")
    );
}

#[test]
fn what_is_no_text_is_refused() {
    assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(DecodeError::NotText));
    assert_eq!(decode(&wide(TEXT, u16::to_le_bytes)), Err(DecodeError::NotText));
    assert_eq!(decode(b"\xef\xbb\xbfM\xfchle"), Err(DecodeError::Malformed("UTF-8")));
}

#[test]
fn a_text_that_outgrows_its_encoding_becomes_utf_8() {
    assert_eq!(encode_like(b"M\xfchle\r\n", "Mühlen\n"), b"M\xfchlen\r\n");
    assert_eq!(encode_like(b"M\xfchle\r\n", "Mühle ♟\n"), "Mühle ♟\r\n".as_bytes());
}
