//! Generates the moves of each of a player's pieces.

use crate::eval::moves::Generator;
use crate::eval::output::Want;
use crate::game::Game;
use crate::optimise::Pass;
use crate::optimise::attackers::Attackers;
use crate::optimise::known::Known;
use crate::optimise::sampling::Narrowing;
use crate::optimise::sampling::outline::{Outline, Pieces};
use crate::prelude::*;

/// From this many pieces on it pays to find those that can move before trying any.
const MANY_PIECES: usize = 3;

ludemes!(
    /// The moves of each piece of a player, by default the mover, with `(from)` and `(level)` on the piece.
    ///
    /// They are the given moves, or else those that each piece is declared with. Names without the owner's number pick
    /// some kinds of piece. The pieces are those on the board unless a container is given, and `top:True` leaves out
    /// those that are covered. For another player's pieces, that player counts as the mover.
    #[ludeme("forEach Piece", example = r#"(forEach Piece "Pawn" (move Step Forward (to if:(is Empty (to)))))"#)]
    fn for_each_piece(
        b: &mut Builder,
        #[named] on: Option<SiteType>,
        kinds: Option<OneOrMany<Text>>,
        #[named] container: Option<Int>,
        container_name: Option<Text>,
        moves: Option<Moves>,
        owner: Option<Who>,
        #[named] top: Option<Bool>,
        then: Option<Then>,
    ) -> Built<Moves> {
        b.game.traits.stacking |= top.is_some();
        let owner = owner.unwrap_or_else(|| b.who(Role::Mover));
        let container = match container_name {
            Some(name) => b.constant(container_named(b, &name)?),
            None => container.unwrap_or_else(|| b.constant(0)),
        };
        let (board, hands) = (b.space(on), b.space(None));
        let containers: Vec<_> =
            b.site_sets(b.equipment().containers.iter().skip(1).map(|container| container.sites.clone().collect()));
        let containers = containers.into_iter().map(|sites| (hands, sites));
        b.afford(kinds.as_ref().map_or(0, |kinds| kinds.0.len()) * b.equipment().components.len())?;
        let pieces = EachPiece {
            containers: std::iter::once((board, board.board_sites())).chain(containers).collect(),
            container,
            is_any_type: on.is_none(),
            choices: choose(b, &kinds.unwrap_or_default().0, owner.role)?,
            is_for_mover: matches!(owner.index.op, IntOp::Mover),
            owner: owner.index,
            moves,
            top,
            narrowing: Narrowing::default(),
            attackers: (0..b.players() + 2).map(|_| Attackers::default()).collect(),
            span: b.span(),
        };
        Ok(b.generator(then, pieces))
    }
);

fn container_named(b: &Builder, name: &Text) -> Built<i32> {
    let names = || b.equipment().containers.iter().map(|container| &*container.name);
    names()
        .position(|known| known == &**name)
        .map(|index| index as i32)
        .ok_or_else(|| b.unknown("container", name, names()))
}

/// The components that are meant when the owner is one number.
struct Choice {
    components: SmallVec<[u16; 8]>,
    /// Whether they are all that the owner has.
    is_every_one: bool,
}

fn choose(b: &Builder, kinds: &[Text], role: Option<Role>) -> Built<Vec<Choice>> {
    let components = &b.equipment().components;
    let is_known = |kind: &Text| components.iter().any(|component| component.kind == kind.text);
    if let Some(unknown) = kinds.first().filter(|_| !kinds.iter().any(is_known)) {
        return Err(b.unknown_piece(unknown));
    }
    let is_everybody = matches!(role, Some(Role::All | Role::Each));
    let is_chosen =
        |what: &u16| kinds.is_empty() || kinds.iter().any(|kind| components[usize::from(*what)].kind == kind.text);
    let of_owner = |owner: usize| {
        let owned = (1..components.len() as u16)
            .filter(move |&what| is_everybody || usize::from(components[usize::from(what)].owner) == owner);
        let is_every_one =
            !is_everybody && (1..=b.players()).contains(&owner) && owned.clone().all(|what| is_chosen(&what));
        Choice { components: owned.filter(is_chosen).collect(), is_every_one }
    };
    Ok((0..b.players() + 2).map(of_owner).collect())
}

struct EachPiece {
    /// The space and the sites of each container.
    containers: Vec<(Space, SiteSet)>,
    container: Int,
    /// Whether pieces on the board count whatever type of site they are on.
    is_any_type: bool,
    /// For each owner.
    choices: Vec<Choice>,
    owner: Int,
    is_for_mover: bool,
    moves: Option<Moves>,
    top: Option<Bool>,
    narrowing: Narrowing,
    /// For each owner.
    attackers: Vec<Attackers>,
    span: Span,
}

/// The pieces that are meant in one position.
#[derive(Clone, Copy)]
struct Scope<'s> {
    space: Space,
    among: &'s SiteSet,
    owner: i32,
    choice: &'s Choice,
    /// Whether pieces below the top of a stack are meant too.
    digs: bool,
}

