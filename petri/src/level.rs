//! The pages of a net as the levels of a game.

use serde::Serialize;

/// An instance of a page. Coordinates are those of centres, with y growing downwards.
///
/// Pictures and sounds are paths from the skin, relative to the net's folder.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The page's name, with the instance's number if there are several.
    pub name: String,
    /// The level whose portal leads here.
    pub parent: Option<usize>,
    /// The picture behind it.
    pub background: Option<String>,
    /// Its places.
    pub locations: Vec<Location>,
    /// Its transitions.
    pub paths: Vec<Path>,
    /// Its substitution transitions.
    pub portals: Vec<Portal>,
    /// Its arcs.
    pub links: Vec<Link>,
}

/// A place on a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Location {
    /// Its number in the net, which a port shares with its socket, and a fused place with its fellows.
    pub place: usize,
    /// Its name on this level.
    pub name: String,
    /// How far right it lies.
    pub x: f64,
    /// How far down it lies.
    pub y: f64,
    /// Whether it is a way into or out of the level.
    pub is_port: bool,
    /// Its picture.
    pub picture: Option<String>,
}

/// A transition on a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Path {
    /// Its number in the net.
    pub transition: usize,
    /// Its name.
    pub name: String,
    /// How far right it lies.
    pub x: f64,
    /// How far down it lies.
    pub y: f64,
    /// Its guard as written, which may be empty.
    pub guard: String,
    /// Its picture.
    pub picture: Option<String>,
    /// What is heard when it fires.
    pub sound: Option<String>,
}

/// A substitution transition on a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Portal {
    /// The level that it leads to.
    pub level: usize,
    /// Its name.
    pub name: String,
    /// How far right it lies.
    pub x: f64,
    /// How far down it lies.
    pub y: f64,
    /// Its picture.
    pub picture: Option<String>,
    /// What is heard when a sprite passes through.
    pub sound: Option<String>,
}

/// An arc on a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// An index into the level's locations.
    pub location: usize,
    /// Its other end.
    pub node: Node,
    /// What it does.
    pub kind: LinkKind,
    /// The corners on the way from the location to the node.
    pub bends: Vec<[f64; 2]>,
    /// Its inscription as written.
    pub text: String,
}

/// The end of a link that is not a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Node {
    /// An index into the level's paths.
    Path(usize),
    /// An index into the level's portals.
    Portal(usize),
}

/// What an arc does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum LinkKind {
    /// It takes tokens from its place.
    Input,
    /// It puts tokens on its place.
    Output,
    /// It takes tokens and puts them back.
    Both,
    /// It disables its transition while its place has tokens.
    Inhibitor,
    /// It empties its place.
    Reset,
}

impl LinkKind {
    pub(crate) fn moves_tokens(self) -> bool {
        matches!(self, Self::Input | Self::Output | Self::Both)
    }

    /// An arc of this kind, in words.
    pub(crate) fn between(self, place: &str, transition: &str) -> String {
        let (place, transition) = (crate::error::excerpt(place), crate::error::excerpt(transition));
        match self {
            Self::Input => format!("arc from `{place}` to `{transition}`"),
            Self::Output => format!("arc from `{transition}` to `{place}`"),
            _ => format!("arc between `{place}` and `{transition}`"),
        }
    }
}
