//! The syntax tree. A pattern is an expression here, since an input arc is both.

use super::Span;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) form: Form,
    pub(crate) span: Span,
}

/// A pattern, and the result if it fits.
pub(crate) type Arm = (Expr, Expr);

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Int(i64),
    Real(f64),
    Text(String),
    Char(char),
    Name(String),
    Wildcard,
    /// `#label`
    Selector(String),
    /// Fields in the order of their labels, which are numbers in a tuple. An open pattern ends in `...`.
    Record {
        fields: Vec<(String, Expr)>,
        is_open: bool,
    },
    List(Vec<Expr>),
    /// An operator is applied to the pair of its operands.
    Apply(Box<[Expr; 2]>),
    AndAlso(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Case(Box<Expr>, Vec<Arm>),
    Fn(Vec<Arm>),
    Let(Vec<Declaration>, Box<Expr>),
    Typed(Box<Expr>, TypeExpr),
    /// `name as pattern`
    As(Box<[Expr; 2]>),
    Raise(Box<Expr>),
    Handle(Box<Expr>, Vec<Arm>),
}

#[derive(Clone, Debug)]
pub(crate) enum Declaration {
    Val(Vec<Arm>),
    /// Functions that may call each other.
    Fun(Vec<(String, Vec<Arm>)>),
    /// Declarations that only the second ones see.
    Local(Vec<Declaration>, Vec<Declaration>),
    Exception(String, Option<TypeExpr>),
    Type(String, TypeExpr),
    Datatype(String, Vec<(String, Option<TypeExpr>)>),
}

#[derive(Clone, Debug)]
pub(crate) enum TypeExpr {
    Named(String, Vec<TypeExpr>, Span),
    Record(Vec<(String, TypeExpr)>),
}

/// Numbers come first and in their order, so that a tuple is the record with the labels 1, 2, ….
pub(super) fn label_order(label: &str) -> (usize, String) {
    (label.parse().unwrap_or(usize::MAX), label.into())
}

pub(super) fn numbered<T>(items: impl IntoIterator<Item = T>) -> Vec<(String, T)> {
    (1..).map(|number: usize| number.to_string()).zip(items).collect()
}

impl Form {
    pub(crate) fn at(self, span: &Span) -> Expr {
        Expr { form: self, span: span.clone() }
    }
}

impl Expr {
    pub(crate) fn name(name: impl Into<String>, span: &Span) -> Self {
        Form::Name(name.into()).at(span)
    }

    /// The tuple of some items, or the item if there is just one.
    pub(crate) fn tuple(items: Vec<Self>, span: &Span) -> Self {
        match <[Self; 1]>::try_from(items) {
            Ok([only]) => only,
            Err(items) => Form::Record { fields: numbered(items), is_open: false }.at(span),
        }
    }

    pub(crate) fn call(function: &str, arguments: Vec<Self>, span: &Span) -> Self {
        Form::Apply(Box::new([Self::name(function, span), Self::tuple(arguments, span)])).at(span)
    }

    pub(crate) fn is_name(&self, name: &str) -> bool {
        matches!(&self.form, Form::Name(found) if found == name)
    }

    /// The operands, if this applies the operator.
    pub(crate) fn operands(&self, operator: &str) -> Option<[&Self; 2]> {
        let Form::Apply(parts) = &self.form else { return None };
        parts[1].pair().filter(|_| parts[0].is_name(operator))
    }

    /// The tokens and their delay as a time, if this is `tokens @+ integer` or `tokens @++ time`.
    pub(crate) fn delayed(&self) -> Option<(&Self, Self)> {
        let in_time =
            |[tokens, delay]: [_; 2]| (tokens, Self::call("ModelTime.fromInt", vec![Self::clone(delay)], &self.span));
        self.operands("@+").map(in_time).or_else(|| self.operands("@++").map(|[tokens, delay]| (tokens, delay.clone())))
    }

    /// The items of a tuple. Anything else is one item.
    pub(crate) fn items(&self) -> Vec<&Self> {
        if let Form::Record { fields, .. } = &self.form {
            fields.iter().map(|field| &field.1).collect()
        } else {
            vec![self]
        }
    }

    pub(super) fn pair(&self) -> Option<[&Self; 2]> {
        match &self.form {
            Form::Record { fields, is_open: false } => match &fields[..] {
                [(one, left), (two, right)] if one == "1" && two == "2" => Some([left, right]),
                _ => None,
            },
            _ => None,
        }
    }
}
