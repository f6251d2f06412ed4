//! Embeds all that is in `games/` in the library, so that there is no list of games to maintain.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../games");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets its variables"));
    let mut files = Vec::new();
    list(&folder("CARGO_MANIFEST_DIR").join("../games"), "", &mut files)?;
    files.sort_by_key(|file| file.replace('.', " "));
    let entry = |file: &String| {
        format!("({file:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../games/\", {file:?}))),\n")
    };
    fs::write(folder("OUT_DIR").join("games.rs"), format!("&[\n{}]", files.iter().map(entry).collect::<String>()))
}

/// Adds the paths of the files under a folder, each after a prefix.
fn list(folder: &Path, prefix: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match entry.file_name().to_str().filter(|name| !name.starts_with('.')) {
            Some(name) if entry.path().is_dir() => list(&entry.path(), &format!("{prefix}{name}/"), files)?,
            name => files.extend(name.map(|name| format!("{prefix}{name}"))),
        }
    }
    Ok(())
}
