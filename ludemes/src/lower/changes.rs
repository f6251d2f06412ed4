//! The commonest changes, which random play makes with a few stores where it can. See [`Code::stores_changes`].
//!
//! Each stands for an [`Action`], and falls back on it in any case that is not plain.

use ludii_engine::ir::Label;
use ludii_engine::passes::Pass;

use super::code::Writer;
use super::machine;
use crate::equipment::dice::DiceSet;
use crate::eval::prelude::*;
use crate::limits::MAX_PILE;
use crate::play::action::level;
use crate::state::pieces::Row;

/// Once a function has this many instructions, calls serve better: they take less time to compile.
const MOST_WITH_INLINING: usize = 6000;

const MOST_INLINED_DICE: usize = 16;

/// Writes the stores of a change for its operands, or else its call.
type Stores<const N: usize> = fn(&Code, [Value; N], Writer);

/// An action whose operands are worked out in play.
pub(crate) struct Change<const N: usize, A> {
    pub(super) operands: [Value; N],
    pub(super) action: A,
    pub(super) stores: Stores<N>,
}

/// Puts the operands of an action together.
pub(crate) trait Assemble<const N: usize>: Fn([i32; N]) -> Action + Send + Sync + 'static {}

impl<const N: usize, F: Fn([i32; N]) -> Action + Send + Sync + 'static> Assemble<N> for F {}

/// A change that always takes a call.
pub(crate) fn action<const N: usize, A: Assemble<N>>(operands: [Value; N], action: A) -> Change<N, A> {
    Change { operands, action, stores: |_, _, call| call() }
}

fn slot(number: i32) -> Slot {
    Slot(number as u32)
}

/// [`Action::Move`], of two slots and two levels.
pub(crate) fn moving(operands: [Value; 4]) -> Change<4, impl Assemble<4>> {
    let action = |[from, to, from_level, to_level]: [i32; 4]| Action::Move {
        from: slot(from),
        to: slot(to),
        from_level: level(from_level),
        to_level: level(to_level),
    };
    let stores: Stores<4> = |c, [from, to, from_level, to_level], call| {
        c.with_plain_pieces(call, |otherwise| {
            let [from, to] = [from, to].map(|slot| c.bounded(slot));
            let [what, who, count] = [Field::What, Field::Who, Field::Count].map(|field| c.in_slot(field, from));
            for is_odd in [c.not(c.is_bare(to)), c.ne(count, 1), c.eq(what, 0), c.eq(who, 0)] {
                c.leave_if(is_odd, otherwise);
            }
            for half in c.game.piece_halves() {
                c.store(half, to, c.load(half, from));
                c.store(half, from, Value::Word(0));
            }
            c.toggle_piece(&[from, to], who, what, true.into());
            c.trace([from, to], [from_level, to_level]);
        });
    };
    Change { operands, action, stores }
}

/// [`Action::add`].
pub(crate) fn adding(to: Value, what: Value) -> Change<2, impl Assemble<2>> {
    let stores: Stores<2> = |c, [to, what], call| {
        let traits = &c.game.traits;
        if traits.stacking && traits.has_loose_pieces && !c.game.cards.exist() {
            c.trace([to; 2], [0.into(); 2]);
            return c.when(c.ne(what, 0), || {
                c.intrinsic("stack", Effects::Writes, [to, what], |ctx, [to, what]| {
                    ctx.stack_plainly(slot(to), ctx.new_piece(what as u16))
                });
            });
        }
        c.with_plain_pieces(call, |otherwise| {
            let to = c.bounded(to);
            c.leave_if(c.or(c.eq(what, 0), c.not(c.is_bare(to))), otherwise);
            let who = c.owner_of(what);
            for (field, value) in [(Field::What, what), (Field::Who, who), (Field::Count, 1.into())] {
                c.store(c.game.slot_array(field), to, value);
            }
            c.toggle_piece(&[to], who, what, true.into());
            c.trace([to; 2], [0.into(); 2]);
        });
    };
    Change { operands: [to, what], action: |[to, what]: [i32; 2]| Action::add(slot(to), what as u16), stores }
}

