//! Reads the JSON files in which agents keep what they have worked out.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) kind: &'static str,
    pub(crate) version: u32,
}

impl Format {
    pub(crate) fn name(self) -> String {
        format!("ludii-rs {}", self.kind)
    }

    fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, String> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let Self { kind, version } = self;
        let header: Header = serde_json::from_str(text).map_err(|error| format!("it is no {kind} file: {error}"))?;
        if header.format != self.name() {
            return Err(format!("it is no {kind} file"));
        }
        if header.version != version {
            return Err(format!("it has version {}, and this program reads version {version}", header.version));
        }
        serde_json::from_str(text).map_err(|error| format!("it is damaged: {error}"))
    }
}

/// Reads a file of a format. `check` says what else is wrong with it.
pub(crate) fn read<T: DeserializeOwned>(
    path: &Path,
    format: Format,
    check: impl FnOnce(T) -> Result<T, String>,
) -> Result<T> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    let text = read.and_then(|_| ludii_lang::decode_up_to(MAX_FILE_BYTES, &bytes).map_err(std::io::Error::other));
    let content = text.map_err(|error| error.to_string()).and_then(|text| format.parse(&text)).and_then(check);
    content.map_err(|problem| Error::Setup(format!("cannot use the {} {}: {problem}", format.kind, path.display())))
}
