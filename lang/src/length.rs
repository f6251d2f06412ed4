//! Measures how long a description is.

use crate::syntax::{self, Element, ElementKind};
use crate::{FileId, Sources};

/// The tokens of a file's game and defines, as Ludii counts them: the pieces between white space and brackets.
///
/// Comments, options, rulesets and metadata are left out, and nothing is expanded.
pub fn count_tokens(sources: &Sources, file: FileId) -> usize {
    let (text, mut rules) = (sources.contents(file), String::new());
    let is_rule = |form: &&Element| matches!(form.head(text), Some("game" | "match" | "define"));
    for form in syntax::parse(sources, file).elements.iter().filter(is_rule) {
        let mut start = form.span.range().start;
        let mut pending = vec![form];
        while let Some(element) = pending.pop() {
            pending.extend(element.children.iter().rev());
            if element.kind == ElementKind::Comment {
                rules += &text[start..element.span.range().start];
                start = element.span.range().end;
            }
        }
        rules += &text[start..form.span.range().end];
    }
    rules.split(|c: char| c.is_whitespace() || "(){}".contains(c)).filter(|piece| !piece.is_empty()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rules_count() {
        let mut sources = Sources::default();
        let text = r#"// Two words
            (define "A" at:0) (game "B" // not these
                at:(from) {1 2}) (option "C" <C> args:{<c>} {(item "1" <1> "One.")}) (metadata (info {}))"#;
        let file = sources.add("test.lud", text);
        assert_eq!(count_tokens(&sources, file), 9);
    }
}
