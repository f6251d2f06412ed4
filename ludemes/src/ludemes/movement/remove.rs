//! Takes pieces out of the game, or exchanges them for others.

use super::clauses::PieceClause;
use crate::eval::moves::Generator;
use crate::game::Game;
use crate::ludemes::cards::blind::Reach;
use crate::optimise::known::Known;
use crate::optimise::masking::Sieve;
use crate::optimise::sampling::outline::Outline;
use crate::play::action::level as level_numbered;
use crate::prelude::*;

keywords! {
    enum When = "whenType" { StartOfTurn, EndOfTurn }
}

ludemes!(
    /// Takes the pile, or the top piece of the stack, off each of some occupied sites.
    ///
    /// `level:` and `count:` take other or more pieces from a stack. With `at:EndOfTurn` the piece stays, among
    /// `(sites ToClear)`, until a move that does not choose the next player.
    #[ludeme("move Remove", "remove", example = "(remove (last To))")]
    fn remove(
        b: &mut Builder,
        site_type: Option<SiteType>,
        sites: Sites,
        #[named] level: Option<Int>,
        #[named] at: Option<When>,
        #[named] count: Option<Int>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let (space, later) = (b.space(site_type), (at == Some(When::EndOfTurn)).then(|| b.clearing_list()));
        let decision = b.is_decision();
        Ok(b.generator(then, Remove { space, sites, level, count, later, decision }))
    }

    /// Replaces the piece on a site, by default `(to)`, with another or with one of several.
    ///
    /// With an owner, a name needs no number: it stands for that owner's first piece whose name contains it.
    #[ludeme("move Promote", "promote", example = r#"(move Promote (last To) (piece {"Queen" "Rook"}) Mover)"#)]
    fn promote(
        b: &mut Builder,
        site_type: Option<SiteType>,
        site: Option<Int>,
        piece: PieceClause,
        owner: Option<Who>,
        then: Option<Then>,
    ) -> Built<Moves> {
        let (space, site, decision) =
            (b.space(site_type), site.unwrap_or_else(|| b.bound(Binding::To)), b.is_decision());
        let mut components = Vec::new();
        for choice in piece.pieces {
            components.push(match (choice, &owner) {
                (Either::First(name), Some(owner)) => b.owned_component(&name, owner.index.clone())?,
                (Either::First(name), None) => b.constant(b.component(&name)?.into()),
                (Either::Second(number), _) => number,
            });
        }
        b.costs(components.len());
        Ok(b.moves(then, move |ctx| {
            let site = site.eval(ctx);
            let Some(slot) = space.slot(site) else { return };
            for component in &components {
                if let Some(what) = ctx.equipment().component_numbered(component.eval(ctx)) {
                    let head = Head::at(MoveKind::Promote, decision, space.site_type, site);
                    ctx.emit_one(Head { detail: what.into(), ..head }, Action::Promote { slot, what });
                }
            }
        }))
    }
);

struct Remove {
    space: Space,
    sites: Sites,
    level: Option<Int>,
    count: Option<Int>,
    /// The list that the site joins in place of losing its piece now.
    later: Option<List>,
    decision: bool,
}

impl Generator for Remove {
    fn generate(&self, ctx: &mut Ctx) {
        self.sites.each(ctx, |ctx, site| self.attempt(ctx, site, 0));
    }

    fn is_plain(&self) -> bool {
        true
    }

    fn width(&self, _: &Game) -> Option<u32> {
        matches!(self.sites, Sites::One(_)).then_some(1)
    }

    fn outline(&self, _: Known, _: Option<u16>) -> Option<Outline<'_>> {
        let Sites::Many(region) = &self.sites else { return None };
        Some(Outline::Sites { region, test: Sieve::unknown(), choices: 1 })
    }

    #[inline]
    fn attempt(&self, ctx: &mut Ctx, site: i32, _: i32) {
        let Some(slot) = self.space.slot(site).filter(|&slot| ctx.state.pieces.top(slot).what != 0) else { return };
        if self.level.is_none() && self.count.is_none() && self.later.is_none() {
            let head = Head::at(MoveKind::Remove, self.decision, self.space.site_type, site);
            return ctx.offer(head, ctx.mark(), Some(Action::remove_top(slot)));
        }
        let top = ctx.state.pieces.height(slot) - 1;
        let level = self
            .level
            .as_ref()
            .map(|level| level.eval(ctx).max(0))
            .filter(|&level| level != top)
            .and_then(level_numbered);
        let action = self.later.map_or(Action::Remove { slot, level }, |list| Action::Push(list, slot.0 as i32));
        let count = self.count.as_ref().map_or(1, |count| count.eval(ctx).clamp(1, crate::limits::MAX_PILE as i32));
        let mark = ctx.mark();
        if Reach::of(&self.level) == Reach::Card {
            ctx.reach(slot, level.map_or(top, i32::from), Reach::Card);
        }
        (0..count).for_each(|_| ctx.act(action));
        let level = level.unwrap_or(0) as i16;
        ctx.emit(
            Head {
                from_level: level,
                to_level: level,
                ..Head::at(MoveKind::Remove, self.decision, self.space.site_type, site)
            },
            mark,
        );
    }
}
