//! Sites, coordinates, rows and columns that a board lacks.

use ludii_lang::Node;

use super::{Call, Linter, is_call, number};
use crate::Game;
use crate::prelude::*;

/// A parameter with one of these names takes sites.
const SITE_PARAMETERS: [&str; 14] = [
    "at",
    "from",
    "in",
    "origin",
    "origins",
    "others",
    "region",
    "site",
    "sites",
    "start",
    "through",
    "through_any",
    "to",
    "regions",
];
/// The ludemes in which such a parameter takes something else, or sites of a type that they do not name.
const OTHER_MEANINGS: [&str; 14] = [
    "-",
    "cost",
    "counter",
    "count Value",
    "dice",
    "hint",
    "path",
    "regionSite",
    "results",
    "set Pending",
    "sites Cell",
    "surakartaBoard",
    "union",
    "intersection",
];
/// The ludemes whose `of:` is a site.
const OF_A_SITE: [&str; 4] = ["row", "column", "layer", "phase"];
/// The calls that yield a site.
const YIELD_A_SITE: [&str; 8] = ["from", "to", "between", "last From", "last To", "where", "coord", "ahead"];
/// The calls that only combine the sites in their arguments.
const COMBINATIONS: [&str; 3] = ["union", "intersection", "difference"];

impl Linter<'_> {
    pub(super) fn sites_in(&mut self, call: &Call, game: &Game) {
        let (ludeme, equipment) = (call.entry.ludeme, &game.equipment);
        let (name, board) = (ludeme.names[0], &equipment.board);
        let types = || call.arguments.iter().filter_map(|(_, argument)| SiteType::named(argument.symbol()?));
        let site_type = types().next().unwrap_or(equipment.default_type);
        // Where the call names no type, an enclosing one may.
        let last_named = types().map(|site_type| equipment.space(site_type).last_site()).max();
        let last = last_named.or(equipment.spaces().map(Space::last_site).max()).unwrap_or(OFF);

        for &(parameter, argument) in &call.arguments {
            let takes_sites = match (name, parameter) {
                ("count Sites", "at") | ("forEach" | "difference" | "all Sites", "region") => false,
                (_, "of") => OF_A_SITE.contains(&name),
                _ => SITE_PARAMETERS.contains(&parameter) && !OTHER_MEANINGS.contains(&name),
            };
            if takes_sites {
                self.written_sites(argument, last);
            }
        }
        for [_, other] in call.compared().filter(|[side, _]| is_call(side, &YIELD_A_SITE)) {
            self.written_sites(other, last);
        }
        match (name, call.arguments.last().copied()) {
            ("is In", Some((_, among))) => match call.argument("members") {
                Some(member) if is_call(member, &YIELD_A_SITE) => self.written_sites(among, last),
                Some(members)
                    if is_call(among, &["sites"])
                        && among.items().get(1).is_some_and(|word| word.symbol().is_some()) =>
                {
                    self.written_sites(members, last);
                }
                Some(_) => {}
                None => self.written_sites(among, last),
            },
            ("coord", Some(("label", label))) if let Some(text) = label.string() => {
                self.expect(board.site_labelled(site_type, text).is_some(), label.span, |span| {
                    Diagnostic::warning(span, format!("the board has no site \"{text}\""))
                        .label("off the board")
                        .note("it stands for `Off`")
                });
            }
            ("coord" | "sites Row" | "sites Column" | "sites Layer", _) => {
                for (band, count) in [
                    ("row", board.rows(site_type)),
                    ("column", board.columns(site_type)),
                    ("layer", board.layers(site_type)),
                ] {
                    self.index(call.argument(band), band, "the board", count.len());
                }
            }
            _ => {}
        }
    }

    /// Checks the numbers that are written out in a site, an array, a `(sites {…})` or a combination of those.
    pub(super) fn written_sites(&mut self, node: &Node, last: i32) {
        if let Some(site) = number(node) {
            self.expect((END..=last).contains(&site), node.span, |span| {
                let slip = Diagnostic::warning(span, format!("site {site} is off the board")).label("no such site");
                slip.note(format!("the sites are numbered from 0 to {last}"))
            });
        } else if node.head().is_none() || is_call(node, &COMBINATIONS) {
            node.items().iter().for_each(|item| self.written_sites(item, last));
        } else if let [_, list] = node.items()
            && is_call(node, &["sites"])
        {
            self.written_sites(list, last);
        }
    }

    pub(super) fn index(&mut self, node: Option<&Node>, kind: &str, whole: &str, count: usize) {
        if let Some((node, index)) = node.zip(node.and_then(number)) {
            self.expect((0..count as i32).contains(&index), node.span, |span| {
                let slip = Diagnostic::warning(span, format!("there is no {kind} {index} of {whole}"));
                slip.note(format!("they are numbered from 0 to {}", count.saturating_sub(1)))
            });
        }
    }
}
