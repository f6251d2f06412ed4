//! What is on a site, and where a piece is.

use super::lookups::piece_or_off;
use crate::prelude::*;
use crate::site_set::Bits;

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
        if b.game.cards.exist() {
            let (space, level) = (b.space(site_type), level.unwrap_or_else(|| b.constant(0)));
            return Ok(b.int(move |ctx| {
                let (site, level) = (at.eval(ctx), level.eval(ctx));
                ctx.look_at(space, site, Some(level).filter(|&level| level != OFF)).into()
            }));
        }
        if level.is_some() {
            return Ok(field_of(b, Field::What, site_type, at, level));
        }
        let space = b.space(site_type);
        Ok(b.int_op(IntOp::Bottom(space, Box::new(at))))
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
        Ok(b.int(move |ctx| match at.eval(ctx) {
            site if site >= 0 && space.slot(site).is_none() => OFF,
            site => (ctx.height(space, site) - 1).max(0),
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
        return b.int_op(IntOp::Field(field, space, Box::new(site)));
    };
    // Ludii reads a state or a rotation in a hand from the top of the stack, whatever the level.
    let top_in_hand = matches!(field, Field::State | Field::Rotation);
    b.int(move |ctx| {
        let (site, level) = (site.eval(ctx), level.eval(ctx));
        let takes_top = level == OFF || (top_in_hand && !space.is_on_board(site));
        field.of(if takes_top { ctx.piece(space, site) } else { ctx.piece_at(space, site, level) })
    })
}

/// The piece that `where` looks for.
struct Sought {
    what: Int,
    state: Option<Int>,
}

impl Sought {
    /// The component, and a test for the piece.
    #[inline]
    fn eval(&self, ctx: &mut Ctx) -> (i32, impl Fn(&Piece) -> bool + use<>) {
        let (what, state) = (self.what.eval(ctx), self.state.as_ref().map_or(OFF, |state| state.eval(ctx)));
        (what, move |piece: &Piece| i32::from(piece.what) == what && (state == OFF || i32::from(piece.state) == state))
    }

    fn site(self, b: &mut Builder, site_type: Option<SiteType>) -> Int {
        let space = b.space(site_type);
        b.costs(space.words().len() / 2);
        b.int(move |ctx| {
            let ((what, is_sought), pieces) = (self.eval(ctx), &ctx.state.pieces);
            let candidates = if pieces.is_stacking() { pieces.occupied(space) } else { pieces.topped_by(space, what) };
            Bits::new(candidates)
                .take_while(|&site| space.is_on_board(site))
                .find(|&site| ctx.stack(space.board_slot(site as u32)).iter().any(&is_sought))
                .unwrap_or(OFF)
        })
    }

    fn level(self, b: &mut Builder, site_type: Option<SiteType>, site: Int, from_top: Option<Bool>) -> Int {
        b.game.traits.stacking = true;
        let space = b.space(site_type);
        b.int(move |ctx| {
            let site = site.eval(ctx);
            if !space.is_on_board(site) {
                return OFF;
            }
            let (from_top, (_, is_sought)) = (ctx.allows(&from_top), self.eval(ctx));
            let mut stack = ctx.stack(space.board_slot(site as u32)).iter();
            if from_top { stack.rposition(is_sought) } else { stack.position(is_sought) }
                .map_or(OFF, |level| level as i32)
        })
    }
}
