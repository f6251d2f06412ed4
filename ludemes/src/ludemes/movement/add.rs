//! Puts new pieces on the board.

use super::clauses::{PieceClause, ToClause};
use crate::limits::MAX_PILE;
use crate::ludemes::tiles::large::emit_placements;
use crate::play::action::{Marks, level};
use crate::prelude::*;

ludemes!(
    /// Puts a new piece on a site: by default the piece whose number is the mover's.
    ///
    /// `count:` adds several at once, and `stack:True` or a level makes this a game with stacks.
    /// Piece 0, which `(what …)` gives for an empty site, adds only to a pile that is there.
    #[ludeme("move Add", "add", example = "(move Add (to (sites Empty)))")]
    fn add(
        b: &mut Builder,
        piece: Option<PieceClause>,
        to: ToClause,
        #[named] count: Option<Int>,
        #[named] stack: Option<bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        b.game.traits.stacking |= stack == Some(true) || to.level.is_some();
        b.game.traits.counting |= count.as_ref().is_some_and(|count| count.constant() != Some(1));
        let add = Add {
            components: piece.as_ref().map(|piece| piece.components(b)).unwrap_or_else(|| vec![b.mover()]),
            state: piece.and_then(|piece| piece.state),
            count,
            space: b.space(to.site_type),
            to,
            decision: b.is_decision(),
        };
        Ok(b.generator(then, move |c| add.lower(c)))
    }
);

pub(crate) struct Add {
    components: Vec<Int>,
    state: Option<Int>,
    count: Option<Int>,
    to: ToClause,
    space: Space,
    decision: bool,
}

impl Add {
    fn lower(&self, c: &Code) {
        let of_component = |index: usize| self.each_site(c, &self.components[index]);
        match &self.to.sites {
            // On a single site Ludii offers only the first piece of a list.
            Sites::One(site) => {
                c.first_with_moves(self.components.len(), site.reads.any_of(Reads::CHANCE), &of_component)
            }
            Sites::Many(_) => (0..self.components.len()).for_each(of_component),
        }
    }

    fn each_site(&self, c: &Code, component: &Int) {
        let (count, what) = (c.int_or(&self.count, 1), component.lower(c));
        c.when(c.without(c.gt(what, 0), c.is_component(what)), || {
            c.fail([what], |[number]| format!("there is no piece with the number {number} to add"));
        });
        c.when(c.gt(count, MAX_PILE as i32), || {
            c.intrinsic("pile_size", Effects::Appends, [count], |ctx, [count]| _ = ctx.pile_size(count));
        });
        c.when(
            c.and(c.below(what, c.game.equipment.components.len() as i32), c.below(c.sub(count, 1), MAX_PILE as i32)),
            || {
                c.each_site(&self.to.sites, |site| {
                    let add = || c.with(Binding::To, site, || self.on(c, site, what, count));
                    c.branch(c.is_large(what), || self.lay(c, site, what), add);
                });
            },
        );
    }

    /// Ludii tests only whether a large piece fits, and not the condition.
    fn lay(&self, c: &Code, site: Value, what: Value) {
        let decision = self.decision;
        c.generate([site, what, c.int_or(&self.state, OFF)], move |ctx, [site, what, state]| {
            let head = Head { detail: what, ..Head::at(MoveKind::Add, decision, SiteType::Cell, site) };
            ctx.large_piece(what as u16)
                .into_iter()
                .for_each(|tile| emit_placements(ctx, tile, what as u16, head, state));
        });
    }

    fn on(&self, c: &Code, site: Value, what: Value, count: Value) {
        let (space, apply) = (self.space, &self.to.apply);
        c.when(c.and_then(c.exists(space, site), || c.allows(&self.to.condition)), || {
            let operands = [c.slot(space, site), what, c.int_or(&self.state, OFF), c.int_or(&self.to.level, OFF)];
            let add = |[slot, what, state, number]: [i32; 4]| {
                let (slot, what, marks) = (Slot(slot as u32), what as u16, Marks::new(state, OFF, OFF));
                match level(number) {
                    Some(level) => Action::Insert { slot, level, what, state: marks.state.max(0) as u16 },
                    None => Action::Add { slot, what, count: 1, marks },
                }
            };
            let top = if c.game.traits.stacking { c.height(space, site) } else { 0.into() };
            let proposal = Proposal {
                from_level: top,
                to_level: top,
                detail: what,
                ..Proposal::at(MoveKind::Add, self.decision, space.site_type, site)
            };
            let all_but_one = || {
                c.with(Binding::From, site, || apply.splice(c));
                c.each_number(2, count, |_| c.act(operands, add));
            };
            let emit = || match operands {
                [slot, what, Value::Int(OFF), Value::Int(OFF)] => {
                    c.emit_ending_in(proposal, all_but_one, changes::adding(slot, what));
                }
                _ => c.emit_ending_in(proposal, all_but_one, changes::action(operands, add)),
            };
            emit();
            // Ludii lists an addition to a region twice if it has an effect, and so adds twice, as Netted expects.
            if !self.decision && apply.effect.is_some() && matches!(self.to.sites, Sites::Many(_)) {
                c.when(c.allows(&apply.condition), emit);
            }
        });
    }
}

impl Code<'_> {
    /// Whether a component covers several cells.
    pub(super) fn is_large(&self, what: Value) -> Value {
        self.and_then(self.game.traits.has_large_pieces, || {
            self.intrinsic("is_large", Effects::Reads, [what], |ctx, [what]| ctx.large_piece(what as u16).is_some())
        })
    }
}
