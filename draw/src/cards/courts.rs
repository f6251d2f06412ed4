//! The people on court cards, in a panel of 54 by 112 about the origin.

use ludii_ludemes::view::Colour;

use crate::figures::Figure;
use crate::plane::xy;
use crate::svg::{INK, PAPER, darker, fill, outlined, pose, ring, stroke};

const SKIN: Colour = Colour(250, 214, 176);
const GOLD: Colour = Colour(244, 190, 50);
const CHESTNUT: Colour = Colour(134, 78, 40);
const ROBE: &str = "M-26 55V16Q-24 2-8-2H8Q24 2 26 16V55z";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Court {
    Jack,
    Knight,
    Queen,
    King,
}

impl Court {
    pub(super) fn named(rank: &str) -> Option<Self> {
        [("Jack", Self::Jack), ("Knight", Self::Knight), ("Queen", Self::Queen), ("King", Self::King)]
            .into_iter()
            .find_map(|(name, court)| (name == rank).then_some(court))
    }

    pub(super) fn letter(self) -> &'static str {
        ["J", "C", "Q", "K"][self as usize]
    }

    /// The figure in a suit's colour, with that suit's sign on a shield.
    pub(super) fn draw(self, art: &mut String, colour: Colour, sign: &str) {
        let colour = if colour == INK { Colour(52, 64, 104) } else { colour };
        match Figure::named("Knight", true).filter(|_| self == Self::Knight) {
            Some(horse) => {
                outlined(art, ROBE, colour, INK, 1.0);
                pose(xy(2.0, -18.0), 0.72).place(art, &horse.draw(CHESTNUT.mixed(PAPER, 0.15)));
            }
            None => self.draw_person(art, colour),
        }
        if !sign.is_empty() {
            outlined(art, &ring(xy(0.0, 33.0), 19.0), PAPER, GOLD, 2.0);
            pose(xy(0.0, 33.0), 0.72).place(art, sign);
        }
    }

    fn draw_person(self, art: &mut String, colour: Colour) {
        let (hair, hair_colour) = match self {
            Self::Queen => ("M-13-32C-22-20-16-8-22 4Q0 12 22 4C16-8 22-20 13-32z", Colour(196, 112, 40)),
            Self::King => ("M-13-32Q-20-18-16-6H16Q20-18 13-32z", Colour(226, 224, 220)),
            _ => ("M-13-32Q-20-20-15-11H15Q20-20 13-32z", CHESTNUT),
        };
        outlined(art, hair, hair_colour, INK, 1.0);
        outlined(art, ROBE, colour, INK, 1.0);
        outlined(art, "M-17 1L-7-5H7L17 1L0 12z", if self == Self::Jack { PAPER } else { GOLD }, INK, 1.0);
        outlined(art, "M-12-32V-18C-12 0 12 0 12-18V-32z", SKIN, INK, 1.0);
        match self {
            Self::King => {
                outlined(art, "M-12-17Q-6-11 0-15Q6-11 12-17Q13 0 0 7Q-13 0-12-17z", hair_colour, INK, 1.0);
                outlined(art, "M-14-29L-19-49L-8-40L0-53L8-40L19-49L14-29z", GOLD, INK, 1.0);
                fill(art, &ring(xy(0.0, -35.0), 3.0), colour);
            }
            Self::Queen => {
                outlined(art, "M-13-29L-15-42L-7-37L0-46L7-37L15-42L13-29Q0-33-13-29z", GOLD, INK, 1.0);
                fill(
                    art,
                    &[xy(-15.0, -44.0), xy(0.0, -48.0), xy(15.0, -44.0)].map(|at| ring(at, 2.0)).concat(),
                    colour,
                );
            }
            _ => {
                outlined(art, "M4-38Q8-54 23-52Q21-40 8-35z", GOLD, INK, 1.0);
                outlined(art, "M-14-28C-26-34-12-44 2-43C16-42 21-33 14-28Q0-32-14-28z", colour, INK, 1.0);
            }
        }
        stroke(art, "M-5-23v1M5-23v1", INK, 2.6);
        stroke(art, "M-3-11q3 2 6 0", darker(Colour(220, 70, 60), 0.2), 1.6);
    }
}
