//! Changing seats, sharing a device and taking moves back show nobody a hand that is not theirs.

use serde_json::{Value, json};

use super::{Client, Server, serve, step, table_of};

/// A table whose first seats are all on the owner's device, and whose others are computers'.
fn table_for(game: &str, people: usize, computers: usize) -> Value {
    let person = |number| json!({"kind": "human", "name": format!("Player {number}")});
    let seats = (1..=people).map(person).chain((0..computers).map(|_| json!({"kind": "agent", "agent": "random"})));
    json!({"from": {"game": game}, "seats": seats.collect::<Vec<_>>(), "pace": 0})
}

impl Client {
    fn uncover(&mut self, seat: usize) {
        self.must(json!({"type": "uncover", "seat": seat}));
    }

    fn sit(&mut self, seat: usize) -> String {
        self.ask(json!({"type": "sit", "seat": seat, "name": "X"}))
    }

    fn vacate(&mut self, seat: usize) {
        self.must(json!({"type": "vacate", "seat": seat}));
    }

    fn seat_computer(&mut self, seat: usize) {
        self.must(json!({"type": "agent", "seat": seat, "agent": "random"}));
    }

    /// The cards that it may play.
    fn hand(&self) -> Vec<String> {
        let hand: Vec<String> = self.labels().iter().map(|label| label.replace("play ", "")).collect();
        assert!(!hand.is_empty());
        hand
    }

    /// The seats through whose eyes it was sent a position, from some frame on.
    fn viewers_since(&self, frame: usize) -> Vec<Value> {
        let messages = self.frames[frame..].iter().map(|frame| serde_json::from_str::<Value>(frame).unwrap());
        let mut viewers: Vec<Value> =
            messages.filter(|message| message["type"] == "view").map(|view| view["viewer"].clone()).collect();
        viewers.dedup();
        viewers
    }

    #[track_caller]
    fn assert_never_told(&self, cards: &[String]) {
        let told = self.frames.concat();
        assert_eq!(cards.iter().find(|card| told.contains(*card)), None);
    }

    /// It waits for a seat's player, and has been sent just what a spectator is.
    #[track_caller]
    fn assert_covered(&mut self, seat: usize, server: &Server, table: &str) {
        let mut spectator = server.join(table, &Value::Null);
        assert_eq!(self.view["cover"], seat);
        for field in ["viewer", "svg", "moves", "dice", "lastMove"] {
            assert_eq!(self.view[field], spectator.view[field], "{field}");
        }
        assert_eq!(self.log, spectator.log);
        let [own, public] = [self, &mut spectator].map(|client| {
            client.must(json!({"type": "position", "ply": 0}));
            client.frames.iter().nth_back(1).unwrap().clone()
        });
        assert_eq!(own, public);
    }
}

#[test]
fn a_shared_device_is_sent_a_hand_only_once_its_player_has_it() {
    let (server, _data) = serve();
    let (id, mut phone) = server.open(&table_for("briscola", 2, 0));
    for seat in [1, 2] {
        phone.assert_covered(seat, &server, &id);
        for request in [json!({"type": "hint"}), json!({"type": "move", "move": 0})] {
            assert_eq!(phone.ask(request), "out-of-turn");
        }
        assert_eq!(phone.ask(json!({"type": "uncover", "seat": 3 - seat})), "stale");
        let before = phone.frames.clone();
        phone.uncover(seat);
        assert_eq!((&phone.view["viewer"], phone.hand().len()), (&json!(seat), 3));
        assert!(phone.hand().iter().all(|card| !before.concat().contains(card)));
        server.join(&id, &phone.token).assert_covered(seat, &server, &id);
        phone.play_first();
    }
}

#[test]
fn a_stand_in_does_not_show_its_hand_to_the_others_at_the_device() {
    let (server, _data) = serve();
    let (_, mut phone) = server.open(&table_for("briscola", 2, 0));
    phone.uncover(1);
    let start = phone.frames.len();
    phone.seat_computer(2);
    while phone.view["ply"].as_u64() < Some(10) {
        phone.play_first();
        phone.wait_until(|phone| phone.view["mover"] == 1);
    }
    assert_eq!(phone.viewers_since(start), [1]);

    // The player who leaves takes their hand off the screen, and the other's does not come up unasked.
    assert_eq!(phone.sit(2), "ack");
    let start = phone.frames.len();
    phone.seat_computer(1);
    phone.wait_until(|phone| phone.view["mover"] == 2);
    assert_eq!((phone.viewers_since(start), &phone.view["cover"]), (vec![Value::Null], &json!(2)));
}

#[test]
fn the_end_of_a_game_and_a_rematch_leave_a_shared_device_covered() {
    let (server, _data) = serve();
    let (id, mut phone) = server.open(&table_for("kuhn-poker", 2, 0));
    while let Some(seat) = phone.view["cover"].as_u64() {
        phone.uncover(seat as usize);
        phone.play_first();
    }
    assert!(phone.view["result"].is_object() && phone.view["viewer"].is_null());
    phone.must(json!({"type": "rematch"}));
    phone.assert_covered(1, &server, &id);

    phone.uncover(1);
    phone.must(json!({"type": "rematch"}));
    phone.must(json!({"type": "consent", "agree": true}));
    phone.assert_covered(1, &server, &id);
}

