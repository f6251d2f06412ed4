//! The sites that hold the pieces of some owners.

use super::contents::{hand_sites, in_container};
use super::sets::union_of;
use crate::prelude::*;

ludemes!(
    /// The sites that hold a piece of a player or of a group of players. Among cells, the sites of hands count too.
    ///
    /// `container:` is `"Board"`, `"Hand"` for the owner's hand, or a number. `component:` and `components:` take kinds
    /// such as `"Pawn"`. A stack counts only if one of the owners is on top, unless `top:False` is given.
    #[ludeme("sites Occupied", example = r#"(sites Occupied by:Mover container:"Board" component:"Pawn")"#)]
    fn sites_occupied(
        b: &mut Builder,
        #[named] by: Who,
        #[named] container: Option<Either<Int, Text>>,
        #[named] component: Option<Either<Int, Text>>,
        #[named] components: Option<Vec<Text>>,
        #[named] top: Option<bool>,
        #[named] on: Option<SiteType>,
    ) -> Built<Region> {
        let kinds = match (component, components) {
            (None, None) => Kinds::Any,
            (Some(Either::First(number)), None) => Kinds::Numbered(number),
            (Some(Either::Second(name)), None) => Kinds::named(b, &[name], &by)?,
            (None, Some(names)) => Kinds::named(b, &names, &by)?,
            (Some(_), Some(_)) => return b.fail("`sites Occupied` takes `component:` or `components:`, not both"),
        };
        let (search, space) = (Search { by, kinds, top: top.unwrap_or(true) }, b.space(on));
        let container = match container {
            None => return Ok(search.everywhere(b, space)),
            Some(Either::First(number)) => number,
            Some(Either::Second(name)) => container_named(b, &name, &search.by)?,
        };
        let on_board = search.among(b, space, space.board_sites());
        Ok(in_container(b, container, on_board, |b, space, sites| search.among(b, space, sites)))
    }
);

/// The number of the board, or of the hand of `owner` whose name contains `name`.
fn container_named(b: &mut Builder, name: &Text, owner: &Who) -> Built<Int> {
    let containers = &b.equipment().containers;
    if containers[0].name == name.text {
        return Ok(b.constant(0));
    }
    let named = || (0..).zip(containers).skip(1).filter(|(_, container)| container.name.contains(&**name));
    if named().next().is_none() {
        return Err(b.unknown("container", name, containers.iter().map(|container| &*container.name)));
    }
    let of_owner = |owner| named().find(|(_, container)| usize::from(container.owner) == owner);
    let table = (0..b.players() + 2).map(|owner| of_owner(owner).map_or(OFF, |(index, _)| index)).collect();
    let container = b.int_op(IntOp::Table(Box::new(owner.index.clone()), table));
    Ok(b.fold_int(container))
}

#[derive(Clone)]
enum Kinds {
    Any,
    Numbered(Int),
    Listed(Arc<[u16]>),
}

impl Kinds {
    /// The components of some kinds. For a team Ludii keeps only those of the player who has the team's number.
    fn named(b: &mut Builder, names: &[Text], by: &Who) -> Built<Self> {
        b.afford(names.len() * b.equipment().components.len())?;
        for name in names {
            let kinds = b.equipment().components[1..].iter().map(|piece| &*piece.kind);
            if kinds.clone().all(|kind| kind != &**name) {
                b.tolerate(*b.unknown("kind of piece", name, kinds), "no site holds such a piece");
            }
        }
        let components = &b.equipment().components;
        let team = by.role.and_then(Role::team_number);
        let listed = (0..).zip(components).filter(|(_, piece)| {
            names.iter().any(|name| name.text == piece.kind) && team.is_none_or(|team| team == piece.owner.into())
        });
        Ok(Self::Listed(listed.map(|(what, _)| what).collect()))
    }
}

#[derive(Clone)]
struct Search {
    by: Who,
    kinds: Kinds,
    top: bool,
}

impl Search {
    /// Searches the board and, since their sites are cells, the hands along with the board's cells.
    fn everywhere(&self, b: &mut Builder, space: Space) -> Region {
        let mut sites = space.board_sites();
        let hands = if space.site_type == SiteType::Cell { hand_sites(b) } else { SiteSet::new() };
        if space.is_default() || hands.is_empty() {
            sites.unite(hands.words());
            return self.among(b, space, sites);
        }
        let default = b.space(None);
        let parts = vec![self.among(b, space, sites), self.among(b, default, hands)];
        union_of(b, parts)
    }

