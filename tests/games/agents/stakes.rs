//! Games that are about points or chips, and their equilibria.

use ludii_rs::agents::{Contestant, Decision, Rules, SampledSolver, Solver};
use ludii_rs::{Game, History, MoveList, Random};

use super::{compile, load};

const SEARCHES: [&str; 5] = ["flat", "uct", "ismcts", "alphabeta", "hard"];

/// Plays a game with an agent in every seat, and tells `see` of each position and the label of its move.
fn watch(game: &Game, contestant: &Contestant, seed: u64, mut see: impl FnMut(&History, &str)) -> History {
    let (mut random, mut moves) = (Random::new(seed), MoveList::new());
    let mut history = game.begin(&mut random).unwrap();
    while let Some(decision) = Decision::new(game, &history, &mut moves).unwrap() {
        let index = contestant.agent().choose(&decision, &mut random).unwrap();
        see(&history, &decision.move_labels()[index]);
        game.advance(&mut history, &moves, index, &mut random).unwrap();
    }
    history
}

fn contestant(game: &Game, agent: &str) -> Contestant {
    Contestant::new(game, &agent.parse().unwrap()).unwrap().untimed()
}

#[test]
fn where_all_rank_alike_searches_play_for_the_score() {
    for (players, result, advice, best) in [
        (1, "(byScore)", "", 6),
        (1, "(byScore misere:True)", "", 2),
        (2, "(result All Win)", "", 12),
        (2, "(result All Loss)", "(evaluation (- (score P1)))", 4),
    ] {
        let game = compile(&format!(
            r#"(game "Points" (players {players}) (equipment {{(board (rectangle 1 7)) (piece "Disc" Each)}})
                (rules
                    (play (move Select (from (sites {{2..6}})) (then (forEach Player (addScore Player (last To))))))
                    (end (if (is Mover P{players}) {result}))))
            {advice}"#
        ));
        for agent in SEARCHES {
            let end = watch(&game, &contestant(&game, agent), 1, |_, _| {});
            assert_eq!(game.score(end.state(), 1), best, "{agent} in {result}");
        }
    }
}

#[test]
fn the_worst_card_is_folded_against_a_bet() {
    let game = load("kuhn-poker", &[]);
    for agent in ["flat", "ismcts:iterations=300", "normal", "hard"] {
        let (contestant, mut folds) = (contestant(&game, agent), 0);
        for seed in 0..60 {
            watch(&game, &contestant, seed, |history, label| {
                let mover = game.mover(history.state()).unwrap();
                if Rules::observe(&*game, history.state(), mover).unwrap().to_string().contains("Jack") {
                    assert!(!label.to_lowercase().starts_with("call"), "{agent}, seed {seed}");
                    folds += u32::from(label.to_lowercase().starts_with("fold"));
                }
            });
        }
        assert!(folds > 0, "{agent}");
    }
}

/// The first player is rewarded for naming a card that they alone see, and the second then has to name it too.
#[test]
fn a_card_is_inferred_from_its_holders_choice() {
    let game = compile(
        r#"(game "Signal" (players 2)
                (equipment {(cardType "Left") (cardType "Right") (hand Shared) (zone "Secret")})
                (rules (start (deal 1 to:"Secret"))
                    (play (or (move Propose "Left" (then (set Value Mover 0))) (move Propose "Right" (then (set Value Mover 1)))))
                    (end (if (is Mover P2) (byScore {
                        (score P1 (toInt (= (value Player P1) (count Cards (cards "Secret" if:"Right")))))
                        (score P2 (toInt (= (value Player P2) (count Cards (cards "Secret" if:"Right")))))}))))
                (hiddenInfo (visible "Secret" P1)))"#,
    );
    let right_guesses = |agent| {
        let contestant = contestant(&game, agent);
        (0..40).map(|seed| game.score(watch(&game, &contestant, seed, |_, _| {}).state(), 2)).sum::<i32>()
    };
    assert_eq!(right_guesses("ismcts:iterations=200,inference=choices"), 40);
    assert!(right_guesses("ismcts:iterations=200") < 30);
}

#[test]
fn hard_bluffs_at_times() {
    let game = load("kuhn-poker", &[]);
    let (hard, mut bets) = (contestant(&game, "hard"), Vec::new());
    for seed in 0..1500 {
        let mut has_checked = false;
        watch(&game, &hard, seed, |history, label| {
            let has_jack = || Rules::observe(&*game, history.state(), 2).unwrap().to_string().contains("Jack");
            if history.moves() == 1 && has_checked && has_jack() {
                bets.push(label.to_lowercase().starts_with("bet"));
            }
            has_checked = label.to_lowercase().starts_with("check");
        });
    }
    let share = bets.iter().filter(|&&bet| bet).count() as f64 / bets.len() as f64;
    assert!((share - 1.0 / 3.0).abs() < 0.08, "{share}");
}

#[test]
fn poker_has_its_published_values() {
    // The exploitability of random play is OpenSpiel's figure.
    for (name, of_random_play, value, most) in
        [("kuhn-poker", 0.458_333, -1.0 / 18.0, 0.001), ("leduc-poker", 2.373_611, -0.085_606, 0.01)]
    {
        let mut solver = Solver::new::<Game>(&load(name, &[]), 100_000).unwrap().unwrap();
        assert!((solver.exploitability() - of_random_play).abs() < 1e-5, "{name}: {}", solver.exploitability());
        (0..500).for_each(|_| solver.iterate());
        assert!((solver.values()[0] - value).abs() < 2e-4, "{name}: {:?}", solver.values());
        assert!(solver.exploitability() < most, "{name}: {}", solver.exploitability());
    }
}

#[test]
fn sampled_games_lead_to_the_same_value() {
    let game = load("kuhn-poker", &[]);
    let mut solver = SampledSolver::<Game>::new(&game, 100, 1).unwrap();
    (0..20).for_each(|_| solver.iterate().unwrap());
    assert!(solver.exploitability(5_000).unwrap() > 0.2);
    (0..20_000).for_each(|_| solver.iterate().unwrap());
    assert_eq!(solver.information_states(), 12);
    assert!((solver.values(20_000).unwrap()[0] + 1.0 / 18.0).abs() < 0.03);
    assert!(solver.exploitability(10_000).unwrap() < 0.06);
}

#[test]
fn a_tree_that_is_too_large_is_given_up() {
    for name in ["briscola", "chess", "ludo"] {
        assert!(Solver::new::<Game>(&load(name, &[]), 5_000).unwrap().is_none(), "{name}");
    }
}
