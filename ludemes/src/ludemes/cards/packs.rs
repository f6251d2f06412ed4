//! Declares cards.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::attributes::cards_called;
use super::dice::FACE;
use super::fixed_hands::PackLabel;
use super::sequence::Steps;
use super::zones::furnish;
use crate::cards::model::{Attribute, CardKind, DIE, FIRST_WORD};
use crate::equipment::Component;
use crate::limits::{MAX_CARDS, MAX_COMPONENTS};
use crate::ludemes::equipment::items::{Item, Stage};
use crate::ludemes::equipment::pieces::add_component;
use crate::prelude::*;

/// The column of a table that counts copies, and is no attribute.
const COPIES: &str = "Copies";

pub(super) type Written = Either<Text, i32>;

/// A table of attribute values. A pack has a card for each way to take one row from each of its tables.
pub(crate) struct Factor {
    columns: Vec<Arc<str>>,
    rows: Vec<Vec<Arc<str>>>,
}

class!(Factor = "attributes");

keywords! {
    enum Artwork = "artwork" { FrenchCards }
}

/// All that tells one kind of card from another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Design {
    name: String,
    pack: Option<Arc<str>>,
    attributes: Vec<(Arc<str>, Arc<str>)>,
}

#[derive(Default)]
struct Designs(FxHashMap<Design, u16>);

/// What a supply needs to know of the packs inside it.
#[derive(Default)]
pub(super) struct Declared {
    /// The number of cards that have been written so far, without their copies.
    pub(super) kinds: usize,
    /// Each that has been installed, and its copies.
    pub(super) added: Vec<(u16, usize)>,
}

/// The occasions for which cards have effects.
#[derive(Default)]
pub(super) struct Occasions(pub(super) Vec<Arc<str>>);

