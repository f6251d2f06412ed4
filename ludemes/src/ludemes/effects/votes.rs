//! Lets the players propose things and vote on them.

use crate::prelude::*;

ludemes!(
    /// A move for each proposal. `(is Proposed …)` holds for the one that is made, until everybody has voted.
    #[ludeme("move Propose", "propose", example = r#"(move Propose "End")"#)]
    fn propose(b: &mut Builder, proposals: OneOrMany<Text>, then: Option<Then>) -> Built<Moves> {
        let made = b.list("propositions");
        Ok(choice(b, MoveKind::Propose, &proposals.0, then, move |symbol| Action::Push(made, symbol)))
    }

    /// A move for each answer. Once there are as many votes as players, the votes and proposals are cleared.
    ///
    /// If an answer then had more than half of the votes, `(is Decided …)` holds for it until the next move.
    #[ludeme("move Vote", "vote", example = r#"(move Vote {"End" "No"})"#)]
    fn vote(b: &mut Builder, answers: OneOrMany<Text>, then: Option<Then>) -> Built<Moves> {
        let (proposals, votes, decided) = (b.list("propositions"), b.list("votes"), b.decided());
        let cast = b.named_operation("Vote", move |ctx, [answer, ..]| {
            ctx.state.push(votes, answer);
            if ctx.state.list(votes).len() == ctx.game.players {
                if let Some(winner) = majority(ctx.state.list(votes)) {
                    ctx.state.set(decided, winner);
                }
                ctx.state.clear(proposals);
                ctx.state.clear(votes);
            }
        });
        Ok(choice(b, MoveKind::Vote, &answers.0, then, move |symbol| Action::Custom(cast, [symbol, 0, 0])))
    }
);

/// A move for each text, whose action is made from the text's symbol.
fn choice(
    b: &mut Builder,
    kind: MoveKind,
    texts: &[Text],
    then: Option<Then>,
    action: impl Fn(i32) -> Action,
) -> Moves {
    let head = Head::nowhere(kind, b.is_decision());
    let symbols = texts.iter().map(|text| b.symbol(text));
    let moves: Vec<_> = symbols.map(|symbol| (Head { detail: symbol, ..head }, action(symbol))).collect();
    b.generator(then, move |c| moves.iter().for_each(|&(head, action)| c.emit(head, || c.act([], move |[]| action))))
}

fn majority(votes: &[i32]) -> Option<i32> {
    votes.iter().copied().find(|answer| 2 * votes.iter().filter(|&vote| vote == answer).count() > votes.len())
}
