//! The list of equipment, whose items may name each other in any order.

use crate::prelude::*;

/// When an item is installed. Each may use what the stages before it have made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Board,
    Hands,
    /// The pieces that stand for the values of a puzzle, which come before all others.
    Values,
    Dice,
    Pieces,
    /// Whatever completes the containers and components.
    Fittings,
    Maps,
    Regions,
    /// The moves of pieces, which may name anything.
    Rules,
}

type Install = Box<dyn FnOnce(&mut Builder) -> Built<()>>;

/// One entry of `(equipment …)`: the steps that install it.
#[derive(Default)]
pub(crate) struct Item(Vec<(Stage, Span, Install)>);

class!(Item = "item");

impl Item {
    pub(crate) fn new(b: &Builder, stage: Stage, install: impl FnOnce(&mut Builder) -> Built<()> + 'static) -> Self {
        Self::default().and(b, stage, install)
    }

    pub(crate) fn and(
        mut self,
        b: &Builder,
        stage: Stage,
        install: impl FnOnce(&mut Builder) -> Built<()> + 'static,
    ) -> Self {
        self.0.push((stage, b.span(), Box::new(install)));
        self
    }

    /// Takes in the steps of other items. Those of one stage keep their order.
    pub(crate) fn with(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        self.0.extend(others.into_iter().flat_map(|item| item.0));
        self
    }
}

/// What `(equipment …)` yields. The equipment is in the builder.
pub(crate) struct Equipped;

class!(Equipped = "equipment");

ludemes!(
    /// What the game is played with: one board, and any hands, dice, pieces, cards, regions and maps.
    ///
    /// The sites of hands follow the board's, and those of dice come last. A game that declares no piece gets a `Ball`
    /// for each player.
    #[ludeme("equipment", example = r#"(equipment {(board (square 3)) (piece "Disc" Each)})"#)]
    fn equipment(b: &mut Builder, items: Vec<Item>) -> Built<Equipped> {
        let own = Item::new(b, Stage::Fittings, super::pieces::complete).and(b, Stage::Rules, compile_regions);
        let mut steps: Vec<_> = std::iter::once(own).chain(items).flat_map(|item| item.0).collect();
        steps.sort_by_key(|step| step.0);
        match steps.iter().filter(|step| step.0 == Stage::Board).take(2).collect::<Vec<_>>()[..] {
            [] if b.game.traits.needs_no_board => {}
            [] => return b.fail("the equipment has no board"),
            [_, second] => return Err(Box::new(Diagnostic::error(second.1, "a game has only one board"))),
            _ => {}
        }
        for (_, span, install) in steps {
            b.at(span, |b| install(b).and_then(|()| b.afford(0)))?;
        }
        Ok(Equipped)
    }
);

/// Compiles every declared region, so that a mistake in one that no rule uses is found too.
fn compile_regions(b: &mut Builder) -> Built<()> {
    (0..b.regions.len()).try_for_each(|index| b.declared_region(index).map(drop))
}
