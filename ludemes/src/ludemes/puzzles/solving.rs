//! The moves of a puzzle, and its end.

use std::sync::OnceLock;

use super::grid::{GIVEN, Grid, Puzzle};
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
        let write = b.named_operation("Set", move |ctx, [site, value, _]| {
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
        let satisfy = Satisfy { grid, unknowns: b.fixed_region(unknowns), constraints, write };
        Ok(b.generator(None, move |c| satisfy.lower(c)))
    }

    /// Whether every constraint of the puzzle holds if the sites without a value are read as 0.
    #[ludeme("is Solved", example = "(is Solved)")]
    fn is_solved(b: &mut Builder) -> Built<Bool> {
        let (grid, constraints) = (Grid::of(b)?, Arc::new(OnceLock::<Arc<[Bool]>>::new()));
        let linked = Arc::clone(&constraints);
        b.finally(move |b| match b.shared::<Puzzle>().constraints.clone() {
            Some(constraints) => {
                linked.get_or_init(|| constraints);
                Ok(())
            }
            None => b.fail("`is Solved` needs a `(satisfy …)` in the play rule"),
        });
        let close = move |[]: [i32; 0]| Action::SetVar(grid.is_closed, 1);
        Ok(b.reading(move |c| hold_after(c, constraints.get().cloned().unwrap_or_default(), [], close)))
    }
);

struct Satisfy {
    grid: Grid,
    unknowns: Region,
    constraints: Arc<[Bool]>,
    write: Operation,
}

impl Satisfy {
    fn lower(&self, c: &Code) {
        let (grid @ Grid { space, least, most, .. }, write) = (self.grid, self.write);
        let action = move |[site, value]: [i32; 2]| Action::Custom(write, [site, value, 0]);
        let emit = |kind, site, value, detail| {
            let proposal = Proposal { detail, ..Proposal::at(kind, true, space.site_type, site) };
            c.emit(proposal, || c.act([site, value], action));
        };
        c.each_of(self.unknowns.lower(c), |site| {
            c.when(c.ne(c.field(Field::State, space, site), i32::from(GIVEN)), || {
                let (has_value, value) = grid.value(c, site);
                let now = c.select(has_value, value, ERASED);
                c.each_number(least, most, |value| {
                    let satisfies = || hold_after(c, Arc::clone(&self.constraints), [site, value], action);
                    let is_allowed = c.and_then(c.ne(value, now), satisfies);
                    c.when(is_allowed, || emit(MoveKind::Add, site, value, c.select(c.eq(value, 0), most + 1, value)));
                });
                c.when(c.ne(now, ERASED), || emit(MoveKind::Remove, site, ERASED.into(), 0.into()));
            });
        });
    }
}

/// Whether some constraints would hold after an action.
fn hold_after<const N: usize>(
    c: &Code,
    constraints: Arc<[Bool]>,
    operands: [Value; N],
    action: impl Fn([i32; N]) -> Action + Send + Sync + 'static,
) -> Value {
    c.evaluating("satisfies", Reads::BINDINGS, operands, move |ctx, operands| {
        ctx.look_ahead(|ctx| {
            ctx.perform_action(action(operands));
            constraints.iter().all(|constraint| ctx.descend(constraint.span) && constraint.eval(ctx))
        })
    })
}
