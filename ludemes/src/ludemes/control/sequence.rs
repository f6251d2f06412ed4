//! Makes moves out of other moves that come before or after them.

use super::choice::all;
use crate::eval::expr::Lowering;
use crate::eval::moves::MovesForm;
use crate::eval::output::{Actions, Collected};
use crate::limits::MAX_LOOP_ROUNDS;
use crate::play::move_list::Listed;
use crate::prelude::*;

ludemes!(
    /// Moves that follow other moves, or that must leave a condition true.
    ///
    /// With `next:`, all the first moves are applied and the next ones are listed after them, each carrying them along:
    /// `(do (roll) next:…)` is how dice are thrown. In a game with dice, a pass carries them if there is no next move.
    /// `ifAfterwards:` keeps the moves after which a condition holds, before any end rule is tested.
    #[ludeme("do", example = "(do (roll) next:(move Add (to (count Pips))) ifAfterwards:(is Empty 0))")]
    fn r#do(
        b: &mut Builder,
        moves: Moves,
        #[named] next: Option<Moves>,
        #[named] if_afterwards: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        match (next, if_afterwards) {
            (Some(next), None) => Ok(followed(b, moves, next, then)),
            (next, Some(condition)) => {
                let moves = next.into_iter().fold(moves, |moves, next| followed(b, moves, next, None));
                Ok(b.combinator(then, move |c| match (c.target(), condition.form.without_threats) {
                    (Some(_), Some(true)) => moves.lower_alone(c),
                    _ => c.guarded(&condition, || moves.lower_alone(c)),
                }))
            }
            // Ludii gives no moves for this, and games of its library use it so.
            (None, None) => all(b, Vec::new(), then),
        }
    }

    /// The moves of each generator in turn, each listed after those before it have been applied.
    #[ludeme("seq", example = "(seq {(add (to 0)) (fromTo (from 0) (to 1))})")]
    fn seq(b: &mut Builder, parts: Vec<Moves>) -> Built<Moves> {
        Ok(looking_ahead(b, None, move |c| parts.iter().for_each(|part| emit_performed(c, part, true))))
    }

    /// Applies some moves again and again while a condition holds, and gives all of them.
    #[ludeme("while", example = "(while (is Empty 0) (add (to 0)))")]
    fn r#while(b: &mut Builder, condition: Bool, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(looking_ahead(b, then, move |c| {
            c.scope(|done| {
                c.each_number(1, MAX_LOOP_ROUNDS as i32, |_| {
                    c.leave_if(c.not(condition.lower(c)), done);
                    emit_performed(c, &moves, false);
                });
                c.fail([], |[]| {
                    format!("this loop does not finish: its condition still holds after {MAX_LOOP_ROUNDS} rounds")
                });
            });
        }))
    }

    /// One move that does all that some moves do, or none if there are none.
    #[ludeme("append", example = "(append (remove (sites Top)))")]
    fn append(b: &mut Builder, moves: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.generator(then, move |c| {
            let join = || {
                c.transform_moves(("append", Effects::Appends), c.only(&moves), |ctx, parts, []| {
                    let Some(&Listed { head, .. }) = ctx.list.moves[parts.indices()].first() else {
                        return ctx.discard(parts);
                    };
                    ctx.emit_joined(Head { decision: true, mover: 0, ..head }, parts);
                });
            };
            match moves.reads.any_of(Reads::CHANCE) {
                true => c.among_others(join),
                false if c.asks_for_any_move() => moves.lower_alone(c),
                false => c.at_most_one(|| c.when(c.has_moves(&moves), || c.among_others(join))),
            }
        }))
    }

    /// A move for each pair of one of the first moves and one of the second.
    #[ludeme("allCombinations", example = "(allCombinations (add (to (sites Top))) (add (to (sites Bottom))))")]
    fn all_combinations(b: &mut Builder, first: Moves, second: Moves, then: Option<Then>) -> Built<Moves> {
        Ok(b.generator(then, move |c| {
            if c.asks_for_any_move() {
                return c.when(c.has_moves(&first), || second.lower(c));
            }
            let list_both = || {
                first.lower(c);
                let split = c.intrinsic("listed", Effects::Appends, [], |ctx, []| ctx.list.len() as i32);
                second.lower(c);
                [split]
            };
            c.transform_moves(("combine", Effects::Appends), list_both, combine);
        }))
    }
);

