//! What many games show of one version of a game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ludii_loader::{Coverage, WrittenRule};
use ludii_rs::agents::{Played, Proportion, Standings};
use ludii_rs::{LoadedGame, Report};

use super::estimate::{Estimate, Ratio};
use super::review::Review;

/// A rule is quoted by this many characters at most.
const QUOTE_LENGTH: usize = 56;

pub(super) struct Study {
    pub(super) name: String,
    /// Whether all the games that were asked for were played.
    pub(super) is_complete: bool,
    pub(super) standings: Standings,
    pub(super) scores: Vec<Ratio>,
    pub(super) length: Ratio,
    /// The number of games of each length.
    pub(super) lengths: BTreeMap<usize, u64>,
    pub(super) branching: Ratio,
    /// The share of the turns with a single move.
    pub(super) forced: Ratio,
    pub(super) most_choices: usize,
    /// For the first turn, the second and so on: the sum of their choices, and their number.
    pub(super) choices_by_turn: Vec<(u64, u64)>,
    pub(super) cut_off: u64,
    /// The games that no end rule ended, but a round of passes or an elimination.
    pub(super) unruled: u64,
    pub(super) rules: Vec<RuleUse>,
    /// In the order of the pack.
    pub(super) cards: Vec<CardUse>,
    /// Each agent, and its wins among the others.
    pub(super) skill: Vec<(String, Proportion)>,
}

pub(super) struct RuleUse {
    pub(super) rule: WrittenRule,
    pub(super) quote: String,
    /// The games in which it took effect.
    pub(super) games: u64,
}

pub(super) struct CardUse {
    pub(super) name: Arc<str>,
    pub(super) plays: u64,
    /// The games in which it was played.
    pub(super) games: u64,
    /// Among the players who played it in a game, those who won.
    pub(super) wins: Proportion,
}

/// The seats that win most and least often, and the chance of so large a gap in a fair game.
pub(super) struct Advantage {
    pub(super) best: usize,
    pub(super) worst: usize,
    pub(super) p_value: f64,
}

impl Study {
    pub(super) fn new(game: &LoadedGame, coverage: &Coverage) -> Result<Self, Report> {
        let text = game.origin().source.text();
        let rule_use =
            |rule: &WrittenRule| RuleUse { rule: rule.clone(), quote: quote(&text[rule.range.clone()]), games: 0 };
        let mut names = BTreeSet::new();
        let cards = game.layout()?.pieces.into_iter().filter(|face| face.is_card() && names.insert(face.name.clone()));
        Ok(Self {
            name: game.name().into(),
            is_complete: true,
            standings: Standings::new(game.players()),
            scores: vec![Ratio::default(); game.players()],
            length: Ratio::default(),
            lengths: BTreeMap::new(),
            branching: Ratio::default(),
            forced: Ratio::default(),
            most_choices: 0,
            choices_by_turn: Vec::new(),
            cut_off: 0,
            unruled: 0,
            rules: coverage.rules().iter().map(rule_use).collect(),
            cards: cards
                .map(|face| CardUse { name: face.name, plays: 0, games: 0, wins: Proportion::default() })
                .collect(),
            skill: Vec::new(),
        })
    }

    pub(super) fn add(&mut self, played: &Played, review: &Review) {
        self.standings.add(played);
        self.scores.iter_mut().zip(&played.scores).for_each(|(mean, &score)| mean.add(score, 1.0));
        self.add_choices(&review.choices);
        self.cut_off += u64::from(played.outcome.was_cut_off());
        self.unruled += u64::from(!review.ended_by_rule && !played.outcome.was_cut_off() && played.forfeit.is_none());
        self.rules.iter_mut().zip(&review.used).for_each(|(rule, &was_used)| rule.games += u64::from(was_used));
        let mut players_of = BTreeMap::<&str, Vec<usize>>::new();
        review.cards.iter().for_each(|(name, seat)| players_of.entry(name).or_default().push(*seat));
        for card in &mut self.cards {
            let Some(seats) = players_of.get(&*card.name) else { continue };
            (card.plays, card.games) = (card.plays + seats.len() as u64, card.games + 1);
            for &seat in BTreeSet::from_iter(seats) {
                card.wins.trials += 1;
                card.wins.hits += u64::from(played.outcome.is_winner(seat));
            }
        }
    }

    fn add_choices(&mut self, choices: &[usize]) {
        let turns = choices.len();
        self.length.add(turns as f64, 1.0);
        *self.lengths.entry(turns).or_default() += 1;
        self.branching.add(choices.iter().sum::<usize>() as f64, turns as f64);
        self.forced.add(choices.iter().filter(|&&count| count == 1).count() as f64, turns as f64);
        self.choices_by_turn.resize(turns.max(self.choices_by_turn.len()), (0, 0));
        for (&count, (sum, games)) in choices.iter().zip(&mut self.choices_by_turn) {
            (*sum, *games) = (*sum + count as u64, *games + 1);
            self.most_choices = self.most_choices.max(count);
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.standings.games()
    }

    pub(super) fn players(&self) -> usize {
        self.scores.len()
    }

    pub(super) fn share(&self, games: u64) -> Estimate {
        Estimate::share(games, self.games())
    }

    /// The wins of each seat.
    pub(super) fn wins(&self) -> impl Iterator<Item = Estimate> {
        (0..self.players()).map(|seat| self.standings.wins(seat).into())
    }

    /// What an agent without any edge would win, over all seats.
    pub(super) fn even_share(&self) -> f64 {
        self.wins().map(|wins| wins.value).sum::<f64>() / self.players() as f64
    }

    /// The two seats are picked after the fact, so the p-value is multiplied by the number of pairs.
    pub(super) fn advantage(&self) -> Option<Advantage> {
        let (players, wins) = (self.players(), |&seat: &usize| self.standings.wins(seat).hits);
        let (best, worst) = ((0..players).max_by_key(wins)?, (0..players).min_by_key(wins)?);
        let (duel, pairs) = (self.standings.head_to_head(best, worst), players * (players - 1) / 2);
        let p_value = (duel.p_value() * pairs as f64).min(1.0);
        (duel.trials > 0).then_some(Advantage { best: best + 1, worst: worst + 1, p_value })
    }

    /// The length that a share of the games do not exceed.
    pub(super) fn length_at(&self, share: f64) -> usize {
        let (wanted, mut passed) = (share * self.games() as f64, 0);
        let reached = self.lengths.iter().find(|&(_, &games)| {
            passed += games;
            passed as f64 >= wanted
        });
        reached.map_or(0, |(&length, _)| length)
    }

    /// The rules that never took effect, without those that lie inside another such.
    pub(super) fn unused(&self) -> impl Iterator<Item = &RuleUse> {
        let mut covered = 0;
        self.rules.iter().filter(move |used| {
            let is_listed = used.games == 0 && used.rule.range.end > covered;
            covered = if is_listed { used.rule.range.end } else { covered };
            is_listed
        })
    }
}

/// The start of a rule, on one line.
fn quote(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().take(QUOTE_LENGTH).collect();
    console::truncate_str(&ludii_lang::printable(&words.join(" ")), QUOTE_LENGTH, "…").into()
}
