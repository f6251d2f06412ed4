//! Plays a match. Its state is that of the game being played, which carries the standing of the match along.

use super::chance::Chance;
use super::fault::Fault;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::limits::MAX_MATCH_GAMES;
use crate::state::State;

/// The games of a match.
pub(crate) struct Series(pub(crate) Vec<Round>);

pub(crate) struct Round {
    pub(crate) game: Game,
    pub(crate) description: ludii_lang::Node,
    /// The index of the game that follows. It is evaluated in the match.
    pub(crate) next: Option<Int>,
    /// What a winner scores. It is evaluated in the finished game.
    pub(crate) points: Option<Int>,
}

/// Where a match, or a game that reads it, keeps the match's scores and the number of games that are over.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub(crate) scores: Var,
    pub(crate) games: Var,
}

/// How far a match has come.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// The index of the game being played.
    pub(crate) round: usize,
    /// The state in which the match's own rules are evaluated.
    pub(crate) umpire: State,
    /// The moves of the earlier games.
    pub(crate) moves: usize,
}

impl Game {
    /// The game whose rules a state follows: this one, or in a match the one being played.
    #[inline]
    pub(crate) fn current(&self, state: &State) -> &Self {
        match (&self.series, &state.standing) {
            (Some(Series(rounds)), Some(standing)) => &rounds[standing.round].game,
            _ => self,
        }
    }

    /// The state that holds this game's own ranks and scores: in a match, the umpire's.
    #[inline]
    pub(crate) fn judged<'s>(&self, state: &'s State) -> &'s State {
        state.standing.as_ref().filter(|_| self.series.is_some()).map_or(state, |standing| &standing.umpire)
    }

    /// The game whose board is shown: this one, or the first of a match.
    pub(crate) fn shown(&self) -> &Self {
        self.series.as_ref().map_or(self, |Series(rounds)| &rounds[0].game)
    }

    /// Starts the game that a standing has come to.
    pub(super) fn start_round(
        &self,
        standing: Standing,
        state: &mut State,
        chance: &mut dyn Chance,
    ) -> Result<(), Fault> {
        let Some((Series(rounds), own)) = self.series.as_ref().zip(self.stores.tally) else { return Ok(()) };
        let game = &rounds[standing.round].game;
        state.standing = None;
        game.change(state, chance, |ctx| {
            ctx.set_up();
            if let Some(tally) = game.stores.tally {
                ctx.state.set(tally.games, standing.umpire.get(own.games));
                (1..=game.players).for_each(|player| {
                    ctx.state.set(tally.scores.nth(player), standing.umpire.get(own.scores.nth(player)))
                });
            }
            ctx.draw_ahead();
        })?;
        state.standing = Some(Box::new(standing));
        Ok(())
    }

    /// If a game of a match has just ended, scores it, and starts the next one unless the match is over.
    #[inline]
    pub(super) fn continue_match(&self, state: &mut State, chance: &mut dyn Chance) -> Result<(), Fault> {
        match &self.series {
            Some(Series(rounds)) if state.turn.is_over() => self.finish_round(rounds, state, chance),
            _ => Ok(()),
        }
    }

    fn finish_round(&self, rounds: &[Round], state: &mut State, chance: &mut dyn Chance) -> Result<(), Fault> {
        let Some((mut standing, tally)) =
            state.standing.take_if(|standing| !standing.umpire.turn.is_over()).zip(self.stores.tally)
        else {
            return Ok(());
        };
        let round = &rounds[standing.round];
        let points =
            round.game.change(state, chance, |ctx| round.points.as_ref().map_or(1, |points| points.eval(ctx)))?;
        let outcome = round.game.outcome(state);
        let next = self.change(&mut standing.umpire, chance, |ctx| {
            let winners =
                (1..=self.players).filter(|&player| outcome.as_ref().is_some_and(|outcome| outcome.is_winner(player)));
            winners.for_each(|player| ctx.state.add(tally.scores.nth(player), points));
            ctx.state.add(tally.games, 1);
            self.end.iter().for_each(|ending| ending.0.eval(ctx));
            ctx.close_match();
            if ctx.state.get(tally.games) >= MAX_MATCH_GAMES as i32 && !ctx.state.turn.is_over() {
                ctx.state.turn.cut_off = true;
                ctx.draw_game();
            }
            round.next.as_ref().map(|next| (next.eval(ctx) as usize, next.span))
        })?;
        if standing.umpire.turn.is_over() {
            state.standing = Some(standing);
            return Ok(());
        }
        standing.moves += state.turn.moves as usize;
        standing.round = match next {
            Some((index, span)) if index >= rounds.len() => {
                return Err(Fault::new(span, "the match has no game with this index".into()));
            }
            Some((index, _)) => index,
            None => (standing.round + 1) % rounds.len(),
        };
        self.start_round(*standing, state, chance)
    }
}
