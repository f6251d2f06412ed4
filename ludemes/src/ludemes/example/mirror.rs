use crate::prelude::*;

ludemes!(
    /// Moves the piece on `(from)` to the site opposite it, if that is empty.
    #[ludeme("move Mirror", "mirror", example = "(move Mirror)")]
    fn mirror(b: &mut Builder, then: Option<Then>) -> Built<Moves> {
        let (space, decision) = (b.space(None), b.is_decision());
        Ok(b.generator(then, move |c| {
            let from = c.bound(Binding::From);
            let to = c.sub(space.len() as i32 - 1, from);
            c.when(c.without(c.is_on_board(space, from), c.is_filled(space, to)), || {
                c.emit(Proposal::between(MoveKind::Move, decision, space.site_type, from, to), || {
                    c.make(changes::moving([c.slot(space, from), c.slot(space, to), OFF.into(), OFF.into()]));
                });
            });
        }))
    }
);
