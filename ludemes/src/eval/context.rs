//! Everything that a rule can reach while it is evaluated.

use std::ops::{Index, IndexMut};

use crate::equipment::Equipment;
use crate::eval::fuel::{FULL_TANK, Fuel};
use crate::eval::output::Sink;
use crate::game::Game;
use crate::hidden::log::CardContext;
use crate::play::chance::{Chance, Draws};

use crate::eval::prelude::*;
use crate::play::memo::Memo;
use crate::play::move_list::MoveList;
use crate::state::State;

/// A value that an enclosing ludeme sets for the ludemes inside it, such as `(to)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    From,
    /// The `(from)` that a movement found when it set its own.
    OuterFrom,
    To,
    Between,
    Site,
    Level,
    Player,
    Pips,
    Value,
    Track,
    Team,
    Hint,
    Edge,
    /// The component of the card that is being tested.
    Card,
    /// The values that `let` names, the outermost first.
    Local1,
    Local2,
    Local3,
    Local4,
    Local5,
    Local6,
    /// Stands for [`Ctx::bound_region`] in a set of reads.
    Region,
}

impl Binding {
    pub(crate) const COUNT: usize = Self::Region as usize + 1;
    pub(crate) const LOCALS: [Self; 6] =
        [Self::Local1, Self::Local2, Self::Local3, Self::Local4, Self::Local5, Self::Local6];

    /// The bindings that hold a number, where some `let`s are in scope.
    pub(crate) fn numbers(locals: usize) -> impl Iterator<Item = Self> {
        use Binding::{Between, Card, Edge, From, Hint, Level, OuterFrom, Pips, Player, Site, Team, To, Track};
        let named =
            [From, OuterFrom, To, Between, Site, Level, Player, Pips, Self::Value, Track, Team, Hint, Edge, Card];
        named.into_iter().chain(Self::LOCALS.into_iter().take(locals))
    }
}

/// The current value of each binding. One that nothing has set is `Off`.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Bindings(pub(crate) [i32; Binding::COUNT]);

impl Default for Bindings {
    fn default() -> Self {
        Self([OFF; Binding::COUNT])
    }
}

impl Index<Binding> for Bindings {
    type Output = i32;

    #[inline]
    fn index(&self, binding: Binding) -> &i32 {
        &self.0[binding as usize]
    }
}

impl IndexMut<Binding> for Bindings {
    #[inline]
    fn index_mut(&mut self, binding: Binding) -> &mut i32 {
        &mut self.0[binding as usize]
    }
}

pub(crate) struct Ctx<'a> {
    pub(crate) game: &'a Game,
    pub(crate) state: &'a mut State,
    pub(crate) bound: Bindings,
    /// The sites that `(sites)` names inside a loop over groups.
    pub(crate) bound_region: SiteSet,
    /// The moves generated so far, and their actions.
    pub(crate) list: &'a mut MoveList,
    pub(crate) sink: Sink,
    pub(crate) chance: &'a mut dyn Chance,
    pub(crate) draws: Draws,
    /// The state of the generator behind [`Self::draw_quickly`].
    pub(crate) seed: u64,
    /// Where random play notes its candidates.
    pub(crate) offers: Vec<u64>,
    /// The number of moves at which a function of random play returns. Whatever leaves something in the list makes it 0.
    pub(crate) run_end: u32,
    /// The site to which a lowered generator looks for a move.
    pub(crate) target: i32,
    /// Set while looking ahead to see whether a player could move. A second such look-ahead does not nest.
    pub(crate) testing_stalemate: bool,
    /// Set while looking ahead for threats. A second such look-ahead does not nest.
    pub(crate) testing_threats: bool,
    /// Set while measuring how long a turn can be made. The moves that continue it need no measuring of their own.
    pub(crate) measuring_turn: bool,
    /// Where the actions that are performed are noted, while something asks for them.
    pub(crate) performed: Option<Vec<Action>>,
    pub(crate) card_context: CardContext,
    /// Only random play has one.
    pub(crate) memo: Option<Box<Memo>>,
    pub(crate) fuel: Fuel,
}

impl<'a> Ctx<'a> {
    #[inline(always)]
    pub(crate) fn new(
        game: &'a Game,
        state: &'a mut State,
        list: &'a mut MoveList,
        chance: &'a mut dyn Chance,
    ) -> Self {
        Self {
            game,
            state,
            bound: Bindings::default(),
            bound_region: SiteSet::new(),
            list,
            sink: Sink::default(),
            chance,
            draws: Draws::Live,
            seed: 0,
            offers: Vec::new(),
            run_end: 0,
            target: OFF,
            testing_stalemate: false,
            testing_threats: false,
            measuring_turn: false,
            performed: None,
            card_context: CardContext::default(),
            memo: None,
            fuel: Fuel::new(FULL_TANK),
        }
    }

    #[inline]
    pub(crate) fn equipment(&self) -> &'a Equipment {
        &self.game.equipment
    }

    #[inline]
    pub(crate) fn board(&self) -> &'a Topology {
        &self.game.equipment.board
    }

    #[inline]
    pub(crate) fn players(&self) -> i32 {
        self.game.players as i32
    }

    #[inline]
    pub(crate) fn mover(&self) -> i32 {
        self.state.turn.mover.into()
    }

    /// The top piece on a site, with the height of its stack or pile as its count. Off the board nothing is there.
    #[inline]
    pub(crate) fn piece(&self, space: Space, site: i32) -> Piece {
        space.slot(site).map_or(Piece::NONE, |slot| self.state.pieces.top(slot))
    }

    /// The piece at a level of a stack. In a game without stacks the level makes no difference.
    #[inline]
    pub(crate) fn piece_at(&self, space: Space, site: i32, level: i32) -> Piece {
        space.slot(site).map_or(Piece::NONE, |slot| self.state.pieces.at(slot, level))
    }

    /// The number of levels on a site: at most one in a game without stacks.
    #[inline]
    pub(crate) fn height(&self, space: Space, site: i32) -> i32 {
        space.slot(site).map_or(0, |slot| self.state.pieces.height(slot))
    }

    /// One owner's entry in a run from [`Builder::per_player`], or `None` for a number that is no owner.
    #[inline]
    pub(crate) fn owner_var(&self, first: Var, owner: i32) -> Option<Var> {
        (0..=self.players() + 1).contains(&owner).then(|| first.nth(owner as usize))
    }

    /// A player's team, or `Off` in a game without teams.
    #[inline]
    pub(crate) fn team(&self, player: i32) -> i32 {
        match self.game.stores.teams {
            Some(teams) if (0..=self.players()).contains(&player) => self.state.get(teams.nth(player as usize)),
            _ => OFF,
        }
    }

    /// Runs `rule` with a binding set, and restores it.
    #[inline]
    pub(crate) fn with<T>(&mut self, binding: Binding, value: i32, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.bound[binding], value);
        let result = rule(self);
        self.bound[binding] = outer;
        result
    }

    /// Runs `rule`, which may set any bindings, and restores them all.
    #[inline]
    pub(crate) fn scoped<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bound;
        let result = rule(self);
        self.bound = outer;
        result
    }
}
