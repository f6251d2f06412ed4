//! What a lowered move looks like from outside.

use ludii_engine::ir::Type;
use ludii_engine::machine::Intrinsic;

use super::calls::numbers;
use super::machine::{self, Rules};
use crate::eval::prelude::*;
use crate::state::turn::Passes;

/// A [`Head`] whose numbers are worked out in play.
#[derive(Clone, Copy)]
pub(crate) struct Proposal {
    /// Its kind and the types of its sites.
    pub(crate) head: Head,
    /// The spaces of the two sites, if these may be in hands. Such a site counts as a cell.
    pub(crate) spaces: Option<[Space; 2]>,
    pub(crate) mover: Value,
    pub(crate) from: Value,
    pub(crate) to: Value,
    pub(crate) from_level: Value,
    pub(crate) to_level: Value,
    pub(crate) detail: Value,
}

impl From<Head> for Proposal {
    fn from(head: Head) -> Self {
        let [mover, from, to, from_level, to_level, detail] =
            [head.mover.into(), head.from, head.to, head.from_level.into(), head.to_level.into(), head.detail]
                .map(Value::Int);
        Self { head, spaces: None, mover, from, to, from_level, to_level, detail }
    }
}

impl Proposal {
    pub(crate) fn at(kind: MoveKind, decision: bool, site_type: SiteType, site: Value) -> Self {
        Self::between(kind, decision, site_type, site, site)
    }

    pub(crate) fn between(kind: MoveKind, decision: bool, site_type: SiteType, from: Value, to: Value) -> Self {
        Self { from, to, ..Head::at(kind, decision, site_type, OFF).into() }
    }

    /// [`Turn::record`](crate::state::turn::Turn::record).
    pub(super) fn record(self, c: &Code) {
        if !c.stores_changes() || c.game.traits.recall.turn_so_far {
            return self.pass_to(c, ("record", Effects::Writes), (0.into(), []), |ctx, head, _, []| {
                ctx.state.turn.record(head)
            });
        }
        let (Self { head, spaces, from, to, .. }, mover) = (self, self.actual_mover(c));
        let type_of = |end: usize, site, fixed: SiteType| match spaces.map(|spaces| spaces[end]) {
            Some(space) => c.select(c.is_on_board(space, site), space.site_type as i32, SiteType::Cell as i32),
            None => (fixed as i32).into(),
        };
        let after = |key: i32| Passes(key as u8).after(key > 0xff, head.kind == MoveKind::Pass).0.into();
        let same_turn = c.select(c.eq(c.turn(machine::RUN_PLAYER), mover), 0x100, 0);
        let fields = [
            (
                machine::PASSES,
                c.lookup(&int_table((0..0x200).map(after), 0), c.add(c.turn(machine::PASSES), same_turn)),
            ),
            (machine::RUN_PLAYER, mover),
            (machine::LAST_KIND, (head.kind as i32).into()),
            (machine::LAST_DECISION, i32::from(head.decision).into()),
            (machine::LAST_MOVER, mover),
            (machine::LAST_FROM_TYPE, type_of(0, from, head.from_type)),
            (machine::LAST_TO_TYPE, type_of(1, to, head.to_type)),
            (machine::LAST_FROM_LEVEL, self.from_level),
            (machine::LAST_TO_LEVEL, self.to_level),
            (machine::LAST_DETAIL, self.detail),
            (machine::LAST_FROM, from),
            (machine::LAST_TO, to),
        ];
        fields.into_iter().for_each(|(field, value)| c.store(field, 0, value));
        c.count_one(machine::MOVES);
    }

    fn actual_mover(self, c: &Code) -> Value {
        c.select(c.eq(self.mover, 0), c.mover(), self.mover)
    }

    /// Calls `code` with the head, a count and some operands. The head's constants are not passed in play.
    pub(super) fn pass_to<const N: usize>(
        self,
        c: &Code,
        (name, effects): (&'static str, Effects),
        (count, operands): (Value, [Value; N]),
        code: impl Fn(&mut Ctx, Head, i32, [i32; N]) + Send + Sync + 'static,
    ) {
        let Self { head, spaces, from, to, from_level, to_level, detail, .. } = self;
        let spaces = spaces.filter(|spaces| spaces.iter().any(|space| space.site_type != SiteType::Cell));
        let rest = [self.actual_mover(c), from_level, to_level, detail];
        let complete = move |[mover, from_level, to_level, detail]: [i32; 4]| Head {
            mover: mover as u8,
            from_level: from_level as i16,
            to_level: to_level as i16,
            detail,
            ..head
        };
        let known = rest.iter().all(|value| value.as_int().is_some()) && spaces.is_none();
        let known = known.then(|| complete(rest.map(|value| value.as_int().unwrap_or(0))));
        let arguments = [&[from, to, count][..], &operands, if known.is_some() { &[] } else { &rest }].concat();
        let intrinsic = Intrinsic::new::<Rules>(name, effects, Type::Unit, move |ctx, words| {
            let ([from, to, count], operands) = (numbers(words), numbers(&words[3..]));
            let head = known.unwrap_or_else(|| {
                let mut head = complete(numbers(&words[3 + N..]));
                if let Some([from_space, to_space]) = &spaces {
                    let type_of =
                        |space: &Space, site| if space.is_on_board(site) { space.site_type } else { SiteType::Cell };
                    (head.from_type, head.to_type) = (type_of(from_space, from), type_of(to_space, to));
                }
                head
            });
            code(ctx, Head { from, to, ..head }, count, operands);
            0
        });
        c.call(&intrinsic, &arguments);
    }
}
