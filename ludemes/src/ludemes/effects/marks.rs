//! Changes a piece where it stands: its state, value, rotation or count.

use ludii_engine::ir::Table;

use crate::ludemes::movement::clauses::ToClause;
use crate::play::action::{self, Marks};
use crate::prelude::*;

ludemes!(
    /// Sets the state of the piece on a site, or of one level of a stack. A negative state makes no move.
    #[ludeme("set State", example = "(set State at:(last To) 1)")]
    fn set_state(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
        state: Int,
        then: Option<Then>,
    ) -> Built<Moves> {
        set_mark(b, Field::State, site_type, at, level, state, then)
    }

    /// Sets the value of the piece on a site, or of one level of a stack. A negative value makes no move.
    #[ludeme("set Value", example = "(set Value at:(last To) 5)")]
    fn set_piece_value(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
        value: Int,
        then: Option<Then>,
    ) -> Built<Moves> {
        set_mark(b, Field::Value, site_type, at, level, value, then)
    }

    /// Sets how many pieces are in the pile on a site. A count of 0 empties it.
    #[ludeme("set Count", example = "(set Count at:(last To) 4)")]
    fn set_count(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] _level: Option<Int>,
        count: Int,
        then: Option<Then>,
    ) -> Built<Moves> {
        let space = b.space(site_type);
        b.check_site(space, &at)?;
        Ok(b.generator(then, move |c| {
            let (site, count) = (at.lower(c), count.lower(c));
            c.when(c.exists(space, site), || {
                c.emit(effect_at(space, site), || {
                    let operands = [c.slot(space, site), c.field(Field::What, space, site), count];
                    c.act(operands, |[slot, what, count]| Action::SetCount {
                        slot: Slot(slot as u32),
                        what: what as u16,
                        count,
                    });
                });
            });
        }))
    }

    /// Turns the piece on a site, by default `(from)`.
    ///
    /// There is a move for each rotation that is listed, and one for a step each way unless `previous:` or `next:` is false.
    #[ludeme("move Set Rotation", "set Rotation", example = "(move Set Rotation (to (last To)) previous:False)")]
    fn set_rotation(
        b: &mut Builder,
        to: Option<ToClause>,
        rotations: Option<OneOrMany<Int>>,
        #[named] previous: Option<Bool>,
        #[named] next: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        b.game.traits.rotating = true;
        let space = b.space(to.as_ref().and_then(|to| to.site_type));
        let at = match to.map(|to| to.sites) {
            Some(Sites::One(site)) => site,
            _ => b.bound(Binding::From),
        };
        let (rotations, decision) = (rotations.unwrap_or_default().0, b.is_decision());
        let ways = |site_type| b.board().supported_directions(site_type, Relation::All).len() as i32;
        let last = ways(SiteType::Cell).max(ways(SiteType::Vertex)) - 1;
        Ok(b.generator(then, move |c| {
            let site = at.lower(c);
            let turn_to = |value| {
                let proposal =
                    Proposal { detail: value, ..Proposal::at(MoveKind::Effect, decision, space.site_type, site) };
                c.emit(proposal, || mark(c, Field::Rotation, c.slot(space, site), OFF.into(), value));
            };
            c.when(c.exists(space, site), || {
                rotations.iter().for_each(|rotation| turn_to(rotation.lower(c)));
                let current = c.field(Field::Rotation, space, site);
                c.when(c.allows(&previous), || turn_to(c.select(c.gt(current, 0), c.sub(current, 1), last)));
                c.when(c.allows(&next), || turn_to(c.select(c.lt(current, last), c.add(current, 1), 0)));
            });
        }))
    }

    /// Turns over the piece on a site, by default `(to)`, which exchanges the two states of its `flips`.
    ///
    /// A stack is turned over as a whole, so that its top piece ends at the bottom.
    #[ludeme("flip", example = "(flip (last To))")]
    fn flip(b: &mut Builder, site_type: Option<SiteType>, site: Option<Int>, then: Option<Then>) -> Built<Moves> {
        let (space, at) = (b.space(site_type), site.unwrap_or_else(|| b.bound(Binding::To)));
        b.check_site(space, &at)?;
        let sides = Sides::new(b);
        Ok(b.generator(then, move |c| {
            let site = at.lower(c);
            let flip_piece = || {
                let [what, state] = [Field::What, Field::State].map(|field| c.field(field, space, site));
                let change = || mark(c, Field::State, c.slot(space, site), OFF.into(), sides.other(c, what, state));
                c.when(sides.has_two(c, what), || c.emit(effect_at(space, site), change));
            };
            let is_stack = c.and(c.game.traits.stacking, c.gt(c.height(space, site), 1));
            c.branch(is_stack, || c.emit(Head::EFFECT, || sides.flip_stack(c, space, site)), flip_piece);
        }))
    }
);

