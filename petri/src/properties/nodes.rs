//! Finds the parts of levels by the names that a skin calls them.

use rustc_hash::FxHashMap;

use crate::Level;

/// A level itself, or a position in one of its lists.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Background,
    Location(usize),
    Path(usize),
    Portal(usize),
}

/// The parts that each name means, each with its level.
#[derive(Default)]
pub(super) struct Nodes(FxHashMap<String, Vec<(usize, Part)>>);

impl Nodes {
    /// A node goes by its name, alone or after that of its page or level. The empty name means all.
    pub(super) fn new<'a>(levels: &[Level], pages: impl Iterator<Item = &'a str>) -> Self {
        let mut nodes = Self::default();
        for (index, (level, page)) in levels.iter().zip(pages).enumerate() {
            let mut add = |part: Part, names: &[&str]| {
                let mut names = Vec::from_iter(names.iter().map(|name| spelling(name)));
                names.dedup();
                names.into_iter().for_each(|name| nodes.0.entry(name).or_default().push((index, part)));
            };
            add(Part::Background, &["", page, &level.name]);
            let locations = level.locations.iter().enumerate().map(|(at, node)| (Part::Location(at), &node.name));
            let paths = level.paths.iter().enumerate().map(|(at, node)| (Part::Path(at), &node.name));
            let portals = level.portals.iter().enumerate().map(|(at, node)| (Part::Portal(at), &node.name));
            for (part, name) in locations.chain(paths).chain(portals) {
                add(part, &["", name, &format!("{page}.{name}"), &format!("{}.{name}", level.name)]);
            }
        }
        nodes
    }

    pub(super) fn named(&self, name: &str) -> &[(usize, Part)] {
        self.0.get(&spelling(name)).map_or(&[], Vec::as_slice)
    }
}

/// A space may be written `_`, as in a report.
fn spelling(name: &str) -> String {
    name.replace(' ', "_")
}

pub(super) fn is_named(name: &str, wanted: &str) -> bool {
    spelling(name) == spelling(wanted)
}
