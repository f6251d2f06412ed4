//! Completion, hover and the rule debugger.

use serde_json::{Value, json};

use super::{Client, serve, step, table_of};
use crate::edited;

impl Client {
    fn explain(&mut self, question: &str, ply: usize) -> Value {
        let heard = self.frames.len();
        self.must(json!({"type": "explain", "question": question, "ply": ply}));
        let answer = |client: &Self| {
            client.frames[heard..].iter().find(|frame| frame.contains(r#""type":"explanation""#)).cloned()
        };
        self.wait_until(|client| answer(client).is_some());
        serde_json::from_str::<Value>(&answer(self).unwrap()).unwrap()["remarks"].take()
    }

    fn may_ask(&mut self) -> bool {
        let reply = self.ask(json!({"type": "explain", "question": "(count Moves)"}));
        assert_eq!(reply, if self.view["canExplain"] == true { "ack" } else { "forbidden" });
        reply == "ack"
    }
}

/// The part of a text that a reply points at.
fn stretch(text: &str, reply: &Value) -> String {
    let [from, to] = ["from", "to"].map(|end| reply[end].as_u64().unwrap() as usize);
    String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[from..to]).unwrap()
}

#[test]
fn completion_and_hover_count_as_the_editor_does() {
    let (server, _data) = serve();
    let text = edited("Test", "🎲 Würfel");
    let at = text[..text.find("Empty").unwrap()].encode_utf16().count() + 2;
    let completed = server.post("/api/complete", &json!({"text": text, "at": at}));
    assert!(stretch(&text, &completed).starts_with("Em"), "{completed}");
    assert!(completed["items"].as_array().unwrap().iter().any(|item| item["label"] == "Occupied"), "{completed}");
    let hovered = server.post("/api/hover", &json!({"text": text, "at": at}));
    assert!(stretch(&text, &hovered).contains("Empty"), "{hovered}");
    assert!(hovered["articles"][0]["signature"].as_str().unwrap().contains("sites Empty"), "{hovered}");
    assert_eq!(server.post("/api/hover", &json!({"text": "", "at": 99})), Value::Null);
    assert_eq!(server.post("/api/format", &json!({"text": "(game"}))["code"], "description");
}

#[test]
fn the_debugger_answers_about_any_position_so_far() {
    let (server, _data) = serve();
    let text = edited("Test", "🎲 Würfel");
    let (_, mut players) = server.seat_all::<2>(&json!({"from": {"draft": text}}));
    while step(&mut players) {}
    let (end, player) = (players[1].log.len(), &mut players[1]);
    assert_eq!([0, 2].map(|ply| player.explain("(count Sites in:(sites Empty))", ply)[0]["text"].clone()), ["8", "6"]);
    for (question, ply, rule) in [("why", 1, "(move Add"), ("b2", 0, "(sites Empty)"), ("why end", end, "(is Line 3)")]
    {
        let remarks = player.explain(question, ply);
        let mut passages =
            remarks.as_array().unwrap().iter().map(|remark| &remark["passage"]).filter(|p| p.is_object());
        assert!(passages.any(|passage| stretch(&text, passage).contains(rule)), "{remarks}");
    }
    assert_eq!(player.ask(json!({"type": "explain", "question": "why", "ply": end + 1})), "illegal");
}

#[test]
fn the_debugger_tells_no_secrets() {
    let (server, _data) = serve();
    let (id, mut players) = server.seat_all::<2>(&table_of("kuhn-poker"));
    assert!(!players[0].may_ask() && !players[1].may_ask() && !server.join(&id, &Value::Null).may_ask());
    while step(&mut players) {}
    assert!(players[1].may_ask());

    // Two people who share a phone have secrets from each other. An author who tries a draft alone has none.
    let seats = json!([{"kind": "human", "name": "A"}, {"kind": "human", "name": "B"}]);
    let table = |temporary| json!({"from": {"game": "kuhn-poker"}, "seats": seats, "temporary": temporary});
    assert!(!server.open(&table(false)).1.may_ask());
    let (id, mut author) = server.open(&table(true));
    assert!(author.may_ask() && !server.join(&id, &Value::Null).may_ask());
    author.must(json!({"type": "vacate", "seat": 2}));
    assert!(!author.may_ask());

    let (_, [mut roller, ..]) = server.seat_all::<4>(&table_of("ludo"));
    assert_eq!(roller.ask(json!({"type": "explain", "question": "(count Pips)"})), "illegal");
}

#[test]
fn a_mistake_in_a_define_is_marked_there_with_its_call() {
    let (server, _data) = serve();
    for (body, culprit) in [("(result Mover Wim)", "Wim"), ("(result P3 Win)", "P3")] {
        let text = format!("(define \"Won\" {body})\n{}", edited("(result Mover Win)", r#"("Won")"#));
        let found = server.post("/api/check", &json!({"text": text}))["diagnostics"][0].take();
        assert_eq!([stretch(&text, &found), stretch(&text, &found["related"][0])], [culprit, r#"("Won")"#]);
    }
}
