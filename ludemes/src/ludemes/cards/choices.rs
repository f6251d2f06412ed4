//! Moves that play or pick one card.

use super::attributes::Test;
use super::selection::Selection;
use super::spots::{CardRef, spot};
use super::zones::Area;
use crate::cards::blind::{Purpose, Reach};
use crate::prelude::*;

ludemes!(
    /// Plays one of some cards to a zone: a move for each card, and for each site of the zone. Cards that are
    /// alike make one move.
    ///
    /// `if:` is tested on each card, with the site as `(to)`. `ifAble:` lists duties, such as following suit: each in
    /// turn narrows the choice to the cards that meet it, unless none does. `as:` is the verb in the move's label.
    #[ludeme("move Play", example = r#"(move Play "Hand" "Trick" ifAble:(followsSuit))"#)]
    fn play_card(
        b: &mut Builder,
        cards: Selection,
        to: Area,
        #[named] r#if: Option<Test>,
        #[named] if_able: Option<OneOrMany<Test>>,
        #[named] r#as: Option<Text>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let verb = verb_number(b, r#as)?;
        let choice = Choice { cards, condition: r#if, duties: if_able.unwrap_or_default().0 };
        Ok(b.generator(then, move |c| {
            to.each_slot(c, |to| {
                let play = |CardRef { slot: from, level, .. }| {
                    c.emit(card_proposal(c, (MoveKind::Play, verb), (from, level), to), || {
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
    fn pick(
        b: &mut Builder,
        cards: Selection,
        #[named] r#if: Option<Test>,
        #[named] r#as: Option<Text>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let verb = verb_number(b, r#as)?;
        let choice = Choice { cards, condition: r#if, duties: Vec::new() };
        let pick = b.operation(|ctx, [slot, level, _]| {
            let what = ctx.look(spot(slot, level));
            ctx.state.set(ctx.game.cards.played, what.into());
            ctx.card_context.singled_out = None;
        });
        Ok(b.generator(then, move |c| {
            choice.each(c, |CardRef { slot, level, .. }| {
                c.emit(card_proposal(c, (MoveKind::Pick, verb), (slot, level), slot), || {
                    c.reach(slot, level, Reach::Card);
                    c.act([slot, level], move |[slot, level]| Action::Custom(pick, [slot, level, 0]));
                });
            });
        }))
    }
);

/// What the head of a move keeps of its verb. See [`MoveKind::names_cards`].
pub(super) fn verb_number(b: &mut Builder, verb: Option<Text>) -> Built<i32> {
    let number = verb.map_or(0, |verb| b.symbol(&verb) + 1);
    if number > i16::MAX.into() { b.fail("this game has too many different words") } else { Ok(number) }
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
            return distinct(c, |visit| self.cards.each(c, Purpose::Offer, visit), visit);
        }
        let narrow = |faces| {
            let allowed = self.condition.as_ref().map_or(faces, |test| test.filter(c, faces));
            self.duties.iter().fold(allowed, |faces, duty| {
                let dutiful = duty.filter(c, faces);
                c.select(c.is_empty(dutiful), faces, dutiful)
            })
        };
        distinct(c, |visit| self.cards.each_by_face(c, narrow, visit), visit);
    }
}

/// Visits the cards that `each` does, but of those that are alike to the mover only the first.
///
/// Cards are alike if the mover sees that they are equal, and they lie side by side or where their order does not matter.
/// That of dice never does.
fn distinct(c: &Code, each: impl FnOnce(Box<dyn FnOnce(CardRef) + '_>), visit: impl FnOnce(CardRef)) {
    if !c.game.cards.has_copies {
        return each(Box::new(visit));
    }
    let (faces, [last_slot, last_level, last_likeness]) = (c.local(c.empty()), [OFF; 3].map(|none| c.local(none)));
    each(Box::new(|card| {
        let likeness = c.intrinsic("likeness", Effects::Reads, [card.slot, card.level], |ctx, [slot, level]| {
            ctx.likeness(spot(slot, level))
        });
        let (face, is_same_slot) = (c.and(likeness, i32::from(u16::MAX)), c.eq(card.slot, c.get(last_slot)));
        let earlier = c.select(is_same_slot, c.get(faces), c.empty());
        let is_neighbour = c.and(c.eq(card.level, c.add(c.get(last_level), 1)), c.eq(likeness, c.get(last_likeness)));
        let dice = c.game.cards.all().filter(|(_, kind)| kind.faces.is_some()).map(|(what, _)| i32::from(what));
        let is_unordered = c.contains(c.fixed(c.game.cards.unordered.clone()), card.slot);
        let is_unordered = c.or(is_unordered, c.contains(c.fixed(dice.collect()), face));
        let is_copy = c.and(c.contains(earlier, face), c.or(is_neighbour, is_unordered));
        c.set(faces, c.or(earlier, c.single(face)));
        [(last_slot, card.slot), (last_level, card.level), (last_likeness, likeness)]
            .into_iter()
            .for_each(|(local, value)| c.set(local, value));
        c.when(c.or(c.eq(likeness, 0), c.not(is_copy)), || visit(card));
    }));
}

/// The head of a move with a card. It names the card only if the mover sees it.
fn card_proposal(c: &Code, (kind, verb): (MoveKind, i32), (slot, level): (Value, Value), to: Value) -> Proposal {
    let detail = c.intrinsic("card_seen", Effects::Reads, [slot, level], |ctx, [slot, level]| {
        i32::from(ctx.face_seen(spot(slot, level)))
    });
    Proposal {
        from_level: level,
        to_level: verb.into(),
        detail,
        ..Proposal::between(kind, true, c.game.equipment.default_type, slot, to)
    }
}
