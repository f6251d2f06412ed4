//! Makes an instance of a page for each of its uses, and finds which of their places are one.

use crate::Result;
use crate::error::Site;
use crate::limits::{MAX_DRAWING_BYTES, MAX_NESTING, MAX_NODES};
use crate::read::{Document, Place};

pub(crate) struct Instance {
    pub(crate) page: usize,
    /// Counts the instances of its page from 1.
    pub(crate) number: usize,
    /// The instance that it is a part of, and the transition there that stands for it.
    pub(crate) parent: Option<(usize, usize)>,
    /// For each place of the page, the place of the net.
    pub(crate) places: Vec<usize>,
}

/// What one place of the net consists of, each as an instance and a place of its page.
type Members = Vec<(usize, usize)>;

/// The instances with parents first, and the members of each place of the net.
pub(super) fn instantiate(document: &Document) -> Result<(Vec<Instance>, Vec<Members>)> {
    let counts = vec![0; document.pages.len()];
    let mut builder = Builder { document, instances: Vec::new(), counts, leaders: Vec::new(), nodes: 0, bytes: 0 };
    let is_blank =
        |&root: &usize| document.pages[root].places.is_empty() && document.pages[root].transitions.is_empty();
    let (blank, drawn): (Vec<usize>, _) = document.roots.iter().copied().partition(is_blank);
    for &root in if drawn.is_empty() { &blank[..1] } else { &drawn } {
        builder.add(root, None, &Site { words: "the file".into(), range: 0..0 }, 0)?;
    }
    builder.fuse();
    Ok(builder.finish())
}

struct Builder<'a> {
    document: &'a Document,
    /// Their places are positions in `leaders` until the end.
    instances: Vec<Instance>,
    counts: Vec<usize>,
    /// For each place of each instance, an earlier one that it is the same as, or itself.
    leaders: Vec<usize>,
    nodes: usize,
    bytes: usize,
}

impl Builder<'_> {
    fn add(&mut self, index: usize, parent: Option<(usize, usize)>, site: &Site, depth: usize) -> Result<usize> {
        let (page, instance) = (&self.document.pages[index], self.instances.len());
        let places: Vec<usize> = (self.leaders.len()..).take(page.places.len()).collect();
        self.leaders.extend(&places);
        self.nodes += 1 + page.places.len() + page.transitions.len() + page.arcs.len();
        self.bytes += page.bytes();
        if self.nodes > MAX_NODES {
            return Err(site.error(format!("the instances of the pages have more than {MAX_NODES} nodes and arcs")));
        } else if self.bytes > MAX_DRAWING_BYTES {
            let most = MAX_DRAWING_BYTES >> 20;
            return Err(
                site.error(format!("the instances of the pages have more than {most} MiB of names and inscriptions"))
            );
        }
        self.counts[index] += 1;
        self.instances.push(Instance { page: index, number: self.counts[index], parent, places });
        let portals = page
            .transitions
            .iter()
            .enumerate()
            .filter_map(|(at, portal)| Some((at, &portal.site, portal.substitution.as_ref()?)));
        let mut portals = Vec::from_iter(portals);
        portals.sort_by_key(|(.., substitution)| substitution.order);
        for (at, site, substitution) in portals {
            if depth >= MAX_NESTING {
                return Err(
                    site.error(format!("its page is a subpage of itself, or pages nest more than {MAX_NESTING} deep"))
                );
            }
            let child = self.add(substitution.page, Some((instance, at)), site, depth + 1)?;
            for &(port, socket) in &substitution.ports {
                self.join(self.instances[child].places[port], self.instances[instance].places[socket]);
            }
        }
        Ok(instance)
    }

    fn fuse(&mut self) {
        let mut of_page = vec![Vec::new(); self.counts.len()];
        self.instances.iter().enumerate().for_each(|(index, instance)| of_page[instance.page].push(index));
        let mut fused = rustc_hash::FxHashSet::default();
        for fusion in &self.document.fusions {
            let instances = &self.instances;
            let members = fusion.iter().flat_map(|&(page, place)| {
                // The instances of a place that is named again are one already.
                let count = if fused.insert((page, place)) { usize::MAX } else { 1 };
                of_page[page].iter().take(count).map(move |&at| instances[at].places[place])
            });
            Vec::from_iter(members).windows(2).for_each(|pair| self.join(pair[0], pair[1]));
        }
    }

    fn leader(&mut self, mut place: usize) -> usize {
        while self.leaders[place] != place {
            self.leaders[place] = self.leaders[self.leaders[place]];
            place = self.leaders[place];
        }
        place
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.leaders[one.max(other)] = one.min(other);
    }

    fn finish(mut self) -> (Vec<Instance>, Vec<Members>) {
        let (mut instances, mut members, mut numbers) = (std::mem::take(&mut self.instances), Vec::new(), Vec::new());
        for (index, instance) in instances.iter_mut().enumerate() {
            for (position, place) in instance.places.iter_mut().enumerate() {
                *place = numbers.get(self.leader(*place)).copied().unwrap_or(members.len());
                members.resize(members.len().max(*place + 1), Vec::new());
                members[*place].push((index, position));
                numbers.push(*place);
            }
        }
        (instances, members)
    }
}

impl Instance {
    pub(super) fn place<'a>(&self, document: &'a Document, position: usize) -> &'a Place {
        &document.pages[self.page].places[position]
    }

    /// Whether one of its places is a port that has been given a socket.
    pub(super) fn is_assigned(&self, document: &Document, instances: &[Self], position: usize) -> bool {
        let substitution = self
            .parent
            .and_then(|(parent, at)| document.pages[instances[parent].page].transitions[at].substitution.as_ref());
        substitution
            .is_some_and(|substitution| substitution.ports.binary_search_by_key(&position, |&(port, _)| port).is_ok())
    }
}
