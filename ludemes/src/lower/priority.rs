//! Generators that have their turn only where others have no move.

use super::sink::Sink;
use crate::eval::prelude::*;

impl Code<'_> {
    /// Lowers a generator, and tells whether it has moves. It may be run twice, unless it `draws` by chance.
    pub(crate) fn yields(&self, draws: bool, generate: &dyn Fn()) -> Value {
        match self.sink() {
            Sink::Find { target: None, .. } if !self.is_tested() => {
                generate();
                false.into()
            }
            Sink::List | Sink::Changes(_) if !self.is_tested() => {
                let has_moves = self.local(false);
                self.output.borrow_mut().watchers.push(has_moves);
                self.among_others(generate);
                self.output.borrow_mut().watchers.pop();
                self.get(has_moves)
            }
            _ if draws => {
                let has_moves = self.local(false);
                self.among_others(|| self.take_listed(Box::new(|| self.set(has_moves, self.yields(draws, generate)))));
                self.get(has_moves)
            }
            _ => {
                let has_moves = self.find(None, Box::new(generate));
                self.when(has_moves, || self.among_others(generate));
                has_moves
            }
        }
    }

    /// The moves of the first of some generators that has any, which are all the moves of the ludeme being lowered.
    pub(crate) fn first_with_moves(&self, count: usize, draws: bool, part: &dyn Fn(usize)) {
        match (self.sink(), count.checked_sub(1)) {
            (_, None) => {}
            (_, Some(0)) => part(0),
            (Sink::Play { overflow, .. }, _) if self.draws_from_here() => {
                (0..count).for_each(|index| self.choose(self.place(), || part(index), || self.leave(overflow)));
            }
            (_, Some(last)) => {
                let has_moves = (0..last).fold(false.into(), |has_moves: Value, index| {
                    self.or_else(has_moves, || self.yields(draws, &|| part(index)))
                });
                self.when(self.not(has_moves), || self.among_others(|| part(last)));
            }
        }
    }
}
