//! Makes a level of each instance of a page.

use super::Instance;
use crate::error::one_line;
use crate::read::{Arc, Document, Inscription, Page, Place, Point, Transition};
use crate::{Level, Link, Location, Node, Path, Portal, layout};

pub(super) fn levels(document: &Document, instances: &[Instance]) -> Vec<Level> {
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
    let given = layout::given(page);
    let (is_drawn, points) = (given.is_some(), given.unwrap_or_else(|| layout::arrange(page)));
    let location = |(place, &[x, y]): (&Place, &Point)| Location {
        place: 0,
        name: place.name.clone(),
        x,
        y,
        is_port: place.is_port,
        picture: None,
    };
    let (locations, mut paths, mut portals) =
        (page.places.iter().zip(&points).map(location).collect(), Vec::new(), Vec::new());
    let node = |(transition, &[x, y]): (&Transition, &Point)| {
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
    let link = |arc: &Arc| {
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

fn written(inscription: Option<&Inscription>) -> String {
    inscription.map(|inscription| one_line(&inscription.text)).unwrap_or_default()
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
