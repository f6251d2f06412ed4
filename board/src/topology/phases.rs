//! Phases: a colouring in which neighbours differ, like the squares of a chessboard.

use std::collections::VecDeque;

use super::Topology;
use crate::graph::{Graph, Ids, SiteType};
use crate::table::Table;

/// The number of lists that [`Topology::phases`] gives, used or not.
const PHASES: u32 = 6;

/// The phase of a site whose neighbours have all the lower ones.
const LAST_RESORT: u32 = 4;

#[derive(Debug)]
pub(super) struct Phases {
    /// A bit for each phase. Where adjacency is one-way, a site can be coloured twice.
    of_site: Vec<u8>,
    members: Vec<Vec<u32>>,
}

impl Phases {
    /// Colours greedily, spreading from the lowest site, and taking first the sites that already
    /// touch several colours.
    fn new(graph: &Graph, ty: SiteType) -> Self {
        let touching: Table<u32> = graph.sites(ty).map(|site| touching(graph, ty, site)).collect();
        let taken = |of_site: &[u8], site| {
            let masks = touching.row(site).iter().map(|&other| of_site[other as usize]);
            masks.fold(0, |taken, mask| taken | (mask & mask.wrapping_neg()))
        };
        let mut of_site = vec![0_u8; graph.count(ty)];
        let mut reached_from = vec![None; of_site.len()];
        for start in graph.sites(ty) {
            if of_site[start as usize] != 0 {
                continue;
            }
            of_site[start as usize] = 1;
            let mut queue = VecDeque::from([start]);
            while let Some(site) = queue.pop_front() {
                if reached_from[site as usize].replace(start) == Some(start) {
                    continue;
                }
                of_site[site as usize] |= 1 << taken(&of_site, site).trailing_ones().min(LAST_RESORT);
                for &next in touching.row(site) {
                    if reached_from[next as usize] == Some(start) {
                        continue;
                    } else if taken(&of_site, next).count_ones() > 1 {
                        queue.push_front(next);
                    } else {
                        queue.push_back(next);
                    }
                }
            }
        }
        let sites_in = |phase: u32| graph.sites(ty).filter(|&site| of_site[site as usize] >> phase & 1 == 1).collect();
        Self { members: (0..PHASES).map(sites_in).collect(), of_site }
    }
}

fn touching(graph: &Graph, ty: SiteType, site: u32) -> Ids {
    match ty {
        SiteType::Vertex => graph.joined_to(site).collect(),
        SiteType::Edge => {
            let edges = graph.edge(site).ends.iter().flat_map(|&end| &graph.vertex(end).edges);
            edges.copied().filter(|&other| other != site).collect()
        }
        SiteType::Cell => {
            let edges = graph.face(site).edges.iter();
            edges.filter_map(|&edge| graph.edge(edge).other_side(site)).collect()
        }
    }
}

impl Topology {
    /// The colour of a site, from 0, in a colouring where orthogonal neighbours differ.
    #[inline]
    pub fn phase(&self, ty: SiteType, site: u32) -> i32 {
        let mask = self.colouring(ty).of_site.get(site as usize);
        mask.and_then(|mask| mask.checked_ilog2()).map_or(-1, |phase| phase as i32)
    }

    /// The sites of each of the six phases, in order of number. The later ones are often empty.
    pub fn phases(&self, ty: SiteType) -> &[Vec<u32>] {
        &self.colouring(ty).members
    }

    #[inline]
    fn colouring(&self, ty: SiteType) -> &Phases {
        self.tables(ty).phases.get_or_init(|| Phases::new(&self.graph, ty))
    }
}
