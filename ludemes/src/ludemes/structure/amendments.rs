//! Meta rules that add to every move, or forbid some: forced moves, and the physics of pyramids of balls.

use ludii_engine::site_set::Bits;

use super::meta::MetaRule;
use crate::eval::moves::Consequence;
use crate::eval::output::{Actions, Collected};
use crate::limits::MAX_AMENDMENTS;
use crate::prelude::*;

keywords! {
    enum Gravity = "gravityType" { PyramidalDrop }
}

/// How many of these rules a game has so far.
#[derive(Default)]
struct Amendments(usize);

ludemes!(
    /// After each move, makes every move that is the only one to its site, until there is none such.
    #[ludeme("automove", example = "(automove)")]
    fn automove(b: &mut Builder) -> Built<MetaRule> {
        follow_every_move(b, |c, play| {
            let generate = || {
                play.call(c);
                []
            };
            c.look_at_moves(("make_forced_moves", Effects::Writes), generate, make_forced_moves)
        })
    }

    /// After each move, lets every piece that has an empty site below it drop there.
    #[ludeme("gravity", example = "(gravity PyramidalDrop)")]
    fn gravity(b: &mut Builder, _gravity: Option<Gravity>) -> Built<MetaRule> {
        let space = b.space(Some(SiteType::Vertex));
        let drop_one = move |ctx: &mut Ctx, []: [i32; 0]| {
            let gap_under = |site: i32| {
                let below = ctx.board().steps(SiteType::Vertex, site as u32, Direction::Downward).iter();
                let gap =
                    below.map(|&site| space.board_slot(site)).find(|&slot| ctx.state.pieces.top(slot).what == 0)?;
                Some(Action::move_top(space.board_slot(site as u32), gap))
            };
            let fall = Bits::new(ctx.state.pieces.occupied(space)).find_map(gap_under);
            ctx.spend(8 * space.len()) && fall.inspect(|&fall| ctx.perform_action(fall)).is_some()
        };
        follow_every_move(b, move |c, _| c.intrinsic("drop_one", Effects::Writes, [], drop_one))
    }

    /// Forbids moving or removing a piece that supports more than one other.
    #[ludeme("pin SupportMultiple", example = "(pin SupportMultiple)")]
    fn pin(b: &mut Builder) -> Built<MetaRule> {
        let space = b.space(Some(SiteType::Vertex));
        forbid(b, move |ctx, action| {
            let (Action::Remove { slot, .. } | Action::Move { from: slot, .. }) = action else { return false };
            let above = ctx.board().steps(SiteType::Vertex, ctx.equipment().site_of(slot).1 as u32, Direction::Upward);
            above.iter().filter(|&&site| ctx.piece(space, site as i32).what != 0).count() > 1
        })
    }

    /// Forbids moving a piece up onto the line of those that would fall into its place.
    #[ludeme("noStackOn Fallen", example = "(noStackOn Fallen)")]
    fn no_stack_on(b: &mut Builder) -> Built<MetaRule> {
        forbid(b, |ctx, action| {
            let Action::Move { from, to, .. } = action else { return false };
            let [from, to] = [from, to].map(|slot| ctx.equipment().site_of(slot).1 as u32);
            let mut lines = ctx.board().lines(SiteType::Vertex, from, Direction::Upward);
            lines.any(|line| {
                line.sites.iter().chain(line.opposite.unwrap_or_default()).any(|&site| site == to && site != from)
            })
        })
    }
);

/// Makes each of some moves that is the only one to its site, and tells whether there was such a move.
fn make_forced_moves(ctx: &mut Ctx, moves: Collected, []: [i32; 0]) -> bool {
    let listed = &ctx.list.moves[moves.indices()];
    let is_paid = ctx.spend(8 * ctx.equipment().site_count() + listed.len().pow(2) / 2);
    let is_only_one_to = |site| is_paid && listed.iter().filter(|other| other.head.to == site).count() == 1;
    let forced: Vec<_> = listed.iter().copied().filter(|one| is_only_one_to(one.head.to)).collect();
    forced.iter().for_each(|&listed| ctx.perform(listed));
    ctx.discard(moves);
    !forced.is_empty()
}

/// Replaces the play rule of every phase.
fn amend(b: &mut Builder, amended: impl Fn(&mut Builder, Moves) -> Moves + 'static) -> Built<MetaRule> {
    let Amendments(count) = b.shared();
    *count += 1;
    if *count > MAX_AMENDMENTS {
        return b.fail(format!("a game has at most {MAX_AMENDMENTS} rules such as `{}`", b.name()));
    }
    b.finally(move |b| {
        for index in 0..b.game.phases.len() {
            let play = b.game.phases[index].play.clone();
            b.reads(play.reads);
            b.game.phases[index].play = amended(b, play);
        }
        Ok(())
    });
    Ok(MetaRule)
}

/// Repeats `settle` after each move for as long as it changes something. It is given the play rule as it was written.
fn follow_every_move(
    b: &mut Builder,
    settle: impl Fn(&Code, &Moves) -> Value + Copy + Send + Sync + 'static,
) -> Built<MetaRule> {
    amend(b, move |b, play| {
        let written = play.clone();
        let moves =
            b.generator(None, move |c| c.repeat(c.place(), |done| c.leave_if(c.not(settle(c, &written)), done)));
        b.game.consequences.push(Consequence { moves, after_all_moves: false, captures: Vec::new() });
        b.combinator(Some(Then(b.game.consequences.len() as u32 - 1)), move |c| play.lower_alone(c))
    })
}

/// Drops the moves that have an action which `is_forbidden` picks.
fn forbid(
    b: &mut Builder,
    is_forbidden: impl Fn(&Ctx, Action) -> bool + Copy + Send + Sync + 'static,
) -> Built<MetaRule> {
    amend(b, move |b, play| {
        b.generator(None, move |c| {
            c.transform_moves(("forbid", Effects::Appends), c.only(&play), move |ctx, moves, []| {
                ctx.retain(moves, |ctx, listed| {
                    let mut actions = Actions::new();
                    ctx.flatten(listed, &mut actions);
                    !actions.iter().any(|&action| is_forbidden(ctx, action))
                });
            });
        })
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    /// Four balls with one on top of them, or nine with two.
    fn pyramid(size: u32, balls: &str, meta: &str, play: &str) -> Table {
        Table::of(&format!(
            r#"(game "Test" (players 2) (equipment {{(board (square {size} pyramidal:True) use:Vertex) (piece "Ball" Each)}})
                (rules (meta {meta}) (start (place "Ball1" {balls})) (play {play}) (end (if False (result Mover Win)))))"#
        ))
    }

    #[test]
    fn a_ball_drops_into_a_gap() {
        let table = pyramid(2, "(sites Board)", "(gravity)", "(move Remove (sites Layer 0))").after("0");
        assert_eq!(table.sites("(sites Empty)"), table.sites("(sites Layer 1)"));
    }

    #[test]
    fn a_ball_under_two_others_is_pinned() {
        let play = "(move Remove (sites Layer 0))";
        let corners = pyramid(3, "(sites Board)", "(pin SupportMultiple)", play).moves();
        assert_eq!(corners.split(' ').count(), 4);
    }
}
