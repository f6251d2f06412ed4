//! Finds straight lines of pieces.

use ludii_engine::site_set::has_bit;

use super::line_screen::Screen;
use super::stacked_lines::{self, Counted};
use crate::ludemes::advice::site_terms::LongestLine;
use crate::ludemes::puzzles::constraints::line_of_values;
use crate::ludemes::regions::pyramid::{is_covered, resting_on};
use crate::ludemes::regions::site_table::SiteTable;
use crate::prelude::*;

ludemes!(
    /// Whether a line of at least so many like pieces runs through a site, by default where the last move ended.
    ///
    /// A role, `what:` or `whats:` says which pieces count, and `if:` tests each site as `(to)`. `exact:` refuses a
    /// longer line, `contiguous:False` allows gaps, and `useOpposites:False` looks only one way from the site.
    /// `throughHowMuch:` is the least number of different pieces, and `isVisible:` leaves out what a pyramid hides.
    ///
    /// In a game with stacks any level counts, or with `top:` only the top. With `byLevel:` the stacks are columns, and
    /// a line runs level, upright or aslant through the top piece. There `throughAny:` and gaps are not considered.
    #[ludeme("is Line", example = "(is Line 3 Orthogonal exact:True)")]
    fn is_line(
        b: &mut Builder,
        site_type: Option<SiteType>,
        length: Int,
        direction: Option<Direction>,
        #[named] through: Option<Int>,
        #[named] through_any: Option<Region>,
        role: Option<Role>,
        #[named] what: Option<Int>,
        #[named] whats: Option<Vec<Int>>,
        #[named] exact: Option<Bool>,
        #[named] contiguous: Option<Bool>,
        #[named] r#if: Option<Bool>,
        #[named] by_level: Option<Bool>,
        #[named] top: Option<Bool>,
        #[named] through_how_much: Option<Int>,
        #[named] is_visible: Option<Bool>,
        #[named] use_opposites: Option<Bool>,
    ) -> Built<Bool> {
        if let Some(in_puzzle) = line_of_values(b, &length, direction) {
            return Ok(in_puzzle);
        }
        let members = match (role, what, whats) {
            (None, None, None) => Members::Alike,
            (Some(role), None, None) => Members::OwnedBy(b.player(role)),
            (None, Some(what), None) => Members::Listed(vec![what]),
            (None, None, Some(whats)) => Members::Listed(whats),
            _ => return b.fail("`is Line` takes only one of a role, `what:` and `whats:`"),
        };
        if through.is_some() && through_any.is_some() {
            return b.fail("`is Line` takes `through:` or `throughAny:`, not both");
        }
        let LongestLine(longest) = b.shared();
        *longest = length.constant().max(*longest);
        let (space, direction) = (b.space(site_type), direction.unwrap_or(Direction::Adjacent));
        let is_by_level = by_level.as_ref().is_some_and(|by_level| by_level.constant() == Some(true));
        length
            .constant()
            .into_iter()
            .for_each(|length| b.game.advice.objectives.note_line(length, direction, is_by_level));
        let screen = length.constant().and_then(|length| Screen::shared(b, space, direction, length));
        let star = SiteTable::shared(b, ("star", space.site_type, [direction].into(), 0), move |board, site| {
            let arms = board.lines(space.site_type, site, direction).flat_map(|line| [Some(line.sites), line.opposite]);
            arms.flatten().flatten().chain([&site]).map(|&site| site as i32).collect()
        });
        let rule = LineRule {
            through: through.unwrap_or_else(|| b.last_to()),
            condition: r#if,
            variety: through_how_much,
            space,
            direction,
            length,
            members,
            exact,
            contiguous,
            by_level,
            top,
            is_visible,
            use_opposites,
            screen,
            star,
        };
        Ok(b.reading(move |c| match &through_any {
            _ if c.game.traits.stacking => rule.among_stacks(c),
            Some(region) => rule.through_region(c, region),
            None => {
                let pivot = rule.through.lower(c);
                c.and_then(c.and_then(c.is_on_board(space, pivot), || rule.admits(c, pivot)), || {
                    rule.runs_through(c, pivot)
                })
            }
        }))
    }
);

