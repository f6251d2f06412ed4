//! The ludemes of Verlaine's thesis, and Ludii's own way to hide things.

use ludii_rs::view::Viewer;

use crate::table::{Table, compile, describe, inventory, refusal};

const TABLE: &str = r#"(cardTable 2) (hand Each size:5) (hand Shared largeStack:True) ("FrenchCards")"#;

fn value(start: &str, number: &str) -> i32 {
    let game = compile(&describe(2, [TABLE, &format!("{start} (steps (award {number}))"), "(move Pass)", ""]));
    Table::new(&game, 1).scores()[0]
}

fn holds(start: &str, condition: &str) -> bool {
    value(start, &format!("(if {condition} 1 0)")) == 1
}

#[test]
fn no_card_is_dealt_twice() {
    let start = r#"(place "Ace Hearts" 0) (deal Cards 5 P1) (dealCards 4 ALL stack:true) (deal Deck 38 stack:True)"#;
    let game = compile(&describe(2, [TABLE, start, "(move Pass)", ""]));
    let table = Table::new(&game, 1);
    let mut cards = inventory(&game, table.history.state());
    cards.dedup();
    assert_eq!((cards.len(), table.cards("Stock", 0).len()), (52, 38));
    assert_eq!(
        [(1, "Hand", 1), (2, "Hand", 1), (1, "Stock", 0)]
            .map(|(player, zone, owner)| table.seen_by(player, zone, owner).matches('?').count()),
        [0, 9, 38]
    );
}

#[test]
fn no_move_loses_or_doubles_a_card() {
    let anywhere = r#"(sites {0..12})"#;
    let play = format!(
        "(or {{(move (from {anywhere}) (to {anywhere})) (move (from {anywhere}) (to {anywhere} level:0) stack:True) (move (from 12 level:3) (to 12 level:0)) (move (from 12 level:7) (to 1))}})"
    );
    let game = compile(&describe(2, [TABLE, "(deal Cards 5 All) (deal Deck 42)", &play, ""]));
    let mut table = Table::new(&game, 1);
    let pack = inventory(&game, table.history.state());
    for _ in 0..200 {
        table.step();
        assert_eq!(inventory(&game, table.history.state()), pack);
    }
    let sample = &table.samples(1, 1, 1)[0];
    assert_eq!(
        (inventory(&game, sample), game.observe(sample, Viewer::Player(1)).unwrap()),
        (pack, table.observe(Viewer::Player(1)))
    );
}

#[test]
fn attributes_are_read_by_site_and_level() {
    let start = r#"(place Stack "3 Clubs" 0) (place Stack "King Hearts" 0) (place "2 Clubs" 2) (place "9 Hearts" 3)"#;
    let rank = |place| value(start, &format!(r#"(value CardType "Rank" {place})"#));
    assert_eq!(["at:0", "at:0 level:0", "at:1", "at:99", "at:0 level:2"].map(rank), [13, 3, -1, -1, -1]);
    assert_eq!(value(start, r#"(value CardType "Weight" at:0)"#), -1);
    assert!(holds(&format!(r#"{start} (setTrump "Hearts")"#), r#"(= (trump) (value CardType "Suit" at:3))"#));
    let tests = [
        r#"(hasAttribute 2 "Suit")"#,
        r#"(hasAttribute 1 "Suit")"#,
        r#"(isMaxAttribute 3 "Rank")"#,
        r#"(IsMinAttribute 3 "Rank")"#,
    ];
    assert_eq!(tests.map(|test| holds(start, test)), [true, false, true, false]);
    let counts = [
        "(count CardType)",
        "(countCardType in:(sites Hand P1))",
        r#"(count CardType "Hearts")"#,
        "(count CardType P2)",
        "(value Pot)",
    ];
    assert_eq!(counts.map(|count| value(start, count)), [4, 2, 2, 0, 0]);
}

#[test]
fn a_deal_can_keep_to_one_pack() {
    let equipment = r#"(cardTable 1) (hand Each size:5) (hand Shared) ("5AliveCards") ("5AliveCardsLive")"#;
    let start = r#"(deal Cards 5 P1 deckType:"Live") (deal Cards 5 P2 deckType:"Card") (deal Deck 72 deckType:"Card")"#;
    let game = compile(&describe(2, [equipment, start, r#"("PlayCardFromHand" Mover 0)"#, ""]));
    let table = Table::new(&game, 1);
    for state in table.samples(2, 10, 1).iter().chain([table.history.state()]) {
        assert_eq!(inventory(&game, state).iter().filter(|name| *name == "Alive").count(), 5);
        assert!(table.cards_in(state, "Hand", 1).iter().all(|card| &*card.name == "Alive"));
    }
    assert_eq!(table.labels().len(), 5);
}

#[test]
fn impossible_deals_and_copies_are_refused() {
    let mistakes = [
        ("(deal Cards 5 All) (deal Deck 43)", "(move Pass)", "deals 43 cards, but only 42"),
        ("(deal Cards 6 P1)", "(move Pass)", "only 5 empty sites"),
        (r#"(deal Deck 1 deckType:"Main")"#, "(move Pass)", r#"unknown pack "Main""#),
        (r#"(place "2 Clubs" 0) (place "2 Clubs" 1)"#, "(move Pass)", "every copy is in play"),
        (r#"(place "2 Clubs" 0)"#, "(move (from 0) (to 1) copy:True)", "can only be moved"),
    ];
    for (start, play, message) in mistakes {
        let report = refusal(&describe(2, [TABLE, start, play, ""]));
        assert!(report.contains(message), "{report}");
    }
}

#[test]
fn set_hidden_works_on_cards() {
    let start = "(deal Cards 1 All) (set Hidden What at:2 False to:P2)";
    assert_eq!(
        ["at:2 to:P2", "at:7 to:P1", "at:7 to:P2"].map(|whom| holds(start, &format!("(is Hidden What {whom})"))),
        [false, true, false]
    );
}

#[test]
fn what_is_hidden_of_a_piece_travels_with_it() {
    let start = r#"(place "Spy1" 0 value:7) (place "Spy1" 1) (set Hidden Value at:0 to:P2) (set Hidden What at:1 to:P2) (set Hidden at:3 to:P2)"#;
    let play = "(if (is Mover P1) (move (from 0) (to 2)) (move Select (from (sites Hidden Value to:Mover))))";
    let game = compile(&describe(2, [r#"(board (square 2)) (piece "Spy" Each)"#, start, play, ""]));
    let mut table = Table::new(&game, 1);
    table.apply(0);
    let seen = |player| {
        let piece = |piece: &ludii_rs::view::PieceView| (piece.face.as_ref().map(|face| face.value), piece.owner);
        table.observe(Viewer::Player(player)).sites.values().map(|pieces| piece(&pieces[0])).collect::<Vec<_>>()
    };
    assert_eq!(seen(1), [(Some(0), Some(1)), (Some(7), Some(1))]);
    assert_eq!(seen(2), [(None, Some(1)), (Some(0), Some(1)), (None, None)]);
    assert_eq!(table.moves().iter().map(|listed| game.move_key(listed)).collect::<Vec<_>>(), ["2"]);
}
