//! Names sites for programs and for people.

use crate::equipment::ContainerKind;
use crate::eval::prelude::*;
use crate::game::Game;

/// A site of any type, on the board or in a hand. It means something only to the game that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(pub(crate) Slot);

impl Game {
    /// A site's number, as rules count it: `12`, or `E12` for an edge of a board that is played on other sites.
    pub fn site_key(&self, site: SiteId) -> String {
        let (site_type, number) = self.shown().locate(site);
        self.shown().equipment.site_key(site_type, number)
    }

    /// A site as players name it: its coordinates (`e4`), an edge's ends (`a1~a2`), or else `hand` or `die`.
    pub fn site_label(&self, site: SiteId) -> String {
        if self.series.is_some() {
            return self.shown().site_label(site);
        }
        let equipment = &self.equipment;
        let (site_type, number) = self.locate(site);
        let label = |site_type, number| equipment.board.label(site_type, number).to_lowercase();
        match (self.container_kind(site), site_type) {
            (ContainerKind::Hand, _) => "hand".into(),
            (ContainerKind::Dice, _) => "die".into(),
            (ContainerKind::Zone | ContainerKind::Outside, _) => self.zone_label(site.0),
            (_, SiteType::Edge) => {
                let ends = equipment.board.incident(site_type, number as u32, SiteType::Vertex);
                ends.iter().map(|&end| label(SiteType::Vertex, end)).collect::<Vec<_>>().join("~")
            }
            _ if site_type == equipment.default_type => label(site_type, number as u32),
            (_, SiteType::Cell) => format!("cell {}", label(site_type, number as u32)),
            (_, SiteType::Vertex) => format!("point {}", label(site_type, number as u32)),
        }
    }

    /// A site's type and number. A layout also has sites of types that the rules do not use.
    pub(crate) fn locate(&self, SiteId(slot): SiteId) -> (SiteType, i32) {
        let on_board = [SiteType::Cell, SiteType::Vertex, SiteType::Edge].into_iter().find_map(|site_type| {
            let space = self.equipment.space(site_type);
            let number = slot.0.checked_sub(space.board_slot(0).0)? as i32;
            space.is_on_board(number).then_some((site_type, number))
        });
        on_board.unwrap_or((self.equipment.default_type, slot.0 as i32))
    }

    pub(crate) fn container_kind(&self, site: SiteId) -> ContainerKind {
        self.equipment.containers[self.equipment.container_of(site.0.0 as i32)].kind
    }

    /// The sites that a move shows to the players: where it begins and where it ends.
    pub(crate) fn ends_of(&self, head: Head) -> [Option<SiteId>; 2] {
        [(head.from_type, head.from), (head.to_type, head.to)]
            .map(|(site_type, site)| self.equipment.space(site_type).slot(site).filter(|_| head.decision).map(SiteId))
    }
}
