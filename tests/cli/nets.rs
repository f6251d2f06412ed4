//! Petri nets in the commands that take games.

use serde_json::json;

use crate::{Folder, assert_contains};

const NET: &str = include_str!("../../games/space.cpn");
const SKIN: &str = include_str!("../../games/space.properties");
/// Three tokens that are used up one by one.
const FUSE: &str = r#"<pnml><net id="n"><page id="Fuse">
    <place id="cord"><initialMarking><text>3</text></initialMarking></place>
    <transition id="burn"/><arc id="a" source="cord" target="burn"/></page></net></pnml>"#;

/// The lines of the skin that name no files.
fn rules_of_skin() -> String {
    Vec::from_iter(SKIN.lines().filter(|line| !line.contains("space/"))).join("\n")
}

/// Follows the chapter of `docs/petri.md`, whose figures these are.
#[test]
fn a_planted_deadlock_is_found_replayed_and_mended() {
    let broken = NET.replace("GRAVITY = 5", "GRAVITY = 7");
    let folder = Folder::new().with("space.cpn", &broken).with("space.properties", rules_of_skin());
    let report = folder.run("explore space.cpn --records paths").ok();
    let chapter =
        include_str!("../../docs/petri.md").split("```text report\n").nth(1).unwrap().split("```").next().unwrap();
    chapter.split("…\n").for_each(|excerpt| assert_contains(&report, excerpt));
    let replayed = folder.run("replay paths/space-deadlock.record").ok();
    assert_contains(&replayed, "Magnetar  1 (Red), 2 (Blue)");
    assert_contains(&replayed, "Game over after 14 firings: the marking is dead");

    let folder = folder.with("space.cpn", broken.replace("8 - ship", "10 - ship"));
    let mended = folder.run("explore space.cpn --json").json();
    assert_eq!(
        ["states", "dead", "complete", "troubles"].map(|field| &mended[field]),
        [&json!(432), &json!(0), &json!(true), &json!([])]
    );
    assert_contains(
        &folder.run("replay paths/space-deadlock.record --game space.cpn").ok(),
        "unfinished after 14 firings",
    );
    assert_contains(&folder.feed("play space.cpn --resume paths/space-deadlock.record", "quit\n").ok(), "Escape (s=1)");
}

#[test]
fn a_game_is_played_saved_and_resumed() {
    let folder = Folder::new();
    let played = folder
        .feed("play space --agent human --agent human --record game", "launch\n1\nwarp\nundo\npieces\nquit\n")
        .ok();
    assert_contains(&played, " Blue: Launch (s=2): Earth → Mars");
    assert_contains(&played, "`warp` is not one of your moves");
    assert_eq!(folder.run("replay game --json").json()["moves"], 1);
    assert_contains(&folder.run("play --resume game --agent random --agent random --seed 1").ok(), " wins.");
    assert_eq!(folder.run("replay game --json").json()["ending"], "won");
}

#[test]
fn a_stored_record_of_a_net_still_replays() {
    let folder = Folder::new().with("old.record", include_str!("samples/net-v1.record"));
    assert_contains(&folder.run("replay old.record").ok(), "Game over after 2 firings: Ada wins.");
}

#[test]
fn runs_over_games_take_nets() {
    let folder = Folder::new().with("nets/fuse.pnml", FUSE);
    assert_eq!(folder.run("bench nets --runs 5 --json").json()[0]["mean_moves"], 3.0);
    assert_contains(&folder.run("play nets/fuse.pnml").ok(), "after 3 firings: the marking is dead");
    assert!(folder.run("perft space 3").ok().ends_with("\n1\n"));
    assert_eq!(folder.run("match space --agent random --games 2 --records kept --json").json()["draws"], 0.0);
    assert_eq!(folder.run("replay kept/space-00002.record --json").json()["ending"], "won");
    assert_eq!(
        folder.run("tournament space --agent random --agent easy --games 2 --json").json()["rows"][0]["games"],
        2
    );
    assert_contains(&folder.run("list space").ok(), "Nebula");
    let partial = folder.run("explore nets/fuse.pnml --max-states 2 --dot graph --json").json();
    assert_eq!((&partial["complete"], &partial["stopped_by"]), (&json!(false), &json!("the limit of 2 states")));
    assert_contains(&std::fs::read_to_string(folder.0.path().join("graph")).unwrap(), "1 -> 2 [label=\"Fuse'burn 1\"]");
}

#[test]
fn bad_nets_are_errors_with_their_place() {
    let folder = Folder::new()
        .with("short.cpn", &NET[..5000])
        .with("typed.cpn", NET.replace("[s = 2]", "[s = gem]"))
        .with("latin.pnml", b"\xef\xbb\xbf<pnml>\xe9</pnml>")
        .with("fuse.pnml", FUSE)
        .with("fuse.properties", "title = Fuse\nwin = rope: 1");
    for command in ["explore", "play", "bench"] {
        for (file, expected) in [
            ("short.cpn", "the file is cut short"),
            ("typed.cpn", "page `Nebula`, transition `Shortcut`, guard: in `gem`: expected the type int"),
            ("latin.pnml", "the file is not valid UTF-8"),
            ("fuse.pnml", "fuse.properties:2:1"),
        ] {
            assert_contains(&folder.run(&format!("{command} {file}")).failed(1), expected);
        }
    }
    assert_contains(&folder.run("analyse space").failed(1), "space.cpn is a Petri net");
    assert_contains(&folder.run("play space --option Size/Large").failed(1), "--option or --ruleset is only for games");
}

#[test]
fn a_record_in_which_a_final_marking_was_no_win_still_opens() {
    let folder = Folder::new().with("old.record", include_str!("samples/final-marking.record"));
    assert_eq!(folder.run("replay old.record --json").json()["ending"], "won");
}

#[test]
fn the_escapes_of_a_skin_reach_the_terminal() {
    let skin = "title = E\\=mc2 \\uD83D\\uDE80\ndescription = one\\ttwo\\nthree\\u001b";
    let folder = Folder::new().with("fuse.pnml", FUSE).with("fuse.properties", skin);
    assert_contains(&folder.run("list fuse.pnml").ok(), "E=mc2 🚀, for 1 player\none\ttwo\nthree\u{fffd}\n");
}
