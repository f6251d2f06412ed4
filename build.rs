//! Embeds every `games/*.lud` in the library, so that there is no list of games to maintain.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=games");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets its variables"));
    let mut games = Vec::new();
    for entry in fs::read_dir(folder("CARGO_MANIFEST_DIR").join("games")).into_iter().flatten() {
        let file = entry?.file_name();
        games.extend(file.to_str().and_then(|file| file.strip_suffix(".lud")).map(String::from));
    }
    games.sort();
    let entry = |name: &String| {
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/games/\", {name:?}, \".lud\"))),\n")
    };
    fs::write(folder("OUT_DIR").join("games.rs"), format!("&[\n{}]", games.iter().map(entry).collect::<String>()))
}
