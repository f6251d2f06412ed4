//! Takes any bytes down the road of a description: decoded, parsed, formatted, expanded and compiled.
#![no_main]

mod mutation;

use std::sync::LazyLock;
use std::thread;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use ludii_lang::{Library, Selection, Sources};
use ludii_ludemes::{Game, Settings};

/// The stack that the loader gives the compiler.
const STACK_BYTES: usize = 64 << 20;

static STANDARD: LazyLock<(Sources, Library)> = LazyLock::new(|| {
    let (mut sources, mut library) = (Sources::default(), Library::default());
    let file = sources.add("std.def", include_str!("../../std.def"));
    library.add(&sources, file).expect("std.def is sound");
    (sources, library)
});

fn read(text: &str) {
    let (mut sources, library) = STANDARD.clone();
    let file = sources.add("fuzz.lud", text);
    if let Ok(formatted) = ludii_lang::format(&sources, file) {
        let again = sources.add("formatted.lud", &formatted);
        assert_eq!(ludii_lang::format(&sources, again).ok(), Some(formatted), "formatting is not idempotent");
    }
    let diagnostics = match ludii_lang::expand(&mut sources, file, &library, &Selection::default()) {
        Ok(description) => Game::compile_with(&description.game, Settings::default().advised(&description.advice))
            .map_or_else(|errors| library.suggest_defines(&sources, file, errors), |_| description.warnings),
        Err(errors) => errors,
    };
    for diagnostic in diagnostics.iter().take(2) {
        assert!(!sources.render(diagnostic, false).is_empty());
    }
}

fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = ludii_lang::decode(bytes) {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || read(&text));
        worker.expect("a thread can be started").join().expect("a panic aborts");
    }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mutant = str::from_utf8(&bytes[..size]).ok().and_then(|text| mutation::mutate(text, seed));
    match mutant.filter(|mutant| mutant.len() <= max_size) {
        Some(mutant) => {
            bytes[..mutant.len()].copy_from_slice(mutant.as_bytes());
            mutant.len()
        }
        None => fuzzer_mutate(bytes, size, max_size),
    }
});
