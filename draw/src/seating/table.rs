//! A card table.

use ludii_ludemes::view::{Colour, Layout, SiteId};

use super::block::{Block, Item};
use super::{GAP, PLATE, Seating, counters};
use crate::cards;
use crate::opening::Opening;
use crate::plane::{Rect, xy};
use crate::spot::{Form, Surface};
use crate::svg::{bordered, panel};

const FELT: Colour = Colour(30, 104, 72);
const WIDE: f64 = 1040.0;
const NARROW: f64 = 700.0;
const CAPTION_HEIGHT: f64 = 28.0;

impl Seating {
    /// A card table with one player at the bottom, and the others above in the order of play.
    pub(crate) fn table(
        layout: &Layout,
        opening: &Opening,
        board: Option<Rect>,
        bottom: usize,
        is_narrow: bool,
    ) -> Self {
        let (players, full) = (layout.graphics.player_colours.len(), if is_narrow { NARROW } else { WIDE });
        let zones = layout.hands.iter().map(|hand| NamedZone {
            name: hand.name.as_deref().unwrap_or(if hand.owner.is_some() { "Hand" } else { "Stock" }),
            owner: hand.owner,
            sites: &hand.sites,
            is_pile: hand.is_pile(),
        });
        // A stock that is dealt out from the start only holds cards in passing, and needs no place of its own.
        let (spent, zones): (Vec<_>, Vec<_>) = zones.partition(|zone| {
            zone.name == "Stock" && !opening.is_empty() && matches!(zone.sites, [site] if !opening.contains_key(site))
        });
        let has_tricks = zones.iter().any(|zone| zone.name == "Trick");
        let table = Table { zones, players, has_tricks, width: full };
        let abreast = match players.saturating_sub(1) {
            4 => 2,
            others => others.clamp(1, 3),
        };
        let (width, scale) = ((full + GAP) / abreast as f64 - GAP, [0.9, 0.7, 0.58][abreast - 1]);
        let others = (1..players).map(|step| table.seat((bottom + step - 1) % players + 1, width - 1.0, scale, false));
        let mut middle = table.middle();
        for zone in spent {
            let (id, size) = (zone.sites[0], cards::SIZE * 0.5);
            let site = Item::Site { id, size, scale: 0.5, form: Form::Pile(1), is_marked: false };
            middle.items.push((xy((size.x - full) / 2.0, 0.0), site));
        }
        middle.size = xy(middle.size.x.max(full), middle.size.y.max(0.5 * cards::SIZE.y));
        let rows = [
            Block::flow(others, full, GAP),
            middle,
            counters(layout.counters, full),
            board.map_or_else(Block::default, |board| Block::of(board.size(), Item::Board)),
            table.seat(bottom, full, 1.0, true),
        ];
        let mut seating =
            Self::arrange(Block::column(rows, GAP), board.unwrap_or_default(), FELT.mixed(Colour::BLACK, 0.14));
        let (Surface { bounds, art, .. }, mut felt) = (&mut seating.surface, String::new());
        panel(&mut felt, bounds.grown(18.0), 36.0, &bordered(FELT, Colour(104, 66, 40), 12.0));
        art.insert_str(0, &felt);
        *bounds = bounds.grown(24.0);
        seating
    }
}

struct NamedZone<'a> {
    name: &'a str,
    owner: Option<usize>,
    sites: &'a [SiteId],
    is_pile: bool,
}

impl NamedZone<'_> {
    fn is_spread(&self) -> bool {
        self.sites.len() == 1 && !self.is_pile
    }
}

struct Table<'a> {
    zones: Vec<NamedZone<'a>>,
    players: usize,
    has_tricks: bool,
    width: f64,
}

