//! Colour sets: which values they have, and how those are written.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::syntax::label_order;
use super::{Fault, Function, Machine, Type, Value, real};
use crate::fuel;
use crate::limits::{MAX_MEMBERS, MAX_NESTING};

/// The most colour sets that one may be made of, counting repeats.
const MAX_PARTS: usize = 10 * MAX_NESTING;

type Bounds = RangeInclusive<i64>;

#[derive(Debug)]
pub(crate) enum Kind {
    /// With the name of its value.
    Unit(String),
    /// With the names of false and true.
    Bool([String; 2]),
    Int(Option<Bounds>),
    /// `intinf`, which differs from `int` only in how `mkstr` writes it.
    LargeInt(Option<Bounds>),
    Real(Option<RangeInclusive<f64>>),
    /// With the bounds of its characters and of its length.
    Text(Option<Bounds>, Option<Bounds>),
    Enumeration(Vec<String>),
    Index(String, Bounds),
    Product(Vec<Arc<Colour>>),
    /// Labels as they are declared, each with its position in the value.
    Record(Vec<(String, usize, Arc<Colour>)>),
    /// With the bounds of its length.
    List(Arc<Colour>, Option<Bounds>),
    Union(Vec<(String, Option<Arc<Colour>>)>),
    Alias(Arc<Colour>),
    /// The values that satisfy a predicate.
    Filtered(Arc<Colour>, Function),
    /// The values in a list.
    Listed(Arc<Colour>, Vec<Value>),
}

impl Kind {
    pub(crate) fn record(fields: Vec<(String, Arc<Colour>)>) -> Self {
        let mut labels = Vec::from_iter(fields.iter().map(|(label, _)| label_order(label)));
        labels.sort();
        let position = |label: &str| labels.partition_point(|other| *other < label_order(label));
        Self::Record(
            fields.iter().map(|(label, colour)| (label.clone(), position(label), Arc::clone(colour))).collect(),
        )
    }

    /// The type of the values, unless the colour set makes a new one.
    pub(super) fn structural_type(&self) -> Option<Type> {
        Some(match self {
            Self::Unit(_) => Type::unit(),
            Self::Bool(_) => Type::bool(),
            Self::Int(_) | Self::LargeInt(_) => Type::int(),
            Self::Real(_) => Type::real(),
            Self::Text(..) => Type::basic("string"),
            Self::Product(factors) => Type::tuple(factors.iter().map(|factor| factor.of.clone())),
            Self::Record(fields) => {
                Type::record(fields.iter().map(|(label, _, field)| (label.clone(), field.of.clone())).collect())
            }
            Self::List(item, _) => item.of.list(),
            Self::Alias(base) | Self::Filtered(base, _) | Self::Listed(base, _) => base.of.clone(),
            Self::Enumeration(_) | Self::Index(..) | Self::Union(_) => return None,
        })
    }

