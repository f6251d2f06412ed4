//! The declarations of a symmetric net. They may come in any order, so each is read when it is first needed.

use std::sync::Arc;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::error::{Site, one_line};
use crate::limits::MAX_NESTING;
use crate::ml::{Colour, Environment, Kind, Role, Value};
use crate::read::xml::{attribute, children, elements, find, start_tag, tag};

pub(super) struct Declarations<'a, 'x> {
    pub(super) environment: Environment,
    /// Whatever has been declared, by its id.
    nodes: FxHashMap<&'a str, Node<'a, 'x>>,
    /// The colour set of each element that defines a sort, and its key in the environment.
    sorts: FxHashMap<roxmltree::NodeId, Arc<Colour>>,
    keys: FxHashMap<*const Colour, String>,
    dot: Arc<Colour>,
    depth: usize,
    /// The terms so far, of which an operator's count each time that it is used.
    pub(super) terms: usize,
}

/// The name in the environment of a constant or a variable, which no name of the library can be.
pub(super) fn key(id: &str) -> String {
    format!("#{id}")
}

impl<'a, 'x> Declarations<'a, 'x> {
    pub(super) fn read(labels: impl Iterator<Item = Node<'a, 'x>>) -> Result<Self> {
        let mut environment = Environment::standard();
        let dot = environment.add_colour("#dot", "Dot", Kind::Unit("()".into())).expect("the unit has no parts");
        let declared: Vec<Node> =
            labels.filter_map(|label| find(label, "structure/declarations")).flat_map(elements).collect();
        let nodes = declared.iter().flat_map(Node::descendants).filter_map(|node| Some((node.attribute("id")?, node)));
        let (nodes, keys) = (nodes.collect(), FxHashMap::from_iter([(Arc::as_ptr(&dot), "#dot".into())]));
        let mut declarations = Self { environment, nodes, sorts: FxHashMap::default(), keys, dot, depth: 0, terms: 0 };
        declared.into_iter().try_for_each(|node| declarations.declare(node))?;
        Ok(declarations)
    }

    fn declare(&mut self, node: Node<'a, 'x>) -> Result<()> {
        let site = Site { words: format!("declaration `{}`", name(node)), range: start_tag(node) };
        match tag(node) {
            "namedsort" | "partition" => self.sort(node, &site).map(drop),
            "variabledecl" => {
                let colour = self.sort_within(node, &site)?;
                self.environment.add_variable(&key(attribute(node, "id", &site)?), &name(node), &colour);
                Ok(())
            }
            "namedoperator" => Ok(()),
            other => Err(site.error(format!("`{other}` is not supported"))),
        }
    }

    /// The environment, in which a skin can call constants by their names.
    pub(super) fn into_environment(mut self) -> Environment {
        let mut sorts = Vec::from_iter(self.sorts);
        sorts.sort_by_key(|(node, _)| node.get());
        for (_, colour) in &sorts {
            let Kind::Enumeration(names) = &colour.kind else { continue };
            for (position, name) in (0..).zip(names) {
                // The translated terms rely on names such as `true`.
                if self.environment.find(name).is_none() {
                    self.environment.define(name, Value::Int(position), colour.of.clone(), Role::Constant);
                }
            }
        }
        self.environment
    }

    pub(super) fn dot(&self) -> Arc<Colour> {
        Arc::clone(&self.dot)
    }

    /// The name in the environment of one of a colour set's functions.
    pub(super) fn function(&self, colour: &Arc<Colour>, function: &str) -> String {
        format!("{}.{function}", self.keys[&Arc::as_ptr(colour)])
    }

    /// The declaration that an attribute refers to.
    pub(super) fn referent(&self, node: Node, name: &str, site: &Site) -> Result<Node<'a, 'x>> {
        let id = attribute(node, name, site)?;
        self.nodes.get(id).copied().ok_or_else(|| site.error(format!("`{id}` is not declared")))
    }

    pub(super) fn nested<T>(&mut self, site: &Site, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= 10 * MAX_NESTING {
            return Err(site.error("it is nested too deeply, or is defined by itself"));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    /// The sort that is an element's first child.
    pub(super) fn sort_within(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<Arc<Colour>> {
        let sort = elements(node).next().ok_or_else(|| site.error(format!("`{}` lacks its sort", tag(node))))?;
        self.sort(sort, site)
    }

    pub(super) fn sort(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<Arc<Colour>> {
        self.sorts.get(&node.id()).cloned().map_or_else(|| self.nested(site, |this| this.new_sort(node, site)), Ok)
    }

    fn new_sort(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<Arc<Colour>> {
        let constants = Vec::from_iter(children(node, "feconstant").chain(children(node, "partitionelement")));
        let kind = match tag(node) {
            "usersort" => return self.sort(self.referent(node, "declaration", site)?, site),
            "namedsort" => return self.sort_within(node, site),
            "dot" => return Ok(self.dot()),
            "bool" => Kind::Bool(["false".into(), "true".into()]),
            "integer" => Kind::Int(None),
            "natural" => Kind::Int(Some(0..=i64::MAX)),
            "positive" => Kind::Int(Some(1..=i64::MAX)),
            "finiteintrange" => Kind::Int(Some(integer(node, "start", site)?..=integer(node, "end", site)?)),
            "cyclicenumeration" | "finiteenumeration" | "partition" => {
                Kind::Enumeration(constants.iter().map(|&constant| name(constant)).collect())
            }
            "productsort" => match elements(node).map(|factor| self.sort(factor, site)).collect::<Result<Vec<_>>>()? {
                factors if factors.len() > 1 => Kind::Product(factors),
                mut factors => return Ok(factors.pop().unwrap_or_else(|| self.dot())),
            },
            other => return Err(site.error(format!("the sort `{other}` is not supported"))),
        };
        let named = node.parent().filter(|&parent| tag(parent) == "namedsort").unwrap_or(node);
        let own_key = format!("#sort {}", self.sorts.len());
        let colour =
            self.environment.add_colour(&own_key, &name(named), kind).map_err(|problem| site.error(problem.message))?;
        let keys =
            constants.iter().map(|&constant| attribute(constant, "id", site).map(key)).collect::<Result<Vec<_>>>()?;
        self.environment.add_constants(&keys, &colour);
        self.keys.insert(Arc::as_ptr(&colour), own_key);
        self.sorts.insert(node.id(), Arc::clone(&colour));
        Ok(colour)
    }
}

fn name(node: Node) -> String {
    one_line(node.attribute("name").or(node.attribute("id")).unwrap_or(tag(node)))
}

pub(super) fn integer(node: Node, name: &str, site: &Site) -> Result<i64> {
    let written = attribute(node, name, site)?;
    written.trim().parse().map_err(|_| site.error(format!("`{written}` is not an integer")))
}
