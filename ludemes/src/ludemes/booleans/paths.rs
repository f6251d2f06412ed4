//! Finds paths and cycles in what a player has claimed.

use super::subgraph::Subgraph;
use crate::prelude::*;

type Nodes = SmallVec<[u32; 32]>;

ludemes!(
    /// Whether a player's sites that are joined to one, by default where the last move ended, form an unbranched path.
    ///
    /// With `closed:True` the site has to be on a cycle instead. The length is counted in sites. As in Ludii, a range
    /// of several lengths has no lower bound, and a cycle of edges that touches another may be shorter than asked.
    #[ludeme("is Path", example = "(is Path Edge Mover length:(exact 3) closed:True)")]
    fn is_path(
        b: &mut Builder,
        site_type: SiteType,
        #[named] from: Option<Int>,
        who: Who,
        #[named] length: Range,
        #[named] closed: Option<Bool>,
    ) -> Built<Bool> {
        let (space, from) = (b.space(Some(site_type)), from.unwrap_or_else(|| b.last_to()));
        let search = Subgraph::cost_of_a_search(b.board(), site_type);
        let holds = move |ctx: &mut Ctx, [site, who, min, max, closed]: [i32; 5]| {
            if !space.is_on_board(site) || !ctx.spend(4 * search) {
                return false;
            }
            let (site, closed) = (site as u32, closed != 0);
            let graph = Subgraph::new(ctx, space, |piece| i32::from(piece.who) == who);
            let fits = |length: usize| if min == max { length as i32 == max } else { length as i32 <= max };
            match (ctx.board().incident(site_type, site, SiteType::Vertex), site_type, closed) {
                (&[start, end], SiteType::Edge, true) => detour(&graph, start, end).is_some_and(|cycle| {
                    fits(cycle.len())
                        || (cycle.len() as i32 <= max
                            && ctx.spend(2 * cycle.len() * search)
                            && touches_another(&graph, &cycle))
                }),
                (&[start, end], SiteType::Edge, false) => {
                    let arms = arm(&graph, start, end).zip(arm(&graph, end, start));
                    arms.is_some_and(|(first, second)| fits(first + 1 + second))
                }
                (.., true) => {
                    let mut cycles = graph
                        .neighbours(site)
                        .into_iter()
                        .take_while(|_| ctx.spend(search))
                        .filter_map(|next| detour(&graph, site, next));
                    cycles.any(|cycle| fits(cycle.len()))
                }
                (.., false) => {
                    let next = graph.neighbours(site);
                    let arms: Option<usize> = next.iter().map(|&next| Some(1 + arm(&graph, next, site)?)).sum();
                    next.len() <= 2 && arms.is_some_and(|arms| fits(1 + arms))
                }
            }
        };
        Ok(b.reading(move |c| {
            let (site, who, (min, max)) = (from.lower(c), who.index.lower(c), length.lower(c));
            c.intrinsic("path", Effects::Reads, [site, who, min, max, c.to_int(c.affirms(&closed))], holds)
        }))
    }
);

/// The number of links beyond `start`, going away from `origin`, or `None` if the way forks or leads back there.
fn arm(graph: &Subgraph, start: u32, origin: u32) -> Option<usize> {
    let (mut behind, mut node) = (origin, start);
    for length in 0..graph.nodes().len() {
        let mut onward = graph.neighbours(node);
        onward.retain(|next| *next != behind);
        match onward[..] {
            [] => return Some(length),
            [next] if next != origin => (behind, node) = (node, next),
            _ => break,
        }
    }
    None
}

/// The nodes of a way from `end` back to `start` that does without the link between them.
///
/// Like Ludii's, the search takes up the lowest node first, and can miss the shortest way. Sim depends on it.
fn detour(graph: &Subgraph, start: u32, end: u32) -> Option<Nodes> {
    let mut distances: Nodes = smallvec![u32::MAX; graph.nodes().len()];
    let mut parents: Nodes = graph.nodes().collect();
    let (mut open, mut done) = (SiteSet::from(&[start][..]), SiteSet::new());
    distances[start as usize] = 0;
    loop {
        let node = open.iter().next()? as u32;
        if node == end {
            let parent = |&node: &u32| (node != start).then(|| parents[node as usize]);
            return Some(std::iter::successors(Some(end), parent).collect());
        }
        done.insert(node as i32);
        let distance = distances[node as usize] + 1;
        for next in graph.neighbours(node) {
            if (node, next) != (start, end) && distance < distances[next as usize] {
                (distances[next as usize], parents[next as usize]) = (distance, node);
                open.insert(next as i32);
            }
        }
        open.subtract(done.words());
    }
}

/// Whether a node of a cycle is on another cycle too.
fn touches_another(graph: &Subgraph, cycle: &[u32]) -> bool {
    cycle.iter().any(|&node| {
        let leads_back = |&next: &u32| graph.reach(node, Some(next)).contains(next as i32);
        graph.neighbours(node).into_iter().filter(leads_back).count() > 2
    })
}
