//! Declarations and functions.

use std::sync::Arc;

use super::{Checked, Compiler, Local, Selection, within_limit};
use crate::ml::machine::{Access, Code, Op};
use crate::ml::syntax::{Arm, Declaration};
use crate::ml::{Expr, Form, Function, Pattern, Type, Uses, Value, exception};

impl Compiler<'_> {
    pub(super) fn declaration(&mut self, declaration: &Declaration) -> Checked<()> {
        let outer = self.scope.locals.len();
        self.types.level += 1;
        match declaration {
            Declaration::Val(bindings) => self.values(bindings)?,
            Declaration::Fun(functions) => self.functions(functions)?,
            Declaration::Local(hidden, shown) => {
                hidden.iter().try_for_each(|declaration| self.declaration(declaration))?;
                let end = self.scope.locals.len();
                shown.iter().try_for_each(|declaration| self.declaration(declaration))?;
                self.scope.locals.drain(outer..end);
            }
            Declaration::Exception(name, None) => {
                self.exceptions.push(name.clone());
                self.define(name, Op::Constant(exception::new(name, Value::UNIT)), Type::basic("exn"))
            }
            Declaration::Exception(name, Some(argument)) => {
                let (of, shown) = (self.environment.resolve_type(argument)?.to(&Type::basic("exn")), name.clone());
                let make = move |argument: &Value| Ok(exception::new(&shown, argument.clone()));
                self.exceptions.push(name.clone());
                self.define(name, Op::Constant(Function::native(make)), of);
            }
            Declaration::Type(..) | Declaration::Datatype(..) => unreachable!("the environment declares types"),
        }
        self.types.level -= 1;
        self.generalise(outer)
    }

    /// Makes the latest local names polymorphic, except in records whose fields have no positions yet.
    fn generalise(&mut self, outer: usize) -> Checked<()> {
        self.select_fields()?;
        for Selection { record, field, span, .. } in &self.selections {
            within_limit(self.types.mention(&record.to(field), 0), span)?;
        }
        for local in &mut self.scope.locals[outer..] {
            local.of = within_limit(self.types.generalise(&local.of, Some(self.types.level)), &(0..0))?;
        }
        Ok(())
    }

    fn define(&mut self, name: &str, value: Op, of: Type) {
        let slot = self.bind(name, of);
        self.emit(value);
        self.emit(Op::Match(Pattern::Bind(slot), 0));
    }

    fn values(&mut self, bindings: &[Arm]) -> Checked<()> {
        let types = bindings.iter().map(|(_, value)| self.value(value)).collect::<Checked<Vec<_>>>()?;
        for ((pattern, _), of) in bindings.iter().zip(&types).rev() {
            let pattern = self.whole_pattern(pattern, of)?;
            let (failure, success) = (self.emit(Op::Match(pattern, 0)), self.emit(Op::Jump(0)));
            self.land(failure);
            self.raise("Bind", "(the pattern does not fit the value)");
            self.land(success);
        }
        Ok(())
    }

    /// The right side of a `val`. One that may make a reference has just one type.
    fn value(&mut self, value: &Expr) -> Checked<Type> {
        let before = std::mem::take(&mut self.uses);
        let of = self.expression(value)?;
        if self.uses.has(Uses::REFERENCES) && !matches!(value.form, Form::Fn(_) | Form::Name(_)) {
            within_limit(self.types.mention(&of, self.types.level - 1), &value.span)?;
            self.mutables.extend(self.enclosing.is_empty().then(|| of.clone()));
        }
        self.uses |= before;
        Ok(of)
    }

    fn functions(&mut self, functions: &[(String, Vec<Arm>)]) -> Checked<()> {
        let signatures: Vec<_> = functions.iter().map(|_| (self.types.fresh(), self.types.fresh())).collect();
        let named =
            || functions.iter().zip(&signatures).map(|((name, _), (argument, result))| (name, argument.to(result)));
        self.enclosing.push(std::mem::take(&mut self.scope));
        let sibling =
            |(index, (name, of)): (_, (&String, _))| Local { name: name.clone(), access: Access::Sibling(index), of };
        self.scope.locals.extend(named().enumerate().map(sibling));
        let bodies =
            functions.iter().zip(&signatures).map(|((_, arms), (argument, result))| self.body(arms, argument, result));
        let group = bodies.collect::<Checked<Arc<[Code]>>>()?;
        let captures = self.leave();
        for (index, (name, of)) in named().enumerate() {
            self.define(name, Op::Close(Arc::clone(&group), index, Arc::clone(&captures)), of);
        }
        Ok(())
    }

    pub(super) fn function(&mut self, arms: &[Arm]) -> Checked<Type> {
        let (argument, result) = (self.types.fresh(), self.types.fresh());
        self.enclosing.push(std::mem::take(&mut self.scope));
        let (code, captures) = (self.body(arms, &argument, &result)?, self.leave());
        self.emit(Op::Close(Arc::new([code]), 0, captures));
        Ok(argument.to(&result))
    }

    fn body(&mut self, arms: &[Arm], argument: &Type, result: &Type) -> Checked<Code> {
        self.emit(Op::Load(Access::Slot(0)));
        self.arms(arms, argument, result)?;
        Ok(self.take_code())
    }

    /// Returns to the enclosing function, and gives what the inner one captures.
    fn leave(&mut self) -> Arc<[Access]> {
        let outer = self.enclosing.pop().expect("a function was entered");
        std::mem::replace(&mut self.scope, outer).captures.into()
    }
}
