//! Moves of several cards.
//!
//! Each group is a move, unless they are too many. Then a move only adds a card to those being picked, and asks its
//! player to go on, until they confirm.

use std::ops::ControlFlow::{Break, Continue};

use super::choices::verb_number;
use super::dealing::NO_SUCH_PLACE;
use super::groups::{Group, Search};
use super::zones::Area;
use crate::cards::blind::Spots;
use crate::cards::groups::{ADDING, NUMBERED_PLACES};
use crate::hidden::log::Spot;
use crate::limits::MAX_GROUPS;
use crate::play::agenda::{QuestionKind, Work};
use crate::prelude::*;

/// The numbers that stand for a move: where its cards begin among the numbers, how many they are, and its detail.
const MOVE_NUMBERS: i32 = 3;
/// And for a card: its slot, its level, and its component if the mover sees it.
const CARD_NUMBERS: i32 = 3;

ludemes!(
    /// Plays several cards to a zone as one move: a move for each group, and one for groups that look the same.
    ///
    /// They are then the `(picked)` cards. `as:` is the verb in the move's label.
    #[ludeme("move Play", example = r#"(move Play (any 2 "Hand") "Pile" as:"Discard")"#)]
    fn play_group(
        b: &mut Builder,
        group: Group,
        to: Area,
        #[named] r#as: Option<Text>,
        then: Option<Then>,
    ) -> Built<Moves> {
        group_moves(b, group, Some(to), r#as, then)
    }

    /// Chooses several cards as one move, and leaves them where they are. They are then the `(picked)` cards.
    #[ludeme("move Pick", example = r#"(move Pick (any "Hand" alike:"Suit") as:"Show" (then (reveal (picked))))"#)]
    fn pick_group(b: &mut Builder, group: Group, #[named] r#as: Option<Text>, then: Option<Then>) -> Built<Moves> {
        group_moves(b, group, None, r#as, then)
    }
);

fn group_moves(
    b: &mut Builder,
    group: Group,
    to: Option<Area>,
    verb: Option<Text>,
    then: Option<Then>,
) -> Built<Moves> {
    let (verb, span, question) = (verb_number(b, verb)?, b.span(), b.game.script.questions.len());
    let forget = b.operation(|ctx, _| ctx.forget_picks());
    let play = b.operation(move |ctx, [to, ..]| match u32::try_from(to) {
        Ok(to) => ctx.play_picks(Slot(to)),
        Err(_) => ctx.fail(span, NO_SUCH_PLACE),
    });
    let go_on = b.defer(move |c| c.postpone(Work::Question(question), c.mover()));
    let lower = Arc::new(move |c: &Code, is_under_way: bool| {
        let (group, most) = (group.clone(), if c.asks_for_any_move() { 1 } else { usize::MAX });
        let (start, _) = match c.draws_from_here() {
            true => c.gather([], move |ctx, []| Offers::drawn(ctx, &group, is_under_way).numbers(ctx)),
            false => c.gather([], move |ctx, []| Offers::of(ctx, &group, is_under_way, most).numbers(ctx)),
        };
        let number = |index| c.gathered(c.add(start, index));
        let each_move = |first, end, is_whole: bool| {
            c.range(c.place(), first, end, |nth, _| {
                let [cards, count, detail] = [2, 3, 4].map(|field| number(c.add(c.mul(nth, MOVE_NUMBERS), field)));
                let from = c.select(c.gt(count, 0), number(cards), OFF);
                let target = to.as_ref().filter(|_| is_whole).map(|to| to.target(c));
                let plain = Proposal::between(
                    MoveKind::Group,
                    true,
                    c.game.equipment.default_type,
                    from,
                    target.unwrap_or(from),
                );
                let to_level = if is_whole { verb } else { ADDING.into() }.into();
                c.emit(Proposal { from_level: count, to_level, detail, ..plain }, || {
                    if is_whole || !is_under_way {
                        c.act([], move |[]| Action::Custom(forget, [0; 3]));
                    }
                    c.range(c.place(), 0, count, |card, _| {
                        let card = [0, 1, 2].map(|field| number(c.add(c.add(cards, c.mul(card, CARD_NUMBERS)), field)));
                        c.act(card, |[slot, level, what]| {
                            Action::Choose(Spot::new(Slot(slot as u32), level as usize), what as u16)
                        });
                    });
                    target.into_iter().for_each(|target| c.act([target], move |[to]| Action::Custom(play, [to, 0, 0])));
                    if !is_whole {
                        go_on.act(c);
                    }
                });
            });
        };
        let (whole, all) = (number(0.into()), number(1.into()));
        c.among_others(|| {
            match then {
                Some(then) => c.with_consequence(then, || each_move(0.into(), whole, true)),
                None => each_move(0.into(), whole, true),
            }
            each_move(whole, all, false);
        });
    });
    let further = Arc::clone(&lower);
    let under_way = b.generator(None, move |c| further(c, true));
    b.question("Pick another card, or confirm".into(), under_way, QuestionKind::Picking)?;
    Ok(b.generator(None, move |c| lower(c, false)))
}

/// The moves on offer.
#[derive(Default)]
struct Offers {
    /// The cards of all of them.
    cards: Vec<Spot>,
    /// Where those of each end.
    ends: SmallVec<[usize; 32]>,
    /// The number of those that are whole groups. The others come last, and add one card.
    whole: usize,
}

impl Offers {
    /// No more than `most` are looked for.
    fn of(ctx: &mut Ctx, group: &Group, is_under_way: bool, most: usize) -> Self {
        if is_under_way {
            let picked = ctx.game.picked(ctx.state, ctx.state.turn.mover);
            return Self::one_by_one(ctx, group, picked);
        }
        let (limit, mut offers) = (Self::limit(ctx, group), Self::default());
        group.each(ctx, Search::choices(&[]), &mut |ctx, cards| {
            offers.add(cards);
            let goes_on = ctx.spend(32 + 16 * cards.len()) && offers.ends.len() <= limit && offers.ends.len() < most;
            if goes_on { Continue(()) } else { Break(()) }
        });
        if offers.ends.len() > limit {
            return Self::one_by_one(ctx, group, Spots::new());
        }
        Self { whole: offers.ends.len(), ..offers }
    }

    /// The most groups that are listed. A choice that others must not see cannot take several moves.
    fn limit(ctx: &Ctx, group: &Group) -> usize {
        if group.is_joined() || ctx.game.seals(ctx.state) { usize::MAX } else { MAX_GROUPS }
    }

    /// A random one of the moves, which is all that random play needs.
    fn drawn(ctx: &mut Ctx, group: &Group, is_under_way: bool) -> Self {
        let (limit, mut drawn) = (Self::limit(ctx, group), Self::default());
        if let Some(cards) = (!is_under_way).then(|| group.draw(ctx, limit)).flatten() {
            drawn.add(&cards);
            return Self { whole: 1, ..drawn };
        }
        let all = Self::of(ctx, group, is_under_way, usize::MAX);
        let nth = ctx.draw_quickly(all.ends.len() as u32) as usize;
        if let Some(&end) = all.ends.get(nth) {
            drawn.add(&all.cards[nth.checked_sub(1).map_or(0, |earlier| all.ends[earlier])..end]);
        }
        Self { whole: usize::from(nth < all.whole), ..drawn }
    }

    /// The cards that are picked, if they make a group, and each further card with which they can still make one.
    fn one_by_one(ctx: &mut Ctx, group: &Group, mut picked: Spots) -> Self {
        let mut offers = Self::default();
        group.each(ctx, Search { most: picked.len(), ..Search::choices(&picked) }, &mut |_, cards| {
            offers.add(cards);
            Break(())
        });
        offers.whole = offers.ends.len();
        let candidates = group.choices(ctx);
        for copies in candidates.chunk_by(|_, later| later.is_copy) {
            let Some(card) = copies.iter().map(|card| card.spot()).find(|spot| !picked.contains(spot)) else {
                continue;
            };
            picked.push(card);
            if group.exists(ctx, Search::choices(&picked)) {
                offers.add(&[card]);
            }
            picked.pop();
        }
        offers
    }

    fn add(&mut self, cards: &[Spot]) {
        self.cards.extend_from_slice(cards);
        self.ends.push(self.cards.len());
    }

    /// How many are whole and how many there are, then the numbers of each move, and then those of each card.
    fn numbers(&self, ctx: &Ctx) -> Values {
        let (mut numbers, mut start): (Values, _) = (smallvec![self.whole as i32, self.ends.len() as i32], 0);
        let first_card = 2 + MOVE_NUMBERS * self.ends.len() as i32;
        numbers.reserve(first_card as usize + CARD_NUMBERS as usize * self.cards.len());
        for &end in &self.ends {
            let cards = &self.cards[start..end];
            let bit =
                |card: &Spot| (card.slot == cards[0].slot && card.level < NUMBERED_PLACES).then(|| 1 << card.level);
            let places = cards.iter().map(bit).sum::<Option<i32>>().unwrap_or(OFF);
            numbers.extend([first_card + CARD_NUMBERS * start as i32, cards.len() as i32, places]);
            start = end;
        }
        numbers.extend(
            self.cards.iter().flat_map(|&card| [card.slot.0 as i32, card.level.into(), ctx.face_seen(card).into()]),
        );
        numbers
    }
}