fn set_mark(
    b: &mut Builder,
    field: Field,
    site_type: Option<SiteType>,
    at: Int,
    level: Option<Int>,
    value: Int,
    then: Option<Then>,
) -> Built<Moves> {
    let space = b.space(site_type);
    Ok(b.generator(then, move |c| {
        let (value, level) = (value.lower(c), c.int_or(&level, OFF));
        c.when(c.and(c.ge(value, 0), c.ge(level, OFF)), || {
            let site = at.lower(c);
            let exists = c.exists(space, site);
            let change = || c.when(exists, || mark(c, field, c.slot(space, site), level, value));
            // Off the board, setting a value is still a move, and its consequences follow.
            c.when(c.or(exists, field == Field::Value), || c.emit(effect_at(space, site), change));
        });
    }))
}

/// See [`Head::effect_at`].
fn effect_at(space: Space, site: Value) -> Proposal {
    Proposal::at(MoveKind::Effect, false, space.site_type, site)
}

fn mark(c: &Code, field: Field, slot: Value, level: Value, value: Value) {
    c.act([slot, level, value], move |[slot, level, value]| Action::Mark {
        slot: Slot(slot as u32),
        level: action::level(level),
        field,
        value,
    });
}

/// The `flips` of each component: whether it has any, and its two states.
struct Sides([Arc<Table>; 3]);

impl Sides {
    fn new(b: &Builder) -> Self {
        let flips = || b.equipment().components.iter().map(|component| component.flips);
        let table = |part: fn((i32, i32)) -> i32| int_table(flips().map(|flips| flips.map_or(0, part)), 0);
        Self([table(|_| 1), table(|flips| flips.0), table(|flips| flips.1)])
    }

    fn has_two(&self, c: &Code, what: Value) -> Value {
        c.ne(c.lookup(&self.0[0], what), 0)
    }

    /// The state that a piece has once it is turned over.
    fn other(&self, c: &Code, what: Value, state: Value) -> Value {
        let (front, back) = (c.lookup(&self.0[1], what), c.lookup(&self.0[2], what));
        c.select(c.eq(state, front), back, c.select(c.eq(state, back), front, state))
    }

    fn flip_stack(&self, c: &Code, space: Space, site: Value) {
        let (slot, height) = (c.slot(space, site), c.height(space, site));
        c.each_number(1, height, |_| c.make(changes::removing(slot, OFF.into())));
        c.each_number(1, height, |depth| {
            let [what, state, rotation, value] = [Field::What, Field::State, Field::Rotation, Field::Value]
                .map(|field| c.field_at(field, space, site, c.sub(height, depth)));
            c.act([slot, what, self.other(c, what, state), rotation, value], |[slot, what, state, rotation, value]| {
                Action::Add {
                    slot: Slot(slot as u32),
                    what: what as u16,
                    count: 1,
                    marks: Marks::new(state, rotation, value),
                }
            });
        });
    }
}
