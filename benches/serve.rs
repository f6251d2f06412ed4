//! Holds many tables in play on a real server, and measures its replies to moves and its memory.
//!
//! `cargo bench --bench serve -- [TABLES] [SECONDS] [PAUSE_MS]`. Every seat has its own connection, and every move is
//! flushed to the disk before its reply. The clients share the machine with the server.

#[path = "../tests/cli/serve/harness.rs"]
mod harness;

use std::time::{Duration, Instant};
use std::{env, fs, thread};

use harness::{Client, Server};
use ludii_rs::{Chance, Random};
use serde_json::json;

/// The tables, the seconds of play, and the mean pause between two moves at a table in milliseconds.
const DEFAULTS: [u64; 3] = [200, 30, 500];
const TWO_PLAYER_GAMES: [&str; 3] = ["briscola", "chess", "backgammon"];

fn main() {
    let mut given = env::args().filter_map(|argument| argument.parse().ok());
    let [tables, seconds, pause] = DEFAULTS.map(|default| given.next().unwrap_or(default));
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Server::start(data.path(), &[]);
    let open = |number: u64| match TWO_PLAYER_GAMES.get(number as usize % 4) {
        Some(game) => Vec::from(server.seat_all::<2>(&json!({"from": {"game": game}})).1),
        None => Vec::from(server.seat_all::<4>(&json!({"from": {"game": "ludo"}})).1),
    };
    let seated: Vec<Vec<Client>> = (0..tables).map(open).collect();
    let connections: usize = seated.iter().map(Vec::len).sum();
    let end = Instant::now() + Duration::from_secs(seconds);
    let start = |(seed, players)| thread::spawn(move || play(players, Random::new(seed), pause as u32, end));
    let threads: Vec<_> = (0..).zip(seated).map(start).collect();
    let mut replies: Vec<Duration> = threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    replies.sort();

    println!("{tables} tables, {connections} connections, {} moves in {seconds} s", replies.len());
    for percentile in [50, 90, 99, 100] {
        println!("p{percentile:<3} {:8.1?}", replies[(replies.len() - 1) * percentile / 100]);
    }
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("peak memory of the server: {}", peak.map_or("not known on this system", str::trim));
}

/// Plays random moves until `end`. Gives the time from each move to its acknowledgement, which follows the new view.
fn play(mut players: Vec<Client>, mut random: Random, pause: u32, end: Instant) -> Vec<Duration> {
    let mut replies = Vec::new();
    while Instant::now() < end {
        thread::sleep(Duration::from_millis(random.below(2 * pause + 1).into()));
        match players[0].view["mover"].as_u64() {
            Some(seat) => {
                let mover = &mut players[seat as usize - 1];
                mover.roll_if_need_be();
                let choice = random.below(mover.view["moves"].as_array().unwrap().len() as u32);
                let sent = Instant::now();
                mover.must(json!({"type": "move", "move": choice}));
                replies.push(sent.elapsed());
            }
            None => players[0].must(json!({"type": "rematch"})),
        }
        for player in &mut players {
            player.catch_up();
            player.frames.clear();
        }
    }
    replies
}
