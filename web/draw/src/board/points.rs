//! Boards that are played on vertices or edges.

use ludii_ludemes::view::{Colour, SiteType};

use super::{Plan, marks};
use crate::plane::{Rect, Xy};
use crate::spot::Surface;
use crate::svg::{INK, PAPER, darker, fill, ink_on, polyline, ring, stroke};

const GOBAN: Colour = Colour(226, 186, 116);

pub(super) fn draw(plan: &Plan, surface: &mut Surface) {
    let (layout, style) = (plan.layout, plan.style);
    let is_paper = style.board == "penandpaper" || layout.site_type == SiteType::Edge;
    let ground = style.colour("Phase0").unwrap_or(if is_paper { PAPER } else { GOBAN });
    let line = if ink_on(ground) == INK { darker(ground, 0.7) } else { PAPER };
    let has_axes = !is_paper && marks::has_axes(plan, SiteType::Vertex);
    plan.draw_slab(
        surface,
        plan.extent().grown(if has_axes || layout.site_type == SiteType::Cell { 42.0 } else { 16.0 }),
        ground,
    );
    let out = &mut surface.art;
    // Lines are often hidden in favour of a picture of them, which we do not have.
    if !style.hides_edges || style.has_background {
        let edges: String = layout.edges.iter().map(|ends| polyline(&plan.corners(ends))).collect();
        let usual = if is_paper { ground.mixed(line, 0.14) } else { line };
        stroke(out, &edges, style.colour("InnerEdges").filter(|&own| own != ground).unwrap_or(usual), 3.0);
    }
    for site in plan.sites(SiteType::Vertex) {
        if let Some(&colour) = layout.graphics.site_colours.get(&site.id) {
            fill(out, &ring(plan.at(site.centre), 46.0), colour);
        }
    }
    let points = layout.vertices.iter().map(|&vertex| plan.at(vertex));
    let dots: String = if style.board == "go" {
        let area = Rect::around(points.clone());
        let (size, offset) =
            (area.size() * plan.site_width.recip(), |point: Xy| (point - area.min) * plan.site_width.recip());
        let is_star = |point: &Xy| offset(*point).rounded().into_iter().zip(size.rounded()).all(is_star_line);
        points.filter(is_star).map(|point| ring(point, 10.0)).collect()
    } else {
        points.map(|point| ring(point, if is_paper { 8.0 } else { 10.0 })).collect()
    };
    fill(out, &dots, line);
    if has_axes {
        marks::draw_axes(plan, SiteType::Vertex, 18.0, line, out);
    }
}

/// Whether a Go board has star points on a line, given with the last line. Both are counted from 0.
fn is_star_line((line, last): (i32, i32)) -> bool {
    let inset = if last >= 12 { 3 } else { 2 };
    last >= 8 && (line == inset || line == last - inset || (last >= 14 && 2 * line == last))
}
