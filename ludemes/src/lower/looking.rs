//! Lets Rust code look at moves that are listed in place.

use crate::eval::output::Collected;
use crate::prelude::*;

impl Code<'_> {
    /// Lists the moves of a generator, and hands them to `look`, which has to [discard](Ctx::discard) them.
    pub(crate) fn look_at_moves(&self, moves: &Moves, look: fn(&mut Ctx, Collected)) {
        self.open_list(&[], Box::new(|| moves.lower_alone(self)));
        self.escape("look_at_moves", (Effects::Appends, Reads::BINDINGS), [], move |ctx, []| {
            let moves = ctx.close_list();
            look(ctx, moves);
        });
    }
}
