//! PNML: place/transition nets and symmetric nets. All pages of a file are one level.

mod elements;
mod extensions;
mod sorts;
mod terms;
mod tokens;

use roxmltree::Node;
use rustc_hash::{FxHashMap, FxHashSet};
use sorts::Declarations;
use tokens::Tokens;

use super::xml::{
    attribute, children, elements, find, label_text, point, require, start_tag, tag, text_at, text_range,
};
use super::{Arc, Document, Inscription, Page, Place, Transition, schema};
use crate::error::{Site, excerpt, one_line};
use crate::limits::MAX_NESTING;
use crate::ml::Colour;
use crate::{LinkKind, Result};

/// The ends of the names of the types of net that are read, in lower case.
const TYPES: &[&str] = &["ptnet", "ptnetb", "p/t net", "symmetricnet", "highlevelnet", "pt-hlpng", "pnmlcoremodel"];

pub(super) fn read(root: Node) -> Result<Document> {
    let file = Site { words: "the file".into(), range: start_tag(root) };
    let net = require(root, "net", &file)?;
    if children(root, "net").count() > 1 {
        return Err(file.error("it holds more than one net"));
    }
    let kind = net.attribute("type").unwrap_or("ptnet");
    if !TYPES.iter().any(|known| kind.to_lowercase().trim_end_matches(".pntd").ends_with(known)) {
        return Err(
            Site { range: start_tag(net), ..file }.error(format!("nets of the type `{kind}` are not supported"))
        );
    }
    schema::check(net, elements::SCHEMA)?;
    let warnings = extensions::check_tools(net)?;
    let sheets = sheets(net);
    let all = |kind: &'static str| sheets.iter().flat_map(move |sheet| children(sheet.node, kind));
    let (pages, subprocesses): (Vec<Node>, Vec<Node>) = all("page").partition(|&page| find(page, "net").is_none());
    let mut declarations = Declarations::read(all("declaration"))?;
    let mut reader = Reader {
        tokens: Tokens::new(net, &mut declarations),
        declarations,
        page: Page { name: name(if let [only] = pages[..] { only } else { net }), ..Page::default() },
        subprocesses: subprocesses.iter().filter_map(|page| page.attribute("id")).collect(),
        nodes: FxHashMap::default(),
        capacities: Vec::new(),
        weights: Vec::new(),
        final_marking: Vec::new(),
    };
    let mut objects =
        Vec::from_iter(sheets.iter().flat_map(|sheet| elements(sheet.node).map(move |node| (sheet, node))));
    objects.sort_by_key(|(sheet, node)| (sheet.depth, node.id().get()));
    objects.iter().try_for_each(|&(sheet, node)| reader.node(node, sheet))?;
    objects.iter().filter(|(_, node)| tag(*node) == "arc").try_for_each(|&(sheet, arc)| reader.arc(arc, sheet))?;
    let listed = all("finalmarkings").flat_map(elements).map(|marking| reader.final_marking(marking));
    let mut final_markings = listed.collect::<Result<Vec<_>>>()?;
    let Reader { declarations, mut page, capacities, weights, final_marking, .. } = reader;
    final_markings.push(final_marking);
    extensions::apply_capacities(&mut page, &capacities, &weights)?;
    if pages.len() > 1 || !subprocesses.is_empty() {
        page.places.iter_mut().for_each(|place| place.at = None);
    }
    let environment = declarations.into_environment();
    Ok(Document { environment, pages: vec![page], roots: vec![0], fusions: Vec::new(), final_markings, warnings })
}

/// An element that holds nodes and arcs.
struct Sheet<'a, 'x> {
    node: Node<'a, 'x>,
    site: Site,
    /// The number of subprocesses that it lies in. WoPeD saves one as a `net` in a page that has its transition's id.
    depth: usize,
}

impl Sheet<'_, '_> {
    fn site(&self, node: Node, part: String) -> Site {
        self.site.within(part, start_tag(node))
    }
}

/// The net, and the pages and subprocesses in it.
fn sheets<'a, 'x>(net: Node<'a, 'x>) -> Vec<Sheet<'a, 'x>> {
    let (mut sheets, mut open) = (Vec::new(), vec![(net, 0, excerpt(&name(net)))]);
    while let Some((node, depth, own)) = open.pop() {
        open.extend(children(node, "net").map(|subprocess| (subprocess, depth + 1, own.clone())));
        open.extend(children(node, "page").map(|page| (page, depth, excerpt(&name(page)))));
        sheets.push(Sheet { node, depth, site: Site { words: format!("page `{own}`"), range: start_tag(node) } });
    }
    sheets.sort_by_key(|sheet| sheet.node.id().get());
    sheets
}

