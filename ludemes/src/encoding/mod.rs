//! Games as numbers, for programs that learn: a fixed set of actions, and a tensor of what a player sees.
//!
//! Both follow from the description by the same rules for every game. `docs/python.md` sets them out.

mod actions;
mod blocks;
mod recall;
mod sites;
mod survey;
mod tensor;
#[cfg(test)]
mod tests;

use ludii_lang::Node;

use crate::eval::prelude::*;
use crate::view::Viewer;
use crate::{Fault, Game, History, MoveList, State};
use actions::Actions;
use blocks::Block;
use recall::Recall;
use sites::SiteOrder;
use tensor::Tensor;

/// The most actions of a game, and the most numbers in its tensor.
pub const MAX_SIZE: usize = 1 << 24;

/// A run of actions, or of the numbers in a tensor, that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// What it holds, such as `move` or `pieces`.
    pub name: String,
    /// Where it begins.
    pub start: usize,
    /// Its extent along each axis. The last axis runs fastest.
    pub shape: Vec<usize>,
}

/// Sections that lie one after another.
#[derive(Default)]
struct Sections {
    all: Vec<Section>,
    size: usize,
}

impl Sections {
    /// Appends a section, and gives its start.
    fn add(&mut self, name: &str, shape: &[&[usize]]) -> usize {
        let (start, shape) = (self.size, shape.concat());
        self.size = start.saturating_add(shape.iter().fold(1, |size, &extent| extent.saturating_mul(size)));
        self.all.push(Section { name: name.into(), start, shape });
        start
    }
}

/// The actions and the tensor of one game. Its calls may panic if they are given another game.
pub struct Encoding {
    /// The game's own, or one for each game of a match.
    parts: Vec<(Actions, Tensor)>,
    actions: usize,
    numbers: usize,
    recall: Recall,
}

impl Encoding {
    /// Works out the encoding from the `(game …)` or `(match …)` that a game was compiled from. Keep the result.
    ///
    /// `spare` is the number of actions for moves that have none of their own. By default it is estimated by playing.
    pub fn new(game: &Game, description: &Node, spare: Option<usize>) -> Result<Self, Fault> {
        Self::with(game, description, spare, true)
    }

    /// The encoding in whose actions release 0.1 has stored moves. It has one for each pair of sites of a boardless game.
    pub fn of_version_1(game: &Game, description: &Node, spare: Option<usize>) -> Result<Self, Fault> {
        Self::with(game, description, spare, false)
    }

    fn with(game: &Game, description: &Node, spare: Option<usize>, is_compact: bool) -> Result<Self, Fault> {
        let games: Vec<_> = match &game.series {
            Some(series) => series.0.iter().map(|round| (&round.game, &round.description)).collect(),
            None => vec![(game, description)],
        };
        let part = |(game, description): (&Game, &Node)| {
            let sites = Arc::new(SiteOrder::new(game));
            let actions = Actions::new(game, Block::all(game, description, is_compact), Arc::clone(&sites), spare)?;
            Tensor::new(game, description, sites, actions.sections.size).map(|tensor| (actions, tensor))
        };
        let parts = games.into_iter().map(part).collect::<Result<Vec<_>, Fault>>()?;
        let numbers = parts.iter().map(|(_, tensor)| tensor.sections.size).max().unwrap_or(0);
        Ok(Self {
            actions: parts.iter().map(|(actions, _)| actions.sections.size).max().unwrap_or(0),
            recall: Recall::new(game.shown(), &parts[0].1.sites, numbers),
            numbers,
            parts,
        })
    }

    /// The number of actions.
    pub fn action_count(&self) -> usize {
        self.actions
    }

    /// The length of a tensor.
    pub fn tensor_len(&self) -> usize {
        self.numbers
    }

    /// What the actions stand for. For a match they are those of its first game.
    pub fn action_sections(&self) -> &[Section] {
        &self.parts[0].0.sections.all
    }

