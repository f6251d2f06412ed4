//! Reads files as text, and writes them so that a crash loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;

/// The text of a file that has at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|cause| Error::Read { path: path.into(), cause })?;
    ludii_lang::decode_up_to(limit, &bytes).map_err(|cause| Error::Decode { path: path.into(), cause })
}

/// The file with the same name and another extension, whatever the case of its letters. It need not exist.
pub fn beside(file: &Path, extension: &str) -> PathBuf {
    let wanted = file.with_extension(extension);
    if wanted.exists() {
        return wanted;
    }
    let names = folder_of(file).read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let found = names.filter(|name| wanted.file_name().is_some_and(|wanted| wanted.eq_ignore_ascii_case(name))).min();
    found.map_or(wanted, |name| file.with_file_name(name))
}

/// The folder that a file is in.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a file's name ends in one of some extensions, whatever the case of its letters.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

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
    let mut file = File::create_new(&draft)?;
    let saved = file.write_all(contents).and_then(|()| file.sync_all());
    drop(file);
    let saved =
        saved.and_then(|()| target.metadata().map_or(Ok(()), |old| fs::set_permissions(&draft, old.permissions())));
    saved.and_then(|()| fs::rename(&draft, target)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