ludemes!(
    /// A card for each combination of the values of some attributes.
    ///
    /// A card is named by its first value in each, as in `"Ace Hearts"`. `copies:` repeats the whole pack, and
    /// `deckType:` labels it. Cards with different labels have different backs. A game with cards needs no board.
    #[ludeme("pack", example = r#"(pack {(attribute "Rank" {1..10}) (attribute "Suit" {"Sun" "Moon"})} copies:2)"#)]
    fn pack(
        b: &mut Builder,
        factors: OneOrMany<Factor>,
        #[named] copies: Option<i32>,
        #[named] deck_type: Option<PackLabel>,
    ) -> Built<Item> {
        let size = factors.0.iter().try_fold(1usize, |size, factor| size.checked_mul(factor.rows.len()));
        if factors.0.is_empty() || size.is_none_or(|size| size > MAX_COMPONENTS) {
            return b.fail(format!("a pack has 1 to {MAX_COMPONENTS} different cards"));
        }
        let columns: usize = factors.0.iter().map(|factor| factor.columns.len()).sum();
        b.afford(size.unwrap_or(0) * (128 + 32 * columns * factors.0.len()))?;
        b.game.traits.needs_no_board = true;
        let blank = Design { pack: deck_type.map(|label| label.0.text), ..Design::default() };
        let mut cards = vec![(blank, copies.unwrap_or(1))];
        for factor in factors.0.iter().rev() {
            let extended = cards.iter().flat_map(|card| factor.rows.iter().map(|row| factor.extend(card, row)));
            cards = extended.collect();
        }
        b.shared::<Declared>().kinds += cards.len();
        Ok(Item::new(b, Stage::Pieces, move |b| {
            cards.into_iter().try_for_each(|(design, copies)| add_card(b, design, copies).map(drop))
        }))
    }

    /// An attribute of a pack, and its values: words or numbers.
    #[ludeme("attribute", example = r#"(attribute "Suit" {"Cups" "Coins"})"#)]
    fn attribute(b: &mut Builder, name: Text, values: Vec<Written>) -> Built<Factor> {
        attributes(b, vec![name], values.into_iter().map(|value| vec![value]).collect())
    }

    /// Attributes of a pack that go together, as the columns of a table. A column `"Copies"` repeats each row.
    #[ludeme("attributes", example = r#"(attributes {"Face" "Points" "Copies"} {{"Ace" 11 1} {"Jack" 2 3}})"#)]
    fn attributes(b: &mut Builder, names: Vec<Text>, rows: Vec<Vec<Written>>) -> Built<Factor> {
        if names.is_empty() || rows.is_empty() {
            return b.fail("a table of attributes needs at least one name and one row of values");
        }
        if let Some(nth) = rows.iter().position(|row| row.len() != names.len()) {
            let (found, wanted) = (rows[nth].len(), names.len());
            return b.fail(format!("row {} has {found} values, but the table has {wanted} attributes", nth + 1));
        }
        let rows = rows.into_iter().map(|row| row.into_iter().map(spelled).collect()).collect();
        Ok(Factor { columns: names.into_iter().map(|name| name.text).collect(), rows })
    }

    /// One card, with the names of its attributes and their values. Declaring it again adds a copy.
    ///
    /// `text:` is what players read on it, and `effect:` what `(resolve)` does for it. `deckType:` labels its pack.
    /// `deckComponents:` and `componentStyle:` choose artwork in Ludii, and make no difference here.
    #[ludeme("cardType", example = r#"(cardType "Ace of Cups" {"Suit" "Points"} {"Cups" "11"} deckType:"Main")"#)]
    fn card_type(
        b: &mut Builder,
        name: Text,
        attributes: Option<Vec<Text>>,
        values: Option<Vec<Written>>,
        #[named] copies: Option<i32>,
        #[named] text: Option<Text>,
        #[named] effect: Option<Later<Steps>>,
        #[named] deck_type: Option<PackLabel>,
        #[named] _deck_components: Option<Artwork>,
        #[named] _component_style: Option<Artwork>,
    ) -> Built<Item> {
        let (attributes, values) = (attributes.unwrap_or_default(), values.unwrap_or_default());
        if attributes.len() != values.len() {
            return b.fail(format!("this card has {} attributes but {} values", attributes.len(), values.len()));
        }
        let design = Design {
            name: name.to_string(),
            pack: deck_type.map(|label| label.0.text),
            attributes: attributes.into_iter().map(|name| name.text).zip(values.into_iter().map(spelled)).collect(),
        };
        b.game.traits.needs_no_board = true;
        b.shared::<Declared>().kinds += 1;
        let what = Rc::new(Cell::new(0));
        let added = Rc::clone(&what);
        let add = move |b: &mut Builder| add_card(b, design, copies.unwrap_or(1)).map(|what| added.set(what));
        Ok(Item::new(b, Stage::Pieces, add)
            .and(b, Stage::Rules, move |b| inscribe(b, &[what.get()], text, (OFF, effect))))
    }

    /// Gives a text and an effect to the cards that have a name or an attribute's value. `(resolve)` runs the effect.
    ///
    /// An effect `on:` an occasion, which may be any word, is run only by `(resolve on:…)` with that word.
    #[ludeme("cardEffect", example = r#"(cardEffect "Ace" text:"The next player misses a turn." (skip))"#)]
    fn card_effect(
        b: &mut Builder,
        word: Text,
        #[named] text: Option<Text>,
        #[named] on: Option<Text>,
        effect: Later<Steps>,
    ) -> Built<Item> {
        Ok(Item::new(b, Stage::Rules, move |b| {
            let cards = cards_called(b, &word)?;
            let occasion = on.as_ref().map_or(OFF, |on| b.symbol(on));
            b.shared::<Occasions>().0.extend(on.map(|on| on.text));
            inscribe(b, &cards, text, (occasion, Some(effect)))
        }))
    }
);

fn spelled(value: Written) -> Arc<str> {
    match value {
        Either::First(word) => word.text,
        Either::Second(number) => number.to_string().into(),
    }
}

impl Factor {
    /// Puts a row in front of what a card has so far. A count of copies that is no number becomes a negative one.
    fn extend(&self, (design, copies): &(Design, i32), row: &[Arc<str>]) -> (Design, i32) {
        let cells = self.columns.iter().cloned().zip(row.iter().cloned());
        let (counts, own): (Vec<_>, Vec<_>) = cells.partition(|(column, _)| &**column == COPIES);
        let name = own.first().map_or_else(String::new, |(_, value)| format!("{value} ")) + &design.name;
        let attributes = own.into_iter().chain(design.attributes.iter().cloned()).collect();
        let copies = counts.iter().fold(*copies, |copies, count| copies.saturating_mul(count.1.parse().unwrap_or(-1)));
        (Design { name: name.trim_end().into(), pack: design.pack.clone(), attributes }, copies)
    }
}

