//! The paths in fixed directions, tabulated on first use.

use std::sync::OnceLock;

use ludii_engine::ir::Table;

use crate::eval::directions::DirectionList;
use crate::game::Game;
use crate::prelude::*;

/// On larger boards a list of sites is cheaper than a set for each site.
const MOST_SITES_FOR_SETS: usize = 3072;

/// The most sites for a table with an entry for each pair of them.
pub(super) const MOST_SITES_FOR_PAIRS: usize = 512;

/// With more directions than this, following each ray is cheaper than looking all up.
const MOST_LINES: usize = 12;

pub(super) struct Paths {
    site_type: SiteType,
    directions: DirectionList,
    steps: OnceLock<Option<Steps>>,
    rays: OnceLock<Option<Rays>>,
    starts: OnceLock<Option<Starts>>,
    jumps: OnceLock<Option<Jumps>>,
    lines: OnceLock<Option<Vec<Line>>>,
}

/// A run of entries for each site.
pub(super) struct Lists {
    pub(super) starts: Arc<Table>,
    pub(super) entries: Arc<Table>,
}

/// The sites that each site leads to, each once.
pub(super) struct Steps {
    pub(super) lists: Lists,
    pub(super) sets: Option<Arc<Table>>,
}

pub(super) struct Rays {
    /// See [`rays_from`].
    pub(super) lists: Lists,
    /// The sites on any ray from each site.
    pub(super) sites: Option<Arc<Table>>,
}

/// The rays by their nearest sites, which are just the steps from their origin, each once.
pub(super) struct Starts {
    pub(super) nearest: Arc<Table>,
    /// The index of the ray's length among the entries of [`Rays`], by the origin times the number of sites, plus the nearest site.
    pub(super) headers: Arc<Table>,
    /// The nearest site of the first ray from each site, then of the second, and so on.
    pub(super) in_order: Vec<Arc<Table>>,
    /// The same in one table, by the number of the ray times the number of sites, plus the origin.
    pub(super) by_number: Arc<Table>,
}

/// The beginnings of the rays of three sites or more, where no two from one site begin alike.
pub(super) struct Jumps {
    pub(super) nearest: Arc<Table>,
    /// By the origin times the number of sites, plus the nearest site.
    pub(super) behind: Arc<Table>,
}

/// The rays in one direction, along which the numbers of the sites only rise or only fall.
pub(super) struct Line {
    /// The ray from each site, without that site. From a site on it, it is the rest of it.
    pub(super) beyond: Arc<Table>,
    pub(super) rises: bool,
}

/// The memory of a set for each site, on a board that has such tables.
fn bytes_of_sets(sites: usize) -> usize {
    if sites <= MOST_SITES_FOR_SETS { sites * (64 + sites / 8) } else { 0 }
}

/// The sites one step away, each once.
pub(super) fn steps_from(board: &Topology, site_type: SiteType, site: u32, directions: &[Direction]) -> Values {
    let mut steps = Values::new();
    for &step in directions.iter().flat_map(|&direction| board.steps(site_type, site, direction)) {
        if !steps.contains(&(step as i32)) {
            steps.push(step as i32);
        }
    }
    steps
}

/// Each ray as its length and then its sites.
pub(super) fn rays_from(board: &Topology, site_type: SiteType, site: u32, directions: &[Direction]) -> Values {
    let mut entries = Values::new();
    for &direction in directions {
        for ray in board.radials(site_type, site, direction) {
            entries.push(ray.sites.len() as i32);
            entries.extend(ray.sites.iter().map(|&site| site as i32));
        }
    }
    entries
}

impl Lists {
    pub(super) fn new(sites: usize, list: impl Fn(u32) -> Values) -> Self {
        let (mut starts, mut entries) = (vec![0], Vec::new());
        for site in 0..sites as u32 {
            entries.extend(list(site));
            starts.push(entries.len() as i32);
        }
        Self { starts: int_table(starts, 0), entries: int_table(entries, OFF) }
    }
}

impl Steps {
    pub(super) fn new(sites: usize, list: impl Fn(u32) -> Values) -> Self {
        let sets = || set_table((0..sites as u32).map(|site| list(site).into_iter().collect()));
        Self { sets: (sites <= MOST_SITES_FOR_SETS).then(sets), lists: Lists::new(sites, list) }
    }
}

impl Paths {
    pub(super) fn new(site_type: SiteType, directions: DirectionList) -> Self {
        let (steps, rays, starts, jumps, lines) = Default::default();
        Self { site_type, directions, steps, rays, starts, jumps, lines }
    }

    pub(super) fn steps(&self, game: &Game) -> Option<&Steps> {
        let (board, sites) = (&game.equipment.board, game.equipment.board.count(self.site_type));
        let list = |site| steps_from(board, self.site_type, site, &self.directions);
        self.steps
            .get_or_init(|| {
                game.affords(64 * sites * self.directions.len() + bytes_of_sets(sites)).then(|| Steps::new(sites, list))
            })
            .as_ref()
    }

    fn radials<'a>(&'a self, game: &'a Game, site: u32) -> impl Iterator<Item = &'a [u32]> {
        let radials = move |&direction| game.equipment.board.radials(self.site_type, site, direction);
        self.directions.iter().flat_map(radials).map(|radial| radial.sites)
    }

