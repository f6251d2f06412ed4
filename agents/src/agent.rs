//! What an agent is, and what it is shown.

use crate::worlds::identify;
use crate::{Outcome, Random, Result, Rules, Sampler};

/// A computer player of one game from its start. It may keep what it has worked out from move to move.
pub trait Agent<G: Rules>: Send {
    /// The index of the move to make.
    ///
    /// All randomness comes from `random`, so that a budget in iterations gives the same move for the same seed.
    fn choose(&mut self, decision: &Decision<G>, random: &mut Random) -> Result<usize>;

    /// Hears how the game ended.
    fn finish(&mut self, _outcome: &Outcome) {}
}

/// A position, and the source of further ones if there is more than one.
type Sampled<'a, State> = (State, Option<Sampler<'a, State>>);

/// A choice among moves, with what the player who faces it knows.
///
/// It never gives out the real position, so no agent can read what is hidden from its player.
pub struct Decision<'a, G: Rules> {
    game: &'a G,
    history: &'a G::History,
    moves: &'a G::Moves,
    count: usize,
    player: usize,
}

impl<'a, G: Rules> Decision<'a, G> {
    /// Lists the moves of a game in progress into `moves`. There is no decision once the game is over.
    pub fn new(game: &'a G, history: &'a G::History, moves: &'a mut G::Moves) -> Result<Option<Self>> {
        let state = game.position(history);
        let Some(player) = game.mover(state) else { return Ok(None) };
        let count = game.legal_moves(state, moves)?;
        Ok(Some(Self { game, history, moves, count, player }))
    }

    /// The rules.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// The player who chooses, counted from 1.
    pub fn player(&self) -> usize {
        self.player
    }

    /// The number of moves, which is at least 1.
    pub fn move_count(&self) -> usize {
        self.count
    }

    /// The moves in words.
    pub fn move_labels(&self) -> Vec<String> {
        self.game.move_labels(self.state(), self.moves)
    }

    /// What the player sees.
    pub fn observation(&self) -> Result<serde_json::Value> {
        self.game.observe(self.state(), self.player)
    }

    /// A source of positions that fit all that the player has observed.
    pub fn sampler(&self) -> Sampler<'a, G::State> {
        self.game.determinise(self.history, self.player)
    }

    /// Like [`Self::sampler`], with a model of the others' latest choices. See [`Rules::infer`].
    pub(crate) fn inferring_sampler(
        &self,
        steps: usize,
        model: impl FnMut(&G::State, &G::Moves, [usize; 2], &mut Random) -> f64 + 'a,
    ) -> Sampler<'a, G::State> {
        self.game.infer(self.history, self.player, steps, model)
    }

    /// Where the player's move will be sealed, a source of positions from the start of the round.
    pub(crate) fn round_sampler(&self) -> Option<Sampler<'a, G::State>> {
        self.game.determinise_round(self.history, self.player)
    }

    /// One position that fits all that the player has observed. It is the real one where nothing is hidden.
    pub fn sample(&self, random: &mut Random) -> Result<G::State> {
        Ok(self.sample_and_sampler(Self::sampler, random)?.0)
    }

    /// A first sample, and the source of more unless the position is known.
    pub(crate) fn sample_and_sampler(
        &self,
        source: impl FnOnce(&Self) -> Sampler<'a, G::State>,
        random: &mut Random,
    ) -> Result<Sampled<'a, G::State>> {
        let mut state = self.state().clone();
        let mut sampler = (!self.game.is_known(self.history)).then(|| source(self));
        if let Some(sampler) = &mut sampler {
            sampler(&mut state, random)?;
        }
        Ok((state, sampler))
    }

    /// A hash of all that the player has observed.
    pub(crate) fn information_key(&self) -> Option<u64> {
        self.game.information_key(self.history, self.player)
    }

    pub(crate) fn moves_made(&self) -> usize {
        self.game.moves_made(self.state())
    }

    /// What each move is recognised by in a sampled position.
    pub(crate) fn move_ids(&self) -> Vec<u64> {
        let mut ids = Vec::new();
        identify(self.game, self.state(), self.moves, self.count, &mut ids);
        ids
    }

    fn state(&self) -> &'a G::State {
        self.game.position(self.history)
    }
}
