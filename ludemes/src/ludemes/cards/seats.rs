//! The order of play round a table, and partnerships.

use crate::lower::machine;
use crate::ludemes::end::results::Verdict;
use crate::prelude::*;

ludemes!(
    /// Turns the direction of play, so that the player before the mover is next.
    #[ludeme("reverse", example = "(reverse)")]
    fn reverse(b: &mut Builder) -> Built<Moves> {
        Ok(b.deferred(|c| {
            c.intrinsic("reverse", Effects::Writes, [], |ctx, []| {
                let turn = &mut ctx.state.turn;
                turn.reversed = !turn.reversed;
                if !turn.is_over() {
                    turn.next = turn.after(turn.mover);
                }
            });
        }))
    }

    /// Whether play goes from higher seats to lower ones.
    #[ludeme("is Reversed", example = "(is Reversed)")]
    fn is_reversed(b: &mut Builder) -> Built<Bool> {
        Ok(b.reading(|c| c.is_reversed()))
    }

    /// Makes the next player miss their turn.
    #[ludeme("skip", example = "(skip)")]
    fn skip(b: &mut Builder) -> Built<Moves> {
        let (next, cue) = (b.next(), b.cue());
        Ok(b.deferred(move |c| {
            c.cue(cue, []);
            c.give_turn(c.seat_after(next.lower(c), 1.into()));
        }))
    }

    /// Gives the next turn to a player, by default the acting one, or if they are out to the first after them who is in.
    #[ludeme("turnTo", example = "(turnTo Prev)")]
    fn turn_to(b: &mut Builder, who: Option<WhoOrInt>) -> Built<Moves> {
        b.effect_on(who, None, |ctx, player, _| {
            ctx.give_turn(ctx.seat_after(player, (!ctx.state.turn.seated().contains(player)).into()));
        })
    }

    /// The player who sits one place, or `seats:` places, after a player in the order of play; by default after the
    /// acting one. Players who are out do not count, and a negative number counts backwards.
    #[ludeme("after", example = "(after Mover seats:2)")]
    fn after(b: &mut Builder, who: Option<WhoOrInt>, #[named] seats: Option<Int>) -> Built<Int> {
        let who = b.player_or_actor(who)?;
        Ok(b.reading(move |c| {
            let (seats, seat) = (c.int_or(&seats, 1), c.local(OFF));
            c.with_player(&who, |player| c.set(seat, c.seat_after(player, seats)));
            c.get(seat)
        }))
    }

    /// The player who is still in for whom a number is highest, or lowest. It is worked out with each as the `(player)`,
    /// and a tie goes to the lowest seat.
    #[ludeme("highest Player", "lowest Player", example = r#"(highest Player (count Cards "Hand"))"#)]
    fn extreme_player(b: &mut Builder, number: Int) -> Built<Int> {
        let is_highest = b.name() == "highest Player";
        Ok(b.reading(move |c| {
            let (leader, best) = (c.local(OFF), c.local(0));
            c.each_number(1, c.players(), |player| {
                c.when(c.contains(c.present(), player), || {
                    let own = c.with(Binding::Player, player, || number.lower(c));
                    let is_better = if is_highest { c.gt(own, c.get(best)) } else { c.lt(own, c.get(best)) };
                    c.when(c.or(c.eq(c.get(leader), OFF), is_better), || {
                        c.set(leader, player);
                        c.set(best, own);
                    });
                });
            });
            c.get(leader)
        }))
    }

    /// Takes a player, by default the acting one, out of the game at once, as a loss.
    #[ludeme("eliminate", example = "(eliminate Next)")]
    fn eliminate(b: &mut Builder, who: Option<WhoOrInt>) -> Built<Moves> {
        b.effect_on(who, None, |ctx, player, _| ctx.player_loses(player))
    }

    /// Has a player, by default the acting one, sit out until `(rejoin)`. They keep their cards and their place in the game,
    /// but get no turn, and the ludemes about the players who are still in pass them by.
    #[ludeme("sitOut", example = "(sitOut Next)")]
    fn sit_out(b: &mut Builder, who: Option<WhoOrInt>) -> Built<Moves> {
        b.game.traits.sits_out = true;
        b.effect_on(who, None, |ctx, player, _| {
            let turn = &mut ctx.state.turn;
            turn.sitting_out.set(player, true);
            if i32::from(turn.next) == player && !turn.is_over() {
                turn.next = turn.after(turn.next);
            }
        })
    }

    /// Brings back all who sit out.
    #[ludeme("rejoin", example = "(rejoin)")]
    fn rejoin(b: &mut Builder) -> Built<Moves> {
        Ok(b.deferred(|c| {
            c.intrinsic("rejoin", Effects::Writes, [], |ctx, []| {
                let turn = &mut ctx.state.turn;
                turn.sitting_out = Default::default();
                if !(turn.next_was_set || turn.is_over()) {
                    turn.next = turn.after(turn.mover);
                }
            });
        }))
    }

    /// Whether a player, by default the acting one, sits out.
    #[ludeme("is SittingOut", example = "(is SittingOut Next)")]
    fn is_sitting_out(b: &mut Builder, who: Option<WhoOrInt>) -> Built<Bool> {
        let who = b.player_or_actor(who)?;
        Ok(b.reading(move |c| c.contains(c.turn(machine::SITTING_OUT), who.lower(c))))
    }

    /// The number of players who are still in, and do not sit out; or of those of them for whom, as the `(player)`, a
    /// condition holds.
    #[ludeme("count Present", example = r#"(count Present if:(has "Hand"))"#)]
    fn count_present(b: &mut Builder, #[named] r#if: Option<Bool>) -> Built<Int> {
        Ok(b.reading(move |c| {
            let count = c.local(0);
            c.each_number(1, c.players(), |player| {
                let counts =
                    c.and_then(c.contains(c.present(), player), || c.with(Binding::Player, player, || c.allows(&r#if)));
                c.set(count, c.add(c.get(count), c.to_int(counts)));
            });
            c.get(count)
        }))
    }

    /// Adds to the score of a player, by default the acting one, and to those of their partners.
    #[ludeme("award", example = r#"(award (sum "Rank" "Trick"))"#)]
    fn award(b: &mut Builder, points: Int, #[named] to: Option<WhoOrInt>) -> Built<Moves> {
        let scores = b.scores();
        b.effect_on(to, Some(points), move |ctx, player, points| ctx.award(scores, player, points))
    }

    /// Whether two players are the same or on one team. The second is the acting player by default.
    #[ludeme("is Partner", example = "(is Partner Prev)")]
    fn is_partner(b: &mut Builder, one: WhoOrInt, other: Option<WhoOrInt>) -> Built<Bool> {
        let (one, other) = (b.one_player(one)?, b.player_or_actor(other)?);
        Ok(b.reading(move |c| {
            let players = [one.lower(c), other.lower(c)];
            c.intrinsic("are_partners", Effects::Reads, players, |ctx, [one, other]| ctx.are_partners(one, other))
        }))
    }

    /// Ends the game and ranks sides by score, the highest first. Partners who lead alone all have rank 1.
    #[ludeme("byTeamScore", example = "(byTeamScore)")]
    fn by_team_score(b: &mut Builder) -> Built<Verdict> {
        let scores = b.scores();
        Ok(Verdict::Ranking(Arc::new(move |ctx| {
            let players = || 1..=ctx.players();
            let score = |player: i32| ctx.state.get(scores.nth(player as usize));
            let best = |player| players().filter(|&other| ctx.are_partners(player, other)).map(score).max();
            let merits: SmallVec<[_; 8]> = players().map(best).collect();
            let merit = |player: i32| merits[player as usize - 1];
            let halves = players().map(|player| {
                let ahead = players().filter(|&other| merit(other) > merit(player)).count() as i32;
                let level = || players().filter(|&other| merit(other) == merit(player));
                let is_shared = level().any(|other| !ctx.are_partners(player, other));
                2 * ahead + if is_shared { level().count() as i32 + 1 } else { 2 }
            });
            for (player, halves) in (1..).zip(halves.collect::<SmallVec<[i32; 8]>>()) {
                ctx.state.set(ctx.game.stores.ranks.nth(player), halves);
            }
            ctx.abandon_game();
        })))
    }
);

impl Builder {
    /// The number of a player. A role for several is refused.
    pub(crate) fn one_player(&self, WhoOrInt(who): WhoOrInt) -> Built<Int> {
        match who.role {
            Some(role) if who.is_group() => {
                let error =
                    Diagnostic::error(self.span(), format!("`{}` needs one player, not `{role:?}`", self.name()));
                Err(Box::new(error.help("put it inside `(eachPlayer …)`")))
            }
            _ => Ok(who.index),
        }
    }

    pub(super) fn player_or_actor(&mut self, who: Option<WhoOrInt>) -> Built<Int> {
        self.reads(Reads::MOVER | Binding::Player);
        match who {
            Some(who) => self.one_player(who),
            None => Ok(self.reading(|c| c.actor())),
        }
    }

    /// The effect that calls `change` with a player, by default the acting one, and a number.
    pub(super) fn effect_on(
        &mut self,
        who: Option<WhoOrInt>,
        number: Option<Int>,
        change: impl Fn(&mut Ctx, i32, i32) + Copy + Send + Sync + 'static,
    ) -> Built<Moves> {
        let (who, name, cue) = (self.player_or_actor(who)?, self.name(), self.cue());
        Ok(self.deferred(move |c| {
            c.with_player(&who, |player| {
                let operands = [player, c.int_or(&number, 0)];
                c.cue(cue, operands);
                c.intrinsic(name, Effects::Writes, operands, move |ctx, [player, number]| change(ctx, player, number));
            });
        }))
    }
}

impl Code<'_> {
    fn is_reversed(&self) -> Value {
        self.ne(self.turn(machine::REVERSED), 0)
    }

    /// The number of players who are still in.
    pub(super) fn players_in(&self) -> Value {
        let is_in = |player| self.to_int(self.contains(self.present(), player));
        (1..=self.players()).fold(0.into(), |count, player| self.add(count, is_in(player)))
    }

    /// Lowers effects with a player as the actor. The context is told too, for the actions that take cards blindly.
    pub(super) fn acting_as(&self, player: Value, effects: impl FnOnce()) {
        let outer = self.load(machine::BINDINGS, Binding::Player as i32);
        self.store(machine::BINDINGS, Binding::Player as i32, player);
        self.with(Binding::Player, player, effects);
        self.store(machine::BINDINGS, Binding::Player as i32, outer);
    }

    /// Lowers `rule` for the player whom `who` names. It is a fault if there is no such player.
    pub(super) fn with_player(&self, who: &Int, rule: impl FnOnce(Value)) {
        let (player, span) = (who.lower(self), who.span);
        let fail = || {
            self.intrinsic("fail", Effects::Appends, [player], move |ctx, [player]| {
                ctx.fail(span, format!("there is no player {player}"));
            })
        };
        self.branch(self.is_player(player), || rule(player), fail);
    }

    pub(super) fn give_turn(&self, player: Value) {
        self.store(machine::NEXT, 0, player);
        self.store(machine::NEXT_WAS_SET, 0, 1);
    }

    pub(super) fn seat_after(&self, player: Value, seats: Value) -> Value {
        self.intrinsic("after", Effects::Reads, [player, seats], |ctx, [player, seats]| ctx.seat_after(player, seats))
    }

    /// Lowers effects with each player who is still in as the actor, in the order of play from the present actor on.
    pub(super) fn each_player(&self, effects: impl FnOnce(Value)) {
        let players = self.players();
        let (seat, step) =
            (self.local(self.min(self.max(self.actor(), 1), players)), self.select(self.is_reversed(), players - 1, 1));
        self.each_number(1, players, |_| {
            let player = self.get(seat);
            self.when(self.contains(self.present(), player), || self.acting_as(player, || effects(player)));
            let next = self.add(player, step);
            self.set(seat, self.select(self.gt(next, players), self.sub(next, players), next));
        });
    }
}

impl Ctx<'_> {
    #[inline]
    pub(super) fn give_turn(&mut self, player: i32) {
        (self.state.turn.next, self.state.turn.next_was_set) = (player as u8, true);
    }

    /// Every seat once, in the order of play.
    #[inline]
    pub(super) fn round_from(&self, first: i32) -> impl Iterator<Item = i32> + use<> {
        let (players, reversed) = (self.players(), self.state.turn.reversed);
        let following = move |&seat: &i32| match reversed {
            false => Some(if seat == players { 1 } else { seat + 1 }),
            true => Some(if seat == 1 { players } else { seat - 1 }),
        };
        std::iter::successors(Some(first.clamp(1, players)), following).take(players as usize)
    }

    pub(super) fn seat_after(&self, player: i32, seats: i32) -> i32 {
        let mut turn = self.state.turn;
        if turn.is_over() || seats == 0 {
            return player;
        }
        turn.reversed ^= seats < 0;
        let steps = (seats.unsigned_abs() - 1) % turn.seated().len() as u32;
        (0..=steps).fold(player as u8, |seat, _| turn.after(seat)).into()
    }

    #[inline]
    pub(super) fn award(&mut self, scores: Var, player: i32, points: i32) {
        for partner in 1..=self.players() {
            if self.are_partners(player, partner) {
                self.state.add(scores.nth(partner as usize), points);
            }
        }
    }

    #[inline]
    pub(super) fn are_partners(&self, one: i32, other: i32) -> bool {
        one == other || (self.team(one) > 0 && self.team(one) == self.team(other))
    }
}
