//! The faces of cards, made from their attributes, and their backs. A card is drawn about the origin.

mod courts;
mod suits;

use courts::Court;
use ludii_ludemes::view::{Colour, Face};
use suits::Suit;

use crate::figures::{emblem, pips};
use crate::plane::{Rect, Xy, xy};
use crate::svg::{
    Hex, INK, LETTER_WIDTH, PAPER, bordered, darker, fill, fitted_text, outlined, panel, pose, put, ring, star, stroke,
    text,
};

pub(crate) const SIZE: Xy = xy(100.0, 140.0);
/// How much of a card's left side shows what it is.
pub(crate) const INDEX_WIDTH: f64 = 28.0;

/// The attributes that may hold a rank, the likeliest first.
const RANKS: &[&str] = &["Face", "Symbol", "Number", "Value", "Rank"];
const COLOURS: [(&str, Colour); 4] = [
    ("red", Colour(218, 44, 40)),
    ("blue", Colour(24, 104, 200)),
    ("green", Colour(36, 146, 66)),
    ("yellow", Colour(232, 168, 0)),
];
/// The colours of backs and of cards that name none, from low values to high.
const TINTS: [Colour; 6] = [
    Colour(44, 72, 150),
    Colour(22, 126, 150),
    Colour(48, 132, 70),
    Colour(184, 126, 10),
    Colour(186, 56, 44),
    Colour(116, 60, 150),
];

/// The rows of the pips in the side columns and in the middle one, for two to ten.
const PIPS: [(&[i8], &[i8]); 9] = [
    (&[], &[-32, 32]),
    (&[], &[-40, 0, 40]),
    (&[-32, 32], &[]),
    (&[-36, 36], &[0]),
    (&[-38, 0, 38], &[]),
    (&[-40, 2, 40], &[-19]),
    (&[-42, 0, 42], &[-21, 21]),
    (&[-45, -15, 15, 45], &[0]),
    (&[-45, -15, 15, 45], &[-30, 30]),
];

