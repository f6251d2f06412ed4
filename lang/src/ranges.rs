//! Writes out ranges of numbers (`0..5`) and of sites (`"A1".."B2"`).

use crate::limits::MAX_RANGE;
use crate::{Diagnostic, Span};

pub(crate) const DOTS: &str = "..";

/// The numbers of a range such as `2..5`, both ends included, counting down if need be.
///
/// Two of Ludii's quirks are kept, because they change how many items an array has. It fills in only what lies between
/// the ends, so `3..3` is `3 3`; and it does not see a sign, so `-2..2` is `-2 2`.
pub(crate) fn numbers(word: &str, span: Span) -> Result<Vec<i32>, Diagnostic> {
    let malformed = || {
        Diagnostic::error(span, format!("`{word}` is not a range"))
            .help("a range joins two whole numbers from 0 up, as in `0..5`")
    };
    let ends: Vec<i32> = word.split(DOTS).map(str::parse).collect::<Result<_, _>>().map_err(|_| malformed())?;
    let mut numbers = vec![ends[0]];
    for pair in ends.windows(2) {
        let (from, to) = (pair[0].saturating_abs(), pair[1]);
        if to < 0 {
            return Err(malformed());
        }
        check_length(numbers.len() + from.abs_diff(to) as usize, span)?;
        if from < to {
            numbers.extend(from + 1..to);
        } else if from > to {
            numbers.extend((to + 1..from).rev());
        }
        numbers.push(to);
    }
    Ok(numbers)
}

/// The coordinates in the rectangle between two corners, column by column. Empty if the corners are the wrong way round.
pub(crate) fn sites(from: &str, to: &str, span: Span) -> Result<Vec<String>, Diagnostic> {
    let corner = |text: &str| {
        let column = text.chars().next().filter(char::is_ascii_alphabetic)?;
        Some((column.to_ascii_uppercase(), text[1..].parse::<u32>().ok()?))
    };
    let (Some(first), Some(last)) = (corner(from), corner(to)) else {
        return Err(Diagnostic::error(span, format!("`\"{from}\"..\"{to}\"` is not a range of sites"))
            .help(r#"each end is a letter and a number, as in "A1".."C3""#));
    };
    let (columns, rows) = (first.0..=last.0, first.1..=last.1);
    check_length(columns.clone().count().saturating_mul(rows.size_hint().0), span)?;
    Ok(columns.flat_map(|column| rows.clone().map(move |row| format!("{column}{row}"))).collect())
}

fn check_length(length: usize, span: Span) -> Result<(), Diagnostic> {
    if length > MAX_RANGE {
        return Err(Diagnostic::error(span, format!("this range has more than {MAX_RANGE} items")));
    }
    Ok(())
}
