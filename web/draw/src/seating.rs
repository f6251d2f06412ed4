//! Lays out what is round the board: trays for the hands of a board game, or a card table.

use ludii_ludemes::view::{Colour, Hand, Layout, SiteId};

use crate::cards;
use crate::plane::{Rect, Xy, xy};
use crate::spot::{Form, Spot, Surface, UNIT};
use crate::svg::{bordered, fitted_text, panel};

const FELT: Colour = Colour(30, 104, 72);
const FELT_LETTERS: Colour = Colour(176, 214, 192);
const TRAY: Colour = Colour(214, 198, 168);
const TABLE_WIDTH: f64 = 900.0;
const GAP: f64 = 16.0;
pub(crate) const PLATE: Xy = xy(230.0, 44.0);
const CAPTION_HEIGHT: f64 = 28.0;
/// Zones whose names end in one of these are drawn as piles. Any other with one site is spread out.
const PILES: [&str; 12] =
    ["stock", "pile", "deck", "library", "spent", "discard", "discards", "won", "talon", "waste", "drawn", "turned"];

/// The surroundings of the board as one viewer sees them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seating {
    pub(crate) surface: Surface,
    /// Where each player's name goes.
    pub(crate) plates: Vec<(usize, Xy)>,
    /// Where the trump, the pot and the like go.
    pub(crate) counters: Option<Rect>,
}

/// A part of the layout with a size, and all that is in it about its centre.
#[derive(Default)]
struct Block {
    size: Xy,
    items: Vec<(Xy, Item)>,
}

enum Item {
    Site { id: SiteId, size: Xy, scale: f64, form: Form, is_marked: bool },
    Caption(String, f64),
    Plate(usize),
    Counters(Xy),
    Ground(Xy),
    Board,
}

impl Block {
    fn of(size: Xy, item: Item) -> Self {
        Self { size, items: vec![(Xy::default(), item)] }
    }

    /// Puts blocks one after another along an axis, which is `(1, 0)` or `(0, 1)`.
    fn line(blocks: impl IntoIterator<Item = Self>, axis: Xy, gap: f64) -> Self {
        let blocks: Vec<Self> = blocks.into_iter().filter(|block| !block.items.is_empty()).collect();
        let along = |size: Xy| size.x * axis.x + size.y * axis.y;
        let length = (blocks.iter().map(|block| along(block.size) + gap).sum::<f64>() - gap).max(0.0);
        let (mut line, mut start) = (Self { size: axis * length, items: Vec::new() }, -length / 2.0);
        for Self { size, items } in blocks {
            let centre = axis * (start + along(size) / 2.0);
            line.items.extend(items.into_iter().map(|(offset, item)| (centre + offset, item)));
            line.size = xy(line.size.x.max(size.x), line.size.y.max(size.y));
            start += along(size) + gap;
        }
        line
    }

    fn row(blocks: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        Self::line(blocks, xy(1.0, 0.0), gap)
    }

    fn column(blocks: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        Self::line(blocks, xy(0.0, 1.0), gap)
    }

    /// Puts blocks in rows of at most a width.
    fn flow(blocks: impl IntoIterator<Item = Self>, width: f64, gap: f64) -> Self {
        let (mut rows, mut used) = (Vec::<Vec<Self>>::new(), f64::INFINITY);
        for block in blocks {
            if used + block.size.x > width {
                rows.push(Vec::new());
                used = 0.0;
            }
            used += block.size.x + gap;
            rows.last_mut().expect("the first block starts a row").push(block);
        }
        Self::column(rows.into_iter().map(|row| Self::row(row, gap)), gap)
    }

    fn on_ground(mut self, margin: f64) -> Self {
        self.size = self.size + xy(margin, margin) * 2.0;
        self.items.insert(0, (Xy::default(), Item::Ground(self.size)));
        self
    }
}

impl Seating {
    /// Trays for the hands: the second player's of two above the board, and the others below it.
    pub(crate) fn trays(layout: &Layout, board: Rect) -> Self {
        let width = board.size().x.max(4.0 * UNIT);
        let tray = |hand: &Hand| {
            let site = |&id| {
                Block::of(
                    xy(UNIT, UNIT),
                    Item::Site { id, size: xy(UNIT, UNIT), scale: 1.0, form: Form::Field, is_marked: true },
                )
            };
            let plate = hand.owner.map(|owner| Block::of(PLATE, Item::Plate(owner)));
            Block::flow(plate.into_iter().chain(hand.sites.iter().map(site)), width - GAP, 6.0).on_ground(8.0)
        };
        let fits_one_row = layout.hands.iter().map(|hand| tray(hand).size.x + GAP).sum::<f64>() <= width + GAP;
        let is_above = |owner| owner == Some(2) && layout.graphics.player_colours.len() == 2 && !fits_one_row;
        let trays =
            |above| Block::flow(layout.hands.iter().filter(|hand| is_above(hand.owner) == above).map(tray), width, GAP);
        Self::arrange(
            Block::column([trays(true), Block::of(board.size(), Item::Board), trays(false)], GAP),
            board,
            TRAY,
        )
    }

