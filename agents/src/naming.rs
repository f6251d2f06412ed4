//! Finds a move again by the text under which it was stored.

use crate::Rules;

/// The most moves that an error quotes.
const QUOTED: usize = 5;

/// Why a stored text names no single move of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveNotFound {
    /// No move has the text. These are the texts of all.
    #[error("it is not legal; the position allows {}", quoted(.0))]
    Absent(Vec<String>),
    /// Several moves now look as it did, and do different things. These are their texts.
    #[error("it is ambiguous; it could be {}", quoted(.0))]
    Ambiguous(Vec<String>),
}

/// The index of the listed move that has one of the [`Rules::move_texts`].
pub fn find_move<G: Rules>(game: &G, state: &G::State, moves: &G::Moves, text: &str) -> Result<usize, MoveNotFound> {
    find_text(game.move_texts(state, moves), text)
}

/// Like [`find_move`], among the texts of a position's moves.
pub fn find_text(mut texts: Vec<String>, text: &str) -> Result<usize, MoveNotFound> {
    if let Some(index) = texts.iter().position(|listed| listed == text) {
        return Ok(index);
    }
    let is_longer = |listed: &mut String| listed.strip_prefix(text).is_some_and(|rest| rest.starts_with(" ("));
    let longer: Vec<String> = texts.extract_if(.., is_longer).collect();
    Err(if longer.is_empty() { MoveNotFound::Absent(texts) } else { MoveNotFound::Ambiguous(longer) })
}

fn quoted(texts: &[String]) -> String {
    let shown: Vec<String> = texts.iter().take(QUOTED).map(|text| format!("`{text}`")).collect();
    let rest = if texts.len() > QUOTED { format!(" and {} more", texts.len() - QUOTED) } else { String::new() };
    shown.join(", ") + &rest
}
