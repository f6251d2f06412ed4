//! Samples fit what a player knows, and favour nothing else.

use std::collections::{BTreeMap, BTreeSet};

use ludii_rs::{Source, State};

use crate::table::{Table, attribute, compile, describe, inventory, load};

/// Checks that samples fall evenly into `classes` classes, each count within four standard errors.
#[track_caller]
fn assert_uniform(samples: &[State], classes: usize, class_of: impl Fn(&State) -> String) {
    let mut counts = BTreeMap::<String, f64>::new();
    samples.iter().for_each(|sample| *counts.entry(class_of(sample)).or_default() += 1.0);
    let expected = samples.len() as f64 / classes as f64;
    assert_eq!(counts.len(), classes, "{counts:?}");
    assert!(counts.values().all(|count| (count - expected).abs() < 4.0 * expected.sqrt()), "{counts:?}");
}

fn hand<'a>(table: &'a Table, player: usize) -> impl Fn(&State) -> String + 'a {
    move |state| {
        table.cards_in(state, "Hand", player).iter().map(|card| card.name.to_string()).collect::<Vec<_>>().join(",")
    }
}

#[test]
fn samples_of_kuhn_and_leduc_are_uniform() {
    for (name, line) in [
        ("kuhn-poker", &[("Check", 2), ("Bet", 2)][..]),
        ("leduc-poker", &[("Bet", 5), ("Call", 4), ("Bet", 4), ("Fold", 4)]),
    ] {
        let game = load(name, &[]);
        let mut table = Table::new(&game, 3);
        for &(word, unseen) in line {
            table.play(word);
            for player in [1, 2] {
                assert_uniform(&table.samples(player, 1_500, 1), unseen, hand(&table, 3 - player));
            }
        }
        assert_uniform(
            &Table::new(&game, 3).samples(0, 3_000, 1),
            if name == "kuhn-poker" { 6 } else { 30 },
            |state| hand(&table, 1)(state) + &hand(&table, 2)(state),
        );
    }
}

#[test]
fn a_sample_does_not_depend_on_the_true_deal() {
    let game = load("leduc-poker", &[]);
    let mut samples = BTreeMap::new();
    let mut table = Table::new(&game, 0);
    for _ in 0..60 {
        table.restart();
        table.play("Bet");
        let hands: Vec<_> = table.samples(2, 8, 1).iter().map(hand(&table, 1)).collect();
        assert_eq!(*samples.entry(table.history.information_key(2)).or_insert(hands.clone()), hands);
    }
    assert_eq!(samples.len(), 6);
}

#[test]
fn nobody_in_hearts_is_given_a_suit_that_they_have_shown_out_of() {
    let game = load("hearts", &["Length/One Deal", "Last Tricks/Played"]);
    let (mut voids_seen, mut variety) = (0, Vec::new());
    for seed in 0..6 {
        let (mut table, mut voids) = (Table::new(&game, seed), BTreeSet::new());
        while let Some(mover) = table.mover() {
            let led = table.cards("Trick", 0).first().map(|card| attribute(card, "Suit"));
            let label = table.step().unwrap();
            voids.extend(led.filter(|suit| !label.ends_with(suit.as_str())).map(|suit| (mover, suit)));
            let samples = table.samples(1, 6, seed);
            for (sample, (player, suit)) in
                samples.iter().flat_map(|sample| voids.iter().map(move |void| (sample, void)))
            {
                assert!(table.cards_in(sample, "Hand", *player).iter().all(|card| attribute(card, "Suit") != *suit));
                voids_seen += 1;
            }
            if table.history.moves() == 44 {
                variety.push(
                    table.samples(1, 30, seed).iter().map(|sample| game.key(sample)).collect::<BTreeSet<_>>().len(),
                );
            }
        }
    }
    assert!(voids_seen > 1_000 && variety.iter().all(|&deals| deals > 8), "{voids_seen} {variety:?}");
}

const SIX_CARDS: &str =
    r#"(pack {(attribute "Rank" {1 2 3}) (attribute "Suit" {"Sun" "Moon"})}) (hand Each) (hand Shared) (zone "Pile")"#;

