//! Evaluates, while compiling, whatever depends on the equipment alone or on one player besides.

use super::Pass;
use crate::eval::fuel::FULL_TANK;
use crate::play::chance::Random;
use crate::prelude::*;

impl Builder {
    /// Runs a rule on the empty board. It fails with the rule's fault, if it has one.
    pub(crate) fn evaluate<T>(&self, rule: impl FnOnce(&mut Ctx) -> T) -> Built<T> {
        let mut chance = Random::new(0);
        self.afford(32)?;
        let mut ctx = Ctx::detached(&self.game, &mut chance, FULL_TANK - self.effort.get());
        let value = rule(&mut ctx);
        self.effort.set(FULL_TANK - ctx.fuel.left());
        self.afford(0)?;
        ctx.take_fault().map_or(Ok(value), |fault| Err(fault.0))
    }

    /// Evaluates a rule that reads nothing. One that faults is left for play, which may never reach it.
    fn fold_constant<T>(&self, reads: Reads, rule: impl FnOnce(&mut Ctx) -> T) -> Option<T> {
        (reads.is_empty() && self.game.passes.has(Pass::Folding)).then(|| self.evaluate(rule).ok()).flatten()
    }

    /// Tabulates a rule that reads only who moves, or only who moves next, and gives the table's key.
    fn fold_by_player<T>(&self, reads: Reads, rule: impl Fn(&mut Ctx) -> T) -> Option<(Box<Int>, Arc<[T]>)> {
        let op = [IntOp::Mover, IntOp::Next]
            .into_iter()
            .find(|op| op.reads() == reads && self.game.passes.has(Pass::Folding))?;
        let table = (0..=self.players() as u8 + 1).map(|player| {
            // Rules never run for the two owners that are not players, so those rows only fill the table.
            let player = player.clamp(1, self.players().max(1) as u8);
            let row = self.evaluate(|ctx| {
                (ctx.state.turn.mover, ctx.state.turn.next) = (player, player);
                rule(ctx)
            });
            row.ok()
        });
        Some((Box::new(Int::new(self, op, reads)), table.collect::<Option<_>>()?))
    }

    pub(crate) fn fold_int(&self, int: Int) -> Int {
        if int.op.is_leaf() {
            return int;
        }
        if let Some(value) = self.fold_constant(int.reads, |ctx| int.eval(ctx)) {
            return self.constant(value);
        }
        match self.fold_by_player(int.reads, |ctx| int.eval(ctx)) {
            Some((key, table)) => Int::new(self, IntOp::Table(key, table), int.reads),
            None => int,
        }
    }

    pub(crate) fn fold_bool(&self, boolean: Bool) -> Bool {
        self.fold_constant(boolean.reads, |ctx| boolean.eval(ctx)).map_or(boolean, |value| self.truth(value))
    }

    pub(crate) fn fold_region(&self, region: Region) -> Region {
        if region.fixed().is_some() {
            return Region { reads: Reads::NOTHING, ..region };
        }
        if let Some(sites) = self.fold_constant(region.reads, |ctx| region.eval(ctx)) {
            return self.fixed_region(sites);
        }
        match self.fold_by_player(region.reads, |ctx| region.eval(ctx)) {
            Some((key, table)) => {
                self.spend(table.iter().map(SiteSet::bytes).sum());
                Region { op: RegionOp::Table(key, table), cost: 1, ..region }
            }
            None => region,
        }
    }

    pub(crate) fn fold_ints(&self, ints: Ints) -> Ints {
        match self.fold_constant(ints.reads, |ctx| ints.eval(ctx)) {
            Some(values) => Ints { rule: Arc::new(move |_| values.clone()), cost: 1, ..ints },
            None => ints,
        }
    }

    /// The value of an argument that has to be known before play.
    pub(crate) fn known<T>(&self, reads: Reads, span: Span, rule: impl FnOnce(&mut Ctx) -> T) -> Built<T> {
        if !reads.is_empty() {
            return Err(Box::new(
                Diagnostic::error(span, "this value must be known before play").label("it depends on the position"),
            ));
        }
        self.evaluate(rule)
    }
}
