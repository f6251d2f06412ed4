//! Dominoes. Each covers four cells by two, so that a double can lie across the end of another.

use ludii_engine::site_set::Bits;

use super::boardless::centre;
use super::large::allow_large_pieces;
use crate::equipment::Component;
use crate::equipment::tile::Tile;
use crate::game::StartRule;
use crate::ludemes::equipment::items::{Item, Stage};
use crate::ludemes::equipment::pieces::add_component;
use crate::play::action::Marks;
use crate::prelude::*;

const MAX_PIPS: i32 = 16;
/// The cells of a domino, one half after the other.
const WALK: [Turtle; 13] = {
    use Turtle::{F, L, R};
    [F, R, F, R, F, L, F, L, F, R, F, R, F]
};
/// How many cells long a domino is.
const LENGTH: usize = 4;
/// For each way out of a domino, clockwise from its first half: the two cells of its walk that it leaves from.
const EXITS: [[usize; 2]; 4] = [[0, 1], [2, 5], [6, 7], [4, 3]];
const CLOCKWISE: [Direction; 4] = [Direction::W, Direction::N, Direction::E, Direction::S];

ludemes!(
    /// A set of dominoes, from blank to `upTo:` pips, by default six. They are named like `Domino25`.
    #[ludeme("dominoes", example = "(dominoes upTo:6)")]
    fn dominoes(b: &mut Builder, #[named] up_to: Option<i32>) -> Built<Item> {
        let most = up_to.unwrap_or(6);
        if !(0..=MAX_PIPS).contains(&most) {
            return b.fail(format!("half a domino has 0 to {MAX_PIPS} pips"));
        }
        Ok(Item::new(b, Stage::Pieces, move |b| {
            for pips in (0..=most).flat_map(|low| (low..=most).map(move |high| [low, high])) {
                let (name, owner) = (format!("Domino{}{}", pips[0], pips[1]).into(), b.players() as u8 + 1);
                let tile = Tile::new(vec![WALK.into()], Vec::new(), Some(pips));
                b.afford(tile.cost_per_cell() * b.board().count(SiteType::Cell))?;
                let tile = Some(Arc::new(tile));
                add_component(b, Component { name, kind: "Domino".into(), owner, tile, ..Component::default() })?;
            }
            allow_large_pieces(b)
        }))
    }

    /// Deals a number of random dominoes, by default one, to each player's hand.
    #[ludeme("deal Dominoes", example = "(deal Dominoes 0)")]
    fn deal_dominoes(b: &mut Builder, count: Option<i32>) -> Built<StartRule> {
        let span = b.span();
        Ok(StartRule(Arc::new(move |ctx| {
            for player in (0..count.unwrap_or(1)).flat_map(|_| 1..=ctx.game.players as i32) {
                let taken = [free_site(ctx, player), draw_domino(ctx)];
                if taken.contains(&OFF) {
                    return ctx.fail(span, "there are too few dominoes, or too few sites in a hand, for this deal");
                }
                ctx.perform_action(give_domino(taken));
                ctx.state.turn.record_placement(Head::EFFECT);
            }
        })))
    }

    /// Puts a random domino that is not yet in play in the mover's hand, if there is one and room for it.
    #[ludeme("take Domino", example = "(take Domino)")]
    fn take_domino(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        b.reads(Reads::CHANCE);
        Ok(b.generator(then, |c| {
            let site = c.intrinsic("free_site", Effects::Reads, [c.mover()], |ctx, [player]| free_site(ctx, player));
            c.when(c.ne(site, OFF), || {
                let what = c.intrinsic("draw_domino", Effects::Appends, [], |ctx, []| draw_domino(ctx));
                c.when(c.ne(what, OFF), || c.emit(Head::EFFECT, || c.act([site, what], give_domino)));
            });
        }))
    }

    /// The cells on which a domino may lie: those beyond the free ends of the dominoes, and beside doubles.
    #[ludeme("sites LineOfPlay", example = "(sites LineOfPlay)")]
    fn sites_line_of_play(b: &mut Builder) -> Built<Region> {
        Ok(b.reading(|c| c.intrinsic("line_of_play", Effects::Reads, [], |ctx, []| line_of_play(ctx))))
    }

    /// Whether the domino on a site, by default `(last To)`, touches one other along a whole half, and only like pips.
    #[ludeme("is PipsMatch", example = "(is PipsMatch)")]
    fn is_pips_match(b: &mut Builder, site: Option<Int>) -> Built<Bool> {
        let (space, site) = (b.space(None), site.unwrap_or_else(|| b.last_to()));
        Ok(b.reading(move |c| {
            c.intrinsic("pips_match", Effects::Reads, [site.lower(c)], move |ctx, [site]| {
                space.slot(site).is_none_or(|slot| pips_match(ctx, ctx.covered_from(slot)))
            })
        }))
    }
);

