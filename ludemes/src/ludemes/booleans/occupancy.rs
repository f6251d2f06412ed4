//! Conditions on what stands where.

use ludii_engine::site_set::has_bit;

use crate::eval::boolean::BoolForm;
use crate::ludemes::ints::contents::level_of;
use crate::ludemes::ints::counts::owners_or;
use crate::ludemes::ints::selection::Selection;
use crate::prelude::*;

ludemes!(
    /// Whether a site exists and holds nothing.
    #[ludeme("is Empty", example = "(is Empty 0)")]
    fn is_empty(b: &mut Builder, site_type: Option<SiteType>, site: Int) -> Built<Bool> {
        let space = b.space(site_type);
        let is_empty: Bool = b.reading(move |c| {
            let site = site.lower(c);
            c.without(c.exists(space, site), c.is_filled(space, site))
        });
        Ok(is_empty.of_form(BoolForm { asks_about_emptiness: true, ..BoolForm::default() }))
    }

    /// Whether a site holds a piece.
    #[ludeme("is Occupied", example = "(is Occupied 0)")]
    fn is_occupied(b: &mut Builder, site_type: Option<SiteType>, site: Int) -> Built<Bool> {
        let space = b.space(site_type);
        Ok(b.reading(move |c| c.has_piece(space, site.lower(c))))
    }

    /// Whether the board has no empty site.
    #[ludeme("is Full", example = "(is Full)")]
    fn is_full(b: &mut Builder) -> Built<Bool> {
        let space = b.space(None);
        Ok(b.reading(move |c| c.is_empty(c.vacant(space))))
    }

    /// Whether an owner, by default anybody, has no piece on the board or in a hand, at any level of a stack.
    ///
    /// A name limits it to the pieces whose names contain it, and `in:` to a region.
    #[ludeme("no Pieces", example = r#"(no Pieces Next "King")"#)]
    fn no_pieces(
        b: &mut Builder,
        site_type: Option<SiteType>,
        role: Option<Role>,
        #[named] of: Option<Int>,
        name: Option<Text>,
        #[named] r#in: Option<Region>,
    ) -> Built<Bool> {
        let who = owners_or(b, role, of, Role::All)?;
        let is_anything = who.role == Some(Role::All) && name.is_none();
        let pieces = Selection::new(b, site_type, who, name);
        let space = pieces.space;
        // The sites of hands are cells.
        let leaves_hands_out = site_type.is_some_and(|site_type| site_type != SiteType::Cell);
        let region = r#in.or_else(|| leaves_hands_out.then(|| b.fixed_region(space.board_sites())));
        let listed_twice = (is_anything && space.is_default()).then(|| {
            let slots = b.list("listed twice");
            b.finally(move |b| {
                // Ludii's lists are in order where sites are of several types. Hands are cells, as in Gabata (Aksum).
                let equipment = b.equipment();
                let has_one_type = equipment.spaces().count() == 1
                    && (space.site_type == SiteType::Cell
                        || (space.site_type == SiteType::Vertex && !equipment.has_hands()));
                b.game.stores.listed_twice = has_one_type.then_some(slots);
                Ok(())
            });
            slots
        });
        Ok(b.reading(move |c| {
            let (owners, among) = (pieces.owners(c), region.as_ref().map(|region| region.lower(c)));
            let any = pieces.is_anywhere(c, owners, among);
            let Some(slots) = listed_twice else { return c.not(any) };
            c.not(c.or_else(any, || {
                c.intrinsic_on_sets("any_phantom", Effects::Reads, ([], among.as_slice()), move |ctx, [], among| {
                    ctx.values(slots).iter().any(|&site| among.is_empty() || has_bit(among, site))
                })
            }))
        }))
    }

    /// Whether a piece, given by its number, is on a site or in a region. The default is where the last move ended.
    #[ludeme("is Within", example = r#"(is Within (id "King1") in:(sites Empty))"#)]
    fn is_within(
        b: &mut Builder,
        piece: Int,
        site_type: Option<SiteType>,
        #[named] at: Option<Int>,
        #[named] r#in: Option<Region>,
    ) -> Built<Bool> {
        let space = b.space(site_type);
        let sites = site_or_region(b, at, r#in)?.unwrap_or_else(|| Sites::One(b.last_to()));
        Ok(b.reading(move |c| {
            let (what, sites) = (piece.lower(c), sites.lower(c));
            if !c.game.traits.stacking {
                return c.overlap(sites, c.topped_by(space, what));
            }
            c.any_site(sites, false, |site| c.ne(level_of(c, space, [site, what, OFF.into(), 0.into()]), OFF))
        }))
    }

    /// Whether the sites, by default all of a container's, hold the pieces with the given numbers, in order.
    ///
    /// In a game with stacks the numbers are those of one stack from the bottom up, and it may be on any of the sites.
    #[ludeme("is Target", example = "(is Target {1 0 2} {0 1 2})")]
    fn is_target(
        b: &mut Builder,
        container: Option<Either<i32, Text>>,
        pieces: Vec<i32>,
        sites: Option<OneOrMany<i32>>,
    ) -> Built<Bool> {
        let space = b.space(None);
        let whole = container_sites(b, space, container)?;
        let sites = sites.map_or(whole, |sites| sites.0);
        b.afford(4 * sites.len())?;
        Ok(b.computed(Effects::Reads, [], move |ctx, []| {
            ctx.spend(sites.len());
            let (number, target) = (|piece: Piece| i32::from(piece.what), || pieces.iter().copied());
            if !ctx.state.pieces.is_stacking() {
                return sites.iter().map(|&site| number(ctx.piece(space, site))).eq(target());
            }
            let mut stacks = sites.iter().filter_map(|&site| space.slot(site)).map(|slot| ctx.stack(slot));
            stacks.any(|stack| stack.iter().copied().map(number).eq(target()))
        }))
    }
);

/// The one of `at:` and `in:` that was given, if either was.
pub(super) fn site_or_region(b: &Builder, at: Option<Int>, region: Option<Region>) -> Built<Option<Sites>> {
    if at.is_some() && region.is_some() {
        return b.fail(format!("`{}` takes `at:` or `in:`, not both", b.name()));
    }
    Ok(at.map(Sites::One).or(region.map(Sites::Many)))
}

/// Whether any level of a site is the component `what`.
pub(super) fn holds_component(ctx: &Ctx, space: Space, site: i32, what: i32) -> bool {
    space.slot(site).is_some_and(|slot| ctx.stack(slot).iter().any(|piece| i32::from(piece.what) == what))
}

fn container_sites(b: &Builder, board: Space, container: Option<Either<i32, Text>>) -> Built<Vec<i32>> {
    let containers = &b.equipment().containers;
    let names = || containers.iter().map(|container| &*container.name);
    let index = match container {
        None => 0,
        Some(Either::First(index)) => index as usize,
        Some(Either::Second(name)) => {
            names().position(|known| known.contains(&*name)).ok_or_else(|| b.unknown("container", &name, names()))?
        }
    };
    match containers.get(index) {
        Some(_) if index == 0 => Ok(board.board_sites().iter().collect()),
        Some(container) => Ok(container.sites.clone().collect()),
        None => b.fail(format!("no such container: they are numbered from 0 to {}", containers.len() - 1)),
    }
}
