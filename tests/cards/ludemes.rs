//! The building blocks, each in the smallest game that shows it.

use ludii_rs::view::Viewer;

use crate::table::{Table, compile, describe, inventory, refusal};

const TABLE: &str = r#"("FrenchCards") (hand Each) (hand Shared) (zone "Pile") (zone "Trick") (zone "Won" Each)"#;

/// The effects that hand out some cards, as `(1, "Ace Hearts,2 Clubs")`.
fn hands(hands: &[(usize, &str)]) -> String {
    let give = |&(player, cards): &(usize, &str)| {
        let put = |card| format!(r#"(add (piece "{card}") (to (handSite P{player})))"#);
        cards.split(',').map(put).collect::<String>()
    };
    hands.iter().map(give).collect()
}

fn after_start<T>(players: usize, effects: &str, hidden: &str, read: impl FnOnce(&mut Table) -> T) -> T {
    let game = compile(&describe(players, [TABLE, &format!("(steps {{{effects}}})"), r#"(move Say "Go")"#, hidden]));
    read(&mut Table::new(&game, 1))
}

fn value(cards: &str, number: &str) -> i32 {
    after_start(2, &format!("{} (award {number})", hands(&[(1, cards)])), "", |table| table.scores()[0])
}

#[test]
fn sets_and_runs_are_found() {
    let cards = "7 Clubs,7 Hearts,7 Spades,8 Spades,9 Spades,10 Spades,Queen Spades,King Spades,Ace Clubs";
    assert_eq!(value(cards, r#"(+ (sets "Rank" "Hand" worth:(* (value) (card "Rank"))))"#), 21);
    assert_eq!(value(cards, r#"(+ (runs "Rank" "Hand" min:2 worth:(+ (* 100 (value)) (card "Rank"))))"#), 410 + 213);
    assert_eq!(value(cards, r#"(sum "Rank" (inRuns "Rank" "Hand"))"#), 34);
    assert_eq!(value(cards, r#"(count Cards (cards "Hand" if:(= 3 (count Alike "Rank" "Hand"))))"#), 3);
    assert_eq!(value(cards, r#"(/ (pokerValue "Hand") 1000000)"#), 5);
    assert_eq!(
        value(cards, r#"(card "Rank" (lowest "Rank" (cards "Hand" if:(not (is Card {"Spades" "Hearts"})))))"#),
        7
    );
}

#[test]
fn selections_nest_and_combine() {
    let cards = "2 Clubs,7 Clubs,7 Hearts,8 Spades,Ace Clubs";
    let sum = |selection: &str| value(cards, &format!(r#"(sum "Rank" {selection})"#));
    assert_eq!(sum(r#"(cards {(cards "Hand" if:"Clubs") (cards "Hand" if:(= 7 (card "Rank"))) "Pile"})"#), 30);
    assert_eq!(sum(r#"(cards {"Hand" (zone "Hand" All)})"#), 38);
    assert_eq!(sum(r#"(bottom (top (cards "Hand" if:"Clubs") 2))"#), 7);
    assert_eq!(sum(&format!(r#"{}"Hand"{}"#, "(cards ".repeat(150), r#" if:"Clubs")"#.repeat(150))), 23);
}

#[test]
fn a_condition_and_duties_choose_among_any_number_of_cards() {
    let equipment = r#"(pack (attribute "Rank" {1..100}) copies:2) (hand Each) (hand Shared) (zone "Pile")"#;
    let tests = r#"if:(= 0 (% (card "Rank") 33)) ifAble:{(= 1 (card "Rank")) (< 33 (card "Rank"))}"#;
    for cards in [r#""Hand""#, r#"(zone "Hand" All)"#] {
        let play = format!(r#"(move Play {cards} "Pile" {tests} (then (moveAgain)))"#);
        let game = compile(&describe(2, [equipment, "(steps (draw 200))", &play, ""]));
        let mut table = Table::new(&game, 1);
        (0..6).for_each(|_| table.apply(0));
        let ranks = Vec::from_iter(table.cards("Pile", 0).iter().map(|card| crate::table::number(card, "Rank")));
        assert_eq!((ranks, table.labels()), (vec![66, 66, 99, 99, 33, 33], vec!["pass".into()]), "{cards}");
    }
}

#[test]
fn whoever_acts_takes_blindly_from_the_movers_hand() {
    let takings =
        [r#"(draw from:(zone "Hand" P1) to:"Pile")"#, r#"(fromTo (from (handSite P1)) (to (zoneSite "Pile" 0)))"#];
    for (actor, taking) in ["eachPlayer Others", "asPlayer P2"].iter().flat_map(|actor| takings.map(|it| (actor, it))) {
        let start = format!("(steps {{{} ({actor} {taking})}})", hands(&[(1, "2 Clubs,3 Clubs")]));
        let game = compile(&describe(2, [TABLE, &start, r#"(move Play "Hand" "Pile")"#, ""]));
        let taken = Vec::from_iter((0..20).map(|seed| Table::new(&game, seed).cards("Pile", 0).remove(0)));
        assert!(taken.iter().any(|card| *card != taken[0]), "{actor} {taking}");
    }
}

#[test]
fn a_short_stack_wins_only_what_it_matched() {
    let deal = hands(&[(1, "Ace Clubs"), (2, "King Clubs"), (3, "King Hearts")]);
    let stakes = "(stake 3) (asPlayer P2 (stake 10)) (asPlayer P3 (stake 10)) (asPlayer P4 (stake 4))";
    let scores =
        after_start(4, &format!(r#"{deal} {stakes} (showdown (card "Rank" "Hand"))"#), "", |table| table.scores());
    // The side pots are 3 and 12 chips, and the odd chip goes to the earlier king.
    assert_eq!(scores, [9, -2, -3, -4]);
}

#[test]
fn play_can_turn_round_and_skip_those_who_are_out() {
    let play = r#"(or {(move Say "On") (move Say "Back" (then (reverse))) (move Say "Skip" (then (skip))) (move Say "Out" (then (eliminate Next)))})"#;
    let game = compile(&describe(4, [TABLE, "", play, ""]));
    let mut table = Table::new(&game, 1);
    let movers = ["On", "Back", "On", "Skip", "Out", "On", "Back", "On"].map(|word| {
        table.play(word);
        table.mover().unwrap()
    });
    assert_eq!(movers, [2, 1, 4, 2, 4, 3, 4, 2]);
}

#[test]
fn an_empty_stock_is_refilled_from_under_the_top_discard() {
    let equipment = format!(r#"{TABLE} (refill from:"Pile")"#);
    let game = compile(&describe(2, [&equipment, r#"(deal to:"Pile")"#, "(move Draw 30)", ""]));
    let mut table = Table::new(&game, 1);
    let top = table.cards("Pile", 0).pop().unwrap();
    (0..2).for_each(|_| table.play("draw 30 cards"));
    assert_eq!(
        (table.cards("Pile", 0), table.cards("Hand", 2).len(), table.labels()),
        (vec![top], 21, vec!["pass".into()])
    );
    assert!(table.seen_by(2, "Hand", 1).split(',').all(|card| card == "?"));
}

#[test]
fn hidden_info_says_who_sees_a_hand() {
    let viewers = |hidden| {
        let effects = format!("(set Team 1 {{P1 P3}}) {}", hands(&[(1, "2 Clubs")]));
        after_start(3, &effects, hidden, |table| [1, 2, 3].map(|player| table.seen_by(player, "Hand", 1) != "?"))
    };
    assert_eq!(viewers(""), [true, false, false]);
    assert_eq!(viewers(r#"(visible "Hand" Nobody)"#), [false, false, false]);
    assert_eq!(viewers(r#"(visible "Hand" Others)"#), [false, true, true]);
    assert_eq!(viewers(r#"(visible "Hand" Team)"#), [true, false, true]);
    assert_eq!(viewers(r#"(visible "Hand" P2)"#), [false, true, false]);
    assert_eq!(viewers(r#"(visible "Hand" All if:(= 1 (count Cards "Hand")))"#), [true, true, true]);
    assert_eq!(viewers(r#"(visible "Hand" All if:(no Cards "Stock"))"#), [true, false, false]);
}

#[test]
fn a_top_card_or_a_back_can_show() {
    after_start(2, "(deal 1)", r#"(visible (top "Stock") All) (visible Backs "Suit")"#, |table| {
        assert_eq!(table.seen_by(2, "Stock", 0).matches('?').count(), 49);
        let backs = |table: &Table| {
            table
                .observe(Viewer::Spectator)
                .sites
                .into_values()
                .flatten()
                .filter(|piece| piece.face.is_none())
                .filter_map(|piece| piece.back)
                .collect::<Vec<_>>()
        };
        assert!(backs(table).len() == 2 && table.cards("Hand", 1)[0].name.ends_with(&*backs(table)[0]));
        let suit = |cards: Vec<ludii_rs::view::Face>| crate::table::attribute(&cards[0], "Suit");
        assert!(
            table
                .samples(2, 20, 1)
                .iter()
                .all(|sample| suit(table.cards_in(sample, "Hand", 1)) == suit(table.cards("Hand", 1)))
        );
    });
}

#[test]
fn a_peek_or_a_flipped_card_is_remembered_though_no_longer_seen() {
    for look in [r#"(peek (top "Stock"))"#, r#"(flip Cards (top "Stock")) (flip Cards (top "Stock"))"#] {
        after_start(2, look, "", |table| {
            let top = table.cards("Stock", 0).pop();
            assert_eq!(table.seen_by(1, "Stock", 0).matches('?').count(), 52);
            assert!(table.samples(1, 10, 1).iter().all(|sample| table.cards_in(sample, "Stock", 0).pop() == top));
            assert_eq!(table.news(2).len(), usize::from(look.contains("flip")));
        });
    }
}

#[test]
fn a_note_reaches_only_its_reader() {
    after_start(2, r#"(note player:P1 "is bluffing" to:P2) (note (+ 40 2))"#, "", |table| {
        assert_eq!([1, 2].map(|player| table.news(player).join("; ")), ["42", "P1 is bluffing; 42"]);
    });
}

#[test]
fn a_look_ahead_draws_the_card_that_the_move_will() {
    let play = r#"(do (draw) next:(move Play "Hand" "Pile"))"#;
    let game = compile(&describe(2, [TABLE, "", play, ""]));
    let mut table = Table::new(&game, 1);
    let pack = inventory(&game, table.history.state());
    for _ in 0..10 {
        let top = table.cards("Stock", 0).pop();
        table.apply(0);
        assert_eq!(table.cards("Pile", 0).pop(), top);
    }
    assert!(!table.cards("Pile", 0).is_sorted_by_key(|card| std::cmp::Reverse(crate::table::number(card, "Rank"))));
    assert_eq!(inventory(&game, &table.samples(2, 1, 1)[0]), pack);
}

#[test]
fn mistakes_are_named() {
    let mistakes = [
        ("(deal 27)", "(move Pass)", "deals 54 cards, but only 52"),
        ("", r#"(move Play "Hnad" "Pile")"#, r#"did you mean "Hand"?"#),
        ("", r#"(move Play "Hand" "Pile" if:"Harts")"#, r#"did you mean "Hearts"?"#),
        ("", r#"(move Play "Hand" "Pile" if:(= 1 (card "Rnak")))"#, r#"did you mean "Rank"?"#),
        (r#"(set Trump "Spade")"#, "(move Pass)", r#"did you mean "Spades"?"#),
        ("", r#"(move Play (zone "Pile" P1) "Hand")"#, "is shared"),
        ("(steps (asPlayer All (draw)))", "(move Pass)", "needs one player"),
        ("(steps (turnTo 7))", "(move Pass)", "there is no player 7"),
        ("(steps (steps while:True (gather)))", "(move Pass)", "does not finish"),
    ];
    for (start, play, message) in mistakes {
        let report = refusal(&describe(2, [TABLE, start, play, ""]));
        assert!(report.contains(message), "{report}");
    }
    assert!(
        refusal(&describe(2, ["(board (square 2))", "(deal 1)", "(move Pass)", ""])).contains("the equipment has none")
    );
    assert!(
        refusal(&describe(2, [r#"(cardType "A" copies:5000)"#, "", "(move Pass)", ""])).contains("at most 4000 cards")
    );
}

#[test]
fn odds_go_by_what_everybody_knows() {
    let scores = |told: &str| {
        let equipment =
            r#"(pack {(attributes {"Number"} {{1} {2} {3} {4} {5}})}) (hand Each) (hand Shared) (zone "Open")"#;
        let start = r#"(steps {(put (cards "Stock" if:(= 5 (card "Number"))) "Open") (put (cards "Stock" if:(= 1 (card "Number"))) (zone "Hand" P1))})"#;
        let odds = |zone| format!(r#"(odds (< (card "Number") 3) {zone})"#);
        let play = format!(
            r#"(move Pass (then (steps {{{told} (award {}) (addScore P2 {})}})))"#,
            odds(r#""Hand""#),
            odds(r#""Open""#)
        );
        let game = crate::table::compile(&crate::table::describe(2, [equipment, start, &play, ""]));
        let mut state = game.start(&mut ludii_rs::Random::new(0)).unwrap();
        let moves = crate::table::moves_of(&game, &state);
        game.apply(&mut state, moves.get(0).unwrap(), &mut ludii_rs::Random::new(0)).unwrap();
        [1, 2].map(|player| game.score(&state, player))
    };
    assert_eq!(
        [scores(""), scores(r#"(tell "Number" "Hand" is:4)"#), scores(r#"(tell "Number" "Hand")"#)],
        [[50, 0], [66, 0], [100, 0]]
    );
}
