//! What a game is played with: the board, hands, dice, pieces, tracks and maps.

pub(crate) mod dice;
pub(crate) mod hint;
pub(crate) mod space;
pub(crate) mod tile;
pub(crate) mod track;

use std::ops::Range;
use std::sync::Arc;

use ludii_board::{Direction, SiteType, Topology};
use rustc_hash::FxHashMap;

use crate::eval::moves::Moves;
use dice::Dice;
use track::Track;

pub(crate) struct Equipment {
    pub(crate) board: Topology,
    pub(crate) default_type: SiteType,
    /// For each type of site, whether the rules mention it.
    pub(crate) used: [bool; 3],
    /// The board, then the hands, then the dice.
    pub(crate) containers: Vec<Container>,
    /// Component 0 stands for no piece.
    pub(crate) components: Vec<Component>,
    pub(crate) dice: Dice,
    pub(crate) tracks: Vec<Track>,
    pub(crate) maps: Vec<Map>,
    pub(crate) hints: Vec<hint::Hint>,
}

pub(crate) struct Container {
    /// `Board`, or a name such as `Hand1`.
    pub(crate) name: Arc<str>,
    pub(crate) kind: ContainerKind,
    pub(crate) owner: u8,
    /// The board's are those of its default type, or as many as it has cells if those are more.
    pub(crate) sites: Range<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContainerKind {
    Board,
    Hand,
    Dice,
    /// A named place for cards.
    Zone,
    /// Where the cards that are not in play lie.
    Outside,
}

/// A kind of piece.
#[derive(Clone, Default)]
pub(crate) struct Component {
    /// The name with its owner's number, such as `Pawn1`.
    pub(crate) name: Arc<str>,
    /// The name without a number, such as `Pawn`.
    pub(crate) kind: Arc<str>,
    pub(crate) owner: u8,
    pub(crate) facing: Option<Direction>,
    /// What `(forEach Piece)` generates for it.
    pub(crate) moves: Option<Arc<Moves>>,
    /// The two states that `(flip)` exchanges.
    pub(crate) flips: Option<(i32, i32)>,
    pub(crate) tile: Option<Arc<tile::Tile>>,
    /// The pips on each face, for a die.
    pub(crate) faces: Vec<i32>,
}

pub(crate) struct Map {
    pub(crate) name: Arc<str>,
    pub(crate) entries: FxHashMap<i32, i32>,
}

impl Equipment {
    pub(crate) fn new(board: Topology, default_type: SiteType) -> Self {
        let sites = 0..board.count(SiteType::Cell).max(board.count(default_type)) as i32;
        Self {
            board,
            default_type,
            used: [false; 3],
            containers: vec![Container { name: "Board".into(), kind: ContainerKind::Board, owner: 0, sites }],
            components: vec![Component::default()],
            dice: Dice::default(),
            tracks: Vec::new(),
            maps: Vec::new(),
            hints: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn component(&self, what: u16) -> &Component {
        &self.components[usize::from(what)]
    }

    /// The component that a rule's number names, if it names one.
    #[inline]
    pub(crate) fn component_numbered(&self, number: i32) -> Option<u16> {
        (1..self.components.len() as i32).contains(&number).then_some(number as u16)
    }

    pub(crate) fn component_named(&self, name: &str) -> Option<u16> {
        (1..self.components.len()).find(|&index| &*self.components[index].name == name).map(|index| index as u16)
    }

    #[inline]
    pub(crate) fn first_hand_site(&self) -> usize {
        self.containers[0].sites.end as usize
    }

    /// The number of sites of the default type, with those of the hands and dice.
    #[inline]
    pub(crate) fn site_count(&self) -> usize {
        self.containers.last().map_or(0, |container| container.sites.end as usize)
    }

    /// The index of the container of a site. Any site that is in no other is the board's.
    pub(crate) fn container_of(&self, site: i32) -> usize {
        self.containers.iter().position(|container| container.sites.contains(&site)).unwrap_or(0)
    }

    pub(crate) fn has_hands(&self) -> bool {
        self.containers.len() > 1
    }

    /// The first hand that belongs to `owner`.
    pub(crate) fn hand_of(&self, owner: i32) -> Option<&Container> {
        self.containers
            .iter()
            .find(|container| container.kind == ContainerKind::Hand && i32::from(container.owner) == owner)
    }
}
