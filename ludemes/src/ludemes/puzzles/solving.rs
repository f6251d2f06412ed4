//! The moves of a puzzle, and its end.

use std::sync::OnceLock;

use super::grid::{GIVEN, Grid, Puzzle};
use crate::eval::moves::Generator;
use crate::optimise::known::Known;
use crate::optimise::masking::Sieve;
use crate::optimise::sampling::outline::Outline;
use crate::play::action::Operation;
use crate::prelude::*;

/// The value of the move that rubs a value out.
const ERASED: i32 = OFF;

ludemes!(
    /// The moves of a puzzle: each gives a site a value that breaks no constraint, or rubs one out.
    ///
    /// A constraint is not broken while values that are still missing could make it hold. Only the sites that some
    /// constraint is about are offered. Ludii's pencil marks are not moves here.
    #[ludeme("satisfy", example = "(satisfy (all Different (sites Top)))")]
    fn satisfy(b: &mut Builder, constraints: OneOrMany<Bool>) -> Built<Moves> {
        let grid = Grid::of(b)?;
        let write = b.operation(move |ctx, [site, value, _]| {
            ctx.state.put(
                grid.space.board_slot(site as u32),
                if value == ERASED { Piece::NONE } else { grid.piece(value, 0) },
            );
        });
        let (puzzle, constraints) = (b.shared::<Puzzle>(), Arc::<[Bool]>::from(constraints.0));
        puzzle.constraints = Some(Arc::clone(&constraints));
        let mut unknowns = grid.space.board_sites();
        if !puzzle.unknowns.is_empty() {
            unknowns.intersect(puzzle.unknowns.words());
        }
        Ok(b.generator(None, Satisfy { grid, unknowns: b.fixed_region(unknowns), constraints, write }))
    }

    /// Whether every constraint of the puzzle holds if the sites without a value are read as 0.
    #[ludeme("is Solved", example = "(is Solved)")]
    fn is_solved(b: &mut Builder) -> Built<Bool> {
        let (grid, constraints, span) = (Grid::of(b)?, Arc::new(OnceLock::<Arc<[Bool]>>::new()), b.span());
        let linked = Arc::clone(&constraints);
        b.finally(move |b| match b.shared::<Puzzle>().constraints.clone() {
            Some(constraints) => {
                linked.get_or_init(|| constraints);
                Ok(())
            }
            None => b.fail("`is Solved` needs a `(satisfy …)` in the play rule"),
        });
        Ok(b.boolean(move |ctx| {
            ctx.descend(span)
                && ctx.supposing(|ctx| {
                    ctx.state.set(grid.is_closed, 1);
                    constraints.get().is_some_and(|all| all.iter().all(|constraint| constraint.eval(ctx)))
                })
        }))
    }
);

struct Satisfy {
    grid: Grid,
    unknowns: Region,
    constraints: Arc<[Bool]>,
    write: Operation,
}

impl Generator for Satisfy {
    fn generate(&self, ctx: &mut Ctx) {
        self.unknowns.eval(ctx).iter().for_each(|site| self.generate_at(ctx, site, None));
    }

    fn outline(&self, _: Known, _: Option<u16>) -> Option<Outline<'_>> {
        let choices = (self.grid.most - self.grid.least + 2) as u32;
        Some(Outline::Sites { region: &self.unknowns, test: Sieve::unknown(), choices })
    }

    fn attempt(&self, ctx: &mut Ctx, site: i32, choice: i32) {
        self.generate_at(ctx, site, Some(choice));
    }
}

impl Satisfy {
    fn generate_at(&self, ctx: &mut Ctx, site: i32, nth: Option<i32>) {
        let Grid { space, least, most, .. } = self.grid;
        if ctx.piece(space, site).state == GIVEN {
            return;
        }
        ctx.spend((most - least) as usize / 2);
        let now = self.grid.value(ctx, site).unwrap_or(ERASED);
        for (index, value) in (0..).zip((least..=most).chain([ERASED])) {
            let action = Action::Custom(self.write, [site, value, 0]);
            let is_wanted = nth.is_none_or(|nth| nth == index) && value != now && !ctx.enough() && ctx.spend(1);
            if is_wanted && (value == ERASED || self.allows(ctx, action)) {
                let (kind, what) = if value == ERASED {
                    (MoveKind::Remove, 0)
                } else {
                    (MoveKind::Add, self.grid.piece(value, 0).what)
                };
                ctx.emit_one(Head { detail: what.into(), ..Head::at(kind, true, space.site_type, site) }, action);
            }
        }
    }

    fn allows(&self, ctx: &mut Ctx, action: Action) -> bool {
        ctx.supposing(|ctx| {
            ctx.perform_action(action);
            self.constraints.iter().all(|constraint| ctx.descend(constraint.span) && constraint.eval(ctx))
        })
    }
}
