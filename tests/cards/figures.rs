//! Random play gives the figures that independent simulations of the published rules do.

use ludii_rs::view::Face;
use ludii_rs::{Chance, LoadedGame, Random, State};

use crate::table::{Table, assert_mean, load, number, sound};

/// The final positions of some random games.
pub(crate) fn endings(game: &LoadedGame, count: usize) -> Vec<State> {
    let mut random = Random::new(1);
    let ending = |_| {
        let mut state = sound(game, game.start(&mut random));
        sound(game, game.playout(&mut state, &mut random));
        assert!(!game.outcome(&state).unwrap().was_cut_off());
        state
    };
    (0..count).map(ending).collect()
}

fn percent(holds: bool) -> f64 {
    if holds { 100.0 } else { 0.0 }
}

/// The percentage that each ending adds to the games in which P1 has a rank.
fn ranked<'a>(game: &'a LoadedGame, endings: &'a [State], rank: f64) -> impl Iterator<Item = f64> + 'a {
    endings.iter().map(move |state| percent(game.outcome(state).unwrap().ranks()[0] == rank))
}

#[test]
fn briscola_favours_the_leader() {
    for (players, drawn_rank, wins, draws, points) in
        [("Players/2", 1.5, 52.70, 1.67, 61.97), ("Players/4", 2.5, 51.19, 1.58, 61.16)]
    {
        let game = load("briscola", &[players]);
        let endings = endings(&game, 20_000);
        assert!(
            endings
                .iter()
                .all(|state| game.score(state, 1) + game.score(state, 2) == 120 && game.moves_made(state) == 40)
        );
        assert_mean(ranked(&game, &endings, 1.0), wins, 0.04);
        assert_mean(ranked(&game, &endings, drawn_rank), draws, 0.01);
        assert_mean(endings.iter().map(|state| game.score(state, 1).into()), points, 0.02);
    }
}

#[test]
fn war_lasts_as_long_as_it_should() {
    let (last_card, three) = ("Short Player/Uses Last Card", "Face Down/3");
    for (options, rounds) in [(&[][..], 441.6), (&[last_card], 468.6), (&[three], 236.0), (&[three, last_card], 281.8)]
    {
        let game = load("war", options);
        let endings = endings(&game, 1_000);
        assert_mean(endings.iter().map(|state| game.moves_made(state) as f64), rounds, 0.9);
        assert_mean(ranked(&game, &endings, 1.0), 50.0, 0.0);
    }
}

#[test]
fn simplified_uno_is_drawn_one_time_in_four() {
    let game = load("simplified-uno", &[]);
    let endings = endings(&game, 40_000);
    for (rank, share) in [(1.0, 39.00), (2.0, 36.20), (1.5, 24.80)] {
        assert_mean(ranked(&game, &endings, rank), share, 0.05);
    }
    assert_mean(endings.iter().map(|state| game.moves_made(state) as f64), 20.468, 0.003);
}

const EXACTLY: &str = "Turn/Exactly the Minimum";

#[test]
fn random_play_leaves_most_of_the_game_unplayed() {
    for (players, left) in [("Players/1", 84.82), ("Players/2", 84.42)] {
        let game = load("the-game", &[players, EXACTLY]);
        assert_mean(endings(&game, 10_000).iter().map(|state| game.score(state, 1).into()), left, 0.01);
    }
}

/// Plays the card that advances a pile least. A label reads `play 17 to Rising 2`.
fn play_smallest_gap(table: &mut Table, tops: &mut [i32; 4]) {
    let read = |label: &String| {
        let words: Vec<_> = label.split(' ').collect();
        let (card, pile): (i32, usize) =
            (words[1].parse().unwrap(), usize::from(words[3] == "Falling") * 2 + usize::from(words[4] == "2"));
        (if pile < 2 { card - tops[pile] } else { tops[pile] - card }, card, pile)
    };
    let moves: Vec<_> = table.labels().iter().map(read).collect();
    let least = moves.iter().map(|&(gap, ..)| gap).min().unwrap();
    let best: Vec<_> = (0..moves.len()).filter(|&index| moves[index].0 == least).collect();
    let index = best[table.random.below(best.len() as u32) as usize];
    tops[moves[index].2] = moves[index].1;
    table.apply(index);
}

#[test]
fn the_smallest_gap_gets_far_in_the_game() {
    for (players, left) in [("Players/1", 21.39), ("Players/3", 23.09), ("Players/5", 15.27)] {
        let game = load("the-game", &[players, EXACTLY]);
        let mut table = Table::new(&game, 1);
        let play = |_| {
            let mut tops = [1, 1, 100, 100];
            table.restart();
            while table.mover().is_some() {
                play_smallest_gap(&mut table, &mut tops);
            }
            let (left, outcome) = (table.scores()[0], game.outcome(table.history.state()).unwrap());
            assert!((1..=game.players()).all(|player| outcome.is_winner(player) == (left == 0)));
            left.into()
        };
        assert_mean((0..300).map(play), left, 0.04);
    }
}

