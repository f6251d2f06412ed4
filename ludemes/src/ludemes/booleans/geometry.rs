//! Conditions on how sites lie to each other.

use ludii_engine::site_set::Bits;

use crate::ludemes::regions::site_table::SiteTable;
use crate::ludemes::regions::walks::pattern;
use crate::prelude::*;

ludemes!(
    /// Whether a site has a neighbour under a relation that is a given site, or is in a region.
    ///
    /// Edges are related if they share a vertex, but never diagonally.
    #[ludeme("is Related", example = "(is Related Diagonal 0 9)")]
    fn is_related(
        b: &mut Builder,
        relation: Relation,
        site_type: Option<SiteType>,
        site: Int,
        others: Sites,
    ) -> Built<Bool> {
        let site_type = b.site_type(site_type);
        let related = SiteTable::shared(b, ("related", site_type, [].into(), relation as i32), move |board, site| {
            let at_ends = |&end: &u32| board.incident(SiteType::Vertex, end, site_type);
            match (site_type, relation) {
                (SiteType::Edge, Relation::Diagonal | Relation::OffDiagonal) => SiteSet::new(),
                (SiteType::Edge, _) => board
                    .incident(site_type, site, SiteType::Vertex)
                    .iter()
                    .flat_map(at_ends)
                    .map(|&edge| edge as i32)
                    .collect(),
                _ => board.neighbours(site_type, site, relation).into(),
            }
        });
        Ok(b.pure(move |c| {
            let (others, site) = (others.lower(c), site.lower(c));
            match site_type {
                // Where cells overlap, adjacency can be one-way, and it is the others' that counts.
                SiteType::Cell => c.any_site(others, false, |other| c.contains(related.at(c, other), site)),
                _ => c.overlap(related.at(c, site), others),
            }
        }))
    }

    /// Whether two edges cross.
    #[ludeme("is Crossing", example = "(is Crossing 0 1)")]
    fn is_crossing(b: &mut Builder, first: Int, second: Int) -> Built<Bool> {
        Ok(b.computed(Effects::Pure, [first, second], |ctx, [first, second]| {
            ctx.board().edges_cross(first as u32, second as u32)
        }))
    }

    /// Whether a vertex of a pyramid, by default `(to)`, is on the ground or has a piece on each vertex below it.
    #[ludeme("is Flat", example = "(is Flat 0)")]
    fn is_flat(b: &mut Builder, site: Option<Int>) -> Built<Bool> {
        let (space, site) = (b.space(Some(SiteType::Vertex)), site.unwrap_or_else(|| b.bound(Binding::To)));
        Ok(b.computed(Effects::Reads, [site], move |ctx, [site]| {
            let board = ctx.board();
            let mut below = board.steps(SiteType::Vertex, site as u32, Direction::Downward).iter();
            space.is_on_board(site)
                && (board.layer(SiteType::Vertex, site as u32) == 0
                    || below.all(|&support| ctx.piece(space, support as i32).what != 0))
        }))
    }

    /// Whether a walk from a site, by default where the last move ended, finds like pieces all the way.
    ///
    /// It may set out in any orthogonal direction. With `what:` or `whats:` it has to find those pieces, in rotation.
    #[ludeme("is Pattern", example = "(is Pattern {F R F R F})")]
    fn is_pattern(
        b: &mut Builder,
        walk: Vec<Turtle>,
        site_type: Option<SiteType>,
        #[named] from: Option<Int>,
        #[named] what: Option<Int>,
        #[named] whats: Option<Vec<Int>>,
    ) -> Built<Bool> {
        let whats: Vec<Int> = match (what, whats) {
            (None, None) => Vec::new(),
            (what, whats) => b.one_of(what.map(|what| vec![what]), whats, "`what:` and `whats:`")?,
        };
        let (space, from) = (b.space(site_type), from.unwrap_or_else(|| b.last_to()));
        let (may_be_empty, sites) = (!whats.is_empty(), pattern(b, &walk, space, from, whats));
        Ok(b.reading(move |c| {
            let first = c.first(sites.lower(c));
            c.and(c.ge(first, 0), c.or(may_be_empty, c.has_piece(space, first)))
        }))
    }

    /// Whether, of two sites other than `at:` that meet a condition each as `(site)`, the one with the higher number
    /// lies at such an angle from due south of the other. The first condition is for the lower number.
    ///
    /// As in Ludii, the angle is measured the short way round, so that none is reflex.
    #[ludeme(
        "is Acute",
        "is Right",
        "is Obtuse",
        "is Reflex",
        example = "(is Right at:0 (is Empty (site)) (is Empty (site)))"
    )]
    fn is_angle(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        first: Bool,
        second: Bool,
    ) -> Built<Bool> {
        let fits: fn(f64, f64) -> bool = match b.name() {
            "is Acute" => |from_y, to_y| to_y < from_y,
            "is Right" => |from_y, to_y| to_y == from_y,
            "is Obtuse" => |from_y, to_y| to_y > from_y,
            _ => |_, _| false,
        };
        let space = b.space(site_type);
        Ok(b.pure(move |c| {
            let at = at.lower(c);
            let sites = c.without(c.whole_board(space), c.single(at));
            let sets = [&first, &second].map(|condition| c.meeting(sites, Binding::Site, Some(condition)));
            c.intrinsic_on_sets("is_angle", Effects::Pure, ([at], &sets), move |ctx, [at], sets| {
                let (starts, ends) = sets.split_at(sets.len() / 2);
                let y = |site: i32| ctx.board().centre(space.site_type, site as u32).y;
                let has_end = |start| Bits::new(ends).any(|end| end > start && fits(y(start), y(end)));
                space.is_on_board(at)
                    && ctx.spend(space.len() + 4 * Bits::new(starts).count() * Bits::new(ends).count())
                    && Bits::new(starts).any(has_end)
            })
        }))
    }
);
