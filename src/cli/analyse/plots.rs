//! The charts of the web page, as SVG that its style sheet colours.

use std::collections::BTreeMap;

use super::estimate::Estimate;
use super::html::escape;
use super::study::Study;
use super::table::Column;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 240.0;
const LEFT: f64 = 52.0;
const MARGIN: f64 = 14.0;
const BOTTOM: f64 = 44.0;
/// Where the bars of a bar chart begin, after their names.
const BARS_LEFT: f64 = 190.0;
const BAR_HEIGHT: f64 = 20.0;
const NAME_LENGTH: usize = 28;
const MAX_BINS: usize = 30;
const TICKS: f64 = 6.0;
/// The style sheet has this many colours for columns.
pub(super) const COLOURS: usize = 8;

/// Shares as bars with their intervals: a group for each name, and in it a bar for each column.
pub(super) fn shares(columns: &[Column], title: &str, of: impl Fn(&Study) -> Vec<(String, Estimate)>) -> String {
    let mut groups = Vec::<(String, Vec<(usize, Estimate)>)>::new();
    for (column, (_, study)) in columns.iter().enumerate() {
        for (name, share) in of(study) {
            match groups.iter_mut().find(|(known, _)| *known == name) {
                Some((_, bars)) => bars.push((column, share)),
                None => groups.push((name, vec![(column, share)])),
            }
        }
    }
    let x = |share: f64| BARS_LEFT + share * (WIDTH - BARS_LEFT - 2.0 * MARGIN);
    let (mut bars, mut y) = (String::new(), MARGIN);
    for (name, group) in &groups {
        let name = escape(&console::truncate_str(name, NAME_LENGTH, "…"));
        bars += &label(BARS_LEFT - 8.0, y + BAR_HEIGHT * group.len() as f64 / 2.0, "end", &name);
        for &(column, Estimate { value, low, high }) in group {
            let (width, height, class) = (x(value) - BARS_LEFT, BAR_HEIGHT - 3.0, column % COLOURS);
            let tip = format!("<title>{}: {:.1}%</title>", escape(&columns[column].0), 100.0 * value);
            bars += &format!(
                r#"<rect class="c{class}" x="{BARS_LEFT}" y="{y}" width="{width:.1}" height="{height}">{tip}</rect>"#
            );
            let (low, high, top) = (x(low), x(high), y + height / 2.0 - 4.0);
            bars += &format!(r#"<path class="range" d="M{low:.1} {top}v8m0-4H{high:.1}m0-4v8"/>"#);
            y += BAR_HEIGHT;
        }
        y += MARGIN / 2.0;
    }
    let tick = |share: f64| {
        let line = format!(r#"<path class="grid" d="M{:.1} 4V{y}"/>"#, x(share));
        line + &label(x(share), y + 12.0, "middle", &format!("{}%", 100.0 * share))
    };
    let grid: String = [0.0, 0.25, 0.5, 0.75, 1.0].map(tick).concat();
    if groups.is_empty() { String::new() } else { chart(title, y + 24.0, &(grid + &bars)) }
}

/// How the games are spread over their lengths, as steps.
pub(super) fn lengths(columns: &[Column]) -> String {
    let longest = columns.iter().map(|(_, study)| study.length_at(1.0)).max().unwrap_or(0);
    // Many games end only on one player's turn, so a wide bin spans whole rounds.
    let size = match (longest + 1).div_ceil(MAX_BINS) {
        1 => 1,
        size => size.next_multiple_of(columns[0].1.players()),
    };
    let steps = |(_, study): &Column| {
        let mut bins = BTreeMap::from_iter((0..=longest / size).map(|bin| (bin, 0.0)));
        for (length, &games) in &study.lengths {
            *bins.entry(length / size).or_default() += 100.0 * games as f64 / study.games() as f64;
        }
        let edge = |bin: usize| ((bin * size) as f64 - 0.5).max(0.0);
        let tops = bins.into_iter().flat_map(|(bin, share)| [(edge(bin), share), (edge(bin + 1), share)]);
        [(0.0, 0.0)].into_iter().chain(tops).chain([(edge(longest / size + 1), 0.0)]).collect()
    };
    lines("Share of games by their length", ["Moves", "%"], "area", &columns.iter().map(steps).collect::<Vec<_>>())
}

/// The mean number of choices at each move, as far as a twentieth of the games go.
pub(super) fn branching(columns: &[Column]) -> String {
    let course = |(_, study): &Column| {
        let turns = study.choices_by_turn.iter().take(study.length_at(0.95));
        (1..).zip(turns).map(|(turn, &(sum, games))| (f64::from(turn), sum as f64 / games as f64)).collect()
    };
    lines("Mean number of choices at each move", ["Move", ""], "line", &columns.iter().map(course).collect::<Vec<_>>())
}

fn lines(title: &str, [x_name, y_unit]: [&str; 2], class: &str, series: &[Vec<(f64, f64)>]) -> String {
    let (most_x, most_y) = series.iter().flatten().fold((1.0, 1.0), |(x, y), point| (point.0.max(x), point.1.max(y)));
    let (x_ticks, y_ticks) = (ticks(most_x), ticks(most_y));
    let x = |value: f64| LEFT + value / x_ticks[x_ticks.len() - 1] * (WIDTH - LEFT - 2.0 * MARGIN);
    let y = |value: f64| HEIGHT - BOTTOM - value / y_ticks[y_ticks.len() - 1] * (HEIGHT - BOTTOM - MARGIN);
    let mut body = label((LEFT + WIDTH) / 2.0, HEIGHT - 10.0, "middle", x_name);
    body.extend(x_ticks.iter().map(|&tick| label(x(tick), y(0.0) + 14.0, "middle", &tick.to_string())));
    for &tick in &y_ticks {
        body += &format!(r#"<path class="grid" d="M{LEFT} {:.1}H{}"/>"#, y(tick), WIDTH - 2.0 * MARGIN);
        body += &label(LEFT - 8.0, y(tick), "end", &format!("{tick}{y_unit}"));
    }
    for (column, points) in series.iter().enumerate() {
        let points: Vec<String> = points.iter().map(|point| format!("{:.1},{:.1}", x(point.0), y(point.1))).collect();
        body += &format!(r#"<polyline class="{class} c{}" points="{}"/>"#, column % COLOURS, points.join(" "));
    }
    chart(title, HEIGHT, &body)
}

/// Round whole numbers from 0 to at least `most`.
fn ticks(most: f64) -> Vec<f64> {
    let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.take(60).find(|step| most / step <= TICKS).unwrap_or(most);
    (0..=(most / step).ceil() as u32).map(|nth| f64::from(nth) * step).collect()
}

fn label(x: f64, y: f64, anchor: &str, escaped: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{escaped}</text>"#)
}

fn chart(title: &str, height: f64, body: &str) -> String {
    let svg = format!(r#"<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}">{body}</svg>"#);
    format!("<figure><figcaption>{title}</figcaption>{svg}</figure>\n")
}
