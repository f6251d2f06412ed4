//! Gives common nests of operations a function of their own, which saves the calls between them.

use crate::eval::Runner;
use crate::prelude::*;

/// The function for a condition of one of the common shapes.
pub(crate) fn condition(op: &BoolOp) -> Option<Runner<Bool, bool>> {
    let is_owner = |owner: &Int| matches!(owner.op, IntOp::Field(Field::Who, ..));
    Some(match op {
        BoolOp::Enemy(owner) if is_owner(owner) => runner!(BoolOp::Enemy(owner), ctx => {
            let owner = field(owner, ctx, Field::Who);
            ctx.is_enemy(owner)
        }),
        BoolOp::Friend(owner) if is_owner(owner) => runner!(BoolOp::Friend(owner), ctx => {
            let owner = field(owner, ctx, Field::Who);
            ctx.is_friend(owner)
        }),
        BoolOp::All(operands) if operands.len() == 2 => {
            runner!(BoolOp::All(both), ctx => both[0].eval(ctx) && both[1].eval(ctx))
        }
        BoolOp::Any(operands) if operands.len() == 2 => {
            runner!(BoolOp::Any(both), ctx => both[0].eval(ctx) || both[1].eval(ctx))
        }
        BoolOp::Compare(Comparison::Equal, _) => {
            runner!(BoolOp::Compare(_, sides), ctx => sides[0].eval(ctx) == sides[1].eval(ctx))
        }
        BoolOp::Compare(Comparison::Different, _) => {
            runner!(BoolOp::Compare(_, sides), ctx => sides[0].eval(ctx) != sides[1].eval(ctx))
        }
        BoolOp::In(parts) if matches!(parts.1.op, RegionOp::Const(_) | RegionOp::Table(..)) => {
            runner!(BoolOp::In(parts), ctx => {
                let site = parts.0.eval(ctx);
                parts.1.stored(ctx).is_some_and(|sites| sites.contains(site))
            })
        }
        _ => return None,
    })
}

/// The function for a number of one of the common shapes.
pub(crate) fn number(op: &IntOp) -> Option<Runner<Int, i32>> {
    Some(match op {
        IntOp::Field(Field::Who, ..) => |node, ctx| field(node, ctx, Field::Who),
        IntOp::Field(Field::What, ..) => |node, ctx| field(node, ctx, Field::What),
        IntOp::Field(Field::State, ..) => |node, ctx| field(node, ctx, Field::State),
        IntOp::Field(Field::Count, ..) => |node, ctx| field(node, ctx, Field::Count),
        IntOp::Table(key, _) if matches!(key.op, IntOp::Mover) => {
            runner!(IntOp::Table(_, table), ctx => table.get(ctx.mover() as usize).copied().unwrap_or(OFF))
        }
        _ => return None,
    })
}

/// Evaluates a node that is known to read `field`.
#[inline(always)]
fn field(node: &Int, ctx: &mut Ctx, field: Field) -> i32 {
    let IntOp::Field(_, space, site) = &node.op else { return 0 };
    let site = site.eval(ctx);
    field.of(ctx.piece(*space, site))
}
