//! Petri nets at a table.

use std::fs;

use serde_json::{Value, json};

use super::{Client, Server, serve, table_of};
use crate::Folder;

/// A table as the second version of the format stores it. Never change it: later versions must still read it.
const VERSION_2: &str = include_str!("table-2.jsonl");

/// A net in which one token goes from the first of some places to the last.
fn line(places: &str) -> String {
    let marking = |index| if index == 0 { "<initialMarking><text>1</text></initialMarking>" } else { "" };
    let nodes = places.char_indices().map(|(index, id)| format!(r#"<place id="{id}">{}</place>"#, marking(index)));
    let paths = places.chars().zip(places.chars().skip(1)).map(|(from, to)| {
        let arc = |source: &str, target: &str| {
            format!(r#"<arc id="{source}-{target}" source="{source}" target="{target}"/>"#)
        };
        let (path, from, to) = (format!("{from}{to}"), from.to_string(), to.to_string());
        format!(r#"<transition id="{path}"/>{}{}"#, arc(&from, &path), arc(&path, &to))
    });
    let (grammar, page) = ("http://www.pnml.org/version-2009/grammar", nodes.chain(paths).collect::<String>());
    format!(
        r#"<pnml xmlns="{grammar}/pnml"><net id="n" type="{grammar}/ptnet"><page id="p">{page}</page></net></pnml>"#
    )
}

fn serve_line(places: &str) -> (Server, Folder) {
    let folder = Folder::new().with("games/line.pnml", line(places));
    (restart(&folder), folder)
}

fn restart(folder: &Folder) -> Server {
    Server::start(&folder.0.path().join("data"), &[folder.0.path().join("games").as_os_str()])
}

impl Client {
    fn world(&self) -> Value {
        let welcome = self.frames.iter().rfind(|frame| frame.contains(r#""type":"welcome""#)).unwrap();
        serde_json::from_str::<Value>(welcome).unwrap()["world"].take()
    }

    /// The message that makes the first move on offer.
    fn first_move(&self) -> Value {
        json!({"type": "move", "move": self.view["moves"][0]["index"], "epoch": self.view["epoch"], "ply": self.view["ply"]})
    }

    fn fire(&mut self) {
        self.must(self.first_move());
    }
}

#[test]
fn a_net_without_a_skin_is_shared_until_its_dead_marking_and_has_a_record() {
    let (server, _folder) = serve_line("abc");
    assert_eq!(server.get("/api/games?search=pnml")[0]["name"], "line");
    assert!(server.fetch("/api/thumbnail?game=line.pnml").1.contains("<circle"));
    let (id, [mut first, mut second]) = server.seat_all::<2>(&table_of("line.pnml"));
    assert_eq!(first.labels(), second.labels());
    second.fire();
    second.fire();
    first.catch_up();
    assert_eq!(first.log.iter().map(|entry| &entry["seat"]).collect::<Vec<_>>(), [2, 2]);
    assert_eq!((&first.view["result"]["winners"], &first.view["result"]["cutOff"]), (&json!([]), &json!(false)));
    let record = server.fetch(&format!("/api/tables/{id}/record")).1;
    let (_, copy) = server.open(&json!({"from": {"record": record}}));
    assert_eq!((&copy.view["ply"], &copy.view["sprites"]), (&json!(2), &first.view["sprites"]));
}

#[test]
fn players_steer_their_own_sprites_at_the_same_time() {
    let (server, _data) = serve();
    let (_, [mut first, mut second]) = server.seat_all::<2>(&table_of("space"));
    assert_eq!(first.world()["warnings"], json!([]));
    assert_eq!(first.ask(second.first_move()), "illegal");
    let (own, overtaken, label) = (first.first_move(), second.first_move(), second.labels().remove(0));
    first.must(own.clone());
    second.must(overtaken);
    assert_eq!(second.log[1], json!({"seat": 2, "label": label, "dice": []}));
    assert_eq!(first.ask(own), "stale");
    first.must(json!({"type": "position", "ply": 2}));
    let position: Value = serde_json::from_str(first.frames.iter().nth_back(1).unwrap()).unwrap();
    assert_eq!([&position["sprites"], &position["lastMove"]], [&first.view["sprites"], &first.view["lastMove"]]);
}

#[test]
fn a_computer_takes_turns_with_a_person() {
    let (server, _data) = serve();
    let seats = json!([{"kind": "human", "name": "A"}, {"kind": "agent", "agent": "easy"}]);
    let (_, mut person) = server.open(&json!({"from": {"game": "space"}, "seats": seats, "pace": 0}));
    person.fire();
    person.wait_until(|person| person.log.len() == 2);
    assert_eq!((&person.log[1]["seat"], &person.view["mover"]), (&json!(2), &json!(1)));
}

#[test]
fn saving_a_net_reloads_it_with_the_moves_that_still_fit() {
    let (server, folder) = serve_line("abcd");
    let (id, [mut player]) = server.seat_all::<1>(&table_of("line.pnml"));
    player.fire();
    player.fire();
    let folder = folder.with("games/line.pnml", &line("abcd")[..150]);
    player.wait_until(|player| player.frames.last().unwrap().contains("The net was not reloaded. Line 1 of the net"));
    assert_eq!(player.view["ply"], 2);

    let folder = folder.with("games/line.pnml", line("abd"));
    player.wait_until(|player| player.view["epoch"] == 2);
    assert_eq!((player.log.len(), player.world()["levels"][0]["locations"].as_array().unwrap().len()), (1, 3));
    player.fire();
    drop(server);
    fs::remove_file(folder.0.path().join("games/line.pnml")).unwrap();
    let back = restart(&folder).join(&id, &player.token);
    assert_eq!((&back.log, &back.view["sprites"]), (&player.log, &player.view["sprites"]));
}

#[test]
fn a_net_that_is_mended_straight_after_its_end_goes_on() {
    let (server, folder) = serve_line("ab");
    let (_, [mut player]) = server.seat_all::<1>(&table_of("line.pnml"));
    player.fire();
    let _folder = folder.with("games/line.pnml", line("abc"));
    player.wait_until(|player| player.view["epoch"] == 2);
    player.fire();
    assert_eq!(player.view["ply"], 2);
}

#[test]
fn a_skin_brings_its_files_but_none_from_outside_the_folder() {
    let (server, folder) = serve_line("ab");
    let skin = "title = Trip\nsprite = ship.png\nsound = tap.ogg\nbackground = link.png\nwin = b: 1`()\n";
    let folder = folder.with("games/line.properties", skin).with("games/ship.png", "disc").with("games/tap.ogg", "tap");
    let folder = folder.with("secret.png", "secret");
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.0.path().join("secret.png"), folder.0.path().join("games/link.png")).unwrap();
    let (_, [mut player]) = server.seat_all::<1>(&table_of("line.pnml"));
    let media = json!({"ship.png": "data:image/png;base64,ZGlzYw==", "tap.ogg": "data:audio/ogg;base64,dGFw"});
    assert_eq!(player.world()["media"], media);
    assert!(player.world()["warnings"][0].as_str().unwrap().contains("link.png"));
    player.fire();
    assert_eq!(player.view["result"]["winners"], json!([1, 2]));
    assert_eq!(server.get("/api/tables")[0]["name"], "Trip");
}

#[test]
fn a_faulty_net_is_refused_with_its_line() {
    let folder = Folder::new().with("cut.pnml", format!("\n{}", &line("ab")[..150]));
    let run = folder.run("serve cut.pnml --port 0 --data tables");
    assert!(run.status != Some(0) && run.err.contains("cannot serve cut.pnml: Line 2 of the net"), "{}", run.err);
}

#[test]
fn a_net_and_its_skin_are_read_as_windows_saves_them() {
    let wide = |text: &str| "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let (net, skin): (Vec<u8>, _) = (wide(&line("ab").replace("><", ">\r\n<")), b"title = Caf\xe9\r\n");
    let folder = Folder::new().with("games/line.PNML", net).with("games/line.properties", skin);
    let server = restart(&folder);
    assert_eq!(server.get("/api/games?search=pnml")[0]["name"], "Café");
    server.seat_all::<1>(&table_of("line.PNML")).1[0].fire();
}

#[test]
fn the_second_format_is_read() {
    let folder = Folder::new().with("data/sample.jsonl", VERSION_2).with("games/notes.txt", "");
    let spectator = restart(&folder).join("sample", &Value::Null);
    assert_eq!(spectator.log.iter().map(|entry| &entry["label"]).collect::<Vec<_>>(), ["ab: a → b", "bd: b → d"]);
}
