//! Colours, and how descriptions write them.

use ludii_lang::{Kind, Node};

/// Red, green and blue in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u8, pub u8, pub u8);

/// `Light`, `Dark`, `VeryLight` or `VeryDark` may come before any of these.
const NAMED: &[(&str, Colour)] = &[
    ("red", Colour(215, 35, 35)),
    ("blue", Colour(30, 90, 220)),
    ("yellow", Colour(250, 210, 0)),
    ("green", Colour(20, 150, 50)),
    ("purple", Colour(135, 50, 180)),
    ("orange", Colour(245, 130, 20)),
    ("cyan", Colour(0, 190, 210)),
    ("pink", Colour(250, 130, 180)),
    ("brown", Colour(135, 85, 40)),
    ("grey", Colour(140, 140, 140)),
    ("magenta", Colour(215, 0, 180)),
    ("turquoise", Colour(50, 200, 175)),
    ("burgundy", Colour(125, 10, 40)),
    ("gold", Colour(210, 170, 50)),
    ("white", Colour::WHITE),
    ("black", Colour::BLACK),
    ("cream", Colour(255, 250, 220)),
    ("tan", Colour(210, 180, 140)),
    ("silver", Colour(195, 195, 200)),
    ("bronze", Colour(200, 125, 50)),
    ("dark", Colour(35, 35, 35)),
    ("humanlight", Colour(214, 186, 146)),
    ("humandark", Colour(110, 84, 62)),
    ("gunmetal", Colour(52, 62, 70)),
    ("iceblue", Colour(196, 226, 240)),
    ("babyblue", Colour(140, 196, 240)),
];

/// How far each prefix moves a colour, and towards which.
const SHADES: [(&str, Colour, f64); 5] = [
    ("", Colour::WHITE, 0.0),
    ("Light", Colour::WHITE, 0.5),
    ("VeryLight", Colour::WHITE, 0.8),
    ("Dark", Colour::BLACK, 0.4),
    ("VeryDark", Colour::BLACK, 0.65),
];

impl Colour {
    /// No light.
    pub const BLACK: Self = Self(0, 0, 0);
    /// Full light.
    pub const WHITE: Self = Self(255, 255, 255);

    /// This colour moved towards another by a share from 0 to 1.
    #[must_use]
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// White and black in a game for two, and otherwise red, blue, yellow, green and so on.
    pub(crate) fn of_player(player: usize, players: usize) -> Self {
        if players == 2 { [Self::WHITE, Self::BLACK][player - 1] } else { NAMED[player - 1].1 }
    }

    /// Reads `(colour Red)`, `(colour 255 0 0)` or `(colour "#ff0000")`. One that is fully transparent is none.
    pub fn read(node: &Node) -> Option<Self> {
        let channel = |node: &Node| if let Kind::Int(value) = node.kind { u8::try_from(value).ok() } else { None };
        match node.items().get(1..).filter(|_| node.head() == Some("colour"))? {
            [_, _, _, opacity] if channel(opacity) == Some(0) => None,
            [red, green, blue, ..] => Some(Self(channel(red)?, channel(green)?, channel(blue)?)),
            [word] => word.symbol().and_then(Self::named).or_else(|| Self::from_hex(word.string()?)),
            _ => None,
        }
    }

    /// Like [`Self::read`], with the opacity from 0 to 1. `(colour Hidden)` has none.
    pub(super) fn read_with_opacity(node: &Node) -> Option<(Self, f64)> {
        let opacity = match node.items() {
            [_, word] if word.symbol() == Some("Hidden") => 0,
            [_, _, _, _, Node { kind: Kind::Int(opacity), .. }] => (*opacity).clamp(0, 255),
            _ => 255,
        };
        Some((if opacity == 0 { Self::BLACK } else { Self::read(node)? }, f64::from(opacity) / 255.0))
    }

    /// The names of the colours, as they are usually written.
    pub(crate) fn names() -> Vec<String> {
        let capitalised =
            |word: &str| word.get(..1).unwrap_or_default().to_uppercase() + word.get(1..).unwrap_or_default();
        let shaded = |prefix: &'static str| NAMED.iter().map(move |(name, _)| prefix.to_owned() + &capitalised(name));
        SHADES.iter().flat_map(|&(prefix, ..)| shaded(prefix)).collect()
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        SHADES.iter().find_map(|&(prefix, towards, share)| {
            let base = name.strip_prefix(&prefix.to_lowercase())?;
            Some(NAMED.iter().find(|(known, _)| *known == base)?.1.mixed(towards, share))
        })
    }

    fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self(red, green, blue))
    }
}
