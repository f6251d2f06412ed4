//! Named counters.

use ludii_rs::view::Viewer;

use crate::table::{Table, compile, describe, refusal};

#[test]
fn a_counter_stays_within_its_bounds_and_needs_neither_board_nor_cards() {
    let play = r#"(or (move Say "Up" (then (gain "Fuel" 2))) (move Say "Raid" (then (spend "Fuel" 9 from:Next))))"#;
    let game = compile(&describe(2, [r#"(counter "Fuel" Each start:3 min:1 max:4)"#, "", play, ""]));
    let mut table = Table::new(&game, 0);
    table.play("Up");
    assert_eq!([table.count("Fuel of P1"), table.count("Fuel of P2")], [4, 3]);
    table.play("Raid");
    assert_eq!([table.count("Fuel of P1"), table.count("Fuel of P2")], [1, 3]);
}

#[test]
fn a_private_counter_shows_to_its_owner_alone_and_is_drawn_anew_in_samples() {
    let start = r#"(steps (eachPlayer (set Counter "Gold" (value Random (range -3 3)))))"#;
    let game = compile(&describe(2, [r#"(counter "Gold" Each visible:Owner)"#, start, r#"(move Say "Go")"#, ""]));
    let table = Table::new(&game, 0);
    let names = |viewer| Vec::from_iter(table.observe(viewer).counters.iter().map(|counter| counter.0.to_string()));
    assert_eq!((names(Viewer::Player(2)), names(Viewer::Spectator)), (vec!["Gold of P2".into()], vec![]));
    assert!(game.hides_information());
    let values = |nth: usize| {
        let value = |sample| game.observe(&sample, Viewer::Referee).unwrap().counters[nth].1.clone();
        table.samples(1, 200, 1).into_iter().map(value).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!([values(0), values(1)], [1, 7]);
}

#[test]
fn mistakes_about_counters_are_named() {
    for (equipment, effect, message) in [
        (r#"(counter "Fuel")"#, r#"(gain "Feul")"#, r#"did you mean "Fuel"?"#),
        (r#"(counter "Fuel")"#, r#"(gain "Fuel" to:P2)"#, "is shared"),
        (r#"(counter "Fuel" Each)"#, r#"(gain "Fuel" to:7)"#, "there is no player 7"),
        (r#"(counter "Fuel" start:9 max:4)"#, r#"(gain "Fuel")"#, "outside its bounds"),
        (r#"(counter "Fuel") (counter "Fuel" Each)"#, r#"(gain "Fuel")"#, "declared twice"),
    ] {
        let report = refusal(&describe(2, [equipment, "", &format!(r#"(move Say "Go" (then {effect}))"#), ""]));
        assert!(report.contains(message), "{report}");
    }
}
