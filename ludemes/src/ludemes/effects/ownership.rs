//! Makes sites and pieces a player's own.

use ludii_engine::ir::Table;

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
        let effects = b.game.consequences[then.0 as usize].moves.clone();
        Ok(b.generator(None, move |c| {
            let (site, effects) = (site.lower(c), effects.clone());
            let changes = move |c: &Code| {
                c.with(Binding::From, site, || c.with(Binding::To, site, || c.splice_without_consequences(&effects)));
            };
            c.followed_by(changes, || placement.lower_alone(c));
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
        let (space, counterparts, (of, by)) = (b.space(site_type), counterparts(b), (of.0, by.0));
        Ok(b.generator(then, move |c| {
            let (loser, winner, takes_all) = (of.index.lower(c), by.index.lower(c), of.role == Some(Role::All));
            let sites = within.iter().fold(c.occupied(space), |sites, within| c.and(sites, within.lower(c)));
            let first_key = c.mul(winner, c.game.equipment.components.len() as i32);
            c.each_of(c.select(c.below(winner, c.players() + 2), sites, c.empty()), |site| {
                let (slot, field) = (c.slot(space, site), |field| c.field(field, space, site));
                let what = c.lookup(&counterparts, c.add(first_key, field(Field::What)));
                let is_taken =
                    c.intrinsic("holds_piece_of", Effects::Reads, [slot, loser], move |ctx, [slot, loser]| {
                        ctx.stack(Slot(slot as u32)).iter().any(|piece| takes_all || i32::from(piece.who) == loser)
                    });
                c.when(c.and(c.ne(what, 0), is_taken), || {
                    c.emit(Proposal::at(MoveKind::Effect, false, space.site_type, site), || {
                        let count = if c.game.traits.stacking { 1.into() } else { field(Field::Count) };
                        let [state, rotation, value] = [Field::State, Field::Rotation, Field::Value].map(field);
                        c.act([slot], |[slot]| Action::remove_top(Slot(slot as u32)));
                        c.act([slot, what, count, state, rotation, value], add_marked);
                    });
                });
            });
        }))
    }
);

fn add_marked([slot, what, count, state, rotation, value]: [i32; 6]) -> Action {
    let marks = Marks::new(state, rotation, value);
    Action::Add { slot: Slot(slot as u32), what: what as u16, count: count as u16, marks }
}

/// For each owner and each component, that owner's component of the same kind, or 0.
fn counterparts(b: &Builder) -> Arc<Table> {
    let components = &b.equipment().components;
    let of_owner = |owner| {
        let own = move || (0..).zip(components).skip(1).filter(move |(_, own)| usize::from(own.owner) == owner);
        components.iter().map(move |other| own().find(|(_, own)| own.kind == other.kind).map_or(0, |(what, _)| what))
    };
    int_table((0..b.players() + 2).flat_map(of_owner), 0)
}
