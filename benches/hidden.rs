//! Times what hidden information costs: playouts with private and with open hands, and samples for a search.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use ludii_rs::{Chance, History, LoadedGame, Loader, MoveList, Random, Sampler, Selection, Source, State};

/// Games, each with a part of its text and what opens all hands in its place.
const OPENINGS: [(&str, &str, &str); 4] = [
    ("briscola", "    <Partners>)", r#"(hiddenInfo (visible "Hand" All)))"#),
    ("hearts", r#"(visible "Passed" Owner)"#, r#"(visible "Hand" All)"#),
    ("the-game", r#"(visible Var "Owed")"#, r#"(visible "Hand" All)"#),
    ("uno", r#"(visible "Drawn" Owner)"#, r#"(visible "Hand" All)"#),
];

/// Games, each with the number of random moves after which it is sampled.
const POSITIONS: [(&str, usize); 6] =
    [("leduc-poker", 1), ("briscola", 20), ("hearts", 44), ("belote", 20), ("skyjo", 40), ("uno", 100)];

fn main() {
    let criterion = Criterion::default().warm_up_time(Duration::from_millis(500)).sample_size(20);
    let mut criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    for (name, private, open) in OPENINGS {
        let text = shipped(name).text().to_owned();
        assert!(text.contains(private), "{name} no longer holds {private}");
        playout(&mut criterion, &format!("hands/{name}/private"), &load(&shipped(name)));
        playout(&mut criterion, &format!("hands/{name}/open"), &load(&Source::new(name, text.replace(private, open))));
    }
    for (name, moves) in POSITIONS {
        sample(&mut criterion, &format!("sample/{name}"), &load(&shipped(name)), moves);
    }
    criterion.final_summary();
}

fn shipped(name: &str) -> Source {
    Source::embedded(name).expect("the game is shipped")
}

fn load(source: &Source) -> LoadedGame {
    Loader::new().load(source, &Selection::default()).expect("the game compiles")
}

fn playout(criterion: &mut Criterion, title: &str, game: &LoadedGame) {
    let (mut state, mut random) = (State::default(), Random::new(1));
    criterion.bench_function(title, |timer| {
        timer.iter(|| {
            game.restart(&mut state, &mut random).expect("the game starts");
            game.playout(black_box(&mut state), &mut random).expect("the rules do not fail");
        });
    });
}

fn sample(criterion: &mut Criterion, title: &str, game: &LoadedGame, made: usize) {
    let (mut random, mut moves, mut state) = (Random::new(1), MoveList::new(), State::default());
    let mut history = History::start(game, &mut random).expect("the game starts");
    for _ in 0..made {
        game.legal_moves(history.state(), &mut moves).expect("the rules do not fail");
        let chosen = moves.get(random.below(moves.len() as u32) as usize).expect("the game goes on");
        history.apply(game, chosen, &mut random).expect("the rules do not fail");
    }
    let mut sampler = Sampler::new(game, &history, 1);
    criterion.bench_function(title, |timer| timer.iter(|| sampler.sample(black_box(&mut state), &mut random)));
}
