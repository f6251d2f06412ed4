//! Takes pieces out of the game, or exchanges them for others.

use super::clauses::PieceClause;
use crate::cards::blind::Reach;
use crate::limits::MAX_PILE;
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
        Ok(b.generator(then, move |c| {
            c.each_site(&sites, |site| {
                c.when(c.has_piece(space, site), || {
                    let named = level.as_ref().map_or(OFF.into(), |level| {
                        let level = c.max(level.lower(c), 0);
                        c.select(c.eq(level, c.sub(c.height(space, site), 1)), OFF, level)
                    });
                    let (slot, shown) = (c.slot(space, site), c.max(named, 0));
                    let proposal = Proposal::at(MoveKind::Remove, decision, space.site_type, site);
                    let count = c.min(c.max(c.int_or(&count, 1), 1), MAX_PILE as i32);
                    c.emit(Proposal { from_level: shown, to_level: shown, ..proposal }, || {
                        if Reach::of(&level) == Reach::Card {
                            c.reach(
                                slot,
                                c.select(c.lt(named, 0), c.sub(c.height(space, site), 1), named),
                                Reach::Card,
                            );
                        }
                        c.each_number(1, count, |_| match later {
                            Some(list) => c.act([slot], move |[slot]| Action::Push(list, slot)),
                            None => c.make(changes::removing(slot, named)),
                        });
                    });
                });
            });
        }))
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
                (Either::First(name), owner) => b.piece_of_move(&name, owner.as_ref().map(|owner| owner.index.clone())),
                (Either::Second(number), _) => number,
            });
        }
        Ok(b.generator(then, move |c| {
            let site = site.lower(c);
            c.when(c.exists(space, site), || {
                for what in components.iter().map(|component| component.lower(c)) {
                    let proposal =
                        Proposal { detail: what, ..Proposal::at(MoveKind::Promote, decision, space.site_type, site) };
                    let promote =
                        |[slot, what]: [i32; 2]| Action::Promote { slot: Slot(slot as u32), what: what as u16 };
                    c.when(c.is_component(what), || c.emit(proposal, || c.act([c.slot(space, site), what], promote)));
                }
            });
        }))
    }
);
