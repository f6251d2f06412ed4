//! The card ludemes of Verlaine's "Introducing Card Games in Ludii", which keep each card of a hand on a site of its own
//! and reach cards by site number.

use ludii_board::{Graph, Point};
use ludii_lang::Node;

use super::attributes::Column;
use super::dealing::too_few_cards;
use super::spots::CardRef;
use crate::declare::args::Arg;
use crate::declare::types::Type;
use crate::game::StartRule;
use crate::hidden::log::Spot;
use crate::ludemes::equipment::board::{Tracks, board_item};
use crate::ludemes::equipment::items::Item;
use crate::prelude::*;

const MAX_TABLE_SITES: i32 = 16;

/// The label of a pack.
pub(crate) struct PackLabel(pub(crate) Text);

/// Declares a type for words that the thesis spells in a way of its own.
macro_rules! spellings {
    ($type:ident($value:ty) = $title:literal { $($word:literal => $meaning:expr),+ }) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $type($value);

        impl $type {
            const NAMES: &[(&str, Self)] = &[$(($word, Self($meaning))),+];
        }

        keywords!(impl $type = $title);
    };
}

spellings!(BareLabel(&'static str) = "packWord" { "cards" => "cards", "joker" => "joker" });
spellings!(SmallTruth(bool) = "truthWord" { "true" => true, "false" => false });
spellings!(CapitalAll(()) = "allWord" { "ALL" => () });

type Flag = Either<bool, SmallTruth>;

ludemes!(
    /// A board of 1 to 16 unconnected vertices in a circle, for the cards on the table. Cards always stack.
    #[ludeme("cardTable", example = "(cardTable 3 largeStack:True)")]
    fn card_table(
        b: &mut Builder,
        sites: i32,
        tracks: Tracks,
        _large: Option<bool>,
        #[named] large_stack: Option<bool>,
    ) -> Built<Item> {
        if !(1..=MAX_TABLE_SITES).contains(&sites) {
            return b.fail(format!("a card table has 1 to {MAX_TABLE_SITES} sites"));
        }
        let point = |site| {
            let (angle, radius) =
                (std::f64::consts::TAU * f64::from(site) / f64::from(sites), 1.0 + f64::from(sites) / 4.0);
            Point::new(-radius * libm::cos(angle), radius * libm::sin(angle))
        };
        let points: Vec<_> = (0..sites).map(point).collect();
        Ok(board_item(b, SiteType::Vertex, tracks, large_stack, move |b| b.geometry(Graph::new(&points, &[]))))
    }

    /// Deals random cards from those not yet dealt to the hand of a player, or of `All`.
    ///
    /// They fill the hand's empty sites, or pile up on its first with `stack:True` or if it has only one. `deckType:`
    /// takes them from one pack. Cards that no such rule deals stay out of play.
    #[ludeme("deal Cards", "dealCards", example = "(deal Cards 4 All)")]
    fn deal_cards(
        b: &mut Builder,
        count: i32,
        to: Either<Role, CapitalAll>,
        #[named] stack: Option<Flag>,
        pack: Option<Text>,
        #[named] deck_type: Option<PackLabel>,
    ) -> Built<StartRule> {
        let role = match to {
            Either::First(Role::All) | Either::Second(CapitalAll(())) => Role::Each,
            Either::First(role) => role,
        };
        let mut targets = Vec::new();
        for owner in crate::ludemes::equipment::pieces::owners(b, role)? {
            let Some(hand) = b.equipment().hand_of(owner.into()).filter(|hand| !hand.sites.is_empty()) else {
                return b.fail(format!("cards are dealt to `{role:?}`, but the equipment has no such hand"));
            };
            let is_stacked = matches!(stack, Some(Either::First(true) | Either::Second(SmallTruth(true))));
            targets.push(hand.sites.start..if is_stacked { hand.sites.start + 1 } else { hand.sites.end });
        }
        first_deal(b, count, targets, deck_type.map(|label| label.0).or(pack))
    }

    /// Piles random cards from those not yet dealt on a site: by default one card, on the first site of the shared hand.
    #[ludeme("deal Deck", "dealDeck", example = "(deal Deck 32 stack:True)")]
    fn deal_deck(
        b: &mut Builder,
        count: Option<i32>,
        site: Option<i32>,
        #[named] _stack: Option<Flag>,
        pack: Option<Text>,
        #[named] deck_type: Option<PackLabel>,
    ) -> Built<StartRule> {
        b.require_cards()?;
        let Some(site) = site.or(b.game.cards.stock().map(|stock| stock.0 as i32)) else {
            return b.fail("`deal Deck` needs a site, or a `(hand Shared)` in the equipment");
        };
        if !(0..b.game.cards.outside.0 as i32).contains(&site) {
            return b.fail(format!("site {site} is off the board"));
        }
        first_deal(
            b,
            count.unwrap_or(1),
            std::iter::once(site..site + 1).collect(),
            deck_type.map(|label| label.0).or(pack),
        )
    }

    /// An attribute of the top card of a site, or of the card at a `level:`: its number, or a number that stands for
    /// its word. It is -1 if there is no such card or attribute.
    #[ludeme("value CardType", "valueCardType", example = r#"(value CardType "Rank" at:0)"#)]
    fn value_card_type(
        b: &mut Builder,
        attribute: Text,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
    ) -> Built<Int> {
        b.require_cards()?;
        let (column, space) = (Column::named(b, &attribute), b.space(site_type));
        Ok(b.reading(move |c| column.lower(c, face_at(c, space, &at, level.as_ref()))))
    }

    /// Whether the top card of a site has an attribute, whatever its value.
    #[ludeme("hasAttribute", "HasAttribute", example = r#"(hasAttribute (from) "Rank")"#)]
    fn has_attribute(b: &mut Builder, site: Int, attribute: Text) -> Built<Bool> {
        b.require_cards()?;
        let (column, space) = (Column::named(b, &attribute), b.space(None));
        Ok(b.reading(move |c| column.has(c, face_at(c, space, &site, None))))
    }

    /// Whether the top card of a site has an attribute, and no card in the same hand has a greater value of it, or a
    /// smaller one for `isMinAttribute`.
    #[ludeme(
        "isMaxAttribute",
        "isMinAttribute",
        "IsMaxAttribute",
        "IsMinAttribute",
        example = r#"(isMaxAttribute (from) "Rank")"#
    )]
    fn is_extreme_attribute(b: &mut Builder, site: Int, attribute: Column) -> Built<Bool> {
        let (space, sign) = (b.space(None), if b.name().contains("Max") { 1 } else { -1 });
        Ok(b.computed(Effects::Appends, [site], move |ctx, [site]| {
            let equipment = ctx.equipment();
            let Some(own) = attribute.get(ctx.look_at(space, site, None).into()) else { return false };
            let hand = equipment.containers[equipment.container_of(site)].sites.clone();
            let mut cards = hand.filter_map(|site| space.slot(site)).flat_map(|slot| ctx.stack(slot));
            cards.all(|card| attribute.get(card.what.into()).is_none_or(|other| sign * other <= sign * own))
        }))
    }

    /// The number of cards at every level of some sites, by default of all.
    ///
    /// A player counts those in their hands and zones, a name those whose names contain it, and `if:` those for which it
    /// holds of `(site)` and `(level)`.
    #[ludeme("count CardType", "countCardType", "CountCardType", example = "(count CardType in:(sites Empty))")]
    fn count_card_type(
        b: &mut Builder,
        site_type: Option<SiteType>,
        role: Option<Role>,
        #[named] of: Option<Int>,
        name: Option<Text>,
        #[named] r#in: Option<Region>,
        #[named] r#if: Option<Bool>,
    ) -> Built<Int> {
        b.require_cards()?;
        let is_wanted = |what: usize| {
            let is_named = name.as_ref().is_none_or(|name| b.equipment().components[what].name.contains(&**name));
            is_named && b.game.cards.kinds[what].is_some()
        };
        let wanted: Vec<bool> = (0..b.game.cards.kinds.len()).map(is_wanted).collect();
        if let Some(name) = name.as_ref().filter(|_| !wanted.contains(&true)) {
            return Err(b.unknown_piece(name));
        }
        let role = role.filter(|role| !matches!(role, Role::All | Role::Each | Role::Shared));
        let whose = role.map(|role| b.who(role)).or(of.map(|index| Who { role: None, index }));
        let (space, all) = (b.space(site_type), b.fixed_region(SiteSet::below(b.game.cards.outside.index())));
        let (sites, wanted) = (r#in.unwrap_or(all), int_table(wanted.into_iter().map(i32::from), 0));
        let holders = int_table(b.game.cards.places.iter().map(|place| place.holder.into()), 0);
        b.afford(4 * b.game.cards.places.len())?;
        Ok(b.reading(move |c| {
            let (sites, players, count) = (sites.lower(c), whose.as_ref().map(|who| who.lower_members(c)), c.local(0));
            c.each(c.place(), sites, true, |site| {
                let slot = c.slot(space, site);
                let is_theirs = players.map_or(true.into(), |players| c.contains(players, c.lookup(&holders, slot)));
                c.range(c.place(), 0, c.select(is_theirs, c.height(space, site), 0), |level, _| {
                    let what = match r#if {
                        Some(_) => c.face(CardRef { slot, level, may_be_shuffled: true }),
                        None => c.field_at(Field::What, space, site, level),
                    };
                    let holds = || c.with(Binding::Site, site, || c.with(Binding::Level, level, || c.allows(&r#if)));
                    let counts = c.and_then(c.ne(c.lookup(&wanted, what), 0), holds);
                    c.set(count, c.add(c.get(count), c.to_int(counts)));
                });
            });
            c.get(count)
        }))
    }
);

/// See [`Ctx::look_at`].
fn face_at(c: &Code, space: Space, site: &Int, level: Option<&Int>) -> Value {
    let (operands, has_level) = ([site.lower(c), level.map_or(0.into(), |level| level.lower(c))], level.is_some());
    c.intrinsic("look_at", Effects::Appends, operands, move |ctx, [site, level]| {
        i32::from(ctx.look_at(space, site, has_level.then_some(level)))
    })
}

impl Arg for PackLabel {
    const TYPE: Type = <Either<Text, BareLabel>>::TYPE;

    fn build(b: &mut Builder, node: &Node) -> Built<Self> {
        Ok(Self(match Either::build(b, node)? {
            Either::First(text) => text,
            Either::Second(BareLabel(word)) => Text { text: word.into(), span: node.span },
        }))
    }
}

/// The start rule that deals `count` cards from outside to each of some runs of sites.
fn first_deal(b: &mut Builder, count: i32, targets: Vec<std::ops::Range<i32>>, pack: Option<Text>) -> Built<StartRule> {
    b.require_cards()?;
    let Ok(count) = usize::try_from(count) else { return b.fail("the number of cards to deal is negative") };
    let cards = &b.game.cards;
    let label = pack.as_ref().map(|pack| &pack.text);
    let eligible: Vec<bool> = cards
        .kinds
        .iter()
        .map(|kind| kind.as_ref().is_some_and(|kind| label.is_none() || kind.pack.as_ref() == label))
        .collect();
    if let Some(pack) = pack.as_ref().filter(|_| !eligible.contains(&true)) {
        let error = b.unknown("pack", pack, cards.all().filter_map(|(_, kind)| kind.pack.as_deref()));
        return Err(Box::new(error.note(format!("no card is declared with deckType:\"{}\"", pack.text))));
    }
    b.game.cards.dealt_from_outside = true;
    let span = b.span();
    b.costs(b.game.cards.total + targets.iter().map(ExactSizeIterator::len).sum::<usize>());
    Ok(StartRule(Arc::new(move |ctx| {
        let (left, wanted) = (ctx.undealt(&eligible).count(), count.saturating_mul(targets.len()));
        if left < wanted {
            return ctx.fail(span, too_few_cards(wanted as i64, left as i64));
        }
        targets.iter().for_each(|sites| ctx.deal_from_outside(&eligible, count, sites.clone(), span));
    })))
}

impl Ctx<'_> {
    /// The component at a level of a site, by default on top, or 0. A shuffled card is settled first.
    pub(crate) fn look_at(&mut self, space: Space, site: i32, level: Option<i32>) -> u16 {
        let Some(slot) = space.slot(site) else { return 0 };
        let level = level.unwrap_or(self.state.pieces.height(slot) - 1);
        u16::try_from(level).map_or(0, |level| self.look(Spot { slot, level }))
    }

    /// The levels of the eligible cards that have not been dealt.
    fn undealt(&self, eligible: &[bool]) -> impl Iterator<Item = usize> {
        let is_undealt = |piece: &Piece| piece.is_shuffled() && eligible[usize::from(piece.what)];
        self.pile(self.game.cards.outside).iter().enumerate().filter(move |card| is_undealt(card.1)).map(|card| card.0)
    }

    fn deal_from_outside(&mut self, eligible: &[bool], count: usize, sites: std::ops::Range<i32>, span: Span) {
        let (outside, first) = (self.game.cards.outside, Slot(sites.start as u32));
        let free: Vec<_> =
            sites.clone().map(|site| Slot(site as u32)).filter(|&slot| self.pile(slot).is_empty()).collect();
        if sites.len() > 1 && free.len() < count {
            let message = format!("this rule deals {count} cards to a hand that has only {} empty sites", free.len());
            return self.fail(span, message);
        }
        let undealt: Vec<_> = self.undealt(eligible).collect();
        // All that is left makes a stock without any draw.
        if undealt.len() == count && free == [first] && self.game.cards.place(first).viewers.is_empty() {
            undealt.into_iter().rev().for_each(|level| self.gather(Spot::new(outside, level), first));
            return self.shuffle(first);
        }
        let targets = if sites.len() > 1 { free } else { vec![first; count] };
        for (nth, target) in targets.into_iter().take(count).enumerate() {
            if !self.charge(undealt.len(), &span) {
                return;
            }
            let top = Spot::new(outside, self.shuffled_levels(outside).end - 1);
            let source =
                self.draw_level(top, undealt.len() - nth, |ctx, nth| ctx.undealt(eligible).nth(nth).unwrap_or(0));
            self.fix(top, source);
            self.transfer(top, target, None);
        }
    }
}
