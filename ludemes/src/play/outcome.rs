//! Ranks the players as they leave the game.

use crate::eval::prelude::*;
use crate::game::Game;
use crate::state::State;
use crate::state::turn::Players;

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    ranks: SmallVec<[f64; 4]>,
    cut_off: bool,
}

impl Outcome {
    /// Each player's rank, the first player's first.
    ///
    /// 1 is best, and players who tie share the mean of their places, so a draw between two is 1.5 each. Partners who
    /// win together all have 1. A rank is 0 if the rules gave none, and for a solo player who has not won.
    pub fn ranks(&self) -> &[f64] {
        &self.ranks
    }

    /// Whether a player, counted from 1, has rank 1.
    pub fn is_winner(&self, player: usize) -> bool {
        self.ranks.get(player.wrapping_sub(1)) == Some(&1.0)
    }

    /// Whether the turn or move limit ended the game.
    pub fn was_cut_off(&self) -> bool {
        self.cut_off
    }
}

impl Game {
    /// How the game ended, or `None` while it goes on.
    #[inline]
    pub fn outcome(&self, state: &State) -> Option<Outcome> {
        let state = Some(self.judged(state)).filter(|state| state.turn.is_over())?;
        let mut ranks = SmallVec::new();
        // Collecting takes several times as long for so few.
        state
            .run(self.stores.ranks.nth(1), self.players)
            .iter()
            .for_each(|&halves| ranks.push(f64::from(halves) / 2.0));
        Some(Outcome { ranks, cut_off: state.turn.cut_off })
    }

    /// 1 if a high score is good and −1 if the game ranks by `misere:`. `None` in a game without scores.
    pub fn score_sign(&self) -> Option<f64> {
        self.stores.scores.map(|_| if self.traits.misere { -1.0 } else { 1.0 })
    }

    /// The score of a player, counted from 1. It is 0 in a game without scores.
    pub fn score(&self, state: &State, player: usize) -> i32 {
        let state = self.judged(state);
        self.stores.scores.filter(|_| player <= self.players).map_or(0, |scores| state.get(scores.nth(player)))
    }
}

/// Ranks are kept in halves, since a shared one may lie between two places.
impl Ctx<'_> {
    fn half_rank(&self, player: i32) -> i32 {
        self.state.get(self.game.stores.ranks.nth(player as usize))
    }

    fn set_half_rank(&mut self, player: i32, halves: i32) {
        self.state.set(self.game.stores.ranks.nth(player as usize), halves);
    }

    fn retire(&mut self, player: i32, halves: i32) {
        self.state.turn.active.set(player, false);
        self.set_half_rank(player, halves);
    }

    /// Ends the game, and gives one rank to all who have none. A solo player gets none.
    fn rank_the_rest(&mut self, halves: i32) {
        for player in 1..=self.players() {
            if self.half_rank(player) == 0 && self.players() > 1 {
                self.set_half_rank(player, halves);
            }
        }
        self.abandon_game();
    }

    /// Ends the game without giving ranks.
    pub(crate) fn abandon_game(&mut self) {
        self.state.turn.active = Players::default();
    }

    /// The players who are still in share the places that are free.
    pub(crate) fn draw_game(&mut self) {
        self.rank_the_rest(self.state.turn.active.len() + 1 + 2 * i32::from(self.state.turn.winners));
    }

    pub(crate) fn all_win(&mut self) {
        self.rank_the_rest(2);
    }

    pub(crate) fn all_lose(&mut self) {
        self.rank_the_rest(2 * self.players());
    }

    fn last_one_in(&self) -> Option<i32> {
        self.state.turn.active.iter().next().filter(|_| self.state.turn.active.len() == 1)
    }

    /// A player takes the best free place. If that leaves one player, the game is over.
    pub(crate) fn player_wins(&mut self, player: i32) {
        self.state.turn.winners = self.state.turn.winners.saturating_add(1);
        let halves = 2 * i32::from(self.state.turn.winners);
        self.retire(player, halves);
        if let Some(last) = self.last_one_in() {
            self.state.turn.losers += 1;
            self.retire(last, halves + 2);
        }
    }

    /// Once somebody has won, the winners share rank 1. Those still in, if they are three, share rank 4.
    pub(super) fn close_match(&mut self) {
        let won = 2..=2 * i32::from(self.state.turn.winners);
        if !won.is_empty() && !self.state.turn.is_over() {
            for player in 1..=self.players() {
                if won.contains(&self.half_rank(player)) {
                    self.set_half_rank(player, 2);
                }
            }
            self.rank_the_rest(2 * (1 + self.state.turn.active.len()));
        }
    }

    /// A player takes the worst free place. Players who lose by the same move share their places.
    pub(crate) fn player_loses(&mut self, player: i32) {
        if !self.state.turn.active.contains(player) {
            return;
        }
        let turn = &mut self.state.turn;
        turn.active.set(player, false);
        if self.game.players == 1 {
            return;
        }
        if i32::from(turn.next) == player && !turn.is_over() {
            turn.next = turn.after(turn.next);
        }
        let (at_move, together) = turn.last_losses;
        let together = if at_move == turn.moves { together } else { 0 };
        turn.last_losses = (turn.moves, together + 1);
        turn.losers += 1;
        let shared = 2 * (self.game.players as i32 + 1 - i32::from(turn.losers)) + i32::from(together);
        for other in 1..=self.players() {
            if other == player || self.half_rank(other) == shared + 1 {
                self.set_half_rank(other, shared);
            }
        }
        if let Some(last) = self.last_one_in() {
            self.state.turn.winners += 1;
            self.retire(last, 2 * i32::from(self.state.turn.winners));
        }
    }

    fn members(&self, team: i32) -> SmallVec<[i32; 8]> {
        (1..=self.players()).filter(|&player| self.team(player) == team).collect()
    }

    /// A team's players all take the best rank that nobody has. If that leaves one team, the game is over.
    pub(crate) fn team_wins(&mut self, team: i32) {
        let is_free = |halves: &i32| (1..=self.players()).all(|player| self.half_rank(player) != *halves);
        let halves = (1..=self.players()).map(|rank| 2 * rank).find(is_free).unwrap_or(2 * self.players());
        let winners = self.members(team);
        winners.iter().for_each(|&player| self.retire(player, halves));
        self.state.turn.winners = self.state.turn.winners.saturating_add(winners.len() as u8);
        let mut teams_in = self.state.turn.active.iter().map(|player| self.team(player));
        let last_team = teams_in.next().filter(|&first| teams_in.all(|other| other == first));
        drop(teams_in);
        if let Some(last_team) = last_team {
            self.members(last_team)
                .into_iter()
                .for_each(|player| self.retire(player, halves + 2 * winners.len() as i32));
        }
    }

    /// Ends the game, and ranks every player by `merits`, of which more is better and the first player's come first.
    pub(crate) fn rank_by(&mut self, merits: &[f64]) {
        for (player, merit) in (1..).zip(merits) {
            let count =
                |wanted: fn(&f64, &f64) -> bool| merits.iter().filter(|other| wanted(other, merit)).count() as i32;
            self.set_half_rank(player, 2 * count(f64::gt) + count(f64::eq) + 1);
        }
        self.abandon_game();
    }

    /// Ends a solo game.
    pub(crate) fn rank_solo(&mut self, has_won: bool) {
        self.retire(1, 2 * i32::from(has_won));
    }
}
