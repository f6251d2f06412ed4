//! What lowered rules read of a position. Most of these have a namesake in [`Ctx`].

use ludii_engine::machine::Array;

use super::machine;
use crate::eval::prelude::*;
use crate::state::pieces::Row;

impl Code<'_> {
    /// One of the fields of the turn that [`machine`] names.
    pub(crate) fn turn(&self, field: Array) -> Value {
        self.load(field, 0)
    }

    /// Adds 1 to a field of the turn.
    pub(crate) fn count_one(&self, field: Array) {
        self.store(field, 0, self.add(self.turn(field), 1));
    }

    pub(crate) fn mover(&self) -> Value {
        self.mover.get().map_or_else(|| self.turn(machine::MOVER), Value::Int)
    }

    pub(crate) fn players(&self) -> i32 {
        self.game.players as i32
    }

    pub(crate) fn is_player(&self, number: Value) -> Value {
        self.below(self.sub(number, 1), self.players())
    }

    pub(crate) fn is_over(&self) -> Value {
        self.eq(self.turn(machine::ACTIVE), 0)
    }

    pub(crate) fn variable(&self, var: Var) -> Value {
        self.load(self.game.variable_array(), var.index() as i32)
    }

    /// Stores a value with no note in the journal.
    pub(super) fn set_variable(&self, var: Var, value: impl Into<Value>) {
        self.store(self.game.variable_array(), var.index() as i32, value);
    }

    /// Lowers a question while a variable has another value.
    pub(crate) fn with_variable(&self, var: Var, value: Value, question: impl FnOnce() -> Value) -> Value {
        let earlier = self.variable(var);
        self.set_variable(var, value);
        let answer = question();
        self.set_variable(var, earlier);
        answer
    }

    /// The bits of the players who are still in, and do not sit out.
    pub(crate) fn present(&self) -> Value {
        let active = self.turn(machine::ACTIVE);
        if self.game.traits.sits_out {
            self.sub(active, self.and(active, self.turn(machine::SITTING_OUT)))
        } else {
            active
        }
    }

    /// The variable at an index of a run of `count`, or `outside`.
    pub(crate) fn variable_at(&self, first: Var, count: usize, index: Value, outside: i32) -> Value {
        let value = self.load(self.game.variable_array(), self.add(index, first.index() as i32));
        self.select(self.below(index, count as i32), value, outside)
    }

    /// A player's team, or `Off` in a game without teams.
    pub(crate) fn team(&self, player: Value) -> Value {
        self.game.stores.teams.map_or(OFF.into(), |teams| self.variable_at(teams, self.game.players + 1, player, OFF))
    }

    pub(crate) fn is_friend(&self, owner: Value) -> Value {
        match self.game.stores.teams {
            Some(_) => self.and(self.is_player(owner), self.eq(self.team(owner), self.team(self.mover()))),
            None => self.eq(owner, self.mover()),
        }
    }

    pub(crate) fn is_enemy(&self, owner: Value) -> Value {
        self.without(self.ne(owner, 0), self.is_friend(owner))
    }

    pub(crate) fn fixed(&self, sites: SiteSet) -> Value {
        self.sites(Arc::new(sites))
    }

    pub(crate) fn is_on_board(&self, space: Space, site: Value) -> Value {
        self.below(site, space.len() as i32)
    }

    /// Whether a site is on the board or in a hand, and so has a slot.
    pub(crate) fn exists(&self, space: Space, site: Value) -> Value {
        let hands = space.hand_sites();
        match hands.len() as i32 {
            0 => self.is_on_board(space, site),
            _ if hands.start as usize <= space.len() => self.below(site, space.last_site() + 1),
            len => self.or(self.is_on_board(space, site), self.below(self.sub(site, hands.start as i32), len)),
        }
    }

    /// The slot of a site that is known to be on the board.
    pub(crate) fn board_slot(&self, space: Space, site: Value) -> Value {
        self.add(site, space.board_slot(0).0 as i32)
    }

    /// The slot of a site that [exists](Self::exists).
    pub(crate) fn slot(&self, space: Space, site: Value) -> Value {
        let on_board = self.board_slot(space, site);
        if space.run_of_slots().is_some() {
            on_board
        } else {
            self.select(self.is_on_board(space, site), on_board, site)
        }
    }

    /// Something about the top piece on a site. It is 0 for a site that does not exist.
    pub(crate) fn field(&self, field: Field, space: Space, site: Value) -> Value {
        match (self.known_piece(space, site), space.run_of_slots()) {
            (Some(known), _) if field == Field::What && known.is_exact => i32::from(known.what).into(),
            (_, Some(slots)) => self.load(self.game.site_array(field, space, slots), site),
            (_, None) => self
                .load(self.game.slot_array(field), self.select(self.exists(space, site), self.slot(space, site), OFF)),
        }
    }

    /// Like [`Self::field`], at a level of a stack. In a game without stacks the level makes no difference.
    pub(crate) fn field_at(&self, field: Field, space: Space, site: Value, level: Value) -> Value {
        if !self.game.traits.stacking {
            return self.field(field, space, site);
        }
        let read = || {
            self.intrinsic("piece_at", Effects::Reads, [site, level], move |ctx, [site, level]| {
                field.of(ctx.piece_at(space, site, level))
            })
        };
        let is_top = self.and(field != Field::Count, self.eq(self.add(level, 1), self.height(space, site)));
        self.branch(self.and(is_top, self.ge(level, 0)), || self.field(field, space, site), read)
    }

    /// The number of levels on a site: at most one in a game without stacks.
    pub(crate) fn height(&self, space: Space, site: Value) -> Value {
        if self.game.traits.stacking {
            self.field(Field::Count, space, site)
        } else {
            self.to_int(self.has_piece(space, site))
        }
    }

    pub(crate) fn has_piece(&self, space: Space, site: Value) -> Value {
        self.ne(self.field(Field::What, space, site), 0)
    }

    /// Whether a site holds anything, if only a count or a part of a large piece.
    pub(crate) fn is_filled(&self, space: Space, site: Value) -> Value {
        match space.run_of_slots() {
            Some(_) => self.contains(self.occupied(space), site),
            None => self.ne(self.field(Field::Count, space, site), 0),
        }
    }

    /// The sites that hold something. Hands are among those of the default space only.
    pub(crate) fn occupied(&self, space: Space) -> Value {
        self.load(self.game.row_array(space), 0)
    }

    /// The sites whose top piece belongs to an owner. See [`Self::occupied`].
    pub(crate) fn owned_by(&self, space: Space, owner: Value) -> Value {
        let row = self.select(self.below(owner, self.players() + 2), self.add(owner, Row::FIRST_OWNER as i32), OFF);
        self.load(self.game.row_array(space), row)
    }

    /// The sites whose top piece is a component. See [`Self::occupied`].
    pub(crate) fn topped_by(&self, space: Space, what: Value) -> Value {
        let row = self.add(what, Row::first_component(self.game.players) as i32);
        self.load(self.game.row_array(space), self.select(self.is_component(what), row, OFF))
    }

    pub(crate) fn is_component(&self, what: Value) -> Value {
        self.below(self.sub(what, 1), self.game.equipment.components.len() as i32 - 1)
    }
}
