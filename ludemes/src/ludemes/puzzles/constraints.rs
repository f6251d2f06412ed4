//! Conditions on the values of a puzzle. Each holds for as long as the missing values could still make it hold.

use ludii_engine::site_set::Bits;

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
        let excepted = Arc::new(excepted);
        in_every_group(b, sites, None, move |c, grid, sites| {
            let excepted = Arc::clone(&excepted);
            c.intrinsic_on_sets("all_different", Effects::Reads, ([], &[sites]), move |ctx, [], sites| {
                let mut seen = SiteSet::new();
                let mut values =
                    Bits::new(sites).take_while(|_| ctx.spend(2)).filter_map(|site| grid.value_in(ctx, site));
                values.all(|value| excepted.contains(value) || (value != 0 && seen.insert(value)))
            })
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
        in_every_group(b, sites, name, move |c, grid, sites| may_total(c, grid, sites, &sum, |value| value))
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
        in_every_group(b, Some(sites), None, move |c, grid, sites| {
            let counted = c.int_or(&of, 1);
            may_total(c, grid, sites, &times, |value| c.to_int(c.eq(value, counted)))
        })
    }

    /// Whether, within each of the equipment's families of regions, no two complete groups hold the same values in order.
    #[ludeme("is Unique", example = "(is Unique)")]
    fn is_unique(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Bool> {
        let (grid, groups) = (Grid::of(b)?, groups(b, None, None)?);
        b.afford(64 * groups.len() * grid.space.words().len())?;
        Ok(b.reading(move |c| {
            let (sets, width): (Vec<_>, _) = (groups.iter().map(|group| group.0.lower(c)).collect(), c.width());
            c.intrinsic_on_sets("are_unique", Effects::Reads, ([], &sets), move |ctx, [], sets| {
                ctx.spend(sets.len() * (1 + sets.len() / width)) && are_unique(ctx, grid, sets.chunks(width))
            })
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
        if let Either::First(site_type) = over {
            let sites = b.board().count(site_type);
            return Ok(
                b.reading(move |c| all_below(c, sites, |site| c.with(Binding::From, site, || constraint.lower(c))))
            );
        }
        let (hints, count) = (b.game.hints(), b.game.hints().len());
        let sites = |nth: usize| int_table(hints.iter().map(|hint| hint.sites.get(nth).copied().unwrap_or(OFF)), OFF);
        let values = int_table(hints.iter().map(|hint| hint.value.unwrap_or(OFF)), OFF);
        let sets = set_table(b.site_sets::<Vec<_>>(hints.iter().map(|hint| hint.sites.iter().copied().collect())));
        let tables = [sites(0), sites(1), values, sets];
        Ok(b.reading(move |c| {
            all_below(c, count, |hint| {
                let [from, to, value, sites] = tables.each_ref().map(|table| c.lookup(table, hint));
                let holds = || c.with(Binding::Hint, value, || c.with(Binding::Region, sites, || constraint.lower(c)));
                c.with(Binding::From, from, || c.with(Binding::To, to, holds))
            })
        }))
    }
);

/// Whether a condition holds for each number below `end`. They are tried in rising order.
fn all_below(c: &Code, end: usize, holds: impl FnOnce(Value) -> Value) -> Value {
    let all = c.local(true);
    c.count_up(0.into(), (end as i32 - 1).into(), |number| {
        c.set(all, holds(number));
        c.get(all)
    });
    c.get(all)
}

/// Whether no two complete groups of a family are equal. Those are disjoint, whereas a row and a column share a site.
fn are_unique<'a>(ctx: &Ctx, grid: Grid, groups: impl Iterator<Item = &'a [u64]>) -> bool {
    let values = |sites| Bits::new(sites).map(|site| grid.value_in(ctx, site)).collect::<Option<Values>>();
    let complete: Vec<_> = groups.filter_map(|sites| Some((SiteSet::from_words(sites), values(sites)?))).collect();
    complete.iter().enumerate().all(|(index, (sites, values))| {
        complete[..index].iter().all(|(others, theirs)| values != theirs || sites.intersects(others.words()))
    })
}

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
    holds: impl Fn(&Code, Grid, Value) -> Value + Send + Sync + 'static,
) -> Built<Bool> {
    let (grid, groups) = (Grid::of(b)?, groups(b, given, name)?);
    // The groups that are known before play share one loop.
    let known = groups.iter().map(|group| group.0.fixed().cloned()).collect::<Option<Vec<_>>>();
    let tables = known.map(|sets| {
        let hints = |part: fn(Option<i32>) -> i32| int_table(groups.iter().map(|group| part(group.1)), 0);
        (set_table(b.site_sets::<Vec<_>>(sets)), hints(|hint| hint.is_some().into()), hints(|hint| hint.unwrap_or(0)))
    });
    Ok(b.reading(move |c| {
        let outer = c.bound(Binding::Hint);
        let holds_for = |sites, hint: Value| c.with(Binding::Hint, hint, || holds(c, grid, sites));
        let Some((sets, is_hinted, hints)) = &tables else {
            return groups.iter().fold(true.into(), |all, Group(region, hint)| {
                c.and_then(all, || holds_for(region.lower(c), hint.map_or(outer, Value::Int)))
            });
        };
        all_below(c, groups.len(), |index| {
            let hint = c.select(c.ne(c.lookup(is_hinted, index), 0), c.lookup(hints, index), outer);
            holds_for(c.lookup(sets, index), hint)
        })
    }))
}

/// Whether the weights of some values make a total, or fall short of it only while values are missing.
fn may_total(c: &Code, grid: Grid, sites: Value, total: &Int, weight: impl Fn(Value) -> Value) -> Value {
    let (total, sum, is_complete) = (total.lower(c), c.local(0), c.local(true));
    c.each(c.place(), sites, false, |site| {
        let (has_value, value) = grid.value(c, site);
        c.set(sum, c.add(c.get(sum), c.select(has_value, weight(value), 0)));
        c.set(is_complete, c.and(c.get(is_complete), has_value));
    });
    c.or(c.eq(c.get(sum), total), c.without(c.lt(c.get(sum), total), c.get(is_complete)))
}

/// In a puzzle, the comparison of two bound sites by their values. It holds while either has none.
pub(crate) fn compare_values(b: &mut Builder, comparison: Comparison, sides: [&Int; 2]) -> Option<Bool> {
    let is_site = |side: &&Int| side.is(Binding::From) || side.is(Binding::To);
    let (grid, sides) = (b.shared::<Puzzle>().grid.filter(|_| sides.iter().all(is_site))?, sides.map(Int::clone));
    Some(b.reading(move |c| {
        let [(has_left, left), (has_right, right)] = sides.each_ref().map(|side| grid.value(c, side.lower(c)));
        c.or(c.not(c.and(has_left, has_right)), comparison.lower(c, left, right))
    }))
}

/// In a puzzle, whether any line has `length` equal values in a row.
pub(crate) fn line_of_values(b: &mut Builder, length: &Int, direction: Option<Direction>) -> Option<Bool> {
    let (grid, length) = (b.shared::<Puzzle>().grid?, length.clone());
    let lines = super::grid::lines(b, grid.space.site_type, direction.unwrap_or(Direction::Adjacent));
    Some(b.computed(Effects::Reads, [length], move |ctx, [length]| {
        lines.iter().take_while(|line| ctx.spend(line.cost() + line.len())).any(|line| {
            let values: SmallVec<[Option<i32>; 16]> = line.iter().map(|site| grid.value_in(ctx, site)).collect();
            values.chunk_by(|first, second| first == second).any(|run| run[0].is_some() && run.len() >= length as usize)
        })
    }))
}
