//! The shipped games follow their rules. Each test plays at random, and checks every move against a model of its own.

use ludii_rs::view::Face;

use crate::table::{Table, assert_mean, attribute, inventory, load, number};

/// Calls `check` with the table before each move of some games, the move's label, and the table after it.
fn each_move(name: &str, options: &[&str], games: u64, mut check: impl FnMut(&Table, &str, &Table)) {
    let game = load(name, options);
    let mut table = Table::new(&game, 1);
    for _ in 0..games {
        table.restart();
        let mut before = table.clone();
        while let Some(label) = table.step() {
            check(&before, &label, &table);
            before = table.clone();
        }
    }
}

/// The sorted labels of the moves that play some cards. Equal cards make one move.
fn plays<'a>(cards: impl IntoIterator<Item = &'a Face>) -> Vec<String> {
    let mut labels = sorted(cards.into_iter().map(|card| format!("play {}", card.name)));
    labels.dedup();
    labels
}

fn sorted(labels: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut labels: Vec<_> = labels.into_iter().collect();
    labels.sort();
    labels
}

fn sizes(table: &Table, zone: &str) -> Vec<i32> {
    (1..=table.game.players()).map(|player| table.cards(zone, player).len() as i32).collect()
}

#[test]
fn the_packs_are_the_published_ones() {
    for (name, size, worth) in [
        ("uno", 108, Some(("Points", 1_240))),
        ("skyjo", 150, Some(("Value", 760))),
        ("five-alive", 77, None),
        ("the-game", 98, Some(("Value", 4_949))),
    ] {
        let game = load(name, &[]);
        let table = Table::new(&game, 1);
        assert_eq!(inventory(&game, table.history.state()).len(), size);
        let cards =
            table.observe(ludii_rs::view::Viewer::Referee).sites.into_values().flatten().filter_map(|piece| piece.face);
        worth
            .into_iter()
            .zip([cards])
            .for_each(|((name, total), cards)| assert_eq!(cards.map(|card| number(&card, name)).sum::<i32>(), total));
    }
}

#[test]
fn five_alive_keeps_its_total_and_its_lives() {
    let mut effects = std::collections::BTreeSet::new();
    let lives = |table: &Table| [1, 2, 3, 4].map(|player| table.count(&format!("Lives of P{player}")));
    each_move("five-alive", &["Players/4"], 12, |before, label, after| {
        let total = |table: &Table| table.counter("Pot").unwrap().parse::<i32>().unwrap();
        let (mover, hands) = (before.mover().unwrap(), sizes(before, "Hand"));
        let hand = before.cards("Hand", mover);
        let legal =
            plays(hand.iter().filter(|card| card.name.parse().map_or(true, |value: i32| total(before) + value <= 21)));
        assert_eq!(sorted(before.labels()), if legal.is_empty() { vec!["Lose a life".into()] } else { legal });
        let card = label.strip_prefix("play ");
        let zeros = |player| before.cards("Hand", player).iter().filter(|card| &*card.name == "0").count() as i32;
        let is_emptied =
            |player: usize| card == Some("Bomb") && player != mover && hands[player - 1] == 1 && zeros(player) == 1;
        if (1..=4).any(is_emptied) {
            return;
        }
        let goes_out = card.is_some() && hand.len() == 1;
        for (player, (lives, left)) in (1..).zip(lives(before).into_iter().zip(lives(after))) {
            let loses =
                if player == mover { card.is_none() } else { goes_out || (card == Some("Bomb") && zeros(player) == 0) };
            assert_eq!(left, lives - i32::from(loses && lives > 0), "{label}");
            let drawn =
                card.and_then(|card| card.strip_prefix("Draw ")?.parse().ok()).filter(|_| player != mover && !goes_out);
            drawn
                .into_iter()
                .filter(|_| lives > 0)
                .for_each(|drawn: i32| assert_eq!(sizes(after, "Hand")[player - 1], hands[player - 1] + drawn));
        }
        let expected = match card {
            Some(card) if !goes_out && !["Bomb", "Redeal"].contains(&card) => {
                card.strip_prefix('=').map_or(total(before) + card.parse().unwrap_or(0), |value| value.parse().unwrap())
            }
            _ => 0,
        };
        assert!(after.mover().is_none() || total(after) == expected, "{label}");
        assert!(after.mover().is_none_or(|mover| lives(after)[mover - 1] > 0));
        effects.insert(label.to_owned());
    });
    assert_eq!(effects.len(), 8 + 10 + 1);
}

