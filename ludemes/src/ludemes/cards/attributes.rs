//! Reads what is on a card.

use ludii_engine::ir::Table;
use ludii_lang::Node;
use rustc_hash::FxHashMap;

use super::selection::Selection;
use crate::cards::blind::Purpose;
use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::hidden::log::Spot;
use crate::prelude::*;

/// An attribute of each component.
#[derive(Clone)]
pub(crate) struct Column {
    /// `Off` for a component that lacks it.
    values: Arc<Table>,
    /// The different values numbered from 1, and 0 for a component that lacks it.
    classes: Arc<Table>,
}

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
        Ok(b.pure(move |c| attribute.lower(c, card.lower(c))))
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
        b.reads_order_of(&cards);
        Ok(b.reading(move |c| {
            let (top, card) = (cards.top_face(c), card.lower(c));
            let agrees = |column: &Column| c.and(column.has(c, card), column.agree(c, card, top));
            attributes.0.iter().fold(c.eq(top, 0), |matches, column| c.or(matches, agrees(column)))
        }))
    }

    /// The total of an attribute, or of a number, over some cards. A card that lacks the attribute counts 0.
    #[ludeme("sum", example = r#"(sum "Rank" "Hand")"#)]
    fn sum(b: &mut Builder, measure: Measure, cards: Selection) -> Built<Int> {
        Ok(b.reading(move |c| {
            let total = c.local(0);
            cards.each(c, Purpose::Ask, |card| {
                let what = c.face(card);
                let counts = if let Measure::Attribute(column) = &measure { column.has(c, what) } else { true.into() };
                let worth = c.select(counts, measure.lower(c, what), 0);
                c.set(total, c.add(c.get(total), worth));
            });
            c.get(total)
        }))
    }

    /// The number that stands for a word, as `(card …)`, `(trump)` and `(said)` give it.
    #[ludeme("word", example = r#"(word "Hearts")"#)]
    fn word(b: &mut Builder, word: Text) -> Built<Int> {
        let value = b.word(&word);
        b.finally(move |b| super::saying::check_word(b, &word));
        Ok(b.constant(value))
    }
);

pub(super) fn word_or_number(b: &mut Builder, given: Either<Text, Int>) -> Built<Int> {
    match given {
        Either::First(text) => word(b, text),
        Either::Second(number) => Ok(number),
    }
}

/// The component of the top one of some cards, or else that of `(card …)`.
pub(super) fn card_or_top(b: &mut Builder, cards: Option<Selection>) -> Int {
    match cards {
        Some(cards) => {
            b.reads_order_of(&cards);
            b.reading(move |c| cards.top_face(c))
        }
        None => b.card(),
    }
}

impl Builder {
    /// The card that `(card …)` speaks of: the one being tested, or else the one that was played last.
    pub(super) fn card(&mut self) -> Int {
        self.reads(Binding::Card.into());
        self.reading(|c| {
            let tested = c.bound(Binding::Card);
            c.select(c.eq(tested, OFF), c.variable(c.game.cards.played), tested)
        })
    }
}

impl Column {
    fn new(values: &[Option<i32>]) -> Self {
        let mut numbered = FxHashMap::default();
        let mut class_of = |value| {
            let next = numbered.len() as i32 + 1;
            *numbered.entry(value).or_insert(next)
        };
        let classes = int_table(values.iter().map(|value| value.map_or(0, &mut class_of)), 0);
        Self { values: int_table(values.iter().map(|value| value.unwrap_or(OFF)), OFF), classes }
    }

    /// The values of an attribute, which may be one that no card has.
    pub(super) fn named(b: &Builder, name: &str) -> Self {
        b.spend(8 * b.game.cards.kinds.len());
        Self::new(b.game.cards.attribute(name).map_or(&[], |attribute| &attribute.values))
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
        let (Table::Ints(values, _), Table::Ints(classes, _)) = (&*self.values, &*self.classes) else { return None };
        values.get(what).copied().filter(|_| classes[what] != 0)
    }

    /// The value, or `Off`.
    pub(super) fn lower(&self, c: &Code, what: Value) -> Value {
        c.lookup(&self.values, what)
    }

    pub(super) fn has(&self, c: &Code, what: Value) -> Value {
        c.ne(c.lookup(&self.classes, what), 0)
    }

    /// Whether two components have the same value, or both lack one.
    pub(super) fn agree(&self, c: &Code, one: Value, other: Value) -> Value {
        c.eq(c.lookup(&self.classes, one), c.lookup(&self.classes, other))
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
    pub(super) fn lower(&self, c: &Code, what: Value) -> Value {
        match self {
            Self::Attribute(column) => column.lower(c, what),
            Self::Rule(rule) => c.with(Binding::Card, what, || rule.lower(c)),
        }
    }

    /// The measure of the card at a spot, for Rust code.
    #[inline]
    pub(super) fn of(&self, ctx: &mut Ctx, spot: Spot) -> i32 {
        let what = ctx.look(spot);
        match self {
            Self::Attribute(column) => column.get(what.into()).unwrap_or(OFF),
            Self::Rule(rule) => ctx.with(Binding::Card, what.into(), |ctx| rule.eval(ctx)),
        }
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
        Ok(Self::Among(Column::new(&among)))
    }

    pub(super) fn lower(&self, c: &Code, what: Value) -> Value {
        match self {
            Self::Among(among) => among.has(c, what),
            Self::Rule(rule) => c.with(Binding::Card, what, || rule.lower(c)),
        }
    }

    /// Those of a set of components that pass.
    pub(super) fn filter(&self, c: &Code, faces: Value) -> Value {
        let draws = matches!(self, Self::Rule(rule) if rule.reads.any_of(Reads::CHANCE));
        c.filter(faces, draws, |what| self.lower(c, what))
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
        b.game.symbols.get(usize::try_from(value - crate::cards::model::FIRST_WORD).ok()?).map(|word| &**word)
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