    /// A card table with one player at the bottom, and the others above in the order of play.
    pub(crate) fn table(layout: &Layout, board: Option<Rect>, bottom: usize) -> Self {
        let players = layout.graphics.player_colours.len();
        let zones = layout.hands.iter().map(|hand| NamedZone {
            name: hand.name.as_deref().unwrap_or(if hand.owner.is_some() { "Hand" } else { "Stock" }),
            owner: hand.owner,
            sites: &hand.sites,
        });
        let has_tricks = zones.clone().any(|zone| zone.name == "Trick");
        let table = Table { zones: zones.collect(), players, has_tricks };
        let abreast = match players.saturating_sub(1) {
            4 => 2,
            others => others.clamp(1, 3),
        };
        let (width, scale) = ((TABLE_WIDTH + GAP) / abreast as f64 - GAP, [0.95, 0.7, 0.56][abreast - 1]);
        let others = (1..players).map(|step| table.seat((bottom + step - 1) % players + 1, width - 1.0, scale, false));
        let rows = [
            Block::flow(others, TABLE_WIDTH, GAP),
            table.middle(),
            Block::of(xy(TABLE_WIDTH, PLATE.y), Item::Counters(xy(TABLE_WIDTH, PLATE.y))),
            board.map_or_else(Block::default, |board| Block::of(board.size(), Item::Board)),
            table.seat(bottom, TABLE_WIDTH, 1.0, true),
        ];
        let mut seating =
            Self::arrange(Block::column(rows, GAP), board.unwrap_or_default(), FELT.mixed(Colour::BLACK, 0.14));
        let (Surface { bounds, art, .. }, mut felt) = (&mut seating.surface, String::new());
        panel(&mut felt, bounds.grown(24.0), 40.0, &bordered(FELT, Colour(88, 56, 34), 12.0));
        art.insert_str(0, &felt);
        *bounds = bounds.grown(30.0);
        seating
    }

    /// Places a block so that the board, if it is in it, stays where it is.
    fn arrange(all: Block, board: Rect, ground: Colour) -> Self {
        let board_offset = all.items.iter().find(|(_, item)| matches!(item, Item::Board)).map(|(offset, _)| *offset);
        let (origin, mut seating) = (board.centre() - board_offset.unwrap_or_default(), Self::default());
        let Surface { bounds, art, spots } = &mut seating.surface;
        *bounds = Rect::centred(origin, all.size);
        for (offset, item) in all.items {
            let centre = origin + offset;
            match item {
                Item::Site { id, size, scale, form, is_marked } => {
                    let area = Rect::centred(centre, size);
                    if is_marked {
                        panel(art, area, 10.0, r#"opacity=".13""#);
                    }
                    spots.insert(id, Spot::filling(area, scale, form));
                }
                Item::Caption(words, width) => fitted_text(art, &words, centre, 20.0, width, FELT_LETTERS),
                Item::Plate(player) => seating.plates.push((player, centre)),
                Item::Counters(size) => seating.counters = Some(Rect::centred(centre, size)),
                Item::Ground(size) => panel(art, Rect::centred(centre, size), 20.0, &bordered(ground, ground, 0.0)),
                Item::Board => {}
            }
        }
        seating
    }
}

struct NamedZone<'a> {
    name: &'a str,
    owner: Option<usize>,
    sites: &'a [SiteId],
}

impl NamedZone<'_> {
    fn is_pile(&self) -> bool {
        PILES.iter().any(|pile| self.name.to_lowercase().ends_with(pile))
    }

    fn is_spread(&self) -> bool {
        self.sites.len() == 1 && !self.is_pile()
    }
}

struct Table<'a> {
    zones: Vec<NamedZone<'a>>,
    players: usize,
    has_tricks: bool,
}

impl Table<'_> {
    fn middle(&self) -> Block {
        let shared: Vec<_> = self.zones.iter().filter(|zone| zone.owner.is_none()).collect();
        Block::flow(self.blocks(&shared, TABLE_WIDTH, 1.2), TABLE_WIDTH, 2.0 * GAP)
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
        let hand = |zone: &&NamedZone| match *zone.sites {
            [id] => {
                let size =
                    xy(if has_grid { 1.2 * scale * cards::SIZE.x } else { inner }, 1.16 * hand_scale * cards::SIZE.y);
                Block::of(size, Item::Site { id, size, scale: hand_scale, form: Form::Fan(size.x), is_marked: false })
            }
            _ => Block::flow(zone.sites.iter().map(|&id| place(id, scale, Form::Pile(1), 0.0)), inner, 6.0),
        };
        let (hands, mut zones) =
            (hands.iter().map(hand), self.blocks(&zones, inner, scale * if has_grid { 0.9 } else { 0.85 }));
        let hands = if has_grid {
            zones.extend(hands);
            Block::default()
        } else {
            Block::column(hands, GAP)
        };
        let mut parts = [Block::of(PLATE, Item::Plate(player)), hands, Block::flow(zones, inner, GAP)];
        if is_near {
            parts.reverse();
        }
        let mut seat = Block::column(parts, 6.0);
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
        zones.iter().map(|zone| self.zone(zone, if zone.is_spread() { share } else { width }, scale)).collect()
    }

    fn zone(&self, zone: &NamedZone, width: f64, scale: f64) -> Block {
        const GRID_ROWS: usize = 3;
        let card = cards::SIZE.x * scale;
        let single = |&id: &SiteId| place(id, scale, Form::Pile(1), 0.0);
        let mut body = match *zone.sites {
            [id] if zone.is_spread() => {
                let width = if zone.name == "Trick" { width.min(1.06 * card * self.players as f64) } else { width };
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
        if zone.name == "Stock" {
            // A turned card sticks out on the left.
            body.size.x += 0.8 * card;
        }
        let mut block =
            Block::column([body, Block::of(xy(0.0, CAPTION_HEIGHT), Item::Caption(zone.name.into(), room))], 2.0);
        if zone.name == "Stock" {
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
