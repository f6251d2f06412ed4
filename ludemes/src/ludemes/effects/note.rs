//! Sends messages to players.

use ludii_board::Graph;

use crate::hidden::log::Happening;
use crate::prelude::*;
use crate::state::turn::Players;

/// Anything that a note can tell.
type Message = Either<Either<Either<Text, Int>, Either<Ints, Float>>, Either<Either<Bool, Region>, Figure>>;
type Figure = Either<Range, Either<Directions, Graph>>;

ludemes!(
    /// A message for a player, or by default for all. It changes nothing in the game, and only they learn of it.
    ///
    /// `player:` names a player whom the message is about.
    #[ludeme("note", example = r#"(note player:Mover "is in check" to:Next)"#)]
    fn note(
        b: &mut Builder,
        #[named] player: Option<WhoOrInt>,
        message: Message,
        #[named] to: Option<Who>,
    ) -> Built<Moves> {
        let (to, everybody) = (to.unwrap_or_else(|| b.who(Role::All)), b.game.everybody().0);
        let number = if let Either::First(Either::First(Either::Second(number))) = &message {
            Some(number.clone())
        } else {
            None
        };
        let send = b.named_operation("Note", move |ctx, [audience, subject, number]| {
            if ctx.is_logging() && audience != 0 {
                let subject = if subject == OFF { String::new() } else { format!("P{subject} ") };
                let text = subject + &ctx.look_ahead(|ctx| worded(ctx, &message, number));
                ctx.spend(64 + 8 * text.len());
                ctx.log(|| Happening::Note { text, unseen: Players(everybody & !(audience as u32)) });
            }
        });
        Ok(b.generator(None, move |c| {
            let (named, subject) = (to.index.lower(c), player.as_ref().map_or(OFF.into(), |who| who.0.index.lower(c)));
            let number = c.int_or(&number, OFF);
            // Ludii makes a move for each player who is told. The first of them tells them all here.
            for player in 1..=c.players() {
                let (is_told, audience) = match to.role {
                    Some(Role::All) => (true.into(), everybody as i32 * i32::from(player == 1)),
                    _ => (c.eq(named, player), 1 << player),
                };
                let action = move |[subject, number]: [i32; 2]| Action::Custom(send, [audience, subject, number]);
                c.when(is_told, || c.emit(Head::EFFECT, || c.act([subject, number], action)));
            }
        }))
    }
);

/// A message in words. A number is worked out when the move is listed, and anything else when it is made.
fn worded(ctx: &mut Ctx, message: &Message, number: i32) -> String {
    use Either::{First, Second};
    let draws = std::mem::replace(&mut ctx.draws, crate::play::chance::Draws::Idle(0));
    let text = match message {
        First(First(First(text))) => text.to_string(),
        First(First(Second(_))) => ctx.game.value_text(number).to_string(),
        First(Second(First(numbers))) => format!("{:?}", numbers.eval(ctx)),
        First(Second(Second(fraction))) => fraction.eval(ctx).to_string(),
        Second(First(First(truth))) => truth.eval(ctx).to_string(),
        Second(First(Second(region))) => format!("{:?}", region.eval(ctx).iter().collect::<Vec<_>>()),
        Second(Second(First(range))) => format!("{:?}", range.eval(ctx)),
        Second(Second(Second(First(_)))) => "(directions)".into(),
        Second(Second(Second(Second(_)))) => "(a graph)".into(),
    };
    ctx.draws = draws;
    text
}
