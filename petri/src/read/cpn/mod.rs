//! The `.cpn` files of CPN Tools.

mod declarations;
mod elements;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::xml::{attribute, children, find, point, require, start_tag, text, text_at, text_range};
use super::{Arc, Document, Inscription, Page, Place, Point, Substitution, Transition};
use crate::error::{Site, excerpt, one_line};
use crate::ml::{
    Dialect, Environment, Expr, Problem, Type, parse_arc, parse_code_segment, parse_delay, parse_expression,
    parse_guard,
};
use crate::{LinkKind, Result};

type Parse = fn(&str, Dialect) -> Result<Option<Expr>, Problem>;

pub(super) fn read(root: Node) -> Result<Document> {
    let file = Site { words: "the file".into(), range: start_tag(root) };
    let net = require(root, "cpnet", &file)?;
    super::schema::check(net, elements::SCHEMA)?;
    let (environment, warnings, mistake) = declarations::read(net)?;
    mistake.map_or(Ok(()), Err)?;
    let mut reader = Reader { environment, ids: FxHashMap::default(), instances: FxHashMap::default() };
    reader.index(net, &file)?;
    let pages = children(net, "page").enumerate().map(|(index, page)| reader.page(index, page));
    let pages = pages.collect::<Result<Vec<_>>>()?;
    let fusions = children(net, "fusion").map(|fusion| reader.fusion(fusion)).collect::<Result<_>>()?;
    let roots = reader.roots(net, &pages, &file)?;
    Ok(Document { environment: reader.environment, pages, roots, fusions, final_markings: Vec::new(), warnings })
}

