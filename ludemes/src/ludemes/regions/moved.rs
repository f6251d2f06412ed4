//! The sites of moves: of those that could be made, and of the last one.

use super::lines::before;
use crate::play::move_list::Listed;
use crate::play::trail::Trace;
use crate::prelude::*;

ludemes!(
    /// The sites where some moves start.
    #[ludeme("sites From", example = "(sites From (add (to (sites Empty))))")]
    fn sites_from(b: &mut Builder, moves: Moves) -> Built<Region> {
        Ok(b.reading(move |c| c.sites_of_moves(&moves, false)))
    }

    /// The sites where some moves end.
    #[ludeme("sites To", example = "(sites To (add (to (sites Empty))))")]
    fn sites_to(b: &mut Builder, moves: Moves) -> Built<Region> {
        Ok(b.reading(move |c| c.sites_of_moves(&moves, true)))
    }

    /// The sites that some moves pass on a straight line.
    #[ludeme("sites Between", example = "(sites Between (add (to (sites Empty))))")]
    fn sites_passed(b: &mut Builder, moves: Moves) -> Built<Region> {
        Ok(b.reading(move |c| {
            let moves = moves.clone();
            c.evaluating("sites_passed", moves.reads, [], move |ctx, []| {
                gather(ctx, &moves, |ctx, listed, sites| sites.unite(passed(ctx, listed.head).words()))
            })
        }))
    }

    /// The sites where those of some moves end that would win the game for a player who made them now.
    #[ludeme("sites Winning", example = "(sites Winning Next (add (to (sites Empty))))")]
    fn sites_winning(b: &mut Builder, _site_type: Option<SiteType>, who: Who, moves: Moves) -> Built<Region> {
        Ok(b.reading(move |c| {
            let moves = moves.clone();
            c.evaluating("sites_winning", moves.reads, [who.index.lower(c)], move |ctx, [player]| {
                let search = |ctx: &mut Ctx| {
                    gather(ctx, &moves, |ctx, listed, sites| {
                        if !sites.contains(listed.head.to) && wins(ctx, listed, player) {
                            sites.insert(listed.head.to);
                        }
                    })
                };
                match player {
                    _ if !ctx.state.turn.active.contains(player) => SiteSet::new(),
                    _ if player == ctx.mover() => search(ctx),
                    _ => ctx.as_mover(player, search),
                }
            })
        }))
    }

    /// The sites of the board that the last move and its consequences changed pieces from, or for `LastTo` on.
    ///
    /// The site where the move itself started, or ended, is always among them.
    #[ludeme("sites LastFrom", "sites LastTo", example = "(sites LastTo)")]
    fn sites_last(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Region> {
        let (trace, own) = match b.name() {
            "sites LastFrom" => (Trace::From, b.last_from()),
            _ => (Trace::To, b.last_to()),
        };
        Ok(changed_sites(b, trace, own))
    }

    /// The sites that the last move passed on a straight line.
    #[ludeme("last Between", example = "(last Between)")]
    fn last_between(b: &mut Builder) -> Built<Region> {
        b.reads(Reads::LAST_MOVE);
        Ok(b.reading(|c| c.intrinsic("passed", Effects::Reads, [], |ctx, []| passed(ctx, ctx.state.turn.last))))
    }
);

/// The sites of the board in one trace of the last move and its consequences, and the move's `own` site.
pub(crate) fn changed_sites(b: &mut Builder, trace: Trace, own: Int) -> Region {
    let (changed, space) = (b.trail_sites(trace), b.space(None));
    b.reading(move |c| {
        let traced = c.intrinsic("trace", Effects::Reads, [], move |ctx, []| -> SiteSet {
            ctx.values(changed).iter().copied().filter(|&site| space.is_on_board(site)).collect()
        });
        c.or(traced, c.single(own.lower(c)))
    })
}

/// Generates some moves, and lets `note` add sites for each.
fn gather(ctx: &mut Ctx, moves: &Moves, note: impl Fn(&mut Ctx, Listed, &mut SiteSet)) -> SiteSet {
    let mut sites = SiteSet::new();
    if ctx.descend(moves.span) {
        let collected = ctx.collect(moves);
        collected.indices().for_each(|index| note(ctx, ctx.list.moves[index], &mut sites));
        ctx.discard(collected);
    }
    sites
}

/// The sites between the two ends of a move, on the shortest straight line that joins them.
fn passed(ctx: &Ctx, head: Head) -> SiteSet {
    let radials = ctx.radials(head.from_type, head.from as u32, Direction::All);
    radials.filter_map(|radial| before(&radial.sites[1..], head.to)).min_by_key(SiteSet::len).unwrap_or_default()
}

fn wins(ctx: &mut Ctx, listed: Listed, player: i32) -> bool {
    /// Ranks are stored doubled.
    const FIRST_PLACE: i32 = 2;
    ctx.look_ahead(|ctx| {
        ctx.step(listed);
        ctx.state.get(ctx.game.stores.ranks.nth(player as usize)) == FIRST_PLACE
    })
}

#[cfg(test)]
mod tests {
    use super::super::square;
    use crate::testing::Table;

    #[test]
    fn the_last_sites_are_those_of_the_last_move_and_its_consequences() {
        let play = "(forEach Piece (move Slide Orthogonal (then (add (to 8)))))";
        let start = r#"(place "Pawn1" 0) (place "Pawn2" 3)"#;
        let table = Table::new(r#"(board (square 3)) (piece "Pawn" Each)"#, start, play).after("0-2");
        assert_eq!(table.sites("(sites LastTo)"), [2, 8]);
        assert_eq!(table.sites("(last Between)"), [1]);
        assert_eq!(table.after("3-6").sites("(sites LastFrom)"), [3, 8]);
    }

    #[test]
    fn winning_sites_are_found_for_either_player() {
        let table = Table::of(
            r#"(game "Noughts" (players 2) (equipment {(board (square 3)) (piece "Disc" Each)})
                (rules (play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))))"#,
        );
        let table = table.after("0 3 1 4");
        assert_eq!(table.sites("(sites Winning Mover (move Add (to (sites Empty))))"), [2]);
        assert_eq!(table.sites("(sites Winning Next (move Add (to (sites Empty))))"), [5]);
    }

    #[test]
    fn the_sites_of_moves_are_gathered_without_making_them() {
        let table = square(2, r#"(place "Pawn1" 1)"#);
        assert_eq!(table.sites("(sites To (add (to (sites Empty))))"), [0, 2, 3]);
        assert_eq!(table.sites("(sites From (step (from 1) (to if:True)))"), [1]);
        assert_eq!(table.sites("(sites To (do (add (to (sites Empty))) ifAfterwards:(is Empty 2)))"), [0, 3]);
        assert_eq!(table.sites("(sites To (priority {(add (to (sites {}))) (add (to 2)) (add (to 3))}))"), [2]);
    }
}
