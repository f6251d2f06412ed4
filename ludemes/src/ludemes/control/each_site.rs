//! Generates moves for each of some sites, levels, directions or groups.

use crate::equipment::track::Track;
use crate::eval::directions::Outlook;
use crate::eval::moves::Generator;
use crate::ludemes::movement::clauses::{BetweenClause, FromClause, ToClause};
use crate::optimise::known::Known;
use crate::optimise::sampling::outline::Outline;
use crate::prelude::*;

keywords! {
    enum StackOrder = "stackDirection" { FromBottom, FromTop }
}

ludemes!(
    /// The moves for each site of a region, which is both `(site)` and `(to)`. If there are none, those of `noMoveYet:`.
    #[ludeme("forEach Site", example = "(forEach Site (sites Empty) (move Add (to (site))))")]
    fn for_each_site(
        b: &mut Builder,
        sites: Region,
        moves: Moves,
        #[named] no_move_yet: Option<Moves>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let each = b.generator(then, EachSite { sites: Sites::Many(sites), moves });
        Ok(match no_move_yet {
            Some(otherwise) => b.moves_op(None, crate::eval::moves::MovesOp::Priority([each, otherwise].into())),
            None => each,
        })
    }

    /// The moves for each `(level)` of the stack on a site, by default from the top down.
    #[ludeme("forEach Level", example = "(forEach Level (last To) (remove (last To) level:(level)))")]
    fn for_each_level(
        b: &mut Builder,
        site_type: Option<SiteType>,
        site: Int,
        order: Option<StackOrder>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        let space = b.space(site_type);
        Ok(b.moves(then, move |ctx| {
            let site = site.eval(ctx);
            let height = ctx.height(space, site);
            for nth in 0..height {
                let level = if order == Some(StackOrder::FromBottom) { nth } else { height - 1 - nth };
                if !ctx.enough() && ctx.burn(1, moves.span) {
                    ctx.with(Binding::Level, level, |ctx| moves.generate(ctx));
                }
            }
        }))
    }

    /// The moves for the first `(site)` along a track that has any.
    #[ludeme("firstMoveOnTrack", example = r#"(firstMoveOnTrack "Track" Mover (move Remove (site)))"#)]
    fn first_move_on_track(
        b: &mut Builder,
        name: Option<Text>,
        owner: Option<Role>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        let track = TrackChoice::new(b, name, owner)?;
        Ok(b.moves(then, move |ctx| {
            let sites = track.find(ctx).map_or(&[][..], |track| &track.sites);
            ctx.spend(sites.len() / 4);
            for &site in sites.iter().filter(|&&site| site >= 0) {
                if !ctx.burn(1, moves.span)
                    || ctx.with(Binding::Site, site, |ctx| ctx.yields(|ctx| moves.generate(ctx)))
                {
                    break;
                }
            }
        }))
    }

    /// The moves for each site `(to)` one step away in some directions, or as far away as `between` says.
    ///
    /// Inside another such loop, relative directions are measured from the step that the outer loop made.
    #[ludeme(
        "forEach Direction",
        example = "(forEach Direction Orthogonal (to if:(is Empty (to)) (apply (add (to (to))))))"
    )]
    fn for_each_direction(
        b: &mut Builder,
        from: Option<FromClause>,
        directions: Option<Directions>,
        between: Option<BetweenClause>,
        body: Either<ToClause, Moves>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let from = FromClause::or(from, b.bound(Binding::From));
        let (condition, moves) = match body {
            Either::First(ToClause { condition, apply, .. }) => (condition, apply.effect),
            Either::Second(moves) => (None, Some(moves)),
        };
        let Some(moves) = moves else { return b.fail("`forEach Direction` needs moves, or a `to` that applies some") };
        let (space, from, directions) = (b.space(from.site_type), from.site(b)?, Directions::or_adjacent(directions));
        let each = EachDirection { space, from, directions, between: between.unwrap_or_default(), condition, moves };
        Ok(b.moves(then, move |ctx| ctx.scoped(|ctx| each.generate(ctx))))
    }

    /// The moves for each connected group `(sites)` of the mover's pieces, or of the sites `(to)` that meet a condition.
    #[ludeme(
        "forEach Group",
        example = "(forEach Group Orthogonal (if (= 1 (count Sites in:(sites))) (remove (sites))))"
    )]
    fn for_each_group(
        b: &mut Builder,
        site_type: Option<SiteType>,
        directions: Option<Directions>,
        #[named] r#if: Option<Bool>,
        moves: Moves,
        then: Option<Then>,
    ) -> Built<Moves> {
        let space = b.space(site_type);
        let headings = crate::ludemes::movement::paths::Headings::new(b, space, directions);
        let belongs = move |ctx: &mut Ctx, site: i32| {
            ctx.bound[Binding::To] = site;
            r#if.as_ref().map_or(i32::from(ctx.piece(space, site).who) == ctx.mover(), |condition| condition.eval(ctx))
        };
        Ok(b.moves(then, move |ctx| {
            let (outer_bindings, outer_region) = (ctx.bound, std::mem::take(&mut ctx.bound_region));
            let mut seeds = space.board_sites();
            seeds.intersect(ctx.state.pieces.occupied(space));
            while let Some(seed) = seeds.nth(0).filter(|_| ctx.charge(8 + seeds.words().len(), &moves.span)) {
                seeds.remove(seed);
                ctx.bound[Binding::From] = seed;
                if belongs(ctx, seed) {
                    ctx.bound_region = headings.flood(ctx, seed, &belongs);
                    seeds.subtract(ctx.bound_region.words());
                    moves.generate(ctx);
                }
            }
            (ctx.bound, ctx.bound_region) = (outer_bindings, outer_region);
        }))
    }
);

