//! PNML: place/transition nets and symmetric nets. All pages of a file are one level.

mod sorts;
mod terms;

use roxmltree::Node;
use rustc_hash::FxHashMap;
use sorts::Declarations;

use super::xml::{attribute, children, elements, find, point, require, start_tag, tag, text, text_at, text_range};
use super::{Arc, Document, Inscription, Page, Place, Point, Transition};
use crate::error::{Site, excerpt, one_line};
use crate::limits::MAX_NESTING;
use crate::ml::{Colour, Expr, Form};
use crate::{LinkKind, Result};

/// The ends of the names of the types of net that are read, in lower case.
const TYPES: &[&str] = &["ptnet", "ptnetb", "p/t net", "symmetricnet", "highlevelnet", "pt-hlpng", "pnmlcoremodel"];
/// Labels that other tools add, which would change what a net does.
const FOREIGN_LABELS: &[&str] = &["delay", "interval", "time", "timed", "capacity", "code"];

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
    let is_page = |node: Node| matches!(tag(node), "net" | "page");
    let objects: Vec<Node> = net.descendants().filter(|node| node.parent().is_some_and(is_page)).collect();
    let all = |kind: &'static str| objects.iter().copied().filter(move |&node| tag(node) == kind);
    let name = all("page").next().filter(|_| all("page").count() == 1).map_or_else(|| name(net), name);
    let mut reader = Reader {
        declarations: Declarations::read(all("declaration"))?,
        page: Page { name, ..Page::default() },
        nodes: FxHashMap::default(),
    };
    objects.iter().try_for_each(|&node| reader.node(node))?;
    all("arc").try_for_each(|arc| reader.arc(arc))?;
    let Reader { declarations, mut page, .. } = reader;
    if all("page").count() > 1 {
        page.places.iter_mut().for_each(|place| place.at = None);
    }
    let environment = declarations.into_environment();
    Ok(Document { environment, pages: vec![page], roots: vec![0], fusions: Vec::new(), warnings: Vec::new() })
}

#[derive(Clone, Copy)]
enum End<'a> {
    Place(usize),
    Transition(usize),
    Reference(&'a str),
}

struct Reader<'a, 'x> {
    declarations: Declarations<'a, 'x>,
    page: Page,
    nodes: FxHashMap<&'a str, End<'a>>,
}

impl<'a, 'x> Reader<'a, 'x> {
    fn node(&mut self, node: Node<'a, 'x>) -> Result<()> {
        if !matches!(tag(node), "place" | "transition" | "referencePlace" | "referenceTransition") {
            return Ok(());
        }
        let (name, at) = (name(node), find(node, "graphics/position").and_then(point));
        let site = site(node, format!("{} `{name}`", tag(node)));
        refuse_foreign(node, &site)?;
        let end = match tag(node) {
            "place" => self.place(node, name, at, site.clone())?,
            "transition" => {
                let guard = find(node, "condition")
                    .map(|label| self.label(label, None, site.within("guard", start_tag(label))));
                let (guard, priority) = (guard.transpose()?, Transition::NORMAL_PRIORITY);
                self.page.transitions.push(Transition {
                    name,
                    site: site.clone(),
                    at,
                    guard,
                    priority,
                    substitution: None,
                });
                End::Transition(self.page.transitions.len() - 1)
            }
            _ => End::Reference(attribute(node, "ref", &site)?),
        };
        let id = attribute(node, "id", &site)?;
        self.nodes.insert(id, end).map_or(Ok(()), |_| Err(site.error(format!("the id `{id}` is used twice"))))
    }

    fn place(&mut self, node: Node<'a, 'x>, name: String, at: Option<Point>, site: Site) -> Result<End<'a>> {
        let colour = match find(node, "type") {
            Some(label) => self.declarations.sort(structure(label, &site)?, &site)?,
            None => self.declarations.dot(),
        };
        let marked = |label: Node| site.within("initial marking", text_range(label));
        let marking = match (find(node, "hlinitialMarking"), find(node, "initialMarking")) {
            (Some(label), _) => Some(self.label(label, Some(&colour), marked(label))?),
            (_, Some(label)) => number(label, &marked(label))?.map(|count| dots(count, marked(label))),
            _ => None,
        };
        self.page.places.push(Place { name, site, at, colour, marking, is_port: false });
        Ok(End::Place(self.page.places.len() - 1))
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

