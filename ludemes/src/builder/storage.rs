//! Gives a game the storage that its rules ask for, and no more.

use std::sync::Arc;

use ludii_lang::Span;
use rustc_hash::FxHashMap;

use super::{Builder, Built};
use crate::eval::context::Ctx;
use crate::eval::int::OFF;
use crate::hidden::mask::{Aspect, HOLDER_SHIFT};
use crate::limits::MAX_VARIABLES;
use crate::play::action::Operation;
use crate::play::trail::{TRACES, Trace, Trail};
use crate::state::pieces::Pieces;
use crate::state::{List, Var};

#[derive(Default)]
pub(super) struct Storage {
    variables: FxHashMap<String, Var>,
    lists: FxHashMap<String, List>,
    symbols: FxHashMap<Arc<str>, i32>,
    /// Where the variables first outgrew their limit.
    overflow: Option<Span>,
}

impl Builder {
    /// The integer of the state that is known as `key`. Its first mention makes it, with the value `initial`.
    pub(crate) fn variable(&mut self, key: &str, initial: i32) -> Var {
        self.variables(key, 1, initial)
    }

    /// Like [`Self::variable`], for a run of `count` integers. See [`Var::nth`].
    pub(crate) fn variables(&mut self, key: &str, count: usize, initial: i32) -> Var {
        if let Some(&known) = self.storage.variables.get(key) {
            return known;
        }
        if self.game.blank.variable_count() + count > MAX_VARIABLES {
            self.storage.overflow.get_or_insert(self.call.span);
            return Var::default();
        }
        self.spend(4 * count);
        let first = self.game.blank.add_variables(count, initial);
        self.storage.variables.insert(key.to_owned(), first);
        self.game.named_variables.push((key.to_owned(), first, count));
        first
    }

    /// The variable that is known as `key`, if a rule has asked for it.
    pub(crate) fn known_variable(&self, key: &str) -> Option<Var> {
        self.storage.variables.get(key).copied()
    }

    /// A variable for each owner: nobody (0), each player, and `Shared`. See [`Ctx::owner_var`].
    pub(crate) fn per_player(&mut self, key: &str, initial: i32) -> Var {
        self.variables(key, self.players() + 2, initial)
    }

    /// The list of the state that is known as `key`. It starts empty.
    pub(crate) fn list(&mut self, key: &str) -> List {
        *self.storage.lists.entry(key.to_owned()).or_insert_with(|| self.game.blank.add_list())
    }

    pub(crate) fn list_count(&self) -> usize {
        self.storage.lists.len()
    }

    /// The lists so far whose keys begin with `prefix`.
    pub(crate) fn lists_from(&self, prefix: &str) -> Vec<List> {
        self.storage.lists.iter().filter(|(key, _)| key.starts_with(prefix)).map(|(_, &list)| list).collect()
    }

    /// A number that stands for `text` in the state. `Game::symbols` leads back to the text.
    pub(crate) fn symbol(&mut self, text: &str) -> i32 {
        *self.storage.symbols.entry(text.into()).or_insert_with(|| {
            self.game.symbols.push(text.into());
            self.game.symbols.len() as i32 - 1
        })
    }

    /// Registers a change of state that no [`crate::play::action::Action`] covers, for use in `Action::Custom`.
    pub(crate) fn operation(&mut self, perform: impl Fn(&mut Ctx, [i32; 3]) + Send + Sync + 'static) -> Operation {
        self.game.operations.push(Box::new(perform));
        Operation(self.game.operations.len() as u32 - 1)
    }

    /// Like [`Self::operation`], for a change that has a name in Ludii's trials. See `play/trial.rs`.
    pub(crate) fn named_operation(
        &mut self,
        name: &'static str,
        perform: impl Fn(&mut Ctx, [i32; 3]) + Send + Sync + 'static,
    ) -> Operation {
        let operation = self.operation(perform);
        self.game.operation_names.push((operation, name));
        operation
    }

