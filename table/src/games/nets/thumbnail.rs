//! A small picture of a net's first level. It has no text, so nothing in it comes from the net but numbers.

use std::collections::BTreeMap;

use ludii_petri::{Level, Node, Sprite};

/// The side of the picture, and the part of it that the centres of the nodes span.
const SIDE: f64 = 1000.0;
const SPAN: f64 = 780.0;
const LARGEST_RADIUS: f64 = 85.0;

pub(super) fn draw(levels: &[Level], sprites: &[Sprite], urls: &BTreeMap<String, String>) -> String {
    let level = levels.iter().find(|level| !level.locations.is_empty());
    let body = level.map(|level| body(level, sprites, urls)).unwrap_or_default();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}"><rect width="{SIDE}" height="{SIDE}" fill="#16213e"/>{body}</svg>"##
    )
}

fn body(level: &Level, sprites: &[Sprite], urls: &BTreeMap<String, String>) -> String {
    let places = level.locations.iter().map(|place| [place.x, place.y]);
    let paths = level.paths.iter().map(|path| [path.x, path.y]);
    let portals = level.portals.iter().map(|portal| [portal.x, portal.y]);
    let at = fitted(&places.chain(paths).chain(portals).collect::<Vec<_>>());
    let radius = (0.26 * SIDE / (level.locations.len() as f64).sqrt()).min(LARGEST_RADIUS);
    let figure = |picture: &Option<String>, [x, y]: [f64; 2], radius: f64, colour: &str| {
        let (left, top, side) = (x - radius, y - radius, 2.0 * radius);
        match picture.as_ref().and_then(|name| urls.get(name)) {
            Some(url) => format!(
                r#"<image x="{left:.0}" y="{top:.0}" width="{side:.0}" height="{side:.0}" preserveAspectRatio="xMidYMid slice" href="{url}"/>"#
            ),
            None => format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="{:.0}" fill="{colour}"/>"#, 0.7 * radius),
        }
    };
    let mut svg = figure(&level.background, [SIDE / 2.0; 2], SIDE / 2.0, "none");
    for link in &level.links {
        let place = &level.locations[link.location];
        let end = match link.node {
            Node::Path(index) => [level.paths[index].x, level.paths[index].y],
            Node::Portal(index) => [level.portals[index].x, level.portals[index].y],
        };
        let points = [[place.x, place.y]].into_iter().chain(link.bends.iter().copied()).chain([end]);
        let points: String = points.map(&at).map(|[x, y]| format!("{x:.0},{y:.0} ")).collect();
        let width = radius / 12.0;
        svg += &format!(r##"<polyline points="{points}" fill="none" stroke="#8d9cc9" stroke-width="{width:.1}"/>"##);
    }
    svg.extend(level.paths.iter().map(|path| figure(&path.picture, at([path.x, path.y]), radius / 3.0, "#cdd7f5")));
    svg.extend(level.portals.iter().map(|gate| figure(&gate.picture, at([gate.x, gate.y]), radius, "#9a6bdb")));
    for place in &level.locations {
        let (centre, sprite) = (at([place.x, place.y]), sprites.iter().find(|sprite| sprite.place == place.place));
        svg += &figure(&place.picture, centre, radius, "#4a76b8");
        svg.extend(sprite.map(|sprite| figure(&sprite.picture, centre, 0.6 * radius, "#f5b942")));
    }
    svg
}

/// The mapping that puts some points into the middle of the picture.
fn fitted(points: &[[f64; 2]]) -> impl Fn([f64; 2]) -> [f64; 2] + use<> {
    let ends = |axis: usize| {
        let values = points.iter().map(|point| point[axis]);
        values.fold([f64::MAX, f64::MIN], |[least, most], value| [least.min(value), most.max(value)])
    };
    let ([left, right], [top, bottom]) = (ends(0), ends(1));
    let scale = SPAN / (right - left).max(bottom - top).max(1.0);
    move |[x, y]| [x - left.midpoint(right), y - top.midpoint(bottom)].map(|offset| SIDE / 2.0 + scale * offset)
}
