//! The passes that make play fast. Each is general, and can be switched off without changing any rule.

pub(crate) mod attackers;
mod folding;
pub(crate) mod fusing;
pub(crate) mod joining;
mod keeping;
pub(crate) mod known;
pub(crate) mod masking;
mod playing;
mod rolling;
pub(crate) mod sampling;
#[cfg(test)]
mod tests;

/// One way in which a game is made faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// Works out, while compiling, what depends only on the board and on whose turn it is.
    Folding,
    /// Evaluates common nests of ludemes, such as `(is Enemy (who at:(to)))`, in one go.
    Fusing,
    /// Tests conditions on whole bitsets, to filter regions and to skip pieces that cannot move.
    Masking,
    /// Looks for threats only among the pieces that could reach the site on an empty board.
    Attackers,
    /// Lets random play draw a move without listing them all.
    Sampling,
    /// Lets random play throw the dice once, not once to list the moves and again to make one.
    Rolling,
    /// Lets random play keep a move that it has made in order to test it.
    Keeping,
    /// Makes a drawn move, and performs an effect such as a sowing, without listing its changes first.
    Performing,
    /// Lets random play keep the groups of a connection game up to date.
    Joining,
}

impl Pass {
    /// Every pass, with its name on the command line.
    pub const ALL: &[(&str, Self)] = &[
        ("folding", Self::Folding),
        ("fusing", Self::Fusing),
        ("masking", Self::Masking),
        ("attackers", Self::Attackers),
        ("sampling", Self::Sampling),
        ("rolling", Self::Rolling),
        ("keeping", Self::Keeping),
        ("performing", Self::Performing),
        ("joining", Self::Joining),
    ];
}

/// The passes that are switched on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passes {
    skipped: u32,
    /// Whether the use of each rule is counted.
    pub(crate) is_tracing: bool,
}

impl Passes {
    /// All passes, with the use of each rule counted.
    pub(crate) const TRACING: Self = Self { skipped: 0, is_tracing: true };

    pub(crate) fn without(skipped: &[Pass]) -> Self {
        Self { skipped: skipped.iter().fold(0, |bits, &pass| bits | 1 << pass as u32), is_tracing: false }
    }

    #[inline]
    pub(crate) fn has(self, pass: Pass) -> bool {
        self.skipped >> pass as u32 & 1 == 0
    }
}
