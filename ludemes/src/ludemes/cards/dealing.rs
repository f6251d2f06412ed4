//! Effects that move cards.

use ludii_engine::site_set::Bits;

use super::selection::Selection;
use super::sequence::start_rule;
use super::zones::Area;
use crate::cards::blind::Purpose;
use crate::cards::model::{HAND, STOCK};
use crate::game::StartRule;
use crate::hidden::log::Spot;
use crate::lower::machine;
use crate::prelude::*;

pub(super) const NO_SUCH_PLACE: &str = "this rule moves cards to a place that does not exist";

keywords! {
    enum Under = "under" { Under }
}

ludemes!(
    /// Deals cards from the stock, or `from:` another zone, to the hand of each player who is still in, or `to:`
    /// another zone. It is an error if they run out.
    ///
    /// Without a number it deals round the table until none is left, beginning with the acting player.
    #[ludeme("deal", example = r#"(deal 3 to:"Pile")"#)]
    fn deal(
        b: &mut Builder,
        count: Option<Int>,
        #[named] from: Option<Area>,
        #[named] to: Option<Area>,
    ) -> Built<Moves> {
        let (from, to) = (b.area_or(from, STOCK)?, b.area_or(to, HAND)?);
        Ok(b.deferred(move |c| match &count {
            Some(count) => deal_each(c, count.lower(c), &from, &to),
            None => deal_all(c, &from, &to),
        }))
    }

    /// Deals before the first move, as the effect `deal` does. All cards begin shuffled in the stock.
    #[ludeme("deal", example = "(deal 5)")]
    fn start_deal(
        b: &mut Builder,
        count: Option<Int>,
        #[named] from: Option<Area>,
        #[named] to: Option<Area>,
    ) -> Built<StartRule> {
        Ok(start_rule(vec![deal(b, count, from, to)?]))
    }

    /// Draws a card, or up to a number of them, from the stock into the acting player's hand, or `from:` and `to:`
    /// other zones. As a move it needs a card to draw.
    #[ludeme("move Draw", "draw", example = "(move Draw 2)")]
    fn draw(
        b: &mut Builder,
        count: Option<Int>,
        #[named] from: Option<Area>,
        #[named] to: Option<Area>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let (from, to) = (b.area_or(from, STOCK)?, b.area_or(to, HAND)?);
        let (source, target, number) = (from.clone(), to.clone(), count.clone());
        let draw = b.defer(move |c| c.count_up(1.into(), c.int_or(&count, 1), |_| draw_card(c, &from, &to)));
        if !b.is_decision() {
            return Ok(draw.into_effect(b, then));
        }
        let site_type = b.site_type(None);
        Ok(b.generator(then, move |c| {
            let (from, to) = (source.source(c), target.target(c));
            let can_refill = || {
                c.intrinsic("can_refill", Effects::Reads, [from], |ctx, [from]| ctx.spare_cards(Slot(from as u32)) > 0)
            };
            c.when(c.and_then(c.ne(to, OFF), || c.or_else(c.ne(c.pile_height(from), 0), can_refill)), || {
                let proposal = Proposal::between(MoveKind::Draw, true, site_type, from, to);
                c.emit(Proposal { detail: c.int_or(&number, 1), ..proposal }, || draw.act(c));
            });
        }))
    }

    /// Moves some cards onto a zone, or `Under` what is there, in their order.
    #[ludeme("put", example = r#"(put "Trick" "Stock" Under)"#)]
    fn put(b: &mut Builder, cards: Selection, to: Area, under: Option<Under>) -> Built<Moves> {
        let span = b.span();
        Ok(b.deferred(move |c| {
            let count = cards.push(c, Purpose::Take, None);
            c.range(c.place(), 0, count, |nth, _| {
                let level = if under.is_some() { nth } else { OFF.into() };
                let operands = [c.sub(count, nth), to.target(c), level];
                c.intrinsic("put", Effects::Writes, operands, move |ctx, [left, target, level]| {
                    let Ok(target) = u32::try_from(target) else { return ctx.fail(span, NO_SUCH_PLACE) };
                    ctx.put_next(left as usize, Slot(target), usize::try_from(level).ok());
                });
            });
        }))
    }

    /// Exchanges the cards of two zones.
    #[ludeme("exchange", example = r#"(exchange "Hand" (zone "Hand" Next))"#)]
    fn exchange(b: &mut Builder, first: Area, second: Area) -> Built<Moves> {
        Ok(b.deferred(move |c| {
            c.intrinsic_on_sets(
                "exchange",
                Effects::Writes,
                ([], &[first.slots(c), second.slots(c)]),
                |ctx, [], sets| {
                    let (first, second) = sets.split_at(sets.len() / 2);
                    for (first, second) in Bits::new(first).zip(Bits::new(second)) {
                        ctx.exchange_piles(Slot(first as u32), Slot(second as u32));
                    }
                },
            );
        }))
    }

    /// Shuffles a zone, by default the stock, together `with:` some other cards. Nobody knows its order afterwards.
    #[ludeme("shuffle", example = r#"(shuffle with:(zone "Hand" All))"#)]
    fn shuffle(b: &mut Builder, zone: Option<Area>, #[named] with: Option<Selection>) -> Built<Moves> {
        let (zone, span) = (b.area_or(zone, STOCK)?, b.span());
        Ok(b.deferred(move |c| {
            if let Some(cards) = &with {
                let target = zone.target(c);
                c.when(c.ne(target, OFF), || {
                    cards.pass_to(c, ("gather_cards", Effects::Writes, Purpose::Take), target, |ctx, cards, target| {
                        ctx.gather_cards(cards, Slot(target as u32));
                    });
                });
            }
            zone.each_slot(c, |slot| {
                c.intrinsic("shuffle", Effects::Writes, [slot], move |ctx, [slot]| {
                    if ctx.burn(ctx.pile(Slot(slot as u32)).len(), span) {
                        ctx.shuffle(Slot(slot as u32));
                    }
                });
            });
        }))
    }

    /// Shuffles every card that is in play into the stock, for a new deal.
    #[ludeme("gather", example = "(gather)")]
    fn gather(b: &mut Builder) -> Built<Moves> {
        let (stock, span) = (b.area_or(None, STOCK)?, b.span());
        Ok(b.deferred(move |c| {
            c.intrinsic("gather_all", Effects::Writes, [stock.target(c)], move |ctx, [stock]| {
                if stock != OFF && ctx.burn(ctx.game.cards.total + ctx.state.pieces.bytes() / 128, span) {
                    ctx.gather_all(Slot(stock as u32));
                }
            });
        }))
    }
);

