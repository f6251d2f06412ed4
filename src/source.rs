//! Where descriptions come from: files, the embedded games, or text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ludii_lang::limits::MAX_FILE_BYTES;
use walkdir::WalkDir;

use crate::Error;

/// The name and text of each file in `games/`.
const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// The text of a description, and the name under which diagnostics show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: Arc<str>,
    is_file: bool,
}

impl Source {
    /// A description that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into().into(), is_file: false }
    }

    /// Reads a file in UTF-8, UTF-16 or Latin-1.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::Read { path: path.into(), cause })?;
        let text = ludii_lang::decode(&bytes).map_err(|cause| Error::Decode { path: path.into(), cause })?;
        Ok(Self { is_file: true, ..Self::new(path.display().to_string(), text) })
    }

    /// The file that the text was read from, if any.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.is_file.then(|| Path::new(&self.name))
    }

    /// An embedded game, such as `connect-four`. Case makes no difference, and a space may stand for a hyphen.
    pub fn embedded(name: &str) -> Option<Self> {
        let wanted = name.to_lowercase().replace([' ', '_'], "-");
        let (name, text) = EMBEDDED.iter().find(|(name, _)| *name == wanted)?;
        Some(Self::new(format!("{name}.lud"), *text))
    }

    /// The names of the embedded games, in alphabetical order.
    pub fn embedded_names() -> impl Iterator<Item = &'static str> {
        EMBEDDED.iter().map(|(name, _)| *name)
    }

    /// The file at a path if there is one, and otherwise the embedded game of that name.
    pub fn find(path_or_name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path_or_name.as_ref();
        let name = path.to_string_lossy();
        if !path.is_file()
            && let Some(embedded) = Self::embedded(&name)
        {
            return Ok(embedded);
        }
        if path.exists() || path.components().count() > 1 {
            return Self::read(path);
        }
        let nearest = ludii_lang::nearest(name.trim_end_matches(".lud"), Self::embedded_names());
        Err(Error::UnknownGame { name: name.into(), nearest })
    }

    /// The files under a folder whose names end in `.extension`, in order of their paths. A file gives itself.
    pub fn files_under(path: impl AsRef<Path>, extension: &str) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for entry in WalkDir::new(&path).sort_by_file_name() {
            let entry = entry.map_err(|error| Error::Read {
                path: error.path().unwrap_or(path.as_ref()).into(),
                cause: error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop")),
            })?;
            let fits = entry.path().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
            if (entry.depth() == 0 && !entry.path().is_dir()) || (fits && entry.path().is_file()) {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }

    /// A changed text under the same name and in the same place.
    #[must_use]
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { text: text.into().into(), ..self.clone() }
    }

    /// The name that diagnostics show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The description as written.
    pub fn text(&self) -> &str {
        &self.text
    }
}
