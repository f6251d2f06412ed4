//! Where descriptions come from: files, the embedded games, or text.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ludii_lang::limits::MAX_FILE_BYTES;
use walkdir::WalkDir;

use crate::Error;
use crate::files::{beside, has_extension, read_text};

/// The extension of a net's skin.
const SKIN: &str = "properties";
/// The path and the contents of each file under `games/`.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// The text of a description, and the name under which diagnostics show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: Arc<str>,
    is_file: bool,
    skin: Option<Arc<Self>>,
}

impl Source {
    /// The extensions of the files of Petri nets.
    pub const NET_EXTENSIONS: [&str; 2] = ["cpn", "pnml"];

    /// A description that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into().into(), is_file: false, skin: None }
    }

    /// Reads a file in any common encoding. A net brings the `.properties` file of its name, if there is one.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let is_net = has_extension(path, &Self::NET_EXTENSIONS);
        let text = read_text(path, if is_net { ludii_petri::MAX_FILE_BYTES } else { MAX_FILE_BYTES })?;
        let source = Self { is_file: true, ..Self::new(path.display().to_string(), text) };
        let skin = source.is_net().then(|| beside(path, SKIN)).filter(|skin| skin.is_file());
        Ok(source.with_skin(skin.map(Self::read).transpose()?))
    }

    /// Whether it is a Petri net, by the end of its name, or by being XML if that is not the end of another kind of file.
    pub fn is_net(&self) -> bool {
        let name = Path::new(&self.name);
        has_extension(name, &Self::NET_EXTENSIONS)
            || (!has_extension(name, &["lud", "def", SKIN]) && ludii_petri::is_net(&self.text))
    }

    /// The `.properties` file of a net.
    pub fn skin(&self) -> Option<&Self> {
        self.skin.as_deref()
    }

    /// The same net with another skin, or none.
    #[must_use]
    pub fn with_skin(&self, skin: Option<Self>) -> Self {
        Self { skin: skin.map(Arc::new), ..self.clone() }
    }

    /// The file that the text was read from, if any.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.is_file.then(|| Path::new(&self.name))
    }

    /// An embedded game, such as `connect-four`. Case makes no difference, and a space may stand for a hyphen.
    pub fn embedded(name: &str) -> Option<Self> {
        let wanted = name.to_lowercase().replace([' ', '_'], "-");
        let file = |extension: &str| {
            let name = format!("{wanted}.{extension}");
            Self::embedded_file(&name).map(|bytes| Self::new(name, String::from_utf8_lossy(bytes)))
        };
        file("lud").or_else(|| Some(file("cpn")?.with_skin(file(SKIN))))
    }

    /// The names of the embedded ludeme games, in alphabetical order.
    pub fn embedded_names() -> impl Iterator<Item = &'static str> {
        EMBEDDED.iter().filter_map(|(path, _)| path.strip_suffix(".lud"))
    }

    /// The names of the embedded Petri nets, in alphabetical order.
    pub fn embedded_net_names() -> impl Iterator<Item = &'static str> {
        EMBEDDED.iter().filter_map(|(path, _)| path.strip_suffix(".cpn"))
    }

    /// A file that comes with the embedded games, such as a picture that a net's skin names.
    pub fn embedded_file(path: &str) -> Option<&'static [u8]> {
        EMBEDDED.iter().find(|(known, _)| *known == path).map(|(_, bytes)| *bytes)
    }

    /// The file at a path if there is one, and otherwise the embedded game of that name.
    ///
    /// Where there is no folder `games`, an embedded game is also found by its path in a clone, such as `games/ludo.lud`.
    pub fn find(path_or_name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path_or_name.as_ref();
        let name = path.to_string_lossy();
        let in_clone = path.strip_prefix("games").ok().filter(|_| !Path::new("games").exists());
        let stem = in_clone.and_then(|file| file.to_str()?.strip_suffix(".lud"));
        if !path.is_file()
            && let Some(embedded) = Self::embedded(stem.unwrap_or(&name))
        {
            return Ok(embedded);
        }
        if path.exists() || path.components().count() > 1 {
            return Self::read(path);
        }
        let names = Self::embedded_names().chain(Self::embedded_net_names());
        let nearest = ludii_lang::nearest(name.trim_end_matches(".lud").trim_end_matches(".cpn"), names);
        Err(Error::UnknownGame { name: name.into(), nearest })
    }

    /// The files under a folder whose names end in `.extension`, in order of their paths. A file gives itself.
    ///
    /// It leaves out the `._NAME` files in which macOS keeps the attributes of `NAME` on other disks and in archives.
    pub fn files_under(path: impl AsRef<Path>, extension: &str) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for entry in WalkDir::new(&path).sort_by_file_name() {
            let entry = entry.map_err(|error| Error::Read {
                path: error.path().unwrap_or(path.as_ref()).into(),
                cause: error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop")),
            })?;
            let fits =
                has_extension(entry.path(), &[extension]) && !entry.file_name().as_encoded_bytes().starts_with(b"._");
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

    /// The same description, starting from a position such as `e1:King1 e8:King2 mover:2`.
    #[must_use]
    pub fn with_position(&self, entries: &str) -> Self {
        let entries = Vec::from_iter(
            entries.split(|letter: char| letter.is_whitespace() || letter == '"').filter(|entry| !entry.is_empty()),
        );
        self.with_text(format!("{}\n(position \"{}\")\n", self.text(), entries.join(" ").replace('\\', "/")))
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