/// Draws a card, and tells whether there was one.
fn draw_card(c: &Code, from: &Area, to: &Area) -> Value {
    let (slots, span) = ([from.source(c), to.target(c)], c.span());
    c.intrinsic("draw_card", Effects::Writes, slots, move |ctx, [from, to]| {
        from != OFF && to != OFF && ctx.burn(1, span) && ctx.draw_card(Slot(from as u32), Slot(to as u32))
    })
}

/// Deals a number of cards to each player, or to the one place that is no player's own.
fn deal_each(c: &Code, count: Value, from: &Area, to: &Area) {
    let (dealt, has_run_out) = (c.local(0), c.local(false));
    let deal = |_| {
        c.count_up(1.into(), count, |_| {
            let is_dealt = draw_card(c, from, to);
            c.set(dealt, c.add(c.get(dealt), c.to_int(is_dealt)));
            c.set(has_run_out, c.or(c.get(has_run_out), c.not(is_dealt)));
            is_dealt
        });
    };
    if to.follows_actor {
        c.each_player(deal)
    } else {
        c.acting_as(c.actor(), || deal(c.actor()))
    }
    c.when(c.get(has_run_out), || {
        c.fail([count, c.select(to.follows_actor, c.players_in(), 1), c.get(dealt)], |[count, hands, dealt]| {
            too_few_cards(i64::from(count) * i64::from(hands), dealt.into())
        });
    });
}

