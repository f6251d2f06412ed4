//! The clues of deduction puzzles.

use std::collections::BTreeSet;

use ludii_ludemes::Hint;
use ludii_ludemes::view::SiteType;

use super::{DARK_WOOD, LIGHT_WOOD, Plan};
use crate::plane::{Xy, rim, xy};
use crate::svg::{Hex, INK, fill, polygon, polyline, pose, put, stroke, text};

/// How far inside its cells the line round a group runs.
const INSET: f64 = 6.0;

pub(super) fn draw(plan: &Plan, hints: &[Hint], out: &mut String) {
    if plan.style.board == "kakuro" {
        return draw_sums(plan, hints, out);
    }
    for hint in hints {
        let (centres, number) = (plan.corners(&hint.centres), hint.value.map(|value| value.to_string()));
        match (number, &centres[..]) {
            (Some(number), &[only]) => text(out, &number, only, 44.0, DARK_WOOD),
            (None, &[lesser, greater]) => {
                let mut sign = String::new();
                stroke(&mut sign, "M-11 6L0-6L11 6", INK, 5.0);
                pose((lesser + greater) * 0.5, 1.0).turned((lesser - greater).bearing()).place(out, &sign);
            }
            (number, _) => {
                draw_cage(plan, &centres, out);
                let first = centres.iter().min_by_key(|centre| (centre.rounded()[1], centre.rounded()[0]));
                if let Some((number, &first)) = number.zip(first) {
                    text(out, &number, first - xy(26.0, 30.0), 22.0, DARK_WOOD);
                }
            }
        }
    }
}

/// A dashed line round the cells with some centres.
fn draw_cage(plan: &Plan, centres: &[Xy], out: &mut String) {
    let wanted: BTreeSet<_> = centres.iter().map(|centre| centre.rounded()).collect();
    let cells = plan.sites(SiteType::Cell).map(|site| (plan.at(site.centre), site));
    let cells = cells.filter(|(centre, _)| wanted.contains(&centre.rounded()));
    let inset = |(centre, side): (Xy, [Xy; 2])| {
        polyline(&side.map(|end| end + (centre - end) * (2.0 * INSET / plan.site_width)))
    };
    let data: String =
        rim(cells.map(|(centre, site)| (centre, plan.corners(&site.outline)))).into_iter().map(inset).collect();
    put!(
        out,
        r#"<path d="{data}" fill="none" stroke="{}" stroke-width="2.5" stroke-dasharray="6 7"/>"#,
        Hex(DARK_WOOD)
    );
}

/// Blocks out the cells that are in no run, and writes each run's sum in the block before it.
fn draw_sums(plan: &Plan, hints: &[Hint], out: &mut String) {
    let open: BTreeSet<_> = hints.iter().flat_map(|hint| plan.corners(&hint.centres)).map(Xy::rounded).collect();
    let blocks = plan.sites(SiteType::Cell).filter(|site| !open.contains(&plan.at(site.centre).rounded()));
    fill(out, &blocks.map(|site| polygon(&plan.corners(&site.outline))).collect::<String>(), DARK_WOOD);
    for hint in hints {
        let centres = plan.corners(&hint.centres);
        let Some((sum, &first)) = hint.value.zip(centres.iter().min_by_key(|centre| centre.rounded())) else {
            continue;
        };
        let is_across = centres.iter().any(|centre| centre.x > first.x + 1.0);
        let (back, aside) = if is_across { (xy(1.0, 0.0), xy(20.0, -22.0)) } else { (xy(0.0, 1.0), xy(-20.0, 24.0)) };
        let block = first - back * plan.site_width;
        stroke(out, &polyline(&[block - xy(46.0, 46.0), block + xy(46.0, 46.0)]), LIGHT_WOOD, 2.0);
        text(out, &sum.to_string(), block + aside, 34.0, LIGHT_WOOD);
    }
}
