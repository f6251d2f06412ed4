//! The values, hints and groups of a puzzle.

use std::ops::RangeInclusive;

use crate::equipment::Component;
use crate::equipment::hint::Hint;
use crate::game::StartRule;
use crate::ludemes::equipment::items::{Item, Stage};
use crate::ludemes::equipment::pieces::add_component;
use crate::ludemes::regions::sets::bound_sites;
use crate::prelude::*;

const MAX_VALUE: i32 = 255;
/// The state of a value that the puzzle gives, which the player cannot change.
pub(super) const GIVEN: u16 = 1;

/// The values that the sites of one type may take.
pub(crate) struct Domain(SiteType, RangeInclusive<i32>);

class!(Domain = "values");

class!(Hint = "hint");

/// Reads and writes the values of a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(super) space: Space,
    pub(super) least: i32,
    pub(super) most: i32,
    /// 1 while sites without a value are read as 0, to see whether the puzzle is solved as it stands.
    pub(super) is_closed: Var,
}

/// What the ludemes of a puzzle share while they are compiled.
#[derive(Default)]
pub(crate) struct Puzzle {
    pub(crate) grid: Option<Grid>,
    /// The sites that some constraint is about.
    pub(super) unknowns: SiteSet,
    pub(super) constraints: Option<Arc<[Bool]>>,
}

impl Grid {
    pub(super) fn of(b: &mut Builder) -> Built<Self> {
        let grid = b.shared::<Puzzle>().grid;
        grid.map_or_else(|| b.fail(format!("`{}` belongs in a puzzle, whose board has `(values …)`", b.name())), Ok)
    }

    /// Whether a site has a value, and that value or else 0.
    pub(super) fn value(self, c: &Code, site: Value) -> (Value, Value) {
        let [what, count] = [Field::What, Field::Count].map(|field| c.field(field, self.space, site));
        (c.or(c.ne(what, 0), c.eq(c.variable(self.is_closed), 1)), c.mul(what, count))
    }

    /// Like [`Self::value`], for Rust code.
    pub(super) fn value_in(self, ctx: &Ctx, site: i32) -> Option<i32> {
        let Piece { what, count, .. } = ctx.piece(self.space, site);
        (what != 0 || ctx.state.get(self.is_closed) == 1).then(|| i32::from(what) * i32::from(count))
    }

    pub(super) fn piece(self, value: i32, state: u16) -> Piece {
        let what = if value == 0 { self.most + 1 } else { value };
        Piece { what: what as u16, who: 1, count: (value != 0).into(), state, ..Piece::NONE }
    }
}

