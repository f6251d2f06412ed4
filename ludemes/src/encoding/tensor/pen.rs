//! Writes what a viewer sees as numbers. Where a game hides anything, pieces come through [`Game::seen_stack`].

use super::{Angle, STACK_LEVELS, Tensor, after};
use crate::cards::model::FIRST_WORD;
use crate::encoding::sites::SiteOrder;
use crate::eval::prelude::*;
use crate::hidden::mask::Eyes;
use crate::view::Viewer;
use crate::{Game, MoveList, State};

impl Tensor {
    pub(in crate::encoding) fn write(
        &self,
        game: &Game,
        state: &State,
        moves: &MoveList,
        viewer: Viewer,
        legal: impl FnOnce() -> Vec<(u32, Head)>,
        out: &mut [f32],
    ) {
        let own = if let Viewer::Player(player) = viewer { game.as_player(player as i32).unwrap_or(0) } else { 0 };
        let mut pen = Pen { tensor: self, game, state, eyes: game.eyes(viewer), own, angle: &self.angles[own], out };
        pen.pieces();
        pen.marks();
        pen.dice(moves);
        pen.figures();
        pen.turn(viewer);
        self.bookkeeping.write((game, state), &self.sites, (viewer, own), legal, out);
    }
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
        if !game.conceals() && !game.traits.stacking && tensor.held.is_none() {
            return self.open_board();
        }
        for (slot, site) in Self::sites(tensor, self.angle) {
            let stack = game.seen_stack(state, slot, self.eyes);
            for (depth, &(piece, back)) in stack.iter().rev().enumerate() {
                self.piece(site, piece, back, (!game.cards.place(slot).is_sorted_hand).then_some(depth));
            }
            let clues = game.cards.clues.len();
            for (level, (card, _)) in stack.iter().enumerate().take(STACK_LEVELS).filter(|_| clues > 0) {
                for clue in (0..clues).filter(|clue| card.value >> clue & 1 != 0) {
                    self.add(tensor.clues, (site * STACK_LEVELS + level) * clues + clue, 1.0);
                }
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
        for (slot, site) in
            Self::sites(self.tensor, self.angle).filter(|&(slot, _)| !game.cards.place(slot).is_sorted_hand)
        {
            if let Some((top, _)) = game.seen(self.state.pieces.top(slot), self.eyes) {
                let numbers = [top.state.into(), top.value as f32, top.rotation.into()];
                marks.into_iter().zip(numbers).for_each(|(section, number)| self.add(section, site, number));
            }
        }
    }

    fn dice(&mut self, moves: &MoveList) {
        let (tensor, game, state) = (self.tensor, self.game, self.state);
        if tensor.dice.is_none() {
            return;
        }
        let dice = game.equipment.dice.all.iter().zip(game.dice_among(state, moves, self.eyes));
        for (nth, (die, view)) in dice.enumerate() {
            if let Some(face) = die.faces.iter().position(|&pips| pips == view.pips).filter(|_| !view.is_hidden) {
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
        state
            .turn
            .sitting_out
            .iter()
            .for_each(|player| self.add(tensor.sitting_out, after(game, self.own, player as usize), 1.0));
        let eyes = self.eyes;
        for (nth, counter) in game.counters.iter().enumerate().filter(|(_, counter)| eyes.are_among(counter.viewers)) {
            let (row, value) = (nth * (1 + game.symbols.len()), state.get(counter.var));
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
            if tensor.phase.or(tensor.question).is_some() && game.shares_view(viewer, state.turn.mover) {
                self.add(tensor.phase, state.turn.phase_of(state.turn.mover), 1.0);
                usize::from(state.turn.question)
                    .checked_sub(1)
                    .into_iter()
                    .for_each(|nth| self.add(tensor.question, nth, 1.0));
            }
        }
        if tensor.last_move.is_none() || state.turn.moves == 0 {
            return;
        }
        let board = tensor.sites.board.len();
        for (nth, end) in game.seen_last_move(state, self.eyes).into_iter().enumerate() {
            let Some(site) = end.and_then(|end| tensor.sites.of_slot(end.0)) else { continue };
            let site = site.checked_sub(board).map_or(site, |beside| board + self.angle.beside[beside]);
            self.add(tensor.last_move, nth * tensor.sites.len() + site, 1.0);
        }
    }
}
