//! Pieces, regions and hands that the equipment lacks.

use ludii_lang::Node;

use super::{Call, Linter, is_call, numbers};
use crate::Game;
use crate::prelude::*;

/// The names that the rules give to regions.
pub(super) fn region_names(rules: &Node) -> Vec<&str> {
    rules.calls("regions").filter_map(|regions| regions.items().get(1)?.string()).collect()
}

impl Linter<'_> {
    pub(super) fn equipment_in(&mut self, call: &Call, game: &Game) {
        let name = call.entry.ludeme.names[0];
        for &(parameter, argument) in &call.arguments {
            match (name, parameter) {
                ("piece", "pieces") | (_, "what" | "whats") => self.piece_numbers(argument, game),
                (_, "piece_weights") => {
                    let names = argument.items().iter().filter_map(|pair| pair.items().get(1));
                    names.for_each(|name| self.piece_name(name, game));
                }
                _ => {}
            }
        }
        for [_, other] in call.compared().filter(|[side, _]| is_call(side, &["what"])) {
            self.piece_numbers(other, game);
        }
        if matches!(name, "handSite" | "sites Hand") {
            let size = game.equipment.containers[1..].iter().map(|hand| hand.sites.len()).sum();
            self.expect(size > 0, call.node.span, |span| Diagnostic::warning(span, "the equipment has no hand"));
            self.index(call.argument("index").filter(|_| size > 0), "site", "the hands", size);
        }
    }

    fn piece_numbers(&mut self, node: &Node, game: &Game) {
        let last = game.equipment.components.len() as i32 - 1;
        for (node, piece) in numbers(node) {
            self.expect((OFF..=last).contains(&piece), node.span, |span| {
                let slip = Diagnostic::warning(span, format!("there is no piece {piece}")).label("no such piece");
                slip.note(format!("the pieces of the equipment are numbered from 1 to {last}"))
            });
        }
    }

    /// Checks the name of a piece in the metadata.
    pub(super) fn piece_name(&mut self, node: &Node, game: &Game) {
        let Some(name) = node.string().filter(|_| !self.is_full()) else { return };
        let known = || game.equipment.components[1..].iter().flat_map(|piece| [&*piece.kind, &*piece.name]);
        // A `King_noCross` is a king. The pieces of a puzzle are numbers, so its graphics name pictures instead.
        let fits = |known: &str| known == name || known.split('_').next() == Some(name) || known == "1";
        self.expect(known().any(fits), node.span, |span| {
            Diagnostic::warning(span, format!("unknown piece \"{name}\"")).label("no such piece").suggest(name, known())
        });
    }

    /// Checks the name of a region in the metadata, where a part of a name will do.
    pub(super) fn region_name(&mut self, node: &Node) {
        let Some(name) = node.string().filter(|_| !self.is_full()) else { return };
        let known = self.regions.clone();
        self.expect(known.iter().any(|known| known.contains(name)), node.span, |span| {
            Diagnostic::warning(span, format!("unknown region \"{name}\"")).label("no such region").suggest(name, known)
        });
    }
}
