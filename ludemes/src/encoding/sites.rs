//! Numbers the sites that can hold a piece without gaps: those of the board, then those beside it.

use crate::Game;
use crate::equipment::ContainerKind;
use crate::eval::prelude::*;

pub(super) struct SiteOrder {
    /// The board's sites, those of its default type first.
    pub(super) board: Vec<Slot>,
    /// The rows and columns of a board whose sites are numbered row by row, and otherwise their number.
    pub(super) board_shape: Vec<usize>,
    /// The sites of the hands and zones, each with its owner.
    pub(super) beside: Vec<(Slot, u8)>,
    /// The number of each slot.
    numbers: Vec<Option<u32>>,
    /// By type of site.
    spaces: [Space; 3],
}

impl SiteOrder {
    pub(super) fn new(game: &Game) -> Self {
        let equipment = &game.equipment;
        let slots = |space: Space| (0..space.len() as u32).map(move |site| space.board_slot(site));
        let mut board: Vec<Slot> = equipment.spaces().flat_map(slots).collect();
        if game.traits.needs_no_board && board.len() == 1 {
            board.clear();
        }
        let hands =
            equipment.containers.iter().filter(|at| matches!(at.kind, ContainerKind::Hand | ContainerKind::Zone));
        let beside: Vec<_> =
            hands.flat_map(|hand| hand.sites.clone().map(|site| (Slot(site as u32), hand.owner))).collect();
        let mut numbers = vec![None; equipment.slots_in_use()];
        for (number, slot) in (0..).zip(board.iter().chain(beside.iter().map(|(slot, _)| slot))) {
            numbers[slot.index()] = Some(number);
        }
        let mut spaces = [SiteType::Cell, SiteType::Vertex, SiteType::Edge].map(|of| equipment.space(of));
        spaces.sort_by_key(|space| space.site_type as usize);
        let rows = equipment.board.rows(equipment.default_type);
        let is_grid = rows.iter().all(|row| row.len() == rows[0].len())
            && rows.iter().flatten().copied().eq(0..board.len() as u32)
            && rows.first().is_some_and(|row| row.len() == equipment.board.columns(equipment.default_type).len());
        let board_shape = if is_grid { vec![rows.len(), rows[0].len()] } else { vec![board.len()] };
        Self { board, board_shape, beside, numbers, spaces }
    }

    pub(super) fn len(&self) -> usize {
        self.board.len() + self.beside.len()
    }

    /// The shape of all the sites, which is the board's if there are no others.
    pub(super) fn shape(&self) -> Vec<usize> {
        if self.beside.is_empty() { self.board_shape.clone() } else { vec![self.len()] }
    }

    #[inline]
    pub(super) fn of_slot(&self, slot: Slot) -> Option<usize> {
        self.numbers.get(slot.index()).copied().flatten().map(|number| number as usize)
    }

    #[inline]
    pub(super) fn of_site(&self, site_type: SiteType, site: i32) -> Option<usize> {
        self.of_slot(self.spaces[site_type as usize].slot(site)?)
    }
}
