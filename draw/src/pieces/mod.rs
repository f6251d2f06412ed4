//! Chooses the picture of each piece.

mod composing;
pub(crate) mod heaps;
mod tiles;

use std::collections::{BTreeMap, BTreeSet};

use ludii_ludemes::view::{BoardStyle, Colour, Face, Graphics, Layout, PieceView};
use tiles::Tile;

use crate::cards;
use crate::figures::Figure;
use crate::plane::{Rect, Xy, xy};
use crate::skin::Skin;
use crate::spot::UNIT;
use crate::style::Style;
use crate::svg::{fitted_text, ink_on, lightness, put};

const NEUTRAL: Colour = Colour(150, 146, 138);
/// Two colours whose lightness differs by this much can be told apart by anybody.
const CLEAR_CONTRAST: f64 = 0.45;

/// How a game's pieces look.
#[derive(Clone, Debug)]
pub(crate) struct PieceArt {
    pub(crate) graphics: Graphics,
    pub(crate) style: Style,
    pub(crate) skin: Skin,
    /// Whether the game has cards and no other pieces, so that whatever is hidden is a card.
    pub(crate) has_only_cards: bool,
    pub(crate) has_emblems: bool,
    among_chessmen: bool,
    /// Whether a king is that of draughts.
    has_crowned_discs: bool,
    /// Whether discs play against crosses, and so are noughts.
    has_noughts: bool,
    /// Whether the only numbers are 0 and 1, as in a puzzle of shading.
    is_binary: bool,
    /// The largest scale that the description gives a piece, which we draw at full size.
    full_scale: f64,
    tiles: BTreeMap<String, Tile>,
    /// The letters on the kinds of piece that their figure does not tell apart.
    captions: BTreeMap<String, String>,
}

impl PieceArt {
    pub(crate) fn new(layout: &Layout, style: Style) -> Self {
        let (graphics, pieces) = (layout.graphics.clone(), layout.pieces.iter().filter(|face| !face.is_card()));
        let has = |wanted: fn(Figure) -> bool| {
            pieces
                .clone()
                .filter(|face| &*face.kind != "King")
                .any(|face| Figure::named(&face.kind, false).is_some_and(wanted))
        };
        let has_chessmen = has(|figure| matches!(figure, Figure::Chess(..)));
        let mut piece_art = Self {
            has_only_cards: !layout.pieces.is_empty() && layout.pieces.iter().all(Face::is_card),
            has_emblems: match graphics.player_colours[..] {
                [_] => false,
                [first, second] => (lightness(first) - lightness(second)).abs() < CLEAR_CONTRAST,
                _ => true,
            },
            among_chessmen: graphics.style == BoardStyle::Chequered || has_chessmen,
            has_crowned_discs: !has_chessmen && has(|figure| figure == Figure::Disc),
            has_noughts: pieces.clone().count() == 2 && has(|figure| figure == Figure::Cross),
            is_binary: pieces.clone().all(|face| !face.kind.parse().is_ok_and(|number: i32| number > 1)),
            full_scale: pieces.clone().map(|face| style.scales.of(face).copied().unwrap_or(1.0)).fold(0.1, f64::max),
            tiles: layout
                .tiles
                .iter()
                .filter_map(|(name, shape)| Some((name.to_string(), Tile::new(shape)?)))
                .collect(),
            captions: BTreeMap::new(),
            skin: Skin::default(),
            graphics,
            style,
        };
        let mut figures: Vec<(Option<usize>, Figure)> = Vec::new();
        let mut unclear = BTreeSet::new();
        let kinds: BTreeSet<_> = pieces.clone().map(Face::title).collect();
        for face in pieces.filter(|_| kinds.len() > 1) {
            match piece_art.figure(face).map(|figure| (face.owner, figure)) {
                Some(look) if !figures.contains(&look) => figures.push(look),
                _ => drop(unclear.insert(face.title())),
            }
        }
        piece_art.captions = abbreviate(unclear);
        piece_art
    }

    fn figure(&self, face: &Face) -> Option<Figure> {
        let name = self.style.names.of(face).map_or(&*face.kind, String::as_str);
        if name == "King" && self.has_crowned_discs {
            return Some(Figure::Crowned);
        }
        if name == "Disc" && self.has_noughts {
            return Some(Figure::Nought);
        }
        Figure::named(name, self.among_chessmen).filter(|_| self.style.board != "shogi")
    }

    /// The player whose side a piece shows.
    fn side(&self, face: &Face) -> Option<usize> {
        let turned =
            usize::try_from(face.state).ok().filter(|side| (1..=self.graphics.player_colours.len()).contains(side));
        turned.filter(|_| self.graphics.two_sided.contains(&face.kind)).or(face.owner)
    }

