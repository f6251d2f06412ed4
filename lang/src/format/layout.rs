//! Breaks pieces into lines.
//!
//! What fits on a line stays there. Otherwise a ludeme keeps its leading words beside its name and gives each other
//! argument a line, and an array at its end opens on its first line. Round brackets close where their contents end.

use super::pieces::{Body, Piece};
use crate::syntax::Bracket;

const PAGE_WIDTH: usize = 120;
const INDENT: usize = 4;
/// These keep their first argument beside them.
const CONDITIONALS: [&str; 2] = ["if", "while"];

#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

/// Lays out top-level pieces. A blank line parts a form of several lines from its neighbours, and others are kept.
pub(super) fn file(pieces: &[Piece]) -> String {
    let mut page = Page::default();
    let (mut was_tall, mut was_form) = (false, false);
    for piece in pieces {
        if let Body::Comment { gap: Some(gap) } = piece.body {
            page.put(gap);
            page.put(&piece.text);
            continue;
        }
        let mut own = Page::default();
        own.piece(piece, 0, 0);
        let is_tall = own.text.contains('\n');
        if !page.text.is_empty() {
            page.new_line(0, piece.follows_blank_line || was_tall || (is_tall && was_form));
        }
        page.put(&own.text);
        (was_tall, was_form) = (is_tall, !piece.is_comment());
    }
    if page.text.is_empty() { page.text } else { page.text + "\n" }
}

impl Page {
    fn put(&mut self, text: &str) {
        self.text += text;
        self.column = match text.rsplit_once('\n') {
            Some((_, last)) => last.chars().count(),
            None => self.column + text.chars().count(),
        };
    }

    fn new_line(&mut self, indent: usize, is_blank: bool) {
        self.text += if is_blank { "\n\n" } else { "\n" };
        self.text.extend(std::iter::repeat_n(' ', indent));
        self.column = indent;
    }

    /// Whether a piece fits on this line, with `extra` columns to spare.
    fn has_room(&self, piece: &Piece, extra: usize) -> bool {
        piece.width.is_some_and(|width| self.column + width + extra <= PAGE_WIDTH)
    }

    /// Whether a piece is a ludeme whose array can open on this line.
    fn can_open(&self, piece: &Piece) -> bool {
        opening(piece.parts()).is_some_and(|width| piece.is(Bracket::Round) && self.column + 2 + width <= PAGE_WIDTH)
    }

    /// Writes a piece on a line that is indented by `indent`. `tail` columns of closing brackets will follow it.
    fn piece(&mut self, piece: &Piece, indent: usize, tail: usize) {
        if self.has_room(piece, tail) || piece.parts().is_empty() {
            return self.flat(piece);
        }
        let Body::Group(bracket, parts) = &piece.body else { return };
        self.put(&piece.text);
        self.put(bracket.open().encode_utf8(&mut [0; 4]));
        if *bracket == Bracket::Curly {
            self.array(parts, indent + INDENT);
        } else {
            self.call(piece, indent, tail + 1 + piece.suffix.len());
        }
        if *bracket == Bracket::Curly || parts.last().is_some_and(Piece::is_comment) {
            self.new_line(indent, false);
        }
        self.put(bracket.close().encode_utf8(&mut [0; 4]));
        self.put(&piece.suffix);
    }

    fn flat(&mut self, piece: &Piece) {
        self.put(&piece.text);
        if let Body::Group(bracket, parts) = &piece.body {
            self.put(bracket.open().encode_utf8(&mut [0; 4]));
            for (index, part) in parts.iter().enumerate() {
                self.put(if index == 0 { "" } else { " " });
                self.flat(part);
            }
            self.put(bracket.close().encode_utf8(&mut [0; 4]));
            self.put(&piece.suffix);
        }
    }

    /// Plain data fills its lines, and anything else gets a line for each item.
    fn array(&mut self, items: &[Piece], indent: usize) {
        let is_data = |item: &Piece| {
            !item.is(Bracket::Round) && item.parts().iter().all(|part| part.is_atom() || part.is_comment())
        };
        let fills = items.iter().all(is_data);
        for (index, item) in items.iter().enumerate() {
            if fills && index > 0 && items[index - 1].width.is_some() && self.has_room(item, 1) {
                self.put(" ");
                self.flat(item);
            } else {
                self.line(item, index == 0, indent, 0);
            }
        }
    }

    fn call(&mut self, call: &Piece, indent: usize, tail: usize) {
        let parts = call.parts();
        let tail_of = |index: usize| if index + 1 == parts.len() { tail } else { 0 };
        let opens_array = !call.is_outlined() && opening(parts).is_some_and(|width| self.column + width <= PAGE_WIDTH);
        let mut is_first_line = true;
        for (index, part) in parts.iter().enumerate() {
            let fits = self.has_room(part, 1 + tail_of(index));
            is_first_line &= !part.is_comment()
                && match index {
                    0 => true,
                    _ if opens_array => true,
                    1 if part.is_atom() => true,
                    1 if CONDITIONALS.contains(&call.head()) => fits || self.can_open(part),
                    _ => fits && (part.is_atom() || part.is(Bracket::Angle)) && call.head() != "define",
                };
            if is_first_line {
                self.put(if index == 0 { "" } else { " " });
                // The items of a condition stand deeper than the branches that follow it.
                let is_condition = index == 1 && parts.len() > 2 && !opens_array;
                self.piece(part, if is_condition { indent + INDENT } else { indent }, tail_of(index));
            } else {
                self.line(part, index == 0, indent + INDENT, tail_of(index));
            }
        }
    }

    /// Starts a line for a piece, unless it is a comment on the code before it.
    fn line(&mut self, piece: &Piece, is_first: bool, indent: usize, tail: usize) {
        match piece.body {
            Body::Comment { gap: Some(gap) } => self.put(gap),
            _ => self.new_line(indent, piece.follows_blank_line && !is_first),
        }
        self.piece(piece, indent, tail);
    }
}

/// For parts that end in an array, or in wrappers round one as `(then (and {` does: the columns up to its `{`.
fn opening(parts: &[Piece]) -> Option<usize> {
    let (last, earlier) = parts.split_last()?;
    let inner = match last.body {
        Body::Group(Bracket::Curly, _) => 0,
        Body::Group(Bracket::Round, _) if earlier.len() == 1 && !last.is_outlined() => opening(last.parts())?,
        _ => return None,
    };
    let earlier: usize = earlier.iter().map(|part| Some(part.width? + 1)).sum::<Option<_>>()?;
    Some(earlier + last.text.chars().count() + 1 + inner)
}
