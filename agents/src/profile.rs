//! What a few random games show of a game. It is the same on every run.

use rustc_hash::FxHashSet;
use statrs::statistics::Statistics;

use crate::outcome::PerPlayer;
use crate::search::alphabeta::{Captures, Tactics};
use crate::search::{Goal, HORIZONS};
use crate::worlds::pick;
use crate::{Advice, Outcome, Random, Result, Watched};

const GAMES: u64 = 3;
/// A game is cut short after this many moves, or this much work.
const MAX_MOVES: usize = 1_500;
const MAX_WORK: f64 = 4e6;
const MOVES_IN_A_SAMPLE: f64 = 96.0;
/// A shared win is worth this many standard deviations of the score, and at least as many points.
const BONUS: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Profile {
    pub(crate) players: usize,
    pub(crate) goal: Goal,
    pub(crate) tactics: Tactics,
    pub(crate) costs: Costs,
    pub(crate) is_simultaneous: bool,
    /// Whether there are just two sides, which play against each other.
    pub(crate) is_duel: bool,
    /// Whether there are many moves, which get used up and are seldom made twice, as where stones fill a board.
    pub(crate) fills_up: bool,
    /// The number of moves in a game, if that is much the same each time.
    pub(crate) usual_length: Option<f32>,
    /// A rough estimate of the number of ways in which a game can go.
    pub(crate) lines_of_play: f64,
}

/// Means over the positions. Work is counted in units of about a nanosecond, without a clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Costs {
    pub(crate) listing: f64,
    /// To copy a position and make a move.
    pub(crate) applying: f64,
    /// For a move of a playout.
    pub(crate) drawing: f64,
    pub(crate) judging: f64,
    /// The bytes of a position.
    pub(crate) size: f64,
    pub(crate) moves: f64,
    /// The number of moves in a game, or in as much of it as was played.
    pub(crate) length: f64,
    /// The same for a deal. A game without deals is one.
    pub(crate) deal: f64,
}

impl Costs {
    /// The work for a position of alpha-beta search.
    pub(crate) fn position(&self) -> f64 {
        self.applying + self.judging
    }

    /// The work for a sample of what is hidden, which plays the latest moves again and looks at each position.
    pub(crate) fn sample(&self) -> f64 {
        (self.deal / 2.0).min(MOVES_IN_A_SAMPLE) * (self.listing + self.applying + self.size) / 2.0
    }

    /// The work for an iteration of a Monte Carlo search.
    pub(crate) fn iteration(&self, is_cut: bool) -> f64 {
        let in_tree = self.listing + 3.0 * self.applying + 30.0 * self.moves;
        let (horizon, judgements) = (HORIZONS[HORIZONS.len() - 1] as f64, HORIZONS.len() as f64);
        in_tree
            + if is_cut {
                (0.7 * self.deal).min(horizon) * self.drawing + judgements * self.position()
            } else {
                0.7 * self.length * self.drawing
            }
    }
}

/// Counts over all the positions.
#[derive(Default)]
struct Counts {
    positions: f64,
    deals: f64,
    costs: Costs,
    /// The positions with a capture, and those of them that have another move too.
    captures: [u32; 2],
    within_turn: f64,
    repeated: f64,
    /// The sums over the games of the numbers of first and of last moves.
    first_and_last: [f64; 2],
    has_draws_that_count: bool,
}

impl Profile {
    pub(crate) fn of<G: Advice>(game: &G) -> Result<Self> {
        let (mut profile, mut counts, mut endings) =
            (Self { players: game.players(), ..Self::default() }, Counts::default(), Vec::new());
        let (mut teams, mut lengths) = (FxHashSet::default(), Vec::new());
        for number in 0..GAMES {
            let state = profile.play(game, &mut Random::new(number), &mut counts)?;
            lengths.push(if game.mover(&state).is_none() { game.moves_made(&state) as f64 } else { f64::NAN });
            teams.extend((1..=game.players()).map(|player| game.team(&state, player)));
            let scores = PerPlayer::from_iter((1..=game.players()).map(|player| game.score(&state, player)));
            endings.extend(game.outcome(&state).map(|outcome| (outcome, scores)));
        }
        let (sums, captures, positions) = (counts.costs, counts.captures, counts.positions.max(1.0));
        let [listing, applying, drawing, judging, size, moves] =
            [sums.listing, sums.applying, sums.drawing, sums.judging, sums.size, sums.moves]
                .map(|sum| (sum / positions).max(1.0));
        let [length, deal] = [GAMES as f64, GAMES as f64 + counts.deals].map(|count| positions / count);
        profile.costs = Costs { listing, applying, drawing, judging, size, moves, length, deal };
        profile.goal = if game.score_sign().is_some() { goal_of(&endings, teams.len() == 1) } else { Goal::Rank };
        let (length, deviation) = ((&lengths).mean(), lengths.population_std_dev());
        profile.usual_length = (deviation < 0.06 * length).then_some(length as f32);
        profile.is_duel = teams.len() == 2 && !profile.goal.is_shared();
        let is_used_up = counts.first_and_last[1] < 0.4 * counts.first_and_last[0] && counts.repeated < 0.3 * positions;
        profile.fills_up = is_used_up && moves > 20.0 && counts.within_turn < 0.1 * positions && captures[0] == 0;
        profile.tactics = Tactics {
            rolls_ahead: !counts.has_draws_that_count,
            captures: match captures {
                [0, _] => Captures::None,
                [all, optional] if 10 * optional < all => Captures::Compulsory,
                _ => Captures::Optional,
            },
            has_long_turns: counts.within_turn > 0.3 * positions,
            positions_per_listing: (listing / profile.costs.position()).round() as u64,
            ..profile.tactics
        };
        Ok(profile)
    }