impl EachPiece {
    #[inline]
    fn scope(&self, ctx: &mut Ctx) -> Option<Scope<'_>> {
        let (owner, (space, among)) = (self.owner.eval(ctx), self.containers.get(self.container.eval(ctx) as usize)?);
        let digs = ctx.state.pieces.is_stacking() && !ctx.affirms(&self.top);
        let choice = self.choices.get(owner as usize).filter(|_| !ctx.state.turn.is_over())?;
        Some(Scope { space: *space, among, owner, choice, digs })
    }

    #[inline]
    fn sites(ctx: &Ctx, Scope { space, among, owner, choice, digs }: Scope) -> SiteSet {
        let pieces = &ctx.state.pieces;
        let mut sites = SiteSet::from_words(match choice.components[..] {
            _ if digs => pieces.occupied(space),
            _ if choice.is_every_one => pieces.owned_by(space, owner),
            [first, ..] => pieces.topped_by(space, first.into()),
            [] => &[],
        });
        if !digs && !choice.is_every_one {
            choice.components.iter().skip(1).for_each(|&what| sites.unite(pieces.topped_by(space, what.into())));
        }
        sites.intersect(among.words());
        sites
    }

    /// Sets up the mover and the bindings for `visit`, and restores them.
    #[inline]
    fn within<'a>(&self, ctx: &mut Ctx<'a>, scope: Scope, visit: impl FnOnce(&mut Ctx<'a>)) {
        if !ctx.descend(self.span) {
            return;
        }
        let outer = (ctx.bound[Binding::From], ctx.bound[Binding::Level]);
        if scope.owner != ctx.mover() && (1..=ctx.players()).contains(&scope.owner) {
            ctx.as_mover(scope.owner, visit)
        } else {
            visit(ctx)
        }
        (ctx.bound[Binding::From], ctx.bound[Binding::Level]) = outer;
    }

    /// Whether there may be pieces on sites of other types, as the counters on the cells of Guerrilla Checkers are.
    #[inline]
    fn spans_types(&self, ctx: &Ctx, scope: Scope) -> bool {
        self.is_any_type
            && ctx.state.pieces.has_any_past(scope.space)
            && std::ptr::eq(scope.among, &self.containers[0].1)
    }

    #[inline]
    fn visit_all(&self, ctx: &mut Ctx, scope: Scope) {
        let mut sites = Self::sites(ctx, scope);
        if !ctx.charge((1 + scope.choice.components.len()) * sites.words().len(), &self.span) || sites.is_empty() {
            return;
        }
        self.within(ctx, scope, |ctx| {
            self.prune(ctx, scope, &mut sites);
            for site in sites.iter() {
                if ctx.enough() || !ctx.burn(1, self.span) {
                    break;
                }
                self.visit_site(ctx, scope, site);
            }
        });
    }

    #[inline]
    fn visit_site(&self, ctx: &mut Ctx, scope: Scope, site: i32) {
        let Some(slot) = scope.space.slot(site) else { return };
        ctx.bound[Binding::From] = site;
        let height = ctx.state.pieces.height(slot);
        if !scope.digs {
            return self.visit_piece(ctx, ctx.state.pieces.top(slot).what, height - 1);
        }
        if !ctx.charge(height as usize * (1 + scope.choice.components.len() / 8), &self.span) {
            return;
        }
        for level in 0..height {
            let what = ctx.state.pieces.at(slot, level).what;
            if scope.choice.components.contains(&what) {
                self.visit_piece(ctx, what, level);
            }
        }
    }

    #[inline]
    fn visit_piece(&self, ctx: &mut Ctx, what: u16, level: i32) {
        ctx.bound[Binding::Level] = level;
        if let Some(moves) = self.moves_of(ctx.game, what) {
            moves.generate(ctx);
        }
    }

    #[inline]
    fn moves_of<'s>(&'s self, game: &'s Game, what: u16) -> Option<&'s Moves> {
        self.moves.as_ref().or(game.equipment.component(what).moves.as_deref())
    }

    /// Drops the sites whose pieces are quickly seen to have no move that matters.
    #[inline]
    fn prune(&self, ctx: &mut Ctx, scope: Scope, sites: &mut SiteSet) {
        let game = ctx.game;
        if scope.digs || !std::ptr::eq(scope.among, &self.containers[0].1) || !scope.space.is_default() {
            return;
        }
        if let Want::Reaching(target) = ctx.want()
            && game.passes.has(Pass::Attackers)
        {
            let moves = scope.choice.components.iter().filter_map(|&what| Some((what, self.moves_of(game, what)?)));
            self.attackers[scope.owner as usize].narrow(ctx, scope.space, moves, target, sites);
        } else if game.passes.has(Pass::Masking) && sites.len() >= MANY_PIECES && self.is_for_mover {
            self.narrowing.narrow(ctx, sites, |known| self.groups(known));
        }
    }

    /// The pieces that are meant for a mover, unless that depends on more or makes somebody else the mover.
    fn groups<'s>(&'s self, known: Known<'s>) -> Option<Vec<Pieces<'s>>> {
        let (game, owner) = (known.game, known.int(&self.owner)?);
        let (space, among) = self.containers.get(known.int(&self.container)? as usize)?;
        let digs = game.traits.stacking && !self.top.as_ref().map_or(Some(false), |top| known.truth(top))?;
        let is_mover = Some(owner) == known.mover || !(1..=game.players as i32).contains(&owner);
        let choice = self.choices.get(owner as usize).filter(|_| is_mover)?;
        let owner = choice.is_every_one.then_some(owner);
        let group = |&what| Some(Pieces { space: *space, among, what, owner, digs, moves: self.moves_of(game, what)? });
        Some(choice.components.iter().filter_map(group).collect())
    }
}

impl Generator for EachPiece {
    fn generate(&self, ctx: &mut Ctx) {
        let Some(scope) = self.scope(ctx) else { return };
        self.visit_all(ctx, scope);
        if self.spans_types(ctx, scope) {
            ctx.equipment().spaces().skip(1).for_each(|space| self.visit_all(ctx, Scope { space, ..scope }));
        }
    }

    fn outline<'s>(&'s self, known: Known<'s>, _: Option<u16>) -> Option<Outline<'s>> {
        let may_span_types = self.is_any_type && known.game.equipment.spaces().count() > 1;
        let unless_past = (may_span_types && known.int(&self.container) == Some(0)).then_some(self.containers[0].0);
        Some(Outline::EachPiece { groups: self.groups(known)?, unless_past })
    }
}
