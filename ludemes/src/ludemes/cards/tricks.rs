//! Tricks and trumps. A trick is played to the zone `"Trick"`, and a card's suit is its attribute `"Suit"`.

use super::attributes::{Column, Measure};
use super::dealing::NO_SUCH_PLACE;
use super::selection::Selection;
use super::sequence::{Steps, start_rule};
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
        Ok(b.effect(then, move |c| c.assign(trump, suit.lower(c))))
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
        Ok(b.stored(trump))
    }

    /// Whether the card of `(card …)` is of the trump suit.
    #[ludeme("is Trump", example = "(is Trump)")]
    fn is_trump(b: &mut Builder) -> Built<Bool> {
        let (suits, trump) = (Column::known(b, &b.text(SUIT))?, b.variable("trump", OFF));
        let card = b.card();
        Ok(b.reading(move |c| {
            let card = card.lower(c);
            c.and(suits.has(c, card), c.eq(suits.lower(c, card), c.variable(trump)))
        }))
    }

    /// Whether the card of `(card …)` is of the suit that was led to the zone `"Trick"`. Any card may lead.
    #[ludeme("followsSuit", example = "(followsSuit)")]
    fn follows_suit(b: &mut Builder) -> Built<Bool> {
        let (suits, trick) = (Column::known(b, &b.text(SUIT))?, trick_slot(b)?);
        let card = b.card();
        Ok(b.reading(move |c| {
            let led = c.look((trick.0 as i32).into(), 0.into());
            c.or(c.eq(led, 0), c.eq(suits.lower(c, led), suits.lower(c, card.lower(c))))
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
        b.reads(Binding::Card.into());
        Ok(b.boolean(move |ctx| {
            let (card, led) = (ctx.card() as u16, trick.led(ctx));
            trick.best(ctx).is_none_or(|(_, best)| trick.strength(ctx, card, led) > best)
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
        effects: Option<Steps>,
    ) -> Built<Moves> {
        let trick = Trick::new(b, rank)?;
        let (slot, winner) = (trick.slot, b.int(move |ctx| trick.winner(ctx)));
        let cards = Selection::Whole(b.area_or(None, TRICK)?);
        let points = score.map(|score| super::attributes::sum(b, score, cards)).transpose()?;
        let (scoring, effects) = (points.map(|points| (points, b.scores())), effects.unwrap_or_default().0);
        let take = move |c: &Code, winner: Value| {
            if let Some((points, scores)) = scoring.clone() {
                c.intrinsic("award", Effects::Writes, [winner, points.lower(c)], move |ctx, [winner, points]| {
                    ctx.award(scores, winner, points);
                });
            }
            c.each_number(1, c.pile_height((slot.0 as i32).into()), |_| {
                let span = c.span();
                c.intrinsic("take_card", Effects::Writes, [to.lower(c, Area::target)], move |ctx, [target]| {
                    let Ok(target) = u32::try_from(target) else { return ctx.fail(span, NO_SUCH_PLACE) };
                    ctx.transfer(Spot::new(slot, 0), Slot(target), None);
                });
            });
            c.intrinsic("give_turn", Effects::Writes, [winner], |ctx, [winner]| ctx.give_turn(winner));
            c.run_effects(&effects);
        };
        let deferred = b.defer(move |c| {
            c.when(c.ge(c.pile_height((slot.0 as i32).into()), c.players_in()), || {
                let winner = winner.lower(c);
                c.branch(
                    c.eq(winner, 0),
                    || c.fail([], |[]| "nobody wins this trick: its best card came from no player's hand".into()),
                    || c.with(Binding::Player, winner, || take(c, winner)),
                );
            });
        });
        Ok(deferred.into_effect(b, None))
    }
);

fn trick_slot(b: &mut Builder) -> Built<Slot> {
    match b.area_or(None, TRICK)?.one_slot().and_then(Int::constant) {
        Some(slot) if slot != OFF => Ok(Slot(slot as u32)),
        _ => b.fail(format!("the zone \"{TRICK}\" must be shared, and have one site")),
    }
}

struct Trick {
    slot: Slot,
    suits: Column,
    rank: Measure,
    trump: Var,
}

impl Trick {
    fn new(b: &mut Builder, rank: Measure) -> Built<Self> {
        let (slot, suits) = (trick_slot(b)?, Column::known(b, &b.text(SUIT))?);
        Ok(Self { slot, suits, rank, trump: b.variable("trump", OFF) })
    }

    /// A number that grows with whether a card is a trump, then with whether it follows suit, and then with its rank.
    #[inline(always)]
    fn strength(&self, ctx: &mut Ctx, what: u16, led: u16) -> i64 {
        let suit = self.suits.get(what.into());
        let (is_trump, follows) = (suit == Some(ctx.state.get(self.trump)), suit == self.suits.get(led.into()));
        ((2 * i64::from(is_trump) + i64::from(follows)) << 32) + i64::from(self.rank.of(ctx, what))
    }

    fn led(&self, ctx: &mut Ctx) -> u16 {
        ctx.look(Spot::new(self.slot, 0))
    }

    /// The level and strength of the winning card. Of equal cards the first wins.
    #[inline]
    fn best(&self, ctx: &mut Ctx) -> Option<(usize, i64)> {
        let (height, led, mut best) = (ctx.stack(self.slot).len(), self.led(ctx), (0, i64::MIN));
        for level in 0..height {
            let what = ctx.look(Spot::new(self.slot, level));
            let strength = self.strength(ctx, what, led);
            best = std::hint::select_unpredictable(strength > best.1, (level, strength), best);
        }
        (height > 0).then_some(best)
    }

    #[inline]
    fn winner(&self, ctx: &mut Ctx) -> i32 {
        self.best(ctx).map_or(0, |(level, _)| ctx.pile(self.slot)[level].holder())
    }
}
