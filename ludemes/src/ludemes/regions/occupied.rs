//! The sites that hold the pieces of some owners.

use ludii_engine::site_set::Bits;

use super::contents::{hand_sites, in_container};
use crate::prelude::*;
use crate::state::turn::Players;

ludemes!(
    /// The sites that hold a piece of a player or of a group of players. Among cells, the sites of hands count too.
    ///
    /// `container:` is `"Board"`, `"Hand"` for the owner's hand, or a number. `component:` and `components:` take kinds
    /// such as `"Pawn"`. A stack counts only if one of the owners is on top, unless `top:False` is given.
    /// A piece that covers several cells counts on its own site, and with `container:"Board"` on them all.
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
        let in_hands = search.clone();
        let on_board = b.reading(move |c| c.with_covered(space, search.among(c, space, c.whole_board(space))));
        Ok(in_container(b, container, on_board, move |c, space, sites| in_hands.among(c, space, sites)))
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
    let table = int_table((0..b.players() + 2).map(|owner| of_owner(owner).map_or(OFF, |(index, _)| index)), OFF);
    Ok(b.lookup(table, owner.index.clone()))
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
    fn everywhere(self, b: &mut Builder, space: Space) -> Region {
        let hands = Arc::new(if space.site_type == SiteType::Cell { hand_sites(b) } else { SiteSet::new() });
        let default = b.space(None);
        b.reading(move |c| {
            let (board, in_hands) = (c.whole_board(space), c.sites(Arc::clone(&hands)));
            if space.is_default() || hands.is_empty() {
                return self.among(c, space, c.or(board, in_hands));
            }
            c.or(self.among(c, space, board), self.among(c, default, in_hands))
        })
    }

    fn among(&self, c: &Code, space: Space, sites: Value) -> Value {
        let is_one_player = self.by.role.is_none_or(|role| {
            matches!(role, Role::Mover | Role::Next | Role::Prev | Role::Player) || role.seat() > Some(0)
        });
        if is_one_player && self.top && matches!(self.kinds, Kinds::Any) {
            return c.and(sites, c.owned_by(space, self.by.index.lower(c)));
        }
        let (owners, sites) = (self.by.lower_owners(c), c.and(sites, c.occupied(space)));
        let sites = match c.game.traits.has_large_pieces {
            true => c.filter(sites, false, |site| c.ne(c.field(Field::What, space, site), 0)),
            false => sites,
        };
        match &self.kinds {
            Kinds::Any if self.by.role == Some(Role::All) => sites,
            Kinds::Any if self.top && self.by.role != Some(Role::Shared) => {
                let of = |owner: i32| c.select(c.contains(owners, owner), c.owned_by(space, owner.into()), c.empty());
                c.and(sites, (0..=c.players() + 1).fold(c.empty(), |union, owner| c.or(union, of(owner))))
            }
            _ if c.game.traits.stacking => {
                let on_top = self.on_top(c, space, sites, owners);
                let theirs = if self.top { c.with_components_of(space, sites, owners) } else { sites };
                let rest = c.without(theirs, on_top);
                c.or(on_top, c.branch(c.is_empty(rest), || c.empty(), || self.below_top(c, space, rest, owners)))
            }
            _ => self.on_top(c, space, sites, owners),
        }
    }

    /// Those of some sites whose top piece is looked for.
    fn on_top(&self, c: &Code, space: Space, sites: Value, owners: Value) -> Value {
        match &self.kinds {
            // A pile that `(set Count …)` made has no owner of its own, so its component has to be asked.
            Kinds::Any => c.with_components_of(space, sites, owners),
            Kinds::Listed(listed) => c.with_components(space, sites, listed, owners),
            Kinds::Numbered(what) => {
                let owner_of = int_table(c.game.equipment.components.iter().map(|piece| piece.owner.into()), OFF);
                let what = what.lower(c);
                let is_theirs = c.contains(owners, c.lookup(&owner_of, what));
                c.select(is_theirs, c.and(sites, c.topped_by(space, what)), c.empty())
            }
        }
    }

    /// Those of some sites that hold such a piece under their top one.
    fn below_top(&self, c: &Code, space: Space, sites: Value, owners: Value) -> Value {
        let number = if let Kinds::Numbered(what) = &self.kinds { what.lower(c) } else { 0.into() };
        let kinds = self.kinds.clone();
        c.intrinsic_on_sets(
            "in_stacks",
            Effects::Reads,
            ([owners, number], &[sites]),
            move |ctx, [owners, number], sites| {
                let is_theirs =
                    |piece: &Piece| Players(owners as u32).contains(ctx.equipment().component(piece.what).owner.into());
                let is_listed = |piece: &Piece| match &kinds {
                    Kinds::Any => true,
                    Kinds::Numbered(_) => i32::from(piece.what) == number,
                    Kinds::Listed(listed) => ctx.spend(listed.len() / 8) && listed.contains(&piece.what),
                };
                let holds = |&site: &i32| {
                    let stack = space.slot(site).map_or(&[][..], |slot| ctx.stack(slot));
                    stack.iter().rev().skip(1).any(|it| is_theirs(it) && is_listed(it))
                };
                Bits::new(sites).filter(holds).collect::<SiteSet>()
            },
        )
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
