//! Who sees which cards.

use super::attributes::{Column, word_or_number};
use super::selection::Selection;
use super::spots::spots;
use crate::cards::blind::Purpose;
use crate::cards::clues::Clue;
use crate::hidden::log::Spot;
use crate::prelude::*;
use crate::state::turn::Players;

/// What `(hiddenInfo …)` yields. Its rules are in the builder.
pub(crate) struct Veiled;

class!(Veiled = "hiddenInfo");

pub(crate) struct Sight;

class!(Sight = "visible");

keywords! {
    /// Who sees a card, by how they stand to the player whose zone it lies in.
    enum Onlookers = "onlookers" { Nobody, Owner, Team, Others }
}

ludemes!(
    /// Says who sees what. It follows `rules`, and Java Ludii does not have it.
    ///
    /// Without it each player sees their own hand, nobody sees the stock, and all other cards lie face up.
    #[ludeme("hiddenInfo", example = r#"(hiddenInfo {(visible "Won" Nobody) (visible (top "Stock") All)})"#)]
    fn hidden_info(_: &mut Builder, _rules: OneOrMany<Sight>) -> Built<Veiled> {
        Ok(Veiled)
    }

    /// Says who sees the cards of a zone: `Nobody`, its `Owner`, the owner's `Team`, the `Others`, `All` or a player.
    ///
    /// For a zone's name alone this replaces the default. For any other cards, or with a condition, it adds to it: they
    /// are revealed after the start and after every move at which the condition holds, and stay known.
    #[ludeme("visible", example = r#"(visible "Hand" Team if:(no Cards "Stock"))"#)]
    fn visible(
        b: &mut Builder,
        cards: Either<Text, Selection>,
        to: Either<Onlookers, Who>,
        #[named] r#if: Option<Bool>,
    ) -> Built<Sight> {
        let cards = match cards {
            Either::First(name) => {
                let zone = b.zone(&name)?;
                if b.game.cards.zones[zone].is_shared && matches!(to, Either::First(who) if who != Onlookers::Nobody) {
                    return b.fail(format!("the zone \"{}\" is shared, so it has no owner", name.text));
                }
                if r#if.is_none() && fix_viewers(b, zone, &to) {
                    return Ok(Sight);
                }
                Selection::Whole(b.area(&name, None)?)
            }
            Either::Second(cards) => cards,
        };
        if matches!(to, Either::First(Onlookers::Nobody)) {
            return b.fail("only a whole zone, without a condition, can be visible to `Nobody`");
        }
        let reveals = b.reading(move |c| {
            let reveal = || {
                let (onlookers, players) = match &to {
                    Either::First(onlookers) => (Some(*onlookers), 0.into()),
                    Either::Second(who) => (None, who.lower_audience(c)),
                };
                cards.pass_to(
                    c,
                    ("reveal_anew", Effects::Writes, Purpose::Ask),
                    players,
                    move |ctx, cards, players| {
                        cards.iter().for_each(|card| ctx.reveal_anew(card.0, onlookers, Players(players as u32)));
                    },
                );
            };
            c.each_number(1, c.players(), |player| c.with(Binding::Player, player, || c.when(c.allows(&r#if), reveal)));
            Value::Unit
        });
        b.game.cards.standing_reveals.push(reveals);
        Ok(Sight)
    }

    /// Prints an attribute on the backs of the cards, where everybody sees it unless they lie in a shuffled pile.
    #[ludeme("visible Backs", example = r#"(visible Backs "Suit")"#)]
    fn visible_backs(b: &mut Builder, attribute: Column) -> Built<Sight> {
        for what in 0..b.game.cards.kinds.len() {
            let back = attribute.get(what).map(|value| b.game.value_text(value));
            b.game.cards.kinds[what].iter_mut().for_each(|kind| kind.back.clone_from(&back));
        }
        Ok(Sight)
    }

    /// Shows named variables to everybody. Others are the rules' own; scores, the pot and the trump always show.
    #[ludeme("visible Var", example = r#"(visible Var "Dealer")"#)]
    fn visible_var(b: &mut Builder, names: OneOrMany<Text>) -> Built<Sight> {
        b.finally(move |b| {
            for name in &names.0 {
                let Some(var) = b.known_variable(&format!("var {}", name.text)) else {
                    return Err(b.unknown("variable", name, []));
                };
                b.show_counter(name, var);
            }
            Ok(())
        });
        Ok(Sight)
    }

    /// Turns some cards face up, or shows them `to:` some players, who go on seeing them.
    ///
    /// A card stays known when it goes into a hand. A shuffle, or a zone that nobody sees, hides it again.
    #[ludeme("reveal", example = r#"(reveal "Hand" to:Next)"#)]
    fn reveal(b: &mut Builder, cards: Selection, #[named] to: Option<WhoOrInt>) -> Built<Moves> {
        let to = to.map_or_else(|| b.who(Role::All), |to| to.0);
        Ok(b.deferred(move |c| cards.reveal(c, Purpose::Take, to.lower_audience(c))))
    }

    /// Gives the acting player, or those named `by:`, one look at some cards, which stay as they lie.
    #[ludeme("peek", example = r#"(peek (top "Stock" 2))"#)]
    fn peek(b: &mut Builder, cards: Selection, #[named] by: Option<WhoOrInt>) -> Built<Moves> {
        Ok(b.deferred(move |c| {
            let by = by.as_ref().map_or_else(|| c.bit(c.actor()), |by| by.0.lower_audience(c));
            cards.pass_to(c, ("peek", Effects::Writes, Purpose::Take), by, |ctx, cards, by| {
                cards.iter().for_each(|card| ctx.show(card.0, Players(by as u32)));
            });
        }))
    }

    /// Tells everybody one attribute of some cards: which of them have the value `is:`, or else the value of each.
    ///
    /// What has been told shows on a card until it is shuffled or turned up. It takes the place of the card's `value`.
    #[ludeme("tell", example = r#"(tell "Suit" (zone "Hand" Next) is:"Hearts")"#)]
    fn tell(
        b: &mut Builder,
        attribute: Text,
        cards: Selection,
        #[named] is: Option<Either<Text, Int>>,
    ) -> Built<Moves> {
        let (attribute, value) = (allow_clues(b, &attribute)?, is.map(|value| word_or_number(b, value)).transpose()?);
        Ok(b.deferred(move |c| {
            let has_value = value.is_some();
            cards.pass_to(
                c,
                ("tell", Effects::Writes, Purpose::Take),
                c.int_or(&value, 0),
                move |ctx, cards, value| {
                    ctx.tell(&spots(cards), attribute, has_value.then_some(value));
                },
            );
        }))
    }

    /// Turns some cards over: those that lie face up go face down, and the others face up.
    #[ludeme("flip Cards", example = r#"(flip Cards (top "Pile"))"#)]
    fn flip_cards(b: &mut Builder, cards: Selection) -> Built<Moves> {
        b.game.cards.may_hide_own = true;
        Ok(b.deferred(move |c| {
            cards.pass_to(c, ("flip", Effects::Writes, Purpose::Take), 0.into(), |ctx, cards, _| {
                let everybody = ctx.game.everybody();
                for &(spot, _) in cards {
                    if ctx.is_face_up(spot) { ctx.conceal(spot, everybody) } else { ctx.reveal(spot, everybody) }
                }
            });
        }))
    }
);

/// Gives each value of an attribute a bit among the clues, and gives the attribute's index.
fn allow_clues(b: &mut Builder, name: &Text) -> Built<usize> {
    const MOST_CLUES: usize = 31;
    Column::known(b, name)?;
    let cards = &mut b.game.cards;
    let attribute = cards.attributes.iter().position(|known| known.name == name.text).unwrap_or_default();
    for what in Vec::from_iter(cards.all().map(|(what, _)| usize::from(what))) {
        let clue = Clue { attribute, value: cards.attributes[attribute].of(what) };
        if !cards.clues.contains(&clue) {
            cards.clues.push(clue);
        }
        if cards.clues.len() > MOST_CLUES {
            return b.fail(format!("the attributes that are told may have at most {MOST_CLUES} values together"));
        }
    }
    Ok(attribute)
}

/// Sets who sees the cards that arrive in a zone, and tells whether that is all: teams may change during play.
fn fix_viewers(b: &mut Builder, zone: usize, to: &Either<Onlookers, Who>) -> bool {
    let (everybody, cards) = (b.game.everybody().0, &mut b.game.cards);
    let mut is_fixed = true;
    for slot in cards.zones[zone].all_slots() {
        let owner = 1 << cards.places[slot].holder;
        let (viewers, is_all) = match to {
            Either::First(Onlookers::Nobody) => (0, true),
            Either::First(Onlookers::Owner) => (owner, true),
            Either::First(Onlookers::Team) => (owner, false),
            Either::First(Onlookers::Others) => (everybody & !owner, true),
            Either::Second(Who { role: Some(Role::All | Role::Each), .. }) => (everybody, true),
            Either::Second(who) => who.role.and_then(Role::seat).map_or((0, false), |seat| (1 << seat, true)),
        };
        cards.places[slot].viewers = Players(viewers & everybody);
        // The cards that begin in the stock never arrive there.
        is_fixed &= is_all && (viewers == 0 || cards.stock() != Some(Slot(slot as u32)));
    }
    is_fixed
}

impl Selection {
    /// Lets the players with some bits see the cards from now on.
    pub(super) fn reveal(&self, c: &Code, purpose: Purpose, to: Value) {
        self.pass_to(c, ("reveal", Effects::Writes, purpose), to, |ctx, cards, to| {
            cards.iter().for_each(|card| ctx.reveal(card.0, Players(to as u32)));
        });
    }
}

impl Ctx<'_> {
    /// Reveals a card to its `onlookers`, or else to some `players`, unless they all see it.
    fn reveal_anew(&mut self, spot: Spot, onlookers: Option<Onlookers>, players: Players) {
        let (owner, everybody) = (i32::from(self.game.cards.place(spot.slot).holder), self.game.everybody());
        let those = |wanted: &dyn Fn(i32) -> bool| {
            everybody.iter().filter(|&player| wanted(player)).fold(0, |set, player| set | 1 << player)
        };
        let to = match onlookers {
            Some(Onlookers::Nobody) => 0,
            Some(Onlookers::Owner) => those(&|player| player == owner),
            Some(Onlookers::Others) => those(&|player| player != owner),
            Some(Onlookers::Team) => those(&|player| self.are_partners(player, owner)),
            None => players.0,
        };
        if self.pile(spot.slot)[spot.level()].hidden & to != 0 {
            self.reveal(spot, Players(to));
        }
    }
}
