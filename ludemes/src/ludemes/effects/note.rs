//! Sends messages to players.

use ludii_board::Graph;

use crate::prelude::*;

/// Anything that a note can tell.
type Message = Either<Either<Either<Text, Int>, Either<Ints, Float>>, Either<Either<Bool, Region>, Figure>>;
type Figure = Either<Range, Either<Directions, Graph>>;

ludemes!(
    /// A message for a player, or by default for all. It changes nothing in the game.
    ///
    /// `player:` names a player whom the message is about.
    #[ludeme("note", example = r#"(note player:Mover "is in check" to:Next)"#)]
    fn note(
        b: &mut Builder,
        #[named] _player: Option<WhoOrInt>,
        _message: Message,
        #[named] to: Option<Who>,
    ) -> Built<Moves> {
        let (to, send) = (to.unwrap_or_else(|| b.who(Role::All)), b.operation(|_, _| {}));
        Ok(b.moves(None, move |ctx| {
            let named = to.index.eval(ctx);
            for player in (1..=ctx.players()).filter(|&player| player == named || to.role == Some(Role::All)) {
                ctx.emit_one(Head::EFFECT, Action::Custom(send, [player, 0, 0]));
            }
        }))
    }
);