/// [`Action::Remove`].
pub(crate) fn removing(from: Value, at_level: Value) -> Change<2, impl Assemble<2>> {
    let stores: Stores<2> = |c, [from, at_level], call| {
        c.with_plain_pieces(call, |otherwise| {
            let from = c.bounded(from);
            let [what, who, count] = [Field::What, Field::Who, Field::Count].map(|field| c.in_slot(field, from));
            [what, count].into_iter().for_each(|number| c.leave_if(c.eq(number, 0), otherwise));
            c.store(c.game.piece_halves()[0], from, Value::Word(0));
            c.store(c.game.slot_array(Field::Value), from, 0);
            c.toggle_piece(&[from], who, what, true.into());
            c.trace([from; 2], [at_level; 2]);
        });
    };
    let action = |[from, number]: [i32; 2]| Action::Remove { slot: slot(from), level: level(number) };
    Change { operands: [from, at_level], action, stores }
}

/// [`Action::SetVar`], for the variable with an index.
pub(crate) fn assigning(index: Value, value: Value) -> Change<2, impl Assemble<2>> {
    let action = |[index, value]: [i32; 2]| Action::SetVar(Var::default().nth(index as usize), value);
    let stores: Stores<2> = |c, [index, value], _| c.store(c.game.variable_array(), index, value);
    Change { operands: [index, value], action, stores }
}

/// [`Action::SetNext`].
pub(crate) fn handing_over(player: Value) -> Change<1, impl Assemble<1>> {
    let stores: Stores<1> = |c, [player], call| {
        let hand_over = || {
            c.store(machine::NEXT, 0, player);
            c.store(machine::NEXT_WAS_SET, 0, 1);
        };
        c.branch(c.is_player(player), hand_over, call);
    };
    Change { operands: [player], action: |[player]: [i32; 1]| Action::SetNext(player), stores }
}