/// Which pieces a line is made of.
enum Members {
    /// Those like the one that it runs through. Through an empty site, it is a line of empty sites.
    Alike,
    OwnedBy(Int),
    Listed(Vec<Int>),
}

struct LineRule {
    space: Space,
    direction: Direction,
    length: Int,
    through: Int,
    members: Members,
    exact: Option<Bool>,
    contiguous: Option<Bool>,
    condition: Option<Bool>,
    by_level: Option<Bool>,
    top: Option<Bool>,
    variety: Option<Int>,
    is_visible: Option<Bool>,
    use_opposites: Option<Bool>,
    screen: Option<Arc<Screen>>,
    /// The sites that are in line with each site.
    star: Arc<SiteTable>,
}

/// What a line has to be like.
#[derive(Clone, Copy)]
struct Demands {
    length: Value,
    exact: Value,
    variety: Value,
    contiguous: Value,
    both_ways: Value,
    visible: Value,
}

impl LineRule {
    /// What counts for a line through `pivot`.
    fn counted(&self, c: &Code, pivot: Value) -> Counted {
        match &self.members {
            Members::Alike => Counted::Components(vec![c.field(Field::What, self.space, pivot)]),
            Members::Listed(whats) => Counted::Components(whats.iter().map(|what| what.lower(c)).collect()),
            Members::OwnedBy(owner) => Counted::Owner(owner.lower(c)),
        }
    }

    /// The sites whose top piece counts.
    fn tops(&self, c: &Code, counted: &Counted) -> Value {
        match counted {
            Counted::Components(whats) => {
                whats.iter().fold(c.empty(), |all, &what| c.or(all, c.showing(self.space, what)))
            }
            Counted::Owner(owner) => c.with_components_of(self.space, c.whole_board(self.space), c.bit(*owner)),
        }
    }

    fn admits(&self, c: &Code, site: Value) -> Value {
        c.with(Binding::To, site, || c.allows(&self.condition))
    }

    fn through_region(&self, c: &Code, region: &Region) -> Value {
        let (mut pivots, found) = (region.lower(c), c.local(false));
        if let Members::Listed(_) = self.members {
            pivots = c.and(pivots, self.tops(c, &self.counted(c, OFF.into())));
        }
        c.scope(|exit| {
            c.each(c.place(), pivots, true, |pivot| {
                // The first site that fails the condition ends the search, as in Ludii.
                c.leave_if(c.not(self.admits(c, pivot)), exit);
                c.set(found, c.and_then(c.is_on_board(self.space, pivot), || self.runs_through(c, pivot)));
                c.leave_if(c.get(found), exit);
            });
        });
        c.get(found)
    }

    fn runs_through(&self, c: &Code, pivot: Value) -> Value {
        let (counted, length, exact) =
            c.with(Binding::To, pivot, || (self.counted(c, pivot), self.length.lower(c), c.affirms(&self.exact)));
        let members = self.tops(c, &counted);
        let counts = if let Members::Alike = self.members { true.into() } else { c.contains(members, pivot) };
        c.and_then(counts, || {
            let (visible, variety) = (c.affirms(&self.is_visible), c.int_or(&self.variety, 1));
            let (contiguous, both_ways) = (c.allows(&self.contiguous), c.allows(&self.use_opposites));
            self.search(c, pivot, members, Demands { length, exact, variety, contiguous, both_ways, visible })
        })
    }

