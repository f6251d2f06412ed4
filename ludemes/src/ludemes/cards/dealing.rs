//! Effects that move cards.

use super::model::{HAND, STOCK};
use super::selection::{Purpose, Selection, Spots};
use super::sequence::start_rule;
use super::zones::Area;
use crate::game::StartRule;
use crate::hidden::log::Spot;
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
        let (stock, goes_round) = (Selection::Whole(from.clone()), to.follows_actor);
        let deal =
            Deal { count, stock, goes_round, draw: b.reading(move |c| draw_card(c, &from, &to)), span: b.span() };
        Ok(b.deferred(move |ctx| deal.run(ctx)))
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
        Ok(b.moves(then, move |ctx| {
            if let (Some(from), Some(to)) = (source.source(ctx), target.target(ctx))
                && ctx.pile(from).len() + ctx.spare_cards(from) > 0
            {
                let detail = number.as_ref().map_or(1, |count| count.eval(ctx));
                draw.emit(
                    ctx,
                    Head { detail, ..Head::between(MoveKind::Draw, true, site_type, from.0 as i32, to.0 as i32) },
                );
            }
        }))
    }

    /// Moves some cards onto a zone, or `Under` what is there, in their order.
    #[ludeme("put", example = r#"(put "Trick" "Stock" Under)"#)]
    fn put(b: &mut Builder, cards: Selection, to: Area, under: Option<Under>) -> Built<Moves> {
        let span = b.span();
        Ok(b.deferred(move |ctx| {
            let spots = cards.spots_to(ctx, Purpose::Take);
            ctx.put_cards(spots, &to, under.is_some(), span);
        }))
    }

    /// Exchanges the cards of two zones.
    #[ludeme("exchange", example = r#"(exchange "Hand" (zone "Hand" Next))"#)]
    fn exchange(b: &mut Builder, first: Area, second: Area) -> Built<Moves> {
        Ok(b.deferred(move |ctx| {
            for (first, second) in first.slots(ctx).into_iter().zip(second.slots(ctx)) {
                ctx.exchange_piles(first, second);
            }
        }))
    }

    /// Shuffles a zone, by default the stock, together `with:` some other cards. Nobody knows its order afterwards.
    #[ludeme("shuffle", example = r#"(shuffle with:(zone "Hand" All))"#)]
    fn shuffle(b: &mut Builder, zone: Option<Area>, #[named] with: Option<Selection>) -> Built<Moves> {
        let (zone, span) = (b.area_or(zone, STOCK)?, b.span());
        Ok(b.deferred(move |ctx| {
            if let (Some(cards), Some(target)) = (&with, zone.target(ctx)) {
                let spots = cards.spots_to(ctx, Purpose::Take);
                ctx.handle(spots.len().pow(2));
                // Shuffled cards that stay behind must be settled against those that leave.
                for &spot in &spots {
                    if spots.iter().filter(|other| other.slot == spot.slot).count() < ctx.pile(spot.slot).len() {
                        ctx.look(spot);
                        ctx.lose_track(spot.slot, target);
                    }
                }
                spots.into_iter().rev().filter(|spot| spot.slot != target).for_each(|spot| ctx.gather(spot, target));
            }
            for slot in zone.slots(ctx) {
                if ctx.burn(ctx.pile(slot).len(), span) {
                    ctx.shuffle(slot);
                }
            }
        }))
    }

    /// Shuffles every card that is in play into the stock, for a new deal.
    #[ludeme("gather", example = "(gather)")]
    fn gather(b: &mut Builder) -> Built<Moves> {
        let (stock, span) = (b.area_or(None, STOCK)?, b.span());
        Ok(b.deferred(move |ctx| {
            let cards = &ctx.game.cards;
            let Some(stock) =
                stock.target(ctx).filter(|_| ctx.burn(cards.total + ctx.state.pieces.bytes() / 128, span))
            else {
                return;
            };
            for slot in ctx.state.pieces.slots().filter(|&slot| slot != stock && slot != cards.outside) {
                for level in (0..ctx.pile(slot).len()).rev() {
                    if cards.kind(ctx.pile(slot)[level].what).is_some() {
                        ctx.gather(Spot::new(slot, level), stock);
                    }
                }
            }
            ctx.shuffle(stock);
        }))
    }
);

/// Draws a card, and tells whether there was one.
fn draw_card(c: &Code, from: &Area, to: &Area) -> Value {
    let (slots, span) = ([from.lower(c, Area::source), to.lower(c, Area::target)], c.span());
    c.intrinsic("draw_card", Effects::Writes, slots, move |ctx, [from, to]| {
        from != OFF && to != OFF && ctx.burn(1, span) && ctx.draw_card(Slot(from as u32), Slot(to as u32))
    })
}

struct Deal {
    count: Option<Int>,
    stock: Selection,
    /// Whether each player gets cards.
    goes_round: bool,
    /// Gives the acting player a card, and tells whether there was one.
    draw: Bool,
    span: Span,
}

impl Deal {
    fn run(&self, ctx: &mut Ctx) {
        let (first, active) = (ctx.actor(), ctx.state.turn.active);
        let seats = if self.goes_round { active.len() as usize } else { 1 };
        let players: SmallVec<[i32; 8]> = match seats {
            1 => smallvec![first],
            _ => ctx.round_from(first).filter(|&player| active.contains(player)).collect(),
        };
        let Some(count) = self.count.as_ref().map(|count| count.eval(ctx)) else {
            let left = self.stock.spots(ctx).len();
            for &player in players.iter().cycle().take(left) {
                ctx.with(Binding::Player, player, |ctx| self.draw.eval(ctx));
            }
            return;
        };
        let dealt = players.iter().map(|&player| {
            ctx.with(Binding::Player, player, |ctx| (0..count).take_while(|_| self.draw.eval(ctx)).count() as i64)
        });
        let (dealt, wanted) = (dealt.sum::<i64>(), i64::from(count) * players.len() as i64);
        if dealt < wanted {
            ctx.fail(self.span, too_few_cards(wanted, dealt));
        }
    }
}

pub(super) fn too_few_cards(wanted: i64, left: i64) -> String {
    format!("this rule deals {wanted} cards, but only {left} are left to deal")
}

impl Ctx<'_> {
    fn put_cards(&mut self, mut spots: Spots, to: &Area, under: bool, span: Span) {
        if !self.burn(spots.len(), span) {
            return;
        }
        let mut is_whole = false;
        for nth in 0..spots.len() {
            let Some(target) = to.target(self) else {
                return self.fail(span, NO_SUCH_PLACE);
            };
            let from = spots[nth];
            if nth == 0 || spots[nth - 1].slot != from.slot {
                is_whole =
                    spots[nth..].iter().filter(|spot| spot.slot == from.slot).count() == self.pile(from.slot).len();
            }
            let level = under.then_some(nth);
            let arrived =
                if is_whole { self.transfer(from, target, level) } else { self.move_card(from, target, level) };
            for later in &mut spots[nth + 1..] {
                later.level -= u16::from(later.slot == from.slot && later.level > from.level);
                later.level += u16::from(later.slot == target && later.level >= arrived.level);
            }
        }
    }

    /// Each pile's own cards are tracked while the other's arrive, since a hand sorts them in.
    fn exchange_piles(&mut self, first: Slot, second: Slot) {
        if first == second {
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
