//! Evaluates, while compiling, whatever depends on the equipment alone or on one player besides.

use ludii_engine::ir::Table;
use ludii_engine::passes::Pass;

use crate::eval::expr::{Expr, Yielded};
use crate::eval::fuel::{FULL_TANK, Fuel};
use crate::lower::machine;
use crate::lower::tables::{int_table, set_table};
use crate::play::chance::Random;
use crate::prelude::*;

impl Builder {
    /// Runs a rule on the empty board. It fails with the rule's fault, if it has one.
    pub(crate) fn evaluate<T>(&self, rule: impl FnOnce(&mut Ctx) -> T) -> Built<T> {
        let (mut state, mut list, mut chance) = (Default::default(), Default::default(), Random::new(0));
        self.afford(32)?;
        let mut ctx = Ctx::new(&self.game, &mut state, &mut list, &mut chance);
        ctx.fuel = Fuel::new(FULL_TANK - self.effort.get());
        let value = rule(&mut ctx);
        self.effort.set(FULL_TANK - ctx.fuel.left());
        self.afford(0)?;
        ctx.take_fault().map_or(Ok(value), |fault| Err(fault.0))
    }

    /// Evaluates a rule that reads nothing. One that faults is left for play, which may never reach it.
    fn fold_constant<T>(&self, reads: Reads, rule: impl FnOnce(&mut Ctx) -> T) -> Option<T> {
        (reads.is_empty() && self.game.passes.has(Pass::Folding)).then(|| self.evaluate(rule).ok()).flatten()
    }

    /// Tabulates a rule that reads only who moves, or only who moves next.
    fn fold_by_player<T>(&self, reads: Reads, rule: impl Fn(&mut Ctx) -> T) -> Option<Vec<T>> {
        ([Reads::MOVER, Reads::NEXT].contains(&reads) && self.game.passes.has(Pass::Folding)).then_some(())?;
        let table = (0..=self.players() as u8 + 1).map(|player| {
            // Rules never run for the two owners that are not players, so those rows only fill the table.
            let player = player.clamp(1, self.players().max(1) as u8);
            let row = self.evaluate(|ctx| {
                (ctx.state.turn.mover, ctx.state.turn.next) = (player, player);
                rule(ctx)
            });
            row.ok()
        });
        table.collect()
    }

    fn by_player<T: Yielded>(&self, table: Arc<Table>, reads: Reads) -> Expr<T> {
        let key = move |c: &Code| if reads == Reads::MOVER { c.mover() } else { c.turn(machine::NEXT) };
        Expr::lowered(reads, self.span(), move |c| c.lookup(&table, key(c)))
    }

    pub(crate) fn fold_int(&self, int: Int) -> Int {
        if let Some(value) = self.fold_constant(int.reads, |ctx| int.eval(ctx)) {
            return self.constant(value);
        }
        let table = self.fold_by_player(int.reads, |ctx| int.eval(ctx));
        table.map(|table| self.by_player(int_table(table, OFF), int.reads)).unwrap_or(int)
    }

    pub(crate) fn fold_bool(&self, boolean: Bool) -> Bool {
        self.fold_constant(boolean.reads, |ctx| boolean.eval(ctx)).map_or(boolean, |value| self.truth(value))
    }

    pub(crate) fn fold_region(&self, region: Region) -> Region {
        if region.fixed().is_some() {
            return region.written(Reads::NOTHING, self.span());
        }
        if let Some(sites) = self.fold_constant(region.reads, |ctx| region.eval(ctx)) {
            return self.fixed_region(sites);
        }
        let Some(table) = self.fold_by_player(region.reads, |ctx| region.eval(ctx)) else { return region };
        self.spend(table.iter().map(SiteSet::bytes).sum());
        self.by_player(set_table(table), region.reads)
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
