//! No command replaces a file that it did not write for that purpose.

use crate::{Folder, GAME, assert_contains};

/// Each command that writes a file, up to the name of that file, and a name that suits it.
const COMMANDS: [(&str, &str); 9] = [
    ("bench test.lud --runs 5 --csv", "bench.csv"),
    ("analyse test.lud --games 5 --skill-games 0 --csv", "analyse.csv"),
    ("tournament test.lud --agent random --agent easy --games 2 --csv", "tournament.csv"),
    ("analyse test.lud --games 5 --skill-games 0 --html", "a.html"),
    ("explore test.lud --depth 1 --dot", "a.dot"),
    ("render test.lud --out", "a.svg"),
    ("render test.lud --size 32 --out", "a.png"),
    ("train test.lud --games 1 --test-games 1 --out", "a.json"),
    ("play test.lud --agent human --record", "a.record"),
];

#[track_caller]
fn assert_refused(folder: &Folder, command: &str, name: &str) {
    let (before, run) = (folder.bytes_of(name), folder.feed(&format!("{command} {name}"), "quit\n"));
    assert_eq!(run.out, "", "{command} {name} began its work");
    assert_contains(&run.failed(1), name);
    assert_eq!(folder.bytes_of(name), before, "{command} {name}");
}

#[test]
fn an_output_replaces_only_one_of_its_own_kind() {
    let mut folder = Folder::new().with("test.lud", GAME);
    for (command, name) in COMMANDS.iter().chain(&COMMANDS) {
        folder.feed(&format!("{command} {name}"), "quit\n").ok();
    }
    let outputs = COMMANDS.map(|(_, name)| folder.bytes_of(name));
    let foreign: [&[u8]; 6] = [
        GAME.as_bytes(),
        b"game,seed\nmine,1\n",
        b"<!doctype html>\n<title>Mine</title>\n",
        b"digraph \"mine\" {\n  start [shape=point];\n}\n",
        b"<svg xmlns=\"http://www.w3.org/2000/svg\"></svg>",
        b"\x89PNG\r\n\x1a\n",
    ];
    for (own, (command, name)) in COMMANDS.into_iter().enumerate() {
        let others = outputs.iter().enumerate().filter(|(index, _)| *index != own).map(|(_, bytes)| &bytes[..]);
        for contents in others.chain(foreign) {
            folder = folder.with(name, contents);
            assert_refused(&folder, command, name);
        }
    }
}

#[test]
fn the_game_is_safe_under_any_of_its_names() {
    let folder = Folder::new().with("test.lud", GAME);
    #[cfg(unix)]
    std::os::unix::fs::symlink("test.lud", folder.0.path().join("link.svg")).unwrap();
    for (command, _) in COMMANDS {
        if !command.starts_with("render") {
            assert_refused(&folder, command, "test.lud");
        }
        #[cfg(unix)]
        assert_refused(&folder, command, "link.svg");
    }
}

#[test]
fn two_outputs_do_not_share_a_file() {
    let folder = Folder::new().with("test.lud", GAME);
    assert_contains(&folder.run("analyse test.lud --csv out --html ./out").failed(1), "the same file");
    assert!(!folder.0.path().join("out").exists());
}

#[test]
fn a_finished_record_stays_as_it_is() {
    let (folder, play) = (Folder::new().with("test.lud", GAME), "play test.lud --agent random --agent random --record");
    folder.run(&format!("{play} evening.record")).ok();
    let finished = folder.bytes_of("evening.record");
    assert_refused(&folder, play, "evening.record");
    folder.run("play --resume evening.record --agent easy --agent easy").ok();
    assert_eq!(folder.bytes_of("evening.record"), finished);
}

#[test]
fn records_in_a_folder_pass_over_the_names_that_are_taken() {
    let net = "<pnml><net id='n'><page id='p'><place id='a'/></page></net></pnml>";
    let folder = Folder::new().with("test.lud", GAME).with("idle.pnml", net).with("kept/test-00001.record", "mine");
    folder.run("bench test.lud --runs 1 --records kept").ok();
    assert_eq!(folder.bytes_of("kept/test-00001.record"), b"mine");
    folder.run("replay kept/test-00002.record").ok();
    let explore = || folder.run("explore idle.pnml --records kept").ok().lines().last().unwrap().trim().to_owned();
    let first = explore();
    assert_eq!(explore(), first.replace(".record", "-2.record"));
}

#[test]
fn fmt_leaves_other_languages_alone() {
    let folder = Folder::new().with("sum.scm", "(display   (+ 1 2))\n");
    assert_contains(&folder.run("fmt sum.scm").failed(1), "is not a game description");
    assert_eq!(folder.bytes_of("sum.scm"), b"(display   (+ 1 2))\n");
}