/// Emits a move for each pair of a move before the index `split` and one from there on.
fn combine(ctx: &mut Ctx, moves: Collected, [split]: [i32; 1]) {
    let start = moves.indices().start;
    let leading =
        |first: Listed, second: Listed| if second.head.decision && !first.head.decision { second } else { first }.head;
    if let ([first, second], true) = (&ctx.list.moves[moves.indices()], split as usize == start + 1) {
        return ctx.emit_joined(leading(*first, *second), moves);
    }
    let parts: SmallVec<[_; 8]> = ctx.list.moves.drain(start..).collect();
    let Some((firsts, seconds)) = parts.split_at_checked((split as usize).wrapping_sub(start)) else { return };
    for (&first, &second) in firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second))) {
        if ctx.enough() || !ctx.spend(8) {
            break;
        }
        let mut actions = Actions::new();
        ctx.flatten(first, &mut actions);
        ctx.flatten(second, &mut actions);
        ctx.emit_all(leading(first, second), &actions);
    }
}

/// A generator that changes the state as it goes. It is a function of its own, after which the changes are taken back.
fn looking_ahead(b: &mut Builder, then: Option<Then>, generate: impl Lowering<()>) -> Moves {
    let changing = b.generator(None, generate);
    b.generator(then, move |c| {
        let changing = changing.clone();
        c.generate_alone([], move |ctx, []| {
            if ctx.descend(changing.span) {
                ctx.look_ahead(|ctx| changing.generate(ctx));
            }
        });
    })
}

/// Performs some moves, inside a look-ahead, and emits each as what it and its consequences did.
fn emit_performed(c: &Code, moves: &Moves, as_last: bool) {
    c.transform_moves(("perform", Effects::Writes), c.only(moves), move |ctx, moves, []| {
        let (mut actions, mut performed) = (Actions::new(), SmallVec::<[(Head, usize); 4]>::new());
        for index in moves.indices() {
            let listed = ctx.list.moves[index];
            ctx.perform_noting(listed, as_last, &mut actions);
            performed.push((listed.head, actions.len()));
        }
        ctx.discard(moves);
        performed.into_iter().fold(0, |start, (head, end)| {
            ctx.emit_all(head, &actions[start..end]);
            end
        });
    });
}

/// The moves of `next` after all of `prelude`.
fn followed(b: &mut Builder, prelude: Moves, next: Moves, then: Option<Then>) -> Moves {
    let draws = (prelude.reads | next.reads).any_of(Reads::CHANCE);
    b.combinator(then, move |c| {
        let follow = || {
            let (prelude, next) = (prelude.clone(), next.clone());
            c.generate_alone([], move |ctx, []| ctx.follow(&prelude, &next));
        };
        // The test of a pass for stalemate sees the dice before the roll.
        if prelude.form == MovesForm::Roll && c.draws_from_here() && !c.game.traits.reads_stalemate {
            // Every move begins with the same roll, so there is no need to take it back only to make it again.
            c.perform_all(&prelude);
            c.draw_among(&next);
            c.emit(Head::FORCED_PASS, || {});
        } else if c.target().is_some() {
            // A search for threats does not roll the dice, as Shatranj al-Mustatila expects.
            next.lower_alone(c);
        } else if next.form == MovesForm::Single
            && c.inlines()
            && c.may_perform_at_once()
            && !(draws || c.game.cards.exist())
        {
            let (prelude, tested) = (prelude.clone(), next.clone());
            let lead = move |ctx: &mut Ctx, []: [i32; 0]| ctx.perform_before(&prelude, &tested);
            let has_move = c.escape("perform_before", (Effects::Writes, Reads::BINDINGS), [], lead);
            c.branch(has_move, || c.knowing(None, || next.lower_alone(c)), follow);
        } else {
            follow();
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::playing;

    #[test]
    fn each_round_of_a_loop_sees_the_rounds_before_and_a_question_leaves_no_trace() {
        let fill = "(while (is Empty 2) (add (to (regionSite (sites Empty) index:0))))";
        let table = playing(&format!("(if (can Move {fill}) (move Pass (then {fill})))"));
        assert_eq!((table.pieces(), table.after("pass").pieces()), (String::new(), "0:Disc1 1:Disc1 2:Disc1".into()));
    }

    #[test]
    fn an_effect_that_follows_a_decision_takes_its_name() {
        let table = playing("(do (move Add (to 2)) next:(add (to 0)))");
        assert_eq!((table.moves(), table.after("2").pieces()), ("2".into(), "0:Disc1 2:Disc1".into()));
    }

    #[test]
    fn combinations_pair_every_first_move_with_every_second() {
        let table = playing("(allCombinations (move Add (to (sites {0 1}))) (add (to (sites {2 3}))))");
        assert_eq!(table.moves(), "0 0 1 1");
        assert_eq!(table.after("1").pieces(), "1:Disc1 2:Disc1");
        assert!(!playing("(move Pass)").holds("(can Move (allCombinations (remove 0) (add (to 1))))"));
    }
}
