//! The functions that are built in. The rest of the library is written in terms of them, in the `.sml` files.

use super::colour::number;
use super::machine::{Binary, Operator};
use super::parser::parse_type;
use super::value::{List, STAMPED};
use super::{Environment, Fault, Function, Role, Type, Uses, Value, World, exception, real};
use crate::limits::MAX_MEMBERS;

type Unary = fn(&Value) -> Result<Value, Fault>;
type Effect = fn(&mut World, &Value) -> Result<Value, Fault>;

/// The type of some operators, and the steps that they take.
type Family = (&'static str, fn(&Value, &Value) -> usize);

const ARITHMETIC: Family = ("int * int -> int", |_, _| 0);
const NUMERIC: Family = ("'number * 'number -> 'number", ARITHMETIC.1);
const REAL: Family = ("real * real -> real", ARITHMETIC.1);
const COMPARISON: Family = ("'a * 'a -> bool", |a, b| a.parts().min(b.parts()));
const CONCATENATION: Family = ("string * string -> string", |a, b| a.length() + b.length());
const JOIN: Family = ("'a list * 'a list -> 'a list", |front, _| front.length());
const DIFFERENCE: Family = (JOIN.0, |a, b| a.parts() + b.parts());
const INCLUSION: Family = ("'a ms * 'a ms -> bool", DIFFERENCE.1);
const COPIES: Family = ("int * 'a -> 'a ms", |count, _| copies(count).min(MAX_MEMBERS));
const MULTIPLE: Family = ("int * 'a ms -> 'a ms", |n, items| copies(n).saturating_mul(items.length()).min(MAX_MEMBERS));
const GUARDED: Family = ("bool list * 'a -> 'a ms", JOIN.1);
const CONS: Family = ("'a * 'a list -> 'a list", ARITHMETIC.1);

const OPERATORS: &[(&str, Family, Binary)] = &[
    ("+", NUMERIC, Value::plus),
    ("-", NUMERIC, Value::minus),
    ("*", NUMERIC, |a, b| numeric(a, b, i64::checked_mul, |a, b| a * b)),
    ("/", REAL, |a, b| Value::of_real(a.real() / b.real())),
    ("Math.pow", REAL, |a, b| Value::of_real(libm::pow(a.real(), b.real()))),
    ("Math.atan2", REAL, |a, b| Value::of_real(libm::atan2(a.real(), b.real()))),
    ("div", ARITHMETIC, |a, b| floored(a, b).map(|(quotient, _)| Value::Int(quotient))),
    ("mod", ARITHMETIC, |a, b| floored(a, b).map(|(_, remainder)| Value::Int(remainder))),
    ("Int.quot", ARITHMETIC, |a, b| checked(a.int().checked_div(divisor(b)?))),
    ("Int.rem", ARITHMETIC, |a, b| checked(a.int().checked_rem(divisor(b)?))),
    ("=", COMPARISON, |a, b| Ok((comparable(a)? == b).into())),
    ("<>", COMPARISON, |a, b| Ok((comparable(a)? != b).into())),
    ("<", COMPARISON, |a, b| Ok((comparable(a)? < b).into())),
    (">", COMPARISON, |a, b| Ok((comparable(a)? > b).into())),
    ("<=", COMPARISON, |a, b| Ok((comparable(a)? <= b).into())),
    (">=", COMPARISON, |a, b| Ok((comparable(a)? >= b).into())),
    ("^", CONCATENATION, |a, b| fits(a.length() + b.length()).map(|()| [a.text(), b.text()].concat().into())),
    ("@", JOIN, append),
    ("^^", JOIN, append),
    ("++", JOIN, append),
    ("--", DIFFERENCE, subtract),
    ("Multiset.without", DIFFERENCE, |a, b| Ok(difference(a, b).0)),
    ("`", COPIES, |count, value| repeat(count, &Value::from_iter([value.clone()]))),
    ("**", MULTIPLE, repeat),
    ("%", GUARDED, |tests, value| Ok(Value::from_iter(tests.list().iter().all(Value::is_true).then(|| value.clone())))),
    ("==", INCLUSION, |a, b| Ok((a.length() == b.length() && includes(a, b)).into())),
    ("<><>", INCLUSION, |a, b| Ok((a.length() != b.length() || !includes(a, b)).into())),
    (">>=", INCLUSION, |a, b| Ok(includes(a, b).into())),
    ("<<=", INCLUSION, |a, b| Ok(includes(b, a).into())),
    (">>", INCLUSION, |a, b| Ok((a.length() > b.length() && includes(a, b)).into())),
    ("<<", INCLUSION, |a, b| Ok((a.length() < b.length() && includes(b, a)).into())),
];

const FUNCTIONS: &[(&str, &str, Unary)] = &[
    ("~", "'number -> 'number", |a| Value::Int(0).minus(a)),
    ("abs", "'number -> 'number", |a| if a.real() < 0.0 { Value::Int(0).minus(a) } else { Ok(a.clone()) }),
    ("real", "int -> real", |a| Value::of_real(a.real())),
    ("floor", "real -> int", |a| whole(a.real().floor())),
    ("ceil", "real -> int", |a| whole(a.real().ceil())),
    ("trunc", "real -> int", |a| whole(a.real().trunc())),
    ("round", "real -> int", |a| whole(a.real().round_ties_even())),
    ("Real.toString", "real -> string", |a| Ok(real::rounded(a.real()).into())),
    ("length", "'a list -> int", |list| Ok(Value::Int(list.length() as i64))),
    ("String.size", "string -> int", |text| Ok(Value::Int(text.text().chars().count() as i64))),
    // CPN Tools has `size` for multisets, and Standard ML for strings. Nets use both.
    ("size", "'a -> int", size),
    ("Int.toString", "int -> string", |a| Ok(number(a.int()).into())),
    ("explode", "string -> char list", |text| {
        Ok(text.text().chars().map(|letter| Value::Int(letter as i64)).collect())
    }),
    ("implode", "char list -> string", |list| {
        list.list().iter().map(letter).collect::<Result<String, _>>().map(Into::into)
    }),
    ("ord", "char -> int", |letter| Ok(letter.clone())),
    ("chr", "int -> char", |code| letter(code).map(|_| code.clone())),
];

/// A name, and a function that gives the same on every platform.
type Math = (&'static str, fn(f64) -> f64);

const MATH: &[Math] = &[
    ("Math.sqrt", libm::sqrt),
    ("Math.exp", libm::exp),
    ("Math.ln", libm::log),
    ("Math.log10", libm::log10),
    ("Math.sin", libm::sin),
    ("Math.cos", libm::cos),
    ("Math.tan", libm::tan),
    ("Math.asin", libm::asin),
    ("Math.acos", libm::acos),
    ("Math.atan", libm::atan),
];

const EFFECTS: &[(&str, &str, Uses, Effect)] = &[
    ("ref", "'a -> 'a ref", Uses::REFERENCES, |world, content| Ok(world.reference(content))),
    ("!", "'a ref -> 'a", Uses::REFERENCES, |world, reference| world.content(reference)),
    (":=", "'a ref * 'a -> unit", Uses::REFERENCES, |world, pair| {
        world.assign(pair.field(0), pair.field(1)).map(|()| Value::UNIT)
    }),
    ("discrete", "int * int -> int", Uses::CHANCE, |world, ends| {
        world.between(ends.field(0).int(), ends.field(1).int()).map(Value::Int)
    }),
    ("Random.fraction", "unit -> real", Uses::CHANCE, |world, _| Value::of_real(world.fraction()?)),
    ("step", "unit -> int", Uses::CLOCK, |world, _| {
        let step = world.step.ok_or("`step` is read, so the net has no well-defined state space")?;
        Ok(Value::Int(step as i64))
    }),
    ("inst", "unit -> int", Uses::INSTANCE, |world, _| match world.instance {
        0 => Err("`inst` outside a transition is not supported".into()),
        number => Ok(Value::Int(number as i64)),
    }),
];

pub(super) fn environment() -> Environment {
    let mut library = Environment::default();
    let read = |signature: &str| {
        let parsed = parse_type(signature).and_then(|parsed| Environment::default().resolve_type(&parsed));
        parsed.expect("the signatures are sound")
    };
    for &(name, (signature, cost), operate) in OPERATORS {
        let operator = Operator { operate, cost };
        library.define(name, operator.on_pair(), read(signature), Role::Operator(operator));
    }
    for &(name, signature, body) in FUNCTIONS {
        library.define(name, Function::native(body), read(signature), Role::Value);
    }
    for &(name, body) in MATH {
        let function = Function::native(move |number| Value::of_real(body(number.real())));
        library.define(name, function, read("real -> real"), Role::Value);
    }
    for &(name, signature, uses, body) in EFFECTS {
        library.define_using(name, Function::effect(body), read(signature), Role::Value, uses);
    }
    let cons = Operator { operate: |head, tail| Ok(Value::List(tail.list().clone().with(head.clone()))), cost: CONS.1 };
    library.define("::", cons.on_pair(), read(CONS.0), Role::Cons);
    library.define("nil", Value::List(List::default()), read("'a list"), Role::Constant);
    library.define("false", false.into(), Type::bool(), Role::Constant);
    library.define("true", true.into(), Type::bool(), Role::Constant);
    library.define_constructor("NONE", 0, None, &read("'a option"));
    library.define_constructor("SOME", 1, Some(&read("'a")), &read("'a option"));
    library.declare(include_str!("prelude.sml")).expect("the prelude is sound");
    library.declare(include_str!("chance.sml")).expect("the random functions are sound");
    library
}

/// Declares model time, whose type is real or else an integer.
pub(super) fn add_time(library: &mut Environment, is_real: bool) {
    let declarations = if is_real {
        "type time = real val ModelTime.fromInt = real and ModelTime.toString = Real.toString fun ModelTime.toReal (t : real) = t"
    } else {
        "type time = int val ModelTime.fromInt = Int.fromInt and ModelTime.toString = Int.toString and ModelTime.toReal = real"
    };
    library.declare(declarations).expect("the conversions are sound");
    let (time, token) = (if is_real { Type::real() } else { Type::int() }, Type::Generic(0));
    let now = Function::effect(|world, _| Ok(world.clock.clone()));
    library.define_using("time", now, Type::unit().to(&time), Role::Value, Uses::CLOCK);
    library.define_constructor("ModelTime.@", STAMPED, Some(&Type::tuple([token.clone(), time])), &token.timed());
    library.declare(include_str!("time.sml")).expect("the functions of time are sound");
}

impl Value {
    pub(crate) fn plus(&self, other: &Self) -> Result<Self, Fault> {
        numeric(self, other, i64::checked_add, |a, b| a + b)
    }

    pub(crate) fn minus(&self, other: &Self) -> Result<Self, Fault> {
        numeric(self, other, i64::checked_sub, |a, b| a - b)
    }
}

fn numeric(
    a: &Value,
    b: &Value,
    ints: fn(i64, i64) -> Option<i64>,
    reals: fn(f64, f64) -> f64,
) -> Result<Value, Fault> {
    if let (Value::Int(a), Value::Int(b)) = (a, b) {
        checked(ints(*a, *b))
    } else {
        Value::of_real(reals(a.real(), b.real()))
    }
}

fn whole(number: f64) -> Result<Value, Fault> {
    checked((number.abs() < i64::MAX as f64).then_some(number as i64))
}

fn checked(result: Option<i64>) -> Result<Value, Fault> {
    result.map(Value::Int).ok_or_else(|| exception::OVERFLOW.into())
}

fn divisor(value: &Value) -> Result<i64, Fault> {
    Some(value.int()).filter(|&divisor| divisor != 0).ok_or_else(|| exception::DIVISION.into())
}

/// The quotient rounded down, and the remainder, which has the sign of the divisor.
fn floored(dividend: &Value, by: &Value) -> Result<(i64, i64), Fault> {
    let (dividend, by) = (dividend.int(), divisor(by)?);
    let (quotient, remainder) = (checked(dividend.checked_div(by))?.int(), dividend.wrapping_rem(by));
    Ok(if remainder != 0 && (remainder < 0) != (by < 0) {
        (quotient - 1, remainder + by)
    } else {
        (quotient, remainder)
    })
}

fn comparable(value: &Value) -> Result<&Value, Fault> {
    if let Value::Function(_) = value { Err("functions cannot be compared".into()) } else { Ok(value) }
}

fn size(of: &Value) -> Result<Value, Fault> {
    match of {
        Value::Text(text) => Ok(Value::Int(text.chars().count() as i64)),
        Value::List(list) => Ok(Value::Int(list.len() as i64)),
        _ => Err("only a multiset or a string has a `size`".into()),
    }
}

fn letter(code: &Value) -> Result<char, Fault> {
    code.int()
        .try_into()
        .ok()
        .and_then(char::from_u32)
        .ok_or_else(|| format!("no character has the code {}", code.int()))
}

fn fits(length: usize) -> Result<(), Fault> {
    if length > MAX_MEMBERS { Err(format!("a list or a string is longer than {MAX_MEMBERS}")) } else { Ok(()) }
}

fn append(front: &Value, back: &Value) -> Result<Value, Fault> {
    fits(front.length() + back.length())?;
    let front: Vec<&Value> = front.list().iter().collect();
    Ok(Value::List(front.into_iter().cloned().rfold(back.list().clone(), List::with)))
}

/// A coefficient below 1 stands for no tokens.
fn copies(count: &Value) -> usize {
    usize::try_from(count.int().max(0)).unwrap_or(usize::MAX)
}

fn repeat(count: &Value, items: &Value) -> Result<Value, Fault> {
    let count = copies(count);
    fits(count.saturating_mul(items.length()))?;
    Ok(items
        .list()
        .iter()
        .take_while(|_| count > 0)
        .flat_map(|item| std::iter::repeat_n(item, count))
        .cloned()
        .collect())
}

/// What is left of a multiset, in its order, and whether all that was to be taken was there.
fn difference(whole: &Value, part: &Value) -> (Value, bool) {
    let mut sorted = Vec::from_iter(part.list().iter());
    sorted.sort_unstable();
    let mut wanted = Vec::from_iter(sorted.chunk_by(|one, other| one == other).map(|equal| (equal[0], equal.len())));
    let mut is_taken = |item: &Value| {
        let found = wanted.binary_search_by_key(&item, |&(value, _)| value).ok().filter(|&at| wanted[at].1 > 0);
        found.map(|at| wanted[at].1 -= 1).is_some()
    };
    let rest: Value = whole.list().iter().filter(|item| !is_taken(item)).cloned().collect();
    let is_included = rest.length() + part.length() == whole.length();
    (rest, is_included)
}

fn includes(whole: &Value, part: &Value) -> bool {
    difference(whole, part).1
}

fn subtract(whole: &Value, part: &Value) -> Result<Value, Fault> {
    let (rest, is_included) = difference(whole, part);
    is_included.then_some(rest).ok_or_else(|| exception::SUBTRACTION.into())
}
