//! What the declarations of a net have named.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::machine::Operator;
use super::parser::{declared_names, parse_declarations};
use super::syntax::{Declaration, TypeExpr};
use super::{Colour, Compiler, Expr, Function, Kind, Machine, Problem, Span, Type, Value, colour_functions, library};
use crate::error::{excerpt, suggestion};
use crate::fuel;
use crate::limits::MAX_PREDICATES;

/// Functions of CPN Tools that depend on chance or on the clock.
const RANDOM: &[&str] = &[
    "bernoulli",
    "binomial",
    "discrete",
    "erlang",
    "exponential",
    "normal",
    "poisson",
    "random",
    "uniform",
    "weibull",
];
const TIMED: &[&str] = &["time", "step", "intTime"];

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) colour: Arc<Colour>,
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Value,
    /// A constructor without an argument.
    Constant,
    /// With its tag, unless it makes an index.
    Constructor(Option<u32>),
    Cons,
    Operator(Operator),
    Variable(Arc<Variable>),
}

#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub(crate) value: Value,
    pub(crate) of: Type,
    pub(crate) role: Role,
}

/// A name whose declaration is not supported stands for the reason.
type Names<T> = FxHashMap<String, Result<T, String>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Environment {
    globals: Names<Global>,
    colours: Names<Arc<Colour>>,
    types: FxHashMap<String, Type>,
    /// The number of types that have been made.
    serial: usize,
    /// The number of colour sets that are subsets by a predicate.
    predicates: usize,
}

impl Environment {
    /// The standard library, and nothing else.
    pub(crate) fn standard() -> Self {
        static STANDARD: LazyLock<Environment> = LazyLock::new(library::environment);
        STANDARD.clone()
    }

