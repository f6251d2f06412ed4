//! Moves that change nothing by themselves: choosing sites, and passing.

use super::clauses::{Apply, FromClause, ToClause};
use super::from_to::Ends;
use crate::cards::blind::Reach;
use crate::prelude::*;

ludemes!(
    /// Chooses a site, or a pair of sites, for `then` to act on as `(last From)` and `(last To)`.
    ///
    /// In a simultaneous game the role says whose move it is.
    #[ludeme("move Select", "select", example = "(move Select (from (sites Empty)) (then (add (to (last To)))))")]
    fn select(
        b: &mut Builder,
        from: FromClause,
        to: Option<ToClause>,
        mover: Option<Role>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let is_pair = to.is_some();
        b.game.cards.may_unsort_hands = true;
        let to = to.unwrap_or_else(|| {
            let sites = Sites::One(b.bound(Binding::From));
            ToClause {
                site_type: from.site_type,
                sites,
                level: None,
                rotations: None,
                condition: None,
                apply: Apply::default(),
            }
        });
        let ends = Ends::new(b, from, to, mover);
        Ok(b.generator(then, move |c| c.each_site(&ends.from.sites, |from| choose(c, &ends, is_pair, from))))
    }

    /// Does nothing. A round of passes draws a game that has no dice, unless it says otherwise.
    #[ludeme("move Pass", "pass", example = "(move Pass)")]
    fn pass(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        b.game.traits.outlasts_passes |= b.players() == 1;
        let head = Head::nowhere(MoveKind::Pass, b.is_decision());
        Ok(b.generator(then, move |c| c.emit(head, || {})))
    }
);

/// The level that is chosen: the given one, or else the top.
fn level(c: &Code, given: &Option<Int>, space: Space, site: Value) -> Value {
    match given {
        _ if !c.game.traits.stacking => 0.into(),
        Some(level) => c.max(level.lower(c), 0),
        None => c.max(c.sub(c.height(space, site), 1), 0),
    }
}

fn exists(c: &Code, space: Space, site: Value) -> Value {
    if space.site_type == SiteType::Cell { c.exists(space, site) } else { c.is_on_board(space, site) }
}

/// Emits the moves that begin with a site, which is both `(from)` and `(to)` until a second is chosen.
fn choose(c: &Code, ends: &Ends, is_pair: bool, from: Value) {
    c.when(exists(c, ends.from_space, from), || {
        let from_level = level(c, &ends.from.level, ends.from_space, from);
        let emit = |to, to_level| {
            c.emit(Proposal { from_level, to_level, ..ends.proposal(c, MoveKind::Select, from, to) }, || {
                c.reach(from, from_level, Reach::of(&ends.from.level));
                c.when(c.ne(to, from), || c.reach(to, to_level, Reach::of(&ends.to.level)));
            });
        };
        let pairs = || {
            c.each_site(&ends.to.sites, |to| {
                let to_level = level(c, &ends.to.level, ends.to_space, to);
                c.with(Binding::To, to, || {
                    c.when(c.and_then(exists(c, ends.to_space, to), || c.allows(&ends.to.condition)), || {
                        emit(to, to_level)
                    });
                });
            });
        };
        c.with(Binding::From, from, || {
            c.with(Binding::To, from, || {
                c.when(c.allows(&ends.from.condition), || if is_pair { pairs() } else { emit(from, from_level) });
            });
        });
    });
}
