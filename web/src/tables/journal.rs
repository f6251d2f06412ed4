//! A table's file.
//!
//! Lines are appended, and are on the disk before anybody hears of them. A crash can therefore damage only a last line
//! that nobody was told of. Whenever more than that is written, a whole new file takes the place of the old one.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use ludii_table::protocol::{Code, Result};

pub(super) const EXTENSION: &str = "jsonl";

/// A table's file, locked against other servers, and the length of its sound part. A temporary table has none.
#[derive(Default)]
pub(super) struct Journal(Option<(File, u64)>);

impl Journal {
    /// Makes a file that only its owner can read, since it holds tokens and cards. It appears whole or not at all.
    pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        let (mut file, draft) = tempfile::NamedTempFile::new_in(folder)?.into_parts();
        file.write_all(bytes)?;
        file.sync_all()?;
        claim(&file)?;
        fs::rename(&draft, path)?;
        // Not every system can open a folder to flush its entries.
        drop(File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(Self(Some((file, bytes.len() as u64))))
    }

    /// Locks a file, and gives what it holds.
    pub(super) fn reopen(path: &Path) -> Result<(Self, Vec<u8>)> {
        let (mut file, mut bytes) = (OpenOptions::new().read(true).write(true).open(path)?, Vec::new());
        claim(&file)?;
        file.read_to_end(&mut bytes)?;
        Ok((Self(Some((file, bytes.len() as u64))), bytes))
    }

    /// Returns once the lines are on the disk. If it fails, the file is as it was.
    pub(super) fn append(&mut self, lines: &str) -> Result<()> {
        let Some((file, length)) = &mut self.0 else { return Ok(()) };
        let written = file.seek(SeekFrom::Start(*length)).and_then(|_| file.write_all(lines.as_bytes()));
        written.and_then(|()| file.sync_data()).inspect_err(|_| drop(file.set_len(*length)))?;
        *length += lines.len() as u64;
        Ok(())
    }
}

/// Locks a file, where its file system can.
fn claim(file: &File) -> Result<()> {
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Code::Conflict.unless(!is_taken, "Another server is running this table.")
}
