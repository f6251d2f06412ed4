//! Tracks: paths through the sites of a board.

use crate::direction::{Direction, Relation};
use crate::error::{BoardError, MAX_SITES, Result, dimension};
use crate::graph::{Basis, SiteType};
use crate::topology::Topology;

/// The place after the last site of a track, where pieces leave the board.
pub(crate) const END: i32 = -2;

/// The sites of the track that `description` spells out, such as `"20,3,W,N1,E,End"`.
///
/// A number is a site, which may lie past the board, in a hand. A direction goes on from the last
/// site to the edge of the board or, with a number, for at most so many steps. `End` is -2.
pub fn track_sites(topology: &Topology, ty: SiteType, description: &str) -> Result<Vec<i32>> {
    let mut sites = Vec::new();
    let mut here = None;
    for step in description.trim_end_matches(',').split(',').map(str::trim) {
        let fault = |problem| BoardError::BadTrackStep { step: step.to_owned(), problem };
        let (word, digits) = step.split_at(step.find(|c: char| c.is_ascii_digit()).unwrap_or(step.len()));
        let number = (!digits.is_empty()).then(|| digits.parse::<i32>()).transpose();
        match (word, number.map_err(|_| fault("has a malformed number"))?) {
            ("", Some(site)) => {
                sites.push(site);
                here = Some(site as u32).filter(|&site| (site as usize) < topology.count(ty));
            }
            ("End", None) if !sites.is_empty() => sites.push(END),
            (_, limit) => {
                let supported = topology.supported_directions(ty, Relation::All);
                let direction = Direction::named(word).filter(|way| supported.contains(way));
                let direction = direction.ok_or_else(|| fault("is not a direction on this board"))?;
                let from = here.ok_or_else(|| fault("does not follow a site of the board"))?;
                let limit = limit.map_or(usize::MAX, |limit| limit as usize);
                for radial in topology.radials(ty, from, direction) {
                    for &site in radial.sites[1..].iter().take(limit) {
                        sites.push(site as i32);
                        here = Some(site);
                    }
                }
            }
        }
        if sites.len() > MAX_SITES {
            return Err(fault("makes the track longer than the largest board"));
        }
    }
    Ok(sites)
}

/// One way round one circuit of a Surakarta board. It is closed and directed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoopTrack {
    /// `Track1F` for the circuit through row 1 going forward, `Track1B` going backward.
    pub name: String,
    /// The vertices. The last one before each loop is given twice.
    pub sites: Vec<i32>,
}

/// The circuits of a Surakarta board on a square or triangular grid of vertices: `loops` of them,
/// by default as many as fit, the outermost running along row `first_row`.
pub fn surakarta_tracks(topology: &Topology, loops: Option<i32>, first_row: i32) -> Result<Vec<LoopTrack>> {
    let rows = topology.rows(SiteType::Vertex).len() as i32;
    let columns = topology.columns(SiteType::Vertex).len() as i32;
    let is_square = match topology.graph().basis {
        Some(Basis::Square) => true,
        Some(Basis::Triangular) => false,
        _ => return Err(BoardError::Meaningless("loops need a square or triangular grid")),
    };
    let fitting = if is_square { (rows.min(columns) - 2) / 2 } else { (rows - 1) / 2 };
    let first_row = dimension("the first row with a loop", 0, first_row)?;
    let last_row = first_row + dimension("the number of loops", 0, loops.unwrap_or(fitting))?;
    if last_row > if is_square { rows.min(columns) } else { rows } {
        return Err(BoardError::Meaningless("the board has too few rows for its loops"));
    }
    let mut tracks = Vec::new();
    for inset in first_row..last_row {
        let mut runs = if is_square { square_runs(rows, columns, inset) } else { triangle_runs(rows, inset) };
        for way in ['F', 'B'] {
            let sites = runs.iter().flat_map(|run| run.iter().chain(run.last())).copied().collect();
            tracks.push(LoopTrack { name: format!("Track{inset}{way}"), sites });
            runs.reverse();
            runs.iter_mut().for_each(|run| run.reverse());
        }
    }
    Ok(tracks)
}

/// The straight parts of the circuit that lies `inset` lines in from the rim of a square grid.
fn square_runs(rows: i32, columns: i32, inset: i32) -> Vec<Vec<i32>> {
    let row = |row: i32| (0..columns).map(move |column| row * columns + column);
    let column = |column: i32| (0..rows).map(move |row| row * columns + column);
    vec![
        row(inset).collect(),
        column(columns - 1 - inset).collect(),
        row(rows - 1 - inset).rev().collect(),
        column(inset).rev().collect(),
    ]
}

/// The same for a triangle, whose rows shorten towards the top.
fn triangle_runs(rows: i32, inset: i32) -> Vec<Vec<i32>> {
    let site = |row: i32, place: i32| row * rows - row * (row - 1) / 2 + place;
    let along = 0..rows - inset;
    vec![
        along.clone().map(|place| site(inset, place)).collect(),
        along.clone().map(|row| site(row, rows - 1 - inset - row)).collect(),
        along.rev().map(|row| site(row, inset)).collect(),
    ]
}
