//! What can be worked out of a rule without a position, once it is known who moves.

use std::sync::atomic::Ordering;

use super::Pass;
use crate::eval::fuel::as_fuel;
use crate::game::Game;
use crate::play::chance::Random;
use crate::prelude::*;

/// A finished game, and perhaps whose turn it is.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(crate) game: &'a Game,
    pub(crate) mover: Option<i32>,
}

impl Game {
    /// Pays for a table or a plan that only makes play faster. One that the game can no longer afford is left out.
    pub(crate) fn affords(&self, ticks: usize) -> bool {
        let pay = |fuel: i64| Some(fuel - as_fuel(ticks)).filter(|&left| left >= 0);
        self.spare_fuel.fetch_update(Ordering::Relaxed, Ordering::Relaxed, pay).is_ok()
    }
}

impl Known<'_> {
    /// How many words the sites of the largest space take.
    pub(crate) fn words(self) -> usize {
        self.game.equipment.spaces().map(|space| space.words().len()).max().unwrap_or(0).max(1)
    }

    /// How many components an owner has.
    pub(crate) fn components_of(self, owner: i32) -> usize {
        self.game.equipment.components[1..].iter().filter(|component| i32::from(component.owner) == owner).count()
    }

    /// Runs `rule` if what it `reads` is known or among the bindings that it `sets`. It gives nothing if it fails.
    pub(crate) fn evaluate<T>(self, reads: Reads, sets: Reads, rule: impl FnOnce(&mut Ctx) -> T) -> Option<T> {
        let given = if self.mover.is_some() { sets | Reads::MOVER } else { sets };
        if !reads.without(given).is_empty() || !self.game.passes.has(Pass::Folding) {
            return None;
        }
        let mut chance = Random::new(0);
        let fuel = self.game.spare_fuel.load(Ordering::Relaxed);
        let mut ctx = Ctx::detached(self.game, &mut chance, fuel);
        ctx.state.turn.mover = self.mover.unwrap_or(1) as u8;
        let value = rule(&mut ctx);
        Some(value).filter(|_| self.game.affords((fuel - ctx.fuel.left().max(0)) as usize) && !ctx.has_failed())
    }

    pub(crate) fn int(self, int: &Int) -> Option<i32> {
        match int.op {
            IntOp::Const(value) => Some(value),
            IntOp::Mover => self.mover,
            _ => self.evaluate(int.reads, Reads::NOTHING, |ctx| int.eval(ctx)),
        }
    }

    pub(crate) fn truth(self, condition: &Bool) -> Option<bool> {
        condition.constant().or_else(|| self.evaluate(condition.reads, Reads::NOTHING, |ctx| condition.eval(ctx)))
    }

    /// The bounds of a range, with those of `default` for one that is left out.
    pub(crate) fn range(self, range: Option<&Range>, default: (i32, i32)) -> Option<(i32, i32)> {
        let Some(Range { min, max }) = range else { return Some(default) };
        self.int(min).zip(self.int(max.as_ref().unwrap_or(min)))
    }

    /// The sites that meet a condition which reads only the site, as the bindings `site`.
    pub(crate) fn sites_meeting(self, condition: &Bool, site: Reads, space: Space) -> Option<SiteSet> {
        self.evaluate(condition.reads, site, |ctx| {
            let meets = |&number: &i32| {
                ctx.bound.0.fill(number);
                ctx.spend(2) && space.slot(number).is_some() && condition.eval(ctx)
            };
            (0..=space.last_site()).filter(meets).collect()
        })
    }
}
