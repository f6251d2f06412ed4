//! Moves that say something.

use rustc_hash::FxHashSet;

use super::attributes::words_on;
use super::sequence::Others;
use crate::prelude::*;

/// The words that a move can say.
#[derive(Default)]
struct Vocabulary(FxHashSet<Arc<str>>);

ludemes!(
    /// Says a word, or one of several, for all to hear: a bid, a call or the choice of a suit.
    ///
    /// With a range, there is a move for each of its numbers. `(said)` is the number or else the word, both in `if:`
    /// and after the move. `times:` adds a second number, `(said Times)`. With `to:` there is a move for each of some
    /// players who is still in, who is then the `(target)`. Unlike passes, a round of such moves does not draw the game.
    #[ludeme("move Say", example = r#"(move Say "Bid" (range 1 7) if:(> (said) (pot)) (then (set Pot (said))))"#)]
    fn say(
        b: &mut Builder,
        words: OneOrMany<Text>,
        numbers: Option<Range>,
        #[named] times: Option<Range>,
        #[named] to: Option<Either<Others, WhoOrInt>>,
        #[named] r#if: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let said = b.named_by_move("said", OFF);
        let times = times.map(|range| (range, b.named_by_move("said times", OFF)));
        let audience = to.map(|to| if let Either::Second(who) = to { who.0 } else { b.who(Role::NonMover) });
        let audience = audience.map(|who| (who, b.named_by_move("target", OFF)));
        b.shared::<Vocabulary>().0.extend(words.0.iter().map(|word| word.text.clone()));
        let (symbols, values): (Vec<_>, Vec<_>) = words.0.iter().map(|word| (b.symbol(word), b.word(word))).unzip();
        let (last, symbols, values) = (symbols.len() as i32 - 1, int_table(symbols, OFF), int_table(values, OFF));
        Ok(b.generator(then, move |c| {
            let range = numbers
                .as_ref()
                .map(|range| bounded(c, range, "a number that is said", i16::MIN.into(), i16::MAX.into()));
            let counts = times.as_ref().map(|(range, _)| bounded(c, range, "`times:`", 1, Head::MOST_TIMES));
            let targets = audience.as_ref().map(|(who, _)| c.and(who.lower_audience(c), c.present()));
            let say = |nth, [target, count, value]: [Value; 3]| {
                let named = [
                    (audience.as_ref().map(|to| to.1), target),
                    (times.as_ref().map(|times| times.1), count),
                    (Some(said), value),
                ];
                let named: Vec<_> = named.into_iter().filter_map(|(var, value)| Some((var?, value))).collect();
                c.when(r#if.as_ref().map_or(true.into(), |rule| holds_with(c, &named, rule)), || {
                    let plain = saying(c, c.lookup(&symbols, nth), range.is_some().into(), value);
                    let extras = c.add(c.mul(target, Head::TARGET_UNIT), c.mul(count, Head::TIMES_UNIT));
                    let proposal = Proposal { from_level: c.add(plain.from_level, extras), ..plain };
                    c.emit(proposal, || named.iter().for_each(|&(var, value)| c.assign(var, value)));
                });
            };
            c.each_number(i32::from(targets.is_some()), if targets.is_some() { c.players() } else { 0 }, |target| {
                c.when(targets.map_or(true.into(), |targets| c.contains(targets, target)), || {
                    c.each_number(0, last, |nth| {
                        let word = c.lookup(&values, nth);
                        let ((min, max), (fewest, most)) =
                            (range.unwrap_or((word, word)), counts.unwrap_or((0.into(), 0.into())));
                        c.each_number(fewest, most, |count| {
                            c.each_number(min, max, |value| say(nth, [target, count, value]))
                        });
                    });
                });
            });
        }))
    }

    /// The number or the word of the last `(move Say …)`, or -1. A word compares equal to the same word on a card.
    #[ludeme("said", example = "(said)")]
    fn said(b: &mut Builder) -> Built<Int> {
        Ok(named(b, "said"))
    }

    /// The `times:` of the last `(move Say …)` that had any, or -1.
    #[ludeme("said Times", example = "(said Times)")]
    fn said_times(b: &mut Builder) -> Built<Int> {
        Ok(named(b, "said times"))
    }

    /// The player whom the last `(move Say … to:…)` named, or -1.
    #[ludeme("target", example = "(target)")]
    fn target(b: &mut Builder) -> Built<Int> {
        Ok(named(b, "target"))
    }
);

fn named(b: &mut Builder, key: &str) -> Int {
    let var = b.named_by_move(key, OFF);
    b.stored(var)
}

/// The ends of a range. It is a fault if it has a number that the head of a move has no room for.
fn bounded(c: &Code, range: &Range, what: &'static str, least: i32, most: i32) -> (Value, Value) {
    let (min, max) = range.lower(c);
    c.when(c.and(c.le(min, max), c.or(c.lt(min, least), c.gt(max, most))), || {
        c.fail([], move |[]| format!("{what} must lie between {least} and {most}"));
    });
    (min, max)
}

/// Refuses a word that is on no card and that no move says.
pub(super) fn check_word(b: &mut Builder, word: &Text) -> Built<()> {
    let said = b.shared::<Vocabulary>().0.clone();
    b.afford(16 * (said.len() + b.game.cards.kinds.len() * b.game.cards.attributes.len()))?;
    let on_cards = b.game.cards.all().flat_map(|(what, _)| words_on(b, what));
    let mut known: Vec<&str> = on_cards.chain(said.iter().map(|word| &**word)).collect();
    known.sort_unstable();
    if known.contains(&&**word) || word.parse::<i32>().is_ok() { Ok(()) } else { Err(b.unknown("word", word, known)) }
}

/// Tests a condition while some variables have other values.
fn holds_with(c: &Code, variables: &[(Var, Value)], condition: &Bool) -> Value {
    match variables.split_first() {
        Some((&(var, value), rest)) => c.with_variable(var, value, || holds_with(c, rest, condition)),
        None => condition.lower(c),
    }
}

/// The head of a move that says a word, by its symbol, and perhaps a number that fits 16 bits.
pub(super) fn saying(c: &Code, symbol: Value, has_number: Value, number: Value) -> Proposal {
    let (from_level, to_level) = (c.to_int(has_number), c.select(has_number, number, 0));
    Proposal { detail: symbol, from_level, to_level, ..Head::nowhere(MoveKind::Say, true).into() }
}