#[test]
fn what_a_move_rules_out_leaves_the_rest_equally_likely() {
    let play = r#"(priority (move Play "Hand" "Pile" if:(= 3 (card "Rank"))) (move Say "None"))"#;
    let game = compile(&describe(2, [SIX_CARDS, "(deal 2)", play, ""]));
    let mut table = (0..).map(|seed| Table::new(&game, seed)).find(|table| table.labels() == ["None"]).unwrap();
    table.play("None");
    assert_uniform(&table.samples(0, 3_000, 1), 6, hand(&table, 1));
}

#[test]
fn a_known_card_is_lost_from_sight_when_its_hand_gives_one_away_unseen() {
    let start = r#"(steps {(draw 2) (reveal (top "Hand"))})"#;
    let game = compile(&describe(3, [SIX_CARDS, start, r#"(move Play "Hand" (zone "Hand" Next))"#, ""]));
    let mut table = Table::new(&game, 1);
    let known = table.seen_by(3, "Hand", 1).replace(",?", "");
    table.apply(0);
    assert_eq!([1, 2].map(|owner| table.seen_by(3, "Hand", owner)), ["?", "?"]);
    assert_uniform(&table.samples(3, 1_000, 1), 2, |sample| {
        let holders: Vec<_> = [1, 2].into_iter().filter(|&owner| hand(&table, owner)(sample) == known).collect();
        format!("{:?}", holders[0])
    });
}

#[test]
fn cards_that_were_shuffled_apart_stay_apart() {
    let start = r#"(steps {(deal 3 to:"Pile") (shuffle "Pile") (asPlayer P2 (draw from:"Pile"))})"#;
    let game = compile(&describe(2, [SIX_CARDS, start, "(move Pass)", r#"(visible "Pile" Nobody)"#]));
    assert_uniform(&Table::new(&game, 1).samples(1, 1_200, 1), 6, hand(&Table::new(&game, 1), 2));

    let game = compile(&describe(
        2,
        [
            SIX_CARDS,
            &start.replace("(shuffle", r#"(peek "Pile") (shuffle"#),
            "(move Pass)",
            r#"(visible "Pile" Nobody)"#,
        ],
    ));
    assert_uniform(&Table::new(&game, 1).samples(1, 600, 1), 3, hand(&Table::new(&game, 1), 2));
}

#[test]
fn a_sealed_move_could_be_any() {
    let text = r#"(game "Together" (players 2) (mode Simultaneous) (equipment {(board (square 2)) (piece "Disc" Each)})
        (rules (play (move Add (to (sites Empty)))) (end (if (is Full) (result P1 Win)))))"#;
    let game = compile(&Source::new("together", text));
    let after = |index| {
        let mut table = Table::new(&game, 1);
        table.apply(index);
        table
    };
    let keys = |player| [0, 1].map(|index| after(index).history.information_key(player));
    assert!(keys(1)[0] != keys(1)[1] && keys(2)[0] == keys(2)[1]);
    assert_eq!(after(0).news(2), ["P1 moves in secret"]);
    assert_uniform(&after(0).samples(2, 800, 1), 4, |sample| game.key(sample).to_string());
}

#[test]
fn a_hidden_piece_could_be_any_that_its_player_might_have_chosen() {
    let equipment = r#"(board (square 2)) (piece "Rock" P1) (piece "Paper" P1) (piece "Cross" P2)"#;
    let play = r#"(or (move Add (piece "Rock1") (to 0)) (move Add (piece "Paper1") (to 0)) (then (set Hidden What at:0 to:P2)))"#;
    let game = compile(&describe(2, [equipment, "", play, ""]));
    let mut table = Table::new(&game, 1);
    table.apply(0);
    assert_uniform(&table.samples(2, 400, 1), 2, |sample| inventory(&game, sample).concat());
    assert_uniform(&table.samples(1, 50, 1), 1, |sample| inventory(&game, sample).concat());
}
