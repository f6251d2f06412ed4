//! Tricks and trumps. A trick is played to the zone `"Trick"`, and a card's suit is its attribute `"Suit"`.

use super::attributes::{Column, Measure};
use super::dealing::NO_SUCH_PLACE;
use super::selection::Selection;
use super::sequence::{Effects, start_rule};
use super::zones::Area;
use crate::game::StartRule;
use crate::hidden::log::Spot;
use crate::prelude::*;

const TRICK: &str = "Trick";
const SUIT: &str = "Suit";

ludemes!(
    /// Makes a suit the trump: a word, or a number such as a card's attribute. At first there is none, which is -1.
    #[ludeme("set Trump", "setTrump", example = r#"(set Trump "Hearts")"#)]
    fn set_trump(b: &mut Builder, suit: Either<Text, Int>, then: Option<Then>) -> Built<Moves> {
        let suit = match suit {
            Either::First(word) => super::attributes::word(b, word)?,
            Either::Second(number) => number,
        };
        let trump = b.variable("trump", OFF);
        Ok(b.effect(then, move |ctx| Action::SetVar(trump, suit.eval(ctx))))
    }

    /// Makes a suit the trump before the first move.
    #[ludeme("set Trump", "setTrump", example = r#"(set Trump (card "Suit" (bottom "Stock")))"#)]
    fn start_trump(b: &mut Builder, suit: Either<Text, Int>) -> Built<StartRule> {
        Ok(start_rule(vec![set_trump(b, suit, None)?]))
    }

    /// The trump, as a number that compares equal to the suit of a card, or -1.
    #[ludeme("trump", example = "(trump)")]
    fn trump(b: &mut Builder) -> Built<Int> {
        let trump = b.variable("trump", OFF);
        Ok(b.int_op(IntOp::Var(trump)))
    }

    /// Whether the card of `(card …)` is of the trump suit.
    #[ludeme("is Trump", example = "(is Trump)")]
    fn is_trump(b: &mut Builder) -> Built<Bool> {
        let (suits, trump) = (Column::known(b, &b.text(SUIT))?, b.variable("trump", OFF));
        Ok(b.boolean(move |ctx| suits.get(ctx.card()) == Some(ctx.state.get(trump))))
    }

    /// Whether the card of `(card …)` is of the suit that was led to the zone `"Trick"`. Any card may lead.
    #[ludeme("followsSuit", example = "(followsSuit)")]
    fn follows_suit(b: &mut Builder) -> Built<Bool> {
        let (suits, trick) = (Column::known(b, &b.text(SUIT))?, trick_slot(b)?);
        Ok(b.boolean(move |ctx| match ctx.look(Spot::new(trick, 0)) {
            0 => true,
            led => suits.get(led.into()) == suits.get(ctx.card()),
        }))
    }

    /// The player whose card is winning the trick, or 0: the highest trump, or else the highest card of the suit led,
    /// by an attribute or a number.
    #[ludeme("trickWinner", example = r#"(trickWinner "Rank")"#)]
    fn trick_winner(b: &mut Builder, rank: Measure) -> Built<Int> {
        let trick = Trick::new(b, rank)?;
        Ok(b.int(move |ctx| trick.winner(ctx)))
    }

    /// Whether the card of `(card …)` would be winning the trick if it were played now.
    #[ludeme("winsTrick", example = r#"(winsTrick "Rank")"#)]
    fn wins_trick(b: &mut Builder, rank: Measure) -> Built<Bool> {
        let trick = Trick::new(b, rank)?;
        Ok(b.boolean(move |ctx| {
            let card = ctx.card() as u16;
            trick.best(ctx).is_none_or(|(_, best)| trick.strength(ctx, card) > best)
        }))
    }

    /// Once everybody has played to the trick, gives its winner the lead and puts its cards in a zone.
    ///
    /// `score:` is an attribute or a number whose total over the trick goes to the winner and their partners. The
    /// effects run last, with the winner as the `(player)`.
    #[ludeme("takeTrick", example = r#"(takeTrick "Rank" "Won" score:1 (eachPlayer (draw)))"#)]
    fn take_trick(
        b: &mut Builder,
        rank: Measure,
        to: Area,
        #[named] score: Option<Measure>,
        effects: Option<Effects>,
    ) -> Built<Moves> {
        let (trick, span) = (Trick::new(b, rank)?, b.span());
        let cards = Selection::Whole(b.area_or(None, TRICK)?);
        let points = score.map(|score| super::attributes::sum(b, score, cards)).transpose()?;
        let (scoring, effects) = (points.map(|points| (points, b.scores())), effects.unwrap_or_default().0);
        Ok(b.deferred(move |ctx| {
            if ctx.pile(trick.slot).len() < ctx.state.turn.active.len() as usize {
                return;
            }
            let winner = trick.winner(ctx);
            if winner == 0 {
                return ctx.fail(span, "nobody wins this trick: its best card came from no player's hand");
            }
            ctx.bound[Binding::Player] = winner;
            if let Some((points, scores)) = &scoring {
                let points = points.eval(ctx);
                ctx.award(*scores, winner, points);
            }
            for _ in 0..ctx.pile(trick.slot).len() {
                let Some(target) = to.target(ctx) else { return ctx.fail(span, NO_SUCH_PLACE) };
                ctx.transfer(Spot::new(trick.slot, 0), target, None);
            }
            ctx.give_turn(winner);
            ctx.run_effects(&effects);
        }))
    }
);

fn trick_slot(b: &mut Builder) -> Built<Slot> {
    match b.area_or(None, TRICK)? {
        Area::Shared(slots) if slots.len() == 1 => Ok(Slot(slots.start)),
        _ => b.fail(format!("the zone \"{TRICK}\" must be shared, and have one site")),
    }
}

struct Trick {
    slot: Slot,
    suits: Column,
    rank: Measure,
    trump: Var,
}

/// Whether a card is a trump, whether it follows suit, and its rank.
type Strength = (bool, bool, i32);

impl Trick {
    fn new(b: &mut Builder, rank: Measure) -> Built<Self> {
        let (slot, suits) = (trick_slot(b)?, Column::known(b, &b.text(SUIT))?);
        Ok(Self { slot, suits, rank, trump: b.variable("trump", OFF) })
    }

    #[inline]
    fn strength(&self, ctx: &mut Ctx, what: u16) -> Strength {
        let (suit, led) = (self.suits.get(what.into()), ctx.look(Spot::new(self.slot, 0)));
        (suit == Some(ctx.state.get(self.trump)), suit == self.suits.get(led.into()), self.rank.of(ctx, what))
    }

    /// The level and strength of the winning card. Of equal cards the first wins.
    #[inline]
    fn best(&self, ctx: &mut Ctx) -> Option<(usize, Strength)> {
        let strengths = (0..ctx.stack(self.slot).len()).map(|level| {
            let what = ctx.look(Spot::new(self.slot, level));
            (level, self.strength(ctx, what))
        });
        strengths.reduce(|best, card| if card.1 > best.1 { card } else { best })
    }

    #[inline]
    fn winner(&self, ctx: &mut Ctx) -> i32 {
        self.best(ctx).map_or(0, |(level, _)| ctx.pile(self.slot)[level].holder())
    }
}
