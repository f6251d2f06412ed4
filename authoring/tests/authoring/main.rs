//! Tries the services on small texts and on the shipped games.

mod debugger;
mod editing;
mod formatting;
mod lints;
mod mistakes;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use ludii_authoring::{Assistant, Subject};
use ludii_lang::{Description, Diagnostic, FileId, Library, Selection, Sources};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

static STANDARD: LazyLock<(Sources, Library)> = LazyLock::new(|| {
    let (mut sources, mut library) = (Sources::default(), Library::default());
    let file = sources.add("std.def", include_str!("../../../std.def"));
    library.add(&sources, file).unwrap();
    (sources, library)
});

static ASSISTANT: LazyLock<Assistant> = LazyLock::new(|| Assistant::new(STANDARD.0.clone(), STANDARD.1.clone()));

/// The path and the text of each file with an ending under a folder of the repository, or none if that is absent.
fn texts(folder: &str, ending: &str) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(Path::new(ROOT).join(folder)).sort_by_file_name().into_iter().flatten();
    let paths =
        entries.map(walkdir::DirEntry::into_path).filter(|path| path.extension().is_some_and(|own| own == ending));
    paths.map(|path| (path.display().to_string(), ludii_lang::decode(&fs::read(path).unwrap()).unwrap())).collect()
}

/// Like [`texts`], in Ludii's library: `LUDII_LIBRARY`, or else the copy beside the checkout.
fn ludiis(ending: &str) -> Vec<(String, String)> {
    texts(&std::env::var("LUDII_LIBRARY").unwrap_or("../shared/ludii".into()), ending)
}

fn shipped(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/games/{name}.lud")).unwrap()
}

/// A text that has been expanded.
struct Read {
    sources: Sources,
    file: FileId,
    selection: Selection,
    expanded: Result<Description, Vec<Diagnostic>>,
}

impl Read {
    fn new(text: &str) -> Self {
        Self::with(text, Selection::default())
    }

    fn with(text: &str, selection: Selection) -> Self {
        let mut sources = STANDARD.0.clone();
        let file = sources.add("test.lud", text);
        let expanded = ludii_lang::expand(&mut sources, file, &STANDARD.1, &selection);
        Self { sources, file, selection, expanded }
    }

    fn subject(&self) -> Subject<'_> {
        let Self { sources, file, selection, expanded } = self;
        Subject { sources, file: *file, library: &STANDARD.1, selection, description: expanded.as_ref().unwrap() }
    }
}
