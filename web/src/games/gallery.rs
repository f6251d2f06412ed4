//! Finds descriptions among the embedded games and in the served folder, and nowhere else.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use ludii_lang::Selection;
use ludii_lang::limits::MAX_FILE_BYTES;
use walkdir::{DirEntry, WalkDir};

use super::summary::{subgames, summarise};
use crate::Script;
use crate::failure::{Code, Result};
use crate::protocol::GameSummary;
use crate::work::lock;

const EXTENSION: &str = "lud";

/// Tells whether a file has changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(Option<SystemTime>, u64);

impl Stamp {
    /// A file's stamp, if there is such a file.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(Self(metadata.modified().ok(), metadata.len()))
    }
}

/// Where a game finds its pictures and sounds.
pub(crate) enum Home {
    /// A draft or a record has none.
    Nowhere,
    Embedded,
    /// Both paths are canonical.
    File {
        path: PathBuf,
        served: PathBuf,
    },
}

impl Home {
    /// Where a path leads, if that is to a file in the served folder.
    pub(super) fn confined(&self, path: &Path) -> Option<PathBuf> {
        let Self::File { served, .. } = self else { return None };
        path.canonicalize().ok().filter(|real| real.starts_with(served) && real.is_file())
    }
}

/// An embedded game's id is its name. A file's is its path in the folder, so it ends in `.lud`.
pub(crate) struct Gallery {
    embedded: Vec<(GameSummary, String)>,
    /// A canonical path.
    folder: Option<PathBuf>,
    /// The game that the server was started with. If it is a file, nothing else in its folder is served.
    pub(crate) featured: Option<String>,
    summaries: Mutex<HashMap<String, (Stamp, GameSummary)>>,
}

impl Gallery {
    pub(crate) fn new(served: Option<&Path>, embedded: Vec<(String, String)>) -> io::Result<Self> {
        let embedded = embedded.into_iter().map(|(id, text)| (summarise(&id, &text, true), text)).collect();
        let mut gallery = Self { embedded, folder: None, featured: None, summaries: Mutex::default() };
        let Some(served) = served else { return Ok(gallery) };
        let name = served.to_string_lossy();
        if !served.exists() && gallery.embedded_text(&name).is_some() {
            gallery.featured = Some(name.into());
        } else if served.is_dir() {
            gallery.folder = Some(served.canonicalize()?);
        } else {
            let file = served.canonicalize()?;
            let name = file.file_name().and_then(|name| name.to_str()).filter(|name| is_file_id(name));
            gallery.featured = Some(name.ok_or_else(|| io::Error::other("it is not a .lud file"))?.into());
            gallery.folder = file.parent().map(Into::into);
        }
        Ok(gallery)
    }

    pub(crate) fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// The games that have every word of `search`: the folder's, then the embedded ones.
    pub(crate) fn search(&self, search: &str) -> Vec<GameSummary> {
        let search = search.to_lowercase();
        let fits = |game: &GameSummary| {
            let text = [&game.name, &game.id, &game.summary].map(|text| text.to_lowercase()).join("\n");
            search.split_whitespace().all(|word| text.contains(word))
        };
        let files = self.ids().into_iter().filter_map(|id| self.summary(id));
        files.chain(self.embedded.iter().map(|(game, _)| game.clone())).filter(fits).collect()
    }

    /// A description as it is now.
    pub(crate) fn text(&self, id: &str) -> Result<String> {
        if let Some(text) = self.embedded_text(id) {
            return Ok(text.into());
        }
        let path = self.path(id).filter(|path| path.is_file());
        let path = path.ok_or_else(|| Code::NotFound.because("There is no such game."))?;
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ludii_lang::decode(&bytes).map_err(|cause| Code::Description.because(format!("Cannot read {id}: {cause}.")))
    }

    /// All that decides a game's rules now. A match takes its games from the served folder.
    pub(crate) fn script(&self, id: &str, selection: Selection) -> Result<Script> {
        Ok(self.draft(self.text(id)?, selection))
    }

