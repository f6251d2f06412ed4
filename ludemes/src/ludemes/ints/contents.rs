//! What is on a site, and where a piece is.

use super::lookups::piece_or_off;
use crate::eval::int::IntForm;
use crate::prelude::*;

ludemes!(
    /// The owner of the piece on a site, or 0 if there is none. In a stack it is the top one unless a level is given.
    #[ludeme("who", example = "(who at:0)")]
    fn who(b: &mut Builder, site_type: Option<SiteType>, #[named] at: Int, #[named] level: Option<Int>) -> Built<Int> {
        Ok(field_of(b, Field::Who, site_type, at, level))
    }

    /// The number of the piece on a site, or 0 if there is none.
    ///
    /// In a stack it is the bottom piece unless a level is given. `level:Undefined` is the top.
    #[ludeme("what", example = "(what at:0)")]
    fn what(b: &mut Builder, site_type: Option<SiteType>, #[named] at: Int, #[named] level: Option<Int>) -> Built<Int> {
        let level = level.unwrap_or_else(|| b.constant(0));
        if !b.game.cards.exist() {
            return Ok(field_of(b, Field::What, site_type, at, Some(level)));
        }
        let space = b.space(site_type);
        Ok(b.computed(Effects::Writes, [at, level], move |ctx, [site, level]| {
            ctx.look_at(space, site, Some(level).filter(|&level| level != OFF)).into()
        }))
    }

    /// The state of a site or of the piece on it. In a stack it is the top one unless a level is given.
    #[ludeme("state", example = "(state at:0)")]
    fn state(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
    ) -> Built<Int> {
        Ok(field_of(b, Field::State, site_type, at, level))
    }

    /// How many steps the piece on a site is turned. In a stack it is the top one unless a level is given.
    #[ludeme("rotation", example = "(rotation at:0)")]
    fn rotation(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
    ) -> Built<Int> {
        Ok(field_of(b, Field::Rotation, site_type, at, level))
    }

    /// The value of the piece on a site. In a stack it is the top one unless a level is given.
    #[ludeme("value Piece", example = "(value Piece at:0)")]
    fn value_piece(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] level: Option<Int>,
    ) -> Built<Int> {
        Ok(field_of(b, Field::Value, site_type, at, level))
    }

    /// The level of the top piece on a site, which is 0 for an empty one too. It makes this a game with stacks.
    #[ludeme("topLevel", example = "(topLevel at:0)")]
    fn top_level(b: &mut Builder, site_type: Option<SiteType>, #[named] at: Int) -> Built<Int> {
        b.game.traits.stacking = true;
        let space = b.space(site_type);
        Ok(b.reading(move |c| {
            let site = at.lower(c);
            let is_stray = c.without(c.ge(site, 0), c.exists(space, site));
            c.select(is_stray, OFF, c.max(c.sub(c.height(space, site), 1), 0))
        }))
    }

    /// The first site of the board that holds the piece with this number, or `Off`.
    #[ludeme("where", example = r#"(where (id "King1"))"#)]
    fn where_numbered(b: &mut Builder, what: Int, site_type: Option<SiteType>) -> Built<Int> {
        Ok(Sought { what, state: None }.site(b, site_type))
    }

    /// The first site of the board that holds an owner's piece of this name, in a given state if wanted, or `Off`.
    #[ludeme("where", example = r#"(where "King" Mover)"#)]
    fn where_named(
        b: &mut Builder,
        name: Text,
        owner: WhoOrInt,
        #[named] state: Option<Int>,
        site_type: Option<SiteType>,
    ) -> Built<Int> {
        Ok(Sought { what: piece_or_off(b, &name, owner.0.index), state }.site(b, site_type))
    }

    /// The level in a stack of the piece with this number, or `Off`. The highest is taken unless `fromTop:False`.
    #[ludeme("where Level", example = r#"(where Level (id "King1") at:0)"#)]
    fn level_numbered(
        b: &mut Builder,
        what: Int,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] from_top: Option<Bool>,
    ) -> Built<Int> {
        Ok(Sought { what, state: None }.level(b, site_type, at, from_top))
    }

    /// The level in a stack of an owner's piece of this name, or `Off`. The highest is taken unless `fromTop:False`.
    #[ludeme("where Level", example = r#"(where Level "King" Mover at:0)"#)]
    fn level_named(
        b: &mut Builder,
        name: Text,
        owner: WhoOrInt,
        #[named] state: Option<Int>,
        site_type: Option<SiteType>,
        #[named] at: Int,
        #[named] from_top: Option<Bool>,
    ) -> Built<Int> {
        Ok(Sought { what: piece_or_off(b, &name, owner.0.index), state }.level(b, site_type, at, from_top))
    }
);

