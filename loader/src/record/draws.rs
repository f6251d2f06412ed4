//! Notes the outcomes of chance, and plays them back.

use ludii_agents::Chance;

/// A bound, and the value below it that was drawn.
pub(super) type Draw = (u32, u32);

/// Passes draws on, and keeps them.
pub(super) struct Noted<'a, C> {
    source: &'a mut C,
    pub(super) draws: Vec<Draw>,
}

impl<'a, C> Noted<'a, C> {
    pub(super) fn new(source: &'a mut C) -> Self {
        Self { source, draws: Vec::new() }
    }
}

impl<C: Chance> Chance for Noted<'_, C> {
    fn below(&mut self, bound: u32) -> u32 {
        let value = self.source.below(bound).min(bound - 1);
        self.draws.push((bound, value));
        value
    }
}

/// Stored draws, and the first way in which the rules departed from them.
pub(super) struct Replayed<'a> {
    left: std::slice::Iter<'a, Draw>,
    problem: Option<String>,
}

impl<'a> Replayed<'a> {
    /// Runs a step of a game, which must make exactly these draws.
    pub(super) fn run<T>(
        draws: &'a [Draw],
        step: impl FnOnce(&mut Self) -> ludii_agents::Result<T>,
    ) -> Result<T, String> {
        let mut replayed = Self { left: draws.iter(), problem: None };
        let result = step(&mut replayed);
        match (replayed.problem, result) {
            (Some(problem), _) => Err(problem),
            (None, Ok(_)) if replayed.left.len() > 0 => Err("the record has more draws than the rules make".into()),
            (None, result) => result.map_err(|error| error.to_string()),
        }
    }
}

impl Chance for Replayed<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        let found = match self.left.next() {
            Some(&(stored, value)) if stored == bound && value < bound => return value,
            Some((stored, value)) => format!("[{stored}, {value}]"),
            None => "no further draw".into(),
        };
        self.problem
            .get_or_insert_with(|| format!("the rules draw a number below {bound}, but the record has {found}"));
        0
    }
}
