//! Types, and their unification.

use std::fmt;
use std::sync::Arc;

use super::syntax::{label_order, numbered};

/// The most parts of one type. Types can double at each step, so this bounds the time of inference.
const MAX_PARTS: usize = 2000;

/// The generic that stands for `int` or `real`, as in the type of `+`.
pub(super) const NUMBER: usize = usize::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// Not known yet.
    Unknown(usize),
    /// Stands for a new unknown at each use of a polymorphic name.
    Generic(usize),
    /// A name, a number that tells apart types of one name, and arguments.
    Named(Arc<str>, usize, Arc<[Type]>),
    /// Fields in the order of their labels.
    Record(Arc<[(String, Type)]>),
}

impl Type {
    pub(crate) fn basic(name: &str) -> Self {
        Self::Named(name.into(), 0, Arc::new([]))
    }

    pub(crate) fn int() -> Self {
        Self::basic("int")
    }

    pub(crate) fn real() -> Self {
        Self::basic("real")
    }

    pub(crate) fn bool() -> Self {
        Self::basic("bool")
    }

    pub(crate) fn unit() -> Self {
        Self::Record(Arc::new([]))
    }

    pub(crate) fn list(&self) -> Self {
        Self::Named("list".into(), 0, Arc::new([self.clone()]))
    }

    pub(crate) fn timed(&self) -> Self {
        Self::Named("timed".into(), 0, Arc::new([self.clone()]))
    }

    pub(crate) fn to(&self, result: &Self) -> Self {
        Self::Named("->".into(), 0, Arc::new([self.clone(), result.clone()]))
    }

    pub(super) fn tuple(fields: impl IntoIterator<Item = Self>) -> Self {
        Self::Record(numbered(fields).into())
    }

    pub(super) fn record(mut fields: Vec<(String, Self)>) -> Self {
        fields.sort_by_cached_key(|(label, _)| label_order(label));
        Self::Record(fields.into())
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |part: &Self| match part {
            Self::Named(name, ..) if &**name == "->" => format!("({part})"),
            Self::Record(fields) if fields.first().is_some_and(|(label, _)| label == "1") => format!("({part})"),
            _ => part.to_string(),
        };
        match self {
            Self::Unknown(_) | Self::Generic(_) => f.write_str("_"),
            Self::Named(name, 1.., _) => f.write_str(name),
            Self::Named(name, _, arguments) => match &arguments[..] {
                [item] => write!(f, "{} {name}", operand(item)),
                [argument, result] => write!(f, "{} -> {result}", operand(argument)),
                _ => f.write_str(name),
            },
            Self::Record(fields) if fields.is_empty() => f.write_str("unit"),
            Self::Record(fields) if fields[0].0 == "1" => {
                f.write_str(&Vec::from_iter(fields.iter().map(|(_, field)| operand(field))).join(" * "))
            }
            Self::Record(fields) => {
                let fields = Vec::from_iter(fields.iter().map(|(label, field)| format!("{label}: {field}")));
                write!(f, "{{{}}}", fields.join(", "))
            }
        }
    }
}

/// Counts a part of a type that is being worked through. Only those of large types burn fuel.
fn count_part(parts: &mut usize) -> Option<()> {
    const FREE_PARTS: usize = 100;
    const STEPS_PER_PART: usize = 4;
    *parts += 1;
    (*parts <= FREE_PARTS || *parts <= MAX_PARTS && crate::fuel::burn(STEPS_PER_PART).is_ok()).then_some(())
}

#[derive(Clone, Debug)]
enum Knowledge {
    /// The number of declarations that enclose the outermost place which mentions it.
    Open(usize),
    Known(Type),
}

/// What has been inferred of the unknowns. A method gives `None` if a type grows too large.
#[derive(Clone, Debug, Default)]
pub(super) struct Unifier {
    unknowns: Vec<Knowledge>,
    /// The number of enclosing declarations.
    pub(super) level: usize,
}

impl Unifier {
    pub(super) fn fresh(&mut self) -> Type {
        self.unknowns.push(Knowledge::Open(self.level));
        Type::Unknown(self.unknowns.len() - 1)
    }

    /// The type as far as its outermost part is known.
    pub(super) fn head<'a>(&'a self, mut of: &'a Type) -> &'a Type {
        while let Type::Unknown(unknown) = of
            && let Knowledge::Known(known) = &self.unknowns[*unknown]
        {
            of = known;
        }
        of
    }

