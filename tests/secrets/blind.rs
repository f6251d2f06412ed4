//! A card that is taken blindly from a hand is a random one, and nothing tells how the hand is sorted.

use std::collections::BTreeSet;

use ludii_rs::agents::{Rules, Script};
use ludii_rs::view::Viewer;
use ludii_rs::{LoadedGame, Random, Record, Sampler, Source, State};

use crate::counterfactuals::Search;
use crate::inference::fit;
use crate::{load, moves_of, random_game};

const THIEVES: &str = include_str!("../cli/samples/thieves.lud");
/// The rank of the one card that has left a hand of the ranks 1 to 4.
const MISSING: &str = r#"(- 10 (sum "Rank" "Theirs"))"#;

/// A game of one move against a hand of some ranks. P1 then scores `result`.
fn theft(ranks: &str, start: &str, play: &str, result: &str) -> LoadedGame {
    let text = format!(
        r#"(define "Theirs" (zone "Hand" P2))
        (define "Site" (handSite P2))
        (define "Known" (reveal (cards "Theirs" if:(= (card "Rank") #1))))
        (define "Steal" (move (from "Site" #1) (to (handSite P1))))
        (game "Theft" (players 3)
            (equipment {{(pack (attribute "Rank" {{1..9}})) (hand Each) (hand Shared) (zone "Pile")}})
            (rules
                (start (steps {{(put (cards "Stock" if:(is In (card "Rank") (sites {{{ranks}}}))) "Theirs") {start}}}))
                (play {play})
                (end (if True (byScore {{(score P1 {result})}})))))"#
    );
    load(&Source::new("theft.lud", text), &[])
}

/// Each of some results has its share of 600 games, and there is no other. A move of `None` is left to a playout.
#[track_caller]
fn assert_uniform(game: &LoadedGame, index: Option<usize>, expected: &[i32], rule: &str) {
    const GAMES: u64 = 600;
    let play = |seed| {
        let mut random = Random::new(seed);
        let mut state = game.start(&mut random).unwrap();
        let moves = moves_of(game, &state);
        match index {
            Some(index) => game.apply(&mut state, moves.get(index).unwrap(), &mut random).unwrap(),
            None => game.playout(&mut state, &mut random).unwrap(),
        }
        Rules::score(&**game, &state, 1) as i32
    };
    let results: Vec<i32> = (0..GAMES).map(play).collect();
    let counts: Vec<usize> = expected.iter().map(|rank| results.iter().filter(|got| *got == rank).count()).collect();
    let mean = GAMES as f64 / expected.len() as f64;
    let is_even = counts.iter().all(|&count| (count as f64 - mean).abs() < 4.0 * mean.sqrt());
    assert!(is_even && counts.iter().sum::<usize>() == results.len(), "{rule}, move {index:?}: {counts:?}");
}

#[test]
fn every_way_to_take_a_card_blindly_gives_each_equally_often() {
    let selected = r#"(value CardType "Rank" at:(last From) level:(last LevelFrom))"#;
    let shown = r#"(sum "Rank" (cards "Theirs" face:Up))"#;
    let ways = [
        (r#"(move Play "Theirs" "Hand")"#, MISSING),
        (r#"(move Play (top "Theirs") "Pile")"#, MISSING),
        (r#"(move Play (bottom "Theirs" 2) "Pile")"#, MISSING),
        (r#"(move Pick "Theirs")"#, r#"(card "Rank")"#),
        (r#"(move Pick "Theirs" (then (put (picked) "Hand")))"#, MISSING),
        (r#"(move Draw from:"Theirs")"#, MISSING),
        (r#"(move Draw 3 from:"Theirs")"#, r#"(sum "Rank" "Theirs")"#),
        (r#"(move Say "Go" (then (deal 1 from:"Theirs" to:"Pile")))"#, MISSING),
        (r#"(move Say "Go" (then (put (top "Theirs") "Hand")))"#, MISSING),
        (r#"(move Say "Go" (then (put (bottom "Theirs" 3) "Hand")))"#, r#"(sum "Rank" "Theirs")"#),
        (r#"(move Say "Go" (then (put (highest 0 "Theirs") "Hand")))"#, MISSING),
        (r#"(move Say "Go" (then (shuffle with:(top "Theirs"))))"#, MISSING),
        (r#"(move Say "Go" (then (reveal (bottom "Theirs"))))"#, shown),
        (r#"(move Say "Go" (then (flip Cards (top "Theirs"))))"#, shown),
        (r#"(move Say "Go" (then (set Hidden What at:"Site" False to:All)))"#, shown),
        (r#"(move Say "Place" (range 0 3) (then (fromTo (from "Site" level:(said)) (to (handSite P1)))))"#, MISSING),
        (r#"(move (from (sites Hand Next)) (to (handSite Mover)))"#, MISSING),
        (r#"("Steal" level:0)"#, MISSING),
        (r#"(forEach Level "Site" ("Steal" level:(level)))"#, MISSING),
        (r#"(move (from "Site") (to (handSite P1)) count:1)"#, MISSING),
        (r#"(move Remove "Site")"#, MISSING),
        (r#"(forEach Level "Site" (move Remove "Site" level:(level)))"#, MISSING),
        (r#"(move Select (from (sites Hand Next)))"#, selected),
        (r#"(move Select (from "Site") (then (set Var (value CardType "Rank" at:(last From)))))"#, "(var)"),
        (r#"(move Select (from "Site") (then (fromTo (from (last From)) (to (handSite P1)))))"#, MISSING),
        (r#"(forEach Level "Site" (move Select (from "Site" level:(level))))"#, selected),
    ];
    for (play, result) in ways {
        let game = theft("1 2 3 4", "", play, result);
        let moves = moves_of(&game, &game.start(&mut Random::new(0)).unwrap()).len();
        (0..moves).map(Some).chain([None]).for_each(|index| assert_uniform(&game, index, &[1, 2, 3, 4], play));
    }
}

#[test]
fn a_card_that_is_seen_stays_choosable() {
    for play in [r#"(move Play "Theirs" "Hand")"#, r#"(forEach Level "Site" ("Steal" level:(level)))"#] {
        let game = theft("1 2 3 4", r#"("Known" 3)"#, play, MISSING);
        assert_uniform(&game, Some(0), &[3], play);
        (1..4).for_each(|index| assert_uniform(&game, Some(index), &[1, 2, 4], play));
    }
}

#[test]
fn the_card_meets_the_conditions_of_its_rule() {
    let ways = [
        r#"(move Play "Theirs" "Hand" if:(> (card "Rank") 2))"#,
        r#"(move Say "Go" (then (put (top (cards "Theirs" if:(> (card "Rank") 2))) "Hand")))"#,
        r#"(do (move Play "Theirs" "Hand") ifAfterwards:(> (card "Rank") 2))"#,
        r#"(forEach Level "Site" (if (> (value CardType "Rank" at:"Site" level:(level)) 2) ("Steal" level:(level))))"#,
    ];
    ways.into_iter().for_each(|play| assert_uniform(&theft("1 2 3 4", "", play, MISSING), Some(0), &[3, 4], play));
}

#[test]
fn the_card_that_was_selected_is_the_one_that_is_taken() {
    for take in [r#"(remove (last From))"#, r#"(put (top "Theirs") "Hand")"#] {
        let play = format!(r#"(move Select (from "Site") (then (steps {{(set Var (card "Rank" "Theirs")) {take}}})))"#);
        let game = theft("1 2 3 4", "", &play, &format!("(- (var) {MISSING})"));
        [Some(0), None].into_iter().for_each(|index| assert_uniform(&game, index, &[0], &play));
    }
}

#[test]
fn a_move_that_follows_a_blind_draw_is_listed_for_the_card_that_comes() {
    let play = r#"(do (draw from:"Theirs") next:(move Say "Got" (range 1 4) if:(= (said) (card "Rank" "Hand"))))"#;
    for index in [Some(0), None] {
        assert_uniform(&theft("1 2 3 4", "", play, MISSING), index, &[1, 2, 3, 4], play);
        assert_uniform(&theft("1 2 3 4", "", play, &format!("(- (said) {MISSING})")), index, &[0], play);
    }
}

#[test]
fn a_move_that_is_not_blind_draws_nothing() {
    let ways = [
        ("", r#"(move Say "Go" (then (put (highest "Rank" "Theirs") "Hand")))"#),
        ("", r#"(move Say "Go" (then (put "Theirs" "Hand")))"#),
        ("", r#"(move Say "Go" (then (set Var (card "Rank" (top "Theirs")))))"#),
        ("", r#"(move Say "Go" (then (asPlayer P2 (put (top "Hand") "Pile"))))"#),
        (r#"(reveal "Theirs" to:P1)"#, r#"(move Draw from:"Theirs")"#),
    ];
    for (start, play) in ways {
        let (game, mut script) = (theft("1 2 3 4", start, play, "0"), Script::default());
        let mut state = game.start(&mut Random::new(0)).unwrap();
        let moves = moves_of(&game, &state);
        game.apply(&mut state, moves.get(0).unwrap(), &mut script).unwrap();
        assert!(script.bounds().is_empty(), "{play}");
    }
}

#[test]
fn the_moves_do_not_tell_where_a_known_card_sorts() {
    let ways = [
        r#"(move Play "Theirs" "Hand")"#,
        r#"(move Play (top "Theirs") "Pile")"#,
        r#"(move Pick "Theirs")"#,
        r#"(move Draw from:"Theirs")"#,
        r#"(move (from "Site") (to (handSite P1)))"#,
        r#"("Steal" level:0)"#,
        r#"(move Select (from "Site"))"#,
        r#"(forEach Level "Site" ("Steal" level:(level)))"#,
        r#"(forEach Level "Site" (move Remove "Site" level:(level)))"#,
        r#"(forEach Level "Site" (move Select (from "Site" level:(level))))"#,
    ];
    for play in ways {
        let offers = ["5 6 7", "4 5 6", "3 4 5"].map(|ranks| {
            let game = theft(ranks, r#"("Known" 5)"#, play, "0");
            let state = game.start(&mut Random::new(0)).unwrap();
            let moves = moves_of(&game, &state);
            let signatures: Vec<u64> = moves.iter().map(|listed| listed.signature()).collect();
            (game.choices(&state, &moves, Viewer::Player(1)), signatures)
        });
        assert_eq!([&offers[0], &offers[1]], [&offers[1], &offers[2]], "{play}");
    }
}

fn thieves(players: usize) -> LoadedGame {
    load(&Source::new("thieves.lud", THIEVES.replace("(players 2)", &format!("(players {players})"))), &[])
}

#[test]
fn counterfactuals_of_a_game_of_thieves_look_alike() {
    for players in [2, 3] {
        let search = Search { game: &thieves(players), agents: &["ismcts:iterations=5"], moves: 6, tries: 20 };
        assert!(search.run(0..6) > 0);
    }
}

/// Without scores, which would tell of the hands, every sample should fit.
#[test]
fn samples_follow_the_cards_that_were_taken() {
    let text = THIEVES.replace("(players 2)", "(players 3)").replace(r#"(sum "Rank" "Hand")"#, "1");
    let game = load(&Source::new("thieves.lud", text), &[]);
    for seed in 0..4 {
        for history in random_game(&game, seed, 15).iter().step_by(3) {
            (1..=3).for_each(|player| assert_eq!(fit(&game, history, player, 4), [1.0; 2], "seed {seed}, P{player}"));
        }
    }
}

#[test]
fn an_onlooker_samples_every_card_that_may_have_been_taken() {
    let game = theft("1 2 3 4", "", r#"(move Play "Theirs" "Hand")"#, "0");
    let history = random_game(&game, 1, 1).remove(1);
    let keys = |player| {
        let (mut sampler, mut state, mut random) =
            (Sampler::new(&game, &history, player), State::default(), Random::new(1));
        let samples = (0..100).map(|_| {
            sampler.sample(&mut state, &mut random);
            game.observe(&state, Viewer::Player(1)).map(|seen| format!("{:?}", seen.sites)).unwrap()
        });
        samples.collect::<BTreeSet<_>>().len()
    };
    assert_eq!([1, 2, 3].map(keys), [1, 1, 4]);
}

#[test]
fn a_record_replays_the_cards_that_were_taken() {
    let game = thieves(2);
    for seed in 0..10 {
        let mut random = Random::new(seed);
        let (mut record, mut history) = Record::begin(game.origin(), &*game, &mut random).unwrap();
        while game.mover(history.state()).is_some() {
            let moves = moves_of(&game, history.state());
            let index = (seed as usize + 5 * history.moves()) % moves.len();
            record.advance(&*game, &mut history, &moves, index, &mut random).unwrap();
        }
        let replayed = record.to_string().parse::<Record>().unwrap().replay(&*game, |_, _, _| {}).unwrap();
        assert_eq!(game.key(replayed.state()), game.key(history.state()), "seed {seed}");
    }
}
