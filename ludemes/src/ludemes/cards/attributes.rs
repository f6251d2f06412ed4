//! Reads what is on a card.

use ludii_engine::ir::Table;
use ludii_lang::Node;

use super::selection::{Purpose, Selection};
use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::hidden::log::Spot;
use crate::prelude::*;

/// What a column holds for a component that lacks the attribute.
const LACKING: i32 = i32::MIN;

/// An attribute's value for each component.
#[derive(Clone)]
pub(crate) struct Column(Arc<Table>);

/// A number for each card: an attribute, or an expression of `(card …)`.
#[derive(Clone)]
pub(crate) enum Measure {
    Attribute(Column),
    Rule(Int),
}

/// A condition on a card: a word that it bears, or an expression of `(card …)`.
#[derive(Clone)]
pub(crate) enum Test {
    /// The cards that have a value in a column.
    Among(Column),
    Rule(Bool),
}

ludemes!(
    /// An attribute of a card: its number, or a number that stands for its word. It is -1 if the card lacks it.
    ///
    /// The card is the top one of those given. By default it is the one that an enclosing rule is testing, or else the
    /// one that was last played or picked.
    #[ludeme("card", example = r#"(card "Rank" "Pile")"#)]
    fn card(b: &mut Builder, attribute: Column, cards: Option<Selection>) -> Built<Int> {
        let card = card_or_top(b, cards);
        Ok(b.pure(move |c| attribute.lower_or(c, card.lower(c), OFF)))
    }

    /// Whether a card has a name or an attribute's value, or one of several. The card is that of `(card …)`.
    #[ludeme("is Card", example = r#"(is Card {"Hearts" "Queen Spades"})"#)]
    fn is_card(b: &mut Builder, words: OneOrMany<Text>, cards: Option<Selection>) -> Built<Bool> {
        let (test, card) = (Test::of_words(b, &words.0)?, card_or_top(b, cards));
        Ok(b.pure(move |c| test.lower(c, card.lower(c))))
    }

    /// Whether the card of `(card …)` agrees with the top one of some cards in any of some attributes. Any card
    /// matches an empty pile.
    #[ludeme("matches", example = r#"(matches {"Suit" "Rank"} "Pile")"#)]
    fn matches(b: &mut Builder, attributes: OneOrMany<Column>, cards: Selection) -> Built<Bool> {
        let card = b.card();
        Ok(b.reading(move |c| {
            let (top, card) = (cards.top_face(c), card.lower(c));
            let agrees =
                |column: &Column| c.and(column.has(c, card), c.eq(column.lower(c, card), column.lower(c, top)));
            attributes.0.iter().fold(c.eq(top, 0), |matches, column| c.or(matches, agrees(column)))
        }))
    }

    /// The total of an attribute, or of a number, over some cards. A card that lacks the attribute counts 0.
    #[ludeme("sum", example = r#"(sum "Rank" "Hand")"#)]
    fn sum(b: &mut Builder, measure: Measure, cards: Selection) -> Built<Int> {
        Ok(b.reading(move |c| {
            let total = c.local(0);
            cards.each_spot(c, Purpose::Ask, |slot, level| {
                let what = c.look(slot, level);
                let worth = match &measure {
                    Measure::Attribute(column) => column.lower_or(c, what, 0),
                    Measure::Rule(rule) => c.with(Binding::Card, what, || rule.lower(c)),
                };
                c.set(total, c.add(c.get(total), worth));
            });
            c.get(total)
        }))
    }

    /// The number that stands for a word, as `(card …)`, `(trump)` and `(said)` give it.
    #[ludeme("word", example = r#"(word "Hearts")"#)]
    fn word(b: &mut Builder, word: Text) -> Built<Int> {
        let value = b.word(&word);
        b.finally(move |b| super::choices::check_word(b, &word));
        Ok(b.constant(value))
    }
);

/// The component of the top one of some cards, or else that of `(card …)`.
fn card_or_top(b: &mut Builder, cards: Option<Selection>) -> Int {
    match cards {
        Some(cards) => b.reading(move |c| cards.top_face(c)),
        None => b.card(),
    }
}

impl Column {
    fn new(values: impl IntoIterator<Item = Option<i32>>) -> Self {
        Self(int_table(values.into_iter().map(|value| value.unwrap_or(LACKING)), LACKING))
    }

    /// The values of an attribute, which may be one that no card has.
    pub(super) fn named(b: &Builder, name: &str) -> Self {
        b.spend(8 * b.game.cards.kinds.len());
        Self::new(b.game.cards.attribute(name).into_iter().flat_map(|attribute| attribute.values.iter().copied()))
    }