#[test]
fn hearts_allows_the_right_cards() {
    each_move("hearts", &["Length/One Deal"], 15, |before, label, _| {
        if label.starts_with("Pass") {
            return;
        }
        let (hand, trick) = (before.cards("Hand", before.mover().unwrap()), before.cards("Trick", 0));
        let is_heart = |card: &Face| card.name.ends_with("Hearts");
        let is_broken = (1..=4).any(|player| before.cards("Won", player).iter().any(is_heart));
        let allowed = |card: &&Face| match (trick.first().map(|led| attribute(led, "Suit")), hand.len()) {
            (None, 13) => &*card.name == "2 Clubs",
            (None, _) => is_broken || !is_heart(card),
            (Some(led), _) if hand.iter().any(|card| attribute(card, "Suit") == led) => attribute(card, "Suit") == led,
            (_, held) => held < 13 || !(is_heart(card) || &*card.name == "Queen Spades"),
        };
        let legal = plays(hand.iter().filter(allowed));
        assert_eq!(sorted(before.labels()), if legal.is_empty() { plays(&hand) } else { legal });
    });
}

#[test]
fn hearts_passes_left_right_across_and_not_at_all() {
    let (mut received, mut deals, mut gift) = (Vec::new(), 0, String::new());
    each_move("hearts", &[], 1, |before, label, after| {
        deals += usize::from(label == "play 2 Clubs");
        if let Some(cards) = label.strip_prefix("Pass ").filter(|_| before.mover() == Some(1)) {
            gift = cards.split(", ").next().unwrap().to_owned();
        }
        if label.starts_with("Pass") && before.mover() == Some(4) {
            let holds = |&player: &usize| after.cards("Hand", player).iter().any(|card| *card.name == gift);
            received.push((deals, (1..=4).find(holds).unwrap()));
        }
    });
    assert_eq!(received[..4], [(0, 2), (1, 4), (2, 3), (4, 2)]);
}

#[test]
fn belote_makes_players_follow_trump_and_overtrump() {
    each_move("belote", &["Length/One Deal"], 40, |before, label, _| {
        let (hand, trick) = (before.cards("Hand", before.mover().unwrap()), before.cards("Trick", 0));
        let Some(led) = trick.first().filter(|_| label.starts_with("play")).map(|card| attribute(card, "Suit")) else {
            return;
        };
        let trump = before.counter("Trump").unwrap();
        let strength = |card: &Face| match attribute(card, "Suit") {
            suit if suit == trump => 100 + number(card, "TrumpPower"),
            suit => number(card, "Power") * i32::from(suit == led),
        };
        let best = trick.iter().map(strength).max().unwrap();
        let partner_wins = trick.len() >= 2 && strength(&trick[trick.len() - 2]) == best;
        let of = |suit: &str| hand.iter().filter(|card| attribute(card, "Suit") == suit).collect::<Vec<_>>();
        let higher: Vec<_> = of(&trump).into_iter().filter(|card| strength(card) > best).collect();
        let legal = match (of(&led), of(&trump)) {
            (following, _) if !following.is_empty() && led != trump => following,
            (following, trumps) if trumps.is_empty() || (following.is_empty() && partner_wins) => hand.iter().collect(),
            (_, trumps) if higher.is_empty() => trumps,
            _ => higher,
        };
        assert_eq!(sorted(before.labels()), plays(legal));
    });
}

