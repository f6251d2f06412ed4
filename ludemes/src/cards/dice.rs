//! Dice that lie in zones.
//!
//! Such a die is a card that changes its face: each face is a component. So it is moved, hidden, chosen and counted as cards
//! are. To a sampler a roll is a shuffle of the die's faces, out of which one is dealt.

use crate::eval::prelude::*;
use crate::hidden::log::{Happening, Spot};
use crate::state::turn::Players;

impl Ctx<'_> {
    /// Rolls the dice at some spots.
    pub(crate) fn roll_dice(&mut self, dice: &mut [Spot], span: Span) {
        self.turn_dice(dice, span, |ctx, faces| {
            ctx.planned_face(faces).unwrap_or_else(|| faces[ctx.draw(faces.len() as u32) as usize])
        });
    }

    /// Turns up the face that `face` chooses among those of each die.
    #[inline]
    pub(crate) fn turn_dice(&mut self, dice: &mut [Spot], span: Span, mut face: impl FnMut(&mut Self, &[u16]) -> u16) {
        let (cards, everybody) = (&self.game.cards, self.game.everybody());
        dice.sort_unstable();
        for dice in dice.chunk_by(|one, other| one.slot == other.slot) {
            let (slot, place) = (dice[0].slot, cards.place(dice[0].slot));
            self.lose_track(slot, slot);
            for &spot in dice.iter().rev() {
                let what = self.look(spot);
                let unseen = Players(self.pile(slot)[spot.level()].hidden) & everybody;
                self.log(|| Happening::Lifted { spot, what, unseen });
            }
            let unseen = Players(everybody.0 & !place.viewers.0);
            for &spot in dice {
                let die = self.pile(slot)[spot.level()];
                let Some(faces) = cards.faces_of(die.what) else {
                    let name = &self.equipment().component(die.what).name;
                    return self.fail(span, format!("\"{name}\" is no die, and has no other face"));
                };
                let what = face(self, faces);
                self.state.replace_level(
                    slot,
                    spot.level(),
                    Piece { what, value: 0, hidden: die.hidden & !everybody.0 | unseen.0, ..die },
                );
                self.log(|| Happening::Landed { spot, what, unseen });
            }
            if place.is_sorted_hand && self.pile_height(slot) > 1 {
                self.handle(4 * self.pile_height(slot));
                self.state.rewrite_stack(slot, |cup| cup.sort_by_key(|die| die.what));
            }
        }
    }
}
