//! Files of every version that has been released, from games with cards, dice and moves that look alike.

use serde_json::json;

use crate::{Folder, assert_contains};

const FAIR: &str = include_str!("samples/fair.lud");
const FAIR_RECORD: &str = include_str!("samples/fair-v1.record");

#[test]
fn records_end_as_they_were_played() {
    let samples = [
        (FAIR_RECORD, json!([12, [2.0, 1.0], [28, 33]])),
        (include_str!("samples/fair-v2.record"), json!([12, [2.0, 1.0], [28, 33]])),
        (include_str!("samples/briscola-v1.record"), json!([40, [2.0, 1.0], [28, 92]])),
        (include_str!("samples/backgammon-v1.record"), json!([161, [1.0, 2.0], [0, 0]])),
        (include_str!("samples/texas-holdem-v1.record"), json!([9, [1.0, 2.0], [10, -10]])),
        (include_str!("samples/thieves-v1.record"), json!([20, [1.0, 2.0], [2626, 1849]])),
    ];
    for (sample, expected) in samples {
        let result = Folder::new().with("a.record", sample).run("replay a.record --json").json();
        assert_eq!(json!([result["moves"], result["ranks"], result["scores"]]), expected);
    }
}

#[test]
fn a_record_without_draws_for_blind_moves_is_written_again_as_the_same_game() {
    let record: ludii_rs::Record = include_str!("samples/thieves-v1.record").parse().unwrap();
    let result = Folder::new().with("a.record", record.to_string()).run("replay a.record --json").json();
    assert_eq!(result["scores"], json!([2626, 1849]));
}

#[test]
fn numbered_moves_keep_their_meaning_in_other_rules() {
    let (first, second) = ("(addScore Mover (count Pips))", "(addScore Next 3)");
    let reordered = FAIR.replace(first, "FIRST").replace(second, first).replace("FIRST", second);
    let folder = Folder::new().with("a.record", FAIR_RECORD).with("reordered.lud", reordered);
    assert_eq!(folder.run("replay a.record --game reordered.lud --json").json()["scores"], json!([28, 33]));
    let folder = folder.with("changed.lud", FAIR.replace(second, "(addScore Next 2)"));
    assert_contains(&folder.run("replay a.record --game changed.lud").failed(1), "it is not legal");
}

#[test]
fn a_model_of_version_1_still_wins() {
    let folder = Folder::new().with("fair.lud", FAIR).with("model.json", include_str!("samples/fair-model-v1.json"));
    let result =
        folder.run("match fair.lud --agent learned:model=model.json --agent random --games 200 --seed 1 --json");
    assert!(result.json()["wins"][0].as_f64().unwrap() > 0.9);
}