    pub(super) fn rays(&self, game: &Game) -> Option<&Rays> {
        let (board, sites) = (&game.equipment.board, game.equipment.board.count(self.site_type));
        let is_paid = || {
            game.affords(sites * (128 + 8 * self.directions.len()) + bytes_of_sets(sites))
                && game.affords(
                    (0..sites as u32)
                        .flat_map(|site| self.radials(game, site))
                        .map(|ray| 32 + 2 * size_of_val(ray))
                        .sum(),
                )
        };
        let on_rays = |site| self.radials(game, site).flatten().map(|&site| site as i32).collect();
        let tabulate = || Rays {
            lists: Lists::new(sites, |site| rays_from(board, self.site_type, site, &self.directions)),
            sites: (sites <= MOST_SITES_FOR_SETS).then(|| set_table((0..sites as u32).map(on_rays))),
        };
        self.rays.get_or_init(|| is_paid().then(tabulate)).as_ref()
    }

    pub(super) fn starts(&self, game: &Game) -> Option<&Starts> {
        let (board, sites) = (&game.equipment.board, game.equipment.board.count(self.site_type));
        let tabulate = || {
            self.rays(game).filter(|_| sites <= MOST_SITES_FOR_PAIRS && game.affords(4 * sites * sites))?;
            let (mut nearest, mut headers, mut header) = (vec![SiteSet::new(); sites], vec![OFF; sites * sites], 0);
            for (site, nearest) in nearest.iter_mut().enumerate() {
                for ray in self.radials(game, site as u32) {
                    let first =
                        *ray.get(1).filter(|&&first| nearest.insert(first as i32) && nearest.len() <= MOST_LINES)?;
                    headers[site * sites + first as usize] = header;
                    header += 1 + ray.len() as i32;
                }
                let steps = steps_from(board, self.site_type, site as u32, &self.directions);
                (steps.len() == nearest.len() && steps.iter().all(|&step| nearest.contains(step))).then_some(())?;
            }
            let nth = |nth| {
                (0..sites as u32).map(move |site| self.radials(game, site).nth(nth).map_or(OFF, |ray| ray[1] as i32))
            };
            let most = nearest.iter().map(SiteSet::len).max().unwrap_or(0);
            let in_order = (0..most).map(|index| int_table(nth(index), OFF)).collect();
            let by_number = int_table((0..most).flat_map(nth), OFF);
            Some(Starts { nearest: set_table(nearest), headers: int_table(headers, OFF), in_order, by_number })
        };
        self.starts.get_or_init(tabulate).as_ref()
    }

    pub(super) fn jumps(&self, game: &Game) -> Option<&Jumps> {
        let sites = game.equipment.board.count(self.site_type);
        let tabulate = || {
            self.rays(game)?.sites.as_ref().filter(|_| game.affords(4 * sites * sites))?;
            let (mut nearest, mut behind) = (vec![SiteSet::new(); sites], vec![OFF; sites * sites]);
            for (site, nearest) in nearest.iter_mut().enumerate() {
                for ray in self.radials(game, site as u32).filter(|ray| ray.len() >= 3) {
                    nearest.insert(ray[1] as i32).then_some(())?;
                    behind[site * sites + ray[1] as usize] = ray[2] as i32;
                }
            }
            Some(Jumps { nearest: set_table(nearest), behind: int_table(behind, OFF) })
        };
        self.jumps.get_or_init(tabulate).as_ref()
    }

    /// The rays as lines, if they are so regular and no two from one site meet.
    pub(super) fn lines(&self, game: &Game) -> Option<&[Line]> {
        let (board, sites) = (&game.equipment.board, game.equipment.board.count(self.site_type));
        let tabulate = || {
            self.rays(game)?.sites.as_ref().filter(|_| game.affords(MOST_LINES * bytes_of_sets(sites)))?;
            let mut lines: Vec<(i32, Vec<&[u32]>)> = Vec::new();
            for site in 0..sites {
                let mut seen = SiteSet::new();
                for ray in self.radials(game, site as u32).filter(|ray| ray.len() > 1) {
                    let [start, next] = [ray[0], ray[1]].map(|site| board.centre(self.site_type, site));
                    let degrees =
                        (libm::atan2(next.y - start.y, next.x - start.x).to_degrees().round() as i32).rem_euclid(360);
                    let known = lines.iter().position(|line| line.0 == degrees).unwrap_or(lines.len());
                    lines.extend((known == lines.len()).then(|| (degrees, vec![&[][..]; sites])));
                    let is_apart = lines.len() <= MOST_LINES && ray[1..].iter().all(|&site| seen.insert(site as i32));
                    (is_apart && std::mem::replace(&mut lines[known].1[site], &ray[1..]).is_empty()).then_some(())?;
                }
            }
            lines.iter().map(|line| Line::new(&line.1)).collect()
        };
        self.lines.get_or_init(tabulate).as_deref()
    }

    /// The sites at most so far along the rays from each site.
    pub(super) fn within(&self, game: &Game, most: usize) -> Option<Arc<Table>> {
        let near = |site| {
            self.radials(game, site).flat_map(|ray| ray.iter().skip(1).take(most)).map(|&site| site as i32).collect()
        };
        let sites = game.equipment.board.count(self.site_type);
        game.affords(bytes_of_sets(sites)).then(|| set_table((0..sites as u32).map(near)))
    }

    pub(super) fn directions(&self) -> &[Direction] {
        &self.directions
    }
}

impl Line {
    fn new(rays: &[&[u32]]) -> Option<Self> {
        let steps = || (0..).zip(rays).filter_map(|(site, ray): (u32, _)| Some((site, ray.split_first()?)));
        let rises = steps().all(|(site, (&next, _))| site < next);
        let is_regular = steps().all(|(site, (&next, rest))| (site < next) == rises && rays[next as usize] == rest);
        is_regular.then(|| Self { beyond: set_table(rays.iter().map(|&ray| ray.into())), rises })
    }
}
