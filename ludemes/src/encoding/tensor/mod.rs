//! The sections of a game's tensor.
//!
//! A player's own pieces, hands and figures come first, so that one policy can play every seat.

mod bookkeeping;
mod pen;

use ludii_lang::Node;

use super::sites::SiteOrder;
use super::{Sections, check_size};
use crate::eval::prelude::*;
use crate::{Fault, Game};
use bookkeeping::Bookkeeping;

/// How many levels of a stack on the board, from the top down, are shown one by one.
const STACK_LEVELS: usize = 8;

/// Where each section begins, if the game has it.
pub(super) struct Tensor {
    pub(super) sections: Sections,
    pub(super) sites: Arc<SiteOrder>,
    /// For a spectator, and then for each player.
    angles: Vec<Angle>,
    kinds: usize,
    backs: Vec<Arc<str>>,
    faces: usize,
    pieces: Option<usize>,
    stacks: Option<usize>,
    held: Option<usize>,
    order: Option<usize>,
    unseen: Option<usize>,
    owners: Option<usize>,
    /// The states, the values and the rotations.
    marks: [Option<usize>; 3],
    dice: Option<usize>,
    last_move: Option<usize>,
    scores: Option<usize>,
    counters: Option<usize>,
    phase: Option<usize>,
    clues: Option<usize>,
    sitting_out: Option<usize>,
    question: Option<usize>,
    player: usize,
    mover: usize,
    bookkeeping: Bookkeeping,
}

/// The order of things for one viewer.
struct Angle {
    /// The place of each component among the kinds of piece. No piece and dice have none.
    kinds: Vec<Option<usize>>,
    /// The place of each site beside the board among those sites.
    beside: Vec<usize>,
}

impl Tensor {
    pub(super) fn new(game: &Game, rules: &Node, sites: Arc<SiteOrder>, actions: usize) -> Result<Self, Fault> {
        let angles: Vec<Angle> = (0..=game.players).map(|player| Angle::new(game, &sites, player)).collect();
        let (kinds, players, traits) = (angles[0].kinds.iter().flatten().count(), game.players, &game.traits);
        let mut backs: Vec<Arc<str>> = game.cards.all().filter_map(|(_, card)| card.back.clone()).collect();
        backs.sort();
        backs.dedup();
        let (dice, counters) = (&game.equipment.dice.all, game.counters.len());
        let faces = dice.iter().map(|die| die.faces.len()).max().unwrap_or(0);
        let (board, all, beside) = (&sites.board_shape[..], &sites.shape()[..], sites.beside.len());
        let (has_board, has_cards) = (!sites.board.is_empty(), game.cards.exist());
        let has_states = rules.has_label("state") || rules.has_call("set State") || rules.has_call("flip");
        let has_values = rules.has_label("value") || rules.calls("set Value").any(is_about_a_site);
        let mut sections = Sections::default();
        let mut add = |name, is_needed: bool, shape: &[&[usize]]| is_needed.then(|| sections.add(name, shape));
        let tensor = Self {
            pieces: add("pieces", has_board, &[&[kinds], board]),
            stacks: add("stacks", has_board && traits.stacking, &[&[STACK_LEVELS, kinds], board]),
            held: add("held", beside > 0, &[&[beside, kinds]]),
            order: add("order", beside > 0 && traits.stacking, &[&[beside, kinds]]),
            unseen: add("unseen", has_cards || game.masks.are_set, &[&[1 + backs.len()], all]),
            owners: add("unseen owners", game.masks.are_set, &[&[players], all]),
            marks: [
                add("states", has_states || traits.has_large_pieces, &[all]),
                add("values", has_values, &[all]),
                add("rotations", traits.rotating, &[all]),
            ],
            dice: add("dice", !dice.is_empty(), &[&[dice.len(), faces + 1]]),
            last_move: add("last move", traits.recall.last_move, &[&[2], all]),
            scores: add("scores", game.stores.scores.is_some(), &[&[players]]),
            counters: add("counters", counters > 0, &[&[counters, 1 + game.symbols.len()]]),
            phase: add("phase", game.phases.len() > 1, &[&[game.phases.len()]]),
            clues: add("clues", !game.cards.clues.is_empty(), &[all, &[STACK_LEVELS, game.cards.clues.len()]]),
            sitting_out: add("sitting out", traits.sits_out, &[&[players]]),
            question: add("question", !game.script.questions.is_empty(), &[&[game.script.questions.len()]]),
            player: sections.add("player", &[&[players]]),
            mover: sections.add("mover", &[&[players]]),
            bookkeeping: Bookkeeping::new(game, rules, &sites, actions, &mut sections),
            sections,
            sites,
            angles,
            kinds,
            backs,
            faces,
        };
        check_size(game, tensor.sections.size, "numbers in an observation").map(|()| tensor)
    }
}

/// `(set Value at:…)` is about a piece, and `(set Value Mover …)` about a player.
fn is_about_a_site(call: &Node) -> bool {
    call.items().iter().any(|item| item.label.is_some())
}

impl Angle {
    fn new(game: &Game, sites: &SiteOrder, player: usize) -> Self {
        let components = game.equipment.components.iter().enumerate().skip(1);
        let (pieces, owners): (Vec<usize>, Vec<u8>) =
            components.filter(|(_, piece)| piece.faces.is_empty()).map(|(what, piece)| (what, piece.owner)).unzip();
        let mut kinds = vec![None; game.equipment.components.len()];
        pieces.iter().zip(places(game, &owners, player)).for_each(|(&what, place)| kinds[what] = Some(place));
        let holders: Vec<u8> = sites.beside.iter().map(|&(_, owner)| owner).collect();
        Self { kinds, beside: places(game, &holders, player) }
    }
}

/// The place of each of some things in the order of their owners, with those that are nobody's last.
///
/// The order begins with `first` if the players own equally many, and else with the first player.
fn places(game: &Game, owners: &[u8], first: usize) -> Vec<usize> {
    let owned = |player: usize| owners.iter().filter(|&&owner| usize::from(owner) == player).count();
    let first = if (2..=game.players).all(|player| owned(player) == owned(1)) { first } else { 0 };
    let mut order: Vec<usize> = (0..owners.len()).collect();
    order.sort_by_key(|&thing| game.as_player(owners[thing].into()).map_or(usize::MAX, |of| after(game, first, of)));
    let mut places = vec![0; owners.len()];
    order.into_iter().enumerate().for_each(|(place, thing)| places[thing] = place);
    places
}

/// How many seats after `first` a player sits. A spectator, who is 0, counts from the first player.
#[inline]
pub(super) fn after(game: &Game, first: usize, player: usize) -> usize {
    let first = first.max(1);
    if player >= first { player - first } else { player + game.players - first }
}
