//! The pieces that a question picks by their owners and their names.

use ludii_engine::ir::Table;
use ludii_engine::site_set::Bits;

use crate::prelude::*;
use crate::state::turn::Players;

/// Up to this many kinds of piece are found by their bitsets.
const FEW_KINDS: usize = 16;

pub(crate) struct Selection {
    pub(crate) space: Space,
    who: Who,
    kinds: Option<Arc<Kinds>>,
}

/// The components whose names contain a text.
struct Kinds {
    components: SiteSet,
    /// 1 for each of them.
    table: Arc<Table>,
}

/// The owners of a selection, once they are worked out.
#[derive(Clone, Copy)]
pub(crate) enum Owners {
    One(Value),
    /// A bit for each.
    Several(Value),
}

impl Owners {
    pub(super) fn contains(self, c: &Code, owner: Value) -> Value {
        match self {
            Self::One(own) => c.eq(owner, own),
            Self::Several(bits) => c.contains(bits, owner),
        }
    }
}

impl Selection {
    pub(crate) fn new(b: &mut Builder, site_type: Option<SiteType>, who: Who, name: Option<Text>) -> Self {
        Self { space: b.space(site_type), who, kinds: name.map(|name| Arc::new(Kinds::named(b, &name))) }
    }

    pub(crate) fn owners(&self, c: &Code) -> Owners {
        if self.who.is_one_owner() {
            Owners::One(self.who.index.lower(c))
        } else {
            Owners::Several(self.who.lower_owners(c))
        }
    }

    pub(super) fn is_of_kind(&self, c: &Code, what: impl FnOnce() -> Value) -> Value {
        self.kinds.as_ref().map_or(true.into(), |kinds| c.ne(c.lookup(&kinds.table, what()), 0))
    }

    /// The sites that have such a piece on top. See [`Code::occupied`].
    pub(super) fn on_top(&self, c: &Code, space: Space, owners: Owners) -> Value {
        let owned = match owners {
            Owners::One(owner) => c.owned_by(space, owner),
            Owners::Several(bits) => (0..=c.players() + 1).fold(c.empty(), |sites, owner| {
                c.or(sites, c.select(c.contains(bits, owner), c.owned_by(space, owner.into()), c.empty()))
            }),
        };
        match &self.kinds {
            None => owned,
            Some(kinds) if kinds.components.len() <= FEW_KINDS => {
                let topped = kinds.components.iter().map(|what| c.topped_by(space, what.into()));
                c.and(owned, topped.fold(c.empty(), |sites, more| c.or(sites, more)))
            }
            Some(_) => c.filter(owned, false, |site| self.is_of_kind(c, || c.field(Field::What, space, site))),
        }
    }

    /// Whether such a piece is at any level of some sites, by default of any site.
    pub(crate) fn is_anywhere(&self, c: &Code, owners: Owners, among: Option<Value>) -> Value {
        let (space, on_top) = (self.space, self.on_top(c, self.space, owners));
        let shows = c.not(c.is_empty(among.map_or(on_top, |among| c.and(on_top, among))));
        // The bitsets of the other spaces leave out the hands, in which a piece is still found by its name.
        if !c.game.traits.stacking && (self.kinds.is_none() || space.is_default()) {
            return shows;
        }
        c.or_else(shows, || {
            let bits = match owners {
                Owners::One(owner) => c.bit(owner),
                Owners::Several(bits) => bits,
            };
            let (sites, kinds) = (among.unwrap_or_else(|| c.occupied(space)), self.kinds.clone());
            c.intrinsic_on_sets("any_piece", Effects::Reads, ([bits], &[sites]), move |ctx, [owners], sites| {
                let counts = |piece: &Piece| {
                    Players(owners as u32).contains(piece.who.into())
                        && kinds.as_ref().is_none_or(|kinds| kinds.components.contains(piece.what.into()))
                };
                Bits::new(sites).filter_map(|site| space.slot(site)).any(|slot| ctx.stack(slot).iter().any(counts))
            })
        })
    }
}

impl Kinds {
    fn named(b: &mut Builder, name: &Text) -> Self {
        let all = &b.equipment().components;
        let named = (0..).zip(all).skip(1).filter(|(_, component)| component.name.contains(&**name));
        let components: SiteSet = named.map(|(what, _)| what).collect();
        let table = int_table((0..all.len() as i32).map(|what| components.contains(what).into()), 0);
        if components.is_empty() {
            b.tolerate(*b.unknown_piece(name), "as in Ludii, there are never any such pieces");
        }
        Self { components, table }
    }
}
