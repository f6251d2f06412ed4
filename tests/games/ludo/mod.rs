//! Ludo against figures from a separate simulator, and move for move against a plain referee.

mod figures;
mod referee;

use ludii_rs::{Chance, LoadedGame, Random};
use referee::{Referee, Rules};

use crate::table::{Table, load};

/// Plays one random game on both sides, and tells where they first disagree.
fn compare(game: &LoadedGame, rules: &Rules, seed: u64) -> Result<(), String> {
    let (mut table, mut referee, mut chooser) = (Table::new(game, seed), Referee::new(rules), Random::stream(seed, 2));
    let seen = |table: &Table| {
        let mut pawns = table.pieces();
        let total = pawns.len();
        pawns.retain(|(label, _)| !rules.is_home(label));
        (pawns, total, table.mover(), table.ranks())
    };
    while table.mover().is_some() {
        let die = table.observe().dice[0].pips;
        let mut found: Vec<_> = table.successors().into_iter().map(|next| (seen(&next), next)).collect();
        let mut expected: Vec<_> = referee.successors(die).into_iter().map(|next| (next.seen(), next)).collect();
        found.sort_by(|a, b| a.0.0.cmp(&b.0.0));
        expected.sort_by(|a, b| a.0.0.cmp(&b.0.0));
        if !found.iter().map(|next| &next.0).eq(expected.iter().map(|next| &next.0)) {
            return Err(format!(
                "seed {seed}, move {}, die {die}\n    from {:?}\n   found {:?}\nexpected {:?}",
                table.moves_made(),
                seen(&table),
                found.iter().map(|next| &next.0).collect::<Vec<_>>(),
                expected.iter().map(|next| &next.0).collect::<Vec<_>>(),
            ));
        }
        let index = chooser.below(found.len() as u32) as usize;
        (table, referee) = (found.swap_remove(index).1, expected.swap_remove(index).1);
    }
    Ok(())
}

fn assert_agreement(options: &[&str], seeds: std::ops::Range<u64>) {
    let (game, rules) = (load("ludo", options), Rules::new(options));
    for seed in seeds {
        compare(&game, &rules, seed).unwrap_or_else(|difference| panic!("{options:?}, {difference}"));
    }
}

#[test]
fn the_default_game_follows_the_rules() {
    assert_agreement(&[], 0..10);
}

/// The games that agree with the option's rules must contradict the default ones, or they never met the option.
#[test]
fn each_option_changes_the_game_as_it_says() {
    const SEEDS: std::ops::Range<u64> = 0..4;
    let default_rules = Rules::new(&[]);
    for category in load("ludo", &[]).options() {
        for item in category.items.iter().filter(|item| item.path != category.chosen_item().path) {
            let options = [item.path.as_str()];
            assert_agreement(&options, SEEDS);
            let game = load("ludo", &options);
            assert!(SEEDS.into_iter().any(|seed| compare(&game, &default_rules, seed).is_err()), "{options:?}");
        }
    }
}

#[test]
fn options_work_in_combination() {
    let (game, mut random) = (load("ludo", &[]), Random::new(1));
    for seed in 0..60 {
        let options: Vec<_> = (game.options().iter())
            .map(|category| category.items[random.below(category.items.len() as u32) as usize].path.as_str())
            .collect();
        assert_agreement(&options, seed..seed + 1);
    }
}

#[test]
fn every_house_rule_works_at_once_on_both_boards() {
    let house_rules = [
        "Safe Squares/Starts and Stars",
        "Entry Roll/1 or 6",
        "Entering/Optional",
        "Three Sixes/End the Turn",
        "Jumping in the Goal/Allowed",
        "Three Tries/On",
        "Blockades/On",
        "Bonus Steps/20 and 10",
        "First Player/Highest Roll",
        "Ending/All Places",
    ];
    for board in ["Board/Classic", "Board/English"] {
        assert_agreement(&[&house_rules[..], &[board]].concat(), 0..4);
    }
}
