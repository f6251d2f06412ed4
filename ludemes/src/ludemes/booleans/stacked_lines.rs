//! Finds lines among the levels of stacks.

use ludii_engine::machine::Intrinsic;
use ludii_engine::site_set::Bits;

use super::level_screen;
use crate::lower::calls::Returned;
use crate::lower::machine::Rules;
use crate::prelude::*;
use crate::state::pieces::Stacks;

/// Which pieces count for a line.
pub(super) enum Counted {
    Components(Vec<Value>),
    Owner(Value),
}

/// A question about the pieces that count. It is compiled for each way of telling them.
trait Question: Send + Sync + 'static {
    type Answer: Returned;

    fn answer(&self, ctx: &Ctx, operands: &[u64], counts: impl Fn(u16) -> bool + Copy) -> Self::Answer;
}

impl Counted {
    fn ask<Q: Question>(&self, c: &Code, name: &'static str, operands: &[Value], question: Q) -> Value {
        let (keys, is_owner) = match self {
            Self::Components(whats) => (&whats[..], false),
            Self::Owner(owner) => (std::slice::from_ref(owner), true),
        };
        let count = keys.len();
        let intrinsic = Intrinsic::new::<Rules>(name, Effects::Reads, <Q::Answer>::TYPE, move |ctx, words| {
            let ctx = &*ctx;
            let answer = match words.split_at(count) {
                (&[owner], operands) if is_owner => question.answer(ctx, operands, |what| {
                    what != 0 && i32::from(ctx.equipment().component(what).owner) == owner as i32
                }),
                (&[only], operands) => question.answer(ctx, operands, move |what| i32::from(what) == only as i32),
                (whats, operands) => question.answer(ctx, operands, |what| {
                    ctx.spend(whats.len() / 8) && whats.iter().any(|&listed| i32::from(what) == listed as i32)
                }),
            };
            answer.give(words)
        });
        c.call(&intrinsic, &[keys, operands].concat())
    }
}

/// Those of some sites of the board where a piece counts at any level.
pub(super) fn holding(c: &Code, space: Space, counted: &Counted, sites: Value) -> Value {
    counted.ask(c, "holding", &[sites], Holding { space, width: c.width() })
}

struct Holding {
    space: Space,
    width: usize,
}

impl Question for Holding {
    type Answer = SiteSet;

    fn answer(&self, ctx: &Ctx, sites: &[u64], counts: impl Fn(u16) -> bool + Copy) -> SiteSet {
        let holds = |&site: &i32| ctx.stack(self.space.board_slot(site as u32)).iter().any(|piece| counts(piece.what));
        Bits::new(&sites[..self.width]).filter(holds).collect()
    }
}

/// Whether a line runs through the top piece of a stack, as in Connect Four. The operands are the site, the length and `exact:`.
pub(super) fn across_levels(
    c: &Code,
    (space, direction): (Space, Direction),
    counted: &Counted,
    operands: [Value; 3],
) -> Value {
    let passes = match counted {
        Counted::Components(whats) if let [what] = whats[..] => {
            level_screen::passes(c, (space, direction), what, operands[0], operands[1])
        }
        _ => true.into(),
    };
    c.and_then(passes, || counted.ask(c, "across_levels", &operands, AcrossLevels { space, direction }))
}

/// The bits of each of three counts that share a word. No line is long enough to fill them.
const LANE: u32 = 20;
const ONE_IN_EACH_LANE: u64 = 1 | 1 << LANE | 1 << (2 * LANE);

struct AcrossLevels {
    space: Space,
    direction: Direction,
}

impl Question for AcrossLevels {
    type Answer = bool;

    #[inline(always)]
    fn answer(&self, ctx: &Ctx, operands: &[u64], counts: impl Fn(u16) -> bool + Copy) -> bool {
        let (pivot, length, exact) = (operands[0] as u32, operands[1] as i32, operands[2] != 0);
        let (pieces, space) = (&ctx.state.pieces, self.space);
        let Some(top) = usize::from(pieces.top(space.board_slot(pivot)).count).checked_sub(1) else { return false };
        // A line is told by no more steps than these.
        let (stacks, most) =
            (pieces.stacks_from(space.board_slot(0)), (length.max(1) - 1) as usize + usize::from(exact));
        let below = (1..most.min(top) + 1).take_while(|depth| stacks.has_at(pivot, top - depth, counts)).count();
        if ctx.spend(16 + below) && below as i32 >= length.saturating_sub(1) {
            return true;
        }
        let runs = |arm: &[u32]| runs_along(&stacks, arm.get(1..arm.len().min(most + 1)).unwrap_or(&[]), top, counts);
        let (has_top, lane) = (stacks.has_at(pivot, top, counts), |runs: u64, lane: u32| {
            (runs >> (lane * LANE)) as i32 & ((1 << LANE) - 1)
        });
        for line in ctx.board().lines(space.site_type, pivot, self.direction) {
            let behind = line.opposite.unwrap_or_default();
            if !ctx.spend(4 * (line.sites.len() + behind.len()).min(2 * most)) {
                break;
            }
            let (ahead, behind) = (if has_top { ONE_IN_EACH_LANE + runs(line.sites) } else { 0 }, runs(behind));
            let suffices = |one, other| {
                let found = lane(ahead, one) + lane(behind, other);
                (found == length) | ((found > length) & !exact)
            };
            // A line that rises ahead falls behind.
            if suffices(0, 0) | suffices(1, 2) | suffices(2, 1) {
                return true;
            }
        }
        false
    }
}

/// How far pieces that count follow each other from a level along some sites, in a lane each for level, up and down.
fn runs_along(stacks: &Stacks, sites: &[u32], level: usize, counts: impl Fn(u16) -> bool + Copy) -> u64 {
    let (mut runs, mut unbroken, stacks) = (0, ONE_IN_EACH_LANE, *stacks);
    for (distance, &site) in (1..).zip(sites) {
        let at = |level| u64::from(stacks.has_at(site, level, counts));
        unbroken &= at(level) | at(level + distance) << LANE | at(level.wrapping_sub(distance)) << (2 * LANE);
        runs += unbroken;
        if unbroken == 0 {
            break;
        }
    }
    runs
}
