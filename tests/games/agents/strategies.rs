//! Strategies as data. The expected figures come from simulators that were written for each game alone.

use ludii_rs::{Loader, Selection, Source};

use super::{assert_share, load, play, share};

#[test]
fn each_ludo_strategy_wins_its_share_against_random_players() {
    const GAMES: u64 = 600;
    let game = load("ludo", &[]);
    for (strategy, expected) in [
        ("move-first", 0.5476),
        ("defensive", 0.4183),
        ("aggressive", 0.3131),
        ("cautious", 0.1943),
        ("move-last", 0.0353),
    ] {
        assert_share(share(&game, &[strategy, "random"], GAMES), expected, GAMES, strategy);
    }
}

#[test]
fn auto_wins_more_at_ludo_than_move_first_does() {
    assert!(share(&load("ludo", &[]), &["auto", "random"], 600) > 0.5476);
}

#[test]
fn ludo_strategies_play_under_other_options() {
    let game = load("ludo", &["Board/English", "Safe Squares/Starts", "Blockades/On", "Entering/Optional"]);
    assert!(share(&game, &["balanced", "move-last", "defensive", "cautious"], 40) > 0.3);
}

#[test]
fn smallest_gap_leaves_its_number_of_cards() {
    let standings = play(&load("the-game", &["Players/1", "Turn/Exactly the Minimum"]), &["smallest-gap"], 60);
    assert!((standings.mean_score(0) - 21.39).abs() < 4.5, "{}", standings.mean_score(0));
}

#[test]
fn faulty_advice_is_an_error_at_its_place() {
    for (text, expected) in [
        (r#"(strategy "a" (highest (tu)))"#, "mine.lud:1:2"),
        (r#"(strategy "a" (prefer ("Unheard" 1)))"#, "unknown define \"Unheard\""),
        (r#"(strategi "a" (highest 1))"#, "expected `strategy`"),
        (r#"(strategy "a:b" (highest 1))"#, "letters, digits"),
        (r#"(strategy "a" (highest (value Random (range 1 2))))"#, "cannot draw by chance"),
        ("(evaluation (afterwards 1))", "`afterwards` belongs in a strategy"),
    ] {
        let mut loader = Loader::new();
        loader.add_strategies(&Source::new("mine.lud", text));
        let error = loader.load(&Source::find("tic-tac-toe").unwrap(), &Selection::default()).unwrap_err().to_string();
        assert!(error.starts_with("mine.lud:1:") && error.contains(expected), "{error}");
    }
}

#[test]
fn normal_follows_a_recommended_strategy_loosely_and_hard_closely() {
    let game = super::compile(
        r#"(game "Points" (players 1) (equipment {(board (rectangle 1 11)) (piece "Disc" P1)})
            (rules (play (move Select (from (sites {1 9 10})) (then (addScore P1 (last To))))) (end (if True (byScore)))))
           (strategy "greedy" recommended:True (highest (to)))"#,
    );
    assert_eq!(play(&game, &["hard"], 40).mean_score(0), 10.0);
    assert!((9.2..9.8).contains(&play(&game, &["normal"], 40).mean_score(0)));
}

#[test]
fn careful_play_builds_most_of_the_fireworks() {
    assert!(play(&load("fireworks", &[]), &["hard"], 6).mean_score(0) >= 15.0);
}
