//! The names of the passes, and which of them are on.

/// An optimisation that can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pass {
    /// Works out what is constant, shares what is equal, and simplifies control.
    Folding,
    /// Moves what does not change out of loops.
    Hoisting,
    /// Moves a value into the one branch that uses it.
    Sinking,
    /// Gives each independent part of a loop a loop of its own.
    Splitting,
    /// Turns tests on the members of a set into operations on the set.
    Masking,
    /// Moves the test of a filter into the loop over its result.
    Fusing,
    /// Steps all pieces in one direction at once.
    Shifting,
    /// Tests only the candidate that has been drawn.
    Deferring,
    /// Writes out the common cases of changes to the state, in place of calls, and joins short functions.
    Inlining,
    /// Compiles the functions that prove hot to machine code.
    Native,
}

impl Pass {
    /// Each pass with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("folding", Self::Folding),
        ("hoisting", Self::Hoisting),
        ("sinking", Self::Sinking),
        ("splitting", Self::Splitting),
        ("masking", Self::Masking),
        ("fusing", Self::Fusing),
        ("shifting", Self::Shifting),
        ("deferring", Self::Deferring),
        ("inlining", Self::Inlining),
        ("native", Self::Native),
    ];
}

/// The passes that are on, which by default are all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Passes {
    off: u32,
}

impl Passes {
    /// No optimisation at all.
    pub const NONE: Self = Self { off: (1 << Pass::ALL.len()) - 1 };

    /// All passes but these.
    pub fn without(passes: &[Pass]) -> Self {
        Self { off: passes.iter().fold(0, |off, &pass| off | 1 << pass as u32) }
    }

    /// Whether a pass is on.
    pub fn has(self, pass: Pass) -> bool {
        self.off >> pass as u32 & 1 == 0
    }
}
