//! Makes sites and pieces a player's own.

use crate::eval::output::Actions;
use crate::ludemes::movement::add::add;
use crate::ludemes::movement::clauses::{Apply, PieceClause, ToClause};
use crate::play::action::Marks;
use crate::prelude::*;

ludemes!(
    /// Marks a site as the mover's by putting a piece on it, as `add` does.
    ///
    /// On a single site its `then` is evaluated before the piece is there, with `(from)` and `(to)` on that site.
    #[ludeme("move Claim", "claim", example = "(move Claim (to (sites Empty)))")]
    fn claim(b: &mut Builder, piece: Option<PieceClause>, to: ToClause, then: Option<Then>) -> Built<Moves> {
        let to = ToClause { level: None, apply: Apply::default(), ..to };
        let (Sites::One(site), Some(then)) = (to.sites.clone(), then) else {
            return add(b, piece, to, None, None, then);
        };
        let placement = add(b, piece, to, None, None, None)?;
        Ok(b.moves(None, move |ctx| {
            let (site, first) = (site.eval(ctx), ctx.list.actions.len());
            ctx.scoped(|ctx| {
                (ctx.bound[Binding::From], ctx.bound[Binding::To]) = (site, site);
                ctx.splice_without_consequences(&ctx.game.consequences[then.0 as usize].moves);
            });
            let effects: Actions = ctx.list.actions.drain(first..).collect();
            ctx.followed_by(&effects, |ctx| placement.generate(ctx));
        }))
    }

    /// Replaces the pieces `of:` one player, or of `All`, with those of the same kind that belong to another.
    ///
    /// `at:` or `to:` limits it to some sites. A piece stays as it is if the new owner has none of its kind.
    #[ludeme("take Control", example = "(take Control of:Next by:Mover at:(last To))")]
    fn take_control(
        b: &mut Builder,
        #[named] of: WhoOrInt,
        #[named] by: WhoOrInt,
        #[named] at: Option<Int>,
        #[named] to: Option<Region>,
        site_type: Option<SiteType>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let within = match (at, to) {
            (Some(_), Some(_)) => return b.fail("`take Control` takes `at:` or `to:`, not both"),
            (at, to) => at.map(Sites::One).or(to.map(Sites::Many)),
        };
        b.afford(b.equipment().components.len().pow(2) * (b.players() + 2) / 4)?;
        b.costs(b.equipment().site_count());
        let (space, counterparts, (of, by)) = (b.space(site_type), counterparts(b), (of.0, by.0));
        Ok(b.moves(then, move |ctx| {
            let (loser, winner) = (of.index.eval(ctx), by.index.eval(ctx));
            let Some(counterparts) = counterparts.get(winner as usize) else { return };
            let mut sites = SiteSet::from_words(ctx.state.pieces.occupied(space));
            if let Some(within) = &within {
                sites.intersect(within.eval(ctx).words());
            }
            for (site, slot) in sites.iter().filter_map(|site| Some((site, space.slot(site)?))) {
                let is_taken = |piece: &Piece| of.role == Some(Role::All) || i32::from(piece.who) == loser;
                let piece = ctx.state.pieces.top(slot);
                if ctx.stack(slot).iter().any(is_taken)
                    && let Some(what) = counterparts[usize::from(piece.what)]
                {
                    let marks = Marks::new(piece.state.into(), piece.rotation.into(), piece.value);
                    let count = if ctx.state.pieces.is_stacking() { 1 } else { piece.count };
                    let actions = [Action::remove_top(slot), Action::Add { slot, what, count, marks }];
                    ctx.emit_all(Head::effect_at(space, site), &actions);
                }
            }
        }))
    }
);

/// For each owner and each component, that owner's component of the same kind.
fn counterparts(b: &Builder) -> Vec<Vec<Option<u16>>> {
    let components = &b.equipment().components;
    let of_owner = |owner| {
        let own = || (0..).zip(components).skip(1).filter(|(_, component)| usize::from(component.owner) == owner);
        components.iter().map(|other| own().find(|(_, own)| own.kind == other.kind).map(|(what, _)| what)).collect()
    };
    (0..b.players() + 2).map(of_owner).collect()
}