    pub(super) fn known(b: &Builder, name: &Text) -> Built<Self> {
        b.require_cards()?;
        let cards = &b.game.cards;
        match cards.attribute(name) {
            Some(_) => Ok(Self::named(b, name)),
            None => Err(b.unknown("attribute", name, cards.attributes.iter().map(|attribute| &*attribute.name))),
        }
    }

    #[inline]
    pub(super) fn get(&self, what: usize) -> Option<i32> {
        let Table::Ints(values, _) = &*self.0 else { return None };
        values.get(what).copied().filter(|&value| value != LACKING)
    }

    #[inline]
    pub(super) fn of(&self, what: usize) -> i32 {
        self.get(what).unwrap_or(OFF)
    }

    /// A number that is the same for two components only if they have the same value, or both lack one.
    pub(super) fn lower(&self, c: &Code, what: Value) -> Value {
        c.lookup(&self.0, what)
    }

    pub(super) fn has(&self, c: &Code, what: Value) -> Value {
        c.ne(self.lower(c, what), LACKING)
    }

    pub(super) fn lower_or(&self, c: &Code, what: Value, default: i32) -> Value {
        c.select(self.has(c, what), self.lower(c, what), default)
    }
}

impl Arg for Column {
    const TYPE: Type = Type::Text;

    fn build(b: &mut Builder, node: &Node) -> Built<Self> {
        let name = Text::build(b, node)?;
        Self::known(b, &name)
    }
}

impl Measure {
    #[inline]
    pub(super) fn of(&self, ctx: &mut Ctx, what: u16) -> i32 {
        match self {
            Self::Attribute(column) => column.of(what.into()),
            Self::Rule(rule) if ctx.burn(1, rule.span) => ctx.with(Binding::Card, what.into(), |ctx| rule.eval(ctx)),
            Self::Rule(_) => 0,
        }
    }

    #[inline]
    pub(super) fn at(&self, ctx: &mut Ctx, spot: Spot) -> i32 {
        let what = ctx.look(spot);
        self.of(ctx, what)
    }
}

impl Arg for Measure {
    const TYPE: Type = <Either<Column, Int>>::TYPE;

    fn build(b: &mut Builder, node: &Node) -> Built<Self> {
        Ok(match Either::build(b, node)? {
            Either::First(column) => Self::Attribute(column),
            Either::Second(rule) => Self::Rule(rule),
        })
    }
}

impl Test {
    fn of_words(b: &Builder, words: &[Text]) -> Built<Self> {
        let mut among = vec![None; b.game.cards.kinds.len()];
        for word in words {
            cards_called(b, word)?.into_iter().for_each(|what| among[usize::from(what)] = Some(1));
        }
        Ok(Self::Among(Column::new(among)))
    }

    pub(super) fn lower(&self, c: &Code, what: Value) -> Value {
        match self {
            Self::Among(among) => among.has(c, what),
            Self::Rule(rule) => c.with(Binding::Card, what, || rule.lower(c)),
        }
    }

    #[inline]
    pub(super) fn holds_at(&self, ctx: &mut Ctx, spot: Spot) -> bool {
        let what = ctx.look(spot);
        match self {
            Self::Among(among) => among.get(what.into()).is_some(),
            Self::Rule(rule) => ctx.burn(1, rule.span) && ctx.with(Binding::Card, what.into(), |ctx| rule.eval(ctx)),
        }
    }
}

impl Arg for Test {
    const TYPE: Type = <Either<Text, Bool>>::TYPE;

    fn build(b: &mut Builder, node: &Node) -> Built<Self> {
        match Either::build(b, node)? {
            Either::First(word) => Self::of_words(b, &[word]),
            Either::Second(rule) => Ok(Self::Rule(rule)),
        }
    }
}

/// The words that are the value of an attribute of a card.
pub(super) fn words_on(b: &Builder, what: u16) -> impl Iterator<Item = &str> {
    let values = b.game.cards.attributes.iter().filter_map(move |attribute| attribute.of(what.into()));
    values.filter_map(|value| {
        b.game.symbols.get(usize::try_from(value - super::model::FIRST_WORD).ok()?).map(|word| &**word)
    })
}

/// The cards that have a word as their name or as the value of an attribute. It is an error if there are none.
pub(super) fn cards_called(b: &Builder, word: &Text) -> Built<Vec<u16>> {
    b.require_cards()?;
    b.afford(2 * b.game.cards.kinds.len() * (1 + b.game.cards.attributes.len()))?;
    let names = |what| std::iter::once(&*b.equipment().component(what).name).chain(words_on(b, what));
    let all = || b.game.cards.all().map(|(what, _)| what);
    let called: Vec<_> = all().filter(|&what| names(what).any(|name| name == &**word)).collect();
    if called.is_empty() { Err(b.unknown("card", word, all().flat_map(names))) } else { Ok(called) }
}