/// The dominoes that have not been dealt or taken.
pub(crate) fn stock(ctx: &Ctx) -> impl Iterator<Item = u16> {
    let cells = ctx.equipment().space(SiteType::Cell);
    ctx.spend(ctx.equipment().components.len() * (1 + cells.words().len() / 2));
    let is_domino = |what: u16| ctx.large_piece(what).is_some_and(|tile| tile.pips.is_some());
    let is_in_play = move |what: u16| ctx.state.pieces.topped_by(cells, what.into()).iter().any(|&word| word != 0);
    (1..ctx.equipment().components.len() as u16).filter(move |&what| is_domino(what) && !is_in_play(what))
}

/// The first empty site of a player's hand, or `Off`.
fn free_site(ctx: &Ctx, player: i32) -> i32 {
    ctx.spend(ctx.equipment().site_count() / 4 + ctx.equipment().containers.len());
    let is_free = |site: &i32| ctx.state.pieces.top(Slot(*site as u32)).what == 0;
    ctx.equipment().hand_of(player).and_then(|hand| hand.sites.clone().find(is_free)).unwrap_or(OFF)
}

/// A random domino of the stock, or `Off`.
fn draw_domino(ctx: &mut Ctx) -> i32 {
    let stock: Vec<u16> = stock(ctx).collect();
    stock.get(ctx.draw(stock.len() as u32) as usize).map_or(OFF, |&what| what.into())
}

/// In Ludii a domino in a hand has the value 1.
fn give_domino([site, what]: [i32; 2]) -> Action {
    Action::Add { slot: Slot(site as u32), what: what as u16, count: 1, marks: Marks::new(OFF, OFF, 1) }
}

fn is_free(ctx: &Ctx, cell: u32) -> bool {
    ctx.state.pieces.top(Slot(cell)).count == 0
}

fn ray<'a>(ctx: &Ctx<'a>, cell: u32, direction: Direction) -> &'a [u32] {
    ctx.radials(SiteType::Cell, cell, direction).next().map_or(&[], |radial| &radial.sites[1..])
}

pub(super) fn line_of_play(ctx: &Ctx) -> SiteSet {
    let (mut line, mut is_bare) = (SiteSet::new(), true);
    for slot in
        Bits::new(ctx.state.pieces.occupied(ctx.equipment().space(SiteType::Cell))).map(|site| Slot(site as u32))
    {
        ctx.spend(2);
        let (piece, cells) = (ctx.state.pieces.top(slot), ctx.covered_from(slot));
        let Some([low, high]) = ctx.large_piece(piece.what).and_then(|tile| tile.pips).filter(|_| !cells.is_empty())
        else {
            continue;
        };
        is_bare = false;
        for (way, exit) in EXITS.iter().enumerate().filter(|(way, _)| way % 2 == 0 || low == high) {
            let toward = |turns: usize| CLOCKWISE[(way + usize::from(piece.state) + turns) % CLOCKWISE.len()];
            let [left, right] = exit.map(|index| cells[index]);
            let pairs = ray(ctx, left, toward(0)).iter().zip(ray(ctx, right, toward(0))).take(LENGTH);
            let open: SmallVec<[u32; 8]> = pairs
                .map(|(&a, &b)| [a, b])
                .take_while(|pair| pair.iter().all(|&cell| is_free(ctx, cell)))
                .flatten()
                .collect();
            let flanks =
                [(left, 3), (right, 1)].into_iter().filter_map(|(cell, turns)| ray(ctx, cell, toward(turns)).first());
            let flanks = flanks.filter(|&&cell| way % 2 == 0 && !open.is_empty() && is_free(ctx, cell));
            line.extend(open.iter().chain(flanks).map(|&cell| cell as i32));
        }
    }
    line.extend(is_bare.then(|| centre(ctx.board())));
    line
}

fn pips_match(ctx: &Ctx, cells: &[u32]) -> bool {
    ctx.spend(cells.len().pow(2));
    let at = |cell: u32| ctx.state.pieces.top(Slot(cell));
    let beside = |&cell: &u32| {
        ctx.board().steps(SiteType::Cell, cell, Direction::Orthogonal).iter().map(move |&other| (cell, other))
    };
    let contacts: SmallVec<[(u32, u32); 8]> =
        cells.iter().flat_map(beside).filter(|&(_, other)| !cells.contains(&other) && !is_free(ctx, other)).collect();
    if contacts.iter().any(|&(own, other)| at(own).value != at(other).value) {
        return false;
    }
    if cells.is_empty() || ctx.state.turn.moves <= 1 {
        return true;
    }
    let mut is_joined = false;
    for &(_, touched) in &contacts {
        let in_line = CLOCKWISE.iter().flat_map(|&direction| ray(ctx, touched, direction));
        let mut partners = in_line.filter(|&&cell| contacts.iter().any(|contact| contact.1 == cell));
        match (partners.next(), partners.next()) {
            (Some(&partner), None) => is_joined = at(partner).count == at(touched).count,
            (Some(_), Some(_)) => return false,
            _ => {}
        }
    }
    is_joined
}
