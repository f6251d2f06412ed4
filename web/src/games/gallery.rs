//! Finds descriptions among the embedded games and in the served folder, and nowhere else.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use ludii_draw::{Scene, Skin};
use ludii_lang::Sources;
use ludii_lang::limits::MAX_FILE_BYTES;
use ludii_lang::syntax::{self, Element, ElementKind};
use walkdir::{DirEntry, WalkDir};

use super::Playable;
use crate::failure::{Code, Result};
use crate::protocol::GameSummary;
use crate::work::lock;

const EXTENSION: &str = "lud";
const SKIN_EXTENSION: &str = "skin.json";
const SUMMARY_CHARS: usize = 200;

/// Tells whether a file has changed.
type Stamp = (Option<SystemTime>, u64);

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
        self.files().into_iter().chain(self.embedded.iter().map(|(game, _)| game.clone())).filter(fits).collect()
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

    /// How a game looks and sounds, in the skin beside its file if it has one.
    pub(crate) fn dress(&self, id: Option<&str>, playable: &Playable) -> Result<Arc<Scene>> {
        let is_inside = |skin: PathBuf| self.folder.as_ref().is_some_and(|folder| skin.starts_with(folder));
        let has_skin = |path: &PathBuf| path.with_extension(SKIN_EXTENSION).canonicalize().is_ok_and(is_inside);
        let Some(path) = id.and_then(|id| self.path(id)).filter(has_skin) else {
            return Ok(Arc::clone(&playable.scene));
        };
        let skin = Skin::beside(&path)
            .map_err(|error| Code::Description.because(format!("The skin is faulty: {}.", error.reason())))?;
        Ok(Arc::new(Scene::clone(&playable.scene).with_skin(skin)))
    }

    /// Writes a description in one step, and gives its id.
    pub(crate) fn save(&self, name: &str, text: &str, overwrite: bool) -> Result<String> {
        Code::TooLarge.unless(text.len() <= MAX_FILE_BYTES, "The description is too large to be read back.")?;
        let id = if has_extension(name) { name.into() } else { format!("{name}.{EXTENSION}") };
        let refusal = || Code::Forbidden.because("That name is not one of a file that this server serves.");
        let path = self.path(&id).ok_or_else(refusal)?;
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().ok_or_else(refusal)?)?;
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

    fn files(&self) -> Vec<GameSummary> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let depth = if self.featured.is_some() { 1 } else { usize::MAX };
        let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_shown);
        let summary = |entry: DirEntry| {
            let parts = entry.path().strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
            self.summary(parts.collect::<Option<Vec<_>>>()?.join("/"))
        };
        entries.flatten().filter_map(summary).collect()
    }

    /// A file that cannot be read is listed too, so that opening it tells what is wrong.
    fn summary(&self, id: String) -> Option<GameSummary> {
        let metadata = self.path(&id)?.metadata().ok().filter(fs::Metadata::is_file)?;
        let stamp = (metadata.modified().ok(), metadata.len());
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

/// Reads the name and the summary from the text alone, since compiling a large library would take seconds.
fn summarise(id: &str, text: &str, embedded: bool) -> GameSummary {
    let mut sources = Sources::default();
    let file = sources.add(id, text);
    let (tree, text) = (syntax::parse(&sources, file), sources.contents(file));
    let (folder, file_name) = id.rsplit_once('/').unwrap_or(("", id));
    let name = string_of("game", &tree.elements, text).unwrap_or(file_name);
    let words = string_of("description", &tree.elements, text).unwrap_or_default().split_whitespace();
    let mut summary = words.collect::<Vec<_>>().join(" ").replace("\\\"", "\"");
    if let Some((end, _)) = summary.char_indices().nth(SUMMARY_CHARS) {
        summary.replace_range(summary[..end].rfind(' ').unwrap_or(end).., "…");
    }
    GameSummary { id: id.into(), name: name.into(), summary, folder: folder.into(), embedded }
}

/// The first string of the first `(head …)` that has one.
fn string_of<'a>(head: &str, elements: &[Element], text: &'a str) -> Option<&'a str> {
    elements.iter().find_map(|element| {
        if element.head(text) != Some(head) {
            return string_of(head, &element.children, text);
        }
        let string = element.children.iter().find(|child| child.kind == ElementKind::Str)?;
        text.get(string.span.range())?.strip_prefix('"')?.strip_suffix('"')
    })
}
