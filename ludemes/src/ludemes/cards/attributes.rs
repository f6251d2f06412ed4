//! Reads what is on a card.

use ludii_lang::Node;

use super::selection::Selection;
use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::hidden::log::Spot;
use crate::prelude::*;

/// An attribute's value for each component.
#[derive(Clone)]
pub(crate) struct Column(Arc<[Option<i32>]>);

/// A number for each card: an attribute, or an expression of `(card …)`.
#[derive(Clone)]
pub(crate) enum Measure {
    Attribute(Column),
    Rule(Int),
}

/// A condition on a card: a word that it bears, or an expression of `(card …)`.
#[derive(Clone)]
pub(crate) enum Test {
    Among(Arc<[bool]>),
    Rule(Bool),
}

ludemes!(
    /// An attribute of a card: its number, or a number that stands for its word. It is -1 if the card lacks it.
    ///
    /// The card is the top one of those given. By default it is the one that an enclosing rule is testing, or else the
    /// one that was last played or picked.
    #[ludeme("card", example = r#"(card "Rank" "Pile")"#)]
    fn card(b: &mut Builder, attribute: Column, cards: Option<Selection>) -> Built<Int> {
        Ok(match cards {
            Some(cards) => b.int(move |ctx| cards.top(ctx).map_or(OFF, |spot| attribute.of(ctx.look(spot).into()))),
            None => b.int(move |ctx| attribute.of(ctx.card())),
        })
    }

    /// Whether a card has a name or an attribute's value, or one of several. The card is that of `(card …)`.
    #[ludeme("is Card", example = r#"(is Card {"Hearts" "Queen Spades"})"#)]
    fn is_card(b: &mut Builder, words: OneOrMany<Text>, cards: Option<Selection>) -> Built<Bool> {
        let test = Test::of_words(b, &words.0)?;
        Ok(b.boolean(move |ctx| match &cards {
            Some(cards) => cards.top(ctx).is_some_and(|spot| test.holds_at(ctx, spot)),
            None => test.holds(ctx, ctx.card() as u16),
        }))
    }

    /// Whether the card of `(card …)` agrees with the top one of some cards in any of some attributes. Any card
    /// matches an empty pile.
    #[ludeme("matches", example = r#"(matches {"Suit" "Rank"} "Pile")"#)]
    fn matches(b: &mut Builder, attributes: OneOrMany<Column>, cards: Selection) -> Built<Bool> {
        Ok(b.boolean(move |ctx| {
            cards.top(ctx).is_none_or(|top| {
                let (card, top) = (ctx.card(), usize::from(ctx.look(top)));
                attributes.0.iter().any(|column| column.get(card).is_some() && column.get(card) == column.get(top))
            })
        }))
    }

    /// The total of an attribute, or of a number, over some cards. A card that lacks the attribute counts 0.
    #[ludeme("sum", example = r#"(sum "Rank" "Hand")"#)]
    fn sum(b: &mut Builder, measure: Measure, cards: Selection) -> Built<Int> {
        Ok(b.int(move |ctx| {
            let mut total = 0i32;
            cards.each(ctx, |ctx, spot| {
                total = total.wrapping_add(match &measure {
                    Measure::Attribute(column) => column.get(ctx.look(spot).into()).unwrap_or(0),
                    rule => rule.at(ctx, spot),
                });
            });
            total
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

impl Column {
    /// The values of an attribute, which may be one that no card has.
    pub(super) fn named(b: &Builder, name: &str) -> Self {
        b.spend(8 * b.game.cards.kinds.len());
        Self(b.game.cards.attribute(name).map_or_else(Arc::default, |attribute| attribute.values.as_slice().into()))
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
        self.0.get(what).copied().flatten()
    }

    #[inline]
    pub(super) fn of(&self, what: usize) -> i32 {
        self.get(what).unwrap_or(OFF)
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
        let mut among = vec![false; b.game.cards.kinds.len()];
        for word in words {
            cards_called(b, word)?.into_iter().for_each(|what| among[usize::from(what)] = true);
        }
        Ok(Self::Among(among.into()))
    }

    #[inline]
    pub(super) fn holds(&self, ctx: &mut Ctx, what: u16) -> bool {
        match self {
            Self::Among(among) => among.get(usize::from(what)) == Some(&true),
            Self::Rule(rule) => ctx.burn(1, rule.span) && ctx.with(Binding::Card, what.into(), |ctx| rule.eval(ctx)),
        }
    }

    #[inline]
    pub(super) fn holds_at(&self, ctx: &mut Ctx, spot: Spot) -> bool {
        let what = ctx.look(spot);
        self.holds(ctx, what)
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
