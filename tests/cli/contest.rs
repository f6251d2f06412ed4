//! `match`, `tournament` and `train`, and agents in other programs.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use crate::{Folder, GAME, HANG, assert_contains};

const EXAMPLE: &str = include_str!("../../examples/monte_carlo_agent.py");
const SAMPLE_MODEL: &str = include_str!("samples/model-v1.json");
const TRAIN: &str = "train tic-tac-toe --out model.json --test-games 20";

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

/// The figures of a Python program's match against `random`.
fn program_match(program: &str, settings: &str, games: &str) -> Value {
    let (folder, agent) = (Folder::new().with("agent.py", program), format!("exec:{settings}cmd=python3 agent.py"));
    let mut command = cargo_bin_cmd!("ludii-rs");
    command.args(["match", "tic-tac-toe", "--agent", &agent, "--agent", "random", "--seed", "1", "--json"]);
    let run = command.args(["--games", games]).current_dir(folder.0.path()).timeout(HANG).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

#[test]
fn a_match_is_the_same_on_any_number_of_threads() {
    let command = "match tic-tac-toe --agent random --agent uct:iterations=50,threads=2 --games 40 --seed 7 --json";
    let figures = Folder::new().run(&format!("{command} --threads 1")).json();
    assert_eq!(figures, Folder::new().run(&format!("{command} --threads 5")).json());
    let share = |figure: &Value| figure.as_f64().unwrap();
    assert!((share(&figures["wins"][0]) + share(&figures["wins"][1]) + share(&figures["draws"]) - 1.0).abs() < 1e-9);
    assert!(share(&figures["intervals"][1][0]) > 0.5);
    assert_eq!((&figures["games"], &figures["mean_scores"]), (&json!(40), &json!([0.0, 0.0])));
}

#[test]
fn a_match_says_whether_a_difference_is_significant() {
    let output = |agent| Folder::new().run(&format!("match tic-tac-toe --agent {agent} --agent random --seed 1")).ok();
    assert_contains(&output("random"), "the difference is not significant (p = ");
    assert_contains(&output("flat:iterations=50"), "against 2 random: the difference is significant (p < 0.001)");
}

#[test]
fn a_match_compares_the_scores_of_a_game_that_has_any() {
    let command = "match oh-hell --agent random --agent flat:iterations=30 --agent random --games 100 --seed 1";
    assert_contains(
        &Folder::new().run(command).ok(),
        "2 flat:iterations=30 outscored 1 random: the difference is significant",
    );
    let comparisons =
        |command: &str| Folder::new().run(&format!("{command} --json")).json()["score_comparisons"].clone();
    assert_eq!(comparisons(command)[1]["agents"], json!([1, 2]));
    assert_eq!(comparisons("match tic-tac-toe --agent random"), json!([]));
}

#[test]
fn faulty_agents_are_refused() {
    let error = |agents| Folder::new().run(&format!("match ludo {agents}")).failed(1);
    assert_contains(&error("--agent move-frist"), "Did you mean `move-first`?");
    assert_contains(&error("--agent learned:model=none.json"), "cannot use the model none.json");
    assert_contains(&error("--agent exec:cmd=./none"), "cannot start `./none`");
    assert_contains(&error(&"--agent random ".repeat(5)), "Ludo takes from 1 to 4 agents, not 5");
    assert_contains(&Folder::new().run("match ludo --agent uct:1000").failed(2), "expected `key=value`");
}

#[test]
fn a_strategy_file_may_call_the_defines_of_the_game() {
    let folder = Folder::new().with("mine.lud", r#"(strategy "mine" (highest ("Progress" Mover (from))))"#);
    let wins = |agent: &str| {
        let command =
            format!("match ludo --strategies mine.lud --agent {agent} --agent random --games 12 --seed 1 --json");
        let figures = folder.run(&command).json();
        (figures["wins"].clone(), figures["mean_moves"].clone())
    };
    assert_eq!(wins("mine"), wins("move-first"));
}

#[test]
fn a_tournament_rates_every_pairing_and_goes_on_past_a_failing_game() {
    let folder = Folder::new().with("=game.lud", GAME).with("broken.lud", "(game");
    let agents = "--agent random --agent flat:iterations=60 --agent flat:iterations=4";
    let run =
        folder.run(&format!("tournament broken.lud tic-tac-toe =game.lud {agents} --seed 1 --csv out.csv --json"));
    let figures: Value = serde_json::from_str(&run.out).unwrap();
    let elo = |agent: usize| figures["ratings"][agent]["elo"].as_f64().unwrap();
    assert!(elo(1) > elo(2) && elo(2) > elo(0), "{figures}");
    let table = read(&folder, "out.csv");
    let rows: Vec<_> = table.lines().collect();
    assert_eq!((run.status, rows.len()), (Some(1), 8));
    assert_eq!(rows[0], "game,agent,opponent,games,wins,draws,losses,p_value,forfeits,error");
    assert_contains(rows[1], "broken.lud:1:1");
    assert!(rows[7].starts_with("'=game.lud,flat:iterations=60,flat:iterations=4,20,"), "{table}");
}

#[test]
fn the_example_program_simulates_and_beats_random() {
    let figures = program_match(EXAMPLE, "", "10");
    assert!(figures["wins"][0].as_f64().unwrap() >= 0.7 && figures["forfeits"] == json!([]), "{figures}");
}

#[test]
fn a_program_that_misbehaves_forfeits_with_the_reason() {
    for (program, settings, reason) in [
        ("raise SystemExit(3)", "", "ended before it moved (exit"),
        ("import time; time.sleep(60)", "timeout=0.2,", "did not move within 200ms"),
        ("print('{\"move\": 9}')", "", "illegal move 9: the moves are numbered 0 to 8"),
        ("print('b2')", "", "neither a move nor a request: \"b2\""),
        ("print('x' * 70000)", "", "a line of 65536 bytes or more"),
    ] {
        let figures = program_match(program, settings, "1");
        assert_eq!(figures["wins"], json!([0.0, 1.0]));
        assert_contains(figures["forfeits"][0]["reason"].as_str().unwrap(), reason);
    }
}

#[test]
fn training_in_two_parts_gives_the_same_weights() {
    let (whole, parts) = (Folder::new(), Folder::new());
    assert_contains(&whole.run(&format!("{TRAIN} --games 80 --threads 1")).ok(), "model.json has learnt from 80 games");
    parts.run(&format!("{TRAIN} --games 40 --threads 3")).ok();
    let curve = parts.run(&format!("{TRAIN} --games 80 --json")).json()["curve"].clone();
    assert_eq!(read(&whole, "model.json"), read(&parts, "model.json"));
    assert_eq!(Vec::from_iter(curve.as_array().unwrap().iter().map(|point| point["games"].clone())), [0, 20, 40, 80]);
    assert_contains(&parts.run(&format!("{TRAIN} --lambda 0.1")).failed(1), "was begun with --seed 1 --lambda 0.99");
}

#[test]
fn a_model_of_the_first_version_still_plays() {
    let folder = Folder::new().with("model.json", SAMPLE_MODEL);
    let figures = folder
        .run("match tic-tac-toe --agent learned:model=model.json --agent random --games 400 --seed 1 --json")
        .json();
    assert!(figures["wins"][0].as_f64().unwrap() > 0.78, "{figures}");
}

#[test]
fn a_file_that_is_no_model_for_the_game_is_refused_and_kept() {
    for (contents, arguments, expected) in [
        ("my notes".to_owned(), "", "it is no model file"),
        (SAMPLE_MODEL.replace("\"version\":1", "\"version\":2"), "", "it has version 2"),
        (SAMPLE_MODEL.replace("\"weights\":[", "\"weights\":[0,"), "", "it is damaged"),
        (SAMPLE_MODEL.replace("Tic-Tac-Toe", "Hex"), "", "it was trained on \"Hex\""),
        (SAMPLE_MODEL.to_owned(), "--strategies more.lud", "other equipment or features"),
    ] {
        let folder = Folder::new().with("model.json", &contents).with("more.lud", r#"(feature "one" 1)"#);
        assert_contains(&folder.run(&format!("{TRAIN} {arguments}")).failed(1), expected);
        assert_eq!(read(&folder, "model.json"), contents);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_match_reports_the_games_so_far() {
    // The program plays three games, and in the fourth interrupts the match that started it.
    let program = "import os, signal, sys
with open('games', 'a+') as games:
    games.write('.')
    if games.tell() == 4:
        os.kill(os.getppid(), signal.SIGINT)
for line in sys.stdin:
    if '\"choose\"' in line:
        print('{\"move\": 0}', flush=True)";
    let folder = Folder::new().with("agent.py", program);
    let mut command = cargo_bin_cmd!("ludii-rs");
    command.args("match tic-tac-toe --games 1000 --threads 1 --json --agent random --agent".split(' '));
    let run = command.arg("exec:cmd=python3 agent.py").current_dir(folder.0.path()).timeout(HANG).assert().code(130);
    let figures: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert!(figures["complete"] == false && (3..100).contains(&figures["games"].as_u64().unwrap()), "{figures}");
}

#[test]
fn a_solution_is_saved_and_seated() {
    let folder = Folder::new().with("notes.txt", "mine");
    let solved = folder.run("solve kuhn-poker --out kuhn.json --json").json();
    assert!((solved["value"].as_f64().unwrap() + 1.0 / 18.0).abs() < 1e-4, "{solved}");
    assert_eq!((&solved["information_states"], &solved["payoff"]), (&json!(12), &json!("score")));
    assert_contains(&folder.run("solve kuhn-poker --out kuhn.json").ok(), "--agent policy:file=kuhn.json");
    folder.run("match kuhn-poker --agent policy:file=kuhn.json --agent random --games 50").ok();
    assert_contains(
        &folder.run("match leduc-poker --agent policy:file=kuhn.json").failed(1),
        "it is for \"Kuhn Poker\"",
    );
    assert_contains(&folder.run("solve kuhn-poker --out notes.txt").failed(1), "holds something else");
}

#[test]
fn the_value_of_a_game_for_one_is_its_score_whatever_the_evaluation() {
    for (result, best) in [("(byScore)", 6.0), ("(byScore misere:True)", 2.0)] {
        let game = format!(
            r#"(game "Points" (players 1) (equipment {{(board (rectangle 1 7)) (piece "Disc" Each)}})
                (rules (play (move Select (from (sites {{2..6}})) (then (addScore P1 (last To))))) (end (if True {result}))))
               (evaluation (* 10 (score P1)))"#
        );
        let solved = Folder::new().with("points.lud", &game).run("solve points.lud --json").json();
        assert!((solved["value"].as_f64().unwrap() - best).abs() < 1e-3, "{solved}");
    }
}

#[test]
fn a_large_game_is_solved_by_sampling_and_its_agent_searches_where_the_policy_ends() {
    let folder = Folder::new();
    let solved = folder.run("solve leduc-poker --max-nodes 500 --iterations 500 --out part.json --json").json();
    assert_eq!((&solved["sampled"], &solved["information_states"]), (&json!(true), &json!(50)));
    folder.run("match leduc-poker --agent policy:file=part.json --agent random --games 30").ok();
}

#[test]
fn a_study_is_remembered_and_a_spoilt_one_is_done_again() {
    let folder = Folder::new();
    let play = || folder.run("match hex --agent auto:iterations=20 --agent random --games 2 --seed 1 --json").json();
    let wins = |played: serde_json::Value| (played["wins"].clone(), played["mean_moves"].as_f64().unwrap());
    let first = wins(play());
    let studies =
        Vec::from_iter(folder.cache().join("ludii-rs/studies").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    assert!(studies.len() == 1 && first.0.is_array());
    assert_eq!(wins(play()), first);
    std::fs::write(&studies[0], "{").unwrap();
    assert_eq!(wins(play()), first);
    assert_contains(&std::fs::read_to_string(&studies[0]).unwrap(), "ludii-rs study");
    folder.run("match hex --agent auto:iterations=20 --agent random --games 2 --seed 1 --without sinking").ok();
    assert_eq!(studies[0].parent().unwrap().read_dir().unwrap().count(), 2, "other passes cost other work");
}

#[test]
fn a_policy_of_version_1_plays_and_a_spoilt_one_is_refused() {
    let sample = include_str!("samples/policy-v1.json");
    let play = |text: &str| {
        Folder::new().with("a.json", text).run("match kuhn-poker --agent policy:file=a.json --games 200 --seed 1")
    };
    play(sample).ok();
    assert_contains(&play(&sample.replace("\"version\":1", "\"version\":2")).failed(1), "it has version 2");
    assert_contains(&play(&sample[..sample.len() / 2]).failed(1), "it is no policy file");
    assert_contains(&play(&sample.replace("\"play\":[[\"", "\"play\":[[\"x")).failed(1), "other rules");
}
