//! Finds lines among the levels of stacks.

use ludii_engine::machine::Intrinsic;
use ludii_engine::site_set::Bits;

use crate::lower::calls::Returned;
use crate::lower::machine::Rules;
use crate::prelude::*;

/// Which pieces count for a line.
pub(super) enum Counted {
    Components(Vec<Value>),
    Owner(Value),
}

/// A question about the pieces that count. It is compiled for each way of telling them.
trait Question: Send + Sync + 'static {
    type Answer: Returned;

    fn answer(&self, ctx: &Ctx, operands: &[u64], counts: impl Fn(u16) -> bool) -> Self::Answer;
}

impl Counted {
    fn ask<Q: Question>(&self, c: &Code, name: &'static str, operands: &[Value], question: Q) -> Value {
        let (keys, is_owner) = match self {
            Self::Components(whats) => (&whats[..], false),
            Self::Owner(owner) => (std::slice::from_ref(owner), true),
        };
        let count = keys.len();
        let intrinsic = Intrinsic::new::<Rules>(name, Effects::Reads, <Q::Answer>::TYPE, move |ctx, words| {
            let answer = match words.split_at(count) {
                (&[owner], operands) if is_owner => question.answer(ctx, operands, |what| {
                    what != 0 && i32::from(ctx.equipment().component(what).owner) == owner as i32
                }),
                (&[only], operands) => question.answer(ctx, operands, |what| i32::from(what) == only as i32),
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

    fn answer(&self, ctx: &Ctx, sites: &[u64], counts: impl Fn(u16) -> bool) -> SiteSet {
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
    counted.ask(c, "across_levels", &operands, AcrossLevels { space, direction })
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
    fn answer(&self, ctx: &Ctx, operands: &[u64], counts: impl Fn(u16) -> bool) -> bool {
        let (pivot, length, exact) = (operands[0] as u32, operands[1] as i32, operands[2] != 0);
        let (pieces, space) = (&ctx.state.pieces, self.space);
        let Some((top, below)) = pieces.stack(space.board_slot(pivot)).split_last() else { return false };
        // A line is told by no more steps than these.
        let most = (length.max(1) - 1) as usize + usize::from(exact);
        let upright = 1 + below.iter().rev().take(most).take_while(|piece| counts(piece.what)).count();
        if ctx.spend(16 + upright) && upright as i32 >= length {
            return true;
        }
        // How far members follow each other along an arm, in a lane each for level, upwards and downwards.
        let runs = |arm: &[u32]| {
            let (mut runs, mut unbroken, level) = (0, ONE_IN_EACH_LANE, below.len());
            for distance in 1..arm.len().min(most.saturating_add(1)) {
                let found = pieces.components_at(
                    space.board_slot(arm[distance]),
                    [level, level + distance, level.wrapping_sub(distance)],
                );
                let [level, up, down] = found.map(|what| u64::from((what != 0) & counts(what)));
                unbroken &= level | up << LANE | down << (2 * LANE);
                runs += unbroken;
            }
            runs
        };
        for line in ctx.board().lines(space.site_type, pivot, self.direction) {
            let behind = line.opposite.unwrap_or_default();
            if !ctx.spend(4 * (line.sites.len() + behind.len()).min(2 * most)) {
                break;
            }
            let ahead = if counts(top.what) { ONE_IN_EACH_LANE + runs(line.sites) } else { 0 };
            let (behind, lane) =
                (runs(behind), |runs: u64, lane: u32| (runs >> (lane * LANE)) as i32 & ((1 << LANE) - 1));
            // A line that rises ahead falls behind.
            let found = [[0, 0], [1, 2], [2, 1]].map(|lanes| lane(ahead, lanes[0]) + lane(behind, lanes[1]));
            if found.iter().any(|&found| found >= length && (found == length || !exact)) {
                return true;
            }
        }
        false
    }
}
