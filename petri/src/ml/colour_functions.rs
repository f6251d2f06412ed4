//! The functions that every colour set brings, such as `C.all`.

use std::sync::Arc;

use super::colour::product;
use super::{Colour, Fault, Function, Kind, Problem, Span, Type, Value, World};
use crate::fuel;

/// The value and the type of the function `colour.name`.
pub(super) fn function(colour: &Arc<Colour>, name: &str, span: &Span) -> Result<(Value, Type), Problem> {
    let (of, int, bool, string) = (&colour.of, &Type::int(), &Type::bool(), &Type::basic("string"));
    let with = |body: fn(&Colour, &Value) -> Result<Value, Fault>| {
        let colour = Arc::clone(colour);
        Function::native(move |argument| fuel::burn(argument.parts()).and_then(|()| body(&colour, argument)))
    };
    let missing = || Problem::unsupported(span, &format!("the function `{}.{name}`", colour.name));
    if ["all", "size", "ord", "col", "succ", "pred"].contains(&name) {
        // Listing the values is a part of loading, so that no move runs out of fuel over it. A failure is told at the call.
        let _ = colour.members();
    }
    Ok(match name {
        "ord" if has_list(colour) => return Err(missing()),
        "all" => (with(|colour, _| Ok(colour.members()?.iter().cloned().collect())), Type::unit().to(&of.list())),
        "size" => (with(|colour, _| Ok(Value::Int(colour.members()?.len() as i64))), Type::unit().to(int)),
        "ord" => (with(|colour, value| Ok(Value::Int(position(colour, value)? as i64))), of.to(int)),
        "col" => (with(at_position), int.to(of)),
        "succ" => (with(|colour, value| shifted(colour, value, 1)), of.to(of)),
        "pred" => (with(|colour, value| shifted(colour, value, -1)), of.to(of)),
        "legal" => (with(|colour, value| colour.contains(value).map(Value::from)), of.to(bool)),
        "lt" => (
            with(|colour, pair| Ok(colour.compare(pair.field(0), pair.field(1)).is_lt().into())),
            Type::tuple([of.clone(), of.clone()]).to(bool),
        ),
        "mkstr" => (with(|colour, value| Ok(colour.mkstr(value).into())), of.to(string)),
        "mult" => match of {
            Type::Record(fields) if !fields.is_empty() => {
                let lists = Type::Record(fields.iter().map(|(label, field)| (label.clone(), field.list())).collect());
                (Function::native(multiply), lists.to(&of.list()))
            }
            _ => return Err(missing()),
        },
        "ran" => {
            let colour = Arc::clone(colour);
            (Function::effect(move |world, _| draw(&colour, world)), Type::unit().to(of))
        }
        _ => setter(of, name).or_else(|| test(colour, name)).ok_or_else(missing)?,
    })
}

/// A value at random. Ranges and products need not be small enough to list.
fn draw(colour: &Colour, world: &mut World) -> Result<Value, Fault> {
    match &colour.kind {
        Kind::Int(Some(range)) | Kind::LargeInt(Some(range)) => {
            world.between(*range.start(), *range.end()).map(Value::Int)
        }
        Kind::Real(Some(range)) => Value::of_real(range.start() + (range.end() - range.start()) * world.fraction()?),
        Kind::Alias(base) => draw(base, world),
        Kind::Product(_) | Kind::Record(_) => {
            let mut fields = colour.fields();
            fields.sort_by_key(|&(position, _)| position);
            fields.into_iter().map(|(_, field)| draw(field, world)).collect::<Result<_, _>>().map(Value::Tuple)
        }
        _ => at_position(colour, &Value::Int(world.between(0, colour.members()?.len() as i64 - 1)?)),
    }
}

/// CPN Tools gives different lists the same number, and none that `col` undoes.
fn has_list(colour: &Colour) -> bool {
    match &colour.kind {
        Kind::List(..) => true,
        Kind::Listed(..) => false,
        kind => kind.parts().iter().any(|part| has_list(part)),
    }
}

fn position(colour: &Colour, value: &Value) -> Result<usize, Fault> {
    let foreign = || format!("{} is not in the colour set `{}`", colour.show(value), colour.name);
    colour.position(value)?.ok_or_else(foreign)
}

fn at_position(colour: &Colour, position: &Value) -> Result<Value, Fault> {
    let missing = || format!("the colour set `{}` has no value number {}", colour.name, position.int());
    colour.members()?.get(position.int() as usize).cloned().ok_or_else(missing)
}

/// The value some places on, with the first following the last.
fn shifted(colour: &Colour, value: &Value, places: isize) -> Result<Value, Fault> {
    let (position, members) = (position(colour, value)? as isize, colour.members()?);
    Ok(members[(position + places).rem_euclid(members.len() as isize) as usize].clone())
}

/// The tuples that can be made from a tuple of multisets.
fn multiply(lists: &Value) -> Result<Value, Fault> {
    fuel::burn(lists.fields().iter().map(Value::length).sum())?;
    let factors: Vec<Vec<Value>> = lists.fields().iter().map(|list| list.list().iter().cloned().collect()).collect();
    let tuples = product(&factors).ok_or("the product of the multisets is too large")?;
    tuples.map(|fields| fuel::keep(fields.len()).map(|()| Value::Tuple(fields.into()))).collect()
}

/// `C.set_label record value`
fn setter(of: &Type, name: &str) -> Option<(Value, Type)> {
    let (Type::Record(fields), Some(label)) = (of, name.strip_prefix("set_")) else { return None };
    let position = fields.iter().position(|(known, _)| known == label)?;
    let set = move |record: &Value| {
        let fields = record.fields().to_vec();
        Ok(Function::native(move |value| {
            let mut fields = fields.clone();
            fields[position] = value.clone();
            Ok(Value::Tuple(fields.into()))
        }))
    };
    Some((Function::native(set), of.to(&fields[position].1.to(of))))
}

/// `C.of_Constructor value`
fn test(colour: &Colour, name: &str) -> Option<(Value, Type)> {
    let (Kind::Union(fields), Some(constructor)) = (&colour.base().kind, name.strip_prefix("of_")) else { return None };
    let wanted = fields.iter().position(|(known, _)| known == constructor)? as u32;
    let test = move |value: &Value| Ok(matches!(value, Value::Tagged(tag, _) if *tag == wanted).into());
    Some((Function::native(test), colour.of.to(&Type::bool())))
}
