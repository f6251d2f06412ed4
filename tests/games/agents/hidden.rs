//! Games that hide information.

use ludii_rs::agents::{Contestant, Decision, Rules, Runner};
use ludii_rs::{Game, LoadedGame, Loader, MoveList, Random, Selection, Source};

use super::{assert_share, compile, load, play, series, share};

const SEARCHES: [&str; 5] =
    ["flat:iterations=60", "uct:iterations=100", "ismcts:iterations=100", "alphabeta", "normal"];

/// The share of a game for two that an agent wins in one seat, against `random`.
fn share_as(player: usize, game: &Game, agent: &str, games: u64) -> f64 {
    let (series, runner) = (series(game, &[agent, "random"]), Runner::default());
    let played = (0..games).map(|round| series.play_one(2 * round + player as u64 - 1, &runner).unwrap().unwrap());
    played.filter(|played| played.outcome.is_winner(player)).count() as f64 / games as f64
}

#[test]
fn ismcts_beats_random_at_briscola() {
    assert!(share(&load("briscola", &["Players/2"]), &["ismcts:iterations=100", "random"], 20) > 0.6);
}

#[test]
fn no_agent_does_better_than_switching_at_monty_hall() {
    const GAMES: u64 = 100;
    let game = load("monty-hall", &[]);
    for agent in SEARCHES {
        let found = share_as(1, &game, agent, GAMES);
        assert!(found < 0.8, "{agent} won {found}");
    }
}

/// The second player wins by choosing the site that the first chooses at the same time.
fn matching() -> LoadedGame {
    compile(
        r#"(game "Matching" (players 2) (mode Simultaneous) (equipment {(board (rectangle 1 4)) (piece "Disc" Each)})
            (rules
                (play (move Add (to (if (is Mover P1) (sites {0 1}) (sites {2 3})))))
                (end {(if (not (xor (is Empty 0) (is Empty 2))) (result P2 Win)) (if True (result P1 Win))})))"#,
    )
}

#[test]
fn no_agent_sees_a_sealed_move() {
    const GAMES: u64 = 100;
    let game = matching();
    for agent in SEARCHES {
        assert_share(share_as(2, &game, agent, GAMES), 0.5, GAMES, agent);
    }
}

#[test]
fn a_choice_does_not_depend_on_the_other_hand() {
    let mut loader = Loader::new();
    let spy =
        r#"(strategy "spy" (highest (afterwards (* (pot) (- (sum "Rank" "Hand") (sum "Rank" (zone "Hand" Next)))))))"#;
    loader.add_strategies(&Source::new("spy.lud", spy));
    let game: &Game = &loader.load(&Source::find("kuhn-poker").unwrap(), &Selection::default()).unwrap();
    let deals: Vec<_> = (0..30).map(|seed| game.begin(&mut Random::new(seed)).unwrap()).collect();
    let holds =
        |deal, player, card| Rules::observe(game, game.position(deal), player).unwrap().to_string().contains(card);
    let deals = ["Jack", "King"].map(|card| deals.iter().find(|deal| holds(deal, 1, "Queen") && holds(deal, 2, card)));
    for agent in
        ["spy", "flat:iterations=8", "uct:iterations=20,samples=1", "ismcts:iterations=20", "alphabeta:samples=1"]
    {
        let contestant = Contestant::new(game, &agent.parse().unwrap()).unwrap().untimed();
        let [against_jack, against_king] = deals.map(|deal| {
            let mut moves = MoveList::new();
            let decision = Decision::new(game, deal.unwrap(), &mut moves).unwrap().unwrap();
            (0..200).map(|seed| contestant.agent().choose(&decision, &mut Random::new(seed)).unwrap()).sum::<usize>()
        });
        assert!((1..200).contains(&against_jack) && against_jack.abs_diff(against_king) < 35, "{agent}");
    }
}

/// Rock, paper, scissors in which a win with the rock counts double. Its one equilibrium has paper half of the time.
#[test]
fn a_search_mixes_its_sealed_moves_in_either_seat() {
    let game = compile(
        r#"(game "Heavy Rock" (players 2) (equipment {(counter "Sign" Each)})
            (rules
                (turn {
                    (together "Show a sign" (move Say "Sign" (range 0 2) (then (set Counter "Sign" (said)))))
                    (eachPlayer (if (= (counter "Sign") (% (+ (counter "Sign" (after)) 1) 3))
                        (let "Won" (if (= 0 (counter "Sign")) 2 1)
                            (steps {(award (value "Won")) (award (- (value "Won")) to:(after))}))))
                })
                (end (if True (byScore)))))"#,
    );
    const GAMES: u64 = 200;
    let (series, runner) = (series(&game, &["ismcts:iterations=1500"]), Runner::default());
    let games = Vec::from_iter((0..GAMES).map(|number| series.play_one(number, &runner).unwrap().unwrap().moves));
    for seat in 0..2 {
        for (sign, expected) in [0.25, 0.5, 0.25].into_iter().enumerate() {
            let found = games.iter().filter(|moves| moves[seat] == sign).count() as f64 / GAMES as f64;
            assert_share(found, expected, GAMES, &format!("sign {sign} in seat {seat}"));
        }
    }
}

/// No sample guesses the number, so each is repaired to show the score, and then breaks a rule that holds in any real game.
#[test]
fn a_rule_that_fails_in_a_repaired_sample_does_not_end_the_real_game() {
    let game = compile(
        r#"(game "Needle" (players 2) (equipment {(board (square 2)) (piece "Disc" Each)})
            (rules
                (start (set Var "Number" (value Random (range 1 1000000000))))
                (play (move Add (to (sites Empty)) (then (if (= 1 (count Moves))
                    (set Score P1 (var "Number"))
                    (set Score P2 (/ 1 (toInt (= (score P1) (var "Number")))))))))
                (end (if (is Full) (byScore)))))"#,
    );
    for agent in SEARCHES {
        assert_eq!(play(&game, &[agent], 1).mean_moves(), 4.0, "{agent}");
    }
}
