//! Sets up a position in place of the opening one.

use ludii_lang::{Span, nearest};

use super::placement::checked_count;
use super::rule;
use crate::equipment::ContainerKind;
use crate::game::Game;
use crate::play::action::Marks;
use crate::prelude::*;
use crate::view::SiteId;

/// What `(position …)` yields. Its start rule is in the builder.
pub(crate) struct Positioned;

class!(Positioned = "position");

ludemes!(
    /// After the start rules, clears the board and puts down these pieces. It may also stand after the `(game …)`.
    ///
    /// An entry is `SITE:PIECE`, or `mover:2`. A site is a coordinate, a number, or `hand1` for the first site of a hand.
    /// `*3` after a piece makes a pile, and commas make a stack from the bottom up. `/s1`, `/v2` and `/r3` give a
    /// state, a value and a rotation; without them a piece that is on its opening site keeps what it has there.
    ///
    /// Java Ludii does not have this rule.
    #[ludeme("position", example = r#"(position "a1:King1 b2:Pawn2 mover:2")"#)]
    fn position(b: &mut Builder, entries: Text) -> Built<Positioned> {
        if b.game.cards.exist() || b.game.traits.asks {
            return b.fail("a position cannot be set up in a game of cards, or one whose effects ask");
        }
        let (setting, span) = (Setting::read(&b.game, &entries).or_else(|problem| b.fail(problem))?, b.span());
        b.game.start.push(rule(move |ctx| setting.lay_out(ctx, span)));
        Ok(Positioned)
    }
);

#[derive(Default)]
struct Setting {
    sites: Vec<(Slot, Vec<Pile>)>,
    mover: Option<u8>,
}

struct Pile {
    what: u16,
    count: i32,
    marks: Marks,
}

impl Setting {
    fn read(game: &Game, text: &str) -> Result<Self, String> {
        let mut setting = Self::default();
        for entry in text.split_whitespace() {
            let refuse = |problem: String| format!("in `{entry}`, {problem}");
            let (site, pieces) =
                entry.split_once(':').ok_or_else(|| refuse("expected SITE:PIECE, as in `a1:Pawn1`".into()))?;
            if site.eq_ignore_ascii_case("mover") {
                let mover = pieces
                    .trim_start_matches(['P', 'p'])
                    .parse()
                    .ok()
                    .filter(|&mover| (1..=game.players).contains(&usize::from(mover)));
                setting.mover =
                    Some(mover.ok_or_else(|| refuse(format!("the mover must be from 1 to {}", game.players)))?);
                continue;
            }
            let slot = slot_named(game, site).ok_or_else(|| refuse(format!("there is no site `{site}`")))?;
            let piles =
                pieces.split(',').map(|pile| Pile::read(game, pile)).collect::<Result<Vec<_>, _>>().map_err(refuse)?;
            if setting.sites.iter().any(|(earlier, _)| *earlier == slot) {
                return Err(refuse("the site is named for the second time".into()));
            } else if !game.traits.stacking
                && (piles.len() > 1 || piles[0].count > 1 && !game.traits.counting && !game.equipment.has_hands())
            {
                return Err(refuse("a site of this game cannot hold all that".into()));
            }
            setting.sites.push((slot, piles));
        }
        Ok(setting)
    }

    fn lay_out(&self, ctx: &mut Ctx, span: Span) {
        let (game, opening) =
            (ctx.game, Vec::from_iter(self.sites.iter().map(|(slot, _)| ctx.state.pieces.top(*slot))));
        let board = ctx.state.pieces.slots().filter(|&slot| game.container_kind(SiteId(slot)) == ContainerKind::Board);
        for slot in board.chain(self.sites.iter().map(|(slot, _)| *slot)) {
            (0..ctx.state.pieces.stack(slot).len()).for_each(|_| ctx.perform_action(Action::remove_top(slot)));
        }
        for ((slot, piles), old) in self.sites.iter().zip(opening) {
            for &Pile { what, count, marks } in piles {
                let kept = Marks::new(old.state.into(), old.rotation.into(), old.value);
                let (count, marks) = (
                    checked_count(ctx, count, span),
                    if marks == Marks::NONE && what == old.what { kept } else { marks },
                );
                let (times, count) = if game.traits.stacking { (count, 1) } else { (count.min(1), count) };
                (0..times).for_each(|_| ctx.perform_action(Action::Add { slot: *slot, what, count, marks }));
            }
        }
        if let Some(mover) = self.mover {
            ctx.perform_action(Action::SetNext(mover.into()));
        }
    }
}

