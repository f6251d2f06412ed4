//! The pages of a net as the levels of a game.

use serde::Serialize;

use crate::net::Instance;
use crate::read::{Document, Page, Point};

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

pub(crate) fn levels(document: &Document, instances: &[Instance]) -> Vec<Level> {
    let drawings: Vec<Level> = document.pages.iter().map(draw).collect();
    let mut counts = vec![0; drawings.len()];
    instances.iter().for_each(|instance| counts[instance.page] += 1);
    let portals = |page: &Page| {
        Vec::from_iter((0..page.transitions.len()).filter(|&at| page.transitions[at].substitution.is_some()))
    };
    let portals = Vec::from_iter(document.pages.iter().map(portals));
    let (mut levels, mut transitions) = (Vec::<Level>::new(), 0..);
    for (index, instance) in instances.iter().enumerate() {
        let mut level = drawings[instance.page].clone();
        if counts[instance.page] > 1 {
            level.name += &format!(" {}", instance.number);
        }
        level.locations.iter_mut().zip(&instance.places).for_each(|(location, &place)| location.place = place);
        level.paths.iter_mut().zip(&mut transitions).for_each(|(path, transition)| path.transition = transition);
        if let Some((parent, position)) = instance.parent {
            levels[parent].portals[portals[instances[parent].page].partition_point(|&at| at < position)].level = index;
            level.parent = Some(parent);
        }
        levels.push(level);
    }
    levels
}

/// What all instances of a page share.
fn draw(page: &Page) -> Level {
    let given = crate::layout::given(page);
    let (is_drawn, points) = (given.is_some(), given.unwrap_or_else(|| crate::layout::arrange(page)));
    let location = |(place, &[x, y]): (&crate::read::Place, &Point)| Location {
        place: 0,
        name: place.name.clone(),
        x,
        y,
        is_port: place.is_port,
        picture: None,
    };
    let (locations, mut paths, mut portals) =
        (page.places.iter().zip(&points).map(location).collect(), Vec::new(), Vec::new());
    let node = |(transition, &[x, y]): (&crate::read::Transition, &Point)| {
        let (name, guard) = (transition.name.clone(), written(transition.guard.as_ref()));
        if transition.substitution.is_some() {
            portals.push(Portal { level: 0, name, x, y, picture: None, sound: None });
            Node::Portal(portals.len() - 1)
        } else {
            paths.push(Path { transition: 0, name, x, y, guard, picture: None, sound: None });
            Node::Path(paths.len() - 1)
        }
    };
    let nodes: Vec<Node> = page.transitions.iter().zip(&points[page.places.len()..]).map(node).collect();
    let link = |arc: &crate::read::Arc| {
        let ends = [points[arc.place], points[page.places.len() + arc.transition]];
        let bends = if is_drawn { from_place(arc.bends.clone(), ends) } else { Vec::new() };
        Link {
            location: arc.place,
            node: nodes[arc.transition],
            kind: arc.kind,
            bends,
            text: written(arc.inscription.as_ref()),
        }
    };
    let links = page.arcs.iter().map(link).collect();
    Level { name: page.name.clone(), parent: None, background: None, locations, paths, portals, links }
}

fn written(inscription: Option<&crate::read::Inscription>) -> String {
    inscription.map(|inscription| crate::error::one_line(&inscription.text)).unwrap_or_default()
}

/// Files list bends from either end, so they are put in the order that makes the shorter line.
fn from_place(mut bends: Vec<Point>, [place, transition]: [Point; 2]) -> Vec<Point> {
    let distance = |one: Point, other: Point| (one[0] - other[0]).hypot(one[1] - other[1]);
    if let [first, .., last] = bends[..]
        && distance(place, last) + distance(first, transition) < distance(place, first) + distance(last, transition)
    {
        bends.reverse();
    }
    bends
}
