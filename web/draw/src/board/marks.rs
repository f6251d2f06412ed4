//! What is printed on a board: coordinates, and the lines and symbols that the metadata asks for.

use std::collections::BTreeMap;

use ludii_ludemes::Hint;
use ludii_ludemes::view::{Colour, SiteType};

use super::{DARK_WOOD, Plan};
use crate::plane::{Xy, xy};
use crate::svg::{Hex, fill, polyline, pose, put, ring, star, stroke, text};

/// The position of each column's letter, and of each row's number.
type Axes<'a> = [BTreeMap<&'a str, i32>; 2];

/// The axes of a board whose sites fill a grid of named columns and rows.
fn axes<'a>(plan: &'a Plan, site_type: SiteType) -> Option<Axes<'a>> {
    let mut axes = Axes::default();
    for site in plan.sites(site_type) {
        let (column, row) = site.label.split_at(site.label.find(|letter: char| letter.is_ascii_digit())?);
        for ((axis, name), position) in axes.iter_mut().zip([column, row]).zip(plan.at(site.centre).rounded()) {
            (*axis.entry(name).or_insert(position) == position).then_some(())?;
        }
    }
    let is_full = axes[0].len() * axes[1].len() == plan.sites(site_type).count();
    (is_full && axes.iter().all(|axis| axis.len() > 3) && plan.layout.tracks.is_empty()).then_some(axes)
}

pub(super) fn has_axes(plan: &Plan, site_type: SiteType) -> bool {
    axes(plan, site_type).is_some()
}

/// Writes the coordinates at a distance below the board and to its left.
pub(super) fn draw_axes(plan: &Plan, site_type: SiteType, distance: f64, colour: Colour, out: &mut String) {
    let ([columns, rows], edge) = (axes(plan, site_type).unwrap_or_default(), plan.extent().grown(distance));
    let size = if site_type == SiteType::Cell { 22.0 } else { 28.0 };
    columns.into_iter().for_each(|(name, x)| text(out, name, xy(x.into(), edge.max.y - 2.0), size, colour));
    rows.into_iter().for_each(|(name, y)| text(out, name, xy(edge.min.x, y.into()), size, colour));
}

pub(super) fn draw(plan: &Plan, out: &mut String) {
    let (layout, colour) = (plan.layout, plan.style.colour("Symbols").unwrap_or(DARK_WOOD));
    let ends = |&[from, to]: &[usize; 2]| Some([*layout.vertices.get(from)?, *layout.vertices.get(to)?]);
    let lines: String = plan.style.lines.iter().filter_map(ends).map(|ends| polyline(&plan.corners(&ends))).collect();
    if !lines.is_empty() {
        stroke(out, &lines, colour, 3.0);
    }
    for (name, centre, scale) in &layout.graphics.symbols {
        pose(plan.at(*centre), scale.clamp(0.1, 1.0)).place(out, &symbol(name, colour));
    }
}

/// Writes a puzzle's clues: in the middle of a single site, or in the corner of the first of a shaded group.
pub(super) fn draw_hints(plan: &Plan, hints: &[Hint], out: &mut String) {
    for hint in hints {
        let (centres, number) = (plan.corners(&hint.centres), hint.value.map(|value| value.to_string()));
        let pairs = centres
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| centres[..index].iter().map(move |&other| [one, other]));
        let neighbours = pairs.filter(|[one, other]| (*one - *other).length() < 1.05 * plan.site_width);
        let links: String = neighbours.map(|link| polyline(&link)).collect();
        if !links.is_empty() {
            put!(out, r#"<path d="{links}" fill="none" stroke="{}" stroke-width="76" opacity=".15"/>"#, Hex(DARK_WOOD));
        }
        match (number, &centres[..]) {
            (Some(number), [only]) => text(out, &number, *only, 44.0, DARK_WOOD),
            (Some(number), [first, ..]) => text(out, &number, *first - xy(30.0, 34.0), 22.0, DARK_WOOD),
            _ => {}
        }
    }
}

/// A picture that we do not have is a lozenge, which still shows that the site is special.
fn symbol(name: &str, colour: Colour) -> String {
    let (name, mut art) = (name.to_lowercase(), String::new());
    match name.trim_end_matches(".svg") {
        "dot" => fill(&mut art, &ring(Xy::default(), 40.0), colour),
        "disc" | "ball" | "counter" => stroke(&mut art, &ring(Xy::default(), 40.0), colour, 4.0),
        "thincross" | "cross" | "x" => stroke(&mut art, "M-44-44L44 44M44-44L-44 44", colour, 4.0),
        "square" | "rectangle" => stroke(&mut art, "M-40-40H40V40H-40z", colour, 4.0),
        "star" => fill(&mut art, &star(5, 34.0, 15.0), colour),
        "water" | "waves" => {
            stroke(&mut art, &[-22, 0, 22].map(|y| format!("M-40 {y}q10-12 20 0t20 0t20 0t20 0")).concat(), colour, 5.0)
        }
        name if name.starts_with("flower") => {
            let petal = |index: i32| ring(Xy::polar(29.0, f64::from(45 * index)), 10.0);
            stroke(&mut art, &((0..8).map(petal).collect::<String>() + &star(8, 19.0, 8.0)), colour, 4.0);
        }
        name if name.starts_with(|letter: char| letter.is_ascii_digit()) => {
            text(
                &mut art,
                &name.chars().take_while(char::is_ascii_digit).take(3).collect::<String>(),
                Xy::default(),
                56.0,
                colour,
            );
        }
        _ => stroke(&mut art, &(star(2, 38.0, 38.0) + &star(2, 18.0, 18.0)), colour, 4.0),
    }
    art
}
