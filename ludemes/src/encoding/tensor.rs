//! Writes what a viewer sees as numbers. Where a game hides anything, pieces come through [`Game::seen_stack`].
//!
//! A player's own pieces, hands and figures come first, so that one policy can play every seat.

use super::sites::SiteOrder;
use super::survey::Survey;
use super::{Sections, check_size};
use crate::hidden::mask::{Aspect, Eyes};
use crate::ludemes::cards::model::FIRST_WORD;
use crate::prelude::*;
use crate::view::Viewer;
use crate::{Fault, Game, MoveList, State};

/// How many levels of a stack on the board, from the top down, are shown one by one.
const STACK_LEVELS: usize = 8;

/// Where each section begins, if the game has it.
pub(super) struct Tensor {
    pub(super) sections: Sections,
    sites: Arc<SiteOrder>,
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
    player: usize,
    mover: usize,
}

/// The order of things for one viewer.
struct Angle {
    /// The place of each component among the kinds of piece. No piece and dice have none.
    kinds: Vec<Option<usize>>,
    /// The place of each site beside the board among those sites.
    beside: Vec<usize>,
}

impl Tensor {
    pub(super) fn new(game: &Game, survey: &Survey, sites: Arc<SiteOrder>) -> Result<Self, Fault> {
        let angles: Vec<Angle> = (0..=game.players).map(|player| Angle::new(game, &sites, player)).collect();
        let (kinds, players, traits) = (angles[0].kinds.iter().flatten().count(), game.players, &game.traits);
        let mut backs: Vec<Arc<str>> = game.cards.all().filter_map(|(_, card)| card.back.clone()).collect();
        backs.sort();
        backs.dedup();
        let (dice, counters) = (&game.equipment.dice.all, game.cards.counters.len());
        let faces = dice.iter().map(|die| die.faces.len()).max().unwrap_or(0);
        let (board, all, beside) = (&sites.board_shape[..], &sites.shape()[..], sites.beside.len());
        let (has_board, has_cards) = (!sites.board.is_empty(), game.cards.exist());
        let has_states = survey.has_argument("state") || survey.has("set State") || survey.has("flip");
        let has_values = survey.has_argument("value") || survey.calls("set Value").any(is_about_a_site);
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
                add("rotations", traits.rotating || survey.has_argument("rotation"), &[all]),
            ],
            dice: add("dice", !dice.is_empty(), &[&[dice.len(), faces + 1]]),
            last_move: add("last move", traits.recall.last_move, &[&[2], all]),
            scores: add("scores", game.stores.scores.is_some(), &[&[players]]),
            counters: add("counters", counters > 0, &[&[counters, 1 + game.symbols.len()]]),
            phase: add("phase", game.phases.len() > 1, &[&[game.phases.len()]]),
            player: sections.add("player", &[&[players]]),
            mover: sections.add("mover", &[&[players]]),
            sections,
            sites,
            angles,
            kinds,
            backs,
            faces,
        };
        check_size(game, tensor.sections.size, "numbers in an observation").map(|()| tensor)
    }

    pub(super) fn write(&self, game: &Game, state: &State, moves: &MoveList, viewer: Viewer, out: &mut [f32]) {
        let own = if let Viewer::Player(player) = viewer { game.as_player(player as i32).unwrap_or(0) } else { 0 };
        let mut pen = Pen { tensor: self, game, state, eyes: game.eyes(viewer), own, angle: &self.angles[own], out };
        pen.pieces();
        pen.marks();
        pen.dice(moves);
        pen.figures();
        pen.turn(viewer);
    }
}

/// `(set Value at:…)` is about a piece, and `(set Value Mover …)` about a player.
fn is_about_a_site(call: &ludii_lang::Node) -> bool {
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
fn after(game: &Game, first: usize, player: usize) -> usize {
    let first = first.max(1);
    if player >= first { player - first } else { player + game.players - first }
}

/// Writes one tensor.
struct Pen<'a> {
    tensor: &'a Tensor,
    game: &'a Game,
    state: &'a State,
    eyes: Eyes,
    /// The viewer's number, or 0.
    own: usize,
    angle: &'a Angle,
    out: &'a mut [f32],
}

