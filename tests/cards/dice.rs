//! Dice that lie in zones.

use std::collections::BTreeMap;

use crate::table::{Table, assert_mean, compile, describe, load, refusal};

#[test]
fn faces_come_up_as_often_as_they_are_listed() {
    let equipment = r#"(zone "Table") (dice num:4 faces:{"Hit" "Miss" "Miss"} in:"Table")"#;
    let play = r#"(move Say "Roll" (then (steps {(roll "Table") (set Score P1 (count Faces "Hit" "Table"))})))"#;
    let game = compile(&describe(1, [equipment, "", play, ""]));
    let mut table = Table::new(&game, 1);
    let mut hits = |_| {
        table.play("Roll");
        table.scores()[0].into()
    };
    assert_mean((0..1_000).map(&mut hits), 4.0 / 3.0, 0.0);
    assert!(!game.hides_information() && table.history.is_known());
}

#[test]
fn equal_dice_are_alike_wherever_they_lie() {
    let game = load("dice-solitaire", &[]);
    let faces = |table: &Table| table.seen_by(1, "Dice", 0);
    let table = (0..).map(|seed| Table::new(&game, seed)).find(|table| faces(table) == "2,5,2,5,2").unwrap();
    assert_eq!(table.labels().iter().filter(|label| label.starts_with("Reroll")).count(), 11);
}

#[test]
fn a_cup_is_private_and_samples_roll_it_anew() {
    let game = load("liars-dice", &["Dice/2"]);
    let mut table = Table::new(&game, 1);
    table.play("Bid");
    assert_eq!(table.seen_by(1, "Cup", 2), "?,?");
    let mut sums = BTreeMap::new();
    for sample in table.samples(1, 3_600, 1) {
        assert_eq!(table.cards_in(&sample, "Cup", 1), table.cards("Cup", 1));
        let sum: i32 = table.cards_in(&sample, "Cup", 2).iter().map(|die| die.name.parse::<i32>().unwrap()).sum();
        *sums.entry(sum).or_insert(0) += 1;
    }
    assert_eq!(sums.len(), 11);
    for (sum, count) in sums {
        let expected = 100.0 * f64::from(6 - (sum - 7).abs());
        assert!((f64::from(count) - expected).abs() < 4.0 * expected.sqrt(), "{count} samples add up to {sum}");
    }
}

#[test]
fn a_die_can_be_turned_only_to_a_face_that_it_has() {
    let turning = |dice: &str, face| {
        let play = format!(r#"(move Say "Turn" (then (set Face "Table" {face})))"#);
        describe(1, [&format!(r#"(zone "Table") {dice}"#), "", &play, ""])
    };
    let game = compile(&turning(r#"(dice num:2 in:"Table")"#, 5));
    let mut table = Table::new(&game, 0);
    table.play("Turn");
    assert_eq!(table.seen_by(1, "Table", 0), "5,5");
    assert!(refusal(&turning(r#"(dice in:"Table")"#, 7)).contains("this die has no face 7"));
    assert!(
        refusal(&turning(r#"(dice in:"Table") (dice faces:{1 2} in:"Table")"#, 1)).contains("need different names")
    );
}
