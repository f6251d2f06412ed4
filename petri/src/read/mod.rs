//! Reads the file formats into one [`Document`].

mod cpn;
mod document;
mod pnml;
mod schema;
mod xml;

pub(crate) use document::{Arc, Document, Inscription, Page, Place, Point, Substitution, Transition};

use crate::{Error, Result};

/// The text of a net's file. Editors leave the XML declaration as it is when they change the encoding, so it is not asked.
pub fn decode(bytes: &[u8]) -> Result<String> {
    ludii_lang::decode_up_to(crate::MAX_FILE_BYTES, bytes).map_err(|error| Error::new(0..0, error.to_string()))
}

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
