//! Writes descriptions in one layout.

mod layout;
mod pieces;

use crate::parser::{parse, parse_definitions};
use crate::syntax::{Element, ElementKind, between_quotes};
use crate::{Diagnostic, FileId, Node, Sources, Span};
use pieces::Piece;

/// The text of a file in the standard layout. Only white space changes, and a second run changes nothing.
///
/// A file whose name ends in `.def` is read as a library. Faulty metadata does not stop a game from loading, so it is
/// copied as it stands, with all that follows it.
///
/// ```
/// let mut sources = ludii_lang::Sources::default();
/// let file = sources.add("demo.lud", "(define   \"Go\"\n  (move Add\n (to at: 0) ) )  // anywhere");
/// assert_eq!(ludii_lang::format(&sources, file).unwrap(), "(define \"Go\" (move Add (to at:0))) // anywhere\n");
/// ```
///
/// # Errors
/// The file's syntax errors.
pub fn format(sources: &Sources, file: FileId) -> Result<String, Vec<Diagnostic>> {
    let read = if sources.name(file).to_lowercase().ends_with(".def") { parse_definitions } else { parse };
    let text = sources.contents(file);
    let mut tree = read(text, file);
    tree.diagnostics.retain(Diagnostic::is_error);
    if !tree.diagnostics.is_empty() {
        return Err(tree.diagnostics);
    }
    let sound = tree.elements.iter().take_while(|element| is_sound(element, text)).count();
    let mut formatted = layout::file(&pieces::of_elements(&tree.elements[..sound], text));
    if let Some(faulty) = tree.elements.get(sound) {
        formatted += if formatted.is_empty() { "" } else { "\n" };
        formatted += text[faulty.span.range().start..].trim_end();
        formatted.push('\n');
    }

    // Words that hold `<` can run together when they come to share a line, and indentation can outgrow a limit.
    let again = read(&formatted, file);
    if again.diagnostics.iter().any(Diagnostic::is_error) || !alike(&tree.elements, text, &again.elements, &formatted) {
        let message = "this file cannot be laid out without changing how it is read";
        return Err(vec![Diagnostic::error(Span::new(file, 0..0), message)]);
    }
    Ok(formatted)
}

/// Expanded forms in the standard layout.
pub fn format_nodes<'a>(forms: impl IntoIterator<Item = &'a Node>) -> String {
    layout::file(&forms.into_iter().map(Piece::of_node).collect::<Vec<_>>())
}

fn is_sound(element: &Element, text: &str) -> bool {
    let is_whole = match element.kind {
        ElementKind::Group { closed, .. } => closed,
        ElementKind::Str => between_quotes(&text[element.span.range()]).is_some(),
        _ => true,
    };
    is_whole && element.children.iter().all(|child| child.kind != ElementKind::Stray && is_sound(child, text))
}

fn alike(old: &[Element], old_text: &str, new: &[Element], new_text: &str) -> bool {
    let same = |(old, new): (&Element, &Element)| match old.kind {
        _ if old.kind != new.kind => false,
        ElementKind::Group { .. } => alike(&old.children, old_text, &new.children, new_text),
        _ => old_text[old.span.range()].trim_end() == new_text[new.span.range()].trim_end(),
    };
    old.len() == new.len() && old.iter().zip(new).all(same)
}
