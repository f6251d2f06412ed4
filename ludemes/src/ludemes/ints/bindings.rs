//! The values that an enclosing ludeme sets.

use super::lists::owners_where;
use crate::ludemes::movement::remove::When;
use crate::prelude::*;

ludemes!(
    /// The site where the move being considered ends.
    #[ludeme("to", example = "(to)")]
    fn to(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::To))
    }

    /// The site where the move being considered starts.
    ///
    /// With `at:StartOfTurn` it is where the mover's first move of this turn started, or `Off` before that move.
    #[ludeme("from", example = "(from)")]
    fn from(b: &mut Builder, #[named] at: Option<When>) -> Built<Int> {
        b.game.traits.recall.turn_so_far |= at.is_some();
        Ok(match at {
            Some(When::StartOfTurn) => b.computed(Effects::Reads, [], |ctx, []| ctx.state.turn.first_from()),
            _ => b.bound(Binding::From),
        })
    }

    /// The site that the move being considered passes.
    #[ludeme("between", example = "(between)")]
    fn between(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::Between))
    }

    /// The site that a loop over sites has reached.
    #[ludeme("site", example = "(site)")]
    fn site(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::Site))
    }

    /// The level of the piece being considered. It makes this a game with stacks.
    #[ludeme("level", example = "(level)")]
    fn level(b: &mut Builder) -> Built<Int> {
        b.game.traits.stacking = true;
        Ok(b.bound(Binding::Level))
    }

    /// The player that a loop over players has reached.
    #[ludeme("player", example = "(player)")]
    fn player(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::Player))
    }

    /// The pips of the die that `(forEach Die …)` has reached.
    #[ludeme("pips", example = "(pips)")]
    fn pips(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::Pips))
    }

    /// The number that a loop over values has reached.
    #[ludeme("value", example = "(value)")]
    fn value(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::Value))
    }

    /// The index of the track being considered.
    #[ludeme("track", example = "(track)")]
    fn track(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::Track))
    }

    /// The edge being considered.
    #[ludeme("edge", example = "(edge)")]
    fn edge(b: &mut Builder) -> Built<Int> {
        Ok(b.bound(Binding::Edge))
    }

    /// The players of the team that `(forEach Team …)` has reached.
    #[ludeme("team", example = "(team)")]
    fn team(b: &mut Builder) -> Built<Ints> {
        let team = b.bound(Binding::Team);
        let members = b.reading(move |c| {
            let team = team.lower(c);
            owners_where(c, 1..=c.players(), &None, |player| c.and(c.ne(team, OFF), c.eq(c.team(player), team)))
        });
        Ok(b.rising_ints(members))
    }
);