    pub(super) fn parts(&self) -> Vec<&Arc<Colour>> {
        match self {
            Self::Product(factors) => factors.iter().collect(),
            Self::Record(fields) => fields.iter().map(|field| &field.2).collect(),
            Self::Union(fields) => fields.iter().flat_map(|field| &field.1).collect(),
            Self::List(part, _) | Self::Alias(part) | Self::Filtered(part, _) | Self::Listed(part, _) => vec![part],
            _ => Vec::new(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Colour {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) of: Type,
    /// Whether the tokens on its places have time stamps. A colour set that is made of it does not inherit that.
    pub(crate) is_timed: bool,
    /// Whether it lacks some values of its type.
    is_restricted: bool,
    parts: usize,
    members: OnceLock<Result<Vec<Value>, Fault>>,
    positions: OnceLock<FxHashMap<Value, usize>>,
}

impl Colour {
    pub(super) fn new(name: &str, kind: Kind, of: Type, is_timed: bool) -> Result<Self, Fault> {
        let parts = 1 + kind.parts().iter().map(|part| part.parts).sum::<usize>();
        let is_restricted = kind.parts().iter().any(|part| part.is_restricted)
            || matches!(
                kind,
                Kind::Int(Some(_)) | Kind::Real(Some(_)) | Kind::Text(Some(_), _) | Kind::List(_, Some(_))
            )
            || matches!(kind, Kind::LargeInt(Some(_)) | Kind::Index(..) | Kind::Filtered(..) | Kind::Listed(..));
        if parts > MAX_PARTS {
            return Err(format!("it is made of more than {MAX_PARTS} colour sets"));
        }
        Ok(Self {
            name: name.into(),
            kind,
            of,
            is_timed,
            is_restricted,
            parts,
            members: OnceLock::new(),
            positions: OnceLock::new(),
        })
    }

    /// The colour set that this is an alias or a subset of, at any remove.
    pub(crate) fn base(&self) -> &Self {
        match &self.kind {
            Kind::Alias(base) | Kind::Filtered(base, _) | Kind::Listed(base, _) => base.base(),
            _ => self,
        }
    }

    /// The position and the colour set of each field of a product or a record, as they are declared.
    pub(crate) fn fields(&self) -> Vec<(usize, &Arc<Self>)> {
        match &self.base().kind {
            Kind::Product(factors) => factors.iter().enumerate().collect(),
            Kind::Record(fields) => fields.iter().map(|(_, position, colour)| (*position, colour)).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it has a value of its type.
    pub(crate) fn contains(&self, value: &Value) -> Result<bool, Fault> {
        fn all<'a>(mut parts: impl Iterator<Item = (&'a Arc<Colour>, &'a Value)>) -> Result<bool, Fault> {
            parts.try_fold(true, |so_far, (colour, value)| Ok(so_far && colour.contains(value)?))
        }
        let within =
            |bounds: &Option<Bounds>, number: usize| bounds.iter().all(|bounds| bounds.contains(&(number as i64)));
        Ok(match (&self.kind, value) {
            _ if !self.is_restricted => true,
            (Kind::Int(Some(bounds)) | Kind::LargeInt(Some(bounds)) | Kind::Index(_, bounds), _) => {
                bounds.contains(&value.int())
            }
            (Kind::Real(Some(bounds)), _) => bounds.contains(&value.real()),
            (Kind::Text(letters, length), Value::Text(text)) => {
                within(length, text.chars().count()) && text.chars().all(|letter| within(letters, letter as usize))
            }
            (Kind::Product(factors), _) => all(factors.iter().zip(value.fields()))?,
            (Kind::Record(fields), _) => {
                all(fields.iter().map(|(_, position, field)| (field, value.field(*position))))?
            }
            (Kind::List(item, length), Value::List(list)) => {
                within(length, list.len()) && all(list.iter().map(|value| (item, value)))?
            }
            (Kind::Union(fields), Value::Tagged(tag, value)) => all(fields[*tag as usize].1.iter().zip([&**value]))?,
            (Kind::Alias(base), _) => base.contains(value)?,
            (Kind::Filtered(base, predicate), _) => {
                base.contains(value)? && Machine::default().call(predicate, value.clone(), &[])?.is_true()
            }
            (Kind::Listed(..), _) => self.position(value)?.is_some(),
            _ => false,
        })
    }

    /// The order of CPN Tools. It is that of [`Value`], except that the fields of a record count as they are declared.
    pub(super) fn compare(&self, one: &Value, other: &Value) -> Ordering {
        let first = |orders: &mut dyn Iterator<Item = Ordering>| orders.fold(Ordering::Equal, Ordering::then);
        match (&self.base().kind, one, other) {
            (Kind::Product(_) | Kind::Record(_), ..) => {
                first(&mut self.fields().into_iter().map(|(at, of)| of.compare(one.field(at), other.field(at))))
            }
            (Kind::List(of, _), Value::List(ours), Value::List(theirs)) => {
                first(&mut ours.iter().zip(theirs.iter()).map(|(one, other)| of.compare(one, other)))
                    .then(ours.len().cmp(&theirs.len()))
            }
            (Kind::Union(fields), Value::Tagged(tag, ours), Value::Tagged(same, theirs)) if tag == same => {
                fields[*tag as usize].1.as_ref().map_or(Ordering::Equal, |of| of.compare(ours, theirs))
            }
            _ => one.cmp(other),
        }
    }

    /// All its values in the order of `C.all ()`, if they are few enough.
    pub(crate) fn members(&self) -> Result<&[Value], Fault> {
        self.members.get_or_init(|| self.list_members()).as_deref().map_err(Clone::clone)
    }

    /// Where a value first stands among the [members](Self::members).
    pub(super) fn position(&self, value: &Value) -> Result<Option<usize>, Fault> {
        let members = self.members()?;
        let index = || members.iter().cloned().enumerate().rev().map(|(at, member)| (member, at)).collect();
        Ok(self.positions.get_or_init(index).get(value).copied())
    }

    fn list_members(&self) -> Result<Vec<Value>, Fault> {
        let too_many = || format!("the colour set `{}` has too many values to list", self.name);
        let numbers = |bounds: Bounds| {
            let is_small = bounds.end().saturating_sub(*bounds.start()) < MAX_MEMBERS as i64;
            is_small.then(|| bounds.map(Value::Int)).ok_or_else(too_many)
        };
        let mut members = Vec::new();
        let mut add = |value: Value| {
            fuel::keep(value.parts())?;
            members.push(value);
            if members.len() > MAX_MEMBERS { Err(too_many()) } else { Ok(()) }
        };
        match &self.kind {
            Kind::Unit(_) => add(Value::UNIT)?,
            Kind::Bool(_) => numbers(0..=1)?.try_for_each(add)?,
            Kind::Enumeration(names) => numbers(0..=names.len() as i64 - 1)?.try_for_each(add)?,
            Kind::Int(Some(bounds)) | Kind::LargeInt(Some(bounds)) | Kind::Index(_, bounds) => {
                numbers(bounds.clone())?.try_for_each(add)?
            }
            Kind::Product(_) | Kind::Record(_) => {
                let fields = self.fields();
                let factors = fields.iter().map(|(_, field)| field.members()).collect::<Result<Vec<_>, _>>()?;
                for declared in product(&factors).ok_or_else(too_many)? {
                    let mut stored = declared.clone();
                    fields.iter().zip(declared).for_each(|(&(at, _), field)| stored[at] = field);
                    add(Value::Tuple(stored.into()))?;
                }
            }
            // Shorter lists come first, and the first item changes fastest.
            Kind::List(item, Some(lengths)) if *lengths.end() < MAX_NESTING as i64 => {
                for length in 0.max(*lengths.start())..=*lengths.end() {
                    let items = vec![item.members()?; length as usize];
                    let mut lists = product(&items).ok_or_else(too_many)?;
                    lists.try_for_each(|items| add(items.into_iter().rev().collect()))?;
                }
            }
            Kind::Union(fields) => {
                for (tag, (_, field)) in (0..).zip(fields) {
                    let none = [Value::UNIT];
                    let arguments = field.as_ref().map_or(Ok(&none[..]), |field| field.members())?;
                    arguments.iter().try_for_each(|argument| add(Value::Tagged(tag, argument.clone().into())))?;
                }
            }
            Kind::Alias(base) | Kind::Filtered(base, _) => {
                for value in base.members()? {
                    fuel::burn(value.parts())?;
                    if self.contains(value)? {
                        add(value.clone())?;
                    }
                }
            }
            Kind::Listed(_, listed) => listed.iter().cloned().try_for_each(add)?,
            Kind::Int(None) | Kind::LargeInt(None) | Kind::Real(_) | Kind::Text(..) | Kind::List(..) => {
                return Err(too_many());
            }
        }
        Ok(members)
    }

    /// A value as a text in CPN ML. Screens show this, and records store it.
    pub(crate) fn show(&self, value: &Value) -> String {
        if let Some(stamp) = value.stamp() {
            let time = if let Value::Int(time) = stamp { number(*time) } else { real::exactly(stamp.real()) };
            return format!("{}@{time}", self.show(value.unstamped()));
        }
        match (&self.kind, value) {
            (Kind::Real(_), _) => real::exactly(value.real()),
            (Kind::Text(..), _) => format!("{:?}", value.text()),
            (Kind::Union(fields), Value::Tagged(tag, argument)) => match &fields[*tag as usize] {
                (name, Some(of)) if matches!(of.base().kind, Kind::Product(_)) => {
                    format!("{name}{}", of.show(argument))
                }
                _ => self.write(value, Self::show),
            },
            _ => self.write(value, Self::show),
        }
    }

    /// A value as the function `mkstr` of CPN Tools writes it.
    pub(super) fn mkstr(&self, value: &Value) -> String {
        match self.kind {
            Kind::Int(_) if value.int() < 0 => format!("({})", number(value.int())),
            _ => self.write(value, Self::mkstr),
        }
    }

    fn write(&self, value: &Value, part: fn(&Self, &Value) -> String) -> String {
        let joined = |parts: Vec<String>| parts.join(",");
        match (&self.kind, value) {
            (Kind::Real(_), _) => real::rounded(value.real()),
            (Kind::Unit(name), _) => name.clone(),
            (Kind::Bool(names), _) => names[usize::from(value.is_true())].clone(),
            (Kind::Enumeration(names), _) => names[value.int() as usize].clone(),
            (Kind::Index(name, _), _) => format!("{name}({})", number(value.int())),
            (Kind::Text(..), _) => format!("\"{}\"", value.text()),
            (Kind::Product(factors), _) => {
                format!("({})", joined(factors.iter().zip(value.fields()).map(|(of, field)| part(of, field)).collect()))
            }
            (Kind::Record(fields), _) => {
                let fields = fields.iter().map(|(label, at, of)| format!("{label}={}", part(of, value.field(*at))));
                format!("{{{}}}", joined(fields.collect()))
            }
            (Kind::List(of, _), _) => format!("[{}]", joined(value.list().iter().map(|item| part(of, item)).collect())),
            (Kind::Union(fields), Value::Tagged(tag, argument)) => match &fields[*tag as usize] {
                (name, Some(of)) => format!("{name}({})", part(of, argument)),
                (name, None) => name.clone(),
            },
            (Kind::Alias(base) | Kind::Filtered(base, _) | Kind::Listed(base, _), _) => part(base, value),
            (Kind::Int(_) | Kind::LargeInt(_) | Kind::Union(_), _) => number(value.int()),
        }
    }
}

/// An integer as Standard ML writes it.
pub(super) fn number(number: i64) -> String {
    number.to_string().replace('-', "~")
}

/// Every way to take one value from each factor, with the last changing fastest, unless there are too many.
pub(super) fn product<'a, T: AsRef<[Value]>>(factors: &'a [T]) -> Option<impl Iterator<Item = Vec<Value>> + 'a> {
    let count = factors.iter().try_fold(1, |count: usize, factor| count.checked_mul(factor.as_ref().len()))?;
    let choice = move |number: usize| {
        let mut period = count;
        let pick = |factor: &T| {
            period /= factor.as_ref().len();
            factor.as_ref()[number / period % factor.as_ref().len()].clone()
        };
        factors.iter().map(pick).collect()
    };
    (count <= MAX_MEMBERS).then(|| (0..count).map(choice))
}
