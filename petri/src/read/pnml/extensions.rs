//! What PIPE, ProM, pm4py and other tools add to PNML, and which changes what a net does.

use std::collections::BTreeMap;

use roxmltree::Node;

use crate::error::{Site, excerpt};
use crate::read::schema::{self, lists};
use crate::read::xml::{children, find, label_text, tag, text};
use crate::read::{Arc, Page};
use crate::{Error, LinkKind, Result};

/// The tools whose own labels are read, or only say how to draw, name or analyse a net.
const KNOWN_TOOLS: &str = "nupn org.pnml.tool pipe prom stochasticpetrinet woped";
/// Parts of the names that tools give to what changes the behaviour of a net.
const BEHAVIOUR: &str = "capacit code condition delay duration guard inhibit interval invariant marking priorit reset \
                         semantic subprocess time timing";

/// Refuses a label of an unknown tool that speaks of behaviour, and warns once of each other such tool.
pub(super) fn check_tools(net: Node) -> Result<Vec<Error>> {
    let (mut unknown, mut checked) = (BTreeMap::new(), 0);
    for label in net.descendants().filter(|&node| tag(node) == "toolspecific") {
        let tool = label.attribute("tool").unwrap_or_default();
        if lists(KNOWN_TOOLS, &tool.to_lowercase()) || label.range().start < checked {
            continue;
        }
        checked = label.range().end;
        for node in label.descendants().filter(|&node| node.is_element() && !lists("0 false", &label_text(node))) {
            let keys = ["key", "name", "type"].into_iter().filter_map(|key| node.attribute(key));
            let mut names = node.attributes().map(|attribute| attribute.name()).chain([tag(node)]).chain(keys);
            let is_behaviour = |name: String| BEHAVIOUR.split_ascii_whitespace().any(|part| name.contains(part));
            if let Some(name) = names.find(|name| is_behaviour(name.to_lowercase())) {
                return Err(
                    schema::site(node).error(format!("the label `{name}` of the tool `{tool}` is not supported"))
                );
            }
        }
        unknown.entry(tool).or_insert(label);
    }
    let warn = |(tool, label)| {
        Error::new(
            crate::read::xml::start_tag(label),
            format!("the labels of the tool `{}` are not read", excerpt(tool)),
        )
    };
    Ok(unknown.into_iter().map(warn).collect())
}

/// Refuses the guard of a data Petri net.
pub(super) fn check_guard(transition: Node, site: &Site) -> Result<()> {
    match transition.attribute("guard").map(str::trim) {
        Some(guard) if !guard.is_empty() && !guard.eq_ignore_ascii_case("true") => {
            Err(site.error(format!("the guard `{}` of a data Petri net is not supported", excerpt(guard))))
        }
        _ => Ok(()),
    }
}

/// A priority of which the lowest comes first.
///
/// In a stochastic net the immediate transitions with the largest `priority` fire, and timed ones only if there is none.
pub(super) fn priority(transition: Node, site: &Site) -> Result<i64> {
    let tools = children(transition, "toolspecific");
    let stochastic = tools.filter(|label| label.attribute("tool") == Some("StochasticPetriNet"));
    let properties = Vec::from_iter(stochastic.flat_map(|label| children(label, "property")));
    let property = |key| properties.iter().find(|property| property.attribute("key") == Some(key)).copied().map(text);
    let label = |name| find(transition, name).map(label_text).filter(|written| !written.is_empty());
    let is_timed = match (label("timed").as_deref(), property("distributionType").as_deref()) {
        (None | Some("false" | "0"), None | Some("IMMEDIATE")) => false,
        (Some("true" | "1"), None) | (None, Some("EXPONENTIAL")) => true,
        // Only without memory may any enabled transition be the next to fire.
        (_, Some(other)) => return Err(site.error(format!("the time distribution `{other}` is not supported"))),
        (Some(other), None) => return Err(site.error(format!("`timed` is `{other}`, and neither `true` nor `false`"))),
    };
    let written = label("priority").or(property("priority")).unwrap_or("1".into());
    let priority: i32 =
        written.parse().map_err(|_| site.error(format!("the priority `{}` is not an integer", excerpt(&written))))?;
    Ok(if is_timed { i64::MAX } else { -i64::from(priority) })
}

/// Disables each transition where it would leave more tokens on a place than its capacity.
///
/// `weights` has the number of tokens on each arc, unless a term gives them.
pub(super) fn apply_capacities(page: &mut Page, capacities: &[Option<u64>], weights: &[Option<u64>]) -> Result<()> {
    let mut gains = BTreeMap::<_, (i64, bool)>::new();
    for (Arc { place, transition, kind, site, .. }, weight) in page.arcs.iter().zip(weights) {
        let Some(capacity) = capacities[*place] else { continue };
        let gain = match (kind, weight) {
            (LinkKind::Output, Some(weight)) => *weight as i64,
            (LinkKind::Input, Some(weight)) => -(*weight as i64),
            (LinkKind::Both | LinkKind::Inhibitor, _) => 0,
            _ => return Err(site.error("a term or a reset arc on a place with a `capacity` is not supported")),
        };
        let (sum, is_output) = gains.entry((*transition, *place, capacity)).or_default();
        (*sum, *is_output) = (*sum + gain, *is_output || *kind == LinkKind::Output);
    }
    for ((transition, place, capacity), (gain, _)) in gains.into_iter().filter(|(_, (_, is_output))| *is_output) {
        page.transitions[transition].capacities.push((place, (capacity + 1).saturating_add_signed(-gain)));
    }
    Ok(())
}
