//! A net as it is drawn, whatever its format: pages that are not instantiated yet, and inscriptions not compiled.

use crate::error::Site;
use crate::ml::{Colour, Environment, Expr, Problem};
use crate::{Error, LinkKind};

/// x, and y growing downwards.
pub(crate) type Point = [f64; 2];

pub(crate) struct Document {
    pub(crate) environment: Environment,
    pub(crate) pages: Vec<Page>,
    /// The pages that no transition stands for.
    pub(crate) roots: Vec<usize>,
    /// The members of each fusion set, as a page and one of its places.
    pub(crate) fusions: Vec<Vec<(usize, usize)>>,
    /// The markings of the first page in which a run ends properly. A place that one leaves out is empty in it.
    pub(crate) final_markings: Vec<Vec<(usize, Inscription)>>,
    pub(crate) warnings: Vec<Error>,
}

#[derive(Default)]
pub(crate) struct Page {
    pub(crate) name: String,
    pub(crate) places: Vec<Place>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) arcs: Vec<Arc>,
}

impl Page {
    /// About the bytes of the names, inscriptions and corners that each of its instances has a copy of.
    pub(crate) fn bytes(&self) -> usize {
        let written = |inscription: &Option<Inscription>| inscription.as_ref().map_or(0, |written| written.text.len());
        let places = self.places.iter().map(|place| place.name.len());
        let transitions = self.transitions.iter().map(|transition| transition.name.len() + written(&transition.guard));
        let arcs = self.arcs.iter().map(|arc| written(&arc.inscription) + size_of_val(&arc.bends[..]));
        places.chain(transitions).chain([0]).map(|node| self.name.len() + node).chain(arcs).sum()
    }
}

pub(crate) struct Place {
    pub(crate) name: String,
    pub(crate) site: Site,
    pub(crate) at: Option<Point>,
    pub(crate) colour: std::sync::Arc<Colour>,
    pub(crate) marking: Option<Inscription>,
    pub(crate) is_port: bool,
}

pub(crate) struct Transition {
    pub(crate) name: String,
    pub(crate) site: Site,
    pub(crate) at: Option<Point>,
    /// A condition, or a list of them.
    pub(crate) guard: Option<Inscription>,
    /// An expression of model time.
    pub(crate) delay: Option<Inscription>,
    /// The triple of a code segment's input variables, its output variables and its action.
    pub(crate) code: Option<Inscription>,
    /// A lower number comes first.
    pub(crate) priority: i64,
    /// Places with a capacity, each with the number of tokens from which the transition would overfill it.
    pub(crate) capacities: Vec<(usize, u64)>,
    pub(crate) substitution: Option<Substitution>,
}

impl Transition {
    pub(crate) fn new(name: String, site: Site, at: Option<Point>) -> Self {
        const NORMAL_PRIORITY: i64 = 1000;
        let (guard, delay, code, capacities, substitution) = Default::default();
        Self { name, site, at, guard, delay, code, priority: NORMAL_PRIORITY, capacities, substitution }
    }
}

pub(crate) struct Substitution {
    pub(crate) page: usize,
    /// A place of the subpage, and the place of this page that it is, in the order of the former.
    pub(crate) ports: Vec<(usize, usize)>,
    /// Instances of a page are numbered in this order.
    pub(crate) order: usize,
}

pub(crate) struct Arc {
    pub(crate) place: usize,
    pub(crate) transition: usize,
    pub(crate) kind: LinkKind,
    pub(crate) site: Site,
    /// In either direction.
    pub(crate) bends: Vec<Point>,
    pub(crate) inscription: Option<Inscription>,
    /// The number of tokens at which an inhibitor arc disables its transition.
    pub(crate) threshold: u64,
}

pub(crate) struct Inscription {
    pub(crate) expr: Expr,
    /// What the spans of the expression point into.
    pub(crate) text: String,
    pub(crate) site: Site,
}

impl Inscription {
    pub(crate) fn error(&self, problem: &Problem) -> Error {
        self.site.error(problem.quoting(&self.text))
    }
}
