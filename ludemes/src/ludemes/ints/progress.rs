//! Whose turn it is, what the last move was, and how far the game has come.

use crate::lower::machine;
use crate::play::trail::Trace;
use crate::prelude::*;

keywords! {
    enum Earlier = "prevType" { Mover, MoverLastTurn }
}

ludemes!(
    /// The player whose turn it is. In a move's consequences and in the end rules, the one who made the move.
    #[ludeme("mover", example = "(mover)")]
    fn mover(b: &mut Builder) -> Built<Int> {
        Ok(b.mover())
    }

    /// The player who moves next.
    #[ludeme("next", example = "(next)")]
    fn next(b: &mut Builder) -> Built<Int> {
        Ok(b.player(Role::Next))
    }

    /// The player who made the previous move, or 0. With `MoverLastTurn`, the latest one who is not the mover.
    #[ludeme("prev", example = "(prev)")]
    fn prev(b: &mut Builder, which: Option<Earlier>) -> Built<Int> {
        b.game.traits.recall.turn_so_far |= which == Some(Earlier::MoverLastTurn);
        Ok(match which {
            Some(Earlier::MoverLastTurn) => {
                b.computed(Effects::Reads, [], |ctx, []| ctx.state.turn.previous_other_mover())
            }
            _ => b.player(Role::Prev),
        })
    }

    /// Where the last move started. With `afterConsequence:True`, where the last change that it led to started.
    #[ludeme("last From", example = "(last From)")]
    fn last_from(b: &mut Builder, #[named] after_consequence: Option<Bool>) -> Built<Int> {
        let own = b.last_from();
        Ok(own_or_traced(b, own, Trace::From, after_consequence))
    }

    /// Where the last move ended. With `afterConsequence:True`, the last site that it changed, such as a sowing's.
    #[ludeme("last To", example = "(last To)")]
    fn last_to(b: &mut Builder, #[named] after_consequence: Option<Bool>) -> Built<Int> {
        let own = b.last_to();
        Ok(own_or_traced(b, own, Trace::To, after_consequence))
    }

    /// The level at which the last move started.
    #[ludeme("last LevelFrom", example = "(last LevelFrom)")]
    fn last_level_from(b: &mut Builder, #[named] after_consequence: Option<Bool>) -> Built<Int> {
        b.reads(Reads::LAST_MOVE);
        let own = b.computed(Effects::Reads, [], |ctx, []| ctx.state.turn.last.from_level.into());
        Ok(own_or_traced(b, own, Trace::FromLevel, after_consequence))
    }

    /// The level at which the last move ended.
    #[ludeme("last LevelTo", example = "(last LevelTo)")]
    fn last_level_to(b: &mut Builder, #[named] after_consequence: Option<Bool>) -> Built<Int> {
        b.reads(Reads::LAST_MOVE);
        let own = b.computed(Effects::Reads, [], |ctx, []| ctx.state.turn.last.to_level.into());
        Ok(own_or_traced(b, own, Trace::ToLevel, after_consequence))
    }

    /// A number that starts at -1 and rises with each move. `(set Counter)` resets it.
    #[ludeme("counter", example = "(counter)")]
    fn counter(b: &mut Builder) -> Built<Int> {
        b.game.traits.recall.counter = true;
        Ok(b.turn(machine::COUNTER, Reads::STATE))
    }

    /// The number of moves made so far.
    #[ludeme("count Moves", example = "(count Moves)")]
    fn count_moves(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        b.game.traits.recall.moves = true;
        Ok(b.turn(machine::MOVES, Reads::STATE))
    }

    /// The number of moves that the mover has completed in this turn.
    #[ludeme("count MovesThisTurn", example = "(count MovesThisTurn)")]
    fn count_moves_this_turn(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        b.game.traits.recall.turn_so_far = true;
        Ok(b.turn(machine::MOVES_THIS_TURN, Reads::STATE))
    }

    /// The number of the turn. It starts at 1 and rises whenever the mover changes.
    #[ludeme("count Turns", example = "(count Turns)")]
    fn count_turns(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        b.game.traits.recall.turns = true;
        Ok(b.turn(machine::TURNS, Reads::STATE))
    }

    /// The number of players.
    #[ludeme("count Players", example = "(count Players)")]
    fn count_players(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        Ok(b.constant(b.players() as i32))
    }

    /// The number of players who are still in the game.
    #[ludeme("count Active", example = "(count Active)")]
    fn count_active(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        Ok(b.computed(Effects::Reads, [], |ctx, []| ctx.state.turn.active.len()))
    }

    /// The number of phases that the rules have.
    #[ludeme("count Phases", example = "(count Phases)")]
    fn count_phases(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        Ok(b.reading(|c| (c.game.phases.len() as i32).into()))
    }

    /// The number of moves that the play rule gives the mover now. A forced pass counts as one.
    #[ludeme("count LegalMoves", example = "(count LegalMoves)")]
    fn count_legal_moves(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        let span = b.span();
        Ok(b.computed(Effects::Reads, [], move |ctx, []| {
            if !ctx.descend(span) {
                return 0;
            }
            let moves = ctx.collect(ctx.playing());
            let count = moves.indices().filter(|&index| ctx.meta_rules_allow(ctx.list.moves[index])).count();
            ctx.discard(moves);
            count.max(1) as i32
        }))
    }

    /// The number of moves after which the game is drawn.
    #[ludeme("value MoveLimit", example = "(value MoveLimit)")]
    fn move_limit(b: &mut Builder) -> Built<Int> {
        Ok(b.reading(|c| (c.game.meta.move_limit as i32).into()))
    }

    /// The number of turns for each player after which the game is drawn.
    #[ludeme("value TurnLimit", example = "(value TurnLimit)")]
    fn turn_limit(b: &mut Builder) -> Built<Int> {
        Ok(b.reading(|c| (c.game.meta.turn_limit as i32).into()))
    }
);

fn own_or_traced(b: &mut Builder, own: Int, trace: Trace, after_consequence: Option<Bool>) -> Int {
    let Some(condition) = after_consequence.filter(|condition| condition.constant() != Some(false)) else {
        return own;
    };
    let var = b.trail().settled(trace);
    b.reading(move |c| c.branch(condition.lower(c), || c.variable(var), || own.lower(c)))
}