    /// What the numbers of a tensor stand for. For a match they are those of its first game.
    pub fn tensor_sections(&self) -> &[Section] {
        &self.parts[0].1.sections.all
    }

    /// Gives the action of each legal move. Moves share one only if they have the same effects.
    ///
    /// It fails if the position has more distinct moves than the game has actions.
    #[inline]
    pub fn number(&self, game: &Game, state: &State, moves: &MoveList, actions: &mut Vec<u32>) -> Result<(), Fault> {
        self.part(state).0.number(game.current(state), state, moves, actions)
    }

    /// Writes what a viewer sees of a position, whose legal moves are `moves`, into [`Self::tensor_len`] zeros.
    #[inline]
    pub fn observe(&self, game: &Game, state: &State, moves: &MoveList, viewer: Viewer, zeros: &mut [f32]) {
        let legal = || {
            let mut actions = Vec::new();
            // A position with too many moves fails where its actions are asked for.
            self.number(game, state, moves, &mut actions).unwrap_or_else(|_| actions.clear());
            let mut legal = Vec::from_iter(actions.into_iter().zip(moves.iter().map(|each| each.listed.head)));
            legal.sort_by_key(|&(action, _)| action);
            legal.dedup_by_key(|&mut (action, _)| action);
            legal
        };
        self.part(state).1.write(game.current(state), state, moves, viewer, legal, zeros);
    }

    /// The length of an information tensor.
    pub fn information_len(&self) -> usize {
        self.recall.sections.size
    }

    /// The sections that an information tensor has after those of a tensor.
    pub fn information_sections(&self) -> &[Section] {
        &self.recall.sections.all
    }

    /// Like [`Self::observe`], with what the viewer remembers too, into [`Self::information_len`] zeros.
    pub fn inform(&self, game: &Game, history: &History, moves: &MoveList, viewer: Viewer, zeros: &mut [f32]) {
        self.observe(game, history.state(), moves, viewer, zeros);
        let own = if let Viewer::Player(player) = viewer { game.as_player(player as i32).unwrap_or(0) } else { 0 };
        self.recall.write(game.shown(), &self.parts[0].1.sites, history, own, zeros);
    }

    /// The number of sites that actions and tensors tell apart, those beside the board included.
    pub fn site_count(&self) -> usize {
        self.parts[0].1.sites.len()
    }

    /// The board's sites in the order of actions and tensors: the centre of each, and the indices of those next to it.
    pub fn board(&self, game: &Game) -> Vec<([f64; 3], Vec<usize>)> {
        let (sites, equipment) = (&self.parts[0].1.sites, &game.shown().equipment);
        let describe = |&slot: &Slot| {
            let (site_type, site) = equipment.site_of(slot);
            let at = equipment.board.centre(site_type, site as u32);
            let around = equipment.board.neighbours(site_type, site as u32, Relation::Adjacent).iter();
            ([at.x, at.y, at.z], around.filter_map(|&next| sites.of_site(site_type, next as i32)).collect())
        };
        sites.board.iter().map(describe).collect()
    }

    #[inline]
    fn part(&self, state: &State) -> &(Actions, Tensor) {
        &self.parts[state.standing.as_ref().map_or(0, |standing| standing.round)]
    }
}

/// Whether the players of a `(game …)` bet, so that they play for their scores and not for their ranks.
pub fn is_for_stakes(description: &Node) -> bool {
    description.has_call("betting")
}

impl Game {
    /// Whether the players choose their moves at the same time. In a match, whether they do in its first game.
    pub fn is_simultaneous(&self) -> bool {
        self.shown().meta.simultaneous
    }
}

fn check_size(game: &Game, size: usize, what: &str) -> Result<(), Fault> {
    match size {
        0..=MAX_SIZE => Ok(()),
        _ => Err(refusal(game, format!("this game needs {size} {what}, and the limit is {MAX_SIZE}"))),
    }
}

fn refusal(game: &Game, message: String) -> Fault {
    Fault(Box::new(Diagnostic::error(game.span, message)))
}
