//! The file beside a game that replaces pictures and adds sounds.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ludii_lang::printable;
use ludii_ludemes::view::Face;
use serde::Deserialize;

use crate::plane::{Rect, Xy};

const VERSION: u32 = 1;
/// Pictures travel inside every drawing, so they have to be small.
const MAX_FILE_BYTES: u64 = 512 << 10;
const MAX_TOTAL_BYTES: usize = 4 << 20;
const PICTURES: &[(&str, &str)] = &[
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
];
const SOUNDS: &[(&str, &str)] = &[("mp3", "audio/mpeg"), ("ogg", "audio/ogg"), ("wav", "audio/wav")];

/// Pictures and sounds for one game. Each is held as a `data:` URL.
#[derive(Clone, Debug, Default)]
pub struct Skin(Entries);

/// The file as it is written. Loading replaces each file's name with its contents.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entries {
    version: u32,
    board: Option<String>,
    back: Option<String>,
    #[serde(default)]
    pieces: BTreeMap<String, String>,
    #[serde(default)]
    sounds: BTreeMap<String, String>,
}

/// Why a skin cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the skin {}: {}", path.display(), printable(reason))]
pub struct SkinError {
    path: PathBuf,
    reason: String,
}

impl SkinError {
    /// What is wrong, without the skin's place on this machine.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl Skin {
    /// Reads `NAME.skin.json` beside a game's `NAME.lud`. Where there is none, the skin is empty.
    ///
    /// It fails if the skin is malformed, or names a file that is missing, too large or outside its folder.
    pub fn beside(game: &Path) -> Result<Self, SkinError> {
        let path = game.with_extension("skin.json");
        if !path.is_file() {
            return Ok(Self::default());
        }
        Self::read(&path).map_err(|reason| SkinError { path, reason })
    }

    pub(crate) fn sounds(&self) -> &BTreeMap<String, String> {
        &self.0.sounds
    }

    fn read(path: &Path) -> Result<Self, String> {
        let text = ludii_lang::decode(&read_file(path)?).map_err(|error| error.to_string())?;
        let mut entries: Entries = serde_json::from_str(&text).map_err(|error| error.to_string())?;
        if entries.version != VERSION {
            return Err(format!("it has version {}, and only version {VERSION} is known", entries.version));
        }
        let folder = path.with_file_name(".").canonicalize().map_err(|error| error.to_string())?;
        let pictures = entries.board.iter_mut().chain(&mut entries.back).chain(entries.pieces.values_mut());
        let mut total = 0;
        for (name, types) in
            pictures.map(|name| (name, PICTURES)).chain(entries.sounds.values_mut().map(|name| (name, SOUNDS)))
        {
            *name = data_url(&folder, name, types).map_err(|reason| format!("\"{name}\": {reason}"))?;
            total += name.len() / 4 * 3;
            if total > MAX_TOTAL_BYTES {
                return Err(format!("its files are larger than {} MiB together", MAX_TOTAL_BYTES >> 20));
            }
        }
        Ok(Self(entries))
    }

    pub(crate) fn board(&self, area: Rect) -> Option<String> {
        self.0.board.as_ref().map(|url| image(url, area, "none"))
    }

    pub(crate) fn back(&self, size: Xy) -> Option<String> {
        self.0.back.as_ref().map(|url| image(url, Rect::centred(Xy::default(), size), "none"))
    }

    pub(crate) fn piece(&self, face: &Face, size: Xy) -> Option<String> {
        let url = [&*face.name, face.title(), &*face.kind].into_iter().find_map(|name| self.0.pieces.get(name))?;
        Some(image(url, Rect::centred(Xy::default(), size), "xMidYMid"))
    }
}

fn image(url: &str, area: Rect, fit: &str) -> String {
    let ([x, y], [width, height]) = (area.min.rounded(), area.size().rounded());
    format!(r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="{fit}" href="{url}"/>"#)
}

fn data_url(folder: &Path, name: &str, types: &[(&str, &str)]) -> Result<String, String> {
    let extension = Path::new(name).extension().unwrap_or_default();
    let Some((_, media_type)) = types.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)) else {
        let known: Vec<_> = types.iter().map(|(known, _)| *known).collect();
        return Err(format!("the name must end in one of .{}", known.join(", .")));
    };
    let path = folder.join(name).canonicalize().map_err(|error| error.to_string())?;
    if !path.starts_with(folder) || !path.is_file() {
        return Err("it is not a file within the skin's folder".into());
    }
    Ok(format!("data:{media_type};base64,{}", STANDARD.encode(read_file(&path)?)))
}

fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("it is larger than {} KiB", MAX_FILE_BYTES >> 10));
    }
    Ok(bytes)
}
