//! Pictures that a description puts on its board and its pieces.

use ludii_lang::{Kind, Node};

use super::Colour;
use crate::eval::prelude::*;

/// A picture as `(show Symbol …)`, `(board Background …)` and `(piece Foreground …)` ask for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decal {
    /// The picture's name, in lower case and without `.svg`. It may be empty.
    pub image: String,
    /// Words to write instead.
    pub text: Option<Arc<str>>,
    /// The colour of its inside, with an opacity from 0 to 1.
    pub fill: Option<(Colour, f64)>,
    /// The colour of its lines, with an opacity from 0 to 1.
    pub edge: Option<(Colour, f64)>,
    /// Its width and its height, as shares of what it is on.
    pub scale: [f64; 2],
    /// How far it is turned clockwise.
    pub degrees: f64,
    /// How far it is moved to the right and down.
    pub offset: [f64; 2],
}

impl Decal {
    /// Reads the named arguments of an entry. Without an `image:`, the picture is the one that is given here.
    pub fn read(image: &str, arguments: &[Node]) -> Self {
        let named =
            |name: &str| arguments.iter().find(|node| node.label.as_ref().is_some_and(|own| &*own.name == name));
        let number = |name| match named(name)?.kind {
            Kind::Int(value) => Some(f64::from(value)),
            Kind::Float(value) => Some(value.clamp(-1e6, 1e6)),
            _ => None,
        };
        let image = named("image").and_then(Node::string).unwrap_or(image).to_lowercase();
        Self {
            image: image.trim_end_matches(".svg").into(),
            text: named("text").and_then(Node::string).map(Into::into),
            fill: named("fillColour").and_then(Colour::read_with_opacity),
            edge: named("edgeColour").and_then(Colour::read_with_opacity),
            scale: ["scaleX", "scaleY"].map(|axis| number(axis).or(number("scale")).unwrap_or(1.0)),
            degrees: number("rotation").unwrap_or(0.0),
            offset: ["offsetX", "offsetY"].map(|axis| number(axis).unwrap_or(0.0)),
        }
    }
}
