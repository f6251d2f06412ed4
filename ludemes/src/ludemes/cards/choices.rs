//! The moves of card games: playing a card, picking one, and saying something.

use rustc_hash::FxHashSet;

use super::attributes::{Test, words_on};
use super::blind::Reach;
use super::selection::{Purpose, Selection};
use super::zones::Area;
use crate::eval::moves::Generator;
use crate::hidden::log::Spot;
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::prelude::*;

/// The words that a move can say.
#[derive(Default)]
struct Vocabulary(FxHashSet<Arc<str>>);

ludemes!(
    /// Plays one of some cards to a zone: a move for each card, and for each site of the zone.
    ///
    /// `if:` is tested on each card, with the site as `(to)`. `ifAble:` lists duties, such as following suit: each in
    /// turn narrows the choice to the cards that meet it, unless none does.
    #[ludeme("move Play", example = r#"(move Play "Hand" "Trick" ifAble:(followsSuit))"#)]
    fn play_card(
        b: &mut Builder,
        cards: Selection,
        to: Area,
        #[named] r#if: Option<Test>,
        #[named] if_able: Option<OneOrMany<Test>>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let choice = Choice { cards, condition: r#if, duties: if_able.unwrap_or_default().0 };
        Ok(b.generator(then, Play { choice, to }))
    }

    /// Chooses one of some cards, face up or face down, and leaves it where it is. It is then the `(picked)` card.
    #[ludeme("move Pick", example = r#"(move Pick (cards "Pile" face:Down) (then (reveal (picked))))"#)]
    fn pick(b: &mut Builder, cards: Selection, #[named] r#if: Option<Test>, then: Option<Then>) -> Built<Moves> {
        let choice = Choice { cards, condition: r#if, duties: Vec::new() };
        let pick = b.operation(|ctx, [slot, level, _]| {
            let what = ctx.look(Spot::new(Slot(slot as u32), level as usize));
            ctx.state.set(ctx.game.cards.played, what.into());
            ctx.backstage.singled_out = None;
        });
        Ok(b.moves(then, move |ctx| {
            choice.each(ctx, |ctx, spot| {
                let mark = ctx.mark();
                ctx.reach(spot.slot, spot.level.into(), Reach::Card);
                ctx.act(Action::Custom(pick, [spot.slot.0 as i32, spot.level.into(), 0]));
                ctx.emit(ctx.card_head(MoveKind::Pick, spot, spot.slot), mark);
            });
        }))
    }

    /// Says a word, or one of several, for all to hear: a bid, a call or the choice of a suit.
    ///
    /// With a range, there is a move for each of its numbers. `(said)` is the number or else the word, both in `if:`
    /// and after the move. Unlike passes, a round of such moves does not draw the game.
    #[ludeme("move Say", example = r#"(move Say "Bid" (range 1 7) if:(> (said) (pot)) (then (set Pot (said))))"#)]
    fn say(
        b: &mut Builder,
        words: OneOrMany<Text>,
        numbers: Option<Range>,
        #[named] r#if: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let (said, span) = (b.variable("said", OFF), b.span());
        b.shared::<Vocabulary>().0.extend(words.0.iter().map(|word| word.text.clone()));
        let words: Vec<_> = words.0.iter().map(|word| (b.symbol(word), b.word(word))).collect();
        Ok(b.moves(then, move |ctx| {
            let (earlier, range) = (ctx.state.get(said), numbers.as_ref().map(|numbers| numbers.eval(ctx)));
            if range.is_some_and(|(min, max)| min <= max && (min < i16::MIN.into() || max > i16::MAX.into())) {
                return ctx.fail(span, format!("a number that is said must lie between {} and {}", i16::MIN, i16::MAX));
            }
            for &(symbol, word) in &words {
                if ctx.has_failed() {
                    break;
                }
                let (min, max) = range.unwrap_or((word, word));
                for value in min..=max {
                    ctx.state.set(said, value);
                    if ctx.burn(1, span) && ctx.allows(&r#if) {
                        ctx.emit_one(Head::saying(symbol, range.map(|_| value)), Action::SetVar(said, value));
                    }
                }
            }
            ctx.state.set(said, earlier);
        }))
    }

    /// The number or the word of the last `(move Say …)`, or -1. A word compares equal to the same word on a card.
    #[ludeme("said", example = "(said)")]
    fn said(b: &mut Builder) -> Built<Int> {
        let said = b.variable("said", OFF);
        Ok(b.int_op(IntOp::Var(said)))
    }
);

/// Refuses a word that is on no card and that no move says.
pub(super) fn check_word(b: &mut Builder, word: &Text) -> Built<()> {
    let said = b.shared::<Vocabulary>().0.clone();
    b.afford(16 * (said.len() + b.game.cards.kinds.len() * b.game.cards.attributes.len()))?;
    let on_cards = b.game.cards.all().flat_map(|(what, _)| words_on(b, what));
    let mut known: Vec<&str> = on_cards.chain(said.iter().map(|word| &**word)).collect();
    known.sort_unstable();
    if known.contains(&&**word) || word.parse::<i32>().is_ok() { Ok(()) } else { Err(b.unknown("word", word, known)) }
}

struct Play {
    choice: Choice,
    to: Area,
}

impl Play {
    #[inline(always)]
    fn offer(ctx: &mut Ctx, spot: Spot, to: Slot, may_be_blind: bool) {
        let mark = ctx.mark();
        if may_be_blind {
            ctx.reach(spot.slot, spot.level.into(), Reach::Card);
        }
        let action = Action::Move { from: spot.slot, to, from_level: Some(spot.level), to_level: None };
        ctx.offer(ctx.card_head(MoveKind::Play, spot, to), mark, Some(action));
    }

    /// The site that the cards lie on, where they are all of one.
    #[inline(always)]
    fn source(&self, ctx: &mut Ctx) -> Option<Slot> {
        let Selection::Whole(area) = &self.choice.cards else { return None };
        area.run(ctx)?.next().map(Slot)
    }
}

impl Generator for Play {
    fn generate(&self, ctx: &mut Ctx) {
        // The last site that was found to be in full sight, which saves looking through a hand for each of its cards.
        let mut in_sight = None;
        self.to.each(ctx, |ctx, to| {
            let offer = |ctx: &mut Ctx, spot: Spot| {
                let is_blind = in_sight != Some(spot.slot) && ctx.needs_reach(spot.slot);
                in_sight = (!is_blind).then_some(spot.slot);
                Self::offer(ctx, spot, to, is_blind);
            };
            ctx.with(Binding::To, to.0 as i32, |ctx| self.choice.each(ctx, offer));
        });
    }

    fn outline(&self, _: Known, _: Option<u16>) -> Option<Outline<'_>> {
        let is_free = self.choice.condition.is_none() && self.choice.duties.is_empty();
        let is_one_pile = matches!(&self.choice.cards, Selection::Whole(area) if area.is_one_site());
        (is_free && is_one_pile && self.to.is_one_site()).then_some(Outline::Counted)
    }

    fn choices(&self, ctx: &mut Ctx) -> usize {
        self.source(ctx).map_or(0, |slot| ctx.pile(slot).len())
    }

    fn attempt(&self, ctx: &mut Ctx, _: i32, level: i32) {
        if let (Some(from), Some(to)) = (self.source(ctx), self.to.run(ctx).and_then(|mut run| run.next())) {
            Self::offer(ctx, Spot::new(from, level as usize), Slot(to), true);
        }
    }
}