impl Pen<'_> {
    #[inline]
    fn add(&mut self, section: Option<usize>, offset: usize, amount: f32) {
        if let Some(start) = section {
            self.out[start + offset] += amount;
        }
    }

    /// Each site's slot, and its place in the viewer's order.
    fn sites<'t>(tensor: &'t Tensor, angle: &'t Angle) -> impl Iterator<Item = (Slot, usize)> + 't {
        let SiteOrder { board, beside, .. } = &*tensor.sites;
        let beside = beside.iter().zip(&angle.beside).map(|(&(slot, _), place)| (slot, board.len() + place));
        board.iter().copied().zip(0..).chain(beside)
    }

    fn pieces(&mut self) {
        let (tensor, game, state) = (self.tensor, self.game, self.state);
        if !game.hides_information() && !game.traits.stacking && tensor.held.is_none() {
            return self.open_board();
        }
        for (slot, site) in Self::sites(tensor, self.angle) {
            let stack = game.seen_stack(state, slot, self.eyes);
            for (depth, &(piece, back)) in stack.iter().rev().enumerate() {
                self.piece(site, piece, back, (!game.cards.place(slot).is_fan).then_some(depth));
            }
        }
    }

    /// The common case, in which there is nothing to filter and a site holds one pile at most.
    fn open_board(&mut self) {
        let (board, Some(start)) = (&self.tensor.sites.board, self.tensor.pieces) else { return };
        for (site, &slot) in board.iter().enumerate() {
            let piece = self.state.pieces.top(slot);
            // Adding 0 for an empty site is cheaper than a branch that cannot be predicted.
            let kind = self.angle.kinds[usize::from(piece.what)];
            let count = piece.count.max(1) * u16::from(kind.is_some());
            if let Some(number) = self.out.get_mut(start + kind.unwrap_or(0) * board.len() + site) {
                *number += f32::from(count);
            }
        }
    }

    /// `depth` is the number of pieces above it, unless they lie in no order.
    fn piece(&mut self, site: usize, piece: Piece, back: Option<&Arc<str>>, depth: Option<usize>) {
        let (tensor, count) = (self.tensor, f32::from(piece.count.max(1)));
        let (board, all) = (tensor.sites.board.len(), tensor.sites.len());
        match self.angle.kinds[usize::from(piece.what)] {
            // A component would tell an owner who is hidden.
            Some(_) if piece.who == 0 && self.game.masks.are_set && self.is_owned(piece.what) => {
                self.add(tensor.unseen, site, count);
            }
            Some(kind) if site < board => {
                self.add(tensor.pieces, kind * board + site, count);
                if let Some(depth @ ..STACK_LEVELS) = depth {
                    self.add(tensor.stacks, (depth * tensor.kinds + kind) * board + site, 1.0);
                }
            }
            Some(kind) => {
                let offset = (site - board) * tensor.kinds + kind;
                self.add(tensor.held, offset, count);
                if let Some((start, depth)) = tensor.order.zip(depth) {
                    self.out[start + offset] = self.out[start + offset].max(((depth + 1) as f32).recip());
                }
            }
            None => {
                let back = back.and_then(|back| tensor.backs.binary_search(back).ok()).map_or(0, |nth| nth + 1);
                self.add(tensor.unseen, back * all + site, count);
                if let Some(owner) = self.game.as_player(piece.who.into()) {
                    self.add(tensor.owners, after(self.game, self.own, owner) * all + site, count);
                }
            }
        }
    }

    fn is_owned(&self, what: u16) -> bool {
        self.game.as_player(self.game.equipment.component(what).owner.into()).is_some()
    }

    /// Those of the top piece, or of an empty site. A hand of cards has no top that a viewer could know.
    fn marks(&mut self) {
        let (game, marks) = (self.game, self.tensor.marks);
        if marks == [None; 3] {
            return;
        }
        for (slot, site) in Self::sites(self.tensor, self.angle).filter(|&(slot, _)| !game.cards.place(slot).is_fan) {
            if let Some((top, _)) = game.seen(self.state.pieces.top(slot), self.eyes) {
                let numbers = [top.state.into(), top.value as f32, top.rotation.into()];
                marks.into_iter().zip(numbers).for_each(|(section, number)| self.add(section, site, number));
            }
        }
    }

    fn dice(&mut self, _moves: &MoveList) {
        let (tensor, game, state) = (self.tensor, self.game, self.state);
        if tensor.dice.is_none() {
            return;
        }
        for (nth, (die, view)) in game
            .equipment
            .dice
            .all
            .iter()
            .zip(game.observe(state, Viewer::Referee).map(|seen| seen.dice).unwrap_or_default())
            .enumerate()
        {
            let piece = state.pieces.top(die.slot);
            let is_hidden =
                [Aspect::What, Aspect::State].iter().any(|&of| self.eyes.miss(game.hidden_from(piece, Some(of))));
            if let Some(face) = die.faces.iter().position(|&pips| pips == view.pips).filter(|_| !is_hidden) {
                self.add(tensor.dice, nth * (tensor.faces + 1) + face, 1.0);
                self.add(tensor.dice, nth * (tensor.faces + 1) + tensor.faces, view.is_used.into());
            }
        }
    }

    fn figures(&mut self) {
        let (tensor, game, state) = (self.tensor, self.game, self.state);
        for player in (1..=game.players).take_while(|_| tensor.scores.is_some()) {
            self.add(tensor.scores, after(game, self.own, player), game.score(state, player) as f32);
        }
        for (nth, &(_, var)) in game.cards.counters.iter().enumerate() {
            let (row, value) = (nth * (1 + game.symbols.len()), state.get(var));
            match usize::try_from(value.saturating_sub(FIRST_WORD)).ok().filter(|&word| word < game.symbols.len()) {
                Some(word) => self.add(tensor.counters, row + 1 + word, 1.0),
                None => self.add(tensor.counters, row, value as f32),
            }
        }
    }

    fn turn(&mut self, viewer: Viewer) {
        let (tensor, game, state) = (self.tensor, self.game, self.state);
        if self.own > 0 {
            self.out[tensor.player + self.own - 1] = 1.0;
        }
        if let Some(mover) = game.mover(state).and_then(|mover| game.as_player(mover as i32)) {
            self.out[tensor.mover + after(game, self.own, mover)] = 1.0;
            if tensor.phase.is_some() && game.shares_view(viewer, state.turn.mover) {
                self.add(tensor.phase, state.turn.phase_of(state.turn.mover), 1.0);
            }
        }
        if tensor.last_move.is_none() || state.turn.moves == 0 {
            return;
        }
        let ends = game.ends_of(state.turn.last);
        if ends.iter().flatten().all(|end| game.seen(state.pieces.top(end.0), self.eyes).is_some()) {
            let board = tensor.sites.board.len();
            for (nth, end) in ends.into_iter().enumerate() {
                let Some(site) = end.and_then(|end| tensor.sites.of_slot(end.0)) else { continue };
                let site = site.checked_sub(board).map_or(site, |beside| board + self.angle.beside[beside]);
                self.add(tensor.last_move, nth * tensor.sites.len() + site, 1.0);
            }
        }
    }
}
