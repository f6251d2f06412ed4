//! What both formats need of XML.

use std::ops::Range;

use roxmltree::{Document, Error as XmlError, Node, ParsingOptions};

use super::Point;
use crate::error::Site;
use crate::{Error, Result};

/// No drawing is wider, so that sums of coordinates stay finite.
const MAX_COORDINATE: f64 = 1e7;

/// Parses a text. Its document type is neither fetched nor used.
pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    if text.trim().is_empty() {
        return Err(Error::new(0..0, "the file is empty"));
    }
    if let Some(at) = text.find("<!ENTITY") {
        return Err(Error::new(at..at + "<!ENTITY".len(), "a net may not declare XML entities"));
    }
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() }).map_err(
        |error| {
            let (position, end) = (error.pos(), text.trim_end().len());
            let line: usize = text.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
            let at =
                text[line..].char_indices().nth(position.col as usize - 1).map_or(end, |(column, _)| line + column);
            let is_short =
                matches!(error, XmlError::UnexpectedEndOfStream | XmlError::UnclosedRootNode | XmlError::NoRootNode)
                    || !text[at..].contains('>');
            if is_short && super::is_net(text) {
                Error::new(text.floor_char_boundary(end - 1)..end, "the file is cut short: its XML ends too early")
            } else {
                Error::new(at..text.ceil_char_boundary(at + 1), format!("the file is not well-formed XML: {error}"))
            }
        },
    )
}

pub(super) fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub(super) fn elements<'a, 'x>(node: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(Node::is_element)
}

pub(super) fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    elements(node).filter(move |&child| tag(child) == name)
}

/// The first element at a path such as `type/text`.
pub(super) fn find<'a, 'x>(node: Node<'a, 'x>, path: &'static str) -> Option<Node<'a, 'x>> {
    path.split('/').try_fold(node, |node, name| children(node, name).next())
}

pub(super) fn require<'a, 'x>(node: Node<'a, 'x>, path: &'static str, site: &Site) -> Result<Node<'a, 'x>> {
    find(node, path).ok_or_else(|| site.error(format!("`{}` lacks its `{path}`", tag(node))))
}

pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str, site: &Site) -> Result<&'a str> {
    node.attribute(name).ok_or_else(|| site.error(format!("`{}` lacks the attribute `{name}`", tag(node))))
}

/// An element's own text, without that of its children.
pub(super) fn text(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect::<String>().trim().into()
}

pub(super) fn text_at(node: Node, path: &'static str) -> String {
    find(node, path).map(text).unwrap_or_default()
}

/// The text of a label of PNML. Files from before the standard call it `value`.
pub(super) fn label_text(label: Node) -> String {
    let written = find(label, "text").or(find(label, "value")).map(text);
    written.or(label.attribute("value").map(String::from)).unwrap_or_else(|| text(label))
}

pub(super) fn start_tag(node: Node) -> Range<usize> {
    let (start, written) = (node.range().start, &node.document().input_text()[node.range()]);
    start..start + written.find('>').map_or(0, |end| end + 1)
}

/// The bytes of an element's text, or of its start tag if it has none.
pub(super) fn text_range(node: Node) -> Range<usize> {
    let written = node.first_child().filter(|child| child.is_text() && !text(node).is_empty());
    written.map_or_else(|| start_tag(node), |child| child.range())
}

pub(super) fn point(node: Node) -> Option<Point> {
    let coordinate =
        |axis| node.attribute(axis)?.trim().replace(',', ".").parse().ok().filter(|at: &f64| at.abs() < MAX_COORDINATE);
    Some([coordinate("x")?, coordinate("y")?])
}
