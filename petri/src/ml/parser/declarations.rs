//! Declarations and types.

use super::{Parsed, Parser, Token};
use crate::ml::syntax::{Arm, Declaration, TypeExpr, numbered};
use crate::ml::{Expr, Form, Problem};

impl Parser {
    pub(super) fn declarations(&mut self, is_top: bool) -> Parsed<Vec<Declaration>> {
        let mut declarations = Vec::new();
        loop {
            while self.eat(";") {}
            if self.peek() == &Token::End || self.sees("in") || self.sees("end") {
                return Ok(declarations);
            }
            declarations.push(self.nested(|parser| parser.declaration(is_top))?);
        }
    }

    fn declaration(&mut self, is_top: bool) -> Parsed<Declaration> {
        let start = self.span();
        if self.eat("val") {
            if self.eat("rec") {
                return Ok(Declaration::Fun(self.separated("and", Self::recursive_value)?));
            }
            Ok(Declaration::Val(self.separated("and", |parser| Ok((parser.pattern()?, parser.after("=")?)))?))
        } else if self.eat("fun") {
            Ok(Declaration::Fun(self.separated("and", Self::function)?))
        } else if self.eat("local") {
            let hidden = self.declarations(false)?;
            self.expect("in")?;
            let shown = self.declarations(false)?;
            self.expect("end").map(|()| Declaration::Local(hidden, shown))
        } else if self.eat("exception") {
            self.constructor().map(|(name, argument)| Declaration::Exception(name, argument))
        } else if self.sees("type") || self.sees("datatype") {
            let is_alias = self.sees("type");
            self.advance();
            if !is_top || !matches!(self.peek(), Token::Name(name) if !name.starts_with('\'')) {
                return Err(Problem::unsupported(&start, "a type that is local or has parameters"));
            }
            let name = self.name()?;
            self.expect("=")?;
            if is_alias {
                return Ok(Declaration::Type(name, self.type_expression()?));
            }
            Ok(Declaration::Datatype(name, self.separated("|", Self::constructor)?))
        } else if is_top {
            Ok(Declaration::Val(vec![(Form::Wildcard.at(&start), self.expression()?)]))
        } else {
            Err(self.expected("a declaration"))
        }
    }

    fn constructor(&mut self) -> Parsed<(String, Option<TypeExpr>)> {
        Ok((self.name()?, self.eat("of").then(|| self.type_expression()).transpose()?))
    }

    fn recursive_value(&mut self) -> Parsed<(String, Vec<Arm>)> {
        let name = self.name()?;
        self.expect("=")?;
        self.expect("fn")?;
        Ok((name, self.arms()?))
    }

    /// A function of several parameters becomes nested functions of one, around a `case` on all of them.
    fn function(&mut self) -> Parsed<(String, Vec<Arm>)> {
        let (start, clauses) = (self.span(), self.separated("|", Self::clause)?);
        let (span, name, count) = (self.since(&start), clauses[0].0.clone(), clauses[0].1.len());
        if clauses.iter().any(|(other, parameters, _)| *other != name || parameters.len() != count) {
            return Err(Problem::new(&span, "the clauses differ in their name or in their number of parameters"));
        }
        let arms = clauses.into_iter().map(|(_, parameters, body)| (Expr::tuple(parameters, &start), body)).collect();
        if count == 1 {
            return Ok((name, arms));
        }
        let parameter = |number: usize| Expr::name(format!("parameter {number}"), &start);
        let case = Form::Case(Box::new(Expr::tuple((0..count).map(parameter).collect(), &start)), arms).at(&span);
        let body = (1..count).rfold(case, |body, number| Form::Fn(vec![(parameter(number), body)]).at(&span));
        Ok((name, vec![(parameter(0), body)]))
    }

    fn clause(&mut self) -> Parsed<(String, Vec<Expr>, Expr)> {
        let (name, mut parameters) = (self.name()?, vec![self.atom()?]);
        while self.sees_atom() {
            self.lengthen()?;
            parameters.push(self.atom()?);
        }
        let result = self.eat(":").then(|| self.type_expression()).transpose()?;
        let body = self.after("=")?;
        let span = body.span.clone();
        Ok((
            name,
            parameters,
            if let Some(result) = result { Form::Typed(Box::new(body), result).at(&span) } else { body },
        ))
    }

    pub(super) fn type_expression(&mut self) -> Parsed<TypeExpr> {
        self.nested(|parser| {
            let start = parser.span();
            let argument = match <[_; 1]>::try_from(parser.separated("*", Self::applied_type)?) {
                Ok([only]) => only,
                Err(factors) => TypeExpr::Record(numbered(factors)),
            };
            if !parser.eat("->") {
                return Ok(argument);
            }
            Ok(TypeExpr::Named("->".into(), vec![argument, parser.type_expression()?], start))
        })
    }

    fn applied_type(&mut self) -> Parsed<TypeExpr> {
        let start = self.span();
        let mut applied = if self.eat("(") {
            let inner = self.type_expression()?;
            self.expect(")").map(|()| inner)?
        } else if self.eat("{") {
            let fields = self.until("}", |parser| {
                let label = parser.label()?;
                parser.expect(":")?;
                Ok((label, parser.type_expression()?))
            })?;
            TypeExpr::Record(self.in_order(fields, &start)?)
        } else {
            TypeExpr::Named(self.name()?, Vec::new(), start)
        };
        while let Token::Name(_) = self.peek() {
            let span = self.span();
            self.lengthen()?;
            applied = TypeExpr::Named(self.name()?, vec![applied], span);
        }
        Ok(applied)
    }
}
