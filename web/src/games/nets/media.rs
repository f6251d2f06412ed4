//! The pictures and sounds that a net's skin names. One that cannot be had is reported, and the net plays without it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ludii_loader::Source;

use crate::games::Home;
use crate::limits::MAX_MEDIA_BYTES;

const MEDIA_TYPES: [(&str, &str); 9] = [
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("mp3", "audio/mpeg"),
    ("ogg", "audio/ogg"),
    ("wav", "audio/wav"),
];

#[derive(Default)]
pub(super) struct Media {
    /// A `data:` URL for each file, by its name in the skin.
    pub(super) urls: BTreeMap<String, String>,
    pub(super) faults: Vec<String>,
    bytes: usize,
}

impl Media {
    pub(super) fn read(home: &Home, names: &[String]) -> Self {
        let mut media = Self::default();
        for name in names {
            if let Err(cause) = media.add(home, name) {
                media.faults.push(format!("The skin's \"{name}\" is left out: {cause}."));
            }
        }
        media
    }

    fn add(&mut self, home: &Home, name: &str) -> Result<(), String> {
        if self.urls.contains_key(name) {
            return Ok(());
        }
        let room = MAX_MEDIA_BYTES - self.bytes;
        let (media_type, bytes) = match home {
            Home::Nowhere => {
                (media_type(Path::new(name))?, Source::embedded_file(name).ok_or("it is not at hand")?.into())
            }
            Home::File { path, .. } => {
                let path = home.confined(&path.with_file_name(name)).ok_or("the served folder has no such file")?;
                let (media_type, mut bytes) = (media_type(&path)?, Vec::new());
                let read = File::open(path).and_then(|file| file.take(room as u64 + 1).read_to_end(&mut bytes));
                read.map_err(|cause| cause.to_string()).map(|_| (media_type, bytes))?
            }
        };
        if bytes.len() > room {
            return Err(format!("a skin's files may have {} MiB together", MAX_MEDIA_BYTES >> 20));
        }
        self.bytes += bytes.len();
        self.urls.insert(name.into(), format!("data:{media_type};base64,{}", STANDARD.encode(bytes)));
        Ok(())
    }
}

fn media_type(path: &Path) -> Result<&'static str, String> {
    let extension = path.extension().unwrap_or_default();
    let known = MEDIA_TYPES.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    let refusal = || format!("its name must end in one of .{}", MEDIA_TYPES.map(|(known, _)| known).join(", ."));
    known.map(|&(_, media_type)| media_type).ok_or_else(refusal)
}
