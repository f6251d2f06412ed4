//! Maps the sites of each type, and those of the hands, to the slots of the state.

use std::ops::Range;

use ludii_board::SiteType;

use super::Equipment;
use ludii_engine::site_set::SiteSet;

/// Where the state keeps what one site holds. For the board's default type and for hands it is the site's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Slot(pub(crate) u32);

impl Slot {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The sites of one type. A number past the board's sites of that type names a site in a hand, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Space {
    pub(crate) site_type: SiteType,
    /// The slot of site 0, a multiple of 64.
    base: u32,
    on_board: u32,
    first_in_hand: u32,
    end_of_hands: u32,
    /// How many words the space has in a row of bits.
    words: u32,
}

impl Space {
    #[inline]
    pub(crate) fn slot(self, site: i32) -> Option<Slot> {
        let site = site as u32;
        if site < self.on_board {
            Some(Slot(self.base + site))
        } else {
            (self.first_in_hand..self.end_of_hands).contains(&site).then_some(Slot(site))
        }
    }

    /// The slot of a site that is known to be on the board.
    #[inline]
    pub(crate) fn board_slot(self, site: u32) -> Slot {
        Slot(self.base + site)
    }

    #[inline]
    pub(crate) fn is_on_board(self, site: i32) -> bool {
        (site as u32) < self.on_board
    }

    /// Whether this is the space of the board's default type, whose bitsets include the hands.
    #[inline]
    pub(crate) fn is_default(self) -> bool {
        self.base == 0
    }

    /// The number of sites on the board.
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.on_board as usize
    }

    pub(crate) fn board_sites(self) -> SiteSet {
        SiteSet::below(self.len())
    }

    pub(crate) fn hand_sites(self) -> Range<u32> {
        self.first_in_hand..self.end_of_hands
    }

    /// The slots of all its sites, if they lie in a row. A slot in it that belongs to no site is always empty.
    pub(crate) fn run_of_slots(self) -> Option<Range<u32>> {
        let is_run = self.is_default() || self.hand_sites().is_empty();
        is_run.then(|| self.base..self.base + (self.last_site() + 1) as u32)
    }

    pub(crate) fn last_site(self) -> i32 {
        let hands = if self.end_of_hands > self.first_in_hand { self.end_of_hands } else { 0 };
        self.on_board.max(hands) as i32 - 1
    }

    #[inline]
    pub(crate) fn words(self) -> Range<usize> {
        self.base as usize / 64..(self.base / 64 + self.words) as usize
    }
}

const SITE_TYPES: [SiteType; 3] = [SiteType::Cell, SiteType::Vertex, SiteType::Edge];

impl Equipment {
    /// The sites of a type. Rules take it from `Builder::space`, which also makes room for pieces there.
    pub(crate) fn space(&self, site_type: SiteType) -> Space {
        let (first_in_hand, end_of_hands) = (self.first_hand_site(), self.site_count());
        let extent =
            |site_type| if site_type == self.default_type { end_of_hands } else { self.board.count(site_type) };
        let order = std::iter::once(self.default_type)
            .chain(SITE_TYPES.into_iter().filter(|&other| other != self.default_type));
        let words_before: usize =
            order.take_while(|&other| other != site_type).map(|other| extent(other).div_ceil(64).max(1)).sum();
        Space {
            site_type,
            base: words_before as u32 * 64,
            on_board: self.board.count(site_type) as u32,
            first_in_hand: first_in_hand as u32,
            end_of_hands: end_of_hands as u32,
            words: extent(site_type).div_ceil(64) as u32,
        }
    }

    /// The spaces that the rules use, the default one first.
    pub(crate) fn spaces(&self) -> impl Iterator<Item = Space> {
        let others = SITE_TYPES.into_iter().filter(|&other| other != self.default_type && self.used[other as usize]);
        std::iter::once(self.default_type).chain(others).map(|site_type| self.space(site_type))
    }

    pub(crate) fn slots_in_use(&self) -> usize {
        self.spaces().map(|space| space.base as usize + space.len()).fold(self.site_count().max(1), usize::max)
    }

    /// Whether every slot in use has the number of its site.
    pub(crate) fn numbers_slots_as_sites(&self) -> bool {
        self.slots_in_use() <= self.site_count()
    }

    /// The type and number of the site in a slot. Sites in hands have the board's default type.
    #[inline]
    pub(crate) fn site_of(&self, slot: Slot) -> (SiteType, i32) {
        if slot.index() < self.site_count() {
            return (self.default_type, slot.0 as i32);
        }
        let space = self.spaces().filter(|space| space.base <= slot.0).last();
        space.map_or((self.default_type, slot.0 as i32), |space| (space.site_type, (slot.0 - space.base) as i32))
    }
}
