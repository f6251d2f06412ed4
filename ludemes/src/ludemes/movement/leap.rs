//! Moves to the end of a walk, over anything on the way.

use std::sync::OnceLock;

use super::clauses::{FromClause, ToClause};
use super::origin::Origin;
use super::paths::PerSite;
use crate::eval::moves::{Generator, pick};
use crate::game::Game;
use crate::ludemes::regions::walks::{cost_of_walks, walk_targets};
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::optimise::sampling::routes::Routes;
use crate::prelude::*;

ludemes!(
    /// Moves a piece to the end of a walk of steps forward (`F`) and turns (`L`, `R`), as a knight does.
    ///
    /// The walks start in every direction unless `rotations:` is false. `forward:True` keeps those that gain ground.
    #[ludeme("move Leap", "leap", example = "(move Leap {{F F R F} {F F L F}} (to if:(is Empty (to))))")]
    fn leap(
        b: &mut Builder,
        from: Option<FromClause>,
        walks: Vec<Vec<Turtle>>,
        #[named] forward: Option<Bool>,
        #[named] rotations: Option<Bool>,
        to: ToClause,
        then: Option<Then>,
    ) -> Built<Moves> {
        let origin = Origin::new(b, from, None);
        b.afford(2 * origin.space.len() * cost_of_walks(b, origin.space.site_type, &walks))?;
        Ok(b.generator(then, Leap { origin, walks, forward, rotations, to, targets: Default::default() }))
    }
);

struct Leap {
    origin: Origin,
    walks: Vec<Vec<Turtle>>,
    forward: Option<Bool>,
    rotations: Option<Bool>,
    to: ToClause,
    /// Without rotations, and with.
    targets: [OnceLock<PerSite<u32>>; 2],
}

impl Leap {
    #[inline]
    fn targets(&self, board: &Topology, rotations: bool) -> &PerSite<u32> {
        let space = self.origin.space;
        let from = |site| {
            walk_targets(board, space.site_type, site, &self.walks, rotations)
                .iter()
                .map(|to| to as u32)
                .collect::<Vec<_>>()
        };
        self.targets[usize::from(rotations)].get_or_init(|| PerSite::new(space.len(), from))
    }

    #[inline]
    fn run(&self, ctx: &mut Ctx, nth: Option<u32>) {
        let space = self.origin.space;
        self.origin.each(ctx, |ctx, from| {
            let facing = ctx
                .affirms(&self.forward)
                .then(|| ctx.equipment().component(ctx.piece(space, from).what).facing)
                .flatten();
            for &to in pick(self.targets(ctx.board(), ctx.allows(&self.rotations)).at(from), nth) {
                let is_ahead = |facing| gains_ground(ctx.board(), space.site_type, facing, from as u32, to);
                if !ctx.spend(1) || !ctx.may_reach(to as i32) || !facing.is_none_or(is_ahead) {
                    continue;
                }
                ctx.bound[Binding::To] = to as i32;
                if ctx.allows(&self.to.condition) {
                    self.origin.emit(ctx, [from, to as i32], false, &self.to.apply);
                }
            }
        });
    }
}

/// Whether the rows and columns change as they do in the direction `facing`, which is one of the eight main ones.
#[inline]
fn gains_ground(board: &Topology, site_type: SiteType, facing: Direction, from: u32, to: u32) -> bool {
    let (up, right) = match facing {
        Direction::N => (1, 0),
        Direction::NE => (1, 1),
        Direction::E => (0, 1),
        Direction::SE => (-1, 1),
        Direction::S => (-1, 0),
        Direction::SW => (-1, -1),
        Direction::W => (0, -1),
        Direction::NW => (1, -1),
        _ => return false,
    };
    (up == 0 || (board.row(site_type, to) - board.row(site_type, from)) * up > 0)
        && (right == 0 || (board.column(site_type, to) - board.column(site_type, from)) * right > 0)
}

impl Generator for Leap {
    fn generate(&self, ctx: &mut Ctx) {
        self.run(ctx, None);
    }

    fn width(&self, game: &Game) -> Option<u32> {
        self.origin.is_one_site().then(|| self.targets(&game.equipment.board, true).longest())
    }

    fn generate_nth(&self, ctx: &mut Ctx, nth: u32) {
        self.run(ctx, Some(nth));
    }

    fn outline(&self, known: Known, what: Option<u16>) -> Option<Outline<'_>> {
        let (equipment, space, from) = (&known.game.equipment, self.origin.space, self.origin.site()?);
        let truth = |given: &Option<Bool>, default| given.as_ref().map_or(Some(default), |given| known.truth(given));
        let facing = if truth(&self.forward, false)? { equipment.component(what?).facing } else { None };
        let all = self.targets(&equipment.board, truth(&self.rotations, true)?);
        let targets = PerSite::new(space.len(), |from| {
            let is_ahead = move |to| move |facing| gains_ground(&equipment.board, space.site_type, facing, from, to);
            all.at(from as i32).iter().copied().filter(move |&to| facing.is_none_or(is_ahead(to)))
        });
        Some(Outline::Routes { from, routes: Routes::steps(known, space, &targets, self.to.condition.as_ref()) })
    }

    fn travel(&self, ctx: &mut Ctx, path: &[u32], is_sifted: bool) {
        self.origin.jump(ctx, path, is_sifted, false, &self.to);
    }

    fn trusts_sieves(&self) -> bool {
        self.origin.is_unconditional()
    }

    fn add_targets(&self, game: &Game, _: u16, from: i32, targets: &mut SiteSet) -> Option<()> {
        targets.extend(self.targets(&game.equipment.board, true).at(from).iter().map(|&to| to as i32));
        self.origin.is_the_piece().then_some(())
    }
}
