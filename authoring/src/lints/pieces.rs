//! Finds the pieces that no rule brings into play. Where a rule works out which piece it adds, any may come.

use std::collections::BTreeSet;

use ludii_lang::{Diagnostic, Kind, Node};

use super::arguments;

/// These add the piece whose number is the mover's, unless they are given one.
const ADDERS: [&str; 4] = ["add", "move Add", "claim", "move Claim"];

/// All that the rules can bring into play.
#[derive(Default)]
struct Arrivals<'n> {
    names: BTreeSet<&'n str>,
    /// Whether the pieces that are numbered like the players can.
    first_ones: bool,
    /// Whether the last piece of the equipment can.
    last_one: bool,
    /// Whether a piece can become another player's of its kind.
    changes_sides: bool,
}

pub(super) fn unplaced(game: &Node) -> Vec<Diagnostic> {
    let part = |head| game.items().iter().find(|part| part.head() == Some(head))?.items().get(1);
    let players = part("players").map_or(0, |count| match count.kind {
        Kind::Int(count) => usize::try_from(count).unwrap_or(0),
        _ => count.items().len(),
    });
    let items = part("equipment").map(Node::items).unwrap_or_default();
    let pieces: Vec<_> = items.iter().filter(|item| matches!(item.head(), Some("piece" | "tile"))).collect();
    let Some(arrivals) = Arrivals::of(game, items) else { return Vec::new() };

    let (mut lints, mut earlier) = (Vec::new(), 0);
    for (index, piece) in pieces.iter().enumerate() {
        let Some((written, name)) = piece.items().get(1).and_then(|node| Some((node, node.string()?))) else {
            continue;
        };
        let owner = piece.items().get(2).and_then(Node::symbol).filter(|word| is_owner(word));
        let seat = owner.and_then(|owner| owner.strip_prefix('P')).filter(|_| !arrivals.changes_sides);
        let is_named = |other: &&str| {
            let number = other.strip_prefix(name).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
            name.contains(other) || number.is_some_and(|number| seat.is_none_or(|seat| seat == number))
        };
        let is_numbered =
            (arrivals.first_ones && earlier < players) || (arrivals.last_one && index + 1 == pieces.len());
        earlier += if matches!(owner, Some("Each") | None) { players } else { 1 };
        if !is_numbered && !arrivals.names.iter().any(is_named) {
            let whose = owner.filter(|owner| *owner != "Each").map(|owner| format!(" of {owner}")).unwrap_or_default();
            let lint = Diagnostic::warning(written.span, format!("the piece \"{name}\"{whose} is never placed"));
            lints.push(lint.label("no start rule places it, and no move adds it or promotes to it"));
        }
    }
    lints
}

fn is_owner(word: &str) -> bool {
    matches!(word, "Each" | "Shared" | "All" | "Neutral") || word.starts_with('P')
}

impl<'n> Arrivals<'n> {
    /// `None` if it cannot be told.
    fn of(game: &'n Node, equipment: &[Node]) -> Option<Self> {
        let mut arrivals = Self::default();
        for node in game.walk().filter(|node| !equipment.as_ptr_range().contains(&std::ptr::from_ref(*node))) {
            if node.label.as_ref().is_some_and(|label| &*label.name == "trail") {
                arrivals.add(node)?;
            }
            match (node.head(), node.items().get(1)) {
                (Some("place"), _) => arrivals.names.extend(node.walk().filter_map(Node::string)),
                (Some("piece"), Some(which)) => arrivals.add(which)?,
                (Some("set"), Some(what)) if what.symbol() == Some("Count") => arrivals.last_one = true,
                (Some("set"), Some(what)) if what.symbol().is_some_and(is_role) => return None,
                (Some("satisfy"), _) => return None,
                (Some("take"), _) => arrivals.changes_sides = true,
                _ => {}
            }
            if let Some(given) = ADDERS.iter().find_map(|name| arguments(node, name)) {
                arrivals.first_ones |= given.first().is_none_or(|first| first.head() != Some("piece"));
            }
        }
        Some(arrivals)
    }

    fn add(&mut self, which: &'n Node) -> Option<()> {
        match (&which.kind, which.head()) {
            (Kind::Str(name), _) => _ = self.names.insert(name),
            (Kind::Array(items), _) => items.iter().try_for_each(|item| self.add(item))?,
            (_, Some("id")) => _ = self.names.insert(which.items().get(1)?.string()?),
            (_, Some("if")) => which.items().iter().skip(2).try_for_each(|branch| self.add(branch))?,
            (_, Some("mover" | "next")) => self.first_ones = true,
            (_, Some("what")) => {}
            _ => return None,
        }
        Some(())
    }
}

/// Whether `(set WORD …)` puts down the piece of a player.
fn is_role(word: &str) -> bool {
    let is_seat = word.strip_prefix('P').is_some_and(|number| number.parse::<u8>().is_ok());
    is_seat || matches!(word, "Each" | "Shared" | "All" | "Neutral" | "Mover" | "Next" | "Player")
}
