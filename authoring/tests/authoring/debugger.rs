//! The rule debugger's answers, and the inspected game that gives them.

use ludii_authoring::Question;
use ludii_ludemes::inspect::{Fact, Inspected};
use ludii_ludemes::view::Viewer;
use ludii_ludemes::{Chance, Game, MoveList, Random};

use crate::{Read, ludiis, shipped, texts};

/// Asks some questions after the moves with some labels. Every die shows its third face.
fn ask(text: &str, labels: &str, questions: &[&str]) -> String {
    struct Threes;
    impl Chance for Threes {
        fn below(&mut self, bound: u32) -> u32 {
            2.min(bound - 1)
        }
    }
    let read = Read::new(text);
    let game = Game::compile(&read.subject().description.game).unwrap();
    let (mut state, mut list, mut moves) = (game.start(&mut Threes).unwrap(), MoveList::new(), Vec::new());
    for label in labels.split_whitespace() {
        game.legal_moves(&state, &mut list).unwrap();
        let all = game.move_labels(&state, &list, Viewer::Spectator);
        moves.push(all.iter().position(|own| own.split(' ').next() == Some(label)).expect(label));
        game.apply(&mut state, list.get(moves[moves.len() - 1]).unwrap(), &mut Threes).unwrap();
    }
    let answer = |question: &&str| {
        let answer = read.subject().debug(&moves, &[2; 200], &Question::parse(question).unwrap());
        // The lines of the shipped games are free to move.
        let lines = answer.remarks.iter().map(|remark| format!("{}{}\n", "  ".repeat(remark.depth), remark.text));
        format!("> {question}\n{}", lines.collect::<String>())
    };
    questions.iter().map(answer).collect()
}

#[test]
fn chess() {
    let opening =
        ["why e2-e4", "why e2e5", "why e1-g1", "why a1-a4", "why g1-e2", "why e7-e5", "why e4-e5", "why e2-e9", "why"];
    let pinned = [
        "why d7-d6",
        "why",
        "why end",
        "(count Pieces Mover)",
        r#"("KingIsAttacked" Mover)"#,
        "(sites Row 2)",
        "(cuont Pieces)",
    ];
    let chess = shipped("chess");
    let answers = [
        ask(&chess, "", &opening),
        ask(&chess, "e2-e4 e7-e5 f1-b5", &pinned),
        ask(&chess, "f2-f3 e7-e5 g2-g4 d8-h4", &["why end", "why a2-a3"]),
    ];
    insta::assert_snapshot!(answers.concat());
}

#[test]
fn other_kinds_of_rule() {
    let answers = [
        ask(
            &shipped("tic-tac-toe"),
            "b2",
            &["why not b2", "why 0", "(move Add (to (sites Top)))", "(/ 1 0)", "(size Stack at:4)"],
        ),
        ask(&shipped("english-draughts"), "c3-d4 f6-e5", &["why a3-b4", "why d4-f6"]),
        ask(include_str!("../../../src/cli/authoring/templates/race.lud"), "", &["why c1", "why d1"]),
        ask(
            include_str!("../../../src/cli/authoring/templates/cards.lud"),
            "",
            &["why draw", "(count Cards \"Hand\")"],
        ),
    ];
    insta::assert_snapshot!(answers.concat());
}

#[test]
fn a_remark_points_at_its_rule() {
    let text = shipped("tic-tac-toe");
    let remark = &Read::new(&text).subject().debug(&[], &[], &Question::Listed(0)).remarks[1];
    let range = remark.range.clone().unwrap();
    assert_eq!(remark.line, Some(text[..range.start].lines().count()));
    assert_eq!(&text[range], "(move Add (to (sites Empty)))");
}

/// Plays a game beside its inspected form, which has to list the same moves and to find the rule of each one that is made.
fn compare_with_inspected(name: &str, text: &str, moves: usize) {
    let Ok(description) = Read::new(text).expanded else { return };
    let Ok(game) = Game::compile(&description.game) else { return };
    let inspected = Inspected::compile(&description.game, &[], 1).unwrap();
    let mut sides = [&game, inspected.game()].map(|game| {
        let mut random = Random::new(1);
        (game, game.start(&mut random).unwrap(), random, MoveList::new())
    });
    let mut chooser = Random::new(2);
    for number in 0..moves {
        let [plain, probed] = sides.each_mut().map(|(game, state, _, list)| {
            game.legal_moves(state, list).is_ok().then(|| list.iter().map(|one| game.move_key(one)).collect::<Vec<_>>())
        });
        assert_eq!(plain, probed, "{name}, move {number}");
        let Some(keys) = plain.filter(|keys| !keys.is_empty()) else { break };
        let index = chooser.below(keys.len() as u32) as usize;
        let origin = inspected.origin(&sides[1].1, index).unwrap();
        let is_explained = origin.iter().any(|reason| matches!(reason.fact, Fact::Makes | Fact::Forced));
        assert!(is_explained, "{name}, move {number}: {}", keys[index]);
        if !sides
            .each_mut()
            .map(|(game, state, random, list)| game.apply(state, list.get(index).unwrap(), random).is_ok())[0]
        {
            break;
        }
    }
}

#[test]
fn inspection_changes_no_game() {
    texts("games", "lud").iter().for_each(|(name, text)| compare_with_inspected(name, text, 40));
}

#[test]
#[ignore = "takes minutes, and needs Ludii's library beside the checkout"]
fn inspection_changes_no_game_throughout_ludiis_library() {
    let games = ludiis("lud");
    let differs =
        |(name, text): &&(String, String)| std::panic::catch_unwind(|| compare_with_inspected(name, text, 20)).is_err();
    assert_eq!((games.is_empty(), games.iter().filter(differs).count()), (false, 0));
}