#[test]
fn uno_allows_matching_cards_and_makes_players_draw() {
    let mut challenges = [0, 0];
    each_move("uno", &["Players/3", "Length/One Deal", "Calls/Automatic"], 3, |before, label, after| {
        let (mover, pile) = (before.mover().unwrap(), before.cards("Pile", 0));
        let gains: Vec<_> =
            sizes(after, "Hand").iter().zip(sizes(before, "Hand")).map(|(now, then)| now - then).collect();
        let has_cards = before.cards("Stock", 0).len() + pile.len() > 6;
        if label == "Challenge" && has_cards {
            let was_guilty = after.mover() == Some(mover);
            assert_eq!((gains[mover - 1], gains.iter().sum()), if was_guilty { (0, 4) } else { (6, 6) });
            let is_shown = |player| after.news(player).iter().any(|line| line.contains("shows"));
            assert!((1..=3).all(|player| is_shown(player) == (player == mover)));
            challenges[usize::from(was_guilty)] += 1;
        } else if let Some(owed) = label.strip_prefix("Take ").filter(|_| has_cards) {
            assert_eq!((gains[mover - 1].to_string(), after.mover() == Some(mover)), (owed.into(), false));
        } else if label.starts_with("play") {
            let (drawn, colour) = (before.cards("Drawn", mover), before.counter("Color").unwrap());
            let hand = if drawn.is_empty() { before.cards("Hand", mover) } else { drawn };
            let fits = |card: &&Face| {
                ["", &colour].contains(&&*attribute(card, "Color"))
                    || attribute(card, "Symbol") == attribute(pile.last().unwrap(), "Symbol")
            };
            assert_eq!(
                sorted(before.labels().into_iter().filter(|label| label.starts_with("play"))),
                plays(hand.iter().filter(fits))
            );
        }
        if after.mover().is_none() {
            let points: i32 =
                (1..=3).flat_map(|player| after.cards("Hand", player)).map(|card| number(&card, "Points")).sum();
            assert_eq!(after.scores()[mover - 1], points);
        }
    });
    assert!(challenges.iter().all(|&count| count > 0), "{challenges:?}");
}

#[test]
fn skyjo_clears_columns_and_doubles_a_closer_who_is_not_lowest() {
    let (mut closer, mut cleared, mut dealt) = (None, 0, Vec::new());
    each_move("skyjo", &["Players/3", "Length/One Round"], 40, |before, _, after| {
        let sum = |player| after.cards("Grid", player).iter().map(|card| number(card, "Value")).sum::<i32>();
        if before.history.moves() == 0 {
            closer = None;
            dealt.extend((1..=3).map(|player| f64::from(sum(player))));
        }
        assert!(sizes(after, "Grid").iter().all(|size| size % 3 == 0));
        closer = closer.or((1..=3).find(|&player| !after.seen_by(0, "Grid", player).contains('?')));
        if after.mover().is_none() {
            let closer = closer.unwrap();
            assert_eq!(before.mover().unwrap() % 3 + 1, closer);
            let is_doubled = sum(closer) > 0 && (1..=3).any(|other| other != closer && sum(other) <= sum(closer));
            assert_eq!(
                after.scores(),
                [1, 2, 3].map(|player| sum(player) * (1 + i32::from(player == closer && is_doubled)))
            );
            cleared += 36 - sizes(after, "Grid").iter().sum::<i32>();
        }
    });
    assert!(cleared > 0);
    assert_mean(dealt, 60.8, 0.0);
}

#[test]
fn holdem_conserves_chips_and_keeps_to_the_stacks() {
    let mut all_in = 0;
    each_move("texas-holdem", &["Players/4", "Hands/10", "Chips/20"], 30, |_, _, after| {
        let (scores, pot) = (after.scores(), after.counter("Pot").unwrap().parse::<i32>().unwrap());
        assert_eq!(scores.iter().sum::<i32>() + pot, 0);
        assert!(scores.iter().all(|&score| score >= -20) && after.mover().is_none_or(|mover| scores[mover - 1] > -20));
        all_in += scores.iter().filter(|&&score| score == -20).count();
    });
    assert!(all_in > 0);
}