impl Table<'_> {
    fn middle(&self) -> Block {
        let shared: Vec<_> = self.zones.iter().filter(|zone| zone.owner.is_none()).collect();
        // The cards shrink a little rather than take a second row.
        let at = |scale| Block::row(self.blocks(&shared, self.width, scale), 2.0 * GAP);
        let fitting = [1.3, 1.15, 1.0, 0.85].into_iter().map(at).find(|row| row.size.x <= self.width);
        fitting.unwrap_or_else(|| Block::flow(self.blocks(&shared, self.width, 1.0), self.width, 2.0 * GAP))
    }

    /// A player's name, hand and zones. The hand is the part nearest to the player.
    fn seat(&self, player: usize, width: f64, scale: f64, is_near: bool) -> Block {
        let inner = width - GAP;
        let (hands, zones): (Vec<_>, Vec<_>) =
            self.zones.iter().filter(|zone| zone.owner == Some(player)).partition(|zone| zone.name == "Hand");
        if hands.is_empty() && zones.is_empty() {
            return Block::default();
        }
        // Beside a grid, a hand only ever holds a card or two.
        let has_grid = zones.iter().any(|zone| zone.sites.len() > 1);
        let hand_scale = if is_near && !has_grid { 1.55 } else { scale };
        let zone_scale = scale * if hands.is_empty() && !has_grid { 1.2 } else { 0.85 };
        // One pile goes beside the hand if there is room, with as much on the other side to keep the hand in the middle.
        let aside = match zones[..] {
            [pile]
                if pile.is_pile
                    && !has_grid
                    && !hands.is_empty()
                    && width > if is_near { NARROW } else { 0.9 * NARROW } =>
            {
                self.zone(pile, inner, zone_scale).size.x + 2.0 * GAP
            }
            _ => 0.0,
        };
        let hand = |zone: &&NamedZone| match *zone.sites {
            [id] => {
                let width = if has_grid { 1.2 * scale * cards::SIZE.x } else { inner - 2.0 * aside };
                let size = xy(width, 1.16 * hand_scale * cards::SIZE.y);
                Block::of(size, Item::Site { id, size, scale: hand_scale, form: Form::Fan(size.x), is_marked: false })
            }
            _ => Block::flow(zone.sites.iter().map(|&id| place(id, scale, Form::Pile(1), 0.0)), inner, 6.0),
        };
        let (hands, zones) = (Block::column(hands.iter().map(hand), GAP), self.blocks(&zones, inner, zone_scale));
        let beside = |left: f64, first: Block, second: Block| {
            (Block::row([Block::of(xy(left, 0.0), Item::Space), first, second], GAP), Block::default())
        };
        let (hands, zones) = match Block::flow(zones, inner, GAP) {
            zones if has_grid && !hands.items.is_empty() && zones.size.x + 2.0 * (hands.size.x + GAP) <= inner => {
                beside(hands.size.x, zones, hands)
            }
            zones if aside > 0.0 => beside(aside - 2.0 * GAP, hands, zones),
            zones => (hands, zones),
        };
        let plate = xy(PLATE.x.min(inner), PLATE.y);
        let mut parts = [Block::of(plate, Item::Plate(player, plate)), hands, zones];
        if is_near {
            parts.reverse();
        }
        let mut seat = Block::column(parts, if is_near { 12.0 } else { 6.0 });
        seat.size.x = seat.size.x.max(inner);
        seat.on_ground(GAP / 2.0)
    }

    /// Zones with their names. Those that are spread out share the width that the others leave.
    fn blocks(&self, zones: &[&NamedZone], width: f64, scale: f64) -> Vec<Block> {
        let (card, spreads) = (cards::SIZE.x * scale, zones.iter().filter(|zone| zone.is_spread()).count());
        let taken: f64 = zones
            .iter()
            .filter(|zone| !zone.is_spread())
            .map(|zone| self.zone(zone, width, scale).size.x + 2.0 * GAP)
            .sum();
        let share = ((width - taken) / spreads.max(1) as f64 - 2.0 * GAP).max(1.6 * card);
        // Where several piles are in play, they are what matters, and so stay near the middle.
        let is_among_piles =
            zones.len() > spreads + 1 && zones.iter().all(|zone| zone.owner.is_none()) && !self.has_tricks;
        let share = if is_among_piles { share.min(2.0 * card) } else { share };
        zones.iter().map(|zone| self.zone(zone, if zone.is_spread() { share } else { width }, scale)).collect()
    }

    fn zone(&self, zone: &NamedZone, width: f64, scale: f64) -> Block {
        const GRID_ROWS: usize = 3;
        let card = cards::SIZE.x * scale;
        let single = |&id: &SiteId| place(id, scale, Form::Pile(1), 0.0);
        let mut body = match *zone.sites {
            [id] if zone.is_spread() => {
                let trick = card * self.players.clamp(1, 6) as f64;
                let width = if zone.name == "Trick" { width.clamp(0.75 * trick, 1.06 * trick) } else { width };
                place(id, scale, Form::Row(width), width - card)
            }
            // The top cards of a pile of tricks are the last trick.
            [id] if self.has_tricks && zone.name == "Won" => {
                place(id, scale, Form::Pile(self.players), (self.players - 1) as f64 * cards::INDEX_WIDTH * scale)
            }
            _ if zone.sites.len() >= 9 && zone.sites.len().is_multiple_of(GRID_ROWS) && zone.sites.len() <= 15 => {
                Block::row(
                    zone.sites.chunks(GRID_ROWS).map(|column| Block::column(column.iter().map(single), 6.0)),
                    6.0,
                )
            }
            _ => Block::flow(zone.sites.iter().map(single), width, 10.0),
        };
        let room = body.size.x + GAP;
        let has_turned = zone.name == "Stock" && self.has_tricks;
        if has_turned {
            // A turned card sticks out on the left.
            body.size.x += 0.8 * card;
        }
        let mut block =
            Block::column([body, Block::of(xy(0.0, CAPTION_HEIGHT), Item::Caption(zone.name.into(), room))], 2.0);
        if has_turned {
            block.items.iter_mut().for_each(|(offset, _)| offset.x += 0.4 * card);
        }
        block
    }
}

/// A marked place for a card, with some more width.
fn place(id: SiteId, scale: f64, form: Form, wider: f64) -> Block {
    let size = cards::SIZE * scale + xy(wider, 0.0);
    Block::of(size, Item::Site { id, size, scale, form, is_marked: true })
}
