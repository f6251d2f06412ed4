//! Patterns, whose variables become local names.

use super::{Checked, Compiler};
use crate::ml::{Expr, Form, Pattern, Problem, Role, Type, Value, exception};

impl Compiler<'_> {
    pub(super) fn whole_pattern(&mut self, expr: &Expr, of: &Type) -> Checked<Pattern> {
        let outer = self.scope.locals.len();
        let pattern = self.pattern(expr, of)?;
        let mut names: Vec<&str> = self.scope.locals[outer..].iter().map(|local| &*local.name).collect();
        names.sort_unstable();
        match names.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Problem::new(&expr.span, format!("the pattern names `{}` twice", pair[0]))),
            None => Ok(pattern),
        }
    }

    fn pattern(&mut self, expr: &Expr, of: &Type) -> Checked<Pattern> {
        let span = &expr.span;
        let mut constant = |value: Value, own: &Type| {
            let own = self.instantiate(own, span)?;
            self.require(of, &own, span).map(|()| Pattern::Is(value))
        };
        match &expr.form {
            Form::Wildcard => Ok(Pattern::Any),
            Form::Int(number) => constant(Value::Int(*number), &Type::int()),
            Form::Text(text) => constant(text.clone().into(), &Type::basic("string")),
            Form::Char(character) => constant(Value::Int(*character as i64), &Type::basic("char")),
            Form::Name(name) => self.named_pattern(name, expr, of),
            Form::Record { fields, is_open: false } => {
                let types: Vec<_> = fields.iter().map(|(label, _)| (label.clone(), self.types.fresh())).collect();
                self.require(of, &Type::Record(types.clone().into()), span)?;
                let parts = fields.iter().zip(&types).map(|((_, field), (_, of))| self.pattern(field, of));
                parts.collect::<Checked<_>>().map(Pattern::Tuple)
            }
            Form::Record { fields, is_open: true } => {
                let part = |(label, field): &(String, Expr)| {
                    let (position, of) = self.select(of, label, span);
                    Ok(Pattern::Field(position, Box::new(self.pattern(field, &of)?)))
                };
                fields.iter().map(part).collect::<Checked<_>>().map(Pattern::All)
            }
            Form::List(items) => {
                let item_type = self.types.fresh();
                self.require(of, &item_type.list(), span)?;
                items.iter().map(|item| self.pattern(item, &item_type)).collect::<Checked<_>>().map(Pattern::List)
            }
            Form::Typed(inner, annotation) => {
                let annotated = self.instantiate(&self.environment.resolve_type(annotation)?, span)?;
                self.require(of, &annotated, span)?;
                self.pattern(inner, of)
            }
            Form::As(parts) => {
                parts.iter().map(|part| self.pattern(part, of)).collect::<Checked<_>>().map(Pattern::All)
            }
            Form::Apply(parts) => self.constructed(expr, &parts[0], &parts[1], of),
            _ => Err(not_a_pattern(expr)),
        }
    }

    fn named_pattern(&mut self, name: &str, expr: &Expr, of: &Type) -> Checked<Pattern> {
        if let Some(own) = self.exception(name) {
            return self.require(of, &own, &expr.span).map(|()| exception::pattern(name, Pattern::Any));
        }
        match self.environment.find(name) {
            Some(global) if matches!(global.role, Role::Constant) => {
                let own = self.instantiate(&global.of, &expr.span)?;
                self.require(of, &own, &expr.span).map(|()| Pattern::Is(global.value.clone()))
            }
            Some(global) if matches!(global.role, Role::Constructor(_)) => {
                Err(Problem::new(&expr.span, format!("the constructor `{name}` needs an argument")))
            }
            _ => Ok(Pattern::Bind(self.bind(name, of.clone()))),
        }
    }

    /// The type of a name, if it is that of an exception.
    fn exception(&mut self, name: &str) -> Option<Type> {
        let own = self.exceptions.iter().any(|own| own == name).then(|| self.local(name)).flatten();
        let global = || self.environment.find(name).filter(|global| matches!(global.role, Role::Exception));
        own.map(|(_, of)| of).or_else(|| global().map(|global| global.of.clone()))
    }

    fn constructed(&mut self, whole: &Expr, constructor: &Expr, argument: &Expr, of: &Type) -> Checked<Pattern> {
        let part = self.types.fresh();
        if let Some([head, tail]) = whole.operands("::") {
            self.require(of, &part.list(), &whole.span)?;
            return Ok(Pattern::Cons(Box::new([self.pattern(head, &part)?, self.pattern(tail, of)?])));
        }
        let Form::Name(name) = &constructor.form else { return Err(not_a_pattern(whole)) };
        if let Some(own) = self.exception(name) {
            self.require(&part.to(of), &own, &whole.span)?;
            return Ok(exception::pattern(name, self.pattern(argument, &part)?));
        }
        let global = self.environment.global(name, &constructor.span)?;
        let Role::Constructor(tag) = global.role else { return Err(not_a_pattern(whole)) };
        let (own, result) = (self.instantiate(&global.of, &whole.span)?, self.types.fresh());
        self.require(&part.to(&result), &own, &whole.span)?;
        self.require(of, &result, &whole.span)?;
        Ok(self.pattern(argument, &part)?.under(tag))
    }
}

fn not_a_pattern(expr: &Expr) -> Problem {
    Problem::new(&expr.span, "this is not a pattern")
}
