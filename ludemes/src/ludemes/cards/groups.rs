//! Groups of cards that meet some conditions, and the search for them.

use std::ops::ControlFlow::{self, Break, Continue};

use super::attributes::Measure;
use super::selection::Selection;
use crate::cards::blind::{Purpose, Spots};
use crate::hidden::log::Spot;
use crate::limits::MAX_CARDS;
use crate::prelude::*;

/// The most cards that `leftover` arranges.
const MOST_ARRANGED: usize = 64;

/// Some ways to choose several cards.
#[derive(Clone)]
pub(crate) struct Group(Arc<Conditions>);

class!(Group = "group");

struct Conditions {
    /// Pushes the cards to choose from, and gives their number.
    cards: Int,
    size: Option<Range>,
    alike: Option<Measure>,
    run: Option<Measure>,
    total: Option<(Measure, Range)>,
    condition: Option<Bool>,
    with: Option<Group>,
    span: Span,
}

ludemes!(
    /// The ways to choose several of some cards: one or more, or a number or a range of them.
    ///
    /// They all agree in `alike:`, follow each other in `run:`, and add up `by:` one to `sum:`; each of these is an attribute
    /// or a number. In `if:` they are the `(picked)` cards. `with:` adds a further group to each, and in that `(card …)` is
    /// the first card of this one.
    #[ludeme("any", example = r#"(any (range 3 5) "Hand" alike:"Suit" run:"Rank")"#)]
    fn any(
        b: &mut Builder,
        size: Option<Either<Range, Int>>,
        cards: Selection,
        #[named] alike: Option<Measure>,
        #[named] run: Option<Measure>,
        #[named] by: Option<Measure>,
        #[named] sum: Option<Either<Range, Int>>,
        #[named] r#if: Option<Bool>,
        #[named] with: Option<Group>,
    ) -> Built<Group> {
        if by.is_some() != sum.is_some() {
            return b.fail("`by:` and `sum:` go together: what each card counts, and what they add up to");
        }
        let range = |given| match given {
            Either::First(range) => range,
            Either::Second(min) => Range { min, max: None },
        };
        b.allow_groups();
        let (cards, total) = (b.reading(move |c| cards.push(c, Purpose::Offer, None)), by.zip(sum.map(range)));
        let size = size.map(range);
        Ok(Group(Arc::new(Conditions { cards, size, alike, run, total, condition: r#if, with, span: b.span() })))
    }

    /// The number of ways to choose a group. Equal cards count apart.
    #[ludeme("count Ways", example = r#"(count Ways (any "Hand" by:"Rank" sum:15))"#)]
    fn count_ways(b: &mut Builder, group: Group) -> Built<Int> {
        Ok(searching(b, move |ctx| {
            let mut count = 0;
            group.each(ctx, Search::ALL, &mut |_, _| {
                count += 1;
                Continue(())
            });
            count
        }))
    }

    /// Whether there is a way to choose a group.
    #[ludeme("has", example = r#"(has (any 3 "Hand" alike:"Rank"))"#)]
    fn has_group(b: &mut Builder, group: Group) -> Built<Bool> {
        Ok(searching(b, move |ctx| group.exists(ctx, Search::ALL)))
    }

    /// The least total of an attribute or a number that some cards leave outside melds which share no card: their deadwood.
    ///
    /// The melds are those of the groups that lie within the cards. `spare:` further cards do not count, as one that is yet
    /// to be discarded.
    #[ludeme("leftover", example = r#"(leftover "Rank" "Hand" (any (range 3 4) "Hand" alike:"Rank") spare:1)"#)]
    fn leftover(
        b: &mut Builder,
        measure: Measure,
        cards: Selection,
        melds: OneOrMany<Group>,
        #[named] spare: Option<Int>,
    ) -> Built<Int> {
        let (push, span): (Int, _) = (b.reading(move |c| cards.push(c, Purpose::Ask, Some(&measure))), b.span());
        Ok(searching(b, move |ctx| {
            let count = push.eval(ctx);
            let (cards, spare) = (ctx.pop_cards(count), spare.as_ref().map_or(0, |spare| spare.eval(ctx)));
            if cards.len() > MOST_ARRANGED {
                ctx.fail(span, format!("`leftover` arranges at most {MOST_ARRANGED} cards, and these are {count}"));
                return 0;
            }
            let mut sets = SmallVec::<[u64; 32]>::new();
            for meld in &melds.0 {
                meld.each(ctx, Search::ALL, &mut |ctx, spots| {
                    let bit = |spot: &Spot| cards.iter().position(|card| card.0 == *spot).map(|nth| 1 << nth);
                    sets.extend(spots.iter().map(bit).sum::<Option<u64>>().filter(|_| ctx.spend(8 + cards.len())));
                    Continue(())
                });
            }
            let worths: SmallVec<[i32; 16]> = cards.iter().map(|card| card.1).collect();
            least_left(ctx, &worths, &sets, u64::MAX.unbounded_shr(64 - cards.len() as u32), spare)
        }))
    }
);

/// An expression that Rust works out by searching for groups.
fn searching<T: crate::eval::expr::Yielded>(
    b: &mut Builder,
    search: impl Fn(&mut Ctx) -> T + Send + Sync + 'static,
) -> crate::eval::expr::Expr<T> {
    let (search, name, reads) = (Arc::new(search), b.name(), b.all_reads());
    b.reading(move |c| {
        let search = Arc::clone(&search);
        c.escape(name, (Effects::Appends, reads), [], move |ctx, []| search(ctx))
    })
}

/// The least total of the cards of a set that are in none of some melds. The lowest card that any meld has decides.
fn least_left(ctx: &Ctx, worths: &[i32], melds: &[u64], cards: u64, spare: i32) -> i32 {
    let melds: SmallVec<[u64; 16]> = melds.iter().copied().filter(|&meld| meld != 0 && meld & !cards == 0).collect();
    if melds.is_empty() || !ctx.spend(8 + 2 * melds.len() + worths.len()) {
        let mut left: SmallVec<[i32; 16]> =
            (0..).zip(worths).filter(|(nth, _)| cards >> nth & 1 != 0).map(|card| *card.1).collect();
        if spare > 0 {
            left.sort_unstable();
            left.truncate(left.len().saturating_sub(spare as usize).max(left.partition_point(|&worth| worth <= 0)));
        }
        return left.into_iter().fold(0, i32::wrapping_add);
    }
    let lowest = 1 << melds.iter().fold(0, |all, meld| all | meld).trailing_zeros();
    let (with, without): (SmallVec<[u64; 16]>, SmallVec<[u64; 16]>) =
        melds.iter().copied().partition(|&meld| meld & lowest != 0);
    let melded = with.iter().map(|meld| least_left(ctx, worths, &without, cards & !meld, spare));
    melded.fold(least_left(ctx, worths, &without, cards, spare), i32::min)
}

/// Which groups a search visits.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    /// Whether they are the mover's choices, of which those that look the same are one.
    pub(super) is_choice: bool,
    /// The cards that each has to hold.
    pub(super) required: &'a [Spot],
    /// The most cards that each may hold.
    pub(super) most: usize,
}

impl<'a> Search<'a> {
    const ALL: Self = Self { is_choice: false, required: &[], most: MAX_CARDS };

    pub(super) fn choices(required: &'a [Spot]) -> Self {
        Self { is_choice: true, required, ..Self::ALL }
    }
}

/// A card to choose from. They sort so that those which can go together, and those which are alike, lie side by side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    class: i32,
    step: i32,
    slot: Slot,
    /// Its face, where the order of the cards does not matter.
    face: i32,
    level: u16,
    worth: i32,
    /// Whether the mover cannot tell it from the one before.
    pub(super) is_copy: bool,
}

impl Candidate {
    pub(super) fn spot(&self) -> Spot {
        Spot { slot: self.slot, level: self.level }
    }
}

type Candidates = SmallVec<[Candidate; 16]>;

type Visit<'v> = &'v mut dyn FnMut(&mut Ctx, &[Spot]) -> ControlFlow<()>;

/// One search in progress.
struct Walk<'a> {
    group: &'a Conditions,
    search: Search<'a>,
    candidates: &'a [Candidate],
    size: (i32, i32),
    sum: (i32, i32),
    /// Whether no card lowers a sum.
    only_rises: bool,
    /// The number of the chosen cards that belong to the groups before this one.
    first: usize,
}

impl Group {
    pub(super) fn is_joined(&self) -> bool {
        self.0.with.is_some()
    }

    pub(super) fn exists(&self, ctx: &mut Ctx, search: Search) -> bool {
        self.walk(ctx, search, &mut Spots::new(), &mut |_, _| Break(())).is_break() && !ctx.has_failed()
    }

    /// Visits the groups until the visit breaks off.
    pub(super) fn each(&self, ctx: &mut Ctx, search: Search, visit: Visit) {
        _ = self.walk(ctx, search, &mut Spots::new(), visit);
    }

    /// A uniformly random choice, if any so many different cards make one and there are no more than `limit` of them.
    pub(super) fn draw(&self, ctx: &mut Ctx, limit: usize) -> Option<Spots> {
        let Conditions { size: Some(size), alike: None, run: None, total: None, condition: None, with: None, .. } =
            &*self.0
        else {
            return None;
        };
        let size = Some(size.eval(ctx)).filter(|size| size.0 == size.1 && size.0 > 0)?.0 as usize;
        let candidates = self.choices(ctx);
        let spare = candidates.len().checked_sub(size).filter(|_| !candidates.iter().any(|card| card.is_copy))?;
        (1..=size).try_fold(1_usize, |ways, nth| Some(ways.checked_mul(spare + nth)? / nth).filter(|&w| w <= limit))?;
        let mut chosen = Spots::new();
        for (left, card) in (1..=candidates.len() as u32).rev().zip(&candidates) {
            if (ctx.draw_quickly(left) as usize) < size - chosen.len() {
                chosen.push(card.spot());
            }
        }
        Some(chosen)
    }

    /// The cards that the mover chooses from.
    pub(super) fn choices(&self, ctx: &mut Ctx) -> Candidates {
        let mut candidates = Candidates::new();
        self.list_candidates(ctx, true, &[], 0, &mut candidates);
        candidates
    }

    /// Lists the cards to choose from, without some that are taken, unless they are fewer than `least`.
    fn list_candidates(&self, ctx: &mut Ctx, is_choice: bool, taken: &[Spot], least: i32, candidates: &mut Candidates) {
        let (group, cards, first) = (&*self.0, &ctx.game.cards, ctx.card_context.operands.len());
        let count = group.cards.eval(ctx);
        for nth in (first..ctx.card_context.operands.len()).take_while(|_| count >= least) {
            let Some(&(spot, _)) = ctx.card_context.operands.get(nth).filter(|card| !taken.contains(&card.0)) else {
                continue;
            };
            if ctx.has_failed() {
                break;
            }
            let mut measure = |measure: Option<&Measure>| measure.map_or(0, |measure| measure.of(ctx, spot));
            let (class, step) = (measure(group.alike.as_ref()), measure(group.run.as_ref()));
            let worth = measure(group.total.as_ref().map(|total| &total.0));
            let is_unordered =
                |face: &u16| cards.unordered.contains(spot.slot.0 as i32) || cards.faces_of(*face).is_some();
            let face = is_choice.then(|| ctx.face_seen(spot)).filter(is_unordered).unwrap_or(0);
            if is_choice && face == 0 && cards.place(spot.slot).is_sorted_hand {
                ctx.fail(group.span, "several cards cannot be chosen from a hand that the mover does not see");
            }
            candidates.push(Candidate {
                class,
                step,
                slot: spot.slot,
                face: face.into(),
                level: spot.level,
                worth,
                is_copy: false,
            });
        }
        ctx.card_context.operands.truncate(first);
        ctx.spend(16 * candidates.len());
        candidates.sort_unstable();
        for nth in (1..candidates.len()).take_while(|_| is_choice && cards.has_copies) {
            let (earlier, own) = (candidates[nth - 1], candidates[nth]);
            let likeness = ctx.likeness(own.spot());
            let is_neighbour =
                earlier.level + 1 == own.level && likeness != 0 && likeness == ctx.likeness(earlier.spot());
            candidates[nth].is_copy =
                earlier.slot == own.slot && (is_neighbour || (own.face != 0 && own.face == earlier.face));
        }
    }

    fn walk(&self, ctx: &mut Ctx, search: Search, chosen: &mut Spots, visit: Visit) -> ControlFlow<()> {
        let (group, candidates) = (&*self.0, &mut Candidates::new());
        let size = group.size.as_ref().map_or((1, i32::MAX), |size| size.eval(ctx));
        let size = (size.0, size.1.min(search.most as i32));
        self.list_candidates(ctx, search.is_choice, chosen, size.0, candidates);
        if (candidates.len() as i32) < size.0 {
            return Continue(());
        }
        let sum = group.total.as_ref().map_or((0, 0), |total| total.1.eval(ctx));
        let only_rises = candidates.iter().all(|card| card.worth >= 0);
        let within_reach = candidates.iter().map(|card| i64::from(card.worth.max(0))).sum();
        Walk { group, search, candidates, size, sum, only_rises, first: chosen.len() }.extend(
            ctx,
            0,
            [0, within_reach],
            chosen,
            visit,
        )
    }
}

impl Walk<'_> {
    /// Visits the groups that add candidates from `next` on to those chosen. Those add up to `total`, and these to at most `rest`.
    fn extend(
        &self,
        ctx: &mut Ctx,
        next: usize,
        [total, mut rest]: [i64; 2],
        chosen: &mut Spots,
        visit: Visit,
    ) -> ControlFlow<()> {
        let (count, (least, most)) =
            ((chosen.len() - self.first) as i32, (i64::from(self.sum.0), i64::from(self.sum.1)));
        if !ctx.descend(self.group.span) {
            return Break(());
        }
        let missing = self.search.required.iter().filter(|spot| !chosen.contains(spot)).count() as i32;
        let required = self.candidates[next..].iter().filter(|card| self.search.required.contains(&card.spot()));
        let owed: i64 = required.take(missing as usize).map(|card| i64::from(card.worth)).sum();
        if count + missing > self.size.1 || (self.only_rises && total + owed > most) {
            return Continue(());
        }
        if missing == 0 && count >= self.size.0 && (least..=most).contains(&total) {
            self.complete(ctx, chosen, visit)?;
        }
        let last = next.checked_sub(1).map(|last| self.candidates[last]);
        for (nth, card) in self.candidates.iter().enumerate().skip(next).take_while(|_| count < self.size.1) {
            let is_past = last.is_some_and(|last| {
                last.class != card.class || (self.group.run.is_some() && card.step - 1 > last.step)
            });
            if is_past
                || total + rest < least
                || count.saturating_add((self.candidates.len() - nth) as i32) < self.size.0
            {
                break;
            }
            rest -= i64::from(card.worth.max(0));
            let (total, is_repeated) = (
                total + i64::from(card.worth),
                self.group.run.is_some() && last.is_some_and(|last| last.step == card.step),
            );
            if !((card.is_copy && nth > next) || is_repeated || (self.only_rises && total > most)) {
                chosen.push(card.spot());
                self.extend(ctx, nth + 1, [total, rest], chosen, visit)?;
                chosen.pop();
            }
            if self.search.required.contains(&card.spot()) || !ctx.spend(2) {
                break;
            }
        }
        Continue(())
    }

    fn complete(&self, ctx: &mut Ctx, chosen: &mut Spots, visit: Visit) -> ControlFlow<()> {
        if let Some(condition) = &self.group.condition {
            let outer = ctx.card_context.tested_group.replace(Spots::from_slice(&chosen[self.first..]));
            let holds = condition.eval(ctx);
            ctx.card_context.tested_group = outer;
            if !holds {
                return Continue(());
            }
        }
        let Some(further) = &self.group.with else { return visit(ctx, chosen) };
        let lead = chosen.get(self.first).map_or(0, |&spot| ctx.look(spot));
        ctx.with(Binding::Card, lead.into(), |ctx| further.walk(ctx, self.search, chosen, visit))
    }
}

impl Builder {
    /// Readies a game for moves that pick several cards.
    fn allow_groups(&mut self) {
        self.game.cards.picked = (0..=self.players()).map(|player| self.list(&format!("picked by {player}"))).collect();
    }
}