    fn among(&self, b: &mut Builder, space: Space, sites: SiteSet) -> Region {
        let is_one_player = self.by.role.is_none_or(|role| {
            matches!(role, Role::Mover | Role::Next | Role::Prev | Role::Player) || role.seat() > Some(0)
        });
        if is_one_player && self.top && matches!(self.kinds, Kinds::Any) {
            return b.region_op(RegionOp::Owned(space, Arc::new(sites), Box::new(self.by.index.clone())));
        }
        if self.by.role == Some(Role::Neutral) && self.top && matches!(self.kinds, Kinds::Any) {
            let (among, nobody) = (Arc::new(sites), Box::new(b.constant(0)));
            let parts = [RegionOp::Owned(space, Arc::clone(&among), nobody), RegionOp::Empty(space, among)];
            let parts = parts.map(|part| b.region_op(part));
            return b.region_op(RegionOp::Difference(Box::new(parts)));
        }
        let search = self.clone();
        b.region(move |ctx| search.run(ctx, space, sites.clone()))
    }

    fn run(&self, ctx: &mut Ctx, space: Space, mut sites: SiteSet) -> SiteSet {
        let owners = self.by.owners(ctx);
        let numbered = match &self.kinds {
            Kinds::Numbered(number) => ctx.equipment().component_numbered(number.eval(ctx)),
            _ => None,
        };
        let listed = match &self.kinds {
            Kinds::Any => None,
            Kinds::Numbered(_) => Some(numbered.as_slice()),
            Kinds::Listed(components) => Some(&**components),
        };
        let pieces = &ctx.state.pieces;
        let is_theirs = |what: u16| owners.contains(ctx.equipment().component(what).owner.into());
        sites.intersect(pieces.occupied(space));
        match listed {
            None if self.by.role == Some(Role::All) => {}
            Some(listed) if !pieces.is_stacking() => {
                ctx.spend(listed.len() * sites.words().len());
                let mut found = SiteSet::new();
                for &what in listed.iter().filter(|&&what| is_theirs(what)) {
                    found.unite(pieces.topped_by(space, what.into()));
                }
                sites.intersect(found.words());
            }
            None if self.top && self.by.role != Some(Role::Shared) => {
                let mut found = SiteSet::new();
                owners.iter().for_each(|owner| found.unite(pieces.owned_by(space, owner)));
                sites.intersect(found.words());
            }
            // A pile that `(set Count …)` made has no owner of its own, so its component has to be asked.
            _ => sites.retain(|site| {
                let stack = space.slot(site).map_or(&[][..], |slot| ctx.stack(slot));
                ctx.spend(stack.len() * listed.map_or(0, <[u16]>::len) / 8);
                let is_wanted =
                    |piece: &Piece| is_theirs(piece.what) && listed.is_none_or(|it| it.contains(&piece.what));
                (!self.top || stack.last().is_some_and(|piece| is_theirs(piece.what))) && stack.iter().any(is_wanted)
            }),
        }
        sites
    }
}

#[cfg(test)]
mod tests {
    use super::super::square;
    use crate::testing::Table;

    #[test]
    fn hands_count_unless_a_container_is_named() {
        let table = square(2, r#"(place "Pawn1" 0) (place "King1" 1) (place "King2" 2) (place "Pawn" "Hand")"#);
        assert_eq!(table.sites("(sites Occupied by:Mover)"), [0, 1, 4]);
        assert_eq!(table.sites(r#"(sites Occupied by:Enemy container:"Board")"#), [2]);
        assert_eq!(table.sites(r#"(sites Occupied by:Next container:"Hand")"#), [6]);
        assert_eq!(table.sites(r#"(sites Occupied by:All component:"King")"#), [1, 2]);
    }

    #[test]
    fn hands_are_not_among_vertices() {
        let equipment = r#"(board (square 2) use:Vertex) (hand Each) (piece "Pawn" Each)"#;
        let table = Table::new(equipment, r#"(place "Pawn1" 3) (place "Pawn" "Hand")"#, "(move Add (to 0))");
        assert_eq!(table.sites("(sites Occupied by:P1)"), [3]);
        assert_eq!(table.sites("(sites Occupied by:P1 on:Cell)"), [4]);
    }

    #[test]
    fn a_covered_piece_counts_if_its_owner_is_on_top_or_the_top_is_ignored() {
        let table = square(2, r#"(place Stack items:{"King1" "Pawn2"} 0) (place Stack items:{"King1" "Pawn1"} 1)"#);
        assert_eq!(table.sites(r#"(sites Occupied by:P1 component:"King")"#), [1]);
        assert_eq!(table.sites("(sites Occupied by:P1 top:False)"), [0, 1]);
    }
}
