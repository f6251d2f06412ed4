//! Tests of reading descriptions, from source text.

mod defines;
mod encodings;
mod limits;
mod options;
mod reports;
mod standard;
mod syntax;

use ludii_lang::{Description, Diagnostic, Library, Selection, Sources, expand};

/// Expands `text` with the definitions in `library`.
fn read(library: &str, text: &str, selection: &Selection) -> (Sources, Result<Description, Vec<Diagnostic>>) {
    let mut sources = Sources::default();
    let mut definitions = Library::default();
    let file = sources.add("library.def", library);
    definitions.add(&sources, file).expect("the library is sound");
    let file = sources.add("test.lud", text);
    let result = expand(&mut sources, file, &definitions, selection);
    (sources, result)
}

fn description(text: &str) -> Description {
    read("", text, &Selection::default()).1.expect("the description is sound")
}

/// Checks what `body` expands to inside a game that follows `preamble`.
#[track_caller]
fn check(preamble: &str, body: &str, expected: &str) {
    let game = description(&format!("{preamble}\n(game \"G\" {body})")).game;
    assert_eq!(game.to_string(), format!("(game \"G\" {expected})"));
}

/// Each error of a faulty description, as `line:column message`.
fn errors(text: &str) -> Vec<String> {
    let (sources, result) = read("", text, &Selection::default());
    let describe = |error: &Diagnostic| {
        let location = sources.location(error.span);
        format!("{}:{} {error}", location.line, location.column)
    };
    result.expect_err("the description is faulty").iter().map(describe).collect()
}

/// The printed errors of a faulty description.
fn report(text: &str, selection: &Selection) -> String {
    let (sources, result) = read("", text, selection);
    result.expect_err("the description is faulty").iter().map(|error| sources.render(error, false)).collect()
}
