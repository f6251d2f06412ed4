//! Infers types after Hindley and Milner, and emits code in the same pass.

mod declarations;
mod expressions;
mod patterns;

use std::sync::Arc;

use super::machine::{Access, Code, Op};
use super::pattern::Position;
use super::syntax::Declaration;
use super::types::Unifier;
use super::{Environment, Expr, Function, Problem, Role, Span, Type, Uses, Variable};

type Checked<T> = Result<T, Problem>;

/// An inscription that is ready to be evaluated.
#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    pub(crate) code: Function,
    /// The positions of the transition's variables that it reads.
    pub(crate) variables: Vec<usize>,
    /// Which of the types on offer it has.
    pub(crate) choice: usize,
    pub(crate) uses: Uses,
}

/// A name that a declaration gives.
pub(super) type Declared = (String, Type, Role);

struct Local {
    name: String,
    access: Access,
    of: Type,
}

/// A function whose code is being emitted.
#[derive(Default)]
struct Scope {
    ops: Vec<Op>,
    /// The slots besides the argument's.
    slots: usize,
    locals: Vec<Local>,
    /// Where the enclosing function has the values that this one captures.
    captures: Vec<Access>,
}

/// A use of a field of a record whose type may not be known yet.
struct Selection {
    record: Type,
    label: String,
    field: Type,
    position: Position,
    span: Span,
}

