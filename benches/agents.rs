//! Sets the iterations of a search beside plain playouts from the same position. Both are counted as elements.

use std::time::Duration;

use criterion::{Criterion, Throughput};
use ludii_rs::agents::{Contestant, Decision};
use ludii_rs::{Game, History, Loader, MoveList, Random, Selection, Source};

const ITERATIONS: u64 = 1000;

fn main() {
    let criterion = Criterion::default().warm_up_time(Duration::from_millis(500)).sample_size(10);
    let mut criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    for (name, agent) in [("connect-four", "uct"), ("breakthrough", "uct"), ("hex", "uct"), ("briscola", "ismcts")] {
        let source = Source::embedded(name).expect("the name is that of an embedded game");
        let game = Loader::new().load(&source, &Selection::default()).expect("the game compiles");
        compare(&mut criterion, name, &game, agent).expect("the rules do not fail");
    }
    criterion.final_summary();
}

fn compare(criterion: &mut Criterion, name: &str, game: &Game, agent: &str) -> ludii_rs::agents::Result<()> {
    let (mut random, mut moves) = (Random::new(1), MoveList::new());
    let history = History::start(game, &mut random)?;
    let decision = Decision::new(game, &history, &mut moves)?.expect("the game has a first move");
    let contestant = Contestant::new(game, &format!("{agent}:iterations={ITERATIONS}").parse()?)?;
    let (mut group, mut state) = (criterion.benchmark_group(name), history.state().clone());
    group.throughput(Throughput::Elements(ITERATIONS));
    group.bench_function("playouts", |timer| {
        timer.iter(|| {
            (0..ITERATIONS).try_for_each(|_| {
                state.clone_from(history.state());
                game.playout(&mut state, &mut random)
            })
        });
    });
    group.bench_function(agent, |timer| timer.iter(|| contestant.agent().choose(&decision, &mut random)));
    group.finish();
    Ok(())
}
