//! Generates the moves of each of a player's pieces.

use std::sync::OnceLock;

use crate::lower::code::KnownPiece;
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
        b.reads(Reads::CONSEQUENCES);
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
        let containers: Vec<_> = std::iter::once((board, board.board_sites())).chain(containers).collect();
        let pieces = Arc::new(EachPiece {
            as_mover: containers.iter().map(|_| OnceLock::new()).collect(),
            containers,
            is_any_type: on.is_none(),
            choices: choose(b, &kinds.unwrap_or_default().0, owner.role)?,
            moves,
            top,
        });
        Ok(b.generator(then, move |c| {
            let (owner, container) = (owner.index.lower(c), container.lower(c));
            let containers = Vec::from_iter(0..pieces.containers.len() as i32);
            c.when(c.not(c.is_over()), || {
                c.switch(container, &containers, &|container| pieces.of_owner(c, owner, container))
            });
        }))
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
    /// Whether pieces on the board count whatever type of site they are on.
    is_any_type: bool,
    /// For each owner.
    choices: Vec<Choice>,
    moves: Option<Moves>,
    top: Option<Bool>,
    /// For each container, the moves of the mover's pieces, which another player has on being made the mover.
    as_mover: Vec<OnceLock<Moves>>,
}

/// Components that have the same moves and face the same way.
struct Kind<'a> {
    components: SmallVec<[u16; 4]>,
    moves: &'a Moves,
}

impl EachPiece {
    fn of_owner(self: &Arc<Self>, c: &Code, owner: Value, container: usize) {
        let is_other = c.without(c.is_player(owner), c.eq(owner, c.mover()));
        let owners = Vec::from_iter(
            (0..c.players() + 2)
                .filter(|&owner| c.and(c.is_player(owner.into()), c.ne(owner, c.mover())) != true.into()),
        );
        let directly = || c.switch(owner, &owners, &|case| self.within(c, owners[case], container));
        c.branch(is_other, || self.as_other(c, owner, container), directly);
    }

    fn as_other(self: &Arc<Self>, c: &Code, owner: Value, container: usize) {
        let (pieces, reads) = (Arc::downgrade(self), Reads::STATE | Reads::MOVER | Reads::BINDINGS);
        let lower = move |c: &Code| pieces.upgrade().iter().for_each(|pieces| pieces.of_owner(c, c.mover(), container));
        let moves = self.as_mover[container].get_or_init(|| Moves::lowered(None, reads, c.span(), lower)).clone();
        c.generate_alone([owner], move |ctx, [owner]| {
            if ctx.descend(moves.span) {
                ctx.as_mover(owner, |ctx| moves.generate(ctx));
            }
        });
    }

    fn within(&self, c: &Code, owner: i32, container: usize) {
        let ((space, among), choice) = (&self.containers[container], &self.choices[owner as usize]);
        let (kinds, among) = (self.kinds(c, choice), c.fixed(among.clone()));
        // The counters on the cells of Guerrilla Checkers are on sites of another type.
        let others = c.game.equipment.spaces().skip(1).filter(|_| self.is_any_type && container == 0);
        let digs = c.without(c.game.traits.stacking, c.affirms(&self.top));
        for space in std::iter::once(*space).chain(others) {
            let owned = choice.is_every_one.then(|| c.owned_by(space, owner.into()));
            c.branch(digs, || each_level(c, space, among, &kinds), || each_top(c, space, (among, owned), &kinds));
        }
    }

    fn kinds<'a>(&'a self, c: &Code<'a>, choice: &Choice) -> Vec<Kind<'a>> {
        let (equipment, mut kinds) = (&c.game.equipment, Vec::<Kind>::new());
        for &what in &choice.components {
            let Some(moves) = self.moves.as_ref().or(equipment.component(what).moves.as_deref()) else { continue };
            let facing = |what| equipment.component(what).facing;
            match kinds
                .iter_mut()
                .find(|kind| std::ptr::eq(kind.moves, moves) && facing(kind.components[0]) == facing(what))
            {
                Some(kind) => kind.components.push(what),
                None => kinds.push(Kind { components: smallvec![what], moves }),
            }
        }
        kinds
    }
}

/// Lowers `visit` for the kind that a component is of.
fn by_kind(c: &Code, what: Value, kinds: &[Kind], visit: &dyn Fn(&Kind)) {
    let index = |what: usize| kinds.iter().position(|kind| kind.components.contains(&(what as u16)));
    let table =
        int_table((0..c.game.equipment.components.len()).map(|what| index(what).map_or(OFF, |kind| kind as i32)), OFF);
    c.switch(c.lookup(&table, what), &Vec::from_iter(0..kinds.len() as i32), &|kind| visit(&kinds[kind]));
}

fn visit(c: &Code, site: Value, level: Value, kind: &Kind) {
    c.with(Binding::From, site, || c.with(Binding::Level, level, || kind.moves.lower(c)));
}

/// `owned` are the sites of all the kinds, if those are all that an owner has.
fn each_top(c: &Code, space: Space, (among, owned): (Value, Option<Value>), kinds: &[Kind]) {
    let on_top = |site, kind: &Kind| {
        let known = KnownPiece { site, what: kind.components[0], is_exact: kind.components.len() == 1 };
        let level = if c.game.traits.stacking { c.sub(c.height(space, site), 1) } else { 0.into() };
        c.knowing(space.is_default().then_some(known), || visit(c, site, level, kind));
    };
    let sites = |kinds: &[Kind]| {
        let components = kinds.iter().flat_map(|kind| &kind.components);
        components.fold(c.empty(), |sites, &what| c.or(sites, c.topped_by(space, i32::from(what).into())))
    };
    if c.is_ordered() && kinds.len() > 1 {
        let sites = c.and(among, owned.unwrap_or_else(|| sites(kinds)));
        return c
            .each_of(sites, |site| by_kind(c, c.field(Field::What, space, site), kinds, &|kind| on_top(site, kind)));
    }
    for kind in kinds {
        c.each_of(c.and(among, sites(std::slice::from_ref(kind))), |site| on_top(site, kind));
    }
}

fn each_level(c: &Code, space: Space, among: Value, kinds: &[Kind]) {
    c.each_of(c.and(among, c.occupied(space)), |site| {
        let top = c.sub(c.height(space, site), 1);
        c.each_number(0, top, |level| {
            let what = c.branch(
                c.eq(level, top),
                || c.field(Field::What, space, site),
                || c.field_at(Field::What, space, site, level),
            );
            by_kind(c, what, kinds, &|kind| visit(c, site, level, kind));
        });
    });
}
