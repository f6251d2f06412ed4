use serde_json::{Value, json};

use crate::{Folder, assert_contains, edited};

fn figures(folder: &Folder, arguments: &str) -> Value {
    let mut figures = folder.run(&format!("bench --json {arguments}")).json();
    for timing in ["seconds", "playouts_per_second"] {
        assert!(figures[timing].take().as_f64().unwrap() > 0.0);
    }
    figures
}

/// Counting the game's tree gives 737, 363 and 160 in 1,260.
#[test]
fn the_shares_of_tic_tac_toe_are_the_known_ones() {
    let figures = figures(&Folder::new(), "tic-tac-toe --runs 20000 --seed 1");
    for (share, expected) in [(&figures["wins"][0], 737.0), (&figures["wins"][1], 363.0), (&figures["draws"], 160.0)] {
        assert!((share.as_f64().unwrap() - expected / 1260.0).abs() < 0.015, "{figures}");
    }
    assert_eq!((&figures["runs"], &figures["truncated"]), (&json!(20000), &json!(0.0)));
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads() {
    let run = |more: &str| figures(&Folder::new(), &format!("ludo --runs 61 {more}"));
    assert_eq!(run("--seed 5"), run("--seed 5 --threads 3"));
    assert_ne!(run("--seed 5")["mean_moves"], run("--seed 6")["mean_moves"]);
}

#[test]
fn scores_and_games_that_are_cut_off_are_counted() {
    let endless = edited("(move Add (to (sites Empty)))", "(move Select (from 4) (then (set Score P2 7)))");
    let figures = figures(&Folder::new().with("game.lud", endless.replace("Line 3", "Full")), "game.lud --runs 2");
    assert_eq!((&figures["truncated"], &figures["draws"]), (&json!(1.0), &json!(1.0)));
    assert_eq!(figures["mean_scores"], json!([0.0, 7.0]));
}

#[test]
fn the_report_gives_the_time_and_the_intervals() {
    let report = Folder::new().run("bench tic-tac-toe --seconds 0.01").ok();
    ["Time per run", "95% interval", "P2 wins"].iter().for_each(|part| assert_contains(&report, part));
}

#[test]
fn meaningless_budgets_are_wrong_usage() {
    for arguments in ["--runs 0", "--seconds 0", "--seconds nan", "--runs 1 --seconds 1", "--threads 0"] {
        assert_contains(&Folder::new().run(&format!("bench ludo {arguments}")).failed(2), "--help");
    }
}

#[test]
fn a_pass_can_be_switched_off_by_its_name() {
    let run = |more: &str| figures(&Folder::new(), &format!("breakthrough --runs 400 --seed 1 {more}"));
    // Shifting puts the candidates in another order, so that the same seed gives other games.
    assert_ne!(run("--without shifting")["moves"], run("")["moves"]);
    assert_eq!(run("--without native"), run(""));
    let refused = Folder::new().run("bench ludo --without speed");
    assert!(refused.status == Some(2) && refused.err.contains("folding"), "{}", refused.err);
}

#[test]
fn a_profile_puts_the_dearest_line_first() {
    let dear =
        "(if (= -1 (count Sites in:(forEach (sites Board) if:(< 3 (size Group at:(site)))))) (result Mover Win))";
    let game = r#"(game "Dear" (players 2) (equipment {(board (square 12)) (piece "Disc" Each)})"#;
    let folder =
        Folder::new().with("dear.lud", format!("{game}\n(rules (play (move Add (to (sites Empty))))\n(end\n{dear})))"));
    let report: serde_json::Value =
        serde_json::from_str(&folder.run("bench dear.lud --profile --seconds 0.5 --json").ok()).unwrap();
    assert_eq!(
        (&report["profile"][0]["line"], &report["profile"][0]["text"]),
        (&json!(4), &json!(format!("{dear})))")))
    );
    assert_contains(&folder.run("bench dear.lud --profile --seconds 0.2").ok(), "     4  (if (= -1 (count Sites");
    assert_contains(&folder.run("bench ludo chess --profile").failed(1), "one game");
}

#[test]
fn a_shipped_game_is_found_by_its_path_outside_a_clone() {
    assert_contains(&Folder::new().run("bench games/briscola.lud --runs 5").ok(), "Briscola");
    let other_games = Folder::new().with("games/mine.lud", crate::GAME);
    assert_contains(&other_games.run("bench games/briscola.lud --runs 5").failed(1), "cannot read");
}