#[test]
fn a_player_cannot_look_from_a_computers_seat() {
    let (mut server, data) = serve();
    let (id, mut player) = server.open(&table_for("briscola", 1, 1));
    assert_eq!(player.sit(2), "forbidden");
    assert_eq!(player.table["seats"][1]["kind"], "agent");
    player.vacate(2);
    assert_eq!(player.sit(2), "forbidden");
    player.vacate(1);
    assert_eq!(player.sit(2), "forbidden");
    assert_eq!(player.viewers_since(0), [json!(1), Value::Null]);

    drop(server);
    server = Server::start(data.path(), &[]);
    let mut player = server.join(&id, &player.token);
    assert_eq!([player.sit(2), player.sit(1)], ["forbidden", "ack"]);
    player.play_first();
    let mut newcomer = server.join(&id, &Value::Null);
    assert_eq!(newcomer.sit(2), "ack");
    player.catch_up();
    player.assert_never_told(&newcomer.hand());
}

#[test]
fn a_player_cannot_look_from_a_seat_that_another_has_left() {
    let (server, _data) = serve();
    let (id, [mut first, mut second]) = server.seat_all::<2>(&table_of("briscola"));
    let hand = first.hand();
    first.vacate(1);
    assert_eq!(second.sit(1), "forbidden");
    second.vacate(2);
    assert_eq!([second.sit(1), first.sit(2)], ["forbidden"; 2]);
    second.assert_never_told(&hand);

    let token = second.token.clone();
    drop(second);
    first.wait_until(|first| first.table["spectators"] == 1);
    let mut reloaded = server.join(&id, &token);
    assert_eq!(reloaded.sit(1), "forbidden");
    reloaded.assert_never_told(&hand);
}

#[test]
fn nobody_is_given_a_hand_that_a_rival_has_looked_at() {
    let (mut server, data) = serve();
    let (id, mut host) = server.open(&table_for("briscola", 1, 0));
    host.play_first();
    assert_eq!(host.sit(2), "ack");
    host.assert_covered(2, &server, &id);
    host.uncover(2);
    host.vacate(2);
    assert_eq!(server.join(&id, &Value::Null).sit(2), "forbidden");
    drop(server);
    server = Server::start(data.path(), &[]);
    let mut friend = server.join(&id, &Value::Null);
    assert_eq!(friend.sit(2), "forbidden");
    assert_eq!(friend.viewers_since(0), [Value::Null]);
    server.join(&id, &host.token).must(json!({"type": "rematch"}));
    assert_eq!(friend.sit(2), "ack");
}

#[test]
fn a_hand_that_a_shared_device_has_not_shown_can_go_to_a_friend() {
    let (server, _data) = serve();
    for (temporary, answer) in [(false, "ack"), (true, "forbidden")] {
        let mut table = table_for("briscola", 2, 0);
        table["temporary"] = temporary.into();
        let (id, mut phone) = server.open(&table);
        // An author's preview shows every hand unasked.
        assert_eq!(phone.view["cover"].is_null(), temporary);
        phone.vacate(2);
        assert_eq!(server.join(&id, &Value::Null).sit(2), answer);
    }
}

#[test]
fn seats_change_freely_where_nothing_is_secret() {
    let (server, _data) = serve();
    let (_, mut player) = server.open(&table_for("chess", 1, 1));
    assert_eq!(player.sit(2), "ack");
    assert_eq!((&player.view["cover"], player.labels().len()), (&Value::Null, 20));
}

#[test]
fn a_move_is_not_taken_back_once_a_card_has_been_drawn() {
    let (server, _data) = serve();
    let (_, mut players) = server.seat_all::<2>(&table_of("briscola"));
    step(&mut players);
    players[0].must(json!({"type": "undo"}));
    players[1].must(json!({"type": "consent", "agree": true}));
    players[0].catch_up();
    (0..2).for_each(|_| assert!(step(&mut players)));
    for player in &mut players {
        assert_eq!(player.view["canUndo"], false);
        assert_eq!(player.ask(json!({"type": "undo"})), "forbidden");
    }

    let (_, mut player) = server.open(&table_for("briscola", 1, 1));
    player.play_first();
    player.wait_until(|player| player.log.len() > 1 && player.view["mover"] == 1);
    assert_eq!(player.ask(json!({"type": "undo"})), "forbidden");
}

#[test]
fn people_who_share_a_device_consent_one_by_one() {
    let (server, _data) = serve();
    let (_, mut phone) = server.open(&table_for("tic-tac-toe", 2, 0));
    (0..2).for_each(|_| phone.play_first());
    phone.must(json!({"type": "undo"}));
    assert_eq!((&phone.table["proposal"], phone.log.len()), (&json!({"kind": "undo", "by": 2, "waitingFor": [1]}), 2));

    let (id, mut phone) = server.open(&table_for("hearts", 4, 0));
    phone.uncover(1);
    phone.play_first();
    phone.must(json!({"type": "undo"}));
    for waiting in [json!([2, 3, 4]), json!([3, 4]), json!([4])] {
        assert_eq!((&phone.table["proposal"]["waitingFor"], phone.log.len()), (&waiting, 1));
        phone.must(json!({"type": "consent", "agree": true}));
    }
    assert_eq!(phone.log.len(), 0);
    phone.assert_covered(1, &server, &id);
}
