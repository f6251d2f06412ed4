//! What the declarations of a net have named.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::machine::Operator;
use super::parser::{declared_names, parse_declarations};
use super::syntax::{Declaration, TypeExpr};
use super::types::NUMBER;
use super::{
    Colour, Compiled, Compiler, Dialect, Expr, Function, Kind, Machine, Permission, Problem, Span, Type, Uses, Value,
    World, colour_functions, library,
};
use crate::error::{excerpt, suggestion};
use crate::fuel;
use crate::limits::MAX_PREDICATES;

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
    Exception,
    Operator(Operator),
    Variable(Arc<Variable>),
}

#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub(crate) value: Value,
    pub(crate) of: Type,
    pub(crate) role: Role,
    pub(crate) uses: Uses,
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
    pub(crate) dialect: Dialect,
    /// Whether the net names files of further declarations.
    pub(crate) lacks_files: bool,
    /// The references as the declarations have left them, and the clock at the start.
    pub(crate) world: World,
}

impl Environment {
    /// The standard library, and nothing else.
    pub(crate) fn standard() -> Self {
        static STANDARD: LazyLock<Environment> = LazyLock::new(library::environment);
        STANDARD.clone()
    }

    /// The standard library and model time.
    pub(crate) fn with_time(is_real: bool, dialect: Dialect) -> Self {
        let mut environment = Self::standard();
        library::add_time(&mut environment, is_real);
        environment.world.clock = if is_real { Value::of_real(0.0).unwrap_or_default() } else { Value::Int(0) };
        Self { dialect, ..environment }
    }

    /// The type of model time.
    pub(crate) fn time(&self) -> Type {
        if let Value::Real(_) = self.world.clock { Type::real() } else { Type::int() }
    }

    pub(crate) fn define(&mut self, name: &str, value: Value, of: Type, role: Role) {
        self.define_using(name, value, of, role, Uses::NOTHING);
    }

    pub(super) fn define_using(&mut self, name: &str, value: Value, of: Type, role: Role, uses: Uses) {
        self.globals.insert(name.into(), Ok(Global { value, of, role, uses }));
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
            let uses = if function == "ran" { Uses::CHANCE } else { Uses::NOTHING };
            return Ok(Global { value, of, role: Role::Value, uses });
        }
        let global = synonym(name).and_then(|name| self.global(&name, span).ok());
        let hint =
            if self.lacks_files { " (the file of a `use` is not read, so paste its declarations in)" } else { "" };
        let problem = || unknown("", name, self.globals.keys(), span);
        global.ok_or_else(problem).map_err(|problem| Problem { message: problem.message + hint, ..problem })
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
        let declared = parse_declarations(text, self.dialect)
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
                let (compiled, names) = Compiler::new(self, None).top_level(declaration)?;
                let mut machine =
                    Machine::new(World { permission: Permission::Declare, ..std::mem::take(&mut self.world) });
                let values = constant(&compiled, &mut machine, &(0..0));
                self.world = World { permission: Permission::Read, ..machine.world };
                for ((name, of, role), value) in names.into_iter().zip(values?.fields()) {
                    let is_settled = matches!(value, Value::Int(_) | Value::Real(_) | Value::Text(_));
                    self.define_using(
                        &name,
                        value.clone(),
                        of,
                        role,
                        if is_settled { Uses::NOTHING } else { compiled.uses },
                    );
                }
            }
        }
        Ok(())
    }

    /// The value of an expression without variables.
    pub(crate) fn evaluate(&self, expr: &Expr, of: &Type) -> Result<Value, Problem> {
        let compiled =
            Compiler::new(self, None).inscription(expr, std::slice::from_ref(of), &format!("the type {of}"))?;
        constant(&compiled, &mut Machine::new(self.world.clone()), &expr.span)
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
        self.add_colour_with(key, name, kind, false)
    }

    pub(crate) fn add_colour_with(
        &mut self,
        key: &str,
        name: &str,
        kind: Kind,
        is_timed: bool,
    ) -> Result<Arc<Colour>, Problem> {
        self.predicates += usize::from(matches!(kind, Kind::Filtered(..)));
        if self.predicates > MAX_PREDICATES {
            return Err(Problem::new(&(0..0), format!("a net may have {MAX_PREDICATES} subsets with `by` at most")));
        }
        let of = kind.structural_type().unwrap_or_else(|| self.new_type(name, Arc::new([])));
        let colour = Arc::new(Colour::new(name, kind, of, is_timed).map_err(|reason| Problem::new(&(0..0), reason))?);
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
            ("'number", []) => Type::Generic(NUMBER),
            (_, []) if name.starts_with('\'') => {
                Type::Generic(name.bytes().fold(0, |hash, byte| hash << 8 | byte as usize))
            }
            ("unit", []) => Type::unit(),
            ("IntInf.int" | "LargeInt.int" | "Int.int", []) => Type::int(),
            ("ModelTime.time", []) => self.time(),
            ("tms", [item]) => item.timed().list(),
            ("int" | "real" | "bool" | "string" | "char" | "exn" | "order", []) => Type::basic(name),
            ("list" | "ms", [item]) => item.list(),
            ("option" | "ref" | "timed", [_]) | ("->", [_, _]) => Type::Named(name.into(), 0, arguments.into()),
            _ if self.colours.contains_key(name) && arguments.is_empty() => self.colour(name, span)?.of.clone(),
            _ => return Err(unknown("the type ", name, self.types.keys(), span)),
        })
    }
}

/// The value of code without variables. It may hold on to all that it has made.
fn constant(compiled: &Compiled, machine: &mut Machine, span: &Span) -> Result<Value, Problem> {
    let value = machine.evaluate(&compiled.code, &[]).and_then(|value| fuel::keep(machine.steps).map(|()| value));
    value.map_err(|fault| Problem { is_unsupported: compiled.uses.has(Uses::CHANCE), ..Problem::new(span, fault) })
}

/// The library's own name for another of Standard ML's: `Int.max` for `IntInf.max`, and `+` for `Real.+`.
fn synonym(name: &str) -> Option<String> {
    Some(match name.split_once('.')? {
        ("IntInf" | "LargeInt", member) => format!("Int.{member}"),
        ("Real", member) if member.starts_with("Math.") => member.into(),
        ("Int" | "Real" | "String" | "List", member) if !member.starts_with(char::is_alphabetic) => member.into(),
        ("Int", member @ ("div" | "mod")) => member.into(),
        _ => return None,
    })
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
