//! Nothing that a player is shown depends on what is hidden from them, in any shipped game with any option.

use ludii_rs::view::Viewer;
use ludii_rs::{Chance, LoadedGame, State};

use crate::table::{Table, card_games, examples, inventory, load, moves_of, sound};

/// The moves of a game that are looked at.
const MOVES: usize = 240;

/// All that a player is shown of a position: the observation, and their moves in order, with keys and labels.
fn shown(game: &LoadedGame, state: &State, player: usize) -> impl PartialEq + std::fmt::Debug {
    let (viewer, moves) = (Viewer::Player(player), moves_of(game, state));
    let offer = (game.mover(state) == Some(player)).then(|| {
        let keys: Vec<_> = moves.iter().map(|listed| (game.move_key(listed), listed.signature())).collect();
        (keys, game.choices(state, &moves, viewer))
    });
    (sound(game, game.observe(state, viewer)), offer)
}

/// Resamples at every `stride`th move, and gives the share of the samples that differ from the truth.
fn check(game: &LoadedGame, title: &str, seed: u64, stride: u32) -> f64 {
    let mut table = Table::new(game, seed);
    let (pack, mut differ) = (inventory(game, table.history.state()), Vec::new());
    for made in 0..MOVES {
        let truth = table.history.state().clone();
        assert_eq!(inventory(game, &truth), pack, "{title}, seed {seed}, move {made}");
        let is_checked = made == 0 || table.random.below(stride) == 0;
        for player in (1..=game.players()).filter(|_| is_checked) {
            for sample in table.samples(player, 2, seed) {
                let place = format!("{title}, seed {seed}, move {made}, P{player}");
                assert_eq!(shown(game, &sample, player), shown(game, &truth, player), "{place}");
                assert_eq!(inventory(game, &sample), pack, "{place}");
                differ.push(game.key(&sample) != game.key(&truth));
            }
        }
        if table.step().is_none() {
            break;
        }
    }
    differ.iter().filter(|&&differs| differs).count() as f64 / differ.len() as f64
}

#[test]
fn resampling_changes_nothing_that_a_player_is_shown() {
    for name in card_games() {
        let game = load(name, &[]);
        let differ: f64 = (0..3).map(|seed| check(&game, name, seed, 6)).sum::<f64>() / 3.0;
        assert!(differ > 0.15, "only {differ} of the samples of {name} differ from the truth");
    }
}

#[test]
fn nor_does_it_in_the_examples() {
    for (name, game) in examples() {
        (0..2).for_each(|seed| _ = check(&game, &name, seed, 12));
    }
}

#[test]
fn nor_does_it_with_any_option() {
    for name in card_games() {
        for category in load(name, &[]).options() {
            let items = category.items.iter().enumerate().filter(|&(index, _)| index != category.default);
            // The first and the last stand for a long list, such as that of the numbers of players.
            for (index, item) in items.filter(|&(index, _)| index < 3 || index + 1 == category.items.len()) {
                check(&load(name, &[&item.path]), &format!("{name} with {}", item.path), index as u64, 40);
            }
        }
    }
}

#[test]
fn a_history_plays_as_a_plain_state_does() {
    for name in card_games() {
        let game = load(name, &[]);
        let mut table = Table::new(&game, 5);
        let mut random = ludii_rs::Random::new(5);
        let mut state = sound(&game, game.start(&mut random));
        while table.mover().is_some() && table.history.moves() < MOVES {
            let (moves, index) = (moves_of(&game, &state), table.history.moves() % table.moves().len());
            sound(&game, game.apply(&mut state, moves.get(index).unwrap(), &mut random));
            table.apply(index);
            assert_eq!(game.key(&state), game.key(table.history.state()), "{name}");
        }
    }
}

#[test]
fn each_game_opens_with_the_right_cards_in_sight() {
    let in_sight = [
        ("war", 0),
        ("briscola", 4),
        ("five-alive", 10),
        ("the-game", 7),
        ("simplified-uno", 5),
        ("uno", 8),
        ("skyjo", 1),
        ("hearts", 13),
        ("belote", 6),
        ("kuhn-poker", 1),
        ("leduc-poker", 1),
        ("texas-holdem", 2),
        ("monty-hall", 0),
        ("spell-duel", 4),
    ];
    for (name, count) in in_sight {
        let seen = Table::new(&load(name, &[]), 1).observe(Viewer::Player(1));
        assert_eq!(seen.sites.values().flatten().filter(|piece| piece.face.is_some()).count(), count, "{name}");
    }
}

#[test]
fn a_passed_card_is_known_to_giver_and_receiver_alone() {
    let game = load("hearts", &[]);
    let passing = |first: usize| {
        let mut table = Table::new(&game, 1);
        let label = table.game.move_labels(table.history.state(), &table.moves(), Viewer::Player(3)).swap_remove(first);
        assert_eq!(label, "a secret move");
        table.apply(first);
        (1..4).for_each(|_| table.apply(table.moves().len() - 1));
        table
    };
    let (one, other) = (passing(5), passing(6));
    let same_key = |player| one.history.information_key(player) == other.history.information_key(player);
    assert_eq!([1, 2, 3, 4].map(same_key), [false, false, true, true]);
    assert_eq!(one.history.events(&game, Viewer::Player(3), 0), other.history.events(&game, Viewer::Player(3), 0));
    assert_eq!([1, 3].map(|player| one.seen_by(player, "Hand", 2).matches('?').count()), [10, 13]);
}

#[test]
fn the_turned_trump_stays_known_in_a_hand() {
    let game = load("briscola", &[]);
    let mut table = Table::new(&game, 1);
    let trump = table.cards("Stock", 0)[0].name.to_string();
    while !table.cards("Stock", 0).is_empty() {
        table.step();
    }
    let (leader, holder) = (table.mover().unwrap(), 3 - table.mover().unwrap());
    assert_eq!(table.seen_by(leader, "Hand", holder), format!("{trump},?,?"));
}
