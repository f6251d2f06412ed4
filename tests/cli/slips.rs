//! Rules and metadata that compile, but cannot mean what they say.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Folder, GAME, assert_contains, edited};

/// The diagnostics that `check` gives for each of some texts, none of which has an error.
fn warnings(texts: &[String]) -> Vec<Vec<Value>> {
    let add = |folder: Folder, (nth, text)| folder.with(&format!("{nth:03}.lud"), text);
    let run = texts.iter().enumerate().fold(Folder::new(), add).run("check . --json");
    assert_eq!(run.status, Some(0), "{}", run.out);
    let rows: Vec<Value> = serde_json::from_str(&run.out).unwrap();
    rows.iter().map(|row| row["diagnostics"].as_array().unwrap().clone()).collect()
}

/// A text has one warning, at the `§` and with some words, if the slip is put there, and none with its repair.
fn assert_slips(cases: &[(String, &str, &str, &str)]) {
    let texts =
        |(text, slip, repair, _): &(String, &str, &str, &str)| [text.replace('§', slip), text.replace('§', repair)];
    let found = warnings(&cases.iter().flat_map(texts).collect::<Vec<_>>());
    for ((text, slip, _, words), found) in cases.iter().zip(found.chunks(2)) {
        let line = 1 + text.split('§').next().unwrap().matches('\n').count();
        let places: Vec<_> = found[0].iter().map(|row| json!([row["severity"], row["line"]])).collect();
        assert_eq!((places, &found[1][..]), (vec![json!(["warning", line])], &[][..]), "{slip} in {text}\n{found:?}");
        assert_contains(&format!("{} {}", found[0][0]["message"].as_str().unwrap(), found[0][0]["help"]), words);
    }
}

fn ending(condition: &str) -> String {
    edited("(is Line 3)", condition)
}

