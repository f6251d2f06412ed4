//! Finds straight lines of pieces.

use super::line_screen::Screen;
use crate::ludemes::advice::site_terms::LongestLine;
use crate::ludemes::puzzles::constraints::line_of_values;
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
        let is_unbroken = contiguous.as_ref().is_none_or(|contiguous| contiguous.constant() == Some(true));
        let screen = length.constant().filter(|_| is_unbroken && by_level.is_none());
        let screen = screen.and_then(|length| Screen::shared(b, space, direction, length));
        let is_plain = [&exact, &r#if, &is_visible, &use_opposites].iter().all(|given| given.is_none());
        let rule = LineRule {
            trusts_screen: is_plain
                && through_how_much.is_none()
                && matches!(members, Members::Alike)
                && screen.is_some()
                && length.constant().is_some_and(|length| Screen::is_exact(space, length)),
            screen,
            through: through.unwrap_or_else(|| b.last_to()),
            condition: r#if,
            variety: through_how_much,
            space,
            direction,
            length,
            through_any,
            members,
            exact,
            contiguous,
            by_level,
            top,
            is_visible,
            use_opposites,
        };
        Ok(b.boolean(move |ctx| match &rule.through_any {
            _ if ctx.state.pieces.is_stacking() => rule.among_stacks(ctx),
            Some(region) => rule.through_region(ctx, region),
            None => {
                let pivot = rule.through.eval(ctx);
                rule.may_run_through(ctx, pivot) && rule.admits(ctx, pivot) && rule.runs_through(ctx, pivot)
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
    through_any: Option<Region>,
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
    /// Whether a piece that passes the screen is in a line.
    trusts_screen: bool,
}

/// The length that a line has to have.
#[derive(Clone, Copy)]
struct Wanted {
    length: i32,
    exact: bool,
}

impl Wanted {
    #[inline]
    fn is_met_by(self, count: i32) -> bool {
        if self.exact { count == self.length } else { count >= self.length }
    }
}

impl LineRule {
    /// The numbers of the components that count for a line through `pivot`.
    #[inline(always)]
    fn components(&self, ctx: &mut Ctx, pivot: i32) -> Values {
        match &self.members {
            Members::Alike => Values::from_buf_and_len([ctx.piece(self.space, pivot).what.into(); _], 1),
            Members::Listed(whats) => whats.iter().map(|what| what.eval(ctx)).collect(),
            Members::OwnedBy(owner) => {
                ctx.spend(ctx.equipment().components.len());
                let (owner, components) = (owner.eval(ctx), ctx.equipment().components.iter().zip(0..).skip(1));
                components.filter(|(component, _)| i32::from(component.owner) == owner).map(|(_, what)| what).collect()
            }
        }
    }

    #[inline]
    fn wanted(&self, ctx: &mut Ctx) -> Wanted {
        Wanted { length: self.length.eval(ctx), exact: ctx.affirms(&self.exact) }
    }

    #[inline]
    fn admits(&self, ctx: &mut Ctx, site: i32) -> bool {
        let Some(condition) = &self.condition else { return true };
        ctx.burn(1, condition.span) && ctx.with(Binding::To, site, |ctx| condition.eval(ctx))
    }

    #[inline(never)]
    fn through_region(&self, ctx: &mut Ctx, region: &Region) -> bool {
        let mut pivots = region.eval(ctx);
        if let Members::Listed(_) = self.members {
            let components = self.components(ctx, OFF);
            ctx.spend(pivots.len() * components.len() / 8);
            pivots.retain(|pivot| components.contains(&ctx.piece(self.space, pivot).what.into()));
        }
        // The first site that fails the condition ends the search, as in Ludii.
        for pivot in pivots.iter() {
            if !ctx.spend(8) || !self.admits(ctx, pivot) {
                break;
            }
            if self.may_run_through(ctx, pivot) && self.runs_through(ctx, pivot) {
                return true;
            }
        }
        false
    }

    /// The quick test, which nearly every move of a game of lines fails.
    #[inline(always)]
    fn may_run_through(&self, ctx: &Ctx, pivot: i32) -> bool {
        let what = ctx.piece(self.space, pivot).what;
        match (&self.screen, &self.members) {
            (Some(screen), Members::Alike) if what != 0 => {
                screen.passes(pivot, ctx.state.pieces.topped_by(self.space, what.into()))
            }
            _ => self.space.is_on_board(pivot),
        }
    }

    #[inline(never)]
    fn runs_through(&self, ctx: &mut Ctx, pivot: i32) -> bool {
        if self.trusts_screen && ctx.piece(self.space, pivot).what != 0 {
            return true;
        }
        let (components, wanted) = ctx.with(Binding::To, pivot, |ctx| (self.components(ctx, pivot), self.wanted(ctx)));
        let (what, visible) = (i32::from(ctx.piece(self.space, pivot).what), ctx.affirms(&self.is_visible));
        if !components.contains(&what) || (visible && is_covered(ctx, self.space, pivot as u32)) {
            return false;
        }
        let variety = self.variety.as_ref().map_or(1, |variety| variety.eval(ctx));
        let (contiguous, both_ways) = (ctx.allows(&self.contiguous), ctx.allows(&self.use_opposites));
        ctx.board().lines(self.space.site_type, pivot as u32, self.direction).any(|line| {
            let (mut count, mut kinds): (i32, Values) = (1, smallvec![what]);
            for arm in [Some(line.sites), line.opposite.filter(|_| both_ways)].into_iter().flatten() {
                for step in arm.windows(2) {
                    let site = step[1] as i32;
                    let what = i32::from(ctx.piece(self.space, site).what);
                    if !ctx.spend(2 + components.len() / 4)
                        || visible && (is_covered(ctx, self.space, step[1]) || is_cut(ctx, self.space, step))
                    {
                        break;
                    }
                    if components.contains(&what) && self.admits(ctx, site) {
                        count += 1;
                        kinds.extend((!kinds.contains(&what)).then_some(what));
                    } else if contiguous {
                        break;
                    }
                }
            }
            wanted.is_met_by(count) && kinds.len() as i32 >= variety
        })
    }

    #[inline(never)]
    fn among_stacks(&self, ctx: &mut Ctx) -> bool {
        let pivot = self.through.eval(ctx);
        if !self.space.is_on_board(pivot) {
            return false;
        }
        let (components, wanted) = (self.components(ctx, pivot), self.wanted(ctx));
        if wanted.length == 1 {
            return true;
        }
        if ctx.affirms(&self.by_level) {
            return self.across_levels(ctx, pivot as u32, &components, wanted);
        }
        let (top_only, counts) = (ctx.affirms(&self.top), |piece: &Piece| components.contains(&piece.what.into()));
        let holds = |ctx: &Ctx, site: u32| {
            let stack = ctx.state.pieces.stack(self.space.board_slot(site));
            let is_paid = ctx.spend((1 + stack.len()) * (1 + components.len() / 8));
            is_paid && if top_only { counts(stack.last().unwrap_or(&Piece::NONE)) } else { stack.iter().any(counts) }
        };
        holds(ctx, pivot as u32)
            && ctx.board().lines(self.space.site_type, pivot as u32, self.direction).any(|line| {
                let mut run = |arm: &[u32]| {
                    arm[1..].iter().take_while(|&&site| holds(ctx, site) && self.admits(ctx, site as i32)).count()
                        as i32
                };
                wanted.is_met_by(1 + run(line.sites) + line.opposite.map_or(0, run))
            })
    }

    /// Looks for a line through the top piece of a stack, as in Connect Four.
    fn across_levels(&self, ctx: &Ctx, pivot: u32, components: &[i32], wanted: Wanted) -> bool {
        let stack = |site: u32| ctx.state.pieces.stack(self.space.board_slot(site));
        let counts = |piece: &Piece| {
            ctx.spend(1 + components.len() / 8)
                && match *components {
                    [only] => i32::from(piece.what) == only,
                    _ => components.contains(&piece.what.into()),
                }
        };
        let Some((_, below)) = stack(pivot).split_last() else { return false };
        if 1 + below.iter().rev().take_while(|piece| counts(piece)).count() as i32 >= wanted.length {
            return true;
        }
        let (level, is_member) = (below.len(), counts(&stack(pivot)[below.len()]));
        // How far members follow each other along an arm: level, rising and falling.
        let runs = |arm: &[u32]| {
            let (mut runs, mut distance) = ([0; 3], 0);
            while let Some(&site) = arm.get(distance + 1).filter(|_| runs.contains(&distance)) {
                let (pieces, levels) = (stack(site), [level, level + distance + 1, level.wrapping_sub(distance + 1)]);
                for (run, level) in runs.iter_mut().zip(levels) {
                    *run += usize::from(*run == distance && pieces.get(level).is_some_and(counts));
                }
                distance += 1;
            }
            runs.map(|run| run as i32)
        };
        ctx.board().lines(self.space.site_type, pivot, self.direction).any(|line| {
            let ahead = if is_member { runs(line.sites).map(|run| run + 1) } else { [0; 3] };
            let [flat, rising, falling] = runs(line.opposite.unwrap_or_default());
            ahead.into_iter().zip([flat, falling, rising]).any(|(ahead, behind)| wanted.is_met_by(ahead + behind))
        })
    }
}

/// Whether a piece lies straight above a site of a pyramid.
pub(crate) fn is_covered(ctx: &Ctx, space: Space, site: u32) -> bool {
    let place = |site| {
        let centre = ctx.board().centre(space.site_type, site);
        (centre.x, centre.y)
    };
    ctx.spend(space.len())
        && (site + 1..space.len() as u32)
            .any(|above| ctx.piece(space, above as i32).what != 0 && place(above) == place(site))
}

/// Whether the pieces that rest on both sites of a step hide the link between them.
fn is_cut(ctx: &Ctx, space: Space, step: &[u32]) -> bool {
    let above = |site| ctx.board().steps(space.site_type, site, Direction::Upward);
    let mut shared = above(step[0]).iter().filter(|site| above(step[1]).contains(site)).peekable();
    shared.peek().is_some() && shared.all(|&site| ctx.piece(space, site as i32).what != 0)
}
