//! Finds the name that a misspelling was meant to be.

/// The most edits that still count as a misspelling, however long the word.
const MAX_EDITS: usize = 3;

/// Longer words are not names, and comparing them would take quadratic time.
const MAX_WORD_BYTES: usize = 200;

/// The candidate that takes the fewest edits to reach from `word`, if it is close enough to be a likely slip.
///
/// Case is ignored except to break ties, and swapping two neighbouring letters is one edit.
///
/// ```
/// assert_eq!(ludii_lang::nearest("sldie", ["Step", "Slide"]), Some("Slide"));
/// assert_eq!(ludii_lang::nearest("Fly", ["Step", "Slide"]), None);
/// ```
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let lower = word.to_lowercase();
    let length = word.chars().count();
    let allowed = ((length + 1) / 3).clamp(1, MAX_EDITS);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(edits, _)| edits <= allowed)
        .min_by_key(|&(edits, candidate)| {
            (edits, strsim::osa_distance(word, candidate), letters(candidate) != letters(word), candidate)
        })
        .map(|(_, candidate)| candidate)
}

/// Of two equally near words, one that has the same letters is the likelier.
fn letters(word: &str) -> Vec<char> {
    let mut letters: Vec<_> = word.chars().collect();
    letters.sort_unstable();
    letters
}