    fn arc(&mut self, node: Node<'a, 'x>) -> Result<()> {
        let unnamed = site(node, format!("arc `{}`", name(node)));
        let (place, transition, plain) =
            match (self.end(node, "source", &unnamed)?, self.end(node, "target", &unnamed)?) {
                (End::Place(place), End::Transition(transition)) => (place, transition, LinkKind::Input),
                (End::Transition(transition), End::Place(place)) => (place, transition, LinkKind::Output),
                _ => return Err(unnamed.error("an arc must join a place and a transition")),
            };
        let kind = arc_kind(node, plain, &unnamed)?;
        let site = site(node, kind.between(&self.page.places[place].name, &self.page.transitions[transition].name));
        let weight = find(node, "inscription").map(|label| number(label, &site)).transpose()?.flatten();
        let colour = std::sync::Arc::clone(&self.page.places[place].colour);
        let inscription = match find(node, "hlinscription") {
            Some(_) if kind == LinkKind::Inhibitor => {
                return Err(site.error("a term on an inhibitor arc is not supported"));
            }
            _ if !kind.moves_tokens() => None,
            Some(label) => Some(self.label(label, Some(&colour), Site { range: start_tag(label), ..site.clone() })?),
            None => weight.map(|weight| dots(weight, site.clone())),
        };
        let bends =
            children(node, "graphics").flat_map(|graphics| children(graphics, "position")).filter_map(point).collect();
        self.page.arcs.push(Arc {
            place,
            transition,
            kind,
            site,
            bends,
            inscription,
            threshold: weight.unwrap_or(1).into(),
        });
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
    let written = find(node, "name").map(value).filter(|name| !name.is_empty());
    one_line(written.as_deref().or(node.attribute("id")).unwrap_or_default())
}

fn site(node: Node, words: String) -> Site {
    let page = node.parent_element().map(name).unwrap_or_default();
    Site { words: format!("page `{page}`, {words}"), range: start_tag(node) }
}

/// The text of a label. Files from before the standard call it `value`.
fn value(label: Node) -> String {
    let written = find(label, "text").or(find(label, "value")).map(text);
    written.or(label.attribute("value").map(String::from)).unwrap_or_else(|| text(label))
}

fn structure<'a, 'x>(label: Node<'a, 'x>, site: &Site) -> Result<Node<'a, 'x>> {
    elements(require(label, "structure", site)?).next().ok_or_else(|| site.error("its `structure` is empty"))
}

fn number(label: Node, site: &Site) -> Result<Option<u32>> {
    let written = value(label);
    let digits = written.strip_prefix("Default,").unwrap_or(&written).trim();
    let refuse = |_| site.error(format!("`{}` is not a number of tokens from 0 to {}", excerpt(&written), u32::MAX));
    (!digits.is_empty()).then(|| digits.parse().map_err(refuse)).transpose()
}

fn dots(count: u32, site: Site) -> Inscription {
    let expr = Expr::call("`", vec![Form::Int(count.into()).at(&(0..0)), Expr::tuple(Vec::new(), &(0..0))], &(0..0));
    Inscription { expr, text: count.to_string(), site }
}

fn arc_kind(arc: Node, plain: LinkKind, site: &Site) -> Result<LinkKind> {
    let written = find(arc, "arctype").or(find(arc, "type")).map(value).or(arc.attribute("type").map(String::from));
    Ok(match written.unwrap_or_default().to_lowercase().as_str() {
        "" | "normal" => plain,
        "inhibitor" => LinkKind::Inhibitor,
        "reset" => LinkKind::Reset,
        "read" | "test" => LinkKind::Both,
        other => return Err(site.error(format!("arcs of the type `{other}` are not supported"))),
    })
}

fn refuse_foreign(node: Node, site: &Site) -> Result<()> {
    let is_idle = |label: Node| ["0", "false"].contains(&value(label).as_str());
    let foreign = elements(node).find(|&label| FOREIGN_LABELS.contains(&tag(label)) && !is_idle(label));
    foreign.map_or(Ok(()), |label| Err(site.error(format!("the label `{}` is not supported", tag(label)))))
}