#[test]
fn holdem_is_played_in_the_right_order() {
    let line = |players, words: &str| {
        let game = load("texas-holdem", &[players]);
        let mut table = Table::new(&game, 1);
        let turn = |word| {
            let turn = format!("P{}/{}", table.mover().unwrap(), table.cards("Board", 0).len());
            table.play(word);
            turn
        };
        (words.split(',').map(turn).collect::<Vec<_>>().join(" "), table.labels().join(","))
    };
    assert_eq!(line("Players/2", "Call 1,Check,Check,Check"), ("P1/0 P2/0 P2/3 P1/3".into(), "Check,Bet 4".into()));
    assert_eq!(line("Players/3", "Raise 4,Raise 5,Raise 6"), ("P3/0 P1/0 P2/0".into(), "Fold,Call 4".into()));
    assert_eq!(line("Players/3", "Call,Fold,Check,Bet 2").0, "P3/0 P1/0 P2/0 P2/3");
}

/// The declarations of a hand of Belote, each as what it is compared by and what it scores.
fn declarations(hand: &[Face]) -> Vec<([i32; 4], i32)> {
    let count = |rank| hand.iter().filter(|card| number(card, "Rank") == rank).count();
    let fours = [(9, 150, 0), (10, 100, 3), (11, 200, 0), (12, 100, 1), (13, 100, 2), (14, 100, 4)];
    let mut found: Vec<_> = fours
        .iter()
        .filter(|four| count(four.0) == 4)
        .map(|&(_, points, order)| ([1, points, order, 0], points))
        .collect();
    for suit in ["Clubs", "Diamonds", "Spades", "Hearts"] {
        let ranks = hand.iter().filter(|card| card.name.ends_with(suit)).map(|card| number(card, "Rank"));
        let ranks: Vec<_> = ranks.filter(|&rank| rank < 9 || count(rank) < 4).collect();
        for run in ranks.chunk_by(|low, high| low + 1 == *high).filter(|run| run.len() >= 3) {
            let order = [0, run.len().min(5) as i32, run[run.len() - 1], (suit == "Hearts").into()];
            found.push((order, [20, 50, 100, 100, 100, 120][run.len() - 3]));
        }
    }
    found
}

#[test]
fn only_the_team_with_the_best_declaration_scores_any() {
    let game =
        load("belote", &["Length/One Deal", "Trump/Always Hearts", "Declarations/Fours and Runs", "A Tie/Fails"]);
    let (mut table, mut amounts) = (Table::new(&game, 1), std::collections::BTreeSet::new());
    for _ in 0..300 {
        table.restart();
        let hands = [1, 2, 3, 4].map(|player| table.cards("Hand", player));
        let teams = [0, 1].map(|team| [declarations(&hands[team]), declarations(&hands[team + 2])].concat());
        let best = |team: usize| teams[team].iter().map(|declaration| declaration.0).max();
        let winners = (0..2).filter(|&team| best(team) > best(1 - team));
        let declared: i32 = winners.flat_map(|team| &teams[team]).map(|declaration| declaration.1).sum();
        let honours = |hand: &Vec<Face>| {
            hand.iter().filter(|card| ["King Hearts", "Queen Hearts"].contains(&&*card.name)).count()
        };
        let belote = if hands.iter().any(|hand| honours(hand) == 2) { 20 } else { 0 };
        while table.step().is_some() {}
        let tricks =
            if (table.cards("Won", 1).len() + table.cards("Won", 3).len()).is_multiple_of(32) { 252 } else { 162 };
        assert_eq!(table.scores()[0] + table.scores()[1], tricks + belote + declared);
        amounts.insert(declared);
    }
    assert!(amounts.len() > 5, "{amounts:?}");
}

#[test]
fn the_trump_seven_is_swapped_for_the_turned_card() {
    let mut swaps = 0;
    each_move("briscola", &["Swap/Seven"], 60, |before, label, after| {
        if label == "Swap" {
            let (mover, seven) = (before.mover().unwrap(), format!("7 {}", before.counter("Trump").unwrap()));
            assert!(after.cards("Hand", mover).contains(&before.cards("Stock", 0)[0]) && after.mover() == Some(mover));
            assert!(after.seen_by(3 - mover, "Stock", 0).starts_with(&seven));
            swaps += 1;
        }
    });
    assert!(swaps > 0);
}