struct Reader<'a> {
    environment: Environment,
    /// For each kind of element and id, its page and its position there.
    ids: FxHashMap<(&'static str, &'a str), (usize, usize)>,
    /// Where each substitution transition first stands in the tree of instances.
    instances: FxHashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    fn index(&mut self, net: Node<'a, '_>, file: &Site) -> Result<()> {
        for (index, page) in children(net, "page").enumerate() {
            let nodes = ["place", "trans"].map(|kind| children(page, kind).enumerate().map(move |node| (kind, node)));
            for (kind, (position, node)) in nodes.into_iter().flatten().chain([("page", (0, page))]) {
                let site = Site { range: start_tag(node), ..file.clone() };
                let id = attribute(node, "id", &site)?;
                if self.ids.insert((kind, id), (index, position)).is_some() {
                    return Err(site.error(format!("the id `{id}` is used twice")));
                }
            }
        }
        let expanded =
            children(net, "instances").flat_map(|tree| tree.descendants()).filter_map(|node| node.attribute("trans"));
        for (order, transition) in expanded.enumerate() {
            self.instances.entry(transition).or_insert(order);
        }
        Ok(())
    }

    fn resolve(&self, kind: &'static str, id: &str, site: &Site) -> Result<(usize, usize)> {
        let noun = if kind == "trans" { "transition" } else { kind };
        self.ids.get(&(kind, id)).copied().ok_or_else(|| site.error(format!("no {noun} has the id `{id}`")))
    }

    fn resolve_on(&self, page: usize, kind: &'static str, id: &str, site: &Site) -> Result<usize> {
        let (found, position) = self.resolve(kind, id, site)?;
        if found == page { Ok(position) } else { Err(site.error(format!("the node `{id}` is on the wrong page"))) }
    }

    fn page(&self, index: usize, node: Node) -> Result<Page> {
        let name = name_or_id(find(node, "pageattr").and_then(|page| page.attribute("name")).unwrap_or_default(), node);
        let site = Site { words: format!("page `{}`", excerpt(&name)), range: start_tag(node) };
        let places = children(node, "place").map(|place| self.place(place, &site)).collect::<Result<_>>()?;
        let transitions =
            children(node, "trans").map(|node| self.transition(index, node, &site)).collect::<Result<_>>()?;
        let mut page = Page { name, places, transitions, arcs: Vec::new() };
        page.arcs = children(node, "arc").map(|arc| self.arc((index, &page), arc, &site)).collect::<Result<_>>()?;
        Ok(page)
    }

    fn place(&self, node: Node, page: &Site) -> Result<Place> {
        let name = name_or_id(&text_at(node, "text"), node);
        let site = page.within(format!("place `{name}`"), start_tag(node));
        let written = find(node, "type/text");
        let colour = written.map(text).filter(|name| !name.is_empty()).unwrap_or("UNIT".into());
        let typed = Site { range: written.map_or(site.range.clone(), text_range), ..site.clone() };
        let colour = self.environment.colour(&colour, &(0..0)).map_err(|problem| typed.error(problem.message))?;
        let marking = self.inscription(node, "initmark/text", parse_expression, &site, Some("initial marking"))?;
        Ok(Place { name, site, at: position(node), colour, marking, is_port: find(node, "port").is_some() })
    }

    fn transition(&self, page: usize, node: Node, site: &Site) -> Result<Transition> {
        let name = name_or_id(&text_at(node, "text"), node);
        let site = site.within(format!("transition `{name}`"), start_tag(node));
        let mut transition = Transition::new(name, site, position(node));
        if let Some(substitution) = find(node, "subst") {
            transition.substitution = Some(self.substitution(page, substitution, &transition.site)?);
            return Ok(transition);
        }
        if let Some(channel) = self.inscription(node, "channel/text", parse_guard, &transition.site, Some("channel"))? {
            return Err(channel.site.error(format!("the channel `{}` is not supported", excerpt(&channel.text))));
        }
        transition.delay =
            self.inscription(node, "time/text", parse_delay, &transition.site, Some("time inscription"))?;
        transition.code =
            self.inscription(node, "code/text", parse_code_segment, &transition.site, Some("code segment"))?;
        transition.guard = self.inscription(node, "cond/text", parse_guard, &transition.site, Some("guard"))?;
        if let Some(priority) =
            self.inscription(node, "priority/text", parse_expression, &transition.site, Some("priority"))?
        {
            let value = self.environment.evaluate(&priority.expr, &Type::int());
            transition.priority = value.map_err(|problem| priority.error(&problem))?.int();
        }
        Ok(transition)
    }

    fn substitution(&self, parent: usize, node: Node, site: &Site) -> Result<Substitution> {
        let (page, _) = self.resolve("page", attribute(node, "subpage", site)?, site)?;
        let pairs =
            node.attribute("portsock").unwrap_or_default().split(['(', ')']).filter(|pair| !pair.trim().is_empty());
        let assignment = |pair: &str| {
            let (port, socket) =
                pair.split_once(',').ok_or_else(|| site.error("its ports and sockets are not in pairs"))?;
            Ok((
                self.resolve_on(page, "place", port.trim(), site)?,
                self.resolve_on(parent, "place", socket.trim(), site)?,
            ))
        };
        let mut ports: Vec<(usize, usize)> = pairs.map(assignment).collect::<Result<_>>()?;
        ports.sort_unstable();
        ports.dedup();
        if ports.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Err(site.error("a port of its page is assigned to two sockets"));
        }
        let order = node.parent().and_then(|transition| self.instances.get(transition.attribute("id")?));
        Ok(Substitution { page, ports, order: order.copied().unwrap_or(usize::MAX) })
    }

    fn arc(&self, (index, page): (usize, &Page), node: Node, site: &Site) -> Result<Arc> {
        let unnamed = site.within("an arc", start_tag(node));
        let end = |end, kind| {
            self.resolve_on(index, kind, attribute(require(node, end, &unnamed)?, "idref", &unnamed)?, &unnamed)
        };
        let (place, transition) = (end("placeend", "place")?, end("transend", "trans")?);
        let orientation = attribute(node, "orientation", &unnamed)?;
        let kind = match orientation.to_lowercase().as_str() {
            "ptot" => LinkKind::Input,
            "ttop" => LinkKind::Output,
            "bothdir" => LinkKind::Both,
            "inhibitor" => LinkKind::Inhibitor,
            "reset" => LinkKind::Reset,
            _ => return Err(unnamed.error(format!("the orientation `{orientation}` is not supported"))),
        };
        let site =
            site.within(kind.between(&page.places[place].name, &page.transitions[transition].name), start_tag(node));
        let is_inscribed = kind.moves_tokens() && page.transitions[transition].substitution.is_none();
        let inscription = is_inscribed.then(|| self.inscription(node, "annot/text", parse_arc, &site, None));
        let (inscription, bends) =
            (inscription.transpose()?.flatten(), children(node, "bendpoint").filter_map(position));
        Ok(Arc { place, transition, kind, site, bends: bends.collect(), inscription, threshold: 1 })
    }

    fn inscription(
        &self,
        node: Node,
        path: &'static str,
        parse: Parse,
        site: &Site,
        part: Option<&str>,
    ) -> Result<Option<Inscription>> {
        let Some(written) = find(node, path) else { return Ok(None) };
        let (text, range) = (text(written), text_range(written));
        let site =
            part.map_or_else(|| Site { range: range.clone(), ..site.clone() }, |part| site.within(part, range.clone()));
        let expr = parse(&text, self.environment.dialect).map_err(|problem| site.error(problem.quoting(&text)))?;
        Ok(expr.map(|expr| Inscription { expr, text, site }))
    }

    /// CPN Tools passes over a member that has been deleted.
    fn fusion(&self, node: Node) -> Result<Vec<(usize, usize)>> {
        let site = Site {
            words: format!("fusion set `{}`", node.attribute("name").unwrap_or_default()),
            range: start_tag(node),
        };
        let ids = children(node, "fusion_elm").map(|member| attribute(member, "idref", &site));
        ids.filter_map(|id| id.map(|id| self.ids.get(&("place", id)).copied()).transpose()).collect()
    }

    /// The roots that the file lists, and any other page that is no subpage.
    fn roots(&self, net: Node, pages: &[Page], file: &Site) -> Result<Vec<usize>> {
        let listed = children(net, "instances").flat_map(|tree| children(tree, "instance"));
        let listed = listed.filter_map(|root| root.attribute("page")).map(|id| Ok(self.resolve("page", id, file)?.0));
        let mut roots = listed.collect::<Result<Vec<_>>>()?;
        let mut is_used = vec![false; pages.len()];
        let subpages = pages.iter().flat_map(|page| &page.transitions).flat_map(|transition| &transition.substitution);
        subpages
            .map(|substitution| substitution.page)
            .chain(roots.iter().copied())
            .for_each(|page| is_used[page] = true);
        roots.extend((0..pages.len()).filter(|&page| !is_used[page]));
        if roots.is_empty() { Err(file.error("it has no top page")) } else { Ok(roots) }
    }
}

fn name_or_id(name: &str, node: Node) -> String {
    one_line(if name.trim().is_empty() { node.attribute("id").unwrap_or_default() } else { name })
}

fn position(node: Node) -> Option<Point> {
    find(node, "posattr").and_then(point).map(|[x, y]| [x, 0.0 - y])
}
