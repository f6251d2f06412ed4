//! Gives common nests of operations a function of their own, which saves the calls between them.

use crate::eval::Runner;
use crate::prelude::*;
use crate::site_set::has_bit;

/// The function for a condition of one of the common shapes.
pub(crate) fn condition(op: &BoolOp) -> Option<Runner<Bool, bool>> {
    let is_owner = |owner: &Int| matches!(owner.op, IntOp::Field(Field::Who, ..));
    let is_tally = |int: &Int| matches!(int.op, IntOp::Tally(_)) && int.cost == 1;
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
        BoolOp::Compare(_, sides) if is_tally(&sides[0]) && sides[1].constant().is_some() => {
            runner!(BoolOp::Compare(test, sides), ctx => {
                let limit = sides[1].eval(ctx);
                test.holds(tally(&sides[0], ctx, limit), limit)
            })
        }
        BoolOp::Compare(_, sides) if is_tally(&sides[1]) && sides[0].constant().is_some() => {
            runner!(BoolOp::Compare(test, sides), ctx => {
                let limit = sides[0].eval(ctx);
                test.holds(limit, tally(&sides[1], ctx, limit))
            })
        }
        BoolOp::Compare(Comparison::Equal, sides)
            if matches!(**sides, [Int { op: IntOp::Var(_), .. }, Int { op: IntOp::Const(_), .. }]) =>
        {
            runner!(BoolOp::Compare(_, sides), ctx => {
                matches!((&sides[0].op, &sides[1].op), (IntOp::Var(var), IntOp::Const(value)) if ctx.state.get(*var) == *value)
            })
        }
        BoolOp::Compare(Comparison::Equal, _) => {
            runner!(BoolOp::Compare(_, sides), ctx => sides[0].eval(ctx) == sides[1].eval(ctx))
        }
        BoolOp::Compare(Comparison::Different, _) => {
            runner!(BoolOp::Compare(_, sides), ctx => sides[0].eval(ctx) != sides[1].eval(ctx))
        }
        BoolOp::In(parts) if matches!(parts.1.op, RegionOp::Const(_) | RegionOp::Table(..)) => {
            runner!(BoolOp::In(parts), ctx => is_stored(parts, ctx))
        }
        BoolOp::In(parts) if matches!(parts.1.op, RegionOp::Owned(..)) => {
            runner!(BoolOp::In(parts), ctx => is_owned(parts, ctx))
        }
        BoolOp::Not(operand) if matches!(operand.op, BoolOp::Custom(_)) && operand.cost == 1 => {
            runner!(BoolOp::Not(operand), ctx => !matches!(&operand.op, BoolOp::Custom(rule) if rule(ctx)))
        }
        BoolOp::Not(operand) if let BoolOp::In(parts) = &operand.op => match parts.1.op {
            RegionOp::Owned(..) => {
                runner!(BoolOp::Not(operand), ctx => !matches!(&operand.op, BoolOp::In(parts) if is_owned(parts, ctx)))
            }
            RegionOp::Const(_) | RegionOp::Table(..) => {
                runner!(BoolOp::Not(operand), ctx => !matches!(&operand.op, BoolOp::In(parts) if is_stored(parts, ctx)))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// Tests a site against a region that is known to be constant or in a table.
#[inline(always)]
fn is_stored((site, region): &(Int, Region), ctx: &mut Ctx) -> bool {
    let site = site.eval(ctx);
    region.stored(ctx).is_some_and(|sites| sites.contains(site))
}

/// Tests a site against a region that is known to be that of an owner's pieces.
#[inline(always)]
fn is_owned((site, region): &(Int, Region), ctx: &mut Ctx) -> bool {
    let RegionOp::Owned(space, among, owner) = &region.op else { return false };
    let site = site.eval(ctx);
    let owner = if let IntOp::Mover = owner.op { ctx.mover() } else { owner.eval(ctx) };
    has_bit(ctx.state.pieces.owned_by(*space, owner), site) && among.contains(site)
}

/// Evaluates a node that is known to be a tally, as far as comparing it with `limit` needs.
#[inline(always)]
fn tally(node: &Int, ctx: &mut Ctx, limit: i32) -> i32 {
    if let IntOp::Tally(count) = &node.op { count(ctx, limit.saturating_add(1)) } else { 0 }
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