    /// The same for a text that need not be a file's.
    pub(crate) fn draft(&self, text: String, selection: Selection) -> Script {
        let mut script = Script::new(text, selection);
        let names = subgames(&script.text);
        let ids = if names.is_empty() { Vec::new() } else { self.ids() };
        let found = |name: String| {
            let name = format!("{name}.{EXTENSION}");
            let text = self.text(ids.iter().find(|id| id.rsplit('/').next() == Some(&name))?).ok()?;
            Some((name, text))
        };
        script.subgames = names.into_iter().filter_map(found).collect();
        script
    }

    pub(crate) fn home(&self, id: Option<&str>) -> Home {
        let Some(id) = id else { return Home::Nowhere };
        match self.path(id).zip(self.folder.clone()) {
            Some((path, served)) => Home::File { path, served },
            None if self.embedded_text(id).is_some() => Home::Embedded,
            None => Home::Nowhere,
        }
    }

    /// Writes a description in one step, and gives its id. A new file gets the permissions of any other new file.
    pub(crate) fn save(&self, name: &str, text: &str, overwrite: bool) -> Result<String> {
        Code::TooLarge.unless(text.len() <= MAX_FILE_BYTES, "The description is too large to be read back.")?;
        let id = if has_extension(name) { name.into() } else { format!("{name}.{EXTENSION}") };
        let refusal = || Code::Forbidden.because("That name is not one of a file that this server serves.");
        let path = self.path(&id).ok_or_else(refusal)?;
        let mut draft =
            tempfile::Builder::new().make_in(path.parent().ok_or_else(refusal)?, |at| File::create_new(at))?;
        draft.write_all(text.as_bytes())?;
        if let Ok(metadata) = fs::metadata(&path) {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        draft.as_file().sync_all()?;
        match if overwrite { draft.persist(&path) } else { draft.persist_noclobber(&path) } {
            Ok(_) => Ok(id),
            Err(_) if !overwrite && path.exists() => Err(Code::Conflict.because(format!("{id} exists already."))),
            Err(failure) => Err(failure.error.into()),
        }
    }

    fn embedded_text(&self, id: &str) -> Option<&str> {
        self.embedded.iter().find(|(game, _)| game.id == id).map(|(_, text)| text.as_str())
    }

    /// Where the file with an id is or would be, if that is in the served folder once links have been followed.
    fn path(&self, id: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        if !is_file_id(id) || self.featured.as_ref().is_some_and(|only| only != id) {
            return None;
        }
        let path = folder.join(id);
        let real = match path.symlink_metadata() {
            Ok(_) => path.canonicalize().ok()?,
            Err(_) => path.parent()?.canonicalize().ok()?.join(path.file_name()?),
        };
        (real.starts_with(folder) && real.to_str().is_some_and(has_extension)).then_some(real)
    }

    /// The ids that the files in the folder would have, if they are games.
    fn ids(&self) -> Vec<String> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let depth = if self.featured.is_some() { 1 } else { usize::MAX };
        let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_shown);
        let id = |entry: DirEntry| {
            let parts = entry.path().strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
            Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
        };
        entries.flatten().filter_map(id).collect()
    }

    /// A file that cannot be read is listed too, so that opening it tells what is wrong.
    fn summary(&self, id: String) -> Option<GameSummary> {
        let stamp = Stamp::of(&self.path(&id)?)?;
        if let Some((_, summary)) = lock(&self.summaries).get(&id).filter(|(known, _)| *known == stamp) {
            return Some(summary.clone());
        }
        let summary = summarise(&id, &self.text(&id).unwrap_or_default(), false);
        lock(&self.summaries).insert(id, (stamp, summary.clone()));
        Some(summary)
    }
}

fn has_extension(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Whether an id is a relative path to a description that climbs nowhere and enters no hidden folder.
fn is_file_id(id: &str) -> bool {
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(char::is_control);
    let stays_inside = Path::new(id).components().all(|part| matches!(part, Component::Normal(_)));
    has_extension(id) && stays_inside && id.split(['/', '\\']).all(is_plain)
}
