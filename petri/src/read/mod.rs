//! Reads the file formats into one [`Document`].

mod cpn;
mod document;
mod encoding;
mod pnml;
mod schema;
mod xml;

pub(crate) use document::{Arc, Document, Inscription, Page, Place, Point, Substitution, Transition};
pub use encoding::decode;

use crate::{Error, Result};

/// Whether a text is XML, as that of a net is and that of a ludeme game is not.
pub fn is_net(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('<')
}

pub(crate) fn read(text: &str) -> Result<Document> {
    let tree = xml::parse(text)?;
    let root = tree.root_element();
    match root.tag_name().name() {
        "workspaceElements" => cpn::read(root),
        "pnml" => pnml::read(root),
        other => {
            let message = format!("this is neither a file of CPN Tools nor PNML: its root element is `{other}`");
            Err(Error::new(xml::start_tag(root), message))
        }
    }
}