fn field_of(b: &mut Builder, field: Field, site_type: Option<SiteType>, site: Int, level: Option<Int>) -> Int {
    let space = b.space(site_type);
    let Some(level) = level.filter(|level| level.constant() != Some(OFF)) else {
        let form = match (field, site.form) {
            (Field::Who, IntForm::Bound(binding)) => IntForm::OwnerAt(space, binding),
            _ => IntForm::Other,
        };
        return b.reading::<i32>(move |c| c.field(field, space, site.lower(c))).of_form(form);
    };
    // Ludii reads a state or a rotation in a hand from the top of the stack, whatever the level.
    let top_in_hand = matches!(field, Field::State | Field::Rotation);
    b.reading(move |c| {
        let (site, level) = (site.lower(c), level.lower(c));
        let top = c.field(field, space, site);
        if !c.game.traits.stacking {
            return top;
        }
        let is_top = c.or(c.eq(level, OFF), c.eq(level, c.sub(c.height(space, site), 1)));
        let takes_top = c.or(is_top, c.without(top_in_hand, c.is_on_board(space, site)));
        c.branch(takes_top, || top, || c.field_at(field, space, site, level))
    })
}

/// The piece that `where` looks for.
struct Sought {
    what: Int,
    state: Option<Int>,
}

impl Sought {
    fn site(self, b: &mut Builder, site_type: Option<SiteType>) -> Int {
        let space = b.space(site_type);
        b.reading(move |c| {
            let (what, state) = (self.what.lower(c), c.int_or(&self.state, OFF));
            if !c.game.traits.stacking {
                let sites = c.and(c.topped_by(space, what), c.whole_board(space));
                let in_state = || c.filter(sites, false, |site| c.eq(c.field(Field::State, space, site), state));
                return c.first(c.branch(c.eq(state, OFF), || sites, in_state));
            }
            let found = c.local(OFF);
            c.any_site(c.taken(space), true, |site| {
                let is_there = c.ne(level_of(c, space, [site, what, state, 0.into()]), OFF);
                c.when(is_there, || c.set(found, site));
                is_there
            });
            c.get(found)
        })
    }

    fn level(self, b: &mut Builder, site_type: Option<SiteType>, site: Int, from_top: Option<Bool>) -> Int {
        b.game.traits.stacking = true;
        let space = b.space(site_type);
        b.reading(move |c| {
            let site = site.lower(c);
            let search = || {
                let from_top = c.to_int(c.allows(&from_top));
                level_of(c, space, [site, self.what.lower(c), c.int_or(&self.state, OFF), from_top])
            };
            c.branch(c.is_on_board(space, site), search, || OFF)
        })
    }
}

/// The lowest or highest level on a site that holds a component, in a state unless that is `Off`, or `Off`.
pub(crate) fn level_of(c: &Code, space: Space, [site, what, state, from_top]: [Value; 4]) -> Value {
    c.intrinsic("level_of", Effects::Reads, [site, what, state, from_top], move |ctx, [site, what, state, from_top]| {
        let is_sought =
            |piece: &Piece| what == i32::from(piece.what) && (state == OFF || state == i32::from(piece.state));
        let mut stack = space.slot(site).map_or(&[][..], |slot| ctx.stack(slot)).iter();
        if from_top != 0 { stack.rposition(is_sought) } else { stack.position(is_sought) }
            .map_or(OFF, |level| level as i32)
    })
}