fn add_card(b: &mut Builder, design: Design, copies: i32) -> Built<u16> {
    let Ok(copies) = usize::try_from(copies) else {
        return b.fail(format!("the copies of \"{}\" must be a number, and not a negative one", design.name));
    };
    if !b.game.cards.exist() {
        furnish(b)?;
    }
    let what = match b.shared::<Designs>().0.get(&design) {
        Some(&what) => what,
        None => add_design(b, design)?,
    };
    b.shared::<Declared>().added.push((what, copies));
    add_copies(b, what, copies).map(|()| what)
}

pub(super) fn add_copies(b: &mut Builder, what: u16, copies: usize) -> Built<()> {
    b.game.cards.total += copies;
    b.game.cards.kinds[usize::from(what)].get_or_insert_default().copies += copies;
    if b.game.cards.total > MAX_CARDS { b.fail(format!("a game has at most {MAX_CARDS} cards")) } else { Ok(()) }
}

/// Makes a card of each face of a die, and gives the first.
pub(super) fn add_die(b: &mut Builder, name: Option<Arc<str>>, faces: Vec<Written>) -> Built<u16> {
    let back = name.clone().unwrap_or_else(|| DIE.into());
    let design = |face: Arc<str>| Design {
        name: name.as_ref().map_or_else(|| face.to_string(), |name| format!("{name} {face}")),
        pack: Some(Arc::clone(&back)),
        attributes: [(FACE.into(), face)].into_iter().chain(name.clone().map(|name| (DIE.into(), name))).collect(),
    };
    let added = b.shared::<Declared>().added.len();
    let faces: Arc<[u16]> =
        faces.into_iter().map(|face| add_card(b, design(spelled(face)), 0)).collect::<Built<_>>()?;
    b.shared::<Declared>().added.truncate(added);
    b.afford(b.game.cards.kinds.len())?;
    if b.game.cards.die_with_back(&back).is_some_and(|known| *known != *faces) {
        return b.fail("dice with different faces need different names, as in `(dice \"Red\" …)`");
    }
    for &what in faces.iter() {
        let kind = b.game.cards.kinds[usize::from(what)].get_or_insert_default();
        (kind.faces, kind.back) = (Some(Arc::clone(&faces)), Some(Arc::clone(&back)));
    }
    Ok(faces[0])
}

fn add_design(b: &mut Builder, design: Design) -> Built<u16> {
    let (name, owner): (Arc<str>, _) = (design.name.as_str().into(), b.players() as u8 + 1);
    let what = add_component(b, Component { kind: Arc::clone(&name), name, owner, ..Component::default() })?;
    let index = usize::from(what);
    b.game.cards.kinds.resize(index, None);
    b.game.cards.kinds.push(Some(CardKind { pack: design.pack.clone(), ..CardKind::default() }));
    for (name, text) in &design.attributes {
        if text.parse::<i128>().is_ok_and(|number| number.unsigned_abs() >= FIRST_WORD as u128) {
            return b.fail(format!("a number on a card must be less than {FIRST_WORD} in size, and {text} is not"));
        }
        b.afford(b.game.cards.attributes.len())?;
        let value = b.word(text);
        let attributes = &mut b.game.cards.attributes;
        let nth = attributes.iter().position(|attribute| attribute.name == *name).unwrap_or_else(|| {
            attributes.push(Attribute { name: Arc::clone(name), values: Vec::new() });
            attributes.len() - 1
        });
        if attributes[nth].of(index).is_some() {
            return b.fail(format!("the card \"{}\" has the attribute \"{name}\" twice", design.name));
        }
        let added = index.saturating_sub(attributes[nth].values.len());
        attributes[nth].values.resize(index, None);
        attributes[nth].values.push(Some(value));
        b.spend(8 * added);
    }
    b.shared::<Designs>().0.insert(design, what);
    Ok(what)
}

fn inscribe(
    b: &mut Builder,
    cards: &[u16],
    text: Option<Text>,
    (occasion, effect): (i32, Option<Later<Steps>>),
) -> Built<()> {
    let mut effects = effect.map(|effect| effect.compile(b)).transpose()?.unwrap_or_default();
    if b.game.traits.asks && !effects.0.is_empty() {
        effects.0 = vec![b.postponable(effects.0)];
    }
    b.afford(cards.len() * size_of_val(&effects.0[..]))?;
    for &what in cards {
        let kind = b.game.cards.kinds[usize::from(what)].get_or_insert_default();
        kind.effects.extend(effects.0.iter().map(|effect| (occasion, effect.clone())));
        kind.text = text.as_ref().map(|text| Arc::clone(&text.text)).or(kind.text.take());
    }
    Ok(())
}