ludemes!(
    /// Makes the board a puzzle's, and gives the values that the sites that are played on may take.
    #[ludeme("values", example = "(values Cell (range 1 9))")]
    fn values(b: &mut Builder, site_type: SiteType, range: Range) -> Built<Domain> {
        let (least, most) = b.known(b.all_reads(), b.span(), |ctx| range.eval(ctx))?;
        if !(0..=most).contains(&least) || most > MAX_VALUE {
            return b.fail(format!("the values of a puzzle lie between 0 and {MAX_VALUE}"));
        }
        Ok(Domain(site_type, least..=most))
    }

    /// The clues of a puzzle, on cells unless another type of site is given.
    #[ludeme("hints", example = "(hints {(hint {0 1} 3) (hint 8 2)})")]
    fn hints(b: &mut Builder, _name: Option<Text>, hints: Vec<Hint>, site_type: Option<SiteType>) -> Built<Item> {
        let site_type = site_type.unwrap_or(SiteType::Cell);
        Ok(Item::new(b, Stage::Maps, move |b| {
            for hint in hints {
                if let Some(site) = hint.sites.iter().find(|&&site| site as usize >= b.board().count(site_type)) {
                    return b.fail(format!("a hint is about site {site}, which is off the board"));
                }
                let labels =
                    hint.sites.iter().map(|&site| b.board().label(site_type, site as u32).to_owned()).collect();
                let centres = hint.sites.iter().map(|&site| b.board().centre(site_type, site as u32)).collect();
                b.game.equipment.hints.push(Hint { labels, centres, site_type, ..hint });
            }
            Ok(())
        }))
    }

    /// A clue about a site or a group of sites, with or without a number.
    #[ludeme("hint", example = "(hint {0 1} 3)")]
    fn clue(_: &mut Builder, sites: OneOrMany<i32>, value: Option<i32>) -> Built<Hint> {
        Ok(Hint { labels: Vec::new(), centres: Vec::new(), value, site_type: SiteType::Cell, sites: sites.0 })
    }

    /// The number of the hint being tested or, with `at:`, of the hint that begins on a site, or `Off`.
    #[ludeme("hint", example = "(hint Cell at:0)")]
    fn hint(b: &mut Builder, site_type: Option<SiteType>, #[named] at: Option<Int>) -> Built<Int> {
        let Some(at) = at else { return Ok(b.bound(Binding::Hint)) };
        let site_type = b.site_type(site_type);
        b.afford(b.board().count(site_type) * (4 + b.game.hints().len()))?;
        let begins_on =
            |site| b.game.hints().iter().find(|hint| hint.site_type == site_type && hint.sites.first() == Some(&site));
        let numbers = (0..b.board().count(site_type) as i32)
            .map(|site| begins_on(site).and_then(|hint| hint.value).unwrap_or(OFF));
        let numbers = int_table(numbers, OFF);
        Ok(b.lookup(numbers, at))
    }

    /// The sites of the hint being tested.
    #[ludeme("sites Hint", example = "(sites Hint)")]
    fn sites_hint(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Region> {
        bound_sites(b)
    }

    /// The values that a puzzle gives, as pairs of a site and its value.
    #[ludeme("set", example = "(set {{0 1} {8 2}})")]
    fn set_givens(b: &mut Builder, _site_type: Option<SiteType>, givens: Vec<Vec<i32>>) -> Built<StartRule> {
        let (grid, mut pieces) = (Grid::of(b)?, Vec::new());
        for given in givens {
            match given[..] {
                [site, value] if grid.space.is_on_board(site) && (0..=grid.most).contains(&value) => {
                    pieces.push((grid.space.board_slot(site as u32), grid.piece(value, GIVEN)));
                }
                _ => return b.fail(format!("{given:?} is not a site of the board and a value up to {}", grid.most)),
            }
        }
        Ok(StartRule(Arc::new(move |ctx| pieces.iter().for_each(|&(slot, piece)| ctx.state.put(slot, piece)))))
    }
);

/// Makes the pieces for the values of the sites that are played on. It runs before any other piece is made.
pub(crate) fn install(b: &mut Builder, domains: &[Domain]) -> Built<()> {
    let Some(Domain(_, values)) = domains.iter().find(|domain| domain.0 == b.site_type(None)).or(domains.first())
    else {
        return Ok(());
    };
    for value in (1..=*values.end()).chain([0]) {
        add_component(
            b,
            Component {
                name: value.to_string().into(),
                kind: value.to_string().into(),
                owner: 1,
                ..Component::default()
            },
        )?;
    }
    let grid = Grid {
        space: b.space(None),
        least: *values.start(),
        most: *values.end(),
        is_closed: b.variable("puzzle closed", 0),
    };
    b.shared::<Puzzle>().grid = Some(grid);
    Ok(())
}

/// The square blocks of a square board, as many as each has sites.
pub(crate) fn blocks(b: &Builder, site_type: SiteType) -> Vec<SiteSet> {
    let board = b.board();
    let side = board.count(site_type).isqrt().isqrt() as i32;
    let block_of = |site: i32| (board.row(site_type, site as u32) / side, board.column(site_type, site as u32) / side);
    let sites = || 0..board.count(site_type) as i32;
    (0..side * side)
        .take_while(|_| b.spend(4 * board.count(site_type)))
        .map(|block| sites().filter(|&site| block_of(site) == (block / side, block % side)).collect())
        .collect()
}

/// Every straight line across the board in some directions, once.
pub(crate) fn lines(b: &Builder, site_type: SiteType, direction: Direction) -> Vec<SiteSet> {
    let board = b.board();
    b.spend(8 * board.count(site_type));
    let from_an_end = (0..board.count(site_type) as u32).flat_map(|site| board.lines(site_type, site, direction));
    let whole = from_an_end.filter(|line| line.opposite.is_none() && line.sites.first() < line.sites.last());
    b.site_sets(whole.map(|line| line.sites.into()))
}