struct Choice {
    cards: Selection,
    condition: Option<Test>,
    duties: Vec<Test>,
}

impl Choice {
    /// Visits the cards that may be chosen, until the moves being generated suffice.
    #[inline]
    fn each(&self, ctx: &mut Ctx, mut visit: impl FnMut(&mut Ctx, Spot)) {
        let meets = |ctx: &mut Ctx, spot| self.condition.as_ref().is_none_or(|test| test.holds_at(ctx, spot));
        if self.duties.is_empty() {
            return self.cards.each_to(ctx, Purpose::Offer, |ctx, spot| {
                if !ctx.enough() && meets(ctx, spot) {
                    visit(ctx, spot);
                }
            });
        }
        let mut spots = self.cards.spots_to(ctx, Purpose::Offer);
        spots.retain(|spot| meets(ctx, *spot));
        for duty in &self.duties {
            ctx.spend(1 + spots.len());
            let mut dutiful = 0;
            for index in 0..if spots.len() > 1 { spots.len() } else { 0 } {
                if duty.holds_at(ctx, spots[index]) {
                    spots.swap(dutiful, index);
                    dutiful += 1;
                }
            }
            if dutiful > 0 {
                spots.truncate(dutiful);
            }
        }
        spots.iter().for_each(|&spot| visit(ctx, spot));
    }
}

impl Head {
    /// A word, by its symbol, and perhaps a number that fits 16 bits.
    pub(super) fn saying(symbol: i32, number: Option<i32>) -> Self {
        let (from_level, to_level) = (number.is_some().into(), number.unwrap_or(0) as i16);
        Self { detail: symbol, from_level, to_level, ..Self::nowhere(MoveKind::Say, true) }
    }

    /// The number that a move says besides its word.
    pub(crate) fn number_said(self) -> Option<i32> {
        (self.from_level != 0).then_some(self.to_level.into())
    }
}

impl Ctx<'_> {
    /// The head of a move with a card. It names the card only if the mover sees it.
    #[inline]
    fn card_head(&self, kind: MoveKind, spot: Spot, to: Slot) -> Head {
        let piece = self.pile(spot.slot)[spot.level()];
        let detail = if piece.hidden >> self.state.turn.mover & 1 == 0 { piece.what.into() } else { 0 };
        let head = Head::between(kind, true, self.equipment().default_type, spot.slot.0 as i32, to.0 as i32);
        Head { from_level: spot.level as i16, detail, ..head }
    }
}
