//! The one interface between games and whatever plays or analyses them.

use crate::{Chance, Outcome, Random, Result};

/// Overwrites a state with a random one of the positions that a player cannot tell from the real one.
pub type Sampler<'a, State> = Box<dyn FnMut(&mut State, &mut Random) -> Result<()> + 'a>;

/// The rules of a game.
///
/// Players are counted from 1, and keep their numbers if the rules let them swap sides. A move is an index into the
/// list of a position. Chance has no turns of its own: it is drawn inside [`start`](Self::start) and
/// [`apply`](Self::apply), whose possible results [`for_each_branch`](crate::for_each_branch) lists. Simultaneous moves
/// are chosen one after another, and stay [sealed](Self::has_sealed_moves) until the last.
pub trait Rules: Sync + 'static {
    /// A position, with all that is hidden in it.
    type State: Clone + Send + Sync;
    /// A buffer for the legal moves of a position.
    type Moves: Default + Send + Sync;
    /// A game in progress: its position, and what each player has observed on the way.
    ///
    /// Where nothing is hidden the position will do.
    type History: Clone + Send + Sync;

    /// The game's name.
    fn name(&self) -> &str;

    /// The number of players.
    fn players(&self) -> usize;

    /// The opening position.
    fn start(&self, chance: &mut impl Chance) -> Result<Self::State>;

    /// The player to move, or `None` when the game is over.
    fn mover(&self, state: &Self::State) -> Option<usize>;

    /// Lists the legal moves and gives their number, which is 0 only when the game is over.
    ///
    /// Positions with the same [`key`](Self::key) have the same moves in the same order.
    fn legal_moves(&self, state: &Self::State, moves: &mut Self::Moves) -> Result<usize>;

    /// About what a copy of a position takes.
    fn bytes(&self, _state: &Self::State) -> usize {
        1024
    }

    /// The number that [`Self::legal_moves`] gives. It may use `spare` as it likes.
    fn count_moves(&self, state: &Self::State, spare: &mut Self::Moves) -> Result<usize> {
        self.legal_moves(state, spare)
    }

    /// Makes the move at `index` of the position's list. It may panic if there is none.
    fn apply(&self, state: &mut Self::State, moves: &Self::Moves, index: usize, chance: &mut impl Chance)
    -> Result<()>;

    /// How the game ended, or `None` while it goes on. Every game ends, if need be by a limit on its length.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// A hash of all that the rules can read, without the counters behind a limit on the game's length.
    fn key(&self, state: &Self::State) -> u64;

    /// What a player sees of a position.
    fn observe(&self, state: &Self::State, player: usize) -> Result<serde_json::Value>;

    /// The listed moves in words, as their mover sees them.
    fn move_labels(&self, state: &Self::State, moves: &Self::Moves) -> Vec<String>;

    /// The listed moves as records store them. A text must not depend on the order of the list, nor change between
    /// releases, and only moves with the same effects may share one.
    fn move_texts(&self, state: &Self::State, moves: &Self::Moves) -> Vec<String> {
        self.move_labels(state, moves)
    }

    /// One of the [`move_texts`](Self::move_texts). It may panic if the list has no such move.
    fn move_text(&self, state: &Self::State, moves: &Self::Moves, index: usize) -> String {
        self.move_texts(state, moves).swap_remove(index)
    }

    /// A hash by which a listed move is recognised in another position. Moves that share one are told apart by order.
    fn move_signature(&self, state: &Self::State, moves: &Self::Moves, index: usize) -> u64;

    /// Like [`start`](Self::start), and keeps what the players observe.
    fn begin(&self, chance: &mut impl Chance) -> Result<Self::History>;

    /// Like [`apply`](Self::apply), and keeps what the players observe.
    fn advance(
        &self,
        history: &mut Self::History,
        moves: &Self::Moves,
        index: usize,
        chance: &mut impl Chance,
    ) -> Result<()>;

    /// The position that a history has reached.
    fn position<'a>(&self, history: &'a Self::History) -> &'a Self::State;

    /// A source of the positions that fit all that a player has observed. What it yields depends on nothing else.
    ///
    /// A game that hides information must replace the default, which copies the real position.
    fn determinise<'a>(&'a self, history: &'a Self::History, _player: usize) -> Sampler<'a, Self::State> {
        Box::new(move |state, _| {
            state.clone_from(self.position(history));
            Ok(())
        })
    }

    /// Like [`determinise`](Self::determinise), where a position is as likely as a model finds the others' choices in the
    /// latest `steps` on the way to it. The default does without the model.
    ///
    /// The model is given a position, its moves, their number and the index of one, and tells how many times likelier that
    /// is than at random.
    fn infer<'a>(
        &'a self,
        history: &'a Self::History,
        player: usize,
        _steps: usize,
        _model: impl FnMut(&Self::State, &Self::Moves, [usize; 2], &mut Random) -> f64 + 'a,
    ) -> Sampler<'a, Self::State> {
        self.determinise(history, player)
    }

    /// Like [`determinise`](Self::determinise), for the positions before the sealed moves that others have just chosen.
    ///
    /// It is `None` unless the player's own move will be sealed too. A search then looks for a mix of moves.
    fn determinise_round<'a>(
        &'a self,
        _history: &'a Self::History,
        _player: usize,
    ) -> Option<Sampler<'a, Self::State>> {
        None
    }

    /// A hash of all that a player has observed in a history. A game without one cannot be [solved](crate::Solver).
    fn information_key(&self, _history: &Self::History, _player: usize) -> Option<u64> {
        None
    }

    /// Whether anything can be hidden from a player, simultaneous moves included.
    fn hides_information(&self) -> bool {
        false
    }

    /// Whether every player is sure to know the position that a history has reached. Otherwise agents get samples.
    fn is_known(&self, _history: &Self::History) -> bool {
        !self.hides_information()
    }

    /// Whether moves have been chosen that take effect only when the other players have chosen too.
    fn has_sealed_moves(&self, _state: &Self::State) -> bool {
        false
    }

    /// A number that partners share, and nobody else.
    fn team(&self, _state: &Self::State, player: usize) -> usize {
        player
    }

    /// A player's score; 0 in a game without scores.
    fn score(&self, _state: &Self::State, _player: usize) -> f64 {
        0.0
    }

    /// 1 if a high score is good and −1 if a low one is. `None` in a game without scores.
    fn score_sign(&self) -> Option<f64> {
        None
    }

    /// The number of moves that have led to a position, or 0 if the game does not count them.
    fn moves_made(&self, _state: &Self::State) -> usize {
        0
    }

    /// How many new deals have begun. Little but the scores carries over from one to the next.
    fn deals(&self, _state: &Self::State) -> usize {
        0
    }

    /// Whether a move has led from one position to another within one turn.
    fn is_same_turn(&self, before: &Self::State, after: &Self::State) -> bool {
        self.players() > 1 && self.mover(before) == self.mover(after)
    }

    /// Plays uniformly random moves to the end of the game.
    fn playout(&self, state: &mut Self::State, random: &mut Random) -> Result<()> {
        while self.mover(state).is_some() {
            self.play_on(state, random, usize::MAX, &mut |_, _| {})?;
        }
        Ok(())
    }

    /// Plays up to `most` uniformly random moves, and tells `see` the signature and the player of each.
    ///
    /// It may stop at a new [deal](Self::deals).
    fn play_on(
        &self,
        state: &mut Self::State,
        random: &mut Random,
        most: usize,
        see: &mut dyn FnMut(u64, usize),
    ) -> Result<()> {
        let mut moves = Self::Moves::default();
        for _ in 0..most {
            let Some(player) = self.mover(state) else { break };
            let index = random.below(self.legal_moves(state, &mut moves)? as u32) as usize;
            see(self.move_signature(state, &moves, index), player);
            self.apply(state, &moves, index, random)?;
        }
        Ok(())
    }
}