    /// Fills in what is known, and replaces each unknown or generic that is left.
    fn rewrite(&self, of: &Type, parts: &mut usize, leaf: &mut impl FnMut(&Type) -> Type) -> Option<Type> {
        count_part(parts)?;
        Some(match self.head(of) {
            Type::Named(name, serial, arguments) => {
                let arguments = arguments.iter().map(|argument| self.rewrite(argument, parts, leaf));
                Type::Named(Arc::clone(name), *serial, arguments.collect::<Option<_>>()?)
            }
            Type::Record(fields) => {
                let fields =
                    fields.iter().map(|(label, field)| Some((label.clone(), self.rewrite(field, parts, leaf)?)));
                Type::Record(fields.collect::<Option<_>>()?)
            }
            other => leaf(other),
        })
    }

    pub(super) fn resolve(&self, of: &Type) -> Option<Type> {
        self.rewrite(of, &mut 0, &mut Type::clone)
    }

    /// Makes generic the unknowns that nothing mentions within `level` enclosing declarations.
    pub(super) fn generalise(&self, of: &Type, level: Option<usize>) -> Option<Type> {
        self.rewrite(of, &mut 0, &mut |leaf| match *leaf {
            Type::Unknown(unknown) if matches!(self.unknowns[unknown], Knowledge::Open(own) if Some(own) > level) => {
                Type::Generic(unknown)
            }
            _ => leaf.clone(),
        })
    }

    /// Also gives the unknown that stands for [`NUMBER`], which is never made generic again.
    pub(super) fn instantiate(&mut self, of: &Type) -> Option<(Type, Option<Type>)> {
        let mut generics = Vec::new();
        let instance = self.rewrite(of, &mut 0, &mut |leaf| {
            let Type::Generic(generic) = *leaf else { return leaf.clone() };
            let known = generics.iter().position(|&known| known == generic);
            generics.extend(known.is_none().then_some(generic));
            Type::Unknown(self.unknowns.len() + known.unwrap_or(generics.len() - 1))
        });
        let number = generics.iter().position(|&generic| generic == NUMBER).map(|at| self.unknowns.len() + at);
        let level = |generic: usize| if generic == NUMBER { 0 } else { self.level };
        self.unknowns.extend(generics.into_iter().map(level).map(Knowledge::Open));
        Some((instance?, number.map(Type::Unknown)))
    }

    /// Notes that a type is mentioned within `level` enclosing declarations, and gives its unknowns.
    pub(super) fn mention(&mut self, of: &Type, level: usize) -> Option<Vec<usize>> {
        let mut unknowns = Vec::new();
        self.rewrite(of, &mut 0, &mut |leaf| {
            unknowns.extend(if let Type::Unknown(unknown) = leaf { Some(*unknown) } else { None });
            leaf.clone()
        })?;
        for &unknown in &unknowns {
            if let Knowledge::Open(own) = &mut self.unknowns[unknown] {
                *own = level.min(*own);
            }
        }
        Some(unknowns)
    }

    /// Makes two types the same, and tells whether that can be done.
    pub(super) fn unify(&mut self, one: &Type, other: &Type) -> Option<bool> {
        self.unify_parts(one, other, &mut 0)
    }

    fn unify_parts(&mut self, one: &Type, other: &Type, parts: &mut usize) -> Option<bool> {
        count_part(parts)?;
        let pairs: Vec<(Type, Type)> = match (self.head(one).clone(), self.head(other).clone()) {
            (Type::Unknown(one), Type::Unknown(other)) if one == other => return Some(true),
            // The later unknown stands for the earlier one, so that no long chains form.
            (one @ Type::Unknown(earlier), other @ Type::Unknown(later)) if earlier < later => vec![(other, one)],
            (Type::Unknown(unknown), known) | (known, Type::Unknown(unknown)) => {
                let Knowledge::Open(level) = self.unknowns[unknown] else { return Some(false) };
                let is_circular = self.mention(&known, level)?.contains(&unknown);
                if !is_circular {
                    self.unknowns[unknown] = Knowledge::Known(known);
                }
                return Some(!is_circular);
            }
            (Type::Named(name, serial, ours), Type::Named(other_name, other_serial, theirs))
                if name == other_name && serial == other_serial =>
            {
                ours.iter().cloned().zip(theirs.iter().cloned()).collect()
            }
            (Type::Record(ours), Type::Record(theirs))
                if ours.iter().map(|field| &field.0).eq(theirs.iter().map(|field| &field.0)) =>
            {
                ours.iter().zip(theirs.iter()).map(|(one, other)| (one.1.clone(), other.1.clone())).collect()
            }
            _ => return Some(false),
        };
        pairs.iter().try_fold(true, |fits, (one, other)| Some(fits && self.unify_parts(one, other, parts)?))
    }
}
