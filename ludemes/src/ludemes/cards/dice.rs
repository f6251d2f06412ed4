//! Dice that lie in zones, where the ludemes about cards work on them too.

use super::attributes::{Column, word_or_number};
use super::packs::{Written, add_die};
use super::selection::Selection;
use super::spots::spots;
use crate::cards::blind::Purpose;
use crate::limits::{MAX_CARDS, MAX_FACES};
use crate::ludemes::equipment::items::{Item, Stage};
use crate::prelude::*;

/// The attribute that has the face which a die shows.
pub(super) const FACE: &str = "Face";

ludemes!(
    /// Dice that begin `in:` a zone: one, or `num:` of them, for each of its owners. They need no board.
    ///
    /// Their `faces:` are 1 to 6, or any numbers or words, and the first is up until they are rolled. Such a die is a card
    /// whose attribute `"Face"` changes, so it is moved, hidden, chosen and counted as cards are. Dice with different faces
    /// need names, which are their attribute `"Die"`.
    #[ludeme("dice", example = r#"(dice "Red" num:3 faces:{"Hit" "Hit" "Miss"} in:"Pile")"#)]
    fn pool(
        b: &mut Builder,
        name: Option<Text>,
        #[named] num: Option<i32>,
        #[named] faces: Option<Vec<Written>>,
        #[named] r#in: Text,
    ) -> Built<Item> {
        let faces = faces.unwrap_or_else(|| (1..=6).map(Either::Second).collect());
        if !(1..=MAX_FACES).contains(&faces.len()) {
            return b.fail(format!("a die has 1 to {MAX_FACES} faces"));
        }
        let Some(count) = usize::try_from(num.unwrap_or(1)).ok().filter(|&count| count > 0) else {
            return b.fail("`num:` has to be at least 1");
        };
        b.game.traits.needs_no_board = true;
        Ok(Item::new(b, Stage::Pieces, move |b| {
            let first = add_die(b, name.map(|name| name.text), faces)?;
            for slot in b.first_slots(&r#in)? {
                b.game.cards.homes.push((slot, first, count));
                b.game.cards.dice += count;
            }
            if b.game.cards.dice > MAX_CARDS { b.fail(format!("a game has at most {MAX_CARDS} dice")) } else { Ok(()) }
        }))
    }

    /// Rolls some dice that lie in zones. Whoever sees the zone sees their faces.
    #[ludeme("roll", example = r#"(roll "Dice")"#)]
    fn roll(b: &mut Builder, dice: Selection) -> Built<Moves> {
        let span = require_dice(b)?;
        b.game.traits.has_chance = true;
        Ok(b.deferred(move |c| {
            dice.pass_to(c, ("roll", Effects::Writes, Purpose::Take), 0.into(), move |ctx, dice, _| {
                ctx.roll_dice(&mut spots(dice), span);
            });
        }))
    }

    /// Turns some dice that lie in zones to a face. It is an error if one lacks it.
    #[ludeme("set Face", example = r#"(set Face (top "Dice") 6)"#)]
    fn set_face(b: &mut Builder, dice: Selection, face: Either<Text, Int>) -> Built<Moves> {
        let (span, face, column) = (require_dice(b)?, word_or_number(b, face)?, Column::named(b, FACE));
        Ok(b.deferred(move |c| {
            let column = column.clone();
            dice.pass_to(c, ("set_face", Effects::Writes, Purpose::Take), face.lower(c), move |ctx, dice, face| {
                ctx.turn_dice(&mut spots(dice), span, |ctx, faces| {
                    // A sampler plans a face for every die that lands.
                    ctx.planned_face(faces);
                    faces.iter().copied().find(|&what| column.get(what.into()) == Some(face)).unwrap_or_else(|| {
                        ctx.fail(span, format!("this die has no face {}", ctx.game.value_text(face)));
                        faces[0]
                    })
                });
            });
        }))
    }

    /// The number of some dice that show a face.
    #[ludeme("count Faces", example = r#"(count Faces 6 "Dice")"#)]
    fn count_faces(b: &mut Builder, face: Either<Text, Int>, dice: Selection) -> Built<Int> {
        let (face, column) = (word_or_number(b, face)?, Column::known(b, &b.text(FACE))?);
        Ok(b.reading(move |c| {
            let (face, count) = (face.lower(c), c.local(0));
            dice.each(c, Purpose::Ask, |die| {
                let what = c.face(die);
                let shows = c.and(column.has(c, what), c.eq(column.lower(c, what), face));
                c.set(count, c.add(c.get(count), c.to_int(shows)));
            });
            c.get(count)
        }))
    }
);

fn require_dice(b: &Builder) -> Built<Span> {
    match b.game.cards.dice {
        0 => b.fail(format!("`{}` needs dice that lie in a zone, such as `(dice num:5 in:\"Dice\")`", b.name())),
        _ => Ok(b.span()),
    }
}
