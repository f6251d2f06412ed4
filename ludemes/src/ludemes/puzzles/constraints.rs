//! Conditions on the values of a puzzle. Each holds for as long as the missing values could still make it hold.

use super::grid::{Grid, Puzzle};
use crate::prelude::*;

keywords! {
    enum EachHint = "hints" { Hint }
}

ludemes!(
    /// Whether no value is twice in a region, or in any one group of the equipment's regions.
    ///
    /// Values that are excepted may repeat. 0 is not allowed at all unless it is excepted.
    #[ludeme("all Different", example = "(all Different (sites Top) except:0)")]
    fn all_different(
        b: &mut Builder,
        _site_type: Option<SiteType>,
        sites: Option<Region>,
        #[named] except: Option<i32>,
        #[named] excepts: Option<Vec<i32>>,
    ) -> Built<Bool> {
        let excepted: SiteSet = excepts.into_iter().flatten().chain(except).collect();
        in_every_group(b, sites, None, move |ctx, grid, sites| {
            let mut seen = SiteSet::new();
            sites
                .iter()
                .filter_map(|site| grid.value(ctx, site))
                .all(|value| excepted.contains(value) || (value != 0 && seen.insert(value)))
        })
    }

    /// Whether the values in a region add up to a number, or those in each group of the equipment's regions.
    ///
    /// A name picks the regions whose names contain it. In a group of `HintRegions`, `(hint)` is its hint.
    #[ludeme("is Sum", example = "(is Sum (sites Top) 15)")]
    fn is_sum(
        b: &mut Builder,
        _site_type: Option<SiteType>,
        sites: Option<Region>,
        name: Option<Text>,
        sum: Int,
    ) -> Built<Bool> {
        in_every_group(b, sites, name, move |ctx, grid, sites| may_total(ctx, grid, sites, &sum, |value| value))
    }

    /// Whether a value, by default 1, is in a region a number of times.
    #[ludeme("is Count", example = "(is Count (sites Top) of:1 3)")]
    fn is_count(
        b: &mut Builder,
        _site_type: Option<SiteType>,
        sites: Region,
        #[named] of: Option<Int>,
        times: Int,
    ) -> Built<Bool> {
        in_every_group(b, Some(sites), None, move |ctx, grid, sites| {
            let counted = of.as_ref().map_or(1, |of| of.eval(ctx));
            may_total(ctx, grid, sites, &times, |value| (value == counted).into())
        })
    }

    /// Whether, within each of the equipment's families of regions, no two complete groups hold the same values in order.
    #[ludeme("is Unique", example = "(is Unique)")]
    fn is_unique(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Bool> {
        let (grid, groups) = (Grid::of(b)?, groups(b, None, None)?);
        Ok(b.boolean(move |ctx| {
            if !ctx.spend(groups.len().pow(2) * (1 + grid.space.words().len())) {
                return false;
            }
            let groups: Vec<SiteSet> = groups.iter().map(|group| group.0.eval(ctx)).collect();
            let complete = groups.iter().filter_map(|sites| {
                Some((sites, sites.iter().map(|site| grid.value(ctx, site)).collect::<Option<Values>>()?))
            });
            let complete: Vec<_> = complete.collect();
            // Groups of one family are disjoint, whereas a row and a column share a site.
            let are_twins = |[first, second]: [&(&SiteSet, Values); 2]| {
                first.1 == second.1 && !first.0.intersects(second.0.words())
            };
            !complete
                .iter()
                .enumerate()
                .any(|(index, first)| complete[..index].iter().any(|second| are_twins([first, second])))
        }))
    }

    /// Whether a constraint holds for every site `(from)` of a type, or for every `Hint`.
    ///
    /// For a hint, `(from)` and `(to)` are its first two sites, `(hint)` its number and `(sites Hint)` all its sites.
    /// In a puzzle, `(< (from) (to))` compares the values on the two sites.
    #[ludeme("forAll", example = "(forAll Hint (< (from) (to)))")]
    fn for_all(b: &mut Builder, over: Either<SiteType, EachHint>, constraint: Bool) -> Built<Bool> {
        let grid = Grid::of(b)?;
        b.shared::<Puzzle>().unknowns = grid.space.board_sites();
        Ok(match over {
            Either::First(site_type) => {
                let sites = b.board().count(site_type);
                b.boolean(move |ctx| {
                    ctx.burn(sites, constraint.span)
                        && (0..sites as i32).all(|site| ctx.with(Binding::From, site, |ctx| constraint.eval(ctx)))
                })
            }
            Either::Second(EachHint::Hint) => b.boolean(move |ctx| {
                let (hints, outer) = (ctx.game.hints(), (ctx.bound, std::mem::take(&mut ctx.bound_region)));
                let holds = hints.iter().all(|hint| {
                    let site = |nth: usize| hint.sites.get(nth).copied().unwrap_or(OFF);
                    (ctx.bound[Binding::From], ctx.bound[Binding::To]) = (site(0), site(1));
                    (ctx.bound[Binding::Hint], ctx.bound_region) =
                        (hint.value.unwrap_or(OFF), hint.sites.iter().copied().collect());
                    ctx.charge(8 + hint.sites.len() + ctx.bound_region.cost(), &constraint.span) && constraint.eval(ctx)
                });
                (ctx.bound, ctx.bound_region) = outer;
                holds
            }),
        })
    }
);

/// A group of sites, and the number of the hint that is about exactly those.
struct Group(Region, Option<i32>);

/// The given region, or else the groups of the declared ones. Their sites become unknowns of the puzzle.
fn groups(b: &mut Builder, given: Option<Region>, name: Option<Text>) -> Built<Vec<Group>> {
    let mut regions: Vec<Region> = given.into_iter().collect();
    let is_declared = regions.is_empty();
    for index in (0..b.regions.len()).filter(|_| is_declared) {
        if name.as_ref().is_none_or(|name| b.regions[index].name.contains(&**name)) {
            regions.extend(b.declared_region(index)?);
        }
    }
    if regions.is_empty() {
        return b.fail(format!("`{}` needs a region, or `(regions …)` in the equipment", b.name()));
    }
    let (board, puzzle) = (Grid::of(b)?.space.board_sites(), b.shared::<Puzzle>());
    regions.iter().for_each(|region| puzzle.unknowns.unite(region.fixed().unwrap_or(&board).words()));
    b.afford((1 + regions.len()) * b.game.hints().len() * (8 + board.words().len()))?;
    let hinted: Vec<(SiteSet, Option<i32>)> =
        b.game.hints().iter().map(|hint| (hint.sites.iter().copied().collect(), hint.value)).collect();
    let hint_of = |region: &Region| hinted.iter().find(|hint| is_declared && region.fixed() == Some(&hint.0))?.1;
    Ok(regions.into_iter().map(|region| (hint_of(&region), region)).map(|(hint, region)| Group(region, hint)).collect())
}

fn in_every_group(
    b: &mut Builder,
    given: Option<Region>,
    name: Option<Text>,
    holds: impl Fn(&mut Ctx, Grid, &SiteSet) -> bool + Send + Sync + 'static,
) -> Built<Bool> {
    let (grid, groups) = (Grid::of(b)?, groups(b, given, name)?);
    Ok(b.boolean(move |ctx| {
        groups.iter().all(|Group(region, hint)| {
            let sites = region.eval(ctx);
            ctx.with(Binding::Hint, hint.unwrap_or(ctx.bound[Binding::Hint]), |ctx| holds(ctx, grid, &sites))
        })
    }))
}

/// Whether the weights of some values make a total, or fall short of it only while values are missing.
fn may_total(ctx: &mut Ctx, grid: Grid, sites: &SiteSet, total: &Int, weight: impl Fn(i32) -> i32) -> bool {
    let total = total.eval(ctx);
    let sum: i32 = sites.iter().filter_map(|site| grid.value(ctx, site)).map(weight).sum();
    sum == total || (sum < total && sites.iter().any(|site| grid.value(ctx, site).is_none()))
}

/// In a puzzle, the comparison of two bound sites by their values. It holds while either has none.
pub(crate) fn compare_values(b: &mut Builder, comparison: Comparison, sides: [&Int; 2]) -> Option<Bool> {
    let is_site = |side: &&Int| side.is(Binding::From) || side.is(Binding::To);
    let (grid, sides) = (b.shared::<Puzzle>().grid.filter(|_| sides.iter().all(is_site))?, sides.map(Int::clone));
    Some(b.boolean(move |ctx| {
        let [left, right] = sides.each_ref().map(|side| side.eval(ctx));
        grid.value(ctx, left).zip(grid.value(ctx, right)).is_none_or(|(left, right)| comparison.holds(left, right))
    }))
}

/// In a puzzle, whether any line has `length` equal values in a row.
pub(crate) fn line_of_values(b: &mut Builder, length: &Int, direction: Option<Direction>) -> Option<Bool> {
    let (grid, length) = (b.shared::<Puzzle>().grid?, length.clone());
    let lines = super::grid::lines(b, grid.space.site_type, direction.unwrap_or(Direction::Adjacent));
    b.costs(lines.iter().map(|line| line.cost() + line.len()).sum());
    Some(b.boolean(move |ctx| {
        let length = length.eval(ctx) as usize;
        lines.iter().any(|line| {
            let values: SmallVec<[Option<i32>; 16]> = line.iter().map(|site| grid.value(ctx, site)).collect();
            values.chunk_by(|first, second| first == second).any(|run| run[0].is_some() && run.len() >= length)
        })
    }))
}