#[test]
fn a_deal_of_hearts_scores_26_or_78() {
    let game = load("hearts", &["Length/One Deal", "Passing/None"]);
    let totals: Vec<i32> =
        endings(&game, 10_000).iter().map(|state| (1..=4).map(|player| game.score(state, player)).sum()).collect();
    assert!(totals.iter().all(|total| [26, 78].contains(total)));
    assert_mean(totals.iter().map(|&total| percent(total == 78)), 1.108, 0.015);
}

#[test]
fn a_deal_of_belote_has_162_points() {
    let game = load("belote", &["Length/One Deal", "Trump/Always Hearts"]);
    let (table, mut leaders, mut capots) = (Table::new(&game, 0), Vec::new(), Vec::new());
    for state in endings(&game, 3_000) {
        let won: Vec<_> = [1, 3].iter().flat_map(|&player| table.cards_in(&state, "Won", player)).collect();
        let points = |card: &Face| number(card, if card.name.ends_with("Hearts") { "TrumpPoints" } else { "Points" });
        let (cards, is_capot) = (won.iter().map(points).sum::<i32>(), won.len() % 32 == 0);
        let [takers, defenders] = [1, 2].map(|player| game.score(&state, player));
        // The teams score 162 between them and 20 for belote, unless a tie holds the takers' half over.
        let totals: &[i32] = if is_capot { &[252, 272] } else { &[162, 182, 81, 91, 111] };
        assert!(totals.contains(&(takers + defenders)), "{takers} and {defenders}");
        if takers > 20 && !is_capot {
            assert!(takers > defenders && [0, 10, 20, 30].contains(&(takers - cards)), "{takers} for {cards}");
        }
        // Either team is about as likely to take the last trick.
        leaders.push(f64::from(cards) + 5.0);
        capots.push(percent(is_capot));
    }
    assert_mean(leaders, 80.68, 0.2);
    assert_mean(capots, 2.27, 0.02);
}

/// A game, an option, the number of games to play, and with their errors P1's percentage of wins, P1's score and the
/// number of decisions.
type Figures = (&'static str, &'static [&'static str], usize, [Option<(f64, f64)>; 3]);

#[test]
fn the_modern_games_give_their_figures() {
    let exact = |figure| Some((figure, 0.0));
    let all: [Figures; 15] = [
        ("pig", &[], 10_000, [exact(51.2658), exact(86.835), Some((120.90, 0.005))]),
        ("oh-hell", &[], 20_000, [Some((28.96, 0.08)), Some((3.388, 0.007)), exact(18.0)]),
        ("gin-rummy", &[], 2_000, [Some((0.98, 0.09)), Some((0.49, 0.04)), Some((111.0, 0.2))]),
        ("gin-rummy", &["Hand/4"], 3_000, [Some((19.0, 0.3)), Some((3.68, 0.06)), None]),
        ("fireworks", &["Fuses/Keep the Score"], 10_000, [None, Some((1.250, 0.003)), Some((12.77, 0.02))]),
        ("fireworks", &["Colours/2"], 10_000, [None, Some((0.194, 0.002)), Some((10.99, 0.01))]),
        ("cribbage", &["Goal/One Deal"], 10_000, [Some((82.21, 0.09)), Some((12.30, 0.01)), exact(10.0)]),
        ("cribbage", &[], 1_000, [Some((55.4, 0.3)), Some((115.12, 0.08)), Some((125.20, 0.08))]),
        ("dice-solitaire", &[], 5_000, [None, Some((46.48, 0.03)), Some((30.184, 0.004))]),
        ("scopa", &[], 3_000, [Some((41.9, 0.2)), Some((2.038, 0.006)), exact(36.0)]),
        ("sixteen-cards", &[], 4_000, [Some((32.9, 0.2)), Some((1.679, 0.004)), Some((76.15, 0.08))]),
        ("sixteen-cards", &["Goal/Points"], 10_000, [Some((32.21, 0.09)), Some((5.14, 0.02)), None]),
        ("pick-and-pass", &[], 10_000, [Some((30.8, 0.1)), Some((15.34, 0.01)), exact(30.0)]),
        ("take-or-pay", &[], 10_000, [Some((29.5, 0.1)), Some((-105.45, 0.08)), Some((48.00, 0.01))]),
        ("deck-builder", &[], 2_000, [Some((44.0, 0.2)), Some((7.149, 0.009)), Some((72.98, 0.03))]),
    ];
    for (name, options, count, figures) in all {
        let game = load(name, options);
        let endings = endings(&game, count);
        let results: [Vec<f64>; 3] = [
            ranked(&game, &endings, 1.0).collect(),
            endings.iter().map(|state| game.score(state, 1).into()).collect(),
            endings.iter().map(|state| game.moves_made(state) as f64).collect(),
        ];
        println!("{name} {options:?}");
        for (results, (mean, error)) in
            results.into_iter().zip(figures).filter_map(|(all, figure)| Some((all, figure?)))
        {
            assert_mean(results, mean, error);
        }
    }
}
