//! The graph that some of the board's sites form.

use crate::prelude::*;

/// Nodes and the links between them: vertices and some of the edges, or else some adjacent sites of one type.
pub(super) struct Subgraph<'a> {
    board: &'a Topology,
    site_type: SiteType,
    sites: SiteSet,
}

impl<'a> Subgraph<'a> {
    /// The ticks of fuel for visiting all of a subgraph once.
    pub(super) fn cost_of_a_search(board: &Topology, site_type: SiteType) -> usize {
        let size = board.count(site_type) + board.count(SiteType::Edge);
        size * (8 + size / 1024)
    }

    /// The graph of those sites of a space whose top pieces pass a test.
    pub(super) fn new(ctx: &Ctx<'a>, space: Space, includes: impl Fn(Piece) -> bool) -> Self {
        let mut sites = space.board_sites();
        sites.retain(|site| includes(ctx.piece(space, site)));
        Self { board: ctx.board(), site_type: space.site_type, sites }
    }

    /// The number of sites that it is made of.
    pub(super) fn size(&self) -> usize {
        self.sites.len()
    }

    pub(super) fn nodes(&self) -> std::ops::Range<u32> {
        let node_type = if self.site_type == SiteType::Edge { SiteType::Vertex } else { self.site_type };
        0..self.board.count(node_type) as u32
    }

    /// The nodes that are linked to one, in rising order.
    pub(super) fn neighbours(&self, node: u32) -> SmallVec<[u32; 16]> {
        let is_included = |site: &&u32| self.sites.contains(**site as i32);
        let mut nodes: SmallVec<[u32; 16]> = if self.site_type == SiteType::Edge {
            let edges = self.board.incident(SiteType::Vertex, node, SiteType::Edge).iter().filter(is_included);
            let ends = edges.flat_map(|&edge| self.board.incident(SiteType::Edge, edge, SiteType::Vertex));
            ends.copied().filter(|&end| end != node).collect()
        } else {
            self.board
                .neighbours(self.site_type, node, Relation::Adjacent)
                .iter()
                .filter(is_included)
                .copied()
                .collect()
        };
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    pub(super) fn degree(&self, node: u32) -> usize {
        self.neighbours(node).len()
    }

    /// The nodes that can be reached from `start`, leaving out the link from there to `avoided`.
    pub(super) fn reach(&self, start: u32, avoided: Option<u32>) -> SiteSet {
        let mut reached = SiteSet::from(&[start][..]);
        let mut frontier: SmallVec<[u32; 64]> = smallvec![start];
        while let Some(node) = frontier.pop() {
            let is_open = |&next: &u32| node != start || Some(next) != avoided;
            frontier
                .extend(self.neighbours(node).into_iter().filter(is_open).filter(|&next| reached.insert(next as i32)));
        }
        reached
    }

    /// Whether a graph of edges has no cycle.
    pub(super) fn is_forest(&self) -> bool {
        let (mut seen, mut components) = (SiteSet::new(), 0);
        for node in self.nodes() {
            if !seen.contains(node as i32) {
                seen.unite(self.reach(node, None).words());
                components += 1;
            }
        }
        self.size() + components == self.nodes().len()
    }
}
