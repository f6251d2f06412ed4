//! Finds the signature that a call fits, and binds its arguments to the parameters.

use ludii_lang::{Kind, Node};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Param;
use super::registry::{self, Entry};
use super::types::Type;

/// The argument of each parameter, in the order of the parameters.
pub(crate) type Arguments<'n> = SmallVec<[Option<&'n Node>; 16]>;

/// Matches calls to signatures. Names such as `if` yield several classes, so a call fits only if its arguments do.
#[derive(Default)]
pub(crate) struct Matcher {
    /// Keyed by the address of the node, which must therefore outlive the matcher.
    known: FxHashMap<(usize, &'static str), Option<Entry>>,
    /// The addresses of the nodes whose mistakes have been reported. They fit anywhere.
    pardoned: Vec<usize>,
}

impl Matcher {
    /// Lets a node fit anywhere from now on, so that the mistakes around it come to light.
    pub(crate) fn pardon(&mut self, node: &Node) {
        self.pardoned.push(std::ptr::from_ref(node).addr());
        self.known.clear();
    }

    pub(crate) fn fits(&mut self, node: &Node, expected: &Type) -> bool {
        match (expected, &node.kind) {
            _ if self.pardoned.contains(&std::ptr::from_ref(node).addr()) => true,
            (Type::Integer, Kind::Int(_)) | (Type::Decimal, Kind::Float(_)) | (Type::Text, Kind::Str(_)) => true,
            (Type::Keyword { word, .. }, Kind::Symbol(symbol)) => {
                (0..).map_while(word).any(|word| spells(symbol, word))
            }
            (Type::Array(item), Kind::Array(nodes)) => {
                nodes.iter().all(|node| node.label.is_none() && self.fits(node, item))
            }
            (Type::Either(first, second), _) => self.fits(node, first) || self.fits(node, second),
            (Type::Class { name, literals }, _) => {
                self.signature(node, name).is_some() || literals.iter().any(|literal| self.fits(node, literal))
            }
            _ => false,
        }
    }

    /// The first signature of `class` that the call fits.
    pub(crate) fn signature(&mut self, call: &Node, class: &'static str) -> Option<Entry> {
        ludii_lang::cancellation::checkpoint();
        let head = call.head()?;
        let key = (std::ptr::from_ref(call).addr(), class);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut entries = registry::with_head(head).iter().filter(|entry| entry.ludeme.class == class);
        let found = entries.find(|entry| self.bind(call, entry).is_some()).copied();
        self.known.insert(key, found);
        found
    }

    /// Labelled arguments may come in any order. The others go to the earliest parameters that let all of them fit.
    pub(crate) fn bind<'n>(&mut self, call: &'n Node, entry: &Entry) -> Option<Arguments<'n>> {
        let params = entry.ludeme.params;
        let nodes = arguments_of(call, entry)?;
        let mut bound: Arguments = smallvec![None; params.len()];
        let mut unlabelled = SmallVec::<[&Node; 8]>::new();
        for node in nodes {
            let Some(label) = &node.label else {
                unlabelled.push(node);
                continue;
            };
            let index = params.iter().position(|param| param.is_labelled(&label.name))?;
            if bound[index].replace(node).is_some() || !self.fits(node, &params[index].accepts) {
                return None;
            }
        }
        self.place(params, &unlabelled, &mut bound).then_some(bound)
    }

    fn place<'n>(&mut self, params: &[Param], nodes: &[&'n Node], bound: &mut [Option<&'n Node>]) -> bool {
        let Some((param, later)) = params.split_first() else { return nodes.is_empty() };
        if !param.named
            && let Some((node, rest)) = nodes.split_first()
            && self.fits(node, &param.accepts)
            && self.place(later, rest, &mut bound[1..])
        {
            bound[0] = Some(node);
            return true;
        }
        (param.optional || bound[0].is_some()) && self.place(later, nodes, &mut bound[1..])
    }
}

/// Whether a symbol is a word of the language. Older games begin such words in lower case, as in `true` and `mover`.
pub(crate) fn spells(symbol: &str, word: &str) -> bool {
    match (symbol.as_bytes().split_first(), word.as_bytes().split_first()) {
        (Some((first, rest)), Some((initial, own))) => {
            rest == own && (first == initial || first.to_ascii_uppercase() == *initial)
        }
        _ => false,
    }
}

/// What follows the entry's name in a call, or `None` if the call lacks the entry's keywords.
pub(crate) fn arguments_of<'n>(call: &'n Node, entry: &Entry) -> Option<&'n [Node]> {
    entry.name.split(' ').skip(1).try_fold(call.items().get(1..)?, |nodes, keyword| {
        let (first, rest) = nodes.split_first()?;
        (first.label.is_none() && first.symbol().is_some_and(|symbol| spells(symbol, keyword))).then_some(rest)
    })
}
