//! Samples make use of all that their player has observed.

use std::collections::BTreeSet;

use ludii_rs::view::Viewer;
use ludii_rs::{History, LoadedGame, Random, Sampler, Source, State};

use crate::guessing::wins;
use crate::{load, moves_of, random_game};

fn samples(game: &LoadedGame, history: &History, player: usize, count: usize, seed: u64) -> Vec<State> {
    let (mut sampler, mut random) = (Sampler::new(game, history, player), Random::new(seed));
    let mut states = vec![State::default(); count];
    states.iter_mut().for_each(|state| sampler.sample(state, &mut random));
    states
}

/// The share of some samples that show a player what they truly see, and of those that offer them their true moves.
pub(crate) fn fit(game: &LoadedGame, history: &History, player: usize, count: usize) -> [f64; 2] {
    let viewer = Viewer::Player(player);
    let sight = |state: &State| game.observe(state, viewer).map(|seen| (seen.sites, seen.scores, seen.mover)).ok();
    let offer = |state: &State| Vec::from_iter(moves_of(game, state).iter().map(|listed| listed.signature()));
    let (truth, samples) = (history.state(), samples(game, history, player, count, 1));
    let is_mover = game.mover(truth) == Some(player);
    let seen = samples.iter().filter(|sample| sight(sample) == sight(truth)).count();
    let offered = samples.iter().filter(|sample| !is_mover || offer(sample) == offer(truth)).count();
    [seen, offered].map(|fitting| fitting as f64 / count as f64)
}

#[test]
fn the_car_is_behind_the_other_door_two_times_in_three() {
    for (doors, chance) in [("Doors/3", 2.0 / 3.0), ("Doors/4", 0.75), ("Doors/10", 0.9)] {
        let game = load(&Source::embedded("monty-hall").unwrap(), &[doors]);
        let history = random_game(&game, 1, 99).into_iter().rev().nth(1).unwrap();
        let chosen = random_game(&game, 1, 1)[1].clone();
        let chosen = game.observe(chosen.state(), Viewer::Referee).unwrap().last_move.unwrap().to.unwrap();
        let share = |samples: Vec<State>| {
            let behind = |state: &State| game.observe(state, Viewer::Referee).unwrap().sites[&chosen][0].face.clone();
            samples.iter().filter(|state| &*behind(state).unwrap().name == "Goat").count() as f64 / samples.len() as f64
        };
        let many = share(samples(&game, &history, 1, 4_000, 1));
        let firsts = share((0..1_000).flat_map(|seed| samples(&game, &history, 1, 1, seed)).collect());
        assert!((many - chance).abs() < 0.035 && (firsts - chance).abs() < 0.05, "{doors}: {many} and {firsts}");
    }
}

#[test]
fn a_search_switches_doors() {
    let won = wins(&load(&Source::embedded("monty-hall").unwrap(), &[]), "ismcts:iterations=300", 150) / 150.0;
    assert!((0.56..0.78).contains(&won), "{won}");
}

#[test]
fn clues_narrow_down_a_secret_number() {
    let text = r#"(game "Higher or Lower" (players 2) (equipment {(board (square 2)) (piece "Disc" Each)})
        (rules
            (start (set Var "Number" (value Random (range 1 100))))
            (play (move Say "Guess" (range 1 100)
                (then (if (< (said) (var "Number")) (note "higher") (note "lower")))))
            (end (if (= (said) (var "Number")) (result Mover Win)))))"#;
    let game = load(&Source::new("clues.lud", text), &[]);
    for seed in 0..4 {
        let histories = random_game(&game, seed, 6);
        let history = histories.iter().rfind(|history| game.mover(history.state()).is_some()).unwrap();
        let clues =
            history.events(&game, Viewer::Player(1), 0).iter().map(|event| game.event_text(event)).collect::<Vec<_>>();
        let allows = |number: usize| {
            let said = |words: &str| words.rsplit(' ').next().unwrap().parse::<usize>().unwrap();
            clues
                .chunks(2)
                .all(|clue| if clue[1] == "higher" { number > said(&clue[0]) } else { number < said(&clue[0]) })
        };
        let number = |state: &State| {
            let moves = moves_of(&game, state);
            let wins = |listed| {
                let mut state = state.clone();
                game.apply(&mut state, listed, &mut Random::new(0)).unwrap();
                game.mover(&state).is_none()
            };
            1 + moves.iter().position(wins).unwrap()
        };
        let sampled: BTreeSet<usize> = samples(&game, history, 1, 400, seed).iter().map(number).collect();
        let possible: BTreeSet<usize> = (1..=100).filter(|&number| allows(number)).collect();
        assert!(sampled.is_subset(&possible) && 10 * sampled.len() > 8 * possible.len(), "{sampled:?} of {possible:?}");
    }
}

#[test]
fn a_sample_of_a_long_game_still_looks_right() {
    for name in ["uno", "hearts", "skyjo", "war", "five-alive"] {
        let game = load(&Source::embedded(name).unwrap(), &[]);
        for history in random_game(&game, 2, 700).iter().step_by(97) {
            let player = game.mover(history.state()).unwrap_or(1);
            assert_eq!(fit(&game, history, player, 4), [1.0; 2], "{name}, move {}", history.moves());
        }
    }
}

#[test]
fn earlier_samples_change_no_later_one() {
    let game = load(&Source::embedded("uno").unwrap(), &[]);
    let [asked, unasked] = [(); 2].map(|()| random_game(&game, 3, 300));
    asked.iter().step_by(50).for_each(|history| drop(samples(&game, history, 1, 1, 0)));
    let [one, other] = [asked, unasked].map(|histories| game.key(&samples(&game, &histories[300], 1, 1, 7)[0]));
    assert_eq!(one, other);
}
