//! The subcommands in which agents play each other.

mod series;
mod solve;
mod tournament;
mod train;

pub(super) use series::Series;
pub(super) use solve::Solve;
pub(super) use tournament::Tournament;
pub(super) use train::Train;

/// A difference counts as significant if chance alone would give one as large less often than this.
pub(super) const SIGNIFICANCE: f64 = 0.05;

/// What a test of a difference shows, in words.
fn verdict(p_value: f64) -> String {
    match p_value {
        ..0.001 => "significant (p < 0.001)".into(),
        ..SIGNIFICANCE => format!("significant (p = {p_value:.3})"),
        _ => format!("not significant (p = {p_value:.2})"),
    }
}

/// The width of a column of texts.
fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0)
}
