//! Moves from any site to any other.

use super::clauses::{FromClause, ToClause};
use crate::cards::blind::Reach;
use crate::ludemes::tiles::large::each_resting_place;
use crate::play::action::level;
use crate::prelude::*;

ludemes!(
    /// Moves a piece from each of some occupied sites to each of some others, on the board or in hands.
    ///
    /// `count:` moves several pieces, `stack:True` the whole stack, and `copy:True` leaves the original behind. In a
    /// simultaneous game the role says whose move it is.
    #[ludeme("move", "fromTo", example = "(move (from (handSite Mover)) (to (sites Empty)))")]
    fn from_to(
        b: &mut Builder,
        from: FromClause,
        to: ToClause,
        #[named] count: Option<Int>,
        #[named] copy: Option<Bool>,
        #[named] stack: Option<bool>,
        mover: Option<Role>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let whole_stack = stack == Some(true);
        b.game.traits.stacking |= whole_stack || from.level.is_some();
        b.game.traits.rotating |= to.rotations.is_some();
        let movement = FromTo { ends: Ends::new(b, from, to, mover), count, copy, whole_stack };
        Ok(b.generator(then, move |c| c.each_site(&movement.ends.from.sites, |site| movement.leave(c, site))))
    }
);

/// The two ends of a move between any sites.
pub(super) struct Ends {
    pub(super) from: FromClause,
    pub(super) to: ToClause,
    pub(super) from_space: Space,
    pub(super) to_space: Space,
    mover: Option<Int>,
    decision: bool,
}

impl Ends {
    pub(super) fn new(b: &mut Builder, from: FromClause, to: ToClause, mover: Option<Role>) -> Self {
        let (from_space, to_space) = (b.space(from.site_type), b.space(to.site_type));
        Self { from, to, from_space, to_space, mover: mover.map(|role| b.player(role)), decision: b.is_decision() }
    }

    pub(super) fn proposal(&self, c: &Code, kind: MoveKind, from: Value, to: Value) -> Proposal {
        let head =
            Head { to_type: self.to_space.site_type, ..Head::at(kind, self.decision, self.from_space.site_type, OFF) };
        let spaces = Some([self.from_space, self.to_space]);
        Proposal { spaces, mover: c.int_or(&self.mover, 0), from, to, ..head.into() }
    }
}

struct FromTo {
    ends: Ends,
    count: Option<Int>,
    copy: Option<Bool>,
    whole_stack: bool,
}

/// What is known of a move before its destination is.
#[derive(Clone, Copy)]
struct Departure {
    site: Value,
    /// The `(from)` of the enclosing ludeme. Levels and the condition of `apply` read it, not the move's own.
    outer: Value,
    count: Value,
    copies: Value,
}

impl FromTo {
    fn leave(&self, c: &Code, site: Value) {
        let (Ends { from, to, from_space, .. }, outer) = (&self.ends, c.bound(Binding::From));
        c.with(Binding::From, site, || {
            c.when(c.and_then(c.has_piece(*from_space, site), || c.allows(&from.condition)), || {
                let departure =
                    Departure { site, outer, count: c.int_or(&self.count, 0), copies: c.affirms(&self.copy) };
                let carry = || c.each_site(&to.sites, |to| c.with(Binding::To, to, || self.arrive(c, departure, to)));
                c.branch(c.is_large(c.field(Field::What, *from_space, site)), || self.lay_anew(c, site), carry);
            });
        });
    }

    /// Emits the moves of a piece that covers several cells. As in Ludii, the condition of `to` is not tested.
    fn lay_anew(&self, c: &Code, site: Value) {
        let (from, open) = (c.slot(self.ends.from_space, site), self.ends.to.sites.clone());
        let (start, end) = c.gather([from], move |ctx, [from]| {
            let (from, open, mut places) = (Slot(from as u32), open.eval(ctx), Values::new());
            if let Some(tile) = ctx.large_piece(ctx.state.pieces.top(from).what) {
                each_resting_place(ctx, tile, from, open, |_, to, state| places.extend([to, state.into()]));
            }
            places
        });
        c.each_number(0, c.sub(c.div(c.sub(end, start), 2), 1), |place| {
            let [to, state] = [0, 1].map(|part| c.gathered(c.add(start, c.add(c.mul(place, 2), part))));
            c.emit(Proposal { detail: state, ..self.ends.proposal(c, MoveKind::Move, from, to) }, || {
                self.ends.to.apply.splice_regardless(c);
                c.act([from, to, state], |[from, to, state]| Action::MoveLarge {
                    from: Slot(from as u32),
                    to: Slot(to as u32),
                    state: state as u16,
                });
            });
        });
    }

    fn arrive(&self, c: &Code, departure: Departure, to: Value) {
        let Ends { from: source, to: clause, to_space, .. } = &self.ends;
        c.when(c.and_then(c.exists(*to_space, to), || c.allows(&clause.condition)), || {
            let levels = c.with(Binding::From, departure.outer, || {
                [&source.level, &clause.level].map(|level| c.int_or(level, OFF))
            });
            let [from_level, to_level] = levels.map(|level| c.max(level, 0));
            let proposal =
                Proposal { from_level, to_level, ..self.ends.proposal(c, MoveKind::Move, departure.site, to) };
            let (slot, carry) = (c.slot(*to_space, to), |slot| self.carry(c, departure, slot, levels));
            match &clause.rotations {
                Some(rotations) => c.each_value(rotations, |value| {
                    c.emit(Proposal { detail: value, ..proposal }, || {
                        carry(slot);
                        c.act([slot, value], |[slot, value]| Action::Mark {
                            slot: Slot(slot as u32),
                            level: None,
                            field: Field::Rotation,
                            value,
                        });
                    });
                }),
                None => c.emit(proposal, || {
                    if clause.apply.effect.is_some() {
                        let applies = c.with(Binding::From, departure.outer, || c.allows(&clause.apply.condition));
                        c.when(applies, || clause.apply.splice_regardless(c));
                    }
                    if Reach::of(&source.level) == Reach::Card {
                        c.reach(c.slot(self.ends.from_space, departure.site), from_level, Reach::Card);
                    }
                    carry(slot);
                }),
            }
        });
    }

    /// Of the ways to say what is moved, levels come first, then `count:`, then `copy:`, then `stack:`.
    fn carry(&self, c: &Code, departure: Departure, to: Value, [from_level, to_level]: [Value; 2]) {
        let (from, slot) = (c.slot(self.ends.from_space, departure.site), |number: i32| Slot(number as u32));
        let stack = || {
            c.act([from, to, to_level], move |[from, to, number]| Action::MoveStack {
                from: slot(from),
                to: slot(to),
                to_level: level(number),
            })
        };
        let piece = || c.make(changes::moving([from, to, from_level, to_level]));
        match (&self.ends.from.level, &self.ends.to.level) {
            (_, Some(_)) if self.whole_stack => stack(),
            (None, None) if self.count.is_some() => {
                c.act([from, to, departure.count], move |[from, to, count]| Action::MoveSome {
                    from: slot(from),
                    to: slot(to),
                    count,
                });
            }
            (None, None) => {
                let copy = || c.act([from, to], move |[from, to]| Action::Copy { from: slot(from), to: slot(to) });
                c.branch(departure.copies, copy, || if self.whole_stack { stack() } else { piece() });
            }
            _ => piece(),
        }
    }
}
