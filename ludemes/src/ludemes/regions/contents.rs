//! Sites picked by what they hold, or held at the start.

use crate::game::StartRule;
use crate::ludemes::control::each_site::StackOrder;
use crate::ludemes::movement::clauses::PieceClause;
use crate::prelude::*;

ludemes!(
    /// The sites that hold nothing: those of the board, or of the container with a number.
    #[ludeme("sites Empty", example = "(sites Empty)")]
    fn sites_empty(b: &mut Builder, site_type: Option<SiteType>, container: Option<Int>) -> Built<Region> {
        let space = b.space(site_type);
        let on_board = b.reading(move |c| c.vacant(space));
        let Some(container) = container else { return Ok(on_board) };
        Ok(in_container(b, container, on_board, |c, space, sites| c.without(sites, c.occupied(space))))
    }

    /// The sites of the board that have a state, or whose top piece has it.
    #[ludeme("sites State", example = "(sites State 1)")]
    fn sites_state(b: &mut Builder, site_type: Option<SiteType>, state: Int) -> Built<Region> {
        let space = b.space(site_type);
        Ok(b.reading(move |c| {
            c.intrinsic("in_state", Effects::Reads, [state.lower(c)], move |ctx, [state]| {
                let mut sites = SiteSet::filled(space.len().div_ceil(64), 0);
                for (word, pieces) in sites.words_mut().iter_mut().zip(ctx.state.pieces.on_board(space).chunks(64)) {
                    let bits = |pieces: &[Piece]| {
                        pieces.iter().rfold(0, |bits, piece| bits << 1 | u64::from(i32::from(piece.state) == state))
                    };
                    // Short runs do not wait for each other, as the steps of one long one would.
                    let (runs, rest) = pieces.as_chunks::<8>();
                    *word = runs.iter().rfold(bits(rest), |word, run| word << 8 | bits(run));
                }
                ctx.spend(space.len() / 2);
                sites
            })
        }))
    }

    /// The sites of the board on which a piece was uppermost in the opening position.
    #[ludeme("sites Start", example = r#"(sites Start (piece "Pawn1"))"#)]
    fn sites_start(b: &mut Builder, piece: PieceClause) -> Built<Region> {
        let Ok([piece]) = <[Int; 1]>::try_from(piece.components(b)) else {
            return b.fail("`sites Start` takes one piece");
        };
        let opening = Opening::of(b);
        Ok(b.reading(move |c| {
            let (what, components) = (piece.lower(c), c.game.equipment.components.len());
            let sets = c.game.set_array(opening.halves, opening.words, components);
            c.load(sets, c.select(c.eq(what, 0), OFF, what))
        }))
    }

    /// The levels of a stack for which a condition on `(level)` holds, as a region of numbers.
    ///
    /// `startAt:` leaves out the levels above it, or with `FromBottom` those below it.
    #[ludeme("forEach Level", example = "(forEach Level at:0 FromBottom if:True startAt:1)")]
    fn levels(
        b: &mut Builder,
        site_type: Option<SiteType>,
        #[named] at: Int,
        direction: Option<StackOrder>,
        #[named] r#if: Option<Bool>,
        #[named] start_at: Option<Int>,
    ) -> Built<Region> {
        let space = b.space(site_type);
        r#if.iter().for_each(|condition| b.binds(Binding::Level, condition.reads));
        // A stack may have more levels than a lowered set can hold.
        let levels = b.ints(move |ctx| {
            let (site, start) = (at.eval(ctx), start_at.as_ref().map_or(OFF, |start| start.eval(ctx)));
            let is_upward = direction == Some(StackOrder::FromBottom);
            let mut levels: Values = (0..ctx.height(space, site)).take_while(|_| ctx.spend(2)).collect();
            levels.retain(|&mut level| {
                (start < 0 || if is_upward { level >= start } else { level <= start })
                    && ctx.with(Binding::Level, level, |ctx| ctx.allows(&r#if))
            });
            levels
        });
        Ok(b.numbered_region(levels))
    }

    /// The values that `(set Pending …)` has stored, as sites.
    #[ludeme("sites Pending", example = "(sites Pending)")]
    fn sites_pending(b: &mut Builder) -> Built<Region> {
        let pending = b.pending();
        let values = b.stored_ints(pending);
        Ok(b.numbered_region(values))
    }

    /// The sites whose pieces have been captured, and will be removed when the turn ends.
    #[ludeme("sites ToClear", example = "(sites ToClear)")]
    fn sites_to_clear(b: &mut Builder) -> Built<Region> {
        let slots = b.clearing_list();
        Ok(b.reading(move |c| {
            let gather = || {
                c.intrinsic("to_clear", Effects::Reads, [], move |ctx, []| -> SiteSet {
                    ctx.values(slots).iter().map(|&slot| ctx.equipment().site_of(Slot(slot as u32)).1).collect()
                })
            };
            if c.game.equipment.numbers_slots_as_sites() {
                c.by_summary(slots, |sites| sites, gather)
            } else {
                gather()
            }
        }))
    }
);

/// `on_board` for container 0, and for any other what `pick` finds among its sites.
pub(super) fn in_container(
    b: &mut Builder,
    container: Int,
    on_board: Region,
    pick: impl Fn(&Code, Space, Value) -> Value + Send + Sync + 'static,
) -> Region {
    if container.constant() == Some(0) {
        return on_board;
    }
    let sites: Vec<SiteSet> = b.site_sets(b.equipment().containers.iter().map(|held| held.sites.clone().collect()));
    let (table, space) = (set_table(sites), b.space(None));
    b.reading(move |c| {
        let index = container.lower(c);
        c.branch(c.eq(index, 0), || on_board.lower(c), || pick(c, space, c.lookup(&table, index)))
    })
}

/// The sites of all hands and dice.
pub(super) fn hand_sites(b: &Builder) -> SiteSet {
    (b.equipment().first_hand_site() as i32..b.equipment().site_count() as i32).collect()
}

/// Where each component stood in the opening position. Start rules may draw, so the state keeps it.
#[derive(Clone, Copy)]
struct Opening {
    /// For each component, the words of a site set, each as two halves.
    halves: Var,
    words: usize,
}

impl Opening {
    fn of(b: &mut Builder) -> Self {
        if let Some(known) = *b.shared::<Option<Self>>() {
            return known;
        }
        let space = b.space(None);
        let (words, components) = (space.len().div_ceil(64), b.equipment().components.len());
        let opening = Self { halves: b.variables("opening sites", 2 * words * components, 0), words };
        b.finally(move |b| {
            b.game.start.push(StartRule(Arc::new(move |ctx| opening.record(ctx, space))));
            Ok(())
        });
        *b.shared::<Option<Self>>().insert(opening)
    }

    fn record(self, ctx: &mut Ctx, space: Space) {
        for site in 0..space.len() {
            let half = self
                .row(ctx.piece(space, site as i32).what)
                .nth((site / 32) ^ usize::from(cfg!(target_endian = "big")));
            ctx.state.set(half, ctx.state.get(half) | 1 << (site % 32));
        }
    }

    fn row(self, what: u16) -> Var {
        self.halves.nth(usize::from(what) * 2 * self.words)
    }
}

#[cfg(test)]
mod tests {
    use super::super::square;

    #[test]
    fn a_site_stops_being_empty_when_a_piece_is_added() {
        let table = square(2, r#"(place "Pawn" "Hand")"#).after("1 2");
        assert_eq!(table.sites("(sites Empty)"), [0, 3]);
        assert_eq!(table.sites("(sites Empty 2)"), [7]);
        assert_eq!(table.moves(), "0 3");
    }

    #[test]
    fn the_starting_sites_outlast_later_moves() {
        let table = square(9, r#"(place "Pawn1" {31 63 80}) (place "Pawn2" 4 state:2)"#).after("0 1");
        assert_eq!(table.sites(r#"(sites Start (piece "Pawn1"))"#), [31, 63, 80]);
        assert_eq!(table.sites("(sites State 2)"), [4]);
    }

    #[test]
    fn levels_are_counted_from_either_end() {
        let table = square(2, r#"(place Stack "Pawn1" 0 count:4)"#);
        assert_eq!(table.sites("(forEach Level at:0 startAt:1)"), [0, 1]);
        assert_eq!(table.sites("(forEach Level at:0 FromBottom startAt:1)"), [1, 2, 3]);
    }
}
