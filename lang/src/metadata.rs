//! Keeps the parts of `(metadata …)` that apply to the chosen options, and finds those that are compiled.

use rustc_hash::FxHashSet;

use crate::token::{Shape, Token};

use crate::{Node, OptionCategory, Ruleset, Span};

/// Replaces each `(useFor requirements …)` by its contents if all the options or rulesets that it names are in use, and
/// by nothing otherwise.
pub(crate) fn resolve_conditions(tokens: Vec<Token>, options: &[OptionCategory], rulesets: &[Ruleset]) -> Vec<Token> {
    let options = options.iter().map(|category| &*category.chosen_item().path);
    let rulesets = rulesets.iter().filter(|ruleset| ruleset.is_chosen).map(|ruleset| &*ruleset.name);
    let mut out = Vec::new();
    resolve(tokens, &options.chain(rulesets).collect(), &mut out);
    out
}

fn resolve(tokens: Vec<Token>, in_use: &FxHashSet<&str>, out: &mut Vec<Token>) {
    for mut token in tokens {
        if token.head() == Some("useFor") && token.children().len() > 1 {
            if required_by(&token).all(|(name, _)| in_use.contains(name)) {
                resolve(token.into_children().split_off(2), in_use, out);
            }
            continue;
        }
        if let Shape::Group(_, children) = &mut token.shape {
            resolve(std::mem::take(children), in_use, children);
        }
        out.push(token);
    }
}

/// The options and rulesets that a `(useFor …)` names.
fn required_by(condition: &Token) -> impl Iterator<Item = (&str, Span)> {
    let required = condition.children().get(1).filter(|_| condition.head() == Some("useFor"));
    let names = required.into_iter().flat_map(|required| required.children().iter().chain([required]));
    names.filter_map(|name| Some((&**name.string()?, name.span)))
}

/// The options and rulesets that any `(useFor …)` among some tokens names.
pub(crate) fn requirements(tokens: &[Token]) -> Vec<(&str, Span)> {
    tokens.iter().flat_map(|token| required_by(token).chain(requirements(token.children()))).collect()
}

/// The first `(heuristics …)` of the `(ai …)`, which may be labelled or stand in the agent that it is meant for.
pub(crate) fn heuristics(metadata: &Node) -> Option<Node> {
    let parts = metadata.items().iter().filter(|part| part.head() == Some("ai")).flat_map(Node::items);
    let mut candidates = parts.flat_map(|part| std::iter::once(part).chain(part.items()));
    candidates.find(|node| node.head() == Some("heuristics")).map(|node| Node { label: None, ..node.clone() })
}
