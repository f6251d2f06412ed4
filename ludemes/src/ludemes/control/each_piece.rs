//! Generates the moves of each of a player's pieces.

use std::sync::OnceLock;

use crate::eval::moves::Generator;
use crate::eval::output::Want;
use crate::game::Game;
use crate::optimise::Pass;
use crate::optimise::attackers::Attackers;
use crate::optimise::masking::{mask_of, words_of};
use crate::prelude::*;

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
        let containers =
            b.equipment().containers.iter().skip(1).map(|container| (hands, container.sites.clone().collect()));
        let pieces = EachPiece {
            containers: std::iter::once((board, board.board_sites())).chain(containers).collect(),
            container,
            is_any_type: on.is_none(),
            choices: choose(b, &kinds.unwrap_or_default().0, owner.role)?,
            owner: owner.index,
            moves,
            top,
            width: OnceLock::new(),
            has_origins: OnceLock::new(),
            attackers: Attackers::new(b.equipment().components.len()),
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
    moves: Option<Moves>,
    top: Option<Bool>,
    /// A bound on the candidates of any one piece.
    width: OnceLock<Option<u32>>,
    /// Whether the pieces that cannot move can be told by masking.
    has_origins: OnceLock<bool>,
    attackers: Attackers,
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
        if sites.is_empty() {
            return;
        }
        self.within(ctx, scope, |ctx| {
            self.prune(ctx, scope, &mut sites);
            for site in sites.iter() {
                if ctx.enough() || !ctx.burn(1, self.span) {
                    break;
                }
                self.visit_site(ctx, scope, site, None);
            }
        });
    }

    #[inline]
    fn visit_site(&self, ctx: &mut Ctx, scope: Scope, site: i32, nth: Option<u32>) {
        let Some(slot) = scope.space.slot(site) else { return };
        ctx.bound[Binding::From] = site;
        let height = ctx.state.pieces.height(slot);
        if !scope.digs {
            return self.visit_piece(ctx, ctx.state.pieces.top(slot).what, height - 1, nth);
        }
        for level in 0..height {
            let what = ctx.state.pieces.at(slot, level).what;
            if scope.choice.components.contains(&what) {
                self.visit_piece(ctx, what, level, nth);
            }
        }
    }

    #[inline]
    fn visit_piece(&self, ctx: &mut Ctx, what: u16, level: i32, nth: Option<u32>) {
        ctx.bound[Binding::Level] = level;
        match (self.moves_of(ctx.game, what), nth) {
            (Some(moves), Some(nth)) => moves.generate_nth(ctx, nth),
            (Some(moves), None) => moves.generate(ctx),
            (None, _) => {}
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
        let kinds = scope.choice.components.iter().filter_map(|&what| Some((what, self.moves_of(game, what)?)));
        if let Want::Reaching(target) = ctx.want()
            && game.passes.has(Pass::Attackers)
        {
            for (what, moves) in kinds {
                if let Some(attackers) = self.attackers.of(game, scope.space, what, moves, target) {
                    let attackers = attackers.words().iter().chain(std::iter::repeat(&0));
                    let words = sites.words_mut().iter_mut().zip(ctx.state.pieces.topped_by(scope.space, what.into()));
                    words.zip(attackers).for_each(|((word, pieces), attackers)| *word &= !pieces | attackers);
                }
            }
        } else if *self.has_origins.get_or_init(|| self.all_moves(game).all(Moves::has_origins)) {
            let mut stuck = 0;
            for (what, moves) in kinds {
                let pieces = mask_of(ctx.state.pieces.topped_by(scope.space, what.into()));
                if pieces != 0 {
                    stuck |= pieces & !moves.origins(ctx, what);
                }
            }
            sites.subtract(&words_of(stuck));
        }
    }

    /// The moves of every component that may be meant.
    fn all_moves<'s>(&'s self, game: &'s Game) -> impl Iterator<Item = &'s Moves> {
        self.choices.iter().flat_map(|choice| &choice.components).filter_map(|&what| self.moves_of(game, what))
    }

    fn widest_piece(&self, game: &Game) -> Option<u32> {
        self.all_moves(game).try_fold(0, |widest, moves| Some(moves.width(game)?.max(widest)))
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

    fn spread(&self, ctx: &mut Ctx) -> Option<(SiteSet, u32)> {
        let width = (*self.width.get_or_init(|| self.widest_piece(ctx.game)))?;
        let scope = self.scope(ctx).filter(|&scope| !scope.digs && !self.spans_types(ctx, scope))?;
        Some((Self::sites(ctx, scope), width))
    }

    fn generate_at(&self, ctx: &mut Ctx, site: i32, nth: Option<u32>) {
        if let Some(scope) = self.scope(ctx) {
            self.within(ctx, scope, |ctx| self.visit_site(ctx, scope, site, nth));
        }
    }

    fn narrow(&self, ctx: &mut Ctx, sites: &mut SiteSet) {
        if let Some(scope) = self.scope(ctx) {
            self.within(ctx, scope, |ctx| self.prune(ctx, scope, sites));
        }
    }
}
