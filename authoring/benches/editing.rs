//! Times the language server from an edit to its diagnostics, and its completion.
//!
//! `GAME` names the file, which is by default Ludii's Chess if that lies beside the checkout, and otherwise ours.

use std::{env, fs, thread};

use criterion::Criterion;
use lsp_server::{Connection, Message, Notification, Request};
use ludii_authoring::{Assistant, lsp};
use ludii_lang::{Library, Sources};
use serde_json::{Value, json};

const LUDIIS: &str = "../../shared/ludii/lud/board/war/replacement/checkmate/chess/Chess.lud";
const URI: &str = "file:///Chess.lud";

fn notify(client: &Connection, method: &str, params: Value) {
    client.sender.send(Notification::new(method.into(), params).into()).unwrap();
}

fn ask(client: &Connection, method: &str, params: Value) -> Message {
    client.sender.send(Request::new(1.into(), method.into(), params).into()).unwrap();
    client.receiver.recv().unwrap()
}

/// The number of errors that the server finds in a text.
fn edit(client: &Connection, text: &str) -> usize {
    let change = json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": [{ "text": text }] });
    notify(client, "textDocument/didChange", change);
    let Ok(Message::Notification(published)) = client.receiver.recv() else { panic!("no diagnostics came") };
    published.params["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] == 1).count()
}

fn main() {
    let paths = [env::var("GAME").unwrap_or(LUDIIS.into()), "../games/chess.lud".into()];
    let (path, bytes) = paths.iter().find_map(|path| Some((path, fs::read(path).ok()?))).unwrap();
    let text = ludii_lang::decode(&bytes).unwrap();
    println!("{path}");

    let (mut sources, mut library) = (Sources::default(), Library::default());
    let standard = sources.add("std.def", include_str!("../../std.def"));
    library.add(&sources, standard).unwrap();
    let (server, client) = Connection::memory();
    thread::spawn(move || lsp::serve(&server, &Assistant::new(sources, library), &[]));
    ask(&client, "initialize", json!({ "capabilities": {} }));
    notify(&client, "initialized", json!({}));
    let opened = json!({ "uri": URI, "languageId": "ludii", "version": 1, "text": text });
    notify(&client, "textDocument/didOpen", json!({ "textDocument": opened }));
    client.receiver.recv().unwrap();

    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    let edits = [
        ("sound", text.clone(), false),
        ("misspelt", text.replace("(result ", "(reslut "), true),
        ("unclosed", text.replacen("(play", "((play", 1), true),
    ];
    for (name, text, has_errors) in edits {
        criterion.bench_function(&format!("diagnostics/{name}"), |bencher| {
            bencher.iter(|| assert_eq!(edit(&client, &text) > 0, has_errors));
        });
    }
    let line = text[..text.find("(rules").unwrap()].lines().count();
    let place = json!({ "textDocument": { "uri": URI }, "position": { "line": line, "character": 200 } });
    criterion.bench_function("completion", |bencher| {
        bencher.iter(|| ask(&client, "textDocument/completion", place.clone()))
    });
    criterion.final_summary();
}
