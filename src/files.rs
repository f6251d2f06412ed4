//! Writes files so that a crash loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;

/// Replaces a file in one step, so that a crash or an interruption leaves either the old contents or the new.
pub fn write_atomically(path: impl AsRef<Path>, contents: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let is_device = target.metadata().is_ok_and(|metadata| !metadata.is_file());
    let written = if is_device { fs::write(&target, contents) } else { replace(&target, contents) };
    written.map_err(|cause| Error::Write { path: path.into(), cause })
}

fn replace(target: &Path, contents: &[u8]) -> io::Result<()> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let draft =
        target.with_added_extension(format!("{}-{}.tmp", process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)));
    let saved = File::create(&draft).and_then(|mut file| file.write_all(contents).and_then(|()| file.sync_all()));
    let saved =
        saved.and_then(|()| target.metadata().map_or(Ok(()), |old| fs::set_permissions(&draft, old.permissions())));
    saved.and_then(|()| fs::rename(&draft, target)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
