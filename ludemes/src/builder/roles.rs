//! Compiles the ways in which a description names players.

use ludii_lang::Node;

use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::eval::int::IntForm;
use crate::prelude::*;

keywords!(impl Role = "role");

impl Builder {
    /// The number that a role stands for: a player's, a team's, or `Off` for a group that has none.
    pub(crate) fn player(&mut self, role: Role) -> Int {
        match role {
            Role::Mover => self.mover(),
            Role::Next => self.next().of_form(IntForm::Next),
            Role::Prev => {
                self.game.traits.recall.previous_mover = true;
                self.turn(crate::lower::machine::PREV, Reads::STATE)
            }
            Role::Player => self.bound(Binding::Player),
            Role::TeamMover => self.reading(|c| c.team(c.mover())),
            Role::Shared | Role::All | Role::Each => self.constant(self.players() as i32 + 1),
            _ => self.constant(role.seat().or(role.team_number()).unwrap_or(OFF)),
        }
    }

    /// A role as if it were given as an argument.
    pub(crate) fn who(&mut self, role: Role) -> Who {
        Who { role: Some(role), index: self.player(role) }
    }
}

/// What `(player <int>)` yields.
pub(crate) struct PlayerIndex(pub(crate) Int);

class!(PlayerIndex = "player");

impl Arg for Who {
    const TYPE: Type = <Either<Role, PlayerIndex>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(match Either::build(builder, node)? {
            Either::First(role) => builder.who(role),
            Either::Second(PlayerIndex(index)) => Self { role: None, index },
        })
    }
}

/// An argument that is a role or a player's number.
pub(crate) struct WhoOrInt(pub(crate) Who);

impl Arg for WhoOrInt {
    const TYPE: Type = <Either<Role, Int>>::TYPE;

    fn build(builder: &mut Builder, node: &Node) -> Built<Self> {
        Ok(Self(match Either::build(builder, node)? {
            Either::First(role) => builder.who(role),
            Either::Second(index) => Who { role: None, index },
        }))
    }
}
