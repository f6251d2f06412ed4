//! The ways in which a description names players.

use crate::eval::prelude::*;

words! {
    /// A player, a team or a group of players. Owners are numbered: 0 is `Neutral`, and `Shared` follows the players.
    enum Role {
        Neutral, P1, P2, P3, P4, P5, P6, P7, P8, P9, P10, P11, P12, P13, P14, P15, P16,
        Team1, Team2, Team3, Team4, Team5, Team6, Team7, Team8,
        Team9, Team10, Team11, Team12, Team13, Team14, Team15, Team16,
        TeamMover, Each, Shared, All, Mover, Next, Prev, NonMover, Enemy, Friend, Ally, Player,
    }
}

impl Role {
    /// The number of `Neutral` or of `P1` to `P16`.
    pub(crate) fn seat(self) -> Option<i32> {
        (self as i32 <= Self::P16 as i32).then_some(self as i32)
    }

    /// The number of `Team1` to `Team16`.
    pub(crate) fn team_number(self) -> Option<i32> {
        (Self::Team1 as i32..=Self::Team16 as i32).contains(&(self as i32)).then(|| self as i32 - Self::P16 as i32)
    }

    pub(crate) fn is_team(self) -> bool {
        self == Self::TeamMover || self.team_number().is_some()
    }
}

impl Ctx<'_> {
    #[inline]
    pub(crate) fn is_enemy(&self, owner: i32) -> bool {
        owner != 0 && !self.is_friend(owner)
    }

    #[inline]
    pub(crate) fn is_friend(&self, owner: i32) -> bool {
        if self.game.stores.teams.is_some() {
            return (1..=self.players()).contains(&owner) && self.team(owner) == self.team(self.mover());
        }
        owner == self.mover()
    }
}

impl Code<'_> {
    /// The bits of the players for whom a condition holds.
    fn players_where(&self, holds: impl Fn(Value) -> Value) -> Value {
        (1..=self.players())
            .fold(0.into(), |bits, player| self.or(bits, self.select(holds(player.into()), 1 << player, 0)))
    }

    /// The `Int` with one bit set, or 0 for an index out of range.
    pub(crate) fn bit(&self, index: Value) -> Value {
        self.lookup(&int_table((0..i32::BITS).map(|index| 1 << index), 0), index)
    }
}

/// An argument that is a role or `(player <int>)`.
#[derive(Clone)]
pub(crate) struct Who {
    /// The role, if one was written.
    pub(crate) role: Option<Role>,
    /// The number, as [`Builder::player`] gives it for a role.
    pub(crate) index: Int,
}

impl Who {
    /// Whether [`Self::lower_owners`] is just the owner with the index.
    pub(crate) fn is_one_owner(&self) -> bool {
        let is_group =
            |role: Role| matches!(role, Role::All | Role::NonMover | Role::Enemy | Role::Friend | Role::Ally);
        !self.role.is_some_and(|role| role.is_team() || is_group(role))
    }

    /// The bits of the players who are meant: one, or those of a group or team. `Each`, `Shared` and `Neutral` mean none.
    pub(crate) fn lower_members(&self, c: &Code) -> Value {
        let side = |player: Value| if c.game.stores.teams.is_some() { c.team(player) } else { player };
        let index = self.index.lower(c);
        let is_friend = |player| c.eq(side(player), side(c.mover()));
        c.players_where(|player| match self.role {
            Some(Role::All) => true.into(),
            Some(Role::NonMover) => c.ne(player, c.mover()),
            Some(Role::Enemy) => c.not(is_friend(player)),
            Some(Role::Friend | Role::TeamMover) => is_friend(player),
            Some(Role::Ally) => c.and(c.ne(player, c.mover()), is_friend(player)),
            Some(role) if role.is_team() => c.eq(side(player), index),
            _ => c.eq(player, index),
        })
    }

    /// The bits of the owners whose pieces are meant. `All` takes in `Neutral` and `Shared`, and `NonMover` `Neutral`.
    pub(crate) fn lower_owners(&self, c: &Code) -> Value {
        match self.role {
            Some(Role::All) => ((1 << (c.players() + 2)) - 1).into(),
            Some(Role::NonMover) => c.or(self.lower_members(c), 1),
            _ if self.is_one_owner() => c.bit(self.index.lower(c)),
            _ => self.lower_members(c),
        }
    }
}