#[derive(Clone, Copy)]
enum End<'a> {
    /// With the depth of its sheet.
    Place(usize, usize),
    Transition(usize),
    /// A transition whose page takes its place.
    Subprocess,
    Reference(&'a str),
}

struct Reader<'a, 'x> {
    declarations: Declarations<'a, 'x>,
    tokens: Tokens<'a>,
    page: Page,
    subprocesses: FxHashSet<&'a str>,
    nodes: FxHashMap<&'a str, End<'a>>,
    /// The capacity of each place.
    capacities: Vec<Option<u64>>,
    /// The number of tokens on each arc, unless a term gives them.
    weights: Vec<Option<u64>>,
    /// What the places themselves say of the final marking.
    final_marking: Vec<(usize, Inscription)>,
}

impl<'a, 'x> Reader<'a, 'x> {
    fn node(&mut self, node: Node<'a, 'x>, sheet: &Sheet) -> Result<()> {
        if !matches!(tag(node), "place" | "transition" | "referencePlace" | "referenceTransition") {
            return Ok(());
        }
        let (name, at) = (name(node), find(node, "graphics/position").and_then(point));
        let site = sheet.site(node, format!("{} `{}`", tag(node), excerpt(&name)));
        let id = attribute(node, "id", &site)?;
        let end = match (tag(node), self.nodes.get(id)) {
            // A subprocess repeats the places before and after its transition.
            ("place", Some(&End::Place(_, depth))) if depth < sheet.depth => return Ok(()),
            (_, Some(_)) => return Err(site.error(format!("the id `{id}` is used twice"))),
            ("place", _) => {
                let (colour, marking) = self.contents(node, &site)?;
                self.page.places.push(Place { name, site, at, colour, marking, is_port: false });
                End::Place(self.page.places.len() - 1, sheet.depth)
            }
            ("transition", _) if self.subprocesses.contains(id) => End::Subprocess,
            ("transition", _) => {
                extensions::check_guard(node, &site)?;
                let guard = find(node, "condition")
                    .map(|label| self.label(label, None, site.within("guard", start_tag(label))));
                let (guard, priority) = (guard.transpose()?, extensions::priority(node, &site)?);
                self.page.transitions.push(Transition { guard, priority, ..Transition::new(name, site, at) });
                End::Transition(self.page.transitions.len() - 1)
            }
            _ => End::Reference(attribute(node, "ref", &site)?),
        };
        self.nodes.insert(id, end);
        Ok(())
    }

    /// The colour set and the initial marking of the next place. Its capacity and final marking are noted.
    fn contents(&mut self, node: Node<'a, 'x>, site: &Site) -> Result<(std::sync::Arc<Colour>, Option<Inscription>)> {
        let colour = match find(node, "type") {
            Some(label) => self.declarations.sort(structure(label, site)?, site)?,
            None => self.tokens.colour.clone(),
        };
        let tokens = |name, part| {
            find(node, name).map_or(Ok(None), |label| self.tokens.read(label, &site.within(part, text_range(label))))
        };
        let (last, capacity) = (tokens("finalMarking", "final marking")?, tokens("capacity", "capacity")?);
        let marking = match find(node, "hlinitialMarking") {
            Some(label) => Some(self.label(label, Some(&colour), site.within("initial marking", text_range(label)))?),
            None => tokens("initialMarking", "initial marking")?.map(|(tokens, _)| tokens),
        };
        self.final_marking.extend(last.map(|(tokens, _)| (self.page.places.len(), tokens)));
        self.capacities.push(capacity.map(|(_, count)| count).filter(|&count| count > 0));
        Ok((colour, marking))
    }

    fn final_marking(&self, marking: Node) -> Result<Vec<(usize, Inscription)>> {
        let mut places = Vec::new();
        for node in elements(marking) {
            let site = Site { words: "a final marking".into(), range: start_tag(node) };
            let End::Place(place, _) = self.end(node, "idref", &site)? else {
                return Err(site.error("only a place can hold tokens"));
            };
            places.extend(self.tokens.read(node, &site)?.map(|(tokens, _)| (place, tokens)));
        }
        Ok(places)
    }

