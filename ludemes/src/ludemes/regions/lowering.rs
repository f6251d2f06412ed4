//! What the lowered rules about regions have in common.

use crate::prelude::*;

/// The most components whose bitsets are united. With more, each site is asked what it holds.
const MOST_UNITED: usize = 24;

impl Code<'_> {
    pub(crate) fn whole_board(&self, space: Space) -> Value {
        self.fixed(space.board_sites())
    }

    /// The sites of the board that hold nothing.
    pub(crate) fn vacant(&self, space: Space) -> Value {
        self.without(self.whole_board(space), self.occupied(space))
    }

    /// The sites of the board that hold something.
    pub(crate) fn taken(&self, space: Space) -> Value {
        self.and(self.whole_board(space), self.occupied(space))
    }

    pub(crate) fn overlap(&self, first: Value, second: Value) -> Value {
        self.not(self.is_empty(self.and(first, second)))
    }

    /// The union of what `sites_of` gives for each site of a set. See [`Self::any_site`].
    pub(crate) fn union_over(&self, sites: Value, is_ordered: bool, sites_of: impl FnOnce(Value) -> Value) -> Value {
        let union = self.local(self.empty());
        self.each(self.place(), sites, is_ordered, |site| {
            let sites = sites_of(site);
            self.set(union, self.or(self.get(union), sites));
        });
        self.get(union)
    }

    /// The sites of a set that meet a condition, which sees each as a binding. All do if it is left out.
    pub(crate) fn meeting(&self, sites: Value, binding: Binding, condition: Option<&Bool>) -> Value {
        let Some(condition) = condition else { return sites };
        self.filter(sites, condition.reads.any_of(Reads::CHANCE), |site| {
            self.with(binding, site, || condition.lower(self))
        })
    }

    /// Like [`Self::topped_by`], where 0 gives the sites of the board that have no piece.
    pub(crate) fn showing(&self, space: Space, what: Value) -> Value {
        self.branch(
            self.eq(what, 0),
            || self.filter(self.whole_board(space), false, |site| self.not(self.has_piece(space, site))),
            || self.topped_by(space, what),
        )
    }

    /// Those of some sites whose top piece is a `listed` component that belongs to one of `owners`, the bits of an `Int`.
    pub(crate) fn with_components(&self, space: Space, sites: Value, listed: &[u16], owners: Value) -> Value {
        let owner = |what: u16| i32::from(self.game.equipment.component(what).owner);
        let may_count = |&what: &u16| what != 0 && self.contains(owners, owner(what)).as_bool() != Some(false);
        let listed: Vec<u16> = listed.iter().copied().filter(may_count).collect();
        if listed.len() > MOST_UNITED {
            let mut owner_of = vec![OFF; self.game.equipment.components.len()];
            listed.iter().for_each(|&what| owner_of[usize::from(what)] = owner(what));
            let table = int_table(owner_of, OFF);
            let owner_on = |site| self.lookup(&table, self.field(Field::What, space, site));
            return self.filter(sites, false, |site| self.contains(owners, owner_on(site)));
        }
        let sites_of = |what: u16| {
            self.select(self.contains(owners, owner(what)), self.topped_by(space, i32::from(what).into()), self.empty())
        };
        self.and(sites, listed.iter().fold(self.empty(), |union, &what| self.or(union, sites_of(what))))
    }

    /// Like [`Self::with_components`], for any component.
    pub(crate) fn with_components_of(&self, space: Space, sites: Value, owners: Value) -> Value {
        let all: Vec<u16> = (0..).take(self.game.equipment.components.len()).collect();
        self.with_components(space, sites, &all, owners)
    }

    /// Searches breadth first, and gives all that it has reached. `ring` gives the new sites for the last ones and all so far.
    pub(crate) fn search_outwards(&self, seeds: Value, ring: impl FnOnce(Value, Value) -> Value) -> Value {
        let (last, reached) = (self.local(seeds), self.local(seeds));
        self.repeat(self.place(), |exit| {
            let (frontier, before) = (self.get(last), self.get(reached));
            self.leave_if(self.is_empty(frontier), exit);
            let new = ring(frontier, before);
            self.set(last, new);
            self.set(reached, self.or(before, new));
        });
        self.get(reached)
    }
}
