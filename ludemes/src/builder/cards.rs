//! What the ludemes about cards ask of the builder.

use crate::cards::blind::Reach;
use crate::cards::model::FIRST_WORD;
use crate::hidden::log::Spot;
use crate::prelude::*;

impl Builder {
    /// The integer that stands for a text: the number that it spells, or else one of its own.
    pub(crate) fn word(&mut self, text: &str) -> i32 {
        text.parse().unwrap_or_else(|_| FIRST_WORD + self.symbol(text))
    }

    /// Refuses the ludeme being compiled in a game without cards.
    pub(crate) fn require_cards(&self) -> Built<()> {
        if self.game.cards.exist() {
            return Ok(());
        }
        let error = Diagnostic::error(self.span(), "this rule is about cards, and the equipment has none");
        Err(Box::new(error.help(r#"declare them with `pack`, `cardType` or a ludemeplex such as ("FrenchCards")"#)))
    }

    /// Lets everybody see a variable, under a name.
    pub(crate) fn show_counter(&mut self, name: &str, var: Var) {
        let counters = &mut self.game.cards.counters;
        if counters.iter().all(|counter| counter.1 != var) {
            counters.push((name.into(), var));
        }
    }

    /// Readies a game with hands for [`Code::reach`].
    pub(crate) fn allow_reaching(&mut self) {
        self.game.cards.reach = Some(self.operation(|ctx, [slot, level, reach]| {
            let spot = Spot::new(Slot(slot as u32), level as usize);
            ctx.card_context.singled_out = None;
            if reach == Reach::Place as i32 {
                ctx.fill_blindly(spot);
            }
            ctx.card_context.singled_out = ctx.pile(spot.slot).get(spot.level()).map(|card| (spot, card.what));
        }));
        if self.game.cards.may_unsort_hands {
            let tidy = self.reading(|c| c.intrinsic("tidy_hands", Effects::Writes, [], |ctx, []| ctx.tidy_hands()));
            self.game.cards.standing_reveals.insert(0, tidy);
        }
    }
}