/// Deals one card at a time round the table, until all that lay there at first are gone.
fn deal_all(c: &Code, from: &Area, to: &Area) {
    let is_out = c.not(c.contains(c.turn(machine::ACTIVE), c.actor()));
    let player = c.local(c.seat_after(c.actor(), c.to_int(c.and(to.follows_actor, is_out))));
    c.each_number(1, Selection::Whole(from.clone()).count(c), |_| {
        c.acting_as(c.get(player), || _ = draw_card(c, from, to));
        c.set(player, c.seat_after(c.get(player), i32::from(to.follows_actor).into()));
    });
}

pub(super) fn too_few_cards(wanted: i64, left: i64) -> String {
    format!("this rule deals {wanted} cards, but only {left} are left to deal")
}

impl Ctx<'_> {
    /// Moves the first of the last `left` cards that were pushed, and keeps track of where the others lie.
    ///
    /// The number of a card tells whether all of its pile is moving, so that none is singled out.
    fn put_next(&mut self, left: usize, to: Slot, level: Option<usize>) {
        let Some(first) = self.card_context.operands.len().checked_sub(left).filter(|_| self.spend(left)) else {
            return;
        };
        let (from, number) = self.card_context.operands.remove(first);
        let others = self.card_context.operands[first..].iter().take_while(|card| card.0.slot == from.slot);
        let is_whole = number != 0 || others.count() + 1 == self.pile_height(from.slot);
        let arrived = if is_whole { self.transfer(from, to, level) } else { self.move_card(from, to, level) };
        for (later, number) in &mut self.card_context.operands[first..] {
            *number = (is_whole && later.slot == from.slot).into();
            later.level -= u16::from(later.slot == from.slot && later.level > from.level);
            later.level += u16::from(later.slot == to && later.level >= arrived.level);
        }
    }

    /// Takes some cards to a pile that is about to be shuffled.
    fn gather_cards(&mut self, cards: &[(Spot, i32)], to: Slot) {
        self.handle(cards.len().pow(2));
        for leaving in cards.chunk_by(|one, other| one.0.slot == other.0.slot) {
            // Shuffled cards that stay behind must be settled against those that leave.
            if leaving.len() < self.pile(leaving[0].0.slot).len() {
                leaving.iter().for_each(|card| _ = self.look(card.0));
                self.lose_track(leaving[0].0.slot, to);
            }
        }
        cards.iter().rev().filter(|card| card.0.slot != to).for_each(|card| self.gather(card.0, to));
    }

    fn gather_all(&mut self, stock: Slot) {
        let cards = &self.game.cards;
        for slot in self.state.pieces.slots().filter(|&slot| slot != stock && slot != cards.outside) {
            for level in (0..self.pile(slot).len()).rev() {
                if cards.kind(self.pile(slot)[level].what).is_some() {
                    self.gather(Spot::new(slot, level), stock);
                }
            }
        }
        self.shuffle(stock);
    }

    /// Each pile's own cards are tracked while the other's arrive, since a hand sorts them in.
    fn exchange_piles(&mut self, first: Slot, second: Slot) {
        if first == second || !self.spend(2) {
            return;
        }
        let mut leaving: SmallVec<[u16; 32]> = (0..self.pile(second).len() as u16).collect();
        while !self.pile(first).is_empty() {
            let arrived = self.transfer(Spot::new(first, 0), second, None);
            leaving.iter_mut().for_each(|level| *level += u16::from(*level >= arrived.level));
        }
        for (gone, level) in (0..).zip(leaving) {
            self.transfer(Spot { slot: second, level: level - gone }, first, None);
        }
    }
}
