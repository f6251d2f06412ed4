//! A study as a row of JSON or CSV.

use serde_json::{Value, json};

use super::estimate::Estimate;
use super::study::{CardUse, RuleUse, Study};

/// The fields of a row that go into a CSV file.
pub(super) const COLUMNS: &[&str] = &[
    "path",
    "variant",
    "game",
    "players",
    "agent",
    "seed",
    "games",
    "complete",
    "wins",
    "win_intervals",
    "best_seat",
    "seat_p_value",
    "draws",
    "truncated",
    "mean_scores",
    "mean_moves",
    "mean_moves_interval",
    "median_moves",
    "branching",
    "forced",
    "skill_agents",
    "skill_wins",
    "unused_lines",
    "error",
];

pub(super) fn figures(study: &Study) -> Value {
    let (advantage, length, branching) = (study.advantage(), study.length.estimate(), study.branching.estimate());
    let place = |used: &RuleUse| json!({"line": used.rule.location.line, "column": used.rule.location.column, "text": used.quote});
    let rule = |used: &RuleUse| {
        let (mut row, share) = (place(used), study.share(used.games));
        (row["share"], row["interval"]) = (share.value.into(), json!(share.interval()));
        row
    };
    let rules =
        |is_ending| study.rules.iter().filter(|used| used.rule.is_ending == is_ending).map(rule).collect::<Value>();
    let card = |card: &CardUse| {
        let wins = (card.wins.trials > 0).then(|| Estimate::from(card.wins));
        json!({
            "name": *card.name,
            "plays": card.plays as f64 / study.games() as f64,
            "play_rate": study.share(card.games).value,
            "play_interval": study.share(card.games).interval(),
            "win_rate": wins.map(|wins| wins.value),
            "win_interval": wins.map(Estimate::interval),
        })
    };
    let skill = || study.skill.iter();
    json!({
        "game": study.name,
        "players": study.players(),
        "games": study.games(),
        "complete": study.is_complete,
        "wins": Vec::from_iter(study.wins().map(|wins| wins.value)),
        "win_intervals": Vec::from_iter(study.wins().map(Estimate::interval)),
        "best_seat": advantage.as_ref().map(|advantage| advantage.best),
        "seat_p_value": advantage.map(|advantage| advantage.p_value),
        "draws": study.standings.draws().share(),
        "draws_interval": study.standings.draws().interval(),
        "truncated": study.share(study.cut_off).value,
        "ended_without_rule": study.share(study.unruled).value,
        "forfeits": study.standings.forfeits().map(|(.., games)| games).sum::<u64>(),
        "mean_scores": Vec::from_iter(study.scores.iter().map(|score| score.estimate().value)),
        "mean_moves": length.value,
        "mean_moves_interval": length.interval(),
        "median_moves": study.length_at(0.5),
        "lengths": Vec::from_iter(&study.lengths),
        "branching": branching.value,
        "branching_interval": branching.interval(),
        "max_branching": study.most_choices,
        "forced": study.forced.estimate().value,
        "skill_agents": Vec::from_iter(skill().map(|(agent, _)| agent)),
        "skill_games": Vec::from_iter(skill().map(|(_, wins)| wins.trials)),
        "skill_wins": Vec::from_iter(skill().map(|(_, wins)| wins.share())),
        "skill_intervals": Vec::from_iter(skill().map(|(_, wins)| wins.interval())),
        "end_rules": rules(true),
        "move_rules": rules(false),
        "unused_rules": study.unused().map(place).collect::<Value>(),
        "unused_lines": Vec::from_iter(study.unused().map(|used| used.rule.location.line)),
        "cards": study.cards.iter().map(card).collect::<Value>(),
    })
}