#[test]
fn players_and_teams_have_to_exist() {
    let result = || edited("Mover Win", "§");
    let teams = || {
        result()
            .replace("(players 2)", "(players 4)")
            .replace(r#"(place "Disc2" 4)"#, "{(set Team 1 {P1 P3}) (set Team 2 {P2 P4})}")
    };
    assert_slips(&[
        (result(), "P3 Win", "P2 Win", "no `P3` in a game of 2 players"),
        (result(), "Team1 Win", "P1 Win", "no rule forms `Team1`"),
        (result(), "TeamMover Win", "Mover Win", "no rule forms a team"),
        (result(), "NonMover Loss", "Next Loss", "is not one player"),
        (teams(), "Team1 Loss", "Team2 Win", "a team can only win"),
        (teams(), "TeamMover Draw", "All Draw", "a team can only win"),
        (teams(), "Team3 Win", "TeamMover Win", "no rule forms `Team3`"),
        (ending("(no Pieces §)"), "P4", "P1", "no `P4`"),
        (ending("(is Mover §)"), "3", "2", "no player 3"),
        (ending("(= (mover) §)"), "3", "2", "no player 3"),
        (ending("(= § (who at:0))"), "5", "0", "no player 5"),
        (ending("(< 2 (count Pieces of:§))"), "3", "1", "no player 3"),
        (ending("(< 2 (score (player §)))"), "7", "1", "no player 7"),
        (edited("(sites Empty))", "(sites Empty)) (then (addScore {P1 P2} {§}))"), "1", "1 2", "do not pair up"),
    ]);
}

#[test]
fn sites_have_to_be_on_the_board() {
    assert_slips(&[
        (ending("(is Occupied (coord §))"), r#""Z9""#, r#""C3""#, r#"no site "Z9""#),
        (ending("(is Occupied §)"), "99", "8", "site 99 is off the board"),
        (ending("(is Occupied Vertex §)"), "16", "15", "site 16 is off the board"),
        (ending("(= 1 (who at:§))"), "9", "8", "site 9 is off the board"),
        (ending("(= (last To) §)"), "9", "-1", "site 9 is off the board"),
        (ending("(is In (last To) (sites {0 §}))"), "9", "8", "site 9 is off the board"),
        (ending("(is In § (sites Empty))"), "9", "8", "site 9 is off the board"),
        (ending("(is In (last To) (sites Row §))"), "3", "2", "no row 3"),
        (ending("(is Occupied (coord row:0 column:§))"), "3", "2", "no column 3"),
        (ending("(is Occupied §)"), "(handSite P1)", "0", "no hand"),
        (edited("(sites Empty)", "(union (sites Empty) (sites {§}))"), "12", "0", "site 12 is off the board"),
        (edited("Each)", r#"Each) (regions "Home" {0 §})"#), "12", "1", "site 12 is off the board"),
    ]);
    let not_sites = ending("(or {(is In (count Moves) (sites {50 99})) (= 99 (count Moves)) (< 0 (- 99 (counter)))})");
    assert!(warnings(&[not_sites])[0].is_empty());
}

#[test]
fn pieces_regions_and_hands_have_to_exist() {
    let equipped = |item: &str| edited(r#"(piece "Disc" Each)"#, &format!(r#"(piece "Disc" Each) {item}"#));
    let metadata = |part: &str| format!("{}(metadata {part})", equipped(r#"(regions "Home" {0 1})"#));
    assert_slips(&[
        (ending("(is Line 3 what:§)"), "3", "2", "no piece 3"),
        (ending("(= (what at:0) §)"), "3", "0", "no piece 3"),
        (ending("(is In (last To) (sites §))"), "Hand Mover", "Top", "no hand"),
        (metadata(r#"(graphics (region Colour "§" (colour Red)))"#), "Hmoe", "Home", "`Home`?"),
        (metadata(r#"(graphics (show Symbol "star" "§"))"#), "Hmoe", "Home", "`Home`?"),
        (metadata(r#"(ai (heuristics (material pieceWeights:{(pair "§" 1)})))"#), "Dsic", "Disc", "`Disc`?"),
    ]);
}

#[test]
fn a_define_takes_no_more_arguments_than_it_uses() {
    let call = |call| format!("(define \"InARow\" (is Line #1))\n{}", ending(call));
    assert_slips(&[
        (call(r#"("InARow" 3 §)"#), "Orthogonal", "", r#""InARow" takes only one argument"#),
        (call(r#"("InARow" 3 §)"#), "exact:True", "~", r#""InARow" takes only one argument"#),
    ]);

    // A define that is handed to another need not use all that it is offered.
    let handed = r#"(define "Offer" (#1 3 Orthogonal))"#.to_owned() + &call(r#"("Offer" "InARow")"#);
    assert!(warnings(&[handed])[0].is_empty());
}

#[test]
fn a_misspelling_in_metadata_comes_with_a_suggestion() {
    let metadata = |part: &str| format!("{GAME}(metadata\n{part})");
    let graphics = |entry: &str| metadata(&format!("(graphics {{{entry}}})"));
    let option = r#"(option "Size" <Size> args:{<n>} {(item "Small" <3> "")})"#;
    assert_slips(&[
        (metadata(r#"(info {(§ "Three in a row.")})"#), "descripton", "description", "`description`?"),
        (metadata("(§ {})"), "grpahics", "graphics", "`graphics`?"),
        (metadata("(info {(rules §)})"), "Play", r#""Play""#, "text in quotes"),
        (metadata(r#"(ai (§ "UCT"))"#), "bestAgnet", "bestAgent", "`bestAgent`?"),
        (metadata("(ai (heuristics {(§)}))"), "materal", "material", "`material`?"),
        (metadata(r#"(useFor "Size/§" (info {}))"#) + option, "Smal", "Small", "`Size/Small`?"),
        (graphics("(§ Style Chess)"), "baord", "board", "`board`?"),
        (graphics("(board § Chess)"), "Stlye", "Style", "`Style`?"),
        (graphics("(board Style §)"), "Ches", "Chess", "`Chess`?"),
        (graphics("(player Colour P1 (colour §))"), "LihgtRed", "LightRed", "`LightRed`?"),
        (graphics("(player Colour P1 (§ Red))"), "color", "colour", "`colour`?"),
        (graphics("(player Colour § (colour Red))"), "P3", "P2", "no `P3`"),
        (graphics("(piece Colour §:(colour Red))"), "filColour", "fillColour", "`fillColour`?"),
        (graphics(r#"(piece Scale "§" 0.5)"#), "Dsic", "Disc", "`Disc`?"),
        (graphics("(region Colour (sites §) (colour Red))"), "Tpo", "Top", "Top"),
        (graphics(r#"(show Symbol "dot" {§})"#), "99", "8", "site 99"),
    ]);
}

#[test]
fn options_that_are_not_selected_are_checked() {
    let with_item = |values: &str| {
        let option = r#"(option "Size" <Size> args:{<side> <sites>} {(item "3" <3> <(sites Empty)> "")*"#;
        let game = edited("square 3", "square <Size:side>").replace("(sites Empty)", "<Size:sites>");
        format!("{game}{option}\n(item \"5\" {values} \"\")}})\n")
    };
    let ruleset = with_item("<5> <(sites Empty)>") + r#"(rulesets {(ruleset "Ruleset/Large" {"Size/§"})})"#;
    assert_slips(&[
        (with_item("<5> <(sites §)>"), "Emtpy", "Empty", "Empty"),
        (with_item("<5> <(sites {§})>"), "25", "24", "site 25"),
        (with_item("<5> <§>"), r#"("Nowhere")"#, "(sites Top)", "unknown define"),
        (ruleset, "6", "5", "unknown option `Size/6`"),
    ]);

    let folder = Folder::new().with("game.lud", with_item("<5> <(sites Emtpy)>"));
    assert_contains(&folder.run("check game.lud").err, "the option `Size/5`");
    folder.run("play game.lud --agent random --agent random").ok();

    // A site that only the larger board has is no slip.
    let either = with_item("<5> <(sites Empty)>").replace("(is Line 3)", "(or (is Full) (is Occupied 24))");
    assert!(warnings(&[either])[0].is_empty());
}

#[test]
fn a_slip_in_a_define_is_marked_there_and_at_the_call() {
    let text = format!("(define \"Won\" (result P3 Win))\n{}", edited("(result Mover Win)", r#"("Won")"#));
    let report = Folder::new().with("game.lud", text).run("check game.lud").err;
    for part in ["game.lud:1:23", "game.lud:8:", r#"in this call of "Won""#] {
        assert_contains(&report, part);
    }
}

#[test]
fn curly_quotes_are_quotes() {
    let curly = GAME.replace(r#""Test""#, "“Test”").replace(r#""Disc""#, "„Disc“").replace(r#""Disc2""#, "”Disc2\"");
    let rules = "(metadata (info {(rules \"Say “three”.\") (description “A “short” game”)}))";
    let folder = Folder::new().with("straight.lud", GAME).with("curly.lud", curly + rules);
    let play = |name| folder.run(&format!("play {name}.lud --agent random --agent random --seed 1")).ok();
    let played = play("straight");
    assert_eq!(play("curly"), played);
    folder.run("check curly.lud").ok();
    folder.run("fmt curly.lud").ok();
    assert_eq!(play("curly"), played);
    let expanded = folder.run("expand curly.lud").ok();
    assert_contains(&expanded, "\"Say “three”.\"");
    assert_contains(&expanded, "\"A “short” game\"");
}

#[test]
fn the_language_server_marks_slips_where_they_are_written() {
    let option = r#"(option "End" <End> args:{<rule>} {(item "A" <True> "")* (item "B" <(is Ful)> "")})"#;
    let game = edited("(is Line 3) (result Mover Win)", r#"<End> ("Won")"#);
    let text = format!("(define \"Won\" (result P3 Win))\n{game}{option}");
    let document = json!({"uri": "file:///game.lud", "languageId": "ludii", "version": 1, "text": text});
    let messages = [
        json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
    ];
    let mut server = std::process::Command::new(env!("CARGO_BIN_EXE_ludii-rs"));
    let mut server = server.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for mut message in messages {
        message["jsonrpc"] = "2.0".into();
        let message = message.to_string();
        write!(server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
    }
    let mut replies = BufReader::new(server.stdout.take().unwrap());
    let published = loop {
        replies.read_until(b'\n', &mut Vec::new()).unwrap();
        let reply = Value::deserialize(&mut serde_json::Deserializer::from_reader(&mut replies)).unwrap();
        if reply["method"] == "textDocument/publishDiagnostics" {
            break reply;
        }
    };
    server.kill().and_then(|()| server.wait()).unwrap();

    let line = |place: &Value| place["range"]["start"]["line"].clone();
    let lines = |found: &Value| json!([line(found), line(&found["relatedInformation"][0]["location"])]);
    let found: Vec<_> = published["params"]["diagnostics"].as_array().unwrap().iter().map(lines).collect();
    assert_eq!(found, [json!([0, 7]), json!([8, 7])]);
}
