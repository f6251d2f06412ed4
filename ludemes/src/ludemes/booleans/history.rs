//! Conditions on what has happened so far.

use crate::lower::machine;
use crate::play::repetition::Repetition;
use crate::prelude::*;

/// How often a run of positions has to come round for `is Cycle`.
const CYCLE_REPEATS: usize = 3;

ludemes!(
    /// Whether the last move was a pass.
    #[ludeme("was Pass", example = "(was Pass)")]
    fn was_pass(b: &mut Builder) -> Built<Bool> {
        b.reads(Reads::LAST_MOVE);
        Ok(b.reading(last_move_is_pass))
    }

    /// Whether every player has just passed in turn. A game that asks this is not drawn by a round of passes.
    #[ludeme("all Passed", example = "(all Passed)")]
    fn all_passed(b: &mut Builder) -> Built<Bool> {
        b.game.traits.outlasts_passes = true;
        b.game.traits.recall.passes = true;
        let players = b.players();
        Ok(b.reading(move |c| {
            c.and_then(last_move_is_pass(c), || {
                c.intrinsic("all_passed", Effects::Reads, [], move |ctx, []| {
                    ctx.state.turn.all_passed(players) && ctx.state.turn.moves as usize >= players
                })
            })
        }))
    }

    /// Whether the last move started on a site of a type.
    #[ludeme("is LastFrom", example = "(is LastFrom Cell)")]
    fn is_last_from(b: &mut Builder, site_type: SiteType) -> Built<Bool> {
        b.reads(Reads::LAST_MOVE);
        Ok(b.computed(Effects::Reads, [], move |ctx, []| ctx.state.turn.last.from_type == site_type))
    }

    /// Whether the last move ended on a site of a type.
    #[ludeme("is LastTo", example = "(is LastTo Edge)")]
    fn is_last_to(b: &mut Builder, site_type: SiteType) -> Built<Bool> {
        b.reads(Reads::LAST_MOVE);
        Ok(b.computed(Effects::Reads, [], move |ctx, []| ctx.state.turn.last.to_type == site_type))
    }

    /// Whether the last move has left a value with `set Pending`.
    #[ludeme("is Pending", example = "(is Pending)")]
    fn is_pending(b: &mut Builder) -> Built<Bool> {
        let pending = b.pending();
        Ok(b.reading(move |c| c.has_values(pending)))
    }

    /// Whether an earlier move of this turn started or ended on a site.
    #[ludeme("is Visited", example = "(is Visited 0)")]
    fn is_visited(b: &mut Builder, site: Int) -> Built<Bool> {
        let visited = b.visited();
        Ok(b.reading(move |c| {
            let site = site.lower(c);
            c.and(c.ge(site, 0), c.list_holds(visited, site))
        }))
    }

    /// Whether a proposition is waiting for votes.
    #[ludeme("is Proposed", example = r#"(is Proposed "End")"#)]
    fn is_proposed(b: &mut Builder, proposition: Text) -> Built<Bool> {
        let (propositions, symbol) = (b.list("propositions"), b.symbol(&proposition));
        Ok(b.reading(move |c| c.list_holds(propositions, symbol.into())))
    }

    /// Whether the last move completed a vote with this result.
    #[ludeme("is Decided", example = r#"(is Decided "End")"#)]
    fn is_decided(b: &mut Builder, decision: Text) -> Built<Bool> {
        let (decided, symbol) = (b.decided(), b.symbol(&decision));
        Ok(b.reading(move |c| c.eq(c.variable(decided), symbol)))
    }

    /// Whether the position has been seen before. The default is `Positional`.
    #[ludeme("is Repeat", example = "(is Repeat PositionalInTurn)")]
    fn is_repeat(b: &mut Builder, repetition: Option<Repetition>) -> Built<Bool> {
        let repetition = repetition.unwrap_or(Repetition::Positional);
        b.game.traits.tests_repetition = Some(repetition);
        b.finally(move |b| match b.game.repetition() {
            Some(kept) if kept != repetition => {
                b.fail(format!("a game can watch for one kind of repetition, and this one watches for `{kept:?}`"))
            }
            _ => Ok(()),
        });
        Ok(b.computed(Effects::Reads, [], move |ctx, []| ctx.is_repeated(repetition)))
    }

    /// How often the position has stood, with the same player to move and the same pending values. It is at least 1.
    ///
    /// Java Ludii does not have this ludeme.
    #[ludeme("count Repetitions", example = "(count Repetitions)")]
    fn count_repetitions(b: &mut Builder) -> Built<Int> {
        b.game.traits.counts_repetitions = true;
        b.finally(|b| match b.game.repetition().is_some() || b.game.traits.keeps_history {
            true => b.fail("`count Repetitions` cannot be used with `no Repeat`, `is Repeat` or `is Cycle`"),
            false => Ok(()),
        });
        Ok(b.computed(Effects::Reads, [], |ctx, []| ctx.repetitions()))
    }

    /// Whether one run of positions has just occurred three times. Its length is the square of the number of players.
    #[ludeme("is Cycle", example = "(is Cycle)")]
    fn is_cycle(b: &mut Builder) -> Built<Bool> {
        b.game.traits.keeps_history = true;
        let period = b.players().pow(2);
        Ok(b.computed(Effects::Reads, [], move |ctx, []| {
            ctx.spend(period);
            let history = &ctx.state.history;
            let start = history.len().checked_sub(CYCLE_REPEATS * period);
            start.is_some_and(|start| history[start..].iter().zip(&history[start + period..]).all(|(a, b)| a == b))
        }))
    }
);

fn last_move_is_pass(c: &Code) -> Value {
    c.eq(c.turn(machine::LAST_KIND), MoveKind::Pass as i32)
}