    /// Each player's score.
    pub(crate) fn scores(&mut self) -> Var {
        let scores = self.per_player("scores", 0);
        *self.game.stores.scores.insert(scores)
    }

    /// Each player's team, for a rule that forms teams. Other rules call [`Ctx::team`].
    pub(crate) fn teams(&mut self) -> Var {
        let teams = self.per_player("teams", 0);
        for player in 0..=self.players() as i32 {
            self.game.blank.set(teams.nth(player as usize), player);
        }
        *self.game.stores.teams.insert(teams)
    }

    /// The values that stay set until the next move begins.
    pub(crate) fn pending(&mut self) -> List {
        let pending = self.list("pending");
        *self.game.stores.pending.insert(pending)
    }

    /// The sites whose pieces are removed when the turn ends.
    pub(crate) fn clearing_list(&mut self) -> List {
        let sites = self.list("to clear");
        *self.game.stores.to_clear.insert(sites)
    }

    /// The sites that the moves of this turn have left or reached.
    pub(crate) fn visited(&mut self) -> List {
        let sites = self.list("visited");
        *self.game.stores.visited.insert(sites)
    }

    /// The symbol that a vote has decided on during this move, or `Off`.
    pub(crate) fn decided(&mut self) -> Var {
        let decided = self.variable("decided", -1);
        *self.game.stores.decided.insert(decided)
    }

    /// The variable without a name, which is part of a position for the repetition rules.
    pub(crate) fn unnamed_variable(&mut self) -> Var {
        let unnamed = self.variable("unnamed", -1);
        *self.game.stores.unnamed.insert(unnamed)
    }

    /// For each side, the seat that plays it. Swapping players permutes them.
    pub(crate) fn seating(&mut self) -> Var {
        let seating = self.per_player("seating", 0);
        for player in 0..=self.players() {
            self.game.blank.set(seating.nth(player), player as i32);
        }
        *self.game.stores.seating.insert(seating)
    }

    /// Makes the game keep a trail.
    pub(crate) fn trail(&mut self) -> Trail {
        let trail = Trail(self.variables("trail", 2 * TRACES, OFF));
        *self.game.stores.trail.insert(trail)
    }

    /// Makes the game keep all the sites of its trail, and gives the list of those that are a `From` or else a `To`.
    pub(crate) fn trail_sites(&mut self, trace: Trace) -> List {
        self.trail();
        let lists = [self.list("trail origins"), self.list("trail destinations")];
        self.game.stores.trail_sites.insert(lists)[usize::from(!matches!(trace, Trace::From))]
    }

    /// How far a set of players is shifted to give the bits of an aspect, or of the whole site.
    pub(crate) fn mask_shift(&mut self, aspect: Option<Aspect>) -> Built<u32> {
        if self.game.mask_shift(aspect).is_none() {
            self.game.masks.aspects.push(aspect);
        }
        let (players, bits) = (self.players(), if self.game.cards.exist() { HOLDER_SHIFT as usize - 1 } else { 30 });
        match self.game.mask_shift(aspect) {
            Some(shift) if shift as usize + players <= bits => Ok(shift),
            _ => self.fail(format!(
                "this game of {players} players can hide at most {} aspects of a piece, `What` being one",
                bits / players
            )),
        }
    }

    pub(super) fn lay_out_state(&mut self) -> Built<()> {
        self.game.stores.ranks = self.per_player("ranks", 0);
        if let Some(span) = self.storage.overflow {
            return self
                .at(span, |builder| builder.fail(format!("the game needs more than {MAX_VARIABLES} variables")));
        }
        let game = &mut self.game;
        game.named_lists = self.storage.lists.iter().map(|(key, &list)| (key.clone(), list)).collect();
        let hashed = game.has_history();
        game.blank.pieces = Pieces::new(&game.equipment, game.players, game.traits.stacking, hashed);
        game.traits.counting = !game.traits.stacking && (game.traits.counting || game.equipment.has_hands());
        Ok(())
    }
}