fn blank() -> String {
    let mut art = String::new();
    panel(&mut art, Rect::centred(xy(0.0, 1.0), SIZE).grown(1.0), 9.0, r#"opacity=".25""#);
    panel(&mut art, Rect::centred(Xy::default(), SIZE), 8.0, &bordered(PAPER, Colour(150, 144, 134), 0.8));
    art
}

fn inlay(art: &mut String, colour: Colour) {
    panel(art, Rect::centred(Xy::default(), SIZE).grown(-4.0), 5.0, &format!(r#"fill="{}""#, Hex(colour)));
}

fn tint_of(name: &str) -> Colour {
    TINTS[name.bytes().map(usize::from).sum::<usize>() % TINTS.len()]
}

/// A card that lies face down, with what its back says.
pub(crate) fn back(label: Option<&str>) -> String {
    let (mut art, colour) = (blank(), label.map_or(Colour(150, 34, 48), tint_of));
    let line = colour.mixed(PAPER, 0.45);
    inlay(&mut art, colour);
    let lattice =
        (0..6).map(|row| format!("M-40 {}{}", 20 * row - 50, "l10-10l10 10".repeat(4) + &"l-10 10l-10-10".repeat(4)));
    stroke(&mut art, &(lattice.collect::<String>() + "M-40-60H40V60H-40z"), line, 1.0);
    if let Some(label) = label {
        panel(&mut art, Rect::centred(Xy::default(), xy(80.0, 30.0)), 4.0, &bordered(colour, line, 1.5));
        fitted_text(&mut art, label, Xy::default(), 18.0, 74.0, PAPER);
    } else {
        outlined(&mut art, &ring(Xy::default(), 21.0), colour, line, 2.0);
        fill(&mut art, &star(8, 16.0, 7.0), PAPER);
    }
    art
}

/// A die that lies among cards, in the colour that its name tells.
pub(crate) fn die(face: Option<&Face>, name: Option<&str>) -> String {
    let colour = name.map_or(PAPER, |name| named_colour(name).map_or(tint_of(name), |named| named.1).mixed(PAPER, 0.5));
    let (mut art, shown) = (String::new(), face.and_then(|face| attribute(face, &["Face"])).unwrap_or("?"));
    panel(&mut art, Rect::centred(Xy::default(), xy(92.0, 92.0)), 18.0, &bordered(colour, INK, 3.0));
    match shown.parse() {
        Ok(number) => art += &pips(number),
        Err(_) => fitted_text(&mut art, shown, Xy::default(), 46.0, 80.0, INK),
    }
    art
}

/// A slip on a card, with what has been told about it.
pub(crate) fn clues(told: &str) -> String {
    let (mut art, area) = (String::new(), Rect { min: xy(-48.0, 20.0), max: xy(48.0, 68.0) });
    let lines: Vec<&str> = told.split(", ").collect();
    panel(&mut art, area, 6.0, &bordered(PAPER, INK, 1.0));
    for (index, line) in lines.iter().enumerate() {
        let height = area.size().y / lines.len() as f64;
        let centre = xy(0.0, area.min.y + (index as f64 + 0.5) * height);
        fitted_text(&mut art, line, centre, height.min(28.0) - 2.0, area.size().x - 6.0, INK);
    }
    art
}

/// The sign of a suit, if it is one that we can draw.
pub(crate) fn suit_sign(name: &str) -> Option<String> {
    Suit::named(name).map(|suit| suit.sign)
}

/// The colour that a word on a card names.
pub(crate) fn named_colour(name: &str) -> Option<(usize, Colour)> {
    let index = COLOURS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some((index + 1, COLOURS[index].1))
}

/// The first of some attributes that a card has.
fn attribute<'a>(card: &'a Face, names: &[&str]) -> Option<&'a str> {
    let find = |name: &&str| card.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    names.iter().find_map(find).map(|(_, value)| &**value)
}

/// Whether a card has to be read, and cannot be known by its corner.
pub(crate) fn is_wordy(card: &Face) -> bool {
    card.text.is_some() && !attribute(card, RANKS).is_some_and(is_sign)
}

pub(crate) fn face(card: &Face) -> String {
    let [rank, suit, colour] = [RANKS, &["Suit"], &["Color", "Colour"]].map(|names| attribute(card, names));
    let mut art = blank();
    match (rank, suit.and_then(Suit::named), colour.and_then(named_colour)) {
        (Some(rank), Some(suit), _) if card.text.is_none() => suited(&mut art, rank, &suit),
        (Some(rank), None, Some(colour)) if suit.is_none() && is_sign(rank) => coloured(&mut art, rank, Some(colour)),
        (Some(rank), None, None) if rank.starts_with("Wild") && is_sign(rank) => coloured(&mut art, rank, None),
        (Some(rank), None, None)
            if suit.or(colour).is_none() && card.text.is_none() && card.title().ends_with(rank) =>
        {
            match rank.parse() {
                Ok(number) => numbered(&mut art, number),
                Err(_) if Court::named(rank).is_some() => {
                    suited(&mut art, rank, &Suit { colour: TINTS[0], sign: String::new(), is_italian: false })
                }
                Err(_) => invented(&mut art, card, tint_of(rank)),
            }
        }
        (_, _, colour) => invented(&mut art, card, colour.map_or(tint_of(card.title()), |(_, colour)| colour)),
    }
    art
}

/// Draws something in the top left corner, and upside down in the opposite one.
fn in_corners(art: &mut String, index: &str) {
    put!(art, r#"{index}<g transform="rotate(180)">{index}</g>"#);
}

fn suited(art: &mut String, rank: &str, suit: &Suit) {
    let (court, mut index) = (Court::named(rank), String::new());
    let letters = court.map_or(if rank == "Ace" { "A" } else { rank }, |court| court.letter());
    fitted_text(&mut index, letters, xy(-38.0, -55.0), 22.0, 23.0, suit.colour);
    pose(xy(-38.0, -34.0), 0.44).place(&mut index, &suit.sign);
    in_corners(art, &index);
    let pips = rank.parse::<usize>().ok().and_then(|count| PIPS.get(count.checked_sub(2)?));
    if let Some(court) = court {
        panel(
            art,
            Rect::centred(Xy::default(), xy(54.0, 112.0)),
            4.0,
            &bordered(suit.colour.mixed(Colour(255, 244, 210), 0.88), suit.colour, 1.0),
        );
        court.draw(art, suit.colour, &suit.sign);
    } else if let Some((sides, middle)) = pips {
        let roomy = if sides.is_empty() {
            match (suit.is_italian, middle.len()) {
                (true, 2) => 1.0,
                (true, _) => 0.7,
                (false, _) => 0.85,
            }
        } else if sides.len() == 2 || middle.is_empty() {
            0.66
        } else {
            0.54
        };
        let places = sides.iter().flat_map(|&y| [xy(-15.0, y.into()), xy(15.0, y.into())]);
        for place in places.chain(middle.iter().map(|&y| xy(0.0, y.into()))) {
            let degrees = if place.y > 5.0 && !suit.is_italian { 180.0 } else { 0.0 };
            pose(place, roomy * if suit.is_italian { 1.12 } else { 1.0 }).turned(degrees).place(art, &suit.sign);
        }
    } else if letters == "A" || letters == "1" {
        pose(Xy::default(), if suit.is_italian { 1.8 } else { 1.4 }).place(art, &suit.sign);
    } else {
        pose(xy(0.0, -14.0), 1.1).place(art, &suit.sign);
        fitted_text(art, rank, xy(0.0, 26.0), 20.0, 56.0, suit.colour);
    }
}

/// Whether [`sign`] can show a rank.
fn is_sign(rank: &str) -> bool {
    rank.chars().count() <= 3 || ["Skip", "Reverse", "Draw Two", "Wild", "Wild Draw Four"].contains(&rank)
}

fn sign(rank: &str, colour: Colour) -> String {
    let mut art = String::new();
    match rank {
        "Skip" => stroke(&mut art, &(ring(Xy::default(), 19.0) + "M-13 13L13-13"), colour, 7.0),
        "Reverse" => stroke(&mut art, "M-18-10H18l-10-10M18 10H-18l10 10", colour, 7.0),
        "Draw Two" => text(&mut art, "+2", Xy::default(), 38.0, colour),
        "Wild Draw Four" => text(&mut art, "+4", Xy::default(), 38.0, colour),
        "Wild" => text(&mut art, "W", Xy::default(), 38.0, colour),
        _ => fitted_text(&mut art, rank, Xy::default(), 54.0, 58.0, colour),
    }
    art
}

/// A card of one colour, which a mark also tells, or a wild one of all four.
fn coloured(art: &mut String, rank: &str, colour: Option<(usize, Colour)>) {
    inlay(art, colour.map_or(INK, |(_, colour)| colour));
    let mut index = String::new();
    pose(xy(-33.0, -53.0), 0.42).place(&mut index, &sign(rank, PAPER));
    if let Some((number, colour)) = colour {
        put!(
            art,
            r#"<ellipse rx="31" ry="50" transform="rotate(28)" fill="{}"/>{}"#,
            Hex(PAPER),
            sign(rank, darker(colour, 0.1))
        );
        put!(
            index,
            r#"<path d="{}" transform="{}" fill="{}"/>"#,
            emblem(number),
            pose(xy(-35.0, -33.0), 0.5),
            Hex(PAPER)
        );
    } else {
        for (quarter, (_, colour)) in (0..).zip(COLOURS) {
            put!(
                art,
                r#"<path d="M0 0V-36A36 36 0 0 1 36 0z" transform="rotate({})" fill="{}"/>"#,
                90 * quarter + 28,
                Hex(colour)
            );
        }
        art.push_str(&sign(rank, PAPER));
    }
    in_corners(art, &index);
}

/// A card that is only a number. Its colour goes from cold to hot up to 12, and by twenties beyond.
fn numbered(art: &mut String, number: i32) {
    let band = match number {
        ..0 => 0,
        0 => 1,
        1..=12 => 2 + (number - 1) / 4,
        _ => number / 20,
    };
    inlay(art, TINTS[band as usize % TINTS.len()]);
    fill(art, &ring(Xy::default(), 36.0), PAPER);
    fitted_text(art, &number.to_string(), Xy::default(), 46.0, 56.0, INK);
    fitted_text(art, &number.to_string(), xy(-31.0, -53.0), 20.0, 26.0, PAPER);
}

/// A card with its name at the top, its text in the middle and its attributes at the foot.
fn invented(art: &mut String, card: &Face, colour: Colour) {
    const MOST_ATTRIBUTES: usize = 4;
    inlay(art, colour);
    let attributes: Vec<_> =
        card.attributes.iter().filter(|(name, _)| **name != *card.title()).take(MOST_ATTRIBUTES).collect();
    let body = Rect { min: xy(-42.0, -40.0), max: xy(42.0, if attributes.is_empty() { 62.0 } else { 34.0 }) };
    fitted_text(art, card.title(), xy(0.0, -53.0), 16.0, 84.0, PAPER);
    panel(art, body, 4.0, &format!(r#"fill="{}""#, Hex(PAPER.mixed(colour, 0.06))));
    match &card.text {
        Some(words) => paragraph(art, words, body.grown(-2.0)),
        None => text(art, &card.title().chars().take(1).collect::<String>(), body.centre(), 52.0, colour),
    }
    let width = 88.0 / attributes.len().max(1) as f64;
    for (index, (name, value)) in attributes.into_iter().enumerate() {
        let x = (index as f64 + 0.5) * width - 44.0;
        fitted_text(art, value, xy(x, 45.0), 16.0, width - 2.0, PAPER);
        fitted_text(art, name, xy(x, 59.0), 8.0, width - 2.0, PAPER);
    }
}

/// Writes words in the largest size at which they fit an area. What does not fit in the smallest is cut off.
fn paragraph(art: &mut String, words: &str, area: Rect) {
    const LEADING: f64 = 1.2;
    let wrap = |size: f64| {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split_whitespace() {
            let fits = |line: &&mut String| {
                (line.chars().count() + 1 + word.chars().count()) as f64 * LETTER_WIDTH * size <= area.size().x
            };
            match lines.last_mut().filter(fits) {
                Some(line) => put!(line, " {word}"),
                None => lines.push(word.into()),
            }
        }
        (size, (area.size().y / (LEADING * size)) as usize, lines)
    };
    let fitting = [13.0, 11.0, 9.0, 7.0].into_iter().map(wrap).find(|(_, room, lines)| lines.len() <= *room);
    let (size, room, mut lines) = fitting.unwrap_or_else(|| wrap(6.0));
    if lines.len() > room {
        lines.truncate(room);
        lines.last_mut().into_iter().for_each(|line| line.push('…'));
    }
    for (index, line) in lines.iter().enumerate() {
        let drop = (index as f64 - (lines.len() - 1) as f64 / 2.0) * LEADING * size;
        fitted_text(art, line, area.centre() + xy(0.0, drop), size, area.size().x, INK);
    }
}
