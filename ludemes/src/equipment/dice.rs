//! Dice. Each is a piece on a site of its own, whose state is the index of the face that is up.

use std::ops::Range;

use crate::eval::prelude::*;

#[derive(Default)]
pub(crate) struct Dice {
    /// Every die, in the order of their sites.
    pub(crate) all: Vec<Die>,
    pub(crate) sets: Vec<DiceSet>,
    /// 1 while the last roll showed the same face on every die.
    pub(crate) all_equal: Var,
}

pub(crate) struct Die {
    pub(crate) slot: Slot,
    pub(crate) what: u16,
    pub(crate) faces: Vec<i32>,
    /// The pips that the die is still good for: 0 once a move has used it.
    pub(crate) unused: Var,
    /// The sum of its set.
    pub(crate) sum: Var,
}

/// The dice of one owner.
pub(crate) struct DiceSet {
    pub(crate) owner: u8,
    /// Their indices in [`Dice::all`].
    pub(crate) dice: Range<usize>,
    /// The pips that they show together, used or not.
    pub(crate) sum: Var,
}

impl Ctx<'_> {
    /// Puts every die on its site, with its first face up.
    pub(crate) fn lay_out_dice(&mut self) {
        for die in &self.equipment().dice.all {
            self.perform_action(Action::add(die.slot, die.what));
            self.state.set(die.unused, die.faces[0]);
            self.state.add(die.sum, die.faces[0]);
            self.state.turn.record_placement(Head::at(MoveKind::Add, false, SiteType::Cell, die.slot.0 as i32));
        }
    }

    /// Throws all the dice, and hands each change that this makes to `act`.
    #[inline]
    pub(crate) fn roll(&mut self, mut act: impl FnMut(&mut Self, Action)) {
        let all_equal = self.throw(|ctx, die, face| act(ctx, Action::TurnDie { die: die as u16, face }));
        act(self, Action::SetVar(self.equipment().dice.all_equal, all_equal.into()));
    }

    /// Draws a face for each die, hands it to `turn` with the die's index, and tells whether all are the same.
    #[inline(always)]
    pub(crate) fn throw(&mut self, mut turn: impl FnMut(&mut Self, usize, u16)) -> bool {
        let (mut first, mut all_equal) = (None, true);
        self.spend(4 * self.equipment().dice.all.len());
        for (index, die) in self.equipment().dice.all.iter().enumerate() {
            let face = self.draw_face(index, die.faces.len() as u32) as u16;
            all_equal &= face == *first.get_or_insert(face);
            turn(self, index, face);
        }
        all_equal
    }

    /// Turns the die on a site to the face with some pips, and leaves the others as they are.
    pub(crate) fn show_pips(&mut self, site: i32, pips: i32) -> Result<(), String> {
        let dice = &self.equipment().dice;
        let turned = dice
            .all
            .iter()
            .position(|die| die.slot.0 as i32 == site)
            .ok_or(format!("there is no die on site {site}"))?;
        let face = dice.all[turned]
            .faces
            .iter()
            .position(|&face| face == pips)
            .ok_or(format!("this die has no face {pips}"))?;
        self.spend(4 * dice.all.len());
        (0..dice.all.len()).for_each(|die| self.turn_die(die, if die == turned { face as u16 } else { u16::MAX }));
        let all_equal = dice.all.iter().all(|die| self.state.pieces.top(die.slot).state == face as u16);
        self.state.set(dice.all_equal, all_equal.into());
        Ok(())
    }

    /// Turns a face of a die up, which makes the die unused. The dice of a set are always turned together, in order.
    #[inline(always)]
    pub(crate) fn turn_die(&mut self, index: usize, face: u16) {
        let dice = &self.equipment().dice.all;
        let (die, is_first) = (&dice[index], index == 0 || dice[index - 1].sum != dice[index].sum);
        let pips = match die.faces.get(usize::from(face)) {
            Some(&pips) => {
                self.state.modify(die.slot, None, |piece| piece.state = face);
                self.state.set(die.unused, pips);
                pips
            }
            None => die.faces.get(usize::from(self.state.pieces.top(die.slot).state)).copied().unwrap_or(0),
        };
        self.state.set(die.sum, pips.wrapping_add(if is_first { 0 } else { self.state.get(die.sum) }));
    }
}