/// Compiles one inscription, or one declaration.
pub(crate) struct Compiler<'a> {
    environment: &'a Environment,
    /// The variables of the transition so far. Anywhere else there are none.
    variables: Option<&'a mut Vec<Arc<Variable>>>,
    read: Vec<usize>,
    types: Unifier,
    scope: Scope,
    enclosing: Vec<Scope>,
    selections: Vec<Selection>,
    /// The types of the operands of arithmetic, which are `int` unless something makes them `real`.
    numbers: Vec<(Type, Span)>,
    /// The types of values that may hold references, which cannot be polymorphic.
    mutables: Vec<Type>,
    exceptions: Vec<String>,
    uses: Uses,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(environment: &'a Environment, variables: Option<&'a mut Vec<Arc<Variable>>>) -> Self {
        let (read, types, scope, enclosing, selections, numbers, mutables, exceptions, uses) = Default::default();
        Self { environment, variables, read, types, scope, enclosing, selections, numbers, mutables, exceptions, uses }
    }

    /// Compiles an expression with the first of some types that fits it. `wanted` puts those in words.
    pub(crate) fn inscription(mut self, expr: &Expr, choices: &[Type], wanted: &str) -> Checked<Compiled> {
        let found = self.expression(expr)?;
        self.select_fields()?;
        let before = self.types.clone();
        let choice = choices.iter().position(|choice| {
            self.types.clone_from(&before);
            self.types.unify(choice, &found) == Some(true)
        });
        let Some(choice) = choice else {
            self.types = before;
            return Err(self.mismatch(wanted, &found, &expr.span));
        };
        let code = self.finish()?;
        Ok(Compiled { code, variables: self.read, choice, uses: self.uses })
    }

    /// Compiles an expression of whatever type.
    pub(crate) fn any(mut self, expr: &Expr) -> Checked<Compiled> {
        let unknown = self.types.fresh();
        self.inscription(expr, &[unknown], "")
    }

    /// Compiles a declaration to code that gives the tuple of the values that it names, and their names and types.
    pub(super) fn top_level(mut self, declaration: &Declaration) -> Checked<(Compiled, Vec<Declared>)> {
        self.declaration(declaration)?;
        let locals = std::mem::take(&mut self.scope.locals);
        self.scope.ops.extend(locals.iter().map(|local| Op::Load(local.access)).chain([Op::Tuple(locals.len())]));
        let compiled = Compiled { code: self.finish()?, variables: Vec::new(), choice: 0, uses: self.uses };
        let named = |Local { name, of, .. }| {
            let role = if self.exceptions.contains(&name) { Role::Exception } else { Role::Value };
            Ok((name, within_limit(self.types.generalise(&of, None), &(0..0))?, role))
        };
        Ok((compiled, locals.into_iter().map(named).collect::<Checked<_>>()?))
    }

    fn finish(&mut self) -> Checked<Function> {
        self.select_fields()?;
        if let Some(Selection { label, span, .. }) = self.selections.first() {
            let message =
                format!("it is not clear which record has the field `{label}`: name its type, as in `(r : R)`");
            return Err(Problem::new(span, message));
        }
        self.settle_types()?;
        Ok(Function::of(self.take_code()))
    }

    /// Gives numbers and references the types that nothing else has given them.
    fn settle_types(&mut self) -> Checked<()> {
        for (number, span) in std::mem::take(&mut self.numbers) {
            if *self.types.head(&number) != Type::real() && self.types.unify(&number, &Type::int()) != Some(true) {
                return Err(Problem::new(
                    &span,
                    format!("this works on numbers, but not on the type {}", self.show(&number)),
                ));
            }
        }
        for mutable in std::mem::take(&mut self.mutables) {
            for unknown in within_limit(self.types.mention(&mutable, 0), &(0..0))? {
                self.types.unify(&Type::Unknown(unknown), &Type::basic("unstated"));
            }
        }
        Ok(())
    }

    fn take_code(&mut self) -> Code {
        Code { ops: std::mem::take(&mut self.scope.ops), slots: std::mem::take(&mut self.scope.slots) + 1 }
    }

    /// Adds an operation, and gives its position.
    fn emit(&mut self, op: Op) -> usize {
        self.scope.ops.push(op);
        self.scope.ops.len() - 1
    }

    /// Makes the jump at a position lead to the next operation.
    fn land(&mut self, jump: usize) {
        let here = self.scope.ops.len();
        if let Op::Jump(target) | Op::JumpUnless(target) | Op::Match(_, target) | Op::Try(target) =
            &mut self.scope.ops[jump]
        {
            *target = here;
        }
    }

    /// Gives a new local name a slot.
    fn bind(&mut self, name: &str, of: Type) -> usize {
        self.scope.slots += 1;
        self.scope.locals.push(Local { name: name.into(), access: Access::Slot(self.scope.slots), of });
        self.scope.slots
    }

    /// Finds a local name, and has each function between it and its use capture it.
    fn local(&mut self, name: &str) -> Option<(Access, Type)> {
        let mut scopes: Vec<&mut Scope> = self.enclosing.iter_mut().chain([&mut self.scope]).collect();
        let (depth, mut access, of) = scopes.iter().enumerate().rev().find_map(|(depth, scope)| {
            scope.locals.iter().rfind(|local| local.name == name).map(|local| (depth, local.access, local.of.clone()))
        })?;
        for Scope { captures, .. } in scopes.drain(depth + 1..) {
            let known = captures.iter().position(|&captured| captured == access);
            captures.extend(known.is_none().then_some(access));
            access = Access::Captured(known.unwrap_or(captures.len() - 1));
        }
        Some((access, of))
    }

    fn instantiate(&mut self, of: &Type, span: &Span) -> Checked<Type> {
        let (instance, number) = within_limit(self.types.instantiate(of), span)?;
        self.numbers.extend(number.map(|number| (number, span.clone())));
        Ok(instance)
    }

    fn require(&mut self, wanted: &Type, found: &Type, span: &Span) -> Checked<()> {
        if within_limit(self.types.unify(wanted, found), span)? {
            return Ok(());
        }
        Err(self.mismatch(&format!("the type {}", self.show(wanted)), found, span))
    }

    fn mismatch(&self, wanted: &str, found: &Type, span: &Span) -> Problem {
        Problem::new(span, format!("expected {wanted}, but this has the type {}", self.show(found)))
    }

    fn show(&self, of: &Type) -> String {
        self.types.resolve(of).map_or("…".into(), |resolved| resolved.to_string())
    }

    /// Notes the use of a field, and gives its position and its type.
    fn select(&mut self, record: &Type, label: &str, span: &Span) -> (Position, Type) {
        let (position, field) = (Position::default(), self.types.fresh());
        self.selections.push(Selection {
            record: record.clone(),
            label: label.into(),
            field: field.clone(),
            position: Arc::clone(&position),
            span: span.clone(),
        });
        (position, field)
    }

    /// Settles the uses of fields whose records have become known.
    fn select_fields(&mut self) -> Checked<()> {
        let is_known =
            |types: &Unifier, selection: &Selection| !matches!(types.head(&selection.record), Type::Unknown(_));
        while let Some(index) = self.selections.iter().position(|selection| is_known(&self.types, selection)) {
            let Selection { record, label, field, position, span } = self.selections.remove(index);
            burn(self.selections.len(), &span)?;
            let fields = if let Type::Record(fields) = self.types.head(&record) { &fields[..] } else { &[] };
            let Some(at) = fields.iter().position(|(known, _)| *known == label) else {
                return Err(Problem::new(&span, format!("the type {} has no field `{label}`", self.show(&record))));
            };
            position.get_or_init(|| at);
            self.require(&field, &fields[at].1.clone(), &span)?;
        }
        burn(self.selections.len(), &(0..0))
    }
}

fn burn(steps: usize, span: &Span) -> Checked<()> {
    crate::fuel::burn(steps).map_err(|fault| Problem::new(span, fault))
}

fn within_limit<T>(result: Option<T>, span: &Span) -> Checked<T> {
    burn(0, span)?;
    result.ok_or_else(|| Problem::new(span, "the type is too large"))
}
