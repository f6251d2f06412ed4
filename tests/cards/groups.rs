//! Moves of several cards, and the questions about groups.

use ludii_rs::view::Viewer;
use ludii_rs::{LoadedGame, Source};

use crate::figures::endings;
use crate::table::{Table, assert_mean, compile, describe, refusal};

/// A game in which P1 holds all the cards of a pack.
fn source(pack: &str, play: &str) -> Source {
    let equipment = format!(r#"{pack} (hand Each) (hand Shared) (zone "Pile")"#);
    describe(2, [&equipment, r#"(steps (put "Stock" "Hand"))"#, play, ""])
}

fn ranks(ranks: &str, play: &str) -> LoadedGame {
    compile(&source(&format!(r#"(pack (attribute "Rank" {{{ranks}}}))"#), play))
}

fn labels(cards: &str, group: &str) -> Vec<String> {
    let game = ranks(cards, &format!(r#"(move Play {group} "Pile")"#));
    Table::new(&game, 0).labels().iter().map(|label| label.replace("play ", "").replace(", ", "")).collect()
}

#[test]
fn each_different_group_is_one_move() {
    assert_eq!(labels("1 1 2 3", r#"(any 2 "Hand")"#), ["11", "12", "13", "23"]);
    assert_eq!(labels("1 1 1 2 2", r#"(any (min 2) "Hand" alike:"Rank")"#), ["11", "111", "22"]);
    assert_eq!(labels("1 2 2 3 5", r#"(any (min 2) "Hand" run:"Rank")"#), ["12", "123", "23"]);
    assert_eq!(labels("1 2 3 4 5", r#"(any "Hand" by:"Rank" sum:5)"#), ["14", "23", "5"]);
    assert_eq!(labels("-2 1 2 3", r#"(any "Hand" by:"Rank" sum:1)"#), ["-212", "-23", "1"]);
    assert_eq!(labels("1 2 3", r#"(any (range 0 2) "Hand" if:(not (has (picked) "2")))"#), ["none", "1", "13", "3"]);
    assert_eq!(labels("1 2 3", r#"(any 1 "Hand" with:(any 2 "Hand" by:"Rank" sum:(card "Rank")))"#), ["312"]);
}

#[test]
fn a_sum_or_a_size_keeps_the_search_among_many_cards_short() {
    assert_eq!(labels("1..200", r#"(any "Hand" by:"Rank" sum:6)"#), ["123", "15", "24", "6"]);
    assert_eq!(labels("1..200", r#"(any 199 "Hand")"#).len(), 200);
}

#[test]
fn random_play_takes_each_group_equally_often() {
    let cases = [
        ("1 2 4 8", r#"(any 2 "Hand")"#, &[3, 5, 6, 9, 10, 12][..]),
        ("1 1 1 4", r#"(any 2 "Hand")"#, &[2, 5]),
        ("1 2 4 8", r#"(any "Hand" by:"Rank" sum:(range 6 9))"#, &[6, 7, 8, 9]),
    ];
    for ((ranks, group, totals), asking) in cases.into_iter().flat_map(|case| [(case, "ask"), (case, "together")]) {
        let game = compile(&Source::new(
            "test.lud",
            format!(
                r#"(game "Test" (players 1) (equipment {{(pack (attribute "Rank" {{{ranks}}})) (hand Each) (hand Shared) (zone "Pile")}})
                    (rules (start (deal)) (turn {{({asking} "Which?" (move Play {group} "Pile")) (award (sum "Rank" "Pile"))}})
                        (end (if True (byScore)))))"#
            ),
        ));
        let scores: Vec<i32> = endings(&game, 3000).iter().map(|state| game.score(state, 1)).collect();
        assert!(scores.iter().all(|score| totals.contains(score)), "{group}");
        for total in totals {
            assert_mean(scores.iter().map(|score| f64::from(score == total)), 1.0 / totals.len() as f64, 0.0);
        }
    }
}

#[test]
fn too_many_groups_are_picked_card_by_card_and_never_into_a_dead_end() {
    let play = r#"(or (move Play (any "Hand" by:"Rank" sum:100) "Pile" (then (award (count Cards (picked))))) (move Pass)
        (then (set Pot (count Cards "Pile"))))"#;
    let game = ranks("1..60", play);
    let mut table = Table::new(&game, 0);
    assert_eq!(table.labels().len(), 61);
    ["add 60", "add 37"].into_iter().for_each(|words| table.play(words));
    assert_eq!(table.prompt().unwrap(), "Pick another card, or confirm (60, 37)");
    assert_eq!(table.labels(), ["add 1", "add 2", "add 3"]);
    assert_eq!(game.move_labels(table.history.state(), &table.moves(), Viewer::Player(2))[0], "add a card");
    table.play("add 3");
    assert_eq!((table.labels(), table.count("Pot")), (vec!["play 3, 37, 60".into()], 0));
    table.play("play");
    assert_eq!((table.scores(), table.count("Pot"), table.mover()), (vec![3, 0], 3, Some(2)));
}

#[test]
fn ways_count_equal_cards_apart_and_leftover_finds_the_best_melds() {
    let value = |cards: &str, number: &str| {
        let cards = cards.split(',').map(|card| format!("\"{card}\"")).collect::<String>().replace("\"\"", "\" \"");
        let hand = format!(r#"(put (cards "Hand" if:(not (is Card {{{cards}}}))) "Pile")"#);
        let game = compile(&source(
            r#"("LowAceFrenchCards")"#,
            &format!(r#"(move Say "Go" (then (steps {{{hand} (award {number})}})))"#),
        ));
        let mut table = Table::new(&game, 0);
        table.play("Go");
        table.scores()[0]
    };
    assert_eq!(
        value("5 Clubs,5 Hearts,5 Spades,5 Diamonds,Jack Clubs", r#"(count Ways (any "Hand" by:"Pips" sum:15))"#),
        8
    );
    let melds = r#"{(any (range 3 4) "Hand" alike:"Rank") (any (min 3) "Hand" alike:"Suit" run:"Rank")}"#;
    let left = |cards, spare| value(cards, &format!(r#"(leftover "Pips" "Hand" {melds} spare:{spare})"#));
    let shared_seven = "7 Clubs,7 Hearts,7 Spades,8 Spades,9 Spades,King Clubs";
    assert_eq!([left(shared_seven, 0), left(shared_seven, 1), left(shared_seven, 2)], [24, 14, 7]);
    assert_eq!(left("7 Clubs,7 Hearts,7 Diamonds,7 Spades,8 Spades,9 Spades", 0), 0);
}

#[test]
fn equal_cards_stay_apart_where_their_place_matters_or_they_are_not_seen() {
    let moves = |rule: &str, hidden| {
        let equipment = r#"(pack (attribute "Rank" {1 1 2})) (hand Each) (hand Shared) (zone "Row")"#;
        let lay = |rank| format!(r#"(put (top (cards "Stock" if:"{rank}")) "Row")"#);
        let start = format!("(steps {{{} {} {}}})", lay(1), lay(2), lay(1));
        let game = compile(&describe(2, [equipment, &start, &format!(r#"(move Play "Row" "Hand" {rule})"#), hidden]));
        Table::new(&game, 0).moves().len()
    };
    assert_eq!(
        [moves("", ""), moves(r#"(then (award (card "Rank" "Row")))"#, ""), moves("", r#"(visible "Row" Nobody)"#)],
        [2, 3, 3]
    );
}

#[test]
fn groups_have_texts_and_actions_of_their_own_and_keep_their_cards_secret() {
    let game = ranks("1..4", r#"(move Play (any 2 "Hand") "Stock" as:"Bury")"#);
    let table = Table::new(&game, 0);
    let (state, moves) = (table.history.state(), table.moves());
    assert_eq!(game.move_texts(state, &moves)[0], "group Hand1-Stock [1 of Hand1; 2 of Hand1] as Bury");
    assert_eq!(game.move_labels(state, &moves, Viewer::Player(2)), ["Bury 2 cards"; 6]);
    let keys = [0, 5].map(|index| {
        let mut table = table.clone();
        table.apply(index);
        table.history.information_key(2)
    });
    assert_eq!(keys[0], keys[1]);
}

#[test]
fn a_group_is_refused_where_it_has_no_meaning() {
    let refused = |play| refusal(&source(r#"(pack (attribute "Rank" {1..4}))"#, play));
    assert!(refused(r#"(move Play (any "Hand" sum:3) "Pile")"#).contains("`by:` and `sum:` go together"));
    // P1 has to pass, which draws no card game, and P2 then reaches for P1's cards.
    assert!(refused(r#"(move Play (any 2 (zone "Hand" Next)) "Pile")"#).contains("a hand that the mover does not see"));
}
