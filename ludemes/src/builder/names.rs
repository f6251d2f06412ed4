//! Resolves the names in a description to equipment, with a suggestion for a name that is unknown.

use std::rc::Rc;

use ludii_lang::limits::MAX_NESTING;
use ludii_lang::nearest;

use crate::prelude::*;

/// Compiles the parts of a declared region.
type CompileParts = Rc<dyn Fn(&mut Builder) -> Built<Vec<Region>>>;

/// A `regions` item of the equipment. It is compiled at its first use, since regions may name each other.
pub(crate) struct RegionSource {
    pub(crate) name: Arc<str>,
    /// The player whose region it is, or 0.
    pub(crate) owner: i32,
    span: Span,
    compile: Option<CompileParts>,
    parts: Option<Vec<Region>>,
    /// How deeply the parts nest.
    height: usize,
}

impl RegionSource {
    pub(crate) fn new(name: Arc<str>, owner: i32, span: Span, compile: CompileParts) -> Self {
        Self { name, owner, span, compile: Some(compile), parts: None, height: 0 }
    }
}

impl Builder {
    /// The error for a name that is none of the `known` ones. `kind` says what it should name.
    pub(crate) fn unknown<'a>(
        &self,
        kind: &str,
        name: &Text,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Box<Diagnostic> {
        let error =
            Diagnostic::error(name.span, format!("unknown {kind} \"{}\"", name.text)).label(format!("no such {kind}"));
        Box::new(match nearest(name, known.into_iter().take_while(|known| self.spend(16 + known.len() * name.len()))) {
            Some(nearest) => error.help(format!("did you mean \"{nearest}\"?")),
            None => error,
        })
    }

    /// Reports an error as a warning, for a slip that games of Ludii's library make. `outcome` says what comes of it.
    pub(crate) fn tolerate(&mut self, error: Diagnostic, outcome: &str) {
        let warning = error.note(outcome).into_warning();
        self.spend(1000 + 4 * self.game.warnings.len());
        if self.game.warnings.iter().all(|known| known.message != warning.message) {
            self.game.warnings.push(warning);
        }
    }

    /// The component with exactly this name, such as `"Pawn1"`.
    pub(crate) fn component(&self, name: &Text) -> Built<u16> {
        self.equipment().component_named(name).ok_or_else(|| self.unknown_piece(name))
    }

    pub(crate) fn unknown_piece(&self, name: &Text) -> Box<Diagnostic> {
        let components = &self.equipment().components[1..];
        let known = components
            .iter()
            .map(|component| &*component.name)
            .chain(components.iter().map(|component| &*component.kind));
        self.unknown("piece", name, known.filter(|known| *known != &*name.text))
    }

    /// The first component that `owner` has whose name contains `name`, or `Off`, as in `(id "King" Mover)`.
    pub(crate) fn owned_component(&mut self, name: &Text, owner: Int) -> Built<Int> {
        let components = &self.equipment().components;
        let is_named = |index: &usize| components[*index].name.contains(&*name.text);
        if !(1..components.len()).any(|index| is_named(&index)) {
            return Err(self.unknown_piece(name));
        }
        let of_owner =
            |owner| (1..components.len()).filter(is_named).find(|&index| usize::from(components[index].owner) == owner);
        self.spend(2 * components.len() * self.players());
        let table = (0..self.players() + 2).map(|owner| of_owner(owner).map_or(OFF, |index| index as i32));
        let table = int_table(table, OFF);
        let component = self.lookup(table, owner);
        Ok(self.fold_int(component))
    }

    /// The component that a move adds or promotes to. For an unknown name it is `Off`, with a warning.
    pub(crate) fn piece_of_move(&mut self, name: &Text, owner: Option<Int>) -> Int {
        let component = match owner {
            Some(owner) => self.owned_component(name, owner),
            None => self.component(name).map(|what| self.constant(what.into())),
        };
        component.unwrap_or_else(|error| {
            self.tolerate(*error, "the rule makes no move with it");
            self.constant(OFF)
        })
    }

    /// The site with a coordinate such as `"A1"`.
    pub(crate) fn coordinate(&self, site_type: Option<SiteType>, label: &Text) -> Built<i32> {
        let site = self.board().site_labelled(self.site_type(site_type), label);
        site.map(|site| site as i32).ok_or_else(|| {
            Box::new(
                Diagnostic::error(label.span, format!("the board has no site \"{}\"", label.text))
                    .label("off the board"),
            )
        })
    }

    /// Refuses a site that is known before play and is neither on the board, nor in a hand, nor `Off` or `End`.
    pub(crate) fn check_site(&self, space: Space, site: &Int) -> Built<()> {
        match site.constant() {
            Some(number) if number >= 0 && space.slot(number).is_none() => {
                let error =
                    Diagnostic::error(site.span, format!("site {number} is off the board")).label("no such site");
                Err(Box::new(error.note(format!("the sites are numbered from 0 to {}", space.last_site()))))
            }
            _ => Ok(()),
        }
    }

    /// The parts of the declared region `index` of [`Builder::regions`].
    pub(crate) fn declared_region(&mut self, index: usize) -> Built<Vec<Region>> {
        if self.depth + self.regions[index].height > MAX_NESTING {
            return self.fail(format!("with the regions that it names, this nests more than {MAX_NESTING} deep"));
        }
        if let Some(compile) = self.regions[index].compile.take() {
            let outer = std::mem::replace(&mut self.deepest, self.depth);
            let parts = self.at(self.regions[index].span, |builder| compile(builder))?;
            let is_fixed = parts.iter().all(|part| part.fixed().is_some());
            let owner = self.regions[index].owner;
            self.game
                .advice
                .objectives
                .regions
                .extend(parts.iter().filter_map(|part| Some((owner, part.fixed()?.clone()))));
            self.regions[index].height = if is_fixed { 0 } else { self.deepest - self.depth };
            (self.regions[index].parts, self.deepest) = (Some(parts), outer);
        }
        self.deepest = self.deepest.max(self.depth + self.regions[index].height);
        self.afford(self.regions[index].parts.as_deref().map_or(0, size_of_val))?;
        let Some(parts) = self.regions[index].parts.clone() else {
            return self.fail(format!("the region \"{}\" is defined in terms of itself", self.regions[index].name));
        };
        parts.iter().for_each(|part| self.reads(part.reads));
        Ok(parts)
    }
}
