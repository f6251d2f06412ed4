//! Effects that stop for a choice, and go on with the answer.

use ludii_rs::view::Viewer;
use ludii_rs::{LoadedGame, Random, Source};

use crate::table::{Table, compile, describe, examples, refusal, sound};

const CARDS: &str = r#"(pack (attribute "Rank" {1..9})) (hand Each) (hand Shared) (zone "Pile") (counter "Trail")"#;
const DIGIT: &str = r#"(move Say "Digit" (range 1 3))"#;

/// A game of three whose only move runs some effects. `("Log" n)` appends a digit to the counter "Trail".
fn source(equipment: &str, effects: &str) -> Source {
    let play = format!(r#"(move Say "Go" (then (steps {{{effects}}})))"#);
    let game = describe(3, [&format!("{CARDS} {equipment}"), "(deal 2)", &play, ""]);
    let log = r#"(define "Log" (set Counter "Trail" (+ (* 10 (counter "Trail")) #1)))"#;
    Source::new("test.lud", format!("{log} {}", game.text()))
}

fn game(effects: &str) -> LoadedGame {
    compile(&source("", effects))
}

/// Makes "Go" and some answers, and gives who made each of those, the trail, and who moves then.
fn follow(game: &LoadedGame, answers: &[&str]) -> (Vec<usize>, i32, usize) {
    let mut table = Table::new(game, 1);
    table.play("Go");
    let mut answer = |words: &&str| {
        let mover = table.mover().unwrap();
        assert!(table.prompt().is_some(), "nothing is asked before {words}");
        table.play(words);
        mover
    };
    let movers = answers.iter().map(&mut answer).collect();
    assert_eq!(table.prompt(), None);
    (movers, table.count("Trail"), table.mover().unwrap())
}

#[test]
fn an_effect_goes_on_with_the_answer_and_the_turn_then_passes_as_it_would_have() {
    let game = game(&format!(r#"("Log" 7) (ask P3 "Which?" {DIGIT}) ("Log" (said)) ("Log" (mover))"#));
    assert_eq!(follow(&game, &["Digit 2"]), (vec![3], 721, 2));
}

#[test]
fn only_the_player_who_is_asked_reads_the_prompt() {
    let game = game(&format!(r#"(ask Next "Which?" {DIGIT})"#));
    let mut table = Table::new(&game, 1);
    table.play("Go");
    assert_eq!(
        [1, 2, 3].map(|player| table.observe(Viewer::Player(player)).prompt),
        [None, Some("Which?".into()), None]
    );
}

#[test]
fn a_start_rule_chooses_who_begins_whether_or_not_it_asks() {
    for question in ["", r#"(ask P2 "Ready?" (move Say "Yes"))"#] {
        let (start, play) =
            (format!("(steps {{(turnTo P3) {question}}})"), r#"(move Say "Go" (then (ask "Sure?" (move Say "Yes"))))"#);
        let game = compile(&describe(3, [CARDS, &start, play, ""]));
        let mut table = Table::new(&game, 1);
        let movers = Vec::from_iter((0..5).map(|_| (table.mover().unwrap(), table.step()).0));
        assert_eq!(movers, if question.is_empty() { [3, 3, 1, 1, 2] } else { [2, 3, 3, 1, 1] });
    }
}

#[test]
fn loops_wait_for_each_answer() {
    let ask = format!(r#"{{(ask "Which?" {DIGIT}) ("Log" (said))}}"#);
    assert_eq!(
        follow(&game(&format!(r#"(eachPlayer Others {ask}) ("Log" 9)"#)), &["Digit 3", "Digit 1"]),
        (vec![2, 3], 319, 2)
    );
    let repeated = game(&format!(r#"(steps while:(< (counter "Trail") 100) {ask}) ("Log" 9)"#));
    assert_eq!(follow(&repeated, &["Digit 1", "Digit 2", "Digit 3"]).1, 1239);
    let counted =
        game(&format!(r#"(forEach Value {{5 6}} (steps {{("Log" (value)) (steps {ask}) ("Log" (value))}}))"#));
    assert_eq!(follow(&counted, &["Digit 1", "Digit 2"]).1, 515_626);
    assert_eq!(follow(&game(&format!(r#"(eachCard "Hand" {ask})"#)), &["Digit 1", "Digit 2"]), (vec![1, 1], 12, 2));
}

#[test]
fn a_question_inside_an_answer_comes_before_the_rest() {
    let inner = format!(r#"(steps {{(ask P3 "And you?" {DIGIT}) ("Log" (said)) ("Log" (mover))}})"#);
    let game = game(&format!(
        r#"(ask P2 "Well?" (or (move Say "Yes" (then {inner})) (move Say "No") (then ("Log" 8)))) ("Log" 9)"#
    ));
    assert_eq!(follow(&game, &["Yes", "Digit 1"]), (vec![2, 3], 1289, 2));
}

#[test]
fn a_player_without_an_answer_is_not_asked() {
    let game = game(r#"(ask "Which?" (move Play "Hand" "Pile" if:(< 9 (card "Rank")) (then ("Log" 1)))) ("Log" 2)"#);
    assert_eq!(follow(&game, &[]), (vec![], 2, 2));
}

#[test]
fn a_question_is_repeated_until_it_gets_a_last_answer() {
    let inner = r#"(ask "Sure?" (move Say "No" (then ("Log" 5))) until:(move Say "Yes"))"#;
    let game = game(&format!(
        r#"(ask "More?" (move Say "More" (then {inner})) until:(move Say "Stop" (then ("Log" 1)))) ("Log" 2)"#
    ));
    assert_eq!(follow(&game, &["More", "No", "Yes", "More", "Yes", "Stop"]).1, 512);
}

#[test]
fn the_first_reaction_ends_the_round_and_can_be_countered() {
    let counter = r#"(react "Counter?" (move Say "Counter" (then ("Log" 3))) otherwise:("Log" 2))"#;
    let game = game(&format!(r#"(react "Block?" (move Say "Block" (then {counter})) otherwise:("Log" 1)) ("Log" 9)"#));
    assert_eq!(follow(&game, &["pass", "pass"]), (vec![2, 3], 19, 2));
    assert_eq!(follow(&game, &["Block", "pass", "pass"]), (vec![2, 3, 1], 29, 2));
    assert_eq!(follow(&game, &["Block", "Counter"]), (vec![2, 3], 39, 2));
}

#[test]
fn choices_made_together_are_secret_and_each_finds_its_own_answer() {
    let game = game(r#"(together "Which?" (move Say "Digit" (range 1 3) (then ("Log" (said))))) ("Log" 9)"#);
    assert_eq!(follow(&game, &["Digit 2", "Digit 3", "Digit 1"]), (vec![1, 2, 3], 2319, 2));
    let after = |first: &str| {
        let mut table = Table::new(&game, 1);
        ["Go", first, "Digit 1"].into_iter().for_each(|words| table.play(words));
        [1, 2, 3].map(|player| table.history.information_key(player))
    };
    let (one, other) = (after("Digit 1"), after("Digit 2"));
    assert_eq!([0, 1, 2].map(|nth| one[nth] == other[nth]), [false, true, true]);
}

#[test]
fn a_named_value_lasts_through_questions_and_consequences() {
    let answer = r#"(move Say "Digit" (range (value "Held")) (then (steps {(draw) ("Log" (value "Held"))})))"#;
    let game = game(&format!(
        r#"(let "Held" (count Cards "Hand") {{(draw) (ask "Which?" {answer}) ("Log" (value "Held"))}})"#
    ));
    assert_eq!(follow(&game, &["Digit 2"]).1, 22);
    assert_eq!(
        follow(&self::game(r#"("Log" (let "A" 2 (let "B" (* 3 (value "A")) (- (value "B") (value "A")))))"#), &[]).1,
        4
    );
    assert!(refusal(&source("", r#"(let "Held" 1 ("Log" (value "Hold")))"#)).contains(r#"did you mean "Held"?"#));
}

#[test]
fn a_trigger_runs_after_the_effect_that_sets_it_off_but_not_at_the_start() {
    let trigger = format!(r#"(whenever from:"Stock" to:"Hand" {{("Log" (player)) (ask "Which?" {DIGIT})}})"#);
    let game = compile(&source(&trigger, r#"(asPlayer P3 (draw)) ("Log" 9) (put "Hand" "Pile")"#));
    assert_eq!(follow(&game, &["Digit 1"]), (vec![3], 39, 2));
}

#[test]
fn cards_in_play_have_effects_on_occasions() {
    let effects =
        r#"(cardEffect "4" on:"Dawn" ("Log" 4)) (cardEffect "6" on:"Dawn" ("Log" 6)) (cardEffect "6" ("Log" 1))"#;
    let all = r#"(gather) (put (cards "Stock" if:(< (card "Rank") 8)) "Hand")"#;
    let game = compile(&source(effects, &format!(r#"{all} (eachCard "Hand" (resolve on:"Dawn"))"#)));
    assert_eq!(follow(&game, &[]).1, 46);
    assert!(refusal(&source(effects, r#"(resolve on:"Down")"#)).contains(r#"did you mean "Dawn"?"#));
}

#[test]
fn a_player_who_sits_out_is_passed_by_until_all_rejoin() {
    let out = r#"(sitOut P2) (eachPlayer ("Log" (player)))"#;
    assert_eq!(follow(&game(out), &[]), (vec![], 13, 3));
    assert_eq!(follow(&game(&format!(r#"{out} (rejoin) ("Log" (count Present))"#)), &[]), (vec![], 133, 2));
}

#[test]
fn finishing_drops_what_was_left_to_do() {
    let game = game(&format!(
        r#"(ask P2 "Which?" (move Say "Win" (then (finish (result Mover Win))))) (ask "Which?" {DIGIT})"#
    ));
    let mut table = Table::new(&game, 1);
    ["Go", "Win"].into_iter().for_each(|words| table.play(words));
    assert_eq!(game.outcome(table.history.state()).unwrap().ranks(), [2.5, 1.0, 2.5]);
}

#[test]
fn endless_questions_and_triggers_come_to_an_end() {
    let game = game(&format!(r#"(steps while:True (ask "Again?" {DIGIT}))"#));
    let (mut random, mut state) = (Random::new(0), Table::new(&game, 1).history.state().clone());
    sound(&game, game.playout(&mut state, &mut random));
    assert!(game.outcome(&state).unwrap().was_cut_off());
    let there_and_back = r#"(whenever to:"Pile" (put "Pile" "Stock")) (whenever to:"Stock" (draw to:"Pile"))"#;
    assert!(refusal(&source(there_and_back, r#"(draw to:"Pile")"#)).contains("does not finish"));
    let at_once = format!(r#"(forEach Value min:1 max:50000 (ask "Again?" {DIGIT}))"#);
    assert!(refusal(&source("", &at_once)).contains("questions and effects waiting"));
}

#[test]
fn what_is_told_of_a_card_shows_on_it_and_holds_in_every_sample() {
    let cards =
        r#"(pack {(attribute "Rank" {1..3}) (attribute "Suit" {"Sun" "Moon" "Star"})}) (hand Each) (hand Shared)"#;
    let play = r#"(move Say "Go" (then (tell "Suit" (zone "Hand" Next) is:"Sun")))"#;
    let game = compile(&describe(2, [cards, "(deal 3)", play, r#"(visible "Hand" Others)"#]));
    let mut table = Table::new(&game, 2);
    table.play("Go");
    let suns = |cards: Vec<ludii_rs::view::Face>| Vec::from_iter(cards.iter().map(|card| card.name.ends_with("Sun")));
    let truth = suns(table.cards("Hand", 2));
    assert!(truth.contains(&true) && truth.contains(&false));
    let seen = table.observe(Viewer::Player(2)).sites.into_values().flatten();
    let told: Vec<String> =
        seen.filter_map(|card| Some(card.told.filter(|_| card.face.is_none())?.to_string())).collect();
    assert_eq!(told, Vec::from_iter(truth.iter().map(|&is_sun| if is_sun { "Sun" } else { "not Sun" })));
    assert!(table.samples(2, 50, 1).iter().all(|sample| suns(table.cards_in(sample, "Hand", 2)) == truth));
}

#[test]
fn hands_that_are_passed_on_stay_known_to_those_who_held_them() {
    let game = game("(passOn)");
    let mut table = Table::new(&game, 1);
    let own = table.seen_by(1, "Hand", 1);
    table.play("Go");
    assert_eq!([1, 3].map(|player| table.seen_by(player, "Hand", 2)), [own, "?,?".into()]);
    assert!(table.samples(1, 20, 1).iter().all(|sample| table.cards_in(sample, "Hand", 2) == table.cards("Hand", 2)));
}

#[test]
fn each_deck_keeps_its_own_cards_in_samples_however_long_the_game() {
    let game = crate::table::load("deck-builder", &["Turns/40"]);
    let long_game = |seed| {
        let mut table = Table::new(&game, seed);
        (0..132).all(|_| table.step().is_some()).then_some(table)
    };
    let table = (0..200).find_map(long_game).unwrap();
    let owned = |state| {
        let zones = ["Hand", "Deck", "Discards", "Played"].into_iter();
        let mut names = Vec::from_iter(zones.flat_map(|zone| table.cards_in(state, zone, 2)).map(|card| card.name));
        names.sort();
        names
    };
    let samples = table.samples(1, 10, 1);
    assert!(samples.iter().all(|sample| owned(sample) == owned(table.history.state())));
}

#[test]
fn the_examples_play_to_their_end() {
    for (name, game) in examples() {
        let (mut random, mut wins) = (Random::new(1), vec![0; game.players()]);
        for _ in 0..200 {
            let mut state = sound(&game, game.start(&mut random));
            sound(&game, game.playout(&mut state, &mut random));
            let outcome = game.outcome(&state).unwrap();
            assert!(!outcome.was_cut_off(), "{name}");
            (1..).zip(&mut wins).for_each(|(player, wins)| *wins += usize::from(outcome.is_winner(player)));
        }
        assert!(wins.iter().all(|&wins| wins > 20), "{name}: {wins:?}");
    }
}
