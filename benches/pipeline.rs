//! Times each stage for every embedded game. `cargo bench -- playout/ludo` picks one.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use ludii_lang::{Sources, syntax};
use ludii_rs::{Loader, Random, Selection, Source, State};

fn main() {
    let criterion = Criterion::default().warm_up_time(Duration::from_millis(500)).sample_size(20);
    let mut criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    for name in Source::embedded_names() {
        let source = Source::embedded(name).expect("the name is that of an embedded game");
        parse(&mut criterion, name, &source);
        compile(&mut criterion, name, &source);
        playout(&mut criterion, name, &source);
    }
    criterion.final_summary();
}

/// From text to a syntax tree.
fn parse(criterion: &mut Criterion, name: &str, source: &Source) {
    let mut sources = Sources::default();
    let file = sources.add(source.name(), source.text());
    criterion.bench_function(&format!("parse/{name}"), |timer| timer.iter(|| syntax::parse(black_box(&sources), file)));
}

/// From text to a game that is ready to play.
fn compile(criterion: &mut Criterion, name: &str, source: &Source) {
    let (loader, selection) = (Loader::new(), Selection::default());
    criterion.bench_function(&format!("compile/{name}"), |timer| {
        timer.iter(|| loader.load(black_box(source), &selection).expect("the game compiles"));
    });
}

/// One uniformly random game, from the start to the end.
fn playout(criterion: &mut Criterion, name: &str, source: &Source) {
    let game = Loader::new().load(source, &Selection::default()).expect("the game compiles");
    let (mut state, mut random) = (State::default(), Random::new(1));
    criterion.bench_function(&format!("playout/{name}"), |timer| {
        timer.iter(|| {
            game.restart(&mut state, &mut random).expect("the game starts");
            game.playout(black_box(&mut state), &mut random).expect("the rules do not fail");
        });
    });
}