    /// Plays one game, and gives the position that it has got to.
    fn play<G: Advice>(&mut self, game: &G, random: &mut Random, counts: &mut Counts) -> Result<G::State> {
        let (mut chance, mut moves, mut made) = (Watched::new(random), G::Moves::default(), FxHashSet::default());
        let (mut state, mut measurer, mut work) = (game.start(&mut chance)?, game.measurer(), 0.0);
        let (mut lines, mut first_and_last) = (chance.ways, [0.0; 2]);
        for _ in 0..MAX_MOVES {
            let count = game.legal_moves(&state, &mut moves)?;
            if count == 0 || work > MAX_WORK {
                break;
            }
            let (index, before) = (pick(count, chance.random), state.clone());
            work += counts.note(game, (&state, &moves), count, index)?;
            counts.repeated +=
                f64::from(!made.insert((game.mover(&state), game.move_signature(&state, &moves, index))));
            chance.ways = 1.0;
            game.apply(&mut state, &moves, index, &mut chance)?;
            counts.deals += f64::from(game.deals(&before) != game.deals(&state));
            counts.within_turn += f64::from(game.is_same_turn(&before, &state));
            if chance.has_drawn() && !game.is_same_turn(&before, &state) {
                let mut other = before.clone();
                game.apply(&mut other, &moves, index, chance.random)?;
                let terms = measurer.measure(&state)?.to_vec();
                counts.has_draws_that_count |= terms != measurer.measure(&other)?
                    || game.is_same_turn(&before, &other)
                    || game.outcome(&state) != game.outcome(&other);
            }
            self.tactics.has_chance |= chance.has_drawn();
            self.is_simultaneous |= game.has_sealed_moves(&state);
            first_and_last = [if first_and_last[0] == 0.0 { count as f64 } else { first_and_last[0] }, count as f64];
            lines *= count as f64 * chance.ways;
        }
        counts.first_and_last = [0, 1].map(|nth| counts.first_and_last[nth] + first_and_last[nth]);
        self.lines_of_play += lines / GAMES as f64;
        Ok(state)
    }
}

impl Counts {
    /// Notes a position with `count` moves, of which one is about to be made, and gives the work of that.
    fn note<G: Advice>(
        &mut self,
        game: &G,
        (state, moves): (&G::State, &G::Moves),
        count: usize,
        index: usize,
    ) -> Result<f64> {
        let effort = game.effort(state, moves, index)?;
        let (costs, copying) = (&mut self.costs, game.bytes(state) as f64 / 40.0);
        costs.listing += effort.listing as f64 + copying + 10.0 * count as f64;
        costs.applying += effort.applying as f64 + copying + 90.0;
        costs.drawing += effort.drawing as f64 + 50.0;
        costs.judging += 1.2 * effort.measuring as f64;
        costs.size += game.bytes(state) as f64;
        costs.moves += count as f64;
        let captures = (0..count).filter(|&index| game.spoils(state, moves, index) > 0.0).count();
        self.captures[0] += u32::from(captures > 0);
        self.captures[1] += u32::from(captures > 0 && captures < count);
        self.positions += 1.0;
        Ok((effort.listing + effort.applying) as f64)
    }
}

/// What a game with scores is about, to judge by some outcomes and their scores.
fn goal_of(endings: &[(Outcome, PerPlayer)], is_one_team: bool) -> Goal {
    let is_shared = |(outcome, _): &(Outcome, _)| {
        let utilities = || (1..=outcome.ranks().len()).map(|player| outcome.utility(player));
        utilities().all(|utility| utility == 1.0) || utilities().all(|utility| utility == 0.0)
    };
    let is_paid = |(_, scores): &(_, PerPlayer)| scores.iter().any(|&score| score != 0.0);
    let is_balanced = |(outcome, scores): &(Outcome, PerPlayer)| {
        let players = || scores.iter().zip(outcome.ranks());
        let is_ranked_by_score = players().all(|one| players().all(|other| (one.0 > other.0) == (one.1 < other.1)));
        scores.iter().sum::<f64>() == 0.0 && is_ranked_by_score
    };
    if is_one_team || !endings.is_empty() && endings.iter().all(is_shared) {
        let is_always_won = !endings.is_empty() && endings.iter().all(|(outcome, _)| outcome.utility(1) == 1.0);
        let deviation = endings.iter().map(|(_, scores)| scores[0]).population_std_dev().max(1.0);
        Goal::Score { bonus: if is_always_won { 0.0 } else { BONUS * deviation } }
    } else if endings.iter().any(is_paid) && endings.iter().all(is_balanced) {
        Goal::Chips
    } else {
        Goal::Rank
    }
}
