//! Expressions. The code of each leaves its value on the stack.

use std::sync::Arc;

use super::{Checked, Compiler, burn};
use crate::limits::MAX_VARIABLES;
use crate::ml::machine::Op;
use crate::ml::syntax::Arm;
use crate::ml::{Expr, Form, Problem, Role, Span, Type, Value, Variable, exception};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Checked<Type> {
        let span = &expr.span;
        // A name is sought among all the local ones.
        burn(self.enclosing.iter().chain([&self.scope]).map(|scope| scope.locals.len() / 4).sum(), span)?;
        match &expr.form {
            Form::Int(number) => Ok(self.constant(Value::Int(*number), Type::int())),
            Form::Real(number) => Ok(self.constant(Value::of_real(*number).unwrap_or_default(), Type::real())),
            Form::Text(text) => Ok(self.constant(text.clone().into(), Type::basic("string"))),
            Form::Char(character) => Ok(self.constant(Value::Int(*character as i64), Type::basic("char"))),
            Form::Name(name) => self.name(name, span),
            Form::Record { fields, is_open: false } => self.record(fields),
            Form::List(items) => {
                let of = self.types.fresh();
                items.iter().try_for_each(|item| self.typed(item, &of))?;
                self.emit(Op::List(items.len()));
                Ok(of.list())
            }
            Form::Apply(parts) => self.apply(&parts[0], &parts[1]),
            Form::AndAlso(parts) => self.choice([&parts[0], &parts[1], &Expr::name("false", span)], Type::bool()),
            Form::If(parts) => {
                let of = self.types.fresh();
                self.choice(parts.each_ref(), of)
            }
            Form::Case(subject, arms) => {
                let (subject, result) = (self.expression(subject)?, self.types.fresh());
                self.arms(arms, &subject, &result).map(|()| result)
            }
            Form::Fn(arms) => self.function(arms),
            Form::Selector(_) => {
                let record = Expr::name("the record", span);
                self.function(&[(record.clone(), Form::Apply(Box::new([expr.clone(), record])).at(span))])
            }
            Form::Let(declarations, body) => {
                let outer = self.scope.locals.len();
                declarations.iter().try_for_each(|declaration| self.declaration(declaration))?;
                self.expression(body).inspect(|_| self.scope.locals.truncate(outer))
            }
            Form::Typed(inner, annotation) => {
                let of = self.instantiate(&self.environment.resolve_type(annotation)?, span)?;
                self.typed(inner, &of).map(|()| of)
            }
            Form::Raise(exception) => {
                self.typed(exception, &Type::basic("exn"))?;
                self.emit(Op::Raise);
                Ok(self.types.fresh())
            }
            Form::Handle(body, arms) => self.handled(body, arms),
            Form::Wildcard | Form::As(_) | Form::Record { .. } => {
                Err(Problem::new(span, "this is a pattern, but a value is needed"))
            }
        }
    }

    fn typed(&mut self, expr: &Expr, wanted: &Type) -> Checked<()> {
        let found = self.expression(expr)?;
        self.require(wanted, &found, &expr.span)
    }

    fn constant(&mut self, value: Value, of: Type) -> Type {
        self.emit(Op::Constant(value));
        of
    }

    fn name(&mut self, name: &str, span: &Span) -> Checked<Type> {
        if let Some((access, of)) = self.local(name) {
            self.emit(Op::Load(access));
            return self.instantiate(&of, span);
        }
        let global = self.environment.global(name, span)?;
        self.uses |= global.uses;
        let op = match &global.role {
            Role::Variable(variable) => Op::Variable(self.variable(variable, span)?),
            _ => Op::Constant(global.value),
        };
        self.emit(op);
        self.instantiate(&global.of, span)
    }

    fn variable(&mut self, variable: &Arc<Variable>, span: &Span) -> Checked<usize> {
        let Some(variables) = &mut self.variables else {
            return Err(Problem::new(
                span,
                format!("the variable `{}` has a value only in a transition", variable.name),
            ));
        };
        let known = variables.iter().position(|known| Arc::ptr_eq(known, variable));
        variables.extend(known.is_none().then(|| Arc::clone(variable)));
        if variables.len() > MAX_VARIABLES {
            return Err(Problem::new(span, format!("a transition may have {MAX_VARIABLES} variables at most")));
        }
        let position = known.unwrap_or(variables.len() - 1);
        self.read.push(position);
        Ok(position)
    }

    fn record(&mut self, fields: &[(String, Expr)]) -> Checked<Type> {
        let types = fields.iter().map(|(label, field)| Ok((label.clone(), self.expression(field)?)));
        let of = Type::Record(types.collect::<Checked<_>>()?);
        self.emit(if fields.is_empty() { Op::Constant(Value::UNIT) } else { Op::Tuple(fields.len()) });
        Ok(of)
    }

    fn apply(&mut self, function: &Expr, argument: &Expr) -> Checked<Type> {
        if let Form::Selector(label) = &function.form {
            let record = self.expression(argument)?;
            let (position, field) = self.select(&record, label, &(function.span.start..argument.span.end));
            self.emit(Op::Field(position));
            return self.select_fields().map(|()| field);
        }
        if let Some((operands, op, of)) = self.operation(function, argument) {
            let (of, [left, right, result]) =
                (self.instantiate(&of, &function.span)?, [(); 3].map(|()| self.types.fresh()));
            self.require(&Type::tuple([left.clone(), right.clone()]).to(&result), &of, &function.span)?;
            self.typed(operands[0], &left)?;
            self.typed(operands[1], &right)?;
            self.emit(op);
            return Ok(result);
        }
        let (of, parameter, result) = (self.expression(function)?, self.types.fresh(), self.types.fresh());
        if self.types.unify(&parameter.to(&result), &of) != Some(true) {
            return Err(self.mismatch("a function", &of, &function.span));
        }
        self.typed(argument, &parameter)?;
        self.emit(Op::Call);
        Ok(result)
    }

    /// The operands, the operation and the type of a built-in operator, which needs no pair to be made.
    fn operation<'e>(&mut self, function: &Expr, argument: &'e Expr) -> Option<([&'e Expr; 2], Op, Type)> {
        let (Form::Name(name), Some(operands)) = (&function.form, argument.pair()) else { return None };
        let global = self.environment.find(name).filter(|_| self.local(name).is_none())?;
        let op = match global.role {
            Role::Operator(operator) => Op::Binary(operator),
            Role::Cons => Op::Cons,
            _ => return None,
        };
        Some((operands, op, global.of.clone()))
    }

    fn choice(&mut self, [condition, then, otherwise]: [&Expr; 3], of: Type) -> Checked<Type> {
        self.typed(condition, &Type::bool())?;
        let skip = self.emit(Op::JumpUnless(0));
        self.typed(then, &of)?;
        let leave = self.emit(Op::Jump(0));
        self.land(skip);
        self.typed(otherwise, &of)?;
        self.land(leave);
        Ok(of)
    }

    fn handled(&mut self, body: &Expr, arms: &[Arm]) -> Checked<Type> {
        let (catch, of) = (self.emit(Op::Try(0)), self.expression(body)?);
        self.emit(Op::EndTry);
        let success = self.emit(Op::Jump(0));
        self.land(catch);
        let leaves = self.alternatives(arms, &Type::basic("exn"), &of)?;
        self.emit(Op::Raise);
        leaves.into_iter().chain([success]).for_each(|leave| self.land(leave));
        Ok(of)
    }

    /// Matches the value on the stack against each arm in turn.
    pub(super) fn arms(&mut self, arms: &[Arm], subject: &Type, result: &Type) -> Checked<()> {
        let leaves = self.alternatives(arms, subject, result)?;
        self.raise("Match", "(no pattern fits the value)");
        leaves.into_iter().for_each(|leave| self.land(leave));
        Ok(())
    }

    /// Gives the jumps by which the arms are left. If none fits, the value stays on the stack.
    fn alternatives(&mut self, arms: &[Arm], subject: &Type, result: &Type) -> Checked<Vec<usize>> {
        let (outer, mut leaves) = (self.scope.locals.len(), Vec::new());
        for (pattern, body) in arms {
            let pattern = self.whole_pattern(pattern, subject)?;
            let skip = self.emit(Op::Match(pattern, 0));
            self.typed(body, result)?;
            leaves.push(self.emit(Op::Jump(0)));
            self.land(skip);
            self.scope.locals.truncate(outer);
        }
        Ok(leaves)
    }

    pub(super) fn raise(&mut self, name: &str, cause: &str) {
        self.emit(Op::Constant(exception::new(name, Value::Text(cause.into()))));
        self.emit(Op::Raise);
    }
}
