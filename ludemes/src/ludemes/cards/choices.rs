//! The moves of card games: playing a card, picking one, and saying something.

use rustc_hash::FxHashSet;

use super::attributes::{Test, words_on};
use super::selection::Selection;
use super::spots::{CardRef, spot};
use super::zones::Area;
use crate::cards::blind::{Purpose, Reach};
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
        Ok(b.generator(then, move |c| {
            to.each_slot(c, |to| {
                let play = |CardRef { slot: from, level, .. }| {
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
        let choice = Choice { cards, condition: r#if, duties: Vec::new() };
        let pick = b.operation(|ctx, [slot, level, _]| {
            let what = ctx.look(spot(slot, level));
            ctx.state.set(ctx.game.cards.played, what.into());
            ctx.card_context.singled_out = None;
        });
        Ok(b.generator(then, move |c| {
            choice.each(c, |CardRef { slot, level, .. }| {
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
        let said = b.variable("said", OFF);
        b.shared::<Vocabulary>().0.extend(words.0.iter().map(|word| word.text.clone()));
        let (symbols, values): (Vec<_>, Vec<_>) = words.0.iter().map(|word| (b.symbol(word), b.word(word))).unzip();
        let (last, symbols, values) = (symbols.len() as i32 - 1, int_table(symbols, OFF), int_table(values, OFF));
        Ok(b.generator(then, move |c| {
            let range = numbers.as_ref().map(|numbers| numbers.lower(c));
            if let Some((min, max)) = range {
                let [least, most] = [i16::MIN, i16::MAX].map(i32::from);
                c.when(c.and(c.le(min, max), c.or(c.lt(min, least), c.gt(max, most))), || {
                    c.fail([], move |[]| format!("a number that is said must lie between {least} and {most}"));
                });
            }
            c.each_number(0, last, |nth| {
                let word = c.lookup(&values, nth);
                let (min, max) = range.unwrap_or((word, word));
                c.each_number(min, max, |value| {
                    c.when(r#if.as_ref().map_or(true.into(), |rule| holds_with(c, said, value, rule)), || {
                        let saying = saying(c, c.lookup(&symbols, nth), range.is_some().into(), value);
                        c.emit(saying, || c.assign(said, value));
                    });
                });
            });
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

/// Tests a condition while a variable has another value.
fn holds_with(c: &Code, variable: Var, value: Value, condition: &Bool) -> Value {
    let replace = |value| {
        c.intrinsic("replace", Effects::Writes, [value], move |ctx, [value]| {
            let earlier = ctx.state.get(variable);
            ctx.state.set(variable, value);
            earlier
        })
    };
    let (earlier, holds) = (replace(value), condition.lower(c));
    replace(earlier);
    holds
}

struct Choice {
    cards: Selection,
    condition: Option<Test>,
    duties: Vec<Test>,
}

impl Choice {
    /// Visits each card that may be chosen. A test sees only a card's face, and so narrows a set of faces.
    fn each(&self, c: &Code, visit: impl FnOnce(CardRef)) {
        if self.condition.is_none() && self.duties.is_empty() {
            return self.cards.each(c, Purpose::Offer, visit);
        }
        let narrow = |faces| {
            let allowed = self.condition.as_ref().map_or(faces, |test| test.filter(c, faces));
            self.duties.iter().fold(allowed, |faces, duty| {
                let dutiful = duty.filter(c, faces);
                c.select(c.is_empty(dutiful), faces, dutiful)
            })
        };
        self.cards.each_by_face(c, narrow, visit);
    }
}

/// The head of a move that says a word, by its symbol, and perhaps a number that fits 16 bits.
pub(super) fn saying(c: &Code, symbol: Value, has_number: Value, number: Value) -> Proposal {
    let (from_level, to_level) = (c.to_int(has_number), c.select(has_number, number, 0));
    Proposal { detail: symbol, from_level, to_level, ..Head::nowhere(MoveKind::Say, true).into() }
}

/// The head of a move with a card. It names the card only if the mover sees it.
fn card_proposal(c: &Code, kind: MoveKind, (slot, level): (Value, Value), to: Value) -> Proposal {
    let detail = c.intrinsic("card_seen", Effects::Reads, [slot, level], |ctx, [slot, level]| {
        let piece = ctx.state.pieces.at(Slot(slot as u32), level);
        if piece.hidden >> ctx.state.turn.mover & 1 == 0 { i32::from(piece.what) } else { 0 }
    });
    Proposal { from_level: level, detail, ..Proposal::between(kind, true, c.game.equipment.default_type, slot, to) }
}
