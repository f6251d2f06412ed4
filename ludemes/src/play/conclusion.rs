//! What follows a move and its consequences: the end rules, the phases, and the change of mover.
//!
//! It is lowered for each game, which so pays for nothing that it lacks.

use crate::eval::prelude::*;
use crate::game::Phase;
use crate::lower::machine::{
    ACTIVE, COUNTER, LAST_KIND, MOVER, MOVES, MOVES_THIS_TURN, NEXT, PHASES, PREV, REVERSED, TURNS,
};
use crate::state::turn::{Players, Turn};

impl Code<'_> {
    /// Writes all that follows a move in a phase.
    pub(crate) fn conclude(&self, phase: &Phase) {
        let game = self.game;
        if !game.cards.standing_reveals.is_empty() {
            self.intrinsic("reveal", Effects::Writes, [], |ctx, []| ctx.make_standing_reveals());
        }
        phase.end.iter().chain(&game.end).for_each(|ending| _ = ending.0.lower(self));
        let turn_limit = game.meta.turn_limit.saturating_mul(game.players as u32);
        for (count, limit) in [(TURNS, turn_limit), (MOVES, game.meta.move_limit)] {
            self.when(self.not(self.below(self.turn(count), limit as i32)), || {
                self.seldom("cut_off", |ctx| ctx.cut_off())
            });
        }
        self.branch(self.is_over(), || self.store(PREV, 0, self.mover()), || self.pass_turn());
        self.meter(None);
    }

    /// Draws the game after a round of passes, unless it outlasts them.
    pub(crate) fn draw_if_all_passed(&self) {
        let is_pass = self.eq(self.turn(LAST_KIND), MoveKind::Pass as i32);
        self.when(self.without(is_pass, self.game.traits.outlasts_passes), || {
            self.intrinsic("draw_if_all_passed", Effects::Writes, [], |ctx, []| {
                if ctx.state.turn.all_passed(ctx.game.players) && !ctx.state.turn.is_over() {
                    ctx.draw_game();
                }
            });
        });
    }

    fn pass_turn(&self) {
        let game = self.game;
        if game.phases.len() > 1 {
            self.each_number(1, self.players(), |player| self.change_phase(player));
        }
        if game.has_history() || game.stores.visited.is_some() {
            self.intrinsic("remember", Effects::Writes, [], |ctx, []| ctx.remember_move());
        }
        let (mover, next) = (self.mover(), self.turn(NEXT));
        self.store(NEXT, 0, self.player_after(next));
        self.store(PREV, 0, mover);
        self.store(MOVER, 0, next);
        self.count_one(COUNTER);
        self.scope(|counted| {
            self.when(self.eq(next, mover), || {
                self.when(self.ne(self.turn(LAST_KIND), MoveKind::Swap as i32), || {
                    self.count_one(MOVES_THIS_TURN);
                    self.leave(counted);
                });
            });
            self.store(MOVES_THIS_TURN, 0, 0);
            self.count_one(TURNS);
        });
    }

    /// [`Turn::after`], from a table where the players are few.
    pub(crate) fn player_after(&self, player: Value) -> Value {
        let seats = self.players() + 1;
        // Once one of two is out, the game is over.
        if seats <= 3 && !self.game.traits.sits_out {
            return self.sub(seats, player);
        }
        if seats > 7 || self.game.traits.sits_out {
            return self.intrinsic("after", Effects::Reads, [player], |ctx, [player]| {
                i32::from(ctx.state.turn.after(player as u8))
            });
        }
        let after = |key: i32| {
            let mut turn = Turn::default();
            (turn.active, turn.reversed) = (Players((key / (2 * seats)) as u32), key / seats % 2 == 1);
            i32::from(turn.after((key % seats) as u8))
        };
        let order = self.add(self.mul(self.turn(ACTIVE), 2), self.turn(REVERSED));
        self.lookup(&int_table((0..(2 * seats) << seats).map(after), 1), self.add(self.mul(order, seats), player))
    }

    /// Moves a player through the first exit of their phase that is open to them.
    fn change_phase(&self, player: Value) {
        let (phases, phase_of) = (&self.game.phases, |player| self.load(PHASES, self.sub(player, 1)));
        let indices: Vec<i32> =
            (0..phases.len() as i32).filter(|&index| !phases[index as usize].exits.is_empty()).collect();
        self.scope(|changed| {
            self.switch(phase_of(player), &indices, &|case| {
                for exit in &phases[indices[case] as usize].exits {
                    let who = self.int_or(&exit.who, self.players() + 1);
                    let is_for_all = self.eq(who, self.players() + 1);
                    self.when(
                        self.and_then(self.or(is_for_all, self.eq(who, player)), || self.allows(&exit.condition)),
                        || {
                            let current = phase_of(self.select(is_for_all, self.mover(), player));
                            let following = || self.rem(self.add(current, 1), phases.len() as i32);
                            let target = exit.target.map_or_else(following, |target| i32::from(target).into());
                            self.store(PHASES, self.sub(player, 1), target);
                            self.leave(changed);
                        },
                    );
                }
            });
        });
    }
}

impl Ctx<'_> {
    /// Does all that follows the last move and its consequences.
    pub(crate) fn conclude(&mut self) {
        let phase = self.phase();
        let compiled = phase.compiled.get(self, 1, || {
            let c = Code::new(self.game, Some(self.mover()));
            c.conclude(phase);
            c.compile(Value::Unit)
        });
        self.spend(compiled.cost);
        compiled.function.run(self);
    }

    /// Draws a game that has reached a limit on its length, unless it is over.
    pub(super) fn cut_off(&mut self) {
        if !self.state.turn.is_over() {
            self.state.turn.cut_off = true;
            self.draw_game();
        }
    }

    /// Notes the position, and the sites that the turn has visited.
    fn remember_move(&mut self) {
        self.remember_position();
        let Turn { mover, next, last, .. } = self.state.turn;
        match self.game.stores.visited {
            Some(visited) if mover == next => {
                [last.from, last.to].into_iter().for_each(|site| self.state.push(visited, site))
            }
            Some(visited) => self.state.clear(visited),
            None => {}
        }
    }
}