struct EachSite {
    sites: Sites,
    moves: Moves,
}

impl Generator for EachSite {
    fn generate(&self, ctx: &mut Ctx) {
        self.sites.each(ctx, |ctx, site| {
            ctx.with(Binding::To, site, |ctx| ctx.with(Binding::Site, site, |ctx| self.moves.generate(ctx)));
        });
    }

    fn outline(&self, _: Known, _: Option<u16>) -> Option<Outline<'_>> {
        let Sites::Many(region) = &self.sites else { return None };
        Some(Outline::EachSite(region, &self.moves))
    }
}

struct EachDirection {
    space: Space,
    from: Int,
    directions: Directions,
    between: BetweenClause,
    condition: Option<Bool>,
    moves: Moves,
}

impl EachDirection {
    fn generate(&self, ctx: &mut Ctx) {
        let (site, site_type) = (self.from.eval(ctx), self.space.site_type);
        if !self.space.is_on_board(site) {
            return;
        }
        let (least, most) = self.between.range.as_ref().map_or((1, 1), |range| range.eval(ctx));
        let outlook = Outlook { space: self.space, site, facing: Some(self.facing(ctx)), rotation: None };
        for direction in self.directions.resolve(ctx, outlook) {
            for radial in ctx.radials(site_type, site as u32, direction) {
                for (distance, &to) in (1..=most).zip(&radial.sites[1..]) {
                    let is_short = distance < least;
                    let is_blocked =
                        is_short && !ctx.with(Binding::Between, to as i32, |ctx| ctx.allows(&self.between.condition));
                    ctx.bound[Binding::To] = to as i32;
                    if is_blocked || !ctx.burn(1, self.moves.span) || !ctx.allows(&self.condition) {
                        break;
                    }
                    if !is_short {
                        self.moves.generate(ctx);
                    }
                }
            }
        }
    }

    /// The direction of the step from `(from)` to `(to)`, or else the facing of the piece on `(from)`.
    fn facing(&self, ctx: &Ctx) -> Direction {
        let (from, to, site_type) = (ctx.bound[Binding::From], ctx.bound[Binding::To], self.space.site_type);
        let leads_there =
            |direction: &Direction| ctx.board().steps(site_type, from as u32, *direction).contains(&(to as u32));
        let stepped = ctx.board().supported_directions(site_type, Relation::All).iter().copied().rfind(leads_there);
        stepped.or(ctx.equipment().component(ctx.piece(self.space, from).what).facing).unwrap_or(Direction::N)
    }
}

/// A track given by its name, or by a part of its name and its owner. With neither it is the first.
pub(super) struct TrackChoice {
    candidates: Vec<usize>,
    owner: Option<Int>,
}

impl TrackChoice {
    pub(super) fn new(b: &mut Builder, name: Option<Text>, owner: Option<Role>) -> Built<Self> {
        let owner = owner.filter(|_| name.is_some()).map(|role| b.player(role));
        let tracks = &b.equipment().tracks;
        let fits = |track: &Track| {
            name.as_ref()
                .is_none_or(|name| track.name == name.text || (owner.is_some() && track.name.contains(&**name)))
        };
        let candidates: Vec<usize> = (0..tracks.len()).filter(|&index| fits(&tracks[index])).collect();
        match name {
            _ if !candidates.is_empty() => Ok(Self { candidates, owner }),
            Some(name) => Err(b.unknown("track", &name, tracks.iter().map(|track| &*track.name))),
            None => b.fail("the board has no track"),
        }
    }

    fn find<'a>(&self, ctx: &mut Ctx<'a>) -> Option<&'a Track> {
        let (owner, tracks) = (self.owner.as_ref().map(|owner| owner.eval(ctx)), &ctx.equipment().tracks);
        ctx.spend(self.candidates.len());
        self.candidates.iter().map(|&index| &tracks[index]).find(|track| owner.is_none_or(|owner| track.owner == owner))
    }
}
