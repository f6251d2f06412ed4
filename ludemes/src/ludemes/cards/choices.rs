//! The moves of card games: playing a card, picking one, and saying something.

use rustc_hash::FxHashSet;

use super::attributes::{Test, words_on};
use super::blind::Reach;
use super::selection::{Purpose, Selection};
use super::zones::Area;
use crate::hidden::log::Spot;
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
        let choice = Choice::new(b, cards, r#if, if_able.unwrap_or_default().0);
        Ok(b.generator(then, move |c| {
            to.each_slot(c, |to| {
                let play = |from, level| {
                    c.emit(card_proposal(c, MoveKind::Play, (from, level), to), || {
                        c.reach(from, level, Reach::Card);
                        c.act([from, level, to], |[from, level, to]| {
                            let (from, to) = (Slot(from as u32), Slot(to as u32));
                            Action::Move { from, to, from_level: Some(level as u16), to_level: None }
                        });
                    });
                };
                c.with(Binding::To, to, || choice.each(c, play));
            });
        }))
    }

    /// Chooses one of some cards, face up or face down, and leaves it where it is. It is then the `(picked)` card.
    #[ludeme("move Pick", example = r#"(move Pick (cards "Pile" face:Down) (then (reveal (picked))))"#)]
    fn pick(b: &mut Builder, cards: Selection, #[named] r#if: Option<Test>, then: Option<Then>) -> Built<Moves> {
        let choice = Choice { cards, condition: r#if };
        let pick = b.operation(|ctx, [slot, level, _]| {
            let what = ctx.look(Spot::new(Slot(slot as u32), level as usize));
            ctx.state.set(ctx.game.cards.played, what.into());
            ctx.card_context.singled_out = None;
        });
        Ok(b.generator(then, move |c| {
            choice.each(c, |slot, level| {
                c.emit(card_proposal(c, MoveKind::Pick, (slot, level), slot), || {
                    c.reach(slot, level, Reach::Card);
                    c.act([slot, level], move |[slot, level]| Action::Custom(pick, [slot, level, 0]));
                });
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
        Ok(b.stored(said))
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

struct Choice {
    cards: Selection,
    condition: Option<Test>,
}

impl Choice {
    fn new(b: &mut Builder, cards: Selection, condition: Option<Test>, duties: Vec<Test>) -> Self {
        if duties.is_empty() {
            return Self { cards, condition };
        }
        let cards = b.selection(move |ctx, purpose| {
            let mut spots = cards.spots_to(ctx, purpose);
            spots.retain(|spot| condition.as_ref().is_none_or(|test| test.holds_at(ctx, *spot)));
            for duty in &duties {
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
            spots
        });
        Self { cards, condition: None }
    }

    /// Visits the slot and the level of each card that may be chosen.
    fn each(&self, c: &Code, visit: impl FnOnce(Value, Value)) {
        self.cards.each_spot(c, Purpose::Offer, |slot, level| {
            let meets = self.condition.as_ref().map_or(true.into(), |test| test.lower(c, c.look(slot, level)));
            c.when(meets, || visit(slot, level));
        });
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

/// The head of a move with a card. It names the card only if the mover sees it.
fn card_proposal(c: &Code, kind: MoveKind, (slot, level): (Value, Value), to: Value) -> Proposal {
    let detail = c.intrinsic("card_seen", Effects::Reads, [slot, level], |ctx, [slot, level]| {
        let piece = ctx.state.pieces.at(Slot(slot as u32), level);
        if piece.hidden >> ctx.state.turn.mover & 1 == 0 { i32::from(piece.what) } else { 0 }
    });
    Proposal { from_level: level, detail, ..Proposal::between(kind, true, c.game.equipment.default_type, slot, to) }
}