    fn among_stacks(&self, c: &Code) -> Value {
        let (space, pivot) = (self.space, self.through.lower(c));
        c.and_then(c.is_on_board(space, pivot), || {
            let (counted, length, exact) = (self.counted(c, pivot), self.length.lower(c), c.affirms(&self.exact));
            let by_level =
                || stacked_lines::across_levels(c, (space, self.direction), &counted, [pivot, length, exact]);
            let by_site = || {
                let at_any_level = || stacked_lines::holding(c, space, &counted, self.star.at(c, pivot));
                let members = c.branch(c.affirms(&self.top), || self.tops(c, &counted), at_any_level);
                let [contiguous, both_ways, visible] = [true, true, false].map(Value::Bool);
                let demands = Demands { length, exact, variety: 1.into(), contiguous, both_ways, visible };
                c.and_then(c.contains(members, pivot), || self.search(c, pivot, members, demands))
            };
            c.or_else(c.eq(length, 1), || c.branch(c.affirms(&self.by_level), by_level, by_site))
        })
    }

    /// Whether a line of `members` that meet the condition runs through one of them.
    fn search(&self, c: &Code, pivot: Value, members: Value, demands: Demands) -> Value {
        let Demands { length, exact, variety, contiguous, both_ways, visible } = demands;
        let screen = self.screen.as_ref().filter(|_| contiguous == true.into());
        let passes = screen.and_then(|screen| screen.passes(c, pivot, members));
        let is_plain = [exact, variety, both_ways, visible] == [false.into(), 1.into(), true.into(), false.into()];
        if let Some(passes) =
            passes.filter(|_| is_plain && self.condition.is_none() && screen.is_some_and(|it| it.is_exact()))
        {
            return passes;
        }
        let is_crowded =
            || self.screen.as_ref().map_or(true.into(), |screen| screen.is_crowded(c, pivot, members, false));
        c.and_then(passes.unwrap_or_else(is_crowded), || {
            let admitted = |condition| c.meeting(c.and(members, self.star.at(c, pivot)), Binding::To, Some(condition));
            let members = self.condition.as_ref().map_or(members, admitted);
            let [exact, contiguous, both_ways, visible] =
                [exact, contiguous, both_ways, visible].map(|it| c.to_int(it));
            let (space, direction) = (self.space, self.direction);
            let operands = ([pivot, length, variety, exact, contiguous, both_ways, visible], &[members][..]);
            c.intrinsic_on_sets("line", Effects::Reads, operands, move |ctx, numbers, members| {
                has_line(ctx, (space, direction), numbers, members)
            })
        })
    }
}

/// Walks the lines through a site. The numbers are that site and the [`Demands`].
fn has_line(ctx: &Ctx, (space, direction): (Space, Direction), numbers: [i32; 7], members: &[u64]) -> bool {
    let [pivot, length, variety, flags @ ..] = numbers;
    let [exact, contiguous, both_ways, visible] = flags.map(|flag| flag != 0);
    let what = |site: u32| ctx.piece(space, site as i32).what;
    let is_hidden = |step: &[u32]| {
        let mut above = resting_on(ctx, space, step[0], step[1]).peekable();
        is_covered(ctx, space, step[1]) || above.peek().is_some() && above.all(|is_held| is_held)
    };
    if visible && is_covered(ctx, space, pivot as u32) {
        return false;
    }
    ctx.board().lines(space.site_type, pivot as u32, direction).any(|line| {
        let (mut count, mut kinds): (i32, SmallVec<[u16; 8]>) = (1, smallvec![what(pivot as u32)]);
        for arm in [Some(line.sites), line.opposite.filter(|_| both_ways)].into_iter().flatten() {
            for step in arm.windows(2).take_while(|step| ctx.spend(2) && !(visible && is_hidden(step))) {
                if has_bit(members, step[1] as i32) {
                    count += 1;
                    if (kinds.len() as i32) < variety && ctx.spend(kinds.len() / 8) && !kinds.contains(&what(step[1])) {
                        kinds.push(what(step[1]));
                    }
                } else if contiguous {
                    break;
                }
            }
        }
        (if exact { count == length } else { count >= length }) && kinds.len() as i32 >= variety
    })
}