    pub(crate) fn owner(&self, piece: &PieceView) -> Option<usize> {
        piece.face.as_ref().map_or(piece.owner, |face| self.side(face))
    }

    pub(crate) fn player_colour(&self, player: Option<usize>) -> Colour {
        player.and_then(|player| self.graphics.player_colours.get(player.checked_sub(1)?)).copied().unwrap_or(NEUTRAL)
    }

    pub(crate) fn player_name(&self, player: usize) -> &str {
        self.graphics.player_names.get(player.wrapping_sub(1)).map_or("", String::as_str)
    }

    pub(crate) fn is_card(&self, piece: &PieceView) -> bool {
        piece.face.as_ref().map_or(self.has_only_cards || piece.back.is_some() || piece.is_die, Face::is_card)
    }

    /// A piece in words, such as `Red Pawn` or `hidden card`.
    pub(crate) fn describe(&self, piece: &PieceView) -> String {
        let mut words = self
            .owner(piece)
            .filter(|_| !self.is_card(piece))
            .map_or(String::new(), |owner| format!("{} ", self.player_name(owner)));
        let hidden = match self.is_card(piece) {
            true if piece.is_die => "hidden die",
            true => "hidden card",
            false => "hidden piece",
        };
        words += piece.face.as_ref().map_or(hidden, Face::title);
        piece.told.iter().for_each(|told| put!(words, " ({told})"));
        if let Some(number) = piece.face.as_ref().and_then(|face| self.number(face)) {
            put!(words, " {number}");
        }
        words
    }

    /// The state or value that the description wants shown on a piece.
    fn number(&self, face: &Face) -> Option<i32> {
        let shown = [(self.graphics.shows_value, face.value), (self.graphics.shows_state, face.state)];
        shown.into_iter().find(|&(is_shown, number)| is_shown && number > 0).map(|(_, number)| number)
    }

    fn tile(&self, face: &Face) -> Option<&Tile> {
        self.tiles.get(&*face.name)
    }

    /// The area that a piece covers, about the centre of its site.
    pub(crate) fn extent(&self, piece: &PieceView) -> Rect {
        let large = piece
            .face
            .as_ref()
            .and_then(|face| Some(self.tile(face).filter(|tile| tile.is_large())?.extent(face.state)));
        large.unwrap_or(Rect::centred(Xy::default(), xy(UNIT, UNIT)))
    }

    /// The length of the longest piece that covers several cells, or else of one cell.
    pub(crate) fn longest_tile(&self) -> f64 {
        self.tiles.values().filter(|tile| tile.is_large()).map(|tile| tile.extent(0).longer_side()).fold(UNIT, f64::max)
    }

    /// The artwork of a piece or a card, on a board that is turned by some degrees.
    pub(crate) fn draw(&self, piece: &PieceView, degrees: f64) -> String {
        let is_card = self.is_card(piece);
        let size = if is_card { cards::SIZE } else { xy(UNIT, UNIT) };
        let art = match &piece.face {
            face if piece.is_die => cards::die(face.as_ref(), piece.back.as_deref()),
            None if is_card => self.skin.back(size).unwrap_or_else(|| cards::back(piece.back.as_deref())),
            None => {
                let colour = self.player_colour(piece.owner);
                let mut art = Figure::Disc.draw(colour);
                fitted_text(&mut art, "?", Xy::default(), 44.0, 50.0, ink_on(colour));
                art
            }
            Some(face) => self
                .skin
                .piece(face, size)
                .unwrap_or_else(|| if is_card { cards::face(face) } else { self.compose(face, degrees) }),
        };
        art + &piece.told.as_deref().map(cards::clues).unwrap_or_default()
    }
}

/// Short captions that differ: a name's number or its initials if possible, and otherwise its first letters.
fn abbreviate(names: BTreeSet<&str>) -> BTreeMap<String, String> {
    let mut taken = BTreeSet::new();
    let caption = |name: &str| {
        let digits: String = name.chars().filter(char::is_ascii_digit).collect();
        let initials: String = name.chars().filter(|letter| letter.is_uppercase()).take(3).collect();
        let short = [digits, initials].into_iter().enumerate().filter(|(least, short)| short.chars().count() > *least);
        let starts = (2..6).map(|length| name.chars().take(length).collect());
        let free = short.map(|(_, short)| short).chain(starts).find(|caption: &String| taken.insert(caption.clone()));
        (name.to_owned(), free.unwrap_or_else(|| name.to_owned()))
    };
    names.into_iter().map(caption).collect()
}
