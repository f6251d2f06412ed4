//! How a game ended, and what that is worth to each player.

use smallvec::SmallVec;

/// A number for each player, the first player's first.
pub(crate) type PerPlayer = SmallVec<[f64; 4]>;

/// Like `collect`, which takes several times as long for so few.
#[inline(always)]
pub(crate) fn per_player(numbers: impl IntoIterator<Item = f64>) -> PerPlayer {
    let mut all = PerPlayer::new();
    numbers.into_iter().for_each(|number| all.push(number));
    all
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    ranks: PerPlayer,
    cut_off: bool,
}

impl Outcome {
    /// An ending with these [`ranks`](Self::ranks). `cut_off` says that a limit on its length ended the game.
    #[inline]
    pub fn new(ranks: impl IntoIterator<Item = f64>, cut_off: bool) -> Self {
        Self { ranks: per_player(ranks), cut_off }
    }

    /// Each player's rank, the first player's first.
    ///
    /// 1 is best, players who tie share the mean of their places, and partners who win together all have 1. A rank is
    /// 0 if the rules gave none, and for a solo player who has not won.
    pub fn ranks(&self) -> &[f64] {
        &self.ranks
    }

    /// Whether a limit on its length ended the game.
    pub fn was_cut_off(&self) -> bool {
        self.cut_off
    }

    /// Whether a player, counted from 1, has rank 1.
    pub fn is_winner(&self, player: usize) -> bool {
        self.ranks.get(player.wrapping_sub(1)) == Some(&1.0)
    }

    /// What the ending is worth to a player, counted from 1: from 1 for the first place down to 0 for the last.
    ///
    /// # Panics
    ///
    /// Panics if the game has no such player.
    #[inline]
    pub fn utility(&self, player: usize) -> f64 {
        let (rank, players) = (self.ranks[player - 1], self.ranks.len() as f64);
        match (self.ranks.len(), rank < 1.0) {
            (1, unranked) => f64::from(!unranked),
            (_, true) => 0.5,
            _ => ((players - rank) / (players - 1.0)).max(0.0),
        }
    }
}
