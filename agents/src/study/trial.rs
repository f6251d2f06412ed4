//! Lets the searches play each other, to find the one that suits a game of two sides.

use super::{Findings, Search, Strength};
use crate::profile::Profile;
use crate::search::Judge;
use crate::worlds::pick;
use crate::{Advice, Agent, Decision, Random, Result};

/// The work for one game, and the bounds on that for a move.
const GAME_WORK: f64 = 2e8;
const MOVE_WORK: std::ops::RangeInclusive<f64> = 1e6..=6e6;
/// A longer game is judged by its position.
const MAX_MOVES: usize = 120;
/// A pair of games begins with the same so many random moves.
const OPENING_MOVES: usize = 2;
const MAX_GAMES: u64 = 8;
const LEAST_PLAYOUTS_PER_MOVE: f64 = 20.0;

pub(super) struct Trial<G: Advice> {
    profile: Profile,
    /// Those that have yet to meet the best so far. The last one is doing so.
    challengers: Vec<Search>,
    games: u64,
    /// The challenger's wins less its losses.
    lead: f64,
    bout: Option<Bout<G>>,
}

/// A game in progress.
struct Bout<G: Advice> {
    history: G::History,
    /// The holder and the challenger.
    agents: [Box<dyn Agent<G>>; 2],
    random: Random,
    moves: usize,
}

impl<G: Advice> Trial<G> {
    /// `grave` is weak with few playouts and strong with many, so it keeps its place where a trial cannot afford them.
    pub(super) fn new(game: &G, profile: Profile, holder: Search) -> Self {
        let playouts = move_work(&profile) / profile.costs.iteration(false);
        let is_fair = holder != Search::Grave || playouts > LEAST_PLAYOUTS_PER_MOVE * profile.costs.moves;
        let is_open = |search: &Search| profile.is_duel && !game.hides_information() && is_fair && *search != holder;
        let challengers = [Search::Uct, Search::Grave, Search::AlphaBeta].into_iter().filter(is_open).collect();
        Self { profile, challengers, games: 0, lead: 0.0, bout: None }
    }

    pub(super) fn is_over(&self) -> bool {
        self.challengers.is_empty()
    }

    /// Makes one move, and gives the work that this took. A challenger that has won takes its place in the `findings`.
    pub(super) fn step(&mut self, game: &G, findings: &mut Findings) -> Result<f64> {
        let Some(&challenger) = self.challengers.last() else { return Ok(0.0) };
        let work = move_work(&self.profile);
        let mut bout = self.bout.take().map_or_else(|| self.begin(game, findings, challenger, work), Ok)?;
        let (mut moves, state) = (G::Moves::default(), game.position(&bout.history));
        let (first_team, is_first) = (game.team(state, 1), self.games.is_multiple_of(2));
        let Some(decision) = Decision::new(game, &bout.history, &mut moves)?.filter(|_| bout.moves < MAX_MOVES) else {
            let evaluation = findings.evaluation();
            let values = Judge::new(game, self.profile.goal, &evaluation).values(state)?;
            let rival = (1..=game.players()).find(|&player| game.team(state, player) != first_team).unwrap_or(1);
            let lead = (values[0] - values[rival - 1]).clamp(-1.0, 1.0);
            self.conclude(if is_first { lead } else { -lead }, findings);
            return Ok(0.0);
        };
        let is_thought = bout.moves >= OPENING_MOVES && decision.move_count() > 1;
        let agent = &mut bout.agents[usize::from((game.team(state, decision.player()) == first_team) == is_first)];
        let index = if is_thought {
            agent.choose(&decision, &mut bout.random)?
        } else {
            pick(decision.move_count(), &mut bout.random)
        };
        game.advance(&mut bout.history, &moves, index, &mut bout.random)?;
        bout.moves += 1;
        self.bout = Some(bout);
        Ok(self.profile.costs.listing + if is_thought { work } else { 0.0 })
    }

    fn begin(&self, game: &G, findings: &Findings, challenger: Search, work: f64) -> Result<Bout<G>> {
        let (mut random, strength) = (Random::new(self.games / 2), Strength::of(work));
        let agent = |search| strength.searcher(&self.profile, search, findings.evaluation(), None).agent();
        Ok(Bout {
            history: game.begin(&mut random)?,
            agents: [findings.search, challenger].map(agent),
            random,
            moves: 0,
        })
    }

    /// Counts a game. A challenger needs a clear lead, and a clearer one where luck has a say.
    fn conclude(&mut self, result: f64, findings: &mut Findings) {
        (self.games, self.lead) = (self.games + 1, self.lead + result);
        let needed = if self.profile.tactics.has_chance { 4.5 } else { 2.5 };
        if self.lead >= needed || self.lead <= -1.5 || self.lead + ((MAX_GAMES - self.games) as f64) < needed {
            findings.search = self.challengers.pop().filter(|_| self.lead >= needed).unwrap_or(findings.search);
            (self.games, self.lead) = (0, 0.0);
        }
    }
}

fn move_work(profile: &Profile) -> f64 {
    (GAME_WORK / profile.costs.length).clamp(*MOVE_WORK.start(), *MOVE_WORK.end())
}