    pub(crate) fn define(&mut self, name: &str, value: Value, of: Type, role: Role) {
        self.globals.insert(name.into(), Ok(Global { value, of, role }));
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Global> {
        self.globals.get(name)?.as_ref().ok()
    }

    pub(super) fn global(&self, name: &str, span: &Span) -> Result<Global, Problem> {
        if let Some(global) = self.globals.get(name) {
            return global.clone().map_err(|reason| unusable(name, &reason, span));
        }
        if let Some((colour, function)) = name.split_once('.').filter(|(colour, _)| self.colours.contains_key(*colour))
        {
            let (value, of) = colour_functions::function(&self.colour(colour, span)?, function, span)?;
            return Ok(Global { value, of, role: Role::Value });
        }
        Err(match name {
            "ref" => Problem::unsupported(span, "a reference"),
            _ if RANDOM.contains(&name) => Problem::unsupported(span, &format!("the random function `{name}`")),
            _ if TIMED.contains(&name) => Problem::unsupported(span, &format!("the time function `{name}`")),
            _ => unknown("", name, self.globals.keys(), span),
        })
    }

    pub(crate) fn colour(&self, name: &str, span: &Span) -> Result<Arc<Colour>, Problem> {
        match self.colours.get(name) {
            Some(colour) => colour.clone().map_err(|reason| unusable(name, &reason, span)),
            None => {
                Err(Problem { is_unsupported: false, ..unknown("the colour set ", name, self.colours.keys(), span) })
            }
        }
    }

    /// Declares the names in a text, and evaluates them.
    pub(crate) fn declare(&mut self, text: &str) -> Result<(), Problem> {
        let declared = parse_declarations(text)
            .and_then(|declarations| declarations.iter().try_for_each(|declaration| self.declare_one(declaration)));
        declared.inspect_err(|problem| {
            let reason = problem.quoting(text);
            declared_names(text).iter().for_each(|name| self.bar(name, &reason));
        })
    }

    /// Makes any use of a name an error, for a reason.
    pub(crate) fn bar(&mut self, name: &str, reason: &str) {
        self.globals.insert(name.into(), Err(root_cause(reason)));
    }

    pub(crate) fn bar_colour(&mut self, name: &str, reason: &str) {
        self.colours.insert(name.into(), Err(root_cause(reason)));
    }

    fn declare_one(&mut self, declaration: &Declaration) -> Result<(), Problem> {
        match declaration {
            Declaration::Type(name, definition) => {
                self.types.insert(name.clone(), self.resolve_type(definition)?);
            }
            Declaration::Datatype(name, constructors) => {
                let arguments = constructors.iter().map(|(_, argument)| argument.as_ref());
                let arguments = arguments.map(|argument| argument.map(|of| self.resolve_type(of)).transpose());
                let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
                let of = self.new_type(name, arguments.iter().flatten().cloned().collect());
                for (tag, ((constructor, _), argument)) in (0..).zip(constructors.iter().zip(arguments)) {
                    self.define_constructor(constructor, tag, argument.as_ref(), &of);
                }
                self.types.insert(name.clone(), of);
            }
            _ => {
                let (code, names) = Compiler::new(self, None).top_level(declaration)?;
                let values = constant(&code, &(0..0))?;
                for ((name, of), value) in names.into_iter().zip(values.fields()) {
                    self.define(&name, value.clone(), of, Role::Value);
                }
            }
        }
        Ok(())
    }

    /// The value of an expression without variables.
    pub(crate) fn evaluate(&self, expr: &Expr, of: &Type) -> Result<Value, Problem> {
        let compiled =
            Compiler::new(self, None).inscription(expr, std::slice::from_ref(of), &format!("the type {of}"))?;
        constant(&compiled.code, &expr.span)
    }

    /// A datatype has the types that it is made of as its arguments, so that they count towards its size.
    fn new_type(&mut self, name: &str, arguments: Arc<[Type]>) -> Type {
        self.serial += 1;
        Type::Named(name.into(), self.serial, arguments)
    }

    pub(super) fn define_constructor(&mut self, name: &str, tag: u32, argument: Option<&Type>, of: &Type) {
        let make = move |argument: &Value| Value::Tagged(tag, Arc::new(argument.clone()));
        match argument {
            Some(argument) => {
                let make = Function::native(move |argument| Ok(make(argument)));
                self.define(name, make, argument.to(of), Role::Constructor(Some(tag)));
            }
            None => self.define(name, make(&Value::UNIT), of.clone(), Role::Constant),
        }
    }

    /// Declares a colour set under a key, which is its name in a `.cpn` file. Its constructors stay undeclared.
    pub(crate) fn add_colour(&mut self, key: &str, name: &str, kind: Kind) -> Result<Arc<Colour>, Problem> {
        self.predicates += usize::from(matches!(kind, Kind::Filtered(..)));
        if self.predicates > MAX_PREDICATES {
            return Err(Problem::new(&(0..0), format!("a net may have {MAX_PREDICATES} subsets with `by` at most")));
        }
        let of = kind.structural_type().unwrap_or_else(|| self.new_type(name, Arc::new([])));
        let colour = Arc::new(Colour::new(name, kind, of).map_err(|reason| Problem::new(&(0..0), reason))?);
        self.types.insert(key.into(), colour.of.clone());
        self.colours.insert(key.into(), Ok(Arc::clone(&colour)));
        Ok(colour)
    }

    /// Declares the constants and constructors of a colour set under their names.
    pub(crate) fn add_constructors(&mut self, colour: &Colour) {
        match &colour.kind {
            Kind::Unit(name) => self.define(name, Value::UNIT, Type::unit(), Role::Constant),
            Kind::Bool(names) => self.add_constants(names, colour),
            Kind::Enumeration(names) => self.add_constants(names, colour),
            Kind::Index(name, _) => {
                let make = Function::native(|index| Ok(index.clone()));
                self.define(name, make, Type::int().to(&colour.of), Role::Constructor(None));
            }
            Kind::Union(fields) => (0..).zip(fields).for_each(|(tag, (name, argument))| {
                self.define_constructor(name, tag, argument.as_ref().map(|argument| &argument.of), &colour.of);
            }),
            _ => {}
        }
    }

    pub(crate) fn add_constants(&mut self, names: &[String], colour: &Colour) {
        (0..).zip(names).for_each(|(at, name)| self.define(name, Value::Int(at), colour.of.clone(), Role::Constant));
    }

    pub(crate) fn add_variable(&mut self, key: &str, name: &str, colour: &Arc<Colour>) {
        let variable = Arc::new(Variable { name: name.into(), colour: Arc::clone(colour) });
        self.define(key, Value::UNIT, colour.of.clone(), Role::Variable(variable));
    }

    /// The type that an annotation names. Its type variables are generic.
    pub(super) fn resolve_type(&self, annotation: &TypeExpr) -> Result<Type, Problem> {
        let (name, arguments, span) = match annotation {
            TypeExpr::Named(name, arguments, span) => (name.as_str(), arguments, span),
            TypeExpr::Record(fields) => {
                let fields = fields.iter().map(|(label, field)| Ok((label.clone(), self.resolve_type(field)?)));
                return fields.collect::<Result<_, _>>().map(Type::Record);
            }
        };
        let arguments = arguments.iter().map(|argument| self.resolve_type(argument)).collect::<Result<Vec<_>, _>>()?;
        Ok(match (name, &arguments[..]) {
            (_, []) if self.types.contains_key(name) => self.types[name].clone(),
            (_, []) if name.starts_with('\'') => {
                Type::Generic(name.bytes().fold(0, |hash, byte| hash << 8 | byte as usize))
            }
            ("unit", []) => Type::unit(),
            ("int" | "bool" | "string" | "char" | "exn" | "order", []) => Type::basic(name),
            ("list" | "ms", [item]) => item.list(),
            ("option", [_]) | ("->", [_, _]) => Type::Named(name.into(), 0, arguments.into()),
            _ if self.colours.contains_key(name) && arguments.is_empty() => self.colour(name, span)?.of.clone(),
            _ => return Err(unknown("the type ", name, self.types.keys(), span)),
        })
    }
}

/// The value of code without variables. It may hold on to all that it has made.
fn constant(code: &Function, span: &Span) -> Result<Value, Problem> {
    let mut machine = Machine::default();
    let value = machine.evaluate(code, &[]).and_then(|value| fuel::keep(machine.steps).map(|()| value));
    value.map_err(|fault| Problem::new(span, fault))
}

const UNUSABLE: &str = " cannot be used: ";

/// Why the first of a chain of names, of which each needs the one before, cannot be used.
fn root_cause(reason: &str) -> String {
    reason.rsplit(UNUSABLE).next().unwrap_or(reason).into()
}

fn unusable(name: &str, reason: &str, span: &Span) -> Problem {
    Problem { is_unsupported: true, ..Problem::new(span, format!("`{name}`{UNUSABLE}{reason}")) }
}

/// The name may be one of the many in CPN Tools' library, or come from a file that the net uses.
fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a String>, span: &Span) -> Problem {
    let hint = if name.len() > 2 { suggestion(name, known.map(String::as_str)) } else { String::new() };
    Problem { is_unsupported: true, ..Problem::new(span, format!("{what}`{}` is not declared{hint}", excerpt(name))) }
}