impl Code<'_> {
    /// Whether more instructions are better than a call.
    pub(crate) fn inlines(&self) -> bool {
        let passes = self.game.passes;
        passes.has(Pass::Inlining) && self.size() < MOST_WITH_INLINING
    }

    /// Whether changes may be stored as they are: random play takes none back, and no list of the sites on their trail is kept.
    pub(super) fn stores_changes(&self) -> bool {
        self.is_outermost && self.inlines() && self.game.stores.trail_sites.is_none()
    }

    /// Writes the stores of a change where nothing follows from it but that of the bitsets. They may leave to the call.
    fn with_plain_pieces(&self, call: Writer, stores: impl FnOnce(Label)) {
        self.scope(|made| {
            if self.game.traits.has_plain_piles && self.game.moves_pieces_quietly() {
                self.scope(|otherwise| {
                    stores(otherwise);
                    self.leave(made);
                });
            }
            call();
        });
    }

    /// Takes one seed from a site to another, which keeps its marks. `otherwise` has to do so in any case that is not plain.
    pub(crate) fn sow_seed(&self, space: Space, sites: [Value; 2], is_one: Value, otherwise: impl FnOnce()) {
        if !self.stores_changes() {
            return otherwise();
        }
        self.with_plain_pieces(Box::new(otherwise), |otherwise| {
            let [from, to] = sites.map(|site| self.bounded(self.slot(space, site)));
            let [what, who, count] = [Field::What, Field::Who, Field::Count].map(|field| self.in_slot(field, from));
            let [held, held_by, pile] = [Field::What, Field::Who, Field::Count].map(|field| self.in_slot(field, to));
            let (is_new, [low, high]) = (self.eq(pile, 0), self.game.piece_halves());
            let odd_cases = [
                self.not(self.and(is_one, self.and(self.exists(space, sites[0]), self.exists(space, sites[1])))),
                self.eq(from, to),
                self.eq(self.min(what, count), 0),
                self.ne(self.or(self.load(high, from), self.load(high, to)), Value::Word(0)),
                self.ne(held, self.select(is_new, 0, what)),
                self.ge(pile, MAX_PILE as i32),
            ];
            odd_cases.into_iter().for_each(|is_odd| self.leave_if(is_odd, otherwise));
            // A hole that has to get its own marks back is the last to change.
            let [source, target] =
                [from, to].map(|slot| [Field::State, Field::Rotation].map(|field| self.in_slot(field, slot)));
            let is_alike = self.and(self.eq(source[0], target[0]), self.eq(source[1], target[1]));
            self.trace([self.select(is_alike, from, to), to], [0.into(); 2]);
            // Whether the hole was empty cannot be predicted, so there is no branch on that.
            let owner = self.select(is_new, self.owner_of(what), held_by);
            for (field, value) in [(Field::What, what), (Field::Who, owner), (Field::Count, self.add(pile, 1))] {
                self.store(self.game.slot_array(field), to, value);
            }
            self.toggle_piece(&[to], owner, what, is_new);
            self.store(self.game.slot_array(Field::Count), from, self.sub(count, 1));
            self.when(self.eq(count, 1), || {
                self.store(low, from, Value::Word(0));
                self.toggle_piece(&[from], who, what, true.into());
            });
        });
    }

    /// A slot that exists, with bounds that spare native code its own checks.
    fn bounded(&self, slot: Value) -> Value {
        self.min(self.and(slot, i32::MAX), self.game.blank.pieces.slot_count() as i32 - 1)
    }

    fn owner_of(&self, what: Value) -> Value {
        self.lookup(&int_table(self.game.equipment.components.iter().map(|it| it.owner.into()), 0), what)
    }

    /// [`Piece::is_none`].
    fn is_bare(&self, slot: Value) -> Value {
        let [low, high] = self.game.piece_halves().map(|half| self.load(half, slot));
        self.eq(self.or(low, high), Value::Word(0))
    }

    fn in_slot(&self, field: Field, slot: Value) -> Value {
        self.load(self.game.slot_array(field), slot)
    }

    /// Enters a piece in the bitsets at some slots, or takes it out there, if a condition holds.
    fn toggle_piece(&self, slots: &[Value], who: Value, what: Value, condition: Value) {
        let (pieces, all) = (&self.game.blank.pieces, self.game.row_words());
        let bits = slots.iter().map(|&slot| self.select(condition, self.word_bit(slot), Value::Word(0)));
        let flips: Vec<(Value, Value)> = match pieces.words_per_row() {
            1 => Vec::from_iter(bits.reduce(|one, other| self.xor(one, other)).map(|bits| (0.into(), bits))),
            _ => slots.iter().map(|&slot| self.div(slot, 64)).zip(bits).collect(),
        };
        // The bounds spare native code its own checks.
        let (who, what) =
            (self.min(who, self.players() + 1), self.min(what, self.game.equipment.components.len() as i32 - 1));
        let first_component = Row::first_component(self.game.players) as i32;
        for row in [0.into(), self.add(who, Row::FIRST_OWNER as i32), self.add(what, first_component)] {
            for &(word, bits) in &flips {
                let index = self.add(self.mul(row, pieces.words_per_row() as i32), word);
                self.store(all, index, self.xor(self.load(all, index), bits));
            }
        }
    }

    /// [`Ctx::roll`], where its changes are made at once.
    pub(crate) fn roll(&self) {
        let (dice, pieces) = (&self.game.equipment.dice, &self.game.blank.pieces);
        if !self.stores_changes() || pieces.is_hashed() || dice.all.len() > MOST_INLINED_DICE {
            self.intrinsic("roll", Effects::Writes, [], |ctx, []| {
                ctx.roll(
                    #[inline(always)]
                    |ctx, action| ctx.perform_unwatched(action),
                );
            });
            return;
        }
        let mut faces = Vec::new();
        for DiceSet { dice: members, sum, .. } in &dice.sets {
            let mut total = Value::Int(0);
            for die in &dice.all[members.clone()] {
                let (slot, pips) = (Value::Int(die.slot.0 as i32), int_table(die.faces.iter().copied(), 0));
                let face = self.draw(machine::SEED, (die.faces.len() as i32).into());
                let is_gone = self.and(pieces.is_stacking(), self.eq(self.in_slot(Field::Count, slot), 0));
                self.store(self.game.slot_array(Field::State), slot, self.select(is_gone, 0, face));
                self.set_variable(die.unused, self.lookup(&pips, face));
                total = self.add(total, self.lookup(&pips, face));
                faces.push(face);
            }
            self.set_variable(*sum, total);
        }
        let are_equal = faces.iter().fold(true.into(), |all: Value, &face| self.and(all, self.eq(face, faces[0])));
        self.set_variable(dice.all_equal, self.to_int(are_equal));
        if pieces.is_stacking() {
            self.intrinsic("restack_dice", Effects::Writes, [], |ctx, []| {
                ctx.equipment().dice.all.iter().for_each(|die| ctx.state.pieces.copy_state_to_stack(die.slot));
            });
        }
    }
}