fn slot_named(game: &Game, name: &str) -> Option<Slot> {
    let (name, equipment) = (name.to_lowercase(), &game.equipment);
    let (space, hand) =
        (equipment.space(equipment.default_type), || equipment.hand_of(name.strip_prefix("hand")?.parse().ok()?));
    let labelled = || equipment.board.site_labelled(space.site_type, &name.to_uppercase()).map(|site| site as i32);
    let slot = space.slot(name.parse().ok().or_else(labelled).or_else(|| Some(hand()?.sites.start))?)?;
    (game.container_kind(SiteId(slot)) != ContainerKind::Dice).then_some(slot)
}

impl Pile {
    /// Reads `King1/s1*2`.
    fn read(game: &Game, text: &str) -> Result<Self, String> {
        let number = |digits: &str| {
            digits
                .parse::<u16>()
                .map(i32::from)
                .map_err(|_| format!("`{digits}` is not a number from 0 to {}", u16::MAX))
        };
        let (piece, count) = text.split_once('*').unwrap_or((text, "1"));
        let (mut parts, mut marks) = (piece.split('/'), [OFF; 3]);
        let (name, components) = (parts.next().unwrap_or_default(), &game.equipment.components[1..]);
        let what =
            components.iter().position(|component| component.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                let meant = nearest(name, components.iter().map(|component| &*component.name))
                    .or(components.first().map(|first| &*first.name));
                format!("there is no piece `{name}`; did you mean `{}`?", meant.unwrap_or_default())
            })?;
        for mark in parts {
            let (at, digits) = ["s", "r", "v"]
                .iter()
                .enumerate()
                .find_map(|(at, letter)| Some((at, mark.strip_prefix(letter)?)))
                .ok_or("a mark is `/s`, `/v` or `/r` and a number")?;
            marks[at] = number(digits)?;
        }
        Ok(Self { what: what as u16 + 1, count: number(count)?, marks: Marks::new(marks[0], marks[1], marks[2]) })
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    fn set_up(entries: &str) -> Table {
        Table::of(&format!(
            r#"(game "Set" (players 2) (equipment {{(board (square 2)) (hand Each) (piece "King" Each)}})
                (rules (start {{(place "King1" {{0 1}} state:1) (place "King" "Hand" count:3)}})
                    (play (move Add (to (sites Empty)))) (end (if (is Full) (result Mover Win))))
                (position "{entries}"))"#
        ))
    }

    #[test]
    fn a_position_replaces_the_board_and_the_hands_that_it_names() {
        let table = set_up("A1:king1 b2:King2/v7*2 hand2:King2*0 mover:2");
        assert_eq!(table.pieces(), "0:King1 3:King2*2 4:King1*3");
        assert_eq!(["(state at:0)", "(value Piece at:3)", "(mover)"].map(|number| table.int(number)), [1, 7, 2]);
        assert_eq!(set_up("0:King1/s0").int("(state at:0)"), 0);
    }

    #[test]
    fn a_slip_is_named_with_its_entry() {
        for (entries, problem) in [
            ("a1", "in `a1`, expected SITE:PIECE"),
            ("c1:King1", "there is no site `c1`"),
            ("a1:Kng1", "there is no piece `Kng1`; did you mean `King1`?"),
            ("a1:King1 0:King2", "named for the second time"),
            ("a1:King1,King2", "cannot hold all that"),
            ("a1:King1*many", "`many` is not a number"),
            ("mover:3", "from 1 to 2"),
        ] {
            assert!(set_up(entries).error().contains(problem), "{entries}");
        }
    }
}
