//! Refuses what a reader does not know, since it may change what a net does.

use roxmltree::Node;

use super::xml::{elements, label_text, start_tag, tag, text_at};
use crate::Result;
use crate::error::{Site, excerpt, one_line};

/// What may stand in some elements. Each field is a list of names with spaces between them.
pub(super) struct Content {
    pub(super) of: &'static str,
    pub(super) attributes: &'static str,
    /// Children of which only one would be read.
    pub(super) once: &'static str,
    /// Children that may repeat. Whatever is in a child that has no `Content` of its own is passed over.
    pub(super) any: &'static str,
    /// Labels that are not supported, but do nothing while they are `0` or `false`.
    pub(super) idle: &'static str,
}

impl Content {
    pub(super) const EMPTY: Self = Self { of: "", attributes: "", once: "", any: "", idle: "" };
}

pub(super) fn lists(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|listed| listed == name)
}

/// Checks an element and all within it.
pub(super) fn check(root: Node, schema: &[Content]) -> Result<()> {
    let mut contents = rustc_hash::FxHashMap::default();
    for content in schema {
        contents.extend(content.of.split_ascii_whitespace().map(|name| (name, content)));
    }
    let mut open = vec![root];
    while let Some(node) = open.pop() {
        let Some(content) = contents.get(tag(node)) else { continue };
        // Attributes of other namespaces, such as `xsi:type`, speak of the XML and not of the net.
        let mut attributes = node.attributes().filter(|attribute| attribute.namespace().is_none());
        if let Some(unknown) = attributes.find(|attribute| !lists(content.attributes, attribute.name())) {
            return Err(site(node).error(format!("the attribute `{}` is not supported", unknown.name())));
        }
        let (first, mut seen) = (open.len(), Vec::new());
        for child in elements(node) {
            let name = tag(child);
            let is_idle = || lists(content.idle, name) && lists("0 false", &label_text(child));
            if lists(content.once, name) {
                if seen.contains(&name) {
                    return Err(site(child).error(format!("the label `{name}` stands twice")));
                }
                seen.push(name);
            } else if !lists(content.any, name) && !is_idle() {
                return Err(site(child).error(format!("the label `{name}` is not supported")));
            }
            open.push(child);
        }
        open[first..].reverse();
    }
    Ok(())
}

/// Where an element is, by the page and the node around it.
pub(super) fn site(element: Node) -> Site {
    let around = |kinds: &str| element.ancestors().find(|&node| lists(kinds, tag(node)));
    let described =
        [around("page net"), around("place trans transition arc color var")].into_iter().flatten().map(|node| {
            let kind = match tag(node) {
                "trans" => "transition",
                "color" => "colour set",
                "var" => "variable",
                kind => kind,
            };
            format!("{kind} `{}`", excerpt(&name(node)))
        });
    let words = Vec::from_iter(described).join(", ");
    Site { words: if words.is_empty() { "the file".into() } else { words }, range: start_tag(element) }
}

fn name(node: Node) -> String {
    let labels = elements(node).filter(|&child| lists("name id", tag(child))).map(label_text);
    let attributes = elements(node).filter(|&child| tag(child) == "pageattr").map(|page| page.attribute("name"));
    let attributes = attributes.chain([node.attribute("id")]).flatten().map(String::from);
    one_line(&labels.chain([text_at(node, "text")]).chain(attributes).find(|name| !name.is_empty()).unwrap_or_default())
}
