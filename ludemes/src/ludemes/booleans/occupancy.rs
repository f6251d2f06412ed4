//! Conditions on what stands where.

use crate::ludemes::ints::counts::{kinds_named, owners_or};
use crate::prelude::*;
use crate::site_set::Bits;
use crate::state::turn::Players;

ludemes!(
    /// Whether a site exists and holds nothing.
    #[ludeme("is Empty", example = "(is Empty 0)")]
    fn is_empty(b: &mut Builder, site_type: Option<SiteType>, site: Int) -> Built<Bool> {
        let space = b.space(site_type);
        Ok(b.bool_op(BoolOp::Empty(space, Box::new(site))))
    }

    /// Whether a site holds a piece.
    #[ludeme("is Occupied", example = "(is Occupied 0)")]
    fn is_occupied(b: &mut Builder, site_type: Option<SiteType>, site: Int) -> Built<Bool> {
        let space = b.space(site_type);
        Ok(b.bool_op(BoolOp::Occupied(space, Box::new(site))))
    }

    /// Whether the board has no empty site.
    #[ludeme("is Full", example = "(is Full)")]
    fn is_full(b: &mut Builder) -> Built<Bool> {
        let space = b.space(None);
        let board = space.board_sites();
        b.costs(board.words().len() / 2);
        Ok(b.boolean(move |ctx| {
            board.words().iter().zip(ctx.state.pieces.occupied(space)).all(|(sites, occupied)| sites & !occupied == 0)
        }))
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
        let space = b.space(site_type);
        let kinds = name.map(|name| kinds_named(b, &name));
        // The sites of hands are cells.
        let leaves_hands_out = site_type.is_some_and(|site_type| site_type != SiteType::Cell);
        let region = r#in.or_else(|| leaves_hands_out.then(|| b.fixed_region(space.board_sites())));
        let listed_twice = (who.role == Some(Role::All) && kinds.is_none() && space.is_default()).then(|| {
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
        let is_plain = who.is_one_owner() && kinds.is_none() && region.is_none();
        b.costs(space.words().len() * b.players() / 2);
        Ok(b.boolean(move |ctx| {
            if is_plain {
                let (owner, pieces) = (who.index.eval(ctx), &ctx.state.pieces);
                if pieces.owned_by(space, owner).iter().zip(pieces.occupied(space)).any(|(own, any)| own & any != 0) {
                    return false;
                }
            }
            let (owners, sites) = (who.owners(ctx), region.as_ref().map(|region| region.eval(ctx)));
            let phantoms = listed_twice.map_or(&[][..], |slots| ctx.values(slots));
            let words = sites.as_ref().map_or(ctx.state.pieces.occupied(space), SiteSet::words);
            !any_piece(ctx, space, words, owners, kinds.as_ref())
                && !phantoms.iter().any(|&site| sites.as_ref().is_none_or(|sites| sites.contains(site)))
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
        Ok(b.boolean(move |ctx| {
            let (what, sites) = (piece.eval(ctx), sites.eval(ctx));
            if !ctx.state.pieces.is_stacking() {
                return sites.intersects(ctx.state.pieces.topped_by(space, what));
            }
            sites.iter().any(|site| holds_component(ctx, space, site, what))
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
        b.costs(sites.len());
        Ok(b.boolean(move |ctx| {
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

#[inline]
fn any_piece(ctx: &Ctx, space: Space, sites: &[u64], owners: Players, kinds: Option<&SiteSet>) -> bool {
    let pieces = &ctx.state.pieces;
    let owned = |owner| pieces.owned_by(space, owner).iter().zip(sites).any(|(owned, sites)| owned & sites != 0);
    if kinds.is_none() && Bits::new(&[owners.0.into()]).any(owned) {
        return true;
    }
    let counts = |piece: &Piece| {
        owners.contains(piece.who.into()) && kinds.is_none_or(|kinds| kinds.contains(piece.what.into()))
    };
    (kinds.is_some() || pieces.is_stacking())
        && Bits::new(sites).filter_map(|site| space.slot(site)).any(|slot| ctx.stack(slot).iter().any(counts))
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