    fn end(&self, arc: Node, which: &str, site: &Site) -> Result<End<'a>> {
        let mut id = attribute(arc, which, site)?;
        for _ in 0..MAX_NESTING {
            match self.nodes.get(id).ok_or_else(|| site.error(format!("no node has the id `{id}`")))? {
                End::Reference(target) => id = target,
                end => return Ok(*end),
            }
        }
        Err(site.error(format!("the reference `{id}` leads back to itself")))
    }

    fn arc(&mut self, node: Node<'a, 'x>, sheet: &Sheet) -> Result<()> {
        let unnamed = sheet.site(node, format!("arc `{}`", name(node)));
        let (place, transition, plain) =
            match (self.end(node, "source", &unnamed)?, self.end(node, "target", &unnamed)?) {
                (End::Place(place, _), End::Transition(transition)) => (place, transition, LinkKind::Input),
                (End::Transition(transition), End::Place(place, _)) => (place, transition, LinkKind::Output),
                (End::Place(..), End::Subprocess) | (End::Subprocess, End::Place(..)) => return Ok(()),
                _ => return Err(unnamed.error("an arc must join a place and a transition")),
            };
        let kind = arc_kind(node, plain, &unnamed)?;
        let site =
            sheet.site(node, kind.between(&self.page.places[place].name, &self.page.transitions[transition].name));
        let written = find(node, "inscription").map(|label| self.tokens.read(label, &site)).transpose()?.flatten();
        let colour = std::sync::Arc::clone(&self.page.places[place].colour);
        let is_unsorted = std::sync::Arc::ptr_eq(&colour, &self.tokens.colour);
        let (tokens, weight) = written.or_else(|| is_unsorted.then(|| self.tokens.one(&site))).unzip();
        let (inscription, weight) = match find(node, "hlinscription") {
            Some(_) if kind == LinkKind::Inhibitor => {
                return Err(site.error("a term on an inhibitor arc is not supported"));
            }
            _ if !kind.moves_tokens() => (None, weight),
            Some(label) => {
                (Some(self.label(label, Some(&colour), Site { range: start_tag(label), ..site.clone() })?), None)
            }
            None => (tokens, weight),
        };
        let bends =
            children(node, "graphics").flat_map(|graphics| children(graphics, "position")).filter_map(point).collect();
        // PIPE gives the weight 0 to an inhibitor arc that needs its place empty.
        let threshold = weight.unwrap_or(1).max(1);
        self.page.arcs.push(Arc { place, transition, kind, site, bends, inscription, threshold });
        self.weights.push(weight);
        Ok(())
    }

    /// A label that holds tokens of a colour set, or else a condition.
    fn label(
        &mut self,
        label: Node<'a, 'x>,
        colour: Option<&std::sync::Arc<Colour>>,
        site: Site,
    ) -> Result<Inscription> {
        let term = self.declarations.term(structure(label, &site)?, colour, &site)?;
        let expr = if colour.is_some() { term.into_multiset() } else { term.into_value(&site)? };
        Ok(Inscription { expr, text: text_at(label, "text"), site })
    }
}

/// A node's name, or else its id.
fn name(node: Node) -> String {
    let written = find(node, "name").map(label_text).filter(|name| !name.is_empty());
    one_line(written.as_deref().or(node.attribute("id")).unwrap_or_default())
}

fn structure<'a, 'x>(label: Node<'a, 'x>, site: &Site) -> Result<Node<'a, 'x>> {
    elements(require(label, "structure", site)?).next().ok_or_else(|| site.error("its `structure` is empty"))
}

fn arc_kind(arc: Node, plain: LinkKind, site: &Site) -> Result<LinkKind> {
    let written =
        find(arc, "arctype").or(find(arc, "type")).map(label_text).or(arc.attribute("type").map(String::from));
    Ok(match written.unwrap_or_default().to_lowercase().as_str() {
        "" | "normal" => plain,
        "inhibitor" => LinkKind::Inhibitor,
        "reset" => LinkKind::Reset,
        "read" | "test" => LinkKind::Both,
        other => return Err(site.error(format!("arcs of the type `{other}` are not supported"))),
    })
}
