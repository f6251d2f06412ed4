use super::table;
use crate::testing::Table;

const BOARD: &str = r#"(board (square 3)) (piece "Disc" Each)"#;

fn three_players(play: &str) -> Table {
    Table::of(&format!(
        r#"(game "Test" (players 3) (equipment {{{BOARD}}}) (rules (play {play}) (end (if False (result Mover Win)))))"#
    ))
}

#[test]
fn the_next_player_can_be_chosen() {
    assert_eq!(table("", "", "(moveAgain)").after("0 1").pieces(), "0:Disc1 1:Disc1");
    let choice = three_players("(move Set NextPlayer (array {0 3 4}))");
    assert_eq!((choice.moves().as_str(), choice.after("other").int("(mover)")), ("other", 3));
}

#[test]
fn scores_change_for_every_player_of_a_group() {
    let scores = |effect| {
        let table = three_players(&format!("(move Add (to (sites Empty)) (then {effect}))")).after("0");
        [1, 2, 3].map(|player| table.int(&format!("(score P{player})")))
    };
    assert_eq!(scores("(and (set Score All 2) (addScore Enemy 3))"), [2, 5, 5]);
    assert_eq!(scores("(addScore {P3 P1} {1 -1})"), [-1, 0, 1]);
    assert_eq!(scores("(set Team 1 {P1 P3} (then (and (addScore Ally 1) (addScore Team1 10))))"), [10, 0, 11]);
}

#[test]
fn variables_and_flags_are_set() {
    let effects =
        r#"(and {(set Var 4) (set Var "A" 5) (set Pot 6) (set Counter 6) (set Value Next 8) (trigger "Mate" Next)})"#;
    let table = table("", "", effects).after("0");
    let values = ["(var)", r#"(var "A")"#, "(pot)", "(counter)", "(value Player P2)"].map(|value| table.int(value));
    assert_eq!(values, [4, 5, 6, 7, 8]);
    assert!(table.holds(r#"(and (is Triggered "Mate" P2) (not (is Triggered "Mate" P1)))"#));
}

#[test]
fn pending_values_last_one_move() {
    let table = table("", "", "(if (is Mover P1) (and {(set Pending) (set Pending 1) (set Pending (sites {3 4}))}))");
    assert_eq!(table.clone().after("0").sites("(sites Pending)"), [1, 3, 4]);
    assert!(!table.after("0 1").holds("(is Pending)"));
}

#[test]
fn forgetting_everything_spares_what_the_same_move_remembers() {
    let remembered = |effect| table("", "", effect).after("5 6").ints(r#"(values Remembered "A")"#);
    assert_eq!(remembered(r#"(remember Value "A" 1)"#), [1, 1]);
    assert_eq!(remembered(r#"(remember Value "A" 1 unique:True)"#), [1]);
    assert_eq!(remembered(r#"(and (remember Value "A" (last To)) (forget Value "A" 5))"#), [6]);
    assert_eq!(remembered(r#"(and (remember Value "A" (last To)) (forget Value All))"#), [6]);
}

#[test]
fn the_stored_position_is_avoided() {
    let play = "(if (is Mover P1) (do (remember State) next:(move Add (to 4))) (avoidStoredState (move Remove (sites {0 4}))))";
    assert_eq!(Table::new(BOARD, r#"(place "Disc2" 0)"#, play).after("4").moves(), "0");
}

#[test]
fn a_position_is_the_same_in_another_phase() {
    let game = r#"(game "G" (players 2) (equipment {(board (square 2)) (piece "Disc" Each)})
        (rules phases:{
            (phase "First" (play (move Add (to 0) (then (remember State)))) (nextPhase "Second"))
            (phase "Second" (play (avoidStoredState (or (move Pass) (move Add (to 1))))))}
            (end (if (is Full) (result Mover Win)))))"#;
    assert_eq!(Table::of(game).after("0").moves(), "1");
}

#[test]
fn a_vote_needs_a_majority() {
    let votes = |second| {
        three_players(&format!(
            r#"(if (is Mover P1) (move Vote "A") (if (is Mover P2) (move Vote "{second}") (move Vote "C")))"#
        ))
    };
    assert!(votes("A").after("other other other").holds(r#"(is Decided "A")"#));
    assert!(!votes("A").after("other other").holds(r#"(is Decided "A")"#));
    assert!(!votes("B").after("other other other").holds(r#"(is Decided "A")"#));
}

#[test]
fn a_bet_offers_each_stake() {
    let table = Table::new(BOARD, "", "(move Bet Mover (range 2 4))");
    assert_eq!((table.moves().as_str(), table.after("other").int("(amount P1)")), ("other other other", 2));
}

#[test]
fn a_roll_tells_whether_the_faces_agree() {
    let dice = |faces| {
        Table::new(&format!("{BOARD} (dice d:{faces} num:8)"), "", "(do (roll) next:(move Pass))").after("pass")
    };
    assert!(dice(1).holds("(and (all DiceEqual) (= 8 (count Pips)))"));
    assert!(dice(6).holds("(and (not (all DiceEqual)) (< 8 (count Pips)))"));
    assert!(Table::new(BOARD, "", "(roll)").error().contains("needs `(dice …)`"));
}
