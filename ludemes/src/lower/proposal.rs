//! What a lowered move looks like from outside.

use ludii_engine::ir::Type;
use ludii_engine::machine::Intrinsic;

use super::calls::numbers;
use super::machine::Rules;
use crate::eval::prelude::*;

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

    /// Calls `code` with the head, a count and some operands. The head's constants are not passed in play.
    pub(super) fn pass_to<const N: usize>(
        self,
        c: &Code,
        (name, effects): (&'static str, Effects),
        (count, operands): (Value, [Value; N]),
        code: impl Fn(&mut Ctx, Head, i32, [i32; N]) + Send + Sync + 'static,
    ) {
        let Self { head, spaces, mover, from, to, from_level, to_level, detail } = self;
        let spaces = spaces.filter(|spaces| spaces.iter().any(|space| space.site_type != SiteType::Cell));
        let rest = [c.select(c.eq(mover, 0), c.mover(), mover), from_level, to_level, detail];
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
